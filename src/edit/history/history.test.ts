import * as fc from "fast-check";
import { GroupLayer, ImageLayer, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import { diffMaps, EditHistory, floodFill, resizeMap, updateMap } from "tilewright/edit";
import { expect, test } from "vitest";
import { anyMap, buildAnyMap } from "../../../test/support/any-map.ts";
import { runs } from "../../../test/support/length.ts";
import { dumpMap } from "../../../tools/dump-map.ts";

const IMAGE = { width: 32, height: 32, pixels: undefined, source: "new.png" };
const pick = (list, n) => list[n % list.length];
const layersOf = (map, type) => map.allLayers().filter((layer) => !type || layer.type === type);
const objectsOf = (map) => layersOf(map, "object").flatMap((layer) => layer.objects);
const tilesetOf = (map, n) => pick(map.tilesets, n)?.tileset;

const EDITS = [
  (map, a, b) => pick(layersOf(map, "tile"), a)?.set(a % map.width, b % map.height, b % 2 ? b : 2 ** 31 + a),
  (map, a, b) => pick(layersOf(map, "tile"), b)?.fill(a % 3, { col: a - 30, row: -2, width: b, height: a }),
  (map, a, b) => pick(layersOf(map, "tile"), a)?.setData(a % 3, 0, b % 3 ? { b } : undefined),
  (map, a, b) =>
    Object.assign(pick(layersOf(map), a) ?? {}, { name: `${b}`, opacity: b / 100, elevation: b % 2 }),
  (map, a, b) =>
    map.addLayer(
      new (pick([TileLayer, ObjectLayer, GroupLayer, ImageLayer], a))(""),
      b % (map.layers.length + 1),
    ),
  (map, a) => map.layers.length > 0 && map.removeLayer(pick(layersOf(map), a)),
  (map, a, b) => {
    const layer = pick(
      layersOf(map).filter(({ type }) => type !== "group"),
      a,
    );
    if (layer) pick([map, ...layersOf(map, "group")], b).addLayer(layer, 0);
  },
  (map, a) => {
    const group = new GroupLayer("Wrapped");
    if (map.layers.length > 0) group.addLayer(pick(map.layers, a));
    map.addLayer(group);
  },
  (map, a) => pick(layersOf(map, "image"), a)?.setImage(a % 2 ? IMAGE : undefined),
  (map, a, b) =>
    pick(layersOf(map, "object"), a)?.addObject((b % 2 && pick(objectsOf(map), b)) || { x: b }, 0),
  (map, a) => pick(objectsOf(map), a)?.layer.removeObject(pick(objectsOf(map), a)),
  (map, a, b) => Object.assign(pick(objectsOf(map), a) ?? {}, { x: b, rotation: a }),
  (map, a, b) => pick([map, ...layersOf(map), ...objectsOf(map)], a).properties.set(`p${b % 3}`, [a]),
  (map, a, b) => pick([map, ...layersOf(map), ...objectsOf(map)], a).properties.delete(`p${b % 3}`),
  (map, a) => map.addTileset(new Tileset(a % 2 ? { image: IMAGE, tileWidth: 8 } : {})),
  (map, a) => map.removeTileset(tilesetOf(map, a)),
  (map, a, b) =>
    tilesetOf(map, a)?.image
      ? tilesetOf(map, a).setImage({ ...IMAGE, height: 64 + b })
      : tilesetOf(map, a)?.addTile(IMAGE),
  (map, a) => tilesetOf(map, a)?.has(1) && tilesetOf(map, a).setAnimation(1, { tiles: [0, 1], fps: a + 1 }),
  (map, a, b) =>
    tilesetOf(map, a)?.has(0) &&
    tilesetOf(map, a)
      .tile(0)
      .properties.set("solid", b % 2 === 0),
  (map, a, b) =>
    map.bounds && resizeMap(map, { col: 2 * (a % 3) - 2, row: 2 * (b % 3) - 2, width: 3 + a, height: 3 + b }),
];
const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(50), fc.nat(50));
const steps = fc.array(fc.array(edit, { minLength: 1, maxLength: 6 }), { maxLength: 8 });
const apply = (map, edits) => edits.forEach(([kind, a, b]) => EDITS[kind](map, a, b));

test("any edits are undone and redone, step by step, and a cancelled transaction leaves no trace", () => {
  const property = fc.property(anyMap, steps, (plan, list) => {
    const map = buildAnyMap(plan);
    const history = new EditHistory(map);
    const dumps = new Map([[history.state, dumpMap(map)]]);
    for (const [index, edits] of list.entries()) {
      const before = dumpMap(map);
      const transaction = history.begin("Step");
      apply(map, edits.slice(0, 2));
      history.transact("Inner", () => apply(map, edits.slice(2, 4)));
      apply(map, edits.slice(4));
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
  const property = fc.property(anyMap, anyMap, steps, (plan, other, list) => {
    const map = buildAnyMap(plan);
    const version = buildAnyMap(list.length % 2 ? { ...other, layout: plan.layout } : plan);
    const [history, before] = [new EditHistory(map), dumpMap(map)];
    apply(version, list.flat());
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
