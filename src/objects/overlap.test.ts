import * as fc from "fast-check";
import { findObjects, ObjectLayer, TileMap } from "tilewright";
import { expect, test } from "vitest";
import { runs } from "../../test/support/length.ts";

const LAYOUTS = [
  {},
  { orientation: "isometric", tileWidth: 48 },
  { orientation: "oblique", skewX: 6, skewY: -3 },
  { orientation: "staggered" },
  { orientation: "hexagonal", hexSideLength: 8 },
];
const rect = (x, y, width, height) => ({ x, y, width, height });
const path = (...pairs) => pairs.map(([x, y]) => ({ x, y }));

function mapOf(objects, options = {}, layerOptions = {}) {
  const map = new TileMap({ width: 8, height: 8, tileWidth: 16, tileHeight: 16, ...options });
  const layer = map.addLayer(new ObjectLayer("Things", layerOptions));
  for (const object of objects) layer.addObject(object);
  return map;
}
const covers = (object, x, y) => findObjects(mapOf([object]), { at: { x, y } }).length === 1;
const meets = (object, ...area) => findObjects(mapOf([object]), { area: rect(...area) }).length === 1;

test("of shapes that share edges, exactly one holds each point", () => {
  const map = mapOf([
    { points: path([0, 0], [4, 0], [4, 4]) },
    { points: path([0, 0], [4, 4], [0, 4]) },
    rect(4, 0, 4, 4),
    rect(0, 4, 8, 4),
  ]);
  for (let x = -1; x <= 8; x++) {
    for (let y = -1; y <= 8; y++)
      expect(findObjects(map, { at: { x, y } })).toHaveLength(x >= 0 && x < 8 && y >= 0 && y < 8 ? 1 : 0);
  }
});

test("an area leaves out what it only touches", () => {
  const boxes = [0, 1, 2].flatMap((col) => [0, 1, 2].map((row) => rect(col * 16, row * 16, 16, 16)));
  const map = mapOf(boxes, { scale: 0.1, x: 0.3 });
  for (const { id, bounds } of findObjects(map))
    expect(findObjects(map, { area: bounds })).toMatchObject([{ id }]);
});

test("points and lines are found on themselves, and in areas", () => {
  const point = { shape: "point", x: 4, y: 4 };
  expect([covers(point, 4, 4), covers(point, 4, 4.01)]).toEqual([true, false]);
  expect([meets(point, 4, 4, 2, 2), meets(point, 2, 2, 2, 2), meets(point, 4, 4, 0, 0)]).toEqual([
    true,
    false,
    true,
  ]);
  const line = { shape: "polyline", points: path([0, 0], [10, 10], [20, 0]) };
  expect([covers(line, 3, 3), covers(line, 10, 0), covers(line, 10, 5)]).toEqual([true, false, false]);
  expect([meets(line, 4, -9, 1, 99), meets(line, 8, -1, 4, 4)]).toEqual([true, false]);
});

test("a concave polygon's notch is outside it", () => {
  const cup = { points: path([0, 0], [2, 0], [2, 8], [8, 8], [8, 0], [10, 0], [10, 10], [0, 10]) };
  expect([covers(cup, 1, 4), covers(cup, 5, 4)]).toEqual([true, false]);
  expect([meets(cup, 3, -5, 4, 12), meets(cup, -1, 3, 12, 1), meets(cup, -9, -9, 99, 99)]).toEqual([
    false,
    true,
    true,
  ]);
});

test("curves are exact, and not their outlines", () => {
  const circle = { shape: "ellipse", ...rect(-1000, -1000, 2000, 2000) };
  const at = (radius) => [radius * Math.cos(0.06), radius * Math.sin(0.06)];
  expect([covers(circle, ...at(999.99)), covers(circle, ...at(1000.01))]).toEqual([true, false]);
  expect([meets(circle, ...at(999.99), 9, 9), meets(circle, ...at(1000.01), 9, 9)]).toEqual([true, false]);
});

test("a negative size reaches the other way", () => {
  for (const shape of ["rectangle", "ellipse", "capsule"])
    expect(covers({ shape, ...rect(0, 0, -10, -4) }, -5, -2)).toBe(true);
});

const between = (min, max) => fc.integer({ min, max });
const anyPoint = fc.record({ x: between(-30, 30), y: between(-30, 30) });
const anyMap = (shapes) =>
  fc
    .tuple(
      fc.record({
        shape: fc.constantFrom(...shapes),
        x: between(-9, 9),
        y: between(-9, 9),
        width: between(1, 40),
        height: between(1, 40),
        rotation: fc.oneof(fc.constant(0), between(-360, 360)),
        points: fc.array(anyPoint, { minLength: 3, maxLength: 7 }),
      }),
      fc.constantFrom(...LAYOUTS),
      fc.record({ x: between(-5, 5), y: between(-5, 5), scale: fc.constantFrom(0.5, 1, 2) }),
      fc.record({ offsetX: between(-5, 5), offsetY: between(-5, 5) }),
    )
    .map(([object, layout, place, offset]) => mapOf([object], { ...layout, ...place }, offset));
const FILLED = ["rectangle", "ellipse", "capsule", "polygon"];

/** The reference for points: goes to the picture, turns back, and asks the shape's own equation. */
function referenceCovers(map, ground) {
  const layer = map.objectLayer("Things");
  const [object] = layer.objects;
  const { shape, points, width, height, rotation } = object;
  const [a, b, c, d] = { isometric: [1.5, 0.5, -1.5, 0.5], oblique: [1, -3 / 16, 6 / 16, 1] }[
    map.orientation
  ] ?? [1, 0, 0, 1];
  const dx = (ground.x - map.x) / map.scale - object.x;
  const dy = (ground.y - map.y) / map.scale - object.y;
  const [u, v] = [a * dx + c * dy - layer.offsetX, b * dx + d * dy - layer.offsetY];
  const angle = (rotation * Math.PI) / 180;
  const [p, q] = [u * Math.cos(angle) + v * Math.sin(angle), v * Math.cos(angle) - u * Math.sin(angle)];
  const [x, y] = [(d * p - c * q) / (a * d - b * c), (a * q - b * p) / (a * d - b * c)];

  if (shape === "polygon") {
    const turns = points.map((to, index) => {
      const from = points.at(index - 1);
      const [fromX, fromY, toX, toY] = [from.x - x, from.y - y, to.x - x, to.y - y];
      return Math.atan2(fromX * toY - fromY * toX, fromX * toX + fromY * toY) / (2 * Math.PI);
    });
    return Math.round(turns.reduce((sum, turn) => sum + turn)) % 2 !== 0;
  }
  const [across, down] = [Math.abs(x - width / 2), Math.abs(y - height / 2)];
  if (shape === "ellipse") return Math.hypot(across / width, down / height) < 0.5;
  if (shape !== "capsule") return across < width / 2 && down < height / 2;
  const radius = Math.min(width, height) / 2;
  return (
    Math.hypot(Math.max(0, across - width / 2 + radius), Math.max(0, down - height / 2 + radius)) < radius
  );
}

/** Points all over a rectangle and a little beyond, at steps that land on no edge. */
const scatter = ({ x, y, width, height }) =>
  Array.from({ length: 60 }, (_, index) => ({
    x: x - 3 + (((index + 1) * 0.754877666) % 1) * (width + 6),
    y: y - 3 + (((index + 1) * 0.569840291) % 1) * (height + 6),
  }));

test("point queries agree with a plain reference", () => {
  fc.assert(
    fc.property(anyMap(FILLED), (map) => {
      const points = scatter(findObjects(map)[0].bounds);
      expect(points.map((at) => findObjects(map, { at }).length === 1)).toEqual(
        points.map((at) => referenceCovers(map, at)),
      );
    }),
    { numRuns: runs(200) },
  );
});

test("area queries agree with a walk along the outline", () => {
  const holds =
    (area, margin) =>
    ({ x, y }) =>
      x > area.x - margin &&
      x < area.x + area.width + margin &&
      y > area.y - margin &&
      y < area.y + area.height + margin;
  fc.assert(
    fc.property(
      anyMap([...FILLED, "polyline", "point"]),
      between(1, 30),
      between(1, 30),
      (map, width, height) => {
        const [{ outline, bounds, shape }] = findObjects(map);
        const filled = FILLED.includes(shape);
        const walk = outline.flatMap((to, index) => {
          const from = outline[index - 1] ?? (filled ? outline.at(-1) : to);
          const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) * 4) + 1;
          return Array.from({ length: steps }, (_, step) => ({
            x: to.x + ((from.x - to.x) * step) / steps,
            y: to.y + ((from.y - to.y) * step) / steps,
          }));
        });
        const wrong = scatter(bounds).filter(({ x, y }) => {
          const area = rect(x - width / 2, y - height / 2, width, height);
          const inside = filled && referenceCovers(map, { x, y });
          // The walk is coarse, so either answer will do for an area that only just misses it.
          return findObjects(map, { area }).length === 1
            ? !inside && !walk.some(holds(area, 0.5))
            : inside || walk.some(holds(area, -0.01));
        });
        expect(wrong).toEqual([]);
      },
    ),
    { numRuns: runs(200) },
  );
});
