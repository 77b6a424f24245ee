import type { Cell, Point } from "../../core/geometry.ts";
import { FLIP_HORIZONTAL, ID_MASK } from "../../core/gid.ts";
import { namedNumber } from "../../core/named-property.ts";
import type { Properties } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { placeKey } from "../place-key.ts";

/** How far down the picture a tile or an object stands from where it otherwise would, if it says so. */
export function ysortOffsetOf(properties: Properties | undefined): number | undefined {
  return properties && namedNumber(properties, "ysortoffset");
}

/** What matters of a gid to the prop that it may be part of. */
interface PropTile {
  readonly offset: number | undefined;
  /** For each side on which its sheet goes on, the step to that cell and the gid that would continue it there. */
  readonly neighbours: readonly (Cell & { gid: number })[];
}

/**
 * Finds where the tiles of a sorted layer stand. Tiles that are arranged on the map just as they are in their
 * sheet were stamped as one prop, and so all stand on its lowest row.
 *
 * A column of tiles is a prop if they are one above the other in the sheet too, and columns join where they form a 2x2
 * block of the sheet. A tile with a `ysortOffset` is never part of a prop. A sheet that a tool has packed has no props,
 * so its tall art needs offsets or an overhead layer.
 */
export class Props {
  readonly #map: TileMap;
  readonly #layer: TileLayer;
  readonly #tiles = new Map<number, PropTile>();
  readonly #feet = new Map<number | string, Point>();

  constructor(map: TileMap, layer: TileLayer) {
    this.#map = map;
    this.#layer = layer;
  }

  /** From where a cell's tile would stand alone to where it does, in pixels of the picture. */
  shiftOf(col: number, row: number): Point {
    const { offset, neighbours } = this.#tileOf(this.#layer.get(col, row));
    if (offset !== undefined || neighbours.length === 0) return { x: 0, y: offset ?? 0 };
    const foot = this.#feet.get(placeKey(col, row)) ?? this.#trace(col, row);
    return { x: (foot.x - col) * this.#map.tileWidth, y: (foot.y - row) * this.#map.tileHeight };
  }

  /** Walks a prop, which can be no larger than its sheet, and notes for each of its cells the middle of its lowest row. */
  #trace(col: number, row: number): Point {
    const layer = this.#layer;
    const foot = { x: col, y: row };
    const cells = [{ col, row }];
    this.#feet.set(placeKey(col, row), foot);
    for (const cell of cells) {
      for (const step of this.#tileOf(layer.get(cell.col, cell.row)).neighbours) {
        const next = { col: cell.col + step.col, row: cell.row + step.row };
        if (layer.get(next.col, next.row) !== step.gid || this.#feet.has(placeKey(next.col, next.row)))
          continue;
        if (this.#tileOf(step.gid).offset !== undefined) continue;
        if (step.col !== 0 && !this.#bothGoOn(cell, next)) continue;
        this.#feet.set(placeKey(next.col, next.row), foot);
        foot.y = Math.max(foot.y, next.row);
        cells.push(next);
      }
    }
    const lowest = cells.filter((cell) => cell.row === foot.y);
    foot.x = lowest.reduce((sum, cell) => sum + cell.col, 0) / lowest.length;
    return foot;
  }

  /** Whether two cells side by side are half of a 2x2 block of their sheet. One row in order is too often chance. */
  #bothGoOn(a: Cell, b: Cell): boolean {
    const layer = this.#layer;
    const goesOn = ({ col, row }: Cell, down: number): boolean =>
      this.#tileOf(layer.get(col, row)).neighbours.some(
        (step) => step.row === down && layer.get(col, row + down) === step.gid,
      );
    return (goesOn(a, 1) && goesOn(b, 1)) || (goesOn(a, -1) && goesOn(b, -1));
  }

  #tileOf(gid: number): PropTile {
    let tile = this.#tiles.get(gid);
    if (!tile) this.#tiles.set(gid, (tile = describe(this.#map, gid)));
    return tile;
  }
}

/** The largest `ysortOffset` of any of a map's tiles, either way. */
export function farthestOffset(map: TileMap): number {
  let farthest = 0;
  for (const { tileset } of map.tilesets) {
    for (const tile of tileset.tiles.values())
      farthest = Math.max(farthest, Math.abs(ysortOffsetOf(tile.properties) ?? 0));
  }
  return farthest;
}

function describe(map: TileMap, gid: number): PropTile {
  const { tileset, id } = map.resolve(gid) ?? {};
  if (!tileset || id === undefined) return { offset: undefined, neighbours: [] };
  const offset = ysortOffsetOf(tileset.tiles.get(id)?.properties);
  const flips = (gid & ~ID_MASK) >>> 0;
  const { columns, tileWidth, tileHeight } = tileset;
  const stamps =
    map.orientation === "orthogonal" &&
    columns > 0 &&
    tileWidth === map.tileWidth &&
    tileHeight === map.tileHeight &&
    (flips === 0 || flips === FLIP_HORIZONTAL);
  if (!stamps) return { offset, neighbours: [] };
  const right = flips === 0 ? 1 : -1;
  const neighbours = [
    id % columns > 0 && { col: -right, row: 0, gid: gid - 1 },
    id % columns < columns - 1 && { col: right, row: 0, gid: gid + 1 },
    id >= columns && { col: 0, row: -1, gid: gid - columns },
    tileset.has(id + columns) && { col: 0, row: 1, gid: gid + columns },
  ];
  return { offset, neighbours: neighbours.filter((each) => each !== false) };
}
