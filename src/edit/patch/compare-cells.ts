import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { chunkRegion, gridKey } from "../../core/chunk-store.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { changedRegion, liesWithin, packAreas } from "./cell-areas.ts";
import { type CellArea, isShifted, type Pair } from "./patch.ts";
import type { Snapshot } from "./snapshot.ts";
import { isCarried, type KeyChanges } from "./tile-names.ts";

/** How the gids of two snapshots compare. */
export interface GidChanges {
  readonly keys: KeyChanges;
  /** Below this, each gid means the same tile in both. */
  readonly firstMoved: number;
}

/** The cells in which two versions of a layer differ. With `isWhole` false, only those that were reported can. */
export function compareCells(
  snapshots: Pair<Snapshot>,
  layers: Pair<TileLayer | undefined>,
  { keys, firstMoved }: GidChanges,
  isWhole: boolean,
): CellArea[] {
  const [before, after] = snapshots;
  const marks = layers.map((layer, side) => layer && snapshots[side]!.fieldOf(layer, "marks"));
  const nameOf = (side: 0 | 1, gid: number): string | 0 => snapshots[side].names.nameOf(gid, marks[side]);
  const isRenamed =
    marks[0] !== marks[1] || layers.some((layer) => layer && layer.chunks.idCeiling >= firstMoved);
  const chunks = new Map<number, { x: number; y: number }>(layers[0] && before.cells.get(layers[0])?.copies);
  if (isWhole || isRenamed || before.bounds !== after.bounds)
    for (const layer of layers)
      for (const chunk of layer?.chunks.all() ?? []) chunks.set(gridKey(chunk.x, chunk.y), chunk);

  const { shift } = before;
  for (const { x, y } of isShifted(shift) ? Array.from(chunks.values()) : [])
    for (const right of [0, 15])
      for (const down of [0, 15]) {
        const to = { x: ((x << 4) + shift.col + right) >> 4, y: ((y << 4) + shift.row + down) >> 4 };
        chunks.set(gridKey(to.x, to.y), to);
      }

  /** For each gid before: the gid after that is the same tile, once one has been met. */
  const twins = new Map<number, number>();
  const differs = (old: number, gid: number): boolean => {
    if (!isRenamed || old === 0 || gid === 0) return old !== gid;
    if (!twins.has(old) && isCarried(nameOf(0, old), nameOf(1, gid), keys)) twins.set(old, gid);
    return twins.get(old) !== gid;
  };
  const [olds, news] = [new Uint32Array(CHUNK_CELLS), new Uint32Array(CHUNK_CELLS)];
  /** What lies outside a finite map is no part of it. */
  const load = (x: number, y: number): void => {
    if (isShifted(shift)) before.readShifted(layers[0], x, y, olds);
    for (const side of isShifted(shift) ? ([1] as const) : ([0, 1] as const)) {
      const { bounds } = snapshots[side];
      const { cells, offset } = snapshots[side].chunkOf(layers[side], x, y);
      const gids = side === 0 ? olds : news;
      gids.set(cells.subarray(offset, offset + CHUNK_CELLS));
      if (liesWithin(chunkRegion({ x, y }), bounds)) continue;
      for (let index = 0; index < CHUNK_CELLS; index++)
        if (!isWithin(bounds, (x << 4) + (index & 15), (y << 4) + (index >> 4))) gids[index] = 0;
    }
  };
  const isChanged = (index: number): boolean => differs(olds[index]!, news[index]!);
  return packAreas({
    regions: [...chunks.values()].flatMap(({ x, y }) => (load(x, y), changedRegion(x, y, isChanged) ?? [])),
    each({ col, row }, visit) {
      load(col >> 4, row >> 4);
      for (let index = 0; index < CHUNK_CELLS; index++)
        if (isChanged(index))
          visit((col & ~15) + (index & 15), (row & ~15) + (index >> 4), olds[index]!, news[index]!);
    },
    nameOf,
  });
}
