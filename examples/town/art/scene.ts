import { countCorners, type Corners } from "./corners.ts";
import { HEIGHT, PLACEMENTS, TERRAIN, WIDTH, type Placement } from "./layout.ts";
import { roll } from "./noise.ts";
import { Pixels, TILE } from "./pixels.ts";
import { grassTile, paintCobbles, paintDirt, paintUndergrowth } from "./terrain.ts";
import { paintWater } from "./water.ts";

/** The layers that are drawn, from the bottom up. */
export const LAYER_NAMES = ["Ground", "Details", "Objects", "Overhead"] as const;

/** The name of a layer that is drawn. */
export type LayerName = (typeof LAYER_NAMES)[number];

/** One frame of the town: a picture of the whole map for each layer. */
export type Scene = Record<LayerName, Pixels>;

const LAYER_OF_MARK: Record<string, LayerName> = { "^": "Overhead", _: "Details", "=": "Details" };

/** Paints one frame of the town. */
export function paintScene(frame: number): Scene {
  const blank = (): Pixels => new Pixels(WIDTH * TILE, HEIGHT * TILE);
  const scene = { Ground: blank(), Details: blank(), Objects: blank(), Overhead: blank() };
  for (const [column, row] of cells())
    scene.Ground.draw(groundTile(column, row, frame), column * TILE, row * TILE);
  for (const { prop, column, row } of PLACEMENTS) {
    if (prop.shadow) scene.Details.draw(prop.shadow, column * TILE, row * TILE);
  }
  const foot = ({ prop, row }: Placement): number => row + prop.plan.length;
  for (const placement of PLACEMENTS.toSorted((a, b) => foot(a) - foot(b)))
    paintProp(scene, placement, frame);
  return scene;
}

/** Whether a walker is kept out of a cell. */
export function isBlocked(column: number, row: number): boolean {
  const marks = new Set(PLACEMENTS.map((at) => at.prop.plan[row - at.row]?.[column - at.column]));
  const isWater = countCorners(cornersOf("~", column, row)) >= 2;
  return marks.has("#") || (isWater && !marks.has("="));
}

/** Every cell of the map, in reading order. */
export function cells(): [column: number, row: number][] {
  return Array.from({ length: WIDTH * HEIGHT }, (_, index) => [index % WIDTH, Math.floor(index / WIDTH)]);
}

function cornersOf(terrains: string, column: number, row: number): Corners {
  const holds = (dx: number, dy: number): boolean =>
    terrains.includes(TERRAIN[row + dy]?.[column + dx] ?? ".");
  return [holds(0, 0), holds(1, 0), holds(0, 1), holds(1, 1)];
}

function groundTile(column: number, row: number, frame: number): Pixels {
  const corners = (terrains: string): Corners => cornersOf(terrains, column, row);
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
  prop.plan.forEach((marks, y) => {
    marks.split("").forEach((mark, x) => {
      const layer = scene[LAYER_OF_MARK[mark] ?? "Objects"];
      layer.draw(art.crop(x * TILE, y * TILE), (column + x) * TILE, (row + y) * TILE);
    });
  });
}
