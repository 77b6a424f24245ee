import { COLOR_SHADER } from "../quads/color-shader.ts";

/** Covers one page. It has no attributes: the corners come from the vertex's number. */
export const GRID_VERTEX_SHADER = /* glsl */ `
uniform mat3 toClip;
// Left, top, right and bottom, in whole pixels of the map, so that pages that touch leave no crack.
uniform vec4 area;
// From the space of area to the page's own pixels.
uniform vec2 toPage;

out vec2 position;

void main() {
  vec2 corner = vec2(gl_VertexID % 2 == 0 ? area.x : area.z, gl_VertexID < 2 ? area.y : area.w);
  position = corner + toPage;
  gl_Position = vec4((toClip * vec3(corner, 1.0)).xy, 0.0, 1.0);
}
`;

/**
 * Composites `layers` grid-aligned layers in one pass. Each cell of `ids` holds, for four layers, a slot of the
 * atlas: its column in the low byte and its row in the high one. Flips, tilesets and animation are already in the
 * slots, and slot 0 is blank, so there is nothing here to decode or test. The tile size is a constant, and the plain
 * variant reads no uniform at all. `SMOOTH` switches filtering on, and `STYLED` colours and opacities.
 */
export function gridFragmentShader(layers: number): string {
  const steps = Array.from({ length: layers }, (_, layer) => {
    const channel = "xyzw"[layer % 4]!;
    const fetch = layer % 4 === 0 ? `fetchSlots(cell, ${layer / 4});\n  ` : "";
    return `${fetch}over(ivec2(slotsX.${channel}, slotsY.${channel}), ${layer});`;
  });

  return /* glsl */ `
const ivec2 TILE = ivec2(TILE_WIDTH, TILE_HEIGHT);

uniform usampler2DArray ids;
uniform sampler2D art;
uniform vec2 texelSize;
uniform vec4 tints[${layers}];
uniform vec4 flashes[${layers}];
uniform float lighten[${layers}];
uniform float opacity;

in vec2 position;
out vec4 result;
${COLOR_SHADER}
ivec4 slotsX;
ivec4 slotsY;
ivec2 pixelInTile;
vec2 pointInTile;
vec4 sum = vec4(0.0);

void fetchSlots(ivec2 cell, int group) {
  uvec4 slots = texelFetch(ids, ivec3(cell, group), 0);
  slotsX = ivec4(slots & 255u) * TILE.x;
  slotsY = ivec4(slots >> 8) * TILE.y;
}

void over(ivec2 slot, int layer) {
#if SMOOTH
  vec4 color = textureLod(art, (vec2(slot) + pointInTile) * texelSize, 0.0);
#else
  vec4 color = texelFetch(art, slot + pixelInTile, 0);
#endif
#if STYLED
  color = flashed(tinted(color, tints[layer], lighten[layer]), flashes[layer]);
#endif
  sum = color + sum * (1.0 - color.a);
}

void main() {
  ivec2 pixel = ivec2(clamp(position, vec2(0.0), vec2(TILE * PAGE_CELLS - 1)));
  ivec2 cell = ivec2(uvec2(pixel) / uvec2(TILE));
  pixelInTile = pixel - cell * TILE;
  // Staying half a texel inside keeps the next slot from ever showing.
  pointInTile = clamp(position - vec2(cell * TILE), vec2(0.5), vec2(TILE) - 0.5);
  ${steps.join("\n  ")}
#if STYLED
  result = blended(sum, opacity);
#else
  result = blended(sum, 1.0);
#endif
}
`;
}
