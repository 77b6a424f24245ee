import { CHUNK_SIZE } from "../core/chunk-pool.ts";
import { badArgument, checkWhole, quote } from "../core/errors.ts";
import { type Cell, intersectRegions, type Point, type Region } from "../core/geometry.ts";
import { traitsOf } from "../core/map-formats.ts";
import { completeLayout, type MapLayout } from "../core/map-layout.ts";
import { checkArea, checkRegion, type TileLayer } from "../core/tile-layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { gridOf } from "../grid/grid-of.ts";
import { axesOf } from "./paint/axes.ts";
import { chunksOfAll, isWithin } from "./copy-cells.ts";
import { setValue, valuesOf } from "./values.ts";

/**
 * Makes a region of a finite map the whole of it. The region may reach beyond the map, on any side. Tiles and the data
 * of cells outside it go; objects and images move with the cells, and all stay.
 *
 * Renderers and collision follow the change. A staggered map must move by an even number of its shifted rows or
 * columns, and linked layers must be unlinked first.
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

  const shift = { col: -col, row: -row };
  const onGround = groundShift(map, shift);
  const inPicture = pictureShift(map, { ...completeLayout(map), width, height }, shift);
  setMapSize(map, width, height, shift);
  for (const layer of layers) {
    if (layer.type === "tile") shiftCells(layer, region);
    if (layer.type === "object") {
      for (const object of layer.objects)
        Object.assign(object, { x: object.x + onGround.x, y: object.y + onGround.y });
    }
    if (layer.type === "image") {
      layer.offsetX += inPicture.x;
      layer.offsetY += inPicture.y;
    }
  }
}

/** How far an object moves when the cells move by some columns and rows. */
export function groundShift(layout: MapLayout, { col, row }: Cell): Point {
  const grid = gridOf(layout);
  const [from, to] = [grid.outline(0, 0)[0]!, grid.outline(col, row)[0]!];
  return { x: to.x - from.x, y: to.y - from.y };
}

/** How far an image layer moves then. An isometric map's picture also starts elsewhere once its height has changed. */
export function pictureShift(before: MapLayout, after: MapLayout, { col, row }: Cell): Point {
  const [from, to] = [gridOf(before), gridOf(after)];
  return { x: to.anchorX(0, 0) - from.anchorX(-col, -row), y: to.anchorY(0, 0) - from.anchorY(-col, -row) };
}

/** The key of a layer's value once the cells have moved down by some rows. Layered JSON's comments on rows go with those. */
export function shiftRowKey(key: string, rows: number): string {
  return key.replace(/(?<=^unknown:comment \w+ data\/)-?\d+$/, (row) => String(Number(row) + rows));
}

/** Changes a map's size, and forgets the size that its file gave each layer. */
export function setMapSize(map: TileMap, width: number, height: number, shift?: Cell): void {
  map.setSize(width, height, shift);
  // In layered JSON, keys of these names are their author's own.
  for (const layer of traitsOf(map).hasAuthorsKeys ? [] : map.allLayers())
    if (layer.type === "tile" && layer.retained)
      for (const key of ["x", "y", "width", "height"]) delete layer.retained[key];
}

function shiftCells(layer: TileLayer, region: Region): void {
  const moves = region.col !== 0 || region.row !== 0;
  const chunks = chunksOfAll(layer)
    .map((chunk) => ({ chunk, kept: intersectRegions(chunk, region) }))
    .filter(({ kept }) => moves || kept.width < CHUNK_SIZE || kept.height < CHUNK_SIZE)
    .map(({ chunk, kept }) => ({ chunk, kept, gids: layer.read(kept) }));
  const comments = [...valuesOf(layer)].filter(([key]) => shiftRowKey(key, -region.row) !== key);
  for (const [key] of comments) setValue(layer, key, undefined);
  for (const [key, value] of comments) setValue(layer, shiftRowKey(key, -region.row), value);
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
