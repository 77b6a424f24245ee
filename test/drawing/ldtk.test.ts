import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { project, tile, tiles } from "../fixtures/ldtk/build.ts";
import { blocks, RED } from "../support/canvas.ts";
import { load } from "../support/files.ts";
import { AT, BORDERS, mapWith, MODES, PICTURE, SHEET } from "../support/ldtk-entity.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage, Picture } from "../support/picture.ts";

const sheet = new Picture(SHEET);

/**
 * Along one axis, the pixel of the picture that LDtk shows at a pixel of the level, or -1, or several from front to back. Undefined where the pixel's
 * centre is on an edge, and may go either way.
 */
function texelAt(pixel, axis, { mode, width, height, pivot }) {
  const [own, room] = axis === 0 ? [PICTURE.w, width] : [PICTURE.h, height];
  const start = Math.round(AT[axis] - room * pivot[axis]);
  const at = pixel - start;
  if (mode === "NineSlice") {
    const [before, after] = axis === 0 ? [BORDERS[3], BORDERS[1]] : [BORDERS[0], BORDERS[2]];
    // In a small box the borders overlap, and the first shows through the second.
    if (at >= Math.max(0, room - after) && at < Math.min(room, before)) return [own - room + at, at];
    if (at >= room - after && at < room) return own - room + at;
    if (at >= 0 && at < before) return at;
    return at >= 0 && at < room ? before + ((at - before) % (own - before - after)) : -1;
  }
  if (mode !== "FullSizeUncropped" && (at < 0 || at >= room)) return -1;
  if (mode === "Repeat") return at % own;
  const ratios = [width / PICTURE.w, height / PICTURE.h];
  const scale =
    { Stretch: room / own, Cover: Math.max(...ratios), FitInside: Math.min(...ratios) }[mode] ?? 1;
  const length = Math.round(own * scale * 1e6) / 1e6;
  const left = Number.isInteger(length)
    ? Math.round(AT[axis] - length * pivot[axis])
    : start + (room - length) * pivot[axis];
  const texel = (pixel + 0.5 - left) / scale;
  if (Math.abs(texel - Math.round(texel)) < 0.02) return undefined;
  return texel > 0 && texel < own ? Math.floor(texel) : -1;
}

function countWrong(picture, thing) {
  let wrong = 0;
  const [columns, rows] = [0, 1].map((axis) =>
    Array.from({ length: 96 }, (_, pixel) => texelAt(pixel, axis, thing)),
  );
  rows.forEach((row, y) =>
    columns.forEach((column, x) => {
      if (row === undefined || column === undefined) return;
      const stack = [row]
        .flat()
        .flatMap((v) => [column].flat().map((u) => sheet.rgba(PICTURE.x + u, PICTURE.y + v)));
      const expected = (row !== -1 && column !== -1 && stack.find((color) => color[3] > 0)) || [0, 0, 0, 0];
      if (picture.rgba(x, y).some((channel, index) => channel !== expected[index])) wrong++;
    }),
  );
  return wrong;
}

const side = fc.integer({ min: 1, max: 50 });
const held = fc.constantFrom(0, 0.5, 1, 0.25);

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test.each(MODES)("an entity of any size and pivot is drawn as %s", async (mode) => {
    const stage = openStage(backEnd);
    const things = fc.record({
      mode: fc.constant(mode),
      width: side,
      height: side,
      pivot: fc.tuple(held, held),
    });
    await fc.assert(
      fc.asyncProperty(things, fc.boolean(), async (thing, ysort) => {
        const map = await mapWith(thing);
        map.objectLayer("Things").ysort = ysort;
        expect(countWrong(stage.draw(map, cameraAt(0, 0, 96, 96)), thing)).toBe(0);
      }),
      { numRuns: 15 },
    );
  });

  test("a nine-sliced entity is laid out again when it is resized", async () => {
    const thing = { mode: "NineSlice", width: 20, height: 20, pivot: [0, 0] };
    const map = await mapWith(thing);
    const stage = openStage(backEnd);
    stage.draw(map, cameraAt(0, 0, 96, 96));
    map.objectLayer("Things").objects[0].width = 45;
    expect(countWrong(stage.draw(map, cameraAt(0, 0, 96, 96)), { ...thing, width: 45 })).toBe(0);
  });

  test.each([
    // The view's middle is at 40, 24. LDtk shifts a layer by that times its factor, and scales it by 1 less the factor.
    [
      { parallaxFactorX: 0.5, parallaxFactorY: 0.5 },
      { x: 20 + 10, y: 12 + 8, width: 8, height: 8 },
    ],
    [
      { parallaxFactorX: -0.5, parallaxFactorY: -0.5 },
      { x: -20 + 30, y: -12 + 24, width: 24, height: 24 },
    ],
    // Unscaled, it shifts by the distance from the level's middle, at 32, 16.
    [
      { parallaxFactorX: 0.5, parallaxFactorY: 0.5, parallaxScaling: false },
      { x: 4 + 20, y: 4 + 16, width: 16, height: 16 },
    ],
  ])("a layer with the parallax %j", async (def, box) => {
    const layer = tiles("Far", [tile(16, 16)], { def, __pxTotalOffsetX: 4 });
    const { map } = await load(
      { "a.ldtk": project([layer]) },
      { images: { "tiles.png": blocks([[RED]], 64) } },
    );
    const camera = cameraAt(0, 0, 80, 48);
    expect(drawOnce(backEnd, map, camera).box()).toEqual(box);
    expect(drawOnce(backEnd, map, camera, { parallax: false }).box()).toEqual({
      x: 20,
      y: 16,
      width: 16,
      height: 16,
    });
  });
});
