import { type Place, quote, TilewrightError } from "../core/errors.ts";
import { type MapImage, toMapImage } from "../core/image.ts";
import { type Limits, overLimit } from "../core/limits.ts";
import type { ImageReference } from "../formats/context.ts";
import { explain, type Files } from "./files.ts";
import { inspectImage } from "./image-file.ts";
import { resolveReference, showLocation } from "./location.ts";
import type { LoadOptions } from "./options.ts";
import type { Platform } from "./platform.ts";
import type { Shared } from "./shared.ts";
import { inspectSvg } from "./svg.ts";

/** Measures an image file and, unless `decode` is false, decodes it. Its size is checked first. */
export async function decodeImage(
  bytes: Uint8Array,
  platform: Platform,
  limits: Limits,
  decode = true,
): Promise<MapImage> {
  const file = inspectImage(bytes) ?? inspectSvg(bytes);
  if (!file) {
    if (bytes[4] === 0xe0 && bytes[5] === 0xa5)
      throw new Error("it is an Aseprite file. Export it from Aseprite as a PNG, and use that image");
    const isPage = /^\s*<(?:!doctype )?html/i.test(new TextDecoder().decode(bytes.subarray(0, 64)));
    throw new Error(
      isPage
        ? "it is a web page, which a server may send in place of a missing file"
        : "it is not a PNG, JPEG, GIF, WebP, BMP or SVG file",
    );
  }
  checkSize(file, limits);
  const pixels = decode ? await platform.decodeImage(file.plain) : undefined;
  const { width, height } = pixels ?? file;
  checkSize({ width, height }, limits);
  return { width, height, pixels };
}

function checkSize({ width, height }: { width: number; height: number }, limits: Limits): void {
  if (Math.max(width, height) <= limits.imageSide) return;
  throw new TilewrightError(
    "limit",
    `at ${width}x${height} pixels, its side is ${overLimit(limits, "imageSide")}`,
  );
}

/** The images of one load. Each is decoded once, however many tiles use it. */
export class Images {
  readonly #files: Files;
  readonly #platform: Platform;
  readonly #options: LoadOptions;
  readonly #shared: Shared;
  readonly #decoded = new Map<Uint8Array, Promise<MapImage>>();
  readonly #images = new Map<string, Promise<MapImage>>();

  constructor(files: Files, platform: Platform, options: LoadOptions, shared: Shared) {
    this.#shared = shared;
    this.#files = files;
    this.#platform = platform;
    this.#options = options;
  }

  /** Loads an image that the file at `base` refers to or holds. */
  load(reference: ImageReference, from: Place, base: string): Promise<MapImage> {
    if (!reference.source) return this.#loadOrWarn(reference, from, base);
    const { source, transparentColor, width, height } = reference;
    const key = ["image", ...resolveReference(source, base), source, transparentColor, width, height].join(
      "\n",
    );
    let image = this.#images.get(key);
    if (!image) {
      image = this.#shared.get(key, () => this.#loadOrWarn(reference, from, base));
      this.#images.set(key, image);
    }
    return image;
  }

  async #loadOrWarn(reference: ImageReference, from: Place, base: string): Promise<MapImage> {
    const { source, embedded, transparentColor, width = 0, height = 0 } = reference;
    const described = {
      source,
      embedded,
      transparentColor,
      stated: { width: reference.width, height: reference.height },
      location: source && resolveReference(source, base)[0],
    };
    const supplied = source && this.#supplied(source, described.location!);
    if (supplied) return { ...described, ...supplied };
    try {
      const { bytes, location } = source
        ? await this.#files.referenced(source, from, base, "image")
        : { bytes: embedded! };
      const image = await this.#decode(bytes).catch((error: unknown) => {
        const which = source ? `image ${quote(showLocation(source))}` : "embedded image";
        throw explain(error, `Can't decode the ${which}`, from, "bad-image");
      });
      return { ...described, location, ...image };
    } catch (error) {
      if (!(error instanceof TilewrightError) || error.code === "limit" || error.code === "forbidden")
        throw error;
      this.#files.warn(new TilewrightError(error.code, `${error.reason} What uses it is not drawn.`, from));
      return { ...described, width: Math.max(0, width), height: Math.max(0, height), pixels: undefined };
    }
  }

  #supplied(source: string, location: string): MapImage | undefined {
    const { images = {} } = this.#options;
    const key = [source, location, source.replace(/^.*[/\\]/, "")].find((name) =>
      Object.hasOwn(images, name),
    );
    if (key === undefined) return undefined;
    const { width, height, pixels } = toMapImage(images[key]!);
    return { width, height, pixels };
  }

  #decode(bytes: Uint8Array): Promise<MapImage> {
    let image = this.#decoded.get(bytes);
    if (!image)
      this.#decoded.set(
        bytes,
        (image = decodeImage(bytes, this.#platform, this.#files.limits, this.#options.decodeImages)),
      );
    return image;
  }
}
