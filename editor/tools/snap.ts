import { cellToGround, groundToCell, type Point } from "tilewright";
import type { LayerSpace } from "../stage/layer-space.ts";
import { settings } from "./tool.ts";

/** The nearest place for an object. With `flip`, as when Ctrl is held, snapping is off if it was on, and on if it was off. */
export function snap({ map }: LayerSpace, { x, y }: Point, flip: boolean): Point {
  const step = flip ? Number(settings.snap.peek() === 0) : settings.snap.peek();
  if (step === 0) return { x: Math.round(x), y: Math.round(y) };
  if (map.orientation !== "staggered" && map.orientation !== "hexagonal") {
    const round = (value: number, size: number): number => Math.round(value / size) * size + 0;
    return { x: round(x, map.cellWidth * step), y: round(y, map.cellHeight * step) };
  }
  const { col, row } = groundToCell(map, map.x + x * map.scale, map.y + y * map.scale);
  const centre = cellToGround(map, col, row);
  return { x: (centre.x - map.x) / map.scale, y: (centre.y - map.y) / map.scale };
}

/** A measure without the noise that a trip to the screen and back leaves in it. */
export function tidy(value: number): number {
  return Math.round(value * 1000) / 1000 + 0;
}
