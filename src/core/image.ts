import { badArgument, type ErrorCode, type Place, quote } from "./errors.ts";

/** Decoded pixels: an `<img>` that has loaded, an `ImageBitmap`, a canvas, or in Node a Skia image or canvas. */
export interface ImagePixels {
  readonly width: number;
  readonly height: number;
}

/**
 * An image as a map knows it.
 *
 * As in Tiled, colour profiles, gamma and EXIF rotation are ignored. SVG does not load in a worker.
 *
 * An Aseprite file (RGBA, grayscale or indexed) shows its first frame, with its visible layers and tilemaps blended by
 * their modes and opacities. As in Tiled, reference layers are left out, and a group has no opacity or blend mode. The
 * pixels of all its cels count against `limits.picturePixels`.
 *
 * A map that serves as an image is drawn once, in the frame of `mapFrame` and on its background colour, with its
 * visible tiles, images and text. Animations stand still, and shapes are not outlined. Its cells, layers, pixels and
 * nesting count against the limits of the map that uses it. A map within itself gives a `cycle` warning and is not
 * drawn there.
 *
 * For both kinds, a save keeps the path, and `embed` stores a PNG of the picture.
 */
export interface MapImage {
  /** In pixels: the real width, or the one that the map states if the image is missing. */
  readonly width: number;
  /** In pixels: the real height, or the one that the map states if the image is missing. */
  readonly height: number;
  /** What is drawn. Undefined if the image is missing, or was not decoded. */
  readonly pixels: ImagePixels | undefined;
  /** Its path as the map or tileset writes it. */
  readonly source?: string | undefined;
  /** The path or URL that it was read from. */
  readonly location?: string | undefined;
  /** The bytes of an image that is embedded in its map or tileset. */
  readonly embedded?: Uint8Array | undefined;
  /** A CSS hex colour that is drawn as transparent. */
  readonly transparentColor?: string | undefined;
  /** @internal The size that the map or tileset states, by which Tiled notices that the image has changed. */
  readonly stated?: { readonly width: number | undefined; readonly height: number | undefined } | undefined;
  /** @internal What it was drawn from, if its file is no picture. Only LDtk lays out an Aseprite file's frames. */
  readonly drawnFrom?: "map" | "aseprite" | "aseprite-frames" | undefined;
  /** @internal Why it, or a part of it, is missing. */
  readonly failure?: ImageFailure | undefined;
}

/** An image as a file describes it: by path, or by its bytes. */
export interface ImageReference {
  source?: string | undefined;
  embedded?: Uint8Array | undefined;
  /** The size that the file states, which stands in if the image is missing. */
  width?: number | undefined;
  height?: number | undefined;
  transparentColor?: string | undefined;
  /** Whether an Aseprite file gives all its frames side by side, and not only the first. */
  everyFrame?: boolean | undefined;
}

/** A request for an image that failed, with all that is needed to make it again. */
export interface ImageFailure {
  readonly code: ErrorCode;
  readonly reference: ImageReference;
  readonly from: Place;
}

/** Wraps bare pixels as a map's image, and passes a map's image through. */
export function toMapImage(image: ImagePixels | MapImage): MapImage {
  if (typeof image !== "object" || image === null || image instanceof Promise) {
    throw badArgument(`An image must be loaded before use, but this is ${quote(image)}. Try loadImage().`);
  }
  if ("pixels" in image) return image;
  // An <img> reports its size on the page as width and height.
  const { naturalWidth: width = image.width, naturalHeight: height = image.height } =
    image as Partial<HTMLImageElement>;
  if (!(width > 0 && height > 0)) {
    throw badArgument("The image has no size. If it is still loading, await image.decode() first.");
  }
  return { width, height, pixels: image };
}

/** An image to put in place of another. It is always a new object, so that renderers read its pixels again. */
export function replacementImage(image: ImagePixels | MapImage, old: MapImage | undefined): MapImage {
  return old ? { ...toMapImage(image) } : toMapImage(image);
}
