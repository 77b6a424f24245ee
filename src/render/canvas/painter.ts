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
import { wholeImage } from "../image-source.ts";
import { isInView, objectsToDraw, OUTLINE_WIDTH, type ShapeItem } from "../object-list.ts";
import { clipToPixels } from "../pixel-snap.ts";
import type { Entry } from "../scene.ts";
import type { Painter, Run, Shot } from "../shot.ts";
import { type Context2D, surfacesLike } from "../surface.ts";
import { paintText } from "../text.ts";
import { poseIndexAt } from "../tile-art.ts";
import { tilesTouching } from "../visible-tiles.ts";
import { Cutouts } from "./cutouts.ts";
import { PatchPictures } from "./patch-pictures.ts";
import { Scratch } from "./scratch.ts";
import { Stamper } from "./stamper.ts";

const CHUNKS_A_STRIP = 1024;

/** Paints layers on a 2D context whose transform is the identity. */
export class CanvasPainter implements Painter {
  /** Multiplies the opacity of everything. */
  alpha = 1;
  /** Whether to draw tile by tile: slower from the second frame on, but exact at any scale. */
  direct = false;
  readonly stamper: Stamper;
  readonly #context: Context2D;
  readonly #shot: Shot;
  readonly #cutouts: Cutouts;
  readonly #patches: PatchPictures;
  readonly #sum: Scratch;
  readonly #matrix = identity();

  constructor(context: Context2D, shot: Shot, cache: Cache) {
    const createSurface = surfacesLike(context.canvas);
    this.#context = context;
    this.#shot = shot;
    this.#cutouts = new Cutouts(createSurface, cache);
    this.stamper = new Stamper(this.#cutouts, createSurface);
    this.#patches = new PatchPictures(shot, this.stamper, cache, createSurface);
    this.#sum = new Scratch(createSurface);
  }

  canJoin(): boolean {
    return true;
  }

  paintTiles(run: Run): void {
    const { scene, canvas } = this.#shot;
    const { layer: first } = run[0]!;
    // Tiled blends each tile with what is under it, tiles of the same layer included.
    const blendsWithItself = first.blendMode !== "normal" && !scene.reachOf(first).fitsGrid;
    if (this.direct || blendsWithItself) {
      for (const entry of run) {
        this.#blend(entry.layer.blendMode, entry.opacity, canvas, (context) =>
          this.#stampLayer(context, entry),
        );
      }
    } else if (first.blendMode === "normal") {
      this.#blend("normal", 1, canvas, (context) => this.#patches.paint(context, run));
    } else {
      this.#blend(first.blendMode, run[0]!.opacity, canvas, (context) =>
        this.#patches.paint(context, [{ ...run[0]!, opacity: 1 }]),
      );
    }
  }

  paintObjects({ layer, opacity, tint }: Entry<ObjectLayer>): void {
    const { scene, visible, toCanvas, time, smoothing, shapes, scale } = this.#shot;
    const context = this.#context;
    const box = emptyRect();
    for (const item of objectsToDraw(layer, scene.art, shapes)) {
      if (!isInView(item, visible, scale)) continue;
      if (item.kind === "tile") {
        const pose = item.art.poses[poseIndexAt(item.art, time)];
        if (!pose) continue;
        const transform = multiply(toCanvas, pose.transform, this.#matrix);
        transformedBox(transform, pose.source.width, pose.source.height, box);
        this.#blend(layer.blendMode, opacity * item.opacity, box, (target) => {
          this.stamper.stamp(target, pose.source, transform, tint, smoothing ? "smooth" : "exact");
        });
        continue;
      }
      context.globalCompositeOperation = "source-over";
      context.globalAlpha = this.alpha * opacity * item.opacity;
      if (item.kind === "shape") {
        stroke(context, item, toCanvas);
      } else {
        setTransform(context, multiply(toCanvas, item.transform, this.#matrix));
        paintText(context, item);
        context.resetTransform();
      }
    }
  }

  paintImage(entry: Entry<ImageLayer>): void {
    const { toCanvas, smoothing, canvas } = this.#shot;
    const { layer, opacity, tint } = entry;
    const source = wholeImage(layer.image);
    if (!source) return;
    this.#blend(layer.blendMode, opacity, canvas, (context) => {
      if (layer.repeatX || layer.repeatY) this.#repeat(context, entry, source);
      else
        this.stamper.stamp(
          context,
          source,
          translate(toCanvas, 0, 0, this.#matrix),
          tint,
          smoothing ? "smooth" : "exact",
        );
    });
  }

  /** Draws a layer tile by tile; a huge one in strips, so that the list of its tiles stays short. */
  #stampLayer(context: Context2D, { layer, tint }: Entry<TileLayer>): void {
    const { scene, toCanvas, fromCanvas, time, smoothing, scale, canvas } = this.#shot;
    const tiny = scale * Math.max(scene.map.tileWidth, scene.map.tileHeight) < 4;
    const sampling = smoothing ? "tiled-smooth" : tiny ? "snapped" : "exact";
    const height = Math.ceil(canvas.height / Math.ceil(layer.chunks.size / CHUNKS_A_STRIP));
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
      this.stamper.stampTiles(context, tilesTouching(scene, layer, strip), toCanvas, time, tint, sampling);
      context.restore();
    }
  }

  #repeat(context: Context2D, { layer, tint }: Entry<ImageLayer>, source: TileSource): void {
    const { toCanvas, visible, smoothing } = this.#shot;
    const { width, height } = source;
    // Starting from the nearest copy keeps the numbers small, however far the camera has gone.
    const x = layer.repeatX ? Math.floor(visible.x / width - 1) * width : 0;
    const y = layer.repeatY ? Math.floor(visible.y / height - 1) * height : 0;
    setTransform(context, translate(toCanvas, x, y, this.#matrix));
    context.imageSmoothingEnabled = smoothing;
    context.fillStyle = context.createPattern(this.#cutouts.get(source, tint).canvas, "repeat")!;
    context.fillRect(
      0,
      0,
      layer.repeatX ? visible.width + 3 * width : width,
      layer.repeatY ? visible.height + 3 * height : height,
    );
    context.resetTransform();
  }

  /** Has `paint` draw inside `box` with a blend mode and an opacity. */
  #blend(mode: BlendMode, opacity: number, box: Rect, paint: (context: Context2D) => void): void {
    const context = this.#context;
    const alpha = this.alpha * opacity;
    if (mode !== "add" || alpha === 1) {
      context.globalAlpha = alpha;
      context.globalCompositeOperation =
        mode === "normal" ? "source-over" : mode === "add" ? "lighter" : mode;
      paint(context);
      return;
    }

    // Tiled adds at full strength, caps the sum and then fades to it; a canvas would fade first.
    const area = { ...box };
    if (!clipToPixels(area, this.#shot.canvas)) return;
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

function stroke(context: Context2D, { line, color }: ShapeItem, toCanvas: Affine): void {
  context.beginPath();
  for (const point of line) {
    const { x, y } = transformPoint(toCanvas, point.x, point.y);
    context.lineTo(x, y);
  }
  context.strokeStyle = color;
  context.lineWidth = OUTLINE_WIDTH;
  context.lineCap = "square";
  context.lineJoin = "round";
  context.stroke();
}
