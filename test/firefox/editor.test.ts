import { loadImage, loadMap } from "tilewright";
import { expect, onTestFinished, test } from "vitest";
import { launchFirefox } from "../../tools/browser/firefox.ts";
import { GREEN } from "../support/canvas.ts";
import { startServer } from "../support/command.ts";
import { eventually, mapText, rowsOf, SHEET } from "../support/editor.ts";
import { folderWith } from "../support/folder.ts";
import { Picture } from "../support/picture.ts";

test("in Firefox, the editor opens a map, paints on it and saves it", async () => {
  const at = folderWith({ "map.tmx": mapText(), "tiles.png": SHEET });
  const { url } = await startServer("edit", at());
  const browser = await launchFirefox();
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  await page.goto(url.href);

  const stage = await (await page.waitForSelector(".stage")).boundingBox();
  await page.waitForSelector(".shield", { hidden: true });
  const sheet = await (await page.waitForSelector(".sheet")).boundingBox();
  await page.mouse.click(sheet.x + (1.5 * sheet.width) / 4, sheet.y + sheet.width / 8);

  // The map's backdrop is clipped to its corners.
  const shape = await page.$eval(".backdrop", (element) => element.style.clipPath);
  const [left, top, , , right, bottom] = shape.match(/-?[\d.]+/g).map(Number);
  const cell = (col, row) => [
    Math.round(stage.x + left + ((col + 0.5) * (right - left)) / 8),
    Math.round(stage.y + top + ((row + 0.5) * (bottom - top)) / 6),
  ];
  await page.mouse.move(...cell(1, 1));
  await page.mouse.down();
  await page.mouse.move(...cell(5, 1));
  await page.mouse.up();
  await page.waitForSelector(".unsaved");
  await eventually(async () => {
    const png = await page.screenshot();
    const picture = new Picture((await loadImage("shot", { read: async () => png })).pixels);
    return [0, 1, 3].map((col) => picture.at(...cell(col, 1)) === GREEN);
  }).toEqual([false, true, true]);

  await page.keyboard.down("Control");
  await page.keyboard.press("s");
  await page.keyboard.up("Control");
  await page.waitForSelector(".unsaved", { hidden: true });
  expect(rowsOf(await loadMap(at("map.tmx"))).slice(0, 3)).toEqual(["........", ".22222..", "........"]);
  expect(errors).toEqual([]);
});
