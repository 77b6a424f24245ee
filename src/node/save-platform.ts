import { fileURLToPath } from "node:url";
import type { Image } from "@napi-rs/canvas";
import { isUrl } from "../core/location.ts";
import type { SavePlatform } from "../io/save/options.ts";
import { readForWriting, replaceFiles } from "./atomic-write.ts";
import { resolveOnDisk } from "./find-file.ts";
import { nodePlatform } from "./platform.ts";
import { isShare } from "./reader.ts";
import { requireSkia } from "./skia.ts";

export { encodeMapOn, saveMapOn } from "../io/save/save.ts";

/** Saving in Node: to disk, all files or none. */
export const nodeSavePlatform: SavePlatform = {
  ...nodePlatform,

  disk: {
    async identify(location, near) {
      if (isUrl(location) && !/^file:\/\/\//i.test(location)) return location;
      // A map may name any machine, and asking after a file there is a connection to it.
      if (isShare(location, [near])) return location;
      const file = isUrl(location) ? fileURLToPath(location) : location;
      return resolveOnDisk(file).catch(() => file);
    },
    async look(file) {
      if (isUrl(file))
        throw new Error("it is not on this disk. To send it elsewhere, pass a `write` function");
      return readForWriting(file);
    },
    write: replaceFiles,
  },

  async encodeImage(pixels) {
    const canvas = (await requireSkia()).createCanvas(pixels.width, pixels.height);
    canvas.getContext("2d").drawImage(pixels as Image, 0, 0);
    return canvas.encode("png");
  },
};
