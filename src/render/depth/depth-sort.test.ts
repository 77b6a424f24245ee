import * as fc from "fast-check";
import { expect, test } from "vitest";
import { sortByDepth } from "./depth-sort.ts";

const few = fc.nat(2);
const depths = fc.oneof(
  { weight: 20, arbitrary: fc.integer({ min: -300, max: 300 }).map((depth) => depth / 64) },
  { weight: 20, arbitrary: few },
  { weight: 1, arbitrary: fc.constantFrom(-Number.MAX_SAFE_INTEGER, 1e300, Infinity, -Infinity) },
);
const figure = fc.record({
  depth: depths,
  z: few,
  floor: fc.boolean(),
  style: fc.record({ position: few }),
  order: few,
});

test("figures come in the order of a plain stable sort, however their depths bunch or stray", () => {
  const property = fc.property(fc.array(figure, { maxLength: 120, size: "max" }), (figures) => {
    const plain = figures.toSorted(
      (a, b) =>
        a.depth - b.depth ||
        a.z - b.z ||
        b.floor - a.floor ||
        a.style.position - b.style.position ||
        a.order - b.order,
    );
    expect([...sortByDepth(figures).subarray(0, figures.length)]).toEqual(
      plain.map((each) => figures.indexOf(each)),
    );
  });
  fc.assert(property, { numRuns: 200 });
});
