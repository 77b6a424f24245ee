import { spawnSync } from "node:child_process";
import { encodeMap, findObject, findObjects, loadMap } from "tilewright";
import { describe, expect, onTestFinished, test } from "vitest";
import { RAMPS } from "../examples/art/kit/palette.ts";
import { sharedBrowser } from "./support/browser.ts";
import { ROOT } from "./support/command.ts";
import { folderWith } from "./support/folder.ts";
import { countOf, serveGames, START } from "./support/games.ts";

const site = serveGames();
const [UP, DOWN, LEFT, RIGHT] = ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"];
const COLLIDER = "#ff3b30";

describe("Town", () => {
  /** A window of this size shows the whole town, so the camera keeps still and a cell is `CELL` pixels wide. */
  const WHOLE_TOWN = { viewport: { width: 1024, height: 672 }, frame: 100 };
  const CELL = 32;
  const clickIn = (page) => (col, row) => page.mouse.click((col + 0.5) * CELL, (row + 0.5) * CELL);

  test("is played to its end, and the chest stays open", async () => {
    const { page, hold, wait, frames, shot, reload } = await site.play("town", WHOLE_TOWN);
    const click = clickIn(page);
    const cellAt = (col, row) => shot({ x: col * CELL, y: row * CELL, width: CELL, height: CELL });
    const [shut, byDay] = [await cellAt(26, 3), await cellAt(3, 10)];
    await click(12, 12);
    await wait(/^13, 12 .* No lantern, no festival/);
    await click(8, 9);
    await wait(/Kingfisher Inn/);
    await click(26, 3);
    await wait(/Take it to the inn \| You found/);

    expect(await reload()).toBe("14, 12 | Take it to the inn | ");
    expect((await cellAt(26, 3)).differences(shut)).toBeGreaterThan(100);
    await click(14, 7);
    await wait(/^6, 7 /);
    await hold([UP], /^6, 3 /);
    await hold([LEFT], 10);
    await page.keyboard.press("Space");
    expect(await frames(1)).toMatch(/^5, 3 \| See the elder \| The lantern!/);
    await page.keyboard.press(RIGHT);
    await hold([DOWN], /^14, [89] /);

    expect((await cellAt(3, 10)).rgba(9, 9)[0]).toBeLessThan(byDay.rgba(9, 9)[0] / 2);
    const brightest = async (col, row) => {
      const picture = await cellAt(col, row);
      return Math.max(
        ...Array.from({ length: CELL * CELL }, (_, at) => picture.rgba(at % CELL, Math.floor(at / CELL))[0]),
      );
    };
    // The road is lit by a lamp, and the hut's window glows in its own colour.
    expect(await brightest(9, 10)).toBeGreaterThan(160);
    expect(countOf(RAMPS.straw[5], await cellAt(29, 15))).toBeGreaterThan(10);
    expect(await brightest(3, 11)).toBeLessThan(70);
    await click(4, 11);
    await wait(/^4, 11 /);
    expect(await brightest(3, 11)).toBeGreaterThan(160); // by the hero's lantern
    await click(12, 12);
    await wait(/The festival is on! \| Look at it shine/);
    await Promise.all([page.waitForEvent("load"), page.getByText("Restart").click()]);
    expect(await reload()).toContain("Find the lantern");
  });

  test("keys walk the hero until something solid is in the way", async () => {
    const { page, frames, hold, wait } = await site.play("town", { frame: 100 });
    await page.keyboard.down(UP);
    expect(await frames(5)).toMatch(/^14, 12 /); // the fountain

    // The later key wins, and the earlier one takes over again.
    expect(await hold(["KeyD"], 10)).toMatch(/^16, 12 /); // the stall
    expect(await frames(15)).toMatch(/^16, 8 /); // the wall of the inn

    // A key that is lost to a blur makes its one step, and Up, still held, no longer counts.
    await page.evaluate(() => {
      dispatchEvent(new KeyboardEvent("keydown", { code: "KeyS" }));
      dispatchEvent(new Event("blur"));
    });
    expect(await wait(10)).toMatch(/^16, 9 /);
  });

  test("a click walks the hero round what is solid, and behind a treetop", async () => {
    const { page, wait, shot } = await site.play("town", WHOLE_TOWN);
    const click = clickIn(page);
    const figureAt = (col, row) =>
      shot({ x: col * CELL, y: (row - 0.5) * CELL, width: CELL, height: 1.5 * CELL });
    const tunicAt = async (col, row) => countOf(RAMPS.blue[3], await figureAt(col, row));
    const treetop = await figureAt(2, 5);
    expect([(await tunicAt(14, 12)) > 0, await tunicAt(2, 7)]).toEqual([true, 0]);

    await click(2, 7);
    await wait(/^2, 7 /); // in front of the great oak
    expect(await tunicAt(2, 7)).toBeGreaterThan(0);

    await click(2, 5);
    await wait(/^2, 5 /); // behind it
    expect([await tunicAt(2, 7), (await figureAt(2, 5)).differences(treetop)]).toEqual([0, 0]);

    await click(4, 6); // a house, so the hero stops beside it
    expect(await wait(20)).toMatch(/^(3, 6|4, 5) /);
  });

  test("on a phone with no WebGL2, a tap walks the hero, the canvas fits the screen, and debugging shows", async () => {
    const prepare = () => {
      const canvases = HTMLCanvasElement.prototype;
      const getContext = Reflect.get(canvases, "getContext");
      canvases.getContext = function (kind, options) {
        return kind === "webgl2" ? null : getContext.call(this, kind, options);
      };
    };
    const phone = { viewport: { width: 320, height: 480 }, deviceScaleFactor: 2, hasTouch: true };
    const { page, wait, shot } = await site.play("town", { ...phone, prepare });
    const size = () => page.locator("canvas").evaluate(({ width, height }) => [width, height]);
    expect(await size()).toEqual([640, 960]);
    // The hero starts in the middle of the screen.
    await page.touchscreen.tap(160, 240 + 2 * CELL);
    await wait(/^14, 14 /);
    await page.setViewportSize({ width: 400, height: 300 });
    await wait(1);
    expect(await size()).toEqual([800, 600]);

    const outlines = () =>
      wait(1).then(async () => countOf(COLLIDER, await shot({ x: 100, y: 100, width: 200, height: 100 })));
    expect(await outlines()).toBe(0);
    await page.keyboard.press("KeyG");
    expect(await outlines()).toBeGreaterThan(100);
    await page.getByLabel("Debug").uncheck({ force: true });
    expect(await outlines()).toBe(0);
  });
});

test("Caves is played to its end, up slopes and planks, through water and earth, and what is dug is restored", async () => {
  const { page, hold, wait, shot, reload } = await site.play("caves");
  const jump = async (landing) => {
    await hold(["Space"], 1);
    expect(await wait(14)).toMatch(landing);
  };
  await hold([RIGHT], /^11, -2 /);
  // The hero is near the middle, and the torch reddens the rock there. The gloom leaves it a red of at most 37.
  const picture = await shot();
  const redFrom = (left) =>
    Array.from({ length: 40 }, (_, x) => picture.rgba(left + x, 140)[0]).reduce((sum, red) => sum + red) / 40;
  expect(redFrom(200)).toBeGreaterThan(60);
  expect(redFrom(0)).toBeLessThan(45);
  await jump(/^11, -4 /);
  await jump(/^11, -6 /);
  await jump(/^11, -8 \| Gems left: 2/);
  await hold([DOWN], /^11, -2 /);

  await hold([RIGHT], /^23, /);
  await hold([DOWN], /Gems left: 1/);
  await hold([RIGHT, "Space"], /^29, /);
  expect(await hold([RIGHT], 20)).toMatch(/^30, 0 /);
  await hold([RIGHT, "KeyX"], /^38, 0 /);

  await page.waitForTimeout(200);
  expect(await reload()).toMatch(/^3[78], 0 \| Gems left: 1/);
  await hold([LEFT], /^32, 0 /);
  await hold([RIGHT], /^38, 0 /);
  await hold([DOWN, "KeyX"], /, 6 /);
  await hold([RIGHT], /^40, /);
  await hold([RIGHT, "Space"], /Gems left: 0 \| You found every gem/);

  await page.keyboard.press("KeyG");
  await wait(1);
  expect(countOf(COLLIDER, await shot())).toBeGreaterThan(100);
});

test("Caves takes a saved game that is a whole map, and goes on saving it as a patch", async () => {
  const map = await loadMap(`${ROOT}examples/caves/caves.tmx`);
  const [gem, ...others] = findObjects(map, { className: "Gem" });
  gem.layer.removeObject(gem.source);
  Object.assign(findObject(map, { name: "start" }).source, { x: others[0].x + 4, y: others[0].y + 8 });
  const prepare = `localStorage["tilewright-caves"] ??= "${(await encodeMap(map)).join()}"`;

  const { page, wait, reload } = await site.play("caves", { prepare });
  await wait(/Gems left: 1/);
  expect(await page.evaluate(() => localStorage["tilewright-caves"])).toMatch(/^\{"v":1,.{0,1500}$/);
  expect(await reload()).toContain("Gems left: 1");
});

test("Terraces is played to its end, under the bridge, up the stairs and over it, seen both ways", async () => {
  const { page, hold, wait, shot } = await site.play("terraces");
  // On the ground, up and right on the screen is towards row 0, and up and left towards column 0.
  await hold([UP, LEFT], /^7, 12 /);
  await hold([UP, RIGHT], /^7, 10 /);
  await hold([DOWN, RIGHT], /^8, 10 /);
  await hold([UP, RIGHT], /^8, 4 at 0 /);
  await hold([UP, LEFT], /Stars left: 2/);
  expect(await hold([UP, LEFT], 15)).toMatch(/^6, 4 at 0 /); // the terrace's wall
  await hold([DOWN, RIGHT], /^9, 4 at 0 /);
  expect(await hold([UP, RIGHT], /^9, 2 at 0 /)).toContain("Stars left: 2");

  const fromCorner = await shot();
  await page.keyboard.press("KeyV");
  await wait(1);
  expect((await shot()).differences(fromCorner)).toBeGreaterThan(50_000);
  await hold([DOWN], /^9, 10 /);
  await hold([RIGHT], /^14, 10 /);
  await hold([UP], /^14, 3 at 32 /);
  await hold([LEFT], /^7, 3 at 32 \| Stars left: 1/);
  await hold([LEFT], /^1, 3 at 40 /);
  await hold([UP], /at 48 \| Stars left: 0 \| You found every star/);

  await page.keyboard.press("KeyG");
  await wait(1);
  expect(countOf(COLLIDER, await shot())).toBeGreaterThan(100);
});

describe("Dunes", () => {
  // Phaser counts no frame as longer than this in a game's first seconds, and how many of those loading takes varies.
  const frame = 1000 / 60;
  const START_LABELS = "4, 20 | Coins left: 11 | ";

  test("is played to its end, over slopes and spikes, through a block and an awning, and restarts whole", async () => {
    const { page, hold, wait, shot } = await site.play("dunes", { frame });
    await page.keyboard.press("KeyH"); // The controls would cover the hero.
    const tunic = async () => countOf(RAMPS.blue[3], await shot({ x: 160, y: 150, width: 80, height: 70 }));
    const leap = (keys, landing) => hold([...keys, "Space"], 2).then(() => hold(keys, landing));
    const reachTemple = async () => {
      await hold([RIGHT], /^12, 18 \| Coins left: 9/);
      await hold([RIGHT], /^20, 20 /);
      await leap([RIGHT], /^27, 20 /);
    };
    const breakBlock = async () => {
      await hold([RIGHT], /^32, 20 /);
      await hold([RIGHT], 4);
      expect(await leap([], 34)).toMatch(/^32, 17 /); // up through the awning
      expect(await leap([], 13)).toMatch(/^32, 1[67] /); // stopped by the block
      await wait(5);
      await leap([], /^32, 14 /); // through the hole
    };
    await reachTemple();
    await hold([RIGHT], 4);
    const behindColumn = await tunic();
    await hold([RIGHT], /^29, /);
    expect([behindColumn, (await tunic()) > 0]).toEqual([0, true]);
    await breakBlock();
    await wait(6);
    await hold([RIGHT], /^42, 14 /);
    await hold([DOWN], /^42, 20 /);
    await hold([RIGHT], /^47, 20 /);
    await leap([RIGHT], /^59, 18 .* You reached the flag/);

    await page.getByText("Restart").click();
    expect(await wait(2)).toBe(START_LABELS);
    await reachTemple();
    await breakBlock();
  });

  test("on a phone, fingers run and jump at once, and spikes start it again", async () => {
    const phone = { viewport: { width: 321, height: 568 }, hasTouch: true, isMobile: true };
    const { page, wait, shot } = await site.play("dunes", { ...phone, frame });
    const fingers = await page.context().newCDPSession(page);
    const touch = async (type, ...names) => {
      const boxes = await Promise.all(names.map((name) => page.getByLabel(name).boundingBox()));
      const touchPoints = boxes.map(({ x, y }, id) => ({ x: x + 30, y: y + 30, id }));
      await fingers.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    for (const control of await page.locator("a, button, label").all()) {
      const { x, width, height } = await control.boundingBox();
      expect([Math.min(width, height) >= 44, x >= 0, x + width <= 321]).toEqual([true, true, true]);
    }
    await touch("touchStart", "Left");
    await wait(/^3, 20 /);
    await touch("touchMove", "Right");
    await wait(/^5, 20 /);
    await touch("touchStart", "Right", "Jump");
    await wait(/^6, 1\d /);
    await touch("touchEnd");
    const landed = await wait(35);
    expect(await wait(10)).toBe(landed);

    await touch("touchStart", "Right");
    await wait(/^21, 20 \| Coins left: 9/);
    expect(await wait(/^4, /)).toBe(START_LABELS);
    await touch("touchEnd");
    await wait(20);
    // Phaser's canvas is black wherever the map does not reach.
    expect(countOf("#000000", await shot())).toBe(0);
  });

  test.each([
    ["can't load", () => "AAAA", /^The map "dunes" did not load: dunes\/dunes.tmx/],
    [
      "has no start",
      async (bytes) => {
        const map = await loadMap(bytes, { location: `${ROOT}examples/dunes/dunes.tmx` });
        findObject(map, { name: "start" }).source.name = "";
        return Buffer.from(await encodeMap(map)).toString("base64");
      },
      /no object named "start"/,
    ],
  ])("says so on the page if its map %s", async (_, damage, message) => {
    const page = await (await sharedBrowser()).newPage({ viewport: { width: 400, height: 256 } });
    onTestFinished(() => page.close());
    // In development a map's module holds the map itself, before its images.
    await page.route(/tilewright-map:/, async (route) => {
      const module = await (await route.fetch()).text();
      const [packed] = /(?<=data:;base64,)[^"]+/.exec(module);
      const body = module.replace(packed, await damage(Buffer.from(packed, "base64")));
      await route.fulfill({ body, contentType: "text/javascript" });
    });
    await page.goto(new URL("dunes/", site.url).href);
    await expect.poll(() => page.locator("#error p").textContent(), { timeout: 30_000 }).toMatch(message);
  });
});

test("the front page shows the games, and leads to the viewer and the editor on their maps", async () => {
  const page = await site.visit("/");
  const colors = (canvas) =>
    new Set(new Uint32Array(canvas.getContext("2d").getImageData(0, 0, 600, 400).data.buffer)).size;
  for (const game of ["town", "caves", "terraces", "dunes", "delve"])
    await expect
      .poll(() => page.locator(`a[href="${game}/"] canvas`).evaluate(colors), { timeout: 30_000 })
      .toBeGreaterThan(20);

  const [editor] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByText("The editor").click(),
  ]);
  await expect.poll(() => editor.title(), { timeout: 30_000 }).toContain("town.json");
  await editor.close();
  await page.getByText("View caves.tmx").click();
  await expect.poll(() => page.locator("#facts").textContent(), { timeout: 30_000 }).toContain("infinite");
});

describe("by touch", () => {
  const PHONE = { viewport: { width: 320, height: 568 }, hasTouch: true, isMobile: true };

  /** Opens a game on a phone. `hold` keeps a finger on each of some buttons. */
  async function onPhone(name) {
    const game = await site.play(name, PHONE);
    const fingers = await game.page.context().newCDPSession(game.page);
    const hold = async (names, until) => {
      const touchPoints = [];
      for (const [id, label] of names.entries()) {
        const { x, y } = await game.page.getByRole("button", { name: label, exact: true }).boundingBox();
        touchPoints.push({ x: x + 22, y: y + 22, id });
      }
      await fingers.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints });
      const labels = await game.wait(until);
      await fingers.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      return labels;
    };
    return { ...game, hold };
  }

  /** The controls that are too small, off the screen or over another, both ways up, once the help is hidden and shown again. */
  async function misfits(page) {
    const boxesOf = (selector) =>
      page.locator(selector).evaluateAll((all) => all.map((each) => each.getBoundingClientRect().toJSON()));
    const meet = (a, b) =>
      a !== b && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const found = [];
    for (const [width, height] of [
      [568, 320],
      [320, 568],
    ]) {
      await page.setViewportSize({ width, height });
      // Twice, so that the timer which hides the help at first has no say.
      for (let taps = 0; taps < 2; taps++) await page.getByLabel("Controls").tap({ force: true });
      if (await page.locator("#hint").isVisible()) await page.getByLabel("Controls").tap({ force: true });
      expect(await page.locator("#hint").isVisible()).toBe(false);
      await page.getByLabel("Controls").tap({ force: true });
      const boxes = await boxesOf("header, #hint, #pad button");
      const isOff = (box) =>
        box.width === 0 || box.left < 0 || box.top < 0 || box.right > width || box.bottom > height;
      found.push(
        ...(await boxesOf("a, button, label")).filter((box) => Math.min(box.width, box.height) < 44),
        ...boxes.filter((box) => isOff(box) || boxes.some((other) => meet(box, other))),
      );
    }
    return found;
  }

  test("a tap on someone's head talks to them, and the inn has its fire", async () => {
    const { page, wait, shot } = await site.play("town", {
      viewport: { width: 1024, height: 672 },
      hasTouch: true,
      frame: 100,
    });
    await page.touchscreen.tap(12.5 * 32, 11.7 * 32);
    await wait(/No lantern, no festival/);
    await page.touchscreen.tap(14.5 * 32, 7.5 * 32);
    await wait(/^6, 7 /);
    await wait(1);
    // The inn is in the middle of the window.
    const hearth = { x: 512 + 1.5 * 32, y: 336 - 2.5 * 32, width: 64, height: 32 };
    expect(countOf(RAMPS.straw[5], await shot(hearth))).toBeGreaterThan(10);
    await page.touchscreen.tap(hearth.x + 48, hearth.y + 16);
    await wait(/The fire is warm/);
  });

  test.each(["town", "dunes"])("the controls of %s fit", async (name) => {
    expect(await misfits((await onPhone(name)).page)).toEqual([]);
  });

  test("Caves is played to its end", async () => {
    const { page, hold, wait } = await onPhone("caves");
    await hold(["Right"], /^11, -2 /);
    for (let jumps = 0; jumps < 3; jumps++) await hold(["Jump"], 1).then(() => wait(14));
    await hold(["Down"], /^11, -2 \| Gems left: 2/);
    await hold(["Right"], /^23, /);
    await hold(["Down"], /Gems left: 1/);
    await hold(["Right", "Jump"], /^29, /);
    await hold(["Right"], 20);
    await hold(["Right", "Dig"], /^38, 0 /);
    await hold(["Down", "Dig"], /, 6 /);
    await hold(["Right"], /^40, /);
    await hold(["Right", "Jump"], /You found every gem/);
    expect(await misfits(page)).toEqual([]);
  });

  test("Terraces is played to its end, and a drop onto a bush ends on the ground", async () => {
    const { page, hold, wait } = await onPhone("terraces");
    await hold(["Up and left"], /^8, 12 /);
    await hold(["Up and right"], /^8, 4 at 0 /);
    await hold(["Up and left"], /Stars left: 2/);
    await hold(["View"], 1);
    await hold(["Right"], /^9, 4 /);
    await hold(["Down"], /^9, 10 /);
    await hold(["Right"], /^14, 10 /);
    await hold(["Up"], /^14, 3 at 32 /);
    await hold(["Left"], /^1, 3 at 40 /);
    await hold(["Up"], /You found every star/);
    await hold(["Right"], /^2, /);
    await hold(["Down"], /^2, 6 /);
    await hold(["Down"], 2);
    expect(await wait(20)).toMatch(/^2, 6 at 0 /);
    await hold(["Down"], /^2, 7 at 0 /);
    expect(await misfits(page)).toEqual([]);
  });
});

test("the viewer and the games open without the slash", async () => {
  const page = await site.visit("/viewer?map=../town/town.json");
  await expect.poll(() => page.locator("#name").textContent(), { timeout: 30_000 }).toBe("town.json");
  expect(await page.getByRole("link", { name: "The front page" }).evaluate(({ href }) => href)).toBe(
    site.url.href,
  );
  for (const game of ["town", "caves"]) {
    const { url, status } = await fetch(new URL(game, site.url));
    expect([new URL(url).pathname, status]).toEqual([`/${game}/`, 200]);
  }
  expect((await fetch(new URL("common", site.url))).status).toBe(404);
});

test("the server keeps to 127.0.0.1 and to the repository, and says when its port is taken", async () => {
  const outside = folderWith({ "notes.txt": "notes" })("notes.txt");
  const status = async (path) => (await fetch(new URL(path, site.url))).status;
  expect(site.url.hostname).toBe("127.0.0.1");
  expect(await status("town/town.json")).toBe(200);
  expect(await status(`/@fs/${outside}`)).toBe(403);
  expect(
    spawnSync(process.execPath, [...START, "--port", site.url.port], {
      cwd: ROOT,
      encoding: "utf8",
      timeout: 30_000,
    }),
  ).toMatchObject({ status: 1, stderr: expect.stringContaining("in use") });
});
