import * as fc from "fast-check";
import { encodeMap, loadMap, TileLayer, TileMap, Tileset } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { dumpMap } from "../../tools/dump-map.ts";
import { anyMap, buildAnyMap, IN_MEMORY } from "../support/any-map.ts";
import { runs } from "../support/length.ts";

async function through(map, options) {
  const location = "maps/deep/out";
  const bytes = await encodeMap(map, { ...IN_MEMORY, location, ...options });
  return loadMap(bytes, { ...IN_MEMORY, location, decodeImages: false });
}

test.each(["tmx", "tmj", "twmap"])("any map comes back whole from %s", async (format) => {
  const encodings = fc.constantFrom(undefined, "base64", "zlib", "gzip");
  const property = fc.asyncProperty(anyMap, encodings, async (plan, encoding) => {
    const map = buildAnyMap(plan);
    const copy = await through(map, { format, encoding });
    expect(dumpMap(copy)).toEqual(dumpMap(map));
    expect(diffMaps(map, copy)).toEqual([]);
  });
  await fc.assert(property, { numRuns: runs(120) });
});

test.each(["tmx", "tmj", "twmap"])(
  "a map that is loaded from %s and saved again keeps every byte",
  async (format) => {
    const property = fc.asyncProperty(anyMap, async (plan) => {
      const options = { ...IN_MEMORY, format, location: "out" };
      const first = await encodeMap(buildAnyMap(plan), options);
      expect(
        await encodeMap(
          await loadMap(first, { ...IN_MEMORY, location: "out", decodeImages: false }),
          options,
        ),
      ).toEqual(first);
    });
    await fc.assert(property, { numRuns: runs(40) });
  },
);

test("layered JSON gives back any map whole, or refuses it", async () => {
  let written = 0;
  const property = fc.asyncProperty(anyMap, fc.nat(255), async (plan, keep) => {
    // Each bit lets in one kind of thing that it may not be able to hold.
    const has = (bit) => keep % 4 === 0 && (keep >> bit) % 2 === 1;
    const layers = plan.layers.filter(({ content }) => has(2) || content.type === "tile");
    const map = buildAnyMap({
      layout: has(3) ? plan.layout : { width: plan.layout.width, height: plan.layout.height, tileWidth: 8 },
      fields: has(4) ? plan.fields : {},
      properties: has(5) ? plan.properties : [["list", { type: "list", value: [{ type: "int", value: 1 }] }]],
      tilesets: [
        { fields: { name: "set" }, tiles: [{ id: 1, fps: 3, shapes: [], properties: [] }], properties: [] },
        ...(has(6) ? plan.tilesets : []),
      ],
      layers: layers.map((layer) =>
        has(7) ? layer : { ...layer, common: { visible: layer.common.visible }, properties: [] },
      ),
    });
    const copy = await through(map, { format: "layered" }).catch((error) => error);
    if (copy.code === "lossy") return;
    written++;
    expect(diffMaps(map, copy).filter(({ message }) => !/changed within/.test(message))).toEqual([]);
    expect(copy.layers.map((layer) => [layer.read(), layer.marks])).toEqual(
      map.layers.map((layer) => [layer.read(), layer.marks]),
    );
  });
  await fc.assert(property, { numRuns: runs(200) });
  expect(written).toBeGreaterThan(runs(200) / 2);
});

test("a .twmap holds any cells: noise, patterns, far apart, and with thousands of kinds", async () => {
  const block = fc.record({
    col: fc.constantFrom(-(2 ** 29), -130, 0, 250, 10_000_000, 2 ** 29 - 300),
    row: fc.constantFrom(-300, -5, 0, 2 ** 29 - 90),
    width: fc.integer({ min: 1, max: 300 }),
    height: fc.integer({ min: 1, max: 90 }),
    kinds: fc.constantFrom(2, 5, 300, 2 ** 32),
    period: fc.constantFrom(1, 7, 1e9),
  });
  const property = fc.asyncProperty(fc.array(block, { maxLength: 3 }), async (blocks) => {
    const map = new TileMap({ tileWidth: 8, tilesets: [new Tileset(), new Tileset()] });
    const layer = map.addLayer(new TileLayer("a"));
    for (const { kinds, period, ...region } of blocks) {
      const cell = (_, index) => (Math.imul((index % period) ** 2 + 1, 0x9e3779b1) >>> 0) % kinds;
      layer.write(region, Uint32Array.from({ length: region.width * region.height }, cell));
    }
    expect(dumpMap(await through(map))).toEqual(dumpMap(map));
  });
  await fc.assert(property, { numRuns: runs(25) });
});
