import type { Rect } from "../core/geometry.ts";
import type { MapObject } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { transformPoint } from "../grid/affine.ts";
import { groundShapeOf } from "../grid/object-shape.ts";
import { boxAround, cornersOf } from "../grid/rect.ts";
import type { Box } from "./box-grid.ts";
import type { LayerPlace } from "./ground-object.ts";
import { inListOrder, ObjectGrid } from "./object-grid.ts";

/** A box that holds an object's shape on its map's own ground. */
interface Reach extends Box {
  readonly object: MapObject;
}

/** The reaches of a layer's objects, and what else than the objects those were worked out from. */
interface Reaches {
  readonly tilesets: TileMap["tilesets"];
  readonly tilesetRevision: number;
  readonly grid: ObjectGrid<Reach>;
}

/** In cells. */
const SQUARE_SIDE = 8;

const known = new WeakMap<TileMap, WeakMap<ObjectLayer, Reaches>>();

/** The objects of a layer that are near enough to a ground area for their shapes to be worth building, in its order. */
export function objectsNear(
  { map, layer, transform }: LayerPlace,
  area: Readonly<Rect>,
): readonly MapObject[] {
  const { a: scale, e: x, f: y } = transform;
  if (scale === 0) return layer.objects;
  const [left, right] = ownSpan(area.x - x, area.width, scale);
  const [top, bottom] = ownSpan(area.y - y, area.height, scale);
  const grid = gridOf(map, layer);
  const count = grid.search({ left, top, right, bottom });
  return inListOrder(
    layer,
    grid.found.slice(0, count).map(({ object }) => object),
  );
}

/** A pixel wider at each end, which leaves ties to the exact test. */
function ownSpan(start: number, size: number, scale: number): [number, number] {
  const [from, to] = [(start - 1) / scale, (start + size + 1) / scale];
  return scale < 0 ? [to, from] : [from, to];
}

function gridOf(map: TileMap, layer: ObjectLayer): ObjectGrid<Reach> {
  const { tilesets } = map;
  const tilesetRevision = tilesets.reduce((latest, { tileset }) => Math.max(latest, tileset.revision), 0);
  const byLayer = known.get(map) ?? new WeakMap<ObjectLayer, Reaches>();
  let reaches = byLayer.get(layer);
  if (reaches?.tilesets !== tilesets || reaches.tilesetRevision !== tilesetRevision) {
    const grid = new ObjectGrid(layer, SQUARE_SIDE * map.tileHeight, (object) => [reachOf(map, object)]);
    known.set(map, byLayer.set(layer, (reaches = { tilesets, tilesetRevision, grid })));
  }
  reaches.grid.update();
  return reaches.grid;
}

function reachOf(map: TileMap, object: MapObject): Reach {
  const shape = groundShapeOf(map, object);
  const corners = shape.kind === "round" ? cornersOf(shape.box) : shape.points;
  const { x, y, width, height } = boxAround(corners.map((at) => transformPoint(shape.transform, at.x, at.y)));
  return { left: x, top: y, right: x + width, bottom: y + height, object };
}
