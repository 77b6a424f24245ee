import type { MapLayout } from "../../core/map-layout.ts";
import type { Instance } from "./instance.ts";
import type { Level } from "./levels.ts";

/** The one grid on which all of a level's layers lie. */
export function layoutOf(
  level: Level,
  layers: readonly Instance[],
): Pick<MapLayout, "tileWidth" | "width" | "height"> {
  const tiled = layers.filter(({ type }) => type !== "Entities");
  const cell = cellOf(tiled.length > 0 ? tiled : layers);
  let { width, height } = level;
  // A grid that is shifted left or up needs one more column or row to reach the level's far edge.
  for (const { grid, columns, rows, shift } of tiled) {
    width = Math.max(width, Math.min(columns * grid, level.width - shift[0]));
    height = Math.max(height, Math.min(rows * grid, level.height - shift[1]));
  }
  return { tileWidth: cell, width: Math.ceil(width / cell), height: Math.ceil(height / cell) };
}

/** Values need whole cells to collide. Art can lie anywhere, so it makes cells finer only where it divides them. */
function cellOf(layers: readonly Instance[]): number {
  const grids = layers.map(({ grid }) => grid).toSorted((a, b) => a - b);
  const ofValues = layers.reduce((cell, { type, grid }) => (type === "IntGrid" ? gcd(cell, grid) : cell), 0);
  return grids.find((grid) => ofValues % grid === 0) ?? (ofValues || 16);
}

function gcd(a: number, b: number): number {
  return b === 0 ? a : gcd(b, a % b);
}
