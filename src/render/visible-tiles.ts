import type { Rect, Region } from "../core/geometry.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { Scene } from "./scene.ts";
import type { CellArt } from "./tile-art.ts";
import type { Shade } from "./tints/shade.ts";
import { tintsOf } from "./tints/tints-of.ts";

/** A tile with the position of its cell's anchor. */
export interface StandingTile {
  readonly art: CellArt;
  readonly x: number;
  readonly y: number;
  readonly line: number;
  readonly col: number;
  readonly row: number;
  readonly shade?: Shade | undefined;
}

/** A region that holds every cell whose tile may touch a rectangle of the layer's picture. */
export function cellsTouching(scene: Scene, layer: TileLayer, { x, y, width, height }: Rect): Region {
  const { left, top, right, bottom, fitsGrid } = scene.reachOf(layer);
  if (!fitsGrid) {
    return scene.grid.cellsAnchoredIn({
      x: x - right,
      y: y - bottom,
      width: width + right - left,
      height: height + bottom - top,
    });
  }
  const { tileWidth, tileHeight } = scene.map;
  const col = Math.floor(x / tileWidth);
  const row = Math.floor(y / tileHeight);
  return {
    col,
    row,
    width: Math.ceil((x + width) / tileWidth) - col,
    height: Math.ceil((y + height) / tileHeight) - row,
  };
}

/** A rectangle of a layer's picture that holds whatever the cells of a region may show. */
export function areaOfCells(scene: Scene, layer: TileLayer, region: Region): Rect {
  const { left, top, right, bottom, fitsGrid } = scene.reachOf(layer);
  const { tileWidth, tileHeight, skewX, skewY } = scene.map;
  const frame = scene.grid.frame(region);
  if (fitsGrid) return frame;
  // An anchor can lie up to a cell outside the frame of its region.
  const slack = Math.max(tileWidth, tileHeight, Math.abs(skewX), Math.abs(skewY));
  return {
    x: frame.x + left - slack,
    y: frame.y + top - slack,
    width: frame.width + right - left + 2 * slack,
    height: frame.height + bottom - top + 2 * slack,
  };
}

/** The tiles of a layer that touch a rectangle of its picture, in Tiled's draw order. */
export function tilesTouching(scene: Scene, layer: TileLayer, rect: Rect): StandingTile[] {
  const { grid, art: table } = scene;
  const region = cellsTouching(scene, layer, rect);
  const tiles: StandingTile[] = [];

  layer.chunks.within(region, ({ x: chunkX, y: chunkY, cells, offset }) => {
    const colEnd = Math.min(region.col + region.width, (chunkX + 1) << 4);
    const rowEnd = Math.min(region.row + region.height, (chunkY + 1) << 4);
    for (let row = Math.max(region.row, chunkY << 4); row < rowEnd; row++) {
      for (let col = Math.max(region.col, chunkX << 4); col < colEnd; col++) {
        const gid = cells[offset + ((row & 15) << 4) + (col & 15)]!;
        const art = gid === 0 ? null : table.inCell(gid);
        if (!art) continue;
        const x = grid.anchorX(col, row);
        const y = grid.anchorY(col, row);
        const { box } = art;
        const across = x + box.x < rect.x + rect.width && x + box.x + box.width > rect.x;
        if (across && y + box.y < rect.y + rect.height && y + box.y + box.height > rect.y) {
          tiles.push({
            art,
            x,
            y,
            line: grid.lineOf(col, row),
            col,
            row,
            shade: tintsOf(layer)?.at(col, row),
          });
        }
      }
    }
  });
  // Tiles that keep to their cells can't overlap, so their order does not matter.
  return scene.reachOf(layer).fitsGrid
    ? tiles
    : tiles.toSorted((a, b) => a.line - b.line || (a.col - b.col) * grid.columnStep);
}
