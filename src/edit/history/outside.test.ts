import * as fc from "fast-check";
import { ObjectLayer, TileLayer, TileMap, Tileset, withFlips } from "tilewright";
import {
  applyPatch,
  EditHistory,
  invertPatch,
  onPatch,
  patchBetween,
  replaceTileset,
  resizeMap,
  squashPatches,
} from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { editBatches, makeEdits } from "../../../test/support/any-edit.ts";
import { anyMap, buildAnyMap } from "../../../test/support/any-map.ts";
import { runs } from "../../../test/support/length.ts";

const image = (name, rows) => ({ width: 16, height: 8 * rows, pixels: undefined, source: `${name}.png` });
const sheet = (name, rows = 2) => new Tileset({ name, image: image(name, rows), tileWidth: 8 });
const grow = (tileset) => tileset.setImage(image(tileset.name, tileset.tileCount / 2 + 1));
const pick = (list, n) => list[n % list.length];
const namesOf = (map) => map.tilesets.map(({ tileset }) => tileset.name);
function tileOf(map, gid) {
  const tile = map.resolve(gid);
  return gid && `${tile?.tileset.name} ${tile?.id}${gid >>> 28 ? " flipped" : ""}`;
}

function level() {
  const map = new TileMap({ width: 4, height: 1, tilesets: [sheet("grass"), sheet("lava")] });
  const [ground, things] = [map.addLayer(new TileLayer("Ground")), map.addLayer(new ObjectLayer("Things"))];
  const [chest, history] = [things.addObject({ name: "chest" }), new EditHistory(map)];
  const row = () => [...ground.read()].map((gid) => tileOf(map, gid));
  const step = (change) => history.transact("Step", change);
  return { map, ground, things, chest, history, row, step };
}

/** Makes a change to a copy of a level, and sends it as a peer does. */
function byPeer({ map }, change) {
  const copy = level();
  applyPatch(copy.map, patchBetween(copy.map, map));
  const patches = [];
  const stop = onPatch(copy.map, (patch) => patches.push(patch));
  change(copy);
  return Promise.resolve().then(() => [stop(), applyPatch(map, patches[0], { origin: "peer" })]);
}

describe.each([
  ["a patch with an origin", byPeer],
  ["untracked", (own, change) => own.history.untracked(() => change(own))],
])("undo and redo keep what came by %s:", (_, outside) => {
  test("cells, data, fields and properties", async () => {
    const own = level();
    const { ground, chest, history, step } = own;
    step(() => {
      ground.fill(1);
      for (const col of [0, 1]) ground.setData(col, 0, { by: "me" });
      Object.assign(chest, { x: 1, y: 1 }).properties.set("mine", 1).set("both", 1);
    });
    await outside(own, (their) => {
      their.ground.write({ col: 0, row: 0, width: 2, height: 1 }, [2, 0]);
      their.ground.setData(0, 0, { by: "them" });
      Object.assign(their.chest, { x: 2 }).properties.set("theirs", 2).set("both", 2);
    });
    const seen = () => [
      ground.read().join(),
      ground.allData().map(({ data }) => data.by),
      [chest.x, chest.y],
      chest.properties.toJSON(),
    ];
    history.undo();
    expect(seen()).toEqual(["2,0,0,0", ["them"], [2, 0], { theirs: 2, both: 2 }]);
    await outside(own, (their) => their.ground.set(2, 0, 3));
    history.redo();
    expect(seen()).toEqual(["2,0,3,1", ["them", "me"], [2, 1], { mine: 1, theirs: 2, both: 2 }]);
  });

  test("a tileset, and the tiles of a step's tileset that have come to be used", async () => {
    const own = level();
    const { map, ground, history, row, step } = own;
    step(() => ground.set(0, 0, map.addTileset(sheet("unused"))));
    step(() => [map.addTileset(sheet("used")), grow(map.tilesets[0].tileset)]);
    await outside(own, (their) => {
      their.ground.set(1, 0, their.map.addTileset(sheet("theirs")));
      their.ground.set(2, 0, their.map.gid(1, "used"));
      their.ground.set(3, 0, their.map.gid(5, "grass"));
    });
    while (history.undo());
    expect([namesOf(map), row()]).toEqual([
      ["grass", "lava", "used", "theirs"],
      [0, "theirs 0", "used 1", "grass 5"],
    ]);
    while (history.redo());
    expect([map.tilesets.length, row()]).toEqual([5, ["unused 0", "theirs 0", "used 1", "grass 5"]]);
  });

  test("a layer of one's own that others have filled, and the room that they have filled", async () => {
    const own = level();
    const { map, history, step } = own;
    step(() => resizeMap(map, { col: 0, row: 0, width: 6, height: 1 }));
    step(() => ["Shared", "Unused"].map((name) => map.addLayer(new TileLayer(name)).set(0, 0, 1)));
    await outside(own, (their) => their.map.tileLayer("Shared").set(5, 0, 2));
    while (history.undo());
    expect([map.layers.length, map.tileLayer("Shared").read().join()]).toEqual([3, "0,0,0,0,0,2"]);
  });

  test("the removal of what a step had moved, or of where it came from", async () => {
    const own = level();
    const { map, things, chest, history, step } = own;
    const [bag, box] = ["Bag", "Box"].map((name) => map.addLayer(new ObjectLayer(name)));
    const key = box.addObject({ name: "key" });
    step(() => [bag.addObject(chest), bag.addObject(key)]);
    await outside(own, (their) => [
      their.map.objectLayer("Bag").removeObject(their.map.objectLayer("Bag").objects[0]),
      their.map.removeLayer("Box"),
    ]);
    history.undo();
    expect([things.objects, bag.objects.map(({ name }) => name)]).toEqual([[], ["key"]]);
  });

  test.each([
    { col: -1, row: 0, width: 5, height: 1 },
    { col: 1, row: 0, width: 3, height: 1 },
    { col: 0, row: 0, width: 2, height: 1 },
  ])("a resize to %o, after which the steps are gone", async (region) => {
    const own = level();
    const { ground, history, step } = own;
    step(() => ground.write(own.map.bounds, [1, 1, 2, 2]));
    step(() => ground.fill(0, { col: 3, row: 0, width: 1, height: 1 }));
    const { state } = history;
    step(() => ground.fill(3));
    history.undo();
    await outside(own, (their) => resizeMap(their.map, region));
    expect([history.undo(), history.redo(), history.state]).toEqual([false, false, state]);
  });

  test("more room to the right, after which the steps still stand", async () => {
    const own = level();
    own.step(() => own.ground.set(3, 0, 1));
    await outside(own, ({ map, ground }) => [
      resizeMap(map, { col: 0, row: 0, width: 5, height: 1 }),
      ground.set(4, 0, 2),
    ]);
    own.history.undo();
    expect(own.ground.read().join()).toBe("0,0,0,0,2");
  });

  test("a cell that was painted after a step had shifted the map", async () => {
    const own = level();
    const { map, ground, history, step } = own;
    step(() => resizeMap(map, { col: -1, row: 0, width: 5, height: 1 }));
    step(() => ground.set(0, 0, 1));
    await outside(own, (their) => their.ground.set(4, 0, 2));
    while (history.undo());
    expect(ground.read().join()).toBe("0,0,0,0,2");
  });
});

test("a step is still undone after patches have taken it back and made it again, or a bad one has failed", async () => {
  const { map, ground, things, chest, history, step } = level();
  const patches = [];
  onPatch(map, (patch, origin) => origin || patches.push(patch));
  step(() => {
    Object.assign(chest, { points: [{ x: 1, y: 2 }] }).properties.set("loot", { gold: [1, 2] });
    ground.setData(0, 0, { hp: 1 });
    map.addLayer(new TileLayer("Fog")).fill(map.addTileset(sheet("fog")));
    things.addObject({});
  });
  await Promise.resolve();
  for (const patch of [invertPatch(patches[0]), patches[0]]) applyPatch(map, patch, { origin: "server" });
  const bad = { v: 1, map: { width: [4, 2] }, cells: { t9: [[0, 0, 0, "#1"]] } };
  expect(() => applyPatch(map, bad, { origin: "server", strict: true })).toThrow("no such");
  history.undo();
  expect(patchBetween(level().map, map)).toEqual({ v: 1 });
});

test("a step follows a tileset that has been swapped from outside", () => {
  const { map, ground, history, row, step } = level();
  step(() => ground.set(0, 0, map.gid(1, "lava")));
  step(() => [ground.set(0, 0, map.gid(1, "grass")), map.addTileset(sheet("sand"))]);
  history.untracked(() => replaceTileset(map, map.tilesets[0].tileset, sheet("snow", 3)));
  history.undo();
  expect([namesOf(map), row()[0]]).toEqual([["snow", "lava"], "lava 1"]);
  history.redo();
  expect([namesOf(map), row()[0]]).toEqual([["snow", "lava", "sand"], "snow 1"]);
});

test("own steps among changes from outside are taken back exactly where they still stand", () => {
  const gidOf = (map, a, b) => {
    const { tileset } = pick(map.tilesets, a);
    const gid = map.gid(tileset.tileCount - 1 - (b % 3), tileset);
    return b === 7 ? 0 : b === 8 ? withFlips(gid, { vertical: true }) : gid;
  };
  let count = 0;
  const EDITS = [
    ...Array(3).fill(({ map, ground }, a, b) => ground.set((a + b) % 4, 0, gidOf(map, a, b))),
    ({ map, chest }, a, b) => (chest.gid = gidOf(map, a, b)),
    ({ ground }, a, b) => ground.setData(a % 2, 0, b % 3 ? { b } : undefined),
    ({ chest }, a, b) => (chest[pick(["x", "rotation"], a)] = b % 3),
    ({ chest }, a, b) =>
      b % 3 ? chest.properties.set(`p${a % 3}`, [b]) : chest.properties.delete(`p${a % 3}`),
    // Each side grows its own tilesets.
    ({ map }, _a, _b, side) => map.addTileset(sheet(`${side}${count++}`)),
    ({ map }, _a, _b, side) => grow(map.tilesets[side === "me" ? 1 : 0].tileset),
  ];
  const valuesOf = ({ map, ground, chest, row }) => ({
    ...row(),
    gid: tileOf(map, chest.gid),
    x: chest.x,
    rotation: chest.rotation,
    ...Object.fromEntries([0, 1].map((col) => [`data${col}`, ground.getData(col, 0)?.b])),
    ...Object.fromEntries([0, 1, 2].map((n) => [`p${n}`, chest.properties.get(`p${n}`)?.[0]])),
  });
  const changesOf = (before, after) =>
    Object.keys(before).flatMap((key) =>
      before[key] === after[key] ? [] : [[key, before[key], after[key]]],
    );
  const edits = fc.array(fc.tuple(fc.nat(EDITS.length - 1), fc.nat(8), fc.nat(8)), { maxLength: 3 });
  const kinds = ["step", "step", "cancel", "undo", "undo", "undo", "redo", "redo", "untracked", "patch"];
  const actions = fc.array(fc.tuple(fc.constantFrom(...kinds), edits, edits), { maxLength: 30, size: "max" });

  const property = fc.property(actions, (list) => {
    const own = level();
    const { map, history } = own;
    const make = (where, some, side) => some.forEach(([index, a, b]) => EDITS[index](where, a, b, side));
    const [stacks, theirs] = [{ undo: [], redo: [] }, new Set()];
    const fromOutside = (kind, some) => {
      if (kind === "untracked") history.untracked(() => make(own, some, "them"));
      else {
        const copy = level();
        applyPatch(copy.map, patchBetween(copy.map, map));
        make(copy, some, "them");
        applyPatch(map, patchBetween(map, copy.map), { origin: "peer" });
      }
      for (const name of namesOf(map)) if (name.startsWith("them")) theirs.add(name);
    };
    for (const [kind, first, second] of list) {
      let expected = valuesOf(own);
      const takeBack = (changes) =>
        changes.flatMap(([key, before, after]) =>
          expected[key] === after ? [[key, after, (expected[key] = before)]] : [],
        );
      if (kind === "untracked" || kind === "patch") {
        fromOutside(kind, first);
        continue;
      }
      if (kind === "undo" || kind === "redo") {
        const changes = stacks[kind].pop();
        history[kind]();
        if (changes) stacks[kind === "undo" ? "redo" : "undo"].push(takeBack(changes));
      } else {
        const [{ state }, transaction] = [history, history.begin("Step")];
        make(own, first, "me");
        const changes = changesOf(expected, valuesOf(own));
        if (second.length === 1) fromOutside(second[0][1] % 2 ? "untracked" : "patch", second);
        expected = valuesOf(own);
        if (kind === "cancel") takeBack(changes);
        transaction[kind === "step" ? "commit" : "cancel"]();
        if (history.state !== state) Object.assign(stacks, { undo: [...stacks.undo, changes], redo: [] });
      }
      expect(valuesOf(own)).toEqual(expected);
      expect([!history.undoLabel, !history.redoLabel]).toEqual([!stacks.undo.length, !stacks.redo.length]);
      expect(namesOf(map).filter((name) => theirs.has(name))).toHaveLength(theirs.size);
    }
  });
  fc.assert(property, { numRuns: runs(600) });
});

test("any steps among any changes from outside leave a sound map, which a replica follows", async () => {
  const property = fc.asyncProperty(anyMap, editBatches, editBatches, async (plan, ours, theirs) => {
    const [map, replica] = [buildAnyMap(plan), buildAnyMap(plan)];
    const [history, patches] = [new EditHistory(map), []];
    onPatch(map, (patch) => patches.push(patch));
    for (const [index, edits] of ours.entries()) {
      history.transact("Step", () => makeEdits(map, edits));
      history.untracked(() => makeEdits(map, theirs[index]?.slice(0, 2) ?? []));
      for (const [kind] of edits) history[kind % 3 ? "undo" : "redo"]();
      await Promise.resolve();
    }
    for (const turn of ["undo", "redo"]) while (history[turn]()) await Promise.resolve();
    await Promise.resolve();
    applyPatch(replica, squashPatches(patches), { strict: true });
    expect(patchBetween(replica, map)).toEqual({ v: 1 });
    const gids = map
      .allLayers()
      .flatMap((layer) => layer.objects?.map(({ gid }) => gid) ?? [...(layer.read?.() ?? [])]);
    expect(gids.includes(0xf0000000)).toBe(false);
    map.tilesets.forEach(({ tileset, firstgid }, index) =>
      expect(firstgid + tileset.idEnd).toBeLessThanOrEqual(map.tilesets[index + 1]?.firstgid ?? Infinity),
    );
  });
  await fc.assert(property, { numRuns: runs(300) });
});
