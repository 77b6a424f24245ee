import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scanGids } from "./scan-gids.ts";

function scanPlainly(text) {
  const entries = text.split(",");
  const isGid = (entry) => /^[ \t\r\n]*\d+[ \t\r\n]*$/.test(entry) && Number(entry) < 2 ** 32;
  return entries.every(isGid) ? entries.map(Number).join() : undefined;
}

const gid = fc.oneof(
  { arbitrary: fc.constant(0), weight: 4 },
  fc.nat(12_000),
  fc.constantFrom(9, 10, 99, 100, 999, 1000, 9999, 10_000, 0xffff, 0x10000, 2 ** 31, 2 ** 32 - 1),
);
const separator = fc.constantFrom(",", ",", ", ", " ,\r\n\t");

test("it agrees with splitting the text, across blocks and wherever the first wide gid comes", () => {
  const stretch = fc.tuple(fc.array(gid, { minLength: 1, maxLength: 4 }), separator, fc.nat(4000));
  fc.assert(
    fc.property(fc.array(stretch, { maxLength: 4 }), gid, (stretches, last) => {
      const text =
        stretches.map(([gids, comma, times]) => (gids.join(comma) + comma).repeat(times)).join("") + last;
      expect(scanGids(text).join() === scanPlainly(text)).toBe(true);
    }),
    { numRuns: 40 },
  );
});

test("it gives up on whatever is not a list of gids", () => {
  const piece = fc.constantFrom(
    "0",
    "0,",
    "7,",
    "123",
    "4294967296",
    ",",
    " ",
    "-",
    ".",
    "e",
    "/",
    ":",
    "é",
    "٣",
  );
  fc.assert(
    fc.property(fc.array(piece, { maxLength: 6 }), (pieces) => {
      const text = pieces.join("");
      expect(scanGids(text)?.join()).toBe(scanPlainly(text));
    }),
    { numRuns: 3000 },
  );
  expect(scanGids(`1${" ".repeat(40_000)}2`)).toBeUndefined();
});
