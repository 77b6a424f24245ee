import { spawnSync } from "node:child_process";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { expect } from "vitest";
import { ROOT } from "./command.ts";
import { folderWith } from "./folder.ts";

/** The package that the guides are followed with: this one, or an installed copy. */
const PACKAGE = process.env.TILEWRIGHT_PACKAGE ?? ROOT;
const AUTHOR = { NAME: "Test", EMAIL: "test@example.com" };

/**
 * Does what a guide says, in an empty folder: runs its commands, and writes each block to the file that its first line
 * names. In place of `npm install`, it unpacks the game's own copy of Tilewright and borrows the rest.
 * Gives the game's paths, and what the last commands printed.
 */
export function followGuide(name, change = (code) => code) {
  const at = folderWith({});
  const env = { ...process.env, GIT_CONFIG_GLOBAL: at("no-config"), GIT_CONFIG_NOSYSTEM: "1" };
  for (const role of ["AUTHOR", "COMMITTER"])
    for (const [field, value] of Object.entries(AUTHOR)) env[`GIT_${role}_${field}`] = value;
  let cwd = at();
  let printed;
  function run(line) {
    const command = line.replace(/npx \S*tilewright/, `node "${PACKAGE}/dist/cli/main.js"`);
    const { status, stdout, stderr } = spawnSync("sh", ["-c", command], { cwd, env, encoding: "utf8" });
    // `diff` exits with 1 when it finds a difference.
    expect(status, `${line}\n${stdout}${stderr}`).toBe(line.includes("tilewright diff") ? 1 : 0);
    printed = stdout;
  }
  function install() {
    cwd = at("game");
    const own = "node_modules/tilewright";
    run(`mkdir -p ${own} && tar -xzf vendor/*.tgz -C ${own} --strip-components 1`);
    symlinkSync(`${ROOT}node_modules`, at(`game/${own}/node_modules`), "junction");
    for (const each of ["vite", "phaser", "ws"])
      symlinkSync(`${ROOT}node_modules/${each}`, at(`game/node_modules/${each}`), "junction");
  }

  const text = readFileSync(`${ROOT}docs/guides/${name}.md`, "utf8");
  for (const [, language, code] of text.matchAll(/^```(\w+)\n([^]*?)^```/gm)) {
    if (language !== "sh") writeFileSync(at(`game/${/^\/\/ (\S+)/.exec(code)[1]}`), change(code));
    else
      for (const line of code.split("\n").filter(Boolean)) {
        if (line === "cd game && npm install") install();
        else if (!line.startsWith("npm install")) run(line);
      }
  }
  return { at: (file = "") => at(`game/${file}`), printed };
}
