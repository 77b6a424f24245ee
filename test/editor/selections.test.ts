import { cellToGround, loadMap, saveMap } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { expect, test } from "vitest";
import { CellSet } from "../../editor/state/cell-set.ts";
import { BLUE } from "../support/canvas.ts";
import { colorAt, eventually, openEditor, rowsOf } from "../support/editor.ts";
import { dragWith, layerText, mapOf, said, showMap, TILESET } from "../support/edits.ts";

const FIELD = ["234.5555", "55555555", "55555555", "55555555", "55555555", "55555555"];

test("a selection floats: turned, moved and pushed over the edge, it harms nothing until it is put down", async () => {
  const { editor, page, at, saved } = await openEditor({
    "map.tmx": mapOf([layerText("Ground", FIELD), layerText("Roof", ["", "", "", "..3"])]),
  });
  await editor.ready();
  const original = await loadMap(at("map.tmx"));
  await editor.press("r");
  await editor.drag([0, 0], [2, 0]);
  await editor.press("z");
  expect(rowsOf(await saved()).slice(0, 2)).toEqual([".3..5555", "54555555"]);
  await editor.press("Shift+Z", "z", "x", "y", "z");
  await editor.drag([1, 0], [3, 3]);
  // Under the selection's tint, the blue roof hides its first green tile and not its last.
  expect([await colorAt(editor, [2, 3]), await colorAt(editor, [4, 3])]).toEqual([
    expect.stringMatching(/^#2.1.e.$/),
    expect.stringMatching(/^#2.f.0.$/),
  ]);
  await editor.drag([3, 3], [7, 5]);
  expect(rowsOf(await saved())).toEqual(["....5555", ...FIELD.slice(1, 5), "55555523"]);
  await editor.press("b", "r");
  await editor.drag([7, 5], [1, 0]);
  expect(diffMaps(original, await saved())).toEqual([]);

  // Undo brings back a float that was put down, with what it hid and what hung over.
  await editor.drag([1, 0], [7, 2]);
  await editor.click("Put down");
  await said(editor, "1 tile fell beyond the map's edge");
  await editor.press("Control+z", "Control+y");
  await editor.drag([7, 2], [4, 4]);
  await dragWith(editor, "Alt", [4, 4], [4, 5]);
  await editor.drag([4, 5], [1, 1]);
  expect(rowsOf(await saved())).toEqual(["....5555", "23455555", FIELD[2], FIELD[3], "55523455", FIELD[5]]);
  await editor.press("Control+x");
  expect(rowsOf(await saved())[1]).toBe("55555555");

  // Another layer puts it down, and Escape takes a drag back.
  await editor.press("Control+z");
  await editor.layer("Roof").click();
  await editor.layer("Ground").click();
  await editor.hold([1, 1], [1, 3]);
  await editor.press("Escape");
  await page.mouse.up();
  await editor.drag([1, 1], [1, 2]);
  expect(rowsOf(await saved()).slice(1, 4)).toEqual(["...55555", "23455555", "55555555"]);
});

test("a float outlasts a look at another map and changes on disk, unless they are to its own cells", async () => {
  const { editor, page, at, saved } = await openEditor({
    "map.tmx": mapOf([layerText("Ground", FIELD)]),
    "other.tmx": mapOf([layerText("Ground")]),
  });
  const changeOnDisk = async (change) => {
    const map = await loadMap(at("map.tmx"));
    change(map);
    await saveMap(map);
  };
  await showMap(editor, "map.tmx");
  await editor.press("r");
  await editor.drag([0, 0], [2, 0]);
  await editor.drag([0, 0], [0, 2]);
  await showMap(editor, "other.tmx");
  await showMap(editor, "map.tmx");
  await changeOnDisk((map) => map.tileLayer("Ground").set(7, 5, 3));
  await eventually(() => colorAt(editor, [7, 5])).toBe(BLUE);
  await editor.drag([0, 2], [0, 3]);
  expect(rowsOf(await saved()).slice(2)).toEqual(["55555555", "23455555", "55555555", "55555553"]);

  // Here the tiles get other gids, and the float follows.
  await changeOnDisk((map) => {
    const [{ tileset }] = map.tilesets;
    map.removeTileset(tileset);
    map.addTileset(tileset, 11);
    map.tileLayer("Ground").forEach((gid, col, row) => map.tileLayer("Ground").set(col, row, gid + 10));
    map.tileLayer("Ground").set(6, 5, 13);
  });
  await eventually(() => colorAt(editor, [6, 5])).toBe(BLUE);
  await editor.drag([0, 3], [0, 4]);
  expect(rowsOf(await saved()).slice(3, 5)).toEqual(["ffffffff", "cdefffff"]);

  await changeOnDisk((map) => map.tileLayer("Ground").set(1, 4, 11));
  await said(editor, "The floating tiles were put down, since the map changed under them.");
  await page.getByRole("button", { name: "Clear selection" }).waitFor();
  await editor.drag([0, 4], [0, 0]);
  expect(rowsOf(await saved())).toEqual([
    "cbe.ffff",
    "ffffffff",
    "ffffffff",
    "ffffffff",
    "...fffff",
    "ffffffdd",
  ]);
});

test.each([
  `orientation="hexagonal" hexsidelength="8" staggeraxis="y" staggerindex="odd"`,
  `orientation="staggered" staggeraxis="x" staggerindex="even"`,
])("a float keeps its shape on an odd move, and comes back from a full turn: %s", async (grid) => {
  const rows = ["11111111", "11231111", "11451111", "11671111", "11111111", "11111111"];
  const { editor, at, saved } = await openEditor({ "map.tmx": mapOf([layerText("Ground", rows)], { grid }) });
  await editor.ready();
  const original = await loadMap(at("map.tmx"));
  const [low, high] = [0, 1].map((far) => {
    const all = Array.from({ length: 48 }, (_, index) => cellToGround(original, index & 7, index >> 3));
    return ["x", "y"].map(
      (axis) => (far ? Math.max : Math.min)(...all.map((point) => point[axis])) + (far ? 8 : -8),
    );
  });
  // The driver's spots are shares of the box round the map.
  const spot = (col, row) => {
    const { x, y } = cellToGround(original, col, row);
    return [((x - low[0]) / (high[0] - low[0])) * 8 - 0.5, ((y - low[1]) / (high[1] - low[1])) * 6 - 0.5];
  };
  const shapeIn = (map) => {
    const places = [];
    map
      .tileLayer("Ground")
      .forEach((gid, col, row) => gid > 1 && (places[gid - 2] = cellToGround(map, col, row)));
    return places.map(({ x, y }) => [x - places[0].x, y - places[0].y]);
  };
  await editor.press("r");
  await editor.drag(spot(2, 1), spot(3, 3));
  await editor.drag(spot(2, 1), spot(3, 2));
  await editor.drag(spot(3, 2), spot(5, 2));
  const map = await saved();
  expect([map.tileLayer("Ground").get(5, 2), shapeIn(map)]).toEqual([2, shapeIn(original)]);
  await editor.press(...Array(grid.includes("hex") ? 6 : 4).fill("z"), "x", "y", "y", "x");
  await editor.drag(spot(5, 2), spot(2, 1));
  expect(diffMaps(original, await saved())).toEqual([]);
});

test("the wand and Select same tile add and take away, and every tool keeps to the cells that are left", async () => {
  const rows = ["11.....1", "1......1", "11.22...", "...22...", "......1.", "........"];
  const wang = `<wangsets><wangset name="Land" type="corner"><wangcolor name="Sand" color="#ff0000"/><wangtile tileid="8" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets></tileset>`;
  const { editor, saved } = await openEditor({
    "map.tmx": mapOf([layerText("Ground", rows)], { tilesets: TILESET.replace("</tileset>", wang) }),
  });
  await editor.ready();
  const cells = (gid) =>
    ["xx......", "x.......", "xx.xx...", "...x....", "......x.", "........"].map((row, y) =>
      Array.from(row, (cell, x) => (cell === "x" ? gid : rows[y][x])).join(""),
    );
  await editor.press("s");
  await editor.drag([0, 0]);
  await editor.press("w");
  await dragWith(editor, "Control", [7, 0]);
  await editor.click("Add to the selection");
  await editor.drag([3, 2]);
  await editor.click("Add to the selection");
  await editor.press("r");
  await dragWith(editor, "Control", [4, 3]);

  await editor.pick(4, [2, 0]);
  await editor.press("p");
  await editor.drag([0, 0], [7, 5]);
  expect(rowsOf(await saved())).toEqual(cells("3"));
  await editor.press("Control+z", "b");
  await editor.drag([1, 1]);
  await said(editor, "That is outside the selection");
  await editor.drag([0, 0], [1, 0], [1, 2], [0, 2], [0, 1], [3, 2], [4, 2], [4, 3], [3, 3], [7, 4], [6, 4]);
  expect(rowsOf(await saved())).toEqual(cells("3"));
  await editor.pick(4, [3, 0]);
  await editor.press("f");
  await editor.drag([0, 0]);
  expect(rowsOf(await saved()).slice(0, 3)).toEqual(["44.....1", "4......1", "44.33..."]);
  await dragWith(editor, "Shift", [3, 2]);
  expect(rowsOf(await saved())).toEqual(cells("4"));
  await editor.press("t");
  await dragWith(editor, "Control", [0, 1], [1, 1]);
  expect(rowsOf(await saved())[1]).toBe("9......1");
  await editor.press("e");
  await editor.type("Size", 20);
  await editor.drag([4, 3]);
  expect(rowsOf(await saved())).toEqual(cells("."));

  // A move and a copy take only those cells too.
  await editor.press("Control+z", "Control+z", "Control+c", "r");
  await editor.drag([0, 0], [0, 1]);
  expect(rowsOf(await saved())).toEqual([
    ".......1",
    "44.....1",
    "4.......",
    "44.44...",
    "...4....",
    "......4.",
  ]);
  await editor.press("Control+z", "Control+i", "Delete");
  expect(rowsOf(await saved())).toEqual([
    "44......",
    "4.......",
    "44.44...",
    "...4....",
    "......4.",
    "........",
  ]);
  await editor.press("Control+a", "Delete", "Control+v");
  await editor.drag([4, 2]);
  expect(rowsOf(await saved())).toEqual([
    ".44.....",
    ".4......",
    ".44.44..",
    "....4...",
    ".......4",
    "........",
  ]);
});

test("the random brush follows the tiles' probabilities", async () => {
  const chances = (list) => list.map((chance, id) => `<tile id="${id}" probability="${chance}"/>`).join("");
  const cells = Array(1600).fill(0).join();
  const { editor, page, saved } = await openEditor({
    "map.tmx": `<map version="1.10" orientation="orthogonal" width="40" height="40" tilewidth="16" tileheight="16">
      ${TILESET.replace("</tileset>", `${chances([3, 1, 0])}</tileset>`)}
      <layer id="1" name="Ground" width="40" height="40"><data encoding="csv">${cells}</data></layer></map>`,
  });
  editor.size = [40, 40];
  await editor.ready();
  const counts = async () => {
    const gids = (await saved()).tileLayer("Ground").read();
    return [0, 1, 2, 3].map((gid) => gids.filter((each) => each === gid).length);
  };
  await editor.pick(4, [0, 0], [2, 0]);
  await editor.press("d");
  await editor.drag([0, 0], [39, 0]);
  const [empty, ...line] = await counts();
  expect([empty, line[0] > line[1], line[1] > 0, line[2]]).toEqual([1560, true, true, 0]);
  await editor.press("f");
  await editor.drag([5, 5]);
  const all = await counts();
  expect([all[0], Math.abs(all[1] - 1200) < 70, all[3]]).toEqual([0, true, 0]);

  // Ctrl picks tiles that lie apart.
  await editor.pick(4, [3, 0]);
  await page.keyboard.down("Control");
  for (const spot of [
    [0, 2],
    [1, 1],
    [1, 1],
  ])
    await editor.pick(4, spot);
  await page.keyboard.up("Control");
  await editor.press("p");
  await editor.drag([0, 0], [39, 39]);
  expect(new Set((await saved()).tileLayer("Ground").read())).toEqual(new Set([4, 9]));
  await editor.pick(4, [2, 0]);
  await editor.drag([5, 5]);
  await said(editor, "Every picked tile has a probability of 0");
});

test("a set of cells agrees with a plain set, whatever is added and taken away", () => {
  let seed = 1;
  const next = (below) => (seed = (seed * 48_271) % 2_147_483_647) % below;
  let [cells, plain] = [undefined, new Set()];
  const keysOf = (set) => {
    const keys = [];
    set?.forEach((col, row) => keys.push(`${col},${row}`));
    return keys;
  };
  for (let step = 0; step < 200; step++) {
    const region = { col: next(60) - 40, row: next(60) - 40, width: next(45), height: next(45) };
    const mode = ["add", "add", "add", "subtract", "subtract", "intersect", "within"][next(7)];
    const chosen = new Set();
    for (let index = 0; index < region.width * region.height; index++)
      chosen.add(`${region.col + (index % region.width)},${region.row + Math.floor(index / region.width)}`);
    cells = mode === "within" ? cells?.within(region) : CellSet.combine(cells, CellSet.of(region), mode);
    plain = new Set(
      mode === "add"
        ? [...plain, ...chosen]
        : [...plain].filter((key) => chosen.has(key) !== (mode === "subtract")),
    );
    const [col, row] = [next(60) - 30, next(60) - 30];
    expect([
      keysOf(cells).filter((key) => plain.has(key)).length,
      keysOf(cells).length,
      cells?.size ?? 0,
      cells?.has(col, row) ?? false,
    ]).toEqual([plain.size, plain.size, plain.size, plain.has(`${col},${row}`)]);
  }
});
