import * as fc from "fast-check";
import { clearTints, TileLayer, TileMap, tintAt, tintCells } from "tilewright";
import { EditHistory, resizeMap } from "tilewright/edit";
import { expect, test } from "vitest";
import { applyTint, tints } from "../../../test/support/random-map.ts";
import { latestRevision } from "../../core/revision.ts";
import { copyMap } from "../../edit/copy-map.ts";

const RED = { tint: "#f00", opacity: 1 };

function ground(options = { width: 40, height: 40 }) {
  const map = new TileMap({ tileWidth: 16, tileHeight: 16, ...options });
  return { map, layer: map.addLayer(new TileLayer("Ground")) };
}

test("each cell reads back what it was last given", () => {
  const property = fc.property(fc.array(tints, { maxLength: 8 }), (changes) => {
    const { map, layer } = ground({});
    const [expected, found] = [new Map(), new Map()];
    for (const change of changes) applyTint(map, { ...change, layer: 0 });
    for (let row = -30; row < 40; row++) {
      for (let col = -30; col < 40; col++) {
        const { own } =
          changes.findLast(
            ({ region: r }) =>
              col >= r.col && col < r.col + r.width && row >= r.row && row < r.row + r.height,
          ) ?? {};
        if (own && (own.tint || own.opacity < 1)) expected.set(`${col} ${row}`, { ...own });
        if (tintAt(layer, col, row)) found.set(`${col} ${row}`, tintAt(layer, col + 0.5, row + 0.5));
      }
    }
    expect([...found]).toEqual([...expected]);
  });
  fc.assert(property, { numRuns: 40 });
});

test("chunks that were filled at once change apart, and cells outside the map are left out", () => {
  const { layer } = ground();
  tintCells(layer, { col: -1e9, row: -1e9, width: 2e9, height: 2e9 }, RED);
  clearTints(layer, new Set([{ col: 1, row: 1 }]));
  expect([1, 17, 40].map((col) => tintAt(layer, col, 1))).toEqual([undefined, RED, undefined]);
});

test("a tint is no edit: nothing hears of it, and nothing that is built from the map is outdated", async () => {
  const { map, layer } = ground();
  const history = new EditHistory(map);
  const heard = [];
  map.onChange((changes) => heard.push(...changes));
  const revision = latestRevision();
  tintCells(layer, map.bounds, RED);
  clearTints(layer, { col: 0, row: 0 });
  await Promise.resolve();
  expect([heard, history.undo(), latestRevision()]).toEqual([[], false, revision]);
  expect(tintAt(copyMap(map).layers[0], 1, 1)).toBeUndefined();
});

test("a tint stays with its cell when the tile changes, the map is resized, or that is undone", () => {
  const { map, layer } = ground();
  const history = new EditHistory(map);
  tintCells(
    layer,
    [
      { col: 20, row: 5 },
      { col: 39, row: 5 },
    ],
    RED,
  );
  layer.set(20, 5, 1);
  layer.set(20, 5, 0);
  history.transact("Resize", () => resizeMap(map, { col: 10, row: -3, width: 20, height: 40 }));
  expect([tintAt(layer, 10, 8), tintAt(layer, 20, 5), tintAt(layer, 29, 8)]).toEqual([
    RED,
    undefined,
    undefined,
  ]);
  history.undo();
  expect([tintAt(layer, 10, 8), tintAt(layer, 20, 5)]).toEqual([undefined, RED]);
});

test.for([
  [{ col: 1, row: 1 }, { tint: "red" }, '"red" is not a colour'],
  [{ col: 1, row: 1 }, { tint: 0xff0000 }, "16711680 is not a colour"],
  [{ col: 1, row: 1 }, { opacity: 50 }, "from 0 to 1, not 50"],
  [{ col: 1, row: 1 }, { opacity: NaN }, "from 0 to 1, not NaN"],
  [{ col: 1, row: 1 }, { alpha: 0.5 }, 'no option "alpha"'],
  [{ col: 1, row: 1 }, "#f00", "takes a record of options"],
  [
    [
      { col: 1, row: 1 },
      { x: 1, y: 1 },
    ],
    RED,
    "whole col and row",
  ],
  [{ col: 1, row: 1, width: 2 }, RED, "height must be given"],
  [undefined, RED, "Cells are { col, row }"],
  [{ col: 0, row: 0, width: 1e6, height: 1e6 }, RED, "over 2^28 cells"],
])("%j with %j is refused, and changes nothing", ([cells, options, message]) => {
  const { layer } = ground({});
  expect(() => tintCells(layer, cells, options)).toThrow(message);
  expect(tintAt(layer, 1, 1)).toBeUndefined();
});

test("a layer's name is not taken for the layer", () => {
  expect(() => clearTints("Ground")).toThrow("takes a tile layer");
});
