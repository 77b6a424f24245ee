import * as fc from "fast-check";
import { withFlips } from "tilewright";
import { EditHistory, paintTerrain } from "tilewright/edit";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { ground, isBlob, SPOTS } from "../../../test/support/terrain.ts";

const noLeap = (marks) => !(marks.includes(1) && marks.includes(3));
const noDiagonal = (marks) => !(marks[1] === marks[5] && marks[3] === marks[7] && marks[1] !== marks[3]);
const WHOLE = {
  corner: ["corner", [1, 2]],
  "corner, over nothing": ["corner", [0, 1]],
  edge: ["edge", [0, 1, 2]],
  mixed: ["mixed", [1, 2]],
  blob: ["mixed", [0, 1], isBlob],
  "three terrains in a chain": ["corner", [1, 2, 3], noLeap],
};
const SETS = { ...WHOLE, "corner, lacking diagonals": ["corner", [1, 2], noDiagonal] };

const place = fc.oneof(
  fc.record({ col: fc.nat(7), row: fc.nat(7) }),
  fc.record({ x: fc.nat(127), y: fc.nat(127) }),
);
const orders = fc
  .array(place, { minLength: 1, maxLength: 14 })
  .chain((list) => fc.tuple(fc.constant(list), fc.shuffledSubarray(list, { minLength: list.length })));
const EVERY_CELL = Array.from({ length: 64 }, (_, index) => ({ col: index % 8, row: index >> 3 }));

/** Paints a set's last terrain over its first. */
function paint(name, strokes, layout) {
  const [type, values, keep] = SETS[name];
  const made = ground(type, values, keep, layout);
  const nameOf = (value) => [null, "A", "B", "C"][value];
  paintTerrain(made.layer, EVERY_CELL, { set: "Land", color: nameOf(values[0]) });
  for (const stroke of strokes)
    paintTerrain(made.layer, stroke, { set: "Land", color: nameOf(values.at(-1)) });
  return made;
}

test.each(Object.keys(SETS))("the order of painting makes no difference: %s", (name) => {
  const orientation = fc.constantFrom("orthogonal", "isometric", "staggered");
  const property = fc.property(orders, orientation, ([first, second], kind) => {
    const [a, b, c] = [first.map((each) => [each]), second.map((each) => [each]), [first]].map((strokes) =>
      paint(name, strokes, { orientation: kind }).layer.read(),
    );
    expect([b, c]).toEqual([a, a]);
  });
  fc.assert(property, { numRuns: runs(40) });
});

test.each(Object.keys(WHOLE))(
  "neighbours agree along their sides, and painted cells are whole: %s",
  (name) => {
    const property = fc.property(orders, ([places]) => {
      const { marksAt } = paint(
        name,
        places.map((each) => [each]),
      );
      const side = (col, row, spots) => spots.map((spot) => marksAt(col, row)[spot]).join();
      const inner = EVERY_CELL.filter(({ col, row }) => col < 7 && row < 7);
      expect(inner.map(({ col, row }) => side(col, row, [1, 2, 3, 5, 4, 3]))).toEqual(
        inner.map(({ col, row }) => `${side(col + 1, row, [7, 6, 5])},${side(col, row + 1, [7, 0, 1])}`),
      );
      const [type, values] = WHOLE[name];
      for (const { col, row } of places.filter((each) => "col" in each))
        expect(side(col, row, SPOTS[type])).toBe(SPOTS[type].map(() => values.at(-1)).join());
    });
    fc.assert(property, { numRuns: runs(25) });
  },
);

test("a point paints its nearest corner, with the terrain that must come between round it", () => {
  const { marksAt } = paint("three terrains in a chain", [[{ x: 61, y: 66 }]]);
  expect([1, 2, 3, 4, 5, 6, 7].map((col) => marksAt(col, 4)[7]).join("")).toBe("1123211");
});

test("a set that may be turned needs one tile for each shape", () => {
  const onlyTopLeft = (marks) => marks.join("") === "00000001";
  const { layer } = ground("corner", [0, 1], onlyTopLeft, { transformations: { rotate: true } });
  expect(paintTerrain(layer, [{ x: 16, y: 16 }], { set: "Land", color: "A" })).toHaveLength(4);
  const flips = Array.from(
    layer.read({ col: 0, row: 0, width: 2, height: 2 }),
    (gid) => gid - withFlips(gid),
  );
  expect(flips).toEqual([0xc0000000, 0x60000000, 0xa0000000, 0]);
  paintTerrain(layer, [{ x: 16, y: 16 }], { set: "Land", color: null });
  expect(layer.usedRegion()).toBeUndefined();
});

test("an undo also forgets what was asked of a cell that no tile could show", () => {
  const [first, second, third] = [
    { x: 32, y: 32 },
    { x: 48, y: 48 },
    { x: 48, y: 32 },
  ];
  const { layer } = paint("corner, lacking diagonals", [[first]]);
  const history = new EditHistory(layer.map);
  history.transact("Paint", () => paintTerrain(layer, [second], { set: "Land", color: "B" }));
  history.undo();
  paintTerrain(layer, [third], { set: "Land", color: "B" });
  expect(layer.read()).toEqual(paint("corner, lacking diagonals", [[first, third]]).layer.read());
  expect(() => paintTerrain(layer, [first], { set: "Land", color: "Lava" })).toThrow('It has: "A", "B"');
});
