import type { Point, Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { Cache, Cached } from "../cache.ts";
import { type CreateSurface, drawablePixels } from "../surface.ts";
import { UNIT } from "./program.ts";
import { createTexture, resetUnpacking } from "./texture.ts";

/** A texture that holds art. */
export interface Sheet extends Cached {
  readonly texture: WebGLTexture;
  readonly width: number;
  readonly height: number;
  /** False once the cache has dropped it. */
  alive: boolean;
}

/** A rectangle of an image, and where it lies in a sheet. */
export interface Piece extends Rect {
  readonly sheet: Sheet;
  /** Add these to a position in the image to get one in the sheet. */
  readonly shiftX: number;
  readonly shiftY: number;
}

/** A strip of a shared sheet, filled from the left. */
interface Shelf extends Point {
  readonly height: number;
}

const SHARED_SIDE = 2048;
/** Pieces pass through a 2D canvas, and phones allow none larger. */
const MAX_PIECE_SIDE = 4096;

/**
 * Puts images into textures. Small ones share sheets, so that a collection draws in few calls. Large ones are cut
 * into pieces that the GPU can hold, each uploaded when first needed.
 */
export class Sheets {
  /** The side of the pieces into which images are cut. */
  readonly pieceSide: number;
  readonly #gl: WebGL2RenderingContext;
  readonly #cache: Cache;
  readonly #createSurface: CreateSurface;
  readonly #pieces = new WeakMap<MapImage, Map<number, Piece>>();
  #open: { sheet: Sheet; shelves: Shelf[] } | undefined;
  #white: Sheet | undefined;

  constructor(gl: WebGL2RenderingContext, cache: Cache, createSurface: CreateSurface) {
    this.#gl = gl;
    this.#cache = cache;
    this.#createSurface = createSurface;
    this.pieceSide = Math.min(MAX_PIECE_SIDE, gl.getParameter(gl.MAX_TEXTURE_SIZE) as number);
  }

  /** The piece of an image that holds a given pixel. */
  pieceAt(image: MapImage, x: number, y: number): Piece {
    const side = this.pieceSide;
    const col = Math.floor(x / side);
    const row = Math.floor(y / side);
    let pieces = this.#pieces.get(image);
    if (!pieces) this.#pieces.set(image, (pieces = new Map()));
    let piece = pieces.get(row * 0x10000 + col);
    if (!piece?.sheet.alive)
      pieces.set(row * 0x10000 + col, (piece = this.#upload(image, col * side, row * side)));
    piece.sheet.usedAt = this.#cache.now;
    return piece;
  }

  /** A sheet of one white pixel, for drawing plain colour. */
  white(): Sheet {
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
  fromCanvas(canvas: HTMLCanvasElement): Sheet {
    const sheet = this.#createSheet(canvas.width, canvas.height);
    this.#copy(canvas, sheet, 0, 0);
    return sheet;
  }

  #upload(image: MapImage, x: number, y: number): Piece {
    const width = Math.min(this.pieceSide, image.width - x);
    const height = Math.min(this.pieceSide, image.height - y);
    // WebGL ignores its premultiply flag for an ImageBitmap, so only a canvas gives the same result for any image.
    const context = this.#createSurface(width, height, true);
    context.drawImage(drawablePixels(image, this.#createSurface), -x, -y, image.width, image.height);
    const place = this.#findRoom(width, height);
    this.#copy(context.canvas, place.sheet, place.x, place.y);
    return { sheet: place.sheet, x, y, width, height, shiftX: place.x - x, shiftY: place.y - y };
  }

  #findRoom(width: number, height: number): Point & { sheet: Sheet } {
    const side = Math.min(SHARED_SIDE, this.pieceSide);
    if (Math.max(width, height) > side / 2) return { sheet: this.#createSheet(width, height), x: 0, y: 0 };

    const open = this.#open?.sheet.alive ? this.#open : undefined;
    const last = open?.shelves.at(-1);
    const bottom = last ? last.y + last.height : 0;
    const fits = (shelf: Shelf): boolean => shelf.x + width <= side && shelf.height >= height;
    let shelf = open?.shelves.find((each) => fits(each) && each.height <= 2 * height);
    if (!shelf && open && bottom + height <= side) open.shelves.push((shelf = { x: 0, y: bottom, height }));
    shelf ??= open?.shelves.find(fits);
    if (!shelf)
      this.#open = { sheet: this.#createSheet(side, side), shelves: [(shelf = { x: 0, y: 0, height })] };
    shelf.x += width;
    return { sheet: this.#open!.sheet, x: shelf.x - width, y: shelf.y };
  }

  #createSheet(width: number, height: number): Sheet {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    const sheet: Sheet = {
      texture: createTexture(gl, width, height),
      width,
      height,
      alive: true,
      bytes: width * height * 4,
      usedAt: 0,
      dispose() {
        sheet.alive = false;
        gl.deleteTexture(sheet.texture);
      },
    };
    this.#cache.keep(sheet);
    return sheet;
  }

  #copy(canvas: HTMLCanvasElement, sheet: Sheet, x: number, y: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    gl.bindTexture(gl.TEXTURE_2D, sheet.texture);
    resetUnpacking(gl);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
  }
}
