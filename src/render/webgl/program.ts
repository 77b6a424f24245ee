import { TilewrightError } from "../../core/errors.ts";
import { type Defines, withHead } from "../quads/color-shader.ts";
import { ART_SAMPLERS } from "../quads/quad-shader.ts";

/** The texture unit that each sampler uses. Further art follows on from `art`. */
export const UNIT = { ids: 0, backdrop: 1, art: 2 } as const;

/** How many texture units are used, counted from the first. */
export const UNIT_COUNT = UNIT.art + ART_SAMPLERS.length;

/** The part of a vertex shader that a host would supply. */
export const NO_HOST = /* glsl */ `
vec2 toClipSpace(vec3 position) { return position.xy; }
vec4 hostColor() { return vec4(1.0); }
`;

/** A shader program. The GPU compiles it in its own time, and is first waited for when it is used. */
export class Program {
  readonly defines: Defines;
  readonly #gl: WebGL2RenderingContext;
  readonly #handle: WebGLProgram;
  readonly #uniforms = new Map<string, WebGLUniformLocation | null>();
  #unchecked: WebGLShader[] | undefined;

  constructor(gl: WebGL2RenderingContext, vertex: string, fragment: string, defines: Defines) {
    this.defines = defines;
    this.#gl = gl;
    const handle = (this.#handle = gl.createProgram());
    this.#unchecked = [vertex, fragment].map((source, index) => {
      const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, withHead(source, defines));
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    });
    gl.linkProgram(handle);
    gl.flush();
  }

  use(): this {
    if (this.#unchecked) this.#finish(this.#unchecked);
    this.#gl.useProgram(this.#handle);
    return this;
  }

  /** The location of a uniform, or null if this variant does not use it. */
  at(name: string): WebGLUniformLocation | null {
    let location = this.#uniforms.get(name);
    if (location === undefined)
      this.#uniforms.set(name, (location = this.#gl.getUniformLocation(this.#handle, name)));
    return location;
  }

  delete(): void {
    this.#deleteShaders();
    this.#gl.deleteProgram(this.#handle);
  }

  #finish(shaders: readonly WebGLShader[]): void {
    const gl = this.#gl;
    if (!gl.getProgramParameter(this.#handle, gl.LINK_STATUS) && !gl.isContextLost()) {
      const log = [
        ...shaders.map((shader) => gl.getShaderInfoLog(shader)),
        gl.getProgramInfoLog(this.#handle),
      ];
      throw new TilewrightError(
        "unavailable",
        `This GPU refused a shader; use the canvas renderer instead. ${log.join("")}`,
      );
    }
    this.#deleteShaders();
    gl.useProgram(this.#handle);
    for (const [name, unit] of Object.entries(UNIT)) gl.uniform1i(this.at(name), unit);
    ART_SAMPLERS.forEach((name, slot) => gl.uniform1i(this.at(name), UNIT.art + slot));
  }

  #deleteShaders(): void {
    for (const shader of this.#unchecked ?? []) this.#gl.deleteShader(shader);
    this.#unchecked = undefined;
  }
}

/** The variants of one shader, each compiled when first asked for and with only the features that it needs. */
export class Variants {
  readonly #programs = new Map<number, Program>();
  readonly #build: (key: number) => Program;

  constructor(build: (key: number) => Program) {
    this.#build = build;
  }

  get(key: number): Program {
    let program = this.#programs.get(key);
    if (!program) this.#programs.set(key, (program = this.#build(key)));
    return program;
  }

  delete(): void {
    for (const program of this.#programs.values()) program.delete();
  }
}
