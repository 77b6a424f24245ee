import type { Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, multiply, transformedBox, translate } from "../../grid/affine.ts";
import { emptyRect, overlaps } from "../../grid/rect.ts";
import type { Coloring } from "../coloring.ts";
import { clipToPixels, isAxisAligned, snapBox, snapIfWhole, TIE_BIAS } from "../pixel-snap.ts";
import type { DrawStats } from "../renderer.ts";
import type { Context2D, CreateSurface } from "../surface.ts";
import { poseIndexAt } from "../tile-art.ts";
import type { StandingTile } from "../visible-tiles.ts";
import { type Cutouts, isOversized, isTooLargeToFill, PATTERN_BORDER } from "./cutouts.ts";
import { Scratch } from "./scratch.ts";
import { stripsOf } from "./strips.ts";

/**
 * How a picture that is not enlarged by a whole number is sampled.
 * - `exact`: each pixel takes the art under its centre, as on a GPU and in Tiled.
 * - `snapped`: the edges move to whole pixels first, which is quicker.
 * - `tiled-smooth`: the same, blended.
 * - `smooth`: blended, just where it falls.
 */
export type Sampling = "exact" | "snapped" | "tiled-smooth" | "smooth";

/** Draws single pictures on a context whose transform is the identity. A canvas would blur their edges into seams. */
export class Stamper {
  readonly #stats: DrawStats;
  readonly #cutouts: Cutouts;
  readonly #joined: Scratch;
  readonly #matrix = identity();
  readonly #box = emptyRect();
  readonly #canvas: Rect = emptyRect();

  constructor(cutouts: Cutouts, createSurface: CreateSurface, stats: DrawStats) {
    this.#stats = stats;
    this.#cutouts = cutouts;
    this.#joined = new Scratch(createSurface);
  }

  /**
   * Draws tiles in order, as they are at `time`. `toCanvas` leads from their layer's pixels to the context's.
   * Without `fades`, the caller applies the opacities of their cells.
   */
  stampTiles(
    context: Context2D,
    tiles: readonly Pick<StandingTile, "art" | "x" | "y" | "shade">[],
    toCanvas: Affine,
    time: number,
    coloring: Coloring | undefined,
    sampling: Sampling,
    fades = true,
  ): void {
    const matrix = this.#matrix;
    const alpha = context.globalAlpha;
    for (const { art, x, y, shade } of tiles) {
      const pose = art.poses[poseIndexAt(art, time)];
      if (!pose) continue;
      multiply(translate(toCanvas, x, y, matrix), pose.transform, matrix);
      if (shade && fades) context.globalAlpha = alpha * shade.opacity;
      this.stamp(context, pose.source, matrix, shade ? shade.within(coloring) : coloring, sampling);
      if (shade) context.globalAlpha = alpha;
    }
  }

  /** Draws one picture. `transform` leads from its pixels to the context's, and may be changed. */
  stamp(
    context: Context2D,
    source: TileSource,
    transform: Affine,
    coloring: Coloring | undefined,
    sampling: Sampling,
  ): void {
    const { width, height } = source;
    const smooth = sampling === "smooth" || sampling === "tiled-smooth";
    const whole = !smooth && snapIfWhole(transform);
    const box = transformedBox(transform, width, height, this.#box);
    const onPixels =
      Number.isInteger(box.x) &&
      Number.isInteger(box.y) &&
      Number.isInteger(box.width) &&
      Number.isInteger(box.height);
    const snaps =
      isAxisAligned(transform) && sampling !== "smooth" && (whole || onPixels || sampling !== "exact");
    if (snaps && !onPixels && !fitToBox(transform, snapBox(box), width, height)) return;

    const fills = !smooth && !snaps;
    if (fills ? isTooLargeToFill(source) : isOversized(source, coloring)) {
      this.stampInStrips(context, source, [transform], coloring, smooth);
      return;
    }

    this.#stats.drawCalls++;
    if (context.imageSmoothingEnabled !== smooth) context.imageSmoothingEnabled = smooth;
    if (fills) {
      this.#fill(context, source, transform, coloring);
      return;
    }
    const sheet = smooth || coloring ? undefined : this.#cutouts.pixelsOf(source.image);
    if (sheet) place(context, sheet, source.x, source.y, width, height, transform);
    else place(context, this.#cutouts.get(source, coloring).canvas, 0, 0, width, height, transform);
  }

  /** Draws copies of a very large picture, which do not overlap, from those of its strips that are in view. */
  stampInStrips(
    context: Context2D,
    source: TileSource,
    transforms: readonly Affine[],
    coloring: Coloring | undefined,
    smooth: boolean,
  ): void {
    const { width, height } = context.canvas;
    // Added up, the soft edges of two strips make a whole pixel.
    const target = smooth ? this.#joined.take(width, height) : context;
    if (smooth) target.globalCompositeOperation = "lighter";
    for (const transform of transforms) {
      for (const strip of stripsOf(source)) {
        const placed = translate(transform, 0, strip.y - source.y, identity());
        if (
          overlaps(transformedBox(placed, strip.width, strip.height, this.#box), {
            x: 0,
            y: 0,
            width,
            height,
          })
        )
          this.stamp(target, strip, placed, coloring, smooth ? "smooth" : "exact");
      }
    }
    if (smooth) context.drawImage(target.canvas, 0, 0);
  }

  /** A pattern has hard edges at any scale and angle, where `drawImage` has soft ones. */
  #fill(context: Context2D, source: TileSource, transform: Affine, coloring: Coloring | undefined): void {
    const box = this.#box;
    this.#canvas.width = context.canvas.width;
    this.#canvas.height = context.canvas.height;
    if (!clipToPixels(box, this.#canvas)) return;
    const pattern = this.#cutouts.patternOf(source, coloring);
    const placed = translate(transform, -PATTERN_BORDER, -PATTERN_BORDER, identity());
    placed.e += TIE_BIAS;
    placed.f += TIE_BIAS;
    pattern.setTransform(placed);
    context.fillStyle = pattern;
    context.fillRect(box.x, box.y, box.width, box.height);
  }
}

/** Stretches an axis-aligned transform so that a picture fills a box. Returns false if the box is empty. */
function fitToBox(transform: Affine, box: Rect, width: number, height: number): boolean {
  const { a, b, c, d } = transform;
  transform.a = (Math.sign(a) * box.width) / width;
  transform.b = (Math.sign(b) * box.height) / width;
  transform.c = (Math.sign(c) * box.width) / height;
  transform.d = (Math.sign(d) * box.height) / height;
  transform.e = a + c < 0 ? box.x + box.width : box.x;
  transform.f = b + d < 0 ? box.y + box.height : box.y;
  return box.width > 0 && box.height > 0;
}

function place(
  context: Context2D,
  image: CanvasImageSource,
  x: number,
  y: number,
  width: number,
  height: number,
  { a, b, c, d, e, f }: Affine,
): void {
  if (a > 0 && d > 0 && b === 0 && c === 0) {
    context.drawImage(image, x, y, width, height, e, f, a * width, d * height);
    return;
  }
  context.setTransform(a, b, c, d, e, f);
  context.drawImage(image, x, y, width, height, 0, 0, width, height);
  context.resetTransform();
}
