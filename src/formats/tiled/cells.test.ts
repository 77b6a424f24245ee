import { deflateSync, gzipSync } from "node:zlib";
import { describe, expect, test } from "vitest";
import { csvLayer, failure, jsonLayer, load, TILESET, tmj, tmx } from "../../../test/support/files.ts";

const GIDS = [1, 0, 0x80000002, 16];
const bytesOf = (gids) => Buffer.from(Uint32Array.from(gids).buffer);

/** A Zstandard frame with a window of 2^(10 + exponent) bytes, of blocks that are raw bytes or [byte, count]. */
function zstd(blocks, exponent = 0) {
  const parts = blocks.flatMap((block, index) => {
    const [kind, size, body] = Array.isArray(block) ? [1, block[1], [block[0]]] : [0, block.length, block];
    const header = (size << 3) | (kind << 1) | Number(index === blocks.length - 1);
    return [header & 255, (header >> 8) & 255, header >> 16, ...body];
  });
  return Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0, exponent << 3, ...parts]);
}

const PACKERS = { "": (bytes) => bytes, zlib: deflateSync, gzip: gzipSync, zstd: (bytes) => zstd([bytes]) };
const packed = (compression, bytes, size = {}) => ({
  "map.tmx": tmx(
    `${TILESET}\n<layer name="Ground"><data encoding="base64" compression="${compression}">\n ${bytes.toString("base64")}\n</data></layer>`,
    size,
  ),
});
const cellsOf = async (files) => [...(await load(files)).map.tileLayer("Ground").read()];

describe("every encoding gives the same cells", () => {
  test.for(Object.keys(PACKERS))("base64 %s", async (compression) => {
    const bytes = PACKERS[compression](bytesOf(GIDS));
    expect(await cellsOf(packed(compression, bytes))).toEqual(GIDS);
    expect(
      await cellsOf({
        "map.tmj": tmj({
          layers: [jsonLayer(bytes.toString("base64"), { encoding: "base64", compression })],
        }),
      }),
    ).toEqual(GIDS);
  });

  test("XML, CSV and a JSON list, signed, unsigned or quoted", async () => {
    const elements = GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : "<tile/>")).join("");
    expect(
      await cellsOf({ "map.tmx": tmx(`${TILESET}<layer name="Ground"><data>${elements}</data></layer>`) }),
    ).toEqual(GIDS);
    expect(await cellsOf({ "map.tmx": tmx(TILESET + csvLayer(`\r\n${GIDS.join(" ,\r\n")},\n`)) })).toEqual(
      GIDS,
    );
    for (const data of [GIDS, GIDS.map((gid) => gid | 0), GIDS.map(String)])
      expect(await cellsOf({ "map.tmj": tmj({ layers: [jsonLayer(data)] }) })).toEqual(GIDS);
  });

  test.for(["zlib", "gzip"])("%s too long to unpack in one step", async (compression) => {
    const gids = Array.from(
      { length: 200 * 200 },
      (_, index) => (Math.imul(index * index, 2654435761) >>> 28) + 1,
    );
    const bytes = PACKERS[compression](bytesOf(gids));
    expect(bytes.length).toBeGreaterThan(8192);
    expect(await cellsOf(packed(compression, bytes, { width: 200, height: 200 }))).toEqual(gids);
  });

  test("zstd that asks for a window of a gigabyte", async () => {
    expect(await cellsOf(packed("zstd", zstd([bytesOf(GIDS)], 20)))).toEqual(GIDS);
  });
});

test("chunks of any size lie anywhere: below zero, and outside the stated bounds", async () => {
  const chunks = [
    { x: -3, y: -1, width: 2, height: 2, data: [1, 2, 3, 4] },
    { x: 1000, y: 15, width: 1, height: 2, data: [5, 6] },
  ];
  const xml = chunks
    .map(
      ({ x, y, width, height, data }) =>
        `<chunk x="${x}" y="${y}" width="${width}" height="${height}">${data.join()}</chunk>`,
    )
    .join("");
  const files = [
    { "map.tmx": tmx(TILESET + csvLayer(xml), { infinite: 1 }) },
    { "map.tmj": tmj({ infinite: true, layers: [jsonLayer(undefined, { chunks, startx: -3 })] }) },
  ];
  for (const file of files) {
    const cells = [];
    (await load(file)).map.tileLayer("Ground").forEach((...cell) => cells.push(cell.join()));
    expect(cells.toSorted((a, b) => a.localeCompare(b))).toEqual([
      "1,-3,-1",
      "2,-2,-1",
      "3,-3,0",
      "4,-2,0",
      "5,1000,15",
      "6,1000,16",
    ]);
  }
});

describe("bad data is an error with its place, never an empty layer", () => {
  const flipped = (bytes, at) =>
    Buffer.from(bytes.map((byte, index) => (index === (at + bytes.length) % bytes.length ? byte ^ 1 : byte)));
  const csv = (cells) => ({ "map.tmx": tmx(`${TILESET}\n${csvLayer(cells)}`) });
  const zeros = Buffer.alloc(2 ** 25);

  test.for([
    ['unknown compression "lzma"', packed("lzma", bytesOf(GIDS))],
    [
      'unknown encoding "hex"',
      { "map.tmx": tmx(`${TILESET}\n<layer name="Ground"><data encoding="hex">00</data></layer>`) },
    ],
    [
      "not valid base64",
      { "map.tmx": tmx(`${TILESET}\n<layer name="Ground"><data encoding="base64">@@</data></layer>`) },
    ],
    ["has 3 cells, but its size of 2x2 needs 4", csv("1,2,3")],
    ["has 5 cells, but its size of 2x2 needs 4", csv("1,2,3,4,5")],
    ["has 3 cells", packed("zlib", deflateSync(bytesOf([1, 2, 3])))],
    ['holds "x" at cell (0, 1)', csv("1,2,x,4")],
    ['holds "-2" at cell (1, 0)', csv("1,-2,3,4")],
    ['holds "4294967296"', csv("1,4294967296,3,4")],
    ['holds "2\\n3"', csv("1,2\n3,4")],
    ["checksum is wrong", packed("zlib", flipped(deflateSync(bytesOf(GIDS)), -1))],
    ["checksum is wrong", packed("gzip", flipped(gzipSync(bytesOf(GIDS)), -8))],
    ["damaged compressed data", packed("zlib", deflateSync(bytesOf(GIDS)).subarray(0, 9))],
    ["cut short", packed("zstd", zstd([bytesOf(GIDS)]).subarray(0, 12))],
    ["more cells than its size allows", packed("zlib", deflateSync(zeros.subarray(0, 1000)))],
    ["more cells than its size allows", packed("gzip", gzipSync(zeros))],
    [
      "more cells than its size allows",
      packed(
        "zstd",
        zstd(
          Array.from({ length: 9000 }, () => [0, 2 ** 17]),
          7,
        ),
      ),
    ],
  ])("%s", async ([cause, files]) => {
    const error = await failure(files);
    expect(error.message).toContain('map.tmx:4: Layer "Ground"');
    expect(error.message).toContain(cause);
  });

  test("in JSON the place is a path", async () => {
    const error = await failure({
      "map.tmj": tmj({ layers: [{ type: "group", layers: [jsonLayer([1, 2, null, 4])] }] }),
    });
    expect(error).toMatchObject({ code: "invalid", file: "map.tmj", path: "layers[0].layers[0].data" });
    expect(error.reason).toContain("holds null at cell (0, 1)");
  });
});

test("ids outside every tileset are kept, with one warning", async () => {
  const { map, warnings } = await load({ "map.tmx": tmx(TILESET + csvLayer("1,17,99,99")) });
  expect([...map.tileLayer("Ground").read()]).toEqual([1, 17, 99, 99]);
  expect(warnings).toMatchObject([
    {
      code: "unknown-tile",
      message: expect.stringMatching(/17, at cell \(1, 0\) of layer "Ground".* 2 more/),
    },
  ]);
});
