import { TilewrightError } from "../../core/errors.ts";

/** Values for a shader's `#define`s. */
export type Defines = Record<string, number>;

// Phones corrupt tile ids unless integers and samplers are highp too.
const PRECISION = ["float", "int", "sampler2D", "usampler2DArray"]
  .map((type) => `precision highp ${type};\n`)
  .join("");

/** The texture unit that each sampler uses. */
export const UNIT = { art: 0, ids: 1, backdrop: 2 } as const;

/** A linked shader program. */
export class Program {
  readonly #gl: WebGL2RenderingContext;
  readonly #handle: WebGLProgram;
  readonly #uniforms = new Map<string, WebGLUniformLocation | null>();

  constructor(gl: WebGL2RenderingContext, vertex: string, fragment: string, defines: Defines) {
    this.#gl = gl;
    const handle = (this.#handle = gl.createProgram());
    const head = Object.entries(defines)
      .map(([name, value]) => `#define ${name} ${value}\n`)
      .join("");
    const shaders = [vertex, fragment].map((source, index) => {
      const shader = gl.createShader(index === 0 ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)!;
      gl.shaderSource(shader, `#version 300 es\n${head}${PRECISION}${source}`);
      gl.compileShader(shader);
      gl.attachShader(handle, shader);
      return shader;
    });
    gl.linkProgram(handle);
    const failed = !gl.getProgramParameter(handle, gl.LINK_STATUS) && !gl.isContextLost();
    const log = failed
      ? [...shaders.map((shader) => gl.getShaderInfoLog(shader)), gl.getProgramInfoLog(handle)].join("")
      : "";
    for (const shader of shaders) gl.deleteShader(shader);
    if (failed)
      throw new TilewrightError(
        "unavailable",
        `This GPU refused a shader; use the canvas renderer instead. ${log}`,
      );

    this.use();
    for (const [name, unit] of Object.entries(UNIT)) gl.uniform1i(this.at(name), unit);
  }

  use(): this {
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
    this.#gl.deleteProgram(this.#handle);
  }
}

/** The variants of one shader, each compiled when first used and with only the features that it needs. */
export class Variants {
  readonly #programs = new Map<number, Program>();
  readonly #build: (key: number) => Program;

  constructor(build: (key: number) => Program) {
    this.#build = build;
  }

  use(key: number): Program {
    let program = this.#programs.get(key);
    if (!program) this.#programs.set(key, (program = this.#build(key)));
    return program.use();
  }

  delete(): void {
    for (const program of this.#programs.values()) program.delete();
  }
}
