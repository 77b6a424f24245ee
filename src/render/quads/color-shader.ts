import { BLEND_MODES } from "../../core/layer.ts";

const mode = (name: (typeof BLEND_MODES)[number]): string => `BLEND == ${BLEND_MODES.indexOf(name)}`;

/** Beyond the blend modes: normal blending of colours that are multiplied by a shade, which takes the backdrop's sampler. */
export const SHADED = 13;
/** And to multiply the backdrop's colours but keep its alpha, where blending is off. */
export const MODULATE = 14;

/** GLSL for `place`, which takes a position from the uniform `toTarget` to `gl_Position`. It follows the host's part. */
export const PLACE_SHADER = /* glsl */ `
#if BLEND == ${SHADED}
uniform mat3 toShade;
out vec2 inShade;
#endif

void place(vec3 position) {
#if BLEND == ${SHADED}
  inShade = (toShade * vec3(position.xy, 1.0)).xy;
#endif
  gl_Position = vec4(toClipSpace(position), 0.0, 1.0);
}
`;

/**
 * GLSL for `tinted`, `flashed` and `blended`, which both fragment shaders use. Colours are premultiplied.
 * `BLEND` is the index of a blend mode that needs the backdrop, or 0 where the GPU's own blending will do.
 *
 * As in Tiled, `lighten` at 1 makes half-transparent pixels come out lighter, and `add` caps the sum before it applies the opacity.
 * A comment inside any shader would be downloaded with it.
 */
export const COLOR_SHADER = /* glsl */ `
vec4 tinted(vec4 color, vec4 tint, float lighten) {
  vec3 rgb = mix(color.rgb, (color.rgb + 1.0 - color.a) * color.a, lighten);
  return vec4(rgb * tint.rgb, color.a) * tint.a;
}

vec4 flashed(vec4 color, vec4 flash) {
  return vec4(mix(color.rgb, flash.rgb * color.a, flash.a), color.a);
}

#if BLEND == 0
vec4 blended(vec4 color, float opacity) {
  return color * opacity;
}
#elif BLEND == ${SHADED}
uniform sampler2D backdrop;
in vec2 inShade;

vec4 blended(vec4 color, float opacity) {
  return color * opacity * textureLod(backdrop, inShade, 0.0);
}
#else
uniform sampler2D backdrop;

vec3 hardLight(vec3 under, vec3 over) {
  return mix(2.0 * under * over, 1.0 - 2.0 * (1.0 - under) * (1.0 - over), step(0.5, over));
}

vec3 combine(vec3 under, vec3 over) {
#if ${mode("multiply")}
  return under * over;
#elif ${mode("overlay")}
  return hardLight(over, under);
#elif ${mode("darken")}
  return min(under, over);
#elif ${mode("lighten")}
  return max(under, over);
#elif ${mode("color-dodge")}
  return min(under / max(1.0 - over, 1e-6), 1.0);
#elif ${mode("color-burn")}
  return 1.0 - min((1.0 - under) / max(over, 1e-6), 1.0);
#elif ${mode("hard-light")}
  return hardLight(under, over);
#elif ${mode("soft-light")}
  vec3 lifted = mix(((16.0 * under - 12.0) * under + 4.0) * under, sqrt(under), step(0.25, under));
  return under + (2.0 * over - 1.0) * mix(under * (1.0 - under), lifted - under, step(0.5, over));
#elif ${mode("difference")}
  return abs(under - over);
#else
  return under + over - 2.0 * under * over;
#endif
}

vec4 blended(vec4 color, float opacity) {
  vec4 under = texelFetch(backdrop, ivec2(gl_FragCoord.xy), 0);
#if ${mode("add")}
  return min(color, 1.0 - under) * opacity;
#elif BLEND == ${MODULATE}
  return under * color;
#else
  vec3 both = combine(min(under.rgb / max(under.a, 1e-6), 1.0), min(color.rgb / max(color.a, 1e-6), 1.0));
  return vec4(mix(color.rgb, both * color.a, under.a), color.a) * opacity;
#endif
}
#endif
`;

// Phones corrupt tile ids unless integers and samplers are highp too.
const PRECISION = ["float", "int", "sampler2D"].map((type) => `precision highp ${type};\n`).join("");

/** Values for a shader's `#define`s. */
export type Defines = Record<string, number>;

/** A shader's whole text. */
export function withHead(source: string, defines: Defines): string {
  const head = Object.entries(defines).map(([name, value]) => `#define ${name} ${value}\n`);
  return `#version 300 es\n${head.join("")}${PRECISION}${source}`;
}
