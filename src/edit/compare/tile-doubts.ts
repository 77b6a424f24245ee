// Where one side may have given a sheet's tiles other ids, and no file says how.

import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { ID_MASK } from "../../core/gid.ts";
import { CellView } from "./cell-view.ts";
import type { Numbering, TilesetPlan } from "./numbering.ts";
import { betweenWidths, isCutAlike, sheetOf } from "./sheets.ts";
import type { Editor } from "./versions.ts";

/** How many cells went from one local id to another, by the first and then the second. */
type Repaints = Map<number, Map<number, number>>;

/**
 * The tilesets that a side cut anew, or seems to have. A sheet in a file of its own looks the same to all three
 * versions, so only the side's cells show that it has become wider.
 */
export function recutTilesets(
  numbering: Numbering,
  side: Editor,
  layers: readonly (readonly [CellView, CellView])[],
): Set<TilesetPlan> {
  const recut = new Set<TilesetPlan>();
  let suspects: TilesetPlan[] = [];
  for (const entry of numbering.entries) {
    const [base, own] = [entry.versions.base?.tileset, entry.versions[side]?.tileset];
    if (!base || !own) continue;
    const statesWidth = own.location === undefined && own.image?.stated?.width !== undefined;
    if (!isCutAlike(base, own)) recut.add(entry);
    else if (sheetOf(entry.tileset) && !statesWidth) suspects.push(entry);
  }
  // The changed cells are few, and alone they clear nearly every tileset.
  for (const onlyChanged of [true, false]) {
    const repaints = new Map(suspects.map((entry): [TilesetPlan, Repaints] => [entry, new Map()]));
    for (const [before, after] of suspects.length > 0 ? layers : [])
      countRepaints(before, after, numbering, repaints, onlyChanged);
    suspects = suspects.filter((entry) => looksRecut(repaints.get(entry)!, sheetOf(entry.tileset)!.columns));
  }
  return new Set([...recut, ...suspects]);
}

function countRepaints(
  before: CellView,
  after: CellView,
  numbering: Numbering,
  repaints: Map<TilesetPlan, Repaints>,
  onlyChanged: boolean,
): void {
  for (const chunk of before.layer!.marks ? [] : CellView.chunksOf(before)) {
    const [old, gids] = [before.read(chunk), after.read(chunk)];
    for (let index = 0; index < CHUNK_CELLS; index++) {
      if (old[index] === 0 || gids[index] === 0 || (onlyChanged && old[index] === gids[index])) continue;
      const entry = numbering.entryOf(old[index]!);
      const counts = entry && repaints.get(entry);
      if (!counts) continue;
      const from = (old[index]! & ID_MASK) - entry.firstgid;
      const to = (gids[index]! & ID_MASK) - entry.firstgid;
      const row = counts.get(from) ?? counts.set(from, new Map()).get(from)!;
      row.set(to, (row.get(to) ?? 0) + 1);
    }
  }
}

/** Whether nearly all that a change of width would move has moved just so. Either version may be the one with `columns`. */
function looksRecut(repaints: Repaints, columns: number): boolean {
  const moves = [...repaints].flatMap(([from, row]) =>
    Array.from(row, ([to, count]) => ({ from, to, count })),
  );
  const commonest = moves.filter(({ from, to }) => from !== to).toSorted((a, b) => b.count - a.count);
  return commonest.slice(0, 4).some(({ from, to }) => {
    const widths = [
      [columns, columns + (to - from) / Math.floor(from / columns)],
      [columns - (to - from) / Math.floor(to / columns), columns],
    ] as const;
    return widths.some(([first, second]) => {
      if (![first, second].every((width) => Number.isInteger(width) && width > 0)) return false;
      const move = betweenWidths(first, second);
      const affected = moves.filter((each) => move(each.from) !== each.from);
      const fitting = affected.filter((each) => move(each.from) === each.to);
      const cells = (list: typeof moves): number => list.reduce((sum, { count }) => sum + count, 0);
      return fitting.length >= 3 && cells(fitting) > 0.8 * cells(affected);
    });
  });
}
