import { CHUNK_SIZE } from "../core/chunk-pool.ts";
import { badArgument, checkWhole, quote } from "../core/errors.ts";
import { intersectRegions, type Region } from "../core/geometry.ts";
import { checkArea, checkRegion, type TileLayer } from "../core/tile-layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { gridOf } from "../grid/grid-of.ts";
import { axesOf } from "./paint/axes.ts";
import { chunksOfAll, isWithin } from "./copy-cells.ts";

/**
 * Makes a region of a finite map the whole of it. The region may reach beyond the map, on any side. Tiles and the data of
 * cells outside it go; objects and images move with the cells, and all stay.
 *
 * @example resizeMap(map, { col: -4, row: 0, width: map.width + 8, height: map.height }); // 4 more on each side
 */
export function resizeMap(map: TileMap, region: Region): void {
  const { bounds, staggerAxis } = checkMap(map);
  const { col, row, width, height } = checkRegion(region);
  checkWhole("A map's width", width, 1);
  checkWhole("A map's height", height, 1);
  checkArea(region);
  if (!bounds) throw badArgument("An infinite map has no size to change.");
  if (axesOf(map).staggered && (staggerAxis === "x" ? col : row) % 2 !== 0)
    throw badArgument(
      `A staggered map keeps its shape only if it moves by an even number of ${staggerAxis === "x" ? "columns" : "rows"}.`,
    );
  const layers = map.allLayers();
  const linked = layers.find((layer) => layer.type === "tile" && layer.link);
  if (linked)
    throw badArgument(
      `Layer ${quote(linked.name)} is linked, so a resize would change its source. Unlink it first.`,
    );
  if (col === 0 && row === 0 && width === bounds.width && height === bounds.height) return;

  const grid = gridOf(map);
  const anchor = { x: grid.anchorX(col, row), y: grid.anchorY(col, row) };
  const [from, to] = [grid.outline(col, row)[0]!, grid.outline(0, 0)[0]!];
  setMapSize(map, width, height);
  const resized = gridOf(map);
  for (const layer of layers) {
    if (layer.type === "tile") shiftCells(layer, region);
    if (layer.type === "object") {
      for (const object of layer.objects)
        Object.assign(object, { x: object.x + to.x - from.x, y: object.y + to.y - from.y });
    }
    if (layer.type === "image") {
      layer.offsetX += resized.anchorX(0, 0) - anchor.x;
      layer.offsetY += resized.anchorY(0, 0) - anchor.y;
    }
  }
}

/** Changes a map's size, and forgets the size that its file gave each layer. */
export function setMapSize(map: TileMap, width: number, height: number): void {
  map.setSize(width, height);
  for (const layer of map.allLayers())
    if (layer.type === "tile" && layer.retained)
      for (const key of ["x", "y", "width", "height"]) delete layer.retained[key];
}

function shiftCells(layer: TileLayer, region: Region): void {
  const moves = region.col !== 0 || region.row !== 0;
  const chunks = chunksOfAll(layer)
    .map((chunk) => ({ chunk, kept: intersectRegions(chunk, region) }))
    .filter(({ kept }) => moves || kept.width < CHUNK_SIZE || kept.height < CHUNK_SIZE)
    .map(({ chunk, kept }) => ({ chunk, kept, gids: layer.read(kept) }));
  const data = layer.allData();
  const zeros = new Uint32Array(CHUNK_SIZE);
  for (const { chunk } of chunks) layer.chunks.write(chunk, zeros, 0, 0);
  for (const { col, row } of data) layer.putData(col, row, undefined);
  for (const { kept, gids } of chunks)
    layer.write({ ...kept, col: kept.col - region.col, row: kept.row - region.row }, gids);
  for (const cell of data)
    if (isWithin(region, cell.col, cell.row))
      layer.setData(cell.col - region.col, cell.row - region.row, cell.data);
}
