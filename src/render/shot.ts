import { badArgument, quote } from "../core/errors.ts";
import type { ImageLayer } from "../core/image-layer.ts";
import type { Layer } from "../core/layer.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { identity, invert, transformedBox, translate } from "../grid/affine.ts";
import { emptyRect } from "../grid/rect.ts";
import { snapIfWhole, toPixel } from "./pixel-snap.ts";
import type { DrawOptions } from "./renderer.ts";
import { type Entry, Scene } from "./scene.ts";

/** Tile layers that follow one another and move together, so that a back end can treat them as one. */
export type Run = readonly Entry<TileLayer>[];

/** How a back end gets pixels out. Each call finds the shot aimed at the layers in question. */
export interface Painter {
  /** Whether a layer may be the `count + 1`th of a run that starts with `first`. */
  canJoin(first: Entry<TileLayer>, next: Entry<TileLayer>, count: number): boolean;
  /** The list is reused, so it must not be kept. */
  paintTiles(run: Run): void;
  paintObjects(entry: Entry<ObjectLayer>): void;
  paintImage(entry: Entry<ImageLayer>): void;
}

/** One draw of one map: which layers, in which order, and where each lands. A renderer reuses one, to make no garbage. */
export class Shot {
  /** From the map's picture to canvas pixels. The back end sets this, `canvas` and `smoothing`, then calls `paint`. */
  readonly mapToCanvas = identity();
  /** The canvas, in its own pixels. */
  readonly canvas = emptyRect();
  smoothing = false;
  time = 0;
  shapes = false;
  /** From the current layer's pixels to canvas pixels. */
  readonly toCanvas = identity();
  /** The inverse of `toCanvas`. */
  readonly fromCanvas = identity();
  /** The box round what the canvas shows of the current layer, in the layer's pixels. */
  readonly visible = emptyRect();
  #scene: Scene | undefined;
  readonly #run: Entry<TileLayer>[] = [];

  /** The scene being painted. */
  get scene(): Scene {
    return this.#scene!;
  }

  /** Canvas pixels for each pixel of the map; the larger figure, if it is stretched. */
  get scale(): number {
    const { a, b, c, d } = this.mapToCanvas;
    return Math.sqrt(Math.max(a * a + b * b, c * c + d * d));
  }

  /** Throws for what would go wrong in mid-frame, so that a failed draw leaves the canvas as it was. */
  static check(map: TileMap, { layers, time = 0 }: DrawOptions): void {
    if (!Number.isFinite(time))
      throw badArgument(`time must be a number of milliseconds, not ${quote(time)}.`);
    checkMap(map);
    if (!layers) return;
    if (typeof layers !== "object") throw badArgument(`layers must be a list, such as [${quote(layers)}].`);
    for (const layer of layers) {
      if (typeof layer === "string" && !hasLayerNamed(map.layers, layer))
        throw badArgument(`The map has no layer named ${quote(layer)} to draw.`);
    }
  }

  /** Hands a painter the layers of a map, back to front. */
  paint(map: TileMap, options: DrawOptions, painter: Painter): void {
    const { mapToCanvas: m, canvas } = this;
    if (canvas.width === 0 || canvas.height === 0 || m.a * m.d === m.b * m.c) return;
    const run = this.#run;
    const parallax = options.parallax ?? true;
    this.#scene = Scene.of(map);
    this.time = options.time ?? performance.now();
    this.shapes = options.shapes ?? false;
    try {
      for (const entry of this.#scene.entries) {
        if (
          (options.hideCollision && entry.collision) ||
          (options.layers && !isChosen(entry.layer, options.layers))
        )
          continue;
        if (isTiles(entry) && entry.layer.chunks.size === 0) continue;
        const first = run[0];
        if (
          first &&
          !(isTiles(entry) && moveTogether(first, entry) && painter.canJoin(first, entry, run.length))
        ) {
          this.#paintRun(painter, parallax);
        }
        if (isTiles(entry)) {
          run.push(entry);
        } else {
          this.#aim(entry, parallax);
          if (entry.layer.type === "object") painter.paintObjects(entry as Entry<ObjectLayer>);
          else painter.paintImage(entry as Entry<ImageLayer>);
        }
      }
      if (run.length > 0) this.#paintRun(painter, parallax);
    } finally {
      run.length = 0;
      this.#scene = undefined;
    }
  }

  #paintRun(painter: Painter, parallax: boolean): void {
    this.#aim(this.#run[0]!, parallax);
    painter.paintTiles(this.#run);
    this.#run.length = 0;
  }

  #aim(entry: Entry, parallax: boolean): void {
    const { mapToCanvas: m, toCanvas, canvas } = this;
    const { map } = this.scene;
    translate(m, 0, 0, toCanvas);
    if (parallax && (entry.parallaxX !== 1 || entry.parallaxY !== 1)) {
      const { a, b, c, d, e, f } = invert(m, this.fromCanvas);
      const x =
        (1 - entry.parallaxX) * ((a * canvas.width + c * canvas.height) / 2 + e - map.parallaxOriginX);
      const y =
        (1 - entry.parallaxY) * ((b * canvas.width + d * canvas.height) / 2 + f - map.parallaxOriginY);
      // Like the camera, parallax moves hard pixels by whole ones.
      toCanvas.e += this.smoothing ? m.a * x + m.c * y : toPixel(m.a * x + m.c * y);
      toCanvas.f += this.smoothing ? m.b * x + m.d * y : toPixel(m.b * x + m.d * y);
    }
    translate(toCanvas, entry.offsetX, entry.offsetY, toCanvas);
    // Objects are rounded one by one, as in Tiled, and so keep their layer's fraction.
    if (!this.smoothing && entry.layer.type !== "object") snapIfWhole(toCanvas);
    transformedBox(invert(toCanvas, this.fromCanvas), canvas.width, canvas.height, this.visible);
  }
}

function isTiles(entry: Entry): entry is Entry<TileLayer> {
  return entry.layer.type === "tile";
}

function moveTogether(a: Entry, b: Entry): boolean {
  const normal = a.layer.blendMode === "normal" && b.layer.blendMode === "normal";
  return (
    normal &&
    a.offsetX === b.offsetX &&
    a.offsetY === b.offsetY &&
    a.parallaxX === b.parallaxX &&
    a.parallaxY === b.parallaxY
  );
}

function isChosen(layer: Layer, chosen: readonly (Layer | string)[]): boolean {
  const { parent } = layer;
  return (
    chosen.includes(layer) ||
    chosen.includes(layer.name) ||
    (parent !== undefined && "parent" in parent && isChosen(parent, chosen))
  );
}

function hasLayerNamed(layers: readonly Layer[], name: string): boolean {
  return layers.some(
    (layer) => layer.name === name || (layer.type === "group" && hasLayerNamed(layer.layers, name)),
  );
}
