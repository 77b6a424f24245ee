import { realpath } from "node:fs/promises";
import { TilewrightError } from "../../core/errors.ts";
import { kindOfBytes } from "../../formats/kind/by-bytes.ts";
import { isAmbiguous, kindsByName } from "../../formats/kind/by-name.ts";
import type { Platform } from "../../io/platform.ts";
import { nodePlatform } from "../platform.ts";
import { findOnDisk, isInside } from "../find-file.ts";

/** Whether a file that exists lies under a folder, once symbolic links are followed. */
export async function liesUnder(folder: string, location: string): Promise<boolean> {
  const file = await findOnDisk(location).catch(() => undefined);
  return file !== undefined && isInside(await realpath(folder), await realpath(file));
}

/**
 * Loading for a server of one folder. A map may name any path as its image, so a file is read only if it turns out to be
 * part of a map. In the folder its name may vouch for it, so that a damaged file gets its own error.
 */
export function guardedPlatform(folder: string): Platform {
  return {
    ...nodePlatform,
    findProject: (map) => nodePlatform.findProject!(map, folder),
    createReader(setup) {
      const read = nodePlatform.createReader(setup);
      return async (location, options) => {
        const bytes = await read(location, options);
        if (setup.named.includes(location) || kindOfBytes(bytes)) return bytes;
        const real = (await liesUnder(folder, location)) ? await realpath((await findOnDisk(location))!) : "";
        if (kindsByName(real).length > 0 && !isAmbiguous(real)) return bytes;
        throw new TilewrightError("unreadable", "it is not a map, tileset, template or image.");
      };
    },
  };
}
