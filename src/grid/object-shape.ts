import type { Point, Rect } from "../core/geometry.ts";
import type { MapLayout } from "../core/map-layout.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { Tileset } from "../core/tileset.ts";
import { type Affine, identity, invert, multiply, transformedBox, transformPoint } from "./affine.ts";
import { gridOf } from "./grid-of.ts";
import { placeObject, placeTileObject, type Size } from "./placement.ts";
import { cornersOf, emptyRect } from "./rect.ts";

/** A box whose corners are quarters of an ellipse. */
export interface RoundedBox extends Rect {
  radiusX: number;
  radiusY: number;
}

/** What an object covers: a figure, and the transform that lays it on the ground. A `line` may be a single point. */
export type GroundShape = { readonly transform: Affine } & (
  | { readonly kind: "polygon" | "line"; readonly points: readonly Point[] }
  | { readonly kind: "round"; readonly box: RoundedBox }
);

/** What an object covers of its map's own ground: before the map's x, y and scale, and its layer's offset. */
export function groundShapeOf(map: TileMap, object: MapObject): GroundShape {
  if (object.gid !== 0) return tileShape(map, object);
  const { shape, points, width, height } = object;
  const transform = uprightToGround(map, object);
  // Text stands upright in the picture; other shapes lie on the ground.
  if (!object.text) multiply(transform, linearPart(map), transform);
  if (shape === "point") return { kind: "line", points: [{ x: 0, y: 0 }], transform };
  if (shape === "polygon" || shape === "polyline") {
    const kind = shape === "polygon" && points.length > 2 ? "polygon" : "line";
    return { kind, points: points.length > 0 ? points : [{ x: 0, y: 0 }], transform };
  }
  const box = transformedBox(identity(), width, height, emptyRect());
  if ((shape === "ellipse" || shape === "capsule") && width !== 0 && height !== 0)
    return { kind: "round", box: roundBox(shape, box), transform };
  return boxShape(box, transform);
}

/** The corners of a shape on the ground, each once. Curves become short sides. */
export function groundOutlineOf(shape: GroundShape): Point[] {
  const points = shape.kind === "round" ? withoutRepeats(roundedCorners(shape.box)) : shape.points;
  return points.map(({ x, y }) => transformPoint(shape.transform, x, y));
}

/** An object's size. A side of 0 on a tile object is that of its tile. */
export function sizeOf(map: TileMap, { gid, width, height }: MapObject): Size {
  if (gid === 0) return { width, height };
  const tile = tileSize(map, gid);
  return { width: width || tile.width, height: height || tile.height };
}

/** From steps on the ground to steps in the picture. */
export function linearPart(layout: MapLayout): Affine {
  const { a, b, c, d } = gridOf(layout).projection;
  return { a, b, c, d, e: 0, f: 0 };
}

/** The ellipse or capsule that fills a box. */
export function roundBox(shape: "ellipse" | "capsule", { x, y, width, height }: Rect): RoundedBox {
  const radius = Math.min(width, height) / 2;
  const [radiusX, radiusY] = shape === "capsule" ? [radius, radius] : [width / 2, height / 2];
  return { x, y, width, height, radiusX, radiusY };
}

/** The centres of a rounded box's four arcs, clockwise from the top left. */
export function arcCentres({ x, y, width, height, radiusX, radiusY }: RoundedBox): Point[] {
  return cornersOf({
    x: x + radiusX,
    y: y + radiusY,
    width: width - 2 * radiusX,
    height: height - 2 * radiusY,
  });
}

const STEPS_A_CORNER = 12;

/** Points round a rounded box, clockwise. Where two arcs meet, their shared end comes twice. */
export function roundedCorners(box: RoundedBox): Point[] {
  return arcCentres(box).flatMap((centre, corner) =>
    Array.from({ length: STEPS_A_CORNER + 1 }, (_, step) => {
      const angle = ((corner + 2 + step / STEPS_A_CORNER) * Math.PI) / 2;
      return { x: centre.x + box.radiusX * Math.cos(angle), y: centre.y + box.radiusY * Math.sin(angle) };
    }),
  );
}

function withoutRepeats(ring: readonly Point[]): Point[] {
  return ring.filter(({ x, y }, index) => {
    const before = ring[index - 1];
    const repeats = (other: Point): boolean => Math.abs(x - other.x) + Math.abs(y - other.y) < 1e-9;
    return !before || !(repeats(before) || repeats(ring[0]!));
  });
}

/** From upright pixels round an object's position, through the picture where it turns, to the ground. */
function uprightToGround(layout: MapLayout, object: MapObject): Affine {
  const transform = multiply(invert(linearPart(layout)), placeObject(layout, object), identity());
  // The position is known, and a trip to the picture and back would only round it.
  transform.e = object.x;
  transform.f = object.y;
  return transform;
}

function boxShape(box: Rect, transform: Affine): GroundShape {
  const corners = cornersOf(box);
  if (box.width !== 0 && box.height !== 0) return { kind: "polygon", points: corners, transform };
  return { kind: "line", points: withoutRepeats([corners[0]!, corners[2]!]), transform };
}

function tileShape(map: TileMap, object: MapObject): GroundShape {
  const box = uprightTileBox(map, object);
  const transform = uprightToGround(map, object);
  if (map.orientation !== "isometric") return boxShape(box, transform);
  // The picture stands upright, on a square whose diamond is as wide as it is.
  const { x, y } = transformPoint(transform, box.x + box.width / 2, box.y + box.height);
  const side = (box.width * map.tileHeight) / map.tileWidth;
  return boxShape({ x: -side, y: -side, width: side, height: side }, { ...identity(), e: x, f: y });
}

/** A tile object's box in the picture before it turns, measured from its position. */
function uprightTileBox(map: TileMap, object: MapObject): Rect {
  const tileset = map.resolve(object.gid)?.tileset ?? new Tileset();
  const size = tileSize(map, object.gid);
  let picture = size;
  if (tileset.fillMode === "preserve-aspect-fit") {
    // Such a picture leaves part of the box empty, so it is padded to the box's proportions.
    const { width, height } = sizeOf(map, object);
    const scale = Math.min(width / size.width, height / size.height);
    picture = { width: width / scale, height: height / scale };
  }
  const placed = placeTileObject(map, { tileset, size, picture }, object);
  multiply(invert(placeObject(map, object)), placed, placed);
  return transformedBox(placed, picture.width, picture.height, emptyRect());
}

/** A tile that is missing, or has no picture, is taken to be as large as a cell. */
function tileSize(map: TileMap, gid: number): Size {
  const tile = map.resolve(gid);
  const source = tile?.tileset.sourceOf(tile.id);
  return { width: source?.width || map.tileWidth, height: source?.height || map.tileHeight };
}
