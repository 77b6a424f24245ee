// What a map's module runs in the page. It is handed the package, since its own imports would be a second copy of that.

import { warnInConsole } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import type { TileMap } from "../core/tile-map.ts";
import type * as Edit from "../edit/index.ts";
import type * as Core from "../index.ts";
import type { MapLoader, MapLoaderOptions } from "../io/map-loader.ts";

/** One version of a map: where it is taken to lie, and where each of its files really is. */
interface Version {
  location: string;
  idsLast: [layers: boolean, objects: boolean];
  urls: ReadonlyMap<string, string>;
  /** In development: why each file that has no URL has none. */
  faults?: ReadonlyMap<string, [code: Core.ErrorCode, reason: string]>;
}

/** What outlives a map's module when a save replaces that. */
interface Memory {
  version?: Version;
  maps?: Map<WeakRef<TileMap>, Version>;
  swapping?: Promise<unknown>;
}

async function load(
  { loadMap, TilewrightError }: typeof Core,
  { location, idsLast, urls, faults }: Version,
  options: Omit<MapLoaderOptions, "saved">,
  bytes?: Uint8Array,
): Promise<TileMap> {
  const map = await loadMap(bytes ?? location, {
    ...options,
    location,
    async read(file, { signal }) {
      const url = urls.get(file);
      const response = url === undefined ? undefined : await fetch(url, { signal });
      if (response?.ok) return new Uint8Array(await response.arrayBuffer());
      if (response) throw new TilewrightError("not-found", `the server answered ${response.status}.`);
      throw new TilewrightError(...(faults?.get(file) ?? ["not-found", "it is not part of the build."]));
    },
  });
  [map.layerIds.lasting, map.objectIds.lasting] = idsLast;
  return map;
}

/** @internal */
export function loaderOf(
  core: typeof Core,
  importPatcher: () => Promise<Pick<typeof Edit, "applyPatch">>,
  version: Version,
  memory?: Memory,
): MapLoader {
  return async ({ saved, ...options } = {}) => {
    const latest = memory?.version ?? version;
    const isBytes = ArrayBuffer.isView(saved) || saved instanceof ArrayBuffer;
    const map = await load(core, latest, options, isBytes ? (saved as Uint8Array) : undefined);
    if (saved && !isBytes) {
      const { conflicts, missingImages } = (await importPatcher()).applyPatch(map, saved, {
        limits: options.limits,
      });
      const warn = (code: Core.ErrorCode, reason: string): void =>
        (options.onWarning ?? warnInConsole)(
          new core.TilewrightError(code, reason, { file: latest.location }),
        );
      for (const { message } of conflicts)
        warn("conflict", `Part of the saved game no longer fits: ${message}.`);
      for (const { source = "with no file" } of missingImages)
        warn("not-found", `The saved game's image ${source} is not one of the map's, so it is not drawn.`);
    }
    if (memory) follow(memory, map, latest);
    return map;
  };
}

/** @internal */
export function tilesetLoaderOf(
  core: typeof Core,
  version: Version,
): (options?: Omit<MapLoaderOptions, "saved">) => Promise<Core.Tileset> {
  return async (options = {}) => (await load(core, version, options)).tilesets[0]!.tileset;
}

function follow(memory: Memory, map: TileMap, version: Version): void {
  const reference = new WeakRef(map);
  (memory.maps ??= new Map()).set(reference, version);
  // In mid-swap a map is not listed, and still is the version before.
  map.onCopy = (copy) => follow(memory, copy, memory.maps!.get(reference) ?? version);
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
      const changed = [...old.urls].filter(
        ([file, url]) => file !== old.location && (version.urls.get(file) ?? url) !== url,
      );
      if (changed.length > 0) replaceImages(map, after, new Map(changed));
      memory.maps!.set(reference, version);
    }
  };
  return (memory.swapping = Promise.resolve(memory.swapping).then(swap));
}

function replaceImages(
  map: TileMap,
  source: TileMap,
  changed: ReadonlyMap<string | undefined, unknown>,
): void {
  // A map that serves as an image may be drawn from any of the files.
  const isStale = (image: MapImage | undefined): boolean =>
    changed.has(image?.location) || image?.drawnFrom === "map";
  const usersIn = (each: TileMap): (Core.Tileset | Core.ImageLayer)[] =>
    [
      ...each.tilesets.map(({ tileset }) => tileset),
      ...each.allLayers().filter((layer) => layer.type === "image"),
    ].filter(({ image }) => isStale(image));
  for (const { tileset } of source.tilesets)
    for (const { image } of tileset.tiles.values())
      if (isStale(image))
        throw new Error(`${image!.location} is in an image collection, whose pictures can't be swapped.`);
  const images = new Map(usersIn(source).map(({ image }) => [image!.location, image!]));
  for (const user of usersIn(map)) user.setImage(images.get(user.image!.location) ?? user.image!);
}
