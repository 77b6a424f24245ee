import * as fc from "fast-check";
import { Camera, TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { importLayer, resizeMap } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { completeLayout } from "../../src/core/map-layout.ts";
import { gridOf } from "../../src/grid/grid-of.ts";
import { makeCanvas } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, drawOnce, openStage, Picture } from "../support/picture.ts";
import { applyEdit, buildMap, edits, mapPlans } from "../support/random-map.ts";

const position = fc.integer({ min: -150, max: 150 });
const views = fc.record({ x: position, y: position, time: fc.integer({ min: 0, max: 600 }) });

/** Every tile, one by one, with no culling and no cache. */
function drawPlainly(map, camera, time) {
  const canvas = makeCanvas(camera.width, camera.height);
  const context = canvas.getContext("2d");
  const grid = gridOf(map);
  const origin = camera.groundToScreen(map, 0, 0);
  for (const layer of map.layers) {
    const cells = [];
    layer.forEach((gid, col, row) => cells.push({ gid, col, row, line: grid.lineOf(col, row) }));
    for (const { gid, col, row } of cells.toSorted(
      (a, b) => a.line - b.line || (a.col - b.col) * grid.columnStep,
    )) {
      const { tileset, id } = map.resolve(gid);
      const { image, x, y, width, height } = tileset.sourceOf(
        id === 1 ? 1 + (Math.floor(time / 100) % 3) : id,
      );
      const left = Math.round(origin.x - grid.projection.e) + grid.anchorX(col, row) + tileset.offsetX;
      const top = Math.round(origin.y) + grid.anchorY(col, row) + tileset.offsetY - height;
      const [flipX, flipY] = [gid >>> 31, (gid >>> 30) & 1];
      context.setTransform(1 - 2 * flipX, 0, 0, 1 - 2 * flipY, left + flipX * width, top + flipY * height);
      context.drawImage(image.pixels, x, y, width, height, 0, 0, width, height);
    }
  }
  return new Picture(canvas);
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test("a random map, through random edits and moves, looks as if every tile were drawn afresh", () => {
    const steps = fc.array(fc.record({ edit: edits, view: views }), { minLength: 1, maxLength: 4 });
    const property = fc.property(mapPlans, steps, (plan, sequence) => {
      const map = buildMap(plan);
      const stage = openStage(backEnd);
      for (const { edit, view } of sequence) {
        // Moved by whole pixels of the screen, so that rounding plays no part.
        const camera = new Camera({ width: 240, height: 180 });
        Object.assign(camera, camera.screenToGround(map, 120 + view.x, 90 + view.y));
        stage.draw(map, camera, view);
        applyEdit(map, edit);
        expect(stage.draw(map, camera, view).differences(drawPlainly(map, camera, view.time))).toBe(0);
      }
      stage.close();
    });
    fc.assert(property, { numRuns: runs(40) });
  });

  test("a still map, which is drawn from flat pictures once it has settled, follows edits to single cells", () => {
    const cells = fc.array(
      edits.map((edit) => ({ ...edit, col: edit.col >> 2, row: edit.row >> 2, width: 1, height: 1 })),
      { minLength: 2, maxLength: 6 },
    );
    const property = fc.property(mapPlans, cells, (plan, changes) => {
      const area = { col: -24, row: -24, width: 48, height: 48 };
      const still = plan.edits.filter(({ gid }) => gid % 4 !== 2);
      const map = buildMap({
        ...plan,
        edits: [{ layer: 0, gid: 1, ...area }, { layer: 1, gid: 3, ...area }, ...still],
      });
      const [stage, camera] = [openStage(backEnd), new Camera({ width: 240, height: 180 })];
      for (const batch of [changes.slice(1), changes.slice(0, 1), []]) {
        const expected = drawPlainly(map, camera, 0);
        for (let frame = 0; frame < 4; frame++) expect(stage.draw(map, camera).differences(expected)).toBe(0);
        for (const change of batch) applyEdit(map, change);
      }
      stage.close();
    });
    fc.assert(property, { numRuns: runs(8) });
  });

  test("a map that is resized between frames is drawn at its new size", () => {
    const property = fc.property(mapPlans, (plan) => {
      const endless = buildMap(plan);
      const map = new TileMap({ ...completeLayout(endless), infinite: false, width: 8, height: 8 });
      for (const layer of endless.layers) importLayer(map, layer, { crop: true });
      const [stage, camera] = [openStage(backEnd), new Camera({ width: 240, height: 180 })];
      stage.draw(map, camera, { time: 0 });
      resizeMap(map, { col: 0, row: 0, width: map.width + 2, height: map.height + 4 });
      expect(stage.draw(map, camera, { time: 0 }).differences(drawPlainly(map, camera, 0))).toBe(0);
      stage.close();
    });
    fc.assert(property, { numRuns: runs(15) });
  });

  test("a small view equals the middle of a large one, at any zoom and rotation", () => {
    const lenses = fc.record({
      zoom: fc.constantFrom(0.5, 1, 1.25, 3),
      rotation: fc.constantFrom(0, 0.3, Math.PI / 2, 4),
    });
    const property = fc.property(mapPlans, views, lenses, (plan, { x, y, time }, lens) => {
      const map = buildMap(plan);
      const [small, large] = [100, 400].map((side) =>
        drawOnce(backEnd, map, new Camera({ width: side, height: side, x, y, ...lens }), { time }),
      );
      // A pixel whose centre is on the line between two of the art's may show either.
      expect(small.differences(large, { left: 150, top: 150 })).toBeLessThan(
        lens.rotation === 0 && lens.zoom !== 1.25 ? 1 : 100,
      );
    });
    fc.assert(property, { numRuns: runs(30) });
  });
});

test("drawMap gives the same picture as a camera", () => {
  const property = fc.property(mapPlans, (plan) => {
    const map = buildMap(plan);
    const expected = drawOnce(BACK_ENDS.at(-1), map);
    const canvas = makeCanvas(expected.width, expected.height);
    createCanvasRenderer(canvas).drawMap(map, { time: 0 });
    expect(new Picture(canvas).differences(expected)).toBe(0);
  });
  fc.assert(property, { numRuns: runs(10) });
});
