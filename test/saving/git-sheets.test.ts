import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { cellsOf, repository, sheet, town, tsx } from "../support/map-repository.ts";

const BASE = { "town.tmx": town("5,6,0,0") };
const WIDE = { ...sheet("a", 6), "town.tmx": town("7,8,0,0") };
const PAINT = { "town.tmx": town("5,6,0,10") };
const BOTH = "7,8,0,14";
const withData = (columns, data) => tsx("a", columns).replace("</tileset>", `\n\n\n\n${data}\n</tileset>`);

/** One repository for several merges. Each starts from the first commit, and has a branch `theirs` of its own. */
function trials(files) {
  const repo = repository(files);
  const { git, change } = repo;
  git("tag", "start");
  const start = (theirs, ours) => {
    git("reset", "--hard");
    git("checkout", "-B", "theirs", "start");
    change(theirs);
    git("checkout", "-B", "main", "start");
    if (ours) change(ours);
  };
  return { ...repo, start };
}

test("a widened sheet that is in no commit yet is read from where git keeps it", async () => {
  const { at, git, start, write } = trials(BASE);
  for (const command of ["checkout -m", "merge --autostash", "rebase --autostash"]) {
    start(PAINT);
    write(WIDE);
    expect([command, git(...command.split(" "), "theirs").status, await cellsOf(at("town.tmx"))]).toEqual([
      command,
      0,
      BOTH,
    ]);
  }
});

test("a patch whose commit is unknown is a conflict once the sheet has had two widths", async () => {
  const { outer, at, git, start } = trials(BASE);
  start(PAINT, { "town.tmx": town("1,6,0,0") });
  writeFileSync(
    outer("patch"),
    git("format-patch", "-1", "theirs", "--stdout").stdout.replace("0,10<", "0,11<"),
  );
  expect([git("am", "-3", outer("patch")).status, await cellsOf(at("town.tmx"))]).toEqual([0, "1,6,0,11"]);
  start(PAINT, WIDE);
  expect(git("am", "-3", outer("patch"))).toMatchObject({
    status: 128,
    stdout: expect.stringContaining("which version of its sheet theirs was made with"),
  });
});

test("a map that was renamed or moved is read where it lay, and its paths follow", async () => {
  // Git sees a rename only in a file that is mostly the same.
  const long = (text) => text.replace("</map>", `${"<!-- The same in each version -->\n".repeat(60)}</map>`);
  const map = (...args) => long(town(...args));
  const { at, git, start, read } = trials({
    "d/town.tmx": map("5,6,0,0"),
    "d/a.tsx": tsx("a"),
    "d/a.png": sheet("a")["a.png"],
  });
  const folder = (name, columns) => ({
    [`${name}/a.tsx`]: tsx("a", columns),
    [`${name}/a.png`]: sheet("a", columns)["a.png"],
  });
  const gone = { "d/town.tmx": null, "d/a.tsx": null, "d/a.png": null };
  const painted = { "d/town.tmx": map("5,6,0,10") };
  const cases = [
    [
      { "d/town.tmx": null, "d/city.tmx": map("5,6,0,10") },
      { ...folder("d", 6), "d/town.tmx": map("7,8,0,0") },
      "cherry-pick",
      "d/city.tmx",
      BOTH,
    ],
    [painted, { ...gone, ...folder("w", 6), "w/town.tmx": map("7,8,0,0") }, "merge", "w/town.tmx", BOTH],
    [
      { ...gone, ...folder("w", 4), "w/town.tmx": map("5,6,1,0") },
      painted,
      "merge",
      "w/town.tmx",
      "5,6,1,10",
    ],
  ];
  for (const [theirs, ours, command, file, cells] of cases) {
    start(theirs, ours);
    expect([git(command, "theirs").status, await cellsOf(at(file))]).toEqual([0, cells]);
    expect(read(file)).toContain('source="a.tsx"');
  }

  const added = `<imagelayer id="2" name="Sky"><image source="lost.png"/></imagelayer>
    <objectgroup id="3"><object id="1" template="c.tx"><properties><property name="song" type="file" value="s.ogg"/></properties></object></objectgroup>`;
  start(
    {
      "d/c.tx": "<template><object/></template>",
      "d/town.tmx": map("5,6,0,17", { a: 1, "../a": 17 }).replace("</layer>", `</layer>${added}`),
    },
    { "d/town.tmx": null, "d/e/town.tmx": map("5,6,0,0", { "../a": 1 }) },
  );
  expect(git("merge", "theirs").status).toBe(0);
  for (const file of ["a.tsx", "../a.tsx", "lost.png", "c.tx", "s.ogg"])
    expect(read("d/e/town.tmx")).toContain(`"../${file}"`);
});

test("a tileset's own file keeps data on its picture, and otherwise merges as text", () => {
  const first = '<!-- Ours -->\n<tile id="0" type="grass"/>';
  const lava = { "a.tsx": withData(4, `${first}\n<tile id="9" type="lava"/>`) };
  const { git, start, read, write, setUp } = trials({
    "a.tsx": withData(4, first),
    "app.tsx": "export const a = <tileset/>;",
  });
  expect(read(".gitattributes").match(/^.*tsx.*$/gm)).toEqual(["/a.tsx merge=tilewright-tileset"]);
  const recut = (columns) => ({ ...sheet("a", columns), "a.tsx": withData(columns, first) });

  start(recut(6), lava);
  expect(git("merge", "theirs").status).toBe(0);
  expect(read("a.tsx")).toMatch(/columns="6"[^]*width="96"[^]*id="13" type="lava"/);

  start(lava, recut(1));
  expect(git("merge", "theirs")).toMatchObject({
    status: 1,
    stdout: expect.stringContaining("cut it off the sheet"),
  });

  start(lava, { "a.tsx": withData(4, first).replace('name="a"', 'name="b"') });
  expect([git("merge", "theirs").status, read("a.tsx")]).toEqual([
    0,
    lava["a.tsx"].replace('name="a"', 'name="b"'),
  ]);

  start(lava, { ...recut(6), ".gitattributes": "" });
  expect(git("merge", "theirs")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("merged as text"),
  });

  write({ ".git/hooks/post-rewrite": "#!/bin/sh\nmine\n" });
  expect(setUp().stdout).toMatch(/add this to post-rewrite:\n.*tilewright\.checkMerge/);
  expect(read(".git/hooks/post-rewrite")).toBe("#!/bin/sh\nmine\n");
});

test("the hooks name the files that only one side changed, if a widened sheet moves their tiles", () => {
  const { git, start } = trials(BASE);
  const safe = { "row.tmx": town("1,4,0,0") };
  const template = '<template><tileset firstgid="1" source="a.tsx"/><object gid="10"/></template>';
  const named = ({ stderr }) => stderr.match(/(?<=conflict: )\S+(?=: tileset "a" now has 6)/g);

  start({ ...safe, "new.tmx": town("5,0,0,0"), "c.tx": template }, WIDE);
  const merge = git("merge", "theirs");
  expect([merge.status, named(merge)]).toEqual([1, ["c.tx", "new.tmx"]]);
  git("merge", "--abort");
  expect(named(git("rebase", "theirs"))).toEqual(["c.tx", "new.tmx"]);

  start(safe, WIDE);
  expect(git("merge", "theirs").status).toBe(0);
});

test("a criss-cross merge counts its base's tiles by the ancestor that widened the sheet", async () => {
  const { at, git, start, change } = trials(BASE);
  start(WIDE, PAINT);
  git("tag", "first");
  git("merge", "theirs");
  change({ "town.tmx": town("19,8,0,14") });
  git("checkout", "theirs");
  git("merge", "first");
  change({ "town.tmx": town("7,8,20,14") });
  expect([git("merge", "main").status, await cellsOf(at("town.tmx"))]).toEqual([0, "19,8,20,14"]);
});
