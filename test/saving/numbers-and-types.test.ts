import { readFileSync, writeFileSync } from "node:fs";
import { encodeMap, loadImage, loadMap, ObjectLayer, TileMap, Tileset } from "tilewright";
import { describe, expect, test } from "vitest";
import { dumpMap } from "../../tools/dump-map.ts";
import { hasTiled, saveWithTiled } from "../../tools/round-trip/tiled.ts";
import { entities, entity, field, project } from "../fixtures/ldtk/build.ts";
import { load, png, tmj, tmx } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { QUIET, saveThrough } from "../support/saves.ts";

const TILED = await hasTiled();
const BIG = 1767000000001;

function edit(file, change) {
  writeFileSync(file, change(readFileSync(file, "utf8")));
  return loadMap(file, QUIET);
}

describe("a number that is no int to Tiled", () => {
  async function withNumbers() {
    const ints = `<property name="read" type="int" value="${BIG}"/><property name="half" type="int" value="1.5"/>`;
    const at = folderWith({
      "a.tmx": tmx(`<properties>${ints}<property name="score" type="int" value="1"/></properties>`),
    });
    const map = await loadMap(at("a.tmx"));
    map.properties.set("score", 2 ** 31).set("least", -(2 ** 31));
    map.properties.setTyped("typed", { type: "int", value: -BIG });
    return { at, map };
  }

  test.each(["tmx", "tmj", "twmap"])("is a float in %s, at any depth", async (format) => {
    const { at, map } = await withNumbers();
    map.properties.set("list", [BIG]).set("class", { at: BIG });
    const { properties } = (await saveThrough(map, at, format)).map;
    expect(properties.toJSON()).toEqual(map.properties.toJSON());
    expect([...properties].filter(([, { type }]) => type === "int").map(([name]) => name)).toEqual(["least"]);
    expect(properties.getTyped("list").value[0].type).toBe("float");
    expect(properties.getTyped("class").value.getTyped("at").type).toBe("float");
  });

  test.runIf(TILED).each(["tmx", "tmj"])("outlasts a save in Tiled as %s", async (format) => {
    const { at, map } = await withNumbers();
    await saveWithTiled((await saveThrough(map, at, format)).file, at("seen.tmx"));
    expect((await loadMap(at("seen.tmx"))).properties.toJSON()).toEqual(map.properties.toJSON());
  });
});

describe("a fraction in a field that is whole in Tiled", () => {
  async function withFractions() {
    const at = folderWith({ "tiles.png": png(64, 64) });
    const tileset = new Tileset({ name: "props", offsetX: 1.5, offsetY: -0.25 });
    tileset.grid = { orientation: "isometric", width: 7.5, height: 4 };
    tileset.addTile(await loadImage(at("tiles.png")), { rect: { x: 0.5, y: 0, width: 8, height: 8 } });
    const map = new TileMap({ tileWidth: 8, width: 1, height: 1, tilesets: [tileset] });
    map
      .addLayer(new ObjectLayer("Signs"))
      .addObject({ width: 9, height: 9, text: { text: "Hi", fontSize: 16.25 } });
    return { at, map };
  }

  test.each(["tmx", "tmj", "twmap"])("comes back from %s", async (format) => {
    const { at, map } = await withFractions();
    expect(dumpMap((await saveThrough(map, at, format)).map)).toEqual(dumpMap(map));
    const skewed = new TileMap({ orientation: "oblique", tileWidth: 8, skewX: 2.5, skewY: 2 ** 40 });
    const { skewX, skewY, projection } = skewed;
    expect((await saveThrough(skewed, at, format)).map).toMatchObject({ skewX, skewY, projection });
  });

  test.runIf(TILED)(
    "is rounded for Tiled, outlasts a save there, and gives way to an edit there",
    async () => {
      const { at, map } = await withFractions();
      const seen = await saveWithTiled((await saveThrough(map, at, "tmx")).file, at("seen.tmx"));
      expect(seen).toMatch(
        /<tileoffset x="2" y="0"\/>\s*<grid orientation="isometric" width="8" height="4"\/>/,
      );
      const back = await edit(at("seen.tmx"), (text) => text.replace('x="2"', 'x="1"'));
      expect(back.tilesets[0].tileset).toMatchObject({ offsetX: 1, offsetY: -0.25, grid: { width: 7.5 } });
      expect(back.layers[0].objects[0].text.fontSize).toBe(16.25);
    },
  );

  test.each([
    { width: 9, height: 9, text: { text: "", fontSize: NaN } },
    { points: [{ x: Infinity, y: 0 }] },
  ])("is refused if it is not finite, case %#", async (object) => {
    const map = new TileMap({ tileWidth: 8 });
    map.addLayer(new ObjectLayer("a")).addObject(object);
    await expect(encodeMap(map, { format: "tmj" })).rejects.toMatchObject({ code: "lossy" });
  });
});

describe("a class in JSON, with no project", () => {
  const member = (name, type, value, more) => ({ name, type, value, ...more });

  test("has the members of its value, and the types that still fit them", async () => {
    const members = `<property name="hp" type="float" value="1"/><property name="gone" type="float" value="1"/>
      <property name="key" type="object" value="1"/><property name="glow" type="color" value="red"/>
      <property name="at" type="class" propertytype="V"><properties><property name="x" type="float" value="1"/></properties></property>`;
    const xml = `<properties><property name="c" type="class"><properties>${members}</properties></property></properties>`;
    const at = folderWith({ "a.tmx": tmx(xml) });
    const { file } = await saveThrough(await loadMap(at("a.tmx")), at, "tmj");
    const { properties } = await edit(file, (text) => {
      const json = JSON.parse(text);
      const { glow } = json.properties[0].value;
      json.properties[0].value = { hp: 99, key: [], glow, at: { x: 2 }, added: true };
      return JSON.stringify(json);
    });
    expect(properties.get("c")).toEqual({ hp: 99, key: [], glow: "#ff0000", at: { x: 2 }, added: true });
    const { value } = properties.getTyped("c");
    expect([value.getTyped("hp").type, value.getTyped("at").customType]).toEqual(["float", "V"]);
    expect(value.getTyped("at").value.getTyped("x").type).toBe("float");
  });

  test("takes only types from a list of members beside its value", async () => {
    const inner = member("at", "class", { x: 1 }, { members: [member("x", "float", 1)] });
    const members = [member("hp", "float", 1), member("song", "file", "a.ogg"), inner];
    const properties = [member("c", "class", { hp: 99, song: "a.ogg", at: { x: 2 } }, { members })];
    const { value } = (await load({ "a.tmj": tmj({ properties }) })).map.properties.getTyped("c");
    expect(value.toJSON()).toEqual({ hp: 99, song: "a.ogg", at: { x: 2 } });
    expect([...value, ...value.getTyped("at").value].map(([, { type }]) => type)).toEqual([
      "float",
      "file",
      "class",
      "float",
    ]);
  });
});

describe("a converted LDtk level", () => {
  async function level() {
    const points = Array.from({ length: 11 }, (_, cx) => ({ cx, cy: 1 }));
    const fieldInstances = [
      field("mood", "LocalEnum.Mood", "Calm"),
      field("loot", "Array<LocalEnum.Item>", ["Key", null]),
      field("none", "Array<Int>", []),
      field("patrol", "Array<Point>", points),
      field("target", "EntityRef", { entityIid: "guard" }),
    ];
    const guard = entity("Guard", { iid: "guard", __tags: ["foe"], fieldInstances });
    const first = { fieldInstances: [field("start", "Point", { cx: 1, cy: 0 })] };
    const at = folderWith({ "a.ldtk": project([entities("Things", [guard])], { first }) });
    return { at, map: await loadMap(at("a.ldtk")) };
  }

  test.each([[["tmx"]], [["tmj"]], [["twmap", "tmx", "tmj"]]])(
    "names no type in %j, and comes back whole",
    async (formats) => {
      const { at, map } = await level();
      const saved = await saveThrough(map, at, ...formats);
      expect(saved.text).not.toContain("propertytype");
      expect(dumpMap(saved.map)).toEqual(dumpMap(map));
    },
  );

  test.runIf(TILED).each(["tmx", "tmj"])("can be edited and saved in Tiled as %s", async (format) => {
    const { at, map } = await level();
    await saveWithTiled((await saveThrough(map, at, format)).file, at(`seen.${format}`));
    const back = await edit(at(`seen.${format}`), (text) => text.replace('"Key"', '"Map"'));
    const [{ properties }] = map.objectLayer("Things").objects;
    properties.setTyped("loot", {
      type: "list",
      value: properties.getTyped("loot").value.with(0, { type: "string", value: "Map", customType: "Item" }),
    });
    expect(dumpMap(back).layers).toEqual(dumpMap(map).layers);
    expect(back.properties.get("start")).toEqual(map.properties.get("start"));
    expect((await saveThrough(map, at, format)).text).not.toContain("propertytype");
  });
});
