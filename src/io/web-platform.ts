import { imageTypeOf } from "../formats/image/type.ts";
import { fetchBytes } from "./fetch-bytes.ts";
import type { Platform } from "./platform.ts";

/** Loading in a page or a worker. */
export const webPlatform: Platform = {
  absolute: (location) => new URL(location, globalThis.document?.baseURI ?? globalThis.location?.href).href,

  createReader:
    ({ limits }) =>
    (location, { signal }) =>
      fetchBytes(location, { signal }, limits),

  async decodeImage(bytes) {
    const parts = [bytes as Uint8Array<ArrayBuffer>];
    const options: ImageBitmapOptions = { colorSpaceConversion: "none", premultiplyAlpha: "premultiply" };
    if (imageTypeOf(bytes)) return createImageBitmap(new Blob(parts), options);

    // Browsers decode SVG only through an <img>.
    const image = new Image();
    image.src = URL.createObjectURL(new Blob(parts, { type: "image/svg+xml" }));
    try {
      await image.decode();
      return await createImageBitmap(image, options);
    } finally {
      URL.revokeObjectURL(image.src);
    }
  },

  paintImage: async (...picture) => (await import("./web-pictures.ts")).paintImage(...picture),
};
