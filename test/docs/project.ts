import { cpSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { loadMap, ObjectLayer, saveMap, TileLayer } from "tilewright";
import { tilewright } from "tilewright/vite";
import { build, preview } from "vite";
import { onTestFinished } from "vitest";
import { sharedBrowser } from "../support/browser.ts";
import { ROOT } from "../support/command.ts";
import { folderWith } from "../support/folder.ts";
import { GIVEN_TYPES } from "./programs.ts";

/** A project with the built package, some programs, and the files that the manual's name. */
export async function project(codes) {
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
        jsx: "react-jsx",
        skipLibCheck: true,
        noEmit: true,
      },
      include: ["*.ts", "*.tsx"],
    },
    "givens.d.ts": GIVEN_TYPES,
    "givens.js": readFileSync(new URL("givens.js", import.meta.url)),
    ...Object.fromEntries(
      Object.entries(codes).map(([name, code]) => [
        `${name}.${code.includes('from "react"') ? "tsx" : "ts"}`,
        code,
      ]),
    ),
    "index.html": `<canvas></canvas><div id="root"></div><script type="module">
      const programs = import.meta.glob("./*.browser.{ts,tsx}");
      const file = "./" + location.search.slice(1) + ".ts";
      await (programs[file] ?? programs[file + "x"])();
      requestAnimationFrame(() => requestAnimationFrame(() => (document.title = "done")));</script>`,
    "public/overland.world": {
      type: "world",
      maps: [{ fileName: "town.tmx", x: 0, y: 0, width: 512, height: 336 }],
    },
    "public/game.ldtk": caves,
    "public/hero.json": {
      frames: Array.from({ length: 4 }, (_, index) => ({
        filename: `hero ${index}.aseprite`,
        frame: { x: 16 * index, y: 0, w: 16, h: 24 },
      })),
      meta: { image: "hero.png", frameTags: [{ name: "walk", from: 0, to: 3 }] },
    },
  });
  mkdirSync(at("node_modules"));
  for (const name of readdirSync(`${ROOT}node_modules`))
    if (!name.startsWith("."))
      symlinkSync(`${ROOT}node_modules/${name}`, at(`node_modules/${name}`), "junction");
  symlinkSync(ROOT, at("node_modules/tilewright"), "junction");

  for (const name of ["tiles.png", "tiles.tsx", "two.ldtkl"])
    cpSync(`${ROOT}test/fixtures/harbour/${name}`, at(`public/${name}`));
  for (const name of [
    "town/town.json",
    "town/village.png",
    "common/hero.png",
    "terraces/terraces.tmj",
    "terraces/blocks.png",
    "terraces/props.png",
  ])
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

/** Builds and serves a project. Gives its URL, and a browser context to open it in. */
export async function serve(at) {
  const config = {
    root: at(),
    configFile: false,
    logLevel: "silent",
    plugins: [tilewright()],
    // StrictMode does nothing in React's production build.
    define: { "process.env.NODE_ENV": '"development"' },
    build: { minify: false },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  onTestFinished(() => server.close());
  const context = await (await sharedBrowser()).newContext();
  onTestFinished(() => context.close());
  return { context, url: server.resolvedUrls.local[0] };
}

/** Opens a page that has run one program to its end. `faults` gathers its errors, and what WebGL and React complain of. */
export async function openProgram(code) {
  const { context, url } = await serve(await project({ "main.browser": code }));
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", ({ message }) => faults.push(message));
  page.on("console", (message) => {
    if (
      ["error", "warning"].includes(message.type()) &&
      !/favicon|GPU stall/.test(message.location().url + message.text())
    )
      faults.push(message.text());
  });
  await page.goto(`${url}?main.browser`);
  await page.waitForFunction(() => document.title === "done");
  return { page, faults };
}
