import { spawnSync } from "node:child_process";
import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { loadMap, ObjectLayer, saveMap, TileLayer } from "tilewright";
import { tilewright } from "tilewright/vite";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { sharedBrowser } from "../support/browser.ts";
import { ROOT } from "../support/command.ts";
import { folderWith } from "../support/folder.ts";
import { GIVEN_TYPES, programsOf } from "./programs.ts";
import { runInBrowser, runInNode } from "./run-program.ts";

const programs = programsOf();
const named = (kind) => [...programs.keys()].filter((name) => name.endsWith(`.${kind}`));

/** A project with the built package, some programs, and the files that the manual's name. */
async function project(codes = Object.fromEntries(programs)) {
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
    ...Object.fromEntries(Object.entries(codes).map(([name, code]) => [`${name}.ts`, code])),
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

/** Builds and serves a project. Gives a function that runs one of its programs in a browser. */
async function site(at) {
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
  const context = await (await sharedBrowser()).newContext();
  onTestFinished(() => context.close());
  return (name, seconds) => runInBrowser(context, `${server.resolvedUrls.local[0]}?${name}`, seconds);
}

test("the manual's code compiles", async () => {
  const at = await project();
  expect(
    spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "-p", at()], { encoding: "utf8" }),
  ).toMatchObject({ stdout: "", status: 0 });
});

test.for(named("node"))("the code of %s runs", async (name) => {
  const at = await project();
  expect(runInNode(at(`${name}.ts`), at("public"))).toBeUndefined();
});

test("the rest of the manual's code runs in a browser", async () => {
  const run = await site(await project());
  const failures = [];
  for (const name of named("browser")) {
    const failure = await run(name);
    if (failure !== undefined) failures.push(`${name}: ${failure}`);
  }
  expect(failures).toEqual([]);
});

test("in Node, code fails if it throws, waits for ever or leaves a server open", async () => {
  const serving = `import { createServer } from "node:http";
    const server = createServer().listen(0, "127.0.0.1");
    await new Promise((resolve) => server.once("listening", resolve));`;
  const at = await project({
    "throws.node": 'throw new Error("Thrown.");',
    "waits.node": "await new Promise(() => {});",
    "serves.node": serving,
    "closes.node": `${serving} server.close();`,
  });
  const run = (name, seconds) => runInNode(at(`${name}.node.ts`), at(), seconds);
  expect([run("throws"), run("waits"), run("serves", 2), run("closes")]).toEqual([
    expect.stringContaining("Thrown."),
    expect.stringContaining("ended with 13"),
    "no end after 2 s",
    undefined,
  ]);
});

test("in a browser, code fails if it throws, waits for ever or loops for ever", async () => {
  const run = await site(
    await project({
      "throws.browser": 'throw new Error("Thrown.");',
      "waits.browser": "await new Promise(() => {});",
      "loops.browser": "for (;;);",
      "ends.browser": "await Promise.resolve();",
    }),
  );
  expect(await run("throws.browser")).toBe("Thrown.");
  expect(await run("waits.browser", 1)).toBe("no end after 1 s");
  expect(await run("loops.browser", 1)).toBe("no end after 1 s");
  expect(await run("ends.browser")).toBeUndefined();
});
