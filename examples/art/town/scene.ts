import { countCorners, type Corners } from "../kit/corners.ts";
import { roll } from "../kit/noise.ts";
import { Pixels, TILE } from "../kit/pixels.ts";
import type { Prop } from "../kit/prop.ts";
import { grassTile, paintCobbles, paintDirt, paintUndergrowth } from "./terrain.ts";
import { paintWater } from "./water.ts";

/** A prop and the cell of its top left corner. */
export interface Placement {
  readonly prop: Prop;
  readonly column: number;
  readonly row: number;
}

/** What a map is painted from. */
export interface Blueprint {
  readonly width: number;
  readonly height: number;
  /** The terrain at each corner of a cell, where `~` is water. */
  readonly terrain: readonly string[];
  readonly placements: readonly Placement[];
}

/** Paints the ground of one cell. */
export type Floor = (column: number, row: number, frame: number, blueprint: Blueprint) => Pixels;

/** The layers that are drawn, from the bottom up. */
export const LAYER_NAMES = ["Ground", "Details", "Objects", "Overhead"] as const;

/** The name of a layer that is drawn. */
export type LayerName = (typeof LAYER_NAMES)[number];

/** One frame of a map: a picture of the whole map for each layer. */
export type Scene = Record<LayerName, Pixels>;

const LAYER_OF_MARK: Record<string, LayerName> = { "^": "Overhead", _: "Details", "=": "Details" };

/** Paints one frame of a map. */
export function paintScene(blueprint: Blueprint, floor: Floor, frame: number): Scene {
  const blank = (): Pixels => new Pixels(blueprint.width * TILE, blueprint.height * TILE);
  const scene = { Ground: blank(), Details: blank(), Objects: blank(), Overhead: blank() };
  for (const [column, row] of cells(blueprint))
    scene.Ground.draw(floor(column, row, frame, blueprint), column * TILE, row * TILE);
  for (const { prop, column, row } of blueprint.placements) {
    if (prop.shadow) scene.Details.draw(prop.shadow, column * TILE, row * TILE);
  }
  const foot = ({ prop, row }: Placement): number => row + prop.footprint.length;
  for (const placement of blueprint.placements.toSorted((a, b) => foot(a) - foot(b)))
    paintProp(scene, placement, frame);
  return scene;
}

/** What keeps a walker out of a cell, if anything does. */
export function obstacleAt(
  blueprint: Blueprint,
  column: number,
  row: number,
): "wall" | "low" | "water" | undefined {
  const marks = new Set(
    blueprint.placements.map((at) => at.prop.footprint[row - at.row]?.[column - at.column]),
  );
  const isWater = countCorners(cornersOf(blueprint, "~", column, row)) >= 2;
  if (marks.has("#")) return "wall";
  return marks.has("+") ? "low" : isWater && !marks.has("=") ? "water" : undefined;
}

/** Every cell of the map, in reading order. */
export function cells({ width, height }: Blueprint): [column: number, row: number][] {
  return Array.from({ length: width * height }, (_, index) => [index % width, Math.floor(index / width)]);
}

function cornersOf({ terrain }: Blueprint, terrains: string, column: number, row: number): Corners {
  const holds = (dx: number, dy: number): boolean =>
    terrains.includes(terrain[row + dy]?.[column + dx] ?? ".");
  return [holds(0, 0), holds(1, 0), holds(0, 1), holds(1, 1)];
}

/** A tile of open ground. */
export function paintTerrain(column: number, row: number, frame: number, blueprint: Blueprint): Pixels {
  const corners = (terrains: string): Corners => cornersOf(blueprint, terrains, column, row);
  const isAll = (terrains: string): boolean => corners(terrains).every(Boolean);
  const isAny = (terrains: string): boolean => corners(terrains).some(Boolean);
  // Only the commonest tiles come in variants, which keeps the sheet small.
  const variant = isAll("#") || !isAny("#") ? roll(7, column, row) : 0;
  const tile = grassTile(isAll(".") ? variant : 0);
  paintUndergrowth(tile, corners(","));
  paintDirt(tile, corners(":#"), variant);
  paintCobbles(tile, corners("#"), variant);
  if (isAny("~")) paintWater(tile, corners("~"), variant, frame);
  return tile;
}

function paintProp(scene: Scene, { prop, column, row }: Placement, frame: number): void {
  const art = prop.frames[frame % prop.frames.length];
  if (!art) return;
  prop.footprint.forEach((marks, y) => {
    marks.split("").forEach((mark, x) => {
      const layer = scene[LAYER_OF_MARK[mark] ?? "Objects"];
      layer.draw(art.crop(x * TILE, y * TILE), (column + x) * TILE, (row + y) * TILE);
    });
  });
}
