// Opening maps as documents, with those that their links lead to or come from.

import { type TileMap, TilewrightError } from "tilewright";
import { isWorldName } from "tilewright/formats";
import { type KnownFiles, MapFiles } from "../state/map-files.ts";
import type { MapRef, Workspace } from "../workspace/workspace.ts";
import { openOnce } from "./documents.ts";
import { findLinkers } from "./linkers.ts";
import { linkedLayers } from "./links.ts";
import { MapDocument } from "./map-document.ts";
import { claimTilesets, shareTilesets } from "./shared-tilesets.ts";

/** Opens a map unless it is open. Any files that are given stand for those on disk. */
export async function openMap(workspace: Workspace, ref: MapRef, earlier?: KnownFiles): Promise<MapDocument> {
  const document = await openOnce(ref, () => loadDocument(workspace, ref, earlier));
  if (document instanceof MapDocument) return document;
  throw new TilewrightError("invalid", "It is a tileset, and no map.", { file: ref.location });
}

/** Loads a map as a new document, which is not yet that of its file. */
export async function loadDocument(
  workspace: Workspace,
  ref: MapRef,
  earlier: KnownFiles = new Map(),
): Promise<MapDocument> {
  const files = new MapFiles(workspace, ref);
  const map = await files.loadAlone(ref.location, { read: files.readerOf(earlier) });
  await shareTilesets(map, files);
  const document = new MapDocument(map, files, () => openLinkers(workspace, ref));
  claimTilesets(document);
  return document;
}

/** Opens the maps that a map's links lead to, and so on. A link whose source does not open keeps its own cells. */
export async function openSources(map: TileMap, workspace: Workspace): Promise<void> {
  const maps = new Set([map]);
  for (const each of maps) {
    for (const location of new Set(linkedLayers(each).map(({ link }) => link!.location))) {
      const source = isWorldName(location)
        ? undefined
        : await openMap(workspace, { location }).catch(() => undefined);
      if (source) maps.add(source.map);
    }
  }
}

/** Opens each map that has a link to a map, and gives them. */
export async function openLinkers(workspace: Workspace, source: MapRef): Promise<MapDocument[]> {
  const linkers = [];
  for (const location of await findLinkers(workspace, source.location)) {
    const linker = await openMap(workspace, { location });
    await openSources(linker.map, workspace);
    linkers.push(linker);
  }
  return linkers;
}
