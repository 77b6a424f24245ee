// One `Tileset` for each tileset's file, in all the maps that refer to it.

import { type TileMap, type Tileset, TilewrightError } from "tilewright";
import { copyTileset, replaceTileset } from "tilewright/edit";
import type { MapFiles } from "../state/map-files.ts";
import { documentOf, openOnce } from "./documents.ts";
import type { FileDocument } from "./file-document.ts";
import { readTileset, TilesetDocument } from "./tileset-document.ts";

/** The document that each tileset is saved in. */
const owners = new WeakMap<Tileset, FileDocument>();

/** Whether a map's file refers to tilesets' files. Other formats hold copies. */
export function usesTilesetFiles({ format }: TileMap): boolean {
  return format === "tmx" || format === "tmj";
}

/** The document of a tileset, if it is the one that maps share. */
export function documentOfTileset(tileset: Tileset): TilesetDocument | undefined {
  const document = documentAt(tileset);
  return document?.tileset === tileset ? document : undefined;
}

/** Opens a tileset's file unless it is open, as a map's files have it. */
export async function openTileset(location: string, from: MapFiles): Promise<TilesetDocument> {
  const document = await openOnce({ location }, async () => {
    const files = from.afresh();
    const holder = await readTileset(location, files, { read: files.readerOf(from.known) });
    return new TilesetDocument(location, holder, files);
  });
  return document as TilesetDocument;
}

/** Gives a map that has just been loaded the shared tilesets, in place of its own copies of their files. */
export async function shareTilesets(map: TileMap, files: MapFiles): Promise<void> {
  if (!usesTilesetFiles(map)) return;
  const tilesets = new Set(map.tilesets.map(({ tileset }) => tileset).filter(({ ownFile }) => ownFile));
  await Promise.all(
    Array.from(tilesets, ({ location }) =>
      openTileset(location ?? "", files).catch((error: unknown) => {
        // A copy that came with a link or a draft may have no file. It is then saved in the map.
        if (!(error instanceof TilewrightError)) throw error;
      }),
    ),
  );
  for (const tileset of tilesets) replaceTileset(map, tileset, documentAt(tileset)?.tileset ?? tileset);
}

/** Sees that each tileset of an open map is either shared or its own, since a link brings those of its source. */
export function claimTilesets(document: FileDocument): void {
  const { map } = document;
  for (const tileset of new Set(map.tilesets.map((entry) => entry.tileset))) {
    const { location, ownFile } = tileset;
    const current = usesTilesetFiles(map) ? documentAt(tileset)?.tileset : undefined;
    // One that has been cut anew comes only with the map's own file, whose ids suit it.
    const shared = current?.columns === tileset.columns ? current : undefined;
    const isForeign =
      documentOfTileset(tileset) !== undefined || (owners.get(tileset) ?? document) !== document;
    const own = shared ?? (isForeign ? Object.assign(copyTileset(tileset), { location, ownFile }) : tileset);
    if (!shared) owners.set(own, document);
    if (own !== tileset) document.receive(() => replaceTileset(map, tileset, own));
  }
}

function documentAt({ location }: Tileset): TilesetDocument | undefined {
  const document = location === undefined ? undefined : documentOf({ location });
  return document instanceof TilesetDocument ? document : undefined;
}
