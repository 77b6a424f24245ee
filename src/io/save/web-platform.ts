import { webPlatform } from "../web-platform.ts";
import type { SavePlatform } from "./options.ts";

export { encodeMapOn, saveMapOn } from "./save.ts";

/** Saving in a page or a worker. */
export const webSavePlatform: SavePlatform = {
  ...webPlatform,
  async encodeImage(pixels) {
    const { naturalWidth: width = pixels.width, naturalHeight: height = pixels.height } =
      pixels as Partial<HTMLImageElement>;
    const canvas = new OffscreenCanvas(width, height);
    canvas.getContext("2d")!.drawImage(pixels as CanvasImageSource, 0, 0);
    return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
  },
};
