import { describe, expect, test } from "vitest";
import { ENGINES, run } from "../support/engines.ts";
import { level } from "../support/level.ts";
import { worldOf } from "../support/world.ts";

/** Six rooms in a row, each 21 cells wide, so that their borders are not those of blocks. The floor's top is at 48. */
const corridor = (options) =>
  worldOf(
    Array.from({ length: 6 }, (_, index) => ({
      x: 336 * index,
      y: 0,
      make: () => level(["", "", "", "#".repeat(21)]),
    })),
    options,
  );
const around = (x) => ({ x: x - 20, y: 0, width: 40, height: 64 });

describe.each(Object.entries(ENGINES))("%s", (_, start) => {
  test("a box slides over every border without a snag, while maps come and go", async () => {
    const world = await corridor({ loaded: false, margin: 32 });
    const engine = start(world);
    await world.update(around(20));
    const box = engine.add(20, 41, { upright: true });
    run(engine, 30);
    box.push(4, 0);
    let most = 0;
    for (let step = 0; step < 480; step++) {
      await world.update(around(box.position().x));
      engine.step();
      most = Math.max(most, world.maps.length);
      expect(Math.abs(box.position().y - 42)).toBeLessThan(0.5);
    }
    expect(box.velocity().x).toBeCloseTo(4, 1);
    expect([most, world.maps.map((map) => world.entryOf(map).name)]).toEqual([2, ["map 5"]]);
  });

  test.each(["open", "solid"])(
    "after streaming, the colliders are those made afresh (outside %s)",
    async (outside) => {
      const world = await corridor({ loaded: false });
      const engine = start(world, {}, { outside });
      const empty = engine.contents();
      for (const x of [330, 700, 1900, 1000]) {
        await world.update(around(x));
        engine.step();
        const fresh = start(world, {}, { outside });
        fresh.step();
        expect(engine.describe()).toEqual(fresh.describe());
        expect(engine.solidAt({ x, y: 56 })).toBe(true);
      }
      await world.update(around(1e5));
      engine.step();
      expect(engine.contents()).toEqual(empty);
    },
  );

  test("so they are when maps at odd places come, go and are edited in any order", async () => {
    let seed = 1;
    const below = (end) => (seed = (seed * 48271) % 0x7fffffff) % end;
    const make = () => level(["#  #", "", " ## ", "####"]);
    const parts = Array.from({ length: 6 }, (_none, at) => ({
      x: 432 + 80 * (at % 3),
      y: 384 + 64 * (at >> 1),
      make,
    }));
    const world = await worldOf(parts);
    const engine = start(world);
    for (let step = 0; step < 12; step++) {
      const entry = world.entries[below(6)];
      if (below(2)) world.unload(entry);
      else (await world.load(entry)).layers[0].set(below(4), 1, 1);
      engine.step();
      const fresh = start(world);
      fresh.step();
      expect(engine.describe()).toEqual(fresh.describe());
    }
  });

  test("a map that goes leaves the colliders of far maps alone, and drops what slept on it", async () => {
    const world = await corridor();
    const engine = start(world);
    const [far, on] = [40, 1900].map((x) => engine.add(x, 41, { sleeps: true }));
    run(engine, 200);
    expect([far.asleep(), on.asleep()]).toEqual([true, true]);
    expect(engine.touched.map(({ layer }) => world.entryOf(layer.map).name)).toContain("map 5");
    world.unload("map 5");
    run(engine, 20);
    expect([far.asleep(), on.position().y > 60]).toEqual([true, true]);
  });
});
