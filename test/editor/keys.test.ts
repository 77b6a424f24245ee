import { readFileSync } from "node:fs";
import { loadMap, TileLayer, TileMap } from "tilewright";
import { expect, test } from "vitest";
import { guessMode } from "../../editor/play/mode.ts";
import { eventually, mapText, openEditor, rowsOf } from "../support/editor.ts";

const focused = (page) =>
  page.evaluate(() => document.activeElement.ariaLabel ?? document.activeElement.textContent);
const toolInHand = (page) => page.locator(".tool-bar [aria-pressed=true]").getAttribute("aria-label");

test("Create gives the map the focus, and F6 goes between the map and the palette", async () => {
  const { editor, page, saved } = await openEditor({});
  await editor.click("Make a map");
  await page.locator(".cut-preview").waitFor();
  await editor.click("Create");
  await editor.ready();
  await eventually(() => focused(page)).toBe("Map");
  await editor.press("F6");
  expect(await focused(page)).toBe("Tiles");
  await editor.press("ArrowRight", "F6", "Enter");
  expect([...(await saved()).tileLayer("Ground").read()].filter(Boolean)).toEqual([2]);

  await editor.menu("File", "New map…");
  await page.locator(".cut-preview").waitFor();
  await editor.click("Create");
  await page.getByRole("heading", { name: "map-2.tmx" }).waitFor();
  await eventually(() => focused(page)).toBe("Map");
  await editor.press("t", "F6");
  expect(await focused(page)).toBe("Mark terrains…");
  await editor.field("Layer name").fill("Soil");
  await editor.press("F6");
  expect([await focused(page), (await editor.layers()).at(-1)]).toEqual(["Map", "Soil"]);
  // A dialog that opens nothing gives the focus back.
  await editor.click("Shortcuts");
  await editor.press("Escape");
  expect(await focused(page)).toBe("Shortcuts");
});

test("a shortcut runs in a focused dropdown and never changes it", async () => {
  const { editor, page } = await openEditor({ "map.tmx": mapText({ layers: ["Ground", "Top"] }) });
  await editor.ready();
  const mode = editor.field("How to play");
  await mode.focus();
  await editor.press("p");
  expect([await mode.inputValue(), await toolInHand(page)]).toEqual(["top-down", "Rectangle"]);
  await editor.press("PageUp", "Shift+P");
  expect(await editor.layer("Top").getAttribute("aria-selected")).toBe("true");
  await editor.press("PageDown");
  expect(await mode.inputValue()).toBe("top-down");
  await editor.press("g");
  await mode.focus();
  await editor.press("ArrowDown", "p", "PageDown", "Escape");
  expect(await mode.inputValue()).toBe("top-down");
  // Out of Play the arrows are its own.
  await mode.focus();
  await editor.press("ArrowDown");
  expect(await mode.inputValue()).toBe("platformer");
});

test("a stroke ends, and is kept as one step, when the focus leaves", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.pick(4, [0, 0]);
  await editor.hold([0, 0], [2, 0]);
  // Playwright's pages always believe that their window has the focus.
  await page.evaluate(() => dispatchEvent(new Event("blur")));
  await editor.hover([5, 0]);
  await page.mouse.up();

  await editor.hover([0, 2]);
  await page.keyboard.down("Enter");
  await editor.press("ArrowRight", "Tab");
  await page.keyboard.up("Enter");
  await editor.hover([5, 2]);

  await editor.press("p");
  await editor.hold([0, 4], [1, 5]);
  await editor.press("Tab");
  await editor.hover([5, 5]);
  await page.mouse.up();
  expect(rowsOf(await saved())).toEqual([
    "111.....",
    "........",
    "11......",
    "........",
    "11......",
    "11......",
  ]);
  await editor.press("Control+z", "Control+z");
  expect(rowsOf(await saved()).join("")).toBe("111".padEnd(48, "."));
});

test("Play guesses each map's mode, and remembers the one chosen", async () => {
  const caves = ["caves.tmx", "caves.tsj", "caves.png", "far.png", "near.png"].map((name) => [
    name,
    readFileSync(`examples/caves/${name}`),
  ]);
  const { editor, page } = await openEditor(
    { ...Object.fromEntries(caves), "map.tmx": mapText() },
    { place: "caves.tmx" },
  );
  const mode = editor.field("How to play");
  const modeOf = async (name) => {
    await page.locator(".maps").getByText(name).click();
    await page.getByRole("heading", { name }).waitFor();
    await editor.ready();
    return mode.inputValue();
  };
  expect([await modeOf("caves.tmx"), await modeOf("map.tmx")]).toEqual(["platformer", "top-down"]);
  await mode.selectOption("platformer");
  await modeOf("caves.tmx");
  await mode.selectOption("top-down");
  await page.reload();
  await editor.ready();
  expect([await modeOf("map.tmx"), await modeOf("caves.tmx")]).toEqual(["platformer", "top-down"]);
});

test("each sign of a side view is enough for the guess", async () => {
  const guess = (change, options) => {
    const map = new TileMap({ width: 8, height: 6, tileWidth: 16, tileHeight: 16, ...options });
    const [ground, walls] = [new TileLayer("Ground"), new TileLayer("Collision", { marks: true })];
    change(map.addLayer(ground), map.addLayer(walls));
    return guessMode(map);
  };
  const row = (at) => ({ col: 0, row: at, width: 8, height: 1 });
  expect([
    guess((ground) => ground.properties.set("One Way", true)),
    guess((ground) => (ground.parallaxX = 0.5)),
    guess((_, walls) => walls.fill(1, row(5))),
  ]).toEqual(Array(3).fill("platformer"));
  expect([
    guess(() => {}),
    guess(() => {}, { infinite: true }),
    guess((ground) => ground.properties.set("ladder", false)),
    guess((_, walls) => (walls.parallaxX = 0.5)),
    guess((_, walls) => [0, 5].forEach((at) => walls.fill(1, row(at)))),
    guess((ground) => ground.properties.set("ladder", true), { orientation: "isometric" }),
    guessMode(await loadMap("examples/town/town.json")),
    guessMode(await loadMap("examples/terraces/terraces.tmj")),
  ]).toEqual(Array(8).fill("top-down"));
});
