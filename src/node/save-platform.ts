import { fileURLToPath } from "node:url";
import type { Image } from "@napi-rs/canvas";
import { isUrl } from "../io/location.ts";
import type { SavePlatform } from "../io/save/options.ts";
import { writeAtomically } from "./atomic-write.ts";
import { nodePlatform } from "./platform.ts";
import { requireSkia } from "./skia.ts";

export { encodeMapOn, saveMapOn } from "../io/save/save.ts";

/** Saving in Node: to disk, atomically. */
export const nodeSavePlatform: SavePlatform = {
  ...nodePlatform,

  async write(location, bytes) {
    if (isUrl(location) && !/^file:/i.test(location))
      throw new Error("it is not on this disk. To send it elsewhere, pass a `write` function");
    await writeAtomically(isUrl(location) ? fileURLToPath(location) : location, bytes);
  },

  async encodeImage(pixels) {
    const canvas = (await requireSkia()).createCanvas(pixels.width, pixels.height);
    canvas.getContext("2d").drawImage(pixels as Image, 0, 0);
    return canvas.encode("png");
  },
};
