import { badArgument, checkWhole, quote } from "./errors.ts";
import type { Cell, Region } from "./geometry.ts";
import { isGid } from "./gid.ts";

/** A block of cells for `TileMap.fromChunks`: its top-left cell, and its ids row by row. */
export interface ChunkInput extends Cell {
  data: ArrayLike<number>;
  /** Cells in a row. Default: 16. */
  width?: number;
}

/** Gids, with the region that they cover. */
export interface CellBlock {
  region: Region;
  gids: Uint32Array;
}

/** Turns a block of ids as given in code into gids. With `zeroBased`, 0 is the first tile and a negative id is empty. */
export function toCellBlock({ col, row, data, width = 16 }: ChunkInput, zeroBased = false): CellBlock {
  if (data.length % checkWhole("width", width, 1) !== 0) {
    throw badArgument(`${data.length} ids do not make whole rows of ${width}.`);
  }
  const gids = new Uint32Array(data.length);
  for (let i = 0; i < gids.length; i++) {
    const id = data[i];
    const gid = zeroBased && typeof id === "number" ? Math.max(0, id + 1) : id;
    if (!isGid(gid)) {
      const hint =
        typeof id === "object"
          ? " For a list of rows, use fromRows."
          : zeroBased
            ? ""
            : " If 0 is your first tile and -1 is empty, pass zeroBased: true.";
      throw badArgument(
        `Cell (${col + (i % width)}, ${row + Math.floor(i / width)}) holds ${quote(id)}, which is not a tile id.${hint}`,
      );
    }
    gids[i] = gid;
  }
  return { region: { col, row, width, height: gids.length / width }, gids };
}

/** Joins rows of equal length into one block of ids. */
export function joinRows(rows: readonly ArrayLike<number>[]): { data: number[]; width: number } {
  if (typeof rows[0] !== "object")
    throw badArgument("fromRows takes a list of rows. For a flat list, use fromArray.");
  const width = rows[0].length;
  const odd = rows.findIndex((row) => row.length !== width);
  if (odd >= 0) throw badArgument(`Row ${odd} has a length of ${rows[odd]!.length}, but row 0 of ${width}.`);
  return { data: rows.flatMap((row) => Array.from(row)), width };
}
