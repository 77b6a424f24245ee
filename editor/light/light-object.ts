// Objects of class `Light`: the properties that they can have, and how far they reach.

import {
  cellToGround,
  findObject,
  type MapObject,
  type Point,
  type Property,
  type TileMap,
} from "tilewright";
import { Light } from "tilewright/light";
import type { LayerSpace } from "../stage/layer-space.ts";

const USUAL = new Light();
const DEGREE = Math.PI / 180;
const SIDES = 64;

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]/g, "")
    .replace("colour", "color");

export function isLight({ className, tile }: MapObject): boolean {
  return plain(className || (tile?.className ?? "")) === "light";
}

/** The properties that a light can have, each with the value that it goes by until it is set. */
export function offeredTo(map: TileMap, object: MapObject): [string, Property][] {
  if (!isLight(object)) return [];
  const offers: [string, Property][] = [
    ["color", { type: "color", value: USUAL.color }],
    ["radius", { type: "float", value: usualRadius(map, object) }],
    ["intensity", { type: "float", value: USUAL.intensity }],
    ["direction", { type: "float", value: 0 }],
    ["angle", { type: "float", value: 360 }],
    ["shadows", { type: "bool", value: USUAL.shadows }],
  ];
  return offers.filter(([name]) => object.properties.has(name) || valueOf(object, name) === undefined);
}

/** The outline on the screen of a light's circle or cone, before any shadow. */
export function reachOf({ map, camera }: LayerSpace, object: MapObject): Point[] {
  const placed = findObject(map, { id: object.id });
  if (!placed) return [];
  const { bounds, z, rotation } = placed;
  const numberOf = (name: string): number => Number(valueOf(object, name)) || 0;
  const radius = numberOf("radius") || usualRadius(map, object);
  const angle = (numberOf("angle") || 360) * DEGREE;
  const direction = (numberOf("direction") + rotation) * DEGREE;
  const unit = unitOf(map);
  const aim = Math.atan2(Math.sin(direction) / unit.y, Math.cos(direction) / unit.x);
  const at = (cells: number, turn: number): Point =>
    camera.groundToScreen(
      map,
      bounds.x + bounds.width / 2 + cells * unit.x * Math.cos(turn),
      bounds.y + bounds.height / 2 + cells * unit.y * Math.sin(turn),
      z,
    );
  const arc = Array.from({ length: SIDES + 1 }, (_, side) => at(radius, aim + angle * (side / SIDES - 0.5)));
  return angle < 360 * DEGREE ? [at(0, 0), ...arc] : arc;
}

function valueOf({ properties }: MapObject, name: string): unknown {
  return [...properties].find(([each]) => plain(each) === name)?.[1].value;
}

/** An ellipse reaches as far as it is drawn. */
function usualRadius(map: TileMap, { shape, width, height }: MapObject): number {
  const { x, y } = unitOf(map);
  const drawn = shape === "ellipse" ? (Math.max(width, height) * map.scale) / 2 / Math.max(x, y) : 0;
  return drawn || USUAL.radius;
}

/** The length of a cell along x and y of the ground, as a radius measures it: a cell's nearest neighbours are 1 away. */
function unitOf(map: TileMap): Point {
  const [from, to] = [cellToGround(map, 0, 0), cellToGround(map, 2, 2)];
  const [x, y] = [(to.x - from.x) / 2, (to.y - from.y) / 2];
  if (map.orientation !== "hexagonal" && map.orientation !== "staggered") return { x, y };
  const isHex = map.orientation === "hexagonal" && map.hexSideLength > 0;
  const [along, across] = isHex ? [1, 2 / Math.sqrt(3)] : [Math.SQRT1_2, Math.SQRT2];
  return map.staggerAxis === "x" ? { x: x * across, y: y * along } : { x: x * along, y: y * across };
}
