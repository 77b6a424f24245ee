import { joinRows } from "../../core/cell-input.ts";
import { badArgument, checkChoice, quote } from "../../core/errors.ts";
import { type Cell, isCell, type Region, uniteRegions } from "../../core/geometry.ts";
import type { MapLayout } from "../../core/map-layout.ts";
import { checkRegion, TileLayer } from "../../core/tile-layer.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { adoptTilesets } from "../tile-mapping.ts";
import { type Axes, type Axial, axesOf } from "./axes.ts";
import { mirrorGid, turnGid } from "./flips.ts";

/** Where a stamp's cells and gids are from. */
interface Origin {
  readonly layout: MapLayout | undefined;
  /** Empty for marks, and for gids that are to be used as they are. */
  readonly tilesets: readonly MapTileset[];
}

/**
 * A block of tiles to paint or paste. It never changes. In another map its tilesets are matched or added, and on a
 * staggered or hexagonal one it keeps its shape in any row.
 *
 * @example drawStamp(ground, { col: 8, row: 2 }, Stamp.copy(ground, { col: 0, row: 0, width: 3, height: 2 }).turned());
 */
export class Stamp {
  /** Columns. */
  readonly width: number;
  /** Rows. */
  readonly height: number;
  /** @internal Where its cells lay, which on a staggered map tells the rows that are shifted. */
  readonly region: Region;
  /** @internal */
  readonly gids: Uint32Array;
  /** @internal */
  readonly axes: Axes;
  readonly #origin: Origin;

  private constructor(region: Region, gids: Uint32Array, origin: Origin) {
    this.region = { ...region };
    this.width = region.width;
    this.height = region.height;
    this.gids = gids;
    this.axes = axesOf(origin.layout);
    this.#origin = origin;
  }

  /** Copies the tiles of a region. The data of its cells stays behind. */
  static copy(layer: TileLayer, region: Region): Stamp {
    const { map, marks } = checkTileLayer(layer);
    if (checkRegion(region).width * region.height === 0) throw badArgument("A stamp needs one cell or more.");
    return new Stamp(region, layer.read(region), {
      layout: map,
      tilesets: marks ? [] : (map?.tilesets ?? []),
    });
  }

  /** Makes one from rows of a map's gids: `rows[row][col]`. */
  static fromRows(map: TileMap, rows: readonly ArrayLike<number>[]): Stamp {
    const { data, width } = joinRows(rows);
    const region = { col: 0, row: 0, width, height: rows.length };
    const layer = new TileLayer("");
    layer.write(region, data);
    return new Stamp(region, layer.read(region), { layout: checkMap(map), tilesets: map.tilesets });
  }

  /** The gid in one of its cells, counted from its top left; 0 outside it. */
  get(col: number, row: number): number;
  /** The same, for a cell given as `{ col, row }`. */
  get(cell: Cell): number;
  get(col: number | Cell, row = NaN): number {
    if (isCell(col)) return this.get(col.col, col.row);
    return col >= 0 && col < this.width ? (this.gids[row * this.width + col] ?? 0) : 0;
  }

  /** A copy that is mirrored left to right, or top to bottom, with each of its tiles. */
  flipped(axis: "horizontal" | "vertical"): Stamp {
    checkChoice("a way to flip", axis, ["horizontal", "vertical"]);
    const sign = axis === "horizontal" ? 1 : -1;
    return this.#moved(
      ([u, v]) => (this.axes.staggered ? [sign * v, sign * u] : [-sign * u, sign * v]),
      (gid) => mirrorGid(gid, axis, this.axes.skew !== 0),
    );
  }

  /** A copy that is turned clockwise, with each of its tiles: by quarters, or by sixths on a hexagonal map. */
  turned(turns = 1): Stamp {
    if (!Number.isInteger(turns))
      throw badArgument(`A stamp turns a whole number of times, not ${quote(turns)}.`);
    const { skew } = this.axes;
    const whole = skew === 0 ? 4 : 6;
    const times = ((turns % whole) + whole) % whole;
    const repeat = <T>(value: T, turn: (value: T) => T): T => {
      for (let count = 0; count < times; count++) value = turn(value);
      return value;
    };
    return this.#moved(
      (cell) => repeat<Axial>(cell, ([u, v]) => (skew === 0 ? [-v, u] : skew > 0 ? [u - v, u] : [-v, u + v])),
      (gid) => repeat(gid, (each) => turnGid(each, skew !== 0)),
    );
  }

  /** @internal The same tiles as a layer's map numbers them. */
  in({ map, marks }: Pick<TileLayer, "map" | "marks">): Stamp {
    const { tilesets } = this.#origin;
    const isKnown = (entry: MapTileset): boolean =>
      map!.tilesets.some(({ tileset, firstgid }) => tileset === entry.tileset && firstgid === entry.firstgid);
    if (marks)
      return new Stamp(
        this.region,
        this.gids.map((gid) => Math.min(gid, 1)),
        this.#origin,
      );
    if (!map || tilesets === map.tilesets || tilesets.every(isKnown)) return this;
    const layer = new TileLayer("");
    layer.write(this.region, this.gids);
    const renumber = adoptTilesets(map, { tilesets }, [layer]);
    return new Stamp(this.region, this.gids.map(renumber), { ...this.#origin, tilesets: map.tilesets });
  }

  #moved(move: (cell: Axial) => Axial, change: (gid: number) => number): Stamp {
    const { axes, region, width, height } = this;
    const place = (index: number): Cell =>
      axes.toCell(
        ...move(
          axes.toAxial({ col: region.col + (index % width), row: region.row + Math.floor(index / width) }),
        ),
      );
    // A staggered block has no straight edges, so there its box is drawn round its tiles, or it would grow with each turn.
    const tiles = axes.staggered ? [...this.gids.keys()].filter((index) => this.gids[index] !== 0) : [];
    let box: Region | undefined;
    for (const index of tiles.length > 0 ? tiles : [0, width * height - 1])
      box = uniteRegions(box, { ...place(index), width: 1, height: 1 });
    const gids = new Uint32Array(box!.width * box!.height);
    this.gids.forEach((gid, index) => {
      if (gid === 0) return;
      const { col, row } = place(index);
      gids[(row - box!.row) * box!.width + col - box!.col] = change(gid);
    });
    return new Stamp(box!, gids, this.#origin);
  }
}

/** Returns the value if it is a tile layer, and throws otherwise. */
export function checkTileLayer(layer: TileLayer): TileLayer {
  if (layer instanceof TileLayer) return layer;
  throw badArgument(`A tile layer is needed here, such as map.tileLayer("Ground"), not ${quote(layer)}.`);
}
