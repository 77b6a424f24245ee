import type { Point, Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { Cache, Cached } from "../cache.ts";
import { copyPixels, type CreateSurface } from "../surface.ts";

/** A back end's texture. */
export interface SheetTexture {
  /** Copies a canvas into it, premultiplied. */
  put(canvas: HTMLCanvasElement, x: number, y: number): void;
  delete(): void;
}

/** A texture that holds art. */
export interface GpuSheet extends Cached {
  readonly texture: SheetTexture;
  readonly width: number;
  readonly height: number;
  /** False once the cache has dropped it. */
  alive: boolean;
}

/** A rectangle of an image, and where it lies in a sheet. */
export interface Slice extends Rect {
  readonly sheet: GpuSheet;
  /** Add these to a position in the image to get one in the sheet. */
  readonly shiftX: number;
  readonly shiftY: number;
}

/** A strip of a shared sheet, filled from the left. */
interface SheetShelf extends Point {
  readonly height: number;
}

const SHARED_SIDE = 2048;
/** Most games have little art, and clearing a large texture delays their first frame. */
const FIRST_SHARED_SIDE = 1024;
/** Slices pass through a 2D canvas, and phones allow none larger. */
const MAX_SLICE_SIDE = 4096;

/**
 * Puts images into textures. Small ones share sheets, so that a collection draws in few calls. Large ones are cut
 * into slices that the GPU can hold, each uploaded when first needed.
 */
export class GpuSheets {
  /** The side of the slices into which images are cut. */
  readonly sliceSide: number;
  readonly #createTexture: (width: number, height: number) => SheetTexture;
  readonly #cache: Cache;
  readonly #createSurface: CreateSurface;
  readonly #slices = new WeakMap<MapImage, Map<number, Slice>>();
  #open: { sheet: GpuSheet; shelves: SheetShelf[] } | undefined;
  #white: GpuSheet | undefined;

  constructor(
    cache: Cache,
    createSurface: CreateSurface,
    maxSide: number,
    createTexture: (width: number, height: number) => SheetTexture,
  ) {
    this.#createTexture = createTexture;
    this.#cache = cache;
    this.#createSurface = createSurface;
    this.sliceSide = Math.min(MAX_SLICE_SIDE, maxSide);
  }

  /** The slice of an image that holds a given pixel. */
  sliceAt(image: MapImage, x: number, y: number): Slice {
    const side = this.sliceSide;
    const col = Math.floor(x / side);
    const row = Math.floor(y / side);
    let slices = this.#slices.get(image);
    if (!slices) this.#slices.set(image, (slices = new Map()));
    let slice = slices.get(row * 0x10000 + col);
    if (!slice?.sheet.alive)
      slices.set(row * 0x10000 + col, (slice = this.#upload(image, col * side, row * side)));
    slice.sheet.usedAt = this.#cache.now;
    return slice;
  }

  /** A sheet of one white pixel, for drawing plain colour. */
  white(): GpuSheet {
    if (!this.#white?.alive) {
      const context = this.#createSurface(1, 1, true);
      context.fillStyle = "#fff";
      context.fillRect(0, 0, 1, 1);
      this.#white = this.fromCanvas(context.canvas);
    }
    this.#white.usedAt = this.#cache.now;
    return this.#white;
  }

  /** Makes a sheet that holds just this canvas. */
  fromCanvas(canvas: HTMLCanvasElement): GpuSheet {
    const sheet = this.create(canvas.width, canvas.height);
    sheet.texture.put(canvas, 0, 0);
    return sheet;
  }

  #upload(image: MapImage, x: number, y: number): Slice {
    const width = Math.min(this.sliceSide, image.width - x);
    const height = Math.min(this.sliceSide, image.height - y);
    // WebGL ignores its premultiply flag for an ImageBitmap, so only a canvas gives the same result for any image.
    const context = copyPixels({ image, x, y, width, height }, this.#createSurface);
    const place = this.#findRoom(width, height);
    place.sheet.texture.put(context.canvas, place.x, place.y);
    return { sheet: place.sheet, x, y, width, height, shiftX: place.x - x, shiftY: place.y - y };
  }

  #findRoom(width: number, height: number): Point & { sheet: GpuSheet } {
    const largest = Math.min(SHARED_SIDE, this.sliceSide);
    if (Math.max(width, height) > largest / 2) return { sheet: this.create(width, height), x: 0, y: 0 };

    const open = this.#open?.sheet.alive ? this.#open : undefined;
    const side = open?.sheet.width ?? 0;
    const last = open?.shelves.at(-1);
    const bottom = last ? last.y + last.height : 0;
    const fits = (shelf: SheetShelf): boolean => shelf.x + width <= side && shelf.height >= height;
    let shelf = open?.shelves.find((each) => fits(each) && each.height <= 2 * height);
    if (!shelf && open && bottom + height <= side) open.shelves.push((shelf = { x: 0, y: bottom, height }));
    shelf ??= open?.shelves.find(fits);
    if (!shelf) {
      const next =
        open || Math.max(width, height) > FIRST_SHARED_SIDE / 2
          ? largest
          : Math.min(largest, FIRST_SHARED_SIDE);
      this.#open = { sheet: this.create(next, next), shelves: [(shelf = { x: 0, y: 0, height })] };
    }
    shelf.x += width;
    return { sheet: this.#open!.sheet, x: shelf.x - width, y: shelf.y };
  }

  /** Makes a blank sheet. */
  create(width: number, height: number): GpuSheet {
    const sheet: GpuSheet = {
      texture: this.#createTexture(width, height),
      width,
      height,
      alive: true,
      bytes: width * height * 4,
      usedAt: 0,
      dispose() {
        sheet.alive = false;
        sheet.texture.delete();
      },
    };
    this.#cache.keep(sheet);
    return sheet;
  }
}
