import { existsSync, mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import path from "node:path";
import { loadMap } from "tilewright";
import { describe, expect, test } from "vitest";
import { png } from "../support/files.ts";
import { folderWith } from "../support/folder.ts";
import { gitIn } from "../support/git.ts";
import { cellsOf, layered, repository, sheet, town } from "../support/map-repository.ts";

const BOTH = [{ "town.tmx": town("2,1,1,1") }, { "town.tmx": town("1,3,1,1") }];

describe("setup-git", () => {
  test("keeps the user's lines, names the JSON that is a map and no other, and changes nothing the second time", () => {
    const own = "# Ours\r\n*.png binary";
    const maps = { "levels/my [old] cave.json": layered([1, 1, 1, 1]), "OLD.TMX": town("1,1,1,1") };
    const others = {
      "package.json": "{}",
      "set.json": '{"type":"tileset","tilewidth":16}',
      "broken.json": '{"tilewidth"',
    };
    const { git, setUp, read } = repository({ ".gitattributes": own, ...maps, ...others });
    const before = [read(".gitattributes"), read(".git/config")];
    expect(before[0].startsWith(`${own}\r\n*.tmx merge=tilewright diff=tilewright\r\n`)).toBe(true);
    expect(before[1]).not.toMatch(/npx|npm/);
    const driverOf = (name) => git("check-attr", "merge", name).stdout.trim().split(" ").at(-1);
    expect([...Object.keys(maps), "new/a.tmj", "a.twmap"].map(driverOf)).toEqual(Array(4).fill("tilewright"));
    expect(Object.keys(others).map(driverOf)).toEqual(Array(3).fill("unspecified"));
    expect(setUp().status).toBe(0);
    expect([read(".gitattributes"), read(".git/config")]).toEqual(before);
  });

  test("says so outside a repository", () => {
    const at = folderWith({});
    expect(gitIn(at(), { GIT_CEILING_DIRECTORIES: path.dirname(at()) }).setUp()).toMatchObject({
      status: 1,
      stderr: expect.stringMatching(/^error: .*not a git repository/),
    });
  });

  test("merges in a linked working tree, and after the clone has moved", async () => {
    const { outer, at, git, fork } = repository();
    fork(...BOTH);
    git("worktree", "add", "-b", "other", outer("other tree"));
    expect(gitIn(outer("other tree")).git("merge", "theirs", "-m", "Merge").status).toBe(0);
    renameSync(at(), outer("moved"));
    expect(gitIn(outer("moved")).git("merge", "theirs", "-m", "Merge").status).toBe(0);
    for (const folder of ["other tree", "moved"])
      expect(await cellsOf(outer(`${folder}/town.tmx`))).toBe("2,3,1,1");
  });

  test.each(["the package is not installed", "node is missing", "a side does not parse"])(
    "leaves a file with both sides between markers if %s",
    async (fault) => {
      const { outer, at, git, fork, read } = repository();
      fork(BOTH[0], fault.includes("parse") ? { "town.tmx": town("1,3,1,1").slice(0, -4) } : BOTH[1]);
      if (fault.includes("package")) rmSync(at("my game/node_modules/tilewright"));
      mkdirSync(outer("bin"));
      for (const program of ["git", "cat"]) {
        const folder = process.env.PATH.split(":").find((each) => existsSync(`${each}/${program}`));
        symlinkSync(`${folder}/${program}`, outer(`bin/${program}`));
      }
      const result = gitIn(at(), fault.includes("node") ? { PATH: outer("bin") } : {}).git("merge", "theirs");
      expect([result.status, git("status", "--short").stdout]).toEqual([1, "UU town.tmx\n"]);
      expect(read("town.tmx")).toMatch(
        /^<<<<<<< ours[^]*2,1,1,1[^]*\n=======\n[^]*1,3,1,1[^]*\n>>>>>>> theirs\n$/,
      );
      await expect(loadMap(at("town.tmx"))).rejects.toMatchObject({ name: "TilewrightError" });
      expect(git("diff", "HEAD").stdout).toContain("+<<<<<<< ours");
    },
  );

  test.each([
    ["in different ways is a conflict", "3", 1],
    ["alike is clean", "2", 0],
  ])("a criss-cross merge of branches that settled a cell %s", async (_, cell, status) => {
    const { at, git, fork, change, read } = repository();
    fork({ "town.tmx": town("2,1,1,1") }, { "town.tmx": town("3,1,1,1") });
    git("tag", "first");
    git("merge", "theirs");
    change({ "town.tmx": town("2,5,1,1") });
    git("checkout", "theirs");
    git("merge", "first");
    change({ "town.tmx": town(`${cell},1,1,6`) });
    git("checkout", "main");
    const result = git("merge", "theirs", "-m", "Merge");
    expect([result.status, result.stdout.includes('conflict: layer "Ground", cell (0, 0)')]).toEqual([
      status,
      status === 1,
    ]);
    expect(await cellsOf(at("town.tmx"))).toMatch(/,5,1,6$/);
    expect(read("town.tmx")).not.toContain("tilewright:");
  });

  test("git diff shows the rows and values that changed, and nothing for gids that were renumbered", () => {
    const { git, write, change } = repository({ "maps/town.tmx": town("1,1,1,1", { "../a": 1 }) });
    write({
      "maps/town.tmx": town("11,11,11,2147483660", { "../a": 11 }).replace("<layer", '<layer mood="calm"'),
    });
    expect(
      git("diff", "-U0")
        .stdout.split("\n")
        .filter((line) => /^[+-]\w/.test(line)),
    ).toEqual([
      '+layer "Ground", mood: "calm"',
      '-layer "Ground", from (0, 1): a:0 0',
      '+layer "Ground", from (0, 1): a:0 1h',
    ]);
    change({ "new.tmx": town("0,2,0,0") });
    expect(git("show", "new.tmx").stdout).toContain('+layer "Ground", from (0, 0): . a:1\n');
  });
});

describe("each version is read with the tilesets of its own commit", () => {
  const widened = { ...sheet("a", 5), "town.tmx": town("6,21,0,0", { a: 1, b: 21 }) };
  const painted = { "town.tmx": town("5,17,9,18", { a: 1, b: 17 }) };

  test.each([
    ["merge", widened, painted],
    ["merge", painted, widened],
    ["rebase", widened, painted],
    ["rebase", painted, widened],
  ])(
    "so a %s carries paint into a sheet that one side widened in its .tsx (%#)",
    async (command, ours, theirs) => {
      const { at, git, fork } = repository({ ...sheet("b"), "town.tmx": town("5,17,0,0", { a: 1, b: 17 }) });
      fork(ours, theirs);
      expect(git(command, "theirs").status).toBe(0);
      expect(await cellsOf(at("town.tmx"))).toBe("6,21,11,22");
    },
  );

  test("so a merge of layered JSON, which states no size, does too", async () => {
    const { at, git, fork } = repository({ "town.json": layered([5, 0, 0, 0]) });
    fork(
      { "town.json": layered([5, 9, 0, 0]) },
      { "a.png": png(80, 64), "town.json": layered([6, 0, 0, 5]) },
    );
    expect(git("merge", "theirs").status).toBe(0);
    expect(await cellsOf(at("town.json"))).toBe("6,11,0,5");
  });

  test("so the tilesets that they added get just the room that they need", async () => {
    const { at, git, fork } = repository();
    fork(
      { ...sheet("b"), "town.tmx": town("17,1,1,1", { a: 1, b: 17 }) },
      { ...sheet("c", 6), ...sheet("d"), "town.tmx": town("1,17,41,1", { a: 1, c: 17, d: 41 }) },
    );
    expect(git("merge", "theirs").status).toBe(0);
    expect(await cellsOf(at("town.tmx"))).toBe("17,33,57,1");
  });
});

test("a map that both sides added has the work of both, and a conflict where they differ", async () => {
  const { at, git, fork } = repository({});
  fork(
    { "town.tmx": town("2,1,0,0").replace("<layer", '<layer opacity="0.5"') },
    { "town.tmx": town("0,1,0,3") },
  );
  expect(git("merge", "theirs")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("opacity: ours has 0.5 and theirs 1"),
  });
  expect(await cellsOf(at("town.tmx"))).toBe("2,1,0,3");
});
