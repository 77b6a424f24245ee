import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { encodeMap, loadMap, saveMap, TileLayer, TileMap, withFlips } from "tilewright";
import { diffMaps, exportLayer, importLayer, linkLayer } from "tilewright/edit";
import { renderPng } from "tilewright/node";
import { describe, expect, test } from "vitest";
import { BLUE, RED, solidTiles } from "../support/canvas.ts";
import { harbour, listening } from "../support/harbour.ts";

const ground = async (file, options) => (await loadMap(file, options)).tileLayer("Ground");
const replaceIn = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

async function paint(file, gid) {
  const layer = await ground(file);
  layer.set(0, 0, gid);
  await saveMap(layer.map);
}

/** terrain.tmx, to which the Ground of harbour.tmx is linked. */
async function linked() {
  const at = harbour();
  const layer = await ground(at("harbour.tmx"));
  await saveMap(exportLayer(layer), at("shared/terrain.tmx"));
  linkLayer(layer.map, await ground(at("shared/terrain.tmx")), { into: layer });
  await saveMap(layer.map);
  return at;
}

describe("a copy", () => {
  test("has its tilesets added and its gids changed to suit, flips kept", async () => {
    const source = await ground(harbour()("harbour.tmx"));
    const map = new TileMap({ width: 6, height: 4, tileWidth: 8, tilesets: [solidTiles([RED, BLUE])] });
    const copy = importLayer(map, source, { name: "Shore" });
    expect(map.tilesets.map(({ firstgid }) => firstgid)).toEqual([1, 3, 19]);
    expect([copy.name, copy.get(1, 1), copy.get(5, 3), copy.getData(1, 0)]).toEqual([
      "Shore",
      withFlips(4, { horizontal: true }),
      19,
      { open: true },
    ]);
    expect(await renderPng(map)).toEqual(await renderPng(exportLayer(source)));
  });

  test.each(["tmx", "tmj", "twmap"])(
    "from a .%s file matches the tilesets that the map has",
    async (extension) => {
      const at = harbour();
      const map = await loadMap(at("harbour.tmx"));
      await saveMap(exportLayer(map.tileLayer("Ground")), at(`layers/ground.${extension}`));
      const copy = importLayer(map, await ground(at(`layers/ground.${extension}`)));
      expect([map.tilesets.length, copy.read()]).toEqual([2, map.tileLayer("Ground").read()]);
    },
  );

  test("of a group gives its objects new ids, and references follow", async () => {
    const map = await loadMap(harbour()("harbour.tmx"));
    const { objects } = importLayer(map, (await loadMap(map.location)).groupLayer("Upper")).layers[1];
    expect(objects.map(({ id }) => id)).toEqual([10, 11, 12, 13, 14, 15, 16, 17]);
    expect(objects[2].properties.toJSON()).toEqual({ weight: 5, opens: 13 });
  });

  test("that does not fit is refused and changes nothing, unless it is cropped", async () => {
    const source = await ground(harbour()("harbour.tmx"));
    const map = new TileMap({ width: 2, height: 1, tileWidth: 8 });
    expect(() => importLayer(map, source)).toThrow('22 tiles of layer "Ground" lie outside');
    expect([map.layers, map.tilesets]).toEqual([[], []]);
    expect([
      ...importLayer(map, source, { crop: true }).read({ col: 0, row: 0, width: 3, height: 1 }),
    ]).toEqual([1, 1, 0]);
  });
});

describe("a link", () => {
  test("is a property beside a copy of the cells", async () => {
    const text = readFileSync((await linked())("harbour.tmx"), "utf8");
    expect(text).toContain('<property name="tilewright:link" type="file" value="shared/terrain.tmx"/>');
    expect(text).toContain("1,1,2,2,3,3,");
  });

  test("shows a change to its source in every map, whatever their formats and gids", async () => {
    const at = await linked();
    const other = new TileMap({ width: 6, height: 4, tileWidth: 8, tilesets: [solidTiles([RED])] });
    linkLayer(other, await ground(at("shared/terrain.tmx")));
    for (const name of ["other.tmj", "other.twmap"]) await saveMap(other, at(name), listening()[0]);
    await paint(at("shared/terrain.tmx"), 12);
    const [options, warnings] = listening();
    const cells = ["harbour.tmx", "other.tmj", "other.twmap"].map(async (name) =>
      (await ground(at(name), options)).get(0, 0),
    );
    expect([await Promise.all(cells), warnings]).toEqual([[12, 13, 13], []]);
    expect((await ground(at("harbour.tmx"), { links: false })).get(0, 0)).toBe(1);
  });

  test("in layered JSON needs no copy", async () => {
    const layer = await ground(harbour()("night.json"));
    expect([layer.get(2, 0), layer.getData(0, 0), layer.map.tilesets.length]).toEqual([13, 1, 1]);
  });

  test("whose copy was edited warns, and the source wins", async () => {
    const at = await linked();
    replaceIn(at("harbour.tmx"), "1,1,2,2,3,3,", "9,1,2,2,3,3,");
    const [options, warnings] = listening();
    expect((await ground(at("harbour.tmx"), options)).get(0, 0)).toBe(1);
    expect(warnings).toEqual([expect.stringMatching(/Layer "Ground" .* its copy here has been edited/)]);
  });

  test("takes no renumbering of gids for an edit", async () => {
    const at = await linked();
    replaceIn(at("harbour.tmx"), 'firstgid="17"', 'firstgid="30"');
    replaceIn(at("harbour.tmx"), ",7,17", ",7,30");
    await paint(at("shared/terrain.tmx"), 12);
    const [options, warnings] = listening();
    expect([(await ground(at("harbour.tmx"), options)).get(5, 3), warnings]).toEqual([30, []]);
  });

  test.each([
    ["is gone", (file) => rmSync(file), "there is no such file"],
    ["is damaged", (file) => writeFileSync(file, "<map"), "Not valid XML"],
    ["has lost the layer", (file) => replaceIn(file, '"Ground"', '"Floor"'), 'no tile layer named "Ground"'],
  ])("whose source %s warns, and the copy is used", async (_, spoil, words) => {
    const at = await linked();
    spoil(at("shared/terrain.tmx"));
    const [options, warnings] = listening();
    expect((await ground(at("harbour.tmx"), options)).get(2, 0)).toBe(2);
    expect(warnings).toEqual([expect.stringContaining(words)]);
  });

  test("in a cycle is an error, but two maps may each take a layer of the other", async () => {
    const at = await linked();
    const terrain = await loadMap(at("shared/terrain.tmx"));
    const town = await loadMap(at("harbour.tmx"));
    linkLayer(terrain, town.tileLayer("Roofs"));
    await saveMap(terrain);
    expect((await loadMap(at("shared/terrain.tmx"))).tileLayer("Roofs").get(2, 0)).toBe(13);
    linkLayer(terrain, town.tileLayer("Ground"), { into: terrain.tileLayer("Ground") });
    await saveMap(terrain);
    await expect(loadMap(at("harbour.tmx"))).rejects.toMatchObject({ code: "cycle" });
  });

  test("can't reach outside the root", async () => {
    const at = harbour({
      "maps/m.json": {
        tileWidth: 8,
        tileHeight: 8,
        mapWidth: 1,
        mapHeight: 1,
        tilesetSrc: "t.png",
        layers: [{ link: "../harbour.tmx" }],
      },
    });
    await expect(loadMap(at("maps/m.json"), listening({ root: at("maps") })[0])).rejects.toMatchObject({
      code: "forbidden",
    });
  });

  test("becomes a plain copy when it is unlinked or embedded", async () => {
    const at = await linked();
    const map = await loadMap(at("harbour.tmx"));
    const bytes = await encodeMap(map, { embed: true });
    map.tileLayer("Ground").link = undefined;
    await saveMap(map);
    await paint(at("shared/terrain.tmx"), 12);
    for (const source of [bytes, at("harbour.tmx")]) expect((await ground(source)).get(0, 0)).toBe(1);
  });

  test("needs a tile layer of a map that has a file", () => {
    const map = new TileMap({ tileWidth: 8 });
    expect(() => linkLayer(map, new TileMap({ tileWidth: 8 }).addLayer(new TileLayer("a")))).toThrow(
      "loaded from a file",
    );
    expect(() => linkLayer(map, "Ground")).toThrow("A layer that is in a map");
  });
});

describe("an edit to a linked layer", () => {
  test("is saved to its source, along a chain, again and again", async () => {
    const at = await linked();
    const third = new TileMap({ width: 6, height: 4, tileWidth: 8 });
    const layer = linkLayer(third, await ground(at("harbour.tmx")));
    for (const gid of [7, 8]) {
      layer.set(0, 0, gid);
      await saveMap(third, at("third.tmj"));
    }
    const [options, warnings] = listening();
    for (const name of ["shared/terrain.tmx", "harbour.tmx", "third.tmj"])
      expect((await ground(at(name), options)).get(0, 0)).toBe(8);
    expect(warnings).toEqual([]);
  });

  test("leaves alone the part of the source that lies outside the map", async () => {
    const at = await linked();
    const before = await loadMap(at("shared/terrain.tmx"));
    const small = new TileMap({ width: 2, height: 2, tileWidth: 8 });
    linkLayer(small, before.tileLayer("Ground"), { crop: true }).set(1, 0, 0);
    await saveMap(small, at("small.tmx"));
    expect(diffMaps(before, await loadMap(at("shared/terrain.tmx"))).map(({ message }) => message)).toEqual([
      'layer "Ground", cell (1, 0): removed',
    ]);
  });

  test("is refused if the source has changed meanwhile, or can't be written with it", async () => {
    const at = await linked();
    const layer = await ground(at("harbour.tmx"));
    layer.set(1, 0, 9);
    await expect(encodeMap(layer.map)).rejects.toThrow('the edits to the linked layer "Ground"');
    await paint(at("shared/terrain.tmx"), 12);
    await expect(saveMap(layer.map)).rejects.toThrow('what has changed in layer "Ground"');
    expect((await ground(at("shared/terrain.tmx"))).get(0, 0)).toBe(12);
  });
});

test("a copy that is saved elsewhere never changes the source, nor takes the place of a file that it needs", async () => {
  const at = await linked();
  const source = readFileSync(at("shared/terrain.tmx"));
  const layer = await ground(at("harbour.tmx"));
  layer.set(0, 0, 9);
  await expect(saveMap(layer.map, at("slot.twmap"))).rejects.toThrow("edits to the linked layer");
  await saveMap(layer.map, at("slot.twmap"), { unlink: true });
  for (const name of ["shared/terrain.tmx", "tiles.tsx", "tiles.png"])
    await expect(saveMap(layer.map, at(name), { format: "tmx" })).rejects.toThrow("The map needs this file");
  expect([(await ground(at("slot.twmap"))).get(0, 0), readFileSync(at("shared/terrain.tmx"))]).toEqual([
    9,
    source,
  ]);
});
