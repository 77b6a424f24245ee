import { checkFinite } from "../core/errors.ts";
import { type Point, type Rect, type Region, uniteRegions } from "../core/geometry.ts";
import { completeLayout } from "../core/map-layout.ts";
import { TileMap } from "../core/tile-map.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { gridOf } from "../grid/grid-of.ts";
import { viewOf } from "../grid/map-view.ts";
import { boxAround, cornersOf } from "../grid/rect.ts";

/** What a world loads round: a `Camera`, or a rectangle of the ground. */
export type WorldView =
  | {
      readonly width: number;
      readonly height: number;
      screenToGround(map: TileMap, x: number, y: number): Point;
    }
  | Readonly<Rect>;

/** Moves a map on the ground so that the origin of its picture is at a point of the world's picture. */
export function placeMap(map: TileMap, { x, y }: Readonly<Point>): void {
  const { axes, fromGround } = viewOf(map);
  const ground = transformPoint(invert(axes), x + fromGround.e, y + fromGround.f);
  map.x = tidy(ground.x);
  map.y = tidy(ground.y);
}

/** The rectangle that a map's cells take in the world's picture. */
export function areaOfMap(map: TileMap): Rect {
  const { axes, fromGround } = viewOf(map);
  const origin = transformPoint(axes, map.x, map.y);
  const { x, y, width, height } = cellsFrame(map);
  return { x: tidy(x + origin.x - fromGround.e), y: tidy(y + origin.y - fromGround.f), width, height };
}

/** The box of the world's picture that a camera sees, or that holds a rectangle of the ground. */
export function areaOfView(grid: TileMap, view: WorldView): Rect {
  const { axes } = viewOf(grid);
  return boxAround(groundCorners(grid, view).map(({ x, y }) => transformPoint(axes, x, y)));
}

function groundCorners(grid: TileMap, view: WorldView): Point[] {
  if (isCamera(view)) {
    const screen = { x: 0, y: 0, width: view.width, height: view.height };
    return cornersOf(screen).map(({ x, y }) => view.screenToGround(grid, x, y));
  }
  for (const key of ["x", "y", "width", "height"] as const)
    checkFinite(`A view is a camera or a rectangle, whose ${key}`, view?.[key]);
  return cornersOf(view);
}

function isCamera(view: WorldView): view is Exclude<WorldView, Rect> {
  return "screenToGround" in Object(view);
}

/** An empty, infinite map whose cells line up with those of a placed one, with cell (0, 0) near the origin. */
export function gridLike(map: TileMap): TileMap {
  const grid = new TileMap({ ...completeLayout(map), infinite: true, width: 0, height: 0 });
  const step = stepOf(grid);
  // A staggered grid repeats only every second strip.
  const staggered = map.orientation === "staggered" || map.orientation === "hexagonal";
  const across = step.x * (staggered && map.staggerAxis === "x" ? 2 : 1);
  const down = step.y * (staggered && map.staggerAxis === "y" ? 2 : 1);
  grid.x = tidy(map.x - Math.floor(map.x / across) * across);
  grid.y = tidy(map.y - Math.floor(map.y / down) * down);
  return grid;
}

/** Undoes the rounding of a projection, so that maps that touch in the picture touch on the ground. */
function tidy(value: number): number {
  const near = Math.round(value * 1024) / 1024;
  return (Math.abs(near - value) < 1e-7 ? near : value) + 0;
}

/** The rectangle of a map's picture that Tiled gives it in a world: its cells, without image layers or offsets. */
export function cellsFrame(map: TileMap): Rect {
  return gridOf(map).frame(cellsOf(map));
}

/** The ground that a map's cells take. On a staggered grid it is squared off, so that maps that interlock don't overlap. */
export function groundBoxOf(map: TileMap): Rect {
  const { col, row, width, height } = cellsOf(map);
  const { x, y } = stepOf(map);
  const { scale } = map;
  return {
    x: map.x + col * x * scale,
    y: map.y + row * y * scale,
    width: width * x * scale,
    height: height * y * scale,
  };
}

/** A map's cells. Those of an infinite map are the box round its chunks. */
export function cellsOf(map: TileMap): Region {
  let used: Region | undefined = map.bounds;
  for (const layer of used ? [] : map.allLayers()) {
    const region = layer.type === "tile" && layer.usedRegion();
    if (region) used = uniteRegions(used, region);
  }
  return used ?? { col: 0, row: 0, width: 1, height: 1 };
}

/** From one column to the next on the ground, and from one row to the next. */
function stepOf(map: TileMap): Point {
  const corner = (col: number, row: number): Point => gridOf(map).outline(col, row)[0]!;
  return { x: (corner(2, 0).x - corner(0, 0).x) / 2, y: (corner(0, 2).y - corner(0, 0).y) / 2 };
}

/** How far a rectangle is from the nearest of some others, along the axis on which it is farther; negative if they overlap. */
export function gapBetween({ x, y, width, height }: Rect, others: readonly Rect[]): number {
  let nearest = Infinity;
  for (const other of others) {
    const across = Math.max(x - other.x - other.width, other.x - x - width);
    nearest = Math.min(nearest, Math.max(across, y - other.y - other.height, other.y - y - height));
  }
  return nearest;
}
