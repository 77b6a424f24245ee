import { encodeMap, loadImage, loadMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { aseprite, cel, layer, oldPalette, palette, solidFrames, tileset } from "../support/aseprite.ts";
import { BLUE, CLEAR, GREEN, makeCanvas, RED, WHITE, YELLOW } from "../support/canvas.ts";
import { csvLayer, failure, load, readerOf, TILESET, tmx } from "../support/files.ts";
import { BACK_ENDS, drawOnce, Picture } from "../support/picture.ts";
import { ldtkWorlds } from "../support/world.ts";

const open = (bytes, options?) => loadImage("art.ase", { read: async () => bytes, ...options });
async function colorsOf(bytes) {
  const picture = new Picture((await open(bytes)).pixels);
  const { width, height } = picture;
  return Array.from({ length: width * height }, (_, at) => picture.at(at % width, at / width));
}
const strip = (width, chunks, options?) => aseprite(width, 1, [chunks], options);
const [VISIBLE, BACKGROUND, REFERENCE] = [1, 8, 64];

test.each([
  [
    "cels are cut off at the canvas",
    strip(3, [
      layer(),
      cel(0, [[RED, GREEN]], { x: -1, raw: true }),
      layer(),
      cel(1, [[BLUE, RED]], { x: 2 }),
    ]),
    [GREEN, CLEAR, BLUE],
  ],
  [
    "grayscale",
    strip(
      2,
      [
        layer(),
        cel(0, [
          [
            [64, 255],
            [9, 0],
          ],
        ]),
      ],
      { bits: 16 },
    ),
    ["#404040", CLEAR],
  ],
  [
    "indexed",
    strip(3, [palette(RED, GREEN, BLUE), oldPalette(WHITE), layer(), cel(0, [[0, 1, 2]])], {
      bits: 8,
      transparent: 1,
    }),
    [RED, CLEAR, BLUE],
  ],
  [
    "indexed, on a background",
    strip(2, [oldPalette(RED, GREEN), layer({ flags: VISIBLE | BACKGROUND }), cel(0, [[0, 1]])], { bits: 8 }),
    [RED, GREEN],
  ],
  [
    "a hidden group hides all that is in it, and no more",
    strip(2, [
      layer({ type: 1, flags: 0 }),
      layer({ type: 1, depth: 1 }),
      layer({ depth: 2 }),
      layer(),
      cel(2, [[RED, RED]]),
      cel(3, [[BLUE]]),
    ]),
    [BLUE, CLEAR],
  ],
  [
    "hidden and reference layers",
    strip(1, [layer({ flags: 0 }), layer({ flags: VISIBLE | REFERENCE }), cel(0, [[RED]]), cel(1, [[RED]])]),
    [CLEAR],
  ],
  [
    "the opacities of layer and cel multiply",
    strip(1, [layer(), layer({ opacity: 128 }), cel(0, [["#000000"]]), cel(1, [[WHITE]], { opacity: 128 })]),
    ["#404040"],
  ],
  [
    "an old file has no layer opacity",
    strip(1, [layer({ opacity: 0 }), cel(0, [[RED]])], { flags: 0 }),
    [RED],
  ],
  ["a cel's z-index", strip(1, [layer(), layer(), cel(0, [[RED]], { z: 1 }), cel(1, [[BLUE]])]), [RED]],
  ["a blend mode over nothing", strip(1, [layer({ mode: 1 }), cel(0, [[RED]])]), [RED]],
  ["only the first frame", solidFrames(1, RED, GREEN), [RED]],
])("%s", async (_, bytes, colors) => {
  expect(await colorsOf(bytes)).toEqual(colors);
});

test("a tilemap's tiles are flipped", async () => {
  const tiles = tileset(
    [
      [CLEAR, CLEAR],
      [CLEAR, CLEAR],
    ],
    [
      [RED, GREEN],
      [BLUE, WHITE],
    ],
  );
  const [x, y, diagonal] = [1 << 31, 1 << 30, 1 << 29];
  const cells = cel(0, [[1], [1 | x], [1 | y], [1 | diagonal | x], [0], [9]], { tiles: true });
  expect(await colorsOf(aseprite(2, 12, [[tiles, layer({ type: 2 }), cells]]))).toEqual(
    [
      [RED, GREEN, BLUE, WHITE],
      [GREEN, RED, WHITE, BLUE],
      [BLUE, WHITE, RED, GREEN],
      [BLUE, RED, WHITE, GREEN],
      Array(8).fill(CLEAR),
    ].flat(),
  );
});

const blended = async (mode, back, color) =>
  new Picture((await open(strip(1, [layer(), layer({ mode }), cel(0, [[back]]), cel(1, [[color]])]))).pixels);

test("the blend modes that a canvas has too give its colours", async () => {
  const modes =
    "multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light difference exclusion hue saturation color luminosity lighter";
  for (const [index, mode] of modes.split(" ").entries()) {
    const context = makeCanvas().getContext("2d");
    for (const color of ["#c86428", "#3c96d2"]) {
      context.fillStyle = color;
      context.fillRect(0, 0, 1, 1);
      context.globalCompositeOperation = mode;
    }
    const ours = await blended(index + 1, "#c86428", "#3c96d2");
    expect([mode, ours.differences(new Picture(context.canvas), { levels: 2 })]).toEqual([mode, 0]);
  }
});

test("subtract and divide", async () => {
  const pictures = [await blended(17, "#804020", "#208000"), await blended(18, "#402000", "#80ff00")];
  expect(pictures.map((picture) => picture.at(0, 0))).toEqual(["#600020", "#802000"]);
});

const GOOD = strip(2, [layer(), cel(0, [[RED, GREEN]])]);

test.each([
  ["is cut short", GOOD.subarray(0, 150), "bad-image"],
  ["have 24 bits", strip(1, [], { bits: 24 }), "bad-image"],
  ["on layer 2 of 1", strip(1, [layer(), cel(1, [[RED]])]), "bad-image"],
  ["linked to one that does not exist", strip(1, [layer(), cel(0, [], { link: 0 })]), "bad-image"],
  [
    "can't hold a picture of 65535x65535",
    strip(1, [layer(), cel(0, [[RED]], { size: [65535, 65535] })]),
    "bad-image",
  ],
  ["can't be unpacked", strip(1, [layer(), cel(0, [[RED]], { size: [2, 1] })]), "bad-image"],
  ["limits.imageSide", aseprite(65535, 65535, [[]]), "limit"],
  ["limits.layers", strip(1, [layer(), layer(), layer()]), "limit"],
  ["limits.picturePixels", strip(1, [layer(), cel(0, [Array(9).fill(RED)])]), "limit"],
])("a file is refused: %s", async (cause, bytes, code) => {
  await expect(open(bytes, { limits: { layers: 2, picturePixels: 8 } })).rejects.toMatchObject({
    code,
    file: "art.ase",
    reason: expect.stringContaining(cause),
  });
});

test("any changed byte gives a picture or our own error", async () => {
  const limits = { imageSide: 64 };
  for (let at = 0; at < GOOD.length; at++) {
    const outcome = await open(GOOD.with(at, GOOD[at] ^ 0x81), { limits }).then(
      () => "",
      (error) => error.reason,
    );
    expect(outcome).toMatch(/^$|Aseprite|limit/);
  }
});

const MAP = tmx(TILESET.replace("tiles.png", "art.aseprite") + csvLayer("1,0,0,1"));
const corners = (picture) => [0, 16].flatMap((y) => [0, 16].map((x) => picture.at(x, y)));

/** A level whose cells show the four quarters of its sheet. */
function project() {
  const ldtk = ldtkWorlds();
  Object.assign(ldtk.defs.tilesets[0], { relPath: "art.aseprite", pxWid: 32, pxHei: 32 });
  const places = [
    [0, 0],
    [16, 0],
    [0, 16],
    [16, 16],
  ];
  ldtk.worlds[0].levels[0].layerInstances[0].gridTiles = places.map((px) => ({ px, src: px, f: 0 }));
  return ldtk;
}

describe.each(BACK_ENDS)("%s", (backEnd) => {
  const files = { "m.tmx": MAP, "art.aseprite": solidFrames(16, YELLOW, RED) };

  test("a Tiled map shows its Aseprite sheet, keeps the path, and embeds a picture", async () => {
    const { map, warnings } = await load(files);
    expect([corners(drawOnce(backEnd, map)), warnings]).toEqual([[YELLOW, CLEAR, CLEAR, YELLOW], []]);
    const measured = (await load(files, { decodeImages: false })).map;
    expect(measured.tilesets[0].tileset.image).toMatchObject({ width: 16, height: 16, pixels: undefined });
    const text = async (options) =>
      new TextDecoder().decode(await encodeMap(measured, { format: "tmx", ...options }));
    expect(await text({})).toContain('source="art.aseprite"');
    const embedded = await text({ embed: true, read: readerOf(files) });
    expect(embedded).toContain('format="png"');
    expect(corners(drawOnce(backEnd, await loadMap(embedded)))).toEqual([YELLOW, CLEAR, CLEAR, YELLOW]);
  });

  test("an LDtk level shows every frame, linked cels too, and so does its .twmap", async () => {
    const fill = (index) => cel(0, Array(16).fill(Array(16).fill(index)));
    const frames = [
      [palette(CLEAR, RED, GREEN), layer(), fill(1)],
      [fill(2)],
      [palette(CLEAR, BLUE), cel(0, [], { link: 0 })],
    ];
    const level = { "p.ldtk": project(), "art.aseprite": aseprite(16, 16, frames, { bits: 8 }) };
    const measured = (await load(level, { decodeImages: false })).map;
    const packed = await loadMap(await encodeMap(measured, { format: "twmap", read: readerOf(level) }));
    for (const map of [(await load(level)).map, packed])
      expect(corners(drawOnce(backEnd, map))).toEqual([RED, GREEN, BLUE, CLEAR]);
  });
});

test("a damaged sheet is a warning, and frames that are too many for one image are an error", async () => {
  const { warnings } = await load({ "m.tmx": MAP, "art.aseprite": GOOD.subarray(0, 150) });
  expect(warnings).toMatchObject([{ code: "bad-image", file: "m.tmx", line: 3 }]);
  const many = aseprite(
    4096,
    1,
    Array.from({ length: 17 }, () => []),
  );
  expect((await failure({ "p.ldtk": project(), "art.aseprite": many })).reason).toContain("20480x5");
});
