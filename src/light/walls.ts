import { Finder } from "../collision/finder.ts";
import { OPAQUE } from "../collision/part.ts";
import type { Piece } from "../collision/piece.ts";
import type { Solids } from "../collision/solids.ts";
import { boxOfLattice, type Lattice } from "./lattice.ts";

const WAYS = [
  [1, 0],
  [-1, 0],
  [0, 1],
  [0, -1],
  [1, 1],
  [1, -1],
  [-1, 1],
  [-1, -1],
] as const;

/** Visits the texels whose centres lie in each piece of some kinds, by their column and row within a lattice. */
export function forEachTexel(
  solids: Solids,
  lattice: Lattice,
  flags: number,
  visit: (col: number, row: number, piece: Piece) => void,
): void {
  const { step, left, top, width, height } = lattice;
  const point = { left: 0.5, top: 0.5, right: 0, bottom: 0 };
  for (const piece of new Finder(solids).within(boxOfLattice(lattice)).list(flags)) {
    const { shape } = piece.part;
    const firstCol = Math.max(0, Math.ceil((piece.x + shape.left) / step.x - 0.5) - left);
    const endCol = Math.min(width, Math.ceil((piece.x + shape.right) / step.x - 0.5) - left);
    const endRow = Math.min(height, Math.ceil((piece.y + shape.bottom) / step.y - 0.5) - top);
    for (let row = Math.max(0, Math.ceil((piece.y + shape.top) / step.y - 0.5) - top); row < endRow; row++) {
      point.top = (top + row + 0.5) * step.y;
      for (let col = firstCol; col < endCol; col++) {
        point.left = (left + col + 0.5) * step.x;
        if (shape.isBox || piece.holdsCorner(point)) visit(col, row, piece);
      }
    }
  }
}

/**
 * Lights the near faces of walls. Shadows start where a wall does, so each wall takes the light of the ground beside it,
 * which fades out within a cell and so never shows on the far side.
 */
export class Walls {
  /** Four numbers for each way into a wall: the open texel, the step to the next, how many to light, and where their fades start. */
  readonly #entries: number[] = [];
  /** In 256ths: for steps along an axis, and then for diagonal ones. */
  readonly #fades: number[] = [];

  /** With `evenly`, light does not fade as it goes in. */
  constructor(solids: Solids, lattice: Lattice, evenly: boolean) {
    const { perCell, width, height } = lattice;
    if (perCell < 1) return;
    const reach = evenly ? Math.ceil(perCell / 2) : perCell;
    for (const length of [1, Math.SQRT2]) {
      for (let depth = 0; depth < reach; depth++) {
        const fade = Math.max(0, 1 - (((depth + 0.5) * length) / reach) ** 3);
        this.#fades.push(evenly ? 256 : Math.round(256 * fade * fade));
      }
    }
    const opaque = new Uint8Array(width * height);
    forEachTexel(solids, lattice, OPAQUE, (col, row) => (opaque[row * width + col] = 1));
    for (let row = 1; row < height - 1; row++) {
      for (let col = 1, at = row * width + 1; col < width - 1; col++, at++) {
        if (opaque[at]) continue;
        for (let way = 0; way < 8; way++) {
          const across = WAYS[way]![0];
          const down = WAYS[way]![1];
          const step = down * width + across;
          if (!opaque[at + step]) continue;
          const room = Math.min(reach, roomFrom(col, across, width), roomFrom(row, down, height));
          let count = 1;
          while (count < room && opaque[at + (count + 1) * step]) count++;
          this.#entries.push(4 * at, 4 * step, count, way < 4 ? 0 : reach);
        }
      }
    }
  }

  /** Carries light into the walls of a picture that has four bytes to a texel. */
  light(bytes: Uint8Array): void {
    const entries = this.#entries;
    const fades = this.#fades;
    for (let index = 0; index < entries.length; index += 4) {
      let at = entries[index]!;
      const red = bytes[at]!;
      const green = bytes[at + 1]!;
      const blue = bytes[at + 2]!;
      if ((red | green | blue) === 0) continue;
      for (let depth = entries[index + 3]!, end = depth + entries[index + 2]!; depth < end; depth++) {
        const fade = fades[depth]!;
        at += entries[index + 1]!;
        bytes[at] = Math.max(bytes[at]!, (red * fade) >> 8);
        bytes[at + 1] = Math.max(bytes[at + 1]!, (green * fade) >> 8);
        bytes[at + 2] = Math.max(bytes[at + 2]!, (blue * fade) >> 8);
      }
    }
  }
}

function roomFrom(at: number, way: number, size: number): number {
  return way === 0 ? Infinity : way > 0 ? size - 1 - at : at;
}
