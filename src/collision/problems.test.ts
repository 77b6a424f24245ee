import { loadMap, MapObject, ObjectLayer } from "tilewright";
import { createCollision, findCollisionProblems } from "tilewright/collision";
import { expect, onTestFinished, test, vi } from "vitest";
import { folderWith } from "../../test/support/folder.ts";
import { gidOf, level } from "../../test/support/level.ts";
import { worldOf } from "../../test/support/world.ts";

const PLAIN = gidOf(".") - 1;

/** Each place that can hold a rule, as the properties there, in a map whose first cell they speak of. */
const PLACES = {
  tile: (map) => map.tilesets[0].tileset.tile(PLAIN).properties,
  tileset: (map) => map.tilesets[0].tileset.properties,
  layer: (map) => map.layers[0].properties,
  object: (map) => map.addLayer(new ObjectLayer("O")).addObject({ width: 16, height: 16 }).properties,
  shape(map) {
    map.tilesets[0].tileset.tile(PLAIN).shapes = [new MapObject({ width: 16, height: 16 })];
    return map.tilesets[0].tileset.tile(PLAIN).shapes[0].properties;
  },
};

function read(place, name, value) {
  const map = level(["."]);
  PLACES[place](map).set(name, value);
  const warnings = [];
  const collision = createCollision(map, { onWarning: ({ reason }) => warnings.push(reason) });
  const kinds = collision.shapes().map(({ kind }) => kind);
  return { kinds, warnings, problems: findCollisionProblems(map).map(({ reason }) => reason) };
}

test.each(Object.keys(PLACES))("on a %s, the usual ways to write true and false count", (place) => {
  for (const [name, kind] of Object.entries({
    solid: "solid",
    oneway: "one-way",
    water: "liquid",
    ladder: "ladder",
  })) {
    for (const value of ["yes", " On ", "1", 1])
      expect(read(place, name, value)).toEqual({ kinds: [kind], warnings: [], problems: [] });
    expect(read(place, name, "")).toEqual({
      kinds: [kind],
      warnings: [],
      problems: [expect.stringContaining("has no value, and counts as true")],
    });
  }
  for (const value of ["No", "off", "0", 0])
    expect(read(place, "solid", value)).toEqual({ kinds: [], warnings: [], problems: [] });
});

test.each(Object.keys(PLACES))("on a %s, any other value is ignored, with a warning", (place) => {
  const wrong = { solid: ["ture", 2, [true], { on: true }], cost: ["", "1,5", -1, true], friction: ["high"] };
  for (const [name, values] of Object.entries(wrong)) {
    for (const value of values) {
      const { kinds, warnings, problems } = read(place, name, value);
      expect(kinds).toEqual(place === "shape" ? ["solid"] : []);
      expect(warnings).toEqual([
        expect.stringMatching(`^In .*${place} .*property "${name}": .* collision ignores it`),
      ]);
      expect(problems).toEqual(warnings);
    }
  }
});

test("an empty value is not true where other tiles of the tileset spell out true", () => {
  const map = level([".3"]);
  const { tileset } = map.tilesets[0];
  const onWarning = vi.fn();
  const collision = createCollision(map, { onWarning });
  tileset.tile(PLAIN).properties.set("collides", "");
  expect([collision.solidAt(8, 8), onWarning.mock.calls.length]).toEqual([true, 0]);
  tileset.tile(gidOf("3") - 1).properties.set("Collides", "true");
  expect([collision.solidAt(8, 8), collision.solidAt(24, 8), onWarning.mock.calls.length]).toEqual([
    false,
    true,
    1,
  ]);
});

test("each problem is listed once, in the file where it is written, and a class's empty member is none", async () => {
  const members = [
    { name: "solid", type: "string", value: "" },
    { name: "ladder", type: "string", value: "tall" },
  ];
  const one = (name, value, type = "string") =>
    `<properties><property name="${name}" type="${type}" value="${value}"/></properties>`;
  const at = folderWith({
    "p.tiled-project": JSON.stringify({
      propertyTypes: [{ type: "class", name: "Prop", useAs: ["object"], members }],
    }),
    "t.tsx": `<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png" width="16" height="16"/>
      <tile id="0">${one("oneway", "up")}<objectgroup><object id="7" height="16"/></objectgroup></tile></tileset>`,
    "t.tx": `<template><object width="16" height="16">${one("collides", "")}</object></template>`,
    "m.tmx": `<map orientation="orthogonal" width="9" height="1" tilewidth="16" tileheight="16"><tileset firstgid="1" source="t.tsx"/>
      <group name="G"><objectgroup name="O"><object id="1" template="t.tx"/><object id="2" template="t.tx"/>
      <object id="3" type="Prop" x="16" width="16" height="16"/><object id="4" type="Prop" gid="1" x="64"/>
      <object id="5" x="32" width="16" height="16">${one("collision", 1, "object")}</object></objectgroup></group></map>`,
  });
  const map = await loadMap(at("m.tmx"), { onWarning() {} });
  expect(findCollisionProblems(map).map(({ file, reason }) => [file, reason.split(":")[0]])).toEqual([
    [at("t.tsx"), 'In tileset "t", tile 0, property "oneway"'],
    [at("t.tsx"), 'In tileset "t", tile 0, shape 7'],
    [at("t.tx"), 'In the template\'s object, property "collides"'],
    [at("m.tmx"), 'In layer "G/O", object 3, property "ladder" (from its class)'],
    [at("m.tmx"), 'In layer "G/O", object 5, property "collision"'],
  ]);
  const collision = createCollision(map, { onWarning() {} });
  expect([8, 24, 40].map((x) => collision.solidAt(x, 8))).toEqual([true, false, false]);
});

test("by default the console hears once, of the caller's own rules too, however many maps repeat it", async () => {
  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  const make = () => {
    const map = level([".."]);
    for (const id of [0, 1]) map.tilesets[0].tileset.tile(id).properties.set("wall", "stone");
    return map;
  };
  const world = await worldOf([0, 32].map((x) => ({ x, y: 0, make })));
  createCollision(world, { rules: { solid: ["wall"] } });
  expect(warn.mock.calls).toEqual([[expect.stringContaining('tile 0, property "wall": it is "stone"')]]);
  expect(findCollisionProblems(make(), { solid: ["wall"] })).toHaveLength(2);
  expect(() => createCollision(world, { onWarning: true })).toThrow("onWarning must be a function");
});
