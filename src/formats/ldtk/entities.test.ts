import { expect, test } from "vitest";
import { entities, entity, field, project, sheet } from "../../../test/fixtures/ldtk/build.ts";
import { load } from "../../../test/support/files.ts";

async function objectOf(fields, defs) {
  const layers = [entities("Things", [entity("Chest", fields)], { __pxTotalOffsetX: 3 })];
  const { map, warnings } = await load({ "a.ldtk": project(layers, { defs }) });
  return { map, warnings, object: map.objectLayer("Things").objects[0] };
}

const picture = { tilesetUid: 1, x: 16, y: 0, w: 32, h: 16 };

test("an entity is its box, whatever its pivot", async () => {
  const { object } = await objectOf({
    px: [40, 32],
    __pivot: [0.5, 1],
    height: 24,
    iid: "c",
    __tags: ["loot"],
  });
  expect(object).toMatchObject({
    className: "Chest",
    shape: "rectangle",
    x: 32,
    y: 8,
    width: 16,
    height: 24,
  });
  expect(object.properties.toJSON()).toEqual({
    "ldtk:iid": "c",
    "ldtk:pivotX": 0.5,
    "ldtk:pivotY": 1,
    "ldtk:tags": ["loot"],
  });
});

test.each([
  ["Stretch", { x: 16, width: 32 }, "stretch"],
  ["FitInside", { x: 16, width: 32 }, "preserve-aspect-fit"],
  ["Cover", { x: 24, width: 16 }, "stretch"],
  ["FullSizeCropped", { x: 24, width: 16 }, "stretch"],
])("a picture is placed as %s", async (tileRenderMode, rect, fillMode) => {
  const { object } = await objectOf(
    { __tile: picture, __pivot: [0.5, 0.5] },
    { entities: [{ uid: 1, tileRenderMode, tileOpacity: 0.5 }] },
  );
  expect(object).toMatchObject({ shape: "tile", x: -8, y: -8, width: 16, height: 16, opacity: 0.5 });
  expect(object.tile).toMatchObject({ imageRect: rect, tileset: { fillMode, objectAlignment: "topleft" } });
});

test("an old project gives a picture's rectangle as a list", async () => {
  const { object } = await objectOf({ __tile: { tilesetUid: 1, srcRect: [16, 32, 16, 8] } });
  expect(object.tile.imageRect).toEqual({ x: 16, y: 32, width: 16, height: 8 });
});

test("a built-in icon is no picture, and no fault", async () => {
  const tilesets = [sheet({ identifier: "Icons", relPath: null, embedAtlas: "LdtkIcons" })];
  const { object, warnings } = await objectOf({ __tile: picture }, { tilesets });
  expect([object.shape, warnings]).toEqual(["rectangle", []]);
  expect(object.properties.get("ldtk:tile")).toEqual({
    tileset: "Icons",
    x: 16,
    y: 0,
    width: 32,
    height: 16,
  });
});

test.each([
  ["Int", 3, { type: "int", value: 3 }],
  ["Float", 2, { type: "float", value: 2 }],
  ["Bool", false, { type: "bool", value: false }],
  ["String", "007", { type: "string", value: "007" }],
  ["String", "", { type: "string", value: "" }],
  ["Multilines", "a\nb", { type: "string", value: "a\nb" }],
  ["Color", "#FF8800", { type: "color", value: "#ff8800" }],
  ["FilePath", "a/b.ogg", { type: "file", value: "a/b.ogg", location: "a/b.ogg" }],
  ["LocalEnum.Item", "Key", { type: "string", value: "Key", customType: "Item" }],
  ["ExternEnum.Item", "Key", { type: "string", value: "Key", customType: "Item" }],
  ["Int", null, undefined],
  [
    "Array<Float>",
    [1, null],
    {
      type: "list",
      value: [
        { type: "float", value: 1 },
        { type: "string", value: "" },
      ],
    },
  ],
])("a field of type %s that holds %j", async (type, value, expected) => {
  const { object } = await objectOf({ fieldInstances: [field("__proto__", type, value)] });
  expect(object.properties.getTyped("__proto__")).toEqual(expected);
});

test("a point is a cell of its layer, and the middle of that cell in the map", async () => {
  const { object } = await objectOf({ fieldInstances: [field("path", "Array<Point>", [{ cx: 2, cy: 1 }])] });
  expect(object.properties.get("path")).toEqual([{ cx: 2, cy: 1, x: 43, y: 24 }]);
});

test("a field of an unknown type is left out with a warning", async () => {
  const { object, warnings } = await objectOf({ fieldInstances: [field("a", "Curve", {})] });
  expect(object.properties.has("a")).toBe(false);
  expect(warnings).toMatchObject([{ code: "unsupported" }]);
});

test("a reference leads to an object of any layer, and keeps its iids where it leaves the level", async () => {
  const targets = field("targets", "Array<EntityRef>", [
    { entityIid: "door" },
    { entityIid: "far", levelIid: "other" },
  ]);
  const layers = [
    entities("Front", [entity("Door", { iid: "door" })]),
    entities("Back", [entity("Lever", { fieldInstances: [targets] })]),
  ];
  const { map } = await load({ "a.ldtk": project(layers) });
  const { properties } = map.objectLayer("Back").objects[0];
  expect(properties.get("targets")).toMatchObject([
    { entityIid: "door", object: map.objectLayer("Front").objects[0].id },
    { entityIid: "far", levelIid: "other", object: 0 },
  ]);
  expect(properties.getTyped("targets").value[0].value.getTyped("object").type).toBe("object");
});
