import path from "node:path";
import { type ErrorCode, messageOf, TilewrightError } from "../core/errors.ts";
import { ObjectLayer } from "../core/object-layer.ts";
import { TileMap } from "../core/tile-map.ts";
import { kindOfBytes } from "../formats/kind/by-bytes.ts";
import { loadMapOn } from "../io/load.ts";
import { loadTilesetOn } from "../io/load-tileset.ts";
import { isUrl } from "../core/location.ts";
import type { LoadOptions } from "../io/options.ts";
import type { Platform } from "../io/platform.ts";
import { loadLevelOn } from "../io/world-level.ts";
import { findOnDisk } from "../node/find-file.ts";
import { nodePlatform } from "../node/platform.ts";
import { encodeMapOn, nodeSavePlatform } from "../node/save-platform.ts";

/** A map as it is shipped. Its locations start from the project's root, so that they tell nothing of this machine. */
export interface PackedMap {
  location: string;
  /** Whether the ids of its layers, and of its objects, come from its file. A `.twmap` has ids either way. */
  idsLast: [layers: boolean, objects: boolean];
  /** By location: the map as `.twmap`, and each of its images. */
  contents: Map<string, Uint8Array>;
  /** By location: why an image is not among the contents. A reason may name a folder of this machine. */
  faults: Map<string, [code: ErrorCode, reason: string]>;
}

/** What an import names. */
export interface Imported {
  kind: "map" | "tileset";
  file: string;
  level?: string | undefined;
}

/**
 * Reads a map with all that it needs, and packs it. A tileset is packed as a map that holds nothing else. `onRead` hears
 * of each file that is tried, even if the reading fails.
 */
export async function packMap(
  { kind, file, level }: Imported,
  { root, publicDir }: { root: string; publicDir: string },
  { onRead, ...options }: LoadOptions & { onRead: (file: string) => void },
): Promise<PackedMap> {
  const images = new Map<string, Uint8Array>();
  const faults: PackedMap["faults"] = new Map();
  let readFile!: (location: string, options: { signal: AbortSignal }) => Promise<Uint8Array>;
  const platform: Platform = {
    ...nodePlatform,
    createReader(setup) {
      const read = nodePlatform.createReader(setup);
      return (readFile = async (location, reading) => {
        if (isUrl(location)) return read(location, reading);
        // A leading slash may mean the site's root, as it does in a page.
        const inPublic =
          location.startsWith("/") && publicDir ? await findOnDisk(publicDir + location) : undefined;
        const wanted = nodePlatform.absolute(
          (await findOnDisk(path.resolve(root, location))) ?? inPublic ?? path.resolve(root, location),
        );
        onRead(wanted);
        return read(wanted, reading);
      });
    },
  };
  const map =
    kind === "map"
      ? await loadLevelOn(platform, file, { ...options, level, decodeImages: false })
      : await mapOfTileset(platform, file, { ...options, decodeImages: false });
  const twmap = await encodeMapOn(nodeSavePlatform, map, { unlink: true, onWarning: options.onWarning });

  // Loading it as the page will is the sure way to learn what the page will ask for.
  const location = path.relative(root, map.location!).replaceAll(path.sep, "/");
  await loadMapOn(nodePlatform, twmap, {
    location,
    limits: options.limits,
    decodeImages: false,
    onWarning: () => {},
    async read(image, reading) {
      const bytes = await readFile(image, reading).catch((error: unknown) => {
        faults.set(
          image,
          error instanceof TilewrightError ? [error.code, error.reason] : ["unreadable", messageOf(error)],
        );
        throw error;
      });
      // A map may name any file as its image, and only what is part of a map may be published.
      if (kindOfBytes(bytes)) images.set(image, bytes);
      else faults.set(image, ["bad-image", "the file is not an image."]);
      return bytes;
    },
  });
  return {
    location,
    idsLast: [map.layerIds.lasting, map.objectIds.lasting],
    contents: new Map([[location, twmap], ...[...images].toSorted(([a], [b]) => (a < b ? -1 : 1))]),
    faults,
  };
}

async function mapOfTileset(platform: Platform, file: string, options: LoadOptions): Promise<TileMap> {
  const tileset = await loadTilesetOn(platform, file, options);
  const { location, customTypes = [] } = tileset;
  // The map has no cells, and an image collection may state no tile size.
  const map = new TileMap({ tileWidth: 1, tilesets: [tileset] });
  // A `.twmap` keeps only the types that it names, and a generated world may use any of its tileset's project.
  for (const { name } of customTypes) map.addLayer(new ObjectLayer(name, { className: name }));
  return Object.assign(map, { location, customTypes });
}
