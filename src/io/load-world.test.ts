import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { once } from "node:events";
import { Camera, encodeMap, loadMap, loadWorld } from "tilewright";
import { expect, onTestFinished, test } from "vitest";
import { csvLayer, jsonLayer, png, readerOf, tmj, tmx } from "../../test/support/files.ts";
import { folderWith } from "../../test/support/folder.ts";
import { ldtkWorlds } from "../../test/support/world.ts";
import { nodePlatform } from "../node/platform.ts";
import { loadWorldOn } from "./load-world.ts";
import { inspectFile } from "./world-file.ts";

const room = (attributes, tileset = "t.tsx") =>
  tmx(`<tileset firstgid="1" source="${tileset}"/>${csvLayer("1,1,1,1")}`, attributes);
const FILES = {
  "t.tsx": '<tileset tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>',
  "tiles.png": png(16, 16),
  "a.tmx": room(),
};
const at = (fileName, x = 0, y = 0) => ({ fileName, x, y, width: 32, height: 32 });
const open = (world, files, options) =>
  loadWorld("w.world", { read: readerOf({ ...FILES, ...files, "w.world": world }), ...options });
const places = ({ entries }) => entries.map(({ name, x, y, width, height }) => [name, x, y, width, height]);

test("maps of any format are put in their places, and share their tilesets", async () => {
  const json = tmj({ tilesets: [{ firstgid: 1, source: "../t.tsx" }], layers: [jsonLayer([1, 1, 1, 1])] });
  const world = await open(
    { maps: [at("a.tmx", -32), at("sub\\b.tmj", 0, 8), at("a.tmx", 32)] },
    { "sub/b.tmj": json },
  );
  const maps = await Promise.all(world.entries.map((entry) => world.load(entry)));
  expect(maps.map(({ x, y, location }) => [x, y, location])).toEqual([
    [-32, 0, "a.tmx"],
    [0, 8, "sub/b.tmj"],
    [32, 0, "a.tmx"],
  ]);
  expect(new Set(maps.map((map) => map.tilesets[0].tileset)).size).toBe(1);
  expect([world.name, world.format, world.entries[1].location]).toEqual(["w", "tiled", "sub/b.tmj"]);
});

test("a .twmap takes the world's position for its own, unless the maps are taken apart", async () => {
  const map = await loadMap("a.tmx", { read: readerOf(FILES) });
  map.x = 5;
  const files = { "a.twmap": await encodeMap(map, { format: "twmap" }) };
  const world = { maps: [at("a.twmap", 64)] };
  expect(await (await open(world, files)).load("a.twmap")).toMatchObject({ format: "twmap", x: 64 });
  const read = readerOf({ ...FILES, ...files, "w.world": world });
  const apart = await loadWorldOn(nodePlatform, "w.world", { read, apart: true });
  expect((await apart.load("a.twmap")).x).toBe(5);
});

test("isometric maps are placed by their pictures, and so line up on the ground", async () => {
  const files = { "i.tmx": room({ orientation: "isometric", tilewidth: 32 }) };
  const world = await open({ maps: [{ fileName: "i.tmx" }, { fileName: "i.tmx", x: 32, y: 16 }] }, files);
  const [first, second] = await Promise.all(world.entries.map((entry) => world.load(entry)));
  const camera = new Camera({ width: 0, height: 0 });
  expect(camera.boundsOf(second)).toEqual({ x: 32, y: 16, width: 64, height: 32 });
  expect(camera.boundsOf(world)).toEqual({ x: 0, y: 0, width: 96, height: 48 });
  expect([second.x - first.x, second.y - first.y]).toEqual([32, 0]);
  expect(places(world)[1]).toEqual(["i.tmx", 32, 16, 64, 32]);
});

test("patterns match the files of the folder, after the listed maps", async () => {
  const patterns = [
    { regexp: "m_(-?\\d+)_(\\d+)\\.tmx$", multiplierX: 32, multiplierY: -40, offsetY: 5, mapHeight: 32 },
  ];
  const names = ["m_1_2.tmx", "m_-1_0.tmx", "m_0_0.tmx", ".m_5_5.tmx", "m_6_6.tmx.bak", "m_7_7.tmx/inside"];
  const world = { maps: [at("m_0_0.tmx", 0, 5)], patterns };
  const files = Object.fromEntries(names.map((name) => [name, room()]));
  const expected = [
    ["m_0_0.tmx", 0, 5, 32, 32],
    ["m_-1_0.tmx", -32, 5, 32, 32],
    ["m_1_2.tmx", 32, -75, 32, 32],
  ];
  expect(places(await loadWorld(folderWith({ ...FILES, ...files, "w.world": world })("w.world")))).toEqual(
    expected,
  );
  expect(places(await open(world, files, { files: names }))).toEqual(expected);
  await expect(open(world, files)).rejects.toThrow(/^w.world: patterns: .*the option `files`/);
});

test.each([
  [{ maps: {} }, "invalid", "maps"],
  [{ maps: [null] }, "invalid", "maps[0]"],
  [{ maps: [{ x: 1 }] }, "invalid", "maps[0].fileName"],
  [{ maps: [at("a.tmx", 0.5)] }, "invalid", "maps[0].x"],
  [{ maps: [at("a.tmx", 0, 1e300)] }, "invalid", "maps[0].y"],
  [{ maps: [{ fileName: "a.tmx", width: -1 }] }, "invalid", "maps[0].width"],
  [{ maps: [at("gone.tmx")] }, "not-found", "maps[0]"],
  [{ maps: [at("w.world")] }, "unsupported", undefined],
  [{ maps: Array.from({ length: 70_000 }, () => 0) }, "limit", "maps"],
  [{ type: "world" }, "invalid", undefined],
  [{ patterns: [{ regexp: "(a)" }] }, "invalid", "patterns[0].regexp"],
  [{ patterns: [{ regexp: "(a)(" }] }, "invalid", "patterns[0].regexp"],
  [{ patterns: [{ regexp: "(a)(.)", multiplierX: 0 }] }, "invalid", "patterns[0].multiplierX"],
  [{ patterns: [{ regexp: "(x)(y)" }] }, "not-found", "patterns"],
  ['{ "maps": [', "syntax", undefined],
  [room(), "unknown-format", undefined],
  [tmj(), "unknown-format", undefined],
])("bad world %# is refused with its place", async (world, code, path) => {
  await expect(open(world, {}, { files: ["a.tmx"] })).rejects.toMatchObject({ code, file: "w.world", path });
});

test("a broken first map leaves the rest usable, and a lenient world opens with none", async () => {
  const world = await open({ maps: [at("gone.tmx"), at("a.tmx", 32)] });
  await expect(world.load("gone.tmx")).rejects.toMatchObject({ code: "not-found", path: "maps[0]" });
  expect((await world.load("a.tmx")).x).toBe(32);
  const lenient = await loadWorldOn(
    nodePlatform,
    { maps: [at("gone.tmx")] },
    { read: readerOf({}), lenient: true },
  );
  expect(lenient.entries).toHaveLength(1);
});

test("limits count for each map", async () => {
  const world = await open(
    { maps: [at("a.tmx"), at("a.tmx", 32), at("big.tmx")] },
    { "big.tmx": room().replace("</map>", `${csvLayer("1,1,1,1")}</map>`) },
    { limits: { layers: 1 } },
  );
  const loads = await Promise.allSettled(world.entries.map((entry) => world.load(entry)));
  expect(loads.map(({ reason }) => reason?.code)).toEqual([undefined, undefined, "limit"]);
});

test("a world's maps are held to root and allowNetwork", async () => {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.end(
      request.url === "/w.world" ? JSON.stringify({ maps: [at(`file://${file("out.tmx")}`)] }) : tmx(""),
    );
  }).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const origin = `http://127.0.0.1:${server.address().port}`;
  const maps = [at("in.tmx"), at("../out.tmx"), at("link.tmx"), at(`${origin}/a.tmx`)];
  const file = folderWith({ "game/w.world": { maps }, "game/in.tmx": tmx(""), "out.tmx": tmx("") });
  symlinkSync(file("out.tmx"), file("game/link.tmx"));
  const codes = async (options) => {
    const world = await loadWorld(file("game/w.world"), options);
    const loads = await Promise.allSettled(world.entries.map((entry) => world.load(entry)));
    return loads.map(({ reason }) => reason?.code ?? "read");
  };
  expect(await codes({ root: file("game") })).toEqual(["read", "forbidden", "forbidden", "forbidden"]);
  expect(requests).toEqual([]);
  expect(await codes({ allowNetwork: true })).toEqual(["read", "read", "read", "read"]);
  await expect(loadWorld(`${origin}/w.world`)).rejects.toThrow("may not read local files");
  const listing = loadWorld(
    { patterns: [{ regexp: "(.)(.)" }] },
    { location: file("w.world"), root: file("game") },
  );
  await expect(listing).rejects.toMatchObject({ code: "forbidden", path: "patterns" });
});

test("a load that is stopped does not spoil an image that another map waits for", async () => {
  const files = { ...FILES, "first.tmx": tmx(""), "b.tmx": room() };
  const inner = readerOf({ ...files, "w.world": { maps: [at("first.tmx"), at("a.tmx"), at("b.tmx")] } });
  let asked = 0;
  const read = (location, { signal }) =>
    location === "tiles.png" && asked++ === 0
      ? new Promise((_, reject) => signal.addEventListener("abort", () => reject(signal.reason)))
      : inner(location);
  const world = await loadWorld("w.world", { read });
  const [stopped, other] = [world.load("a.tmx"), world.load("b.tmx")];
  await expect.poll(() => asked).toBe(1);
  world.unload("a.tmx");
  await expect(stopped).rejects.toMatchObject({ name: "AbortError" });
  expect((await other).tilesets[0].tileset.image.pixels).toBeDefined();
});

test("an LDtk project is read once, and gives the world that is asked for", async () => {
  const reads = [];
  const inner = readerOf({ ...FILES, "p.ldtk": ldtkWorlds() });
  const read = (location) => (reads.push(location), inner(location));
  const world = await loadWorld("p.ldtk", { read });
  await world.update({ x: 0, y: 0, width: 64, height: 32 });
  expect(world.maps.map((map) => [world.entryOf(map).name, map.x])).toEqual([
    ["West", 0],
    ["East", 32],
  ]);
  expect(world.maps[0].tilesets[0].tileset).toBe(world.maps[1].tilesets[0].tileset);
  world.depth = 1;
  await world.update({ x: 0, y: 0, width: 64, height: 32 });
  expect(world.maps).toEqual([await world.load("iid of Attic")]);
  expect(reads.filter((name) => name === "p.ldtk")).toHaveLength(1);
  expect(places(await loadWorld("p.ldtk", { read, world: "Under" }))).toEqual([["Cave", 0, 64, 32, 32]]);
  await expect(loadWorld("p.ldtk", { read, world: "Sky" })).rejects.toThrow('It has: "Over", "Under".');
});

test("a file's kind is told by its content", async () => {
  const read = readerOf({
    ...FILES,
    w: { maps: [] },
    p: ldtkWorlds(),
    j: tmj({ properties: [{ name: "world" }] }),
  });
  const facts = await Promise.all(
    ["a.tmx", "j", "tiles.png", "w", "p"].map((file) => inspectFile(nodePlatform, file, { read })),
  );
  expect(facts.map(({ kind }) => kind)).toEqual(["map", "map", "map", "world", "ldtk"]);
  expect(facts[4].worlds).toEqual(["Over", "Under"]);
});
