import { spawnSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { programsIn } from "./programs.ts";
import { openProgram, project } from "./project.ts";

test("the guide's game loads the town, and a click walks the hero until a wall stops him", async () => {
  const program = programsIn("docs/phaser.md")[0][1].replace("const game =", "globalThis.game =");
  const { page, faults } = await openProgram(program);
  await page.waitForFunction(() => game.scene.scenes[0]?.physics?.world?.bodies.size === 1);
  const { x, y, width } = await page.locator("body > canvas").last().boundingBox();
  await page.mouse.click(x + width / 2, y + 5);
  await page.waitForFunction(() => {
    const [body] = game.scene.scenes[0].physics.world.bodies;
    globalThis.stopped ||= body.blocked.up;
    return globalThis.stopped;
  });
  expect(faults).toEqual([]);
});

test("the guides' code also has the right types in Phaser 3", async () => {
  const at = await project(
    Object.fromEntries(["docs/phaser.md", "docs/phaser-physics.md"].flatMap((page) => programsIn(page))),
  );
  const config = JSON.parse(readFileSync(at("tsconfig.json"), "utf8"));
  config.compilerOptions.paths = { phaser: [`${ROOT}node_modules/phaser3/types/phaser.d.ts`] };
  writeFileSync(at("tsconfig.json"), JSON.stringify(config));
  const { stdout } = spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "--listFiles"], {
    cwd: at(),
    encoding: "utf8",
  });
  expect(stdout.split("\n").filter((line) => /error TS|phaser\.d\.ts$/.test(line))).toEqual([
    expect.stringContaining("phaser3/types"),
  ]);
});
