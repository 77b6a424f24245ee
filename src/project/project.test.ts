import { writeFileSync } from "node:fs";
import { loadMap, withFlips } from "tilewright";
import { EditHistory } from "tilewright/edit";
import {
  addInstance,
  changeWorld,
  detachTemplate,
  encodeTemplate,
  linkTemplate,
  readWorldLayouts,
} from "tilewright/project";
import { expect, test } from "vitest";
import { level, project } from "../../test/fixtures/ldtk/build.ts";
import { blocks, pngOf, RED } from "../../test/support/canvas.ts";
import { folderWith } from "../../test/support/folder.ts";

const bytesOf = (text) => new TextEncoder().encode(typeof text === "string" ? text : JSON.stringify(text));
const changed = async (text, change) =>
  new TextDecoder().decode(await changeWorld(bytesOf(text), "/w/all.world", change));
const at = (x, y) => ({ x, y, width: 0, height: 0 });

test("a change to a world leaves the rest of its text, and tells copies of a map apart", async () => {
  const text = `{\r\n\t"maps": [\r\n\t\t{ "fileName": "é.tmx", "x": 1, "y": 0, "mine": 1e3 },\r\n\t\t{ "fileName": "./é.tmx", "x": 2, "y": 0 }\r\n\t],\r\n\t"__proto__": 12345678901234567890\r\n}`;
  const map = "/w/é.tmx";
  expect(await changed(text, { map, from: at(2, 0), to: at(7, 0) })).toBe(text.replace(`"x": 2`, `"x": 7`));
  expect(JSON.parse(await changed(text, { map, from: at(1, 0) })).maps).toEqual([
    { fileName: "./é.tmx", x: 2, y: 0 },
  ]);
  expect(await changed(text, { map: "/b.tmx", to: at(0, 0) })).toContain(
    `\r\n\t\t\t"fileName": "../b.tmx",\r\n`,
  );
  await expect(changed(text, { map, from: at(3, 0) })).rejects.toThrow(/no longer at that place/);
  await expect(changed(text, { map, to: at(3, 0) })).rejects.toThrow(/already/);
  await expect(changed(text, { map, from: at(1, 0), to: at(2 ** 31, 0) })).rejects.toThrow(/whole pixels/);
  await expect(changed(text.slice(0, -9), { map, from: at(1, 0) })).rejects.toThrow(/damaged/);
  await expect(changed({ patterns: [{}] }, { map, to: at(0, 0) })).rejects.toThrow(/Patterns/);
});

test("a world of 10,000 maps on one line stays on one line", async () => {
  const maps = Array.from({ length: 10_000 }, (_, x) => ({
    fileName: `${x}.tmx`,
    height: 0,
    width: 0,
    x,
    y: 0,
  }));
  const [rest, last] = [maps.slice(0, -1), maps.at(-1)];
  const [map, from] = ["/w/9999.tmx", at(9999, 0)];
  expect(await changed({ maps }, { map, from })).toBe(JSON.stringify({ maps: rest }));
  expect(await changed({ maps: rest }, { map, to: from })).toBe(JSON.stringify({ maps }));
  expect(await changed({ maps }, { map, from, to: at(1, 2) })).toBe(
    JSON.stringify({ maps: [...rest, { ...last, x: 1, y: 2 }] }),
  );
});

test("each world of an LDtk project that has levels is laid out, with no file read", async () => {
  const worlds = Object.entries({ Empty: [], Up: ["A"], Down: ["A", "B"] }).map(([identifier, names]) => ({
    identifier,
    worldLayout: "LinearHorizontal",
    levels: names.map((name) => level(name, [], { iid: identifier + name })),
  }));
  const read = () => Promise.reject(new Error("read"));
  const layouts = await readWorldLayouts(bytesOf(project([], { levels: [], worlds })), {
    location: "/game.ldtk",
    read,
  });
  expect(layouts.map(({ name, placedBy, entries }) => [name, placedBy, entries.map(({ x }) => x)])).toEqual([
    ["Up", "ldtk", [0]],
    ["Down", "ldtk", [0, 64]],
  ]);
});

test("a template of a flipped tile counts in its own tileset, and linking and detaching can be undone", async () => {
  const gid = withFlips(11, { horizontal: true });
  const mapOf = (object, tilesets = "") =>
    `<map width="1" height="1" tilewidth="16" tileheight="16">${tilesets}<objectgroup>${object}</objectgroup></map>`;
  const file = folderWith({
    "a.png": pngOf(blocks([[RED, RED]], 16)),
    "a.tsx": `<tileset name="a" tilewidth="16" tileheight="16"><image source="a.png"/></tileset>`,
    "map.tmx": mapOf(
      `<object id="4" gid="${gid}" x="5" y="6"><properties><property name="hp" value="3"/></properties></object>`,
      `<tileset firstgid="10" source="a.tsx"/>`,
    ),
    "user.tmx": mapOf(`<object template="it.tx"/>`),
  });
  const map = await loadMap(file("map.tmx"));
  const [object] = map.layers[0].objects;
  writeFileSync(file("it.tx"), encodeTemplate(object, file("it.tx")));
  const [sample] = (await loadMap(file("user.tmx"))).layers[0].objects;
  expect(sample.gid).toBe(withFlips(2, { horizontal: true }));
  expect([addInstance(map.layers[0], sample).gid, map.tilesets.length]).toEqual([gid, 1]);

  const history = new EditHistory(map);
  const state = () => [
    object.template?.location,
    [...object.properties.own()].length,
    object.properties.get("hp"),
  ];
  history.transact("link", () => linkTemplate(object, sample.template));
  history.transact("detach", () => detachTemplate(object));
  expect(state()).toEqual([undefined, 1, "3"]);
  history.undo();
  expect(state()).toEqual([file("it.tx"), 0, "3"]);
  history.undo();
  expect(state()).toEqual([undefined, 1, "3"]);
});
