import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TileLayer, TileMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { runs } from "../../test/support/length.ts";
import { applyFill, buildLevel, fills, levelPlans, samplePoints } from "../../test/support/level.ts";
import { SOLID } from "./part.ts";

test("the short way to what is solid agrees with a search, on the edges of cells too, and after edits", () => {
  fc.assert(
    fc.property(levelPlans(), fills("#/_ "), fc.constantFrom(0, 0.1), (plan, edits, offsetY) => {
      const map = buildLevel(plan);
      map.layers[0].offsetY = offsetY;
      const collision = createCollision(map, { outside: ["left", "bottom"] });
      const wrong = [];
      for (const pass of [[], [edits].flat()]) {
        for (const edit of pass) applyFill(map, edit);
        for (const point of samplePoints(map, 300)) {
          const edge = { x: Math.round(point.x / 8) * 8, y: Math.round(point.y / 8) * 8 + offsetY };
          for (const { x, y } of [point, edge])
            for (const z of [undefined, 4, 20])
              if (collision.solidAt(x, y, z) !== (collision.probe.atPoint(SOLID) !== undefined))
                wrong.push([x, y, z]);
        }
      }
      expect(wrong).toEqual([]);
    }),
    { numRuns: runs(150) },
  );
});

test("it follows chunks that empty, come back, widen or lie far apart", () => {
  const map = new TileMap({ tileWidth: 16 });
  const layer = map.addLayer(new TileLayer("Collision"));
  const collision = createCollision(map);
  const cols = [0, 1, 512, -512, 2 ** 28];
  const solid = () => cols.filter((col) => collision.solidAt(col * 16 + 8, 8));
  for (const col of [...cols, ...cols, ...cols.toReversed()]) {
    layer.set(col, 0, layer.get(col, 0) ? 0 : col === 1 ? 0x80000001 : 1);
    expect(solid()).toEqual(cols.filter((each) => layer.get(each, 0) !== 0));
  }
  expect(collision.solidAt(2 ** 36 + 8, 8)).toBe(false);
});
