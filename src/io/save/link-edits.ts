import { quote, TilewrightError } from "../../core/errors.ts";
import { hashCells } from "../../core/layer-link.ts";
import { isWritable } from "../../core/map-formats.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { countOutside } from "../../edit/copy-cells.ts";
import { type Agreement, findSource, giveToSource, isLinkEdited } from "../../edit/shared-layers.ts";
import type { QuietLoader } from "./own-files.ts";
import type { Report } from "./report.ts";
import type { SaveTransaction } from "./transaction.ts";

/** The linked layers of a map whose cells have been edited since it was loaded or saved. */
export function editedLinks(map: TileMap): TileLayer[] {
  return map
    .allLayers()
    .filter((layer) => layer.type === "tile")
    .filter(isLinkEdited);
}

/** What saving a map's edited links comes to. */
export interface LinkEdits {
  /** The maps that hold the sources, with the edits made in them, each with its location. */
  readonly sources: Set<TileMap>;
  /** Each layer that agrees with its source again, and the hashes of both. */
  readonly settled: Map<TileLayer, Agreement>;
}

/** The source wins at the next load, so an edit to a linked layer lasts only if it is made there too. */
export async function carryEditsToSources(
  map: TileMap,
  location: string,
  load: QuietLoader,
  report: Report,
  transaction: SaveTransaction,
): Promise<LinkEdits> {
  const edits: LinkEdits = { sources: new Set(), settled: new Map() };
  const loaded = new Map<string, TileMap>();
  const changed = new Set<TileLayer>();

  const carry = async (layer: TileLayer, file: string): Promise<void> => {
    const link = layer.link!;
    const lose = (why: string): void =>
      report.wouldLose(file, `the edits to the linked layer ${quote(layer.name)}, since ${why}`);
    const key = await transaction.identify(link.location);
    if (key === (await transaction.identify(location)))
      return lose("its source is in the map that is being saved, and should be edited instead");
    let holder = loaded.get(key);
    try {
      holder ??= await load(link.location, link.location);
    } catch (error) {
      if (!(error instanceof TilewrightError)) throw error;
      return lose(`its source can't be read (${error.message})`);
    }
    loaded.set(key, holder);
    const source = findSource(holder, layer);
    if (!source) return lose(`${quote(link.location)} no longer has its source`);
    if (!isWritable(holder.format) || layer.map!.partial)
      return lose(
        layer.map!.partial ? "only part of it was loaded" : "the format of its source can't be written",
      );
    if (changed.has(source)) return lose("another layer has changed the same source");
    if (link.sourceHash !== hashCells(source))
      report.wouldLose(
        link.location,
        `what has changed in layer ${quote(source.name)} since ${quote(file)} took its cells from there`,
      );

    if (countOutside(layer, holder.bounds) > 0) lose("some of them lie outside its source");
    changed.add(source);
    edits.sources.add(holder);
    edits.settled.set(layer, giveToSource(layer, source));
    if (source.link) await carry(source, link.location);
  };
  for (const layer of editedLinks(map)) await carry(layer, location);
  return edits;
}
