import { TilewrightError } from "../../core/errors.ts";
import type { MapImage } from "../../core/image.ts";
import { imagesOf } from "../../core/map-images.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { pictureIn } from "../images.ts";
import { Loading } from "../loading.ts";
import type { SaveOptions, SavePlatform } from "./options.ts";

/**
 * The files of the images that have no path, or with `embed` of all. One that can't be had is left out. What is drawn from
 * a map or an Aseprite file gives a PNG.
 */
export async function gatherImageBytes(
  map: TileMap,
  platform: SavePlatform,
  options: SaveOptions,
): Promise<Map<MapImage, Uint8Array>> {
  const quietly = { ...options, onWarning: () => undefined };
  const measuring = new Loading(platform, map.location, { ...quietly, decodeImages: false });
  const drawing = new Loading(platform, map.location, quietly);
  const encoded = new Map<object, Promise<Uint8Array>>();

  /** The image's own file if that is a picture, or else the image as drawn. */
  const obtain = async (image: MapImage): Promise<Uint8Array | MapImage> => {
    const { embedded, location, drawnFrom } = image;
    const reference = { everyFrame: drawnFrom === "aseprite-frames" };
    if (embedded && !drawnFrom) return embedded;
    if (drawnFrom ? image.pixels : location === undefined) return image;
    try {
      const open = async (loading: Loading): Promise<[Uint8Array, MapImage]> => {
        const bytes = embedded ?? (await loading.files.named(location!, "image")).bytes;
        return [bytes, await pictureIn(bytes, location, reference, {}, loading)];
      };
      // A map may name any file, and only an image may end up in ours.
      const [bytes, measured] = drawnFrom ? [] : await open(measuring);
      return bytes && !measured?.drawnFrom ? bytes : (await open(drawing))[1];
    } catch (error) {
      if (error instanceof TilewrightError) return image;
      throw error;
    }
  };
  const bytesOf = async (image: MapImage): Promise<Uint8Array | undefined> => {
    const { embedded, location, source, drawnFrom } = image;
    // Only LDtk lays out an Aseprite file's frames, so to others its path would mean another picture.
    if (!embedded && (location ?? source) !== undefined && !options.embed && drawnFrom !== "aseprite-frames")
      return undefined;
    const found = await obtain(image);
    if (found instanceof Uint8Array) return found;
    const { pixels, failure } = found;
    if (!pixels || (failure && found.drawnFrom)) return undefined;
    if (!encoded.has(pixels)) encoded.set(pixels, platform.encodeImage(pixels));
    return encoded.get(pixels);
  };
  const entries = await measuring.files.run(() =>
    drawing.files.run(() =>
      Promise.all(imagesOf(map).map(async (image) => [image, await bytesOf(image)] as const)),
    ),
  );
  return new Map(entries.filter((entry): entry is [MapImage, Uint8Array] => entry[1] !== undefined));
}
