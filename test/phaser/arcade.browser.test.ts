import * as fc from "fast-check";
import { ObjectLayer } from "tilewright";
import * as Phaser from "phaser";
import { createCollision } from "tilewright/collision";
import { afterAll, beforeAll, beforeEach, describe, expect, test } from "vitest";
import { addMapCollider } from "tilewright/phaser";
import { runs } from "../support/length.ts";
import { addRows, buildLevel, gidOf, level, levelPlans } from "../support/level.ts";
import { cut, worldOf } from "../support/world.ts";
import { FRAME, startGame } from "../support/phaser.ts";

/** Its floor is at y = 64, and its walls at x = 16 and 144. */
const ROOM = ["##########", "#        #", "#        #", "#        #", "##########"];
const HILL = ["", "", "     /##\\", "    /####\\", "################"];
const SHELF = ["", "", "----", "", "####"];

const sidesOf = ({ blocked }) =>
  Object.keys(blocked)
    .filter((side) => blocked[side])
    .join();

describe("Arcade in Phaser", () => {
  let run, frames, scene, world;
  beforeAll(async () => {
    run = await startGame({ default: "arcade", arcade: { gravity: { y: 600 } } });
    ({ frames } = run);
  });
  afterAll(() => run.stop());
  beforeEach(() => {
    scene = run.fresh();
    ({ world } = scene.physics);
  });

  /** A sprite of 32x32 whose body is 10x14, at its feet. */
  function actor(x, y) {
    const sprite = scene.physics.add.sprite(x, y, "__DEFAULT").setOrigin(0.5, 1);
    sprite.body.setSize(10, 14).setOffset(11, 18);
    return sprite;
  }

  function play(rows, x, y, options) {
    const map = Array.isArray(rows) ? level(rows) : rows;
    const collision = createCollision(map);
    const hero = actor(x, y);
    const heard = [];
    const collider = addMapCollider(scene, collision, hero, (_, contact) => heard.push(contact), options);
    return { map, collision, hero, body: hero.body, heard, collider };
  }

  test("a body lands, and each side sets blocked and stops it", () => {
    const { hero, body } = play(ROOM, 40, 40);
    frames();
    expect(sidesOf(body)).toBe("none");
    frames(30);
    expect([hero.y, sidesOf(body), body.velocity.y, body.center.y]).toEqual([64, "down", 0, 57]);
    frames(40, () => hero.setVelocityX(300));
    frames(5, () => {
      expect([hero.x, sidesOf(body), body.velocity.x]).toEqual([139, "down,right", 0]);
      hero.setVelocityX(300);
    });
    hero.setVelocity(-9000, -9000);
    frames();
    expect([hero.x, hero.y, sidesOf(body), body.velocity.length()]).toEqual([21, 30, "up,left", 0]);
  });

  test.each([
    ["one step", FRAME],
    ["mostly no step", 4],
    ["several steps", 55],
  ])("it stays on the floor over a hill both ways, in frames of %s", (_name, delta) => {
    const { hero, body } = play(HILL, 20, 64);
    hero.setBounce(0.2);
    frames(5);
    for (const speed of [120, -120]) {
      let top = Infinity;
      hero.setVelocityX(speed);
      const check = () => {
        expect([sidesOf(body), body.velocity.x]).toEqual(["down", speed]);
        top = Math.min(top, hero.y);
      };
      frames(Math.round(1500 / delta), check, delta);
      expect([top, hero.y]).toEqual([32, 64]);
    }
    hero.setVelocityX(0).setPosition(70, 50);
    frames(60);
    expect([hero.x, hero.y]).toEqual([70, 53]);
  });

  test("a steep slope is a wall, unless maxSlope allows it", () => {
    const rows = ["", "", "", "   S######", "##########"];
    const [held, climber] = [play(rows, 30, 64), play(rows, 30, 64, { maxSlope: 1.2 })];
    frames(40, () => [held, climber].forEach(({ hero }) => hero.setVelocityX(90)));
    expect([held.hero.x, held.hero.y, sidesOf(held.body), climber.hero.y]).toEqual([
      51,
      64,
      "down,right",
      48,
    ]);
  });

  test("it bounces as on Phaser's own tiles", () => {
    const data = ROOM.map((row) => row.split("").map((letter) => (letter === "#" ? 1 : -1)));
    const tilemap = scene.make.tilemap({ data, tileWidth: 16, tileHeight: 16 });
    const layer = tilemap.createLayer(0, tilemap.addTilesetImage("__DEFAULT")).setCollision(1);
    const [{ hero }, twin] = [play(ROOM, 40.3, 40.3), actor(40.3, 40.3)];
    scene.physics.add.collider(twin, layer);
    for (const each of [hero, twin]) each.setBounce(0.8, 0.6).setVelocity(173, -211);
    const state = ({ x, y, body }) => [x, y, body.velocity.x, body.velocity.y];
    frames(200, () => {
      expect(state(hero)).toEqual(state(twin).map((value) => expect.closeTo(value, 5)));
      expect(sidesOf(hero.body)).toBe(sidesOf(twin.body));
    });
  });

  test("a one-way platform is passed from below, and dropped through once", () => {
    const { hero, collider, heard } = play(SHELF, 24, 64);
    hero.setVelocityY(-240);
    frames(60);
    expect([hero.y, heard.at(-1).oneWay]).toEqual([32, true]);
    collider.dropThrough(hero);
    frames(100, undefined, 5);
    expect(hero.y).toBe(64);
    hero.setVelocityY(-240);
    frames(60);
    expect(hero.y).toBe(32);
    hero.body.setAllowGravity(false).setVelocityY(60);
    collider.dropThrough(hero.body);
    frames(60);
    expect(hero.y).toBe(64);
  });

  test("a body that is scaled, or in a container, stays on a one-way platform", () => {
    const { hero, body } = play(SHELF, 24, 20);
    hero.setOrigin(0.5);
    hero.y = 10;
    const inner = play(SHELF, 24, 20);
    scene.add.container(0.1, 0.37, [inner.hero]);
    frames(30);
    for (const scale of [1.2, 1.5, 2]) {
      hero.setScale(scale);
      frames(3);
      expect([body.bottom, body.onFloor()]).toEqual([expect.closeTo(32), true]);
    }
    expect(inner.body.bottom).toBeCloseTo(32);
    hero.setScale(0);
    frames(60);
    expect(body.bottom).toBeCloseTo(32);
  });

  test("the callback gets the tile over the body's middle, as tilesAt gives it, and may remove it", () => {
    const map = level(["", " ii ", "", "", "####"]);
    map.layers[0].properties.set("zone", "cave");
    const collision = createCollision(map);
    for (const [x, col] of [
      [30, 1],
      [34, 2],
    ]) {
      map.layers[0].fill(gidOf("i"), { col: 1, row: 1, width: 2, height: 1 });
      const [tile] = collision.tilesAt(x, 20);
      const hero = actor(x, 60).setVelocityY(-300);
      const heard = [];
      addMapCollider(scene, collision, hero, (object, contact) => {
        if (!object.body.blocked.up) return;
        heard.push(contact);
        contact.layer.set(contact.cell.col, contact.cell.row, 0);
      });
      frames(30);
      expect(tile).toMatchObject({ cell: { col }, properties: { zone: "cave", friction: 0 } });
      expect(heard).toEqual([{ ...tile, object: undefined, oneWay: false, normal: { x: 0, y: 1 } }]);
      expect(collision.solidAt(x, 20)).toBe(false);
    }
  });

  test("an object is a contact too, and edits are followed", () => {
    const { map, hero, heard } = play(ROOM, 40, 40);
    const layer = map.addLayer(new ObjectLayer("Things"));
    const properties = { solid: true, hurts: 2 };
    const object = layer.addObject({ x: 20, y: 50, width: 40, height: 4, className: "Saw", properties });
    frames(30);
    expect(hero.y).toBe(50);
    expect(heard.at(-1)).toMatchObject({
      layer,
      object,
      cell: undefined,
      gid: 0,
      className: "Saw",
      properties,
    });
    layer.removeObject(object);
    frames(30);
    expect(hero.y).toBe(64);
    map.layers[0].set(2, 3, gidOf("#"));
    frames();
    expect(Math.abs(hero.x - 40) + Math.abs(hero.y - 64)).toBe(13);
  });

  test("groups and lists are read in each step, and members may be destroyed in the callback", () => {
    const [group, plain] = [scene.physics.add.group(), scene.add.group()];
    const bare = scene.physics.add.body(100, 20, 8, 8);
    const list = [group, plain, bare];
    const hit = [];
    addMapCollider(scene, createCollision(level(ROOM)), list, (object) => {
      if (object === bare) return;
      hit.push(object);
      object.destroy();
    });
    frames();
    const shots = [30, 50, 70].map((x) =>
      group.create(x, 40, "__DEFAULT").setBodySize(4, 4).setVelocity(9000, 9000),
    );
    plain.addMultiple([scene.add.zone(0, 0, 4, 4), shots[0]]);
    list.push(actor(40, 64));
    frames();
    expect([hit.length, new Set(hit).size, group.getLength()]).toEqual([4, 4, 0]);
    group.destroy();
    frames(40);
    expect(bare.bottom).toBe(64);
  });

  test("it is one of Phaser's colliders", () => {
    const order = [];
    const [hero, zone] = [actor(40, 64), scene.physics.add.staticImage(40, 64, "__DEFAULT")];
    const listeners = world.listenerCount("worldstep");
    const collision = createCollision(level(ROOM));
    scene.physics.add.overlap(hero, zone, () => order.push("before"));
    const collider = addMapCollider(scene, collision, hero, () => order.push("map"));
    scene.physics.add.overlap(hero, zone, () => order.push("after"));
    frames();
    expect(order).toEqual(["before", "map", "after"]);
    expect(collider).toBeInstanceOf(Phaser.Physics.Arcade.Collider);
    const falls = () => {
      hero.body.reset(40, 64);
      frames(3);
      return hero.y > 64;
    };
    collider.active = false;
    expect(falls()).toBe(true);
    collider.active = true;
    expect(falls()).toBe(false);
    world.removeCollider(collider);
    expect([falls(), world.listenerCount("worldstep")]).toEqual([true, listeners]);
    const once = addMapCollider(scene, collision, [hero, actor(60, 64)], () => once.destroy());
    expect([falls(), world.listenerCount("worldstep")]).toEqual([true, listeners]);
    addMapCollider(scene, collision, hero, () => scene.scene.restart());
    hero.body.reset(40, 64);
    frames(3);
    expect([world.listenerCount("worldstep"), world.colliders.length]).toEqual([0, 0]);
  });

  test("enable, moves, immovable, circles and checkCollision.none", () => {
    const [off, fixed, heavy, ball, ghost] = [70, 70, 40, 40, 40].map((y) => play(ROOM, 40, y));
    off.body.enable = false;
    fixed.body.moves = false;
    heavy.hero.setImmovable();
    ball.body.setCircle(6);
    ghost.body.checkCollision.none = true;
    frames(40);
    expect([off.hero.y, fixed.hero.y, heavy.hero.y, ball.body.bottom]).toEqual([70, 70, 64, 64]);
    expect([off.heard, fixed.heard, ghost.heard, ghost.hero.y > 100]).toEqual([[], [], [], true]);
  });

  test("an unchecked side passes through solids, and meets none of their buried faces", () => {
    const rows = ["", "", "########", "########", "", "########"];
    const [jumper, short, faller] = [play(rows, 20, 80), play(rows, 20, 80), play(rows, 20, 32)];
    jumper.body.checkCollision.up = short.body.checkCollision.up = faller.body.checkCollision.down = false;
    jumper.hero.setVelocity(50, -280);
    short.hero.setVelocity(50, -215);
    faller.hero.setVelocityX(50);
    frames(60);
    expect([jumper.hero.y, short.hero.y, faller.heard]).toEqual([32, 80, []]);
    for (const { hero } of [jumper, short, faller]) expect(hero.x).toBeCloseTo(70);
  });

  test("teleports are not swept", () => {
    const rows = ["##########", "#   #    #", "##########"];
    const { hero, collision } = play(rows, 40, 32);
    frames(2);
    hero.setPosition(100, 32);
    frames(2);
    expect([hero.x, hero.y]).toEqual([100, 32]);
    hero.body.reset(40, 32);
    frames(2);
    expect([hero.x, hero.y]).toEqual([40, 32]);
    const door = scene.physics.add.staticImage(30, 24, "__DEFAULT");
    for (const when of ["before", "within", "after"]) {
      const other = actor(40, 32);
      const send = () => other.body.x < 60 && other.body.reset(100, 32);
      if (when === "before") scene.physics.add.overlap(other, door, send);
      addMapCollider(scene, collision, other, when === "within" ? send : undefined);
      if (when === "after") scene.physics.add.overlap(other, door, send);
      frames(2, undefined, 3 * FRAME);
      expect([when, other.x, other.y]).toEqual([when, 100, 32]);
    }
  });

  test("a body under direct control is stopped on its way", () => {
    const { hero } = play(ROOM, 40, 40);
    hero.body.setAllowGravity(false).setDirectControl();
    frames();
    hero.x = 400;
    frames();
    expect(hero.x).toBe(139);
  });

  describe.each(["first", "last"])("as the %s collider", (place) => {
    function collide(rows, objects, a, b) {
      const collision = createCollision(level(rows));
      if (place === "last") scene.physics.add.collider(a, b);
      addMapCollider(scene, collision, objects);
      if (place === "first") scene.physics.add.collider(a, b);
    }

    test("it keeps a pushed crate out of the wall", () => {
      const [hero, crate] = [actor(100, 64), actor(120, 64)];
      collide(ROOM, [hero, crate], hero, crate);
      frames(90, () => {
        hero.setVelocityX(120);
        expect(crate.x).toBeLessThanOrEqual(139);
      });
      expect([crate.x, crate.y, hero.y]).toEqual([139, 64, 64]);
      expect(hero.x).toBeLessThan(134);
    });

    test("it lets a body ride a platform, until a wall is in the way", () => {
      const hero = actor(100, 48);
      const raft = scene.physics.add
        .body(40, 48, 80, 8)
        .setAllowGravity(false)
        .setImmovable()
        .setVelocityX(60);
      collide(ROOM, hero, hero, raft);
      frames(20);
      expect([hero.x, hero.y]).toEqual([expect.closeTo(120), expect.closeTo(48)]);
      frames(30, () => expect(hero.x).toBeLessThanOrEqual(139));
      expect([hero.x, hero.y, sidesOf(hero.body)]).toEqual([139, expect.closeTo(48), "down,right"]);
    });

    test("it lets a lift take a body off the floor", () => {
      const hero = actor(24, 64);
      const lift = scene.physics.add
        .body(0, 66, 60, 8)
        .setAllowGravity(false)
        .setImmovable()
        .setVelocityY(-60);
      collide(SHELF, hero, hero, lift);
      frames(50);
      expect(hero.y).toBeCloseTo(16);
      lift.setVelocityY(30);
      frames(90);
      expect(hero.y).toBe(32);
    });
  });

  test("the world's bounds hold too", () => {
    const { hero, body } = play(HILL, 20, 64);
    world.setBounds(0, 0, 75, 200);
    hero.setCollideWorldBounds();
    frames(60, () => hero.setVelocityX(100));
    expect([body.right, hero.y, sidesOf(body)]).toEqual([75, expect.closeTo(53), "down,right"]);
  });

  test("with no gravity a body slides along a diagonal or bounces off it, and may leave the map", () => {
    world.gravity.y = 0;
    const rows = ["    ", "   /", "  /#", " /##"];
    const [slider, ball, walker] = [{}, {}, { view: "side" }].map((options) => play(rows, 5, 56, options));
    ball.hero.setBounce(1);
    for (const { hero } of [slider, ball, walker]) hero.setVelocityX(60);
    frames(30, () => slider.hero.setVelocity(60, 0));
    expect([slider.hero.x, slider.hero.y, sidesOf(slider.body)]).toEqual([
      expect.closeTo(27),
      expect.closeTo(48),
      "right",
    ]);
    expect([ball.body.velocity.x, ball.body.velocity.y]).toEqual([expect.closeTo(0), expect.closeTo(-60)]);
    expect([walker.hero.x, sidesOf(walker.body)]).toEqual([expect.closeTo(35), "down"]);
    frames(90);
    expect(ball.hero.y).toBeLessThan(-20);
  });

  test("cornerSlip takes a body round a corner", () => {
    world.gravity.y = 0;
    const both = [{}, { cornerSlip: 4 }].map((options) => play(["  #", "   "], 10, 28, options));
    frames(40, () => both.forEach(({ hero }) => hero.setVelocityX(60)));
    expect(both.map(({ hero }) => [hero.x > 27, hero.y])).toEqual([
      [false, 28],
      [true, 30],
    ]);
  });

  test("z picks the layers, and filter the tiles", () => {
    world.gravity.y = 0;
    const map = level(["     #    "]);
    addRows(map, "Rail", ["  #     #"], { elevation: 32 });
    const solidOnly = { filter: (_, { layer, cell }) => layer.name === "Rail" && cell.col > 2 };
    const all = [{}, { z: 0 }, { z: 32 }, { z: (hero) => (hero.x > 60 ? 32 : 0) }, solidOnly].map((options) =>
      play(map, 10, 15, options),
    );
    frames(90, () => all.forEach(({ hero }) => hero.setVelocityX(100)));
    expect(all.map(({ hero }) => [hero.x, hero.y])).toEqual(
      [27, 75, 27, 123, 123].map((x) => [expect.closeTo(x), 15]),
    );
  });

  test("a body walks over the seams of a world, and hears each map's own cells", async () => {
    const joined = await worldOf(cut(level(HILL), [5, 11], []));
    const { hero, body, heard } = play(joined, 20, 64);
    hero.setVelocityX(120);
    frames(90, () => expect(sidesOf(body)).toBe("down"));
    expect(hero.x).toBeCloseTo(200);
    expect(heard.at(-1)).toMatchObject({
      cell: { col: 1, row: 4 },
      gid: gidOf("#"),
      properties: { solid: true },
    });
  });

  test("mistakes are named", () => {
    const map = level(ROOM);
    const collision = createCollision(map);
    const add =
      (...rest) =>
      () =>
        addMapCollider(scene, collision, ...rest);
    const hero = actor(0, 0);
    expect(add(scene.add.sprite(0, 0, "__DEFAULT").setName("bat"))).toThrow(
      'This Sprite, "bat", has no Arcade body',
    );
    expect(add([hero, scene.physics.add.staticImage(0, 0, "__DEFAULT")])).toThrow("This Image is static");
    expect(add(scene.physics.add.staticGroup())).toThrow("is static");
    expect(add(undefined)).toThrow("a list of those, not undefined");
    expect(add(hero, { z: 1 })).toThrow("callback must be a function");
    expect(add(hero, null, () => true)).toThrow("{ filter }");
    expect(add(hero, null, { view: "top" })).toThrow("side, top-down");
    expect(add(hero, null, { slope: 1 })).toThrow('no option "slope"');
    expect(add(hero, null, { maxSlope: 45 })).toThrow("radians");
    expect(() => addMapCollider(scene, map, hero)).toThrow("not a map");
    expect(() => addMapCollider(new Phaser.Scene("bare"), collision, hero)).toThrow('default: "arcade"');
    frames();
    expect(world.colliders.length).toBe(0);
  });

  const number = (min, max) => fc.integer({ min: min * 97, max: max * 97 }).map((value) => value / 97);
  const speed = fc.oneof(number(-300, 300), number(-9000, 9000));

  test("no body ever ends a frame in a solid", () => {
    const moves = fc.array(fc.tuple(speed, speed, fc.constantFrom(5, FRAME, 50)), {
      minLength: 20,
      maxLength: 40,
    });
    const start = fc.record({
      x: number(-150, 150),
      y: number(-150, 150),
      scale: number(1, 3),
      bounce: number(0, 1),
    });
    const property = fc.property(
      levelPlans(),
      start,
      fc.constantFrom(0, 900),
      moves,
      (plan, { x, y, scale, bounce }, gravity, all) => {
        scene = run.fresh();
        scene.physics.world.gravity.y = gravity;
        const { hero, body, collision } = play(buildLevel(plan), x, y);
        const shover = actor(x + 8, y).setImmovable();
        scene.physics.add.collider(hero, shover);
        hero.setScale(scale).setBounce(bounce);
        frames();
        for (const [vx, vy, delta] of all) {
          hero.setVelocity(vx, vy);
          shover.body.reset(hero.x - 9, hero.y + 3);
          shover.setVelocityX(200);
          frames(1, undefined, delta);
          const { width, height } = body;
          expect(collision.overlaps({ x: hero.x - width / 2, y: hero.y - height, width, height })).toBe(
            false,
          );
        }
      },
    );
    fc.assert(property, { numRuns: runs(400) });
  });

  test("no body snags on a flat floor", () => {
    const floor = fc.array(fc.constantFrom("#", "i", "-"), { minLength: 80, maxLength: 80 });
    const place = fc.record({ x: number(-500, 500), y: number(-500, 500), scale: number(1, 3) });
    const property = fc.property(
      floor,
      place,
      number(-900, 900),
      number(1, 3),
      fc.constantFrom("side", "top-down"),
      (letters, at, vx, scale, view) => {
        scene = run.fresh();
        const [x, y] = [at.x + 640 * at.scale, at.y + 16 * at.scale];
        const { hero, body } = play(level(["", letters.join("")], at), x, y, { view });
        hero.setScale(scale).setVelocityX(vx);
        frames(30, (index) =>
          expect([hero.x, hero.y, sidesOf(body)]).toEqual([
            expect.closeTo(x + (vx * (index + 1)) / 60, 4),
            expect.closeTo(y, 4),
            "down",
          ]),
        );
      },
    );
    fc.assert(property, { numRuns: runs(200) });
  });
});
