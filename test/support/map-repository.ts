import { mkdirSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import path from "node:path";
import { loadMap } from "tilewright";
import { expect } from "vitest";
import { ROOT } from "./command.ts";
import { png, tmx } from "./files.ts";
import { folderWith } from "./folder.ts";
import { gitIn } from "./git.ts";

export const tsx = (name, columns = 4) =>
  `<tileset name="${name}" tilewidth="16" tileheight="16" tilecount="${columns * 4}" columns="${columns}"><image source="${name}.png" width="${columns * 16}" height="64"/></tileset>`;
export const sheet = (name, columns = 4) => ({
  [`${name}.tsx`]: tsx(name, columns),
  [`${name}.png`]: png(columns * 16, 64),
});
export const town = (cells, sets = { a: 1 }) =>
  tmx(
    Object.entries(sets)
      .map(([name, firstgid]) => `<tileset firstgid="${firstgid}" source="${name}.tsx"/>`)
      .join("\n") + `\n<layer id="1" name="Ground"><data encoding="csv">${cells}</data></layer>`,
  );
export const layered = (data) =>
  JSON.stringify({
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 2,
    mapHeight: 2,
    tilesetSrc: "a.png",
    layers: [{ name: "Ground", data }],
  });

/** A repository whose name is hard on a shell, with the package installed in a subfolder and some files committed. */
export function repository(files = { "town.tmx": town("1,1,1,1") }) {
  const outer = folderWith({});
  const at = (name = "") => outer(`it's 100%A mine/${name}`);
  const write = (more) => {
    for (const [name, content] of Object.entries(more)) {
      mkdirSync(path.dirname(at(name)), { recursive: true });
      if (content === null) rmSync(at(name));
      else writeFileSync(at(name), content);
    }
  };
  write({ ".gitignore": "node_modules\n", ...sheet("a"), ...files });
  mkdirSync(at("my game/node_modules"), { recursive: true });
  symlinkSync(ROOT, at("my game/node_modules/tilewright"));
  const { git, commit } = gitIn(at());
  const setUp = () => gitIn(at("my game")).setUp("node_modules/tilewright/dist/cli/main.js");
  git("init", "-b", "main");
  expect(setUp()).toMatchObject({ status: 0, stderr: "" });
  commit();
  const change = (more) => [write(more), commit()];
  /** Leaves main checked out. */
  const fork = (ours, theirs) => {
    git("checkout", "-b", "theirs");
    change(theirs);
    git("checkout", "main");
    change(ours);
  };
  const read = (name) => readFileSync(at(name), "utf8");
  return { outer, at, git, setUp, write, change, fork, read };
}

export const cellsOf = async (file) => (await loadMap(file)).tileLayer("Ground").read().join();
