import { createCollision } from "tilewright/collision";
import { createRapier2dColliders } from "tilewright/rapier2d";
import { createRapier3dColliders } from "tilewright/rapier3d";
import { describe, expect, test } from "vitest";
import { RAPIER2D, RAPIER3D } from "../support/engines.ts";
import { gidOf, level, terraces } from "../support/level.ts";

/** A character that Rapier's controller moves. `move` takes ground pixels, and gives the ground point of its centre. */
function character(world, colliders, shape, start, up) {
  const collider = world.createCollider(shape);
  const controller = world.createCharacterController(0.01);
  collider.setTranslation(colliders.toWorld(start));
  controller.setUp(up);
  controller.enableAutostep(0.6, 0.1, false);
  controller.enableSnapToGround(0.6);
  const move = (by, times) => {
    for (let time = 0; time < times; time++) {
      colliders.sync();
      world.step();
      controller.computeColliderMovement(
        collider,
        colliders.toWorld(by),
        undefined,
        undefined,
        colliders.filterFor(collider),
      );
      const [at, made] = [collider.translation(), controller.computedMovement()];
      collider.setTranslation({ x: at.x + made.x, y: at.y + made.y, z: at.z + made.z });
    }
    return colliders.toGround(collider.translation());
  };
  /** Walks until it is at a point, or has tried for long enough. */
  const walkTo = (x, y, fall) => {
    let at = move({ x: 0, y: 0, ...fall }, 1);
    const toward = (gap) => Math.max(-1, Math.min(1, gap));
    for (let tries = 0; tries < 400; tries++)
      at = move({ x: toward(x - at.x), y: toward(y - at.y), ...fall }, 1);
    return at;
  };
  return { collider, controller, move, walkTo };
}

const near = (value) => expect.closeTo(value, 0);

test("in two dimensions, Rapier's controller walks a slope, jumps through a platform and drops through it", () => {
  const world = new RAPIER2D.World({ x: 0, y: 0 });
  const colliders = createRapier2dColliders(
    createCollision(level(["", "    --", "", "   /###", "#######"])),
    RAPIER2D,
    world,
  );
  const hero = character(
    world,
    colliders,
    RAPIER2D.ColliderDesc.capsule(0.1, 0.3),
    { x: 8, y: 50 },
    { x: 0, y: -1 },
  );
  expect([hero.walkTo(80, 0, { y: 0.5 }), hero.controller.computedGrounded()]).toEqual([
    { x: near(80), y: near(48 - 6.4) },
    true,
  ]);
  hero.controller.disableSnapToGround();
  expect(hero.move({ x: 0, y: -2 }, 20).y).toEqual(near(1.5));
  expect(hero.move({ x: 0, y: 2 }, 20).y).toEqual(near(16 - 6.4));
  colliders.dropThrough(hero.collider);
  expect(hero.move({ x: 0, y: 0.3 }, 150).y).toEqual(near(48 - 6.4));
  hero.move({ x: 0, y: -2 }, 20);
  expect(hero.move({ x: 0, y: 2 }, 20).y).toEqual(near(16 - 6.4));
});

describe.each(["y", "z"])("in three dimensions, with %s up", (axis) => {
  function open(map, options) {
    const up = { x: 0, y: 0, z: 0, [axis]: 1 };
    const world = new RAPIER3D.World({ x: 0, y: 0, z: 0, [axis]: -20 });
    const collision = createCollision(map);
    const colliders = createRapier3dColliders(collision, RAPIER3D, world, { up: axis, ...options });
    const drop = (at, shape = RAPIER3D.ColliderDesc.ball(0.25)) => {
      const body = world.createRigidBody(
        RAPIER3D.RigidBodyDesc.dynamic().setTranslation(...Object.values(colliders.toWorld(at))),
      );
      return {
        body,
        collider: world.createCollider(shape.setFriction(0), body),
        at: () => colliders.toGround(body.translation()),
      };
    };
    const run = (steps) => Array.from({ length: steps }, () => world.step(colliders.sync()));
    return { up, world, collision, colliders, drop, run };
  }

  test.for(["orthogonal", "isometric"])(
    "on an %s map the controller climbs steps, and stands where the floor query says",
    (orientation) => {
      const { up, world, collision, colliders } = open(terraces({ orientation, z: 32 }));
      const hero = character(
        world,
        colliders,
        RAPIER3D.ColliderDesc.cuboid(0.25, 0.25, 0.25),
        { x: 8, y: 24, z: 40 },
        up,
      );
      const route = [
        [40, 24, 40],
        [56, 24, 48],
        [88, 24, 56],
        [88, 60, 56],
        [40, 60, 32],
        [88, 60, 32],
        [72, 60, 32],
      ];
      for (const [x, y, z] of route) {
        const at = hero.walkTo(x, y, { z: -0.5 });
        expect([at, collision.floorAt(x, y, at.z - 4)]).toEqual([
          { x: near(x), y: near(y), z: near(z + 4) },
          z,
        ]);
      }
      expect(hero.walkTo(72, 8, { z: -0.5 }).y).toEqual(near(36));
    },
  );

  test("floors and blocks hold things up until they go, and an option leaves floors out", () => {
    const map = terraces();
    map.tileLayer("Rock").set(8, 6, gidOf("#"));
    const { colliders, drop, run } = open(map);
    const balls = [
      [8, 8],
      [88, 56],
      [136, 104],
    ].map(([x, y]) => drop({ x, y, z: 90 }));
    run(200);
    expect(balls.map((ball) => ball.at().z)).toEqual([4, 28, 20].map(near));
    const ray = new RAPIER3D.Ray(
      colliders.toWorld({ x: 72, y: 24, z: 99 }),
      colliders.toWorld({ x: 0, y: 0, z: -16 }),
    );
    const hit = balls[0].collider.colliderSet
      .getAll()
      .map((collider) => [collider, collider.castRay(ray, 99, true)])
      .find(([, time]) => time > 0);
    expect(colliders.placeOf(hit[0], ray.pointAt(hit[1]))).toMatchObject({
      layer: { name: "Terrace" },
      cell: { col: 4, row: 1 },
    });
    map.tileLayer("Terrace").set(5, 3, 0);
    map.tileLayer("Ground").set(0, 0, 0);
    run(100);
    expect([balls[0].at().z < -50, balls[1].at().z]).toEqual([true, near(4)]);

    const bare = open(map, { floors: false });
    const [fallen, held] = [
      [40, 88],
      [136, 104],
    ].map(([x, y]) => bare.drop({ x, y, z: 30 }));
    bare.run(100);
    expect([fallen.at().z < -50, held.at().z]).toEqual([true, near(20)]);
  });

  test("a frictionless body slides over a floor's joints and borders, and a ball stops at a step", () => {
    const map = level(["..3.".repeat(30), "....".repeat(30), ". ..".repeat(30)]);
    map.layers[0].name = "Ground";
    for (const shape of [RAPIER3D.ColliderDesc.cuboid(0.25, 0.25, 0.25), RAPIER3D.ColliderDesc.ball(0.25)]) {
      const { colliders, drop, run } = open(map, { friction: 0 });
      const slider = drop({ x: 8, y: 17, z: 4 }, shape);
      run(20);
      slider.body.setLinvel({ x: 13.3, y: 0, z: 0 }, true);
      const heights = Array.from({ length: 400 }, () => run(1) && slider.at().z);
      expect([
        Math.min(...heights),
        Math.max(...heights),
        colliders.toGround(slider.body.linvel()).x,
      ]).toEqual([near(4), near(4), near(13.3 * 16)]);
    }
    const { drop, run } = open(terraces(), { friction: 0 });
    const ball = drop({ x: 8, y: 24, z: 4 });
    ball.body.setLinvel({ x: 5, y: 0, z: 0 }, true);
    run(60);
    expect(ball.at()).toEqual({ x: near(28), y: near(24), z: near(4) });
  });
});

test("the wrong Rapier, or none, is a clear error", () => {
  const collision = createCollision(level(["#"]));
  expect(() =>
    createRapier2dColliders(collision, RAPIER3D, new RAPIER3D.World({ x: 0, y: 0, z: 0 })),
  ).toThrow("Use tilewright/rapier3d");
  expect(() => createRapier3dColliders(collision, RAPIER2D, new RAPIER2D.World({ x: 0, y: 0 }))).toThrow(
    "Use tilewright/rapier2d",
  );
  expect(() => createRapier2dColliders(collision, new RAPIER2D.World({ x: 0, y: 0 }))).toThrow(
    "Rapier itself comes second",
  );
});
