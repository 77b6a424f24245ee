import type { Cell } from "../../core/geometry.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { isWithin } from "../copy-cells.ts";
import { type Axes, type Axial, axesOf } from "../paint/axes.ts";
import { sharersOf, TOWARDS } from "./spots.ts";
import type { Marks, WangTable } from "./wang-table.ts";

/** A gap that is more cells across than this is open ground, and no hole. It bounds what a stroke must look at. */
const WIDEST_HOLE = 32;
const SIDES = [0, 2, 4, 6];

/** Works out what terrain the cells that have no tile of a set stand for, so that painting there leaves no seam. */
export class Gaps {
  readonly #map: TileMap;
  readonly #axes: Axes;
  readonly #table: WangTable;
  readonly #marksOf: (cell: Cell) => Marks | undefined;
  /** By cell: the terrain of the gap that it is part of. */
  readonly #terrains = new Map<string, number>();

  /** `marksOf` gives a cell's marks from before the stroke, or undefined in a gap. */
  constructor(map: TileMap, table: WangTable, marksOf: (cell: Cell) => Marks | undefined) {
    this.#map = map;
    this.#axes = axesOf(map);
    this.#table = table;
    this.#marksOf = marksOf;
  }

  /** The marks of a cell in a gap: what its neighbours have at each spot, or where it has none the gap's own terrain. */
  marksAt(cell: Cell): Marks {
    const { spots, fades } = this.#table;
    const at = this.#axes.toAxial(cell);
    const around = TOWARDS.map(([du, dv]) => this.#marksOf(this.#axes.toCell(at[0] + du, at[1] + dv)));
    return TOWARDS.map((_, spot) => {
      if (!spots.includes(spot)) return 0;
      let mark = -1;
      // Where neighbours disagree the highest wins, whichever of them was painted first.
      for (const [[du, dv], own] of sharersOf([0, 0], spot))
        mark = Math.max(mark, around[TOWARDS.findIndex(([x, y]) => x === du && y === dv)]?.[own] ?? -1);
      return mark >= 0 ? mark : fades ? 0 : this.#terrainOfGap(at);
    });
  }

  #terrainOfGap(start: Axial): number {
    const known = this.#terrains.get(start.join());
    if (known !== undefined) return known;
    const seen = new Set([start.join()]);
    const terrain = this.#terrainRound(start, seen) ?? this.#table.base;
    for (const key of seen) this.#terrains.set(key, terrain);
    return terrain;
  }

  /** The terrain round a hole, if there is only one, and it borders the hole no less than the map's edge does. */
  #terrainRound(start: Axial, seen: Set<string>): number | undefined {
    const { bounds } = this.#map;
    const { spots, base } = this.#table;
    let [[left, top], [right, bottom]] = [start, start];
    let terrain: number | undefined;
    let lead = 0;
    // Depth first, so that on open ground it soon gets too far.
    for (const stack = [start]; stack.length > 0;) {
      const [u, v] = stack.pop()!;
      [left, top, right, bottom] = [
        Math.min(left, u),
        Math.min(top, v),
        Math.max(right, u),
        Math.max(bottom, v),
      ];
      if (Math.max(right - left, bottom - top) >= WIDEST_HOLE) return undefined;
      for (const side of SIDES) {
        const next: Axial = [u + TOWARDS[side]![0], v + TOWARDS[side]![1]];
        const key = next.join();
        // An earlier search of this gap gave up before it came here.
        if (this.#terrains.has(key)) return undefined;
        if (seen.has(key)) continue;
        const cell = this.#axes.toCell(...next);
        const marks = this.#marksOf(cell);
        if (marks) {
          lead++;
          for (const spot of [side + 3, side + 4, side + 5].map((each) => each % 8))
            if (spots.includes(spot) && (marks[spot] === base || marks[spot] !== (terrain ??= marks[spot])))
              return undefined;
        } else if (bounds && !isWithin(bounds, cell.col, cell.row)) {
          lead--;
        } else {
          seen.add(key);
          stack.push(next);
        }
      }
    }
    return lead >= 0 ? terrain : undefined;
  }
}
