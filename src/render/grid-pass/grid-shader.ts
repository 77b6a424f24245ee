import type { TileMap } from "../../core/tile-map.ts";
import { COLOR_SHADER, type Defines, PLACE_SHADER } from "../quads/color-shader.ts";
import { type GridStyle, MAX_PASS_LAYERS, TINTED_STEP } from "./grid-style.ts";
import { PAGE_CELLS } from "./id-page.ts";

// A variant's key: the number of layers, these flags, and multiples of these units.
const STYLED = 32;
const SMOOTH = 64;
const BLEND_UNIT = 128;
const WIDTH_UNIT = 2 ** 11;
const HEIGHT_UNIT = 2 ** 23;

/** The key of the variant that has just the features in use. */
export function gridVariant(
  { tileWidth, tileHeight }: TileMap,
  { layers, styled, smooth }: GridStyle,
  shaderBlend: number,
): number {
  const features = (styled ? STYLED : 0) + (smooth ? SMOOTH : 0) + shaderBlend * BLEND_UNIT;
  return layers + features + tileWidth * WIDTH_UNIT + tileHeight * HEIGHT_UNIT;
}

/** The `#define`s of a variant. */
export function gridDefines(key: number): Defines {
  return {
    LAYERS: key % STYLED || 1,
    STYLED: key & STYLED,
    SMOOTH: key & SMOOTH,
    BLEND: Math.floor((key % WIDTH_UNIT) / BLEND_UNIT),
    TILE_WIDTH: Math.floor((key % HEIGHT_UNIT) / WIDTH_UNIT),
    TILE_HEIGHT: Math.floor(key / HEIGHT_UNIT),
  };
}

/**
 * Covers an area of one page. `host` is as for the quad shader, but its colour counts only where `HOSTED` is 1.
 *
 * - `corner` runs from 0 to 1 across the area.
 * - `area` is its left, top, width and height, in pixels of the map.
 * - `toPage` leads from those to the page's own pixels.
 */
export const gridVertexShader = (host: string): string => /* glsl */ `
layout(location = 0) in vec2 corner;

uniform mat3 toTarget;
uniform vec4 area;
uniform vec2 toPage;

out vec2 position;
#if HOSTED
flat out vec4 hostTint;
#endif
${host}${PLACE_SHADER}
void main() {
  vec2 point = area.xy + corner * area.zw;
  position = point + toPage;
#if HOSTED
  hostTint = hostColor();
#endif
  place(toTarget * vec3(point, 1.0));
}
`;

/**
 * Composites the grid-aligned layers of a variant in one pass. `ids` is a plain RGBA texture, which any host can
 * hold. It has a square of cells for each four layers, one below another, and two texels for each cell. Each pair of
 * bytes is the column and row of a slot of the atlas. Flips, tilesets and animation are already in the slots, and
 * slot 0 is blank, so there is nothing here to decode or test. The tile size is a constant, and the plain variant
 * reads no uniform at all. `SMOOTH` switches filtering on, and `STYLED` colours and opacities.
 *
 * A host fades each layer by itself. `pointInTile` stays half a texel inside, so that the next slot never shows.
 */
export function gridFragmentShader(key: number): string {
  const steps = Array.from({ length: key % STYLED }, (_, layer) => {
    // WebGL 1 takes only constants for these indices.
    const style = `tints[${layer}], lighten[${layer}], flashes[${layer}]`;
    if (layer % 2 === 1) return `over(slots.zw, ${style});`;
    const texel = `ivec2(cell.x * 2 + ${(layer % 4) / 2}, cell.y + ${(layer >> 2) * PAGE_CELLS})`;
    return `slots = ivec4(texelFetch(ids, ${texel}, 0) * 255.0 + 0.5) * TILE.xyxy;\n  over(slots.xy, ${style});`;
  });

  return /* glsl */ `
const ivec2 TILE = ivec2(TILE_WIDTH, TILE_HEIGHT);

uniform sampler2D ids;
uniform sampler2D art;
uniform vec2 texelSize;
uniform vec4 tints[${MAX_PASS_LAYERS}];
uniform vec4 flashes[${MAX_PASS_LAYERS}];
uniform float lighten[${MAX_PASS_LAYERS}];
uniform float opacity;

in vec2 position;
#if HOSTED
flat in vec4 hostTint;
#endif
out vec4 result;
${COLOR_SHADER}
ivec2 pixelInTile;
vec2 pointInTile;
vec4 sum = vec4(0.0);

void over(ivec2 slot, vec4 tint, float lift, vec4 flash) {
#if SMOOTH
  vec4 color = textureLod(art, (vec2(slot) + pointInTile) * texelSize, 0.0);
#else
  vec4 color = texelFetch(art, slot + pixelInTile, 0);
#endif
#if STYLED
  color = flashed(tinted(color, tint, lift), flash);
#endif
#if HOSTED && LAYERS > 1
  color *= hostTint.a;
#endif
  sum = color + sum * (1.0 - color.a);
}

void main() {
  ivec2 pixel = ivec2(clamp(position, vec2(0.0), vec2(TILE * ${PAGE_CELLS} - 1)));
  ivec2 cell = ivec2(uvec2(pixel) / uvec2(TILE));
  pixelInTile = pixel - cell * TILE;
  pointInTile = clamp(position - vec2(cell * TILE), vec2(0.5), vec2(TILE) - 0.5);
  ivec4 slots;
  ${steps.join("\n  ") || TINTED_STEP}
  float shown = 1.0;
#if STYLED
  shown = opacity;
#endif
#if HOSTED
  sum.rgb *= hostTint.rgb;
  if (LAYERS == 1) shown *= hostTint.a;
#endif
  result = blended(sum, shown);
}
`;
}
