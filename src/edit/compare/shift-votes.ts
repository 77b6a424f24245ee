// Trying every shift on every cell would take too long, so a sample of the cells votes for the shifts worth trying.

import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Cell, Region } from "../../core/geometry.ts";
import { isWithin } from "../copy-cells.ts";
import { CellView } from "./cell-view.ts";

/** A pattern that the old layer has more often than this says nothing of where it came from. */
const MOST_HITS = 2048;
/** About how many patterns vote, in all the layers. */
const PATTERNS = 128;

/** The votes for each shift. */
export class ShiftVotes {
  readonly #votes = new Map<string, { shift: Cell; weight: number }>();

  add(shift: Cell, weight: number): void {
    const key = `${shift.col},${shift.row}`;
    const known = this.#votes.get(key);
    if (known) known.weight += weight;
    else this.#votes.set(key, { shift, weight });
  }

  /** Lets patterns of a layer, which is one of `layerCount`, vote for each place where its old version has them. */
  addLayer(before: CellView, after: CellView, layerCount: number): void {
    // In a large layer, single tiles are too common to tell.
    const side = before.count > MOST_HITS ? 4 : 1;
    const sample = samplePatterns(after, side, Math.max(8, PATTERNS / layerCount));
    if (sample.size === 0) return;
    const hits = new Map<number, Cell[]>(Array.from(sample.keys(), (pattern) => [pattern, []]));
    visitPatterns(before, side, undefined, (pattern, col, row) => {
      const cells = hits.get(pattern);
      if (cells && cells.length <= MOST_HITS) cells.push({ col, row });
    });
    for (const [pattern, cells] of hits)
      for (const from of cells.length > MOST_HITS ? [] : cells)
        for (const to of sample.get(pattern)!)
          this.add({ col: to.col - from.col, row: to.row - from.row }, 1 / cells.length);
  }

  /** Whether a shift has more votes than any other. */
  isWonBy({ col, row }: Cell): boolean {
    const own = this.#votes.get(`${col},${row}`);
    return (
      own !== undefined &&
      [...this.#votes.values()].every((each) => each === own || each.weight < own.weight - 1e-9)
    );
  }

  has({ col, row }: Cell): boolean {
    return this.#votes.has(`${col},${row}`);
  }

  /** The shifts with the most votes, and among equals the shortest. */
  top(count: number): Cell[] {
    const length = ({ col, row }: Cell): number => Math.abs(col) + Math.abs(row);
    return [...this.#votes.values()]
      .toSorted((a, b) => b.weight - a.weight || length(a.shift) - length(b.shift))
      .slice(0, count)
      .map(({ shift }) => shift);
  }
}

/** The patterns with the lowest hashes, so that a rare one has the same chance as a common one. Each has its first and last cell. */
function samplePatterns(view: CellView, side: number, most: number): Map<number, [Cell, Cell]> {
  const sample = new Map<number, [Cell, Cell]>();
  let limit = 2 ** 30;
  visitPatterns(view, side, view.layer!.map!.bounds, (pattern, col, row) => {
    if (pattern >= limit) return;
    const cell = { col, row };
    sample.set(pattern, [sample.get(pattern)?.[0] ?? cell, cell]);
    if (sample.size <= most) return;
    limit /= 2;
    for (const each of sample.keys()) if (each >= limit) sample.delete(each);
  });
  return sample;
}

/** Visits the hash of the square of cells round each tile, if that square lies within some bounds. */
function visitPatterns(
  view: CellView,
  side: number,
  bounds: Region | undefined,
  visit: (pattern: number, col: number, row: number) => void,
): void {
  const margin = (side - 1) >> 1;
  const span = CHUNK_SIZE + side - 1;
  const inner = bounds && { ...bounds, width: bounds.width - side + 1, height: bounds.height - side + 1 };
  for (const chunk of CellView.chunksOf(view)) {
    const [left, top] = [chunk.col - margin, chunk.row - margin];
    const gids = view.read({ col: left, row: top, width: span, height: span });
    for (let y = 0; y < CHUNK_SIZE; y++) {
      for (let x = 0; x < CHUNK_SIZE; x++) {
        if (gids[(y + margin) * span + x + margin] === 0 || !isWithin(inner, left + x, top + y)) continue;
        let hash = 1;
        for (let down = 0; down < side; down++) {
          for (let across = 0; across < side; across++) {
            hash = Math.imul(hash ^ gids[(y + down) * span + x + across]!, 0x9e3779b1) + 1;
            hash ^= hash >>> 15;
          }
        }
        visit(hash >>> 2, left + x, top + y);
      }
    }
  }
}
