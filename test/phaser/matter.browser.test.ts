import * as Phaser from "phaser";
import { createCollision } from "tilewright/collision";
import { addMatterColliders } from "tilewright/phaser";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { gidOf, level } from "../support/level.ts";
import { startGame } from "../support/phaser.ts";

const SHELF = ["", "", "----", "", "####"];

describe("Matter in Phaser", () => {
  let run, frames, scene;
  beforeAll(async () => {
    const matter = { debug: { staticLineColor: 0xff0000, lineThickness: 2 }, enableSleeping: true };
    run = await startGame({ default: "matter", matter }, { type: Phaser.CANVAS, width: 96, height: 96 });
    ({ frames } = run);
  });
  afterAll(() => run.stop());
  beforeEach(() => void (scene = run.fresh()));

  function play(rows, x, y) {
    const map = level(rows);
    const colliders = addMatterColliders(scene, createCollision(map));
    const hero = scene.matter.add.sprite(x, y, "__DEFAULT").setRectangle(10, 14).setFixedRotation();
    return { map, colliders, hero };
  }

  test("a sprite jumps through a one-way platform, stands on it and drops through", () => {
    const { hero, colliders } = play(SHELF, 24, 57);
    hero.setVelocityY(-5);
    frames(90);
    expect(hero.y).toBeCloseTo(25, 0);
    colliders.dropThrough(hero);
    frames(60);
    expect(hero.y).toBeCloseTo(57, 0);
  });

  test("it slides over joints", () => {
    const { hero } = play(["", "#i".repeat(30)], 10, 9);
    hero.setFriction(0, 0, 0);
    frames(10);
    hero.setVelocityX(4);
    frames(150, () => expect(hero.body.velocity.x).toBeCloseTo(4, 1));
    expect(hero.y).toBeCloseTo(9, 0);
  });

  test("an edit is taken in with no call, and wakes what slept on it", () => {
    const { map, hero } = play(["", "", "####", "", "####"], 24, 20);
    frames(150);
    expect(hero.body.isSleeping).toBe(true);
    map.layers[0].set(1, 2, 0);
    frames(60);
    expect(hero.y).toBeCloseTo(57, 0);
  });

  test("Phaser's events give pairs that placeOf knows, and a listener may edit the map", () => {
    const { map, hero, colliders } = play(["", "", "####", "", "####"], 24, 10);
    const heard = { world: [], sprite: [], callback: [] };
    hero.on("collide", (_a, _b, pair) => heard.sprite.push(colliders.placeOf(pair).cell));
    hero.setOnCollide((pair) => heard.callback.push(colliders.placeOf(pair).cell));
    scene.matter.world.on("collisionstart", ({ pairs }) => {
      heard.world.push(...pairs.map((pair) => colliders.placeOf(pair).cell));
      map.layers[0].set(1, 2, 0);
    });
    frames(90);
    const cells = [2, 4].map((row) => ({ col: 1, row }));
    expect(heard).toEqual({ world: cells, sprite: cells, callback: cells });
  });

  test("Phaser's debug drawing shows the shapes, and follows edits", () => {
    const { map } = play(SHELF, 200, 0);
    const isRed = (x, y) => run.game.context.getImageData(x, y, 1, 1).data[0] > 100;
    frames(2);
    expect([isRed(30, 64), isRed(30, 32), isRed(30, 72), isRed(72, 16)]).toEqual([true, true, false, false]);
    map.layers[0].set(3, 0, gidOf("#"));
    frames(3);
    expect(isRed(56, 16)).toBe(true);
  });

  test("destroy empties the world, and a restart leaves nothing behind", () => {
    const { world } = scene.matter;
    const { colliders, hero, map } = play(SHELF, 24, 57);
    expect(world.getAllBodies()).toHaveLength(colliders.bodies.length + 1);
    colliders.destroy();
    frames(3);
    expect(world.getAllBodies().map(({ id }) => id)).toEqual([hero.body.id]);
    const collision = createCollision(map);
    const old = addMatterColliders(scene, collision);
    scene = run.fresh();
    expect([world.listenerCount("beforeupdate"), scene.matter.world.getAllBodies()]).toEqual([0, []]);
    addMatterColliders(scene, collision);
    old.destroy();
    const ball = scene.matter.add.circle(24, 10, 5);
    frames(90);
    expect(ball.position.y).toBeCloseTo(27, 0);
  });

  test("a scene with no Matter is named", () => {
    expect(() => addMatterColliders(new Phaser.Scene("bare"), createCollision(level(SHELF)))).toThrow(
      'default: "matter"',
    );
  });
});
