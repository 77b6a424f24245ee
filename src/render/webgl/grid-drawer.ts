import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import { type Affine, identity, multiply } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { GridDrawer, IdTexture, SlotPicture } from "../grid-pass/grid-device.ts";
import { gridDefines, gridFragmentShader, gridVertexShader } from "../grid-pass/grid-shader.ts";
import { type GridStyle, MAX_PASS_LAYERS } from "../grid-pass/grid-style.ts";
import { PAGE_CELLS } from "../grid-pass/id-page.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import type { Device } from "./device.ts";
import { NO_HOST, Program, UNIT, Variants } from "./program.ts";
import { type ArtTexture, createTexture } from "./texture.ts";

interface GlIds extends IdTexture {
  readonly handle: WebGLTexture;
}

/** The corners of a box, as two triangles. */
export const BOX_CORNERS = [0, 0, 1, 0, 0, 1, 0, 1, 1, 0, 1, 1] as const;
const UNIT_BOX: Rect = { x: 0, y: 0, width: 1, height: 1 };

const IDENTITY = identity();

/** The key of the program that copies a sheet. No variant has it, since each has a layer. */
const COPY = 0;
const COPY_SHADER = /* glsl */ `
uniform sampler2D art;
uniform ivec2 size;

in vec2 position;
out vec4 result;

void main() {
  ivec2 texel = ivec2(position);
  result = texelFetch(art, texel - size * ivec2(greaterThanEqual(texel, size)), 0);
}
`;

/** Draws pages with the grid shader. */
export class GlGridDrawer implements GridDrawer {
  readonly #device: Device;
  readonly #programs: Variants;
  readonly #box: { buffer: WebGLBuffer; array: WebGLVertexArrayObject };
  readonly #boxes: { buffer: WebGLBuffer; array: WebGLVertexArrayObject };
  readonly #whole = emptyRect();
  #program: Program | undefined;
  #blank: GlIds | undefined;

  constructor(device: Device) {
    const { gl } = (this.#device = device);
    this.#programs = new Variants((key) => {
      const fragment = key === COPY ? COPY_SHADER : gridFragmentShader(key);
      return new Program(gl, gridVertexShader(NO_HOST), fragment, { ...gridDefines(key), HOSTED: 0 });
    });
    this.#boxes = createCorners(gl);
    this.#box = createCorners(gl);
    gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(BOX_CORNERS), gl.STATIC_DRAW);
  }

  createIds(groups: number): GlIds {
    const { gl, target, stats } = this.#device;
    gl.activeTexture(gl.TEXTURE0 + UNIT.ids);
    const handle = createTexture(gl, PAGE_CELLS * 2, PAGE_CELLS * groups);
    return {
      handle,
      put(bytes, col, row, width) {
        gl.activeTexture(gl.TEXTURE0 + UNIT.ids);
        gl.bindTexture(gl.TEXTURE_2D, handle);
        target.readyUploads();
        gl.texSubImage2D(
          gl.TEXTURE_2D,
          0,
          col * 2,
          row,
          width * 2,
          CHUNK_SIZE,
          gl.RGBA,
          gl.UNSIGNED_BYTE,
          bytes,
        );
        stats.uploads++;
      },
      delete: () => gl.deleteTexture(handle),
    };
  }

  paintSlots(atlas: GpuSheet, slots: readonly SlotPicture[]): void {
    const { target, batch, sheets } = this.#device;
    target.intoSheet(atlas, () => {
      const matrix = identity();
      batch.begin(1, undefined, false);
      // The last frame may show where the next has nothing.
      batch.quads.setColor(0);
      for (const { x, y, width, height, stale } of slots)
        if (stale)
          batch.quads.addRect(sheets.white(), UNIT_BOX, { a: width, b: 0, c: 0, d: height, e: x, f: y });
      batch.quads.setColor(1);
      for (const { x, y, height, pose } of slots)
        if (pose)
          batch.add(pose.source, multiply({ ...identity(), e: x, f: y + height }, pose.transform, matrix));
      batch.flush();
    });
  }

  warm(variant: number): void {
    this.#programs.get(variant);
  }

  prepare(variant: number, style: GridStyle, atlas: GpuSheet, toTarget: Affine): void {
    const { gl } = this.#device;
    const { layers, smooth } = style;
    const program = this.#use(variant, atlas, smooth, toTarget);
    if (smooth) gl.uniform2f(program.at("texelSize"), 1 / atlas.width, 1 / atlas.height);
    if (style.styled) {
      gl.uniform1f(program.at("opacity"), style.opacity);
      gl.uniform4fv(program.at("tints"), style.tints, 0, layers * 4);
      gl.uniform4fv(program.at("flashes"), style.flashes, 0, layers * 4);
      gl.uniform1fv(program.at("lighten"), style.lighten, 0, layers);
    }
    gl.activeTexture(gl.TEXTURE0 + UNIT.ids);
  }

  draw(ids: IdTexture, area: Rect, toPage: Point): void {
    this.#draw(ids, this.#box.array, area, toPage, 0, 1);
  }

  /** Sends the corners of `count` areas, each as in `BOX_CORNERS`, for `drawBoxes`. */
  sendBoxes(corners: Float32Array, count: number): void {
    const { gl } = this.#device;
    gl.bindBuffer(gl.ARRAY_BUFFER, this.#boxes.buffer);
    gl.bufferData(gl.ARRAY_BUFFER, corners, gl.STREAM_DRAW, 0, count * BOX_CORNERS.length);
  }

  /** Draws many areas of a page at once. */
  drawBoxes(ids: IdTexture, toPage: Point, first: number, count: number): void {
    this.#draw(ids, this.#boxes.array, UNIT_BOX, toPage, first, count);
  }

  /** A page with nothing on it. */
  blankIds(): IdTexture {
    return (this.#blank ??= this.createIds(MAX_PASS_LAYERS / 4));
  }

  /** Covers the target with a sheet, starting from one of its pixels and wrapping round its edges. */
  copy(sheet: GpuSheet, from: Point): void {
    const { gl, target } = this.#device;
    this.#use(COPY, sheet, false, IDENTITY);
    gl.uniform2i(this.#program!.at("size"), sheet.width, sheet.height);
    this.#whole.width = target.width;
    this.#whole.height = target.height;
    this.#draw(undefined, this.#box.array, this.#whole, from, 0, 1);
  }

  delete(): void {
    const { gl } = this.#device;
    this.#blank?.delete();
    this.#programs.delete();
    for (const { buffer, array } of [this.#box, this.#boxes]) {
      gl.deleteVertexArray(array);
      gl.deleteBuffer(buffer);
    }
  }

  #use(key: number, sheet: GpuSheet, smooth: boolean, toTarget: Affine): Program {
    const { target } = this.#device;
    const program = (this.#program = this.#programs.get(key).use());
    target.willCover();
    target.bindArt((sheet.texture as ArtTexture).handle, smooth);
    target.setToClip(program, toTarget);
    return program;
  }

  #draw(
    ids: IdTexture | undefined,
    array: WebGLVertexArrayObject,
    area: Rect,
    toPage: Point,
    first: number,
    count: number,
  ): void {
    const { gl, stats } = this.#device;
    gl.bindVertexArray(array);
    gl.uniform4f(this.#program!.at("area"), area.x, area.y, area.width, area.height);
    gl.uniform2f(this.#program!.at("toPage"), toPage.x, toPage.y);
    if (ids) gl.bindTexture(gl.TEXTURE_2D, (ids as GlIds).handle);
    gl.drawArrays(gl.TRIANGLES, first * 6, count * 6);
    stats.drawCalls++;
  }
}

/** Makes a buffer of corners, and leaves it bound. */
function createCorners(gl: WebGL2RenderingContext): { buffer: WebGLBuffer; array: WebGLVertexArrayObject } {
  const buffer = gl.createBuffer();
  const array = gl.createVertexArray();
  gl.bindVertexArray(array);
  gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
  gl.vertexAttribPointer(0, 2, gl.FLOAT, false, 0, 0);
  gl.enableVertexAttribArray(0);
  return { buffer, array };
}
