import * as fc from "fast-check";
import { ObjectLayer, TileMap } from "tilewright";
import { expect, test } from "vitest";
import { objectsToDraw } from "./object-list.ts";
import { ArtTable } from "./tile-art.ts";

const EDITS = {
  add: (layer, at, y) => layer.addObject({ y, width: 1, height: 1 }, at % (layer.objects.length + 1)),
  move: (layer, at, y) => Object.assign(layer.objects[at] ?? {}, { y }),
  hide: (layer, at, y) => Object.assign(layer.objects[at] ?? {}, { visible: y > 1 }),
  remove: (layer, at) => layer.objects[at] && layer.removeObject(layer.objects[at]),
  raise: (layer, at) => layer.objects[at] && layer.addObject(layer.objects[at]),
  reorder: (layer, at) => (layer.drawOrder = at % 2 ? "index" : "topdown"),
};

test("after any edits the objects come in draw order, and only those that changed are placed again", () => {
  const edit = fc.tuple(fc.constantFrom("add", ...Object.keys(EDITS)), fc.nat(5), fc.nat(3));
  fc.assert(
    fc.property(fc.array(edit, { minLength: 20, maxLength: 40 }), (edits) => {
      const map = new TileMap({ width: 4, height: 4, tileWidth: 8, tileHeight: 8 });
      const layer = map.addLayer(new ObjectLayer("Things"));
      const art = new ArtTable(map);
      let before = [];
      for (const [how, at, y] of edits) {
        EDITS[how](layer, at, y);
        const items = objectsToDraw(layer, art, true);
        const expected = layer.objects
          .filter(({ visible }) => visible)
          .toSorted((a, b) => (layer.drawOrder === "index" ? 0 : a.y - b.y));
        expect(items.map(({ object, box }) => [object.id, box.y])).toEqual(
          expected.map((each) => [each.id, each.y]),
        );
        expect(items.filter((item) => !before.includes(item)).length).toBeLessThanOrEqual(1);
        before = items;
      }
    }),
    { numRuns: 30 },
  );
});
