import * as fc from "fast-check";
import { ObjectLayer } from "tilewright";
import { describe, expect, test } from "vitest";
import { ENGINES, GRAVITY, run } from "../support/engines.ts";
import { runs } from "../support/length.ts";
import { applyFill, buildLevel, fills, gidOf, level, levelPlans, samplePoints } from "../support/level.ts";

/** Matter lets a body sink in by a little. */
const near = (value) => expect.closeTo(value, 0);
const ys = (engine, steps, body) => run(engine, steps, () => body.position().y);

describe.each(Object.keys(ENGINES))("%s", (name) => {
  const open = ENGINES[name];

  test.for([{ upright: true }, {}, { ball: true }])(
    "a frictionless body %j slides over joints and borders, and never stops, hops or sinks",
    (kind) => {
      // The floor changes depth and material as it goes, so that it can't be one shape.
      const map = level(["", "####ii#####iii".repeat(10), "## ###  #  ## ".repeat(10)]);
      const engine = open(map);
      for (const speed of [0.7, 1.3, 2.01, 3.37, 4, 5.9, -2.6]) {
        const body = engine.add(speed > 0 ? 20 : 2200, 10, kind);
        run(engine, 20);
        const rest = body.position().y;
        body.push(speed, 0);
        const track = ys(engine, Math.min(900, Math.floor(2100 / Math.abs(speed))), body);
        expect([speed, body.velocity().x, Math.min(...track), Math.max(...track)]).toEqual([
          speed,
          expect.closeTo(speed, 1),
          near(rest),
          near(rest),
        ]);
        body.push(0, -1e3);
        if (name === "matter") body.body.isSensor = true;
        else engine.world.removeRigidBody(body.body);
      }
    },
  );

  test.for([0, 0.03, -3, 5.98])("a box dropped %d from a joint lands flat and stays", (offset) => {
    const engine = open(level([...Array(16).fill(""), "#".repeat(40), "#".repeat(40)]));
    const body = engine.add(512 + offset, 0, { upright: true });
    run(engine, 150);
    expect(body.position()).toEqual({ x: expect.closeTo(512 + offset, 1), y: near(250) });
  });

  test("a box slides down a long slope at the pace of gravity, and down a wall without catching", () => {
    const rows = Array.from({ length: 40 }, (_, row) => `${"#".repeat(row)}\\`);
    const engine = open(level(rows));
    const body = engine.add(26, 14, { upright: true });
    const speeds = run(engine, 80, () => body.velocity().x);
    expect(speeds.slice(11).filter((speed, step) => speed <= speeds[step + 10])).toEqual([]);
    expect(speeds[79] - speeds[19]).toBeCloseTo((60 * GRAVITY) / 2, 0);

    const shaft = open(level(Array.from({ length: 60 }, (_, row) => (row % 3 ? " #" : " ii"))));
    const faller = shaft.add(10, 10, { upright: true });
    run(shaft, 70, () => faller.push(1, faller.velocity().y));
    expect(faller.velocity().y).toBeCloseTo(70 * GRAVITY, 0);
  });

  test.for([0, 1, 2, 3, 4, 5, 6, 7])(
    "the collider of an L-shaped polygon covers its picture in flips %d",
    (flips) => {
      const map = level(["   ", " L "]);
      map.layers[0].set(1, 1, gidOf("L") + flips * 2 ** 29);
      const engine = open(map);
      engine.step();
      const pixels = Array.from({ length: 400 }, (_, pixel) => ({
        x: 14.5 + (pixel % 20),
        y: 14.5 + Math.floor(pixel / 20),
      }));
      expect(pixels.filter((at) => engine.solidAt(at))).toEqual(
        pixels.filter(({ x, y }) => engine.collision.solidAt(x, y)),
      );
      expect(pixels.filter((at) => engine.solidAt(at))).toHaveLength(4 * 16 + 9 * 6);
    },
  );

  test("plain tiles and a shaped one both collide, and when one goes the sleepers on it wake and fall", () => {
    const map = level(["", "", "#_#", "", "", "###"]);
    const engine = open(map);
    const bodies = [
      [8, 26],
      [8, 14],
      [24, 30],
      [40, 26],
    ].map((at) => engine.add(...at, { sleeps: true, upright: true, friction: 0.5 }));
    run(engine, 300);
    expect(bodies.map((body) => [body.position().y, body.asleep()])).toEqual(
      [26, 14, 34, 26].map((y) => [near(y), true]),
    );
    map.layers[0].set(0, 2, 0);
    run(engine, 120);
    expect(bodies.map((body) => body.position().y)).toEqual([74, 62, 34, 26].map(near));
  });

  test("a slope that runs into a wall stops a body at the wall", () => {
    const engine = open(level(["    #", "   /#", "  /##", "#####"]));
    const body = engine.add(10, 42, { upright: true });
    run(engine, 90, () => body.push(1.5, body.velocity().y));
    expect(body.position()).toEqual({ x: near(58), y: near(10) });
  });

  test("a jump passes a one-way platform just overhead at full height, and each body lands or drops by itself", () => {
    const rows = ["", "", "", "", "", "-----", "", "#####"];
    const heightOver = (platforms) => {
      const engine = open(level(rows.map((row) => (platforms ? row : row.replaceAll("-", " ")))));
      const bodies = [20, 60].map((x) => engine.add(x, 106, { upright: true, sleeps: true }));
      run(engine, 10);
      for (const body of bodies) body.push(0, -6);
      return { engine, bodies, top: Math.min(...ys(engine, 200, bodies[0])) };
    };
    const { engine, bodies, top } = heightOver(true);
    expect([top, ...bodies.map((body) => body.position().y)]).toEqual([
      expect.closeTo(heightOver(false).top, 2),
      near(74),
      near(74),
    ]);
    engine.colliders.dropThrough(bodies[0].body);
    run(engine, 60);
    expect(bodies.map((body) => body.position().y)).toEqual([near(106), near(74)]);
    // Too low a jump falls back.
    bodies[0].push(0, -4);
    run(engine, 60);
    expect(bodies[0].position().y).toEqual(near(106));
    bodies[0].push(0, -6);
    run(engine, 90);
    expect(bodies[0].position().y).toEqual(near(74));
  });

  test("a drop through stacked one-way tiles ends on the next", () => {
    const engine = open(level(["", "---", "---", "", "###"]));
    const body = engine.add(24, 10, { upright: true });
    run(engine, 10);
    engine.colliders.dropThrough(body.body);
    expect(ys(engine, 60, body).at(-1)).toEqual(near(26));
  });

  test("a body that starts, or sleeps, inside a one-way platform is left alone", () => {
    const engine = open(level(["", "---", "###"]));
    const body = engine.add(24, 26, { upright: true, sleeps: true });
    run(engine, 200);
    expect([body.position().y, body.asleep()]).toEqual([near(26), true]);
    body.push(0.1, 0);
    expect(Math.min(...ys(engine, 20, body))).toEqual(near(26));
  });

  test("a one-way platform catches a fast fall, and is no wall from the side", () => {
    const engine = open(level([...Array(20).fill(""), "  --  ", "######"]));
    const [faller, walker] = [engine.add(56, 0, { upright: true }), engine.add(8, 330, { upright: true })];
    run(engine, 80, () => walker.push(1, walker.velocity().y));
    expect([faller.position().y, walker.position()]).toEqual([
      near(314),
      { x: expect.closeTo(87, -0.5), y: near(330) },
    ]);
  });

  test("colliders follow a map that is moved or scaled", () => {
    const map = level(["", "###"]);
    const engine = open(map);
    const body = engine.add(24, 10, { sleeps: true, upright: true });
    run(engine, 200);
    map.y = 40;
    run(engine, 200);
    expect(body.position().y).toEqual(near(50));
    map.scale = 2;
    run(engine, 90);
    expect([body.position().y, engine.solidAt({ x: 90, y: 80 })]).toEqual([near(66), true]);
  });

  test("a body that a tile is put on is pushed out", () => {
    const map = level(["   ", "   ", "###"]);
    const engine = open(map);
    const body = engine.add(31, 26, { upright: true, friction: 0.5 });
    run(engine, 5);
    map.layers[0].set(1, 1, gidOf("#"));
    run(engine, 90);
    const { x, y } = body.position();
    expect([engine.collision.overlaps({ x: x - 5, y: y - 5, width: 10, height: 10 }), y < 27]).toEqual([
      false,
      true,
    ]);
  });

  test("a contact leads back to its layer and cell or object, and liquids are sensors on request", () => {
    const map = level(["", "   ~ ", "   ~ ", "#####"]);
    const shelf = map.addLayer(new ObjectLayer("Collision")).addObject({ y: 20, width: 16, height: 4 });
    const placesOf = (x, options) => {
      const engine = open(map, options);
      const body = engine.add(x, 0, { upright: true });
      run(engine, 60);
      return [
        engine.touched.map(
          ({ layer, cell, object }) => `${layer.name} ${object?.id ?? Object.values(cell).join()}`,
        ),
        body.position().y,
      ];
    };
    expect(placesOf(8)).toEqual([[`Collision ${shelf.id}`], near(14)]);
    expect(placesOf(56)).toEqual([["Main 3,3"], near(42)]);
    expect(placesOf(56, { liquids: true })).toEqual([["Main 3,1", "Main 3,3"], near(42)]);
  });

  test("friction, restitution and collision groups apply, and a tile can have its own", () => {
    const slid = (letter) => {
      const engine = open(level(["", letter.repeat(30)]), { friction: 0.5 });
      const body = engine.add(8, 10, { upright: true, friction: 0.5 });
      run(engine, 5);
      body.push(2, 0);
      run(engine, 60);
      return body.velocity().x;
    };
    expect([slid("#"), slid("i")]).toEqual([expect.closeTo(0, 1), expect.closeTo(2, 1)]);
    const map = level(["", "", "", "", "###"]);
    const bouncy = open(map, { restitution: 0.9 });
    const ball = bouncy.add(24, 0, { ball: true });
    expect(Math.min(...run(bouncy, 40, () => ball.velocity().y))).toBeLessThan(-1.5);
    const grouped = open(
      map,
      name === "matter" ? { collisionFilter: { category: 2 } } : { collisionGroups: 0x0002ffff },
    );
    const [held, passed] = [
      [8, 2],
      [40, 1],
    ].map(([x, group]) => grouped.add(x, 50, { group }));
    run(grouped, 40);
    expect([held.position().y, passed.position().y > 100]).toEqual([near(58), true]);
  });

  test("a polygon that crosses itself, and so has slivers, is built", () => {
    const map = level([" "], { infinite: true });
    const points = [
      [-22, 36],
      [-33, 26],
      [42, 41],
      [0, 0],
    ].map(([x, y]) => ({ x, y }));
    map.addLayer(new ObjectLayer("Collision")).addObject({ y: -10, rotation: 30, points });
    const engine = open(map);
    engine.step();
    expect([engine.solidAt({ x: -5, y: 10 }), engine.solidAt({ x: 30, y: 0 })]).toEqual([true, false]);
  });

  test("a solid outside keeps bodies in", () => {
    const engine = open(level(["  ", "  "]), {}, { outside: "solid" });
    const body = engine.add(8, 8, { upright: true });
    run(engine, 60, () => body.push(2, body.velocity().y));
    expect(body.position()).toEqual({ x: near(26), y: near(26) });
  });

  test("on a huge map, colliders are made only near given points, and follow them", () => {
    const map = level([""], { infinite: true });
    map.layers[0].fill(gidOf("#"), { col: 0, row: 1, width: 100_000, height: 1 });
    const points = [{ x: 20, y: 10 }];
    const engine = open(map, { near: () => points, radius: 100 });
    const body = engine.add(20, 10, { upright: true });
    body.push(8, 0);
    const counts = run(engine, 400, () => (points[0] = body.position()) && engine.describe().length);
    expect([body.position().y, body.position().x > 3000, Math.max(...counts) <= 6]).toEqual([
      near(10),
      true,
      true,
    ]);
  });

  test("destroy leaves the world as it was", () => {
    const map = level(["#-~/"]);
    const engine = open(map, { liquids: true });
    engine.colliders.destroy();
    engine.colliders.destroy();
    // Matter's engine keeps the one listener of these tests.
    expect(engine.contents()).toEqual([0, name === "matter" ? 1 : 0]);
    expect(() => engine.colliders.sync()).toThrow("destroyed");
  });

  test("the engine's shapes cover exactly what solidAt says", () => {
    const property = fc.property(levelPlans("####  /\\_LSO"), (plan) => {
      const map = buildLevel(plan);
      const engine = open(map);
      engine.step();
      expect(
        [...samplePoints(map, 500)].filter(
          (at) => engine.solidAt(at) !== engine.collision.solidAt(at.x, at.y),
        ),
      ).toEqual([]);
    });
    fc.assert(property, { numRuns: runs(25) });
  });

  test("after random edits, the colliders are those that would be built afresh", () => {
    const changes = fc.oneof(
      { weight: 5, arbitrary: fills("##  /L-~").map((fill) => (map) => applyFill(map, fill)) },
      fc
        .integer({ min: -99, max: 99 })
        .map((x) => (map) => Object.assign(map.layers[2].objects[0] ?? {}, { x })),
      fc.boolean().map((solid) => (map) => map.layers[0].properties.set("solid", solid)),
      fc.constantFrom(0, 8).map((offsetY) => (map) => Object.assign(map.layers[1], { offsetY })),
    );
    const property = fc.property(
      levelPlans(),
      fc.array(changes, { minLength: 1, maxLength: 5 }),
      (plan, all) => {
        const map = buildLevel(plan);
        const engine = open(map, { liquids: true });
        for (const change of all) engine.step(change(map));
        const fresh = open(map, { liquids: true });
        fresh.step();
        expect(engine.describe()).toEqual(fresh.describe());
      },
    );
    fc.assert(property, { numRuns: runs(25) });
  });
});
