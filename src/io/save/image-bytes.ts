import { TilewrightError } from "../../core/errors.ts";
import type { MapImage } from "../../core/image.ts";
import { imagesOf } from "../../core/map-images.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Files } from "../files.ts";
import { decodeImage } from "../images.ts";
import type { SaveOptions, SavePlatform } from "./options.ts";

/** The files of the images that have no path, or with `embed` of all. One that can't be had is left out. */
export async function gatherImageBytes(
  map: TileMap,
  platform: SavePlatform,
  options: SaveOptions,
): Promise<Map<MapImage, Uint8Array>> {
  const files = new Files(platform, { ...options, onWarning: () => undefined }, [map.location ?? ""]);
  const encoded = new Map<object, Promise<Uint8Array>>();
  const read = async (location: string): Promise<Uint8Array | undefined> => {
    try {
      const { bytes } = await files.named(location, "image");
      // A map may name any file, and only an image may end up in ours.
      return await decodeImage(bytes, platform, files.limits, false).then(
        () => bytes,
        () => undefined,
      );
    } catch (error) {
      if (error instanceof TilewrightError) return undefined;
      throw error;
    }
  };
  const bytesOf = async ({
    embedded,
    location,
    source,
    pixels,
  }: MapImage): Promise<Uint8Array | undefined> => {
    if (embedded || ((location ?? source) !== undefined && !options.embed)) return embedded;
    const bytes = location === undefined ? undefined : await read(location);
    if (bytes || !pixels) return bytes;
    if (!encoded.has(pixels)) encoded.set(pixels, platform.encodeImage(pixels));
    return encoded.get(pixels);
  };
  const entries = await files.run(() =>
    Promise.all(imagesOf(map).map(async (image) => [image, await bytesOf(image)] as const)),
  );
  return new Map(entries.filter((entry): entry is [MapImage, Uint8Array] => entry[1] !== undefined));
}

/** The usual extension for an image file, and its media type. */
export function kindOfImage(bytes: Uint8Array): { extension: string; type: string } {
  const extension = { 0x89: "png", 0xff: "jpeg", 0x47: "gif", 0x52: "webp", 0x42: "bmp" }[bytes[0]!] ?? "svg";
  return { extension, type: `image/${extension === "svg" ? "svg+xml" : extension}` };
}
