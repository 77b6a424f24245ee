import * as fc from "fast-check";
import {
  encodeMap,
  GroupLayer,
  loadMap,
  ObjectLayer,
  TileLayer,
  TileMap,
  Tileset,
  withFlips,
} from "tilewright";
import { diffMaps, mergeMaps } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { anyMap, buildAnyMap, IN_MEMORY } from "../../../test/support/any-map.ts";
import { runs } from "../../../test/support/length.ts";
import { dumpMap } from "../../../tools/dump-map.ts";
import { hashCells } from "../../core/layer-link.ts";

const sheet = (name) =>
  new Tileset({
    name,
    tileWidth: 8,
    image: { width: 32, height: 32, pixels: undefined, source: `${name}.png`, location: `${name}.png` },
  });

function town(...edits) {
  const size = edits.find((edit) => typeof edit === "number") ?? 20;
  const map = new TileMap({ width: size, height: size, tilesets: [sheet("town")] });
  map.addLayer(new TileLayer("Ground")).fill(1, { col: 0, row: 0, width: 5, height: 5 });
  map.addLayer(new GroupLayer("Upper")).addLayer(new TileLayer("Roofs"));
  const things = map.addLayer(new ObjectLayer("Things"));
  for (const name of ["chest", "door"]) things.addObject({ name, properties: { gold: 1 } });
  const [chest, door] = things.objects;
  for (const edit of edits)
    if (typeof edit === "function")
      edit({ map, ground: map.tileLayer("Ground"), roofs: map.tileLayer("Roofs"), things, chest, door });
  return map;
}

const messages = (list) => list.map(({ message }) => message);
function merge(ours, theirs, options) {
  const { map, conflicts } = mergeMaps(town(), town(...[ours].flat()), town(...[theirs].flat()), options);
  return {
    map,
    conflicts: messages(conflicts),
    names: map.allLayers().map(({ name }) => name),
    objects: map.findLayer("Things")?.objects,
  };
}

describe("diffMaps", () => {
  test("says what changed, by layer, cell, object and property", () => {
    const after = town(({ map, ground, things, chest, door }) => {
      map.properties.set("music", "jig");
      map.tilesets[0].tileset.tile(3).properties.set("solid", true);
      ground.fill(2, { col: 3, row: 1, width: 15, height: 1 });
      ground.set(0, 0, 0);
      ground.setData(1, 1, "sign");
      ground.opacity = 0.5;
      map.moveLayer(things, 0);
      map.addLayer(map.tileLayer("Roofs"));
      chest.properties.set("gold", 5);
      things.removeObject(door);
      things.addObject({ className: "Cat", x: 4 });
    });
    expect(messages(diffMaps(town(), after))).toEqual([
      'map, property "music": added, "jig"',
      'tileset "town", tile 3, property "solid": added, true',
      "map, order: what it holds is in another order",
      'layer "Ground", opacity: 1 → 0.5',
      'layer "Ground", 2 cells (3..4, 1): changed',
      'layer "Ground", 13 cells (5..17, 1): added',
      'layer "Ground", cell (0, 0): removed',
      'layer "Ground", data of cell (1, 1): added',
      'layer "Roofs", parent: moved out of "Upper"',
      'layer "Things", object 1, property "gold": 1 → 5',
      'layer "Things", object 2: removed, rectangle "door" at (0, 0)',
      'layer "Things", object 3: added, Cat at (4, 0)',
    ]);
  });

  test("goes by tileset and local id, not by gid", () => {
    const after = town(({ map, ground }) => {
      const { tileset } = map.tilesets[0];
      map.removeTileset(tileset);
      map.addTileset(sheet("new"));
      ground.fill(map.addTileset(tileset), { col: 0, row: 0, width: 5, height: 5 });
    });
    expect(diffMaps(town(), after)).toEqual([
      { type: "added", tileset: "new", message: 'tileset "new": added' },
    ]);
  });

  test("finds a difference whenever two maps have one", () => {
    const property = fc.property(
      anyMap,
      anyMap,
      fc.constantFrom("layout", "fields", "properties", "layers"),
      (a, b, part) => {
        const [first, second] = [buildAnyMap(a), buildAnyMap({ ...a, [part]: b[part] })];
        expect(diffMaps(first, second).length === 0).toBe(
          JSON.stringify(dumpMap(first)) === JSON.stringify(dumpMap(second)),
        );
      },
    );
    fc.assert(property, { numRuns: runs(100) });
  });
});

describe("mergeMaps", () => {
  test("takes both sides' changes to one row, one object and one tileset", () => {
    const ours = ({ map, ground, chest }) => {
      ground.set(1, 1, 5);
      chest.x = 8;
      map.resolve(1).tileset.tile(2).className = "Water";
    };
    const theirs = ({ map, ground, chest }) => {
      ground.set(2, 1, 6);
      ground.name = "Floor";
      chest.properties.set("gold", 9);
      map.resolve(1).tileset.setAnimation(2, { tiles: [2, 3], fps: 2 });
    };
    const { map, conflicts } = merge(ours, theirs);
    expect([conflicts, dumpMap(map)]).toEqual([[], dumpMap(town(ours, theirs))]);
  });

  test("keeps the objects and layers that both added under one id, and references follow", () => {
    const add =
      (name) =>
      ({ map, things, door }) => {
        const { id } = things.addObject({ name });
        door.properties.setTyped(name, { type: "object", value: id });
        map.addLayer(new TileLayer(name)).set(0, 0, 1);
      };
    const { map, conflicts, names, objects } = merge(add("key"), add("lever"));
    expect([conflicts, names.slice(-2), map.layers.slice(-2).map(({ id }) => id)]).toEqual([
      [],
      ["key", "lever"],
      [5, 6],
    ]);
    expect(objects.map(({ id, name }) => `${id} ${name}`)).toEqual(["1 chest", "2 door", "3 key", "4 lever"]);
    expect(objects[1].properties.toJSON()).toEqual({ gold: 1, key: 3, lever: 4 });
    expect(map.objectLayer("Things").addObject({}).id).toBe(5);
  });

  test("keeps the tilesets that both added under one firstgid, and their tiles follow", () => {
    const add =
      (name, col) =>
      ({ map, ground, things }) => {
        const gid = withFlips(map.addTileset(sheet(name)) + 2, { vertical: true });
        ground.set(col, 9, gid);
        things.addObject({ name, gid });
      };
    const { map, conflicts, objects } = merge(add("cave", 0), add("sea", 1));
    const shown = (gid) => `${map.resolve(gid).tileset.name} ${map.resolve(gid).id} ${gid >>> 28}`;
    expect(conflicts).toEqual([]);
    expect(
      [map.layers[0].get(0, 9), map.layers[0].get(1, 9), objects[2].gid, objects[3].gid].map(shown),
    ).toEqual(["cave 2 4", "sea 2 4", "cave 2 4", "sea 2 4"]);
  });

  test("keeps a tileset that one side removed if the other has begun to use it", () => {
    const spare = ({ map }) => map.addTileset(sheet("spare"));
    const merged = (theirs) => mergeMaps(town(spare), town(), town(spare, theirs)).map.tilesets.length;
    expect([merged(() => {}), merged(({ ground }) => ground.set(0, 0, 18))]).toEqual([1, 2]);
  });

  test.each(["ours", "theirs"])("lists real conflicts by layer and cell, and can prefer %s", (prefer) => {
    const change =
      (value) =>
      ({ ground, chest }) => {
        ground.fill(value, { col: 14, row: 2, width: 4, height: 1 });
        ground.set(0, 0, 9);
        ground.setData(3, 3, value);
        chest.x = value;
      };
    const { map, conflicts } = merge(change(5), change(6), { prefer });
    expect(conflicts).toEqual([
      'layer "Ground", 4 cells (14..17, 2): changed by both sides',
      'layer "Ground", data of cell (3, 3): changed by both sides',
      'layer "Things", object 1, x: ours has 5 and theirs 6',
    ]);
    expect(dumpMap(map)).toEqual(dumpMap(town(change(prefer === "ours" ? 5 : 6))));
  });

  test.each([
    ["an object", ({ things, door }) => things.removeObject(door), ({ door }) => (door.y = 3)],
    ["a tile layer", ({ map }) => map.removeLayer("Ground"), ({ ground }) => ground.set(9, 9, 1)],
    ["an object layer", ({ map }) => map.removeLayer("Things"), ({ things }) => things.addObject({})],
    ["a group", ({ map }) => map.removeLayer("Upper"), ({ roofs }) => roofs.set(9, 9, 1)],
  ])("keeps %s that one side removed and the other changed, as a conflict", (_, remove, change) => {
    for (const { map, conflicts } of [merge(remove, change), merge(change, remove)]) {
      expect(conflicts[0]).toMatch(/removed it and \w+ changed it, so it is kept/);
      expect(dumpMap(map)).toEqual(dumpMap(town(change)));
    }
    expect(dumpMap(merge(remove, () => {}).map)).toEqual(dumpMap(town(remove)));
  });

  test("follows a move on one side with an edit on the other", () => {
    const move = ({ map, chest }) =>
      map.groupLayer("Upper").addLayer(new ObjectLayer("Loft")).addObject(chest);
    const { map, conflicts } = merge(({ chest }) => (chest.x = 7), move);
    expect([conflicts, map.objectLayer("Loft").objects.map(({ id, x }) => [id, x])]).toEqual([[], [[1, 7]]]);
  });

  test("survives each side moving a group into the other", () => {
    const second = ({ map }) => map.addLayer(new GroupLayer("Lower"));
    const nest =
      (outer, inner) =>
      ({ map }) =>
        map.groupLayer(outer).addLayer(map.groupLayer(inner));
    const { map, conflicts } = mergeMaps(
      town(second),
      town(second, nest("Upper", "Lower")),
      town(second, nest("Lower", "Upper")),
    );
    expect([conflicts.length, map.allLayers().length]).toEqual([1, 5]);
  });

  test("takes a new size, and reports what the other side drew beyond it", () => {
    expect(merge(30, ({ ground }) => ground.set(9, 9, 2))).toMatchObject({
      conflicts: [],
      map: { width: 30 },
    });
    expect(merge(8, ({ ground }) => ground.set(9, 9, 2)).conflicts).toEqual([
      expect.stringMatching(/cell \(9, 9\): .* cut off the map/),
    ]);
  });

  test("tells layers by name in a file that has no ids", async () => {
    const layered = (...layers) =>
      loadMap(
        {
          tileWidth: 8,
          tileHeight: 8,
          mapWidth: 1,
          mapHeight: 1,
          tilesetSrc: "a.png",
          layers: layers.map(([name, gid]) => ({ name, data: [gid] })),
        },
        IN_MEMORY,
      );
    const { map, conflicts } = mergeMaps(
      await layered(["a", 1], ["b", 2]),
      await layered(["new", 5], ["a", 1], ["b", 2]),
      await layered(["a", 3], ["b", 2]),
    );
    expect([conflicts, map.layers.map((layer) => layer.name + layer.get(0, 0))]).toEqual([
      [],
      ["new5", "a3", "b2"],
    ]);
  });

  test("gives the one side that changed, and the same change once, and alters none of the three", () => {
    const property = fc.property(anyMap, anyMap, (a, b) => {
      const [base, changed] = [buildAnyMap(a), buildAnyMap({ ...b, tilesets: a.tilesets })];
      const before = [dumpMap(base), dumpMap(changed)];
      for (const [ours, theirs] of [
        [base, changed],
        [changed, base],
        [changed, changed],
      ]) {
        const { map, conflicts } = mergeMaps(base, ours, theirs);
        expect(messages([...conflicts, ...diffMaps(changed, map)])).toEqual([]);
      }
      expect([dumpMap(base), dumpMap(changed)]).toEqual(before);
    });
    fc.assert(property, { numRuns: runs(80) });
  });

  test("gives a map that saves and opens, with unique ids, for any three", async () => {
    const property = fc.asyncProperty(anyMap, anyMap, anyMap, async (...plans) => {
      const { map } = mergeMaps(...plans.map(buildAnyMap));
      const layers = map.allLayers();
      for (const items of [layers, layers.flatMap((layer) => layer.objects ?? [])])
        expect(new Set(items.map(({ id }) => id)).size).toBe(items.length);
      const copy = await loadMap(await encodeMap(map, { ...IN_MEMORY, location: "m" }), {
        ...IN_MEMORY,
        location: "m",
      });
      expect(copy.allLayers().length).toBe(layers.length);
    });
    await fc.assert(property, { numRuns: runs(60) });
  });
});

test("paint on a layer that the other side linked, and a reference to what it removed, are conflicts", () => {
  const link = ({ ground }) => (ground.link = { location: "terrain.tmx", hash: hashCells(ground) });
  const { map, conflicts } = merge(
    [link, ({ things, door }) => things.removeObject(door)],
    ({ ground, chest, door }) => {
      ground.set(9, 9, 2);
      chest.properties.setTyped("opens", { type: "object", value: door.id });
    },
  );
  expect(conflicts).toEqual([
    expect.stringContaining("one side linked it"),
    expect.stringContaining("now refers to it"),
  ]);
  expect(map.tileLayer("Ground").link.hash).not.toBe(hashCells(map.tileLayer("Ground")));
});
