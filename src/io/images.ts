import { type Place, quote, TilewrightError } from "../core/errors.ts";
import { type ImageReference, type MapImage, toMapImage } from "../core/image.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import { type DrawnImage, inspectImage } from "../formats/image/header.ts";
import { explain } from "./files.ts";
import type { Loading } from "./loading.ts";
import { resolveReference, showLocation } from "../core/location.ts";
import type { Platform } from "./platform.ts";
import { readMap } from "./read-map.ts";

/** Measures an image file and, unless `decodeImages` is false, decodes it. Its size is checked first. */
export async function decodeImage(
  bytes: Uint8Array,
  platform: Platform,
  limits: Limits,
  { decodeImages = true, everyFrame = false }: DecodeOptions = {},
): Promise<MapImage> {
  const file =
    inspectImage(bytes) ??
    (await (await import("./rare-images.ts")).inspectRareImage(bytes, limits, everyFrame));
  if ("paint" in file) return drawImage(file, platform, limits, decodeImages);
  checkSize(file, limits);
  const pixels = decodeImages ? await platform.decodeImage(file.plain) : undefined;
  const { width, height } = pixels ?? file;
  checkSize({ width, height }, limits);
  return { width, height, pixels };
}

async function drawImage(
  { paint, ...image }: DrawnImage,
  platform: Platform,
  limits: Limits,
  decode = true,
): Promise<MapImage> {
  checkSize(image, limits);
  return {
    ...image,
    pixels: decode ? await platform.paintImage(image.width, image.height, paint) : undefined,
  };
}

function checkSize({ width, height }: { width: number; height: number }, limits: Limits): void {
  if (Math.max(width, height) <= limits.imageSide) return;
  throw new TilewrightError(
    "limit",
    `at ${width}x${height} pixels, its side is ${overLimit(limits, "imageSide")}`,
  );
}

type DecodeOptions = Pick<Loading["options"], "decodeImages"> & Pick<ImageReference, "everyFrame">;

/** A load reads each file once, so by its bytes each is decoded once, however many tiles and maps use it. The second holds every frame. */
const decoded = [0, 1].map(() => new WeakMap<Uint8Array, Promise<MapImage>>());

/** Loads an image that a file refers to or holds. One that can't be had gives a warning, and has no pixels. */
export function loadReferencedImage(
  reference: ImageReference,
  from: Place,
  loading: Loading,
): Promise<MapImage> {
  const { source, transparentColor, width, height, everyFrame } = reference;
  const load = (): Promise<MapImage> => loadOrWarn(reference, from, loading);
  if (!source) return load();
  const places = resolveReference(source, loading.baseOf(from.file));
  return loading.context.share(
    ["image", ...places, source, transparentColor, width, height, everyFrame].join("\n"),
    load,
  );
}

async function loadOrWarn(reference: ImageReference, from: Place, loading: Loading): Promise<MapImage> {
  const { files, options } = loading;
  const { source, embedded, transparentColor, width = 0, height = 0 } = reference;
  const base = loading.baseOf(from.file);
  const described = {
    source,
    embedded,
    transparentColor,
    stated: { width: reference.width, height: reference.height },
    location: source && resolveReference(source, base)[0],
  };
  const supplied = source && suppliedImage(options, source, described.location!);
  if (supplied) return { ...described, ...supplied };
  try {
    const { bytes, location } = source
      ? await files.referenced(source, from, base, "image")
      : { bytes: embedded! };
    const image = await pictureIn(bytes, location, reference, from, loading);
    return {
      ...described,
      location,
      ...image,
      failure: image.failure && { ...image.failure, reference, from },
    };
  } catch (error) {
    if (!(error instanceof TilewrightError) || error.code === "limit" || error.code === "forbidden")
      throw error;
    const { code, reason } = error;
    files.warn(new TilewrightError(code, `${reason} What uses it is not drawn.`, error));
    const size = { width: Math.max(0, width), height: Math.max(0, height) };
    return { ...described, ...size, pixels: undefined, failure: { code, reference, from } };
  }
}

/** The picture in some bytes. Those of a file may be a map. */
export function pictureIn(
  bytes: Uint8Array,
  location: string | undefined,
  { source, everyFrame }: ImageReference,
  from: Place,
  loading: Loading,
): Promise<MapImage> {
  const { platform, files, options } = loading;
  const known = decoded[everyFrame ? 1 : 0]!;
  if (!known.has(bytes))
    known.set(bytes, decodeImage(bytes, platform, files.limits, { ...options, everyFrame }));
  const fail = (error: unknown): never => {
    const which = source ? `image ${quote(showLocation(source))}` : "embedded image";
    throw explain(error, `Can't decode the ${which}`, from, "bad-image");
  };
  return known.get(bytes)!.catch(async (error: unknown) => {
    if (location === undefined) return fail(error);
    const { pictureOfMap } = await import("./map-picture.ts").catch(fail);
    const draw = (image: DrawnImage): Promise<MapImage> =>
      drawImage(image, platform, files.limits, options.decodeImages).catch(fail);
    return (await pictureOfMap({ bytes, location }, from, loading, { read: readMap, draw })) ?? fail(error);
  });
}

function suppliedImage(
  { images = {} }: Loading["options"],
  source: string,
  location: string,
): MapImage | undefined {
  const key = [source, location, source.replace(/^.*[/\\]/, "")].find((name) => Object.hasOwn(images, name));
  if (key === undefined) return undefined;
  const { width, height, pixels } = toMapImage(images[key]!);
  return { width, height, pixels };
}
