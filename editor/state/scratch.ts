// Maps to work things out on, so that the library's ways of painting serve where the real map must not change.

import { type Cell, cellToGround, groundToCell, type MapTileset, TileLayer, TileMap } from "tilewright";

/** What tells one grid from another. */
export type Grid = Pick<
  TileMap,
  | "orientation"
  | "tileWidth"
  | "tileHeight"
  | "renderOrder"
  | "staggerAxis"
  | "staggerIndex"
  | "hexSideLength"
  | "skewX"
  | "skewY"
>;

/** How many gids there are, without their flips. */
export const ID_COUNT = 2 ** 28;

const kept = new WeakMap<TileMap, { tilesets: readonly MapTileset[]; layer: TileLayer }>();

/** A map's grid, as plain data. */
export function gridOf(map: Grid): Grid {
  const { orientation, tileWidth, tileHeight, renderOrder } = map;
  const { staggerAxis, staggerIndex, hexSideLength, skewX, skewY } = map;
  return {
    orientation,
    tileWidth,
    tileHeight,
    renderOrder,
    staggerAxis,
    staggerIndex,
    hexSideLength,
    skewX,
    skewY,
  };
}

/** Whether every other row or column of a grid is shifted. */
export function isStaggered({ orientation }: Grid): boolean {
  return orientation === "staggered" || orientation === "hexagonal";
}

/** A new layer with no edges and no tilesets, on a grid. */
export function blankLayer(grid: Grid): TileLayer {
  return new TileMap({ ...gridOf(grid), infinite: true }).addLayer(new TileLayer(""));
}

/** An empty layer with no edges, whose gids mean what they do in a map. The next call for that map empties it again. */
export function scratchLayer(map: TileMap): TileLayer {
  const { tilesets } = map;
  let scratch = kept.get(map);
  if (scratch?.tilesets !== tilesets) {
    kept.set(map, (scratch = { tilesets, layer: blankLayer(map) }));
    for (const { tileset, firstgid } of tilesets) scratch.layer.map!.addTileset(tileset, firstgid);
  }
  scratch.layer.fill(0);
  return scratch.layer;
}

/** A cell moved as far as one is from another. It goes by the ground, since staggered rows are not all alike. */
export function shifted(map: TileMap, cell: Cell, from: Cell, to: Cell): Cell {
  const own = cellToGround(map, cell.col, cell.row);
  const [a, b] = [cellToGround(map, from.col, from.row), cellToGround(map, to.col, to.row)];
  return groundToCell(map, own.x + b.x - a.x, own.y + b.y - a.y);
}
