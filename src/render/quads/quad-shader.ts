import { COLOR_SHADER, type Defines, PLACE_SHADER } from "./color-shader.ts";
import type { QuadStyle } from "./gpu.ts";

/** How many animations one mesh can play without being rebuilt, plus one for tiles that are still. */
export const MAX_SHIFTS = 32;

/** The samplers from which one draw call can take its art. */
export const ART_SAMPLERS = ["art", "art1", "art2", "art3", "art4", "art5", "art6", "art7"];

/** What quads may need of the shader: the box round a turned picture, colours of their own, and more sheets. */
export const NEEDS = { turned: 1, colored: 2, twoSheets: 4, fourSheets: 8, eightSheets: 16 } as const;
const REPEAT = 32;
const BLEND_SHIFT = 6;

/** The key of the variant that has just the features in use. */
export function quadVariant(
  { coloring, repeatX, repeatY }: QuadStyle,
  needs: number,
  shaderBlend: number,
): number {
  return (
    needs | (coloring ? NEEDS.colored : 0) | (repeatX || repeatY ? REPEAT : 0) | (shaderBlend << BLEND_SHIFT)
  );
}

/** The `#define`s of a variant. */
export function quadDefines(key: number): Defines {
  return {
    TURNED: key & NEEDS.turned,
    COLORED: key & NEEDS.colored,
    SHEETS: key & NEEDS.eightSheets ? 8 : key & NEEDS.fourSheets ? 4 : key & NEEDS.twoSheets ? 2 : 1,
    REPEAT: key & REPEAT,
    BLEND: key >> BLEND_SHIFT,
  };
}

/**
 * Draws textured quads: meshes, objects, figures and images. `host` is GLSL for `toClipSpace`, which takes a position
 * from the uniform `toTarget` to clip space, and for `hostColor`, by which everything is multiplied.
 *
 * - `corner` is a position and then a texel, and `cornerBounds` the picture's rectangle in its texture.
 * - `cornerFlags` holds an index into `shifts`, whether it is turned, whether it is tinted, and its sheet; each over 255.
 * - `origin` is whole pixels, added before the transform, so that meshes that touch get the very same corners and leave no crack.
 * - `shifts` leads from each animation's first frame to its current one, in texels.
 */
export const quadVertexShader = (host: string): string => /* glsl */ `
layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 cornerBounds;
layout(location = 2) in vec4 cornerColor;
layout(location = 3) in vec4 cornerFlash;
layout(location = 4) in vec4 cornerFlags;

uniform mat3 toTarget;
uniform float opacity;
uniform vec4 layerFlash;
uniform float layerTinted;
uniform vec2 origin;
uniform vec2 shifts[${MAX_SHIFTS}];

out vec2 texel;
out vec4 bounds;
out vec4 color;
#if COLORED
out vec4 flash;
#endif
#if TURNED || COLORED || SHEETS > 1
out vec3 flags;
#endif
${host}${PLACE_SHADER}
void main() {
  vec4 whole = round(cornerFlags * 255.0);
  vec2 shift = shifts[int(whole.x)];
  texel = corner.zw + shift;
  bounds = cornerBounds + shift.xyxy;
  color = vec4(cornerColor.rgb, cornerColor.a * opacity) * hostColor();
#if COLORED
  flash = layerFlash + cornerFlash;
#endif
#if TURNED || COLORED || SHEETS > 1
  flags = vec3(whole.y, max(whole.z, layerTinted), whole.w);
#endif
  place(toTarget * vec3(corner.xy + origin, 1.0));
}
`;

/** The quad shader's attributes, in the order of a vertex: each has four components, of this many bytes. */
export const QUAD_ATTRIBUTES = {
  corner: 4,
  cornerBounds: 2,
  cornerColor: 1,
  cornerFlash: 1,
  cornerFlags: 1,
} as const;

const eachSheet = (line: (name: string, index: number) => string): string =>
  ART_SAMPLERS.map((name, index) => `#if SHEETS > ${index}\n${line(name, index)}\n#endif`)
    .slice(1)
    .join("\n");

/**
 * `TURNED`, `REPEAT` and `COLORED` switch features on, and `SHEETS` is the number of samplers. A turned picture is drawn as the
 * upright box round it. Sampling stays half a texel inside, so that a neighbour in the sheet never shows.
 */
export const QUAD_FRAGMENT_SHADER = /* glsl */ `
uniform sampler2D art;
${eachSheet((name) => `uniform sampler2D ${name};`)}
uniform vec2 texelSizes[${ART_SAMPLERS.length}];
uniform vec2 repeat;
uniform vec4 tint;
uniform float lighten;

in vec2 texel;
in vec4 bounds;
in vec4 color;
#if COLORED
in vec4 flash;
#endif
#if TURNED || COLORED || SHEETS > 1
in vec3 flags;
#endif
out vec4 result;
${COLOR_SHADER}
vec4 artAt(vec2 at) {
${eachSheet((name, index) => `  if (abs(flags.z - ${index}.0) < 0.5) return textureLod(${name}, at * texelSizes[${index}], 0.0);`)}
  return textureLod(art, at * texelSizes[0], 0.0);
}

void main() {
  vec2 at = texel;
#if REPEAT
  at = mix(at, bounds.xy + mod(at - bounds.xy, round(bounds.zw - bounds.xy)), repeat);
#endif
  vec4 sampled = artAt(clamp(at, bounds.xy + 0.5, bounds.zw - 0.5));
#if TURNED
  vec2 inside = step(bounds.xy, at) * step(at, bounds.zw);
  sampled *= 1.0 - flags.x * (1.0 - inside.x * inside.y);
#endif
#if COLORED
  sampled = flashed(tinted(sampled, tint * vec4(color.rgb, 1.0), lighten * flags.y), flash);
#else
  sampled.rgb *= color.rgb;
#endif
  result = blended(sampled, color.a);
}
`;
