import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Region } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { chunksOfAll, isWithin, readChunk } from "../copy-cells.ts";
import { same } from "../same.ts";
import { CellRuns, type Whereabouts } from "./findings.ts";
import type { Numbering } from "./numbering.ts";
import type { Referee } from "./referee.ts";
import { decide, mapVersions, type Side, SIDES, type Versions } from "./versions.ts";

/** What merging a layer's cells needs to know. `bounds` are those of the merged map. */
export interface CellMerge {
  readonly renumber: Numbering["renumber"];
  readonly referee: Referee;
  readonly bounds: Region | undefined;
}

/** Merges the tiles and data of a layer, cell by cell, into one that is in no map yet. */
export function mergeCells(
  where: Whereabouts,
  layers: Versions<TileLayer>,
  into: TileLayer,
  { renumber, referee, bounds }: CellMerge,
): void {
  const runs = { tiles: new CellRuns(), data: new CellRuns(), outside: new CellRuns() };
  // A side that lacks the layer counts as having changed nothing.
  const standIn = (side: Side): Side => (layers[side] ? side : "base");
  const sides = { base: "base", ours: standIn("ours"), theirs: standIn("theirs") } as const;
  /** Whether a value is kept. One side may have shrunk the map where the other drew. */
  const fits = (col: number, row: number, side: Side, isNew: boolean): boolean => {
    if (isWithin(bounds, col, row) || !isWithin(layers[sides[side]]?.map!.bounds, col, row)) return true;
    if (isNew) runs.outside.add(col, row);
    return false;
  };

  for (const chunk of chunksOfAll(layers.base, layers.ours, layers.theirs)) {
    const [base, ours, theirs] = SIDES.map((side) =>
      readChunk(layers[sides[side]], chunk, renumber[sides[side]]!),
    ) as [Uint32Array, Uint32Array, Uint32Array];
    const merged = base.map((old, index) => {
      const [col, row] = [chunk.col + (index & 15), chunk.row + (index >> 4)];
      const clash = ours[index] !== theirs[index] && ours[index] !== old && theirs[index] !== old;
      if (clash) runs.tiles.add(col, row);
      const side = clash ? referee.winner : ours[index] === old ? "theirs" : "ours";
      const gid = (side === "ours" ? ours : theirs)[index]!;
      return gid !== 0 && fits(col, row, side, gid !== old) ? gid : 0;
    });
    into.chunks.write(chunk, merged, 0, CHUNK_SIZE);
  }

  const withData = new Map(
    SIDES.flatMap((side) => layers[side]?.allData() ?? []).map((cell) => [`${cell.col},${cell.row}`, cell]),
  );
  for (const { col, row } of withData.values()) {
    const data = mapVersions<Side, unknown>(sides, (side) => layers[side]?.getData(col, row));
    const decided = decide(data, same);
    if (!decided) runs.data.add(col, row);
    const side = decided ?? referee.winner;
    if (data[side] !== undefined && fits(col, row, side, !same(data[side], data.base)))
      into.setData(col, row, structuredClone(data[side]));
  }

  for (const [kind, field, words] of [
    ["tiles", "tiles", "changed by both sides"],
    ["data", "data", "changed by both sides"],
    ["outside", "tiles", "changed by one side, and cut off the map by the other"],
  ] as const) {
    const cells = runs[kind].finish();
    if (cells) referee.clash({ ...where, field, cells }, words);
  }
}

/** Whether two sides' versions of a layer have the same tiles and data. */
export function sameCells(
  layers: Versions<TileLayer>,
  first: Side,
  second: Side,
  renumber: Numbering["renumber"],
): boolean {
  const [a, b] = [layers[first]!, layers[second]!];
  return (
    chunksOfAll(a, b).every((chunk) => {
      const other = readChunk(b, chunk, renumber[second]!);
      return readChunk(a, chunk, renumber[first]!).every((gid, index) => gid === other[index]);
    }) &&
    a.allData().length === b.allData().length &&
    a.allData().every(({ col, row, data }) => same(data, b.getData(col, row)))
  );
}
