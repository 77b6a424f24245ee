import { readdirSync, readFileSync } from "node:fs";
import { loadImage } from "tilewright";
import { describe, expect, test } from "vitest";
import { blocks, BLUE, CLEAR, GREEN, pngOf, RED } from "./support/canvas.ts";
import { tilewright } from "./support/command.ts";
import { csvLayer, TILESET, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { inProcess } from "./support/in-process.ts";
import { Picture } from "./support/picture.ts";

const ANIMATED = TILESET.replace(
  "</tileset>",
  '<tile id="0"><animation><frame tileid="0" duration="100"/><frame tileid="1" duration="100"/></animation></tile></tileset>',
);
const THINGS = '<objectgroup name="Things"><object type="Chest" gid="3" x="16" y="32"/></objectgroup>';
const FILES = {
  "map.tmx": tmx(ANIMATED + csvLayer("1,0,0,0") + THINGS, { backgroundcolor: "#123456" }),
  "tiles.png": pngOf(blocks([[RED, GREEN, BLUE]], 16)),
};

describe("render", () => {
  test.for([
    [[], 32, [RED, BLUE, CLEAR]],
    [["--scale", "2.5", "--time", "150"], 80, [GREEN, BLUE, CLEAR]],
    [["--hide-objects", "--background"], 32, [RED, "#123456", "#123456"]],
  ])("%o", async ([flags, side, colors]) => {
    const at = folderWith(FILES);
    expect(tilewright("render", at("map.tmx"), "-o", at("new/out.png"), ...flags)).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "",
    });
    const picture = new Picture((await loadImage(at("new/out.png"))).pixels);
    expect([
      picture.width,
      picture.at(0, 0),
      picture.at(side - 1, side - 1),
      picture.at(0, side - 1),
    ]).toEqual([side, ...colors]);
    expect(readdirSync(at("new"))).toEqual(["out.png"]);
  });

  test("it overwrites none of the map's own images, and refuses a side that PNG can't hold", () => {
    const at = folderWith({ ...FILES, "long.tmx": tmx("", { width: 70_000, height: 1 }) });
    expect(tilewright("render", at("map.tmx"), "-o", at("tiles.png"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("own images"),
    });
    expect([...readFileSync(at("tiles.png"))]).toEqual([...FILES["tiles.png"]]);
    expect(tilewright("render", at("long.tmx"), "-o", at("a.png"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("a side is over"),
    });
  });

  test("a failure leaves the old picture", () => {
    const at = folderWith({ "map.tmx": FILES["map.tmx"], "out.png": "old" });
    const render = (...flags) => tilewright("render", at("map.tmx"), "-o", at("out.png"), ...flags);
    expect(render()).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('needs the image "tiles.png"'),
    });
    expect(render("--allow-missing", "--scale", "9999")).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("picturePixels"),
    });
    expect(readFileSync(at("out.png"), "utf8")).toBe("old");
    expect(render("--allow-missing")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("warning:"),
    });
  });
});

describe("info", () => {
  test("as JSON", () => {
    const { status, stdout } = tilewright("info", folderWith(FILES)("map.tmx"), "--json");
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toMatchObject({
      orientation: "orthogonal",
      width: 2,
      frame: { width: 32 },
      layers: [
        { name: "Ground", type: "tile", cells: 1 },
        { name: "Things", objects: 1 },
      ],
      tilesets: [{ name: "tiles", firstgid: 1, tileCount: 3, animatedTiles: 1 }],
      objects: [{ className: "Chest", shape: "tile", layer: "Things" }],
    });
  });

  test("as text, in which a name can't drive the terminal", () => {
    const map = {
      tileWidth: 16,
      tileHeight: 16,
      mapWidth: 2,
      mapHeight: 1,
      tilesetSrc: "tiles.png",
      layers: [{ name: "\x1b[2J", data: [1, 2] }],
    };
    const { stdout } = tilewright("info", folderWith({ ...FILES, map })("map"));
    expect(stdout).toContain("orthogonal, 2x1 cells, tiles of 16x16 px");
    expect(stdout).toContain("\\x1b[2J  tile  2 cells");
  });
});

test.for([["info"], ["view", "--no-open"], ["render", "-o", "never.png"]])(
  "%s exits 1 on bad input, with one line and no stack",
  ([command, ...flags]) => {
    const file = folderWith({ "bad.tmx": "<map>\n<layer></map>" })("bad.tmx");
    const { status, stdout, stderr } = tilewright(command, file, ...flags);
    expect([status, stdout, stderr.trim().split("\n").length]).toEqual([1, "", 1]);
    expect(stderr).toContain(`error: ${file}:2: Not valid XML`);
  },
);

test.for([
  [],
  ["paint"],
  ["info"],
  ["render", "m.tmx"],
  ["render", "m.tmx", "-o", "m.tmx"],
  ["render", "m.tmx", "-o", "a.png", "--scale", "0"],
  ["view", "m.tmx", "--port", "x"],
])("a wrong call exits 2: %s %s", async (args) => {
  expect(await inProcess(...args)).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/error|Usage/),
  });
});

test("render grows its frame to hold a raised layer, and --debug draws over it", async () => {
  const layer = (elevation) => ({
    type: "tilelayer",
    name: "L",
    width: 1,
    height: 1,
    data: [1],
    properties: [{ name: "elevation", type: "int", value: elevation }],
  });
  const tilesets = [{ firstgid: 1, name: "t", image: "t.png", tilewidth: 64, tileheight: 32 }];
  const at = folderWith({
    "map.tmj": {
      orientation: "isometric",
      width: 1,
      height: 1,
      tilewidth: 64,
      tileheight: 32,
      tilesets,
      layers: [layer(0), layer(50)],
    },
    "t.png": pngOf(blocks([[RED]], 64, 32)),
  });
  const render = async (...flags) => {
    expect(tilewright("render", at("map.tmj"), "-o", at("out.png"), ...flags)).toMatchObject({
      status: 0,
      stderr: "",
    });
    return new Picture((await loadImage(at("out.png"))).pixels);
  };
  const plain = await render();
  expect([plain.height, plain.at(32, 0), plain.at(32, 40), plain.at(32, 81)]).toEqual([
    82,
    RED,
    "#00000000",
    RED,
  ]);
  expect((await render("--debug")).differences(plain)).toBeGreaterThan(500);
});
