import path from "node:path";
import { kindOfBytes } from "../formats/kind/by-bytes.ts";
import { loadMapOn } from "../io/load.ts";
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
}

/** Reads a map with all that it needs, and packs it. `onRead` hears of each file that is tried, even if the reading fails. */
export async function packMap(
  file: string,
  { root, publicDir }: { root: string; publicDir: string },
  { onRead, ...options }: LoadOptions & { onRead: (file: string) => void },
): Promise<PackedMap> {
  const images = new Map<string, Uint8Array>();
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
  const map = await loadLevelOn(platform, file, { ...options, decodeImages: false });
  const twmap = await encodeMapOn(nodeSavePlatform, map, { unlink: true, onWarning: options.onWarning });

  // Loading it as the page will is the sure way to learn what the page will ask for.
  const location = path.relative(root, map.location!).replaceAll(path.sep, "/");
  await loadMapOn(nodePlatform, twmap, {
    location,
    limits: options.limits,
    decodeImages: false,
    onWarning: () => {},
    async read(image, reading) {
      const bytes = await readFile(image, reading);
      // A map may name any file as its image, and only what is part of a map may be published.
      if (kindOfBytes(bytes)) images.set(image, bytes);
      return bytes;
    },
  });
  return {
    location,
    idsLast: [map.layerIds.lasting, map.objectIds.lasting],
    contents: new Map([[location, twmap], ...[...images].toSorted(([a], [b]) => (a < b ? -1 : 1))]),
  };
}
