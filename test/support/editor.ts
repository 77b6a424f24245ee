import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { loadImage, loadMap, saveMap } from "tilewright";
import { applyPatch } from "tilewright/edit";
import { expect, onTestFinished } from "vitest";
import { EditorDriver } from "../../tools/browser/editor-driver.ts";
import { sharedBrowser } from "./browser.ts";
import { blocks, BLUE, GREEN, pngOf, RED } from "./canvas.ts";
import { startServer } from "./command.ts";
import { folderWith } from "./folder.ts";
import { Picture } from "./picture.ts";

export const eventually = (read) => expect.poll(read, { timeout: 15_000 });

/** Four columns and four rows: gid 1 is red, 2 green and 3 blue. */
export const SHEET = pngOf(
  blocks(
    Array.from({ length: 4 }, () => [RED, GREEN, BLUE, GREEN]),
    16,
  ),
);

/** An 8x6 Tiled map of empty layers. */
export function mapText({ layers = ["Ground"], more = "", orientation = "orthogonal", tileset } = {}) {
  const cells = Array(48).fill(0).join();
  const layerOf = (name, index) =>
    `<layer id="${index + 1}" name="${name}" width="8" height="6"><data encoding="csv">${cells}</data></layer>`;
  return `<map version="1.10" orientation="${orientation}" width="8" height="6" tilewidth="16" tileheight="${orientation === "isometric" ? 8 : 16}">
    ${tileset ?? `<tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16"><image source="tiles.png"/>${more}</tileset>`}
    ${layers.map(layerOf).join("")}</map>`;
}

export const TILESET =
  '<tileset name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>';

/** day.tmx and night.tmx, which share t.tsx. Each has a layer of its own, and night's Ground is linked to day's. */
export function dayAndNight() {
  const day = mapText({ layers: ["Ground", "Own"], tileset: '<tileset firstgid="1" source="t.tsx"/>' });
  const link = '<properties><property name="tilewright:link" type="file" value="day.tmx"/></properties>';
  return { "t.tsx": TILESET, "day.tmx": day, "night.tmx": day.replace("<data", `${link}<data`) };
}

/** Changes a map's files as another program would. */
export async function editOnDisk(file, change) {
  const map = await loadMap(file, { links: false });
  change(map);
  await saveMap(map);
}

/** Goes to another map of the list. */
export async function showMap(editor, name) {
  await editor.page.getByRole("region", { name: "Maps" }).getByRole("button", { name }).click();
  await editor.page.getByRole("heading", { name }).waitFor();
  await editor.ready();
}

/** A browser profile of its own, until the end of the test. A script's error fails the test. */
export async function newProfile(options) {
  const context = await (
    await sharedBrowser()
  ).newContext({ viewport: { width: 1280, height: 720 }, ...options });
  const errors = [];
  context.setDefaultTimeout(20_000);
  context.on("weberror", (error) => errors.push(error.error()));
  onTestFinished(async () => {
    await context.close();
    if (errors.length > 0) throw errors[0];
  });
  return context;
}

export async function openTab(context, url) {
  const page = await context.newPage();
  await page.goto(String(url));
  return new EditorDriver(page, [8, 6]);
}

/** Starts the editor on a folder of some files, by default one empty map. `place` is what the command is given. */
export async function openEditor(files = { "map.tmx": mapText() }, { place = "", ...options } = {}) {
  const at = typeof files === "function" ? files : folderWith({ "tiles.png": SHEET, ...files });
  const { url, stop } = await startServer("edit", at(place));
  const context = await newProfile(options);
  const editor = await openTab(context, url);
  /** Saves, and gives the map as the file now has it. */
  const saved = async (name = "map.tmx") => {
    await editor.save();
    return loadMap(at(name));
  };
  return { editor, page: editor.page, context, at, url, stop, saved };
}

/** A layer's gids as text, a line for each row. */
export function rowsOf(map, name = "Ground") {
  const text = Array.from(map.tileLayer(name).read(), (gid) =>
    gid === 0 ? "." : (gid % 2 ** 28).toString(36),
  ).join("");
  return text.match(new RegExp(`.{${map.width}}`, "g"));
}

/** The colour on the screen at a spot of the map. */
export async function colorAt(editor, spot) {
  const [x, y] = await editor.point(spot);
  const png = await editor.page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  return new Picture((await loadImage("shot", { read: async () => png })).pixels).at(0, 0);
}

/** What the browser's drafts hold, as maps, each with its file's name. A tileset is in a map of its own. */
export async function drafted(page) {
  const drafts = await page.evaluate(async () => {
    const wait = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    const stores = (await wait(indexedDB.open("tilewright project"))).transaction([
      "heads",
      "bases",
      "patches",
    ]);
    const read = async ({ id, ref }) => ({
      location: ref.location,
      base: Array.from(await wait(stores.objectStore("bases").get(id)), ([at, file]) => [
        at,
        file && [...file.bytes],
      ]),
      patches: await wait(stores.objectStore("patches").getAll(IDBKeyRange.bound([id], [id, []]))),
    });
    return Promise.all((await wait(stores.objectStore("heads").getAll())).map(read));
  });
  return Promise.all(
    drafts.map(async ({ location, base, patches }) => {
      const read = async (file) => Uint8Array.from(new Map(base).get(file) ?? readFileSync(file));
      const tilesets = [{ firstgid: 1, source: basename(location) }];
      const holder = { type: "map", infinite: true, tilewidth: 1, tileheight: 1, layers: [], tilesets };
      const map = await (location.endsWith(".tsx")
        ? loadMap(holder, { read, location: `${location}.tmj` })
        : loadMap(location, { read }));
      for (const patch of patches) applyPatch(map, patch);
      return [basename(location), map];
    }),
  );
}

/** Waits until the browser's drafts hold so many tiles. An earlier edit's draft may come first. */
export const untilKept = (page, tiles) =>
  eventually(async () => {
    const layers = (await drafted(page)).flatMap(([, map]) => map.allLayers());
    return layers.flatMap((layer) => [...(layer.read?.() ?? [])].filter(Boolean)).length;
  }).toBe(tiles);
