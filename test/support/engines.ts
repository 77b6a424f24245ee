// The three real engines behind one small interface, in ground pixels, as a side view with gravity down the screen.

import * as RAPIER2D from "@dimforge/rapier2d-compat";
import * as RAPIER3D from "@dimforge/rapier3d-compat";
import Matter from "matter-js";
import { createCollision } from "tilewright/collision";
import { createMatterColliders } from "tilewright/matter";
import { createRapier2dColliders } from "tilewright/rapier2d";
import { createRapier3dColliders } from "tilewright/rapier3d";
import { onTestFinished } from "vitest";

await Promise.all([RAPIER2D.init(), RAPIER3D.init()]);
export { Matter, RAPIER2D, RAPIER3D };

/** Pixels a step, each step. */
export const GRAVITY = 0.001 * (1000 / 60) ** 2;
const METER = 16;

function matter(map, options, collisionOptions) {
  const engine = Matter.Engine.create({ enableSleeping: true });
  const collision = createCollision(map, collisionOptions);
  const colliders = createMatterColliders(collision, Matter, engine, options);
  const touched = [];
  Matter.Events.on(engine, "collisionStart", ({ pairs }) =>
    touched.push(...pairs.flatMap((pair) => colliders.placeOf(pair) ?? [])),
  );
  return {
    engine,
    collision,
    colliders,
    touched,
    step() {
      colliders.sync();
      Matter.Engine.update(engine, 1000 / 60);
    },
    add(x, y, { ball, upright, friction = 0, sleeps, group } = {}) {
      const settings = {
        friction,
        frictionStatic: friction,
        frictionAir: 0,
        sleepThreshold: sleeps ? 30 : 0,
      };
      const body = ball
        ? Matter.Bodies.circle(x, y, 6, settings)
        : Matter.Bodies.rectangle(x, y, 12, 12, settings);
      if (upright) Matter.Body.setInertia(body, Infinity);
      if (group) body.collisionFilter.mask = group;
      Matter.Composite.add(engine.world, body);
      return {
        body,
        position: () => ({ x: body.position.x, y: body.position.y }),
        velocity: () => Matter.Body.getVelocity(body),
        push(across, down) {
          Matter.Sleeping.set(body, false);
          Matter.Body.setVelocity(body, { x: across, y: down });
        },
        asleep: () => body.isSleeping,
      };
    },
    solidAt: (point) => Matter.Query.point(colliders.bodies, point).length > 0,
    describe: () =>
      colliders.bodies
        .flatMap(({ parts }) =>
          parts
            .slice(1)
            .map(({ vertices }) => vertices.map(({ x, y }) => `${x.toFixed(3)},${y.toFixed(3)}`).join(" ")),
        )
        .toSorted(),
    contents: () => [
      Matter.Composite.allBodies(engine.world).length,
      Object.values(engine.events).flat().length,
    ],
  };
}

/** In three dimensions, bodies move in the plane halfway up the blocks, and there are no floors. */
function rapier(RAPIER, map, options, collisionOptions) {
  const flat = RAPIER === RAPIER2D;
  const vector = (x, y, z = 0) => ({ x: x / METER, y: y / METER, z: z / METER });
  const world = new RAPIER.World(vector(0, GRAVITY * 3600));
  const events = new RAPIER.EventQueue(true);
  onTestFinished(() => [world, events].forEach((each) => each.free()));
  const collision = createCollision(map, collisionOptions);
  const colliders = flat
    ? createRapier2dColliders(collision, RAPIER, world, { pixelsPerMeter: METER, ...options })
    : createRapier3dColliders(collision, RAPIER, world, {
        pixelsPerMeter: METER,
        up: "z",
        floors: false,
        ...options,
      });
  const touched = [];
  const all = () => world.colliders.getAll().filter((collider) => collider.parent()?.isFixed());
  const rounded = (_, value) => (typeof value === "number" ? Math.round(value * 1e3) : value);
  return {
    world,
    collision,
    colliders,
    touched,
    step() {
      colliders.sync();
      world.step(events, colliders.hooks);
      const started = [];
      events.drainCollisionEvents((a, b, starts) => starts && started.push([a, b]));
      touched.push(...started.flatMap((pair) => colliders.placeOf(...pair) ?? []));
    },
    add(x, y, { ball, upright, friction = 0, sleeps = false, group } = {}) {
      const description = RAPIER.RigidBodyDesc.dynamic()
        .setCanSleep(sleeps)
        .setTranslation(x / METER, y / METER, 8 / METER);
      const body = world.createRigidBody(upright ? description.lockRotations() : description);
      const shape = ball
        ? RAPIER.ColliderDesc.ball(6 / METER)
        : RAPIER.ColliderDesc.cuboid(6 / METER, 6 / METER, 6 / METER);
      shape
        .setFriction(friction)
        .setFrictionCombineRule(RAPIER.CoefficientCombineRule.Min)
        .setActiveEvents(RAPIER.ActiveEvents.COLLISION_EVENTS);
      world.createCollider(group ? shape.setCollisionGroups(0xffff0000 + group) : shape, body);
      const scaled = ({ x: across, y: down }, scale) => ({ x: across * scale, y: down * scale });
      return {
        body,
        position: () => scaled(body.translation(), METER),
        velocity: () => scaled(body.linvel(), METER / 60),
        push: (across, down) => body.setLinvel(vector(across * 60, down * 60), true),
        asleep: () => body.isSleeping(),
      };
    },
    solidAt({ x, y }) {
      const found = [];
      world.intersectionsWithPoint(vector(x, y, 8), (collider) => found.push(collider) > 0);
      return found.length > 0;
    },
    describe: () =>
      all()
        .map((collider) => JSON.stringify([collider.translation(), collider.shape], rounded))
        .toSorted(),
    contents: () => [world.bodies.len(), world.colliders.len()],
  };
}

export const ENGINES = {
  matter,
  rapier2d: (...args) => rapier(RAPIER2D, ...args),
  rapier3d: (...args) => rapier(RAPIER3D, ...args),
};

/** Steps an engine, and returns what `watch` gives after each step. */
export function run(engine, steps, watch = () => undefined) {
  return Array.from({ length: steps }, () => watch(engine.step()));
}
