import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { gridKey } from "../../core/chunk-store.ts";
import { changedRegion, packAreas, unpackList, UNTOUCHED } from "./cell-areas.ts";
import type { CellArea, TileName } from "./patch.ts";
import { isCarried, type KeyChanges } from "./tile-names.ts";

/** Areas that don't overlap, with the first tile before and the last tile after of each cell in which those differ. */
export function squashAreas(areas: readonly CellArea[], keys: KeyChanges): CellArea[] {
  const names: TileName[] = [0];
  const numbers = new Map<TileName, number>([[0, 0]]);
  const numberOf = (name: TileName): number =>
    numbers.get(name) ?? (numbers.set(name, names.length), names.push(name) - 1);
  /** Each holds its cells before, and then its cells after. */
  const chunks = new Map<number, { x: number; y: number; tiles: Int32Array }>();
  let last: { x: number; y: number; tiles: Int32Array } | undefined;
  for (const area of areas) {
    const [before, after] = [unpackList(area, 0), unpackList(area, 1)];
    const [olds, news] = [before.names.map(numberOf), after.names.map(numberOf)];
    for (let at = 0; at < before.cells.length; at++) {
      if (before.cells[at] === UNTOUCHED || after.cells[at] === UNTOUCHED) continue;
      const col = area.col + (at % area.width);
      const row = area.row + Math.floor(at / area.width);
      if (last?.x !== col >> 4 || last.y !== row >> 4) {
        const key = gridKey(col >> 4, row >> 4);
        last = chunks.get(key) ?? {
          x: col >> 4,
          y: row >> 4,
          tiles: new Int32Array(2 * CHUNK_CELLS).fill(UNTOUCHED),
        };
        chunks.set(key, last);
      }
      const index = ((row & 15) << 4) + (col & 15);
      if (last.tiles[index] === UNTOUCHED) last.tiles[index] = olds[before.cells[at]!]!;
      last.tiles[CHUNK_CELLS + index] = news[after.cells[at]!]!;
    }
  }

  const verdicts = new Map<number, boolean>();
  const isChanged = (tiles: Int32Array, index: number): boolean => {
    const before = tiles[index]!;
    const after = tiles[CHUNK_CELLS + index]!;
    if (before === UNTOUCHED) return false;
    const pair = before * names.length + after;
    if (!verdicts.has(pair)) verdicts.set(pair, !isCarried(names[before]!, names[after]!, keys));
    return verdicts.get(pair)!;
  };
  return packAreas({
    regions: [...chunks.values()].flatMap(
      ({ x, y, tiles }) => changedRegion(x, y, (index) => isChanged(tiles, index)) ?? [],
    ),
    each({ col, row }, visit) {
      const { x, y, tiles } = chunks.get(gridKey(col >> 4, row >> 4))!;
      for (let index = 0; index < CHUNK_CELLS; index++)
        if (isChanged(tiles, index))
          visit((x << 4) + (index & 15), (y << 4) + (index >> 4), tiles[index]!, tiles[CHUNK_CELLS + index]!);
    },
    nameOf: (_side, tile) => names[tile]!,
  });
}
