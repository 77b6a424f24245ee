import * as fc from "fast-check";
import { TileLayer, TileMap, Tileset } from "tilewright";
import { diffMaps, EditHistory, floodFill, updateMap } from "tilewright/edit";
import { expect, test } from "vitest";
import { editBatches, IMAGE, makeEdits } from "../../../test/support/any-edit.ts";
import { anyMap, buildAnyMap } from "../../../test/support/any-map.ts";
import { runs } from "../../../test/support/length.ts";
import { dumpMap } from "../../../tools/dump-map.ts";

test("any edits are undone and redone, step by step, and a cancelled transaction leaves no trace", () => {
  const property = fc.property(anyMap, editBatches, (plan, list) => {
    const map = buildAnyMap(plan);
    const history = new EditHistory(map);
    const dumps = new Map([[history.state, dumpMap(map)]]);
    for (const [index, edits] of list.entries()) {
      const before = dumpMap(map);
      const transaction = history.begin("Step");
      makeEdits(map, edits.slice(0, 2));
      history.transact("Inner", () => makeEdits(map, edits.slice(2, 4)));
      makeEdits(map, edits.slice(4));
      if (index % 3 === 2) transaction.cancel();
      transaction.commit();
      expect(dumps.get(history.state) ?? before).toEqual(dumps.has(history.state) ? dumpMap(map) : before);
      dumps.set(history.state, dumpMap(map));
    }
    for (const turn of ["undo", "redo", "undo"]) {
      let count = 1;
      for (; history[turn](); count++) expect(dumpMap(map)).toEqual(dumps.get(history.state));
      expect(count).toBe(dumps.size);
    }
  });
  fc.assert(property, { numRuns: runs(150) });
});

test("updateMap makes a map equal to an edited copy, or to any other of its grid, in one step", () => {
  const property = fc.property(anyMap, anyMap, editBatches, (plan, other, list) => {
    const map = buildAnyMap(plan);
    const version = buildAnyMap(list.length % 2 ? { ...other, layout: plan.layout } : plan);
    const [history, before] = [new EditHistory(map), dumpMap(map)];
    makeEdits(version, list.flat());
    history.transact("Update", () => updateMap(map, version));
    expect(diffMaps(map, version)).toEqual([]);
    expect(map.allLayers().map(({ id }) => id)).toEqual(version.allLayers().map(({ id }) => id));
    history.undo();
    expect(dumpMap(map)).toEqual(before);
  });
  fc.assert(property, { numRuns: runs(150) });
});

function blank(options) {
  const map = new TileMap({ width: 64, height: 64, tileWidth: 8, ...options });
  return { map, ground: map.addLayer(new TileLayer("Ground")), history: new EditHistory(map, { limit: 3 }) };
}

test("a step holds only what changed, so an undo leaves other cells of its chunks alone", () => {
  const { ground, history } = blank();
  history.transact("Paint", () => ground.set(1, 1, 5));
  history.untracked(() => ground.set(2, 1, 6));
  history.undo();
  expect([ground.get(1, 1), ground.get(2, 1), history.undoLabel, history.redoLabel]).toEqual([
    0,
    6,
    undefined,
    "Paint",
  ]);
});

test("changes that cancel out make no step, and those in no transaction make one for each task", async () => {
  const { ground, history } = blank();
  history.transact("Nothing", () =>
    [7, 0].forEach((value) => (ground.fill(value), (ground.offsetX = value))),
  );
  expect(history.undoLabel).toBeUndefined();
  for (const gid of [1, 2]) {
    ground.set(0, 0, gid);
    ground.set(1, 0, gid);
    await Promise.resolve();
  }
  history.undo();
  expect([ground.get(0, 0), ground.get(1, 0)]).toEqual([1, 1]);
});

test("a transaction that throws changes nothing, and old steps go at the limit", () => {
  const { map, ground, history } = blank();
  expect(() =>
    history.transact("Fail", () => (floodFill(ground, { col: 0, row: 0 }, 3), ground.set(-1, 0, 1))),
  ).toThrow("outside");
  expect(ground.usedRegion()).toBeUndefined();
  for (const gid of [1, 2, 3, 4, 5]) history.transact("Fill", () => ground.fill(gid));
  while (history.undo());
  expect(ground.get(9, 9)).toBe(2);
  history.begin("Stroke");
  expect(() => history.undo()).toThrow('"Stroke" is open');
  expect(() => new EditHistory(map)).toThrow("has a history already");
});

test("a change to a shared tileset goes to the history that made it", () => {
  const tilesets = [new Tileset({ image: IMAGE, tileWidth: 8 })];
  const [first, second] = [blank({ tilesets }), blank({ tilesets })];
  second.history.transact("Rename", () => (tilesets[0].name = "Rock"));
  expect([first.history.undo(), second.history.undo(), tilesets[0].name]).toEqual([false, true, ""]);
});
