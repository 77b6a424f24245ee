import * as fc from "fast-check";
import { Camera, isometricProjection, ObjectLayer, Sprite } from "tilewright";
import { describe, expect, test } from "vitest";
import { noise } from "../support/canvas.ts";
import { runs } from "../support/length.ts";
import { BACK_ENDS, drawOnce, openStage } from "../support/picture.ts";
import { applyEdit, buildMap, edits, gids, mapPlans } from "../support/random-map.ts";

const int = (min, max) => fc.integer({ min, max });
const place = { x: int(-120, 120), y: int(-120, 120) };
const elevations = fc.constantFrom(0, 0, 16, 40, -24, 150);
const settings = fc.record({
  elevation: elevations,
  ysort: fc.boolean(),
  offsetY: fc.constantFrom(0, 0, -9),
});
const scenes = fc.record({
  plan: mapPlans,
  layers: fc.array(settings, { minLength: 4, maxLength: 4 }),
  objects: fc.array(fc.record({ ...place, gid: gids }), { maxLength: 8 }),
  actors: fc.option(fc.array(fc.record({ ...place, z: elevations }), { maxLength: 12 }), { nil: undefined }),
});
const lenses = fc.record({
  ...place,
  zoom: fc.constantFrom(1, 1, 2, 0.5),
  rotation: fc.constantFrom(0, 0, 0.3, Math.PI / 2),
  projection: fc.constantFrom("authored", "authored", null, isometricProjection()),
});

function build({ plan, layers, objects, actors }) {
  const map = buildMap(plan);
  const things = map.addLayer(new ObjectLayer("Things"));
  const image = noise(14, 30, 3);
  for (const object of objects) things.addObject(object);
  map.layers.forEach((layer, index) => Object.assign(layer, layers[index]));
  return { map, sprites: actors?.map((actor) => new Sprite({ image, ...actor })) };
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test("culling leaves nothing out, with any camera, projection, elevations and oversized tiles", () => {
    const property = fc.property(scenes, lenses, (scene, lens) => {
      const { map, sprites } = build(scene);
      const [small, large] = [100, 500].map((side) =>
        drawOnce(backEnd, map, new Camera({ width: side, height: side, ...lens }), { sprites }),
      );
      // Where art is turned, a pixel whose centre is on the line between two of the art's may show either.
      const turned = lens.rotation === 0.3 || lens.projection !== "authored";
      expect(small.differences(large, { left: 200, top: 200 })).toBeLessThan(turned ? 60 : 1);
    });
    fc.assert(property, { numRuns: runs(50) });
  });

  test("after random edits, a renderer draws what a new one would", () => {
    const changes = fc.oneof(
      edits.map((edit) => (map) => applyEdit(map, edit)),
      fc.tuple(int(0, 3), settings).map(
        ([layer, fields]) =>
          (map) =>
            Object.assign(map.layers[layer], fields),
      ),
      int(0, 3).map((layer) => (map) => Object.assign(map.layers[layer], { flash: 1, opacity: 0.5 })),
      fc.record(place).map((to) => (map) => Object.assign(map.layers[3].objects[0] ?? {}, to)),
      int(-40, 40).map(
        (offset) => (map) => map.tilesets[1].tileset.tile(0).properties.set("ysortOffset", offset),
      ),
    );
    const steps = fc.array(fc.tuple(changes, fc.option(lenses, { freq: 2 })), { minLength: 2, maxLength: 5 });
    const property = fc.property(scenes, steps, (scene, sequence) => {
      const { map, sprites } = build(scene);
      const [stage, camera] = [openStage(backEnd), new Camera({ width: 160, height: 120 })];
      let picture = stage.draw(map, camera, { sprites });
      for (const [change, lens] of sequence) {
        change(map);
        picture = stage.draw(map, Object.assign(camera, lens), { sprites });
      }
      stage.close();
      // A second map, so that nothing that renderers share is carried over.
      const fresh = build(scene);
      for (const [change] of sequence) change(fresh.map);
      expect(picture.differences(drawOnce(backEnd, fresh.map, camera, { sprites: fresh.sprites }))).toBe(0);
    });
    fc.assert(property, { numRuns: runs(30) });
  });
});
