import * as fc from "fast-check";
import { findObjects, loadMap, mapFrame, MapObject, saveMap } from "tilewright";
import { expect, test } from "vitest";
import { piecesOf } from "../src/grid/fitted-pieces.ts";
import { placeTileObject } from "../src/grid/placement.ts";
import { blitLayers } from "../tools/conformance/ldtk-blit.ts";
import { entities, entity, project, sheet, tile, tiles } from "./fixtures/ldtk/build.ts";
import { BLUE, blocks, CLEAR, GREEN, noise, pngOf, RED, YELLOW } from "./support/canvas.ts";
import { load } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { mapWith, MODES, projectWith, SHEET } from "./support/ldtk-entity.ts";
import { drawOnce, Picture } from "./support/picture.ts";
import { QUIET } from "./support/saves.ts";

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

test.each(MODES)(
  "an entity that is drawn as %s is one object with its own box, on whole pixels",
  async (mode) => {
    const files = { "a.ldtk": projectWith({ mode, width: 7, height: 9, pivot: [0.5, 0.5] }) };
    const { map } = await load(files, { decodeImages: false });
    expect(findObjects(map, {})).toMatchObject([{ x: 29, y: 36, width: 7, height: 9 }]);
    expect(findObjects(map, {})[0].outline).toMatchObject(
      [{ x: 29, y: 36 }, { x: 36 }, { y: 45 }, { x: 29 }].map((corner) =>
        Object.fromEntries(Object.entries(corner).map(([key, value]) => [key, expect.closeTo(value)])),
      ),
    );
  },
);

test.each(["twmap", "tmx", "tmj"])(
  "a program that opens only a .%s draws its entities as LDtk does",
  async (format) => {
    const json = projectWith({ mode: "NineSlice", width: 40, height: 30, pivot: [0.5, 1] });
    json.defs.layers[0].parallaxFactorX = 0.25;
    const at = folderWith({ "a.ldtk": json, "tiles.png": pngOf(SHEET) });
    const expected = drawOnce("skia", await loadMap(at("a.ldtk")));
    await saveMap(await loadMap(at("a.ldtk"), { decodeImages: false }), at(`a.${format}`), QUIET);
    delete MapObject.prototype.piecesOf;
    expect(expected.box().width).toBe(30);
    expect(drawOnce("skia", await loadMap(at(`a.${format}`))).differences(expected)).toBe(0);
  },
);

test("entities that repeat without end take a bounded number of pieces, and still fill their boxes", async () => {
  const huge = await mapWith({ mode: "Repeat", width: 2 ** 24, height: 2 ** 24 });
  expect(drawOnce("skia", huge).box()).toEqual({ x: 32, y: 40, width: 64, height: 56 });
  const many = await mapWith({ mode: "NineSlice", width: 400, height: 800, count: 500 });
  const counts = many
    .objectLayer("Things")
    .objects.map(
      (object) => piecesOf(many, object, (placed) => placeTileObject(many, placed, object)).length,
    );
  expect([counts[0], counts.at(-1)]).toEqual([100 * 82, 9]);
  expect(counts.reduce((sum, count) => sum + count)).toBeLessThan(2 ** 17 + 500 * 9);
});
