import * as fc from "fast-check";
import { cellToGround, TileLayer, TileMap } from "tilewright";
import { createCollision, findPath, findReachable, straightenPath, TopDownMover } from "tilewright/collision";
import { expect, test } from "vitest";
import { runs } from "../../../test/support/length.ts";
import { gidOf, level, levelTileset } from "../../../test/support/level.ts";

const int = (min, max) => fc.integer({ min, max });

function straightened(rows, to, box = 10, options = {}) {
  const collision = createCollision(level(rows));
  const mover = new TopDownMover(collision, { x: 8, y: 8, width: box, height: box });
  const path = findPath(collision, { col: 0, row: 0 }, to, options);
  return straightenPath(mover, path, options)?.map(({ x, y }) => `${x},${y}`);
}

test("open ground takes one leg, and a corner, mud or a blocked cell takes more", () => {
  expect(straightened(["     ", "     ", "     "], { col: 4, row: 2 })).toEqual(["72,40"]);
  expect(straightened(["    ", "### ", "### "], { col: 3, row: 2 })).toEqual(["56,8", "56,40"]);
  expect(straightened([" 333 ", "     "], { col: 4, row: 0 }).length).toBeGreaterThan(1);
  const blocked = (col, row) => col === 2 && row === 0;
  expect(straightened(["     ", "     "], { col: 4, row: 0 }, 10, { blocked }).length).toBeGreaterThan(1);
  expect(straightened([" "], { col: 0, row: 0 })).toEqual(["8,8"]);
});

test("a box that does not fit has no way, and bad input is refused", () => {
  expect(straightened(["     ", "  #  ", "  #  "], { col: 4, row: 2 }, 20)).toBeUndefined();
  expect(straightened([" # "], { col: 2, row: 0 })).toBeUndefined();
  expect(() => straightenPath({}, [])).toThrow("takes a TopDownMover");
});

test("a mover that walks the legs touches nothing, and arrives", () => {
  const plans = fc.record({
    orientation: fc.constantFrom(
      "orthogonal",
      "orthogonal",
      "isometric",
      "oblique",
      "staggered",
      "hexagonal",
    ),
    place: fc.constantFrom({}, { x: 13.5, y: -40, scale: 2 }),
    fills: fc.array(
      fc.record({
        layer: fc.constantFrom(0, 0, 0, 1, 2),
        letter: fc.constantFrom(..."###.. 3/LO>".split("")),
        col: int(0, 17),
        row: int(0, 17),
        width: int(1, 4),
        height: int(1, 4),
      }),
      { minLength: 8, maxLength: 30 },
    ),
    raised: fc.boolean(),
    size: int(1, 2),
    diagonal: fc.boolean(),
    box: fc.tuple(int(2, 15), int(2, 15)),
    from: fc.record({ col: int(2, 14), row: int(2, 14) }),
    pick: fc.nat(),
    speed: fc.constantFrom(0.7, 2.3, 9),
  });
  let [tried, walked] = [0, 0];
  const property = fc.property(
    plans,
    ({ orientation, place, fills, raised, size, diagonal, box, from, pick, speed }) => {
      const layout = { orientation, hexSideLength: 8, skewX: 3, width: 18, height: 18 };
      const map = new TileMap({ ...layout, ...place, tilesets: [levelTileset()] });
      for (const step of [0, 8, 16])
        map.addLayer(new TileLayer(`At ${step}`, { elevation: raised ? step : 0 }));
      map.layers[0].fill(gidOf("."));
      for (const { layer, letter, ...region } of fills) map.layers[layer].fill(gidOf(letter), region);
      const collision = createCollision(map);
      const ends = findReachable(collision, from, Infinity, { size });
      fc.pre(ends.length > 20);
      const path = findPath(collision, from, ends.at(-1 - (pick % 20)), { size, diagonal });
      const share = map.scale * size * (collision.solids.cells.staggered ? 0.4 : 1);
      const start = { ...cellToGround(map, from.col, from.row), z: path[0].z };
      const mover = new TopDownMover(collision, {
        ...start,
        width: box[0] * share,
        height: box[1] * share,
        cornerSlip: 0,
      });
      mover.move(0, 0);
      const waypoints = straightenPath(mover, path, { size });
      tried++;
      if (waypoints) walked++;
      for (const { x, y, z } of waypoints ?? []) {
        const frames = Math.ceil(Math.hypot(x - mover.x, y - mover.y) / speed);
        const [dx, dy] = [(x - mover.x) / frames, (y - mover.y) / frames];
        let contacts = 0;
        for (let frame = 0; frame < frames; frame++) {
          mover.move(dx, dy);
          contacts += mover.contacts.length;
        }
        expect([contacts, Math.hypot(x - mover.x, y - mover.y) < 1e-3]).toEqual([0, true]);
        // The middle of two cells is on their edge, and so on either's floor.
        expect(Math.abs(z - mover.z)).toBeLessThanOrEqual((size - 1) * 8 * map.scale);
      }
    },
  );
  fc.assert(property, { numRuns: runs(80) });
  // Some boxes truly don't fit between shapes that a path may pass.
  expect(walked / tried).toBeGreaterThan(0.75);
});
