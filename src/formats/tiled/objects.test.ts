import { flipsOf, withFlips } from "tilewright";
import { expect, test } from "vitest";
import { failure, load, TILESET, tmj, tmx } from "../../../test/support/files.ts";

const group = (objects) => `<objectgroup name="Things">${objects}</objectgroup>`;
const objectsOf = async (files) => (await load(files)).map.objectLayer("Things").objects;
const EXTERNAL = {
  "sets/t.tsx":
    '<tileset name="t" tilewidth="16" tileheight="16"><image source="../tiles.png"/><tile id="2" type="Chest"><properties><property name="from" value="tile"/><property name="solid" type="bool" value="true"/></properties></tile></tileset>',
};
const CHEST = {
  "parts/chest.tx": `<template><tileset firstgid="1" source="../sets/t.tsx"/><object name="chest" gid="1073741827" width="20" height="30" rotation="10">
    <properties><property name="from" value="template"/><property name="gold" type="int" value="1"/></properties></object></template>`,
};

test("every shape, and text, reads the same from XML and JSON", async () => {
  const points = [
    { x: 0, y: 0 },
    { x: -1.5, y: 2 },
  ];
  const xml = `<object id="7" x="1.5" y="-2" width="3" height="4" rotation="5" opacity="0.5" visible="0"/><object><ellipse/></object><object><capsule/></object>
    <object><point/></object><object><polygon points="0,0 -1.5,2"/></object><object><polyline points="0,0 -1.5,2"/></object>
    <object><text fontfamily="Serif" pixelsize="9" wrap="1" bold="1" kerning="0" color="#80102030" halign="right" valign="center"> a &lt;b&gt;\n c</text></object>`;
  const text = {
    text: " a <b>\n c",
    fontfamily: "Serif",
    pixelsize: 9,
    wrap: true,
    bold: true,
    kerning: false,
    color: "#80102030",
    halign: "right",
    valign: "center",
  };
  const json = [
    { id: 7, x: 1.5, y: -2, width: 3, height: 4, rotation: 5, opacity: 0.5, visible: false },
    { ellipse: true },
    { capsule: true },
    { point: true },
    { polygon: points },
    { polyline: points },
    { text },
  ];
  for (const files of [
    { "map.tmx": tmx(group(xml)) },
    { "map.tmj": tmj({ layers: [{ type: "objectgroup", name: "Things", objects: json }] }) },
  ]) {
    expect(await objectsOf(files)).toMatchObject([
      {
        id: 7,
        shape: "rectangle",
        x: 1.5,
        y: -2,
        width: 3,
        height: 4,
        rotation: 5,
        opacity: 0.5,
        visible: false,
      },
      { id: 8, shape: "ellipse" },
      { shape: "capsule" },
      { shape: "point" },
      { shape: "polygon", points },
      { shape: "polyline", points },
      {
        shape: "text",
        text: {
          text: text.text,
          fontFamily: "Serif",
          fontSize: 9,
          wrap: true,
          bold: true,
          kerning: false,
          color: "#10203080",
          align: "right",
          verticalAlign: "center",
        },
      },
    ]);
  }
});

test("a flipped gid stays unsigned, and a tile object with no size takes its tile's", async () => {
  const [object] = await objectsOf({
    "map.tmx": tmx(TILESET.replace('firstgid="1"', 'firstgid="339"') + group('<object gid="2147483987"/>')),
  });
  expect([object.gid, withFlips(object.gid), flipsOf(object.gid).horizontal, object.width]).toEqual([
    2147483987,
    339,
    true,
    16,
  ]);
});

test("type and class are the same thing", async () => {
  const objects = await objectsOf({ "map.tmx": tmx(group('<object type="Door"/><object class="Door"/>')) });
  expect(objects.map((object) => object.className)).toEqual(["Door", "Door"]);
});

test("an instance takes from its template what it does not override, with the gid in the map's own terms", async () => {
  const instances = `<object template="parts/chest.tx" x="5"/>
    <object template="parts\\chest.tx" name="big" gid="2147483749" rotation="0" width="1" height="2"><properties><property name="gold" type="int" value="9"/></properties></object>`;
  const files = {
    "map.tmx": tmx(`${TILESET}<tileset firstgid="100" source="sets/t.tsx"/>${group(instances)}`),
    ...EXTERNAL,
    ...CHEST,
  };
  const [plain, changed] = await objectsOf(files);
  expect(plain).toMatchObject({
    name: "chest",
    shape: "tile",
    x: 5,
    gid: withFlips(102, { vertical: true }),
    width: 20,
    rotation: 10,
    template: { location: "parts/chest.tx" },
  });
  expect(plain.properties.toJSON()).toEqual({ from: "template", gold: 1, solid: true });
  expect([[...plain.properties.own()], plain.tile.className]).toEqual([[], "Chest"]);
  expect(changed).toMatchObject({
    name: "big",
    gid: withFlips(101, { horizontal: true }),
    width: 1,
    height: 2,
    rotation: 0,
  });
  expect(changed.properties.toJSON()).toEqual({ from: "template", gold: 9 });
});

test("a template's tileset that the map lacks is added after every id in use", async () => {
  const files = {
    "map.tmx": tmx(TILESET + group('<object gid="50"/><object template="parts/chest.tx"/>')),
    ...EXTERNAL,
    ...CHEST,
  };
  const { map } = await load(files);
  const [stray, chest] = map.objectLayer("Things").objects;
  expect([map.resolve(stray.gid), map.resolve(chest.gid)]).toMatchObject([
    undefined,
    { id: 2, tileset: { name: "t" } },
  ]);
});

test("a JSON template gives its shape, to a tile's collision shape too", async () => {
  const tileset = TILESET.replace(
    "</tileset>",
    '<tile id="0"><objectgroup><object template="zone.tj"/></objectgroup></tile></tileset>',
  );
  const { map } = await load({
    "map.tmx": tmx(tileset + group('<object template="zone.tj"/>')),
    "zone.tj": { type: "template", object: { type: "Zone", ellipse: true, width: 4, height: 6 } },
  });
  for (const object of [map.objectLayer("Things").objects[0], map.tilesets[0].tileset.tile(0).shapes[0]]) {
    expect(object).toMatchObject({ className: "Zone", shape: "ellipse", width: 4, height: 6 });
  }
});

test("a missing template, a cycle of them, and a bad number are errors", async () => {
  const map = tmx(group('\n<object template="a.tx"/>'));
  expect(await failure({ "map.tmx": map })).toMatchObject({ code: "not-found", line: 4 });
  expect(
    await failure({ "map.tmx": map, "a.tx": '<template><object template="a.tx"/></template>' }),
  ).toMatchObject({ code: "cycle", file: "a.tx" });
  expect((await failure({ "map.tmx": tmx(group('\n\n<object x="1,5"/>')) })).message).toBe(
    'map.tmx:5: "x" must be a number, not "1,5".',
  );
});
