import type { Affine } from "../../grid/affine.ts";
import type { QuadBuffer, QuadDrawer, QuadStyle } from "../quads/gpu.ts";
import { QUAD_WORDS, quadIndices, type QuadList, type QuadSpan, VERTEX_BYTES } from "../quads/quad-list.ts";
import {
  ART_SAMPLERS,
  QUAD_ATTRIBUTES,
  QUAD_FRAGMENT_SHADER,
  quadDefines,
  quadVariant,
  quadVertexShader,
} from "../quads/quad-shader.ts";
import type { DrawStats } from "../renderer.ts";
import { NO_HOST, Program, Variants } from "./program.ts";
import type { Target } from "./target.ts";
import type { ArtTexture } from "./texture.ts";

const VERTEX_SHADER = quadVertexShader(NO_HOST);
const WHITE = [1, 1, 1, 1] as const;
const CLEAR = [0, 0, 0, 0] as const;

interface GlBuffer extends QuadBuffer {
  readonly array: WebGLVertexArrayObject;
}

/** Draws buffers of quads. */
export class GlDrawer implements QuadDrawer {
  readonly #gl: WebGL2RenderingContext;
  readonly #target: Target;
  readonly #stats: DrawStats;
  readonly #programs: Variants;
  readonly #indices: WebGLBuffer;
  readonly #stream: GlBuffer;
  readonly #texelSizes = new Float32Array(ART_SAMPLERS.length * 2);
  #indexedQuads = 0;
  #program: Program | undefined;
  #smooth = false;
  #samplers = 1;

  constructor(gl: WebGL2RenderingContext, target: Target, stats: DrawStats) {
    this.#gl = gl;
    this.#target = target;
    this.#stats = stats;
    this.#indices = gl.createBuffer();
    this.#stream = this.createBuffer(gl.STREAM_DRAW);
    this.#programs = new Variants(
      (key) => new Program(gl, VERTEX_SHADER, QUAD_FRAGMENT_SHADER, quadDefines(key)),
    );
    // Nearly every map needs the plain one, so it can be compiled while the map loads.
    this.#programs.get(0);
  }

  createBuffer(usage: number = this.#gl.STATIC_DRAW): GlBuffer {
    const gl = this.#gl;
    const buffer = gl.createBuffer();
    const array = gl.createVertexArray();
    const types = { 4: gl.FLOAT, 2: gl.UNSIGNED_SHORT, 1: gl.UNSIGNED_BYTE };
    gl.bindVertexArray(array);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.#indices);
    let offset = 0;
    Object.values(QUAD_ATTRIBUTES).forEach((bytes, location) => {
      gl.vertexAttribPointer(location, 4, types[bytes], bytes === 1, VERTEX_BYTES, offset);
      gl.enableVertexAttribArray(location);
      offset += 4 * bytes;
    });
    return {
      array,
      upload: ({ words, count }: QuadList) => {
        gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
        gl.bufferData(gl.ARRAY_BUFFER, words, usage, 0, count * QUAD_WORDS);
        this.#stats.uploads++;
      },
      delete() {
        gl.deleteVertexArray(array);
        gl.deleteBuffer(buffer);
      },
    };
  }

  borrowBuffer(): QuadBuffer {
    return this.#stream;
  }

  prepare(style: QuadStyle, needs: number, toTarget: Affine): void {
    const gl = this.#gl;
    const { opacity, coloring, smooth, repeatX, repeatY } = style;
    const program = (this.#program = this.#programs
      .get(quadVariant(style, needs, this.#target.shaderBlend))
      .use());
    this.#smooth = smooth;
    this.#samplers = program.defines.SHEETS!;
    this.#target.setToClip(program, toTarget);
    gl.uniform1f(program.at("opacity"), opacity);
    if (program.defines.COLORED) {
      gl.uniform4fv(program.at("tint"), coloring?.tint ?? WHITE);
      gl.uniform4fv(program.at("layerFlash"), coloring?.flash ?? CLEAR);
      gl.uniform1f(program.at("layerTinted"), coloring?.tint ? 1 : 0);
      // Lightening a smoothed picture would give it a pale rim.
      gl.uniform1f(program.at("lighten"), smooth ? 0 : 1);
    }
    if (program.defines.REPEAT) gl.uniform2f(program.at("repeat"), Number(repeatX), Number(repeatY));
  }

  draw(
    buffer: QuadBuffer,
    spans: readonly QuadSpan[],
    originX: number,
    originY: number,
    shifts?: Float32Array,
    shiftCount = 0,
  ): void {
    const gl = this.#gl;
    const program = this.#program!;
    gl.uniform2f(program.at("origin"), originX, originY);
    if (shiftCount > 2) gl.uniform2fv(program.at("shifts"), shifts!, 0, shiftCount);
    gl.bindVertexArray((buffer as GlBuffer).array);
    let first = 0;
    for (const { sheets, count } of spans) {
      if (first + count > this.#indexedQuads) {
        this.#indexedQuads = Math.max(1024, (first + count) * 2);
        gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, quadIndices(this.#indexedQuads), gl.STATIC_DRAW);
      }
      // A sampler with no sheet gets the first, since what its unit holds might be the texture being drawn into.
      for (let slot = 0; slot < this.#samplers; slot++) {
        const { texture, width, height } = sheets[slot] ?? sheets[0]!;
        this.#target.bindArt((texture as ArtTexture).handle, this.#smooth, slot);
        this.#texelSizes[slot * 2] = 1 / width;
        this.#texelSizes[slot * 2 + 1] = 1 / height;
      }
      gl.uniform2fv(program.at("texelSizes"), this.#texelSizes, 0, this.#samplers * 2);
      gl.drawElements(gl.TRIANGLES, count * 6, gl.UNSIGNED_INT, first * 24);
      this.#stats.drawCalls++;
      first += count;
    }
    this.#target.blank = false;
  }

  delete(): void {
    this.#programs.delete();
    this.#stream.delete();
    this.#gl.deleteBuffer(this.#indices);
  }
}
