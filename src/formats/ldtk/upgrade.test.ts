import { findObject, loadWorld } from "tilewright";
import { expect, test } from "vitest";
import { sheet } from "../../../test/fixtures/ldtk/build.ts";
import { failure, load, png, readerOf } from "../../../test/support/files.ts";

/** A project of one 2x2 layer, with only the keys that every version has. */
const old = (type, layer, definition, defs = {}) => ({
  jsonVersion: "0.3.0",
  bgColor: "#1D2135",
  defs: { layers: [{ uid: 2, ...definition }], tilesets: [sheet()], ...defs },
  levels: ["One", "Two"].map((identifier, uid) => ({
    identifier,
    uid,
    pxWid: 36,
    pxHei: 32,
    layerInstances: [
      {
        __identifier: "L",
        __type: type,
        __cWid: 2,
        __cHei: 2,
        __gridSize: 16,
        layerDefUid: 2,
        intGrid: [],
        ...layer,
      },
    ],
  })),
});
const SHIFTED = { pxOffsetX: 4, pxOffsetY: 0 };
const TOTAL = { ...SHIFTED, __pxTotalOffsetX: 4, __pxTotalOffsetY: 0 };

test.for([
  ["0.5", { ...TOTAL, gridTiles: [{ px: [16, 16], src: [32, 16], f: 0 }] }],
  [
    "0.4, whose places include the offset",
    { ...SHIFTED, gridTiles: [{ px: [20, 16], src: [32, 16], f: 0 }] },
  ],
  ["0.3", { ...SHIFTED, gridTiles: [{ coordId: 3, tileId: 6 }] }],
  ["0.2", { ...SHIFTED, gridTiles: [{ coordId: 3, v: 6 }] }],
])("a layer of tiles from %s takes its tileset and opacity from its definition", async ([, layer]) => {
  const definition = { tilesetDefUid: 1, autoTilesetDefUid: null, displayOpacity: 0.5 };
  const { map, warnings } = await load({ "a.json": old("Tiles", layer, definition) });
  expect([[...map.tileLayer("L").read()], warnings]).toEqual([[0, 0, 0, 0, 7, 0], []]);
  expect([map.layers, map.backgroundColor]).toMatchObject([[{ offsetX: 4, opacity: 0.5 }], "#1d2135"]);
});

const stamp = (tileId, flips) => ({ results: [{ coordId: 0, flips, tiles: [{ tileId, __x: 16, __y: 0 }] }] });
const single = (tileId, flips) => ({ tiles: [{ coordId: 1, tileId, flips }] });

test.for([
  ["0.5", { ...TOTAL, autoLayerTiles: [0, 1].map((f) => ({ px: [16, 0], src: [16 + 16 * f, 0], f })) }],
  ["0.3", { autoTiles: [stamp(2, 1), stamp(1, 0)] }],
  ["0.2", { autoTiles: [single(2, 1), single(1, 0)] }],
])("an IntGrid from %s has its values, and its rules' tiles in order", async ([, layer]) => {
  const definition = { autoTilesetDefUid: 1, intGridValues: [{ identifier: "a" }, { identifier: "walls" }] };
  const { map } = await load({
    "a.json": old("IntGrid", { ...layer, intGrid: [{ coordId: 1, v: 1 }] }, definition),
  });
  const found = map.resolve(map.tileLayer("L").get(1, 0));
  expect(found.tileset.tile(found.id).className).toBe("walls");
  const art = map.findLayer("L tiles").layers.map((each) => each.get(1, 0));
  expect(art).toEqual([map.gid(1, "Sheet"), map.gid(2, "Sheet") + 0x80000000]);
});

test("a tile's id counts the gaps of a sheet from 0.1", async () => {
  const tilesets = [sheet({ spacing: undefined, tileGridSpacing: 8 })];
  const project = old("Tiles", { gridTiles: [{ coordId: 0, v: 4 }] }, { tilesetDefUid: 1 }, { tilesets });
  const { map } = await load({ "a.json": project });
  const { tileset, id } = map.resolve(map.tileLayer("L").get(0, 0));
  expect(tileset.sourceOf(id)).toMatchObject({ x: 24, y: 24 });
});

test("an entity from before 0.4 has its place, its fields and the picture that LDtk picks", async () => {
  const fieldDefs = [{ uid: 8, editorDisplayMode: "EntityTile", type: { id: "F_Enum", params: [9] } }];
  const defs = {
    entities: [
      {
        uid: 3,
        width: 16,
        height: 16,
        pivotX: 0.5,
        pivotY: 1,
        renderMode: "Tile",
        tilesetId: 1,
        tileId: 1,
        fieldDefs,
      },
    ],
    enums: [{ uid: 9, iconTilesetUid: 1, values: [{ id: "Bat", tileId: 6 }] }],
  };
  const fieldInstances = [
    { __identifier: "kind", __type: "LocalEnum.Kind", __value: "Bat", defUid: 8 },
    { __identifier: "path", __type: "Array<Point>", __values: ["1,0"] },
  ];
  const entityInstances = [
    { __identifier: "Plain", defUid: 3, x: 8, y: 16 },
    { __identifier: "Bat", defUid: 3, x: 24, y: 32, fieldInstances },
  ];
  const { map } = await load({ "a.json": old("Entities", { entityInstances }, {}, defs) });
  expect(map.objectLayer("L").objects).toMatchObject([
    { x: 0, y: 0 },
    { x: 16, y: 16 },
  ]);
  expect(["Plain", "Bat"].map((name) => findObject(map, { name }).properties)).toMatchObject([
    { "ldtk:tile": { x: 16, y: 0 } },
    { "ldtk:tile": { x: 32, y: 16 }, kind: "Bat", path: [{ cx: 1, cy: 0 }] },
  ]);
});

test("levels from before 0.6 lie in a row", async () => {
  const read = readerOf({ "a.json": old("Entities", {}, {}), "tiles.png": png(64, 64) });
  expect((await loadWorld("a.json", { read })).entries).toMatchObject([{ x: 0 }, { x: 36, y: 0 }]);
});

test("a damaged old tile is refused at its own place", async () => {
  const error = await failure({
    "a.json": old("Tiles", { gridTiles: [{ coordId: 0 }] }, { tilesetDefUid: 1 }),
  });
  expect(error.path).toBe("levels[0].layerInstances[0].gridTiles[0].tileId");
});
