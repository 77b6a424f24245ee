import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Cell, Region } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { same } from "../same.ts";

/** No shift. */
export const STILL: Readonly<Cell> = { col: 0, row: 0 };

/** The cells of one version of a layer, at the places and with the gids that another map gives them. */
export class CellView {
  readonly layer: TileLayer | undefined;
  readonly #renumber: (gid: number) => number;
  readonly #shift: Cell;

  constructor(layer: TileLayer | undefined, renumber: (gid: number) => number, shift: Cell = STILL) {
    this.layer = layer;
    // Marks are not tiles.
    this.#renumber = layer?.marks ? (gid) => gid : renumber;
    this.#shift = shift;
  }

  /** The chunks in which any of some views may have tiles, row by row. */
  static chunksOf(...views: CellView[]): Region[] {
    const found = new Map<string, Region>();
    const spans = (chunk: number, by: number): Set<number> =>
      new Set(
        [0, CHUNK_SIZE - 1].map(
          (end) => Math.floor((chunk * CHUNK_SIZE + by + end) / CHUNK_SIZE) * CHUNK_SIZE,
        ),
      );
    for (const view of views)
      for (const { x, y } of view.layer?.chunks.all() ?? [])
        for (const row of spans(y, view.#shift.row))
          for (const col of spans(x, view.#shift.col))
            found.set(`${col},${row}`, { col, row, width: CHUNK_SIZE, height: CHUNK_SIZE });
    return [...found.values()].toSorted((a, b) => a.row - b.row || a.col - b.col);
  }

  /** How many tiles it has. */
  get count(): number {
    return [...(this.layer?.chunks.all() ?? [])].reduce((sum, { count }) => sum + count, 0);
  }

  /** The gids of a region, row by row. With `more`, as if it were shifted that much further. */
  read({ col, row, width, height }: Region, more: Cell = STILL): Uint32Array {
    const gids = new Uint32Array(width * height);
    const shift = this.#shift;
    this.layer?.chunks.read(
      { col: col - shift.col - more.col, row: row - shift.row - more.row, width, height },
      gids,
    );
    for (let index = 0, from = 0, to = 0; index < gids.length; index++) {
      const gid = gids[index]!;
      if (gid !== from) to = (from = gid) && this.#renumber(gid);
      gids[index] = to;
    }
    return gids;
  }

  getData(col: number, row: number): unknown {
    return this.layer?.getData(col - this.#shift.col, row - this.#shift.row);
  }

  allData(): (Cell & { data: unknown })[] {
    const cells = this.layer?.allData() ?? [];
    return cells.map(({ col, row, data }) => ({
      col: col + this.#shift.col,
      row: row + this.#shift.row,
      data,
    }));
  }

  /** Whether another has the same tiles and data, within an area if one is given. */
  equals(other: CellView, area?: Region): boolean {
    return (
      (area !== undefined || this.count === other.count) &&
      [...this.allData(), ...other.allData()].every(
        ({ col, row }) => !isWithin(area, col, row) || same(this.getData(col, row), other.getData(col, row)),
      ) &&
      CellView.chunksOf(this, other).every((chunk) => {
        const gids = other.read(chunk);
        return this.read(chunk).every(
          (gid, index) =>
            gid === gids[index] || !isWithin(area, chunk.col + (index & 15), chunk.row + (index >> 4)),
        );
      })
    );
  }
}
