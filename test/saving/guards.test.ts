import { spawnSync } from "node:child_process";
import { chmodSync, readdirSync, readFileSync, statSync, symlinkSync, writeFileSync } from "node:fs";
import stubborn from "stubborn-fs";
import { encodeMap, loadMap, loadWorld, saveMap } from "tilewright";
import { exportLayer, linkLayer, mergeMaps, updateMap } from "tilewright/edit";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { planWrite, replaceFiles } from "../../src/node/atomic-write.ts";
import { blocks, RED } from "../support/canvas.ts";
import { ROOT } from "../support/command.ts";
import { csvLayer, png, readerOf, tmj, tmx } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { inProcess } from "../support/in-process.ts";

const quiet = { onWarning() {} };
const text = (file) => readFileSync(file, "utf8");
const append = (file) => writeFileSync(file, `${text(file)}<!-- newer -->\n`);
const failure = (promise) =>
  promise.then(
    () => expect.fail("It was saved."),
    (error) => error,
  );

const SET = '<tileset name="set" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>';
const USE = '<tileset firstgid="1" source="set.tsx"/>';
const THINGS = '<objectgroup name="Things"><object id="1" template="crate.tx" x="0" y="0"/></objectgroup>';
const FILES = {
  "map.tmx": tmx(USE + csvLayer("1,1,1,1") + THINGS),
  "source.tmx": tmx(USE + csvLayer("1,1,1,1")),
  "set.tsx": SET,
  "crate.tx": '<template><object name="crate" width="8" height="8"/></template>',
  "tiles.png": png(64, 64),
};

/** Every file of a folder, with its bytes. */
const contents = (at) =>
  readdirSync(at(), { withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ name }) => [name, readFileSync(at(name), "latin1")]);

/** Edits a map, its tileset and its template. */
function editAll(map, value = 2) {
  map.tileLayer("Ground").set(0, 0, value);
  map.tilesets[0].tileset.tile(0).properties.set("cost", value);
  map.objectLayer("Things").objects[0].template.object.properties.set("weight", value);
  return map;
}

/** Gives a folder in which the Ground of map.tmx is linked to source.tmx. */
async function linked() {
  const at = folderWith(FILES);
  const map = await loadMap(at("map.tmx"));
  linkLayer(map, (await loadMap(at("source.tmx"))).tileLayer("Ground"), { into: map.tileLayer("Ground") });
  await saveMap(map);
  return at;
}

describe("a file that has changed since it was read", () => {
  test.each(["map.tmx", "set.tsx", "crate.tx"])(
    "%s is named, and nothing is written unless forced",
    async (name) => {
      const at = folderWith(FILES);
      const map = editAll(await loadMap(at("map.tmx")));
      append(at(name));
      const before = contents(at);
      expect(await failure(saveMap(map))).toMatchObject({ code: "conflict", file: at(name) });
      expect(contents(at)).toEqual(before);

      const warnings = [];
      await saveMap(map, undefined, {
        force: true,
        onWarning: ({ code, file }) => warnings.push([code, file]),
      });
      expect([warnings, text(at(name)).includes("newer")]).toEqual([[["conflict", at(name)]], false]);
    },
  );

  test("is no obstacle if the save would not write it", async () => {
    const at = folderWith(FILES);
    const map = await loadMap(at("map.tmx"));
    append(at("set.tsx"));
    await saveMap(map);
    expect(text(at("set.tsx"))).toContain("newer");
  });

  test("is told however the map was loaded", async () => {
    const world = { type: "world", maps: [{ fileName: "map.tmx", x: 0, y: 0, width: 32, height: 32 }] };
    const at = folderWith({ ...FILES, "all.world": world });
    const location = at("map.tmx");
    await saveMap(await loadMap(location), at("map.twmap"));
    const maps = [
      await loadMap(readFileSync(location), { location }),
      await loadMap(text(location), { location }),
      await loadMap(await encodeMap(await loadMap(location)), { location }),
      await (await loadWorld(at("all.world"))).load("map.tmx"),
      await loadMap(at("map.twmap")),
    ];
    const other = editAll(await loadMap(location));
    await saveMap(other);
    await saveMap(other, at("map.twmap"));
    for (const map of maps) expect((await failure(saveMap(map))).code).toBe("conflict");
  });

  test("is told for parsed JSON, which saves while its file is the same", async () => {
    const at = folderWith({ ...FILES, "map.tmj": JSON.stringify(tmj(), undefined, 2) });
    const parsed = () => loadMap(JSON.parse(text(at("map.tmj"))), { location: at("map.tmj") });
    const [first, second] = [await parsed(), await parsed()];
    await saveMap(Object.assign(first, { className: "newer" }));
    expect((await failure(saveMap(second))).code).toBe("conflict");
  });

  test("is not put back to what a saved game had", async () => {
    const at = folderWith(FILES);
    const saved = await encodeMap(await loadMap(at("map.tmx")));
    await saveMap(editAll(await loadMap(at("map.tmx"))));
    const map = await loadMap(at("map.tmx"));
    updateMap(map, await loadMap(saved, { location: map.location }));
    expect(await failure(saveMap(map, at("slot.tmx")))).toMatchObject({
      code: "conflict",
      file: at("set.tsx"),
    });
  });

  test("is told through a caller's own read and write", async () => {
    const files = { ...FILES };
    const io = { read: readerOf(files), write: async (name, bytes) => void (files[name] = bytes) };
    const map = await loadMap("map.tmx", { read: io.read });
    for (const value of [2, 3]) await saveMap(editAll(map, value), undefined, io);
    files["set.tsx"] = SET.replace("set", "newer");
    const before = { ...files };
    expect(await failure(saveMap(editAll(map, 4), undefined, io))).toMatchObject({ file: "set.tsx" });
    expect(files).toEqual(before);
  });

  test.each(["mergeMaps", "updateMap"])("can be saved over once %s has taken it in", async (how) => {
    const at = folderWith(FILES);
    const [base, ours] = [await loadMap(at("map.tmx")), await loadMap(at("map.tmx"))];
    ours.tileLayer("Ground").set(1, 1, 4);
    ours.tilesets[0].tileset.properties.set("ours", true);
    await saveMap(editAll(await loadMap(at("map.tmx"))));
    const { map: merged } = mergeMaps(base, ours, await loadMap(at("map.tmx")));
    if (how === "updateMap") updateMap(ours, merged);
    const map = how === "updateMap" ? ours : merged;
    await saveMap(map);
    expect([text(at("map.tmx")), text(at("set.tsx"))]).toEqual([
      expect.stringContaining("2,1,\n1,4"),
      expect.stringMatching(/"ours"[^]*"cost"/),
    ]);
    append(at("map.tmx"));
    expect((await failure(saveMap(map))).code).toBe("conflict");
  });

  test("a link's source is refused, and the map is not written either", async () => {
    const at = await linked();
    const map = editAll(await loadMap(at("map.tmx")));
    writeFileSync(at("source.tmx"), text(at("source.tmx")).replace("1,1,1,1", "1,1,1,7"));
    const before = contents(at);
    expect((await failure(saveMap(map))).file).toBe(at("source.tmx"));
    expect(contents(at)).toEqual(before);
  });
});

describe("saving again", () => {
  test("works, even before the last save has ended", async () => {
    const at = await linked();
    const map = await loadMap(at("map.tmx"));
    await saveMap(editAll(map, 2));
    await Promise.all([saveMap(editAll(map, 3)), saveMap(editAll(map, 4)), saveMap(editAll(map, 5))]);
    const back = await loadMap(at("source.tmx"));
    expect([back.layers[0].get(0, 0), back.tilesets[0].tileset.tile(0).properties.get("cost")]).toEqual([
      5, 5,
    ]);
  });

  test("works through a write that stores files elsewhere", async () => {
    const at = folderWith(FILES);
    const map = await loadMap(at("map.tmx"));
    const write = vi.fn(async () => {});
    for (const gid of [2, 3]) {
      map.tileLayer("Ground").set(0, 0, gid);
      await saveMap(map, undefined, { write });
    }
    await saveMap(map);
    expect([write.mock.calls.length, (await loadMap(at("map.tmx"))).layers[0].get(0, 0)]).toEqual([2, 3]);
  });

  test("to a copy replaces what any map saved there, but not what was done to the copy since", async () => {
    const at = folderWith({ ...FILES, "copy.tmx": "older" });
    const [one, other] = [await loadMap(at("map.tmx")), await loadMap(at("source.tmx"))];
    for (const map of [one, other, one]) await saveMap(map, at("copy.tmx"));
    await saveMap(editAll(await loadMap(at("copy.tmx"))));
    expect(await failure(saveMap(one, at("copy.tmx")))).toMatchObject({ code: "conflict" });
  });
});

describe("a file is known by what the disk resolves", () => {
  test.each(["link/map.tmx", "alias.tmx", "MAP.tmx"])(
    "part of a map is not saved over it as %s",
    async (name) => {
      const at = folderWith(FILES);
      symlinkSync(".", at("link"));
      symlinkSync("map.tmx", at("alias.tmx"));
      const before = contents(at);
      const part = await loadMap(at("map.tmx"), { layers: ["Ground"] });
      expect((await failure(saveMap(part, at(name)))).code).toBe("lossy");
      expect(contents(at)).toEqual(before);

      await saveMap(editAll(await loadMap(at("map.tmx"))), at(name));
      expect(contents(at).map(([each]) => each)).toEqual(before.map(([each]) => each));
      expect(text(at("map.tmx"))).toMatch(/source="set.tsx"[^]*2,1/);
    },
  );

  test("a tileset that was found in another letter case is saved to that file", async () => {
    const at = folderWith({ ...FILES, "map.tmx": FILES["map.tmx"].replace("set.tsx", "Set.tsx") });
    await saveMap(editAll(await loadMap(at("map.tmx"), quiet)));
    expect([readdirSync(at()).includes("Set.tsx"), text(at("set.tsx"))]).toEqual([
      false,
      expect.stringContaining("cost"),
    ]);
  });

  test("a map is not saved over what it needs, nor over a stranger in another letter case", async () => {
    const at = folderWith(FILES);
    symlinkSync("set.tsx", at("alias.tmx"));
    const map = await loadMap(at("map.tmx"));
    expect((await failure(saveMap(map, at("alias.tmx")))).code).toBe("forbidden");
    expect((await failure(saveMap(map, at("Source.tmx")))).reason).toContain('"source.tmx" is there');
    expect(
      (await inProcess("layer", "export", at("map.tmx"), "Ground", "-o", at("MAP.tmx"), "--force")).status,
    ).toBe(2);
  });

  test("one tileset file under two names is one tileset, and takes the edits made through both", async () => {
    const at = folderWith({ ...FILES, "map.tmx": tmx(`${USE}<tileset firstgid="17" source="Set.tsx"/>`) });
    const map = await loadMap(at("map.tmx"), quiet);
    for (const { tileset, firstgid } of map.tilesets) tileset.properties.set(`from ${firstgid}`, true);
    await saveMap(map);
    expect(text(at("set.tsx")).match(/from \d+/g)).toEqual(["from 1", "from 17"]);
    expect(text(at("map.tmx")).match(/\w+\.tsx/g)).toEqual(["set.tsx", "Set.tsx"]);
  });

  test("one file takes no two different tilesets", async () => {
    const at = folderWith(FILES);
    const [map, other] = [await loadMap(at("map.tmx")), await loadMap(at("map.tmx"))];
    map.addTileset(other.tilesets[0].tileset);
    for (const { tileset, firstgid } of map.tilesets) tileset.properties.set(`from ${firstgid}`, true);
    expect((await failure(saveMap(map, undefined, { force: true }))).reason).toContain(
      "Two different things",
    );
    expect(text(at("set.tsx"))).toBe(SET);
  });

  test("an exported layer is not saved over its own map", async () => {
    const at = folderWith(FILES);
    const layer = (await loadMap(at("map.tmx"))).tileLayer("Ground");
    expect((await failure(saveMap(exportLayer(layer), at("map.tmx")))).code).toBe("lossy");
  });

  test("a tileset is not moved onto a file that is there", async () => {
    const at = folderWith({ ...FILES, "taken.tsx": "someone's work" });
    const map = await loadMap(at("map.tmx"));
    map.tilesets[0].tileset.location = at("taken.tsx");
    expect(await failure(saveMap(map))).toMatchObject({ code: "conflict", file: at("taken.tsx") });
  });

  test("a link to a file that is yet to be made stays a link", async () => {
    const at = folderWith(FILES);
    symlinkSync("real.tmx", at("alias.tmx"));
    await saveMap(await loadMap(at("map.tmx")), at("alias.tmx"));
    expect(text(at("real.tmx"))).toContain("<map");
  });
});

describe("paint on a linked layer's copy", () => {
  async function painted() {
    const at = await linked();
    writeFileSync(at("map.tmx"), text(at("map.tmx")).replace("1,1,", "1,9,"));
    return at;
  }

  test.each([
    ["a plain save", () => ({})],
    ["a save that unlinks", () => ({ unlink: true })],
    ["a save after the link is dropped", (map) => void (map.tileLayer("Ground").link = undefined)],
    ["a save of other paint", (map) => map.tileLayer("Ground").set(1, 1, 3)],
  ])("outlives %s", async (_, prepare) => {
    const at = await painted();
    const before = contents(at);
    const map = await loadMap(at("map.tmx"), quiet);
    expect((await failure(saveMap(map, undefined, prepare(map)))).reason).toMatch(/painted.*"Ground"/);
    expect(contents(at)).toEqual(before);
  });

  test("outlives a save of the map that a merge gives", async () => {
    const at = await painted();
    const map = await loadMap(at("map.tmx"), quiet);
    expect((await failure(saveMap(mergeMaps(map, map, map).map))).reason).toContain("painted");
  });

  test("outlives convert, and a save of a map that links to it; unlink keeps it", async () => {
    const at = await painted();
    expect((await inProcess("convert", at("map.tmx"), at("map.tmx"))).status).toBe(1);
    const third = await loadMap(at("source.tmx"));
    const layer = linkLayer(third, (await loadMap(at("map.tmx"), quiet)).tileLayer("Ground"), {
      name: "Far",
    });
    third.location = at("third.tmx");
    layer.set(1, 1, 3);
    expect((await failure(saveMap(third))).file).toBe(at("map.tmx"));
    expect((await inProcess("layer", "unlink", at("map.tmx"), "Ground")).status).toBe(0);
    expect((await loadMap(at("map.tmx"))).layers[0].get(1, 0)).toBe(9);
  });
});

describe("on disk", () => {
  test.each(["map.tmx", "set.tsx"])("a read-only %s is refused, even by force", async (name) => {
    const at = folderWith(FILES);
    const map = editAll(await loadMap(at("map.tmx")));
    chmodSync(at(name), 0o444);
    const before = contents(at);
    expect(await failure(saveMap(map, undefined, { force: true }))).toMatchObject({
      code: "unwritable",
      file: at(name),
      reason: expect.stringContaining("read-only"),
    });
    expect(contents(at)).toEqual(before);
  });

  test.each([0o666, 0o600, 0o775])("the mode %i is kept", async (mode) => {
    const at = folderWith(FILES);
    chmodSync(at("map.tmx"), mode);
    await saveMap(await loadMap(at("map.tmx")));
    expect(statSync(at("map.tmx")).mode & 0o777).toBe(mode);
  });

  test("a file that changes while others are flushed stops them all", async () => {
    const at = folderWith(FILES);
    const writes = await Promise.all(
      ["set.tsx", "map.tmx"].map((name) => planWrite(at(name), Uint8Array.of(1))),
    );
    append(at("map.tmx"));
    const before = contents(at);
    expect(await failure(replaceFiles(writes))).toMatchObject({ code: "conflict", file: at("map.tmx") });
    expect(contents(at)).toEqual(before);
  });

  test("a rename that fails for a moment is tried again", () => {
    // No file on this disk can be made to fail so.
    const scanner = `const fs = require("fs"), { rename } = fs;
      let held = 2;
      fs.rename = (from, to, done) => (held-- > 0 ? done(Object.assign(new Error(), { code: "EPERM" })) : rename(from, to, done));
      process.on("exit", () => console.log(held));`;
    const at = folderWith({ ...FILES, "scanner.cjs": scanner });
    const args = [
      "--require",
      at("scanner.cjs"),
      `${ROOT}dist/cli/main.js`,
      "convert",
      at("map.tmx"),
      at("map.tmj"),
    ];
    expect(spawnSync(process.execPath, args, { encoding: "utf8" })).toMatchObject({
      status: 0,
      stdout: "-1\n",
    });
    expect(text(at("map.tmj"))).toContain("Ground");
  });

  test("a rename that fails for good takes back the files before it, and the save can be made later", async () => {
    const at = folderWith(FILES);
    const map = editAll(await loadMap(at("map.tmx")));
    const before = contents(at);
    const { rename } = stubborn.retry;
    const spy = vi
      .spyOn(stubborn.retry, "rename")
      .mockImplementation(
        (options) => (from, to) =>
          to === at("map.tmx") ? Promise.reject(new Error("EIO")) : rename(options)(from, to),
      );
    onTestFinished(() => spy.mockRestore());
    expect(await failure(saveMap(map))).toMatchObject({ code: "unwritable", file: at("map.tmx") });
    expect(contents(at)).toEqual(before);
    spy.mockRestore();
    await saveMap(map);
    expect(text(at("set.tsx"))).toContain("cost");
  });
});

test.each(["ext:marks.png", ":/marks.png", "//studio/art/marks.png", "\\\\studio\\art\\marks.png"])(
  "the path %s is fetched from nowhere, and is saved as it was",
  async (path) => {
    const property = `<properties><property name="file" type="file" value="${path}"/></properties>`;
    const sheet = `<tileset firstgid="1" tilewidth="16" tileheight="16"><image source="${path}"/></tileset>`;
    const at = folderWith({ "map.tmx": tmx(property + sheet) });
    const warnings = [];
    const map = await loadMap(at("map.tmx"), { onWarning: ({ code }) => warnings.push(code) });
    const saved = new TextDecoder().decode(
      await encodeMap(map, { format: "tmx", location: at("out/deep/map.tmx") }),
    );
    expect([warnings, saved.split(`"${path}"`).length - 1]).toEqual([["unreadable"], 2]);
  },
);

test("a saved game that is put back into layered JSON leaves it its author's keys", async () => {
  const layers = [{ name: "Ground", type: "floor", data: [1] }];
  const json = {
    version: 7,
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 1,
    mapHeight: 1,
    tilesetSrc: "tiles.png",
    layers,
  };
  const at = folderWith({ ...FILES, "map.json": json });
  const map = await loadMap(at("map.json"), quiet);
  updateMap(map, await loadMap(await encodeMap(map, { force: true, ...quiet }), { location: map.location }));
  await saveMap(map);
  expect(JSON.parse(text(at("map.json")))).toMatchObject({ version: 7, layers });
});

test("a canvas that becomes the sheet of a tileset's own file is written beside it", async () => {
  const at = folderWith(FILES);
  const map = await loadMap(at("map.tmx"));
  map.tilesets[0].tileset.setImage(blocks([[RED]], 64));
  await saveMap(map, undefined, quiet);
  const { image } = (await loadMap(at("source.tmx"))).tilesets[0].tileset;
  expect([image.source, image.pixels.width]).toEqual([expect.stringMatching(/^set\.\w{8}\.png$/), 64]);
});
