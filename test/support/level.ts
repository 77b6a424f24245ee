import * as fc from "fast-check";
import { MapObject, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";

export const polygon = (...pairs) => new MapObject({ points: pairs.map(([x, y]) => ({ x, y })) });

/** What each letter of a level stands for: properties, and shapes in a tile of 16x16. */
const KINDS = {
  ".": [{}],
  "#": [{ solid: true }],
  "/": [{}, () => polygon([0, 16], [16, 0], [16, 16])],
  "\\": [{ "nez:slopeTopLeft": 0, "nez:slopeTopRight": 16 }],
  "-": [{ oneway: true }],
  _: [{}, () => new MapObject({ y: 8, width: 16, height: 8 })],
  L: [{}, () => polygon([0, 0], [4, 0], [4, 10], [13, 10], [13, 16], [0, 16])],
  "~": [{ water: true }],
  H: [{ ladder: true }],
  "3": [{ cost: 3 }],
  r: [{ cost: 0.5 }],
  ">": [{ ge_collide_left: true }],
  i: [{ solid: true, friction: 0 }],
  S: [{}, () => polygon([8, 16], [16, 0], [16, 16])],
  O: [{}, () => new MapObject({ shape: "ellipse", x: -6, y: -10, width: 28, height: 24 })],
};

export const gidOf = (letter) => Object.keys(KINDS).indexOf(letter) + 1;

export function levelTileset() {
  const kinds = Object.values(KINDS);
  const tileset = new Tileset({ image: { width: 16 * kinds.length, height: 16 }, tileWidth: 16 });
  kinds.forEach(([properties, shape], id) => {
    for (const [name, value] of Object.entries(properties)) tileset.tile(id).properties.set(name, value);
    if (shape) tileset.tile(id).shapes = [shape()];
  });
  return tileset;
}

/** Adds a layer drawn in letters, where a space is empty. */
export function addRows(map, name, rows, options) {
  const layer = map.addLayer(new TileLayer(name, options));
  rows.forEach((text, row) => text.split("").forEach((letter, col) => layer.set(col, row, gidOf(letter))));
  return layer;
}

/** A map of 16-pixel cells with one layer, `Main`, drawn in letters. */
export function level(rows, options) {
  const width = Math.max(...rows.map((row) => row.length));
  const map = new TileMap({ width, height: rows.length, tilesets: [levelTileset()], ...options });
  addRows(map, "Main", rows);
  return map;
}

/** Ground, with stairs at columns 2 and 3 up to a terrace at 24 in row 1, and a bridge from that along column 5. */
export function terraces(options) {
  const map = new TileMap({ width: 9, height: 7, tilesets: [levelTileset()], ...options });
  map.addLayer(new TileLayer("Ground")).fill(gidOf("."));
  addRows(map, "Step", ["", "  ."], { elevation: 8 });
  addRows(map, "Second step", ["", "   ."], { elevation: 16 });
  addRows(map, "Terrace", ["", "    ...", "     .", "     .", "     ."], { elevation: 24 });
  addRows(map, "Rock", ["", "   ####"], { elevation: 0 });
  return map;
}

const int = (min, max) => fc.integer({ min, max });

export const fills = (letters) =>
  fc.record({
    layer: int(0, 1),
    letter: fc.constantFrom(...letters.split("")),
    flips: fc.oneof(fc.constant(0), int(0, 7)),
    col: int(-12, 10),
    row: int(-12, 10),
    width: int(1, 9),
    height: int(1, 9),
  });

export function applyFill(map, { layer, letter, flips, ...region }) {
  map.layers[layer].fill(gidOf(letter) && gidOf(letter) + flips * 2 ** 29, region);
}

/** Infinite maps round the origin, and so over the corner of four blocks, with every kind of shape. */
export const levelPlans = (letters = "####  /\\_LSO-~") =>
  fc.record({
    orientation: fc.constantFrom(
      "orthogonal",
      "orthogonal",
      "orthogonal",
      "isometric",
      "hexagonal",
      "staggered",
      "oblique",
    ),
    place: fc.constantFrom({}, {}, { x: 13.5, y: -40, scale: 2 }),
    offsetX: fc.constantFrom(0, 0, 5),
    fills: fc.array(fills(letters), { minLength: 2, maxLength: 14 }),
    objects: fc.array(
      fc.record({
        x: int(-150, 150),
        y: int(-150, 150),
        rotation: fc.constantFrom(0, 30),
        points: fc.array(fc.record({ x: int(-60, 60), y: int(-60, 60) }), { minLength: 3, maxLength: 7 }),
        shape: fc.constantFrom("polygon", "polygon", "polyline"),
      }),
      { maxLength: 2 },
    ),
  });

export function buildLevel({ orientation, place, offsetX, fills: all, objects }) {
  const map = new TileMap({ orientation, hexSideLength: 8, skewX: 3, tilesets: [levelTileset()], ...place });
  map.addLayer(new TileLayer("A"));
  map.addLayer(new TileLayer("B", { offsetX }));
  const shapes = map.addLayer(new ObjectLayer("Collision"));
  for (const fill of all) applyFill(map, fill);
  for (const object of objects) shapes.addObject(object);
  return map;
}

/** Ground points over such a map, none of which is on an edge. */
export function* samplePoints({ x, y, scale }, count = 1500) {
  for (let index = 1; index <= count; index++)
    yield {
      x: x + scale * (((index * 0.7548776662) % 1) * 560 - 250),
      y: y + scale * (((index * 0.569840291) % 1) * 560 - 250),
    };
}

/** Whether a convex polygon that runs clockwise holds a point. */
export function holds(points, { x, y }) {
  return points.every((to, index) => {
    const from = points.at(index - 1);
    return (to.x - from.x) * (y - from.y) - (to.y - from.y) * (x - from.x) >= 0;
  });
}
