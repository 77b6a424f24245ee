import { pngParts, pngRows } from "../../formats/image/png.ts";
import { paintStrips } from "../web-pictures.ts";
import { webPlatform } from "../web-platform.ts";
import type { SavePlatform } from "./options.ts";

export { encodeMapOn, saveMapOn } from "./save.ts";

/** Saving in a page or a worker. */
export const webSavePlatform: SavePlatform = {
  ...webPlatform,
  async encodeImage(pixels) {
    const { naturalWidth: width = pixels.width, naturalHeight: height = pixels.height } =
      pixels as Partial<HTMLImageElement>;
    const strips = paintStrips(width, height, (context) =>
      context.drawImage(pixels as CanvasImageSource, 0, 0),
    );
    const rows = new Blob(Array.from(strips, (strip) => pngRows(strip, width)));
    const deflated = await bytesOf(rows.stream().pipeThrough(new CompressionStream("deflate")));
    return bytesOf(new Blob(pngParts(width, height, deflated)));
  },
};

async function bytesOf(body: BodyInit): Promise<Uint8Array> {
  return new Uint8Array(await new Response(body).arrayBuffer());
}
