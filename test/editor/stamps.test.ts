import { loadMap, withFlips } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { BLUE } from "../support/canvas.ts";
import { colorAt, openEditor, rowsOf, SHEET } from "../support/editor.ts";
import { layerText, mapOf, said, showMap, TILESET } from "../support/edits.ts";

const OTHER = `<tileset firstgid="1" name="other" tilewidth="16" tileheight="16"><image source="other.png"/></tileset>`;
const THINGS = `<objectgroup name="Things">
  <object id="1" name="door" gid="4" x="0" y="32" width="16" height="16"><properties>
    <property name="key" type="object" value="2"/><property name="leads" type="object" value="3"/>
    <property name="lock" type="class" propertytype="Lock"><properties><property name="by" type="object" value="2"/></properties></property>
  </properties></object>
  <object id="2" name="key" template="key.tx" x="24" y="24"/>
  <object id="3" name="well" x="112" y="80" width="16" height="16"/>
</objectgroup>`;

const things = (map) =>
  map.objectLayer("Things").objects.map(({ id, name, x, y, gid, template, properties }) => ({
    at: [id, name, x, y, gid, template?.location.split("/").at(-1)].join(" ").trim(),
    ...properties.toJSON(),
  }));

test("a house goes down with its roof, collision and door in one step, here and in maps with other first ids", async () => {
  const { editor, page, at, saved } = await openEditor({
    "other.png": SHEET,
    "key.tx": `<template><object><properties><property name="metal" value="brass"/></properties><point/></object></template>`,
    "map.tmx": mapOf([
      layerText("Ground", ["11", "11"]),
      layerText("Walls", ["", "22"]),
      THINGS,
      layerText("Roof", ["33"]),
    ]),
    "far.tmx": mapOf([layerText("Ground"), layerText("Walls")], {
      tilesets: OTHER + TILESET.replace(`"1"`, `"17"`),
    }),
    "bare.tmx": mapOf([layerText("Walls")], { tilesets: OTHER }),
  });
  await showMap(editor, "map.tmx");
  await editor.press("k");
  await editor.drag([1, 1]);
  const before = await saved();
  await editor.press("r");
  await editor.drag([0, 0], [1, 1]);
  await editor.press("Shift+M");
  await editor.field("Name of the stamp").fill("<b>House</b>");
  await page.getByLabel("Ground: 4 tiles").uncheck();
  await editor.click("Save");
  await page.getByRole("button", { name: "<b>House</b>", pressed: true }).waitFor();

  await editor.click("Lock Roof");
  await editor.drag([4, 3]);
  await said(editor, "can't go down. “Roof” is locked.");
  await editor.press("Control+z");
  await editor.drag([6, 1], [4, 3]);
  let map = await saved();
  expect(
    ["Ground", "Roof", "Walls", "Collision"].map((name) => rowsOf(map, name).slice(2, 4).join(" ")),
  ).toEqual(["........ ........", "...33... ........", "........ ...22...", "........ ....1..."]);
  const [door, key] = map
    .objectLayer("Things")
    .objects.slice(3)
    .map(({ id }) => id);
  expect(things(map).slice(3)).toEqual([
    { at: `${door} door 48 64 4`, key, leads: 3, lock: { by: key } },
    { at: `${key} key 72 56 0 key.tx`, metal: "brass" },
  ]);
  await editor.press("Control+z");
  expect(diffMaps(before, await saved())).toEqual([]);

  // Turned, the roof is on the right, and the door at the top left. Flipped after that, they change sides.
  await editor.press("z", "x");
  await editor.drag([4, 3]);
  map = await saved();
  expect(["Roof", "Walls", "Collision"].map((name) => rowsOf(map, name).slice(2, 4).join(" "))).toEqual([
    "...3.... ...3....",
    "....2... ....2...",
    "........ ....1...",
  ]);
  expect(map.objectLayer("Things").objects.slice(3)).toMatchObject([
    { x: 80, y: 48, rotation: 270, gid: withFlips(4, { horizontal: true }) },
    { x: 72, y: 56, rotation: 0 },
  ]);

  // A stamp of one layer is a brush.
  await editor.press("r");
  await editor.drag([0, 0], [1, 0]);
  await editor.click("Save as a stamp…");
  await page.getByLabel("Ground: 2 tiles").uncheck();
  await editor.click("Save");
  await page.getByRole("button", { name: "Stamp", exact: true, pressed: true }).waitFor();
  await editor.type("Name of the stamp", "Eaves");
  await page.getByRole("button", { name: "Eaves" }).waitFor();

  await page.reload();
  await showMap(editor, "far.tmx");
  await editor.press("m");
  await editor.click("<b>House</b>");
  await editor.drag([2, 2]);
  await said(editor, "Added the layers “Things”, “Roof” and “Collision”. Cleared 1 reference");
  await editor.click("Eaves");
  await editor.press("x");
  await editor.drag([6, 5]);
  await editor.layer("Ground").hover();
  expect(await colorAt(editor, [1, 1])).toBe(BLUE);
  map = await saved("far.tmx");
  expect([map.layers.map(({ name }) => name), rowsOf(map, "Roof")[1], rowsOf(map, "Walls")[2]]).toEqual([
    ["Ground", "Walls", "Things", "Roof", "Collision"],
    ".jj.....",
    ".ii.....",
  ]);
  expect([map.tileLayer("Ground").get(5, 5), things(map)]).toEqual([
    withFlips(19, { horizontal: true }),
    [
      { at: "1 door 16 48 20", key: 2, leads: 0, lock: { by: 2 } },
      { at: "2 key 40 40 0", metal: "brass" },
    ],
  ]);

  await showMap(editor, "bare.tmx");
  await editor.click("<b>House</b>");
  await said(editor, "needs the tileset “tiles” (tiles.png in tiles of 16 × 16), which this map lacks.");
  await editor.drag([2, 2]);
  expect(diffMaps(await loadMap(at("bare.tmx")), await saved("bare.tmx"))).toEqual([]);
  await editor.click("Delete stamp");
  await editor.click("Delete");
  await page.getByRole("button", { name: "<b>House</b>" }).waitFor({ state: "detached" });
  expect(await page.locator(".shelf .name").allTextContents()).toEqual(["Eaves"]);
});

test("a stored stamp of version 1 goes down in a sheet that has grown wider, and on rows shifted the other way", async () => {
  const grid = `orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="even"`;
  const { editor, page, saved } = await openEditor({ "map.tmx": mapOf([layerText("Ground")], { grid }) });
  await editor.ready();
  await editor.press("m");
  await page.getByText("A stamp puts down").waitFor();
  await page.evaluate(async () => {
    const wait = (request) =>
      new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const stamp = {
      version: 1,
      id: "1",
      name: "Old",
      home: "",
      grid: {
        orientation: "hexagonal",
        tileWidth: 16,
        tileHeight: 16,
        hexSideLength: 8,
        staggerAxis: "y",
        staggerIndex: "odd",
      },
      region: { col: 0, row: 0, width: 1, height: 2 },
      tilesets: [{ name: "tiles", sheet: { image: "./tiles.png", cut: [16, 16, 0, 0], columns: 2 } }],
      tiles: [
        { tileset: 0, id: 1 },
        { tileset: 0, id: 2 },
      ],
      parts: [
        {
          kind: "tiles",
          name: "Ground",
          namesakes: 0,
          look: {},
          properties: [],
          cells: Uint32Array.of(1, 2),
          data: [],
        },
        {
          kind: "marks",
          name: "Collision",
          namesakes: 0,
          look: {},
          properties: [],
          cells: Uint32Array.of(0, 1),
          data: [],
        },
      ],
    };
    const database = await wait(indexedDB.open("tilewright-stamps"));
    const store = database.transaction("stamps", "readwrite").objectStore("stamps");
    await Promise.all([stamp, { version: 2, id: "2", name: "New" }].map((each) => wait(store.put(each))));
    database.close();
    dispatchEvent(new Event("focus"));
  });
  await editor.click("New");
  await said(editor, "saved by a newer Tilewright");
  await editor.drag([3, 3]);
  await editor.click("Old");
  await editor.drag([2.8, 3]);
  const map = await saved();
  // The lower tile lay down to the right, and row 2 is one that is shifted right here.
  expect([...rowsOf(map).slice(2, 4), rowsOf(map, "Collision")[3]]).toEqual([
    "...2....",
    "....5...",
    "....1...",
  ]);
});
