import { lerp, tilingNoise } from "./noise.ts";
import { TILE } from "./pixels.ts";

/** Whether a terrain holds a tile's top left, top right, bottom left and bottom right corner. */
export type Corners = readonly [boolean, boolean, boolean, boolean];

/** How far a pixel is inside a terrain: 0 well outside, 0.5 on its edge, 1 well inside. */
export type Coverage = (x: number, y: number) => number;

/** The shape of a transition tile, which meets any tile that shares two of its corners. */
export function coverage(corners: Corners, roughness: number, seed: number, bulge = 0): Coverage {
  const [topLeft, topRight, bottomLeft, bottomRight] = corners;
  return (x, y) => {
    const [u, v] = [fraction(x), fraction(y)];
    const smooth = lerp(lerp(+topLeft, +topRight, u), lerp(+bottomLeft, +bottomRight, u), v);
    // The bulge fades out at the border, so variants of a tile can stand in for each other.
    const swell = bulge * Math.sin(Math.PI * u) * Math.sin(Math.PI * v);
    return smooth + 4 * smooth * (1 - smooth) * (roughness * tilingNoise(x, y, seed) + swell);
  };
}

/** How many of a tile's corners a terrain holds. */
export function countCorners(corners: Corners): number {
  return corners.filter(Boolean).length;
}

function fraction(pixel: number): number {
  return Math.min(1, Math.max(0, (pixel + 0.5) / TILE));
}
