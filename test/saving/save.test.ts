import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, statSync, watch, writeFileSync } from "node:fs";
import { encodeMap, loadMap, loadWorld, saveMap, TileLayer, TileMap } from "tilewright";
import { diffMaps } from "tilewright/edit";
import { renderPng } from "tilewright/node";
import { describe, expect, test } from "vitest";
import { dumpMap } from "../../tools/dump-map.ts";
import { RED, solidTiles } from "../support/canvas.ts";
import { ROOT } from "../support/command.ts";
import { load, png, readerOf, TILESET, tmx } from "../support/files.ts";
import { harbour, listening } from "../support/harbour.ts";

const text = (file) => readFileSync(file, "utf8");
const changedLines = (before, after) =>
  after.split("\n").filter((line) => !before.split("\n").includes(line));
const things = (map) => map.objectLayer("Things").objects;

describe("as Tiled lays it out", () => {
  test.each(["harbour.tmx", "reef.tmj"])(
    "%s, saved unchanged, keeps every byte, with either line ending",
    async (name) => {
      const at = harbour();
      for (const original of [text(at(name)), text(at(name)).replaceAll("\n", "\r\n")]) {
        writeFileSync(at(name), original);
        await saveMap(await loadMap(at(name)));
        expect(text(at(name))).toBe(original);
      }
    },
  );

  test("a small edit is a small diff, and no other file is touched", async () => {
    const at = harbour();
    const [before, { ino }] = [text(at("harbour.tmx")), statSync(at("tiles.tsx"))];
    const map = await loadMap(at("harbour.tmx"));
    map.tileLayer("Ground").set(0, 2, 9);
    things(map)[1].x = 20;
    await saveMap(map);
    expect(changedLines(before, text(at("harbour.tmx")))).toEqual([
      "9,5,6,6,7,7,",
      '   <object id="2" template="crate.tx" x="20" y="16"/>',
    ]);
    expect(statSync(at("tiles.tsx")).ino).toBe(ino);
  });

  test.each([
    ["harbour.tmx", "tmj"],
    ["harbour.tmx", "twmap"],
    ["reef.tmj", "tmx"],
    ["reef.tmj", "twmap"],
  ])(
    "%s keeps every byte through %s in another folder, unknown attributes included",
    async (name, format) => {
      const at = harbour();
      await saveMap(await loadMap(at(name)), at(`far/away/map.${format}`));
      await saveMap(await loadMap(at(`far/away/map.${format}`)), at(`back.${name}`));
      expect(text(at(`back.${name}`))).toBe(text(at(name)));
    },
  );

  test("each layer keeps its encoding, but zstd becomes zlib with a warning", async () => {
    const at = harbour();
    const map = await loadMap(at("bay_0_1.tmx"));
    const [options, warnings] = listening();
    await saveMap(map, undefined, options);
    expect(text(at("bay_0_1.tmx")).match(/<data[^>]*>/g)).toEqual([
      "<data>",
      '<data encoding="base64" compression="gzip">',
      '<data encoding="base64" compression="zlib">',
    ]);
    expect(warnings).toEqual([expect.stringContaining("Zstandard")]);
    expect(dumpMap(await loadMap(at("bay_0_1.tmx")))).toEqual(dumpMap(map));
  });

  test("the size stated for an image that has changed stays, so that Tiled still notices", async () => {
    const at = harbour({ "tiles.png": png(64, 32) });
    await saveMap(await loadMap(at("harbour.tmx"), listening()[0]));
    expect(text(at("harbour.tmx"))).toContain('<image source="tiles.png" width="32" height="32"/>');
    expect(text(at("tiles.tsx"))).toContain('width="32" height="32"/>');
  });

  test("marks become a hidden layer, and come back as marks", async () => {
    const at = harbour();
    const map = await loadMap(`${ROOT}examples/town/town.json`);
    await saveMap(map, at("town.tmx"));
    expect(text(at("town.tmx"))).toMatch(/name="Collision" [^>]*visible="0"/);
    await saveMap(await loadMap(at("town.tmx")), at("town.json"), { format: "layered" });
    expect(dumpMap(await loadMap(at("town.json")))).toEqual(dumpMap(map));
  });
});

describe("paths", () => {
  test("are made relative to the new place", async () => {
    const at = harbour();
    await saveMap(await loadMap(at("harbour.tmx")), at("a b/#1/copy.tmx"));
    for (const path of [
      '"../../tiles.tsx"',
      '"../../crate.tx"',
      'value="../../tiles.png"',
      '"../../out/harbour.lua"',
    ])
      expect(text(at("a b/#1/copy.tmx"))).toContain(path);
  });

  test("between URLs are not escaped, and go through the caller's writer", async () => {
    const read = readerOf({ "https://game.test/a/m.tmx": tmx(TILESET.replace("tiles.png", "é #1.png")) });
    const map = await loadMap("https://game.test/a/m.tmx", { read, onWarning() {} });
    const written = [];
    await saveMap(map, "https://game.test/b/m.tmj", {
      read,
      write: async (location, bytes) => void written.push(location, JSON.parse(Buffer.from(bytes))),
    });
    expect(written).toMatchObject(["https://game.test/b/m.tmj", { tilesets: [{ image: "../a/é #1.png" }] }]);
  });

  test("from the site's root stay so in layered JSON, and become relative for Tiled", async () => {
    const map = await loadMap(`${ROOT}test/fixtures/layered.json`);
    const written = async (format) => Buffer.from(await encodeMap(map, { format })).toString();
    expect(await written("layered")).toContain('"/examples/town/village.png"');
    expect(await written("tmx")).toContain('"../../examples/town/village.png"');
  });
});

describe("tilesets and templates", () => {
  test("that were edited are saved to their own files, once", async () => {
    const at = harbour();
    const before = text(at("tiles.tsx"));
    const map = await loadMap(at("harbour.tmx"));
    map.tilesets[0].tileset.tile(8).shapes[0].width = 5;
    things(map)[1].template.object.properties.set("weight", 6);
    await saveMap(map);
    expect(changedLines(before, text(at("tiles.tsx")))).toEqual([
      '   <object id="1" x="1" y="2" width="5" height="6"/>',
    ]);
    expect(dumpMap(await loadMap(at("harbour.tmx")))).toEqual(dumpMap(map));
    rmSync(at("tiles.tsx"));
    await saveMap(map);
    expect(existsSync(at("tiles.tsx"))).toBe(false);
  });

  test("that were edited go into the one file that encodeMap makes", async () => {
    const at = harbour();
    const map = await loadMap(at("harbour.tmx"));
    map.tilesets[0].tileset.setAnimation(0, { tiles: [0, 1], fps: 3 });
    const bytes = await encodeMap(map, listening({ format: "tmx" })[0]);
    expect(
      (await loadMap(bytes, { location: map.location })).resolve(1).tileset.tile(0).animation[1],
    ).toEqual({ tile: 1, duration: 1000 / 3 });
  });

  test("get a file of their own when given a location", async () => {
    const at = harbour();
    const map = await loadMap(at("harbour.tmx"));
    map.tilesets[1].tileset.location = at("sets/props.tsj");
    await saveMap(map);
    expect(text(at("harbour.tmx"))).toContain('<tileset firstgid="17" source="sets/props.tsj"/>');
    expect(dumpMap(await loadMap(at("harbour.tmx")))).toEqual(dumpMap(map));
  });

  test("of a .twmap go into the map if their files are gone, and are never written", async () => {
    const at = harbour();
    for (const name of ["tiles.tsx", "crate.tx"]) rmSync(at(name));
    const map = await loadMap(at("harbour.v1.twmap"));
    const [options, warnings] = listening();
    await saveMap(map, at("out.tmx"), options);
    const copy = await loadMap(at("out.tmx"));
    expect([existsSync(at("tiles.tsx")), warnings.length]).toEqual([false, 2]);
    expect(things(copy)[2].properties.toJSON()).toEqual({ weight: 5, opens: 4 });
    expect(await renderPng(copy)).toEqual(await renderPng(map));
  });

  test("an instance that clears what its template sets is detached, with its values", async () => {
    const at = harbour();
    const map = await loadMap(at("harbour.tmx"));
    things(map)[1].name = "";
    await saveMap(map, undefined, listening()[0]);
    const crate = things(await loadMap(at("harbour.tmx")))[1];
    expect([crate.name, crate.gid, crate.properties.get("weight"), crate.template]).toEqual([
      "",
      9,
      5,
      undefined,
    ]);
  });
});

test.each(["tmx", "tmj", "json", "twmap"])(
  "an image that came from no file is kept in .%s",
  async (extension) => {
    const at = harbour();
    const map = TileMap.fromRows([[1]], { tilesets: [solidTiles([RED])] });
    await saveMap(
      map,
      at(`new.${extension}`),
      listening({ format: extension === "json" ? "layered" : undefined })[0],
    );
    expect(await renderPng(await loadMap(at(`new.${extension}`)))).toEqual(await renderPng(map));
  },
);

describe("what the format can't hold", () => {
  test("is listed, and nothing is written unless that is forced", async () => {
    const at = harbour();
    const map = await loadMap(at("harbour.tmx"));
    const error = await saveMap(map, at("flat.json"), { format: "layered" }).catch((thrown) => thrown);
    expect(error).toMatchObject({ code: "lossy", file: at("flat.json") });
    expect(error.message).toMatch(/backgroundColor of the map.*second tileset, "props".*Nothing was written/);
    expect(existsSync(at("flat.json"))).toBe(false);

    const [options, warnings] = listening({ format: "layered", force: true });
    await saveMap(map, at("flat.json"), options);
    expect(warnings).toEqual([expect.stringContaining("Layered JSON can't hold")]);
    expect(
      (await loadMap(at("flat.json"), { onWarning: options.onWarning })).layers.map(({ name }) => name),
    ).toEqual(["Ground", "Roofs", "Collision"]);
  });

  test.each([
    ["tmx", (layer) => (layer.name = "bell\x07"), "control characters"],
    ["twmap", (layer) => layer.setData(0, 0, new Map()), "not plain JSON"],
    ["tmj", (layer) => layer.properties.set("speed", Infinity), "Infinity"],
    ["tmj", (layer) => (layer.map.backgroundColor = "red"), 'the colour "red"'],
  ])("%s, case %#", async (format, spoil, words) => {
    const map = new TileMap({ tileWidth: 8 });
    spoil(map.addLayer(new TileLayer("a")));
    await expect(encodeMap(map, { format })).rejects.toThrow(words);
  });

  test("a file that is no image is never embedded", async () => {
    const files = { "m.tmx": tmx(TILESET.replace("tiles.png", "secret.txt")), "secret.txt": "password" };
    const { map } = await load(files);
    await expect(encodeMap(map, { embed: true, read: readerOf(files) })).rejects.toThrow(
      'the image "secret.txt", which could not be read',
    );
  });
});

test("wrong calls and failed writes say why", async () => {
  const at = harbour();
  const map = await loadMap(at("harbour.tmx"));
  await expect(saveMap(map, at("map.png"))).rejects.toThrow("tells no format");
  await expect(saveMap(new TileMap({ tileWidth: 8 }))).rejects.toThrow("needs a path");
  await expect(saveMap(await loadMap(at("caves.ldtk")))).rejects.toThrow("tells no format");
  await expect(saveMap(map, at("m.tmj"), { embed: true })).rejects.toThrow("Only .twmap and TMX");
  await expect(saveMap(map, at("m.tmx"), { forced: true })).rejects.toThrow('no option "forced"');
  await expect(saveMap(map, at("tiles.png/m.tmx"), listening()[0])).rejects.toMatchObject({
    code: "unwritable",
    file: at("tiles.png/m.tmx"),
  });
});

test("killing the process in the middle of a save leaves the old file or the new one", async () => {
  const at = harbour({
    "saver.mjs": `import { saveMap, TileLayer, TileMap } from ${JSON.stringify(new URL("../../dist/node/package-root.js", import.meta.url))};
      const map = new TileMap({ tileWidth: 8, width: 700, height: 700 });
      const layer = map.addLayer(new TileLayer("a"));
      for (let gid = 1; ; gid++) {
        layer.fill(gid);
        await saveMap(map, process.argv[2], { encoding: "base64" });
      }`,
  });
  const map = new TileMap({ tileWidth: 8, width: 700, height: 700 });
  map.addLayer(new TileLayer("a")).fill(99);
  await saveMap(map, at("saves/slot.tmx"));
  // Each event is a step of a write, so the kill lands inside one.
  for (const events of [1, 2, 3, 4, 6]) {
    const child = spawn(process.execPath, [at("saver.mjs"), at("saves/slot.tmx")], { stdio: "inherit" });
    let seen = 0;
    const watcher = watch(at("saves"), () => ++seen >= events && child.kill("SIGKILL"));
    expect((await once(child, "exit"))[1]).toBe("SIGKILL");
    watcher.close();
    const cells = (await loadMap(at("saves/slot.tmx"), listening()[0])).layers[0].read();
    expect([cells.length, new Set(cells).size]).toEqual([490_000, 1]);
  }
  expect(readdirSync(at("saves")).filter((name) => !name.startsWith("."))).toEqual(["slot.tmx"]);
});

test("a world's map is saved without its place in the world", async () => {
  const at = harbour();
  const map = await (await loadWorld(at("coast.world"))).load("bay_0_1.tmx");
  await saveMap(map, undefined, listening()[0]);
  expect([map.y, (await loadMap(at("bay_0_1.tmx"))).y]).toEqual([32, 0]);
});

test("an LDtk level comes back whole from each format", async () => {
  const at = harbour();
  const level = await loadMap(at("caves.ldtk"));
  for (const name of ["level.tmx", "level.tmj", "level.twmap"]) {
    await saveMap(level, at(name));
    expect(diffMaps(level, await loadMap(at(name)))).toEqual([]);
  }
});

test("a stray tile far outside a finite map is a loss, and no reason to write every cell between", async () => {
  const layer = new TileLayer("Ground");
  layer.set(50_000_000, 0, 1);
  const map = new TileMap({ width: 4, height: 4, tileWidth: 8 });
  map.addLayer(layer);
  await expect(encodeMap(map, { format: "tmx" })).rejects.toThrow("lie far outside the map");
});
