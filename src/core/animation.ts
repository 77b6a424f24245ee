import { badArgument, checkWhole, quote } from "./errors.ts";

/** One frame of a tile's animation. */
export interface Frame {
  /** The local id of the tile shown, in the same tileset. */
  readonly tile: number;
  /** How long it shows, in milliseconds. As in Tiled, 0 stops the animation on this frame. */
  readonly duration: number;
}

/** Checks frames and copies them, so that later changes to the caller's list have no effect. */
export function copyFrames(frames: readonly Frame[]): readonly Frame[] {
  return frames.map(({ tile, duration }) => {
    if (!(Number.isFinite(duration) && duration >= 0)) {
      throw badArgument(`A frame's duration must be 0 or more milliseconds, not ${quote(duration)}.`);
    }
    return { tile: checkWhole("A frame's tile", tile, 0), duration };
  });
}

/** The index of the frame that shows at a time. It depends on nothing else, so all maps keep in step. */
export function frameIndexAt(frames: readonly Frame[], time: number): number {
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
