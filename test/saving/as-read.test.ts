import { loadMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { hasTiled, saveWithTiled } from "../../tools/round-trip/tiled.ts";
import { csvLayer, jsonLayer, png, tmj, tmx } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { QUIET, saveThrough } from "../support/saves.ts";

const TILED = await hasTiled();

const ODD = tmx(
  `<properties>
    <property name="count" type="int" value="many"/>
    <property name="glow" type="color" value="Dark Blue"/>
    <property name="lit" type="bool" value="yes"/>
    <property name="rust" type="color" value="rusty"/>
    <property name="seed" type="float" value="12345678901234567891"/>
    <property name="wind" type="vec2" value="1;2"/>
  </properties>
  <tileset firstgid="1" name="tiles" tilewidth="16" tileheight="16" objectalignment="middle" tilerendersize="cell" fillmode="tile">
    <tileoffset x="1" y="0" z="3"/>
    <grid orientation="round" width="16" height="16"/>
    <image source="tiles.png" trans="pink"/>
    <tile id="0" x="3"><animation><frame tileid="1" duration="9" sound="tick"/></animation></tile>
    <wangsets><wangset name="w" type="blob" tile="-1"><wangcolor name="c" color="olive" tile="-1" probability="1"/></wangset></wangsets>
  </tileset>
  ${csvLayer("1,2,3,4", 'id="1" width="2" height="2" opacity="1.5" tintcolor="red" mode="glow" color="#123456"')}
  <objectgroup id="2" name="Things" color="#0f0" tintcolor="reddish">
    <object id="1" x="nan" y="-inf" width="-4" height="-5"><polygon points="0,0 nan,2 3,3"/></object>
    <object id="2" name="sign"><text pixelsize="-2" color="black" halign="start" valign="middle">Hi</text></object>
    <object id="3" template="box.tx" x="0" y="0" width="-6" height="7"/>
  </objectgroup>`,
  {
    renderorder: "spiral",
    staggeraxis: "z",
    staggerindex: "all",
    hexsidelength: -1,
    backgroundcolor: "teal",
  },
);
const ODD_PARTS = [
  'type="int" value="many"',
  'type="color" value="Dark Blue"',
  'type="bool" value="yes"',
  'type="color" value="rusty"',
  'type="float" value="12345678901234567891"',
  'type="vec2" value="1;2"',
  'objectalignment="middle" tilerendersize="cell" fillmode="tile"',
  '<tileoffset x="1" y="0" z="3"/>',
  'orientation="round"',
  'trans="pink"',
  '<tile id="0" x="3">',
  'sound="tick"',
  'type="blob"',
  'color="olive"',
  'opacity="1.5" tintcolor="red" mode="glow"',
  'color="#123456"',
  'color="#0f0"',
  'tintcolor="reddish"',
  'x="nan" y="-inf" width="-4" height="-5"',
  'points="0,0 nan,2 3,3"',
  'pixelsize="-2" color="black" halign="start" valign="middle"',
  'width="-6" height="7"',
  'renderorder="spiral"',
  'hexsidelength="-1" staggeraxis="z" staggerindex="all"',
  'backgroundcolor="teal"',
];

async function open(name, content, more = {}) {
  const at = folderWith({
    [name]: content,
    "tiles.png": png(64, 64),
    "box.tx": '<template><object name="box" width="8" height="8"/></template>',
    ...more,
  });
  return { at, map: await loadMap(at(name), QUIET) };
}

describe("a value that the model does not hold as it is written", () => {
  test.each([[["tmx"]], [["tmj", "tmx"]], [["twmap", "tmx"]]])(
    "comes back from %j as it was",
    async (formats) => {
      const { at, map } = await open("odd.tmx", ODD);
      const { text } = await saveThrough(map, at, ...formats);
      expect(ODD_PARTS.filter((part) => !text.includes(part))).toEqual([]);
    },
  );

  test.runIf(TILED)("means to Tiled what it did", async () => {
    const { at, map } = await open("odd.tmx", ODD);
    const { file } = await saveThrough(map, at, "tmj", "twmap", "tmx");
    const seen = async (from) => (await saveWithTiled(from, at("seen.tmx"))).replace(/ next\w+id="\d+"/g, "");
    expect(await seen(file)).toBe(await seen(at("odd.tmx")));
  });

  test("gives way to an edit of its own field, and to no other", async () => {
    const { at, map } = await open("odd.tmx", ODD);
    const [ground, things] = map.layers;
    const [shape, sign, box] = things.objects;
    const { tileset } = map.tilesets[0];
    Object.assign(ground, { tint: undefined, blendMode: "add" });
    Object.assign(shape, { x: 5, points: [{ x: 1, y: 1 }] });
    Object.assign(box, { width: 2, height: 3 });
    things.tint = "#010203";
    sign.text = { ...sign.text, text: "Bye", align: "right" };
    tileset.wangSets = tileset.wangSets.map((set) => ({ ...set, name: "renamed" }));
    map.properties
      .set("count", "few")
      .set("lit", false)
      .set("glow", "#000001")
      .set("wind", "3;4")
      .set("seed", 1);

    const { text } = await saveThrough(map, at, "tmx");
    const edited = [
      '<property name="count" value="few"/>',
      'type="bool" value="false"',
      'type="color" value="#ff000001"',
      'type="vec2" value="3;4"',
      'type="float" value="1"',
      'name="renamed" type="blob"',
      'opacity="1.5" mode="add"',
      'tintcolor="#010203"',
      'x="5" y="-inf"',
      'points="1,1"',
      'pixelsize="-2" color="black" halign="right" valign="middle">Bye',
      'width="2" height="3"',
    ];
    expect(edited.filter((part) => !text.includes(part))).toEqual([]);
  });

  test("keeps its kind in JSON", async () => {
    const properties = [
      { name: "a", type: "double", value: 1.5 },
      { name: "b", type: "vec", value: [1, 2] },
      { name: "c", type: "point", value: { x: 1 } },
    ];
    const layers = [{ type: "objectgroup", draworder: "random", mode: { mix: 1 }, objects: [] }];
    const { at, map } = await open("odd.tmj", tmj({ properties, layers }));
    expect(JSON.parse((await saveThrough(map, at, "twmap", "tmj")).text)).toMatchObject({
      properties,
      layers,
    });
    const viaXml = await saveThrough(map, at, "tmx", "tmj");
    expect(JSON.parse(viaXml.text).layers).toMatchObject(layers);
    expect(viaXml.map.properties.toJSON()).toEqual({ a: "1.5", b: [1, 2], c: { x: 1 } });
  });

  test("does not become an offset, as the x of an image layer would in TMX", async () => {
    const layers = [{ type: "imagelayer", image: "tiles.png", x: 5 }];
    const { at, map } = await open("a.tmj", tmj({ layers }));
    const saved = await saveThrough(map, at, "tmx", "twmap", "tmj");
    expect([saved.map.layers[0].offsetX, JSON.parse(saved.text).layers]).toMatchObject([0, layers]);
    const old = await open("b.tmx", tmx('<imagelayer x="5"/>'));
    expect((await saveThrough(old.map, old.at, "tmx")).text).toContain(
      '<imagelayer id="1" offsetx="5" offsety="0"/>',
    );
  });

  test("does not make an instance override its template", async () => {
    const body =
      '<objectgroup><object template="box.tx" name="" x="0" y="0" width="0" height="0"/></objectgroup>';
    const { at, map } = await open("a.tmx", tmx(body));
    expect((await saveThrough(map, at, "tmx")).text).toContain(
      '<object id="1" template="box.tx" x="0" y="0"/>',
    );
  });
});

describe("a colour", () => {
  test("is read in every form that Tiled reads", async () => {
    const { map } = await open("odd.tmx", ODD);
    const [ground, things] = map.layers;
    const { tileset } = map.tilesets[0];
    expect([
      map.backgroundColor,
      ground.tint,
      things.color,
      things.tint,
      things.objects[1].text.color,
    ]).toEqual(["#008080", "#ff0000", "#00ff00", undefined, "#000000"]);
    expect([map.properties.get("glow"), map.properties.get("rust")]).toEqual(["#00008b", ""]);
    expect([tileset.wangSets[0].colors[0].color, tileset.image.transparentColor]).toEqual([
      "#808000",
      undefined,
    ]);

    const values = ["transparent", "#123456789", "#1280abcdfe80", "rebeccapurple", "constructor"];
    const properties = values.map((value) => ({ name: value, type: "color", value }));
    const read = (await open("a.tmj", tmj({ properties }))).map.properties.toJSON();
    expect(Object.values(read)).toEqual(["#00000000", "#124578", "#12abfe", "", ""]);
  });

  test("that is a key by name in JSON is one by number in TMX, which has no such names", async () => {
    const tilesets = [{ ...tmj().tilesets[0], transparentcolor: "magenta" }];
    const { at, map } = await open("a.tmj", tmj({ tilesets }));
    expect((await saveThrough(map, at, "tmj")).text).toContain('"transparentcolor":"magenta"');
    expect((await saveThrough(map, at, "tmx")).text).toContain('trans="ff00ff"');
  });
});

test.runIf(TILED)(
  "Tiled opens a TMX with an unknown key that has a colon, and keeps text that is only white space",
  async () => {
    const { at, map } = await open("a.tmj", tmj({ layers: [jsonLayer([1, 2, 3, 4], { "game:speed": 2 })] }));
    map.properties.set("gap", "\n ");
    const { file } = await saveThrough(map, at, "tmx");
    await saveWithTiled(file, at("seen.tmj"));
    expect((await loadMap(at("seen.tmj"))).properties.get("gap")).toBe("\n ");
    expect((await saveThrough(map, at, "tmx", "tmj")).text).toContain('"game:speed"');
  },
);
