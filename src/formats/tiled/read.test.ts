import { expect, test } from "vitest";
import { csvLayer, failure, jsonLayer, load, TILESET, tmj, tmx } from "../../../test/support/files.ts";

test("a map's settings, and its tree of layers", async () => {
  const body = `${TILESET}<group id="4" name="G" opacity="0.5" tintcolor="#80ff0000" parallaxx="2" offsety="-1.5" locked="1">
    ${csvLayer("1,2,3,4", 'id="2" class="Floor" mode="color-dodge" visible="0"')}
    <imagelayer name="Old" x="3" y="4" repeatx="1"><image source="tiles.png"/></imagelayer></group>
    <objectgroup name="O" draworder="index" color="#00ff00"/>`;
  const settings = {
    orientation: "hexagonal",
    hexsidelength: 6,
    staggeraxis: "x",
    staggerindex: "even",
    renderorder: "left-up",
    backgroundcolor: "#102030",
    parallaxoriginx: 7,
    nextlayerid: 9,
  };
  const { map, warnings } = await load({ "map.tmx": tmx(body, settings) });
  expect(warnings).toEqual([]);
  expect(map).toMatchObject({
    orientation: "hexagonal",
    hexSideLength: 6,
    staggerAxis: "x",
    staggerIndex: "even",
    renderOrder: "left-up",
    backgroundColor: "#102030",
    parallaxOriginX: 7,
    location: "map.tmx",
  });
  expect(map.allLayers()).toMatchObject([
    {
      type: "group",
      id: 4,
      opacity: 0.5,
      tint: "#ff000080",
      parallaxX: 2,
      parallaxY: 1,
      offsetY: -1.5,
      locked: true,
    },
    { type: "tile", id: 2, className: "Floor", blendMode: "color-dodge", visible: false },
    {
      type: "image",
      id: 9,
      offsetX: 3,
      offsetY: 4,
      repeatX: true,
      repeatY: false,
      image: { width: 64, source: "tiles.png" },
    },
    { type: "object", id: 10, drawOrder: "index", color: "#00ff00" },
  ]);
});

test("what the model has no field for is kept for writing back", async () => {
  const body = `<editorsettings><export target="a.lua" format="lua"/></editorsettings><future a="1">text</future>${TILESET}${csvLayer("1,2,3,4", 'glow="2"')}`;
  const { map } = await load({ "map.tmx": tmx(body, { version: "1.99", compressionlevel: 3 }) });
  expect(map.retained).toMatchObject({
    version: "1.99",
    compressionlevel: "3",
    editorsettings: { export: { target: "a.lua", format: "lua" } },
    unknownElements: [{ name: "future", attributes: { a: "1" }, children: ["text"] }],
  });
  expect(map.layers[0].retained).toMatchObject({ glow: "2", encoding: "csv" });
});

test("a setting that Tiled would ignore is ignored, with a warning", async () => {
  const { map, warnings } = await load({
    "map.tmx": tmx(TILESET + csvLayer("1,2,3,4", 'mode="glow" tintcolor="123456"')),
  });
  expect(map.layers[0]).toMatchObject({ blendMode: "normal", tint: undefined });
  expect(warnings.map(({ line, code }) => [line, code])).toEqual([
    [3, "invalid"],
    [3, "unsupported"],
  ]);
});

test.for([
  ['map:2: The orientation "round" is unknown', tmx("", { orientation: "round" })],
  ['map:2: "tilewidth" must be a whole number of 1 or more, not "0".', tmx("", { tilewidth: 0 })],
  ['map: height: "height" is missing.', tmj({ height: undefined })],
  ['map: layers: "layers" must be a list, not 3.', tmj({ layers: 3 })],
  ["map: layers[0]: This must be an object, not null.", tmj({ layers: [null] })],
  [
    'map: layers[0].type: Layer "L" has the unknown type "mesh"',
    tmj({ layers: [{ name: "L", type: "mesh" }] }),
  ],
  ['map: tilesets[0].firstgid: "firstgid" is missing.', tmj({ tilesets: [{ tilewidth: 1 }] })],
])("%s", async ([message, map]) => {
  expect((await failure({ map })).message).toContain(message);
});

test.for([
  [
    "an object at nan",
    tmx(`${TILESET}${csvLayer("1,2,0,0")}<objectgroup><object x="nan" height="-inf"/></objectgroup>`),
  ],
  ["a side length of -1", tmx(TILESET + csvLayer("1,2,0,0"), { hexsidelength: -1 })],
  [
    "too few elements",
    tmx(`${TILESET}<layer name="Ground"><data><tile gid="1"/><tile gid="2"/></data></layer>`),
  ],
  [
    "compression on CSV",
    tmx(TILESET + csvLayer("1,2,0,0").replace("encoding", 'compression="none" encoding')),
  ],
  [
    "blank attributes, and zeros at the end",
    `${tmx(TILESET + csvLayer("1,2,0,0", 'opacity="" visible=""'))}\0\0`,
  ],
  ["an empty list of chunks beside its data", tmj({ layers: [jsonLayer([1, 2, 0, 0], { chunks: [] })] })],
])("a map with %s opens, as it does in Tiled", async ([, map]) => {
  const ground = (await load({ map })).map.tileLayer("Ground");
  expect([ground.opacity, ...ground.read()]).toEqual([1, 1, 2, 0, 0]);
});
