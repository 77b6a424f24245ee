import { loadImage, loadMap } from "tilewright";
import { describe, expect, test, vi } from "vitest";
import {
  csvLayer,
  failure,
  jsonLayer,
  load,
  png,
  readerOf,
  TILESET,
  tmj,
  tmx,
} from "../../test/support/files.ts";

const FILES = {
  "maps/map.tmx": tmx(
    '<tileset firstgid="1" source="t.tsx"/><imagelayer><image source="../tiles.png"/></imagelayer>',
  ),
  "maps/t.tsx": TILESET.replace("tiles.png", "../tiles.png"),
};

test("parsed JSON with images already loaded reads nothing, and is left as it was", async () => {
  const image = { width: 32, height: 16 };
  const json = tmj({ layers: [jsonLayer([1, 2, 0, 0])] });
  const layered = {
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 1,
    mapHeight: 1,
    tilesetSrc: "/art/tiles.png",
    layers: [],
  };
  const before = structuredClone(json);
  const read = vi.fn();
  for (const source of [json, layered]) {
    const map = await loadMap(source, { images: { "tiles.png": image }, read });
    expect(map.tilesets[0].tileset.image.pixels).toBe(image);
  }
  expect([read.mock.calls, json]).toEqual([[], before]);
});

test("bytes are read as a file at the location given", async () => {
  const map = await loadMap(new TextEncoder().encode(FILES["maps/map.tmx"]), {
    location: "maps/any",
    read: readerOf({ ...FILES, "tiles.png": png(16, 16) }),
  });
  expect(map.tilesets[0].tileset.location).toBe("maps/t.tsx");
});

test("each file is read once, and progress ends at the total", async () => {
  const read = vi.fn(readerOf({ ...FILES, "tiles.png": png(16, 16) }));
  const progress = [];
  await loadMap("maps/map.tmx", { read, onProgress: ({ loaded, total }) => progress.push([loaded, total]) });
  expect(read.mock.calls.map(([location]) => location).toSorted((a, b) => a.localeCompare(b))).toEqual([
    "maps/map.tmx",
    "maps/t.tsx",
    "tiles.png",
  ]);
  expect(progress).toEqual([
    [1, 1],
    [2, 3],
    [3, 3],
  ]);
});

test("a signal stops the load at once, and the reader hears of it", async () => {
  const controller = new AbortController();
  const read = vi.fn(() => new Promise(() => undefined));
  const loading = loadMap("map.tmx", { signal: controller.signal, read });
  const [, { signal }] = await vi.waitUntil(() => read.mock.calls[0]);
  controller.abort();
  await expect(loading).rejects.toMatchObject({ name: "AbortError" });
  expect(signal.aborted).toBe(true);
  await expect(load(FILES, { signal: controller.signal })).rejects.toMatchObject({ name: "AbortError" });
});

test("with decodeImages false, images are only measured", async () => {
  const { map } = await load(FILES, { decodeImages: false });
  expect(map.tilesets[0].tileset).toMatchObject({ tileCount: 16, image: { width: 64, pixels: undefined } });
});

test("a wrong call says what is wanted", async () => {
  await expect(loadMap("m", { rooot: "maps" })).rejects.toThrow('loadMap has no option "rooot"');
  await expect(loadMap(undefined)).rejects.toThrow("takes a URL");
  await expect(loadMap('{"a":1}')).rejects.toThrow("This is not a map");
  await expect(loadMap("m", { read: async () => "text" })).rejects.toThrow("must return a Uint8Array");
  await expect(loadImage("a.png", { read: readerOf({ "a.png": "text" }) })).rejects.toMatchObject({
    code: "bad-image",
    file: "a.png",
  });
});

describe("limits", () => {
  const nested = (tag, depth) => `<${tag}>`.repeat(depth) + `</${tag}>`.repeat(depth);
  const hugePng = Buffer.from(png(1, 1));
  hugePng.writeUInt32BE(16385, 16);
  const deepList = Array.from({ length: 70 }).reduce((value) => [{ name: "p", type: "list", value }], []);

  test.for([
    ["cells", { map: tmx(csvLayer("1"), { width: 1e6, height: 1e6 }) }],
    ["cells", { map: tmx(csvLayer("1,2,3,4").repeat(3)) }, { cells: 11 }],
    ["cells", { map: tmx(csvLayer("1"), { width: 1, height: 6e7 }) }],
    ["layers", { map: tmx("<group/>".repeat(4097)) }],
    ["depth", { map: tmx(nested("group", 65)) }],
    ["depth", { map: tmx(nested("group", 100_000)) }],
    ["depth", { map: tmj({ properties: deepList }) }],
    ["imageSide", { map: tmx(TILESET), "tiles.png": hugePng }],
    ["fileBytes", { map: tmx(TILESET) }, { fileBytes: 50 }],
  ])("%s", async ([name, files, limits]) => {
    expect(await failure(files, { limits })).toMatchObject({
      code: "limit",
      file: "map",
      message: expect.stringContaining(`raise limits.${name}`),
    });
  });

  test("a map may reach them, and they can be raised", async () => {
    expect((await load({ map: tmx(nested("group", 64)) })).map.allLayers()).toHaveLength(64);
    expect(
      (await load({ map: tmx("<group/>".repeat(4097)) }, { limits: { layers: 5000 } })).map.layers,
    ).toHaveLength(4097);
  });
});
