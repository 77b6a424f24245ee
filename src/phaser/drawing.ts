import * as Phaser from "phaser";
import type { BlendMode } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, multiply } from "../grid/affine.ts";
import { viewOf } from "../grid/map-view.ts";
import { DEFAULT_CACHE_BYTES } from "../render/cache.ts";
import type { Actor } from "../render/depth/figure.ts";
import { toPixel } from "../render/pixel-snap.ts";
import type { DrawOptions } from "../render/renderer.ts";
import { Traversal } from "../render/traversal.ts";
import { groundOf } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { CanvasHost } from "./canvas-host.ts";
import { createGlHost } from "./gl-host.ts";
import type { Host, Turn } from "./host.ts";
import { HostedPainter, type Look } from "./hosted-painter.ts";
import { PartState } from "./part-state.ts";

/** What one game object draws. */
export interface PartOptions extends DrawOptions {
  guests?: readonly Actor[] | undefined;
}

/** What a drawing needs of the game object whose turn it is. */
interface Display {
  readonly map: TileMap | World;
  readonly part: PartState["request"]["part"];
  readonly alpha: number;
  readonly tint: number;
  readonly blendMode: number | string;
  readonly scrollFactorX: number;
  readonly scrollFactorY: number;
  placeView(out: Affine): Affine;
}

/** Ours, by the numbers of `Phaser.BlendModes`. */
const BLEND_MODES: readonly BlendMode[] = [
  "normal",
  "add",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
];

/** For each renderer, the drawing that has come first in this frame. */
const frames = new WeakMap<object, { first: Drawing | undefined }>();

function frameOf(renderer: Phaser.Events.EventEmitter): { first: Drawing | undefined } {
  const known = frames.get(renderer);
  if (known) return known;
  const frame = { first: undefined };
  renderer.on(Phaser.Renderer.Events.POST_RENDER, () => (frame.first = undefined));
  frames.set(renderer, frame);
  return frame;
}

/** Draws a map in Phaser's frames, for each of the game objects that show it. */
export class Drawing {
  readonly state = new PartState();
  smoothing = false;
  /** A render texture may draw a map that is hidden. */
  isDrawing = false;
  /** In a draw: its camera, and the transform from the map's view to the scene. */
  camera!: Phaser.Cameras.Scene2D.Camera;
  readonly viewToScene = identity();
  readonly #traversal = new Traversal(this.state);
  readonly #optionsFor: (isPart: boolean) => PartOptions;
  readonly #host: Host | undefined;
  readonly #painter: HostedPainter | undefined;
  readonly #frame: ReturnType<typeof frameOf> | undefined;
  /** Stands for the scene's origin, to Phaser's own sum for a game object's transform. */
  readonly #origin = { x: 0, y: 0, rotation: 0, scaleX: 1, scaleY: 1, scrollFactorX: 1, scrollFactorY: 1 };

  constructor(
    { sys: { renderer } }: Phaser.Scene,
    cacheBytes: number = DEFAULT_CACHE_BYTES,
    optionsFor: (isPart: boolean) => PartOptions,
  ) {
    this.#optionsFor = optionsFor;
    // A headless game has none.
    if (!renderer) return;
    this.#frame = frameOf(renderer);
    this.#host =
      "gl" in renderer
        ? createGlHost(renderer, this.state, cacheBytes)
        : new CanvasHost(renderer, this.state, cacheBytes);
    this.#painter = new HostedPainter(this.#host);
  }

  draw(display: Display, turn: Turn): void {
    const { state } = this;
    const host = this.#host!;
    const corner = host.begin(turn);
    if (!corner) return;
    const { camera, parentMatrix, context } = turn;
    this.camera = camera;
    this.#origin.scrollFactorX = display.scrollFactorX;
    this.#origin.scrollFactorY = display.scrollFactorY;
    const origin = this.#origin as unknown as Phaser.GameObjects.GameObject;
    const { calc } = Phaser.GameObjects.GetCalcMatrix(
      origin,
      camera,
      parentMatrix,
      context?.useCanvas === false,
    );
    const toCanvas = readMatrix(calc, state.viewToCanvas);
    if (!this.smoothing || camera.roundPixels) {
      // Halves go down: in a view of odd size, Phaser's bounds leave the map's edge on one.
      toCanvas.e = 0 - toPixel(-toCanvas.e);
      toCanvas.f = 0 - toPixel(-toCanvas.f);
    }
    toCanvas.e -= corner.x;
    toCanvas.f -= corner.y;
    multiply(toCanvas, display.placeView(this.viewToScene), toCanvas);
    state.view = viewOf(groundOf(display.map));
    state.smoothing = this.smoothing;
    state.request.part = display.part;
    state.isLitAlready = display.part !== undefined;
    // One that is fixed to the screen is a minimap or the like, whatever is under it.
    const isFixed = display.scrollFactorX === 0 && display.scrollFactorY === 0;
    state.sharesCanvas = isFixed || (this.#frame!.first ??= this) !== this;
    state.request.take(display.map, this.#optionsFor(display.part !== undefined));
    // Phaser 4 on WebGL fades a camera's whole picture, and the others each thing.
    this.#painter!.look = lookOf(display, context ? 1 : camera.alpha);
    this.isDrawing = true;
    try {
      this.#traversal.paint(display.map, this.#painter!);
    } catch (error) {
      // What was half prepared can't be trusted.
      host.release();
      throw error;
    } finally {
      this.isDrawing = false;
      host.leave();
    }
  }

  destroy(): void {
    this.#host?.release();
  }
}

/** Phaser's matrices hold 32-bit floats, in which a quarter turn is not quite one. */
function readMatrix(
  { a, b, c, d, e, f }: Phaser.GameObjects.Components.TransformMatrix,
  out: Affine,
): Affine {
  const least = (Math.abs(a) + Math.abs(b)) * 1e-7;
  out.a = Math.abs(a) > least ? a : 0;
  out.b = Math.abs(b) > least ? b : 0;
  out.c = Math.abs(c) > least ? c : 0;
  out.d = Math.abs(d) > least ? d : 0;
  out.e = e;
  out.f = f;
  return out;
}

function lookOf({ alpha, tint, blendMode }: Display, fade: number): Look | undefined {
  const mode = BLEND_MODES[blendMode as number] ?? "normal";
  const color = tint === 0xffffff ? undefined : `#${(tint & 0xffffff).toString(16).padStart(6, "0")}`;
  return alpha * fade === 1 && !color && mode === "normal"
    ? undefined
    : { alpha: alpha * fade, tint: color, blendMode: mode };
}
