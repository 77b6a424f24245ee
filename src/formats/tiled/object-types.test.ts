import { findObject, loadMap } from "tilewright";
import { expect, test } from "vitest";
import { load, TILESET, tmx } from "../../../test/support/files.ts";

const XML = `<objecttypes><objecttype name="Crate" color="#c08040">
  <property name="weight" type="int" default="12"/><property name="sound" type="file" default="thud.ogg"/>
  <property name="tint" type="color" default="red"/><property name="label" default="Fragile"/><property name="solid" type="bool"/>
</objecttype></objecttypes>`;
const JSON_TYPES = [
  {
    name: "Crate",
    color: "#ffc08040",
    properties: [
      { name: "weight", type: "int", value: 12 },
      { name: "sound", type: "file", value: "thud.ogg" },
      { name: "tint", type: "color", value: "red" },
      { name: "label", type: "string", value: "Fragile" },
      { name: "solid", type: "bool", value: false },
    ],
  },
];
const MAP = tmx(
  `${TILESET.replace("</tileset>", '<tile id="0" type="Crate"/>$&')}<objectgroup><object id="1" type="Crate">
  <properties><property name="label" value="Mine"/></properties></object></objectgroup>`,
);
const classOf = (name, useAs, member) => ({
  type: "class",
  name,
  useAs,
  members: [{ name: member, type: "int", value: 1 }],
});
const open = (types, propertyTypes = []) =>
  load(
    {
      "a.tmx": MAP,
      "p/game": { objectTypesFile: "old/types", propertyTypes },
      ...(types && { "p/old/types": types }),
    },
    { project: "p/game" },
  );
const crateOf = (map) => findObject(map, { className: "Crate" }).properties;

test.for([[XML], [JSON_TYPES]])(
  "a project's object types give defaults to objects and tiles (%#)",
  async ([types]) => {
    const { map, warnings } = await open(types);
    expect([crateOf(map), warnings]).toMatchObject([
      { weight: 12, tint: "#ff0000", label: "Mine", solid: false },
      [],
    ]);
    expect(map.tilesets[0].tileset.tile(0).properties.get("weight")).toBe(12);
    expect(map.customTypes[0].color).toBe("#c08040");
    expect(map.customTypes[0].members.getTyped("sound").location).toBe("p/old/thud.ogg");
    expect(crateOf((await load({ "a.tmx": MAP, types }, { project: "types" })).map).weight).toBe(12);
  },
);

test("an object type replaces a class for objects of its name, and leaves one for properties", async () => {
  const { map } = await open(XML, [
    classOf("Crate", ["object"], "old"),
    classOf("Crate", ["property"], "kept"),
  ]);
  expect(map.customTypes.map(({ useAs }) => useAs.join())).toEqual(["object,tile", "property"]);
  expect(crateOf(map).old).toBeUndefined();
});

test.for([
  ["not-found", undefined],
  ["syntax", "<objecttypes>"],
  ["invalid", "<map/>"],
])(
  "a file of types that fails with %s is a warning, and the project's own types stay",
  async ([code, types]) => {
    const { map, warnings } = await open(types, [classOf("Crate", ["object"], "own")]);
    expect([crateOf(map).own, warnings]).toMatchObject([1, [{ code }]]);
  },
);

test("the nearest project's object types are found on disk", async () => {
  const map = await loadMap(new URL("../../../test/fixtures/old/yard.js", import.meta.url));
  expect(crateOf(map)).toMatchObject({ label: "Fragile", solid: true, weight: 2.5 });
});

test("a project's type that is neither a class nor an enum gives a warning", async () => {
  const { warnings } = await open(XML, [{ ...classOf("Door", ["object"], "locked"), type: "Class" }]);
  expect(warnings).toMatchObject([{ code: "unsupported", path: "propertyTypes[0].type" }]);
});
