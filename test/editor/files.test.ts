import { copyFileSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadImage, loadMap, saveMap } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { blocks, BLUE, GREEN, pngOf, RED } from "../support/canvas.ts";
import { startServer, tilewright } from "../support/command.ts";
import {
  colorAt,
  eventually,
  mapText,
  openEditor,
  openTab,
  rowsOf,
  SHEET,
  untilKept,
} from "../support/editor.ts";
import { folderWith } from "../support/folder.ts";
import { harbour } from "../support/harbour.ts";

async function paintOnDisk(file, col, gid) {
  const map = await loadMap(file);
  map.tileLayer("Ground").set(col, 0, gid);
  await saveMap(map);
}

test("a map that is changed in one cell and saved differs in that cell alone, in one line", async () => {
  const at = harbour();
  copyFileSync(at("harbour.tmx"), at("before.tmx"));
  const { editor } = await openEditor(at, { place: "harbour.tmx" });
  await editor.ready();
  editor.size = [6, 4];
  await editor.layer("Ground").click();
  await editor.drag([4, 2]);
  await editor.save();
  expect(tilewright("diff", at("before.tmx"), at("harbour.tmx")).stdout).toBe(
    'layer "Ground", cell (4, 2): changed\n',
  );
  const [before, after] = ["before.tmx", "harbour.tmx"].map((name) =>
    readFileSync(at(name), "utf8").split("\n"),
  );
  expect(after.filter((line, index) => line !== before[index])).toHaveLength(1);
});

test("a layer is linked into a second map, and a change to it arrives in both directions", async () => {
  const { editor, page, at } = await openEditor(
    { "day.tmx": mapText(), "night.tmx": mapText({ layers: ["Stars"] }) },
    { place: "night.tmx" },
  );
  await editor.ready();
  await editor.menu("Layer", "Link a layer…");
  await editor.field("Layer to take").waitFor();
  await editor.click("Link");
  await page.getByText("Painting it changes day.tmx").waitFor();
  await editor.drag([0, 5]);
  await editor.save();
  expect(rowsOf(await loadMap(at("day.tmx")))[5]).toBe("1.......");

  await editor.click("day.tmx");
  await page.getByRole("heading", { name: "day.tmx" }).waitFor();
  await editor.pick(4, [2, 0]);
  await editor.drag([3, 3]);
  await editor.save();
  await editor.click("night.tmx");
  await eventually(() => colorAt(editor, [3, 3])).toBe(BLUE);
  await editor.click("Unlink");
  await editor.save();
  expect((await loadMap(at("night.tmx"))).tileLayer("Ground").link).toBeUndefined();
});

test("unsaved work outlives its tab and the command, and is offered back", async () => {
  const { editor, page, context, at, stop } = await openEditor();
  await editor.ready();
  await editor.press("Control+Shift+D");
  await editor.click("Solid");
  await editor.drag([1, 1], [4, 1]);
  await stop();
  await editor.press("Control+s");
  await page
    .getByRole("alert")
    .getByText(/Not saved.*The command has stopped/)
    .waitFor();
  await untilKept(page, 4);
  await page.close();

  const { url } = await startServer("edit", at());
  const again = await openTab(context, url);
  await again.click("Restore");
  await again.ready();
  expect(await colorAt(again, [2, 1])).toBe(RED);
  await again.save();
  const map = await loadMap(at("map.tmx"));
  expect([rowsOf(map, "Ground copy")[1], map.tilesets[0].tileset.tile(0).properties.get("solid")]).toEqual([
    ".1111...",
    true,
  ]);
  await again.page.reload();
  await again.ready();
  expect(await again.page.getByRole("dialog").count()).toBe(0);
});

test("a change on disk is loaded; it is merged with unsaved edits, and a conflict is asked about", async () => {
  const { editor, page, at, saved } = await openEditor();
  await editor.ready();
  await paintOnDisk(at("map.tmx"), 0, 2);
  await eventually(() => colorAt(editor, [0, 0])).toBe(GREEN);

  await editor.drag([5, 5]);
  writeFileSync(at("tiles.png"), pngOf(blocks([[RED, BLUE, BLUE, BLUE]], 16)));
  await eventually(() => colorAt(editor, [0, 0])).toBe(BLUE);
  await paintOnDisk(at("map.tmx"), 1, 3);
  await page.getByText("map.tmx changed on disk, and was merged with your edits.").waitFor();
  await editor.press("Control+z");
  await editor.drag([2, 0], [3, 0]);
  await paintOnDisk(at("map.tmx"), 2, 2);
  await paintOnDisk(at("map.tmx"), 4, 2);
  await page
    .getByRole("alert")
    .getByText(/map\.tmx has changed on disk where you have too.*\(2, 0\)/)
    .waitFor();
  await editor.press("Control+s");
  await editor.click("Cancel");
  await editor.ready();
  expect(rowsOf(await loadMap(at("map.tmx")))[0]).toBe("232.2...");
  await editor.press("Control+s");
  await page.getByRole("dialog").getByText("Keep mine").click();
  await page.getByText("Saved map.tmx").waitFor();
  const rows = rowsOf(await loadMap(at("map.tmx")));
  expect([rows[0], rows[5]]).toEqual(["23112...", "........"]);

  await editor.drag([5, 0], [6, 0]);
  await paintOnDisk(at("map.tmx"), 5, 2);
  await editor.click("Take the file's");
  await editor.ready();
  expect(rowsOf(await saved())[0]).toBe("2311221.");
});

test("a tileset outside the folder is read but not written, and can be moved into the map", async () => {
  const tileset = '<tileset firstgid="1" source="../sets/t.tsx"/>';
  const text = '<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png"/></tileset>';
  const at = folderWith({ "maps/map.tmx": mapText({ tileset }), "sets/t.tsx": text, "sets/t.png": SHEET });
  const { editor, page, saved } = await openEditor(at, { place: "maps" });
  await editor.ready();
  await editor.click("Solid");
  await editor.press("Control+s");
  await page
    .getByRole("alert")
    .getByText(/t\.tsx.*outside the folder.*Move into the map/)
    .waitFor();
  await editor.click("Edit tileset");
  await page.getByRole("tab", { name: "Tileset" }).click();
  await editor.click("Move into the map");
  const map = await saved("maps/map.tmx");
  expect([
    map.tilesets[0].tileset.tile(0).properties.get("solid"),
    readFileSync(at("sets/t.tsx"), "utf8"),
  ]).toEqual([true, text]);
});

test("every format opens; an LDtk level saves as another, a loss is asked about, and a PNG is exported", async () => {
  const { editor, page, at } = await openEditor(harbour(), { place: "caves.ldtk" });
  await editor.ready();
  await editor.press("Control+s");
  await editor.type("File name", "out/cave");
  await editor.click("Save");
  await page.getByRole("heading", { name: "cave.tmx" }).waitFor();
  expect(
    diffMaps(await loadMap(at("caves.ldtk")), await loadMap(at("out/cave.tmx"))).filter(({ cells }) => cells),
  ).toEqual([]);

  await editor.click("coast.world");
  for (const name of ["bay_0_1.tmx", "reef.tmj", "night.json", "embedded.v1.twmap", "harbour.tmx"]) {
    await editor.click(name);
    await page.getByRole("heading", { name }).waitFor();
  }
  await editor.press("Control+Shift+S");
  await editor.field("Format").selectOption("layered");
  await editor.click("Save");
  await page.getByText(/Layered JSON can't hold/).waitFor();
  await editor.click("Cancel");
  await editor.press("Escape");
  expect(existsSync(at("harbour.json"))).toBe(false);

  await editor.ready();
  await editor.menu("File", "Export as PNG…");
  const [download] = await Promise.all([page.waitForEvent("download"), editor.click("Export")]);
  tilewright("render", at("harbour.tmx"), "-o", at("expected.png"));
  const [got, expected] = await Promise.all(
    [await download.path(), at("expected.png")].map((file) => loadImage(file)),
  );
  expect([got.width, got.height]).toEqual([expected.width, expected.height]);
});

test("unsaved work that is left for later stays on offer, whatever is painted meanwhile", async () => {
  const { editor, page, context, url, at } = await openEditor();
  await editor.ready();
  await editor.drag([0, 3]);
  await untilKept(page, 1);
  await page.close();
  const again = await openTab(context, url);
  await again.click("Not now");
  await again.ready();
  await again.drag([1, 3]);
  await again.save();
  await again.click("Restore them");
  await again.page.locator(".unsaved").waitFor();
  await again.ready();
  await again.save();
  expect(rowsOf(await loadMap(at("map.tmx")))[3]).toBe("11......");
});
