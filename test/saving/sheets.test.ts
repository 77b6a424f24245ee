import { readFileSync, writeFileSync } from "node:fs";
import { loadImage, loadMap, saveMap, TileMap, Tileset } from "tilewright";
import { renderPng } from "tilewright/node";
import { describe, expect, test } from "vitest";
import { comparePictures } from "../../tools/conformance/compare.ts";
import { dumpMap } from "../../tools/dump-map.ts";
import { drawWithTiled, hasTiled, saveWithTiled } from "../../tools/round-trip/tiled.ts";
import { noise, pngOf } from "../support/canvas.ts";
import { csvLayer, png, TILESET, tmx } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { listening } from "../support/harbour.ts";
import { QUIET, saveThrough } from "../support/saves.ts";

const TILED = await hasTiled();

/** A tileset that was saved with a 2x2 sheet. */
const sheet = (attributes, data = "") =>
  `<tileset ${attributes} tilewidth="16" tileheight="16" tilecount="4" columns="2"><image source="tiles.png" width="32" height="32"/>${data}</tileset>`;
const GROUND = csvLayer("1,2,3,4");

async function statedBy(map, at, ...formats) {
  const [{ imagewidth, imageheight, columns, tilecount }] = JSON.parse(
    (await saveThrough(map, at, ...formats, "tmj")).text,
  ).tilesets;
  return [imagewidth, imageheight, columns, tilecount];
}

test("a sheet's size is stated, wherever the map came from", async () => {
  const at = folderWith({
    "tiles.png": png(64, 48),
    "a.tmx": tmx(TILESET),
    "a.json": {
      tileWidth: 16,
      tileHeight: 16,
      mapWidth: 1,
      mapHeight: 1,
      tilesetSrc: "tiles.png",
      layers: [],
    },
  });
  const tilesets = [new Tileset({ image: await loadImage(at("tiles.png")), tileWidth: 16 })];
  for (const map of [await loadMap(at("a.tmx")), await loadMap(at("a.json")), new TileMap({ tilesets })]) {
    expect(await statedBy(map, folderWith({}))).toEqual([64, 48, 4, 12]);
    expect(await statedBy(map, folderWith({}), "twmap", "tmx")).toEqual([64, 48, 4, 12]);
  }
});

test("in JSON, a collection lists its tiles, and one with no picture has the size of a cell", async () => {
  const blanks =
    '<tileset firstgid="1" tilewidth="0"><tile id="0"/></tileset><tileset firstgid="2" tilewidth="0"/>';
  const at = folderWith({ "a.tmx": tmx(blanks) });
  const { tilesets } = JSON.parse((await saveThrough(await loadMap(at("a.tmx")), at, "tmj")).text);
  expect(tilesets.map(({ tiles }) => tiles)).toEqual([[{ id: 0, imagewidth: 16, imageheight: 16 }], []]);
});

test("the size of a sheet that is missing follows from its tiles", async () => {
  const at = folderWith({ "a.tmx": tmx(sheet('firstgid="1"').replace(' width="32" height="32"', "")) });
  expect(await statedBy(await loadMap(at("a.tmx"), QUIET), at)).toEqual([32, 32, 2, 4]);
});

test("a sheet that has gained rows is stated as it is now", async () => {
  const at = folderWith({ "tiles.png": png(32, 64), "a.tmx": tmx(sheet('firstgid="1"') + GROUND) });
  expect(await statedBy(await loadMap(at("a.tmx")), at)).toEqual([32, 64, 2, 8]);
});

test("a sheet that has gained columns keeps Tiled's offer to adjust, until its tiles are used as they are now", async () => {
  const at = folderWith({ "tiles.png": png(48, 32), "a.tmx": tmx(sheet('firstgid="1"') + GROUND) });
  const map = await loadMap(at("a.tmx"), QUIET);
  map.properties.set("name", "town");
  expect(await statedBy(map, at)).toEqual([32, 32, 2, 4]);
  map.tileLayer("Ground").set(0, 0, 6);
  expect(await statedBy(map, folderWith({}))).toEqual([48, 32, 3, 6]);
  const [options, warnings] = listening();
  await saveMap(map, at("b.tmx"), options);
  expect(warnings).toEqual([expect.stringContaining("had 2 columns")]);
});

describe("a sheet that keeps fewer columns than fit its image", () => {
  async function widened() {
    const data = `<tile id="3" type="Door"><animation><frame tileid="3" duration="9"/><frame tileid="2" duration="9"/></animation></tile>
      <wangsets><wangset name="w" type="corner" tile="2"><wangcolor name="c" color="#ff0000" tile="3" probability="1"/>
      <wangtile tileid="2" wangid="0,1,0,1,0,1,0,1"/></wangset></wangsets>`;
    const things = '<objectgroup name="Things"><object gid="2147483652" x="0" y="16"/></objectgroup>';
    const next = TILESET.replace('"1"', '"5"').replace('"tiles"', '"next"');
    const at = folderWith({
      "tiles.png": pngOf(noise(48, 32)),
      "a.tmx": tmx(sheet('firstgid="1" name="wide"', data) + next + csvLayer("2,3,4,9") + things),
    });
    return { at, map: await loadMap(at("a.tmx"), { keepColumns: true }) };
  }

  test.runIf(TILED).each(["tmx", "tmj"])(
    "is drawn by Tiled as we draw it, and has its ids again, as %s",
    async (format) => {
      const { at, map } = await widened();
      const { file, text } = await saveThrough(map, at, format);
      const difference = await comparePictures(
        await drawWithTiled(file, at("seen.png")),
        await renderPng(map),
      );
      expect(difference.worst).toBe(0);
      expect(text).toMatch(/columns\W+3/);
      await saveWithTiled(file, at("seen.tmx"));
      expect(dumpMap(await loadMap(at("seen.tmx")))).toEqual(dumpMap(map));
    },
  );

  test("takes the new columns once a tile of those is used", async () => {
    const { at, map } = await widened();
    const { file, text } = await saveThrough(map, at, "tmx");
    writeFileSync(file, text.replace("2,4,\n5,11", "3,4,\n5,11"));
    const back = await loadMap(file);
    const { tileset } = back.tilesets[0];
    expect([tileset.columns, [...back.tileLayer("Ground").read()]]).toEqual([3, [3, 4, 5, 11]]);
    expect([tileset.tile(4).className, tileset.properties.toJSON()]).toEqual(["Door", {}]);
  });

  test("in a file of its own keeps its ids, until Tiled has adjusted them", async () => {
    const at = folderWith({
      "tiles.png": png(32, 32),
      "wide.png": png(48, 32),
      "a.tsx": sheet('name="a"'),
      "a.tmx": tmx(`<tileset firstgid="1" source="a.tsx"/>${GROUND}`),
    });
    const map = await loadMap(at("a.tmx"));
    map.tilesets[0].tileset.setImage(await loadImage(at("wide.png")));
    await saveMap(map, undefined, QUIET);
    const text = readFileSync(at("a.tsx"), "utf8");
    expect(text).toContain('source="wide.png" width="32"');
    expect(dumpMap(await loadMap(at("a.tmx")))).toEqual(dumpMap(map));
    writeFileSync(
      at("a.tsx"),
      text.replace('columns="2"', 'columns="3"').replace('width="32"', 'width="48"'),
    );
    expect((await loadMap(at("a.tmx"))).tilesets[0].tileset.columns).toBe(3);
  });
});

test("a .twmap keeps the reference to a missing tileset that nothing uses", async () => {
  const gone = '<tileset firstgid="17" source="gone.tsx"/>';
  const at = folderWith({ "tiles.png": png(64, 64), "a.tmx": tmx(TILESET + gone + GROUND) });
  expect((await saveThrough(await loadMap(at("a.tmx"), QUIET), at, "twmap", "tmx")).text).toContain(gone);
});
