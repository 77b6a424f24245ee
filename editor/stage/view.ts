// Moving the camera of the map that is shown.

import type { Point } from "tilewright";
import type { Session } from "../state/session.ts";

const STEPS = [1 / 64, 1 / 32, 1 / 16, 1 / 8, 1 / 4, 1 / 2, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32];
/** A map with more cells than this opens on a part of itself, where there is something to see. */
const MOST_FITTED = 256 * 256;

function centreOf({ camera }: Session): Point {
  return { x: camera.width / 2, y: camera.height / 2 };
}

/** Sets the zoom, and moves the camera so that the ground that was under `from` is under `to`. */
export function carry(session: Session, from: Point, to: Point, zoom = session.camera.zoom): void {
  const { camera, map } = session;
  const before = camera.screenToGround(map, from.x, from.y);
  camera.zoom = Math.max(Math.min(STEPS[0]!, camera.zoom), Math.min(STEPS.at(-1)!, zoom));
  const after = camera.screenToGround(map, to.x, to.y);
  session.lookAt({ x: camera.x + before.x - after.x, y: camera.y + before.y - after.y });
}

export function zoomTo(session: Session, zoom: number, at = centreOf(session)): void {
  carry(session, at, at, zoom);
}

/** Zooms in (1) or out (-1) to the next round figure. */
export function zoomStep(session: Session, direction: 1 | -1, at = centreOf(session)): void {
  const { zoom } = session.camera;
  const next =
    direction > 0 ? STEPS.find((step) => step > zoom * 1.01) : STEPS.findLast((step) => step < zoom / 1.01);
  zoomTo(session, next ?? zoom, at);
}

/** Shows the whole map; where it fits at actual size or more, at a round zoom. */
export function fit(session: Session): void {
  const { camera, map } = session;
  camera.fit(map, 16);
  const scale = camera.zoom * camera.pixelRatio;
  if (scale > 1)
    camera.zoom = Math.min(
      map.infinite ? 48 / Math.min(48, map.tileWidth) : 8,
      (scale < 2 ? Math.floor(scale * 4) / 4 : Math.floor(scale)) / camera.pixelRatio,
    );
  session.lookAt(camera);
}

/** The first view of a map. */
export function firstLook(session: Session): void {
  fit(session);
  const { map, camera } = session;
  const { width, height } = camera.boundsOf(map);
  if ((width * height) / (map.tileWidth * map.tileHeight * map.scale ** 2) > MOST_FITTED) zoomTo(session, 1);
}
