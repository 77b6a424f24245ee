import { badArgument, quote } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import type { TileMap } from "../core/tile-map.ts";
import { digestOfJson } from "./digest.ts";
import { fileTooLarge } from "./fetch-bytes.ts";
import { explain, Files, toBytes } from "./files.ts";
import { decodeImage } from "./images.ts";
import { type InnerLoadOptions, isLocation, Loading, locate } from "./loading.ts";
import { isUrl, showLocation } from "../core/location.ts";
import type { LoadImageOptions, MapSource } from "./options.ts";
import type { Platform } from "./platform.ts";
import { readMap } from "./read-map.ts";

/** `loadMap`, on a given platform. */
export async function loadMapOn(
  platform: Platform,
  source: MapSource,
  options: InnerLoadOptions,
): Promise<TileMap> {
  if (!source || (typeof source !== "string" && typeof source !== "object") || source instanceof Promise) {
    throw badArgument(
      `loadMap takes a URL, a path, a file's bytes or text, or parsed JSON, not ${quote(source)}.`,
    );
  }
  if (source instanceof Blob || source instanceof Response) {
    throw badArgument("loadMap takes no Blob or Response. Pass its bytes: await it.arrayBuffer().");
  }
  const text = typeof source === "string" && /^\s*(?:[{<]|\/\*)|\n/.test(source) ? source : undefined;
  const location = text === undefined && isLocation(source) ? source : undefined;
  const named = location ?? options.location;
  const loading = new Loading(platform, named, options);
  const { files, base, file } = loading;

  return files.run(async () => {
    const content = location ? (await files.named(base, "map")).bytes : (text ?? toBytes(source));
    if (content && content.length > files.limits.fileBytes)
      throw explain(fileTooLarge(files.limits), "Can't read the map", { file });
    const map = await readMap(content ?? source, file, loading, options);
    if (named === undefined) return map;
    map.location = base;
    // Only where it can be saved back, since writing JSON out again is slow.
    if (!content && !isUrl(base)) map.origin = { location: base, digest: digestOfJson(source) };
    return map;
  });
}

/** `loadImage`, on a given platform. */
export async function loadImageOn(
  platform: Platform,
  source: string | URL,
  options: LoadImageOptions,
): Promise<MapImage> {
  const location = locate(platform, source, options);
  const files = new Files(platform, options, [location]);
  return files.run(async () => {
    const { bytes } = await files.named(location, "image");
    const image = await decodeImage(bytes, platform, files.limits).catch((error: unknown) => {
      throw explain(error, "Can't decode the image", { file: showLocation(location) }, "bad-image");
    });
    return { ...image, source: String(source), location };
  });
}
