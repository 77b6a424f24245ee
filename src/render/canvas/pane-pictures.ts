import { MAX_CANVAS_PIXELS } from "../../core/limits.ts";
import type { Rect, Region } from "../../core/geometry.ts";
import { type Affine, invert, transformedBox, translate } from "../../grid/affine.ts";
import { boxThrough, emptyRect } from "../../grid/rect.ts";
import type { Cache, Cached } from "../cache.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import { forEachPane, PaneStamp, PerRun } from "../panes.ts";
import { clipToPixels, snapBox, TIE_BIAS, toPixel } from "../pixel-snap.ts";
import { placeKey } from "../place-key.ts";
import { RunEdits } from "../run-edits.ts";
import type { Context2D, CreateSurface } from "../surface.ts";
import { type Art, poseIndexAt } from "../tile-art.ts";
import { areaOfCells, type StandingTile, tilesTouching } from "../visible-tiles.ts";
import { SURFACE_OVERHEAD } from "./cutouts.ts";
import { hardenEdges } from "./hard-edges.ts";
import { Scratch } from "./scratch.ts";
import type { Stamper } from "./stamper.ts";

/** The side of a pane's canvas, in its own pixels: one chunk of 16-pixel tiles. */
const SIDE = 256;
const PICTURE_BYTES = SIDE * SIDE * 4 + SURFACE_OVERHEAD;
/** How many states of its animations a pane keeps. */
const MAX_PICTURES = 12;

interface Pane extends Cached {
  bytes: number;
  readonly rect: Rect;
  readonly stamp: PaneStamp;
  readonly edits: RunEdits;
  /** The opacities, colours and smoothing that its pictures were drawn with. */
  look: string;
  empty: boolean;
  animated: readonly Art[];
  /** By the frames that its animations show. */
  readonly pictures: Map<string, Context2D>;
}

/** Draws runs of tile layers from cached pictures, each of which is drawn once. */
export class PanePictures {
  readonly #state: DrawState;
  readonly #stamper: Stamper;
  readonly #cache: Cache;
  readonly #createSurface: CreateSurface;
  readonly #overflow: Scratch;
  readonly #assembly: Scratch;
  readonly #patterns = new WeakMap<Context2D, CanvasPattern>();
  /** By resolution, then by position. */
  readonly #panes = new PerRun(() => new Map<number, Map<number | string, Pane>>());

  constructor(state: DrawState, stamper: Stamper, cache: Cache, createSurface: CreateSurface) {
    this.#state = state;
    this.#stamper = stamper;
    this.#cache = cache;
    this.#createSurface = createSurface;
    this.#overflow = new Scratch(createSurface);
    this.#assembly = new Scratch(createSurface);
  }

  paint(context: Context2D, run: Run): void {
    const { toCanvas, visible, smoothing, scale, scene, canvas } = this.#state;
    // Pane pixels for each pixel of the map: a power of two, so that zooming seldom needs new pictures.
    const finest = run.every(({ layer }) => scene.reachOf(layer).unscaled) ? 1 : 8;
    let resolution = Math.min(finest, 2 ** Math.ceil(Math.log2(scale) - 1e-9));
    if (!smoothing && toCanvas.a > 0 && toCanvas.d > 0 && toCanvas.b === 0 && toCanvas.c === 0) {
      this.#lay(context, run, resolution, toCanvas);
      return;
    }

    // Turned or smoothed, each pane would get soft edges. So they are joined first, and drawn as one picture.
    if (resolution > scale && visible.width * visible.height * resolution ** 2 > MAX_CANVAS_PIXELS)
      resolution /= 2;
    this.#assemble(context, run, resolution, canvas);
  }

  /** Joins the panes that show in a box of the canvas, and draws them there. */
  #assemble(context: Context2D, run: Run, resolution: number, box: Rect): void {
    const { toCanvas, fromCanvas, smoothing, scene, inWorld, canvas } = this.#state;
    const visible = boxThrough(fromCanvas, box);
    const x = Math.floor(visible.x * resolution) - 1;
    const y = Math.floor(visible.y * resolution) - 1;
    const width = Math.ceil(visible.width * resolution) + 3;
    const height = Math.ceil(visible.height * resolution) + 3;
    if (width * height > MAX_CANVAS_PIXELS) {
      for (const half of halvesOf(box)) this.#assemble(context, run, resolution, half);
      return;
    }
    const whole = this.#assembly.take(width, height);
    const toWhole = { a: resolution, b: 0, c: 0, d: resolution, e: -x, f: -y };
    this.#lay(whole, run, resolution, toWhole);
    const { bounds } = scene.map;
    const abuts = inWorld && smoothing && bounds && run.every(({ layer }) => scene.reachOf(layer).fitsGrid);
    context.save();
    if (box !== canvas) {
      context.beginPath();
      context.rect(box.x, box.y, box.width, box.height);
      context.clip();
    }
    if (abuts) hardenEdges(whole, toWhole, context, toCanvas, scene.grid.frame(bounds));
    const { a, b, c, d, e, f } = translate(toCanvas, x / resolution, y / resolution, { ...toCanvas });
    context.imageSmoothingEnabled = smoothing;
    // An even nudge would slide along edges that run at 45 degrees, and break none of their ties.
    context.setTransform(a, b, c, d, e + TIE_BIAS, f + 3.5 * TIE_BIAS);
    context.drawImage(whole.canvas, 0, 0, width, height, 0, 0, width / resolution, height / resolution);
    context.restore();
  }

  #lay(context: Context2D, run: Run, resolution: number, toCanvas: Affine): void {
    const state = this.#state;
    const size = SIDE / resolution;
    const look = `${state.smoothing} ${run.map(({ opacity, coloring }) => `${opacity} ${coloring?.key}`).join()}`;
    const levels = this.#panes.get(state.scene.art, run);
    const panes = levels.get(resolution) ?? new Map<number | string, Pane>();
    levels.set(resolution, panes);
    const corner = { ...toCanvas };
    const box = emptyRect();

    context.imageSmoothingEnabled = false;
    forEachPane(state, run, size, size, (x, y) => {
      const key = placeKey(x, y);
      let pane = panes.get(key);
      if (!pane)
        panes.set(
          key,
          (pane = newPane({ x: x * size, y: y * size, width: size, height: size }, () => panes.delete(key))),
        );
      const picture = this.#pictureOf(pane, run, look);
      if (!picture) return;
      state.stats.chunks++;
      state.stats.drawCalls++;
      const { a, d, e, f } = translate(toCanvas, x * size, y * size, corner);
      if (Number.isInteger(a / resolution) && Number.isInteger(d / resolution)) {
        context.drawImage(picture.canvas, toPixel(e), toPixel(f), a * size, d * size);
        return;
      }
      // Stretching it to whole pixels would move its art; a pattern puts each pixel just where a GPU would.
      let pattern = this.#patterns.get(picture);
      if (!pattern) this.#patterns.set(picture, (pattern = context.createPattern(picture.canvas, "repeat")!));
      const placed = { a: a / resolution, b: 0, c: 0, d: d / resolution, e: e + TIE_BIAS, f: f + TIE_BIAS };
      pattern.setTransform(placed);
      snapBox(transformedBox(placed, SIDE, SIDE, box));
      context.fillStyle = pattern;
      context.fillRect(box.x, box.y, box.width, box.height);
    });
  }

  #pictureOf(pane: Pane, run: Run, look: string): Context2D | undefined {
    const { scene, time } = this.#state;
    const { rect, pictures } = pane;
    const stale = pane.stamp.changed(scene, run, rect) || pane.look !== look;
    const posesKey = (): string => pane.animated.map((art) => poseIndexAt(art, time)).join();
    pane.usedAt = this.#cache.now;
    if (!stale && (pane.empty || pictures.has(posesKey()))) return pictures.get(posesKey());

    const edits = stale ? pane.edits.take(run) : undefined;
    const still = pane.look === look ? pictures.get("") : undefined;
    if (edits && still && this.#mend(still, rect, run, edits)) return still;

    const layers = run.map(({ layer }) => tilesTouching(scene, layer, rect));
    let reused: Context2D | undefined;
    if (stale || pictures.size >= MAX_PICTURES) {
      const [oldest] = pictures;
      reused = oldest?.[1];
      if (stale) pictures.clear();
      else pictures.delete(oldest![0]);
    }
    pane.look = look;
    pane.empty = layers.every((tiles) => tiles.length === 0);
    pane.animated = [
      ...new Set(layers.flatMap((tiles) => tiles.filter(({ art }) => art.animation).map(({ art }) => art))),
    ];

    let picture: Context2D | undefined;
    if (!pane.empty) {
      reused?.clearRect(0, 0, SIDE, SIDE);
      const kept =
        reused ??
        (this.#cache.makeRoom(PICTURE_BYTES + PANE_BYTES) ? this.#createSurface(SIDE, SIDE) : undefined);
      if (kept) pictures.set(posesKey(), kept);
      const target = (picture = kept ?? this.#overflow.take(SIDE, SIDE));
      this.#stamp(target, rect, run, layers);
      this.#state.stats.uploads++;
    }
    pane.bytes = PANE_BYTES + pictures.size * PICTURE_BYTES;
    this.#cache.keep(pane);
    return picture;
  }

  /** Redraws just the edited parts of a picture that has no animation. Returns false if it must be drawn whole. */
  #mend(picture: Context2D, rect: Rect, run: Run, edits: readonly Region[][]): boolean {
    const { scene, stats } = this.#state;
    const toPane = toPaneOf(rect);
    const boxes = edits
      .flatMap((regions, index) =>
        regions.map((region) => boxThrough(toPane, areaOfCells(scene, run[index]!.layer, region))),
      )
      .filter((box) => clipToPixels(box, WHOLE));
    if (boxes.reduce((area, { width, height }) => area + width * height, 0) > (SIDE * SIDE) / 2) return false;
    for (const box of boxes) {
      const layers = run.map(({ layer }) => tilesTouching(scene, layer, boxThrough(invert(toPane), box)));
      if (layers.some((tiles) => tiles.some(({ art }) => art.animation))) return false;
      picture.save();
      picture.beginPath();
      picture.rect(box.x, box.y, box.width, box.height);
      picture.clip();
      picture.clearRect(box.x, box.y, box.width, box.height);
      this.#stamp(picture, rect, run, layers);
      picture.restore();
    }
    stats.uploads++;
    return true;
  }

  #stamp(picture: Context2D, rect: Rect, run: Run, layers: readonly StandingTile[][]): void {
    const { time, smoothing, stats } = this.#state;
    const toPane = toPaneOf(rect);
    const sampling = toPane.a >= 1 ? "exact" : smoothing ? "tiled-smooth" : "snapped";
    const { drawCalls } = stats;
    this.#patterns.delete(picture);
    run.forEach(({ opacity, coloring }, index) => {
      picture.globalAlpha = opacity;
      this.#stamper.stampTiles(picture, layers[index]!, toPane, time, coloring, sampling);
    });
    // What goes into the cache is no draw call.
    stats.drawCalls = drawCalls;
  }
}

/** Cuts a box of whole pixels across its longer side. */
function halvesOf(box: Rect): Rect[] {
  const [start, side] = box.width > box.height ? (["x", "width"] as const) : (["y", "height"] as const);
  const half = Math.floor(box[side] / 2);
  return [
    { ...box, [side]: half },
    { ...box, [start]: box[start] + half, [side]: box[side] - half },
  ];
}

const WHOLE = { x: 0, y: 0, width: SIDE, height: SIDE };

/** From the layer's pixels to those of a pane's picture. */
function toPaneOf({ x, y, width }: Rect): Affine {
  const resolution = SIDE / width;
  return { a: resolution, b: 0, c: 0, d: resolution, e: -x * resolution, f: -y * resolution };
}

const PANE_BYTES = 512;

function newPane(rect: Rect, dispose: () => void): Pane {
  return {
    rect,
    stamp: new PaneStamp(),
    edits: new RunEdits(),
    look: "",
    empty: true,
    animated: [],
    pictures: new Map(),
    bytes: 0,
    usedAt: 0,
    dispose,
  };
}
