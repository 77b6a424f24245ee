import { readFileSync } from "node:fs";
import { crc32, inflateRawSync } from "node:zlib";
import { Camera, encodeMap, loadMap, saveMap, TileLayer, TileMap, Tileset } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createCollision, findPath } from "tilewright/collision";
import { applyPatch, EditHistory, onPatch, resizeMap } from "tilewright/edit";
import { renderPng } from "tilewright/node";
import { findProblems } from "tilewright/project";
import { describe, expect, test, vi } from "vitest";
import { joinBlocks, splitBlocks } from "../../src/formats/binary/table.ts";
import { loadMap as loadInPage } from "../../src/index.ts";
import { dumpMap } from "../../tools/dump-map.ts";
import { IN_MEMORY } from "../support/any-map.ts";
import { makeCanvas } from "../support/canvas.ts";
import { ROOT } from "../support/command.ts";
import { png } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { harbour, listening } from "../support/harbour.ts";

const FIXTURES = `${ROOT}test/fixtures/harbour/`;
const image = { width: 32, height: 32, pixels: undefined, source: "village.png" };
const newMap = (options) =>
  new TileMap({ ...options, tilesets: [new Tileset({ name: "village", image, tileWidth: 8 })] });
const open = (bytes, options) => loadMap(bytes, { ...IN_MEMORY, ...options });

describe("version 1", () => {
  test.each([
    ["harbour.v1.twmap", "harbour.tmx"],
    ["reef.v1.twmap", "reef.tmj"],
  ])("%s opens whole", async (file, original) => {
    expect(dumpMap(await loadMap(FIXTURES + file))).toEqual(dumpMap(await loadMap(FIXTURES + original)));
  });

  test("with its images embedded, it needs no other file", async () => {
    const at = folderWith({ "alone.twmap": readFileSync(`${FIXTURES}embedded.v1.twmap`) });
    const [options, warnings] = listening();
    const map = await loadMap(at("alone.twmap"), options);
    expect(await renderPng(map)).toEqual(await renderPng(await loadMap(`${FIXTURES}harbour.tmx`)));
    expect(map.properties.get("wind")).toEqual({ from: "west", speed: 2 });
    expect(map.objectLayer("Things").objects[1].properties.get("weight")).toBe(5);
    expect(warnings).toEqual([]);
  });

  test("a reader that is written from the specification alone gets the same cells", async () => {
    const dictionary = /```text dictionary\n([^`]*)```/
      .exec(readFileSync(`${ROOT}docs/twmap.md`, "utf8"))[1]
      .replace(/\r?\n/g, "");
    const map = newMap({ width: 300, height: 40 });
    const layer = map.addLayer(new TileLayer("a"));
    for (let at = 0; at < 12_000; at++)
      layer.set(
        at % 300,
        Math.floor(at / 300),
        at % 300 < 256 ? (((at % 5) % 3) * (1 + 2 ** 31)) % 2 ** 32 : (at * at * 7) % 17,
      );
    const file = Buffer.from(await encodeMap(map));

    const cursor = (bytes, at = 0) => ({
      take: (length) => bytes.subarray(at, (at += length)),
      uint() {
        for (let value = 0, scale = 1; ; scale *= 128)
          if (((value += (bytes[at] & 127) * scale), bytes[at++] < 128)) return value;
      },
    });
    const from = cursor(file);
    expect([...from.take(4), from.uint()]).toEqual([0x89, 0x54, 0x57, 0x4d, 1]);
    const table = cursor(from.take(from.uint()));
    from.take(4);
    const block = (options) => {
      const bytes = from.take(table.uint());
      expect(bytes.readUInt32LE(bytes.length - 4)).toBe(crc32(bytes.subarray(0, -4)));
      const body = cursor(bytes.subarray(0, -4));
      return body.uint() === 0 ? body.take(Infinity) : inflateRawSync(body.take(Infinity), options);
    };
    const { tilesets } = JSON.parse(block({ dictionary: Buffer.from(dictionary) })).map;
    expect(table.uint()).toBe(1);
    table.uint();
    const methods = [];
    for (let regions = table.uint(); regions > 0; regions--) {
      const region = {
        col: table.uint() / 2,
        row: table.uint() / 2,
        width: table.uint(),
        height: table.uint(),
      };
      const data = cursor(block());
      const palette = [0];
      for (let groups = data.uint(); groups > 0; groups--) {
        let gid = tilesets[data.uint() - 1].firstgid + data.uint() * 2 ** 28;
        for (let count = data.uint(); count > 0; count--) palette.push((gid += data.uint()));
      }
      const runs = methods[methods.push(data.uint()) - 1] === 1 && cursor(data.take(data.uint()));
      const [cells, seen, { width }] = [[], [], region];
      for (let at = 0, run = runs && runs.uint(); at < width * region.height; at++) {
        const [left, up, corner] = [
          at % width ? cells[at - 1] : 0,
          cells[at - width] ?? 0,
          (at % width && cells[at - width - 1]) || 0,
        ];
        const slot = (left * palette.length + up) % 65536;
        const guess = left === up && up === corner ? left : (seen[slot] ?? (up === corner ? left : up));
        const right = runs && run-- > 0;
        seen[slot] = cells[at] = right ? guess : data.uint();
        if (runs && !right) run = runs.uint();
      }
      expect(Uint32Array.from(cells, (index) => palette[index])).toEqual(layer.read(region));
    }
    expect(methods).toHaveLength(2);
  });
});

test("a sparse 16x16 map of three layers, with its tileset, is under 300 bytes", async () => {
  const map = newMap({ width: 16, height: 16 });
  const [floor, props, roofs] = ["Floor", "Furniture", "Rafters"].map((name) =>
    map.addLayer(new TileLayer(name)),
  );
  floor.fill(3, { col: 2, row: 2, width: 12, height: 11 });
  for (let index = 0; index < 12; index++) props.set((index * 7) % 16, (index * 5 + 2) % 16, 4 + (index % 6));
  for (let index = 0; index < 8; index++) roofs.set((index * 3) % 16, (index * 11) % 16, 12 + (index % 3));
  expect((await encodeMap(map)).length).toBeLessThan(300);
});

test("empty cells cost nothing", async () => {
  const sizes = [];
  for (const side of [100, 10_000]) {
    const map = newMap({ width: side, height: side });
    map.addLayer(new TileLayer("a")).fill(1, { col: 5, row: 5, width: 50, height: 50 });
    sizes.push((await encodeMap(map)).length);
  }
  expect(sizes[1] - sizes[0]).toBeLessThan(5);
});

test("the same map gives the same bytes, in whatever order it was painted", async () => {
  const cells = Array.from({ length: 60 }, (_, index) => [
    ((index * 97) % 900) - 450,
    index * 13,
    1 + (index % 9),
  ]);
  const files = [cells, cells.toReversed()].map((list) => {
    const map = newMap({});
    const layer = map.addLayer(new TileLayer("a"));
    layer.set(5000, 5000, 1);
    for (const [col, row, gid] of list) {
      layer.set(col, row, gid);
      layer.setData(col, row, gid);
      map.tilesets[0].tileset.tile(gid).className = "used";
    }
    layer.set(5000, 5000, 0);
    return encodeMap(map);
  });
  expect(await files[0]).toEqual(await files[1]);
});

test("every cut, and every changed byte, is refused with the cause", async () => {
  const bytes = readFileSync(`${FIXTURES}embedded.v1.twmap`);
  for (let at = 1; at < bytes.length; at++) {
    await expect(open(bytes.subarray(0, at))).rejects.toThrow(/cut short/);
    const cause = at < 4 ? /neither XML nor JSON/ : at === 4 ? /version 5/ : /is (?:cut short or )?damaged/;
    await expect(open(Uint8Array.from(bytes).fill(bytes[at] ^ 4, at, at + 1))).rejects.toThrow(cause);
  }
  await expect(open(Buffer.concat([bytes, Buffer.from("\n")]))).rejects.toThrow(/should end after/);
});

test("a newer version is refused by name", async () => {
  const bytes = (await encodeMap(newMap({}))).fill(7, 4, 5);
  await expect(open(bytes)).rejects.toMatchObject({
    code: "unsupported",
    message: expect.stringMatching(/version 7.*up to version 1/),
  });
});

describe("a part", () => {
  async function damagedAtTheEnd() {
    const map = newMap({ width: 600, height: 4 });
    map.addLayer(new TileLayer("Back")).fill(1);
    map.addLayer(new TileLayer("Front")).fill(2);
    const bytes = await encodeMap(map);
    return bytes.fill(0, -4);
  }

  test("of the layers is read without decoding the others", async () => {
    const bytes = await damagedAtTheEnd();
    await expect(open(bytes)).rejects.toThrow(
      'damaged in layer "Front", from cell (512, 0): its checksum is wrong',
    );
    const { layers } = await open(bytes, { layers: ["Back"] });
    expect(layers.map((layer) => [layer.name, layer.get(599, 3)])).toEqual([["Back", 1]]);
  });

  test("of the cells is read without decoding the rest", async () => {
    const map = await open(await damagedAtTheEnd(), { region: { col: 254, row: 1, width: 3, height: 1 } });
    expect([...map.tileLayer("Front").read({ col: 253, row: 1, width: 5, height: 2 })]).toEqual([
      0, 2, 2, 2, 0, 0, 0, 0, 0, 0,
    ]);
  });

  test("is the same from any format, and can't be saved over the whole", async () => {
    const at = harbour();
    const part = { layers: ["Roofs", "Ground"], region: { col: 1, row: 0, width: 2, height: 3 } };
    const [text, binary] = [
      await loadMap(at("harbour.tmx"), part),
      await loadMap(at("harbour.v1.twmap"), part),
    ];
    expect(text.allLayers().map(({ name }) => name)).toEqual(["Ground", "Upper", "Roofs"]);
    expect(dumpMap(binary).layers).toEqual(dumpMap(text).layers);
    await expect(saveMap(text)).rejects.toThrow("would lose the layers and cells that were not loaded");
    await expect(loadMap(at("harbour.tmx"), { layers: ["Nope"] })).rejects.toThrow('no layer named "Nope"');
  });
});

describe("a large layer, which a page decodes as it is touched,", () => {
  const openInPage = (bytes, options) => loadInPage(bytes, { ...IN_MEMORY, ...options });

  /** Six squares of noise, so that no block is small. `odd` is put in the last. */
  function plains(odd = 1) {
    const map = newMap({ width: 600, height: 300 });
    const gids = new Uint16Array(600 * 300).map((_, at) => (Math.imul(at, at ^ 0x5bd1e995) >>> 20) % 9);
    map.addLayer(new TileLayer("Ground")).write(map.bounds, gids);
    map.layers[0].set(599, 299, odd);
    return map;
  }
  const cellsOf = (map) => Buffer.from(map.layers[0].read(map.bounds).buffer).toString("latin1");

  test.for([
    ["reading", () => {}],
    ["one edit", (map) => map.layers[0].set(300, 10, 3)],
    ["a fill across squares", (map) => map.layers[0].fill(2, { col: 240, row: 240, width: 48, height: 32 })],
    ["erasing", (map) => map.layers[0].fill(0)],
    ["resizing", (map) => resizeMap(map, { col: 5, row: -3, width: 590, height: 310 })],
  ])("acts as any other under %s, with undo and patches", async ([, edit]) => {
    const bytes = await encodeMap(plains(0x80000001));
    const [whole, map, replica] = [plains(0x80000001), await openInPage(bytes), await openInPage(bytes)];
    // The caller's buffer is the caller's again.
    bytes.fill(0);
    const history = new EditHistory(map);
    onPatch(map, (patch) => applyPatch(replica, patch));
    edit(whole);
    history.transact("Edit", () => edit(map));
    await Promise.resolve();
    expect([cellsOf(map) === cellsOf(whole), cellsOf(replica) === cellsOf(whole)]).toEqual([true, true]);
    history.undo();
    expect(cellsOf(map) === cellsOf(plains(0x80000001))).toBe(true);
  });

  test("keeps its tiles when their gids move before it is read", async () => {
    const [grown, last] = [
      new Tileset({ name: "grown" }),
      new Tileset({ name: "last", image, tileWidth: 8 }),
    ];
    grown.addTile(image);
    const saved = new TileMap({ width: 1400, height: 1, tilesets: [grown, last] });
    saved.addLayer(new TileLayer("Ground")).fill(saved.tilesets[1].firstgid + 3);
    const map = await openInPage(await encodeMap(saved));
    map.tilesets[0].tileset.addTile(image);
    expect(map.resolve(map.layers[0].get(1399, 0))).toMatchObject({ id: 3, tileset: { name: "last" } });
  });

  test("tells of no change when it is read, and saves whole when it never was", async () => {
    const bytes = await encodeMap(plains());
    const map = await openInPage(bytes);
    const heard = vi.fn();
    map.onChange(heard);
    expect([map.layers[0].get(599, 299), map.layers[0].get(-1, 0)]).toEqual([1, 0]);
    expect(Buffer.compare(await encodeMap(map), bytes)).toBe(0);
    expect(heard).not.toHaveBeenCalled();
  });

  test("still warns of an unknown tile, and refuses a wrong checksum, when it loads", async () => {
    const bytes = await encodeMap(plains(5000));
    const onWarning = vi.fn();
    await openInPage(bytes, { onWarning });
    expect(String(onWarning.mock.calls)).toMatch(/5000, at cell \(599, 299\)/);
    await expect(openInPage(bytes.fill(0, -4))).rejects.toThrow("its checksum is wrong");
  });

  test("never passes for empty if its checksum is right and its cells are not", async () => {
    const blocks = splitBlocks(await encodeMap(plains()), "");
    // Stored as it is: a palette of nothing, and then one cell of all that it should have.
    const block = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0]);
    block.writeUint32LE(crc32(block.subarray(0, 4)), 4);
    blocks.layers[0].regions.at(-1).block = block;
    const bytes = joinBlocks(blocks);
    const map = await openInPage(bytes);
    // Drawing another part, and finding a way there, leave it alone.
    createCanvasRenderer(makeCanvas()).draw(map, new Camera({ width: 64, height: 64 }));
    expect(findPath(createCollision(map), { col: 1, row: 1 }, { col: 1, row: 1 })).toBeDefined();
    const cause = /damaged in layer "Ground", from cell \(512, 256\)/;
    for (const attempt of [1, 2]) expect(() => map.layers[0].set(599, 299, attempt)).toThrow(cause);
    await expect(encodeMap(map)).rejects.toThrow(cause);
    await expect(open(bytes), "in Node").rejects.toThrow(cause);
    await expect(findProblems(await openInPage(bytes))).rejects.toThrow(cause);
  });
});

test("a sheet that has grown wider keeps every picture", async () => {
  const map = await open(await encodeMap(newMap({})), { read: async () => png(64, 32) });
  expect(map.tilesets[0].tileset.sourceOf(5)).toMatchObject({ x: 8, y: 8 });
});

test("a small file can't ask for more cells than the limit", async () => {
  const map = newMap({ width: 512, height: 512 });
  map.addLayer(new TileLayer("a")).fill(1);
  await expect(open(await encodeMap(map), { limits: { cells: 100_000 } })).rejects.toMatchObject({
    code: "limit",
  });
});

test("a region can be encoded alone", async () => {
  const map = newMap({ width: 40, height: 40 });
  map.addLayer(new TileLayer("Full")).fill(1);
  const bytes = await encodeMap(map, { region: { col: 14, row: 15, width: 3, height: 2 } });
  const cells = [];
  (await loadMap(bytes, { onWarning() {} }))
    .tileLayer("Full")
    .forEach((_gid, col, row) => cells.push([col, row].join()));
  expect(new Set(cells)).toEqual(new Set(["14,15", "14,16", "15,15", "15,16", "16,15", "16,16"]));
});
