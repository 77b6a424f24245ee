import { expect, test } from "vitest";
import { loadWorld, TileLayer, TileMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { runs } from "../../test/support/length.ts";
import { levelTileset } from "../../test/support/level.ts";
import { worldOf } from "../../test/support/world.ts";

test.each(["open", "solid"])(
  "a collision that follows a world agrees with a new one: outside %s",
  async (outside) => {
    let seed = 1;
    const below = (end: number) => (seed = (seed * 48271) % 0x7fffffff) % end;
    const tileset = levelTileset();
    const make = () => {
      const map = new TileMap({ width: 6, height: 6, tilesets: [tileset] });
      map.addLayer(new TileLayer("Ground")).set(2, 2, 1);
      return map;
    };
    const parts = Array.from({ length: 30 }, () => ({ x: below(20) * 32, y: below(20) * 32, make }));
    const world = await worldOf(parts);
    const collision = createCollision(world, { outside });
    const any = () => world.maps[below(world.maps.length)];
    const edits = [
      () => world.load(world.entries[below(30)]),
      () => world.load(world.entries[below(30)]),
      () => world.unload(world.entries[below(30)]),
      () => any().layers[0].set(below(6), below(6), below(4)),
      () => (any().x += 16 * (below(9) - 4)),
      () => (any().layers[0].elevation = [0, 0, 16, -16][below(4)]),
      () =>
        any()
          .addLayer(new TileLayer("Collision", { offsetX: below(300) }))
          .set(1, 1, 1),
      () => tileset.tile(below(3)).properties.set("solid", below(2) === 0),
    ];
    const seen = (each) => {
      const picks = Array.from({ length: 150 }, (_, at) => {
        const [x, y] = [(at * 37) % 760, (at * 101) % 760];
        const why = each.whySolid(x, y);
        return [
          why?.rule,
          world.maps.indexOf(why?.layer?.map),
          each.floorAt(x, y),
          each.solids.covers(x, y),
        ].join();
      });
      const { areas, layers, hasHeight, levelIsFloor } = each.solids;
      return { picks, areas, hasHeight, levelIsFloor, heights: layers.map(({ z }) => z) };
    };
    for (let step = 0; step < runs(120); step++) {
      for (let more = below(3); more >= 0; more--) await Promise.resolve(edits[below(edits.length)]());
      expect(seen(collision)).toEqual(seen(createCollision(world, { outside })));
    }
  },
);

test("loading a map, or failing to, looks at few of those that are loaded", async () => {
  const count = 300;
  const layers = [{ type: "tilelayer", name: "Collision", width: 1, height: 1, data: [0] }];
  const file = {
    type: "map",
    orientation: "orthogonal",
    width: 1,
    height: 1,
    tilewidth: 16,
    tileheight: 16,
    layers,
  };
  const maps = Array.from({ length: count }, (_, at) => ({
    fileName: `${at}.tmj`,
    x: at * 16,
    y: 0,
    width: 16,
    height: 16,
  }));
  const read = async (name) => Buffer.from(/[147]\.tmj/.test(name) ? "{" : JSON.stringify(file));
  const world = await loadWorld({ type: "world", maps }, { read, onWarning() {} });
  const collision = createCollision(world);
  let looks = 0;
  for (const entry of world.entries) {
    const map = await world.load(entry.name).catch(() => undefined);
    collision.solidAt(5, 5);
    if (!map) continue;
    expect(world.entryOf(map)).toBe(entry);
    const { tilesets } = map;
    Object.defineProperty(map, "tilesets", { get: () => (looks++, tilesets) });
  }
  expect(world.maps).toHaveLength(210);
  expect(looks).toBeLessThan(20 * count);
});
