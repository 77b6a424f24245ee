import { readFileSync } from "node:fs";
import {
  encodeMap,
  GroupLayer,
  loadMap,
  ObjectLayer,
  saveMap,
  TileLayer,
  TileMap,
  Tileset,
  withFlips,
} from "tilewright";
import {
  applyPatch,
  diffMaps,
  EditHistory,
  invertPatch,
  onPatch,
  patchBetween,
  squashPatches,
} from "tilewright/edit";
import { describe, expect, test, vi } from "vitest";
import { load, TILESET, tmx } from "../../../test/support/files.ts";
import { harbour } from "../../../test/support/harbour.ts";
import { editHarbour } from "../../../test/support/harbour-edits.ts";
import { dumpMap } from "../../../tools/dump-map.ts";

const sheet = (name, columns = 4, rows = 4) =>
  new Tileset({
    name,
    tileWidth: 8,
    image: { width: columns * 8, height: rows * 8, pixels: undefined, source: `${name}.png` },
  });
function level(options = {}) {
  const map = new TileMap({ width: 8, height: 8, tilesets: [sheet("grass"), sheet("lava")], ...options });
  const [ground, things] = [map.addLayer(new TileLayer("Ground")), map.addLayer(new ObjectLayer("Things"))];
  return { map, ground, things, gem: things.addObject({ name: "gem" }) };
}
const settled = () => new Promise(setImmediate);
const wire = (patch) => JSON.parse(JSON.stringify(patch));
const bytesOf = (patch) => Buffer.byteLength(JSON.stringify(patch));
function listen(map) {
  const patches = [];
  onPatch(map, (patch, origin) => patches.push(origin ? [origin, patch] : patch));
  return patches;
}

describe("a patch is small", () => {
  test.each([
    ["a large map", { width: 4096, height: 4096 }, 4095],
    ["an infinite one", { width: undefined, height: undefined }, -(2 ** 29)],
  ])("for one cell of %s, whatever its names and flips", async (_, size, at) => {
    const tilesets = [sheet("Überwelt with a very long name", 99, 99), sheet("another such name", 99, 99)];
    const { map, ground } = level({ ...size, tilesets });
    ground.name = "地面 and a long name too";
    const corner = (tileset) =>
      withFlips(map.gid({ col: 98, row: 98 }, tileset), { horizontal: true, diagonal: true });
    ground.set(at, at, corner(tilesets[0]));
    const patches = listen(map);
    ground.set(at, at, corner(tilesets[1]));
    await settled();
    expect(bytesOf(patches[0])).toBeLessThanOrEqual(100);
  });

  test("for a million cells filled over nothing, and over a pattern", async () => {
    const { map, ground } = level({ width: 1000, height: 1000 });
    const patches = listen(map);
    ground.fill(3);
    await settled();
    ground.write(
      map.bounds,
      Uint32Array.from({ length: 1e6 }, (_, index) => 1 + (index % 7)),
    );
    await settled();
    ground.fill(20);
    await settled();
    expect(patches.map(bytesOf).map((bytes, index) => bytes < (index ? 300 : 120))).toEqual([
      true,
      true,
      true,
    ]);
  });

  test("when a tileset grows or is renamed, since every cell keeps its tile", async () => {
    const { map, ground } = level();
    ground.fill(map.gid(2, "lava"));
    const patches = listen(map);
    map.tilesets[0].tileset.setImage(sheet("grass", 4, 9).image);
    map.tilesets[1].tileset.name = "magma";
    await settled();
    expect(Object.keys(patches[0])).toEqual(["v", "size", "tilesets"]);
  });
});

describe("onPatch", () => {
  test("waits for a transaction, and sends nothing of one that is cancelled", async () => {
    const { map, ground } = level();
    const [history, patches] = [new EditHistory(map), listen(map)];
    for (const end of ["cancel", "commit"]) {
      const stroke = history.begin("Stroke");
      for (const col of [0, 1]) {
        ground.set(col, 0, 1);
        await settled();
      }
      expect(patches).toEqual([]);
      stroke[end]();
      await settled();
    }
    expect(patches).toEqual([patchBetween(level().map, map)]);
  });

  test("tells a received patch from the edits round it, and undo leaves it alone", async () => {
    const [{ map, ground }, other] = [level(), level()];
    other.ground.set(1, 0, 2);
    const [history, patches, received] = [new EditHistory(map), listen(map), patchBetween(map, other.map)];
    ground.set(0, 0, 1);
    applyPatch(map, received, { origin: "peer" });
    ground.set(2, 0, 3);
    await settled();
    expect(patches).toEqual([
      expect.objectContaining({ v: 1 }),
      ["peer", received],
      expect.objectContaining({ v: 1 }),
    ]);
    while (history.undo());
    expect([...ground.read().subarray(0, 3)]).toEqual([0, 2, 0]);
  });

  test("sends data that was changed in place and set again, and warns of data that is no JSON", async () => {
    const [{ map, ground }, replica] = [level(), level()];
    onPatch(map, (patch) => applyPatch(replica.map, wire(patch), { strict: true }));
    const chest = { gold: 1 };
    for (const gold of [2, 3]) {
      ground.setData(0, 0, Object.assign(chest, { gold }));
      await settled();
      expect(replica.ground.getData(0, 0)).toEqual({ gold });
    }
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    ground.setData(1, 0, new Set());
    ground.set(1, 0, 5);
    await settled();
    expect([warn.mock.calls.flat(), replica.ground.get(1, 0)]).toEqual([
      [expect.stringContaining("cell (1, 0)")],
      5,
    ]);
    warn.mockRestore();
    expect(() => patchBetween(replica.map, map)).toThrow("not plain JSON");
  });

  test("leaves the map unobserved once it is stopped", () => {
    const { map } = level();
    onPatch(map, () => {})();
    expect([map.observers, map.tilesets[0].tileset.observers.size]).toEqual([undefined, 0]);
  });

  test("gives peers that add things at once ids of their own, which Tiled can hold", async () => {
    const peers = [level(), level()];
    const sent = peers.map(({ map }) => listen(map));
    for (const { map, things } of peers) {
      things.addObject({});
      map.addLayer(new ObjectLayer("Mine")).addObject({});
    }
    await settled();
    peers.forEach(({ map }, index) => applyPatch(map, wire(sent[1 - index][0]), { strict: true }));
    const [first, second] = peers.map(({ map }) => {
      const layers = map.allLayers();
      return [layers, layers.flatMap(({ objects = [] }) => objects)].map(
        (items) => new Set(items.map(({ id }) => id)),
      );
    });
    expect([first.map(({ size }) => size), second]).toEqual([[4, 5], first]);
    expect(Math.max(...first[0], ...first[1])).toBeLessThan(2 ** 31);
  });
});

describe("a saved game, in a later version of its map,", () => {
  function play(change) {
    const played = level();
    change(played);
    return wire(patchBetween(level().map, played.map));
  }

  test("keeps its tiles though tilesets have moved and a sheet is wider, and shows the fixes", () => {
    const saved = play(({ map, ground, things }) => {
      ground.set(0, 0, withFlips(map.gid({ col: 1, row: 2 }, "lava"), { vertical: true }));
      things.addObject({ gid: map.gid({ col: 0, row: 1 }, "grass") });
    });
    const { map, ground, things } = level({
      tilesets: [sheet("new"), sheet("lava", 6), sheet("grass", 5, 9)],
    });
    ground.set(1, 0, 1);
    expect(applyPatch(map, saved).conflicts).toEqual([]);
    expect([ground.get(0, 0), ground.get(1, 0), things.objects[1].gid]).toEqual([
      withFlips(map.gid({ col: 1, row: 2 }, "lava"), { vertical: true }),
      1,
      map.gid({ col: 0, row: 1 }, "grass"),
    ]);
  });

  test("adds its objects beside those that now have their ids, with its references", () => {
    const saved = play(({ things, gem }) =>
      gem.properties.setTyped("in", { type: "object", value: things.addObject({ name: "bag" }).id }),
    );
    const { map, things, gem } = level();
    const door = things.addObject({ name: "door" });
    expect(applyPatch(map, saved).conflicts).toHaveLength(1);
    const bag = things.objects.find(({ name }) => name === "bag");
    expect([door.id, door.name, bag.id, gem.properties.get("in")]).toEqual([2, "door", 3, 3]);
  });

  test("keeps a layer in front of the one that it was in front of", () => {
    const { map } = level();
    map.addLayer(new GroupLayer("Sky"), 0);
    applyPatch(
      map,
      play((played) => played.map.addLayer(new TileLayer("Fog"))),
    );
    expect(map.layers.map(({ name }) => name)).toEqual(["Sky", "Ground", "Things", "Fog"]);
  });

  test.each([
    ["patch", [2, 0, 0, 0], 5],
    ["map", [4, 0, 0, 0], 9],
  ])("lists what no longer fits, and with prefer %s applies the rest", (prefer, cells, x) => {
    const saved = play(({ map, ground, gem }) => {
      ground.write({ col: 0, row: 0, width: 3, height: 1 }, [2, map.gid(0, "lava"), 16]);
      ground.set(7, 7, 1);
      gem.x = 5;
    });
    const { map, ground, gem } = level({ width: 4, tilesets: [sheet("grass", 4, 3)] });
    ground.set(0, 0, 4);
    gem.x = 9;
    expect(applyPatch(map, saved, { prefer }).conflicts.map(({ message }) => message)).toEqual([
      expect.stringContaining("made at 8x8 and the map is 4x8"),
      'layer "Ground", cell (0, 0): the map has changed there too',
      'layer "Ground", 2 cells (1..2, 0): left out, since the map lacks the tile',
      'layer "Ground", cell (7, 7): left out, since the map does not reach there',
      'layer "Things", object 1, x: the map has changed it too',
    ]);
    expect([[...ground.read().subarray(0, 4)], gem.x]).toEqual([cells, x]);
  });

  test("is told if it removes a tileset that the map has come to use", () => {
    const saved = play(({ map }) => map.removeTileset(map.tilesets[1].tileset));
    const { map, ground } = level();
    ground.set(0, 0, map.gid(0, "lava"));
    expect(applyPatch(map, saved, { prefer: "map" }).conflicts).toMatchObject([{ tileset: "lava" }]);
    expect(map.tilesets).toHaveLength(2);
  });

  test("finds layers by name in a file that has no ids, and entities by their iid", async () => {
    const open = async (...names) => {
      const layers = names.map((name) => ({ name, data: [0] }));
      const { map } = await load({
        "a.json": {
          tileWidth: 16,
          tileHeight: 16,
          mapWidth: 1,
          mapHeight: 1,
          tilesetSrc: "tiles.png",
          layers,
        },
      });
      const things = map.addLayer(new ObjectLayer("Things"));
      for (const name of names) things.addObject({ name: "Gem", properties: { "ldtk:iid": name } });
      return map;
    };
    const [played, later] = [await open("Earth", "Roof"), await open("Sky", "Earth")];
    for (const layer of played.layers.slice(0, 2)) layer.set(0, 0, 1);
    for (const gem of played.layers[2].objects) gem.layer.removeObject(gem);
    const { conflicts } = applyPatch(later, patchBetween(await open("Earth", "Roof"), played));
    expect(conflicts).toMatchObject([{ layer: "Roof" }]);
    expect([later.layers[0].get(0, 0), later.layers[1].get(0, 0)]).toEqual([0, 1]);
    expect(later.layers[2].objects.map(({ properties }) => properties.get("ldtk:iid"))).toEqual(["Sky"]);
  });
});

test("objects that a file gives one id are told apart", async () => {
  const open = async () =>
    (
      await load({
        "a.tmx": tmx(
          `${TILESET}<objectgroup id="1"><object id="1" name="a"/><object id="1" name="b"/></objectgroup>`,
        ),
      })
    ).map;
  const [map, replica] = [await open(), await open()];
  const patches = listen(map);
  const [first, second] = map.layers[0].objects;
  map.layers[0].removeObject(first);
  second.x = 4;
  await settled();
  applyPatch(replica, wire(patches[0]), { strict: true });
  expect(dumpMap(replica)).toEqual(dumpMap(map));
});

test("what a patch brings back is what was removed, with its pixels", async () => {
  const pixels = { width: 8, height: 8 };
  const { map, things, gem } = level({ tilesets: [new Tileset({ image: pixels, tileWidth: 8 })] });
  const patches = listen(map);
  map.removeLayer(things);
  map.removeTileset(map.tilesets[0].tileset);
  await settled();
  expect(applyPatch(map, invertPatch(squashPatches(patches))).missingImages).toEqual([]);
  expect([
    map.layers[1] === things,
    things.objects[0] === gem,
    map.tilesets[0].tileset.image.pixels === pixels,
  ]).toEqual([true, true, true]);
});

test("an image that the map lacks comes from findImage, or is listed", () => {
  const { map } = level();
  map.addTileset(sheet("ice"));
  const [patch, pixels, replica] = [
    wire(patchBetween(level().map, map)),
    { width: 32, height: 32 },
    level().map,
  ];
  expect(applyPatch(level().map, patch).missingImages).toMatchObject([{ source: "ice.png" }]);
  expect(applyPatch(replica, patch, { findImage: () => pixels }).missingImages).toEqual([]);
  expect(replica.tilesets[2].tileset.image.pixels).toBe(pixels);
});

test("the stored patch of version 1 applies to its map in any folder, and is still what those edits give", async () => {
  const [here, there] = [harbour(), harbour()];
  const stored = JSON.parse(readFileSync(here("edits.v1.patch"), "utf8"));
  const [original, edited, patched] = await Promise.all(
    [here, here, there].map((at) => loadMap(at("harbour.tmx"))),
  );
  const asTmx = { format: "tmx", force: true, onWarning() {} };
  editHarbour(edited);
  expect(patchBetween(original, edited)).toEqual(stored);
  expect(applyPatch(patched, stored)).toEqual({ applied: stored, conflicts: [], missingImages: [] });
  expect(JSON.stringify(dumpMap(patched)).replaceAll(there(), here())).toBe(JSON.stringify(dumpMap(edited)));
  expect(await encodeMap(patched, asTmx)).toEqual(await encodeMap(edited, asTmx));
  applyPatch(patched, invertPatch(stored), { strict: true });
  expect(diffMaps(original, patched)).toEqual([]);
});

describe("a stranger's patch", () => {
  const paint = { "t1:Ground": [[0, 0, 0, "grass:0,0"]] };
  const deep = JSON.parse(`${"[".repeat(5000)}${"]".repeat(5000)}`);
  const groups = Object.fromEntries(
    Array.from({ length: 70 }, (_, id) => [`g${id + 9}`, { place: [null, [id ? `g${id + 8}` : "", 0]] }]),
  );
  const overmarked = {
    name: "",
    className: "",
    tile: -1,
    properties: [],
    type: "edge",
    colors: [],
    tiles: [[0, 1, 0, 0, 0, 0, 0, 0, 0]],
  };
  const flood = Array.from({ length: 300 }, (_, row) => [
    0,
    row * 1024,
    1024,
    1024,
    [0, [1, 2 ** 20 - 1]],
    ["#1", [1, 2 ** 20 - 1]],
  ]);

  test.each([
    [null, "unknown-format", "patch: This is not a patch"],
    [{}, "unknown-format", 'it has no version number in "v"'],
    [{ v: 1, shift: [2 ** 29, 0] }, "invalid", "patch.shift[0]"],
    ['{"v":1}', "bad-argument", "JSON.parse"],
    [{ v: 2 }, "unsupported", "patch.v: It is of version 2"],
    [{ v: 1, cels: {} }, "invalid", "patch.cels: A patch has no such part."],
    [{ v: 1, map: { tileWidth: [8, 9] } }, "invalid", "patch.map.tileWidth: No map has such a value."],
    [JSON.parse('{"v":1,"map":{"__proto__":[1,2]}}'), "invalid", "No map has such a value."],
    [
      { v: 1, layers: { "t1:Ground": { opacity: [1, "x"] } } },
      "invalid",
      'patch.layers["t1:Ground"].opacity[1]: This must be a number, not "x".',
    ],
    [{ v: 1, map: { backgroundColor: [null, "x"] } }, "invalid", "must be a colour"],
    [
      { v: 1, tilesets: [{ key: ["grass", "grass"], wangSets: [null, [overmarked]] }] },
      "invalid",
      "marked only with its own terrains",
    ],
    [
      { v: 1, tilesets: [{ key: ["grass", "grass"], tiles: { 0: { shapes: [null, [{ id: -1 }]] } } }] },
      "invalid",
      "id: This must be",
    ],
    [{ v: 1, objects: { 1: { x: [0, NaN] } } }, "invalid", "can't hold NaN"],
    [{ v: 1, objects: { 5: { place: [null, ["t1", 0]] } } }, "invalid", "must name a layer"],
    [
      { v: 1, cells: { t1: [[0, 0, 2, 2, [0, 0, 0], [0, [1, 3]]]] } },
      "invalid",
      "has 3 cells, but its area has 4",
    ],
    [{ v: 1, cells: { t1: [[0, 0, 2, 1, [0, [5, 1]], [0, 0]]] } }, "invalid", "patch.cells.t1[0][4][1]"],
    [{ v: 1, data: { t1: { "0,0": [null, [deep]] } } }, "limit", "limits.depth"],
    [{ v: 1, cells: { t1: flood } }, "limit", "limits.cells"],
    [{ v: 1, cells: paint, map: { width: [8, 2 ** 29] } }, "limit", "limits.cells"],
    [{ v: 1, cells: paint, layers: groups }, "limit", "limits.depth"],
    [
      { v: 1, cells: paint, tilesets: [{ key: [null, "a"], image: [null, { width: 1e6, height: 1 }] }] },
      "limit",
      "limits.imageSide",
    ],
    [
      { v: 1, map: { x: [0, 1] }, tilesets: [{ key: [null, "a"], columns: [null, 3] }] },
      "invalid",
      "patch.tilesets[0]: A sheet needs",
    ],
  ])("is refused whole: %#", async (patch, code, message) => {
    const { map } = level();
    const [before, heard] = [dumpMap(map), listen(map)];
    map.onChange((changes) => heard.push(changes));
    expect(() => applyPatch(map, patch)).toThrow(
      expect.objectContaining({ code, message: expect.stringContaining(message) }),
    );
    await settled();
    expect([dumpMap(map), heard]).toEqual([before, []]);
  });

  test("can't make a save write to a file that it names", async () => {
    const at = harbour({
      "other.tmx": tmx(`${TILESET}<layer name="Ground"><data encoding="csv">1,1,1,1</data></layer>`),
    });
    const [map, other] = [await loadMap(at("harbour.tmx")), readFileSync(at("other.tmx"), "utf8")];
    applyPatch(map, {
      v: 1,
      tilesets: [
        { key: ["tiles", "tiles"], location: ["tiles.tsx", "planted.tsx"] },
        { key: [null, "a"], location: [null, at("second.tsx")] },
      ],
      layers: { t2: { link: [null, { path: "other.tmx" }] } },
      cells: { t2: [[0, 0, "tiles:0,0", "tiles:3,3"]] },
    });
    await saveMap(map, undefined, { force: true, onWarning() {} });
    for (const name of ["planted.tsx", "second.tsx"]) expect(() => readFileSync(at(name))).toThrow("ENOENT");
    expect(readFileSync(at("other.tmx"), "utf8")).toBe(other);
  });
});
