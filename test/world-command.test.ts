import { readFileSync, writeFileSync } from "node:fs";
import { loadImage } from "tilewright";
import { expect, test } from "vitest";
import { openApp } from "./support/app.ts";
import { blocks, CLEAR, GREEN, pngOf, RED } from "./support/canvas.ts";
import { startView } from "./support/command.ts";
import { csvLayer, TILESET, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { inProcess } from "./support/in-process.ts";
import { Picture } from "./support/picture.ts";
import { ldtkWorlds } from "./support/world.ts";

const room = (gid) => tmx(TILESET + csvLayer(Array(4).fill(gid).join()));
const FILES = {
  "w.world": {
    maps: [{ fileName: "home.tmx", x: -32, y: -8, width: 999, height: 999 }],
    patterns: [{ regexp: "m(\\d)_(\\d)\\.tmx", multiplierX: 32, multiplierY: 32 }],
  },
  "home.tmx": room(1),
  "m0_0.tmx": room(2),
  "p.ldtk": ldtkWorlds(),
  "tiles.png": pngOf(blocks([[RED, GREEN]], 16)),
};
const pictureOf = async (png) => new Picture((await loadImage("png", { read: async () => png })).pixels);

test.for([
  [["w.world"], [64, 40], [RED, CLEAR, GREEN], ""],
  [["w.world", "--level", "m0_0"], [32, 32], [GREEN, GREEN, GREEN], ""],
  [
    ["p.ldtk"],
    [32, 32],
    [RED, CLEAR, CLEAR],
    'add --level with one of: "Over/East", "Over/Attic", "Under/Cave"',
  ],
  [["p.ldtk", "--level", "Cave", "--background"], [32, 32], [RED, "#123456", "#123456"], ""],
  [["p.ldtk", "--world", "Over", "--background"], [64, 48], [RED, "#123456", CLEAR], ""],
])("render %o", async ([[file, ...flags], size, corners, note]) => {
  const at = folderWith(FILES);
  const { status, stderr } = await inProcess("render", at(file), "-o", at("out.png"), ...flags);
  expect([status, stderr.replace(/^Drawing the first.* For another, |\.\n$/g, "")]).toEqual([0, note]);
  const picture = await pictureOf(readFileSync(at("out.png")));
  const { width, height } = picture;
  expect([width, height]).toEqual(size);
  expect([picture.at(0, 0), picture.at(width - 1, 0), picture.at(width - 1, height - 1)]).toEqual(corners);
});

test("info lists a world's maps, or describes one", async () => {
  const at = folderWith(FILES);
  expect(JSON.parse((await inProcess("info", at("w.world"), "--json")).stdout)).toMatchObject({
    format: "tiled",
    frame: { x: -32, y: -8, width: 64, height: 40 },
    maps: [
      { name: "home.tmx", layers: 1 },
      { name: "m0_0.tmx", x: 0 },
    ],
  });
  expect((await inProcess("info", at("p.ldtk"))).stdout).toMatch(
    /for --world: Under\n.*Attic +at 16, 16 .* depth 1/s,
  );
  expect((await inProcess("info", at("w.world"), "--level", "home.tmx")).stdout).toContain(
    "orthogonal, 2x2 cells",
  );
});

test.for([
  [["w.world", "--level", "away"], 1, 'no map "away". It has: "home.tmx", "m0_0.tmx".'],
  [["p.ldtk", "--world", "Sky"], 1, 'no world "Sky"'],
  [["home.tmx", "--level", "a"], 1, "which this is not"],
  [["w.world", "--world", "a"], 1, "which this is not"],
  [["p.ldtk", "--world", "Over", "--level", "West"], 2, "cannot be used with"],
])("info %o is refused", async ([[file, ...flags], status, words]) => {
  const result = await inProcess("info", folderWith(FILES)(file), ...flags);
  expect(result).toMatchObject({ status, stderr: expect.stringContaining(words) });
});

test("view shows a whole world, switches a layer in every map, and sees a map that is added", async () => {
  const at = folderWith(FILES);
  const page = await openApp((await startView(at("w.world"))).href);
  const eventually = (read) => expect.poll(read, { timeout: 15_000 });
  const shown = async () => {
    const colors = (await pictureOf(await page.locator("#stage").screenshot())).colors();
    return [RED, GREEN].filter((color) => colors.includes(color));
  };

  await eventually(shown).toEqual([RED, GREEN]);
  writeFileSync(at("m1_0.tmx"), room(1));
  await eventually(() => page.locator("#facts").textContent()).toBe("world of 3 maps");
  await page.locator("#layers input").uncheck();
  await eventually(shown).toEqual([]);

  await page.goto((await startView(at("w.world"), "--level", "m0_0")).href);
  await eventually(shown).toEqual([GREEN]);
  await page.goto((await startView(at("p.ldtk"))).href);
  await eventually(shown).toEqual([RED]);
  await page.locator("#depth").selectOption("1");
  await page.locator("#stage").hover();
  await eventually(() => page.locator("#cell").textContent()).toContain("Attic");
});
