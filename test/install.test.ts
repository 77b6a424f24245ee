import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import {
  appendFileSync,
  cpSync,
  existsSync,
  readFileSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import path from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { loadImage } from "tilewright";
import { expect, onTestFinished, test } from "vitest";
import { openApp } from "./support/app.ts";
import { ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { AT_FULL_LENGTH } from "./support/length.ts";
import { openNewGame, playNewGame, PROBES } from "./support/new-game.ts";

const { devDependencies } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
// Left in, the settings that `npm test` passes down would steer the npm that is run here.
const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(?:npm_(?:package|lifecycle|config_local_prefix)|NODE_ENV|VITEST|GIT_)/i.test(name),
  ),
);

async function run(cwd, command, ...args) {
  const shell = process.platform === "win32" && command.startsWith("np");
  const done = promisify(execFile)(command, args, { cwd, env, shell });
  return (await done.catch((error) => Promise.reject(new Error(error.message + error.stdout)))).stdout;
}

/** Starts a script that serves a page, and gives the URL that it prints. */
async function serve(cwd, script, ...args) {
  const child = spawn(process.execPath, [`node_modules/${script}`, ...args], {
    cwd,
    env: { ...env, NO_COLOR: "1" },
  });
  const exited = once(child, "exit");
  onTestFinished(() => child.kill() && exited);
  for await (const text of child.stdout.iterator({ destroyOnReturn: false }))
    if (/http:\S+/.test(text)) return /http:\S+/.exec(text)[0];
  throw new Error(`${script} printed no URL.`);
}

const DRAW = `
  import { Camera } from "tilewright";
  import { createWebGLRenderer } from "tilewright/webgl";
  import loadTown from "./maps/town.json?map";

  export async function colorsDrawnOn(canvas: HTMLCanvasElement | OffscreenCanvas): Promise<number> {
    createWebGLRenderer(canvas).draw(await loadTown(), new Camera({ width: 200, height: 200, x: 200, y: 150 }));
    const copy = new OffscreenCanvas(200, 200).getContext("2d")!;
    copy.drawImage(canvas, 0, 0);
    return new Set(new Uint32Array(copy.getImageData(0, 0, 200, 200).data.buffer)).size;
  }`;
const options = { strict: true, target: "es2022", noEmit: true };
const PROJECT = {
  "package.json": { type: "module" },
  "server.js": `
    import { loadMap } from "tilewright";
    import { createCollision, findPath } from "tilewright/collision";
    const collision = createCollision(await loadMap("maps/town.json"));
    console.log(collision.solidAt(100, 100), findPath(collision, { col: 14, row: 12 }, { col: 14, row: 14 }).length);`,
  "index.html": '<canvas></canvas><script type="module" src="main.ts"></script>',
  "draw.ts": DRAW,
  "worker.ts":
    'import { colorsDrawnOn } from "./draw.js"; postMessage(await colorsDrawnOn(new OffscreenCanvas(1, 1)));',
  "main.ts": `
    import { colorsDrawnOn } from "./draw.js";
    const inPage = await colorsDrawnOn(document.querySelector("canvas")!);
    new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }).onmessage = ({ data }) => {
      document.title = String(inPage > 30 && data === inPage);
    };`,
  "vite.config.js": `
    import { tilewright } from "tilewright/vite";
    export default { plugins: [tilewright()], worker: { format: "es", plugins: () => [tilewright()] } };`,
  "entries.ts": ["", "/webgl", "/canvas", "/debug", "/edit", "/collision", "/node"]
    .map((entry, index) => `export * as entry${index} from "tilewright${entry}";`)
    .join("\n"),
  "nodenext.json": {
    compilerOptions: { ...options, module: "nodenext", types: ["tilewright/client"] },
    include: ["*.ts"],
  },
  "bundler.json": {
    compilerOptions: {
      ...options,
      module: "esnext",
      moduleResolution: "bundler",
      types: ["tilewright/client"],
    },
    include: ["*.ts"],
  },
};

/** Each gives what `npm install` takes. They work on a copy, since packing builds again, under the other tests' feet. */
const SOURCES = {
  async "npm pack"(at) {
    for (const name of ["package.json", "README.md", "LICENSE", "client.d.ts", "dist", "docs"])
      cpSync(ROOT + name, at(name), { recursive: true });
    await run(at(), "npm", "pkg", "delete", "scripts.prepare");
    return at((await run(at(), "npm", "pack", "--silent")).trim());
  },
  async "a git URL"(at) {
    const files = (
      await run(ROOT, "git", "ls-files", "-z", "--cached", "--others", "--exclude-standard")
    ).split("\0");
    for (const name of files) if (name && existsSync(ROOT + name)) cpSync(ROOT + name, at(name));
    const author = [
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.invalid",
      "-c",
      "commit.gpgsign=false",
    ];
    for (const args of [["init"], ["add", "-A"], [...author, "commit", "-m", "Copy"]])
      await run(at(), "git", ...args);
    return `git+${pathToFileURL(at()).href}`;
  },
};

/** Makes a game with the package that a project has installed, and builds and plays it. */
async function tryTemplate(template, project) {
  const at = folderWith({});
  const [cwd, command] = [at(), "node_modules/tilewright/dist/cli/main.js"];
  await run(project, process.execPath, command, "new", cwd, "--template", template);
  expect(readFileSync(at(".gitignore"), "utf8")).toContain("node_modules");
  // A tileset among the code must not reach tsc either.
  cpSync(at("maps/village.tsx"), at("src/village.tsx"));

  if (AT_FULL_LENGTH) {
    await run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund");
    await run(cwd, "npm", "run", "build");
  } else {
    // Borrowing the packages saves an install.
    const { dependencies, devDependencies: tools } = JSON.parse(readFileSync(at("package.json"), "utf8"));
    const borrowed = path.join(project, "node_modules");
    for (const name of Object.keys({ ...dependencies, ...tools }))
      if (!existsSync(path.join(borrowed, name)))
        symlinkSync(`${ROOT}node_modules/${name}`, path.join(borrowed, name), "junction");
    symlinkSync(borrowed, at("node_modules"), "junction");
    await run(cwd, process.execPath, "node_modules/typescript/bin/tsc");
    // Phaser takes the longest by far to bundle and to start.
    if (template === "phaser") return;
  }

  appendFileSync(at("src/main.ts"), PROBES[template]);
  await run(cwd, process.execPath, "node_modules/vite/bin/vite.js", "build");
  const built = await openNewGame(await serve(cwd, "vite/bin/vite.js", "preview", "--host", "127.0.0.1"));
  await playNewGame(built);
  await built.close();
  if (!AT_FULL_LENGTH) return;

  const page = await openNewGame(await serve(cwd, "vite/bin/vite.js", "dev", "--host", "127.0.0.1"));
  await playNewGame(page);
  writeFileSync(at("maps/town.tmx"), readFileSync(at("maps/town.tmx"), "utf8").replace('"start"', '"moved"'));
  await page.waitForFunction(() => probe().map.objectLayer("Places").objects[0].name === "moved");
  expect(await page.evaluate(() => probe().hero.cell)).toMatchObject({ col: 13, row: 18 });
  await page.reload();
  expect(await page.getByRole("alert").textContent()).toContain('needs an object named "start"');
  await page.close();
}

// An install from git builds the package with all its tools, which takes twice as long as the rest.
test.for(AT_FULL_LENGTH ? Object.keys(SOURCES) : ["npm pack"])(
  "installed from %s into an empty project, all of it works with no Pixi, Matter or Rapier",
  { timeout: 600_000 },
  async (source) => {
    const at = folderWith(PROJECT);
    const cwd = at();
    for (const name of ["town.json", "village.png"])
      cpSync(`${ROOT}examples/town/${name}`, at(`maps/${name}`));
    const wanted = [await SOURCES[source](folderWith({})), `vite@${devDependencies.vite}`];
    await run(cwd, "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...wanted);
    expect(
      ["pixi.js", "matter-js", "@dimforge"].filter((name) => existsSync(at(`node_modules/${name}`))),
    ).toEqual([]);

    await run(cwd, "npx", "--no", "--", "tilewright", "render", "maps/town.json", "-o", "town.png");
    expect(await loadImage(at("town.png"))).toMatchObject({ width: 512, height: 336 });
    expect(await run(cwd, process.execPath, "server.js")).toBe("true 3\n");
    for (const config of ["nodenext.json", "bundler.json"])
      await run(cwd, process.execPath, `${ROOT}node_modules/typescript/bin/tsc`, "-p", config);
    await run(cwd, process.execPath, "node_modules/vite/bin/vite.js", "build");

    const page = await openApp(
      await serve(cwd, "tilewright/dist/cli/main.js", "edit", "maps/town.json", "--port", "0", "--no-open"),
    );
    await expect.poll(() => page.title(), { timeout: 60_000 }).toContain("town.json");
    for (const mode of ["preview", "dev"]) {
      await page.goto(await serve(cwd, "vite/bin/vite.js", mode, "--host", "127.0.0.1"));
      await expect.poll(() => page.title(), { timeout: 60_000 }).toBe("true");
    }
    await page.goto("about:blank");

    for (const template of Object.keys(PROBES)) await tryTemplate(template, cwd);
  },
);

test.runIf(AT_FULL_LENGTH)(
  "Jest runs it in both ways that the guide gives",
  { timeout: 300_000 },
  async () => {
    const guide = readFileSync(`${ROOT}docs/server.md`, "utf8").split("## Testing with Jest")[1];
    const [command, config] = Array.from(guide.matchAll(/```\w+\n([^`]+)\n```/g), ([, block]) => block);
    const check = `
    import { loadMap, saveMap } from "tilewright";
    import { createCollision } from "tilewright/collision";
    import { renderPng } from "tilewright/node";
    test.each(["town.tmx", "town.twmap"])("%s", async (name) => {
      await saveMap(await loadMap("town.json"), name);
      const map = await loadMap(name);
      expect(createCollision(map).solidAt(100, 100)).toBe(true);
      expect((await renderPng(map)).length).toBeGreaterThan(5000);
    });
    test("rare text", async () => {
      const latin = '<?xml version="1.0" encoding="ISO-8859-1"?><map class="é" width="1" height="1" tilewidth="1" tileheight="1" backgroundcolor="red"/>';
      expect(await loadMap(Buffer.from(latin, "latin1"))).toMatchObject({ className: "é", backgroundColor: "#ff0000" });
    });`;
    const at = folderWith({ "package.json": {}, "module.test.mjs": check, "script.test.js": check });
    for (const name of ["town.json", "village.png"]) cpSync(`${ROOT}examples/town/${name}`, at(name));
    const wanted = [await SOURCES["npm pack"](folderWith({})), "jest@30", "@babel/preset-env@7"];
    await run(at(), "npm", "install", "--prefer-offline", "--no-audit", "--no-fund", ...wanted);
    const passed = async (...args) => JSON.parse(await run(at(), ...args, "--json")).numPassedTests;

    expect(await passed(...command.split(" "), "module.test")).toBe(3);
    for (const name of ["town.tmx", "town.twmap"]) rmSync(at(name));
    writeFileSync(at("jest.config.json"), config);
    expect(await passed("npx", "--no", "--", "jest", "script.test")).toBe(3);
  },
);
