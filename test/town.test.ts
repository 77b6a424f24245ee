import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { loadImage } from "tilewright";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { RAMPS } from "../examples/town/art/palette.ts";
import { launchBrowser } from "../tools/browser/launch.ts";
import { ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { Picture } from "./support/picture.ts";

// What `npm start` runs after its setup, which would rebuild dist/ under the other tests.
const { scripts } = JSON.parse(readFileSync(`${ROOT}package.json`, "utf8"));
const START = ["--import", ...scripts.start.split(" && ").at(-1).split(" "), "--no-open"];
/** A window of this size shows the whole town, so the camera keeps still and a cell is `CELL` pixels wide. */
const WHOLE_TOWN = { width: 1024, height: 672 };
const CELL = 32;

let browser, server, url;
beforeAll(async () => {
  server = spawn(process.execPath, [...START, "--port", "0"], {
    cwd: ROOT,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const [line] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
  url = new URL(String(line).trim());
  browser = await launchBrowser();
});
afterAll(async () => {
  server.kill();
  await browser?.close();
});

const eventually = (read) => expect.poll(read, { timeout: 30_000 });
const countOf = (color, picture) =>
  Array.from({ length: picture.width * picture.height }).filter(
    (_, index) => picture.at(index % picture.width, index / picture.width) === color,
  ).length;

async function play(options, prepare) {
  const page = await browser.newPage(options);
  const errors = [];
  let loads = 0;
  page.on("pageerror", (error) => errors.push(error));
  page.on("load", () => loads++);
  onTestFinished(async () => {
    await page.close();
    if (errors.length > 0) throw errors[0];
    if (loads > 1) throw new Error("The page was reloaded.");
  });
  if (prepare) await page.addInitScript(prepare);
  await page.goto(url.href);
  const cell = () => page.locator("#cell").textContent();
  const reaches = (place) => eventually(cell).toBe(place);
  const shot = async (clip) => {
    const png = await page.screenshot({ clip });
    return new Picture((await loadImage("shot", { read: async () => png })).pixels);
  };
  /** Waits until the game has had time for a step, however slowly its frames come. */
  const linger = () =>
    page.evaluate(async () => {
      const frame = () => new Promise(requestAnimationFrame);
      for (let passed = 0, last = await frame(); passed < 250;) {
        const time = await frame();
        passed += Math.min(time - last, 100);
        last = time;
      }
    });
  await reaches("14, 12");
  return { page, cell, reaches, shot, linger };
}

// Each walk ends at something solid, so it doesn't matter how late a key is let go.
test("keys walk the hero until something solid is in the way", async () => {
  const { page, cell, reaches, linger } = await play({ viewport: { width: 480, height: 320 } });
  const { keyboard } = page;
  await keyboard.down("ArrowUp");
  await linger();
  expect(await cell()).toBe("14, 12"); // the fountain

  // The later key wins, and the earlier one takes over again.
  await keyboard.down("KeyD");
  await reaches("16, 12"); // the stall
  await keyboard.up("KeyD");
  await reaches("16, 8"); // the wall of the inn
  await linger();
  expect(await cell()).toBe("16, 8");

  // A key that is lost to a blur makes its one step, and Up, still held, no longer counts.
  await page.evaluate(() => {
    dispatchEvent(new KeyboardEvent("keydown", { code: "KeyS" }));
    dispatchEvent(new Event("blur"));
  });
  await reaches("16, 9");
  await linger();
  expect(await cell()).toBe("16, 9");
});

test("a click walks the hero round what is solid, and behind a treetop", async () => {
  const { page, cell, reaches, shot } = await play({ viewport: WHOLE_TOWN });
  const click = (col, row) => page.mouse.click((col + 0.5) * CELL, (row + 0.5) * CELL);
  const figureAt = (col, row) =>
    shot({ x: col * CELL, y: (row - 0.5) * CELL, width: CELL, height: 1.5 * CELL });
  const tunicAt = async (col, row) => countOf(RAMPS.blue[3], await figureAt(col, row));
  const treetop = await figureAt(2, 5);
  expect(await tunicAt(14, 12)).toBeGreaterThan(0);
  expect(await tunicAt(2, 7)).toBe(0);

  await click(2, 7);
  await reaches("2, 7"); // in front of the great oak
  await eventually(() => tunicAt(2, 7)).toBeGreaterThan(0);

  await click(2, 5);
  await reaches("2, 5"); // behind it
  expect(await tunicAt(2, 7)).toBe(0);
  expect((await figureAt(2, 5)).differences(treetop)).toBe(0);

  await click(4, 6); // a house, so the hero stops beside it
  await eventually(cell).toMatch(/^(3, 6|4, 5)$/);
});

test("on a phone with no WebGL2, a tap walks the hero, the canvas fits the screen, and debugging shows", async () => {
  const { page, reaches, shot } = await play(
    { viewport: { width: 320, height: 480 }, deviceScaleFactor: 2, hasTouch: true },
    () => {
      const canvases = HTMLCanvasElement.prototype;
      const getContext = Reflect.get(canvases, "getContext");
      canvases.getContext = function (kind, options) {
        return kind === "webgl2" ? null : getContext.call(this, kind, options);
      };
    },
  );
  const size = () => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
  expect(await size()).toEqual([640, 960]);
  // The hero starts in the middle of the screen.
  await page.touchscreen.tap(160, 240 + 2 * CELL);
  await reaches("14, 14");
  await page.setViewportSize({ width: 400, height: 300 });
  await eventually(size).toEqual([800, 600]);

  const outlines = async () => countOf("#ff3b30", await shot({ x: 100, y: 100, width: 200, height: 100 }));
  expect(await outlines()).toBe(0);
  await page.keyboard.press("KeyG");
  await eventually(outlines).toBeGreaterThan(100);
  await page.getByLabel("Debug").uncheck();
  await eventually(outlines).toBe(0);
});

test("the server keeps to 127.0.0.1 and to the repository, and says when its port is taken", async () => {
  const outside = folderWith({ "notes.txt": "notes" })("notes.txt");
  const status = async (path) => (await fetch(new URL(path, url))).status;
  expect(url.hostname).toBe("127.0.0.1");
  expect(await status("town.json")).toBe(200);
  expect(await status(`/@fs/${outside}`)).toBe(403);
  expect(
    spawnSync(process.execPath, [...START, "--port", url.port], {
      cwd: ROOT,
      encoding: "utf8",
      timeout: 30_000,
    }),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining("in use") });
});
