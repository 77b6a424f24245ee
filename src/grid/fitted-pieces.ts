// A tile object that is drawn as LDtk draws an entity. How is said by its properties, so copies and files keep that.
// It imports no code that a renderer does, since a bundler would split that off, at a cost to every page.
// An LDtk entity that is not simply stretched is one object and several pieces. A reader installs this when it meets
// such an object, so other pages lack the code.

import type { Rect } from "../core/geometry.ts";
import type { MapImage } from "../core/image.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { TileSource } from "../core/tileset.ts";
import type { Affine } from "./affine.ts";
import { type Fit, FIT_MODES, type Span, spansOf } from "./fit-spans.ts";
import type { PlacedTile } from "./placement.ts";

/** A part of a tile object's picture, placed in the map's. */
export interface Piece {
  readonly poses: readonly [{ readonly source: TileSource; readonly transform: Affine }];
  readonly animation: undefined;
  readonly box: Rect;
}

/** An object as renderers see it. It has the method once a reader has met an object that needs it. */
export type Fittable = MapObject & { piecesOf?: typeof piecesOf };

/** The property that holds one of {@link FIT_MODES}. */
export const MODE = "ldtk:tileRenderMode";
/** The property that holds the borders of a `NineSlice`, between commas. */
export const BORDERS = "ldtk:nineSliceBorders";

/** Any object may have this many pieces. */
const FEW_PIECES = 32;
/** Those of a map that have more share this many. */
const MOST_PIECES = 2 ** 17;

/** How an object's picture is laid in its box, or undefined if it is an ordinary tile object. */
export function fitOf({ properties }: MapObject): Fit | undefined {
  const named = properties.get(MODE);
  const mode = FIT_MODES.find((each) => each === named);
  if (!mode) return undefined;
  const pivot = (name: string): number => Math.min(1, Math.max(0, Number(properties.get(name)) || 0));
  const borders = properties.get(BORDERS);
  return {
    mode,
    pivot: [pivot("ldtk:pivotX"), pivot("ldtk:pivotY")],
    borders: (typeof borders === "string" ? borders.split(",", 4) : []).map((side) =>
      Math.max(0, Math.round(Number(side)) || 0),
    ),
  };
}

/** The pieces of an object's picture, placed by `place`. Undefined for an ordinary or animated tile object. */
export function piecesOf(
  map: TileMap,
  object: MapObject,
  place: (tile: PlacedTile) => Affine,
): Piece[] | undefined {
  const fit = fitOf(object);
  const found = fit && map.resolve(object.gid);
  const picture = found?.tileset.sourceOf(found.id);
  if (!fit || !found || !picture?.image.pixels || object.tile?.animation) return undefined;
  const box = { width: object.width || picture.width, height: object.height || picture.height };
  if (!(Math.min(box.width, box.height, picture.width, picture.height) > 0)) return undefined;

  const allowance = allowanceOf(map);
  const [columns, rows] = spansOf(fit, picture, box, allowance.offer(object));
  allowance.take(object, columns.length * rows.length);
  const toMap = place({ tileset: found.tileset, size: box, picture: box });
  return rows.flatMap((row) =>
    columns.flatMap((column) => {
      const source = partOf(picture, column, row);
      if (!source) return [];
      const [a, d] = [column.length / column.count, row.length / row.count];
      const e = column.at + a * (source.x - picture.x - column.from);
      const f = row.at + d * (source.y - picture.y - row.from);
      return pieceAt(source, toMap, { a, d, e, f });
    }),
  );
}

/** Scales and moves a part into its place in the box, from which `m` leads on. */
function pieceAt(source: TileSource, m: Affine, inBox: Omit<Affine, "b" | "c">): Piece {
  const [a, b, c, d] = [m.a * inBox.a, m.b * inBox.a, m.c * inBox.d, m.d * inBox.d];
  const [e, f] = [m.a * inBox.e + m.c * inBox.f + m.e, m.b * inBox.e + m.d * inBox.f + m.f];
  const { width, height } = source;
  const box = {
    x: e + Math.min(0, a * width) + Math.min(0, c * height),
    y: f + Math.min(0, b * width) + Math.min(0, d * height),
    width: Math.abs(a * width) + Math.abs(c * height),
    height: Math.abs(b * width) + Math.abs(d * height),
  };
  return { poses: [{ source, transform: { a, b, c, d, e, f } }], animation: undefined, box };
}

const parts = new WeakMap<MapImage, Map<string, TileSource>>();

/** As much of a part of a picture as its image covers. Renderers cache by the object, so one part is always the same. */
function partOf(picture: TileSource, column: Span, row: Span): TileSource | undefined {
  const { image } = picture;
  const [left, top] = [picture.x + column.from, picture.y + row.from];
  const [x, y] = [Math.max(0, left), Math.max(0, top)];
  const width = Math.min(image.width, left + column.count) - x;
  const height = Math.min(image.height, top + row.count) - y;
  if (width <= 0 || height <= 0) return undefined;
  const known = parts.get(image) ?? new Map<string, TileSource>();
  const key = `${x},${y},${width},${height}`;
  if (!known.has(key)) parts.set(image, known.set(key, { image, x, y, width, height }));
  return known.get(key);
}

/** Shares out a map's pieces, since a few bytes of a file can ask for any number. */
class Allowance {
  readonly #map: TileMap;
  readonly #taken = new Map<MapObject, number>();
  #left = MOST_PIECES;
  #offers = 0;

  constructor(map: TileMap) {
    this.#map = map;
  }

  /** How many an object may have. It gives back those that it had, as do objects that have left the map. */
  offer(object: MapObject): number {
    this.#release(object);
    // Now and then, so that the search costs each call no more than a step.
    if (++this.#offers >= this.#taken.size) {
      this.#offers = 0;
      for (const other of this.#taken.keys()) if (other.layer?.map !== this.#map) this.#release(other);
    }
    return Math.max(FEW_PIECES, this.#left);
  }

  take(object: MapObject, count: number): void {
    if (count <= FEW_PIECES) return;
    this.#taken.set(object, count);
    this.#left -= count;
  }

  #release(object: MapObject): void {
    this.#left += this.#taken.get(object) ?? 0;
    this.#taken.delete(object);
  }
}

const allowances = new WeakMap<TileMap, Allowance>();

function allowanceOf(map: TileMap): Allowance {
  if (!allowances.has(map)) allowances.set(map, new Allowance(map));
  return allowances.get(map)!;
}
