import { expect, test } from "vitest";
import { failure, load, tmj, tmx } from "../../../test/support/files.ts";

const withProperties = (xml) => ({ "maps/map.tmx": tmx(`<properties>${xml}</properties>`) });
const member = (name, type, value, propertyType) => ({ name, type, value, propertyType });
const project = {
  propertyTypes: [
    {
      type: "class",
      name: "Enemy",
      useAs: ["property", "object", "layer"],
      members: [
        member("hp", "int", 10),
        member("glow", "color", "#ff112233"),
        member("at", "class", { x: 5 }, "Vector"),
        member("mood", "string", "calm", "Mood"),
      ],
    },
    { type: "class", name: "Vector", members: [member("x", "float", 0), member("y", "float", 1)] },
    { type: "enum", name: "Mood", storageType: "string", values: ["calm", "cross"], valuesAsFlags: false },
  ],
};
const ENEMY = { hp: 10, glow: "#112233", at: { x: 5, y: 1 }, mood: "calm" };

test("every type reads the same from XML and JSON", async () => {
  const scalars = [
    ["s", "string", "007"],
    ["i", "int", -3],
    ["f", "float", 2],
    ["b", "bool", true],
    ["c", "color", "#80ff0000"],
    ["p", "file", "..\\music\\a.ogg"],
    ["o", "object", 4],
  ];
  const xml = `${scalars.map(([name, type, value]) => `<property name="${name}" type="${type}" value="${value}"/>`).join("")}
    <property name="e" type="int" propertytype="Mood" value="1"/>
    <property name="l" type="list"><item value="a"/><item type="list"><item type="int" value="1"/></item><item type="list"/></property>`;
  const list = [
    { type: "string", value: "a" },
    { type: "list", value: [{ type: "int", value: 1 }] },
    { type: "list", value: [] },
  ];
  const json = [
    ...scalars.map((each) => member(...each)),
    { name: "e", type: "int", propertytype: "Mood", value: 1 },
    member("l", "list", list),
  ];
  for (const files of [withProperties(xml), { "maps/map.tmj": tmj({ tilesets: [], properties: json }) }]) {
    const { properties } = (await load(files)).map;
    expect(properties.toJSON()).toEqual({
      s: "007",
      i: -3,
      f: 2,
      b: true,
      c: "#ff000080",
      p: "..\\music\\a.ogg",
      o: 4,
      e: 1,
      l: ["a", [1], []],
    });
    expect([...properties].map(([, { type }]) => type)).toEqual([
      ...scalars.map(([, type]) => type),
      "int",
      "list",
    ]);
    expect([properties.getTyped("p").location, properties.getTyped("e").customType]).toEqual([
      "music/a.ogg",
      "Mood",
    ]);
  }
});

test("text stored as an element's content is whole, blank lines too", async () => {
  const { map } = await load(
    withProperties('<property name="story">\n One &amp; two\r\n\r\n<![CDATA[<three>]]>\n</property>'),
  );
  expect(map.properties.get("story")).toBe("\n One & two\n\n<three>\n");
});

test("a class whose members are all defaults is filled in from the project; without one it is empty, and keeps its type", async () => {
  const files = withProperties('<property name="boss" type="class" propertytype="Enemy"/>');
  expect((await load(files, { project })).map.properties.get("boss")).toEqual(ENEMY);
  const { properties } = (await load(files)).map;
  expect([properties.get("boss"), properties.getTyped("boss").customType]).toEqual([{}, "Enemy"]);
});

test("members that are set win over nested defaults, and in JSON take their types from the class", async () => {
  const xml = `<property name="boss" type="class" propertytype="Enemy"><properties><property name="glow" type="color" value="#80000000"/>
    <property name="at" type="class" propertytype="Vector"><properties><property name="y" type="float" value="7"/></properties></property></properties></property>`;
  const json = [
    { name: "boss", type: "class", propertytype: "Enemy", value: { glow: "#80000000", at: { y: 7 } } },
  ];
  for (const files of [withProperties(xml), { "map.tmj": tmj({ properties: json }) }]) {
    const { map } = await load(
      { ...files, "game.tiled-project": project },
      { project: "game.tiled-project" },
    );
    expect(map.properties.get("boss")).toEqual({ ...ENEMY, glow: "#00000080", at: { x: 5, y: 7 } });
    expect([...map.properties.getTyped("boss").value.own()].map(([name]) => name)).toEqual(["glow", "at"]);
  }
});

test("a class gives its defaults to what may be of that class", async () => {
  const { map } = await load(
    {
      "map.tmx": tmx('<objectgroup class="Enemy"><object type="Enemy"/><object/></objectgroup>', {
        class: "Enemy",
      }),
    },
    { project },
  );
  const [layer] = map.layers;
  expect([layer, ...layer.objects, map].map(({ properties }) => properties.toJSON())).toEqual([
    ENEMY,
    ENEMY,
    {},
    {},
  ]);
  expect(map.customTypes[2]).toEqual({
    type: "enum",
    name: "Mood",
    storage: "string",
    values: ["calm", "cross"],
    flags: false,
  });
});

test("old JSON holds properties as an object, and __proto__ is only a name", async () => {
  const old = JSON.stringify(tmj({ properties: { NAME: "x", n: "4" }, propertytypes: { n: "int" } })).replace(
    "NAME",
    "__proto__",
  );
  const { map } = await load({ "map.json": old });
  expect([...map.properties]).toEqual([
    ["__proto__", { type: "string", value: "x" }],
    ["n", { type: "int", value: 4 }],
  ]);
});

test("a value that does not fit its type is kept as text, with a warning", async () => {
  const { map, warnings } = await load(withProperties('<property name="n" type="int" value="many"/>'));
  expect([map.properties.get("n"), warnings]).toMatchObject(["many", [{ code: "invalid", line: 3 }]]);
});

test("a class that contains itself is an error", async () => {
  const cyclic = { propertyTypes: [{ type: "class", name: "A", members: [member("a", "class", {}, "A")] }] };
  expect(await failure(withProperties(""), { project: cyclic })).toMatchObject({ code: "cycle" });
});

test("classes that multiply out to billions of values are refused", async () => {
  const level = (depth) => ({
    type: "class",
    name: `C${depth}`,
    members: Array.from("abcdefghij", (name) => member(name, "class", {}, `C${depth + 1}`)),
  });
  const propertyTypes = Array.from({ length: 9 }, (_, depth) => level(depth));
  expect(await failure(withProperties(""), { project: { propertyTypes } })).toMatchObject({ code: "limit" });
});
