import { loadMap, loadSpriteSheet } from "tilewright";
import { expect, test } from "vitest";
import { blocks, pngOf, RED } from "../../test/support/canvas.ts";
import { folderWith } from "../../test/support/folder.ts";

const sheetOf = (image) => ({ frames: { idle: { frame: { x: 0, y: 0, w: 4, h: 4 } } }, meta: { image } });

test("a sheet is read from the disk, with its image beside it and within the root", async () => {
  const at = folderWith({ "art/hero.json": sheetOf("../hero.png"), "hero.png": pngOf(blocks([[RED]], 4)) });
  const sheet = await loadSpriteSheet(at("art/hero.json"));
  expect(sheet.frame("idle").image.pixels.width).toBe(4);
  await expect(loadSpriteSheet(at("art/hero.json"), { root: at("art") })).rejects.toMatchObject({
    code: "forbidden",
    path: "meta.image",
  });
  await expect(loadSpriteSheet(at("art/hero.json"), { roots: at() })).rejects.toThrow(/no option "roots"/);
});

test("a sheet may have comments, and is not taken for a map", async () => {
  const at = folderWith({
    "hero.json": `// The hero\n${JSON.stringify(sheetOf("hero.png"))}`,
    "hero.png": pngOf(blocks([[RED]], 4)),
  });
  expect((await loadSpriteSheet(at("hero.json"))).animations).toEqual(["idle"]);
  await expect(loadMap(at("hero.json"))).rejects.toThrow(/not a map. Load it with loadSpriteSheet/);
});

test("a picture in place of a sheet says what to give", async () => {
  await expect(loadSpriteSheet("hero.png")).rejects.toThrow("the sheet's JSON file");
});
