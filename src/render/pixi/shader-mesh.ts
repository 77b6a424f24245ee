import {
  type Geometry,
  GlProgram,
  Mesh,
  Shader,
  Texture,
  type TextureSource,
  type UniformGroup,
} from "pixi.js";
import { type Defines, withHead } from "../quads/color-shader.ts";

/**
 * The host's part of a vertex shader. Pixi fills it in from the container's place in the scene, with premultiplied
 * colours. Pixi warns of an attribute that a variant does not read, so `one` is an expression that reads any such.
 */
export const pixiHost = (one = "1.0"): string => /* glsl */ `
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec4 uColor;

vec2 toClipSpace(vec3 position) {
  return (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * position).xy;
}

vec4 hostColor() {
  vec4 host = uWorldColorAlpha * uColor * ${one};
  return vec4(host.rgb / max(host.a, 1e-6), host.a);
}
`;

/** Gives the program of each variant of a shader, which all containers share. */
export function variantsOf(
  describe: (key: number) => { vertex: string; fragment: string; defines: Defines },
): (key: number) => GlProgram {
  const programs = new Map<number, GlProgram>();
  return (key) => {
    if (!programs.has(key)) {
      const { vertex, fragment, defines } = describe(key);
      const sources = { vertex: withHead(vertex, defines), fragment: withHead(fragment, defines) };
      programs.set(key, new GlProgram({ name: "tilewright", ...sources }));
    }
    return programs.get(key)!;
  };
}

/** One draw call of one of our shaders. */
export class ShaderMesh<Uniforms> extends Mesh<Geometry, Shader> {
  readonly uniforms: Uniforms;
  readonly #shader: Shader;

  constructor(geometry: Geometry, glProgram: GlProgram, group: UniformGroup, samplers: readonly string[]) {
    const blank = Object.fromEntries(samplers.map((name) => [name, Texture.EMPTY.source]));
    const shader = new Shader({ glProgram, resources: { group, ...blank } });
    super({ geometry, shader, label: "Tiles", eventMode: "none" });
    this.uniforms = group.uniforms as Uniforms;
    this.#shader = shader;
  }

  setProgram(program: GlProgram): void {
    this.#shader.glProgram = program;
  }

  setSampler(name: string, source: TextureSource = Texture.EMPTY.source): void {
    const resources = this.#shader.resources as Record<string, TextureSource>;
    if (resources[name] !== source) resources[name] = source;
  }

  override destroy(): void {
    super.destroy();
    this.#shader.destroy();
  }
}
