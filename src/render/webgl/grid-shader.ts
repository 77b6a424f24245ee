import { COLOR_SHADER } from "./color-shader.ts";

/** Covers one page. It has no attributes: the corners come from the vertex's number. */
export const GRID_VERTEX_SHADER = /* glsl */ `
uniform mat3 toClip;
uniform vec4 area;

void main() {
  vec2 corner = vec2(gl_VertexID % 2 == 0 ? area.x : area.z, gl_VertexID < 2 ? area.y : area.w);
  gl_Position = vec4((toClip * vec3(corner, 1.0)).xy, 0.0, 1.0);
}
`;

/**
 * Composites `layers` grid-aligned layers in one pass. Each cell of `ids` holds, for four layers, a slot of the
 * atlas: its column in the low byte and its row in the high one. Flips, tilesets and animation are already in the
 * slots, and slot 0 is blank, so there is nothing here to decode or test. `STYLED` switches tints and opacities on.
 */
export function gridFragmentShader(layers: number): string {
  const steps = Array.from({ length: layers }, (_, layer) => {
    const channel = "xyzw"[layer % 4]!;
    const fetch = layer % 4 === 0 ? `fetchSlots(cell, ${layer / 4}, inTile);\n  ` : "";
    return `${fetch}over(vec2(slotsX.${channel}, slotsY.${channel}), ${layer});`;
  });

  return /* glsl */ `
uniform usampler2DArray ids;
uniform sampler2D art;
uniform mat3 toCells;
uniform vec4 cellBounds;
uniform vec2 slotSize;
uniform vec2 halfTexel;
uniform vec4 tints[${layers}];
uniform float lighten[${layers}];
uniform float opacity;

out vec4 result;
${COLOR_SHADER}
vec4 slotsX;
vec4 slotsY;
vec4 sum = vec4(0.0);

void fetchSlots(ivec2 cell, int group, vec2 inTile) {
  uvec4 slots = texelFetch(ids, ivec3(cell, group), 0);
  slotsX = vec4(ivec4(slots & 255u)) * slotSize.x + inTile.x;
  slotsY = vec4(ivec4(slots >> 8)) * slotSize.y + inTile.y;
}

void over(vec2 at, int layer) {
  vec4 color = textureLod(art, at, 0.0);
#if STYLED
  color = tinted(color, tints[layer], lighten[layer]);
#endif
  sum = color + sum * (1.0 - color.a);
}

void main() {
  // From the pixel's own position rather than a varying, which is too coarse when zoomed far in.
  vec2 position = clamp((toCells * vec3(gl_FragCoord.xy, 1.0)).xy, cellBounds.xy, cellBounds.zw);
  ivec2 cell = ivec2(position);
  vec2 inTile = clamp(fract(position) * slotSize, halfTexel, slotSize - halfTexel);
  ${steps.join("\n  ")}
  result = blended(sum, opacity);
}
`;
}
