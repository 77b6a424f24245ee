import * as fc from "fast-check";
import { expect, test } from "vitest";
import { QUAD_WORDS, QuadList } from "./quad-list.ts";

const int = (min, max) => fc.integer({ min, max });
const scale = fc.constantFrom(1, -1, 2, 0.5, -1.94, 1 / 3);
const place = int(-400, 800).map((eighths) => eighths / 8);
const picture = fc.record({
  source: fc.record({
    image: int(0, 11),
    x: int(0, 40),
    y: int(0, 40),
    width: int(1, 30),
    height: int(1, 30),
  }),
  transform: fc.record({ a: scale, b: fc.constant(0), c: fc.constant(0), d: scale, e: place, f: place }),
});

/** A list's vertices, with their corners and texels to a ten-thousandth. */
function verticesOf({ words, count }) {
  const floats = new Float32Array(words.buffer);
  return Array.from({ length: count * QUAD_WORDS }, (_, at) =>
    at % 9 < 4 ? Math.round(floats[at] * 1e4 + 0.123) + 0 : words[at],
  );
}

test("the short way for upright pictures gives the quads of the general one, though sheets change between lists", () => {
  const property = fc.property(
    fc.array(fc.array(picture, { size: "medium" }), { maxLength: 3 }),
    (frames) => {
      let slices;
      const [short, general] = [0, 1].map(() =>
        Object.assign(new QuadList({ sliceSide: 128, sliceAt: (image) => slices[image] }), {
          snap: true,
          clip: { x: 3, y: 5, width: 60, height: 50 },
        }),
      );
      frames.forEach((pictures, frame) => {
        slices = Array.from({ length: 12 }, (_, id) => ({ sheet: { id, frame }, shiftX: id, shiftY: frame }));
        for (const { source, transform } of pictures) {
          const { sheet, shiftX, shiftY } = slices[source.image];
          short.addPicture(source, transform);
          general.addRect(sheet, { ...source, x: source.x + shiftX, y: source.y + shiftY }, transform);
        }
        expect([verticesOf(short), short.spans]).toEqual([verticesOf(general), general.spans]);
        short.clear();
        general.clear();
      });
    },
  );
  fc.assert(property, { numRuns: 30 });
});
