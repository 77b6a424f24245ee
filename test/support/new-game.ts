import { expect, onTestFinished } from "vitest";
import { sharedBrowser } from "./browser.ts";

/** For each template, a line for the end of its `main.ts`, through which a test sees the hero and the map. */
export const PROBES = {
  plain: "globalThis.probe = () => ({ hero, map, animated: sprite.playing });",
  phaser: `globalThis.probe = () => {
    const { hero, level, sprite } = game.scene.scenes[0] ?? {};
    return { hero, map: level?.map, animated: sprite?.anims.isPlaying };
  };`,
};

/** Opens a game from `tilewright new` that has its probe, on a dense touch screen. */
export async function openNewGame(url) {
  const page = await (
    await sharedBrowser()
  ).newPage({ hasTouch: true, deviceScaleFactor: 2, viewport: { width: 480, height: 320 } });
  onTestFinished(() => page.close());
  await page.goto(url);
  await page.waitForFunction(() => globalThis.probe?.().hero || !document.querySelector("#error").hidden);
  expect(await page.textContent("#error")).toBe("");
  return page;
}

/** Walks by a key, turns the window upright, and walks by a tap. */
export async function playNewGame(page) {
  const standsIn = (col, row) =>
    expect
      .poll(() => page.evaluate(() => !probe().hero.moving && probe().hero.cell), { timeout: 20_000 })
      .toMatchObject({ col, row });
  await standsIn(14, 12);
  await page.evaluate(() =>
    probe().hero.on("enter-cell", () => (globalThis.wasAnimated ||= probe().animated)),
  );
  await page.keyboard.press("ArrowDown");
  await standsIn(14, 13);

  const size = { width: 300, height: 600 };
  await page.setViewportSize(size);
  await expect
    .poll(() => page.locator("canvas").boundingBox(), { timeout: 20_000 })
    .toEqual({ x: 0, y: 0, ...size });
  await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  // At a zoom of 2 the view rests on the map's bottom edge, which is 21 rows down.
  await page.touchscreen.tap(150 - 32, 600 - (21 - 18.5) * 32);
  await standsIn(13, 18);
  expect(await page.evaluate(() => globalThis.wasAnimated)).toBe(true);
  expect(await page.textContent("#error")).toBe("");
}
