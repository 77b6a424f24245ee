import { GroupLayer, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { describe, expect, test } from "vitest";

const sheet = (columns, rows, name = "") =>
  new Tileset({ name, image: { width: columns * 16, height: rows * 16 }, tileWidth: 16 });
const names = (layers) => layers.map((layer) => layer.name);
const settled = () => new Promise((resolve) => setTimeout(resolve));

describe("a map from code", () => {
  const tilesets = [sheet(4, 4)];

  test("from a flat array, with the height derived and the tileset's tile size", () => {
    const map = TileMap.fromArray([1, 2, 0, 4, 5, 6], { width: 3, tilesets });
    expect(map).toMatchObject({ width: 3, height: 2, tileWidth: 16, tileHeight: 16, infinite: false });
    expect([...map.tileLayer("Ground").read()]).toEqual([1, 2, 0, 4, 5, 6]);
  });

  test("from rows of 0-based ids, where -1 is empty", () => {
    const map = TileMap.fromRows(
      [
        [0, 1],
        [-1, 2],
      ],
      { tilesets, zeroBased: true, layerName: "Floor" },
    );
    expect([...map.tileLayer("Floor").read()]).toEqual([1, 2, 0, 3]);
  });

  test("from chunks", () => {
    const map = TileMap.fromChunks(
      [
        { col: -16, row: 32, data: Array(256).fill(2) },
        { col: 5, row: 5, width: 1, data: [7, 8] },
      ],
      { tilesets },
    );
    const layer = map.tileLayer("Ground");
    expect([map.infinite, layer.get(-1, 47), layer.get(5, 6)]).toEqual([true, 2, 8]);
  });

  test("mistakes are named", () => {
    expect(() => TileMap.fromArray([1, 2, 3], { width: 2, tilesets })).toThrow(
      "3 ids do not make whole rows of 2",
    );
    expect(() => TileMap.fromRows([[1, 2], [3]], { tilesets })).toThrow(
      "Row 1 has a length of 1, but row 0 of 2",
    );
    expect(() => TileMap.fromRows([[1, -1]], { tilesets })).toThrow(/Cell \(1, 0\) holds -1.*zeroBased/);
    expect(() => new TileMap({})).toThrow("tileWidth");
    expect(() => new TileMap({ tileWidth: 8, width: 3 })).toThrow("height");
  });
});

test("firstgid starts at 1 and follows on, and a gid belongs to the largest firstgid not above it", () => {
  const [a, b, c] = [sheet(4, 2, "a"), sheet(3, 1, "b"), sheet(2, 2, "c")];
  const map = new TileMap({ tilesets: [a, b] });
  map.addTileset(c, 100);
  expect(map.tilesets.map(({ firstgid }) => firstgid)).toEqual([1, 9, 100]);
  expect([map.gid({ col: 1, row: 1 }), map.gid(2, "b"), map.gid({ col: 0, row: 1 }, c)]).toEqual([
    6, 11, 102,
  ]);
  expect([8, 0x80000009, 12, 0].map((gid) => map.resolve(gid))).toEqual([
    { tileset: a, id: 7 },
    { tileset: b, id: 0 },
    undefined,
    undefined,
  ]);
  expect(() => map.gid({ col: 4, row: 0 })).toThrow("no tile at column 4, row 0");
  expect([map.removeTileset(b), map.resolve(9)]).toEqual([true, undefined]);
});

describe("the layer tree", () => {
  function tree() {
    const map = new TileMap({ tileWidth: 8 });
    map.addLayer(new TileLayer("a"));
    map.addLayer(new GroupLayer("g")).addLayer(new ObjectLayer("b"));
    map.addLayer(new TileLayer("c"));
    return map;
  }

  test("layers are added, moved, renamed and removed at any depth", () => {
    const map = tree();
    map.moveLayer("c", 0);
    map.groupLayer("g").addLayer(map.tileLayer("a"), 0);
    map.objectLayer("b").name = "d";
    expect(names(map.allLayers())).toEqual(["c", "g", "a", "d"]);
    const removed = map.removeLayer("a");
    expect([names(map.allLayers()), removed.map, map.findLayer("a")]).toEqual([
      ["c", "g", "d"],
      undefined,
      undefined,
    ]);
  });

  test("a layer or object that returns gets its id back, and a newcomer a fresh one", () => {
    const [map, other] = [tree(), tree()];
    const removed = map.removeLayer("a");
    expect([map.addLayer(other.tileLayer("a")).id, map.addLayer(removed).id]).toEqual([5, 1]);
    expect(names(other.layers)).toEqual(["g", "c"]);
    const things = map.objectLayer("b");
    const [first, second] = [things.addObject({}), things.addObject({})];
    things.removeObject(second);
    expect([first.id, things.addObject({}).id, things.addObject(second).id]).toEqual([1, 3, 2]);
  });

  test("a wrong call changes nothing", () => {
    const map = tree();
    const inner = map.groupLayer("g").addLayer(new GroupLayer("inner"));
    expect(() => inner.addLayer(map.groupLayer("g"))).toThrow("inside itself");
    expect(() => map.moveLayer("a", 3)).toThrow("from 0 (the back) to 2");
    expect(() => map.tileLayer("b")).toThrow('no tile layer named "b". It has: "a", "c".');
    expect(() => (inner.tint = "red")).toThrow("not a colour");
    expect(() => (inner.blendMode = "glow")).toThrow("not a blend mode");
    expect([names(map.allLayers()), inner.tint]).toEqual([["a", "g", "b", "inner", "c"], undefined]);
  });

  test("a role comes from a property, else from the name", () => {
    const roles = ["ground", "Above Player", "COLLISIONS", "Trees"].map((name) => new TileLayer(name).role);
    expect(roles).toEqual(["ground", "overhead", "collision", undefined]);
    expect(new TileLayer("Ground", { properties: { role: "Overhead" } }).role).toBe("overhead");
  });
});

describe("onChange", () => {
  test("gives every listener one batch, in which each chunk is named once", async () => {
    const map = new TileMap({ tilesets: [sheet(2, 2)] });
    const layer = map.addLayer(new TileLayer("L"));
    const [first, second] = [[], []];
    const stop = map.onChange((batch) => first.push(batch));
    map.onChange((batch) => second.push(batch));
    layer.set(1, 1, 1);
    layer.opacity = 0.5;
    layer.set(2, 2, 1);
    layer.set(-1, 0, 1);
    expect(first).toEqual([]);
    await settled();
    const regions = [0, -16].map((col) => ({ col, row: 0, width: 16, height: 16 }));
    expect(first).toEqual([
      [
        { type: "cells", layer, regions },
        { type: "layer", layer, field: "opacity" },
      ],
    ]);

    stop();
    layer.set(1, 1, 2);
    await settled();
    expect([first.length, second.length]).toEqual([1, 2]);
  });

  test("hears of every kind of change, and of none that changes nothing", async () => {
    const tileset = sheet(2, 2);
    const map = TileMap.fromRows([[1]], { tilesets: [tileset] });
    const heard = [];
    const stop = map.onChange((batch) =>
      heard.push(...batch.map(({ type, field }) => (field ? `${type}.${field}` : type))),
    );
    map.tileLayer("Ground").fill(1);
    map.scale = 1;
    map.x = 5;
    map.properties.set("music", "town");
    map.tileLayer("Ground").setData(0, 0, 1);
    const things = map.addLayer(new ObjectLayer("Things"));
    things.addObject({}).x = 3;
    things.removeObject(things.objects[0]);
    map.moveLayer(things, 0);
    map.removeLayer(things);
    tileset.tile(0).properties.set("solid", true);
    map.addTileset(sheet(1, 1));
    await settled();
    expect(heard.join(" ")).toBe(
      "map.x map.properties cell-data layer-added object-added object.x object-removed layer-moved layer-removed tileset.properties tileset-added",
    );
    stop();
    expect(tileset.observers.size).toBe(0);
  });
});
