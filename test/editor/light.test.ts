import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { GREEN, RED } from "../support/canvas.ts";
import { colorAt, eventually, mapText, openEditor, showMap } from "../support/editor.ts";

const tileWith = (id, name, value) =>
  `<tile id="${id}"><properties><property name="${name}" value="${value}"/></properties></tile>`;
/** Red ground under an empty layer. The green tile is a lamp, and the blue one a wall. */
const field = (options) =>
  mapText({
    layers: ["Ground", "Things"],
    more: tileWith(1, "light", 6) + tileWith(2, "solid", true),
    ...options,
  }).replace(/(?<=csv">)[^<]*/, Array(48).fill(1).join());
/** The red of the ground in moonlight. */
const MOONLIT = 0x38;
const redAt = async (editor, spot) => parseInt((await colorAt(editor, spot)).slice(1, 3), 16);

test.each(["orthogonal", "isometric"])(
  "light follows strokes and undo on an %s map, and in Play",
  async (orientation) => {
    const { editor, page } = await openEditor({ "map.tmx": field({ orientation }) });
    await editor.ready();
    await editor.press("Control+g", "n");
    const spot = [4, 2];
    await eventually(() => redAt(editor, spot)).toBe(MOONLIT);

    await editor.layer("Things").click();
    await editor.pick(4, [1, 0]);
    await editor.hover([1, 2]);
    // The preview is not darkened.
    expect(parseInt((await colorAt(editor, [1.2, 2])).slice(3, 5), 16)).toBeGreaterThan(190);
    await editor.hold([1, 2]);
    await eventually(() => redAt(editor, spot)).toBeGreaterThan(140);
    await page.mouse.up();

    await editor.pick(4, [2, 0]);
    await editor.drag([2, 0], [2, 5]);
    await eventually(() => redAt(editor, spot)).toBe(MOONLIT);
    await editor.press("Control+z");
    await eventually(() => redAt(editor, spot)).toBeGreaterThan(140);

    const lit = await redAt(editor, spot);
    await editor.press("g");
    await eventually(async () => Math.abs((await redAt(editor, spot)) - lit)).toBeLessThan(12);
    await editor.press("n");
    await eventually(() => colorAt(editor, spot)).toBe(RED);
  },
);

test("each map keeps its hour in the browser, and not in its file", async () => {
  const sky = mapText().replace("<map ", '<map backgroundcolor="#00ff00" ');
  const { editor, page, at } = await openEditor({ "a.tmx": field(), "b.tmx": sky }, { place: "a.tmx" });
  const time = () => page.locator(".hour time").textContent();
  await editor.ready();
  await editor.field("Time of day").fill("18.5");
  await editor.menu("View", "An hour later");
  await eventually(time).toBe("19:30");
  expect(await page.locator(".unsaved").count()).toBe(0);

  await showMap(editor, "b.tmx");
  expect([await time(), await colorAt(editor, [3, 3])]).toEqual(["12:00", GREEN]);
  await editor.press("n");
  await eventually(() => colorAt(editor, [3, 3])).toBe("#004400");
  // A light falls on the background too.
  await editor.press("o");
  await editor.drag([3.5, 3.5]);
  await eventually(() => colorAt(editor, [3, 3])).toMatch(/^#00[b-f].00$/);
  await editor.press("Control+z");

  await showMap(editor, "a.tmx");
  await page.reload();
  await editor.ready();
  expect([await time(), readFileSync(at("a.tmx"), "utf8")]).toEqual(["19:30", field()]);
});

test("a light is placed, offers its properties and shows its reach, and a bad one is a problem", async () => {
  const { editor, page, saved } = await openEditor({ "map.tmx": field() });
  await editor.ready();
  await editor.press("Control+g", "n", "o");
  await editor.drag([3.5, 2.5]);
  await eventually(() => redAt(editor, [6, 2])).toBeGreaterThan(140);
  expect(await editor.field("radius").inputValue()).toBe("5");

  await editor.type("radius", 2);
  await eventually(() => redAt(editor, [6, 2])).toBe(MOONLIT);
  const isOutlined = async (spot) => parseInt((await colorAt(editor, spot)).slice(5), 16) > 128;
  expect([await isOutlined([5.5, 2.5]), await isOutlined([1.5, 2.5])]).toEqual([true, true]);
  await editor.type("angle", 90);
  await editor.type("direction", 180);
  await eventually(() => redAt(editor, [4, 2])).toBe(MOONLIT);
  expect(await redAt(editor, [2.7, 2.5])).toBeGreaterThan(140);
  expect([await isOutlined([5.5, 2.5]), await isOutlined([1.5, 2.5])]).toEqual([false, true]);
  const [light] = (await saved()).objectLayer("Entities").objects;
  expect([light.className, light.properties.toJSON()]).toEqual([
    "Light",
    { color: "#ffc878", radius: 2, angle: 90, direction: 180 },
  ]);

  await editor.type("radius", 500);
  await page.getByText(/The light of object 1 .* not 500/).waitFor();
  await editor.layer("Ground").click();
  await editor.press("n", "F8");
  const problem = page.getByRole("list", { name: "Problems" }).getByRole("button");
  await problem.filter({ hasText: /The light of object 1 .* not 500/ }).click();
  await editor.type("radius", 3);
  await page.getByText("No problems in this map").waitFor();
});

test("at night a neighbour is moonlit, and not dimmed as well", async () => {
  const maps = ["a.tmx", "b.tmx"].map((fileName, index) => ({
    fileName,
    x: 128 * index,
    y: 0,
    width: 128,
    height: 96,
  }));
  const { editor } = await openEditor(
    { "a.tmx": field(), "b.tmx": field(), "all.world": { type: "world", maps } },
    { place: "a.tmx" },
  );
  await editor.ready();
  await editor.press("-", "-", "-", "n");
  expect(await redAt(editor, [3, 3])).toBe(MOONLIT);
  await eventually(() => redAt(editor, [9, 4])).toBe(MOONLIT);
});

test("light follows a map that is resized", async () => {
  const { editor } = await openEditor({ "map.tmx": field() });
  await editor.ready();
  await editor.press("Control+g", "n");
  await editor.layer("Things").click();
  await editor.pick(4, [1, 0]);
  await editor.drag([7, 2]);
  await editor.page.getByRole("tab", { name: "Map", exact: true }).click();
  await editor.click("Resize…");
  await editor.type("Columns", 12);
  await editor.click("Resize");
  editor.size = [12, 6];
  await editor.press("Control+/");
  await editor.pick(4, [0, 0]);
  await editor.drag([10, 2]);
  await editor.hover([0, 0]);
  const red = await redAt(editor, [10, 2]);
  expect([red > 140, red < 255]).toEqual([true, true]);
});
