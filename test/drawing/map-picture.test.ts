import { encodeMap, loadMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { BLUE, blocks, CLEAR, GREEN, pngOf, RED, YELLOW } from "../support/canvas.ts";
import { csvLayer, failure, jsonLayer, load, readerOf, TILESET, tmj, tmx } from "../support/files.ts";
import { BACK_ENDS, drawOnce } from "../support/picture.ts";

const sheet = (source) => TILESET.replace("tiles.png", source);
const using = (source, cells = "4,3,2,1") => tmx(sheet(source) + csvLayer(cells));
const PARTS = {
  "parts/b.tmx": using("t.png", "1,2,3,0"),
  "parts/t.png": pngOf(blocks([[RED, GREEN, BLUE]], 16)),
};
const corners = (picture) => [8, 24].flatMap((y) => [8, 24].map((x) => picture.at(x, y)));
const layerOf = (source) => `<imagelayer name="Image"><image source="${source}"/></imagelayer>`;
const collection = (...sources) =>
  `<tileset firstgid="1" tilewidth="32" tileheight="32">${sources.map((source, id) => `<tile id="${id}"><image source="${source}"/></tile>`).join("")}</tileset>`;

describe.each(BACK_ENDS)("%s", (backEnd) => {
  test.each([
    ["a sheet", using("parts/b.tmx"), [CLEAR, BLUE, GREEN, RED]],
    ["an image layer", tmx(layerOf("parts/b.tmx")), [RED, GREEN, BLUE, CLEAR]],
    [
      "a tile of a collection",
      tmx(collection("parts/b.tmx") + csvLayer("0,0,1,0")),
      [RED, GREEN, BLUE, CLEAR],
    ],
    ["a sheet of a sheet, in JSON", using("twice.tmj"), [RED, GREEN, BLUE, CLEAR]],
  ])("a map is %s", async (_, text, colors) => {
    const tilesets = [{ firstgid: 1, tilewidth: 16, tileheight: 16, image: "parts/b.tmx" }];
    const twice = tmj({ tilesets, layers: [jsonLayer([4, 3, 2, 1])] });
    const { map, warnings } = await load({ "m.tmx": text, "twice.tmj": twice, ...PARTS });
    expect([corners(drawOnce(backEnd, map)), warnings]).toEqual([colors, []]);
  });

  test("it is drawn on its background, with no hidden layers and no animation", async () => {
    const animation = '<tile id="0"><animation><frame tileid="2" duration="9"/></animation></tile></tileset>';
    const body =
      sheet("t.png").replace("</tileset>", animation) +
      csvLayer("1,2,0,0") +
      csvLayer("3,3,3,3", 'visible="0"');
    const inner = tmx(body, { backgroundcolor: YELLOW });
    const { map } = await load({ "m.tmx": tmx(layerOf("parts/b.tmx")), ...PARTS, "parts/b.tmx": inner });
    expect(corners(drawOnce(backEnd, map))).toEqual([RED, GREEN, YELLOW, YELLOW]);
  });

  test("it is measured without drawing, saved by its path, and embedded as a picture", async () => {
    const files = { "m.tmx": using("parts/b.tmx"), ...PARTS };
    const { map } = await load(files, { decodeImages: false });
    expect(map.tilesets[0].tileset.image).toMatchObject({ width: 32, height: 32, pixels: undefined });
    const read = readerOf(files);
    expect(new TextDecoder().decode(await encodeMap(map, { format: "tmx" }))).toContain(
      'source="parts/b.tmx"',
    );
    const copies = [
      await loadMap(await encodeMap(map, { format: "twmap" }), { read }),
      await loadMap(await encodeMap(map, { format: "twmap", embed: true, read })),
    ];
    for (const copy of copies) expect(corners(drawOnce(backEnd, copy))).toEqual([CLEAR, BLUE, GREEN, RED]);
  });
});

test.each([
  ["itself", { "m.tmx": using("m.tmx") }],
  [
    "a tileset that it shares",
    { "m.tmx": tmx('<tileset firstgid="1" source="s.tsx"/>'), "s.tsx": sheet("m.tmx") },
  ],
  [
    "two maps that need each other",
    { "m.tmx": tmx(collection("a.tmx", "b.tmx")), "a.tmx": using("b.tmx"), "b.tmx": using("a.tmx") },
  ],
])("a cycle through %s is a warning", async (_, files) => {
  expect((await load(files)).warnings).toMatchObject([{ code: "cycle" }]);
});

/** Maps that each use the next twice over, so that there are 2^depth ways down. */
function ladder(depth) {
  const rung = (level) => tmx(level < depth ? collection(`a${level + 1}.tmx`, `b${level + 1}.tmx`) : "");
  const levels = Array.from({ length: depth + 1 }, (_, level) => level);
  return Object.fromEntries(
    levels.flatMap((level) => ["a", "b"].map((side) => [`${side}${level}.tmx`, rung(level)])),
  );
}

test("each map is drawn once, however many ways lead to it", async () => {
  expect((await load(ladder(40), { limits: { picturePixels: 80 * 32 * 32 } })).warnings).toEqual([]);
});

test.each([
  ["depth", ladder(5), 4],
  ["picturePixels", ladder(5), 9 * 32 * 32],
  ["layers", ladder(5), 9],
  ["cells", { "m.tmx": using("parts/b.tmx"), ...PARTS }, 7],
  ["imageSide", { "m.tmx": using("b.tmx"), "b.tmx": tmx("", { width: 1e6, height: 1e6 }) }, 16384],
])("maps within maps are held to limits.%s", async (name, files, limit) => {
  const { code, reason } = await failure(files, { limits: { [name]: limit } });
  expect([code, reason]).toEqual(["limit", expect.stringContaining(`limits.${name}`)]);
});

test("a fault in the inner map is a warning that names its place, and refuses to be embedded", async () => {
  const broken = await load({ "m.tmx": using("b.tmx"), "b.tmx": using("tiles.png", "1,2") });
  expect(broken.warnings).toMatchObject([{ file: "b.tmx", line: 3 }]);
  expect((await load({ "m.tmx": using("b.json"), "b.json": { secret: 1 } })).warnings).toMatchObject([
    { code: "bad-image" },
  ]);
  const files = { "m.tmx": using("b.tmx"), "b.tmx": using("gone.png") };
  const { map, warnings } = await load(files);
  expect(warnings).toMatchObject([{ code: "not-found", file: "b.tmx" }]);
  await expect(encodeMap(map, { embed: true, read: readerOf(files) })).rejects.toMatchObject({
    code: "lossy",
  });
});
