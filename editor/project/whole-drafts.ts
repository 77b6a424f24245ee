// Drafts as the first release kept them: a whole map, and no copy of the files that it was made from.
// Each is a .twmap without its tiles, and those in pages. It is merged with no base if its file has changed.

import { TileMap } from "tilewright";
import type { MapFiles } from "../state/map-files.ts";
import { fileDatabase, type WholeDraftHead } from "../workspace/database.ts";
import { isImageName } from "../workspace/workspace.ts";
import { partsOf } from "./draft.ts";
import type { FileDocument } from "./file-document.ts";
import { linkedLayers } from "./links.ts";
import type { MapDocument } from "./map-document.ts";
import type { Work } from "./recovery.ts";
import { TilesetDocument } from "./tileset-document.ts";

/** Cells along the side of a page. */
const PAGE = 128;

/** What such a draft holds for its map, and for each tileset that the map shares. */
export async function readWholeDraft(head: WholeDraftHead, document: MapDocument): Promise<Work[]> {
  const map = await readMap(head, document.files.afresh());
  const isUnchanged = (each: FileDocument, location = each.ref.location): boolean =>
    isImageName(location) || head.stamps.get(location) === each.files.stampOf(location);
  const works: Work[] = [];
  for (const each of document.family.peek()) {
    const tileset = map.tilesets.find((entry) => entry.tileset.location === each.ref.location)?.tileset;
    if (!(each instanceof TilesetDocument) || !tileset) continue;
    const work = new TileMap({ infinite: true, tileWidth: 1 });
    work.addTileset(tileset);
    works.push({ document: each, work, base: isUnchanged(each) ? await each.readAsOf() : undefined });
  }
  // If a source has changed, the file's own copy of its cells is nearer to what the draft started from.
  const links = linkedLayers(map).every(({ link }) => isUnchanged(document, link!.location));
  const base = isUnchanged(document) ? await document.readAsOf(undefined, { links }) : undefined;
  return [...works, { document, work: map, base, paintsLinks: true }];
}

export async function deleteWholeDraft(id: string): Promise<void> {
  const db = await fileDatabase();
  await db.delete("drafts", id);
  await db.delete("pages", partsOf(id));
}

async function readMap({ id, skeleton }: WholeDraftHead, files: MapFiles): Promise<TileMap> {
  const map = await files.loadAlone(skeleton, { links: false });
  const layers = new Map(map.allLayers().map((layer) => [layer.id, layer]));
  const pages = (await fileDatabase()).transaction("pages").store;
  for await (const { key, value } of pages.iterate(partsOf(id))) {
    const [, layerId, col, row] = key;
    const layer = layers.get(layerId);
    if (layer?.type === "tile") layer.write({ col, row, width: PAGE, height: PAGE }, value);
  }
  // The pages are numbered as the skeleton was stored, and a sheet may have grown since.
  const { overlapping } = map.ranges;
  for (const layer of layers.values())
    if (overlapping && layer.type === "tile") map.ranges.catchUp(layer, overlapping);
  return map;
}
