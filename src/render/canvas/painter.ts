import type { Rect } from "../../core/geometry.ts";
import type { ImageLayer } from "../../core/image-layer.ts";
import type { BlendMode } from "../../core/layer.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileSource } from "../../core/tileset.ts";
import {
  type Affine,
  identity,
  multiply,
  transformedBox,
  transformPoint,
  translate,
} from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { Cache } from "../cache.ts";
import type { Coloring } from "../coloring.ts";
import { boxOnCanvas, type Figure } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import { wholeImage } from "../image-source.ts";
import { objectsToDraw, OUTLINE_WIDTH } from "../object-list.ts";
import type { OverlayPen } from "../overlay.ts";
import type { Painter, Run } from "../painter.ts";
import { clipToPixels } from "../pixel-snap.ts";
import type { SceneEntry } from "../scene.ts";
import { type Context2D, type CreateSurface, surfacesLike } from "../surface.ts";
import { paintText } from "../text.ts";
import { poseIndexAt } from "../tile-art.ts";
import { tilesTouching } from "../visible-tiles.ts";
import { addFadedTiles } from "./added-tiles.ts";
import { Cutouts, isOversized } from "./cutouts.ts";
import { OverviewPicture } from "./overview-picture.ts";
import { PanePictures } from "./pane-pictures.ts";
import { CanvasPen } from "./pen.ts";
import { Scratch } from "./scratch.ts";
import { CanvasShading } from "./shading.ts";
import { type Sampling, Stamper } from "./stamper.ts";

const CHUNKS_A_STRIP = 1024;

/** Paints layers on a 2D context whose transform is the identity. */
export class CanvasPainter implements Painter {
  /** Multiplies the opacity of everything. */
  alpha = 1;

  readonly createSurface: CreateSurface;
  readonly stamper: Stamper;
  readonly shading: CanvasShading;
  readonly #state: DrawState;
  readonly #cutouts: Cutouts;
  readonly #panes: PanePictures;
  readonly #overviews: OverviewPicture;
  readonly #sum: Scratch;
  readonly #pen: CanvasPen;
  readonly #box = emptyRect();
  readonly #matrix = identity();

  constructor(context: Context2D, state: DrawState, cache: Cache) {
    const createSurface = (this.createSurface = surfacesLike(context.canvas));
    this.shading = new CanvasShading(context, state, createSurface);
    this.#state = state;
    this.#cutouts = new Cutouts(createSurface, cache);
    this.stamper = new Stamper(this.#cutouts, createSurface, state.stats);
    this.#panes = new PanePictures(state, this.stamper, cache, createSurface);
    this.#overviews = new OverviewPicture(state, cache, createSurface);
    this.#sum = new Scratch(createSurface);
    this.#pen = new CanvasPen(context, this.stamper);
  }

  get #context(): Context2D {
    return this.shading.context;
  }

  canJoin(): boolean {
    return true;
  }

  paintTiles(run: Run): void {
    const { scene, canvas } = this.#state;
    const first = run[0]!;
    if (addFadedTiles(this.#state, first, this.stamper, (...how) => this.#blend(...how))) return;
    // Tiled blends each tile with what is under it, tiles of the same layer included.
    const blendsWithItself = first.blendMode !== "normal" && !scene.reachOf(first.layer).fitsGrid;
    if (this.#state.exact || blendsWithItself) {
      for (const entry of run) {
        this.#blend(entry.blendMode, entry.opacity, canvas, (context) => this.#stampLayer(context, entry));
      }
    } else if (first.blendMode === "normal") {
      this.#blend("normal", 1, canvas, (context) => this.#panes.paint(context, run));
    } else {
      this.#blend(first.blendMode, first.opacity, canvas, (context) =>
        this.#panes.paint(context, [{ ...first, opacity: 1 }]),
      );
    }
  }

  paintOverview(run: Run): void {
    const { blendMode, opacity } = run[0]!;
    const picture = this.#overviews.draw(run);
    if (picture)
      this.#blend(blendMode, opacity, this.#state.canvas, (context) => context.drawImage(picture, 0, 0));
    else this.paintTiles(run);
  }

  paintObjects({ layer, opacity, coloring, blendMode }: SceneEntry<ObjectLayer>, tiles: boolean): void {
    const state = this.#state;
    const context = this.#context;
    for (const item of objectsToDraw(layer, state.scene.art, state.shapes)) {
      const toCanvas = tiles || item.kind !== "tile" ? state.placeObject(item) : undefined;
      if (!toCanvas) continue;
      if (item.kind === "tile") {
        const pose = item.art.poses[poseIndexAt(item.art, state.time)];
        if (!pose) continue;
        multiply(toCanvas, pose.transform, this.#matrix);
        this.#stamp(pose.source, blendMode, opacity * item.opacity, coloring, "smooth");
        continue;
      }
      context.globalCompositeOperation = "source-over";
      context.globalAlpha = this.alpha * opacity * item.opacity;
      state.stats.drawCalls++;
      if (item.kind === "shape") {
        new CanvasPen(context, this.stamper).line(
          item.line.map(({ x, y }) => transformPoint(toCanvas, x, y)),
          item.color,
          OUTLINE_WIDTH,
        );
      } else {
        setTransform(context, multiply(toCanvas, item.transform, this.#matrix));
        paintText(context, item);
        context.resetTransform();
      }
    }
  }

  paintFigures(figures: readonly Figure[], order: ArrayLike<number>): void {
    const matrix = this.#matrix;
    const context = this.#context;
    const box = this.#box;
    for (let turn = 0; turn < figures.length; turn++) {
      const figure = figures[order[turn]!]!;
      const { pose, place, style, opacity, crest, cropped } = figure;
      if (!pose || (cropped && !boxOnCanvas(figure, this.#state, box))) continue;
      if (cropped) {
        context.save();
        context.beginPath();
        context.rect(box.x, box.y, box.width, box.height);
        context.clip();
      }
      multiply(multiply(this.#state.toCanvas, place, matrix), pose.transform, matrix);
      // Tiles must meet with no seam, where sprites and objects should glide.
      const smooth = crest < Infinity ? "tiled-smooth" : "smooth";
      this.#stamp(
        pose.source,
        style.blendMode,
        style.opacity * opacity,
        style.coloring,
        smooth,
        !style.actor,
      );
      if (cropped) context.restore();
    }
  }

  paintOverlay(paint: (pen: OverlayPen) => void): void {
    this.#use("normal", this.alpha);
    paint(this.#pen);
  }

  paintImage(entry: SceneEntry<ImageLayer>): void {
    const { toCanvas, smoothing, canvas } = this.#state;
    const { layer, opacity, coloring } = entry;
    const source = wholeImage(layer.image);
    if (!source) return;
    this.#blend(entry.blendMode, opacity, canvas, (context) => {
      if (layer.repeatX || layer.repeatY) this.#repeat(context, entry, source);
      else
        this.stamper.stamp(
          context,
          source,
          translate(toCanvas, 0, 0, this.#matrix),
          coloring,
          smoothing ? "smooth" : "exact",
        );
    });
  }

  /** Draws one picture where `#matrix` says. `smooth` is how it is sampled if smoothing is on. Only the map `addsAsTiled`. */
  #stamp(
    source: TileSource,
    mode: BlendMode,
    opacity: number,
    coloring: Coloring | undefined,
    smooth: Sampling,
    addsAsTiled = true,
  ): void {
    const matrix = this.#matrix;
    const sampling = this.#state.smoothing ? smooth : "exact";
    if (mode === "add" && addsAsTiled) {
      this.#blend(mode, opacity, transformedBox(matrix, source.width, source.height, this.#box), (context) =>
        this.stamper.stamp(context, source, matrix, coloring, sampling),
      );
    } else {
      this.#use(mode, this.alpha * opacity);
      this.stamper.stamp(this.#context, source, matrix, coloring, sampling);
    }
  }

  #use(mode: BlendMode, alpha: number): void {
    this.#context.globalAlpha = alpha;
    this.#context.globalCompositeOperation =
      mode === "normal" ? "source-over" : mode === "add" ? "lighter" : mode;
  }

  /** Draws a layer tile by tile; a huge one in strips, so that the list of its tiles stays short. */
  #stampLayer(context: Context2D, { layer, coloring }: SceneEntry<TileLayer>): void {
    const { scene, toCanvas, fromCanvas, time, smoothing, scale, canvas } = this.#state;
    const tiny = scale * Math.max(scene.map.tileWidth, scene.map.tileHeight) < 4;
    const sampling = smoothing ? "tiled-smooth" : tiny ? "snapped" : "exact";
    const height = Math.ceil(canvas.height / Math.ceil(layer.chunks.sizeCeiling / CHUNKS_A_STRIP));
    for (let top = 0; top < canvas.height; top += height) {
      const strip = transformedBox(
        translate(fromCanvas, 0, top, this.#matrix),
        canvas.width,
        height,
        emptyRect(),
      );
      context.save();
      context.beginPath();
      context.rect(0, top, canvas.width, height);
      context.clip();
      this.stamper.stampTiles(
        context,
        tilesTouching(scene, layer, strip),
        toCanvas,
        time,
        coloring,
        sampling,
      );
      context.restore();
    }
  }

  #repeat(context: Context2D, { layer, coloring }: SceneEntry<ImageLayer>, source: TileSource): void {
    const { toCanvas, visible, smoothing } = this.#state;
    const { width, height } = source;
    // Starting from the nearest copy keeps the numbers small, however far the camera has gone.
    const x = layer.repeatX ? Math.floor(visible.x / width - 1) * width : 0;
    const y = layer.repeatY ? Math.floor(visible.y / height - 1) * height : 0;
    const across = layer.repeatX ? visible.width + 3 * width : width;
    const down = layer.repeatY ? visible.height + 3 * height : height;
    if (isOversized(source, coloring)) {
      const copies: Affine[] = [];
      for (let top = 0; top < down; top += height)
        for (let left = 0; left < across; left += width)
          copies.push(translate(toCanvas, x + left, y + top, identity()));
      this.stamper.stampInStrips(context, source, copies, coloring, smoothing);
      return;
    }
    setTransform(context, translate(toCanvas, x, y, this.#matrix));
    this.#state.stats.drawCalls++;
    context.imageSmoothingEnabled = smoothing;
    context.fillStyle = context.createPattern(this.#cutouts.get(source, coloring).canvas, "repeat")!;
    context.fillRect(0, 0, across, down);
    context.resetTransform();
  }

  /** Has `paint` draw inside `box` with a blend mode and an opacity. */
  #blend(mode: BlendMode, opacity: number, box: Rect, paint: (context: Context2D) => void): void {
    const context = this.#context;
    const alpha = this.alpha * opacity;
    if (mode !== "add" || alpha === 1) {
      this.#use(mode, alpha);
      paint(context);
      return;
    }

    // Tiled adds at full strength, caps the sum and then fades to it; a canvas would fade first.
    const area = { ...box };
    if (!clipToPixels(area, this.#state.canvas)) return;
    const { x, y, width, height } = area;
    const sum = this.#sum.take(context.canvas.width, context.canvas.height);
    sum.drawImage(context.canvas, x, y, width, height, x, y, width, height);
    sum.globalCompositeOperation = "lighter";
    paint(sum);
    context.globalAlpha = alpha;
    context.globalCompositeOperation = "destination-out";
    context.fillStyle = "#000";
    context.fillRect(x, y, width, height);
    context.globalCompositeOperation = "lighter";
    context.drawImage(sum.canvas, x, y, width, height, x, y, width, height);
  }
}

function setTransform(context: Context2D, { a, b, c, d, e, f }: Affine): void {
  context.setTransform(a, b, c, d, e, f);
}
