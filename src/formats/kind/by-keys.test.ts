import { loadWorld } from "tilewright";
import { expect, test } from "vitest";
import { failure, jsonLayer, load, readerOf, tmj } from "../../../test/support/files.ts";

const SIZES = { tileWidth: 16, tileHeight: 16, mapWidth: 1, mapHeight: 1 };

test.for([
  ["Ogmo", { ogmoVersion: "3.4.0", width: 32, height: 32, layers: [{ data: [-1], gridCellWidth: 16 }] }],
  ["Ogmo", { ogmoVersion: "3.4.0", name: "game", layers: [], tilesets: [] }],
  ["Pyxel Edit", { tileswide: 1, tileshigh: 1, tilewidth: 16, tileheight: 16, layers: [{ tiles: [] }] }],
  ["Pyxel Edit", '<tilemap tileswide="1" tileshigh="1" tilewidth="16" tileheight="16"><layer/></tilemap>'],
  ["RPG Maker", { tilesetId: 1, width: 1, height: 1, data: [0], events: [null] }],
  ["Tilesetter", { tile_size: 16, map_width: 1, map_height: 1, layers: [] }],
  ["GameMaker", '{\n"resourceType": "GMRoom", "resourceVersion": "1.0", "layers": [{},],\n}'],
  ["GameMaker", "<room><caption/></room>"],
  ["tIDE", '<Map Id="Farm"><Layers/></Map>'],
  ["Godot", "[gd_scene load_steps=2 format=3]\n"],
  ["Lua export", 'return {\n  version = "1.5",\n  luaversion = "5.1",\n  properties = { ["a"] = 1 }\n}'],
  [
    "Sprite Fusion project",
    { tileSize: 16, mapWidth: 32, spriteSheets: {}, layers: [{ tiles: [], collider: true }] },
  ],
  ["not a map", { ...SIZES, layers: [{ tiles: [[1]] }] }],
  ["not a map", { ...SIZES, tilesets: [], layers: [{ data: [1] }] }],
  ["not a map", { tileSize: 16, mapWidth: 1, mapHeight: 1, layers: [{ name: "a", tiles: [1] }] }],
  ["not a map", { name: "Game", orientation: "portrait" }],
  ["not a map", { scopeName: "source.x", patterns: [{ match: "a" }] }],
  ["not a map", { tileSets: {}, maps: { one: {} } }],
  ["not a map", '<map version="1.0.1"><node TEXT="idea"/></map>'],
  ["Nor is this a map", '{\n// strict\n"compilerOptions": {}}'],
  ["Tiled project", { folders: ["."], propertyTypes: [] }],
  ["Tiled tileset", { name: "old", tilewidth: 16, tileheight: 16, image: "a.png" }],
  ["neither XML nor JSON", "[application]\nname=1"],
  ["neither XML nor JSON", '// game\nconst size = { "width": 3 };'],
  ["neither XML nor JSON", "1,2\n3,-1\n"],
])("another program's file is an unknown format (%#: %s)", async ([words, map]) => {
  expect(await failure({ map })).toMatchObject({
    code: "unknown-format",
    reason: expect.stringContaining(words),
  });
  await expect(loadWorld("map", { read: readerOf({ map }) })).rejects.toMatchObject({
    code: "unknown-format",
  });
});

test.for([
  ["tilewidth", tmj({ tilewidth: undefined })],
  ["tilewidth", tmj({ type: undefined, tilewidth: undefined })],
  ["tilewidth", { type: "map" }],
  ["tilewidth", { layers: [jsonLayer([])] }],
  ["tilesetSrc", { ...SIZES, tileset: "a.png", layers: [{ data: [1] }] }],
  ["tilesetSrc", SIZES],
  ["tileWidth", { tilesetSrc: "a.png" }],
  ["levels", { jsonVersion: "1.5.3", defs: {} }],
])("a damaged map of ours still says that %s is missing (%#)", async ([key, map]) => {
  expect(await failure({ map })).toMatchObject({ code: "invalid", reason: `"${key}" is missing.` });
});

test("Tiled's oldest JSON, which states no type, opens", async () => {
  expect((await load({ map: tmj({ type: undefined }) })).map.format).toBe("tmj");
});
