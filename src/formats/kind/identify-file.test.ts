import { identifyFile, isWorldName, kindsByName } from "tilewright/formats";
import { expect, test } from "vitest";
import { END_BYTES } from "./identify-file.ts";

const CELLS = "1,".repeat(2 * END_BYTES);

test.for([
  ["Town.TMX", "map"],
  ["all.world", "map"],
  ["caves.ldtk", "map"],
  ["caves/Level_0.ldtkl", undefined],
  ["set.tsj", "tileset"],
  ["chest.tx", "template"],
  ["hero.aseprite", "image"],
  ["game.tiled-project", "project"],
  ["old.tmx/notes", undefined],
])("the name %s tells that it is a %s, and the file is not opened", async ([name, kind]) => {
  expect(await identifyFile(name, () => Promise.reject(new Error("It was opened.")))).toBe(kind);
});

test.for([
  ["large.json", `{"layers":[{"data":[${CELLS}1]}],"tilewidth":8,"type":"map"}`, "map"],
  ["cut-off.json", `{"height":2,"layers":[{"data":[${CELLS}`, "map"],
  ["typed.jsonc", '// Mine\n{"tilesetSrc":"a.png",}', "map"],
  ["set.json", '{"tilewidth":8,"image":"a.png"}', "tileset"],
  ["set.tsx", '<!-- <map> --><tileset name="a"/>', "tileset"],
  ["button.tsx", "export const button = <map />;", undefined],
  ["package.json", '{"name":"game","layers":[]}', undefined],
  ["game.js", '{"height":2,"layers":[{"data":[', undefined],
])("%s is told by its two ends", async ([name, text, kind]) => {
  expect(await identifyFile(name, () => new Blob([text]))).toBe(kind);
});

test("a name may leave several kinds open, and may be a world's", () => {
  expect(kindsByName("a.json")).toEqual(["map", "tileset", "template"]);
  expect(["a.World", "a.ldtk", "a.ldtkl", "a.tmx"].map(isWorldName)).toEqual([true, true, false, false]);
});
