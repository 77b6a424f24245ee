// The games, on a copy whose maps are edited: first while the game runs, and then it is loaded again.

import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { findObject, findObjects, loadMap, saveMap } from "tilewright";
import { resizeMap } from "tilewright/edit";
import { tilewright } from "tilewright/vite";
import { createServer } from "vite";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { sourceAliases } from "../tools/source-aliases.ts";
import { ROOT } from "./support/command.ts";
import { gamesSite } from "./support/games.ts";
import { AT_FULL_LENGTH } from "./support/length.ts";

const site = gamesSite({ allowErrors: true });
const root = realpathSync(mkdtempSync(`${tmpdir()}/tilewright-`));
let server;

beforeAll(async () => {
  const games = ["town", "caves", "terraces", "dunes"];
  for (const folder of [...games, "common"])
    cpSync(`${ROOT}examples/${folder}`, `${root}/${folder}`, { recursive: true });
  symlinkSync(`${ROOT}node_modules`, `${root}/node_modules`, "junction");
  server = await createServer({
    configFile: false,
    root,
    logLevel: "silent",
    cacheDir: `${root}/.vite`,
    plugins: [tilewright()],
    resolve: { alias: sourceAliases("browser") },
    server: { host: "127.0.0.1", port: 0, fs: { allow: [root, ROOT] } },
  });
  site.url = new URL((await server.listen()).resolvedUrls.local[0]);
});
afterAll(async () => {
  await server.close();
  rmSync(root, { recursive: true, force: true });
});

/** Changes a file, and waits for the server to notice. */
async function save(write) {
  const noticed = new Promise((resolve) => server.watcher.once("change", resolve));
  await write();
  await noticed;
}

/** Edits a map until the end of the test, or gives its file new text. Returns a function that undoes that. */
async function edit(name, change) {
  const file = `${root}/${name}`;
  const before = readFileSync(file);
  const undo = async () => {
    if (readFileSync(file).equals(before)) return;
    // The watcher drops a change that comes straight after another.
    await new Promise((resolve) => setTimeout(resolve, 100));
    await save(() => writeFileSync(file, before));
  };
  onTestFinished(undo);
  await save(async () => {
    if (typeof change === "string") return writeFileSync(file, change);
    const map = await loadMap(file);
    change(map);
    await saveMap(map, file, { force: true });
  });
  return undo;
}

/** Plays on, and gives the labels, or the error that the page shows. */
const seenIn = (page) => () =>
  page
    .evaluate(async () => {
      const labels = await playFrames(3, 1000 / 60);
      const error = document.querySelector("#error p");
      return error ? `Error: ${error.textContent}` : labels;
    })
    .catch(String);
const SOON = { timeout: 30_000 };

const area = (col, row, width = 1, height = 1) => ({ col, row, width, height });
const solid = (region) => (map) => map.tileLayer("Collision").fill(1, region);
const copyTile = (name, from, region) => (map) =>
  map.tileLayer(name).fill(map.tileLayer(name).get(from), region);
const drop = (name) => (map) => map.removeLayer(map.findLayer(name));
const remove = (query) => (map) =>
  findObjects(map, query).forEach(({ layer, source }) => layer.removeObject(source));
const resize = (region) => (map) => resizeMap(map, region);
const renameAll = (map) => map.allLayers().forEach((layer) => (layer.name += " 2"));
const all =
  (...changes) =>
  (map) =>
    changes.forEach((change) => change(map));
const moveStart = (to) => (map) => Object.assign(findObject(map, { name: "start" }).source, to);

const [TOWN, CAVES, TERRACES, DUNES] = [
  "town/town.json",
  "caves/caves.tmx",
  "terraces/terraces.tmj",
  "dunes/dunes.tmx",
];
/** A file, an edit, what the running game then shows, and what it shows on loading if that differs. */
const USUAL = [
  [TOWN, "the start and the elder are walled in", solid(area(12, 12, 4, 2)), /^16, 12 \| Find the lantern/],
  [
    CAVES,
    "the start is in rock, and each layer renamed",
    all(copyTile("Rock", { col: 0, row: 1 }, area(-1, -1, 3, 2)), renameAll, remove({ name: "view" })),
    /^-2, 0 \| Gems left: 3/,
  ],
  [TERRACES, "the start is solid", solid(area(8, 11, 3, 2)), /^9, 13 at 0 \| Stars left: 3/],
  [
    DUNES,
    "the start is in sand, and the coins are gone",
    all(copyTile("Ground", { col: 4, row: 22 }, area(3, 19, 3, 2)), remove({ className: "Coin" })),
    /^(2, 20|4, 18) \| Coins left: 0/,
  ],
];
const MORE = [
  [TOWN, "it is cropped", resize(area(0, 0, 12, 12)), /^1[01], 1[01] \| No "chest" in/],
  [TOWN, "its objects are deleted", drop("Objects"), /^14, 12 \| No "chest" in/],
  [TOWN, "its top layer is deleted", all(drop("Overhead"), solid(area(14, 12))), /^13, 12 /],
  [TOWN, "its layers are renamed", all(solid(area(14, 12)), renameAll), /^13, 12 \| Find/],
  [TOWN, "it is all solid", solid(), /^Error: .*town.json has nowhere to stand near cell \(14, 12\)/],
  [CAVES, "its gems are deleted", remove({ className: "Gem" }), /no object of class "Gem"/],
  [
    CAVES,
    "its objects are deleted",
    drop("Things"),
    /no object of class "Gem"/,
    /^Error: .*no object named "start"/,
  ],
  [
    CAVES,
    "its ground is deleted",
    all(...["Rock", "Earth", "Planks", "Water"].map(drop)),
    /^Error: .*no ground/,
  ],
  [TERRACES, "it is cropped", resize(area(0, 0, 9, 9)), /^8, 8 at 0 /],
  [
    TERRACES,
    "its start is a hole",
    (map) => map.tileLayer("Ground").fill(0, area(8, 11, 3, 2)),
    /^9, 13 at 0 /,
  ],
  [TERRACES, "its ground is deleted", drop("Ground"), /^Error: .*no floor to stand on/],
  [
    TERRACES,
    "its stars are deleted",
    all(remove({ className: "Star" }), renameAll),
    /no object of class "Star"/,
  ],
  [DUNES, "it is cropped", resize(area(0, 0, 30, 28)), /^4, 20 .*no object of class "Flag"/],
  [DUNES, "its objects are deleted", drop("Things"), /Coins left: 0/, /^Error: .*no object named "start"/],
  [
    DUNES,
    "its start is over spikes",
    all(moveStart({ x: 360, y: 300 }), remove({ className: "Coin" })),
    /Coins left: 0/,
    /^Error: .*over a hazard/,
  ],
];

test.each([...USUAL, ...(AT_FULL_LENGTH ? MORE : [])].map((each) => [...each, each[3]].slice(0, 5)))(
  "%s: %s",
  async (file, _, change, running, loaded) => {
    const { page } = await site.play(file.split("/")[0]);
    await edit(file, change);
    await expect.poll(seenIn(page), SOON).toMatch(running);
    await page.reload();
    await expect.poll(seenIn(page), SOON).toMatch(loaded);
  },
);

test("Town's door lets the hero out beside a cell that is solid, and not onto the shut-in doorstep", async () => {
  const { page, wait, hold } = await site.play("town", {
    viewport: { width: 1024, height: 672 },
    frame: 100,
  });
  await page.mouse.click(14.5 * 32, 7.5 * 32);
  await wait(/^6, 7 /);
  await edit(
    TOWN,
    all(solid(area(14, 8)), (map) => map.tileLayer("Objects").setData(26, 3, undefined)),
  );
  await expect.poll(seenIn(page), SOON).toMatch(/No "chest"/);
  expect(await hold(["ArrowDown"], /^1\d, /)).toMatch(/^1[35], 8 /);
  await hold(["ArrowDown"], /^1\d, 9 /);
});

test("a broken file is reported, and the game starts when it is mended", async () => {
  const { page } = await site.play("town");
  const undo = await edit("town/inn.json", "{ oops");
  await expect
    .poll(() => page.locator("vite-error-overlay .message").textContent(), SOON)
    .toContain("inn.json");
  await page.reload();
  await expect.poll(seenIn(page), SOON).toMatch(/^Error: The game did not load/);
  await undo();
  await expect.poll(seenIn(page), SOON).toMatch(/^14, 12 /);
});

test("an error in a frame is shown, and a save starts the game again", async () => {
  const { page } = await site.play("terraces");
  await page.evaluate(() => {
    window.devicePixelRatio = NaN;
    playFrames(1, 16).catch(reportError);
  });
  await expect.poll(() => page.getByRole("alert").textContent(), SOON).toContain("NaN");
  await edit(TERRACES, renameAll);
  await expect.poll(seenIn(page), SOON).toMatch(/^9, 12 at 0 /);
});
