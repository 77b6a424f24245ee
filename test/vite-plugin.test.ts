import { readdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { loadTileset } from "tilewright";
import { tilewright } from "tilewright/vite";
import { build, createLogger, createServer, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { sourceAliases } from "../tools/source-aliases.ts";
import { rule, ruled } from "./fixtures/ldtk/rules.ts";
import { openApp } from "./support/app.ts";
import { solidFrames } from "./support/aseprite.ts";
import { blocks, BLUE, GREEN, pngOf, RED, WHITE } from "./support/canvas.ts";
import { ROOT } from "./support/command.ts";
import { csvLayer, TILESET, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { ldtkWorlds } from "./support/world.ts";

const mapOf = (cells) => tmx(`<tileset firstgid="1" source="../art/t.tsx"/>${csvLayer(cells)}`);
const layered = (layer) => ({
  tileWidth: 16,
  tileHeight: 16,
  mapWidth: 2,
  mapHeight: 2,
  tilesetSrc: "/sheets/é #1.png",
  layers: [layer],
});
const caveOf = (values, id) =>
  ruled([rule(1, [1], [[id]]), rule(2, [2], [[3]], { breakOnMatch: false })], {
    width: 2,
    height: 2,
    values,
  });
const FILES = {
  "index.html": '<script type="module" src="src/main.js"></script>',
  "src/maps/a.TMX": mapOf("1,1,1,2"),
  "src/art/t.tsx": '<tileset tilewidth="16" tileheight="16"><image source="t.png"/></tileset>',
  "src/art/t.png": pngOf(blocks([[RED, GREEN]], 16)),
  "src/maps/day.json": layered({ name: "Ground", data: [1, 0, 0, 1] }),
  "src/maps/night.json": layered({ name: "Ground", link: "day.json" }),
  "public/sheets/é #1.png": pngOf(blocks([[BLUE]], 16)),
  "src/maps/meta.tmx": tmx(`${TILESET.replace("tiles.png", "a.TMX")}${csvLayer("4,0,2,0")}`),
  "src/maps/ase.tmx": tmx(`${TILESET.replace("tiles.png", "../art/s.ase")}${csvLayer("0,1,0,0")}`),
  "src/maps/ase.ldtk": JSON.stringify(ldtkWorlds())
    .replace("tiles.png", "../art/s.ase")
    .replace('"src":[0,0]', '"src":[16,0]'),
  "src/art/s.ase": solidFrames(16, BLUE, GREEN),
  "src/main.js": `
    import { encodeMap } from "tilewright";
    import { createCanvasRenderer } from "tilewright/canvas";
    import { copyMap } from "${ROOT}src/edit/copy-map.ts";
    import loadA from "./maps/a.TMX";
    import loadNight from "./maps/night.json?map";
    import loadLevel from "${ROOT}test/fixtures/harbour/caves.ldtk?level=Two&map";
    import loadMeta from "./maps/meta.tmx";
    import loadAse from "./maps/ase.tmx";
    import loadFrames from "./maps/ase.ldtk?map";
    const maps = { a: await loadA(), night: await loadNight(), level: await loadLevel() };
    Object.assign(maps, { meta: await loadMeta(), ase: await loadAse(), frames: await loadFrames() });
    maps.a.layers[0].set(1, 0, 0);
    // As a Phaser scene does.
    maps.a.onCopy?.((maps.copy = copyMap(maps.a)));
    maps.saved = await loadA({ saved: await encodeMap(maps.a) });
    // Saved when Ground was the second layer, and there was a Roof.
    const saved = { v: 1, cells: { "t2:Ground": [[1, 0, 0, "#1"]], "t1:Roof": [[0, 1, 0, "#1"]] } };
    window.warnings = [];
    maps.patched = await loadNight({ saved, onWarning: ({ message }) => warnings.push(message) });
    window.level = maps.level.properties.get("ldtk:identifier");
    window.colorsOf = (name) => {
      const context = new OffscreenCanvas(2, 2).getContext("2d");
      createCanvasRenderer(context).drawMap(maps[name], { scale: 1 / 16 });
      return [0, 1, 2, 3].map((at) => context.getImageData(at & 1, at >> 1, 1, 1).data.slice(0, 3).join()).join(" ");
    };`,
};
const [R, G, B, W, NONE] = ["255,0,0", "0,255,0", "0,0,255", "255,255,255", "0,0,0"];

const configFor = (at) => ({
  root: at(),
  configFile: false,
  cacheDir: at(".vite"),
  logLevel: "silent",
  plugins: [tilewright()],
  resolve: { alias: sourceAliases("browser") },
  server: { host: "127.0.0.1", port: 0, fs: { allow: [at(), ROOT] } },
  preview: { host: "127.0.0.1", port: 0 },
  // Reading XML in the page needs these, which hold CommonJS. An installed package is bundled whole.
  optimizeDeps: {
    noDiscovery: true,
    include: ["@rgrove/parse-xml", "@exodus/bytes/encoding.js", "encoding-sniffer/sniffer"],
  },
});

async function watching(server) {
  onTestFinished(() => server.close());
  const page = await openApp(server.resolvedUrls.local[0]);
  const shows = (name) =>
    expect.poll(() => page.evaluate((key) => window.colorsOf?.(key).split(" "), name).catch(() => {}), {
      timeout: 60_000,
    });
  return { page, shows };
}

test("a build ships each map as .twmap with its images, under any base, and names nothing of this machine", async () => {
  const at = folderWith(FILES);
  await build({ ...configFor(at), base: "/games/one/" });
  const assets = readdirSync(at("dist/assets"));
  expect(
    assets
      .filter((name) => !name.endsWith(".js"))
      .map((name) => name.replace(/.*\./, ""))
      .toSorted(),
  ).toEqual(["TMX", "ase", "png", "png", "png", "tsx", ...Array(6).fill("twmap")]);
  for (const name of assets) expect(readFileSync(at(`dist/assets/${name}`), "latin1")).not.toContain(at());

  const { page, shows } = await watching(await preview({ ...configFor(at), base: "/games/one/" }));
  await shows("a").toEqual([R, NONE, R, G]);
  await shows("saved").toEqual([R, NONE, R, G]);
  await shows("night").toEqual([B, NONE, NONE, B]);
  await shows("patched").toEqual([B, B, NONE, B]);
  expect(await page.evaluate(() => window.warnings)).toEqual([
    expect.stringMatching(/night\.json: Part of the saved game no longer fits: layer "Roof"/),
  ]);
  await shows("meta").toEqual([G, NONE, R, NONE]);
  await shows("ase").toEqual([NONE, B, NONE, NONE]);
  await shows("frames").toEqual([G, NONE, NONE, NONE]);
  expect(await page.evaluate(() => window.level)).toBe("Two");
});

test("a build publishes no file that a map names as its image and that is none", async () => {
  const sheet = FILES["src/art/t.tsx"].replace("t.png", "../../keys.txt");
  const at = folderWith({
    ...FILES,
    "src/art/t.tsx": sheet,
    "keys.txt": "password",
    "src/main.js": 'import a from "./maps/a.TMX"; a();',
  });
  await build(configFor(at));
  const shipped = readdirSync(at("dist/assets")).filter((name) => !name.endsWith(".js"));
  expect(shipped).toEqual([expect.stringMatching(/\.twmap$/)]);
});

test("a broken map fails the build, naming the file, the line and the cause", async () => {
  const at = folderWith({ ...FILES, "src/maps/a.TMX": mapOf("1,1,1") });
  await expect(build(configFor(at))).rejects.toThrow(/a\.TMX:\d+: .* has 3 cells/);
});

test("an imported level follows its rules, and a save that changes them is swapped in", async () => {
  const at = folderWith({
    "index.html": FILES["index.html"],
    "src/cave.ldtk": caveOf([1, 0, 0, 1], 0),
    "src/tiles.png": pngOf(
      blocks(
        Array.from({ length: 4 }, () => [RED, GREEN, BLUE, WHITE]),
        16,
      ),
    ),
    "src/main.js": `
      import { createCanvasRenderer } from "tilewright/canvas";
      import { followRules } from "tilewright/edit";
      import loadCave from "./cave.ldtk?map";
      const maps = (window.maps = { cave: await loadCave() });
      maps.cave.backgroundColor = "#000000";
      followRules(maps.cave);
      maps.cave.tileLayer("Walls").set(1, 0, 2);
      ${FILES["src/main.js"].slice(FILES["src/main.js"].indexOf("window.colorsOf"))}`,
  });
  symlinkSync(`${ROOT}node_modules`, at("node_modules"), "junction");
  const { page, shows } = await watching(await (await createServer(configFor(at))).listen());
  await shows("cave").toEqual([R, W, NONE, R]);
  await page.evaluate(() => (window.isSamePage = true));

  writeFileSync(at("saving.tmp"), JSON.stringify(caveOf([1, 0, 1, 0], 1)));
  renameSync(at("saving.tmp"), at("src/cave.ldtk"));
  await shows("cave").toEqual([G, W, G, NONE]);
  await page.evaluate(() => window.maps.cave.tileLayer("Walls").set(0, 0, 0));
  await shows("cave").toEqual([NONE, W, G, NONE]);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);
});

test("in development a save is swapped into the running game, which keeps its own edits", async () => {
  const at = folderWith(FILES);
  symlinkSync(`${ROOT}node_modules`, at("node_modules"), "junction");
  const server = await (await createServer(configFor(at))).listen();
  const { page, shows } = await watching(server);
  const save = (name, content) => {
    writeFileSync(at("saving.tmp"), content);
    renameSync(at("saving.tmp"), at(name));
  };
  await shows("a").toEqual([R, NONE, R, G]);
  await page.evaluate(() => (window.isSamePage = true));

  save("src/maps/a.TMX", mapOf("2,1,1,2"));
  await shows("a").toEqual([G, NONE, R, G]);
  await shows("copy").toEqual([G, NONE, R, G]);
  save("src/maps/day.json", JSON.stringify(layered({ name: "Ground", data: [1, 1, 0, 0] })));
  await shows("night").toEqual([B, B, NONE, NONE]);
  save("src/art/t.png", pngOf(blocks([[WHITE, GREEN]], 16)));
  await shows("a").toEqual([G, NONE, W, G]);
  await shows("meta").toEqual([G, NONE, W, NONE]);
  save("src/art/s.ase", solidFrames(16, RED, WHITE));
  await shows("ase").toEqual([NONE, R, NONE, NONE]);
  await shows("frames").toEqual([W, NONE, NONE, NONE]);

  await shows("patched").toEqual([B, B, NONE, NONE]);

  // The second save comes once the first has been read, while Vite's watcher is deaf.
  server.watcher.once("change", () =>
    setTimeout(
      () => save("src/maps/day.json", JSON.stringify(layered({ name: "Ground", data: [0, 0, 1, 1] }))),
      35,
    ),
  );
  save("src/maps/day.json", JSON.stringify(layered({ name: "Ground", data: [1, 0, 0, 0] })));
  await shows("night").toEqual([NONE, NONE, B, B]);

  save("src/maps/a.TMX", "<map");
  await page.locator("vite-error-overlay").waitFor({ state: "attached" });
  save("src/maps/a.TMX", mapOf("1,1,1,1"));
  await shows("a").toEqual([W, NONE, W, W]);
  expect(await page.evaluate(() => window.isSamePage)).toBe(true);

  // A map's grid can't change in place.
  save("src/maps/a.TMX", mapOf("2,2,2,2").replace('tilewidth="16"', 'tilewidth="8"'));
  await expect
    .poll(() => page.evaluate(() => window.isSamePage).catch(() => true), { timeout: 30_000 })
    .toBe(undefined);
});

const harbour = (name) => readFileSync(`${ROOT}test/fixtures/harbour/${name}`);
/** Runs in Node and in the page. */
const factsOf = (tileset) =>
  JSON.stringify([
    [tileset.name, tileset.tileCount, tileset.tileWidth, tileset.transformations],
    [...tileset.tiles].map(([id, tile]) => [
      id,
      tile.properties.get("liquid"),
      tile.animation,
      tile.image?.width,
    ]),
    tileset.wangSets.map(({ name, colors, tiles }) => [name, colors.length, [...tiles]]),
    tileset.customTypes.map(({ name }) => name),
  ]);
const TILESET_FILES = {
  "index.html": FILES["index.html"],
  "src/game.tiled-project": harbour("harbour.tiled-project"),
  "src/tiles.tsx": harbour("tiles.tsx"),
  "src/tiles.png": pngOf(blocks([[RED]], 32)),
  "src/props.tsj": JSON.stringify({ type: "tileset", name: "props", tiles: [{ id: 3, image: "prop.png" }] }),
  "src/prop.png": pngOf(blocks([[BLUE]], 8)),
  "src/code.tsx": 'export const word: string = "code";',
  "src/main.js": `
    import { generateWorld, ObjectLayer } from "tilewright";
    import { createCanvasRenderer } from "tilewright/canvas";
    import { word } from "./code.tsx";
    import loadProps from "./props.tsj";
    import loadTiles from "./tiles.tsx?tileset";
    const warnings = [];
    const tilesets = [await loadTiles({ onWarning: ({ message }) => warnings.push(message) }), await loadProps()];
    const world = generateWorld({ tilesets, layers: ["Ground"], generate({ map }) {
      map.tileLayer("Ground").set(0, 0, 1);
      map.tileLayer("Ground").set(1, 1, 20);
    } });
    const maps = { piece: await world.load("0,0") };
    const spawn = maps.piece.addLayer(new ObjectLayer("Things")).addObject({ className: "Spawn" });
    window.seen = { word, warnings, lives: spawn.properties.get("lives"), facts: tilesets.map(${factsOf}) };
    ${FILES["src/main.js"].slice(FILES["src/main.js"].indexOf("window.colorsOf")).replace("1 / 16", "1 / 8")}`,
};

async function watchingTilesets(at, server) {
  const { page, shows } = await watching(server);
  await shows("piece").toEqual([R, NONE, NONE, B]);
  const facts = [await loadTileset(at("src/tiles.tsx")), await loadTileset(at("src/props.tsj"))].map(factsOf);
  expect(facts[0]).toMatch(/true,.*"duration":200.*"Shore".*"Spawn"/);
  expect(await page.evaluate(() => window.seen)).toEqual({ word: "code", warnings: [], lives: 3, facts });
  return { page, shows };
}

test("a build ships an imported tileset whole, with its images and its project's classes", async () => {
  const at = folderWith(TILESET_FILES);
  await build(configFor(at));
  for (const name of readdirSync(at("dist/assets")))
    expect(readFileSync(at(`dist/assets/${name}`), "latin1")).not.toContain(at());
  await watchingTilesets(at, await preview(configFor(at)));

  writeFileSync(at("src/props.tsj"), '{ "type": "map" }');
  await expect(build(configFor(at))).rejects.toThrow(/props\.tsj: This is not a Tiled tileset/);
});

test("in development an imported tileset follows its files, and says that an image is missing", async () => {
  const at = folderWith(TILESET_FILES);
  symlinkSync(`${ROOT}node_modules`, at("node_modules"), "junction");
  const errors = [];
  const server = await createServer({
    ...configFor(at),
    // Vite's scan for dependencies would stop at a tileset that it took for TypeScript.
    optimizeDeps: { include: configFor(at).optimizeDeps.include },
    customLogger: { ...createLogger("silent"), error: (message) => errors.push(message) },
  });
  const { page, shows } = await watchingTilesets(at, await server.listen());
  expect(errors).toEqual([]);
  const seen = () => expect.poll(() => page.evaluate(() => window.seen).catch(() => {}), { timeout: 30_000 });

  rmSync(at("src/tiles.png"));
  await seen().toMatchObject({ warnings: [expect.stringMatching(/tiles\.png.*there is no such file/)] });
  writeFileSync(at("src/tiles.png"), pngOf(blocks([[GREEN]], 32)));
  await shows("piece").toEqual([G, NONE, NONE, B]);
  writeFileSync(at("src/tiles.tsx"), String(harbour("tiles.tsx")).replace("Shore", "Beach"));
  await seen().toMatchObject({ facts: [expect.stringContaining("Beach"), expect.anything()] });
});
