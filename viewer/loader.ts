import { loadMap, type LoadOptions, loadWorld, type TileMap, type World } from "tilewright";
import { isWorldName } from "tilewright/formats";

/** A map or a world, ready to show. */
export interface Loaded {
  shown: TileMap | World;
  /** What to call it. */
  name: string;
  warnings: string[];
}

/** Where the viewer's map comes from: the command, a URL or dropped files. */
export type Loader = (signal: AbortSignal) => Promise<Loaded>;

/** A map, or by its extension a world. `files` are the names beside it, among which a world's patterns find theirs. */
export function loaderFor(location: string, options: LoadOptions = {}, files?: string[]): Loader {
  return async (signal) => {
    const warnings: string[] = [];
    const all: LoadOptions = { ...options, signal, onWarning: ({ message }) => warnings.push(message) };
    const shown = await (isWorldName(location)
      ? loadWorld(location, { ...all, files })
      : loadMap(location, all));
    return { shown, name: nameOf(location), warnings };
  };
}

/** The last part of a path or URL. */
export function nameOf(location: string): string {
  return location.replace(/^.*\//, "");
}
