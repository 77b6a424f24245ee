import type { Rect } from "../core/geometry.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { transformPoint } from "../grid/affine.ts";
import { groundShapeOf } from "../grid/object-shape.ts";
import { boxAround, cornersOf } from "../grid/rect.ts";
import type { LayerPlace } from "./ground-object.ts";

/** A box that holds an object's shape on its map's own ground, and what that was worked out from. */
interface Reach {
  readonly map: TileMap;
  readonly revision: number;
  readonly tileId: number | undefined;
  readonly tilesetRevision: number | undefined;
  readonly box: Rect;
}

const reaches = new WeakMap<MapObject, Reach>();

/** Whether an object is near enough to a ground area for its shape to be worth building. Errs towards yes. */
export function mayReach({ map, transform }: LayerPlace, object: MapObject, area: Readonly<Rect>): boolean {
  const { x, y, width, height } = boxOf(map, object);
  const { a: scale, e: left, f: top } = transform;
  return (
    spansNear(left + x * scale, width * scale, area.x, area.width) &&
    spansNear(top + y * scale, height * scale, area.y, area.height)
  );
}

/** Within a pixel, which leaves ties to the exact test. */
function spansNear(start: number, size: number, otherStart: number, otherSize: number): boolean {
  return Math.abs(start + size / 2 - otherStart - otherSize / 2) <= (Math.abs(size) + otherSize) / 2 + 1;
}

function boxOf(map: TileMap, object: MapObject): Rect {
  const { revision, gid } = object;
  const tile = gid === 0 ? undefined : map.resolve(gid);
  const tileId = tile?.id;
  const tilesetRevision = tile?.tileset.revision;
  const known = reaches.get(object);
  const sameTile = known?.tileId === tileId && known?.tilesetRevision === tilesetRevision;
  if (known?.map === map && known.revision === revision && sameTile) return known.box;

  const shape = groundShapeOf(map, object);
  const corners = shape.kind === "round" ? cornersOf(shape.box) : shape.points;
  const box = boxAround(corners.map(({ x, y }) => transformPoint(shape.transform, x, y)));
  reaches.set(object, { map, revision, tileId, tilesetRevision, box });
  return box;
}
