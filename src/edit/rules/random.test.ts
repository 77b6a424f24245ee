import { expect, test } from "vitest";
import { noiseAt, randomAt } from "./random.ts";

test("a cell picks the tile that LDtk picked", () => {
  expect([randomAt(2453189 + 48, 19, 11, 4), randomAt(2453189 + 54, 19, 11, 8)]).toEqual([2, 2]);
});

test("noise carries on unchanged into negative places", () => {
  expect(noiseAt(7, -3.25, -1.5, 2)).toBeCloseTo(noiseAt(7, 46.75, 48.5, 2));
  expect(noiseAt(7, -3.25, -1.5, 2)).not.toBe(0);
});
