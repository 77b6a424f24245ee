import { type Contender, readBack } from "./contender.ts";
import { type Frame, spriteGid } from "./motion.ts";
import { sheetPixels } from "./sheets.ts";
import { ANIMATION, COLUMNS, cornerOf, decode, VIEW, type Workload } from "./workload.ts";

/**
 * Draws a frame, and returns the share of its pixels that differ from a plain copy of the tiles. Each engine's
 * animations have a clock of their own, so they may show any frame, but must have moved on a little later.
 */
export function wrongShare(
  contender: Contender,
  workload: Workload,
  layers: readonly Uint32Array[],
  near: Frame,
): number {
  const frame = { ...near, x: Math.round(near.x / 16) * 16, y: Math.round(near.y / 16) * 16, edits: [] };
  const phases = Array.from({ length: workload.rich ? ANIMATION.frames : 1 }, (_, phase) =>
    expected(workload, layers, frame, phase),
  );
  const sharesAt = (time: number): number[] => {
    contender.frame({ ...frame, time });
    const drawn = readBack(contender, VIEW.width, VIEW.height);
    return phases.map(
      (pixels) => pixels.filter((pixel, index) => pixel !== drawn[index]).length / drawn.length,
    );
  };
  const now = sharesAt(frame.time);
  const best = Math.min(...now);
  if (!workload.rich) return best;
  const later = sharesAt(frame.time + 1.5 * ANIMATION.duration).toSpliced(now.indexOf(best), 1);
  return Math.max(best, Math.min(...later));
}

function expected(
  workload: Workload,
  layers: readonly Uint32Array[],
  frame: Frame,
  phase: number,
): Uint32Array {
  const { side, tileWidth, tileHeight } = workload;
  const { width, height } = VIEW;
  const { zoom } = frame;
  const sheets = sheetPixels(workload);
  const pixels = new Uint32Array(width * height);

  const stamp = (gid: number, x: number, y: number): void => {
    const left = (x - frame.x) * zoom + width / 2;
    const top = (y - frame.y) * zoom + height / 2;
    const [right, bottom] = [
      Math.min(width, left + tileWidth * zoom),
      Math.min(height, top + tileHeight * zoom),
    ];
    if (right <= 0 || left >= right) return;
    const { sheet, u, v, flips, animated } = decode(workload, gid);
    const first = v * COLUMNS * tileWidth + u + (animated ? phase * tileWidth : 0);
    for (let row = Math.max(0, top); row < bottom; row++) {
      for (let col = Math.max(0, left); col < right; col++) {
        const across = flips & 4 ? tileWidth - 1 - (col - left) / zoom : (col - left) / zoom;
        const down = flips & 2 ? tileHeight - 1 - (row - top) / zoom : (row - top) / zoom;
        const at = flips & 1 ? across * COLUMNS * tileWidth + down : down * COLUMNS * tileWidth + across;
        pixels[row * width + col] = sheets[sheet]![first + at]! || pixels[row * width + col]!;
      }
    }
  };

  const sprites = frame.sprites
    .map((feet, index) => ({ ...feet, gid: spriteGid(index) }))
    .toSorted((a, b) => a.y - b.y);
  for (const gids of layers) {
    if (gids === layers.at(-1))
      for (const { gid, x, y } of sprites) stamp(gid, x - tileWidth / 2, y - tileHeight);
    gids.forEach((gid, cell) => {
      if (gid === 0) return;
      const { x, y } = cornerOf(workload, cell % side, Math.floor(cell / side));
      stamp(gid, x, y);
    });
  }
  return pixels;
}
