import { readFileSync } from "node:fs";
import { loadMap, withFlips } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { BLUE, GREEN, RED } from "../support/canvas.ts";
import { colorAt, eventually, mapText, openEditor, rowsOf, SHEET } from "../support/editor.ts";
import { folderWith } from "../support/folder.ts";

test("a map is made from a PNG, painted on three layers, reordered, undone, redone, saved and reloaded", async () => {
  const { editor, page, at, saved } = await openEditor(folderWith({}));
  await editor.click("Make a map");
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), editor.click("Browse…")]);
  await chooser.setFiles({ name: "my tiles.png", mimeType: "image/png", buffer: Buffer.from(SHEET) });
  await page.getByText("4 × 4 tiles").waitFor();
  await editor.type("Columns", 8);
  await editor.type("Rows", 6);
  await editor.click("Create");
  await editor.layer("Ground").waitFor();
  await editor.ready();
  expect(await editor.layers()).toEqual(["Collision", "Overhead", "Objects", "Ground"]);
  const blank = await loadMap(at("map.tmx"));

  await editor.press("f");
  await editor.drag([0, 0]);
  await editor.layer("Objects").click();
  await editor.press("b");
  await editor.pick(4, [1, 0]);
  await editor.drag([1, 1], [6, 1]);
  await editor.layer("Overhead").click();
  await editor.pick(4, [2, 0], [3, 1]);
  await editor.drag([3, 2]);
  await editor.layer("Overhead").click();
  expect(await colorAt(editor, [2, 1])).toBe(BLUE);

  await editor.press("Control+Shift+ArrowDown");
  expect(await colorAt(editor, [2, 1])).toBe(GREEN);
  await editor.layer("Ground").dragTo(editor.layer("Objects"), { targetPosition: { x: 60, y: 4 } });
  const order = ["Collision", "Ground", "Objects", "Overhead"];
  expect([await editor.layers(), await colorAt(editor, [2, 1])]).toEqual([order, RED]);
  const painted = await saved();
  expect(rowsOf(painted)).toEqual(Array(6).fill("11111111"));
  expect([rowsOf(painted, "Objects")[1], ...rowsOf(painted, "Overhead").slice(1, 3)]).toEqual([
    ".222222.",
    "..34....",
    "..78....",
  ]);

  await editor.press(...Array(5).fill("Control+z"));
  expect([
    await page.getByRole("button", { name: "Undo" }).isDisabled(),
    diffMaps(blank, await saved()),
  ]).toEqual([true, []]);
  await editor.press(...Array(5).fill("Control+y"));
  expect(diffMaps(painted, await saved())).toEqual([]);
  const text = readFileSync(at("map.tmx"), "utf8");
  await page.reload();
  await editor.ready();
  expect([await editor.layers(), await colorAt(editor, [2, 1])]).toEqual([order, RED]);
  await editor.save();
  await page.getByText("Saved map.tmx").waitFor();
  expect(readFileSync(at("map.tmx"), "utf8")).toBe(text);
});

test("shapes, the eraser and the picker paint as they say, and Escape takes a stroke back", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.press("p");
  await editor.drag([0, 0], [6, 4], [3, 1]);
  await editor.pick(4, [1, 0]);
  await editor.press("l");
  await editor.drag([4, 0], [7, 3]);
  await editor.press("e");
  await editor.drag([1, 0], [1, 1]);
  await editor.hold([0, 0], [7, 1]);
  await editor.press("Escape");
  await page.mouse.up();
  await page.mouse.click(...(await editor.point([0, 0])), { button: "right" });
  await editor.drag([0, 5]);
  await page.keyboard.down("Shift");
  await editor.drag([3, 5]);
  await page.keyboard.up("Shift");
  await editor.press("k");
  await editor.drag([2, 3], [4, 3]);
  const map = await saved();
  expect(rowsOf(map)).toEqual(["1.112...", "1.11.2..", "......2.", ".......2", "........", "1111...."]);
  expect([map.tileLayer("Collision").marks, rowsOf(map, "Collision")[3]]).toEqual([true, "..111..."]);
});

test("a selection is moved, flipped, copied and pasted, and keeps paint within it", async () => {
  const { editor, saved } = await openEditor();
  await editor.ready();
  await editor.pick(4, [0, 0], [2, 0]);
  await editor.drag([1, 0]);
  await editor.press("r");
  await editor.drag([0, 0], [2, 0]);
  await editor.drag([1, 0], [3, 1]);
  await editor.press("x", "Control+c", "Control+v", "z");
  await editor.drag([7, 3]);
  await editor.press("r");
  await editor.drag([0, 4], [2, 5]);
  await editor.pick(4, [3, 0]);
  await editor.press("f");
  await editor.drag([0, 4]);
  const map = await saved();
  expect(rowsOf(map)).toEqual(["........", "..321...", ".......3", ".......2", "444....1", "444....."]);
  expect(map.tileLayer("Ground").get(2, 1)).toBe(withFlips(3, { horizontal: true }));
});

test("on a raised isometric layer the tile lands under the pointer", async () => {
  const { editor, saved } = await openEditor({ "map.tmx": mapText({ orientation: "isometric" }) });
  await editor.ready();
  await editor.type("Elevation", 16);
  await editor.drag([2, 1]);
  await editor.layer("Ground").hover();
  expect(await colorAt(editor, [2, 1])).toBe(RED);
  expect(rowsOf(await saved())[3]).toBe("....1...");
});

test("terrain is marked on tiles, and then painted", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.press("t");
  await editor.click("Mark terrains…");
  await editor.click("Add a terrain set");
  for (const corner of [
    [0.3, 0.3],
    [0.7, 0.3],
    [0.3, 0.7],
    [0.7, 0.7],
  ])
    await editor.pick(4, corner);
  await editor.press("Escape");
  await page.getByRole("button", { name: "Terrain 1" }).click();
  await editor.drag([2.4, 2.4]);
  expect(rowsOf(await saved()).slice(2, 4)).toEqual(["..12....", "..56...."]);
});

test("a level is painted and saved with the keyboard alone", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.press("ArrowLeft");
  await page.keyboard.down("Enter");
  await editor.press("ArrowLeft", "ArrowLeft");
  await page.keyboard.up("Enter");
  await page.getByRole("application", { name: "Tiles" }).focus();
  await editor.press("ArrowRight");
  await page.getByRole("application", { name: "Map", exact: true }).focus();
  await editor.press("ArrowUp", "Enter");
  expect(rowsOf(await saved()).slice(2, 4)).toEqual([".2......", ".111...."]);
});

test("the wheel zooms, a trackpad pans, and two fingers pinch without painting", async () => {
  const { editor, page } = await openEditor(undefined, { hasTouch: true });
  await editor.ready();
  const zoom = () => page.getByTitle("Actual size").textContent();
  const [x, y] = await editor.point([3, 3]);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, 120);
  await eventually(zoom).toBe("400%");
  const before = await editor.point([3, 3]);
  await page.mouse.wheel(12, 7);
  await eventually(async () =>
    (await editor.point([3, 3])).map((at, axis) => Math.round(before[axis] - at)),
  ).toEqual([12, 7]);

  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((dx, id) => ({ id, x: x + dx, y })),
    });
  await touch("touchStart", -40);
  await touch("touchStart", -40, 40);
  await touch("touchMove", -80, 80);
  await touch("touchEnd");
  await eventually(zoom).toBe("800%");
  expect(await page.locator(".unsaved").count()).toBe(0);
});
