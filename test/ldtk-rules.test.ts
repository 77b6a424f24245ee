import * as fc from "fast-check";
import { Camera, encodeMap, generateWorld, loadMap, loadWorld } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision } from "tilewright/collision";
import {
  applyPatch,
  applyRules,
  diffMaps,
  EditHistory,
  emptyLevel,
  followRules,
  onPatch,
  resizeMap,
  restoreEdits,
  saveEdits,
} from "tilewright/edit";
import { expect, test } from "vitest";
import { copyMap } from "../src/edit/copy-map.ts";
import { field, tile } from "./fixtures/ldtk/build.ts";
import { rule, ruled, RULES } from "./fixtures/ldtk/rules.ts";
import { noise, pngOf } from "./support/canvas.ts";
import { load, readerOf } from "./support/files.ts";

const IMAGE = pngOf(noise(64, 64));
const open = async (json) => (await load({ "a.ldtk": json, "tiles.png": IMAGE })).map;
const rockAt = (col, row) => (Math.sin(col * 1.3) + Math.cos(row * 0.9 + col) > 0 ? 1 : 0);
const cave = (width = 24, height = 18) =>
  ruled(RULES, {
    width,
    height,
    values: Array.from({ length: width * height }, (_, i) => rockAt(i % width, Math.floor(i / width))),
  });

/** Every painted tile, by its picture and place, in the order of drawing. */
function painted(map) {
  return map.allLayers().flatMap((layer) => {
    if (layer.type !== "tile" || !layer.visible) return [];
    return [...layer.read()].flatMap((gid, index) => {
      if (gid === 0) return [];
      const { tileset, id } = map.resolve(gid);
      const { x, y, width, height } = tileset.sourceOf(id);
      return [[index, layer.offsetX, layer.offsetY, layer.opacity, gid >>> 28, x, y, width, height].join()];
    });
  });
}

async function idsOf(json) {
  const map = await open(json);
  applyRules(map);
  return [...map.tileLayer("Walls tiles").read()]
    .map((gid) => (gid ? map.resolve(gid).id + (gid >>> 31 ? "f" : "") : "."))
    .join(" ");
}

test("patterns, flips and the edge's value choose the first rule that fits", async () => {
  const values = [1, 1, 0, 1, 0, 2, 2, 0];
  const edge = (fields) => [
    rule(1, [0, 0, 0, -1, 1, 0, 0, 0, 0], [[1]], { flipX: true, ...fields }),
    rule(2, [1000001], [[2]]),
  ];
  expect(await idsOf(ruled(edge(), { values }))).toBe("2 1f . 1 . 2 2 .");
  expect(await idsOf(ruled(edge({ outOfBoundsValue: 0 }), { values }))).toBe("1 1f . 1 . 2 2 .");
});

test("modulo, its offset and the checker pick cells", async () => {
  expect(await idsOf(ruled([rule(1, [1], [[1]], { xModulo: 2, xOffset: 1 })]))).toBe(". 1 . 1 . 1 . 1");
  expect(await idsOf(ruled([rule(1, [1], [[1]], { xModulo: 2, checker: "Horizontal" })]))).toBe(
    "1 . 1 . . 1 . 1",
  );
});

test("optional groups and biomes apply only where the level asks for them", async () => {
  const groups = [
    { uid: 1, isOptional: true, rules: [rule(1, [1], [[1]])] },
    { uid: 2, requiredBiomeValues: ["Ice"], rules: [rule(2, [1], [[2]])] },
    { uid: 3, rules: [rule(3, [1], [[3]])] },
  ];
  const defs = { levelFields: [{ uid: 9, identifier: "biome" }] };
  const first = async (fields) => (await idsOf(ruled([], { groups, defs, ...fields })))[0];
  expect(await first()).toBe("3");
  expect(await first({ layer: { optionalRules: [1] } })).toBe("1");
  expect(await first({ level: { fieldInstances: [field("biome", "LocalEnum.Biome", "Ice")] } })).toBe("2");
});

test("rules that agree with the saved tiles change nothing", async () => {
  const autoLayerTiles = [tile(0, 0, [32, 0]), tile(0, 0, [16, 0], { a: 0.5 })];
  const rules = [rule(1, [1], [[1]], { breakOnMatch: false, alpha: 0.5 }), rule(2, [1], [[2]])];
  const json = ruled(rules, { values: [1, 0, 0, 0, 0, 0, 0, 0], layer: { autoLayerTiles } });
  const map = await open(json);
  applyRules(map);
  expect(diffMaps(await open(json), map)).toEqual([]);
});

test("a layer's pivot moves saved and painted tiles alike", async () => {
  const json = ruled([rule(1, [1], [[1]])], {
    values: [1, 0, 0, 0, 0, 0, 0, 0],
    layer: { autoLayerTiles: [tile(0, 0, [16, 0])] },
  });
  Object.assign(json.defs.layers[0], { tilePivotX: 0.5, tilePivotY: 1 });
  const map = await open(json);
  const expected = ["4,8,0,1,0,16,0,16,16"];
  expect(painted(map)).toEqual(expected);
  applyRules(map);
  expect(painted(map)).toEqual(expected);
});

test("following gives what painting afresh does, in a replica too, and undo takes it back", async () => {
  const edits = fc.array(fc.array(fc.tuple(fc.nat(23), fc.nat(17), fc.nat(2)), { maxLength: 6 }), {
    maxLength: 5,
  });
  await fc.assert(
    fc.asyncProperty(edits, async (batches) => {
      const [map, replica, fresh] = await Promise.all([open(cave()), open(cave()), open(cave())]);
      const history = new EditHistory(map);
      for (const each of [map, replica]) followRules(each);
      const before = painted(map);
      const sent = [];
      onPatch(map, (patch) => applyPatch(replica, JSON.parse((sent[sent.length] = JSON.stringify(patch)))));
      for (const batch of batches) {
        for (const cell of batch) for (const each of [map, fresh]) each.tileLayer("Walls").set(...cell);
        await new Promise(setImmediate);
      }
      applyRules(fresh);
      expect(painted(map)).toEqual(painted(fresh));
      expect(painted(replica)).toEqual(painted(fresh));
      expect(sent.filter((text) => text.length > 1000)).toEqual([]);
      while (history.undo());
      await new Promise(setImmediate);
      expect(painted(map)).toEqual(before);
    }),
    { numRuns: 12 },
  );
});

test.for([
  { col: 0, row: 0, width: 40, height: 30 },
  { col: 0, row: 0, width: 9, height: 7 },
  { col: -3, row: 2, width: 20, height: 20 },
])("a resize to %j is undone and redone while rules are followed", async (region) => {
  const map = await open(cave());
  followRules(map);
  const history = new EditHistory(map);
  const state = async () => (await new Promise(setImmediate), [map.bounds, painted(map)]);
  history.transact("dig", () => map.tileLayer("Walls").set(3, 3, 2));
  const before = await state();
  history.transact("resize", () => resizeMap(map, region));
  const after = await state();
  for (let turn = 0; turn < 2; turn++) {
    history.undo();
    expect([await state(), history.undoLabel]).toEqual([before, "dig"]);
    history.redo();
    expect(await state()).toEqual(after);
  }
});

test.for(["commit", "cancel"])("queries in a transaction send nothing before its %s", async (end) => {
  const [map, replica] = [await open(cave()), await open(cave())];
  for (const each of [map, replica]) followRules(each);
  const [history, collision, before, sent] = [new EditHistory(map), createCollision(map), painted(map), []];
  onPatch(map, (patch) => sent.push(patch));
  const stroke = history.begin("Dig");
  for (let col = 0; col < 6; col++) {
    map.tileLayer("Walls").set(col, 0, 1 - rockAt(col, 0));
    collision.solidAt(0, 0);
    await new Promise(setImmediate);
  }
  expect(painted(map)).not.toEqual(before);
  expect(sent).toEqual([]);
  stroke[end]();
  collision.solidAt(0, 0);
  await new Promise(setImmediate);
  expect(sent.map(({ cells }) => Object.keys(cells).length)).toEqual(end === "commit" ? [1] : []);
  for (const patch of sent) expect(applyPatch(replica, patch).conflicts).toEqual([]);
  await new Promise(setImmediate);
  expect(painted(replica)).toEqual(painted(map));
});

test("a generated piece is dropped with only its values as edits, and comes back painted", async () => {
  const model = await open(cave());
  const warnings = [];
  const create = () => {
    const world = generateWorld({
      tileWidth: 16,
      pieceWidth: 8,
      margin: 0,
      onWarning: ({ message }) => warnings.push(message),
      generate({ col, row, width, height }) {
        const map = emptyLevel(model, { width, height });
        for (let y = 0; y < height; y++)
          for (let x = 0; x < width; x++) map.tileLayer("Walls").set(x, y, rockAt(col + x, row + y));
        return map;
      },
    });
    world.on("error", ({ error }) => warnings.push(error.message));
    followRules(world, { beyond: rockAt });
    return world;
  };
  const visit = async (world, x) => {
    await world.update({ x: x + 32, y: 32, width: 64, height: 64 });
    return world.maps.find((map) => map.x === x && map.y === 0);
  };
  const world = create();
  const first = await visit(world, 0);
  const before = painted(first);
  for (let col = 0; col < 8; col++) first.tileLayer("Walls").set(col, 0, 1 - rockAt(col, 0));
  await new Promise(setImmediate);
  const dug = painted(first);
  expect(dug).not.toEqual(before);
  const edits = saveEdits(world);
  const [patch] = Object.values(edits.maps);
  expect([Object.keys(patch.cells).length, patch.layers, patch.tilesets]).toEqual([1, undefined, undefined]);

  await visit(world, 12800);
  const again = await visit(world, 0);
  expect(again === first).toBe(false);
  expect(painted(again)).toEqual(dug);
  expect(saveEdits(world)).toEqual(edits);

  const next = create();
  await restoreEdits(next, JSON.parse(JSON.stringify(edits)));
  expect(painted(await visit(next, 0))).toEqual(dug);
  expect(warnings).toEqual([]);
});

test("a change redoes only the cells that it can reach", async () => {
  const map = await open(cave(64, 64));
  const asked = [];
  followRules(map, { beyond: (col, row) => (asked.push([col, row]), 0) });
  asked.length = 0;
  const regions = [];
  map.onChange((changes) => regions.push(...changes.flatMap((change) => change.regions ?? [])));
  map.tileLayer("Walls").set(24, 24, 1 - rockAt(24, 24));
  await new Promise(setImmediate);
  expect(asked).toEqual([]);
  expect(regions.length).toBeGreaterThan(1);
  expect(new Set(regions.map(({ col, row }) => `${col},${row}`))).toEqual(new Set(["16,16"]));
});

test("the very next draw shows a change, even in tiles that the edge cuts anew", async () => {
  const map = await open(ruled(RULES, { width: 6, height: 6, values: Array(36).fill(2) }));
  followRules(map);
  const canvas = noise(96, 96);
  const renderer = createCanvasRenderer(canvas);
  const draw = () => {
    renderer.draw(map, new Camera({ width: 96, height: 96, x: 48, y: 48 }), { background: "#000000" });
    return canvas.getContext("2d").getImageData(0, 0, 96, 96).data.join();
  };
  const before = draw();
  for (let i = 0; i < 36; i++)
    map.tileLayer("Walls").set(i % 6, Math.floor(i / 6), rockAt(i % 6, Math.floor(i / 6)));
  const next = draw();
  await new Promise(setImmediate);
  expect([next === before, next === draw()]).toEqual([false, true]);
});

test.for(["twmap", "tmx", "tmj", "copy"])("rules survive as %s", async (format) => {
  const map = await open(cave());
  const other =
    format === "copy"
      ? copyMap(map)
      : await loadMap(await encodeMap(map, { format, onWarning: () => {} }), {
          location: "a",
          read: readerOf({ "tiles.png": IMAGE }),
        });
  for (const each of [map, other]) applyRules(each);
  expect(painted(map).length).toBeGreaterThan(300);
  expect(painted(other)).toEqual(painted(map));
});

test("pieces show just what one large level does", async () => {
  const model = await open(cave());
  const make = (origin, side) => {
    const map = emptyLevel(model, { width: side, height: side });
    for (let row = 0; row < side; row++)
      for (let col = 0; col < side; col++)
        map.tileLayer("Walls").set(col, row, rockAt(origin.col + col, origin.row + row));
    applyRules(map, { origin, beyond: rockAt });
    return map;
  };
  const pixels = (map, x, y) => {
    const canvas = noise(128, 128);
    const renderer = createCanvasRenderer(canvas);
    renderer.draw(map, new Camera({ width: 128, height: 128, x: x + 64, y: y + 64 }), {
      background: "#000000",
    });
    return Buffer.from(canvas.getContext("2d").getImageData(0, 0, 128, 128).data);
  };
  const whole = make({ col: -8, row: -8 }, 16);
  for (const [col, row] of [
    [0, 0],
    [-8, 0],
    [0, -8],
    [-8, -8],
  ])
    expect(pixels(make({ col, row }, 8), 0, 0).equals(pixels(whole, (col + 8) * 16, (row + 8) * 16))).toBe(
      true,
    );
});

test.for([
  [true, 2],
  [undefined, 1],
])("in a world with join %s, a change reaches the next level or not", async ([join, id]) => {
  const json = ruled([rule(1, [0, 0, 0, 0, 1, 0, 0, 0, 0].with(3, -1), [[2]]), rule(2, [1], [[1]])]);
  const [first] = json.levels;
  json.levels = [0, 1].map((index) => ({
    ...first,
    identifier: `L${index}`,
    iid: `${index}`,
    worldX: 64 * index,
    worldY: 0,
  }));
  const world = await loadWorld("a.ldtk", { read: readerOf({ "a.ldtk": json, "tiles.png": IMAGE }) });
  followRules(world, { join });
  const [left, right] = [await world.load("L0"), await world.load("L1")];
  const corner = () => right.resolve(right.tileLayer("Walls tiles").get(0, 0)).id;
  expect(corner()).toBe(1);
  left.tileLayer("Walls").set(3, 0, 0);
  await new Promise(setImmediate);
  expect(corner()).toBe(id);
});

test.for([
  [{ pattern: [1, 1] }, /rule 1 of group "All", "pattern" must be a square/],
  [{ xModulo: 0 }, /"modulo" must be/],
  [{ perlinActive: true, perlinOctaves: 1e9 }, /"noise" must be/],
  [{ tileRectsIds: [["x"]] }, /autoRuleGroups\[0\]\.rules\[0\]\.tileRectsIds/],
  [{ tileRectsIds: [Array(600).fill(1)] }, /lie on one another/],
])(
  "a level with the bad rule %# opens, and running it says why and changes nothing",
  async ([fields, message]) => {
    const json = ruled([rule(1, [1], [[1]], fields)]);
    const map = await open(json);
    expect(() => applyRules(map)).toThrow(message);
    expect(() => followRules(map)).toThrow(/a\.ldtk.*"Walls tiles"/);
    expect(diffMaps(await open(json), map)).toEqual([]);
  },
);
