import * as fc from "fast-check";
import { encodeMap, ImageLayer, loadMap, ObjectLayer, TileLayer, TileMap, Tileset } from "tilewright";
import {
  applyPatch,
  EditHistory,
  invertPatch,
  onPatch,
  patchBetween,
  resizeMap,
  squashPatches,
} from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { editBatches, makeEdits } from "../../../test/support/any-edit.ts";
import { anyMap, buildAnyMap } from "../../../test/support/any-map.ts";
import { load, readerOf } from "../../../test/support/files.ts";
import { runs } from "../../../test/support/length.ts";

const sheet = (name, source = `${name}.png`) =>
  new Tileset({ name, tileWidth: 8, image: { width: 32, height: 32, pixels: undefined, source } });
function level(options = {}) {
  const map = new TileMap({ width: 4, height: 2, tilesets: [sheet("grass")], ...options });
  const [ground, things] = [map.addLayer(new TileLayer("Ground")), map.addLayer(new ObjectLayer("Things"))];
  ground.write({ col: 0, row: 0, width: 4, height: 2 }, [1, 2, 3, 4, 5, 5, 5, 5]);
  const [chest, coin] = ["chest", "coin"].map((name, index) =>
    things.addObject({ name, x: 8 * index, y: 8 }),
  );
  return { map, ground, things, chest, coin };
}
function play(change, make = level) {
  const played = make();
  change(played);
  return JSON.parse(JSON.stringify(patchBetween(make().map, played.map)));
}
const heard = (map, patch, options) =>
  applyPatch(map, patch, options).conflicts.map(({ message }) => message);
const grow = (map, left, right, up = 0, down = 0) =>
  resizeMap(map, { col: -left, row: -up, width: map.width + left + right, height: map.height + up + down });

describe("a layer", () => {
  const painted = play(({ ground }) => ground.set(0, 0, 9));

  test("goes by its name where another has its id, as in a file that was converted", async () => {
    const ship = async (...names) => {
      const layers = names.map((name) => ({ name, data: [0] }));
      const json = {
        tileWidth: 16,
        tileHeight: 16,
        mapWidth: 1,
        mapHeight: 1,
        tilesetSrc: "tiles.png",
        layers,
      };
      const { map } = await load({ "a.json": json });
      return loadMap(await encodeMap(map, { format: "twmap" }), {
        read: readerOf({}),
        onWarning() {},
        location: map.location,
      });
    };
    const [played, later] = [await ship("Ground", "Deco"), await ship("Sky", "Ground", "Deco")];
    played.layers.forEach((layer, index) => layer.set(0, 0, index + 1));
    applyPatch(later, patchBetween(await ship("Ground", "Deco"), played), { strict: true });
    expect(later.layers.map((layer) => layer.get(0, 0))).toEqual([0, 1, 2]);
  });

  test("that has another name goes by its id, with a conflict, unless others have its name", () => {
    const { map, ground } = level();
    ground.name = "Floor";
    expect([heard(map, painted), ground.get(0, 0)]).toEqual([
      [expect.stringContaining("but another name")],
      9,
    ]);
    ground.set(0, 0, 1);
    for (const name of ["Ground", "Ground"]) map.addLayer(new TileLayer(name));
    expect([heard(map, painted), ground.get(0, 0)]).toEqual([[expect.stringContaining("several layers")], 1]);
  });
});

test("an object that has another name, or tiles of another size, are a conflict", () => {
  const { map, chest } = level();
  chest.name = "dragon";
  expect(
    heard(
      map,
      play((own) => own.chest.properties.set("open", true)),
    ),
  ).toEqual([expect.stringContaining("another name")]);
  const large = level({ tileWidth: 16 }).map;
  expect(
    heard(
      large,
      play(({ ground }) => ground.set(0, 0, 9)),
    ),
  ).toEqual([]);
  expect(
    heard(
      large,
      play((own) => (own.chest.x = 4)),
    ),
  ).toEqual([expect.stringContaining("tiles of 8x8")]);
});

test.each([
  ["change", ({ chest }) => chest.properties.set("open", true)],
  ["removal", ({ things, chest }) => things.removeObject(chest)],
])("a %s never takes an object of another class", (_, change) => {
  const { map, chest } = level();
  chest.className = "Boss";
  const { applied, conflicts } = applyPatch(map, play(change));
  expect([applied, conflicts.length]).toEqual([{ v: 1 }, 1]);
});

describe("tilesets of one name", () => {
  const having = (...folders) =>
    level({ tilesets: folders.map((folder) => sheet("tiles", `${folder}/tiles.png`)) });
  const shown = ({ map, ground }) => map.resolve(ground.get(0, 0)).tileset.image.source[0];
  const paint = ({ map, ground }) => ground.set(0, 0, map.tilesets.at(-1).firstgid + 9);

  test.each([
    ["ab", "ba", "b", 0],
    ["ab", "cab", "b", 0],
    ["ab", "b", "b", 0],
    ["ab", "ac", "a", 1],
    ["a", "ab", "a", 1],
  ])("are told apart by their sheets: from %s to %s", (first, second, folder, conflicts) => {
    const make = (folders) => {
      const own = having(...folders);
      own.ground.set(0, 0, conflicts ? 1 : 0);
      return own;
    };
    const later = make(second);
    expect([
      heard(
        later.map,
        play(paint, () => make(first)),
      ).length,
      shown(later),
    ]).toEqual([conflicts, folder]);
  });
});

describe("a second application changes nothing", () => {
  test("though the first gave layers, objects and a tileset other ids", () => {
    const saved = play(({ map, things, chest }) => {
      const [key, twin] = [things.addObject({ name: "key" }), things.addObject({ name: "key" })];
      const lock = map.addLayer(new ObjectLayer("Locks")).addObject({ gid: map.addTileset(sheet("iron")) });
      for (const [from, to] of [
        [chest, key],
        [twin, lock],
        [lock, twin],
      ])
        from.properties.setTyped("to", { type: "object", value: to.id });
    });
    const { map, things } = level();
    map.addTileset(sheet("iron", "other.png"));
    map.addLayer(new TileLayer("Sky"));
    for (const name of ["cat", "dog", "owl"]) things.addObject({ name });
    applyPatch(map, saved);
    expect([things.objects.length, map.layers.length, map.tilesets.length]).toEqual([7, 4, 3]);
    expect(applyPatch(map, saved).applied).toEqual({ v: 1 });
  });

  test("to the map that a patch was made on, unless that removes or renames a tileset", () => {
    const property = fc.property(anyMap, editBatches, (plan, edits) => {
      const [map, played] = [buildAnyMap(plan), buildAnyMap(plan)];
      makeEdits(played, edits.flat());
      const saved = patchBetween(map, played);
      applyPatch(map, saved, { strict: true, exact: true });
      fc.pre(!saved.tilesets?.some(({ key }) => key[0] !== null && key[0] !== key[1]));
      expect(applyPatch(map, saved).applied).toEqual({ v: 1 });
    });
    fc.assert(property, { numRuns: runs(300) });
  });
});

test.each([
  ["takes a coin", ({ things, coin }) => things.removeObject(coin)],
  ["digs a cell", ({ ground }) => ground.set(0, 0, 0)],
  ["sets data", ({ ground }) => ground.setData(0, 0, 1)],
  ["sets a property", ({ chest }) => chest.properties.set("open", true)],
  ["sets a tile", ({ chest }) => (chest.gid = 2)],
  ["adds an object", ({ things }) => things.addObject({})],
  ["adds a layer", ({ map }) => map.addLayer(new TileLayer("Fog"))],
  ["removes a layer", ({ map }) => map.removeLayer("Things")],
  ["adds a tileset", ({ map }) => map.addTileset(sheet("ice"))],
])("with exact, a patch that %s fits only once", (_, change) => {
  const [{ map }, patch] = [level(), play(change)];
  applyPatch(map, patch, { strict: true, exact: true });
  expect(() => applyPatch(map, patch, { strict: true, exact: true })).toThrow("has this change already");
});

describe("a map that has grown", () => {
  test.each([
    ["replaces a rare tile", ({ ground }) => ground.set(1, 0, 9), true],
    [
      "takes a coin",
      ({ things, coin, ground }) => [things.removeObject(coin), ground.setData(0, 0, 1)],
      true,
    ],
    ["moves an object", ({ chest }) => Object.assign(chest, { x: 3, y: 3 }), true],
    ["replaces a common tile", ({ ground }) => ground.set(1, 1, 9), false],
    ["only adds an object", ({ things }) => things.addObject({ x: 1 }), false],
  ])("right and down is told from one grown left or up, if the patch can: it %s", (_, change, isTold) => {
    const isDoubted = (...sides) => {
      const { map } = level();
      grow(map, ...sides);
      return applyPatch(map, play(change)).conflicts.some(({ field }) => field === "size");
    };
    expect([isDoubted(0, 2, 0, 1), isDoubted(1, 1), isDoubted(0, 2, 1)]).toEqual([!isTold, true, true]);
  });

  test("is no conflict for a patch that places nothing", () => {
    const { map } = level();
    grow(map, 2, 0);
    expect(
      heard(
        map,
        play(({ chest }) => chest.properties.set("open", true)),
      ),
    ).toEqual([]);
  });
});

describe("a patch that shifts the map", () => {
  const saved = play(({ map, ground }) => [grow(map, 2, 0), ground.set(0, 0, 9)]);

  test("is stored with the shift, and without the cells that only move", () => {
    const label = (hash) => [hash, hash];
    expect(saved).toEqual({
      v: 1,
      size: [4, 2],
      tileSize: [8, 8],
      shift: [2, 0],
      map: { width: [4, 6] },
      objects: { 1: { label: label("~fday"), x: [null, 16] }, 2: { label: label("~2hhe"), x: [8, 24] } },
      cells: { "t1:Ground": [[0, 0, 0, "grass:0,2"]] },
    });
  });

  test("moves what a later version has added, and takes that back", () => {
    const later = () => {
      const own = level();
      own.ground.set(3, 1, 7);
      own.ground.setData(3, 1, "trap");
      return { ...own, cat: own.things.addObject({ x: 4 }), sky: own.map.addLayer(new ImageLayer("Sky")) };
    };
    const { map, ground, cat, sky, coin } = later();
    applyPatch(map, saved, { strict: true });
    expect([ground.read().join(""), ground.getData(5, 1), cat.x, sky.offsetX, coin.x]).toEqual([
      "901234005557",
      "trap",
      20,
      16,
      24,
    ]);
    applyPatch(map, invertPatch(saved), { strict: true });
    expect(patchBetween(later().map, map)).toEqual({ v: 1 });
  });

  test("adds its columns to a version that is wider, and reports what it cuts off unawares", () => {
    const wider = level();
    grow(wider.map, 0, 1);
    expect([heard(wider.map, saved), wider.map.width]).toEqual([[], 7]);
    const { map, ground } = level();
    ground.setData(0, 0, "trap");
    expect(
      heard(
        map,
        play((own) => grow(own.map, -1, 0)),
      ),
    ).toEqual([expect.stringContaining("cut off")]);
  });

  test("at the same size reaches a peer's history, and leaves alone what was moved back", async () => {
    const [own, peer, patches] = [level(), level(), []];
    const history = new EditHistory(peer.map);
    history.transact("Paint", () => peer.ground.setData(0, 0, 1));
    onPatch(own.map, (patch) => patches.push(patch));
    grow(own.map, 1, -1);
    await Promise.resolve();
    own.chest.x = 0;
    await Promise.resolve();
    applyPatch(peer.map, squashPatches(patches), { origin: "peer", strict: true });
    expect([history.undo(), peer.ground.getData(1, 0), peer.chest.x, peer.coin.x]).toEqual([false, 1, 0, 16]);
  });
});
