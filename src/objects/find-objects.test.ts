import {
  cellToGround,
  findObject,
  findObjects,
  GroupLayer,
  ObjectLayer,
  TileLayer,
  TileMap,
  Tileset,
  withFlips,
} from "tilewright";
import { describe, expect, test } from "vitest";
import { load, tmx } from "../../test/support/files.ts";

const ISOMETRIC = { orientation: "isometric", tileWidth: 64, tileHeight: 32 };
const OBLIQUE = { orientation: "oblique", skewX: 8 };
const sheet = (options = {}) =>
  new Tileset({ image: { width: 64, height: 64 }, tileWidth: 16, tileHeight: 32, ...options });
const names = (objects) => objects.map(({ name }) => name);
const rect = (x, y, width, height) => ({ x, y, width, height });
const near = (record) =>
  Object.fromEntries(Object.entries(record).map(([key, value]) => [key, expect.closeTo(value, 6)]));
const corners = (...pairs) => pairs.map(([x, y]) => near({ x, y }));

function mapOf(objects, mapOptions = {}, layerOptions = {}) {
  const map = new TileMap({
    width: 8,
    height: 8,
    tileWidth: 16,
    tileHeight: 16,
    tilesets: [sheet()],
    ...mapOptions,
  });
  const layer = map.addLayer(new ObjectLayer("Things", layerOptions));
  for (const object of objects) layer.addObject(object);
  return map;
}
const read = (object, mapOptions?, layerOptions?) =>
  findObject(mapOf([object], mapOptions, layerOptions), {});

describe("an object on the ground", () => {
  test("has its fields, and is a snapshot", () => {
    const map = mapOf([{ name: "door", className: "Door", ...rect(1, 2, 3, 4), properties: { key: "red" } }]);
    const [door] = findObjects(map);
    door.source.x = 50;
    door.source.properties.set("key", "blue");
    expect(door).toEqual({
      source: map.objectLayer("Things").objects[0],
      layer: map.objectLayer("Things"),
      id: 1,
      name: "door",
      className: "Door",
      shape: "rectangle",
      ...rect(1, 2, 3, 4),
      z: 0,
      rotation: 0,
      gid: 0,
      visible: true,
      outline: corners([1, 2], [4, 2], [4, 6], [1, 6]),
      bounds: rect(1, 2, 3, 4),
      properties: { key: "red" },
    });
  });

  test("takes offsets from nested groups, z from its own layer, and its map's place and scale", () => {
    const map = mapOf([rect(1, 2, 3, 4)], { x: 100, y: 200, z: 5, scale: 2 }, { offsetX: 1, elevation: 8 });
    const outer = map.addLayer(new GroupLayer("Outer", { offsetX: 10, elevation: 99, parallaxX: 0.5 }));
    outer.addLayer(new GroupLayer("Inner", { offsetY: 20 })).addLayer(map.objectLayer("Things"));
    expect(findObject(map, {})).toMatchObject({
      ...rect(124, 244, 6, 8),
      z: 21,
      bounds: rect(124, 244, 6, 8),
    });
  });

  test.each([
    [{}, 16, 8],
    [{ orientation: "staggered" }, 16, 8],
    [{ orientation: "hexagonal", hexSideLength: 8 }, 16, 8],
    [OBLIQUE, 12, 8],
    [ISOMETRIC, 16, 0],
  ])("has a layer's offset carried to the ground on %j", (layout, x, y) => {
    expect(read({}, layout, { offsetX: 16, offsetY: 8 })).toMatchObject(near({ x, y }));
  });

  test("lies in the space of the cells", () => {
    const map = mapOf([rect(64, 32, 32, 32)], { ...ISOMETRIC, x: 7, scale: 3 });
    expect(findObjects(map, { at: cellToGround(map, 2, 1) })).toHaveLength(1);
    expect(findObjects(map, { at: cellToGround(map, 1, 2) })).toHaveLength(0);
  });

  test("turns in the picture", () => {
    const line = {
      shape: "polyline",
      x: 5,
      y: 5,
      rotation: 90,
      points: [
        { x: 0, y: 0 },
        { x: 8, y: 0 },
      ],
    };
    expect(read(line).outline).toEqual(corners([5, 5], [5, 13]));
    expect(read(line, OBLIQUE).outline).toEqual(corners([5, 5], [1, 13]));
    expect(read(line, ISOMETRIC).outline).toEqual(corners([5, 5], [11, 15]));
  });

  test("is a point or a line where it has no area", () => {
    for (const object of [{}, { shape: "point", width: 9 }, { shape: "ellipse" }, { points: [] }])
      expect(read({ x: 3, y: 4, ...object }).outline).toEqual([{ x: 3, y: 4 }]);
    expect(read({ shape: "ellipse", width: 9 }).outline).toEqual(corners([0, 0], [9, 0]));
  });

  test.each(["ellipse", "capsule"])("lists each corner of a %s once", (shape) => {
    const { outline, bounds } = read({ shape, ...rect(0, 0, 40, 10) });
    expect(new Set(outline.map(({ x, y }) => `${x.toFixed(4)} ${y.toFixed(4)}`)).size).toBe(outline.length);
    expect(bounds).toEqual(near(rect(0, 0, 40, 10)));
  });

  test("covers the ground under its text", () => {
    const { outline } = read({ text: { text: "Inn" }, width: 16, height: 8 }, ISOMETRIC);
    expect(outline).toEqual(corners([0, 0], [8, -8], [16, 0], [8, 8]));
  });
});

describe("a tile object", () => {
  test.each([
    [{}, {}, rect(100, 68, 16, 32)],
    [{}, { width: 32, height: 8 }, rect(100, 92, 32, 8)],
    [{}, { gid: withFlips(1, { horizontal: true, vertical: true }) }, rect(100, 68, 16, 32)],
    [{}, { rotation: 90 }, rect(100, 100, 32, 16)],
    [{}, { gid: 999 }, rect(100, 84, 16, 16)],
    [{ objectAlignment: "center" }, {}, rect(92, 84, 16, 32)],
    [{ objectAlignment: "topright" }, {}, rect(84, 100, 16, 32)],
    [{ offsetX: 2, offsetY: 3 }, { width: 32 }, rect(104, 71, 32, 32)],
    [{ fillMode: "preserve-aspect-fit" }, { width: 64 }, rect(100, 68, 64, 32)],
  ])("is its box, with a tileset of %j and %j", (tileset, object, box) => {
    const found = read({ gid: 1, x: 100, y: 100, ...object }, { tilesets: [sheet(tileset)] });
    expect(found).toMatchObject({ x: 100, y: 100, bounds: near(box) });
  });

  test("has its tile's size by default", () => {
    expect(read({ gid: 1 }, { scale: 2 })).toMatchObject({ width: 32, height: 64 });
  });

  test("covers the ground under its picture on an oblique map", () => {
    expect(read({ gid: 1 }, OBLIQUE).outline).toEqual(corners([16, -32], [32, -32], [16, 0], [0, 0]));
  });

  test("stands on a square on an isometric map", () => {
    const tree = { gid: 1, x: 96, y: 64, width: 64, height: 200 };
    expect(read(tree, ISOMETRIC).outline).toEqual(corners([64, 32], [96, 32], [96, 64], [64, 64]));
    const tilesets = [sheet({ objectAlignment: "bottomleft" })];
    expect(read(tree, { ...ISOMETRIC, tilesets }).bounds).toEqual(near(rect(80, 16, 32, 32)));
  });
});

test("class and properties come from the template, the tile and the project", async () => {
  const property = (name, value) => `<property name="${name}" value="${value}"/>`;
  const members = ["a", "b", "c", "d"].map((name) => ({ name, type: "string", value: "class" }));
  const { map } = await load(
    {
      "map.tmx": tmx(`<tileset firstgid="1" source="tiles.tsx"/><objectgroup name="Things">
        <object id="1" template="chest.tx" x="5" y="6">
          <properties>${property("a", "own")}${property("__proto__", "safe")}</properties>
        </object>
        <object id="2" template="chest.tx" type="Mimic"/>
        <object id="3" template="zone.tx"/>
      </objectgroup>`),
      "tiles.tsx": `<tileset name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/>
        <tile id="0" type="Chest"><properties>${property("b", "tile")}${property("c", "tile")}</properties></tile>
      </tileset>`,
      "chest.tx": `<template><tileset firstgid="1" source="tiles.tsx"/><object name="chest" gid="1">
        <properties>${property("a", "template")}${property("b", "template")}</properties>
      </object></template>`,
      "zone.tx": '<template><object type="Zone" width="8" height="4"><ellipse/></object></template>',
    },
    { project: { propertyTypes: [{ id: 1, type: "class", name: "Chest", useAs: ["object"], members }] } },
  );
  expect(findObjects(map).map(({ className }) => className)).toEqual(["Chest", "Mimic", "Zone"]);
  expect(findObject(map, { id: 3 })).toMatchObject({ shape: "ellipse", width: 8 });
  const { properties } = findObject(map, { className: "Chest" });
  expect(properties).toEqual({ a: "own", b: "template", c: "tile", d: "class", ["__proto__"]: "safe" });
  expect(Object.getPrototypeOf(properties)).toBe(Object.prototype);
});

describe("a query", () => {
  const map = mapOf([
    { name: "a", className: "Coin", ...rect(0, 0, 8, 8) },
    { name: "b", visible: false },
  ]);
  const house = map.addLayer(new GroupLayer("House", { visible: false }));
  const attic = house.addLayer(new GroupLayer("Top")).addLayer(new ObjectLayer("Attic", { elevation: 32 }));
  attic.addObject({ name: "c", className: "Coin", ...rect(4, 4, 8, 8) });
  map.addLayer(new ObjectLayer("Attic"), 0).addObject({ name: "d", x: 50 });
  map.addLayer(new TileLayer("Ground"));

  test.each([
    [undefined, "dabc"],
    [{ name: undefined }, "dabc"],
    [{ name: "b" }, "b"],
    [{ className: "Coin" }, "ac"],
    [{ className: "" }, "db"],
    [{ id: 3 }, "c"],
    [{ id: 0 }, ""],
    [{ layer: "House" }, "c"],
    [{ layer: "Attic" }, "dc"],
    [{ layer: "Ground" }, ""],
    [{ className: "Coin", layer: "Things" }, "a"],
    [{ at: { x: 5, y: 5 } }, "ac"],
    [{ at: { x: 5, y: 5, z: 0 } }, "a"],
    [{ at: { x: 5, y: 5, z: 32 } }, "c"],
    [{ area: { ...rect(0, 0, 99, 99), z: 0 } }, "dab"],
    [{ at: { x: 5, y: 5 }, area: rect(9, 9, 99, 99) }, "c"],
  ])("%j finds %j", (query, found) => {
    expect(names(findObjects(map, query)).join("")).toBe(found);
    expect(findObject(map, query ?? {})?.name).toBe(found[0]);
  });

  test("takes a layer itself", () => {
    expect(names(findObjects(map, { layer: attic }))).toEqual(["c"]);
    expect(names(findObjects(map, { layer: house }))).toEqual(["c"]);
  });

  test.each([
    [{ class: "Coin" }, 'no field "class". Use className'],
    [{ type: "Coin" }, "Use className"],
    [{ x: 1 }, "name, className, id, layer, at, area"],
    ["door", 'such as { name: "door" }'],
    [null, "plain record"],
    [{ name: 3 }, "name must be text"],
    [{ id: "3" }, "id must be a whole number"],
    [{ layer: "Atic" }, 'named "Atic". It has: "Attic", "Things"'],
    [{ layer: 1 }, "a layer or its name"],
    [{ layer: new ObjectLayer("Loose") }, "not in this map"],
    [{ at: null }, "at must be a record"],
    [{ at: { col: 1, row: 1 } }, "at.x must be a finite number"],
    [{ at: { x: 1, y: 1, z: NaN } }, "at.z"],
    [{ area: { x: 1, y: 1 } }, "area.width"],
    [{ area: rect(0, 0, 1, -1) }, "area.height must be 0 or more"],
  ])("is refused if it is wrong (%#)", (query, message) => {
    expect(() => findObjects(map, query)).toThrow(
      expect.objectContaining({ code: "bad-argument", message: expect.stringContaining(message) }),
    );
  });

  test("follows changes to the object, its tileset, its layer and its map", () => {
    const own = mapOf([{ gid: 1, y: 32 }]);
    const layer = own.objectLayer("Things");
    const changes = [
      () => (layer.objects[0].x = 100),
      () => (own.tilesets[0].tileset.offsetX = 100),
      () => (layer.offsetX = 100),
      () => (own.x = 100),
    ];
    for (const [index, change] of changes.entries()) {
      const at = { x: 108 + index * 100, y: 8 };
      expect(findObjects(own, { at })).toHaveLength(0);
      change();
      expect(findObjects(own, { at })).toHaveLength(1);
    }
  });

  test("needs a map", () => {
    expect(() => findObjects(Promise.resolve(map))).toThrow("await");
  });
});
