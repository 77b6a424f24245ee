import { hashCells } from "../../core/layer-link.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { Alignment } from "./alignment.ts";
import { STILL } from "./cell-view.ts";
import { atLayer } from "./findings.ts";
import type { Referee } from "./referee.ts";
import { isSameCell } from "./shift.ts";
import { decide, EDITORS, mapVersions, type Versions } from "./versions.ts";

/**
 * Completes the link of a merged layer that is in its map. A merge of copies that nobody edited is itself no edit, and
 * paint on a copy must still show as paint. Neither is to be carried to the source.
 */
export function settleLink(
  layer: TileLayer,
  layers: Versions<TileLayer>,
  alignment: Alignment,
  referee: Referee,
): void {
  const where = { ...atLayer(layer), field: "link" };
  const sides = EDITORS.filter((side) => layers[side]);
  const linking = sides.filter((side) => layers[side]!.link);
  const painted = sides.some((side) => {
    const cells = alignment.cellsOf(layers, side);
    return (
      !layers[side]!.link &&
      !alignment.cellsOf(layers, "base").equals(cells, alignment.ground.cropOf(side)) &&
      !alignment.cellsOf(layers, linking[0] ?? "base").equals(cells)
    );
  });
  if (painted)
    referee.clash(
      where,
      "one side linked it and the other painted on it. The paint is in its copy, over which the source wins: unlink it to keep that",
    );
  else if (linking.length > 0 && !linking.some((side) => isSameCell(alignment.ground.shifts[side], STILL)))
    referee.clash(
      where,
      "one side linked it and the other shifted the map's cells, but not those of its source",
    );

  // A load that follows links leaves such paint in the file, where no merge can see it.
  for (const side of linking.filter((each) => alignment.maps[each].paintedCopies.includes(layers[each]!))) {
    referee.clash(
      where,
      `${side} has paint on its copy, which was not loaded. Load all three with links: false`,
    );
    if (side === "ours") layer.map!.paintedCopies = [...layer.map!.paintedCopies, layer];
  }

  const isClean = !painted && linking.every((side) => layers[side]!.link!.hash === hashCells(layers[side]!));
  const hashes = mapVersions(layers, ({ link }) => link?.hash);
  const { base, ours = base, theirs = base } = hashes;
  const hash = isClean
    ? hashCells(layer)
    : { base, ours, theirs }[decide({ base, ours, theirs }) ?? referee.winner];
  layer.link = { ...layer.link!, hash, revision: layer.chunks.revision };
}
