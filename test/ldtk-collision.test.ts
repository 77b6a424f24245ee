import { encodeMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { expect, test } from "vitest";
import { copyMap } from "../src/edit/copy-map.ts";
import { intGrid, layer, project, sheet, tile, tiles } from "./fixtures/ldtk/build.ts";
import { load } from "./support/files.ts";

const open = async (layers, fields) => (await load({ "a.ldtk": project(layers, fields) })).map;

/** A letter for the middle of each 16-pixel cell. */
function survey(map, options) {
  const collision = createCollision(map, options);
  const letter = (x, y) =>
    collision.solidAt(x, y) ? "#" : collision.ladderAt(x, y) ? "H" : collision.liquidAt(x, y) ? "~" : ".";
  return [12, 28].map((y) => [12, 28, 44, 60].map((x) => letter(x, y)).join("")).join("/");
}

const VALUES = [1, 2, 3, 4, 5, 6, 0, 0];
const NAMES = ["dirt", "Ladder", "water", "walls", null, "lava"];

test("in a collision layer, values are solid unless their names say otherwise", async () => {
  const map = await open([intGrid("Other", Array(8).fill(0), ["a"]), intGrid("Collisions", VALUES, NAMES)]);
  expect(survey(map)).toBe("#H~#/#~..");
  expect([...map.tileLayer("Collisions").read()]).toEqual(VALUES);
  expect(map.tileLayer("Collisions").visible).toBe(false);
});

test("in another layer only names count, and rules can name any value", async () => {
  const map = await open([intGrid("Terrain", VALUES, NAMES)]);
  expect(survey(map)).toBe(".H~#/.~..");
  expect(survey(map, { rules: { solid: ["dirt", "Terrain:5"] } })).toBe("#H~./#~..");
});

test("a value's group names it too", async () => {
  const def = {
    intGridValues: [{ value: 2, identifier: "stone", groupUid: 4 }],
    intGridValuesGroups: [{ uid: 4, identifier: "walls" }],
  };
  expect(survey(await open([intGrid("Terrain", [2, 1, 0, 0, 0, 0, 0, 0], [], { def })]))).toBe("#.../....");
});

test("a cell tells its value and name in every layer, even a value that has no definition", async () => {
  const map = await open([
    intGrid("Collisions", VALUES, NAMES),
    intGrid("Zones", [2, 9, 0, 0, 0, 0, 0, 0], ["town", "__proto__"]),
  ]);
  const at = (x) =>
    createCollision(map)
      .tilesAt(x, 0)
      .map(({ className, properties }) => [className, properties["ldtk:value"]]);
  expect(at(0)).toEqual([
    ["dirt", 1],
    ["__proto__", 2],
  ]);
  expect(at(16)).toEqual([
    ["Ladder", 2],
    ["", 9],
  ]);
});

test("what rules paint on a collision layer is not solid, and tiles placed on one are", async () => {
  const painted = { __tilesetDefUid: 1, autoLayerTiles: [tile(16, 0), tile(16, 0), tile(32, 0)] };
  expect(survey(await open([intGrid("Collisions", [1, 0, 0, 0, 0, 0, 0, 0], ["dirt"], painted)]))).toBe(
    "#.../....",
  );
  expect(survey(await open([layer("AutoLayer", "Collisions", painted)]))).toBe("..../....");
  expect(survey(await open([tiles("Collisions", painted.autoLayerTiles)]))).toBe(".##./....");
});

test("an IntGrid's tiles keep a role that is not collision", async () => {
  const painted = { __tilesetDefUid: 1, autoLayerTiles: [tile(0, 0)] };
  const map = await open([intGrid("Overhead", Array(8).fill(0), [], painted)]);
  expect(map.tileLayer("Overhead tiles").role).toBe("overhead");
});

// LDtk counts the half tile at the right as a fifth column, so tile 5 starts the second row.
const tagged = sheet({
  pxWid: 72,
  enumTags: [
    { enumValueId: "Solid", tileIds: [5, 4] },
    { enumValueId: "Ladder", tileIds: [1] },
  ],
  customData: [{ tileId: 2, data: '{ "water": true }' }],
});
const TAGGED = [
  tile(0, 0, [0, 16]),
  tile(16, 0, [16, 0]),
  tile(32, 0, [32, 0]),
  tile(48, 0, [64, 0]),
  tile(0, 16),
];

test("tags and custom data reach the rules", async () => {
  const map = await open([tiles("Art", TAGGED)], { defs: { tilesets: [tagged] } });
  expect(survey(map)).toBe("#H~#/....");
  expect(map.tilesets[0].tileset.tile(2).properties.get("ldtk:data")).toBe('{ "water": true }');
});

test("values and tagged tiles fill their own cells where another layer's are finer", async () => {
  const fine = intGrid("Fine", Array(32).fill(0), [], { __gridSize: 8, __cWid: 8, __cHei: 4 });
  const coarse = intGrid("Collisions", [0, 0, 0, 0, 0, 1, 2, 0], NAMES);
  const map = await open([fine, coarse, tiles("Art", TAGGED)], { defs: { tilesets: [tagged] } });
  expect(map).toMatchObject({ tileWidth: 8, width: 8, height: 4 });
  expect(survey(map)).toBe("#H~#/.#H.");
});

test("a layer's offset moves its values", async () => {
  const map = await open([
    intGrid("Collisions", [1, 0, 0, 0, 0, 0, 0, 0], ["dirt"], { __pxTotalOffsetX: 16 }),
  ]);
  expect(survey(map)).toBe(".#../....");
});

test.for(["loaded", "copied", "twmap", "tmx", "tmj"])(
  "a coarse layer's tiles collide at full size after edits, in a %s level",
  async (how) => {
    const fine = intGrid("Zones", Array(32).fill(0), ["a"], { __gridSize: 8, __cWid: 8, __cHei: 4 });
    let map = await open([fine, tiles("Collisions", [tile(0, 0)])]);
    if (how === "copied") map = copyMap(map);
    else if (how !== "loaded")
      map = (await load({ [`a.${how}`]: await encodeMap(map, { format: how, onWarning: () => {} }) })).map;
    const collision = createCollision(map);
    const solids = () => [collision.solidAt(12, 12), collision.solidAt(44, 28)];
    expect(solids()).toEqual([true, false]);
    const plane = map.tileLayer("Collisions");
    plane.set(4, 2, plane.get(0, 0));
    plane.set(0, 0, 0);
    expect(solids()).toEqual([false, true]);
  },
);
