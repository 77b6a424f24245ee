import { type AnimationInput, type AnimationFrame, toFrames } from "../core/animation.ts";
import { badArgument, checkKeys, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { type ImagePixels, type MapImage, toMapImage } from "../core/image.ts";
import type { SheetAnimation, SheetFrame } from "../core/sprite-sheet.ts";
import type { Tileset, TileSource } from "../core/tileset.ts";
import { identity } from "../grid/affine.ts";
import type { Pose } from "./tile-art.ts";

/** A sprite's animation: tiles of its tileset as for `setAnimation`, or rectangles of its image at a steady rate. */
export type SpriteAnimation =
  AnimationInput | { readonly rects: readonly Readonly<Rect>[]; readonly fps: number };

/** How a sprite plays an animation. */
export interface PlayOptions {
  /** Whether it repeats without end. Default: true, but for a tag that has its own count of repeats. */
  loop?: boolean | undefined;
  /** For a sheet's animation: a steady rate, in place of its frames' own durations. */
  fps?: number | undefined;
}

/** A picture in its untrimmed frame, to which its `transform` leads. */
export interface SpritePose extends Pose {
  readonly width: number;
  readonly height: number;
  /** The anchor of a sprite that was given none. */
  readonly anchorX: number;
  readonly anchorY: number;
  /** The box round the frame and the picture. */
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

/** An animation as it plays. Each frame's `tile` is a local id, or if there are `regions` an index into those. */
export interface Playback {
  readonly frames: readonly AnimationFrame[];
  readonly regions: readonly TileSource[] | undefined;
  /** The milliseconds after which it starts again: Infinity if a frame of no duration stops it. */
  readonly period: number;
  /** The milliseconds until it ends, which may be Infinity, and the `tile` on which it then stays. */
  readonly length: number;
  readonly last: number;
  /** For a sheet's animation: what it was asked for with. */
  readonly name: string | undefined;
  readonly fps: number | undefined;
  /** Undefined until it is first drawn. */
  start: number | undefined;
}

// Sprites of one image share its texture, and those of one region all that a renderer makes of that.
const images = new WeakMap<object, MapImage>();
const regions = new WeakMap<MapImage, Map<string, TileSource>>();
const poses = new WeakMap<TileSource, SpritePose>();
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
      `A rect must be whole pixels inside its image of ${image.width}x${image.height}, not x ${quote(x)}, y ${quote(y)}, width ${quote(width)}, height ${quote(height)}.`,
    );
  }
  let known = regions.get(image);
  if (!known || known.size > MAX_REGIONS) regions.set(image, (known = new Map()));
  const key = `${x},${y},${width},${height}`;
  if (!known.has(key)) known.set(key, { image, x, y, width, height });
  return known.get(key)!;
}

/** A picture as a sprite shows it. One picture always gives the same object. */
export function poseOf(source: TileSource): SpritePose {
  let pose = poses.get(source);
  if (!pose) poses.set(source, (pose = unpack(source)));
  return pose;
}

function unpack(source: TileSource & Partial<SheetFrame>): SpritePose {
  const { rotated, trimLeft: x = 0, trimTop: y = 0, anchorX = 0.5, anchorY = 1 } = source;
  const { fullWidth: width = source.width, fullHeight: height = source.height } = source;
  const transform = rotated
    ? { a: 0, b: -1, c: 1, d: 0, e: x, f: y + source.width }
    : x === 0 && y === 0
      ? IDENTITY
      : { ...IDENTITY, e: x, f: y };
  const [left, top] = [Math.min(0, x), Math.min(0, y)];
  const right = Math.max(width, x + (rotated ? source.height : source.width));
  const bottom = Math.max(height, y + (rotated ? source.width : source.height));
  return { source, transform, width, height, anchorX, anchorY, left, top, right, bottom };
}

/** Checks an animation against what a sprite shows, and readies it. */
export function toPlayback(
  animation: SpriteAnimation,
  art: Tileset | MapImage,
  options: PlayOptions,
): Playback {
  if (options.fps !== undefined)
    throw badArgument("The option fps is for a sheet's animations. Give this one its own: { tiles, fps }.");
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
    period: frames.some(({ duration }) => duration === 0) ? Infinity : lengthOf(frames),
    length: (options.loop ?? true) ? Infinity : lengthOf(frames),
    last: frames.at(-1)!.tile,
    name: undefined,
    fps: undefined,
    start: undefined,
  };
}

/** Readies a sheet's animation. As in Aseprite, a ping-pong shows each end once as it turns. */
export function toSheetPlayback(name: string, animation: SheetAnimation, options: PlayOptions): Playback {
  checkKeys("play", options, ["loop", "fps"]);
  const { from, to, direction, repeat } = animation;
  const { fps } = options;
  const way = Array.from({ length: to - from + 1 }, (_, step) =>
    direction.endsWith("reverse") ? to - step : from + step,
  );
  const bounces = direction.startsWith("pingpong") && from < to;
  const tiles = bounces ? [...way, ...way.slice(1, -1).toReversed()] : way;
  const frames =
    fps === undefined
      ? tiles.map((tile) => ({ tile, duration: animation.frames[tile]!.duration }))
      : toFrames({ tiles, fps }, Number);
  const steps = bounces ? 1 + (repeat || 2) * (to - from) : (repeat || 1) * tiles.length;
  const length =
    Math.floor(steps / tiles.length) * lengthOf(frames) + lengthOf(frames.slice(0, steps % tiles.length));
  return {
    frames,
    regions: animation.frames,
    period: lengthOf(frames),
    length: loopsOf(animation, options) ? Infinity : length,
    last: tiles[(steps - 1) % tiles.length]!,
    name,
    fps,
    start: undefined,
  };
}

/** Whether a playback is already that of a sheet's animation. It makes no garbage. */
export function isPlaying(
  playback: Playback,
  name: string,
  animation: SheetAnimation,
  options: PlayOptions,
): boolean {
  const loops = playback.length === Infinity;
  return playback.name === name && playback.fps === options.fps && loops === loopsOf(animation, options);
}

function loopsOf({ repeat }: SheetAnimation, { loop }: PlayOptions): boolean {
  return loop ?? repeat === 0;
}

function lengthOf(frames: readonly AnimationFrame[]): number {
  return frames.reduce((sum, { duration }) => sum + duration, 0);
}

/** Whether two would look the same if they started together. */
export function playAlike(a: Playback, b: Playback): boolean {
  const same = ({ tile, duration }: AnimationFrame, index: number): boolean =>
    tile === b.frames[index]!.tile &&
    duration === b.frames[index]!.duration &&
    a.regions?.[tile] === b.regions?.[tile];
  return a.length === b.length && a.frames.length === b.frames.length && a.frames.every(same);
}

/** Whether an animation that does not loop has run its course at a time. */
export function hasEnded({ length, start }: Playback, time: number): boolean {
  return start !== undefined && time - start >= length;
}

/** The `tile` of the frame that shows at a time. To pass that as a bare number would make garbage. */
export function playbackAt(playback: Playback, { time }: { readonly time: number }): number {
  const { frames, period } = playback;
  const elapsed = Math.max(0, time - (playback.start ??= time));
  if (elapsed >= playback.length) return playback.last;
  let left = elapsed < period ? elapsed : elapsed - Math.floor(elapsed / period) * period;
  let index = 0;
  for (; index < frames.length - 1; index++) {
    const { duration } = frames[index]!;
    if (duration === 0 || left < duration) break;
    left -= duration;
  }
  return frames[index]!.tile;
}
