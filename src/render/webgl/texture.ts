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

/** Each setting of uploads that we change, with the value that we need. */
export function unpackSettings(gl: WebGL2RenderingContext): [name: number, value: number][] {
  const off = [
    gl.UNPACK_FLIP_Y_WEBGL,
    gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL,
    gl.UNPACK_ROW_LENGTH,
    gl.UNPACK_IMAGE_HEIGHT,
    gl.UNPACK_SKIP_PIXELS,
    gl.UNPACK_SKIP_ROWS,
    gl.UNPACK_SKIP_IMAGES,
  ];
  return [[gl.UNPACK_ALIGNMENT, 4], ...off.map((name): [number, number] => [name, 0])];
}

/** Undoes whatever the context's owner may have set that would change an upload. */
export function resetUnpacking(gl: WebGL2RenderingContext): void {
  gl.bindBuffer(gl.PIXEL_UNPACK_BUFFER, null);
  for (const [name, value] of unpackSettings(gl)) gl.pixelStorei(name, value);
}

/** The texture of a sheet. */
export class ArtTexture implements SheetTexture {
  readonly handle: WebGLTexture;
  readonly #gl: WebGL2RenderingContext;
  readonly #stats: DrawStats;

  constructor(gl: WebGL2RenderingContext, width: number, height: number, stats: DrawStats) {
    this.#gl = gl;
    this.#stats = stats;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    this.handle = createTexture(gl, width, height);
  }

  put(canvas: HTMLCanvasElement, x: number, y: number): void {
    const gl = this.#gl;
    gl.activeTexture(gl.TEXTURE0 + UNIT.art);
    gl.bindTexture(gl.TEXTURE_2D, this.handle);
    resetUnpacking(gl);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 1);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, x, y, gl.RGBA, gl.UNSIGNED_BYTE, canvas);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, 0);
    this.#stats.uploads++;
  }

  delete(): void {
    this.#gl.deleteTexture(this.handle);
  }
}
