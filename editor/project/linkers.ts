// Finding the maps of a workspace that link to one.

import { isWorldName } from "tilewright/formats";
import { listing } from "../state/app.ts";
import { MapFiles } from "../state/map-files.ts";
import type { Workspace } from "../workspace/workspace.ts";
import { documentOf } from "./documents.ts";
import { linkedLayers } from "./links.ts";

/** Where the links of each map's file lead, for as long as the file has that stamp. */
const scanned = new Map<string, { stamp: string | null | undefined; targets: string[] }>();

/** The locations of the maps that have a link to a file, counting the unsaved edits of those that are open. */
export async function findLinkers(workspace: Workspace, source: string): Promise<string[]> {
  const locations = listing
    .peek()
    .map.filter((path) => !isWorldName(path))
    .map((path) => workspace.root + path);
  const stamps = await workspace.stamps(locations);
  const linkers = [];
  for (const [index, location] of locations.entries()) {
    const open = documentOf({ location });
    const stamp = stamps[index];
    if (!open && scanned.get(location)?.stamp !== stamp)
      scanned.set(location, { stamp, targets: await targetsOf(workspace, location).catch(() => []) });
    const targets = open
      ? linkedLayers(open.map).map(({ link }) => link!.location)
      : scanned.get(location)?.targets;
    if (targets?.includes(source)) linkers.push(location);
  }
  return linkers;
}

async function targetsOf(workspace: Workspace, location: string): Promise<string[]> {
  const files = new MapFiles(workspace, { location });
  const bytes = await files.read(location);
  // Most maps have no link, and in a text file that is quick to tell.
  if (!/\.twmap$/i.test(location) && !/l\0?i\0?n\0?k/.test(new TextDecoder().decode(bytes))) return [];
  const map = await files.loadAlone(bytes, { links: false, decodeImages: false });
  return linkedLayers(map).map(({ link }) => link!.location);
}
