import { type Geometry, Matrix, UniformGroup } from "pixi.js";
import {
  ART_SAMPLERS,
  MAX_SHIFTS,
  QUAD_FRAGMENT_SHADER,
  quadDefines,
  quadVertexShader,
} from "../quads/quad-shader.ts";
import { pixiHost, ShaderMesh, variantsOf } from "./shader-mesh.ts";

/** The program of a variant of the quad shader. */
export const quadProgram = variantsOf((key) => ({
  vertex: quadVertexShader(pixiHost("step(0.0, cornerFlash.a)")),
  fragment: QUAD_FRAGMENT_SHADER,
  defines: quadDefines(key),
}));

function createUniforms(): UniformGroup {
  return new UniformGroup({
    toTarget: { type: "mat3x3<f32>", value: new Matrix() },
    toShade: { type: "mat3x3<f32>", value: new Matrix() },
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
  toShade: Matrix;
  opacity: number;
  lighten: number;
  layerTinted: number;
}

/** Makes a mesh for one draw call of the quad shader. */
export function createQuadMesh(geometry: Geometry): ShaderMesh<QuadUniforms> {
  return new ShaderMesh(geometry, quadProgram(0), createUniforms(), [...ART_SAMPLERS, "backdrop"]);
}
