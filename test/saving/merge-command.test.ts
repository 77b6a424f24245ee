import { copyFileSync, readFileSync, writeFileSync } from "node:fs";
import { loadImage, loadMap, saveMap, Tileset } from "tilewright";
import { mergeMaps } from "tilewright/edit";
import { describe, expect, test } from "vitest";
import { makeCanvas } from "../support/canvas.ts";
import { csvLayer, jsonLayer, TILESET, tmj, tmx } from "../support/files.ts";
import { gitIn } from "../support/git.ts";
import { harbour, listening } from "../support/harbour.ts";
import { inProcess } from "../support/in-process.ts";

const OK = { status: 0, stdout: "", stderr: "" };

async function edit(file, change, to = file) {
  const map = await loadMap(file);
  await change(map, map.tileLayer("Ground"));
  await saveMap(map, to);
}

test("diff says what changed and marks it in a picture", async () => {
  const at = harbour();
  expect(await inProcess("diff", at("harbour.tmx"), at("harbour.v1.twmap"))).toMatchObject(OK);
  await edit(at("harbour.tmx"), (_, ground) => ground.set(4, 3, 0), at("new.tmj"));
  const result = await inProcess(
    "diff",
    at("harbour.tmx"),
    at("new.tmj"),
    "-o",
    at("diff.png"),
    "--scale",
    "2",
  );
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

describe("merge, as git's driver", () => {
  async function branches(name, ours, theirs) {
    const at = harbour();
    const { git, commit, setUp } = gitIn(at());
    await saveMap(await loadMap(at("harbour.tmx")), at(name));
    git("init", "-b", "main");
    setUp();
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

test("merge keeps every line when the files that the map names are out of reach", async () => {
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
  expect(await inProcess("merge", far("far/base"), far("far/ours"), far("far/theirs"))).toMatchObject(OK);
  expect(readFileSync(far("far/ours"), "utf8")).toBe(original.replace(...changes[0]).replace(...changes[1]));
});

test("diff takes a map that was added or deleted", async () => {
  const at = harbour({ empty: "" });
  const added = await inProcess("diff", "/dev/null", at("harbour.tmx"), "-o", at("diff.png"));
  expect(added).toMatchObject({ status: 1, stderr: "" });
  expect(added.stdout).toMatch(/^map: added\n[^]*layer "Ground": added, with \d+ tiles/);
  expect((await inProcess("diff", at("harbour.tmx"), at("empty"))).stdout).toMatch(
    /^map: removed\n[^]*layer "Ground": removed/,
  );
});

test("the JSON of diff and merge has no control characters", async () => {
  const name = "a\x7f\x9b[2J";
  const version = (gid) => tmj({ layers: [jsonLayer([gid, 0, 0, 0], { name })] });
  const at = harbour({ "b.tmj": version(1), "o.tmj": version(2), "t.tmj": version(3) });
  for (const args of [
    ["diff", at("b.tmj")],
    ["merge", at("b.tmj"), at("o.tmj")],
  ]) {
    const { stdout } = await inProcess(...args, at("t.tmj"), "--json");
    expect(stdout).not.toMatch(/[\x7f-\x9f]/);
    expect(JSON.parse(stdout)).toMatchObject([{ layer: name }]);
  }
});

test("paint on a linked layer's copy is still paint after a merge, and a merge of clean copies is clean", async () => {
  const linked = tmx(TILESET + csvLayer("1,1,1,1", 'id="1"'));
  const at = harbour({ "source.tmx": linked, "b.tmx": linked });
  await inProcess("layer", "link", at("b.tmx"), at("source.tmx"));
  const base = readFileSync(at("b.tmx"), "utf8");
  await edit(at("source.tmx"), (_, ground) => ground.set(0, 0, 2));
  await inProcess("convert", at("b.tmx"), at("fresh.tmx"));
  const merged = async (theirs) => {
    writeFileSync(at("t.tmx"), theirs);
    expect(
      await inProcess("merge", at("b.tmx"), at("fresh.tmx"), at("t.tmx"), "-o", at("m.tmx")),
    ).toMatchObject({
      status: 0,
    });
    const [options, warnings] = listening();
    await loadMap(at("m.tmx"), options);
    return [
      (await loadMap(at("m.tmx"), { links: false })).tileLayer("Ground").read().join(),
      warnings.length,
    ];
  };
  expect(await merged(base.replace(/1,1\n<\/data/, "1,3\n</data"))).toEqual(["2,1,1,3", 1]);
  expect(await merged(base.replace('name="Ground"', 'name="Ground" opacity="0.5"'))).toEqual(["2,1,1,1", 0]);
});

test("a merged map is not saved over paint that was not loaded, nor over a file that has changed", async () => {
  const plain = tmx(TILESET + csvLayer("1,1,1,1", 'id="1"'));
  const at = harbour({ "source.tmx": plain, "b.tmx": plain });
  await inProcess("layer", "link", at("b.tmx"), at("source.tmx"));
  const painted = readFileSync(at("b.tmx"), "utf8").replace("1,1", "1,9");
  writeFileSync(at("o.tmx"), painted);
  const [base, ours] = [await loadMap(at("b.tmx")), await loadMap(at("o.tmx"), listening()[0])];
  const { map, conflicts } = mergeMaps(base, ours, base);
  expect(conflicts).toMatchObject([{ layer: "Ground", field: "link" }]);
  await expect(saveMap(map)).rejects.toThrow(/what was painted/);
  writeFileSync(at("b.tmx"), plain);
  await expect(saveMap(mergeMaps(base, base, base).map)).rejects.toMatchObject({ code: "conflict" });
  expect(readFileSync(at("o.tmx"), "utf8")).toBe(painted);
});
