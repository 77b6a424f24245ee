import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { publint } from "publint";
import { expect, test } from "vitest";
import { REPORT_FILE, writeReport } from "../tools/api-report/report.ts";
import { bundle } from "../tools/browser/serve-page.ts";
import { measureDownload } from "../tools/page-size/measure.ts";
import { ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";

/** A project that has the built package installed. */
function project(files) {
  const at = folderWith({ "package.json": { type: "module" }, ...files });
  mkdirSync(at("node_modules"));
  symlinkSync(ROOT, at("node_modules/tilewright"), "junction");
  return at;
}

test("publint finds nothing wrong", async () => {
  expect((await publint({ pkgDir: ROOT, level: "warning", pack: false })).messages).toEqual([]);
});

test("the public API is as its report lists it; after a change on purpose, `npm run api` writes that again", async () => {
  expect(await writeReport()).toBe(readFileSync(REPORT_FILE, "utf8"));
});

test("in Node, the package's root reads from disk", () => {
  const at = project({
    "main.js":
      'import { loadMap } from "tilewright"; console.log((await loadMap(process.argv[2])).layers[0].name);',
  });
  expect(
    spawnSync(process.execPath, [at("main.js"), `${ROOT}examples/town/town.json`], { encoding: "utf8" }),
  ).toMatchObject({ stdout: "Ground\n", stderr: "" });
});

test("the published types check on their own, under the strictest settings", () => {
  const at = project({
    "tsconfig.json": {
      compilerOptions: {
        strict: true,
        exactOptionalPropertyTypes: true,
        module: "nodenext",
        target: "es2022",
        types: [],
        noEmit: true,
      },
    },
    "main.ts": `import { Camera, encodeMap, loadMap, loadWorld, saveMap, Sprite, TileLayer } from "tilewright";
      import { diffMaps, linkLayer, mergeMaps } from "tilewright/edit";
      import { createCanvasRenderer } from "tilewright/canvas";
      import { createCollision, findPath, SideMover } from "tilewright/collision";
      import { DebugOverlay } from "tilewright/debug";
      import { renderPng } from "tilewright/node";
      import { createWebGLRenderer } from "tilewright/webgl";
      const map = await loadMap("town.tmx");
      map.addLayer(new TileLayer("Paths", { opacity: 0.5 })).set(0, 0, map.width);
      linkLayer(map, map.tileLayer("Ground")).link = undefined;
      await saveMap(mergeMaps(map, map, await loadMap(await encodeMap(map))).map, diffMaps(map, map)[0]?.layer);
      const canvas = document.createElement("canvas");
      for (const renderer of [createWebGLRenderer(canvas), createCanvasRenderer(canvas.getContext("2d")!)]) {
        renderer.draw(map, new Camera({ width: 1, height: 1 }), { background: map.backgroundColor });
      }
      const world = await loadWorld("overland.world", { margin: 64 });
      world.on("load", ({ entry, map }) => console.log(entry.name, map.width));
      await world.update(new Camera({ width: 1, height: 1 }));
      const collision = createCollision(map, { outside: ["left"] });
      new SideMover(collision, { x: 0, y: 0, width: 1, height: 1 }).move(1, findPath(collision, { col: 0, row: 0 }, { col: 1, row: 1 })!.length);
      await renderPng(map, { sprites: [new Sprite({ image: canvas, x: 1 })], overlays: [new DebugOverlay()] });`,
  });
  expect(
    spawnSync(process.execPath, [`${ROOT}node_modules/typescript/bin/tsc`, "-p", at()], { encoding: "utf8" }),
  ).toMatchObject({ stdout: "", status: 0 });
});

test("a page gets XML, the decompressors Tiled's objects and each other format only on demand, and no back end that it does not import", async () => {
  const at = folderWith({
    "main.js":
      'import * as all from "tilewright"; import * as webgl from "tilewright/webgl"; Object.assign(globalThis, all, webgl);',
  });
  const files = await bundle(at("main.js"));
  const eager = (name) =>
    [
      files.get(name),
      ...[...files.get(name).matchAll(/from"\.\/([^"]+)"/g)].map(([, other]) => files.get(other)),
    ].join("");
  const everything = [...files.values()].join("");
  for (const marker of [
    "Not valid XML",
    "checksum is wrong",
    "not Zstandard",
    "no such tile to animate",
    "inheritsgid",
    "wangtiles",
    "Get a fresh copy",
    "Nothing was written",
    "uses its own copy",
    "invalid repeat count",
  ]) {
    expect([marker, everything.includes(marker), eager("main.js").includes(marker)]).toEqual([
      marker,
      true,
      false,
    ]);
  }

  // Canvas2D is there only to draw a map that serves as an image. No other script imports it outright.
  const holding = (marker) => [...files.keys()].filter((name) => files.get(name).includes(marker));
  const [picture] = holding("it is an image within itself");
  expect([picture === "main.js", holding("destination-in")]).toEqual([false, [picture]]);
  expect([...holding(`from"./${picture}"`), ...holding(`import"./${picture}"`)]).toEqual([]);
  expect(everything.match(/import\(["`]\.\/[^"`]+/g).filter((call) => call.endsWith(picture))).toHaveLength(
    1,
  );
});

test("a page that opens no world gets none of the code for worlds", async () => {
  const codeFor = async (name) => {
    const at = folderWith({
      "main.js": `import { ${name} } from "tilewright"; import * as webgl from "tilewright/webgl"; Object.assign(globalThis, { ${name} }, webgl);`,
    });
    return (await bundle(at("main.js"))).values();
  };
  const marker = "This world has been destroyed";
  expect([...(await codeFor("loadWorld"))].join("")).toContain(marker);
  expect([...(await codeFor("loadMap"))].join("")).not.toContain(marker);
});

test("a page that draws Tiled JSON with WebGL2 downloads no more than it does today", async () => {
  // The target is 55 kB: see docs/performance.md. Lower this as the figure falls.
  expect((await measureDownload()).bytes).toBeLessThan(69_700);
});
