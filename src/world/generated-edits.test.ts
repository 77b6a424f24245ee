import { generateWorld, loadMap, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { applyPatch, emptyLevel, invertPatch, onPatch, restoreEdits, saveEdits } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { ROOT } from "../../test/support/command.ts";

const sheet = () =>
  new Tileset({
    name: "tiles",
    image: { width: 64, height: 64, pixels: undefined, source: "t.png" },
    tileWidth: 16,
  });
const aMoment = () => new Promise((resolve) => setImmediate(resolve));

/** A world whose first piece is loaded, after any saved edits. */
async function start(fill, saved, options) {
  const warnings = [];
  const world = generateWorld({
    tilesets: [sheet()],
    layers: ["Ground"],
    pieceWidth: 4,
    margin: 0,
    onWarning: ({ message }) => warnings.push(message),
    generate: ({ map }) => void fill(map.tileLayer("Ground"), map.addLayer(new ObjectLayer("Things"))),
    ...options,
  });
  if (saved) await restoreEdits(world, JSON.parse(JSON.stringify(saved)));
  const visit = async () => {
    const map = await world.load("0,0");
    return { map, ground: map.findLayer("Ground"), things: map.findLayer("Things") };
  };
  const returning = async () => {
    await world.update({ x: 9000, y: 0, width: 1, height: 1 });
    await aMoment();
    return visit();
  };
  return { world, warnings, returning, ...(await visit()) };
}

describe("a generator's cell data", () => {
  class Chest {
    gold = 5;
    items = ["key"];
    #isOpen = false;
    open = () => (this.#isOpen = !this.#isOpen);
  }
  const holding = (make) => (ground) => ground.setData(1, 1, make());

  test.for([
    ["a field", () => new Chest(), (chest) => (chest.gold = 0), true],
    ["a private field", () => new Chest(), (chest) => chest.open(), true],
    ["a field", () => new Chest(), (chest) => (chest.gold = 0), false],
    ["a list", () => new Chest(), (chest) => chest.items.pop(), false],
    ["a Map", () => new Map([["hp", 3]]), (data) => data.set("hp", 1), false],
    ["a Set in a record", () => ({ seen: new Set() }), ({ seen }) => seen.add(1), false],
    ["a typed array", () => new Float32Array(2), (data) => (data[1] = 1), false],
  ])("that is not JSON keeps its piece whole after a change to %s", async ([, make, change, setsAgain]) => {
    const { world, ground, returning } = await start(holding(make));
    const data = ground.getData(1, 1);
    change(data);
    if (setsAgain) ground.setData(1, 1, data);
    expect((await returning()).ground.getData(1, 1)).toBe(data);
    expect(() => saveEdits(world)).toThrow(expect.objectContaining({ code: "lossy" }));
  });

  test("that is not JSON costs nothing while it is left alone, though it leads to the map", async () => {
    const fill = (ground) => ground.setData(1, 1, Object.assign(new Chest(), { ground }));
    const { world, map, ground, returning } = await start(fill);
    ground.set(0, 0, 3);
    expect((await returning()).map).not.toBe(map);
    expect(Object.keys(saveEdits(world).maps["0,0"])).toEqual(["v", "size", "cells"]);
  });

  test.for([undefined, { gold: 0 }])("that is not JSON can be replaced by %j", async (data) => {
    const fill = holding(() => new Chest());
    const { world, ground, returning } = await start(fill);
    ground.setData(1, 1, data);
    expect((await returning()).ground.getData(1, 1)).toEqual(data);
    const later = await start(fill, saveEdits(world));
    expect([later.ground.getData(1, 1), later.warnings]).toEqual([data, []]);
    applyPatch(later.map, invertPatch(saveEdits(world).maps["0,0"]), { strict: true });
    expect(later.ground.getData(1, 1)).toBeUndefined();
  });

  test("that is JSON may be changed in place, on any visit", async () => {
    const fill = holding(() => ({ items: [] }));
    const { world, ground, returning } = await start(fill);
    ground.getData(1, 1).items.push(1);
    (await returning()).ground.getData(1, 1).items.push(2);
    await returning();
    expect((await start(fill, saveEdits(world))).ground.getData(1, 1)).toEqual({ items: [1, 2] });
  });
});

describe("after a change to the generator", () => {
  /** Each object is written as class, x and perhaps name. */
  const placing = (text) => (_, things) => {
    for (const [className, x, name = ""] of text.split(", ").map((each) => each.split(" ")))
      things.addObject({ className, name, x: Number(x) });
  };
  const listed = ({ objects }) =>
    objects.map((each) => `${each.className} ${each.x}${each.properties.get("taken") ? "*" : ""}`).join(", ");
  const EDITS = {
    mark: ({ objects }) => objects[0].properties.set("taken", true),
    move: ({ objects }) => (objects[0].x = 50),
    remove: (things) => things.removeObject(things.objects[0]),
    clear: (things) => [...things.objects].forEach((each) => things.removeObject(each)),
  };

  test.for([
    ["mark", "Coin 10, Coin 50", "Coin 60, Coin 10, Coin 50", "Coin 60, Coin 10*, Coin 50", 0],
    ["mark", "Coin 10, Coin 50", "Coin 50", "Coin 50", 1],
    ["mark", "Coin 10", "Boss 10", "Boss 10", 1],
    ["move", "Coin 10, Coin 50", "Coin 50, Coin 10", "Coin 50, Coin 50", 0],
    ["remove", "Coin 10, Coin 50", "Boss 9, Coin 10, Coin 50", "Boss 9, Coin 50", 0],
    ["remove", "Coin 10, Coin 50", "Boss 10, Coin 50", "Boss 10, Coin 50", 1],
    ["remove", "Coin 10 coin, Coin 50 coin", "Coin 50 coin", "Coin 50", 1],
    ["clear", "Coin 10, Coin 10", "Boss 9, Coin 10, Coin 10, Coin 10", "Boss 9, Coin 10", 0],
    ["mark", "Key 10 red, Key 20 blue", "Key 10 blue, Key 30 red", "Key 10, Key 30*", 0],
  ])("%s, made on %s and restored on %s, gives %s", async ([edit, first, second, expected, conflicts]) => {
    const { world, things } = await start(placing(first));
    EDITS[edit](things);
    const later = await start(placing(second), saveEdits(world));
    expect(listed(later.things)).toBe(expected);
    expect([listed((await later.returning()).things), later.warnings.length]).toEqual([expected, conflicts]);
  });

  test("an object's class may be its tile's", async () => {
    const open = (gid, saved) => {
      const tileset = sheet();
      ["Coin", "Boss"].forEach((className, id) => (tileset.tile(id).className = className));
      return start((_, things) => things.addObject({ gid }), saved, { tilesets: [tileset] });
    };
    const { world, things } = await open(1);
    EDITS.remove(things);
    const counts = [];
    for (const gid of [1, 2]) counts.push((await open(gid, saveEdits(world))).things.objectCount);
    expect(counts).toEqual([0, 1]);
  });

  test("edits that don't fit are still there for a later version", async () => {
    const { world, ground, things } = await start(placing("Coin 10"));
    ground.set(1, 1, 5);
    EDITS.remove(things);
    const bad = await start(() => {}, saveEdits(world), { layers: ["Sky"], generate() {} });
    await bad.returning();
    expect([bad.map.tileLayer("Sky").get(1, 1), bad.warnings.length]).toEqual([0, 1]);
    const mended = await start(placing("Coin 10"), saveEdits(bad.world));
    expect([mended.ground.get(1, 1), mended.things.objectCount]).toEqual([5, 0]);
  });

  test.for([{ pieceWidth: 8 }, { pieceHeight: 2 }])("a save is refused by a world with %j", async (size) => {
    const [first, second] = [await start(() => {}), await start(() => {}, undefined, size)];
    first.ground.set(1, 1, 5);
    second.ground.set(0, 0, 2);
    const before = saveEdits(second.world);
    expect(() => restoreEdits(second.world, saveEdits(first.world))).toThrow("saved with pieces of 4x4");
    expect([saveEdits(second.world), second.world.maps[0] === second.map]).toEqual([before, true]);
  });

  test("peers still agree on an object that one moves while the other changes it", async () => {
    const [one, other] = [await start(placing("Coin 10, Coin 20")), await start(placing("Coin 10, Coin 20"))];
    onPatch(one.map, (patch) => applyPatch(other.map, patch, { origin: "one" }));
    EDITS.move(other.things);
    EDITS.mark(one.things);
    await aMoment();
    expect(listed(other.things)).toBe("Coin 50*, Coin 20");
  });
});

test("restoring a save takes back later edits to tilesets", async () => {
  const { world, map } = await start(() => {});
  const { properties } = map.tilesets[0].tileset.tile(2);
  const saves = [saveEdits(world)];
  for (const name of ["solid", "wet"]) {
    properties.set(name, true);
    saves.push(saveEdits(world));
  }
  for (const at of [1, 0, 2, 0]) {
    await restoreEdits(world, saves[at]);
    expect([[...properties.own()].length, saveEdits(world)]).toEqual([at, saves[at]]);
  }
});

describe("what a generator gives", () => {
  const piece = async (generate, options) => (await start(() => {}, undefined, { generate, ...options })).map;
  const gids = Array(16).fill(1);

  test("may be a layer or object that it has added", async () => {
    const layer = ({ map }) => map.addLayer(new ObjectLayer("Things"));
    expect((await piece(layer)).layers).toHaveLength(2);
    expect((await piece((own) => layer(own).addObject({}))).layers[1].objectCount).toBe(1);
    await expect(piece(() => new TileLayer("Sky"))).rejects.toThrow("not in the piece");
  });

  test("names only layers that the world lists, if it lists any", async () => {
    for (const name of ["ground", "Sky"])
      await expect(piece(() => ({ [name]: gids }))).rejects.toThrow('layers are "Ground"');
    const unlisted = { layers: undefined };
    await expect(piece(() => ({ Sky: gids, sky: gids }), unlisted)).rejects.toThrow('layers are "Sky"');
    expect((await piece(() => ({ Sea: gids, Sky: gids }), unlisted)).layers).toHaveLength(2);
  });

  test("has the cells of the first tileset with a picture, or is told what to pass", async () => {
    const model = await loadMap(`${ROOT}test/fixtures/harbour/caves.ldtk`);
    const tilesets = model.tilesets
      .map(({ tileset }) => tileset)
      .toSorted((a, b) => a.tileWidth - b.tileWidth);
    const map = await piece(() => emptyLevel(model, { width: 4, height: 4 }), { tilesets });
    expect([tilesets[0].tileWidth, map.tileWidth]).toEqual([1, model.tileWidth]);
    await expect(piece(() => new TileMap({ tileWidth: 8, width: 4, height: 4 }))).rejects.toThrow(
      "pass tileWidth: 8 to generateWorld",
    );
  });
});
