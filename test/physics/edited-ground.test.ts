import { MapObject } from "tilewright";
import { describe, expect, test } from "vitest";
import { ENGINES, RAPIER3D, run } from "../support/engines.ts";
import { gidOf, level } from "../support/level.ts";
import { worldOf } from "../support/world.ts";

describe.each(Object.entries(ENGINES))("%s", (_, start) => {
  test("a box rests on a solid tile that has a shape with no area", () => {
    const map = level(["", "", "###"]);
    map.tilesets[0].tileset.tile(gidOf("#") - 1).shapes = [new MapObject({ height: 16 })];
    const engine = start(map);
    const box = engine.add(24.5, 10, { upright: true });
    run(engine, 60);
    expect(box.position().y).toBeCloseTo(26, 0);
  });
});

test.each(["map", "world"])("Rapier's floors follow the first land of a %s, and the last", async (kind) => {
  const map = level([" ".repeat(70)]);
  map.layers[0].name = "Ground";
  const subject = kind === "map" ? map : await worldOf([{ x: 0, y: 0, make: () => map }]);
  const engine = ENGINES.rapier3d(subject, { floors: true });
  const floors = () => {
    engine.step();
    return [8, 1000].map((x) => {
      let found = false;
      engine.world.intersectionsWithPoint(engine.colliders.toWorld({ x, y: 8, z: -4 }), () => (found = true));
      return found;
    });
  };
  expect(floors()).toEqual([true, true]);
  map.layers[0].set(0, 0, gidOf("."));
  expect(floors()).toEqual([true, false]);
  map.layers[0].set(0, 0, 0);
  expect(floors()).toEqual([true, true]);
});

test.each(["y", "z"])(
  "with %s up, Rapier's floor has no end on an infinite map, until land is drawn",
  (up) => {
    const map = level(["#"], { infinite: true, z: 32 });
    map.layers[0].name = "Ground";
    const engine = ENGINES.rapier3d(map, { floors: true, up });
    const { world, colliders } = engine;
    world.gravity = colliders.toWorld({ x: 0, y: 0, z: -320 });
    const ball = world.createRigidBody(RAPIER3D.RigidBodyDesc.dynamic());
    const collider = world.createCollider(RAPIER3D.ColliderDesc.ball(0.5), ball);
    ball.setTranslation(colliders.toWorld({ x: 400, y: 100, z: 44 }), true);
    // Out of the only block that holds anything.
    ball.setLinvel(colliders.toWorld({ x: 300, y: 0, z: 0 }), true);
    run(engine, 120);
    const { x, y, z } = colliders.toGround(ball.translation());
    expect([x > 700, Math.round(y), Math.round(z)]).toEqual([true, 100, 40]);
    const places = [];
    world.contactPairsWith(collider, (other) => places.push(colliders.placeOf(collider, other)));
    expect(places).toEqual([{ layer: undefined, cell: undefined, object: undefined }]);
    map.layers[0].set(1, 0, gidOf("."));
    run(engine, 30);
    expect(colliders.toGround(ball.translation()).z).toBeLessThan(20);
    colliders.destroy();
    expect(world.colliders.len()).toBe(1);
  },
);
