import * as fc from "fast-check";
import { TilewrightError } from "tilewright";
import { expect, test } from "vitest";
import { csvLayer, failure, jsonLayer, load, TILESET, tmj, tmx } from "../../test/support/files.ts";

const NAME = "Café “1”";
const XML = tmx(TILESET + csvLayer("1,2,\n3,4").replace("Ground", NAME));
const JSON_TEXT = JSON.stringify(tmj({ layers: [jsonLayer([1, 2, 3, 4], { name: NAME })] }), undefined, 1);

test.for([
  ["a byte-order mark", (text) => Buffer.from(`\ufeff${text}`)],
  ["CRLF", (text) => text.replaceAll("\n", "\r\n")],
  ["blank lines round it", (text) => `\n\n${text}\n\n`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
  ["big-endian UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16()],
  ["Windows-1252", (text) => Buffer.from(text.replace("“", "\x93").replace("”", "\x94"), "latin1")],
])("a file with %s reads like a clean one, whatever it is called", async ([, save]) => {
  for (const text of [XML, JSON_TEXT]) {
    const { map } = await load({ "MAP.TXT": save(text) });
    expect([...map.tileLayer(NAME).read()]).toEqual([1, 2, 3, 4]);
  }
});

test.for([
  ["map: The file is empty.", " \n"],
  ["map: This is a web page.", "<!DOCTYPE html><title>Not found</title>"],
  ["map: This is a Git LFS pointer.", "version https://git-lfs.github.com/spec/v1"],
  ["map: This is neither XML nor JSON", new Uint8Array([137, 80, 78, 71])],
  ["map: This is not a map.", "[1]"],
  ["map:1: This is a Tiled tileset, not a map.", "<tileset/>"],
  ["map: This is a Tiled world.", { maps: [] }],
  ["map:4: Not valid XML", "\n<map>\n<layer>\n</map>"],
  ["map:2: Not valid JSON, at column 9. JSON allows no comma after the last item", '{\n"a": [12,]\n}'],
  ["map:3: Not valid JSON, at column 1. Expected a comma or ]", "[\n1\n2]"],
  ["map:2: Not valid JSON, at column 1. JSON allows no comments", '{\n// town\n"a": 1}'],
  ["map:1: Not valid JSON, at column 11. A backslash in text must be doubled", '{"a": "art\\a.png"}'],
  ["map:1: Not valid JSON, at column 2. Expected a name in double quotes", "{a: 1}"],
  ["The file ends too soon", JSON_TEXT.slice(0, 99)],
])("%s", async ([message, map]) => {
  expect((await failure({ map })).message).toContain(message);
});

test("a damaged file gives a map or our own error, and nothing else", async () => {
  const junk = fc.constantFrom("", "-", "9999999999", "null", '"', "<", "[]", "{}", "e99", ".5", "\0");
  const property = fc.asyncProperty(
    fc.constantFrom(XML, JSON_TEXT),
    fc.nat(),
    fc.nat(6),
    junk,
    async (text, where, length, insert) => {
      const at = where % text.length;
      const outcome = await load({ map: text.slice(0, at) + insert + text.slice(at + length) }).catch(
        (error) => error,
      );
      expect("map" in outcome || outcome instanceof TilewrightError).toBe(true);
    },
  );
  await fc.assert(property, { numRuns: 500 });
});
