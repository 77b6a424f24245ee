import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { loadMap, saveMap } from "tilewright";
import { resizeMap } from "tilewright/edit";
import { expect, test } from "vitest";
import { BLUE, GREEN, RED } from "../support/canvas.ts";
import { startServer } from "../support/command.ts";
import {
  colorAt,
  dayAndNight,
  drafted,
  editOnDisk,
  eventually,
  mapText,
  openEditor,
  openTab,
  rowsOf,
  showMap,
  TILESET,
  untilKept,
} from "../support/editor.ts";

const byName = (a, b) => a.localeCompare(b);
const text = (file) => readFileSync(file, "utf8");
const tile = (map, id) => map.tilesets[0].tileset.tile(id).properties;
const paint = (name, col, gid) => (map) => map.tileLayer(name).set(col, 0, gid);
const topRows = async (file) => {
  const map = await loadMap(file);
  return map.layers.map(({ name }) => rowsOf(map, name)[0]);
};

async function openNight(files = {}) {
  const opened = await openEditor({ ...dayAndNight(), ...files }, { place: "night.tmx" });
  await opened.editor.ready();
  return opened;
}

async function moveTileset(editor, label) {
  await editor.click("Edit tileset");
  await editor.page.getByRole("tab", { name: "Tileset" }).click();
  await editor.click(label);
  await editor.ready();
  await editor.press("Escape");
}

test("two maps share one tileset and one source, each with its own unsaved state", async () => {
  const { editor, page, at } = await openNight();
  await editor.click("Solid");
  await editor.drag([0, 0]);
  await eventually(async () => (await drafted(page)).map(([name]) => name).toSorted(byName)).toEqual([
    "day.tmx",
    "night.tmx",
    "t.tsx",
  ]);
  await showMap(editor, "day.tmx");
  expect(await colorAt(editor, [0, 0])).toBe(RED);
  expect(await page.getByRole("button", { name: "Solid" }).getAttribute("aria-pressed")).toBe("true");
  await editor.pick(4, [2, 0]);
  await editor.drag([1, 0]);
  await editor.save();
  await page.getByText("Saved day.tmx and t.tsx").waitFor();
  expect(text(at("night.tmx"))).toBe(dayAndNight()["night.tmx"]);

  await showMap(editor, "night.tmx");
  await editor.press("Control+z");
  await editor.hover([7, 5]);
  expect(await colorAt(editor, [1, 0])).toBe(BLUE);
  // The file stays as it is for day.tmx.
  await moveTileset(editor, "Move into the map");
  await editor.click("Ladder");
  await editor.save();
  const [day, night] = await Promise.all([loadMap(at("day.tmx")), loadMap(at("night.tmx"))]);
  expect([rowsOf(day)[0], tile(day, 0).get("solid"), tile(day, 0).has("ladder")]).toEqual([
    ".3......",
    true,
    false,
  ]);
  expect([tile(night, 0).get("ladder"), night.tilesets[0].tileset.location]).toEqual([true, undefined]);
  expect(await drafted(page)).toEqual([]);
});

test("a map whose only edit was to a tileset has nothing unsaved once another map has saved that", async () => {
  const { editor, page } = await openNight();
  await editor.click("Solid");
  await showMap(editor, "day.tmx");
  expect(await page.getByRole("img", { name: "unsaved" }).count()).toBe(2);
  await editor.save();
  await eventually(async () => [
    await page.getByRole("img", { name: "unsaved" }).count(),
    await drafted(page),
  ]).toEqual([0, []]);
});

test("a tileset moves to a free name at once, and a .twmap says why it can't", async () => {
  const { editor, page, context, url, at } = await openEditor(
    { "map.tmx": mapText(), "tiles.tsx": TILESET },
    { place: "map.tmx" },
  );
  await saveMap(await loadMap(at("map.tmx")), at("small.twmap"));
  await editor.ready();
  await editor.drag([0, 0]);
  await editor.click("Solid");
  await moveTileset(editor, "Move to a .tsx");
  await editor.click("Ladder");
  await eventually(async () => (await drafted(page)).length).toBe(2);
  await page.close();
  expect([text(at("tiles.tsx")), text(at("tiles-2.tsx"))]).toEqual([
    TILESET,
    expect.stringContaining("solid"),
  ]);

  const again = await openTab(context, url);
  await again.click("Restore");
  await again.ready();
  await again.save();
  const map = await loadMap(at("map.tmx"));
  expect([
    map.tilesets.map(({ tileset }) => tileset.location),
    rowsOf(map)[0],
    tile(map, 0).get("ladder"),
  ]).toEqual([[at("tiles-2.tsx")], "1.......", true]);
  await showMap(again, "small.twmap");
  await moveTileset(again, "Move to a .tsx");
  await again.page.getByText("A .twmap holds its tilesets itself.").waitFor();
  expect(existsSync(at("tiles-3.tsx"))).toBe(false);
});

test("a draft is merged with what has been saved since to its tileset, its source and itself", async () => {
  const { editor, page, context, url, at } = await openNight();
  await editor.click("Solid");
  await editor.drag([0, 0]);
  await editor.layer("Own").click();
  await editor.drag([1, 0]);
  await untilKept(page, 3);
  await page.close();
  await editOnDisk(at("day.tmx"), (map) => {
    paint("Ground", 2, 2)(map);
    tile(map, 0).set("steps", "grass");
    map.tilesets[0].tileset.name = "renamed";
  });
  await editOnDisk(at("night.tmx"), paint("Own", 3, 3));

  const again = await openTab(context, url);
  await again.page.getByText(/t\.tsx, day\.tmx, and night\.tmx have edits/).waitFor();
  await again.click("Restore");
  await again.ready();
  await again.save();
  const day = await loadMap(at("day.tmx"));
  expect([
    await topRows(at("night.tmx")),
    [...tile(day, 0).own()].map(([name]) => name).toSorted(byName),
  ]).toEqual([
    ["1.2.....", ".1.3...."],
    ["solid", "steps"],
  ]);
  expect(await drafted(again.page)).toEqual([]);
});

test("a draft follows a map that has grown to the left, and outlives a map that has gone", async () => {
  const { editor, page, context, url, at } = await openEditor({
    "map.tmx": mapText().replace(">0,0,0", ">2,3,2"),
  });
  await editor.ready();
  await editor.drag([4, 0]);
  await untilKept(page, 4);
  await page.close();
  await editOnDisk(at("map.tmx"), (map) => resizeMap(map, { col: -2, row: 0, width: 10, height: 6 }));
  const second = await openTab(context, url);
  await second.click("Restore");
  await second.ready();
  await eventually(async () => (await drafted(second.page)).map(([, map]) => rowsOf(map)[0])).toEqual([
    "..232.1...",
  ]);
  await second.page.close();

  rmSync(at("map.tmx"));
  const third = await openTab(context, url);
  await third.click("Restore");
  await third.page.getByText("map.tmx has gone from the disk").waitFor();
  await third.ready();
  await third.press("Control+s");
  await third.click("Overwrite");
  await third.page.getByText("Saved map.tmx").waitFor();
  expect(await topRows(at("map.tmx"))).toEqual(["..232.1..."]);
});

test("a tab whose command was run again can save once the new URL has been opened", async () => {
  const { editor, page, context, at, stop } = await openEditor();
  await editor.ready();
  await editor.drag([0, 0]);
  await untilKept(page, 1);
  await stop();
  const { url } = await startServer("edit", at());
  await editor.press("Control+s");
  await page
    .getByRole("alert")
    .getByText(/Not saved.*new tab/)
    .waitFor();
  const fresh = await openTab(context, url);
  await fresh.page.getByText("Another tab has unsaved edits to map.tmx").waitFor();
  await page.bringToFront();
  await page.getByRole("alert").waitFor({ state: "detached" });
  await editor.save();
  expect(await topRows(at("map.tmx"))).toEqual(["1......."]);
});

test("a save takes in what has just changed on disk, and text that is being typed stays", async () => {
  const { editor, page, at } = await openNight();
  await editor.click("Solid");
  await editor.drag([0, 0]);
  await editor.layer("Own").click();
  await editor.field("Layer name").fill("Star");
  await editOnDisk(at("night.tmx"), paint("Own", 3, 3));
  await page.getByText("merged with your edits").waitFor();
  await page.keyboard.type("s");
  await editOnDisk(at("day.tmx"), (map) => (paint("Ground", 2, 2)(map), tile(map, 1).set("steps", "mud")));
  await editor.save();
  const night = await loadMap(at("night.tmx"));
  expect([
    rowsOf(night)[0],
    rowsOf(night, "Stars")[0],
    tile(night, 0).get("solid"),
    tile(night, 1).get("steps"),
  ]).toEqual(["1.2.....", "...3....", true, "mud"]);
  await editor.hover([7, 5]);
  expect(await colorAt(editor, [2, 0])).toBe(GREEN);

  writeFileSync(at("night.tmx"), text(at("night.tmx")).replace('"orthogonal"', '"isometric"'));
  await eventually(() =>
    page.locator(".backdrop").evaluate(({ style }) => new Set(style.clipPath.match(/[\d.]+/g)).size),
  ).toBeGreaterThan(4);
});

test("maps that link to a layer follow when it is renamed or its map is resized, and when that is undone", async () => {
  const { editor, page, at } = await openEditor(dayAndNight(), { place: "day.tmx" });
  await editOnDisk(at("night.tmx"), paint("Own", 0, 2));
  await editor.ready();
  await editor.drag([0, 0]);
  await editor.type("Layer name", "Soil");
  await editor.save();
  await page.getByText("Saved day.tmx and night.tmx").waitFor();
  expect((await loadMap(at("night.tmx"))).tileLayer("Ground").link.layer).toBe("Soil");

  await editor.menu("File", "Resize map…");
  await page.getByLabel("Resize night.tmx in the same way").waitFor();
  await editor.type("Columns", 10);
  await page.getByRole("radio", { name: "Right", exact: true }).check();
  await editor.click("Resize");
  await editor.save();
  expect(await topRows(at("night.tmx"))).toEqual(["..1.......", "..2......."]);
  await editor.press("Control+z", "Control+z");
  await editor.save();
  expect(await topRows(at("night.tmx"))).toEqual(["1.......", "2......."]);
  expect((await loadMap(at("night.tmx"))).tileLayer("Ground").link.layer).toBe("Ground");

  await editor.layer("Ground").click();
  await editor.menu("Layer", "Delete layer");
  await page.getByRole("alert").getByText("night.tmx links to “Ground”, which has gone.").waitFor();
  await editor.press("Control+z");
  await page.getByRole("alert").waitFor({ state: "detached" });
});

test("a map whose link's source is deleted keeps the latest tiles, and takes no other layer's", async () => {
  const { editor, page, at } = await openEditor(dayAndNight(), { place: "day.tmx" });
  await editOnDisk(at("day.tmx"), paint("Own", 5, 2));
  await editor.ready();
  await editor.drag([0, 0]);
  await editor.save();
  await editor.menu("Layer", "Delete layer");
  await page.getByText("It keeps a copy of the tiles.").waitFor();
  await editor.save();
  const night = await loadMap(at("night.tmx"), { onWarning() {} });
  expect(rowsOf(night)[0]).toBe("1.......");
});

test("Save as loses no paint on a linked layer, from either end of the link", async () => {
  const { editor, page, at } = await openNight();
  const saveAs = async (name) => {
    await editor.press("Control+Shift+S");
    await editor.type("File name", name);
    await editor.click("Save");
    await page.getByRole("heading", { name }).waitFor();
    await editor.ready();
  };
  await editor.drag([0, 0]);
  await saveAs("dusk");
  await page.getByText("Saved dusk.tmx and day.tmx").waitFor();
  await editor.drag([1, 0]);
  await showMap(editor, "day.tmx");
  await saveAs("noon");
  await showMap(editor, "dusk.tmx");
  await editor.save();
  for (const name of ["dusk", "day", "noon"]) expect((await topRows(at(`${name}.tmx`)))[0]).toBe("11......");
});

test.for([{ paints: false }, { paints: true }])(
  "a tileset's edits outlast a while in which its file is empty or gone, and so does their draft: %o",
  async ({ paints }) => {
    const { editor, page, context, url, at } = await openNight();
    if (paints) {
      await editor.layer("Own").click();
      await editor.drag([0, 0]);
    }
    await editor.click("Solid");
    writeFileSync(at("t.tsx"), "");
    await page.getByText("t.tsx has gone from the disk, or is empty.").waitFor();
    writeFileSync(at("t.tsx"), TILESET);
    await page.getByRole("alert").waitFor({ state: "detached" });
    await eventually(async () => {
      const drafts = new Map(await drafted(page));
      return (
        drafts.has("t.tsx") &&
        tile(drafts.get("t.tsx"), 0).get("solid") &&
        (!paints || drafts.has("night.tmx"))
      );
    }).toBe(true);
    expect(await page.getByRole("button", { name: /^Undo/ }).isEnabled()).toBe(true);
    await page.close();

    rmSync(at("t.tsx"));
    const again = await openTab(context, url);
    // A map with no paint has a draft too, unless it was looked at while its tileset was gone.
    if (new Map(await drafted(again.page)).has("night.tmx")) await again.click("Restore");
    await again.ready();
    writeFileSync(at("t.tsx"), TILESET);
    await again.click("Restore them");
    await again.page.locator(".unsaved").waitFor();
    await again.ready();
    await again.save();
    expect(tile(await loadMap(at("day.tmx")), 0).get("solid")).toBe(true);
  },
);

test("paint that another program put on a link's copy is no conflict, and a save asks about it", async () => {
  const { editor, page, at } = await openNight();
  await editor.layer("Own").click();
  await editor.drag([0, 0]);
  writeFileSync(at("night.tmx"), text(at("night.tmx")).replace(">0,0", ">3,0"));
  await editor.press("Control+s");
  await page
    .getByRole("dialog")
    .getByText(/would lose what was painted/)
    .waitFor();
  expect(text(at("night.tmx"))).toContain(">3,0");
});

test("a bad file name is explained, and a format's limits are told in the editor's words", async () => {
  const terrain = '<wangsets><wangset name="Land" type="corner" tile="-1"/></wangsets>';
  const { editor, page } = await openEditor({ "map.tmx": mapText({ more: terrain }) });
  await editor.ready();
  await editor.press("Control+Shift+S");
  for (const [name, fault] of [
    ["what?", "can't hold ?"],
    ["../up", "must lie within the folder"],
    [".secret", "would be hidden"],
    ["", "Give the file a name"],
  ]) {
    await editor.field("File name").fill(name);
    await page.getByText(fault).waitFor();
  }
  await editor.field("File name").fill("plain.json");
  await editor.field("Format").selectOption("layered");
  await editor.click("Save");
  expect(await page.getByText(/Layered JSON can't hold/).textContent()).toContain("the terrains of");
});
