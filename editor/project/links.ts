// A linked layer is a view of its source's document: what is painted on either shows in both.
// It is pushed to that document after each step, and pulled whenever that changes.

import { type TileLayer, type TileMap, TilewrightError } from "tilewright";
import { pullLink, pushLink } from "tilewright/edit";
import { isWritable } from "tilewright/formats";
import { session } from "../state/app.ts";
import { messageOf, tell } from "../state/messages.ts";
import { mapDocumentOf } from "./documents.ts";
import type { MapDocument } from "./map-document.ts";
import { claimTilesets } from "./shared-tilesets.ts";

export function linkedLayers(map: TileMap): TileLayer[] {
  return map
    .allLayers()
    .filter((layer): layer is TileLayer => layer.type === "tile" && layer.link !== undefined);
}

/** For each linked layer whose source is open and can be saved, that document. */
export function sourcesOf({ map }: { readonly map: TileMap }): Map<TileLayer, MapDocument> {
  return new Map(
    linkedLayers(map).flatMap((layer) => {
      const source = mapDocumentOf({ location: layer.link!.location });
      return source && isWritable(source.map.format) ? [[layer, source] as const] : [];
    }),
  );
}

/** Gives a map's linked layers what their sources hold now. */
export function pullLinks(document: MapDocument, seen = new Set<MapDocument>()): void {
  seen.add(document);
  for (const [layer, source] of sourcesOf(document)) {
    if (!seen.has(source)) pullLinks(source, seen);
    document.receive(() => pullLink(layer, source.map));
  }
  claimTilesets(document);
}

/** Does so for the map that is shown, which may be painted on at any moment. Others catch up when they are shown. */
export function pullShownLinks(): void {
  const shown = session.peek();
  if (shown) pullLinks(shown.document);
}

/** Carries what has been painted on a map's linked layers to their sources. */
export function pushLinks(document: MapDocument): void {
  const pairs = [...sourcesOf(document)];
  // This loop also visits the pairs that it adds.
  for (const [layer, source] of pairs) {
    const outside = push(layer, source);
    if (outside === undefined) continue;
    if (outside > 0)
      tell(
        `“${layer.name}” is linked to ${source.title}, which is smaller, so it takes no tiles there.`,
        "warning",
      );
    source.markEdited();
    claimTilesets(source);
    if (source !== document) pairs.push(...sourcesOf(source));
  }
}

function push(layer: TileLayer, source: MapDocument): number | undefined {
  try {
    return source.receive(() => pushLink(layer, source.map));
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    tell(`The last edit to “${layer.name}” could not go to ${source.title}. ${messageOf(error)}`, "error");
    return undefined;
  }
}
