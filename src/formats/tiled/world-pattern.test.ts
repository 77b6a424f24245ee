import * as fc from "fast-check";
import { loadWorld } from "tilewright";
import { expect, test } from "vitest";
import { compilePattern } from "./world-pattern.ts";

const match = (source, text) => compilePattern(source).exec(text)?.slice(1);

test("it finds the groups that the platform's engine finds", () => {
  const atom = fc.constantFrom("a", "b", "\\d", "[ab]", "[^a]", ".", "-", "\\.", "(?:a|b1)", "(?:ab|a)");
  const piece = fc.tuple(
    atom,
    fc.constantFrom("", "", "*", "+", "?", "*?", "+?", "??", "{2}", "{1,2}", "{2,}", "{0,2}?"),
  );
  const run = fc.array(piece, { maxLength: 3 }).map((pieces) => pieces.flat().join(""));
  const sources = fc
    .tuple(fc.constantFrom("", "^", "\\b"), run, run, run, run, fc.constantFrom("", "$"))
    .map(([start, a, b, c, d, end]) => `${start}${a}(${b})${c}(${d}|1)${end}`);
  const texts = fc.string({ unit: fc.constantFrom(..."aab12-.".split("")), maxLength: 10 });
  const property = fc.property(sources, texts, (source, text) => {
    expect(match(source, text)).toEqual(new RegExp(source).exec(text)?.slice(1));
  });
  fc.assert(property, { numRuns: 2000 });
});

test("it takes named groups and (?i), as Tiled does", () => {
  expect(match("(?i)\\AMAP_(?<x>-?\\d+)_(?P<y>\\d+)\\.tmx\\z", "map_-3_12.TMX")).toEqual(["-3", "12"]);
});

test.each([
  ["(a)_(b)\\Z", "a_b"],
  ["\\é(a)\\_\\-(b)", "éa_-b"],
  ["\\u00e9(a)[\\w-.]\\x2e(b)", "éa..b"],
  ["/(a)\\\\Z{,2}(b)", "/a\\Z{,2}b"],
  ["([[:alpha:]])(\\p{Ll})", "ab"],
])("%s matches %s", (source, text) => {
  expect(match(source, text)).toEqual(["a", "b"]);
});

// The platform's engine would not finish any of these.
test.each(["(a+)+(a*)*[bc]", "(a|aa)*(a|a?)+[bc]", `${".*".repeat(40)}(a)([bc])`])(
  "%s takes linear time",
  (source) => {
    expect(match(source, "a".repeat(255))).toBeUndefined();
  },
);

test("a world whose patterns take too long over its files is refused", async () => {
  const patterns = Array.from({ length: 256 }, () => ({ regexp: `${".*".repeat(600)}(a)(a)` }));
  const files = Array.from({ length: 1000 }, (_, index) => `${"a".repeat(250)}${index}`);
  await expect(loadWorld({ patterns }, { files })).rejects.toMatchObject({
    code: "limit",
    path: "patterns",
  });
});

test.each([
  ["(a", "missing closing )"],
  ["a)", "unexpected )"],
  ["[a", "missing closing ]"],
  ["*a", 'missing argument to repetition operator in "*"'],
  ["a{3,2}", "invalid repeat count"],
  ["(a)\\1", "references back"],
  ["(?=a)", "Lookaround"],
  ["(?<!a)b", "Lookaround"],
  ["a++", "possessive"],
  ["(a{999}){999}", "invalid repeat count"],
  ["a{999}b{999}c{999}", "too often"],
  ["a{99999999999999999999}", "invalid repeat count"],
  ["(".repeat(500), "deep"],
])("%s is refused", (source, words) => {
  expect(() => compilePattern(source)).toThrow(words);
});
