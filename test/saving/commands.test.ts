import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { loadMap, loadWorld, saveMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { png } from "../support/files.ts";
import { harbour } from "../support/harbour.ts";
import { inProcess } from "../support/in-process.ts";

const OK = { status: 0, stdout: "", stderr: "" };
const lines = ({ stdout }) => stdout.trim().split("\n");
const replaceIn = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

async function edit(file, change, to = file) {
  const map = await loadMap(file);
  await change(map, map.tileLayer("Ground"));
  await saveMap(map, to);
}

describe("convert", () => {
  test("goes by the extension, in any case, and loses nothing", async () => {
    const at = harbour();
    const names = ["harbour.tmx", "a/b.TWMAP", "c.tmj", "d.json", "e.tmx"];
    for (let step = 1; step < names.length; step++)
      expect(await inProcess("convert", at(names[step - 1]), at(names[step]))).toMatchObject(OK);
    expect(readFileSync(at("e.tmx"))).toEqual(readFileSync(at("harbour.tmx")));
  });

  test("refuses what would lose something, unless forced", async () => {
    const at = harbour();
    const call = ["convert", at("harbour.tmx"), at("flat.json"), "--format", "layered"];
    expect(await inProcess(...call)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/can't hold .*--force/),
    });
    expect(existsSync(at("flat.json"))).toBe(false);
    expect(await inProcess(...call, "--force")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("warning:"),
    });
    expect((await inProcess("convert", at("harbour.tmx"), at("out.png"))).status).toBe(2);
  });

  test("takes one LDtk level, or a whole project or world to a Tiled world", async () => {
    const at = harbour();
    expect(await inProcess("convert", at("caves.ldtk"), at("one.tmx"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"One", "Two"'),
    });
    expect(await inProcess("convert", at("caves.ldtk"), at("two.tmx"), "--level", "Two")).toMatchObject(OK);
    for (const name of ["caves.ldtk", "coast.world"]) {
      expect(await inProcess("convert", at(name), at("out/all.world"), "--format", "twmap")).toMatchObject(
        OK,
      );
      const places = async (file) =>
        (await loadWorld(at(file))).entries.map(({ x, y, width, height }) => [x, y, width, height]);
      expect(await places("out/all.world")).toEqual(await places(name));
    }
    for (const name of ["out/all.world", "coast.world"])
      await inProcess("render", at(name), "-o", at(`${name}.png`));
    expect(readFileSync(at("out/all.world.png"))).toEqual(readFileSync(at("coast.world.png")));
  });
});

describe("check", () => {
  test("passes sound files of every kind", async () => {
    const names = ["harbour.tmx", "reef.tmj", "night.json", "harbour.v1.twmap", "coast.world", "caves.ldtk"];
    expect(await inProcess("check", ...names.map(harbour()))).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "No problems in 6 files.\n",
    });
  });

  test("lists every problem at once", async () => {
    const at = harbour({ "tiles.png": png(32, 40), "bad.tmx": "<map" });
    rmSync(at("sign.tj"));
    rmSync(at("crate.tx"));
    renameSync(at("tiles.tsx"), at("Tiles.tsx"));
    for (const [from, to] of [
      ["1,1,2,2,3,3,", "1,1,2,2,98,99,"],
      ['name="start" type="object" value="1"', 'name="start" type="object" value="77"'],
      ['type="file" value="tiles.png"', 'type="file" value="song.ogg"'],
      ['<object id="5"', '<object id="4"'],
      [
        'name="tilewright:marks"',
        'name="tilewright:link" value="gone.tmx"/><property name="tilewright:marks"',
      ],
    ])
      replaceIn(at("harbour.tmx"), from, to);
    const result = await inProcess("check", at("bad.tmx"), at("harbour.tmx"), "--json");
    expect(result.status).toBe(1);
    expect(
      JSON.parse(result.stdout)
        .map(({ code, reason }) => `${code}: ${reason}`)
        .toSorted(),
    ).toEqual(
      [
        /^image-resized: .*"tiles.png" was 32x32 pixels when it was saved, and is now 32x40/,
        /^invalid: .*object 4: its id is also another object's/,
        /^link: Layer "Collision" uses its own copy.*"gone.tmx"/,
        /^not-found: Can't read the template "crate.tx"/,
        /^not-found: Can't read the template "sign.tj"/,
        /^not-found: .*property "sheet": the file "song.ogg" does not exist/,
        /^not-found: .*property "start": it refers to object 77/,
        /^overlap: The gids of tileset "tiles" run into those of "props"/,
        /^path-case: .*Tiles.tsx/,
        /^syntax: Not valid XML/,
        /^unknown-tile: In layer "Ground", 2 cells \(4..5, 0\): tile ids 98, 99 are outside/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("goes on past a world's missing map", async () => {
    const at = harbour();
    rmSync(at("harbour.tmx"));
    replaceIn(at("bay_0_1.tmx"), 'gid="2"', 'gid="99"');
    expect(lines(await inProcess("check", at("coast.world"))).join("\n")).toMatch(
      /the map "harbour.tmx"[^]*bay_0_1.tmx.*tile id 99/,
    );
  });
});

describe("layer", () => {
  test("exports, imports, links and unlinks", async () => {
    const at = harbour();
    const corner = async () => (await loadMap(at("harbour.tmx"))).tileLayer("Ground").get(0, 0);
    expect(
      await inProcess("layer", "export", at("harbour.tmx"), "Ground", "-o", at("terrain.tmj")),
    ).toMatchObject(OK);
    expect(
      await inProcess("layer", "import", at("reef.tmj"), at("terrain.tmj"), "--index", "0", "--name", "Sand"),
    ).toMatchObject(OK);
    expect((await loadMap(at("reef.tmj"))).layers[0]).toMatchObject({ name: "Sand", link: undefined });

    expect(await inProcess("layer", "link", at("harbour.tmx"), at("terrain.tmj"))).toMatchObject(OK);
    await edit(at("terrain.tmj"), (_, ground) => ground.set(0, 0, 7));
    expect(await corner()).toBe(7);
    expect(
      await inProcess("layer", "link", at("terrain.tmj"), at("harbour.tmx"), "--layer", "Ground"),
    ).toMatchObject({ status: 1, stderr: expect.stringContaining("back to itself") });

    expect(await inProcess("layer", "unlink", at("harbour.tmx"), "Ground")).toMatchObject(OK);
    await edit(at("terrain.tmj"), (_, ground) => ground.set(0, 0, 8));
    expect(await corner()).toBe(7);
    expect(await inProcess("layer", "link", at("harbour.tmx"), at("terrain.tmj"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--replace"),
    });
    expect(
      await inProcess("layer", "import", at("harbour.tmx"), at("terrain.tmj"), "--replace"),
    ).toMatchObject(OK);
    expect([await corner(), (await loadMap(at("harbour.tmx"))).layers.map(({ name }) => name)]).toEqual([
      8,
      ["Sky", "Ground", "Upper", "Collision"],
    ]);
  });

  test("names the layers that there are", async () => {
    const at = harbour();
    expect(await inProcess("layer", "import", at("reef.tmj"), at("harbour.tmx"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--layer. It has: "Sky", "Ground"'),
    });
  });
});

test("a world replaces only its own maps, and a project of several levels is not compared by its first", async () => {
  const at = harbour();
  const convert = (name) => inProcess("convert", at("caves.ldtk"), at(`out/${name}.world`));
  expect([(await convert("a")).status, (await convert("a")).status]).toEqual([0, 0]);
  expect(await convert("b")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Its maps would replace"),
  });
  expect((await inProcess("diff", at("caves.ldtk"), at("caves.ldtk"))).stderr).toContain(
    "Pick a level with --level",
  );
});
