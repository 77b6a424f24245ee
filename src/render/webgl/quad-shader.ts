import { COLOR_SHADER } from "./color-shader.ts";

/** How many animations one mesh can play without being rebuilt, plus one for tiles that are still. */
export const MAX_SHIFTS = 32;

/** Draws textured quads: meshes, objects and images. */
export const QUAD_VERTEX_SHADER = /* glsl */ `
layout(location = 0) in vec4 corner; // position, then texel
layout(location = 1) in vec4 cornerBounds; // the picture's rectangle in its texture
layout(location = 2) in vec4 cornerColor;
layout(location = 3) in vec2 cornerFlags; // index into shifts, then whether it is turned

uniform mat3 toClip;
uniform float opacity;
// Whole pixels, added before the transform, so that meshes that touch get the very same corners and leave no crack.
uniform vec2 origin;
// From each animation's first frame to its current one, in texels.
uniform vec2 shifts[${MAX_SHIFTS}];

out vec2 texel;
out vec4 bounds;
out vec4 color;
out float turned;

void main() {
  vec2 shift = shifts[int(cornerFlags.x)];
  texel = corner.zw + shift;
  bounds = cornerBounds + shift.xyxy;
  color = vec4(cornerColor.rgb, cornerColor.a * opacity);
  turned = cornerFlags.y;
  gl_Position = vec4((toClip * vec3(corner.xy + origin, 1.0)).xy, 0.0, 1.0);
}
`;

/** `TURNED`, `REPEAT` and `TINTED` switch features on. */
export const QUAD_FRAGMENT_SHADER = /* glsl */ `
uniform sampler2D art;
uniform vec2 texelSize;
uniform vec2 repeat;
uniform vec4 tint;
uniform float lighten;

in vec2 texel;
in vec4 bounds;
in vec4 color;
in float turned;
out vec4 result;
${COLOR_SHADER}
void main() {
  vec2 at = texel;
#if REPEAT
  at = mix(at, bounds.xy + mod(at - bounds.xy, round(bounds.zw - bounds.xy)), repeat);
#endif
  // Staying half a texel inside keeps a neighbour in the sheet from ever showing.
  vec4 sampled = textureLod(art, clamp(at, bounds.xy + 0.5, bounds.zw - 0.5) * texelSize, 0.0);
#if TURNED
  // A turned picture is drawn as the upright box round it.
  vec2 inside = step(bounds.xy, at) * step(at, bounds.zw);
  sampled *= 1.0 - turned * (1.0 - inside.x * inside.y);
#endif
#if TINTED
  sampled = tinted(sampled, tint, lighten);
#endif
  result = blended(sampled * vec4(color.rgb, 1.0), color.a);
}
`;
