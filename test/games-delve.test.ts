import { findObjects, groundToCell, loadTileset } from "tilewright";
import { expect, test } from "vitest";
import { createDungeon } from "../examples/delve/dungeon.ts";
import { ROOT } from "./support/command.ts";
import { countOf, serveGames } from "./support/games.ts";
import { AT_FULL_LENGTH } from "./support/length.ts";

const site = serveGames();
const ROOMS = "0,0 1,0 1,1 0,1 -1,1 -1,0 -1,-1 0,-1 1,-1 2,-1".split(" ");
const prepare = () => history.replaceState(null, "", "?seed=7");
const cellOf = (labels) => labels.split(" | ")[0].split(", ").map(Number);
const charted = (page) =>
  page.locator("#minimap canvas").evaluate((canvas) => {
    const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    return data.filter((blue, index) => index % 4 === 2 && blue > 0).length;
  });

test("Delve is played, and a reload brings back the place, the gems and the fog", async () => {
  const world = createDungeon(await loadTileset(`${ROOT}examples/delve/delve.tsj`), 7);
  const gems = [];
  for (const name of ROOMS.slice(0, AT_FULL_LENGTH ? 10 : 3)) {
    const [{ x, y }] = findObjects(await world.load(name), { className: "Gem" });
    gems.push(groundToCell(world.grid, x + 8, y - 8));
  }
  const { page, frames, wait, reload } = await site.play("delve", { prepare, frame: 100 });
  let labels = await wait(1);
  expect(labels).toBe("7, 7 | ♥♥♥ Gems: 0/10 | ");
  const atFirst = await charted(page);

  // Straight through whatever is in the way, and again from the start after a fall.
  for (const gem of gems) {
    for (let tries = 0; !labels.startsWith(`${gem.col}, ${gem.row} `); tries++) {
      expect(tries).toBeLessThan(40);
      const [col, row] = cellOf(labels);
      const [key, line] =
        row === gem.row
          ? [col < gem.col ? "ArrowRight" : "ArrowLeft", `${gem.col}, `]
          : [row < gem.row ? "ArrowDown" : "ArrowUp", `.*, ${gem.row} `];
      for (const each of [key, "Space"]) await page.keyboard.down(each);
      labels = await frames(20, new RegExp(`^${line}`));
      for (const each of [key, "Space"]) await page.keyboard.up(each);
    }
  }
  expect(labels).toContain(AT_FULL_LENGTH ? "Gems: 10/10 | Ten gems!" : "Gems: 3/10");
  const explored = await charted(page);
  expect(explored).toBeGreaterThan(1.5 * atFirst);

  expect(await reload()).toBe(labels);
  expect((await charted(page)) / explored).toBeCloseTo(1, 1);
  await Promise.all([page.waitForEvent("load"), page.getByText("Restart").click()]);
  expect(await reload()).toBe("7, 7 | ♥♥♥ Gems: 0/10 | ");
});

test("in Delve, a finger digs a wall that stays dug, and slimes come for a hero who waits", async () => {
  const phone = { viewport: { width: 320, height: 480 }, hasTouch: true, isMobile: true };
  const { page, hold, wait, shot, reload } = await site.play("delve", { ...phone, prepare, frame: 100 });
  const press = async (key, until) => {
    await page.locator(`[data-key="${key}"]`).hover({ force: true });
    await page.mouse.down();
    const labels = await wait(until);
    await page.mouse.up();
    return labels;
  };
  await press("ArrowLeft", /^4, 7 /);
  const [, atWall] = cellOf(await press("ArrowDown", 10));
  await press("Space", 1);
  await reload();
  expect(cellOf(await press("ArrowDown", 10))).toEqual([4, atWall + 1]);
  // The fog lifts round the hero, but not from the rock beyond the wall.
  expect(countOf("#000000", await shot({ x: 140, y: 200, width: 40, height: 40 }))).toBe(0);
  expect(countOf("#000000", await shot())).toBeGreaterThan(20_000);

  await hold(["ArrowUp"], /^4, 7 /);
  await hold(["ArrowRight"], /^15, 7 /);
  await wait(/♥♥♡/);
  await wait(/^7, 7 \| ♥♥♥/);
});
