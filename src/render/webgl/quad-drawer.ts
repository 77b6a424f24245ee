import type { Rgba } from "../../core/color.ts";
import type { Affine } from "../../grid/affine.ts";
import { Program, Variants } from "./program.ts";
import { type Span, VERTEX_BYTES } from "./quad-list.ts";
import { QUAD_FRAGMENT_SHADER, QUAD_VERTEX_SHADER } from "./quad-shader.ts";
import type { Target } from "./target.ts";

/** A buffer of quads, with the vertex array that reads it. */
export interface QuadBuffer {
  readonly buffer: WebGLBuffer;
  readonly array: WebGLVertexArrayObject;
}

/** How quads are coloured and sampled. */
export interface QuadStyle {
  opacity: number;
  tint: Rgba | undefined;
  smooth: boolean;
  /** Whether the picture repeats along its own x and y. */
  repeatX: boolean;
  repeatY: boolean;
}

const TURNED = 1;
const REPEAT = 2;
const TINTED = 4;
const BLEND_SHIFT = 3;

/** Draws buffers of quads. */
export class QuadDrawer {
  readonly #gl: WebGL2RenderingContext;
  readonly #target: Target;
  readonly #programs: Variants;
  readonly #indices: WebGLBuffer;
  #indexedQuads = 0;

  constructor(gl: WebGL2RenderingContext, target: Target) {
    this.#gl = gl;
    this.#target = target;
    this.#indices = gl.createBuffer();
    this.#programs = new Variants((key) => {
      const defines = {
        TURNED: key & TURNED,
        REPEAT: key & REPEAT,
        TINTED: key & TINTED,
        BLEND: key >> BLEND_SHIFT,
      };
      return new Program(gl, QUAD_VERTEX_SHADER, QUAD_FRAGMENT_SHADER, defines);
    });
  }

  createBuffer(): QuadBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    const array = gl.createVertexArray();
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    gl.vertexAttribPointer(0, 4, gl.FLOAT, false, VERTEX_BYTES, 0);
    gl.vertexAttribPointer(1, 4, gl.UNSIGNED_SHORT, false, VERTEX_BYTES, 16);
    gl.vertexAttribPointer(2, 4, gl.UNSIGNED_BYTE, true, VERTEX_BYTES, 24);
    gl.vertexAttribPointer(3, 2, gl.UNSIGNED_SHORT, false, VERTEX_BYTES, 28);
    for (let attribute = 0; attribute < 4; attribute++) gl.enableVertexAttribArray(attribute);
    return { buffer, array };
  }

  deleteBuffer({ buffer, array }: QuadBuffer): void {
    this.#gl.deleteVertexArray(array);
    this.#gl.deleteBuffer(buffer);
  }

  /** Readies the shader. `toTarget` leads from the quads' positions, plus `origin`, to the target's pixels. */
  prepare(
    { opacity, tint, smooth, repeatX, repeatY }: QuadStyle,
    turned: boolean,
    toTarget: Affine,
  ): Program {
    const gl = this.#gl;
    const features = (turned ? TURNED : 0) | (repeatX || repeatY ? REPEAT : 0) | (tint ? TINTED : 0);
    const program = this.#programs.use(features | (this.#target.shaderBlend << BLEND_SHIFT));
    this.#target.setToClip(program.at("toClip"), toTarget);
    gl.uniform2f(program.at("origin"), 0, 0);
    gl.uniform1f(program.at("opacity"), opacity);
    if (tint) {
      gl.uniform4f(program.at("tint"), tint[0], tint[1], tint[2], tint[3]);
      // Lightening a smoothed picture would give it a pale rim.
      gl.uniform1f(program.at("lighten"), smooth ? 0 : 1);
    }
    if (features & REPEAT) gl.uniform2f(program.at("repeat"), Number(repeatX), Number(repeatY));
    return program;
  }

  /** Draws a buffer with the program that `prepare` gave. */
  draw(program: Program, { array }: QuadBuffer, spans: readonly Span[], smooth: boolean): void {
    const gl = this.#gl;
    gl.bindVertexArray(array);
    let first = 0;
    for (const { sheet, count } of spans) {
      if (first + count > this.#indexedQuads) this.#growIndices(first + count);
      this.#target.bindArt(sheet.texture, smooth);
      gl.uniform2f(program.at("texelSize"), 1 / sheet.width, 1 / sheet.height);
      gl.drawElements(gl.TRIANGLES, count * 6, gl.UNSIGNED_INT, first * 24);
      first += count;
    }
    this.#target.blank = false;
  }

  delete(): void {
    this.#programs.delete();
    this.#gl.deleteBuffer(this.#indices);
  }

  #growIndices(quads: number): void {
    this.#indexedQuads = Math.max(1024, quads * 2);
    const corners = [0, 1, 2, 2, 1, 3];
    const indices = Uint32Array.from(
      { length: this.#indexedQuads * 6 },
      (_, i) => Math.floor(i / 6) * 4 + corners[i % 6]!,
    );
    this.#gl.bufferData(this.#gl.ELEMENT_ARRAY_BUFFER, indices, this.#gl.STATIC_DRAW);
  }
}
