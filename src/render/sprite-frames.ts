import { type AnimationInput, type AnimationFrame, frameIndexAt, toFrames } from "../core/animation.ts";
import { badArgument, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { type ImagePixels, type MapImage, toMapImage } from "../core/image.ts";
import type { Tileset, TileSource } from "../core/tileset.ts";
import { identity } from "../grid/affine.ts";
import type { Pose } from "./tile-art.ts";

/** A sprite's animation: tiles of its tileset as for `setAnimation`, or rectangles of its image at a steady rate. */
export type SpriteAnimation =
  AnimationInput | { readonly rects: readonly Readonly<Rect>[]; readonly fps: number };

/** An animation as it plays. Each frame's `tile` is a local id, or if there are `regions` an index into those. */
export interface Playback {
  readonly frames: readonly AnimationFrame[];
  readonly regions: readonly TileSource[] | undefined;
  readonly loop: boolean;
  /** Undefined until it is first drawn. */
  start: number | undefined;
}

// Sprites of one image share its texture, and those of one region all that a renderer makes of that.
const images = new WeakMap<object, MapImage>();
const regions = new WeakMap<MapImage, Map<string, TileSource>>();
const poses = new WeakMap<TileSource, Pose>();
/** A rectangle that slides over an image would otherwise fill memory. */
const MAX_REGIONS = 4096;
const IDENTITY = identity();

/** A rectangle of an image, by default all of it, as something to draw. */
export function regionOf(given: ImagePixels | MapImage, rect: Readonly<Rect> | undefined): TileSource {
  const image = images.get(given) ?? toMapImage(given);
  images.set(given, image);
  const { x, y, width, height } = rect ?? { x: 0, y: 0, width: image.width, height: image.height };
  const whole = [x, y, width, height].every(Number.isInteger) && x >= 0 && y >= 0 && width > 0 && height > 0;
  if (!whole || x + width > image.width || y + height > image.height) {
    throw badArgument(
      `A sprite's rect must be whole pixels inside its image of ${image.width}x${image.height}, not x ${quote(x)}, y ${quote(y)}, width ${quote(width)}, height ${quote(height)}.`,
    );
  }
  let known = regions.get(image);
  if (!known || known.size > MAX_REGIONS) regions.set(image, (known = new Map()));
  const key = `${x},${y},${width},${height}`;
  if (!known.has(key)) known.set(key, { image, x, y, width, height });
  return known.get(key)!;
}

/** A picture, placed where it is. */
export function poseOf(source: TileSource): Pose {
  let pose = poses.get(source);
  if (!pose) poses.set(source, (pose = { source, transform: IDENTITY }));
  return pose;
}

/** Checks an animation against what a sprite shows, and readies it. */
export function toPlayback(animation: SpriteAnimation, art: Tileset | MapImage, loop: boolean): Playback {
  const byRects = "rects" in Object(animation);
  if (byRects === "tileId" in art) {
    throw badArgument(
      byRects
        ? "This sprite shows a tileset, so its animation is { tiles, fps } or a list of { tile, duration }."
        : "This sprite shows an image, so its animation is { rects, fps }.",
    );
  }
  const { rects, fps } = animation as Extract<SpriteAnimation, { rects: unknown }>;
  const frames =
    "tileId" in art
      ? toFrames(animation as AnimationInput, (tile) => art.tileId(tile))
      : toFrames({ tiles: rects.map((_, index) => index), fps }, Number);
  if (frames.length === 0) throw badArgument("An animation needs at least one frame.");
  return {
    frames,
    regions: "tileId" in art ? undefined : rects.map((rect) => regionOf(art, rect)),
    loop,
    start: undefined,
  };
}

/** Whether two would look the same if they started together. */
export function playAlike(a: Playback, b: Playback): boolean {
  const same = ({ tile, duration }: AnimationFrame, index: number): boolean =>
    tile === b.frames[index]!.tile &&
    duration === b.frames[index]!.duration &&
    a.regions?.[tile] === b.regions?.[tile];
  return a.loop === b.loop && a.frames.length === b.frames.length && a.frames.every(same);
}

/** Whether an animation that does not loop has run its course at a time. */
export function hasEnded({ frames, loop, start }: Playback, time: number): boolean {
  return (
    !loop && start !== undefined && time - start >= frames.reduce((sum, { duration }) => sum + duration, 0)
  );
}

/** The `tile` of the frame that shows at a time. */
export function playbackAt(playback: Playback, time: number): number {
  const { frames } = playback;
  playback.start ??= time;
  return frames[
    hasEnded(playback, time) ? frames.length - 1 : frameIndexAt(frames, Math.max(0, time - playback.start))
  ]!.tile;
}
