import { spawnSync } from "node:child_process";
import { loadMap } from "tilewright";
import { expect, onTestFinished, test, vi } from "vitest";
import { ROOT, tilewright } from "./support/command.ts";
import { csvLayer, png, TILESET, tmj, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";

const CONTROLS = /[^\P{Cc}\n]/u;

test("check takes a folder, and passes over what is no map", () => {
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
  const { status, stdout } = tilewright("check", at(), "--json");
  expect([status, JSON.parse(stdout).map(({ code, file }) => [code, file])]).toEqual([
    1,
    [
      ["not-found", at("deep/down/lost.tmx")],
      ["invalid", at("odd.tmx")],
      ["invalid", at("tall.tmj")],
    ],
  ]);
  expect(tilewright("check", at()).stderr).toContain("3 problems in 4 files");
  expect(tilewright("check", at("empty"))).toMatchObject({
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
  const [info, check] = ["info", "check"].map(
    (command) => tilewright(command, at("map.tmj"), "--json").stdout,
  );
  expect(info + check).not.toMatch(CONTROLS);
  expect(JSON.parse(info).layers[0].name).toBe(name);

  const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
  onTestFinished(() => warn.mockRestore());
  await loadMap(at("map.tmj"));
  expect(warn.mock.calls).toEqual([[expect.stringContaining("\\x1b[2J\\x9b2J\\x7f.png")]]);
});
