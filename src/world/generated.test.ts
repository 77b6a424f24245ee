import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import {
  Camera,
  cellToGround,
  encodeMap,
  generateWorld,
  groundToCell,
  loadTileset,
  loadWorld,
  MapObject,
  ObjectLayer,
  TileLayer,
  TileMap,
  Tileset,
} from "tilewright";
import { createCollision, findPath, findVisible } from "tilewright/collision";
import { restoreEdits, saveEdits } from "tilewright/edit";
import { renderPng } from "tilewright/node";
import { describe, expect, test } from "vitest";
import { editBatches, makeEdits } from "../../test/support/any-edit.ts";
import { anyMap, buildAnyMap } from "../../test/support/any-map.ts";
import { ROOT } from "../../test/support/command.ts";
import { png, readerOf, tmj } from "../../test/support/files.ts";
import { runs } from "../../test/support/length.ts";
import { dumpMap } from "../../tools/dump-map.ts";

const sheet = () =>
  new Tileset({
    name: "tiles",
    image: { width: 64, height: 64, pixels: undefined, source: "t.png" },
    tileWidth: 16,
  });
const aMoment = () => new Promise((resolve) => setImmediate(resolve));
const over = (x, y = 0) => ({ x: 64 * x + 30, y: 64 * y + 30, width: 2, height: 2 });
const names = (world) => world.maps.map((map) => world.entryOf(map).name);
const through = (json) => JSON.parse(JSON.stringify(json));

function stock({ map, col, row }) {
  map.tileLayer("Ground").fill(1 + ((col + 3 * row) & 12));
  map.tileLayer("Ground").setData(1, 1, { gold: 5 });
  map.addLayer(new ObjectLayer("Things")).addObject(new MapObject({ name: "chest", x: 8, y: 8 }));
}

/** Pieces of 64 pixels. */
function endless(options) {
  const warnings = [];
  const onWarning = (warning) => warnings.push(warning);
  const world = generateWorld({
    tilesets: [sheet()],
    layers: ["Ground"],
    pieceWidth: 4,
    margin: 0,
    generate: stock,
    onWarning,
    ...options,
  });
  return { world, warnings };
}

async function leave(world) {
  await world.update(over(50));
  await aMoment();
}

describe("streaming", () => {
  test("pieces come and go round a view, row by row, and nothing is left of those that went", async () => {
    const { world } = endless({ margin: 40 });
    await world.update(over(-3, 2));
    expect(names(world)).toEqual([1, 2, 3].flatMap((y) => [-4, -3, -2].map((x) => `${x},${y}`)));
    expect(world.entries[0]).toMatchObject({ x: -256, y: 64, width: 64, height: 64 });
    for (let x = 0; x < 200; x += 10) await world.update(over(x));
    await aMoment();
    await world.update(over(190));
    expect([world.entries.length, saveEdits(world).maps]).toEqual([9, {}]);
    expect([world.isMissingAt(190 * 64, 0), world.isMissingAt(0, 0)]).toEqual([false, true]);
  });

  const GRIDS = [
    { orientation: "orthogonal" },
    { orientation: "isometric", tileWidth: 32, tileHeight: 16 },
    { orientation: "oblique", skewX: 6, skewY: -2 },
    { orientation: "staggered", tileWidth: 32, tileHeight: 16 },
    { orientation: "staggered", tileWidth: 31, tileHeight: 15, staggerAxis: "x", staggerIndex: "even" },
    { orientation: "hexagonal", hexSideLength: 8, staggerIndex: "even" },
    { orientation: "hexagonal", hexSideLength: 7, staggerAxis: "x" },
  ];
  test.for(GRIDS.flatMap((grid) => [-5, 20_000_001].map((far) => ({ ...grid, far }))))(
    "on a grid that is $orientation, pieces near cell $far cover the view, and act as one map",
    async ({ far, ...grid }) => {
      const isWall = (col, row) => col === far + 1 && Math.abs(row + far) < 4;
      const { world } = endless({
        ...grid,
        pieceHeight: 6,
        margin: 64,
        layers: ["Walls"],
        generate({ map, col, row, width, height }) {
          map.tileLayer("Walls").properties.set("solid", true);
          const at = (index) => [col + (index % width), row + Math.floor(index / width)];
          return {
            Walls: Array.from({ length: width * height }, (_, index) => Number(isWall(...at(index)))),
          };
        },
      });
      const whole = new TileMap({ ...grid, tilesets: [sheet()] });
      const walls = whole.addLayer(new TileLayer("Walls", { properties: { solid: true } }));
      for (let row = -far - 3; row <= -far + 3; row++) walls.set(far + 1, row, 1);
      const camera = new Camera({ width: 300, height: 200, ...cellToGround(world.grid, far, -far) });
      await world.update(camera);
      for (let x = 0; x <= 300; x += 20) {
        for (let y = 0; y <= 200; y += 20) {
          const point = camera.screenToGround(world, x, y);
          const cell = groundToCell(world.grid, point.x, point.y);
          const at = world.findCell(cell);
          expect(cellToGround(at.map, at.col, at.row)).toEqual(cellToGround(whole, cell.col, cell.row));
          expect(at.map.tileLayer("Walls").get(at.col, at.row)).toBe(Number(isWall(cell.col, cell.row)));
        }
      }
      const [ours, theirs] = [world, whole].map((each) => {
        const collision = createCollision(each);
        const from = { col: far, row: -far };
        const seen = Array.from(findVisible(collision, from, 3), ({ col, row }) => `${col},${row}`);
        return [findPath(collision, from, { col: far + 3, row: -far }).length, new Set(seen)];
      });
      expect(ours).toEqual(theirs);
      expect(ours[0]).toBeGreaterThan(4);
    },
  );

  test("collision forgets pieces that went while it was not looking", async () => {
    const { world } = endless({ generate: ({ map }) => map.tileLayer("Walls").fill(1), layers: ["Walls"] });
    world.on("load", ({ map }) => map.tileLayer("Walls").properties.set("solid", true));
    const collision = createCollision(world, { outside: "open" });
    await world.update(over(0));
    expect(collision.solidAt(8, 8)).toBe(true);
    await leave(world);
    await leave(world);
    world.grid.z = 0.5;
    expect(collision.solidAt(8, 8)).toBe(false);
  });

  test("a generator that throws gives one error event, and the world goes on", async () => {
    const { world } = endless({
      margin: 40,
      generate(piece) {
        if (piece.name === "1,0") throw new Error("No such biome.");
      },
    });
    const errors = [];
    world.on("error", ({ error }) => errors.push(error.message));
    for (let frame = 0; frame < 5; frame++) await world.update(over(0));
    expect([errors, world.maps.length]).toEqual([["(piece 1,0): No such biome."], 8]);
  });

  test("a slow generator makes one piece in a frame, and one that is not wanted is aborted", async () => {
    const signals = [];
    const { world } = endless({
      margin: 40,
      generate({ signal }) {
        signals.push(signal);
        for (const start = performance.now(); performance.now() - start < 2;);
        return signals.length === 3 ? new Promise(() => {}) : undefined;
      },
    });
    for (let frame = 1; frame <= 3; frame++) {
      void world.update(over(0));
      for (let turn = 0; turn < 200; turn++) await Promise.resolve();
      expect(signals).toHaveLength(frame);
    }
    await world.update(over(50));
    expect([signals[2].aborted, world.maps.length]).toEqual([true, 9]);
  });

  test("generators that never answer don't hold up the pieces that are wanted later", async () => {
    const { world } = endless({
      margin: 40,
      generate: ({ col }) => (col < 100 ? new Promise(() => {}) : undefined),
    });
    void world.update(over(0));
    await aMoment();
    await world.update(over(50));
    expect(world.maps).toHaveLength(9);
  });

  test("a piece may come as a map or as bytes, and gets the world's tilesets", async () => {
    const read = readerOf({
      "t.tsx":
        '<tileset name="t" tilewidth="16" tileheight="16"><image source="t.png" width="64" height="64"/></tileset>',
      "t.png": png(64, 64),
    });
    const [ours, theirs] = [await loadTileset("t.tsx", { read }), await loadTileset("t.tsx", { read })];
    const made = () => TileMap.fromArray(Array(16).fill(7), { width: 4, tilesets: [theirs] });
    const { world } = endless({
      tilesets: [ours],
      generate: ({ col }) => (col < 0 ? made() : encodeMap(made())),
    });
    for (const x of [-1, 1]) {
      const map = await world.load(`${x},0`);
      expect([map.x, map.tileLayer("Ground").get(3, 3), map.tilesets[0].tileset === ours]).toEqual([
        64 * x,
        7,
        true,
      ]);
    }
  });

  test("mistakes are named", async () => {
    const piece = (generate) => endless({ generate }).world.load("0,0");
    await expect(piece(() => ({ Ground: [1] }))).rejects.toThrow('layer "Ground" a list of 16 gids, not 1');
    await expect(piece(() => new TileMap({ tileWidth: 16, width: 5, height: 4 }))).rejects.toThrow(
      "width is 5",
    );
    await expect(piece(() => 3)).rejects.toThrow("not 3");
    expect(() => endless({ orientation: "hexagonal", pieceHeight: 3 })).toThrow("pieceHeight must be even");
    expect(() => endless({ pieceSize: 3 })).toThrow("pieceSize");
    const { world } = endless();
    await expect(world.load("north")).rejects.toThrow('such as "3,-2"');
    await expect(renderPng(world)).rejects.toThrow("has no end");
    expect(() => new Camera({ width: 9, height: 9 }).fit(world)).toThrow("has no end");
    expect(() => world.update({ x: 0, y: 0, width: 1e9, height: 1e9 })).toThrow("16,384 pieces");
  });
});

describe("edits", () => {
  const EDITS = [
    (map, n) => map.tileLayer("Ground").set(n & 3, (n >> 2) & 3, n % 7),
    (map, n) => map.tileLayer("Ground").setData(n & 1, 1, n % 3 ? { n } : undefined),
    (map, n) => {
      const data = map.tileLayer("Ground").getData(1, 1);
      if (data) map.tileLayer("Ground").setData(1, 1, Object.assign(data, { gold: n }));
    },
    (map, n) => map.objectLayer("Things").addObject(new MapObject({ name: `drop ${n}`, x: n / 3 })),
    (map, n) => {
      const { objects } = map.objectLayer("Things");
      if (objects.length > 0) map.objectLayer("Things").removeObject(objects[n % objects.length]);
    },
    (map, n) => map.objectLayer("Things").objects[0]?.properties.set("opened", n),
    (map, n) => map.properties.set("visits", n),
  ];
  const contentOf = (map) => ({
    cells: [...map.tileLayer("Ground").read()],
    data: Object.fromEntries(
      map
        .tileLayer("Ground")
        .allData()
        .map(({ col, row, data }) => [[col, row], data]),
    ),
    objects: map
      .objectLayer("Things")
      .objects.map(({ name, x, properties }) => [name, x, properties.get("opened")]),
    visits: map.properties.get("visits"),
  });
  function pristine(x) {
    const map = new TileMap({ tilesets: [sheet()], width: 4, height: 4 });
    map.addLayer(new TileLayer("Ground"));
    stock({ map, col: 4 * x, row: 0 });
    return map;
  }
  const PLACES = [-8, -4, 0, 4, 8];
  const KINDS = {
    generated: async () => endless(),
    slow: async () => endless({ generate: (piece) => aMoment().then(() => stock(piece)) }),
    async tiled() {
      const files = Object.fromEntries(
        await Promise.all(
          PLACES.map(async (x) => [`${x},0`, await encodeMap(pristine(x), { force: true, onWarning() {} })]),
        ),
      );
      const maps = PLACES.map((x) => ({ fileName: `${x},0`, x: 64 * x, width: 64, height: 64 }));
      return {
        world: await loadWorld({ maps }, { read: readerOf(files), margin: 0, onWarning() {} }),
        warnings: [],
      };
    },
  };

  test.for(Object.keys(KINDS))(
    "in a %s world, none is lost over any walk, save and restore",
    async (kind) => {
      const step = fc.tuple(
        fc.constantFrom(
          "walk",
          "walk",
          "dash",
          "edit",
          "edit",
          "onLoad",
          "onUnload",
          "save",
          "restore",
          "restart",
          "rest",
        ),
        fc.nat(999),
        fc.nat(EDITS.length - 1),
      );
      const property = fc.asyncProperty(fc.array(step, { maxLength: 50, size: "max" }), async (steps) => {
        // The model is the list of each map's edits.
        let [log, saved, world, isRestoring] = [[], undefined, undefined, false];
        const heard = [];
        const planned = { load: [], unload: [] };
        const edit = (name, map, [n, which]) => {
          EDITS[which](map, n);
          log = [...log, [name, n, which]];
        };
        const check = (name, map) => {
          const model = pristine(parseInt(name));
          for (const [of, n, which] of log) if (of === name) EDITS[which](model, n);
          expect(contentOf(map)).toEqual(contentOf(model));
        };
        const start = async () => {
          const made = await KINDS[kind]();
          world?.destroy();
          ({ world } = made);
          heard.push(made.warnings);
          for (const type of ["load", "unload"])
            world.on(type, ({ entry, map }) => {
              if (planned[type].length > 0 && !isRestoring) edit(entry.name, map, planned[type].pop());
            });
        };
        const restore = (from) => {
          isRestoring = true;
          log = from.log;
          const done = restoreEdits(world, through(from.edits));
          isRestoring = false;
          return done;
        };
        await start();
        for (const [action, n, which] of steps) {
          const view = over(PLACES[n % PLACES.length]);
          if (action === "walk") await world.update(view);
          if (action === "dash") void world.update(view);
          if (action === "rest") await aMoment();
          if (action === "edit" && world.maps[0]) edit(names(world)[0], world.maps[0], [n, which]);
          if (action === "onLoad") planned.load.push([n, which]);
          if (action === "onUnload") planned.unload.push([n, which]);
          if (action === "save") saved = { edits: saveEdits(world), log };
          if (action === "restore" && saved) await restore(saved);
          if (action === "restart") {
            const now = { edits: saveEdits(world), log };
            isRestoring = true;
            await start();
            await restore(now);
          }
          for (const map of world.maps) check(world.entryOf(map).name, map);
        }
        for (const x of PLACES) check(`${x},0`, await world.load(`${x},0`));
        expect(heard.flat()).toEqual([]);
      });
      await fc.assert(property, { numRuns: runs(300) });
    },
  );

  test("any edit to any map is there when the piece comes back", async () => {
    const property = fc.asyncProperty(anyMap, editBatches, async (plan, batches) => {
      const first = buildAnyMap(plan);
      const {
        orientation,
        tileWidth,
        tileHeight,
        renderOrder,
        staggerAxis,
        staggerIndex,
        hexSideLength,
        skewX,
        skewY,
      } = first;
      const isStaggered = orientation === "staggered" || orientation === "hexagonal";
      fc.pre(!first.infinite && !(isStaggered && (staggerAxis === "x" ? first.width : first.height) % 2));
      const { world, warnings } = endless({
        orientation,
        tileWidth,
        tileHeight,
        renderOrder,
        staggerAxis,
        staggerIndex,
        hexSideLength,
        skewX,
        skewY,
        pieceWidth: first.width,
        pieceHeight: first.height,
        generate: ({ name }) => (name === "0,0" ? buildAnyMap(plan) : undefined),
      });
      for (const edits of batches) {
        const map = await world.load("0,0");
        makeEdits(map, edits);
        const expected = dumpMap(map);
        await leave(world);
        expect(dumpMap(await world.load("0,0"))).toEqual(expected);
      }
      expect(warnings).toEqual([]);
    });
    await fc.assert(property, { numRuns: runs(300) });
  });

  test("a piece is let go, unless it holds what a patch can't", async () => {
    const { world } = endless();
    const [plain, odd] = [await world.load("0,0"), await world.load("1,0")];
    plain.tileLayer("Ground").set(0, 0, 9);
    odd.tileLayer("Ground").setData(0, 0, new Set([1]));
    await leave(world);
    const heard = [];
    world.on("load", ({ edited }) => heard.push(edited));
    expect([(await world.load("0,0")) === plain, (await world.load("1,0")) === odd]).toEqual([false, true]);
    expect(heard).toEqual([true, true]);
    expect(() => saveEdits(world)).toThrow("1,0: A patch can't hold the data of cell (0, 0)");
    world.unload("1,0");
    expect(Object.keys(saveEdits(world).maps)).toEqual(["0,0"]);
    await leave(world);
    world.unloadAll();
    expect(saveEdits(world).maps).toEqual({});
  });

  test("an edit to a piece that was dropped counts until the piece is made again", async () => {
    const { world, warnings } = endless();
    const old = await world.load("0,0");
    await leave(world);
    old.tileLayer("Ground").set(0, 0, 9);
    expect([(await world.load("0,0")).tileLayer("Ground").get(0, 0), warnings]).toEqual([9, []]);
    old.tileLayer("Ground").set(0, 0, 10);
    await aMoment();
    expect(warnings).toMatchObject([{ code: "lossy" }]);
  });

  test("an unload listener can save everything as the world is destroyed, and nothing can afterwards", async () => {
    const { world } = endless();
    for (const name of ["0,0", "1,0"]) (await world.load(name)).properties.set("seen", true);
    const counts = [];
    world.on("unload", () => counts.push(Object.keys(saveEdits(world).maps).length));
    world.destroy();
    expect(counts).toEqual([2, 2]);
    expect(() => saveEdits(world)).toThrow("destroyed");
  });

  test("a Tiled world saves each place of a map that it shows twice, and its shared tilesets", async () => {
    const read = readerOf({
      "a.tmj": tmj({ tilesets: [{ firstgid: 1, source: "t.tsj" }] }),
      "t.tsj": { name: "t", tilewidth: 16, tileheight: 16, image: "t.png" },
      "t.png": png(64, 64),
    });
    const maps = [0, 500].map((x) => ({ fileName: "a.tmj", x }));
    const open = () =>
      loadWorld({ maps, properties: [{ name: "gravity", type: "int", value: 9 }] }, { read });
    const [world, later] = [await open(), await open()];
    const map = await world.load(world.entries[1]);
    map.properties.set("seen", true);
    map.tilesets[0].tileset.tile(2).properties.set("solid", true);
    const edits = saveEdits(world);
    expect([Object.keys(edits.maps), Object.keys(edits.tilesets)]).toEqual([["a.tmj@500,0"], ["t.tsj"]]);
    await restoreEdits(later, through(edits));
    expect(saveEdits(later)).toEqual(edits);
    const both = await Promise.all(later.entries.map((entry) => later.load(entry)));
    expect(both.map(({ properties }) => properties.get("seen"))).toEqual([undefined, true]);
    expect(both[0].tilesets[0].tileset.tile(2).properties.get("solid")).toBe(true);
    expect([saveEdits(later), later.properties.get("gravity")]).toEqual([edits, 9]);
  });

  test("an LDtk world's edits go by iid", async () => {
    const open = () => loadWorld(`${ROOT}test/fixtures/harbour/caves.ldtk`);
    const [world, later] = [await open(), await open()];
    const { id } = world.entries[0];
    const ground = (map) => map.allLayers().find(({ type }) => type === "tile");
    ground(await world.load(id)).set(0, 0, 3);
    const edits = saveEdits(world);
    await restoreEdits(later, through(edits));
    expect([Object.keys(edits.maps), ground(await later.load(id)).get(0, 0)]).toEqual([[id], 3]);
  });

  test("edits of version 1 still open", async () => {
    const { world, warnings } = endless();
    const edits = JSON.parse(readFileSync(`${ROOT}test/fixtures/world-edits.v1.json`, "utf8"));
    await restoreEdits(world, edits);
    const map = await world.load("-1,2");
    expect(contentOf(map)).toMatchObject({
      data: { "1,1": { gold: 0 } },
      objects: [["chest", 24, undefined]],
    });
    expect([map.tileLayer("Ground").get(2, 3), map.tilesets[0].tileset.properties.get("season")]).toEqual([
      6,
      "fall",
    ]);
    expect([saveEdits(world), warnings]).toEqual([edits, []]);
  });

  test.for([
    [null, "not a world's edits"],
    ["{}", "JSON.parse"],
    [{ worldEdits: 2, maps: {} }, "version 2"],
    [{ worldEdits: 1 }, "edits.maps"],
    [{ worldEdits: 1, maps: {}, more: {} }, 'no part "more"'],
    [{ worldEdits: 1, maps: { "0,0": { v: 1 }, "1,0": { v: 1, cells: 3 } } }, 'edits.maps["1,0"].cells'],
    [
      { worldEdits: 1, maps: Object.fromEntries(Array.from({ length: 99 }, (_, x) => [`${x},0`, { v: 1 }])) },
      "fileBytes",
    ],
  ])("bad edits change nothing: %#", async ([edits, message]) => {
    const { world } = endless();
    const map = await world.load("0,0");
    map.properties.set("seen", true);
    const before = saveEdits(world);
    expect(() => restoreEdits(world, edits, { limits: { fileBytes: 500 } })).toThrow(message);
    expect([saveEdits(world), world.maps[0] === map]).toEqual([before, true]);
  });

  test("edits for a map that the world lacks are reported, and saved again", async () => {
    const { world, warnings } = endless();
    const text = '{"worldEdits":1,"maps":{"__proto__":{"v":1}}}';
    await restoreEdits(world, JSON.parse(text));
    expect([JSON.stringify(saveEdits(world)), warnings]).toMatchObject([text, [{ code: "conflict" }]]);
  });
});
