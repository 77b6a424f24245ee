import type * as Phaser from "phaser";
import type { Rect } from "../core/geometry.ts";
import type { Painter } from "../render/painter.ts";

/** One turn at drawing, as Phaser gives it to a game object. */
export interface Turn {
  camera: Phaser.Cameras.Scene2D.Camera;
  /** The transform of the containers round the object. */
  parentMatrix: Phaser.GameObjects.Components.TransformMatrix | undefined;
  /** Phaser 4 has this on WebGL. */
  context: Phaser.Renderer.WebGL.DrawingContext | undefined;
}

/** One of Phaser's renderers, which we take turns with. */
export interface Host {
  /**
   * Starts a turn. It sizes the state's canvas, and returns where the corner of that lies in Phaser's target, or
   * undefined if nothing can be drawn.
   */
  begin(turn: Turn): Readonly<Rect> | undefined;
  /** Takes the context over, unless we have it already. */
  enter(): Painter;
  /** Gives the context back as Phaser left it, if we have it. */
  leave(): void;
  /** Has Phaser draw one of its own objects. It must have the context. */
  drawObject(object: Phaser.GameObjects.GameObject): void;
  /** Frees all that it has prepared. It can begin again afterwards. */
  release(): void;
}

/** What Phaser's own lists call on each game object, and its types leave out. */
export interface Drawn {
  blendMode?: number;
  mask?: {
    preRenderWebGL(renderer: unknown, object: unknown, camera: unknown): void;
    postRenderWebGL(renderer: unknown, camera: unknown): void;
    preRenderCanvas(renderer: unknown, object: unknown, camera: unknown): void;
    postRenderCanvas(renderer: unknown): void;
  } | null;
  renderWebGL(renderer: unknown, object: unknown, camera: unknown, parentMatrix: unknown): void;
  renderCanvas(renderer: unknown, object: unknown, camera: unknown, parentMatrix: unknown): void;
}

/** Writes into `out` the whole pixels of a target that a camera at (x, y) shows. Returns whether there are any. */
export function viewportOf(
  x: number,
  y: number,
  camera: { width: number; height: number },
  target: { width: number; height: number },
  out: Rect,
): boolean {
  out.x = Math.max(0, Math.floor(x));
  out.y = Math.max(0, Math.floor(y));
  out.width = Math.min(target.width, Math.ceil(x + camera.width)) - out.x;
  out.height = Math.min(target.height, Math.ceil(y + camera.height)) - out.y;
  return out.width > 0 && out.height > 0;
}
