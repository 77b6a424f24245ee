import type { SheetTexture } from "../quads/sheets.ts";
import type { DrawStats } from "../renderer.ts";
import { UNIT } from "./program.ts";

/** Makes a blank 2D texture, and leaves it bound on the active unit. */
export function createTexture(
  gl: WebGL2RenderingContext,
  width: number,
  height: number,
  format: number = gl.RGBA8,
): WebGLTexture {
  const texture = gl.createTexture();
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height);
  return texture;
}

/** Each setting of uploads that we change. We need them all at 0, but for the alignment. */
export const UNPACK_SETTINGS = [
  "UNPACK_ALIGNMENT",
  "UNPACK_FLIP_Y_WEBGL",
  "UNPACK_PREMULTIPLY_ALPHA_WEBGL",
  "UNPACK_ROW_LENGTH",
  "UNPACK_IMAGE_HEIGHT",
  "UNPACK_SKIP_PIXELS",
  "UNPACK_SKIP_ROWS",
  "UNPACK_SKIP_IMAGES",
] as const;

/** The texture of a sheet. */
export class ArtTexture implements SheetTexture {
  readonly handle: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #stats: DrawStats;
  readonly #readyUploads: () => void;

  constructor(
    gl: WebGL2RenderingContext,
    width: number,
    height: number,
    stats: DrawStats,
    readyUploads: () => void,
  ) {
    this.#readyUploads = readyUploads;
    this.#gl = gl;
    this.#stats = stats;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    this.handle = createTexture(gl, width, height);
  }

  put(canvas: HTMLCanvasElement, x: number, y: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    this.#readyUploads();
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
    this.#stats.uploads++;
  }

  delete(): void {
    this.#gl.deleteTexture(this.handle);
  }
}
