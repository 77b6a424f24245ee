import * as fc from "fast-check";
import { Camera, clearTints, Sprite, TileLayer, TileMap, Tileset, tintAt, tintCells } from "tilewright";
import { resizeMap } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { parseColor } from "../../src/core/color.ts";
import { BLEND_MODES } from "../../src/core/layer.ts";
import { gridOf } from "../../src/grid/grid-of.ts";
import { blocks, BLUE, CLEAR, GREEN, makeCanvas, noise, RED, solidTiles, WHITE } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, cameraAt, drawOnce, openStage, Picture } from "../support/picture.ts";
import { applyEdit, applyTint, buildMap, edits, mapPlans, tints } from "../support/random-map.ts";
import { worldOf } from "../support/world.ts";

/** Every tile, one by one, multiplied pixel by pixel, with no culling and no cache. */
function drawPlainly(map, camera, time) {
  const canvas = makeCanvas(camera.width, camera.height);
  const context = canvas.getContext("2d");
  const grid = gridOf(map);
  const origin = camera.groundToScreen(map, 0, 0);
  const sheets = new Map();
  for (const layer of map.layers) {
    const cells = [];
    layer.forEach((gid, col, row) => cells.push({ gid, col, row, line: grid.lineOf(col, row) }));
    cells.sort((a, b) => a.line - b.line || (a.col - b.col) * grid.columnStep);
    for (const { gid, col, row } of cells) {
      const { tileset, id } = map.resolve(gid);
      const shown = id === 1 ? 1 + (Math.floor(time / 100) % 3) : id;
      const { image, x, y, width, height } = tileset.sourceOf(shown);
      const { tint = WHITE, opacity = 1 } = tintAt(layer, col, row) ?? {};
      const key = `${(gid & 15) > 4} ${tint} ${layer.tint}`;
      if (!sheets.has(key)) sheets.set(key, multiplied(image.pixels, tint, layer.tint ?? WHITE));
      const left = Math.round(origin.x - grid.projection.e) + grid.anchorX(col, row) + tileset.offsetX;
      const top = Math.round(origin.y) + grid.anchorY(col, row) + tileset.offsetY - height;
      const [flipX, flipY] = [gid >>> 31, (gid >>> 30) & 1];
      context.globalAlpha = opacity * layer.opacity;
      context.setTransform(1 - 2 * flipX, 0, 0, 1 - 2 * flipY, left + flipX * width, top + flipY * height);
      context.drawImage(sheets.get(key), x, y, width, height, 0, 0, width, height);
    }
  }
  return new Picture(canvas);
}

function multiplied(source, ...colors) {
  const [first, second] = colors.map(parseColor);
  const context = makeCanvas(source.width, source.height).getContext("2d");
  const image = context.createImageData(source.width, source.height);
  image.data.set(new Picture(source).data.map((value, at) => value * first[at & 3] * second[at & 3]));
  context.putImageData(image, 0, 0);
  return context.canvas;
}

function mapOf(layers, colors, options) {
  const map = new TileMap({ width: 4, height: 4, tilesets: [solidTiles(colors)], ...options });
  layers.forEach((own, index) => map.addLayer(new TileLayer(`L${index}`, own)).fill(index + 1));
  return map;
}

const error = (picture, x, y, expected) =>
  Math.max(...picture.rgba(x, y).map((value, channel) => Math.abs(value - expected[channel])));

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test("a random map, through random tints and edits, looks as if every tile were coloured afresh", () => {
    const steps = fc.array(
      fc.tuple(fc.array(tints, { minLength: 1, maxLength: 3 }), fc.option(edits, { freq: 2 })),
      {
        minLength: 2,
        maxLength: 3,
      },
    );
    const look = fc.record({
      tint: fc.constantFrom(undefined, "#c0ff80"),
      opacity: fc.constantFrom(1, 1, 0.7),
    });
    const property = fc.property(mapPlans, fc.boolean(), look, steps, (plan, still, own, sequence) => {
      // Panes with no animation are mended and flattened, and full layers that fit the grid are scrolled.
      const floor = [0, 1].map((layer) => ({
        layer,
        gid: 1 + 2 * layer,
        col: -12,
        row: -12,
        width: 24,
        height: 24,
      }));
      const map = buildMap({
        ...plan,
        edits: [...floor, ...plan.edits.filter(({ gid }) => !still || gid % 4 !== 2)],
      });
      Object.assign(map.layers[2], own);
      const [stage, camera] = [openStage(backEnd), new Camera({ width: 160, height: 120 })];
      sequence.forEach(([changes, edit], step) => {
        const time = 100 * step;
        for (let frame = 0; frame < 4; frame++) stage.renderer.draw(map, camera, { time });
        for (const change of changes) applyTint(map, change);
        if (edit) applyEdit(map, edit);
        const expected = drawPlainly(map, camera, time);
        // Each faint tile in a heap of them rounds once more.
        for (let frame = 0; frame < 4; frame++)
          expect(stage.draw(map, camera, { time }).differences(expected, { levels: 10 })).toBe(0);
      });
      stage.close();
    });
    fc.assert(property, { numRuns: runs(30) });
  });

  test("a scrolling view follows a tint that comes, changes and goes, and is then drawn as before", () => {
    const map = mapOf([{}, {}, {}], [RED, GREEN, WHITE], { width: 40, height: 40 });
    const stage = openStage(backEnd);
    let x = 0;
    const pan = () => {
      for (let frame = 0; frame < 5; frame++) stage.renderer.draw(map, cameraAt(x++, 0, 200, 200));
      return stage.draw(map, cameraAt(x, 0, 200, 200));
    };
    pan();
    const { chunks } = stage.renderer.stats;
    for (const [tint, color] of [
      [{ tint: BLUE }, BLUE],
      [{ opacity: 0 }, GREEN],
      [{}, WHITE],
    ]) {
      tintCells(map.layers[2], { col: 5, row: 5 }, tint);
      const picture = pan();
      expect([picture.at(88 - x, 88), picture.at(104 - x, 88)]).toEqual([color, WHITE]);
    }
    expect(stage.renderer.stats.chunks).toBe(chunks);
  });

  test.for([
    ["plain", {}],
    ["sorted", { ysort: true }],
    ["raised", { elevation: 16 }],
  ])("a cell of a %s layer is tinted within the layer's own look, in a world too", async ([, own]) => {
    const map = mapOf([{}, own], ["#000000", WHITE]);
    const layer = map.layers[1];
    const sprites = [new Sprite({ image: blocks([[CLEAR]]), x: 50, y: 50 })];
    for (const shown of [map, await worldOf([{ x: 0, y: 0, make: () => map }])]) {
      const stage = openStage(backEnd);
      const draw = () => stage.draw(shown, cameraAt(0, 0, 64, 64), { sprites });
      Object.assign(layer, { tint: undefined, opacity: 1, flash: 0 });
      draw();
      tintCells(layer, { col: 1, row: 1 }, { tint: "#ff8040", opacity: 0.5 });
      expect(error(draw(), 24, 24, [128, 64, 32, 255])).toBeLessThanOrEqual(2);
      Object.assign(layer, { tint: "#80ffff", opacity: 0.5 });
      expect(error(draw(), 24, 24, [32, 32, 16, 255])).toBeLessThanOrEqual(2);
      expect(error(draw(), 40, 24, [64, 128, 128, 255])).toBeLessThanOrEqual(2);
      layer.flash = 1;
      expect(error(draw(), 24, 24, [64, 64, 64, 255])).toBeLessThanOrEqual(2);
      clearTints(layer);
      expect(draw().colors()).toHaveLength(1);
      stage.close();
    }
  });

  test.for([1, 0.6])(
    "in every blend mode, a cell looks like a layer of its own, at opacity %d",
    (opacity) => {
      const tilesets = [
        new Tileset({ image: blocks([["#c08040", "#e0c0ff", "#ffffff80"]], 16), tileWidth: 16 }),
      ];
      const stage = openStage(backEnd);
      for (const [blendMode, gid] of BLEND_MODES.flatMap((mode) => [
        [mode, 2],
        [mode, 3],
      ])) {
        const [cells, layers] = [0, 1].map(() => mapOf([{}], [RED], { tilesets }));
        const tinted = cells.addLayer(new TileLayer("Tinted", { blendMode, opacity }));
        [{}, { opacity: 0.5 }, { tint: "#ffc080" }, { tint: "#80ffff", opacity: 0.25 }].forEach(
          (own, col) => {
            tinted.set(col, 1, gid);
            tintCells(tinted, { col, row: 1 }, own);
            const options = { ...own, blendMode, opacity: opacity * (own.opacity ?? 1) };
            layers.addLayer(new TileLayer("One", options)).set(col, 1, gid);
          },
        );
        const wrong = stage.draw(cells).differences(stage.draw(layers), { levels: 3 });
        expect({ blendMode, wrong }).toEqual({ blendMode, wrong: 0 });
      }
    },
  );

  test.for([{ zoom: 1.37 }, { zoom: 2, rotation: 0.4 }, { zoom: 1.5, smoothing: true }])(
    "one tint moves no other pixel of its layer, with %o",
    ({ smoothing, ...lens }) => {
      const map = new TileMap({
        width: 40,
        height: 40,
        tilesets: [new Tileset({ image: noise(16, 16), tileWidth: 16 })],
      });
      map.addLayer(new TileLayer("Ground")).fill(1);
      const camera = new Camera({ width: 100, height: 100, x: 256, y: 256, ...lens });
      const before = drawOnce(backEnd, map, camera, { smoothing });
      tintCells(map.layers[0], { col: 0, row: 0 }, { tint: RED });
      expect(drawOnce(backEnd, map, camera, { smoothing }).differences(before)).toBe(0);
    },
  );

  test.for([false, true])(
    "a tinted map meets its neighbours with no crack, with smoothing %s",
    async (smoothing) => {
      const maps = Array.from({ length: 9 }, () => mapOf([{}], [WHITE], { width: 1, height: 1 }));
      const world = await worldOf(
        maps.map((map, at) => ({ x: (at % 3) * 16, y: Math.floor(at / 3) * 16, make: () => map })),
      );
      tintCells(maps[4].layers[0], { col: 0, row: 0 }, { tint: RED });
      const stage = openStage(backEnd, { smoothing });
      const cracked = [];
      for (let step = 0; step < 96; step++) {
        const lens = { zoom: 1 + step / 64, x: 24 + (step % 4) / 4, y: 24 + (step % 4) / 4 };
        const { data } = stage.draw(world, new Camera({ width: 44, height: 44, ...lens }));
        if (data.some((value, at) => (at & 3) === 3 && value < 250)) cracked.push(lens);
      }
      expect(cracked).toEqual([]);
    },
  );

  test("tints show from far away, and follow a change and a resize there", () => {
    const map = mapOf([{}, {}], [BLUE, WHITE], { width: 128, height: 128 });
    const stage = openStage(backEnd);
    const draw = () => stage.draw(map, new Camera({ width: 64, height: 64, x: 1024, y: 1024, zoom: 1 / 32 }));
    draw();
    tintCells(map.layers[1], { col: 0, row: 0, width: 60, height: 60 }, { tint: RED, opacity: 0.5 });
    expect(error(draw(), 10, 10, [128, 0, 128, 255])).toBeLessThanOrEqual(3);
    resizeMap(map, { col: 40, row: 0, width: 88, height: 128 });
    expect(error(draw(), 5, 10, [128, 0, 128, 255])).toBeLessThanOrEqual(3);
    expect(draw().at(15, 10)).toBe(WHITE);
    clearTints(map.layers[1]);
    expect(draw().at(5, 10)).toBe(WHITE);
  });

  test.for([false, true])(
    "hundreds of colours of one tile are all right, frame after frame, with ysort %s",
    (ysort) => {
      const map = mapOf([{ ysort }], [WHITE], { width: 16, height: 16 });
      const stage = openStage(backEnd);
      for (let frame = 0; frame < 3; frame++) {
        const cells = Array.from({ length: 256 }, (_, at) => ({
          col: at & 15,
          row: at >> 4,
          tint: `#${at.toString(16).padStart(2, "0")}${frame}0ff`,
        }));
        for (const cell of cells) tintCells(map.layers[0], cell, { tint: cell.tint });
        const picture = stage.draw(map);
        expect(cells.filter(({ col, row, tint }) => picture.at(col * 16 + 8, row * 16 + 8) !== tint)).toEqual(
          [],
        );
      }
    },
  );

  test("setting the tints that cells have already redraws nothing", () => {
    const map = mapOf([{}], [WHITE]);
    const stage = openStage(backEnd);
    for (let frame = 0; frame < 3; frame++) {
      tintCells(map.layers[0], map.bounds, { opacity: 0.5 });
      stage.draw(map);
    }
    expect(stage.renderer.stats.uploads).toBe(0);
  });
});
