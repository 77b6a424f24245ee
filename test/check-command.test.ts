import { spawnSync } from "node:child_process";
import { loadMap } from "tilewright";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT } from "./support/command.ts";
import { csvLayer, png, TILESET, tmj, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { inProcess } from "./support/in-process.ts";

const CONTROLS = /[^\P{Cc}\n]/u;

test("check finds the damaged maps in a folder, though other programs use their extensions", async () => {
  const layered = { tileWidth: 16, tileHeight: 16, mapWidth: 1, mapHeight: 1, layers: [{ data: [1] }] };
  const marked = (text) => `<<<<<<< ours\n${text}\n=======\n${text}\n>>>>>>> theirs\n`;
  const damaged = {
    "cut.json": '{ "compressionlevel":-1,\n "height":2,\n "infinite":false,\n "layers":[{ "data":[1, 6',
    "cut-layered.json": '// Level 1\n{ "tileWidth": 16, "tileHeight": 16, "mapWidth": 2,',
    "cut-old.json": '{ "height":2,\n "layers":[{ "data":[1, 6',
    "marked.json": marked(JSON.stringify({ ...layered, tilesetSrc: "tiles.png" })),
    "marked.xml": marked(tmx(TILESET)),
    "typo.json": { ...layered, tileSetSrc: "tiles.png" },
  };
  const at = folderWith({
    ...damaged,
    "package.json": marked('{ "name": "game" }'),
    "tsconfig.json": '// Strict\n{ "compilerOptions": {}, }',
    "settings.json": { tileWidth: 16, mapWidth: 40, lives: 3 },
    "slider.json": { infinite: true, height: 200 },
    "pom.xml": "<project",
  });
  const { status, stdout } = await inProcess("check", at(), "--json");
  expect(status).toBe(1);
  expect(new Set(JSON.parse(stdout).map(({ file }) => file))).toEqual(
    new Set(Object.keys(damaged).map((name) => at(name))),
  );
});

test("check takes a folder, and passes over what is no map", async () => {
  const solid = '<tile id="0"><properties><property name="solid" value="maybe"/></properties></tile>';
  const at = folderWith({
    "tiles.png": png(64, 64),
    "good.json": tmj(),
    "odd.tmx": tmx(TILESET.replace("</tileset>", `${solid}</tileset>`) + csvLayer("1,1,1,1")),
    "deep/down/lost.tmx": tmx(TILESET),
    "tall.tmj": tmj({ layers: [{ type: "group", properties: [{ name: "elevation", value: "1,5" }] }] }),
    "package.json": { name: "game" },
    "main.js": "run();",
    "node_modules/other/broken.tmx": "<map",
    "empty/notes.txt": "",
  });
  const { status, stdout } = await inProcess("check", at(), "--json");
  expect([status, JSON.parse(stdout).map(({ code, file }) => [code, file])]).toEqual([
    1,
    [
      ["not-found", at("deep/down/lost.tmx")],
      ["invalid", at("odd.tmx")],
      ["invalid", at("tall.tmj")],
    ],
  ]);
  expect((await inProcess("check", at())).stderr).toContain("3 problems in 4 files");
  expect(await inProcess("check", at("empty"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("holds no map"),
  });
});

test("the commands open a file whose name starts as a map's text does", () => {
  const at = folderWith({ "tiles.png": png(64, 64), "{old} town.tmj": tmj() });
  for (const [command, ...rest] of [["info"], ["check"], ["convert", "<new>.tmx"]]) {
    const args = [`${ROOT}dist/cli/main.js`, command, "{old} town.tmj", ...rest];
    expect(spawnSync(process.execPath, args, { cwd: at() }).status).toBe(0);
  }
});

test("--json and the default warning escape control characters", async () => {
  const name = "\x1b[2J\x9b2J\x7f";
  const layers = [{ type: "imagelayer", name, image: `${name}.png` }];
  const at = folderWith({ "map.tmj": tmj({ tilesets: [], layers }) });
  const [info, check] = [
    (await inProcess("info", at("map.tmj"), "--json")).stdout,
    (await inProcess("check", at("map.tmj"), "--json")).stdout,
  ];
  expect(info + check).not.toMatch(CONTROLS);
  expect(JSON.parse(info).layers[0].name).toBe(name);

  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await loadMap(at("map.tmj"));
  expect(warn.mock.calls).toEqual([[expect.stringContaining("\\x1b[2J\\x9b2J\\x7f.png")]]);
});
