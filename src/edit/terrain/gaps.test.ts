import * as fc from "fast-check";
import { paintTerrain } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { ground, isBlob, SPOTS } from "../../../test/support/terrain.ts";

const [A, B, NONE] = ["A", "B", null].map((color) => ({ set: "Land", color }));
const cellsOf = ({ col, row, width, height }) =>
  Array.from({ length: width * height }, (_, at) => ({
    col: col + (at % width),
    row: row + Math.floor(at / width),
  }));
const ALL = cellsOf({ col: 0, row: 0, width: 8, height: 8 });

/** The terrains that a layer's tiles show, and the cells that disagree with the tile to their right or below. */
function look({ layer, marksAt }, type) {
  const tiled = ALL.filter(({ col, row }) => layer.get(col, row) !== 0);
  const differs = ({ col, row }, [x, y], own, theirs) =>
    layer.get(col + x, row + y) !== 0 &&
    own.some((spot, at) => marksAt(col, row)[spot] !== marksAt(col + x, row + y)[theirs[at]]);
  return {
    terrains: [
      ...new Set(tiled.flatMap(({ col, row }) => SPOTS[type].map((spot) => marksAt(col, row)[spot]))),
    ].toSorted((a, b) => a - b),
    seams: tiled.filter(
      (cell) => differs(cell, [1, 0], [1, 2, 3], [7, 6, 5]) || differs(cell, [0, 1], [5, 4, 3], [7, 0, 1]),
    ),
  };
}

describe.each(Object.keys(SPOTS))("in a %s set", (type) => {
  const filled = (layout) => {
    const made = ground(type, [1, 2], undefined, layout);
    paintTerrain(made.layer, ALL, B);
    return made;
  };

  test.each([
    ["one cell", { col: 3, row: 3, width: 1, height: 1 }, { x: 49, y: 50 }],
    ["the rim of a hole", { col: 2, row: 2, width: 4, height: 4 }, { x: 33, y: 34 }],
    ["the middle of a hole", { col: 1, row: 1, width: 6, height: 6 }, { x: 65, y: 66 }],
    ["a hole in the map's corner", { col: 0, row: 0, width: 3, height: 3 }, { x: 1, y: 18 }],
  ])("painting %s with the terrain round it brings in no other, however it was emptied", (_, hole, point) => {
    for (const empty of [
      (layer) => layer.fill(0, hole),
      (layer) => paintTerrain(layer, cellsOf(hole), NONE),
    ]) {
      const made = filled();
      empty(made.layer);
      expect(paintTerrain(made.layer, [point], B).length).toBeGreaterThan(0);
      expect(look(made, type)).toEqual({ terrains: [2], seams: [] });
    }
  });

  test("holes in any ground are painted with no seam, and the same in any order", () => {
    const int = (min, max) => fc.integer({ min, max });
    const points = fc.array(fc.record({ x: int(0, 127), y: int(0, 127) }), { minLength: 4, maxLength: 12 });
    const hole = fc.record({ col: int(1, 3), row: int(1, 3), width: int(1, 4), height: int(1, 4) });
    const property = fc.property(
      points,
      int(0, 12),
      hole,
      points,
      fc.constantFrom(A, B),
      (patches, count, region, strokes, terrain) => {
        const [once, apart] = [[strokes], strokes.toReversed().map((each) => [each])].map((calls) => {
          const made = filled();
          paintTerrain(made.layer, patches.slice(0, count), A);
          made.layer.fill(0, region);
          for (const call of calls) paintTerrain(made.layer, call, terrain);
          expect(look(made, type).seams).toEqual([]);
          return made.layer.read();
        });
        expect(apart).toEqual(once);
      },
    );
    fc.assert(property, { numRuns: 20 });
  });

  test("on a staggered map too, an emptied cell takes the terrain round it", () => {
    const made = filled({ orientation: "staggered" });
    made.layer.set(3, 3, 0);
    expect(paintTerrain(made.layer, [{ x: 66, y: 31 }], B)).toEqual([{ col: 3, row: 3 }]);
    expect(look(made, type).terrains).toEqual([2]);
  });
});

test.each([
  ["corner", undefined],
  ["mixed", isBlob],
])("in a %s set that fades into nothing, an emptied cell is filled whole", (type, keep) => {
  const made = ground(type, [0, 1], keep);
  paintTerrain(made.layer, ALL, A);
  made.layer.set(3, 3, 0);
  expect(paintTerrain(made.layer, [{ x: 48, y: 48 }], A)).toEqual([{ col: 3, row: 3 }]);
  expect(look(made, type)).toEqual({ terrains: [1], seams: [] });
});

test.each([false, true])(
  "open ground is the set's commonest terrain, whatever lies far off (infinite: %s)",
  (infinite) => {
    const { layer, marksAt } = ground("corner", [1, 2], undefined, { infinite });
    paintTerrain(layer, [{ col: 0, row: 0 }], B, { within: { col: 0, row: 0, width: 1, height: 1 } });
    paintTerrain(layer, [{ x: 80, y: 80 }], B);
    expect(marksAt(5, 5)).toEqual([0, 1, 0, 1, 0, 1, 0, 2]);
  },
);
