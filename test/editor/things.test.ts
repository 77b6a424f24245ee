import { loadMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { expect, test } from "vitest";
import { GREEN, RED } from "../support/canvas.ts";
import { colorAt, eventually, mapText, openEditor, rowsOf } from "../support/editor.ts";

test("objects are placed, moved, resized, turned, given properties, copied and deleted", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.click("Add a rectangle");
  await editor.drag([0.4, 0.6], [2.6, 1.4]);
  await editor.type("Class", "Door");
  await editor.type("Name of a new property", "gold");
  await editor.field("Type of a new property").selectOption("float");
  await editor.click("Add property");
  await editor.type("gold", 2);
  await editor.press("s");
  await editor.drag([1.5, 1], [2.5, 1]);
  await editor.drag([3.5, 1.5], [5.5, 2.5]);
  await editor.press("p");
  for (const corner of [
    [-0.4, 3.5],
    [1.5, 3.5],
    [1.5, 4.5],
    [-0.4, 3.5],
  ])
    await editor.drag(corner);
  await editor.press("s");
  await editor.drag([1.5, 4.5], [2.5, 5.4]);
  await editor.press("t");
  await editor.drag([6, 4]);
  await editor.press("s");
  await editor.drag([6, 3.5 - 28 / 80], [7.4, 4]);
  await editor.press("i");
  await editor.drag([6.5, 0.5]);
  await editor.press("s", "Control+j");
  await page.locator(".stage").focus();
  await editor.press("Shift+ArrowLeft", "c");
  await editor.drag([3.5, 3.5], [4.5, 4.5]);
  await editor.press("Delete");

  const { objects } = (await saved()).objectLayer("Entities");
  const values = objects.map(({ shape, x, y, width, height, rotation }) =>
    [shape, x, y, width, height, rotation].join(),
  );
  expect(values).toEqual([
    "rectangle,32,16,64,32,0",
    "polygon,0,64,0,0,0",
    "tile,96,64,16,16,90",
    "point,112,16,0,0,0",
    "point,112,32,0,0,0",
  ]);
  expect([
    objects[0].className,
    objects[0].properties.getTyped("gold"),
    objects[1].points.at(-1),
  ]).toMatchObject(["Door", { type: "float", value: 2 }, { x: 48, y: 32 }]);
});

test("a tileset is added with a margin and spacing, and its tiles get collision and an animation", async () => {
  const { editor, page, saved } = await openEditor({ "map.tmx": mapText({ tileset: "" }) });
  await editor.ready();
  await editor.click("Choose a picture…");
  await editor.type("Margin", 2);
  await editor.type("Spacing", 4);
  await page.getByText("3 × 3 tiles").waitFor();
  await editor.click("Add");
  await editor.click("Solid");
  await editor.pick(3, [1, 0]);
  await editor.click("Edit tileset");
  await editor.click("One-way");
  await page.getByRole("tab", { name: "Shapes" }).click();
  await editor.click("+ Slope up");
  await page.getByRole("button", { name: "Corner 2 of shape 1" }).focus();
  await editor.press("ArrowDown", "ArrowDown", "ArrowDown", "Control+z");
  await page.getByRole("tab", { name: "Animation" }).click();
  await editor.pick(3, [0, 1], [2, 1]);
  await editor.click("Add the picked tiles");
  await editor.type("Milliseconds of frame 2", 400);
  await page.getByRole("tab", { name: "Tileset" }).click();
  await editor.click("Move to a .tsx");
  await page.getByRole("button", { name: "Move into the map" }).waitFor();
  await editor.ready();
  await editor.click("Close");

  const { tileset } = (await saved()).tilesets[0];
  expect([tileset.margin, tileset.spacing, tileset.location]).toEqual([
    2,
    4,
    expect.stringMatching(/tiles\.tsx$/),
  ]);
  expect([0, 1].map((id) => tileset.tile(id).properties.toJSON())).toEqual([
    { solid: true },
    { oneway: true },
  ]);
  expect(tileset.tile(1).shapes[0].points[1]).toEqual({ x: 16, y: 2 });
  expect(tileset.tile(3).animation.map(({ tile, duration }) => `${tile}:${duration}`)).toEqual([
    "3:150",
    "4:400",
    "5:150",
  ]);
});

test("layers are found among 256, renamed, grouped, duplicated, locked, dimmed and deleted, and names stay text", async () => {
  const evil = "<img src=x onerror=alert(1)>";
  const layers = ["Ground", ...Array.from({ length: 255 }, (_, index) => `Layer ${index}`)];
  const { editor, page, saved } = await openEditor({ "map.tmx": mapText({ layers }) });
  await editor.ready();
  await editor.drag([0, 0]);
  await editor.type("Find a layer", "r 200");
  await editor.layer("Layer 200").dblclick();
  await page.keyboard.type(`r 200 ${evil}\n`);
  await editor.type("Find a layer", "");
  await editor.menu("Layer", "Put in a group");
  await editor.press("PageUp");
  await editor.pick(4, [1, 0]);
  await editor.drag([1, 0]);
  await editor.press("h");
  await editor.layer("Group").hover();
  expect([(await colorAt(editor, [0, 0])) === RED, await colorAt(editor, [1, 0])]).toEqual([false, GREEN]);
  await editor.press("Control+Shift+D", "Control+l");
  await editor.drag([2, 0]);
  await page.getByText(`“r 200 ${evil} copy” is locked.`).waitFor();
  await editor.layer("Layer 199").click();
  await editor.press("Delete");
  expect(await page.locator("img[src=x]").count()).toBe(0);

  const map = await saved();
  expect(
    map.groupLayer("Group").layers.map(({ name, locked }) => [name, locked, rowsOf(map, name)[0]]),
  ).toEqual([
    [`r 200 ${evil}`, false, ".2......"],
    [`r 200 ${evil} copy`, true, ".2......"],
  ]);
  expect([map.allLayers().length, map.findLayer("Layer 199")]).toEqual([257, undefined]);
});

test("in Play the character stops at a wall and lands on a floor, and the map is resized", async () => {
  const { editor, page, saved } = await openEditor();
  await editor.ready();
  await editor.press("k");
  await editor.drag([5, 0], [5, 4], [0, 4]);
  const cell = () => page.getByLabel("Cell", { exact: true }).textContent();
  await editor.hover([1, 1]);
  await editor.press("g");
  await page.keyboard.down("ArrowRight");
  await eventually(cell).toBe("4, 1");
  await page.waitForTimeout(500);
  expect(await cell()).toBe("4, 1");
  await page.keyboard.up("ArrowRight");
  await editor.press("Escape");
  await editor.field("How to play").selectOption("platformer");
  await editor.drag([5, 0]);
  await editor.hover([1, 0]);
  await editor.press("g", "F3");
  await eventually(cell).toBe("1, 3");
  await editor.press("g");

  await editor.menu("File", "Resize map…");
  await editor.type("Columns", 10);
  await editor.field("Right").check();
  await editor.click("Resize");
  const map = await saved();
  expect([map.width, createCollision(map).solidAt(7.5 * 16, 8)]).toEqual([10, true]);
});

test("every control, in every dialog, has a name and can be reached by keyboard", async () => {
  const { editor, page } = await openEditor();
  await editor.ready();
  const session = await page.context().newCDPSession(page);
  const faults = [];
  const audit = async () => {
    const { nodes } = await session.send("Accessibility.getFullAXTree");
    const controls = nodes.filter(
      ({ ignored, role }) =>
        !ignored && /button|box|radio|tab$|tree|menuitem|application|dialog|ColorWell/.test(role.value),
    );
    expect(controls.length).toBeGreaterThan(1);
    faults.push(
      ...controls.filter(({ name }) => !name?.value).map(({ role }) => `A ${role.value} has no name`),
    );
    // The rows of the tree are reached by its arrow keys, and the selected row's buttons by Tab.
    const unreached = page.locator(
      ":is(button, input, select, textarea, [role=application], [role=tree])[tabindex='-1']:not([aria-selected=false] *)",
    );
    faults.push(...(await unreached.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML))));
  };
  await audit();
  await editor.click("Add text");
  await editor.drag([1, 1]);
  await audit();
  for (const [menu, item] of [
    ["File", "New map…"],
    ["File", "Save as…"],
    ["File", "Export as PNG…"],
    ["File", "Resize map…"],
    ["Layer", "Link a layer…"],
    ["Layer", "Export layer…"],
  ]) {
    await editor.menu(menu, item);
    await audit();
    await editor.press("Escape");
  }
  await editor.click("Edit tileset");
  for (const [tab, button] of [
    ["Tile", "Solid"],
    ["Shapes", "+ Box"],
    ["Animation", "Add the picked tile"],
    ["Terrain", "Add a terrain set"],
    ["Tileset", "Move to a .tsx"],
  ]) {
    await page.getByRole("tab", { name: tab, exact: true }).click();
    await editor.click(button);
    await editor.ready();
    await audit();
  }
  await editor.press("Escape", "?");
  await page.getByRole("dialog", { name: "Shortcuts" }).getByText("Ctrl+Shift+D", { exact: true }).waitFor();
  expect(faults).toEqual([]);
});

test("new text and new properties take the keys, a paste lands under the pointer, and cell data moves with its tile", async () => {
  const layers = [
    { name: "Ground", data: Array(48).fill(1), cellData: { "0,5": "chest" } },
    { name: "Collision", visible: false, data: Array(48).fill(0) },
  ];
  const town = { tileWidth: 16, tileHeight: 16, mapWidth: 8, mapHeight: 6, tilesetSrc: "tiles.png", layers };
  const { editor, page, at } = await openEditor({ "town.json": town });
  await editor.ready();
  await editor.press("r");
  await editor.drag([0, 4], [1, 5]);
  await editor.drag([0, 5], [3, 5]);
  await editor.press("Escape", "k");
  await editor.drag([7, 0]);
  await editor.click("Add text");
  await editor.drag([0.4, 0.4]);
  await page.keyboard.type("big\n");
  await editor.field("Name of a new property").pressSequentially("says\n");
  await page.locator("[aria-label=says]:focus").waitFor();
  await page.keyboard.type("hi\n");
  await editor.click("Select objects");
  await editor.hover([4.4, 2.4]);
  await editor.frame();
  await editor.press("Control+c", "Control+v", "Control+Shift+S");
  await editor.field("Format").selectOption("tmx");
  await editor.click("Save");
  await page.getByRole("heading", { name: "town.tmx" }).waitFor();

  const map = await loadMap(at("town.tmx"));
  expect(
    map
      .objectLayer("Entities")
      .objects.map(({ x, y, text, properties }) => [x, y, text.text, properties.toJSON()]),
  ).toEqual([
    [16, 16, "big", { says: "hi" }],
    [80, 48, "big", { says: "hi" }],
  ]);
  const collision = map.tileLayer("Collision");
  expect([map.tileLayer("Ground").allData(), collision.visible, collision.get(7, 0)]).toEqual([
    [{ col: 3, row: 5, data: "chest" }],
    false,
    1,
  ]);
});
