import { spawnSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { loadImage, loadMap, loadWorld, saveMap, Tileset } from "tilewright";
import { describe, expect, test } from "vitest";
import { makeCanvas } from "../support/canvas.ts";
import { ROOT, tilewright } from "../support/command.ts";
import { png } from "../support/files.ts";
import { harbour } from "../support/harbour.ts";

const OK = { status: 0, stdout: "", stderr: "" };
const lines = ({ stdout }) => stdout.trim().split("\n");
const replaceIn = (file, from, to) => writeFileSync(file, readFileSync(file, "utf8").replace(from, to));

async function edit(file, change, to = file) {
  const map = await loadMap(file);
  await change(map, map.tileLayer("Ground"));
  await saveMap(map, to);
}

describe("convert", () => {
  test("goes by the extension, in any case, and loses nothing", () => {
    const at = harbour();
    const names = ["harbour.tmx", "a/b.TWMAP", "c.tmj", "d.json", "e.tmx"];
    for (let step = 1; step < names.length; step++)
      expect(tilewright("convert", at(names[step - 1]), at(names[step]))).toMatchObject(OK);
    expect(readFileSync(at("e.tmx"))).toEqual(readFileSync(at("harbour.tmx")));
  });

  test("refuses what would lose something, unless forced", () => {
    const at = harbour();
    const call = ["convert", at("harbour.tmx"), at("flat.json"), "--format", "layered"];
    expect(tilewright(...call)).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/can't hold .*--force/),
    });
    expect(existsSync(at("flat.json"))).toBe(false);
    expect(tilewright(...call, "--force")).toMatchObject({
      status: 0,
      stderr: expect.stringContaining("warning:"),
    });
    expect(tilewright("convert", at("harbour.tmx"), at("out.png")).status).toBe(2);
  });

  test("takes one LDtk level, or a whole project or world to a Tiled world", async () => {
    const at = harbour();
    expect(tilewright("convert", at("caves.ldtk"), at("one.tmx"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('"One", "Two"'),
    });
    expect(tilewright("convert", at("caves.ldtk"), at("two.tmx"), "--level", "Two")).toMatchObject(OK);
    for (const name of ["caves.ldtk", "coast.world"]) {
      expect(tilewright("convert", at(name), at("out/all.world"), "--format", "twmap")).toMatchObject(OK);
      const places = async (file) =>
        (await loadWorld(at(file))).entries.map(({ x, y, width, height }) => [x, y, width, height]);
      expect(await places("out/all.world")).toEqual(await places(name));
    }
    for (const name of ["out/all.world", "coast.world"])
      tilewright("render", at(name), "-o", at(`${name}.png`));
    expect(readFileSync(at("out/all.world.png"))).toEqual(readFileSync(at("coast.world.png")));
  });
});

describe("check", () => {
  test("passes sound files of every kind", () => {
    const names = ["harbour.tmx", "reef.tmj", "night.json", "harbour.v1.twmap", "coast.world", "caves.ldtk"];
    expect(tilewright("check", ...names.map(harbour()))).toMatchObject({
      status: 0,
      stdout: "",
      stderr: "No problems in 6 files.\n",
    });
  });

  test("lists every problem at once", () => {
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
    const result = tilewright("check", at("bad.tmx"), at("harbour.tmx"), "--json");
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
        /^path-case: .*Tiles.tsx/,
        /^syntax: Not valid XML/,
        /^unknown-tile: In layer "Ground", 2 cells \(4..5, 0\): tile ids 98, 99 are outside/,
      ].map((pattern) => expect.stringMatching(pattern)),
    );
  });

  test("goes on past a world's missing map", () => {
    const at = harbour();
    rmSync(at("harbour.tmx"));
    replaceIn(at("bay_0_1.tmx"), 'gid="2"', 'gid="99"');
    expect(lines(tilewright("check", at("coast.world"))).join("\n")).toMatch(
      /the map "harbour.tmx"[^]*bay_0_1.tmx.*tile id 99/,
    );
  });
});

describe("layer", () => {
  test("exports, imports, links and unlinks", async () => {
    const at = harbour();
    const corner = async () => (await loadMap(at("harbour.tmx"))).tileLayer("Ground").get(0, 0);
    expect(tilewright("layer", "export", at("harbour.tmx"), "Ground", "-o", at("terrain.tmj"))).toMatchObject(
      OK,
    );
    expect(
      tilewright("layer", "import", at("reef.tmj"), at("terrain.tmj"), "--index", "0", "--name", "Sand"),
    ).toMatchObject(OK);
    expect((await loadMap(at("reef.tmj"))).layers[0]).toMatchObject({ name: "Sand", link: undefined });

    expect(tilewright("layer", "link", at("harbour.tmx"), at("terrain.tmj"))).toMatchObject(OK);
    await edit(at("terrain.tmj"), (_, ground) => ground.set(0, 0, 7));
    expect(await corner()).toBe(7);
    expect(
      tilewright("layer", "link", at("terrain.tmj"), at("harbour.tmx"), "--layer", "Ground"),
    ).toMatchObject({ status: 1, stderr: expect.stringContaining("back to itself") });

    expect(tilewright("layer", "unlink", at("harbour.tmx"), "Ground")).toMatchObject(OK);
    await edit(at("terrain.tmj"), (_, ground) => ground.set(0, 0, 8));
    expect(await corner()).toBe(7);
    expect(tilewright("layer", "link", at("harbour.tmx"), at("terrain.tmj"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining("--replace"),
    });
    expect(tilewright("layer", "import", at("harbour.tmx"), at("terrain.tmj"), "--replace")).toMatchObject(
      OK,
    );
    expect([await corner(), (await loadMap(at("harbour.tmx"))).layers.map(({ name }) => name)]).toEqual([
      8,
      ["Sky", "Ground", "Upper", "Collision"],
    ]);
  });

  test("names the layers that there are", () => {
    const at = harbour();
    expect(tilewright("layer", "import", at("reef.tmj"), at("harbour.tmx"))).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('--layer. It has: "Sky", "Ground"'),
    });
  });
});

test("diff says what changed and marks it in a picture", async () => {
  const at = harbour();
  expect(tilewright("diff", at("harbour.tmx"), at("harbour.v1.twmap"))).toMatchObject(OK);
  await edit(at("harbour.tmx"), (_, ground) => ground.set(4, 3, 0), at("new.tmj"));
  const result = tilewright("diff", at("harbour.tmx"), at("new.tmj"), "-o", at("diff.png"), "--scale", "2");
  expect(result).toMatchObject({ status: 1, stdout: 'layer "Ground", cell (4, 3): removed\n' });

  const { width, height, pixels } = await loadImage(at("diff.png"));
  const context = makeCanvas(width, height).getContext("2d");
  context.drawImage(pixels, 0, 0);
  const pixel = (x, y) => [...context.getImageData(x, y, 1, 1).data];
  expect(width).toBe(2 * 96 + 8);
  expect(pixel(104 + 88, 60)).toEqual(pixel(88, 60));
  // The left one still has the tile, which is purple there and in the row above.
  expect(pixel(72, 62)[0] - pixel(72, 46)[0]).toBeGreaterThan(20);
});

describe("merge, as git's driver set up by the lines in the docs", () => {
  async function branches(name, ours, theirs) {
    const at = harbour();
    const git = (...args) =>
      spawnSync(
        "git",
        ["-c", "user.name=A", "-c", "user.email=a@example.com", "-c", "commit.gpgsign=false", ...args],
        { cwd: at(), encoding: "utf8" },
      );
    const commit = () => [git("add", "-A"), git("commit", "-m", "Change")];
    const docs = readFileSync(`${ROOT}docs/teams.md`, "utf8");
    const driver = /git config merge.tilewright.driver "(.*)"/.exec(docs)[1];
    writeFileSync(at(".gitattributes"), /```gitattributes\n([^`]*)```/.exec(docs)[1]);
    await saveMap(await loadMap(at("harbour.tmx")), at(name));
    git("init", "-b", "main");
    git(
      "config",
      "merge.tilewright.driver",
      driver.replace("npx tilewright", `"${process.execPath}" "${ROOT}dist/cli/main.js"`),
    );
    commit();
    git("checkout", "-b", "theirs");
    await edit(at(name), (map, ground) => theirs(map, ground, at));
    commit();
    git("checkout", "main");
    await edit(at(name), (map, ground) => ours(map, ground, at));
    commit();
    return { result: git("merge", "theirs", "-m", "Merge"), map: await loadMap(at(name)), git };
  }

  const build = (name, col) => async (map, ground, at) => {
    copyFileSync(at("tiles.png"), at(`${name}.png`));
    const tileset = new Tileset({ name, image: await loadImage(at(`${name}.png`)), tileWidth: 8 });
    tileset.location = at(`${name}.tsx`);
    ground.set(col, 0, map.addTileset(tileset) + 3);
    map.objectLayer("Things").addObject({ name });
  };

  test.each(["maps/port.tmx", "maps/port.tmj", "port.twmap"])(
    "merges %s where both added a tileset and an object, and drew in one row",
    async (name) => {
      const { result, map, git } = await branches(name, build("cave", 0), build("sea", 1));
      expect([result.status, git("status", "--short").stdout]).toEqual([0, ""]);
      const tiles = [0, 1].map((col) => map.resolve(map.tileLayer("Ground").get(col, 0)));
      expect(tiles.map(({ tileset, id }) => `${tileset.name} ${id} ${tileset.image.width}`)).toEqual([
        "cave 3 32",
        "sea 3 32",
      ]);
      expect(
        map
          .objectLayer("Things")
          .objects.slice(-2)
          .map((object) => `${object.id} ${object.name}`),
      ).toEqual(["10 cave", "11 sea"]);
    },
  );

  test("stops at a real conflict, with a file that opens", async () => {
    const { result, map, git } = await branches(
      "maps/port.tmx",
      (_, ground) => ground.set(2, 1, 9),
      (_, ground) => ground.fill(10, { col: 2, row: 1, width: 2, height: 1 }),
    );
    expect([result.status, git("status", "--short").stdout]).toEqual([1, "UU maps/port.tmx\n"]);
    expect(result.stdout).toContain('conflict: layer "Ground", cell (2, 1): changed by both sides');
    expect([...map.tileLayer("Ground").read({ col: 2, row: 1, width: 2, height: 1 })]).toEqual([9, 10]);
  });
});

test("merge keeps every line when the files that the map names are out of reach", () => {
  const at = harbour();
  const original = readFileSync(at("harbour.tmx"), "utf8");
  const changes = [
    ["1,1,2,2,3,3,", "4,1,2,2,3,3,"],
    ['x="16" y="16"', 'x="17" y="16"'],
  ];
  const far = harbour({
    "far/base": original,
    "far/ours": original.replace(...changes[0]),
    "far/theirs": original.replace(...changes[1]),
  });
  expect(tilewright("merge", far("far/base"), far("far/ours"), far("far/theirs"))).toMatchObject(OK);
  expect(readFileSync(far("far/ours"), "utf8")).toBe(original.replace(...changes[0]).replace(...changes[1]));
});

test("a world replaces only its own maps, and a project of several levels is not compared by its first", () => {
  const at = harbour();
  const convert = (name) => tilewright("convert", at("caves.ldtk"), at(`out/${name}.world`));
  expect([convert("a").status, convert("a").status]).toEqual([0, 0]);
  expect(convert("b")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("Its maps would replace"),
  });
  expect(tilewright("diff", at("caves.ldtk"), at("caves.ldtk")).stderr).toContain(
    "Pick a level with --level",
  );
});
