// In a file with no ids a layer is told by its name, and one side may have given that name to another layer.

import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import type { Alignment, Item } from "./alignment.ts";
import { CellView } from "./cell-view.ts";
import { whereIs } from "./merge-homes.ts";
import type { Referee } from "./referee.ts";
import { anyOf, type Editor, EDITORS, otherThan, SIDES } from "./versions.ts";

/** Reports each layer that one side changed, and whose name the other seems to have passed on. */
export function reportPassedNames(alignment: Alignment, referee: Referee): void {
  if (SIDES.every((side) => alignment.maps[side].layerIds.lasting)) return;
  const all = alignment.layers.all.filter((layers) => anyOf(layers).type === "tile");
  for (const layers of all) {
    if (SIDES.some((side) => !layers[side])) continue;
    if (
      EDITORS.some((side) => alignment.agree(layers, "base", side)) ||
      alignment.agree(layers, "ours", "theirs")
    )
      continue;
    const hasPassed = (side: Editor): boolean =>
      all.some(
        (other) =>
          other !== layers &&
          (became(layers, other, side, alignment) || became(other, layers, side, alignment)),
      );
    const side = EDITORS.find(hasPassed);
    if (side)
      referee.clash(
        { ...whereIs(layers), field: "name" },
        `${side} seems to have given this name to another layer, and it is not certain which one ${otherThan(side)} meant to change`,
      );
  }
}

/** Whether a side has most of the tiles of one of the base's layers in another, and they fit there better than by name. */
function became(from: Item, to: Item, side: Editor, alignment: Alignment): boolean {
  if (!from.base || !to[side]) return false;
  const [before, after] = [alignment.cellsOf(from, "base"), alignment.cellsOf(to, side)];
  const shared = countShared(before, after);
  return (
    2 * shared > Math.min(countShared(before, before), countShared(after, after)) &&
    shared > countShared(before, alignment.cellsOf(from, side)) &&
    shared > countShared(alignment.cellsOf(to, "base"), after)
  );
}

function countShared(a: CellView, b: CellView): number {
  let count = 0;
  for (const chunk of CellView.chunksOf(a)) {
    const [first, second] = [a.read(chunk), b.read(chunk)];
    for (let index = 0; index < CHUNK_CELLS; index++)
      if (first[index] !== 0 && first[index] === second[index]) count++;
  }
  return count;
}
