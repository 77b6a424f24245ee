import * as fc from "fast-check";
import { mapFrame } from "tilewright";
import { expect, test } from "vitest";
import { blitLayers } from "../tools/conformance/ldtk-blit.ts";
import { entities, entity, project, sheet, tile, tiles } from "./fixtures/ldtk/build.ts";
import { BLUE, blocks, CLEAR, GREEN, noise, pngOf, RED, YELLOW } from "./support/canvas.ts";
import { load } from "./support/files.ts";
import { drawOnce, Picture } from "./support/picture.ts";

const image = noise(72, 60);
const coordinate = fc.oneof(
  fc.integer({ min: -1, max: 4 }).map((cell) => cell * 16),
  fc.integer({ min: 0, max: 3 }).map((cell) => cell * 8),
  fc.integer({ min: -20, max: 70 }),
);
const anyLayer = fc.record({
  grid: fc.constantFrom(8, 16, 24),
  offset: fc.constantFrom(0, 0, 5, -16),
  opacity: fc.constantFrom(1, 1, 0.5),
  placed: fc.array(
    fc.record({
      x: coordinate,
      y: coordinate,
      col: fc.nat(9),
      row: fc.nat(9),
      f: fc.nat(3),
      a: fc.constantFrom(1, 1, 1, 0.5),
    }),
    { maxLength: 40, size: "max" },
  ),
});
const anySheet = fc.record({
  tileGridSize: fc.constantFrom(8, 16, 32),
  spacing: fc.nat(2),
  padding: fc.nat(2),
});

test("any tiles are drawn as a plain blit draws them", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(anyLayer, { minLength: 1, maxLength: 2 }), anySheet, async (drafts, cut) => {
      const step = cut.tileGridSize + cut.spacing;
      const corner = (index, side) =>
        cut.padding + (index % Math.ceil((side - 2 * cut.padding) / step)) * step;
      const layers = drafts.map(({ grid, offset, opacity, placed }, index) =>
        tiles(
          `L${index}`,
          placed.map(({ x, y, col, row, f, a }) => tile(x, y, [corner(col, 72), corner(row, 60)], { f, a })),
          { __gridSize: grid, __pxTotalOffsetY: offset, __opacity: opacity },
        ),
      );
      const tilesets = [sheet({ pxWid: 72, pxHei: 60, ...cut })];
      const json = project(layers, { defs: { tilesets } });
      const { map, warnings } = await load({ "a.ldtk": json }, { images: { "tiles.png": image } });
      const expected = blitLayers(
        layers,
        new Map([[1, { image, size: cut.tileGridSize }]]),
        mapFrame(map),
        json.levels[0],
      );
      expect(warnings).toEqual([]);
      expect(drawOnce("skia", map).differences(new Picture(expected), { levels: 3 })).toBe(0);
    }),
  );
});

const quarters = pngOf(
  blocks(
    [
      [RED, GREEN],
      [BLUE, YELLOW],
    ],
    10,
  ),
);

async function drawBackground(bgPos, placing, fields) {
  const first = { bgRelPath: "sky.png", bgPos, __bgPos: placing, ...fields };
  const { map } = await load({ "a.ldtk": project([], { first }), "sky.png": quarters });
  return { layer: map.findLayer("Background image"), picture: drawOnce("skia", map) };
}

test("a whole background is an image layer", async () => {
  const { layer, picture } = await drawBackground("Unscaled", {
    topLeftPx: [22, 6],
    scale: [1, 1],
    cropRect: [0, 0, 20, 20],
  });
  expect(layer.type).toBe("image");
  expect(picture.box()).toEqual({ x: 22, y: 6, width: 20, height: 20 });
});

test("a background is cropped and scaled", async () => {
  const { picture } = await drawBackground("Cover", {
    topLeftPx: [0, 0],
    scale: [3.2, 3.2],
    cropRect: [0, 10, 20, 10],
  });
  expect(picture.colors()).toEqual([BLUE, YELLOW]);
  expect([picture.at(31, 31), picture.at(32, 0)]).toEqual([BLUE, YELLOW]);
});

const PATTERN = { topLeftPx: [22, 6], scale: [1, 1], cropRect: [0, 0, 20, 20] };

test("a background repeats up to the level's edges", async () => {
  const { layer, picture } = await drawBackground("Repeat", PATTERN);
  expect([picture.at(2, 6), picture.at(1, 5), picture.at(63, 31)]).toEqual([RED, YELLOW, RED]);
  expect(picture.colors()).not.toContain(CLEAR);
  expect(layer.objects.reduce((area, { width, height }) => area + width * height, 0)).toBe(64 * 32);
});

test("a background that repeats very often is a repeating image layer", async () => {
  const { layer, picture } = await drawBackground("Repeat", PATTERN, { pxWid: 1400, pxHei: 1400 });
  expect(layer).toMatchObject({ type: "image", repeatX: true, repeatY: true });
  expect([picture.at(2, 6), picture.at(1, 5)]).toEqual([RED, YELLOW]);
});

test("an entity's picture fills its box", async () => {
  const chest = entity("Chest", {
    px: [32, 24],
    __pivot: [0.5, 1],
    __tile: { tilesetUid: 1, x: 10, y: 0, w: 10, h: 10 },
  });
  const { map } = await load({ "a.ldtk": project([entities("Things", [chest])]), "tiles.png": quarters });
  const picture = drawOnce("skia", map);
  expect(picture.box()).toEqual({ x: 24, y: 8, width: 16, height: 16 });
  expect(picture.colors()).toEqual([CLEAR, GREEN]);
});
