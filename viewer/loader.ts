import { loadMap, type LoadOptions, loadWorld, type TileMap, type World } from "tilewright";
import { isWorldName } from "tilewright/formats";
import type { Warnings } from "./warnings.ts";

/** A map or a world, ready to show. */
export interface Loaded {
  shown: TileMap | World;
  /** What to call it. */
  name: string;
}

/** What a loader is asked for. */
export interface LoadRequest {
  signal: AbortSignal;
  /** One of an LDtk project's worlds, if the user has chosen. */
  world: string | undefined;
  /** Takes what goes wrong, for as long as a world goes on loading its maps. */
  warnings: Warnings;
}

/** Where the viewer's map comes from: the command, a URL or dropped files. Each call gives a new version of the same map. */
export type Loader = (request: LoadRequest) => Promise<Loaded>;

/** A map, or by its extension a world. `files` are the names beside it, among which a world's patterns find theirs. */
export function loaderFor(location: string, options: LoadOptions = {}, files?: string[]): Loader {
  return async ({ signal, world, warnings }) => {
    const all: LoadOptions = { ...options, signal, onWarning: ({ message }) => warnings.add(message) };
    const shown = await (isWorldName(location)
      ? loadWorld(location, { ...all, files, world })
      : loadMap(location, all));
    return { shown, name: nameOf(location) };
  };
}

/** The last part of a path or URL. */
export function nameOf(location: string): string {
  return location.replace(/^.*\//, "");
}

/** All but the last part of a path or URL. */
export function folderOf(location: string): string {
  return location.slice(0, location.lastIndexOf("/") + 1);
}
