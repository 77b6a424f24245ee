// What a map's module runs in the page. It is handed the package, since its own imports would be a second copy of that.

import type { TileMap } from "../core/tile-map.ts";
import type * as Edit from "../edit/index.ts";
import type * as Core from "../index.ts";
import type { MapLoader, MapLoaderOptions } from "../io/map-loader.ts";

/** One version of a map: where it is taken to lie, and where each of its files really is. */
interface Version {
  location: string;
  urls: ReadonlyMap<string, string>;
}

/** What outlives a map's module when a save replaces that. */
interface Memory {
  version?: Version;
  maps?: Map<WeakRef<TileMap>, Version>;
  swapping?: Promise<unknown>;
}

function load(
  { loadMap, TilewrightError }: typeof Core,
  { location, urls }: Version,
  { saved, ...options }: MapLoaderOptions,
): Promise<TileMap> {
  return loadMap(saved ?? location, {
    ...options,
    location,
    async read(file, { signal }) {
      const url = urls.get(file);
      const response = url === undefined ? undefined : await fetch(url, { signal });
      if (response?.ok) return new Uint8Array(await response.arrayBuffer());
      throw new TilewrightError(
        "not-found",
        response ? `the server answered ${response.status}.` : "it is not part of the build.",
      );
    },
  });
}

/** @internal */
export function loaderOf(core: typeof Core, version: Version, memory?: Memory): MapLoader {
  return async (options = {}) => {
    const latest = memory?.version ?? version;
    const map = await load(core, latest, options);
    if (memory) (memory.maps ??= new Map()).set(new WeakRef(map), latest);
    return map;
  };
}

/** @internal Gives each running map what has changed in its file, and keeps what the game has changed. Rejects if only a reload will do. */
export function swapIn(
  core: typeof Core,
  { mergeMaps, updateMap }: typeof Edit,
  version: Version,
  memory: Memory,
): Promise<unknown> {
  memory.version = version;
  const swap = async (): Promise<void> => {
    for (const [reference, old] of Array.from(memory.maps ?? [])) {
      const map = reference.deref();
      memory.maps!.delete(reference);
      if (!map) continue;
      const [before, after] = await Promise.all([
        load(core, old, { onWarning: () => {} }),
        load(core, version, {}),
      ]);
      updateMap(map, mergeMaps(before, map, after, { prefer: "theirs" }).map);
      for (const [file, url] of old.urls)
        if (file !== old.location && (version.urls.get(file) ?? url) !== url) replaceImage(map, after, file);
      memory.maps!.set(reference, version);
    }
  };
  return (memory.swapping = Promise.resolve(memory.swapping).then(swap));
}

function replaceImage(map: TileMap, source: TileMap, location: string): void {
  const usersIn = (each: TileMap): (Core.Tileset | Core.ImageLayer)[] =>
    [
      ...each.tilesets.map(({ tileset }) => tileset),
      ...each.allLayers().filter((layer) => layer.type === "image"),
    ].filter(({ image }) => image?.location === location);
  const image = usersIn(source)[0]?.image;
  if (!image) throw new Error(`${location} is in an image collection, whose pictures can't be swapped.`);
  for (const user of usersIn(map)) user.setImage(image);
}
