import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { csvLayer, failure, load, png, readerOf, tmj, tmx } from "../../../test/support/files.ts";

const sheetXml = (attributes, body = "", image = 'source="tiles.png"') =>
  `<tileset tilewidth="16" tileheight="16" ${attributes}><image ${image}/>${body}</tileset>`;
const firstTileset = async (files, options) => (await load(files, options)).map.tilesets[0].tileset;
const inJson = (tileset) => ({
  "map.tmj": tmj({ tilesets: [{ firstgid: 1, tilewidth: 16, tileheight: 16, ...tileset }] }),
});

test("a sheet with a margin and a colour key", async () => {
  const xml =
    '<tileset firstgid="1" tilewidth="32" tileheight="32" margin="1"><image source="key.png" trans="004080"/></tileset>';
  const tileset = await firstTileset({ "map.tmx": tmx(xml), "key.png": png(66, 66) });
  expect([tileset.columns, tileset.sourceOf(3)]).toMatchObject([
    2,
    { x: 33, y: 33, image: { transparentColor: "#004080" } },
  ]);
});

test("a sheet that has got wider is cut as Tiled cuts it, with a warning, or keeps its columns on request", async () => {
  const files = { "map.tmx": tmx(sheetXml('firstgid="1" name="t" columns="2"') + csvLayer("1,2,3,4")) };
  const { map, warnings } = await load(files);
  expect(map.tilesets[0].tileset.sourceOf(2)).toMatchObject({ x: 32, y: 0 });
  expect(warnings).toMatchObject([
    {
      code: "image-resized",
      message: expect.stringContaining("saved with 2 columns, but its image now has 4"),
    },
  ]);
  const kept = await load(files, { keepColumns: true });
  expect([kept.map.tilesets[0].tileset.sourceOf(2), kept.warnings]).toMatchObject([{ x: 0, y: 16 }, []]);
});

test("external tilesets that arrive in reverse order give the same map", async () => {
  const ids = Array.from({ length: 12 }, (_, index) => index);
  const read = readerOf({
    "map.tmx": tmx(ids.map((id) => `<tileset firstgid="${1 + id * 16}" source="${id}.ts"/>`).join("")),
    "tiles.png": png(64, 64),
    ...Object.fromEntries(
      ids.map((id) => [
        `${id}.ts`,
        id % 2
          ? sheetXml(`name="${id}"`)
          : { name: `${id}`, tilewidth: 16, tileheight: 16, image: "tiles.png" },
      ]),
    ),
  });
  const slowly = (file) =>
    new Promise((resolve) => setTimeout(() => resolve(read(file)), 2 * (12 - parseInt(file) || 0)));
  const map = await loadMap("map.tmx", { read: slowly });
  expect(map.tilesets.map(({ tileset, firstgid }) => [tileset.name, tileset.location, firstgid])).toEqual(
    ids.map((id) => [`${id}`, `${id}.ts`, 1 + id * 16]),
  );
});

test("tiles of a collection are found by id, in new files and in old JSON", async () => {
  const modern = {
    tiles: [
      {
        id: 2,
        image: "b.png",
        x: 1,
        y: 2,
        width: 3,
        height: 4,
        properties: [{ name: "hp", type: "int", value: 5 }],
      },
      { id: 0, image: "a.png" },
    ],
  };
  const old = {
    tiles: { 0: { image: "a.png" }, 2: { image: "b.png", x: 1, y: 2, width: 3, height: 4 } },
    tileproperties: { 2: { hp: "5" } },
    tilepropertytypes: { 2: { hp: "int" } },
  };
  for (const fields of [modern, old]) {
    const { map } = await load({ ...inJson(fields), "a.png": png(8, 9), "b.png": png(20, 20) });
    const { tileset } = map.tilesets[0];
    expect([1, 2, 3].map((gid) => map.resolve(gid)?.id)).toEqual([0, undefined, 2]);
    expect([tileset.sourceOf(0), tileset.sourceOf(2)]).toMatchObject([
      { width: 8, height: 9 },
      { x: 1, y: 2, width: 3, height: 4 },
    ]);
    expect(tileset.tile(2).properties.get("hp")).toBe(5);
  }
});

test("a tileset's settings, and a tile's class, animation and collision shapes", async () => {
  const body = `<tileoffset x="2" y="-3"/><grid orientation="isometric" width="32" height="16"/><transformations hflip="1" rotate="1"/>
    <tile id="1" type="Door" probability="0.5"><animation><frame tileid="1" duration="80"/><frame tileid="5" duration="20"/></animation>
      <objectgroup><object x="1" y="2"><polygon points="0,0 4,0 0,4.5"/></object></objectgroup></tile>
    <tile id="2" class="Door"><properties><property name="animation-frame0" value="3"/><property name="animation-delay0" value="7"/></properties></tile>`;
  const tileset = await firstTileset({
    "map.tmx": tmx(
      sheetXml(
        'firstgid="1" objectalignment="center" tilerendersize="grid" fillmode="preserve-aspect-fit"',
        body,
      ),
    ),
  });
  expect(tileset).toMatchObject({
    offsetX: 2,
    offsetY: -3,
    objectAlignment: "center",
    renderSize: "grid",
    fillMode: "preserve-aspect-fit",
    grid: { orientation: "isometric", width: 32, height: 16 },
    transformations: { flipHorizontal: true, flipVertical: false, rotate: true },
  });
  expect(tileset.tile(1)).toMatchObject({
    className: "Door",
    probability: 0.5,
    animation: [
      { tile: 1, duration: 80 },
      { tile: 5, duration: 20 },
    ],
    shapes: [
      {
        shape: "polygon",
        x: 1,
        points: [
          { x: 0, y: 0 },
          { x: 4, y: 0 },
          { x: 0, y: 4.5 },
        ],
      },
    ],
  });
  expect(tileset.tile(2)).toMatchObject({ className: "Door", animation: [{ tile: 3, duration: 70 }] });
});

test.for([
  [
    "today's",
    '<wangsets><wangset name="W" type="corner"><wangcolor name="A" color="#ff0000"/><wangcolor name="B"/><wangtile tileid="3" wangid="0,2,0,0,0,1,0,1"/></wangset></wangsets>',
  ],
  [
    "Tiled 1.4's",
    '<wangsets><wangset name="W"><wangcornercolor name="A"/><wangcornercolor name="B"/><wangtile tileid="3" wangid="0x10100020"/></wangset></wangsets>',
  ],
  [
    "terrains as",
    '<terraintypes><terrain name="A" tile="0"/><terrain name="B" tile="1"/></terraintypes><tile id="3" terrain="0,1,0,"/>',
  ],
])("%s Wang sets", async ([, body]) => {
  const { wangSets } = await firstTileset({ "map.tmx": tmx(sheetXml('firstgid="1"', body)) });
  expect(wangSets).toMatchObject([
    {
      type: "corner",
      colors: [{ name: "A" }, { name: "B" }],
      tiles: new Map([[3, [0, 2, 0, 0, 0, 1, 0, 1]]]),
    },
  ]);
});

test("a missing or broken image is a warning, and the stated size stands in", async () => {
  for (const [file, code] of [
    [{}, "not-found"],
    [{ "gone.png": "text" }, "bad-image"],
    [{ "gone.png": png(64, 64).subarray(0, 40) }, "bad-image"],
  ]) {
    const { map, warnings } = await load({
      "map.tmx": tmx(sheetXml('firstgid="1"', "", 'source="gone.png" width="32" height="48"')),
      ...file,
    });
    expect(map.tilesets[0].tileset).toMatchObject({ tileCount: 6, image: { pixels: undefined } });
    expect(warnings).toMatchObject([
      { code, file: "map.tmx", line: 3, message: expect.stringContaining('"gone.png"') },
    ]);
  }
});

test.for([
  ["not-found", 'map.tmx:3: Can\'t read the tileset "a.tsx": no such file.', {}],
  ["syntax", "a.tsx:2: Not valid XML", { "a.tsx": "<tileset>\n<image></tileset>" }],
  ["invalid", '"a.tsx" should be a tileset, but its type is "map"', { "a.tsx": tmx("") }],
  [
    "invalid",
    "a.tsx:1: A tileset's tileWidth must be a whole number of 1 or more",
    { "a.tsx": sheetXml("").replace("16", "0") },
  ],
  [
    "cycle",
    'b.tsx:1: The tileset "a.tsx" leads back to itself',
    { "a.tsx": '<tileset source="b.tsx"/>', "b.tsx": '<tileset source="a.tsx"/>' },
  ],
])("a bad external tileset is an error: %s, %s", async ([code, message, files]) => {
  const error = await failure({
    "map.tmx": tmx('<tileset firstgid="1" source="a.tsx"/>' + csvLayer("1,0,0,0")),
    ...files,
  });
  expect(error).toMatchObject({ code, message: expect.stringContaining(message) });
});

test("a tileset that is built into Tiled is a warning", async () => {
  const { map, warnings } = await load({
    "rules.tmx": tmx('<tileset firstgid="1" source=":/automap-tiles.tsx"/>'),
  });
  expect([map.tilesets.length, warnings]).toMatchObject([1, [{ code: "unsupported" }]]);
});
