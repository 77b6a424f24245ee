import * as fc from "fast-check";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { jsonLayer, tmj } from "../../../test/support/files.ts";
import { parseWithCells } from "./quick-json.ts";

const LONG = Array.from({ length: 400 }, (_, index) => index % 5);

test("cells come as typed arrays, in groups and chunks too, however the text is spaced", () => {
  const gids = fc
    .array(fc.integer({ min: 0, max: 2 ** 32 - 1 }), { maxLength: 5 })
    .map((more) => [...LONG, ...more]);
  fc.assert(
    fc.property(gids, fc.constantFrom(0, 1, "\t"), (data, space) => {
      const map = { tilesets: [], layers: [{ data }, { layers: [{ chunks: [{ data }] }] }] };
      const { layers } = parseWithCells(JSON.stringify(map, undefined, space));
      const typed = (Math.max(...data) > 0xffff ? Uint32Array : Uint16Array).from(data);
      expect([layers[0].data, layers[1].layers[0].chunks[0].data]).toEqual([typed, typed]);
    }),
    { numRuns: 12 },
  );
});

test.for([
  ["an entry that is no gid", [-1, 1.5, 2 ** 32, "7", null, [1]].map((odd) => ({ data: [...LONG, odd] }))],
  ["a list that is not a layer's", [{ data: LONG, properties: [{ value: { data: LONG } }] }]],
  ["text that looks like a list", [{ name: `"data":[${LONG}]` }]],
])("%s is left as it is", ([, layers]) => {
  const map = { tilesets: [], layers };
  expect(parseWithCells(JSON.stringify(map))).toEqual(map);
});

test("a file that is not Tiled's is left as it is, and broken JSON is still refused", () => {
  expect(parseWithCells(JSON.stringify({ layers: [{ data: LONG }] })).layers[0].data).toEqual(LONG);
  for (const ending of [",]", " 1]", ",,1]", ""])
    expect(() => parseWithCells(`{"tilesets":[],"layers":[{"data":[${LONG}${ending}}]}`)).toThrow(
      SyntaxError,
    );
});

test("a map loads from its text, and a wrong number of cells is named", async () => {
  const text = (width) =>
    `\ufeff ${JSON.stringify(tmj({ width, height: 20, layers: [jsonLayer(LONG, { width, height: 20 })] }))}`;
  const options = { onWarning: () => {} };
  expect([...(await loadMap(text(20), options)).layers[0].read()]).toEqual(LONG);
  await expect(loadMap(text(21), options)).rejects.toThrow("has 400 cells, but its size of 21x20 needs 420");
});
