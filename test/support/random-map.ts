import * as fc from "fast-check";
import { clearTints, TileLayer, TileMap, Tileset, tintCells } from "tilewright";
import { noise } from "./canvas.ts";

const int = (min, max) => fc.integer({ min, max });

export const layouts = fc
  .record({
    orientation: fc.constantFrom(
      "orthogonal",
      "orthogonal",
      "isometric",
      "staggered",
      "hexagonal",
      "oblique",
    ),
    tileWidth: int(4, 12).map((half) => half * 2),
    tileHeight: int(4, 12).map((half) => half * 2),
    renderOrder: fc.constantFrom("right-down", "right-up", "left-down", "left-up"),
    staggerAxis: fc.constantFrom("x", "y"),
    staggerIndex: fc.constantFrom("odd", "even"),
    hexSideLength: int(0, 3).map((half) => half * 2),
    skewX: int(-4, 4),
    skewY: int(-4, 4),
  })
  .map((layout) => ({ ...layout, infinite: true }));

/** Gids 1 to 4 fit the grid, and 5 to 8 are oversized. Tiles 2 and 6 are animated. */
export const gids = fc.oneof(
  fc.constant(0),
  int(1, 4),
  int(1, 8),
  fc.tuple(int(1, 8), int(0, 3)).map(([id, flips]) => id + flips * 2 ** 30),
);

/** Fills of regions round the origin, in one of three layers. */
export const edits = fc.record({
  layer: int(0, 2),
  gid: gids,
  col: int(-24, 20),
  row: int(-24, 20),
  width: int(1, 20),
  height: int(1, 20),
});

export const mapPlans = fc.record({
  layout: layouts,
  big: fc.record({ width: int(5, 70), height: int(5, 70), offsetX: int(-20, 20), offsetY: int(-20, 20) }),
  edits: fc.array(edits, { minLength: 3, maxLength: 12 }),
});

export function applyEdit(map, { layer, gid, ...region }) {
  map.layers[layer].fill(gid, region);
}

/** Tints of regions round the origin, given whole or as lists of cells. One with no `own` clears them. */
export const tints = fc.record({
  layer: int(0, 2),
  region: fc
    .record({ col: int(-18, 4), row: int(-18, 4), width: int(1, 34), height: int(1, 34) })
    .chain((region) =>
      fc.constantFrom(region, { col: region.col >> 2, row: region.row >> 2, width: 2, height: 1 }),
    ),
  listed: fc.boolean(),
  own: fc.option(
    fc.record({
      tint: fc.constantFrom(undefined, "#f80", "#4080ff", "#ff40c0c0"),
      opacity: fc.constantFrom(1, 1, 0.5, 0),
    }),
  ),
});

export function applyTint(map, { layer, region, listed, own }) {
  const { col, row, width, height } = region;
  const cells = listed
    ? Array.from({ length: width * height }, (_, at) => ({
        col: col + (at % width),
        row: row + Math.floor(at / width),
      }))
    : region;
  if (own) tintCells(map.layers[layer], cells, own);
  else clearTints(map.layers[layer], cells);
}

export function buildMap({ layout, big: { width, height, ...offset }, edits: fills }) {
  const { tileWidth, tileHeight } = layout;
  const tilesets = [
    new Tileset({ image: noise(tileWidth * 2, tileHeight * 2, 1), tileWidth, tileHeight }),
    new Tileset({ image: noise(width * 2, height * 2, 2), tileWidth: width, tileHeight: height, ...offset }),
  ];
  for (const tileset of tilesets) tileset.setAnimation(1, { tiles: [1, 2, 3], fps: 10 });
  const map = new TileMap({ ...layout, tilesets });
  for (const name of ["a", "b", "c"]) map.addLayer(new TileLayer(name));
  for (const fill of fills) applyEdit(map, fill);
  return map;
}
