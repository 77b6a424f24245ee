import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";

const inProject = (path) => fileURLToPath(new URL(`../${path}`, import.meta.url));
const CONFIG = readFileSync(inProject(".oxlintrc.json"), "utf8");

/** Lints a project of a few files by our own configuration, and returns each complaint of the table's rule after its file. */
function complaintsOf(files, config = CONFIG) {
  const cwd = mkdtempSync(join(tmpdir(), "tilewright-lint-"));
  onTestFinished(() => rmSync(cwd, { recursive: true }));
  cpSync(inProject("tools/lint"), join(cwd, "tools/lint"), { recursive: true });
  for (const [path, text] of Object.entries({ ...files, ".oxlintrc.json": config })) {
    mkdirSync(dirname(join(cwd, path)), { recursive: true });
    writeFileSync(join(cwd, path), text);
  }
  const oxlint = inProject("node_modules/oxlint/bin/oxlint");
  const { status, stdout } = spawnSync(process.execPath, [oxlint, "--format", "json"], {
    cwd,
    encoding: "utf8",
  });
  const said = JSON.parse(stdout).diagnostics.map(({ filename, message }) => `${filename}: ${message}`);
  return {
    status,
    said: said.toSorted().map((line) => line.replace(" See the table in .oxlintrc.json.", "")),
  };
}

const use = (specifier) => `import { a } from "${specifier}";\nexport const b = a;\n`;

test("the linter refuses an import that the table does not allow, however it is written", () => {
  expect(
    complaintsOf({
      "editor/main.ts": use("../src/core/gid.ts"),
      "src/core/all.ts": 'export * from "../world/world.ts";',
      "src/core/dynamic.ts": 'export const a = import("../world/world.ts");',
      "src/core/inline-type.ts": 'export type A = import("../world/world.ts").World;',
      "src/core/named.ts": 'export { World } from "../world/world.ts";',
      "src/core/package.ts": use("tilewright/edit"),
      "src/core/plain.ts": use("../world/world.ts"),
      "src/core/template.ts": "export const a = import(`../world/${String(1)}.ts`);",
      "src/core/type.ts": 'import type { World } from "../world/world.ts";\nexport type A = World;',
      "src/edit/paint/a.ts": use("../../objects/index.ts"),
      "src/new/a.ts": "export const a = 1;",
      "src/render/a.ts": use("./webgl/index.ts"),
      "src/render/overview/bare.ts": use("fs"),
      "src/render/overview/cli.ts": use("../../cli/main.ts"),
      "src/render/overview/fs.ts": use("node:fs"),
      "src/world/a.ts": use("../render/camera.ts"),
      "viewer/main.ts": use("../editor/main.ts"),
    }),
  ).toEqual({
    status: 1,
    said: [
      "editor/main.ts: ../editor may not import core.",
      "src/core/all.ts: core may not import world.",
      "src/core/dynamic.ts: core may not import world.",
      "src/core/inline-type.ts: core may not import world.",
      "src/core/named.ts: core may not import world.",
      "src/core/package.ts: core may not import tilewright.",
      "src/core/plain.ts: core may not import world.",
      "src/core/template.ts: core may not import world.",
      "src/core/type.ts: core may not import world.",
      "src/edit/paint/a.ts: edit may not import objects.",
      "src/new/a.ts: new/a.ts has no row in the table of imports.",
      "src/render/a.ts: render may not import render/webgl.",
      "src/render/overview/bare.ts: render/overview may not import node:*.",
      "src/render/overview/cli.ts: render/overview may not import cli.",
      "src/render/overview/fs.ts: render/overview may not import node:*.",
      "src/world/a.ts: world may not import render.",
      "viewer/main.ts: ../viewer may not import ../editor.",
    ],
  });
});

test("it accepts what the table allows, other packages, and anything in a test", () => {
  expect(
    complaintsOf({
      "src/cli/a.ts": use("node:fs"),
      "src/core/a.test.ts": use("../world/world.ts"),
      "src/edit/paint/a.ts": use("../history/history.ts"),
      "src/formats/a.ts": use("valibot"),
      "src/render/overview/a.ts": use("../scene.ts"),
      "viewer/main.ts": use("tilewright/webgl"),
    }),
  ).toEqual({ status: 0, said: [] });
});

test("it refuses a table that has a cycle", () => {
  const config = CONFIG.replace('"core": ""', '"core": "grid"');
  expect(complaintsOf({ "src/core/a.ts": use("../grid/grid.ts") }, config)).toEqual({
    status: 1,
    said: [expect.stringContaining("core names grid, which is not above it")],
  });
});
