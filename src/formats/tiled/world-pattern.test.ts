import * as fc from "fast-check";
import { expect, test } from "vitest";
import { SafePattern } from "./world-pattern.ts";

const match = (source, text) => new SafePattern(source).match(text, () => {});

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

test.each(["(a+)+(a*)*b", "(a|aa)*(a|a?)+b", `${".*".repeat(40)}(a)(b)`])(
  "%s takes linear time",
  (source) => {
    let steps = 0;
    expect(new SafePattern(source).match("a".repeat(255), (spent) => (steps += spent))).toBeUndefined();
    expect(steps).toBeLessThan(256 * 2 * source.length);
  },
);

test.each([
  ["(a", "never closed"],
  ["a)", "closes nothing"],
  ["[a", "in the midst"],
  ["*a", "misplaced"],
  ["a{3,2}", "out of order"],
  ["(a)\\1", "not supported"],
  ["(?=a)", "lookaround"],
  ["[[:digit:]]", "not supported"],
  ["(a{999}){999}", "too often"],
  ["a{99999999999999999999}", "too often"],
  ["(".repeat(500), "deep"],
])("%s is refused", (source, words) => {
  expect(() => new SafePattern(source)).toThrow(words);
});
