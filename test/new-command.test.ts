import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { gunzipSync } from "node:zlib";
import { findObject, loadMap } from "tilewright";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { inProcess } from "./support/in-process.ts";
import { AT_FULL_LENGTH } from "./support/length.ts";

// install.test.ts builds and plays the games.

test("a game is made beside hidden files, with a sound map and its own copy of the package", async () => {
  const at = folderWith({ ".git/HEAD": "mine" });
  expect(await inProcess("new", at())).toMatchObject({ status: 0, stderr: "" });
  expect(readdirSync(at()).toSorted().join(" ")).toBe(
    ".git .gitignore README.md index.html maps package.json src tsconfig.json vendor vite.config.ts",
  );
  expect(readFileSync(at(".git/HEAD"), "utf8")).toBe("mine");

  const { dependencies } = JSON.parse(readFileSync(at("package.json"), "utf8"));
  expect(dependencies).toEqual({ tilewright: expect.stringMatching(/^file:vendor\/[^/]+\.tgz$/) });
  const archive = gunzipSync(readFileSync(at(dependencies.tilewright.slice("file:".length))));
  const names = ["dist/index.js", "dist/editor/index.html", "client.d.ts", "LICENSE", "src/index.ts"];
  expect(names.filter((name) => !archive.includes(`package/${name}\0`))).toEqual(["src/index.ts"]);

  const warnings = [];
  const map = await loadMap(at("maps/town.tmx"), { root: at(), onWarning: (each) => warnings.push(each) });
  expect([warnings, findObject(map, { name: "start" })?.shape]).toEqual([[], "point"]);
});

test.for([
  ["game/notes.txt", 'It already holds "notes.txt"'],
  ["game/.gitignore", 'It already holds ".gitignore"'],
  ["game", "No game can be made there"],
])("with %s in the way, nothing is changed", async ([name, reason]) => {
  const at = folderWith({ [name]: "mine" });
  const before = readdirSync(at(), { recursive: true });
  expect(await inProcess("new", at("game"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`${at("game")}: ${reason}`),
  });
  expect([readdirSync(at(), { recursive: true }), readFileSync(at(name), "utf8")]).toEqual([before, "mine"]);
});

test("an unknown template is refused with the names of those that there are", async () => {
  const at = folderWith({});
  expect(await inProcess("new", at("game"), "--template", "pixi")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("plain, phaser"),
  });
  expect(readdirSync(at())).toEqual([]);
});

test("if packing fails, no folder is left", () => {
  const at = folderWith({});
  const command = [`${ROOT}dist/cli/main.js`, "new", at("games/first")];
  expect(spawnSync(process.execPath, command, { env: { PATH: at() }, encoding: "utf8" })).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("npm could not pack"),
  });
  expect(readdirSync(at())).toEqual([]);
});

// Linux takes paths of up to 4,095 bytes, so the first files fit here and the archive does not.
test.runIf(AT_FULL_LENGTH && process.platform === "linux")(
  "if a write fails, those before it are undone",
  async () => {
    const at = folderWith({});
    const folder = `${at()}/`.padEnd(4070, `${"a".repeat(99)}/`);
    expect(await inProcess("new", folder)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/ENAMETOOLONG.*\.tgz/),
    });
    expect(readdirSync(at())).toEqual([]);
  },
);
