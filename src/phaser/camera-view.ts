import type * as Phaser from "phaser";
import type { Point } from "../core/geometry.ts";

/**
 * The point of the scene at a point of a camera's viewport, for an object with a scroll factor. `getWorldPoint` would
 * give that of the last frame, or before the first one nothing.
 */
export function sceneAt(
  camera: Phaser.Cameras.Scene2D.Camera,
  { scrollFactorX, scrollFactorY }: Phaser.GameObjects.Components.ScrollFactor,
  x: number,
  y: number,
): Point {
  const { rotation } = camera as unknown as { rotation: number };
  const [originX, originY] = [camera.width * camera.originX, camera.height * camera.originY];
  const [cos, sin] = [Math.cos(rotation), Math.sin(rotation)];
  const [across, down] = [x - originX, y - originY];
  return {
    x: (cos * across + sin * down) / camera.zoomX + originX + camera.scrollX * scrollFactorX,
    y: (cos * down - sin * across) / camera.zoomY + originY + camera.scrollY * scrollFactorY,
  };
}

/** The cameras that show a game object, from the front to the back. */
export function camerasOf({
  scene,
  cameraFilter,
}: Phaser.GameObjects.GameObject): Phaser.Cameras.Scene2D.Camera[] {
  return scene.sys.cameras.cameras
    .filter(({ visible, id }) => visible && (cameraFilter & id) === 0)
    .toReversed();
}
