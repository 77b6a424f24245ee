import { badArgument, quote } from "./errors.ts";
import type { Cell } from "./geometry.ts";

/** One frame of a tile's animation. */
export interface AnimationFrame {
  /** The local id of the tile shown, in the same tileset. */
  readonly tile: number;
  /** How long it shows, in milliseconds. As in Tiled, 0 stops the animation on this frame. */
  readonly duration: number;
}

/** A tile of a tileset: by its local id, counted from 0, or by its column and row in the sheet. */
export type TileRef = number | Readonly<Cell>;

/** An animation: frames with their own durations in milliseconds, or tiles at a steady rate. */
export type AnimationInput =
  | readonly { readonly tile: TileRef; readonly duration: number }[]
  | { readonly tiles: readonly TileRef[]; readonly fps: number };

/** Checks an animation as given in code, and turns it into frames. `idOf` gives a tile's local id. */
export function toFrames(input: AnimationInput, idOf: (tile: TileRef) => number): AnimationFrame[] {
  if (typeof input === "object" && "tiles" in input) {
    if (!(input.fps > 0 && Number.isFinite(1000 / input.fps)))
      throw badArgument(`An animation's fps must be above 0, not ${quote(input.fps)}.`);
    return input.tiles.map((tile) => ({ tile: idOf(tile), duration: 1000 / input.fps }));
  }
  if (!("map" in Object(input)) || input.some((frame) => frame?.tile === undefined)) {
    throw badArgument("An animation is { tiles, fps }, or a list of { tile, duration }.");
  }
  return input.map(({ tile, duration }) => {
    if (Number.isFinite(duration) && duration >= 0) return { tile: idOf(tile), duration };
    throw badArgument(`A frame's duration must be 0 or more milliseconds, not ${quote(duration)}.`);
  });
}

/** The index of the frame that shows at a time. It depends on nothing else, so all maps keep in step. */
export function frameIndexAt(frames: readonly AnimationFrame[], time: number): number {
  let length = 0;
  let loops = true;
  for (const { duration } of frames) {
    length += duration;
    if (duration === 0) loops = false;
  }
  let left = loops ? time - Math.floor(time / length) * length : time;
  for (let index = 0; index < frames.length - 1; index++) {
    const { duration } = frames[index]!;
    if (duration === 0 || left < duration) return index;
    left -= duration;
  }
  return frames.length - 1;
}
