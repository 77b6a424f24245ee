import {
  type Geometry,
  GlProgram,
  Matrix,
  Mesh,
  Shader,
  Texture,
  type TextureSource,
  UniformGroup,
} from "pixi.js";
import { withHead } from "../quads/color-shader.ts";
import {
  ART_SAMPLERS,
  MAX_SHIFTS,
  QUAD_FRAGMENT_SHADER,
  quadDefines,
  quadVertexShader,
} from "../quads/quad-shader.ts";

// Pixi fills these in from the container's place in the scene. Its colours are premultiplied.
const VERTEX_SHADER = quadVertexShader(/* glsl */ `
uniform mat3 uProjectionMatrix;
uniform mat3 uWorldTransformMatrix;
uniform mat3 uTransformMatrix;
uniform vec4 uWorldColorAlpha;
uniform vec4 uColor;

vec2 toClipSpace(vec3 position) {
  return (uProjectionMatrix * uWorldTransformMatrix * uTransformMatrix * position).xy;
}

vec4 hostColor() {
  // The step is always 1. Pixi warns of an attribute that a variant does not read.
  vec4 host = uWorldColorAlpha * uColor * step(0.0, cornerFlash.a);
  return vec4(host.rgb / max(host.a, 1e-6), host.a);
}
`);

const programs = new Map<number, GlProgram>();

function programOf(variant: number): GlProgram {
  let program = programs.get(variant);
  if (!program) {
    const [vertex, fragment] = [VERTEX_SHADER, QUAD_FRAGMENT_SHADER].map((source) =>
      withHead(source, quadDefines(variant)),
    );
    programs.set(
      variant,
      (program = new GlProgram({ name: "tilewright", vertex: vertex!, fragment: fragment! })),
    );
  }
  return program;
}

function createUniforms(): UniformGroup {
  return new UniformGroup({
    toTarget: { type: "mat3x3<f32>", value: new Matrix() },
    opacity: { type: "f32", value: 1 },
    lighten: { type: "f32", value: 0 },
    layerTinted: { type: "f32", value: 0 },
    tint: { type: "vec4<f32>", value: new Float32Array(4) },
    layerFlash: { type: "vec4<f32>", value: new Float32Array(4) },
    origin: { type: "vec2<f32>", value: new Float32Array(2) },
    repeat: { type: "vec2<f32>", value: new Float32Array(2) },
    shifts: { type: "vec2<f32>", value: new Float32Array(MAX_SHIFTS * 2), size: MAX_SHIFTS },
    texelSizes: {
      type: "vec2<f32>",
      value: new Float32Array(ART_SAMPLERS.length * 2),
      size: ART_SAMPLERS.length,
    },
  });
}

/** The quad shader's uniforms. */
export interface QuadUniforms extends Record<
  "tint" | "layerFlash" | "origin" | "repeat" | "shifts" | "texelSizes",
  Float32Array
> {
  toTarget: Matrix;
  opacity: number;
  lighten: number;
  layerTinted: number;
}

/** One draw call of the quad shader. */
export class QuadMesh extends Mesh<Geometry, Shader> {
  readonly uniforms: QuadUniforms;
  readonly #shader: Shader;

  constructor(geometry: Geometry) {
    const group = createUniforms();
    const samplers = Object.fromEntries(
      [...ART_SAMPLERS, "backdrop"].map((name) => [name, Texture.EMPTY.source]),
    );
    const shader = new Shader({ glProgram: programOf(0), resources: { group, ...samplers } });
    super({ geometry, shader, label: "Tiles", eventMode: "none" });
    this.uniforms = group.uniforms as unknown as QuadUniforms;
    this.#shader = shader;
  }

  setVariant(variant: number): void {
    this.#shader.glProgram = programOf(variant);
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
