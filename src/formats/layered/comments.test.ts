import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { encodeMap } from "tilewright";
import { mergeMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { failure, load, png, tmj } from "../../../test/support/files.ts";

const TYPED = readFileSync(new URL("../../../test/fixtures/typed.jsonc", import.meta.url), "utf8");
const open = async (file) => (await load({ file, "harbour/tiles.png": png(32, 32) })).map;
const print = async (map) => Buffer.from(await encodeMap(map, { format: "layered" })).toString();

test.for(["\n", "\r\n"])("a save puts every comment back, with lines that end in %j", async (end) => {
  const file = TYPED.replaceAll("\n", end);
  const { map, warnings } = await load({ file, "harbour/tiles.png": png(32, 32) });
  expect([await print(map), warnings]).toEqual([file, []]);
});

test("trailing commas are taken, and a save gives each row of cells a line", async () => {
  const typed = TYPED.replace("1, 1, 1,\n        2, 3, 2", "1,\n1, 1, 2, 3, 2,").replace(
    "} // Keep",
    "}, // Keep",
  );
  expect(await print(await open(typed))).toBe(TYPED);
});

test("a comment follows its layer, and outlives its key", async () => {
  const map = await open(TYPED);
  map.properties.delete("music");
  map.tileLayer("Objects").name = "Crates";
  map.removeLayer(map.tileLayer("Ground"));
  const text = await print(map);
  expect(text).toMatch(/"Crates",\s*"data": \[\s*0, 4, 0, \/\/ a crate/);
  expect(text).toContain("// no comment in there");
  expect(text).not.toContain("jetty");
});

test.for(["twmap", "tmx", "tmj"])("comments last through %s", async (format) => {
  expect(await print(await open(await encodeMap(await open(TYPED), { format })))).toBe(TYPED);
});

test("a merge keeps both sides' comments", async () => {
  const ours = (text) => text.replace("0, 4, 0, // a crate", "0, 5, 0, // a barrel");
  const theirs = (text) => text.replace("// Water", "// Deep water").replace(" // pixels", "");
  const { map, conflicts } = mergeMaps(await open(TYPED), await open(ours(TYPED)), await open(theirs(TYPED)));
  expect([await print(map), conflicts]).toEqual([ours(theirs(TYPED)), []]);
});

test("comments between any two tokens change nothing, and none is lost", async () => {
  const json = {
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 2,
    mapHeight: 1,
    tilesetSrc: "tiles.png",
    margin: 0,
    properties: { a: { "b/c": [1, [], {}] } },
    animations: { 1: [{ tile: 2, duration: 100 }] },
    layers: [{ name: "A", visible: true, cellData: { "0, 0": [1] }, data: [1, 2] }],
  };
  const tokens = JSON.stringify(json).match(/"[^"]*"|\w+|./g);
  const plain = await print(await open(json));
  const comment = fc.tuple(
    fc.nat(tokens.length),
    fc.constantFrom("// #\n", "\n// #\n", "/* # */", "/* #\n*/"),
  );
  const property = fc.asyncProperty(fc.array(comment, { minLength: 1 }), async (comments) => {
    const parts = [...tokens, ""];
    comments.forEach(([at, form], index) => (parts[at] = form.replace("#", `#${index}`) + parts[at]));
    const saved = await print(await open(parts.join("")));
    expect(saved.match(/#\d+/g).toSorted()).toEqual(comments.map((_, index) => `#${index}`).toSorted());
    expect(JSON.parse(saved.replace(/\/\/.*|\/\*[^]*?\*\//g, ""))).toEqual(JSON.parse(plain));
  });
  await fc.assert(property, { numRuns: 100 });
});

test("a key that only looks like a comment is written as a key", async () => {
  const key = '"comment above": ["/* a */ 1 /* b */"]';
  expect(await print(await open(TYPED.replace('"name": "Objects"', `$&, ${key}`)))).toContain(key);
});

test.for([
  [
    "file:6: Not valid JSON, at column 3. Expected a comma or }, but found a quote",
    TYPED.replace('"mapWidth": 3,', '"mapWidth": 3'),
  ],
  ["file:7: Not valid JSON, at column 3. This comment lacks its closing */", TYPED.replaceAll("*/", "")],
  ['Expected a value, but found ","', TYPED.replace("0, 4", "0,, 4")],
  ["with the character U+00A0", TYPED.replace(": 3", ":\u00a03")],
  ["The file ends too soon", TYPED.slice(0, 300)],
  ["limits.depth", `// deep\n${"[".repeat(100_000)}`],
  [
    "file:1: Not valid JSON, at column 1. JSON allows no comments",
    `// Tiled refuses this\n${JSON.stringify(tmj())}`,
  ],
])("%s", async ([message, file]) => {
  expect((await failure({ file })).message).toContain(message);
});
