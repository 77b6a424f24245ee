import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { runInNewContext } from "node:vm";
import { loadMap, saveMap } from "tilewright";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { folderWith } from "../support/folder.ts";
import { inProcess } from "../support/in-process.ts";

function fixtures() {
  const at = folderWith({});
  cpSync(`${ROOT}test/fixtures`, at(), { recursive: true });
  return { at, read: (name) => readFileSync(at(name), "utf8") };
}

/** The cells that a game gets by running an export. */
function cellsByRunning(script) {
  const page = {};
  runInNewContext(script, page);
  return page.TileMaps.yard.layers[0].data.join();
}

test("a save to Tiled's JavaScript export still runs in a game, and a copy is plain JSON", async () => {
  const { at, read } = fixtures();
  const before = read("old/yard.js");
  const map = await loadMap(at("old/yard.js"));
  await saveMap(map);
  expect(read("old/yard.js")).toBe(before);
  map.tileLayer("Ground").set(1, 1, 4);
  await saveMap(map);
  expect(cellsByRunning(read("old/yard.js"))).toBe("1,2,3,4");
  await saveMap(map, at("old/copy.tmj"));
  expect(JSON.parse(read("old/copy.tmj")).type).toBe("map");
});

test.for([
  ["old/yard.js", ["[1, 2,", "[4, 2,"], ["3, 0]", "3, 4]"]],
  ["typed.jsonc", ["0, 4, 0, // a crate", "0, 3, 0, // a barrel"], ["// Water", "// Deep water"]],
])("the merge driver keeps all the text of %s", async ([name, [ourOld, ourNew], [theirOld, theirNew]]) => {
  const { at, read } = fixtures();
  const base = read(name);
  const versions = { base, ours: base.replace(ourOld, ourNew), theirs: base.replace(theirOld, theirNew) };
  for (const [side, text] of Object.entries(versions)) writeFileSync(at(side), text);
  expect((await inProcess("merge", at("base"), at("ours"), at("theirs"), "--path", at(name))).status).toBe(0);
  expect(read("ours")).toBe(versions.ours.replace(theirOld, theirNew));
});

test("Sprite Fusion's export is not replaced by another format", async () => {
  const { at, read } = fixtures();
  const before = read("fusion/map.json");
  const map = await loadMap(at("fusion/map.json"));
  await expect(saveMap(map)).rejects.toThrow(/format/);
  expect((await inProcess("convert", at("fusion/map.json"), at("fusion/map.json"))).status).not.toBe(0);
  expect(read("fusion/map.json")).toBe(before);
});
