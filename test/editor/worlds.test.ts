import { readFileSync, writeFileSync } from "node:fs";
import { loadWorld } from "tilewright";
import { expect, test } from "vitest";
import { level, project, tile, tiles } from "../fixtures/ldtk/build.ts";
import { colorAt, eventually, mapText, openEditor, rowsOf } from "../support/editor.ts";

const filled = (gid, options) => mapText(options).replace(/(?<=csv">)[^<]*/, Array(48).fill(gid).join());
const heading = (page, name) => page.getByRole("heading", { name }).waitFor();
const placesIn = async (file) =>
  (await loadWorld(file)).entries.map(({ name, x, y, width, height }) => [name, x, y, width, height]);

/** Which channel a neighbour shows at a spot. It is dimmed, so its colour is not exact. */
async function hueAt(editor, spot) {
  const [red, green, blue] = (await colorAt(editor, spot)).match(/\w\w/g).map((hex) => parseInt(hex, 16));
  return Object.entries({ red, green, blue }).find(([, value]) => value > (red + green + blue) * 0.7)?.[0];
}

async function zoomOut(editor, times) {
  await editor.ready();
  await editor.press(...Array(times).fill("-"));
}

test("neighbours show with their unsaved edits, and a click goes there without painting", async () => {
  const maps = [
    { fileName: "a.tmx", x: 0, y: 0, width: 128, height: 96 },
    { fileName: "sub/b.tmx", x: 128, y: 32 },
    { fileName: "gone.tmx", x: -128, y: 0, width: 128, height: 96 },
  ];
  const inSub = (gid) => filled(gid).replace("tiles.png", "../tiles.png");
  const { editor, page, at, saved } = await openEditor(
    { "a.tmx": filled(2), "sub/b.tmx": inSub(2), "all.world": { type: "world", maps } },
    { place: "a.tmx" },
  );
  await zoomOut(editor, 3);
  await eventually(() => hueAt(editor, [9, 4])).toBe("green");
  expect(await hueAt(editor, [9, 0])).toBeUndefined();
  writeFileSync(at("sub/b.tmx"), inSub(3));
  await eventually(() => hueAt(editor, [9, 4])).toBe("blue");

  await editor.drag([7, 3]);
  const before = await editor.point([9, 4]);
  await editor.drag([9, 4]);
  await heading(page, "b.tmx");
  await editor.ready();
  expect(await editor.point([1, 2])).toEqual(before.map((value) => expect.closeTo(value, 0)));
  expect(await page.locator(".unsaved").count()).toBe(0);
  expect([await hueAt(editor, [-1, 1]), await hueAt(editor, [-2, 1])]).toEqual(["red", "green"]);

  // A drag that starts on a neighbour is the tool's.
  await editor.drag([-2, 3], [1, 3]);
  expect(rowsOf(await saved("sub/b.tmx"))[3]).toBe("11333333");
  await editor.drag([-9, 0]);
  await page.getByText(/gone.tmx can't be opened/).waitFor();
  await editor.menu("View", "Neighbouring maps");
  expect(await hueAt(editor, [-2, 1])).toBeUndefined();
});

test("a world is made and arranged, and keeps what others put in its file", async () => {
  const { editor, page, at } = await openEditor(
    { "a.tmx": filled(1), "b.tmx": filled(3), "c.tmx": filled(2) },
    { place: "a.tmx" },
  );
  await zoomOut(editor, 3);
  await editor.menu("View", "World");
  await editor.click("New world…");
  await editor.type("File name", "a?");
  await page.getByText(/name can't hold/).waitFor();
  await editor.type("File name", "worlds/land");
  await editor.click("Create");
  for (const count of [2, 3]) {
    await editor.click("Add a map…");
    await editor.click("Add");
    await eventually(() => page.getByRole("listbox").getByRole("option").count()).toBe(count);
    await page.getByRole("dialog").waitFor({ state: "detached" });
  }
  const file = at("worlds/land.world");
  expect(await placesIn(file)).toEqual([
    ["../a.tmx", 0, 0, 128, 96],
    ["../b.tmx", 128, 0, 128, 96],
    ["../c.tmx", 256, 0, 128, 96],
  ]);

  await editor.click("Arrange");
  await editor.hold([9, 1], [1.2, 7.1]);
  const theirs = readFileSync(file, "utf8")
    .replace(`"type"`, `"mine": [1.50, "é"],\n    "type"`)
    .replace(`"x": 256`, `"x": 512`);
  writeFileSync(file, theirs);
  await page.mouse.up();
  const moved = theirs.replace(/"x": 128,(\s*)"y": 0/, `"x": 0,$1"y": 96`);
  await eventually(() => readFileSync(file, "utf8")).toBe(moved);
  await editor.ready();
  expect(await hueAt(editor, [1, 7])).toBe("blue");

  // Escape takes a drag back, and the map being edited moves while the world stays still.
  await editor.hold([1, 7], [4, 7]);
  await editor.press("Escape");
  await page.mouse.up();
  const [from, to] = [await editor.point([3, 3]), await editor.point([1, 2])];
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await page.mouse.up();
  await eventually(async () => (await placesIn(file))[0]).toEqual(["../a.tmx", -32, -16, 128, 96]);
  await editor.ready();
  expect(await editor.point([3, 3])).toEqual(to.map((value) => expect.closeTo(value, 0)));
  await editor.click("Undo in the world");
  await eventually(() => readFileSync(file, "utf8")).toBe(moved);

  await editor.type("x in the world", 16);
  await editor.type("y in the world", -96);
  await eventually(async () => (await placesIn(file))[0]).toEqual(["../a.tmx", 16, -96, 128, 96]);
  for (const name of ["b", "c", "a"]) await editor.click(`Take ../${name}.tmx out of the world`);
  await page.getByText(/must keep at least one map/).waitFor();
  expect(await placesIn(file)).toHaveLength(1);
  expect(await page.locator(".unsaved").count()).toBe(0);
});

test("patterns and LDtk levels show neighbours, and say why they can't be arranged", async () => {
  const full = (source) => [
    tiles(
      "Ground",
      [0, 16, 32, 48].flatMap((x) => [0, 16].map((y) => tile(x, y, source))),
    ),
  ];
  const levels = [
    level("One", full([0, 0]), { worldX: 0, worldY: 0 }),
    level("Two", full([32, 0]), { worldX: 0, worldY: 32 }),
    level("Cellar", full([16, 0]), { worldX: 64, worldY: 0, worldDepth: -1 }),
  ];
  const iso = { orientation: "isometric" };
  const { editor, page } = await openEditor(
    {
      "m_0_0.tmx": filled(1, iso),
      "m_0_1.tmx": filled(3, iso),
      "grid.world": { patterns: [{ regexp: "m_(\\d)_(\\d)\\.tmx", multiplierX: 112, multiplierY: 56 }] },
      "broken.world": `{ "maps": [{ "fileName": `,
      "game.ldtk": project(full([0, 0]), { levels }),
    },
    { place: "m_0_0.tmx" },
  );
  await zoomOut(editor, 3);
  await editor.menu("View", "World");
  await page.getByText(/patterns place its maps/).waitFor();
  await page.getByText(/broken.world can't be read/).waitFor();
  expect(await page.getByRole("button", { name: "Arrange" }).count()).toBe(0);
  // 56 pixels down the picture are 7 cells along each axis.
  await eventually(() => hueAt(editor, [9, 9])).toBe("blue");
  const before = await editor.point([9, 9]);
  await editor.drag([9, 9]);
  await heading(page, "m_0_1.tmx");
  expect(await editor.point([2, 2])).toEqual(before.map((value) => expect.closeTo(value, 0)));

  await editor.click("game.ldtk");
  await editor.click("One");
  await page.getByText(/Arrange them in LDtk/).waitFor();
  editor.size = [4, 2];
  await zoomOut(editor, 2);
  await eventually(() => hueAt(editor, [3, 3])).toBe("blue");
  expect(await hueAt(editor, [4, 1])).toBeUndefined();
  await editor.drag([3, 3]);
  await heading(page, "game.ldtk: Two");
});
