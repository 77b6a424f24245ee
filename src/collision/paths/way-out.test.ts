import { TileMap } from "tilewright";
import { createCollision, findPath, findReachable, GridWalker } from "tilewright/collision";
import { expect, test } from "vitest";
import { addRows, gidOf, level, levelTileset, terraces } from "../../../test/support/level.ts";

const text = (cells) => cells?.map((each) => Object.values(each).join()).join(" ");

/** A walker in the cell of a map's first layer that then changes. */
function bury(map, col, row, letter = "#") {
  const collision = createCollision(map);
  const walker = new GridWalker(collision, { col, row });
  map.layers[0].set(col, row, gidOf(letter));
  return { collision, walker };
}

test.each(["orthogonal", "isometric", "staggered", "hexagonal"])(
  "on an %s map, a walker leaves a cell that has turned solid by as short a path as before",
  (orientation) => {
    for (const diagonal of [false, true]) {
      const map = new TileMap({
        orientation,
        hexSideLength: 8,
        width: 7,
        height: 7,
        tilesets: [levelTileset()],
      });
      addRows(map, "Main", ["", "", "  3", "    #"]);
      const costs = (collision) =>
        findReachable(collision, { col: 3, row: 3 }, 1.5, { diagonal })
          .map((cell) => text([cell]))
          .toSorted((a, b) => a.localeCompare(b));
      const [before, goal] = [costs(createCollision(map)), { col: 0, row: 6 }];
      const { length } = findPath(createCollision(map), { col: 3, row: 3 }, goal, { diagonal });
      const { collision, walker } = bury(map, 3, 3);
      expect(costs(collision)).toEqual(before);
      expect([walker.walkTo(goal, { diagonal }), walker.path.length]).toEqual([true, length - 1]);
      walker.update(9000);
      expect(walker.cell).toEqual(goal);
    }
  },
);

test("paths start in a solid cell only while a walker is in it, and never end there", () => {
  const { collision, walker } = bury(level(["   "]), 1, 0);
  const [from, to] = [walker.cell, { col: 2, row: 0 }];
  expect([text(findPath(collision, from, to)), findPath(collision, from, from)]).toEqual([
    "1,0 2,0",
    undefined,
  ]);
  walker.destroy();
  expect([findPath(collision, from, to), findReachable(collision, from, 3)]).toEqual([undefined, []]);
});

test("the way out minds other walkers, and sides that block", () => {
  const { collision, walker } = bury(level(["  >", "   "]), 1, 0);
  expect(walker.step("right")).toBe(false);
  walker.walkTo({ col: 2, row: 0 });
  expect(text(walker.path)).toBe("1,1 2,1 2,0");
  const other = new GridWalker(collision, { col: 1, row: 1 });
  expect([walker.walkTo({ col: 2, row: 0 }), walker.walkTo(other.cell, { nearest: true })]).toEqual([
    false,
    true,
  ]);
});

test("it walks on if the cell that it is stepping into turns solid, or its floor is dug away", () => {
  const map = level([".....", "....."]);
  map.layers[0].name = "Ground";
  const { walker } = bury(map, 0, 0, " ");
  expect(walker.walkTo({ col: 4, row: 0 })).toBe(true);
  walker.update(100);
  map.layers[0].fill(gidOf("#"), { col: 1, row: 0, width: 2, height: 1 });
  expect([walker.walkTo({ col: 3, row: 0 }), text(walker.path)]).toEqual([true, "1,0 1,1 2,1 3,1 3,0"]);
  walker.update(9000);
  expect(walker.cell).toEqual({ col: 3, row: 0 });
});

test("on a bridge it stays on the bridge, and comes down only when the bridge has gone", () => {
  const map = terraces();
  const walker = new GridWalker(createCollision(map), { col: 5, row: 3, z: 24 });
  map.tileLayer("Terrace").set(5, 3, gidOf("#"));
  expect(walker.step("left")).toBe(false);
  expect([walker.walkTo({ col: 5, row: 1 }), text(walker.path)]).toEqual([true, "5,2,24 5,1,24"]);
  map.removeLayer(map.tileLayer("Terrace"));
  expect([walker.walkTo({ col: 3, row: 3 }), text(walker.path)]).toEqual([true, "4,3,0 3,3,0"]);
});
