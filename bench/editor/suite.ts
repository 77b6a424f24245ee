// This is the real editor at 1280x720, with real pointer events. A stroke is 30 moves with two frames after each. Its
// cost is all of the page's main thread until its draft is stored and the minimap redrawn. A stall is how long the page
// does not answer while it fills 1024x1024 cells, or undoes that.

import { mkdtemp, copyFile, realpath, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { loadImage, loadMap, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { serveEditor } from "../../src/node/serve/edit-server.ts";
import { EditorDriver } from "../../tools/browser/editor-driver.ts";
import { launchBrowser } from "../../tools/browser/launch.ts";
import { showSpread, spreadOf, type Suite } from "../suite.ts";

const STROKES = 3;
const MOVES = 30;
/** Longer than the editor waits before it stores a draft and redraws its minimap, so that both are counted. */
const SETTLE_MILLISECONDS = 600;

/** A map whose Ground is noise, and whose Objects are 10% full. Its frontmost layer is empty. */
async function writeMap(folder: string, side: number): Promise<string> {
  const tileset = new Tileset({ image: await loadImage(path.join(folder, "tiles.png")), tileWidth: 16 });
  const map = new TileMap({ width: side, height: side, tilesets: [tileset] });
  for (const [name, share] of [
    ["Ground", 1],
    ["Objects", 0.1],
    ["Overhead", 0],
  ] as const) {
    const hash = (index: number): number => Math.imul(index ^ (index >>> 7), 0x9e3779b1) >>> 0;
    const gids = Uint32Array.from({ length: side * side }, (_, index) =>
      hash(index) / 2 ** 32 < share ? 2 + (hash(index + 1) >>> 26) : 0,
    );
    map.addLayer(new TileLayer(name)).write(map.bounds!, gids);
  }
  const file = path.join(folder, `${side}.tmx`);
  await saveMap(map, file, { encoding: "zlib" });
  return file;
}

/** Opens a map in a new browser, at actual size. */
async function withEditor<T>(
  file: string,
  work: (editor: EditorDriver, centre: { x: number; y: number }) => Promise<T>,
): Promise<T> {
  const [server, browser] = [await serveEditor(path.dirname(file), file, {}, 0), await launchBrowser()];
  try {
    const editor = new EditorDriver(
      await browser.newPage({ viewport: { width: 1280, height: 720 } }),
      [0, 0],
    );
    await editor.page.goto(server.url);
    await editor.ready();
    await editor.press("Control+0");
    await editor.page.waitForTimeout(1500);
    const { x, y, width, height } = (await editor.page.locator(".stage").boundingBox())!;
    return await work(editor, { x: x + width / 2, y: y + height / 2 });
  } finally {
    await browser.close();
    await server.close();
  }
}

/** Milliseconds of the page's main thread for a stroke and all that follows from it: the first, and the mean of the rest. */
function measureStrokes(file: string): Promise<{ first: number; later: number }> {
  return withEditor(file, async (editor, { x, y }) => {
    const { page } = editor;
    const session = await page.context().newCDPSession(page);
    await session.send("Performance.enable", { timeDomain: "threadTicks" });
    const clock = async (): Promise<number> =>
      (await session.send("Performance.getMetrics")).metrics.find(({ name }) => name === "TaskDuration")!
        .value * 1000;
    const costs = [];
    for (let stroke = 0; stroke <= STROKES; stroke++) {
      const start = await clock();
      await page.mouse.move(x - 240, y - 200 + stroke * 48);
      await page.mouse.down();
      for (let move = 1; move <= MOVES; move++) {
        await page.mouse.move(x - 240 + move * 16, y - 200 + stroke * 48);
        await editor.frame();
      }
      await page.mouse.up();
      await page.waitForTimeout(stroke === 0 ? 4000 : SETTLE_MILLISECONDS);
      costs.push((await clock()) - start);
    }
    return { first: costs[0]!, later: costs.slice(1).reduce((sum, cost) => sum + cost) / STROKES };
  });
}

/** The longest that the page went without answering, in milliseconds, over a fill of a whole layer and over its undo. */
function measureFill(file: string, check: boolean): Promise<{ fill: number; undo: number; filled: boolean }> {
  return withEditor(file, async (editor, { x, y }) => {
    const { page } = editor;
    await editor.layer("Overhead").click();
    await editor.press("f");
    await page.evaluate(`let last = performance.now();
      setInterval(() => { window.longest = Math.max(window.longest, performance.now() - last); last = performance.now(); }, 4)`);
    const longestOver = async (action: () => Promise<void>): Promise<number> => {
      await page.evaluate("window.longest = 0");
      await action();
      await page.waitForTimeout(2000);
      return page.evaluate<number>("window.longest");
    };
    const fill = await longestOver(() => page.mouse.click(x, y));
    const undo = await longestOver(() => editor.press("Control+z"));
    if (!check) return { fill, undo, filled: true };
    await editor.press("Control+y");
    await editor.save();
    return { fill, undo, filled: (await loadMap(file)).tileLayer("Overhead").read().every(Boolean) };
  });
}

/** What a stroke costs in the real editor on a small map and on a large one, and whether a huge fill freezes it. */
export const editor: Suite = async ({ rounds }) => {
  console.error("Editor");
  const folder = await realpath(await mkdtemp(path.join(tmpdir(), "tilewright-bench-")));
  await copyFile(new URL("../../examples/town/village.png", import.meta.url), path.join(folder, "tiles.png"));
  const [small, large, million] = [
    await writeMap(folder, 64),
    await writeMap(folder, 2048),
    await writeMap(folder, 1024),
  ];
  const runs: (Record<"small" | "large", { first: number; later: number }> & {
    fill: number;
    undo: number;
    filled: boolean;
  })[] = [];
  for (let round = 1; round <= rounds; round++)
    runs.push({
      small: await measureStrokes(small),
      large: await measureStrokes(large),
      ...(await measureFill(million, round === rounds)),
    });
  await rm(folder, { recursive: true });

  const strokes = (["later", "first"] as const).map((key) => {
    const [a, b] = [spreadOf(runs.map((run) => run.small[key])), spreadOf(runs.map((run) => run.large[key]))];
    return {
      measure: key === "later" ? "A stroke" : "The first stroke",
      small: a,
      large: b,
      ratio: b.median / a.median,
    };
  });
  const stalls = (["fill", "undo"] as const).map((key) => ({
    measure: `Longest stall, ${key}`,
    million: spreadOf(runs.map((run) => run[key])),
  }));
  return {
    rows: [...strokes, ...stalls],
    table: [
      ["Milliseconds", "64x64", "2048x2048", "Ratio", "A million cells"],
      ...strokes.map((row) => [
        row.measure,
        showSpread(row.small),
        showSpread(row.large),
        row.ratio.toFixed(2),
        "",
      ]),
      ...stalls.map((row) => [row.measure, "", "", "", showSpread(row.million)]),
    ],
    faults: runs.every(({ filled }) => filled) ? [] : ["The fill left cells empty."],
  };
};
