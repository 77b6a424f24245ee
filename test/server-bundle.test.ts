import { spawnSync } from "node:child_process";
import { mkdirSync, symlinkSync } from "node:fs";
import { buildSync } from "esbuild";
import { expect, test } from "vitest";
import { COMMAND_ENV, ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";

const ENTRIES = ["", "/canvas", "/collision", "/debug", "/edit", "/formats", "/node", "/project"];

/** It takes in every entry point, and runs each dependency that is loaded on demand. */
const SERVER = `
  import { encodeMap, loadImage, loadMap } from "tilewright";
  import { createCollision, findPath } from "tilewright/collision";
  import { renderPng } from "tilewright/node";
  ${ENTRIES.map((entry, index) => `import * as e${index} from "tilewright${entry}"; globalThis.e${index} = e${index};`).join("\n")}

  async function main() {
    const map = await loadMap(process.argv[2]);
    console.log(findPath(createCollision(map), { col: 14, row: 12 }, { col: 14, row: 14 }).length);
    for (const format of ["twmap", "tmx"])
      console.log((await loadMap(await encodeMap(map, { format }), { location: map.location })).width);
    console.log((await loadMap(process.argv[3])).width);
    const latin = '<?xml version="1.0" encoding="ISO-8859-1"?><map class="é" width="1" height="1" tilewidth="1" tileheight="1" backgroundcolor="red"/>';
    const { className, backgroundColor } = await loadMap(Buffer.from(latin, "latin1"));
    console.log(className, backgroundColor);
    const png = await renderPng(map);
    console.log(map.tilesets[0].tileset.image.pixels.width > 0, (await loadImage("png", { read: async () => png })).width);
  }
  main().catch((error) => console.log(error.message));`;

function link(at, name, target) {
  mkdirSync(at(`node_modules/${name}/..`), { recursive: true });
  symlinkSync(target, at(`node_modules/${name}`), "junction");
}

test.for([
  ["server.cjs", {}],
  ["server.mjs", { format: "esm" }],
  ["small.cjs", { minify: true }],
])("esbuild makes a %s that runs alone, and draws once Skia is beside it", ([name, options]) => {
  const project = folderWith({ "main.js": SERVER });
  link(project, "tilewright", ROOT);
  const deployed = folderWith({});
  const { warnings } = buildSync({
    entryPoints: [project("main.js")],
    outfile: deployed(name),
    bundle: true,
    platform: "node",
    ...options,
  });
  expect(warnings).toEqual([]);

  const run = () =>
    spawnSync(
      process.execPath,
      [name, `${ROOT}examples/town/town.json`, `${ROOT}test/fixtures/typed.jsonc`],
      {
        cwd: deployed(),
        env: COMMAND_ENV,
        encoding: "utf8",
      },
    );
  const loaded = "3\n32\n32\n3\né #ff0000\n";
  expect(run()).toMatchObject({
    stdout: `${loaded}Drawing in Node needs Skia. Run: npm install @napi-rs/canvas\n`,
    stderr: "",
  });
  link(deployed, "@napi-rs", `${ROOT}node_modules/@napi-rs`);
  expect(run()).toMatchObject({ stdout: `${loaded}true 512\n`, stderr: "" });
});
