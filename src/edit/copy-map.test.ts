import * as fc from "fast-check";
import { encodeMap, loadMap, TileLayer, TileMap } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { anyMap, buildAnyMap } from "../../test/support/any-map.ts";
import { harbour } from "../../test/support/harbour.ts";
import { runs } from "../../test/support/length.ts";
import { copyMap } from "./copy-map.ts";

test("a copy of any map is saved as the same bytes", async () => {
  const property = fc.asyncProperty(anyMap, async (plan) => {
    const map = buildAnyMap(plan);
    expect(await encodeMap(copyMap(map))).toEqual(await encodeMap(map));
  });
  await fc.assert(property, { numRuns: runs(100) });
});

test.for(["harbour.tmx", "reef.tmj", "night.json", "caves.ldtk", "harbour.v1.twmap"])(
  "a copy of %s differs in nothing, and edits to it reach nothing else",
  async (name) => {
    const file = harbour()(name);
    const [map, again] = [await loadMap(file, { onWarning() {} }), await loadMap(file, { onWarning() {} })];
    const copy = copyMap(map);
    expect(await encodeMap(copy)).toEqual(await encodeMap(map));
    for (const { tileset } of copy.tilesets) tileset.properties.set("solid", true);
    for (const layer of copy.allLayers()) {
      if (layer.type === "tile") layer.fill(0);
      if (layer.type === "object") for (const object of layer.objects) object.x++;
    }
    expect(diffMaps(again, map)).toEqual([]);
  },
);

test("a large map's cells are copied as they are needed, but before they change", () => {
  const map = new TileMap({ tileWidth: 16 });
  const layer = map.addLayer(new TileLayer("Ground"));
  layer.fill(7, { col: -300, row: -20, width: 900, height: 600 });
  const copy = copyMap(map).tileLayer("Ground");
  const read = layer.read.bind(layer);
  let reads = 0;
  layer.read = (region) => (reads++, read(region));
  expect([copy.get(-300, -20), copy.get(-301, -20), reads]).toEqual([7, 0, 1]);
  layer.set(599, 579, 9);
  expect([copy.get(599, 579), copy.usedRegion()]).toEqual([7, layer.usedRegion()]);
});
