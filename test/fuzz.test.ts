import { spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { ROOT } from "./support/command.ts";
import { runs } from "./support/length.ts";

test("damaged files of every format give only maps or our own errors", () => {
  const { status, stdout } = spawnSync(
    process.execPath,
    ["--import", "tsx", "tools/fuzz/main.ts", "--tries", String(runs(3000))],
    { cwd: ROOT, encoding: "utf8" },
  );
  expect([status, stdout]).toEqual([0, expect.stringContaining(`${runs(3000)} tries, 0 failures`)]);
  for (const kind of [
    ".tmx",
    ".tmj",
    ".tsx",
    ".tx",
    ".json",
    ".twmap",
    ".ldtk",
    ".world",
    ".patch",
    ".tiled-project",
  ])
    expect(stdout).toContain(`${kind} `);
}, 180_000);
