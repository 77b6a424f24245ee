import { loadMap, withFlips } from "tilewright";
import { createCollision } from "tilewright/collision";
import { renderPng } from "tilewright/node";
import { expect, test } from "vitest";
import { openEditor, rowsOf } from "../support/editor.ts";
import { dragWith, layerText, mapOf, said, selectedLayer, showMap } from "../support/edits.ts";

test("undo brings back the layer and the selection, and Delete clears tiles rather than their layer", async () => {
  const { editor, page, saved } = await openEditor({
    "map.tmx": mapOf([
      layerText("Ground"),
      layerText("Walls", ["2222", "2222"]),
      layerText("Roof", [], `locked="1"`),
    ]),
  });
  await editor.ready();
  await editor.layer("Walls").click();
  await editor.menu("Layer", "New tile layer");
  await editor.press("Control+z");
  expect(await selectedLayer(editor)).toBe("Walls");
  await editor.press("Control+y");
  expect(await selectedLayer(editor)).toBe("Tiles");
  await editor.click("Delete layer");
  await editor.click("Delete layer");
  await editor.press("Control+z");
  await editor.drag([7, 5]);

  await editor.press("r");
  await editor.drag([0, 0], [1, 0]);
  await editor.drag([0, 0], [5, 3]);
  await editor.press("Escape", "Control+z");
  await editor.layer("Walls").click();
  await editor.press("Delete");
  await editor.layer("Roof").click();
  await editor.press("Delete");
  await said(editor, "“Roof” is locked.");
  await editor.press("Escape", "Delete");
  await said(editor, "Unlock it to delete it.");

  await editor.layer("Ground").click();
  await editor.drag([0, 0], [2, 2]);
  await editor.press("Control+c");
  await said(editor, "There is nothing to copy: the selection is empty on “Ground”.");
  await editor.press("Escape", "f");
  await dragWith(editor, "Shift", [-0.6, 2]);
  await said(editor, "That is outside the map.");
  await editor.press("e");
  await editor.drag([2, 0]);
  await said(editor, "That tile is on “Walls”.");
  const map = await saved();
  expect([await editor.layers(), rowsOf(map).join("").replaceAll(".", ""), rowsOf(map, "Walls")]).toEqual([
    ["Roof", "Walls", "Ground"],
    "",
    ["..22....", "2222....", "........", "........", "........", ".......1"],
  ]);
  expect(await page.locator(".unsaved").count()).toBe(0);
});

test("ungrouping keeps the picture, the locks, the roles and what is solid", async () => {
  const look = `offsetx="5" offsety="-3" opacity="0.5" tintcolor="#ff8000" parallaxx="0.5" locked="1"`;
  const { editor, at, saved } = await openEditor({
    "map.tmx": mapOf([
      layerText("Ground", ["33333333", "33333333"]),
      `<group name="Overhead" ${look}><properties><property name="solid" type="bool" value="true"/></properties>
        ${layerText("A", ["", "12"], `offsetx="2" opacity="0.6" tintcolor="#80ffff"`)}${layerText("B", ["", "...2"])}</group>`,
      `<group name="Secret" visible="0">${layerText("C", ["111"])}</group>`,
    ]),
  });
  await editor.ready();
  const before = await renderPng(await loadMap(at("map.tmx")));
  for (const name of ["Overhead", "Secret"]) {
    await editor.layer(name).click();
    await editor.menu("Layer", "Ungroup");
  }
  const map = await saved();
  expect(
    map.layers.map(({ name, locked, visible, role, parallaxX }) => [name, locked, visible, role, parallaxX]),
  ).toEqual([
    ["Ground", false, true, "ground", 1],
    ["A", true, true, "overhead", 0.5],
    ["B", true, true, "overhead", 0.5],
    ["C", false, false, undefined, 1],
  ]);
  expect([Buffer.compare(await renderPng(map), before), createCollision(map).solidAt(60, 20)]).toEqual([
    0,
    true,
  ]);
});

test("the eraser takes a collision mark before the tile under it, and marks paste as marks", async () => {
  const { editor, saved } = await openEditor({ "map.tmx": mapOf([layerText("Ground", ["22222222"])]) });
  await editor.ready();
  await editor.press("k");
  await editor.drag([0, 0], [4, 0]);
  await editor.press("e");
  await editor.drag([3, 0], [5, 0]);
  await editor.drag([7, 0]);
  // Hidden marks show from the collision brush on to the eraser, and are otherwise left alone.
  await editor.click("Hide Collision");
  await editor.drag([0, 0]);
  await editor.press("k", "e");
  await editor.drag([1, 0]);
  await editor.click("Show Collision");

  await editor.layer("Collision").click();
  await editor.press("r");
  await editor.drag([0, 0], [2, 0]);
  await editor.press("Control+c", "x");
  await editor.layer("Ground").click();
  await editor.press("Control+v", "z");
  await editor.drag([5, 3]);
  await editor.press("b");
  await editor.drag([0, 5]);
  const map = await saved();
  expect([
    rowsOf(map).join(" "),
    rowsOf(map, "Collision").join(" "),
    map.tileLayer("Collision").get(0, 0),
  ]).toEqual([
    ".222222. ........ ........ ........ ........ 1.......",
    "1.1..... ........ .....1.. ........ .....1.. ........",
    1,
  ]);
});

test("references outlive duplicate, cut and paste; a delete says what refers; objects turn about their centre", async () => {
  const refer = (id) => `<properties><property name="opens" type="object" value="${id}"/>
    <property name="wiring" type="class" propertytype="Wire"><properties><property name="to" type="object" value="3"/></properties></property></properties>`;
  const { editor, saved } = await openEditor({
    "map.tmx": mapOf([
      `<objectgroup name="Far"><object id="3" name="bell" x="112" y="80" width="16" height="16"/></objectgroup>`,
      `<objectgroup name="Things"><object id="1" name="lever" x="0" y="0" width="16" height="16">${refer(2)}</object>
        <object id="2" name="door" x="32" y="0" width="16" height="16"/>
        <object id="4" name="plank" gid="1" x="0" y="80" width="32" height="16"/></objectgroup>`,
    ]),
    "other.tmx": mapOf([`<objectgroup name="Things"><object id="3" name="stranger"/></objectgroup>`]),
  });
  await showMap(editor, "map.tmx");
  const links = (map) =>
    map
      .objectLayer("Things")
      .objects.map(({ id, name, properties }) =>
        [id, name, properties.get("opens"), properties.get("wiring")?.to]
          .filter((each) => each !== undefined)
          .join(" "),
      );
  await editor.drag([0, 0]);
  await editor.press("Control+j");
  await editor.drag([2, 0]);
  await editor.press("Control+x");
  await said(
    editor,
    "The property “opens” of “lever” and the property “opens” of “lever” still refer to “door”.",
  );
  await editor.hover([2.6, 1.6]);
  await editor.frame();
  await editor.press("Control+v");
  await dragWith(editor, "Shift", [0, 0]);
  await editor.press("Control+c", "Control+j");
  await editor.drag([0.5, 4]);
  await editor.press("z");
  let map = await saved();
  expect(links(map)).toEqual(["1 lever 2 3", "4 plank", "5 lever 2 3", "2 door", "6 lever 7 3", "7 door"]);
  const plank = () => map.objectLayer("Things").objects[1];
  expect(plank()).toMatchObject({ x: 8, y: 56, rotation: 90 });
  await editor.press("x");
  map = await saved();
  expect(plank()).toMatchObject({ x: 24, y: 88, rotation: 270, gid: withFlips(1, { horizontal: true }) });

  await editor.layer("Far").click();
  await editor.press("Delete");
  await said(editor, /“wiring” of “lever” still refer to “bell”/);
  await editor.press("Control+z");
  await editor.save();
  await showMap(editor, "other.tmx");
  await editor.press("Control+v");
  await said(editor, "Cleared 1 reference to objects that are not in this map.");
  expect(links(await saved("other.tmx"))).toEqual(["3 stranger", "4 lever 5 0", "5 door"]);
});
