import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Region } from "../../core/geometry.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { same } from "../same.ts";
import type { Alignment, Item } from "./alignment.ts";
import { CellView } from "./cell-view.ts";
import { CellRuns } from "./findings.ts";
import { whereIs } from "./merge-homes.ts";
import type { Referee } from "./referee.ts";
import { type Editor, EDITORS, otherThan, type Side, SIDES } from "./versions.ts";

/** What is said of a tile that one side used and the other removed. */
export const GONE = "one side used a tile that the other removed from its tileset";

/** Merges the tiles and data of a layer, cell by cell, into one that is in no map yet. `bounds` are the merged map's. */
export function mergeCells(
  layers: Item,
  into: TileLayer,
  bounds: Region | undefined,
  alignment: Alignment,
  referee: Referee,
): void {
  const { ground, numbering } = alignment;
  // A side that lacks the layer counts as having changed nothing.
  const standIn = (side: Side): Side => (layers[side] ? side : "base");
  const [base, ours, theirs] = SIDES.map((side) => alignment.cellsOf(layers, standIn(side))) as [
    CellView,
    CellView,
    CellView,
  ];
  const frames = {
    base: ground.boundsOf("base"),
    ours: ground.boundsOf(standIn("ours")),
    theirs: ground.boundsOf(standIn("theirs")),
  };
  let agree: boolean | undefined;
  /** The same work on both sides needs no carrying. */
  const differ = (): boolean => !(agree ??= ours.equals(theirs));
  const doubts = { ours: ground.doubtOfCells("ours"), theirs: ground.doubtOfCells("theirs") };

  const conflicts = { tiles: new Map<string, CellRuns>(), data: new Map<string, CellRuns>() };
  type Field = keyof typeof conflicts;
  const report = (field: Field, words: string, col: number, row: number): void =>
    (conflicts[field].get(words) ?? conflicts[field].set(words, new CellRuns()).get(words)!).add(col, row);

  /** Merges one cell's tile or data. `empty` is what it has when it has none. */
  const mergeCell = <T>(field: Field, col: number, row: number, values: Record<Side, T>, empty: T): T => {
    const wasCutOff = (side: Editor): boolean =>
      values[side] === empty && !isWithin(frames[side], col, row) && isWithin(frames.base, col, row);
    const changed = EDITORS.filter((side) => !same(values[side], values.base) && !wasCutOff(side));
    const clash = changed.length === 2 && !same(values.ours, values.theirs);
    const side = clash ? referee.winner : changed[0];
    let value = values[side ?? "base"];
    let words = clash ? "changed by both sides" : undefined;
    for (const each of changed) {
      const doubt =
        doubts[each] ??
        (field === "tiles" && !into.marks ? alignment.doubtOfTile(values[each] as number, each) : undefined);
      if (doubt && differ()) words = doubt;
    }
    // A file may hold tiles beyond its own edges, and those stay.
    if (!isWithin(bounds, col, row) && isWithin(frames[side ?? "base"], col, row)) {
      if (side && value !== empty) words ??= "changed by one side, and cut off the map by the other";
      value = empty;
    } else if (field === "tiles" && !into.marks && numbering.isGone(value as number)) {
      words ??= GONE;
      const other = side && values[otherThan(side)];
      value = other && !numbering.isGone(other as number) ? other : empty;
    }
    if (words) report(field, words, col, row);
    return value;
  };

  for (const chunk of CellView.chunksOf(base, ours, theirs)) {
    const [old, first, second] = [base.read(chunk), ours.read(chunk), theirs.read(chunk)];
    const merged = new Uint32Array(CHUNK_CELLS);
    for (let index = 0; index < CHUNK_CELLS; index++) {
      const col = chunk.col + (index & 15);
      const row = chunk.row + (index >> 4);
      const gid = old[index]!;
      const isPlain =
        gid === first[index] &&
        gid === second[index] &&
        (gid === 0 || (isWithin(bounds, col, row) && !numbering.isGone(gid)));
      merged[index] = isPlain
        ? gid
        : mergeCell("tiles", col, row, { base: gid, ours: first[index]!, theirs: second[index]! }, 0);
    }
    into.chunks.write(chunk, merged, 0, CHUNK_SIZE);
  }

  const withData = new Map(
    [base, ours, theirs].flatMap((view) => view.allData()).map((cell) => [`${cell.col},${cell.row}`, cell]),
  );
  for (const { col, row } of withData.values()) {
    const values = {
      base: base.getData(col, row),
      ours: ours.getData(col, row),
      theirs: theirs.getData(col, row),
    };
    const data = mergeCell("data", col, row, values, undefined);
    if (data !== undefined) into.putData(col, row, structuredClone(data));
  }

  for (const field of ["tiles", "data"] as const)
    for (const [words, runs] of conflicts[field])
      referee.clash({ ...whereIs(layers), field, cells: runs.finish()! }, words);
}
