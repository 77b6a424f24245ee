import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { quote } from "../core/errors.ts";
import { isJson } from "../core/json.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { isFields } from "./source.ts";
import type { WriteContext } from "./write-context.ts";

/** Gives the cells of a layer that is in no map yet the data of a record such as `{ "3,4": true }`, if it is one. */
export function readCellData(record: unknown, layer: TileLayer): boolean {
  if (!isFields(record)) return false;
  const cells = Object.entries(record).map(([key, data]) => {
    const [, col = NaN, row = NaN] = /^(-?\d+), ?(-?\d+)$/.exec(key)?.map(Number) ?? [];
    return { col: col + 0, row: row + 0, data };
  });
  const inRange = (at: number): boolean => at >= -COORDINATE_LIMIT && at < COORDINATE_LIMIT;
  if (!cells.every(({ col, row }) => inRange(col) && inRange(row))) return false;
  for (const { col, row, data } of cells) layer.setData(col, row, data);
  return true;
}

/** The data of a layer's cells by `col,row`, row by row, or undefined if there is none. */
export function cellDataOf(
  layer: TileLayer,
  context: WriteContext,
): [key: string, data: unknown][] | undefined {
  const cells = layer
    .allData()
    .toSorted((a, b) => a.row - b.row || a.col - b.col)
    .filter(({ col, row, data }) => {
      const fits = isJson(data);
      if (!fits)
        context.lose(
          `the data of cell (${col}, ${row}) of layer ${quote(layer.name)}, which is not plain JSON`,
        );
      return fits;
    });
  return cells.length > 0 ? cells.map(({ col, row, data }) => [`${col},${row}`, data]) : undefined;
}
