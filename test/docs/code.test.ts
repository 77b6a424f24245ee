import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { loadMap, ObjectLayer, saveMap, TileLayer } from "tilewright";
import { tilewright } from "tilewright/vite";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { openApp } from "../support/app.ts";
import { ROOT } from "../support/command.ts";
import { folderWith } from "../support/folder.ts";
import { GIVEN_TYPES, programsOf } from "./programs.ts";

const programs = programsOf();
const named = (kind) => [...programs.keys()].filter((name) => name.endsWith(`.${kind}`));

/** A project with the built package, the manual's programs, and the files that those name. */
async function project() {
  const caves = JSON.parse(readFileSync(`${ROOT}test/fixtures/harbour/caves.ldtk`, "utf8"));
  const [level] = caves.levels;
  level.identifier = "Cave";
  caves.defs.layers[2].intGridValues.push({ value: 4, identifier: "spikes" });
  level.layerInstances.push({ ...level.layerInstances[2], __identifier: "Zones" });
  const at = folderWith({
    "package.json": { type: "module" },
    "tsconfig.json": {
      compilerOptions: {
        strict: true,
        module: "esnext",
        moduleResolution: "bundler",
        target: "es2023",
        types: ["node", "tilewright/client"],
        skipLibCheck: true,
        noEmit: true,
      },
      include: ["*.ts"],
    },
    "givens.d.ts": GIVEN_TYPES,
    "givens.js": readFileSync(new URL("givens.js", import.meta.url)),
    ...Object.fromEntries(Array.from(programs, ([name, code]) => [`${name}.ts`, code])),
    "index.html": `<canvas></canvas><script type="module">
      await import.meta.glob("./*.browser.ts")["./" + location.search.slice(1) + ".ts"]();
      requestAnimationFrame(() => requestAnimationFrame(() => (document.title = "done")));</script>`,
    "public/overland.world": {
      type: "world",
      maps: [{ fileName: "town.tmx", x: 0, y: 0, width: 512, height: 336 }],
    },
    "public/game.ldtk": caves,
  });
  mkdirSync(at("node_modules"));
  for (const name of readdirSync(`${ROOT}node_modules`))
    if (!name.startsWith("."))
      symlinkSync(`${ROOT}node_modules/${name}`, at(`node_modules/${name}`), "junction");
  symlinkSync(ROOT, at("node_modules/tilewright"), "junction");

  for (const name of ["tiles.png", "two.ldtkl"])
    cpSync(`${ROOT}test/fixtures/harbour/${name}`, at(`public/${name}`));
  for (const name of ["town/town.json", "town/village.png", "common/hero.png"])
    cpSync(`${ROOT}examples/${name}`, at(`public/${name.split("/")[1]}`));
  for (const name of ["cave.png", "tree.png", "sky.png"])
    cpSync(at("public/village.png"), at(`public/${name}`));
  const town = await loadMap(at("public/town.json"));
  town.addLayer(new TileLayer("Bridge"));
  town.addLayer(new ObjectLayer("Cellar")).addObject({ name: "gate", className: "Door" });
  town.tilesets[0].tileset.wangSets = (
    await loadMap(`${ROOT}test/fixtures/harbour/harbour.tmx`)
  ).tilesets[0].tileset.wangSets;
  for (const name of ["town.tmx", "world.twmap"]) await saveMap(town, at(`public/${name}`));
  cpSync(at("public"), at("maps"), { recursive: true });
  return at;
}

test("the manual's code compiles", async () => {
  const at = await project();
  expect(
    spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "-p", at()], { encoding: "utf8" }),
  ).toMatchObject({ stdout: "", status: 0 });
});

test.for(named("node"))("the code of %s runs", async (name) => {
  const at = await project();
  const { status, stderr } = spawnSync(process.execPath, ["--import", "tsx", at(`${name}.ts`)], {
    cwd: at("public"),
    encoding: "utf8",
  });
  expect({ status, stderr }).toEqual({ status: 0, stderr: "" });
});

test("the rest of the manual's code runs in a browser", async () => {
  const at = await project();
  const config = {
    root: at(),
    configFile: false,
    logLevel: "silent",
    plugins: [tilewright()],
    build: { minify: false },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  onTestFinished(() => server.close());
  const page = await openApp("about:blank");
  const failures = [];
  for (const name of named("browser")) {
    const failure = page.waitForEvent("pageerror").catch(() => {});
    await page.goto(`${server.resolvedUrls.local[0]}?${name}`, { waitUntil: "commit" });
    const error = await Promise.race([
      failure,
      page
        .waitForFunction(() => document.title === "done")
        .then(
          () => {},
          () => {},
        ),
    ]);
    if (error) failures.push(`${name}: ${error.message}`);
  }
  expect(failures).toEqual([]);
});
