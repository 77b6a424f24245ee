import type { Cell } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { WangSet } from "../../core/wang.ts";
import { setMemo } from "../history/revert.ts";
import { Gaps } from "./gaps.ts";
import { type Marks, NO_TILE, type Pattern, type WangTable } from "./wang-table.ts";

/** Marks for which a set has no tile. They hold while the cell has the stand-in that it was given. */
interface Wish {
  readonly set: WangSet;
  readonly gid: number;
  readonly marks: Marks;
}

/** Without these, a stand-in would change what the next stroke finds, and the order would matter. */
const wishes = new WeakMap<TileLayer, Map<string, Wish>>();

/** The marks of a layer's cells, while they are being painted. */
export class TerrainGround {
  readonly #layer: TileLayer;
  readonly #set: WangSet;
  readonly #table: WangTable;
  readonly #idOf: (gid: number) => number;
  readonly #wishes: Map<string, Wish>;
  readonly #gaps: Gaps;
  readonly #cells = new Map<string, Cell & { old: Marks | undefined; marks: number[]; painted: boolean }>();

  /** `idOf` gives the local id of a gid, or -1 if it is not of the set's tileset. */
  constructor(layer: TileLayer, set: WangSet, table: WangTable, idOf: (gid: number) => number) {
    this.#layer = layer;
    this.#set = set;
    this.#table = table;
    this.#idOf = idOf;
    if (!wishes.has(layer)) wishes.set(layer, new Map());
    this.#wishes = wishes.get(layer)!;
    this.#gaps = new Gaps(layer.map!, table, (cell) => {
      const marks = this.#oldMarksAt(cell);
      return marks && this.#showable(marks, cell);
    });
  }

  marksAt({ col, row }: Cell): Marks {
    const key = `${col},${row}`;
    let cell = this.#cells.get(key);
    if (!cell) {
      const old = this.#oldMarksAt({ col, row });
      this.#cells.set(
        key,
        (cell = { col, row, old, marks: [...(old ?? this.#gaps.marksAt({ col, row }))], painted: false }),
      );
    }
    return cell.marks;
  }

  /** Changes a mark of a cell that has been looked at. Returns whether the cell now needs another tile. */
  mark({ col, row }: Cell, spot: number, value: number): boolean {
    const cell = this.#cells.get(`${col},${row}`)!;
    const isNew = cell.marks[spot] !== value || !(cell.old ?? cell.painted);
    cell.marks[spot] = value;
    // Erasing leaves a tile alone that is not of the set.
    cell.painted ||= value !== 0 || cell.old !== undefined;
    return isNew && cell.painted;
  }

  /** Gives each cell whose marks have changed its tile, and returns those whose tile has. */
  write(firstgid: number): Cell[] {
    const changed: Cell[] = [];
    for (const [key, { col, row, old, marks, painted }] of this.#cells) {
      if (!painted || old?.join() === marks.join()) continue;
      const pattern = this.#table.nearest(marks.some(Boolean) ? this.#showable(marks, { col, row }) : marks);
      const tile = chooseTile(pattern, col, row);
      const gid = tile === NO_TILE ? 0 : tile + firstgid;
      const wish = pattern.marks.join() === marks.join() ? undefined : { set: this.#set, gid, marks };
      if (wish || this.#wishes.has(key)) setMemo(this.#layer, this.#wishes, key, wish);
      if (gid !== this.#layer.get(col, row)) changed.push({ col, row });
      this.#layer.set(col, row, gid);
    }
    return changed;
  }

  /** What was asked of a cell, or else what its tile shows. Undefined if it has no tile of the set. */
  #oldMarksAt({ col, row }: Cell): Marks | undefined {
    const gid = this.#layer.get(col, row);
    const wish = this.#wishes.size > 0 ? this.#wishes.get(`${col},${row}`) : undefined;
    return wish?.gid === gid && wish.set === this.#set ? wish.marks : this.#shownBy(gid);
  }

  /** In a set whose tiles can't fade into nothing, a spot that has been erased keeps its look. */
  #showable(marks: Marks, { col, row }: Cell): Marks {
    if (this.#table.fades || this.#table.spots.every((spot) => marks[spot] !== 0)) return marks;
    const shown = this.#shownBy(this.#layer.get(col, row));
    return shown ? marks.map((mark, spot) => mark || shown[spot]!) : marks;
  }

  #shownBy(gid: number): Marks | undefined {
    return gid === 0 ? undefined : this.#table.marksOf(this.#idOf(gid), gid);
  }
}

/** One of a pattern's tiles, by their probabilities. The chance comes from the cell's place and the seed alone. */
export function chooseTile({ tiles }: Pattern, col: number, row: number, seed = 0): number {
  let bits = Math.imul(col, 0x9e3779b1) ^ Math.imul(row + 0x7f4a7c15, 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 15), 0xc2b2ae35) ^ Math.imul(seed, 0x9e3779b1);
  bits = Math.imul(bits ^ (bits >>> 13), 0x27d4eb2f);
  let left = (((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32) * tiles.reduce((sum, { weight }) => sum + weight, 0);
  return (tiles.find(({ weight }) => (left -= weight) < 0) ?? tiles[0]!).tile;
}
