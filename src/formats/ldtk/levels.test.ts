import { expect, test } from "vitest";
import { field, intGrid, level, project, tile, tiles } from "../../../test/fixtures/ldtk/build.ts";
import { failure, load, png, readerOf } from "../../../test/support/files.ts";
import { Loading } from "../../io/loading.ts";
import { webPlatform } from "../../io/web-platform.ts";
import { Source } from "../source.ts";
import { readLdtkLevel } from "./read.ts";
import { planLdtkWorlds } from "./worlds.ts";

const worlds = project([], {
  levels: [],
  worlds: [
    {
      identifier: "Day",
      worldLayout: "LinearHorizontal",
      levels: [level("Start"), level("Hill", [], { pxWid: 100 }), level("End")],
    },
    {
      identifier: "Night",
      worldLayout: "LinearVertical",
      levels: [level("Start", [], { iid: "n" }), level("Pit")],
    },
    {
      identifier: "Cave",
      worldLayout: "GridVania",
      levels: [
        level("Deep", [], {
          worldX: -256,
          worldY: 512,
          worldDepth: -1,
          __neighbours: [{ dir: "n", levelIid: "iid-Pit" }],
        }),
      ],
    },
  ],
});

function sourceOf(json) {
  const read = readerOf({ "tiles.png": png(64, 64) });
  return new Source(
    json,
    "a.ldtk",
    new Loading(webPlatform, "a.ldtk", { read, decodeImages: false }).context,
  );
}

test.each([
  [undefined, "iid-Start"],
  ["Hill", "iid-Hill"],
  ["n", "n"],
  ["Night/Start", "n"],
])("the level %s is %s", async (wanted, iid) => {
  const { map } = await load({ "a.ldtk": worlds }, { level: wanted });
  expect(map.properties.get("ldtk:iid")).toBe(iid);
});

test("a name that is unknown, or that two levels have, is answered with the choices", async () => {
  const unknown = await failure({ "a.ldtk": worlds }, { level: "hill" });
  expect(unknown).toMatchObject({ code: "not-found", file: "a.ldtk" });
  expect(unknown.reason).toContain('"Day/Start", "Day/Hill"');
  expect((await failure({ "a.ldtk": worlds }, { level: "Start" })).reason).toContain(
    '"Day/Start", "Night/Start"',
  );
});

test("linear worlds are laid edge to edge, and others keep their positions", () => {
  const plans = planLdtkWorlds(sourceOf(worlds));
  expect(plans.map(({ name, maps }) => [name, maps.map(({ x, y }) => `${x},${y}`)])).toEqual([
    ["Day", ["0,0", "64,0", "164,0"]],
    ["Night", ["0,0", "0,32"]],
    ["Cave", ["-256,512"]],
  ]);
  expect(plans[2].maps).toEqual([
    { name: "Deep", id: "iid-Deep", x: -256, y: 512, width: 64, height: 32, depth: -1 },
  ]);
});

test("a level lies at the origin, and tells its place in its properties", async () => {
  const { map } = await load({ "a.ldtk": worlds }, { level: "Deep" });
  expect(map).toMatchObject({ x: 0, y: 0, format: "ldtk", width: 4, height: 2 });
  expect(map.properties.toJSON()).toMatchObject({
    "ldtk:world": "Cave",
    "ldtk:worldX": -256,
    "ldtk:worldY": 512,
    "ldtk:worldDepth": -1,
    "ldtk:neighbours": [{ dir: "n", iid: "iid-Pit", identifier: "Pit" }],
  });
});

test("levels share their tilesets", async () => {
  const layers = [tiles("Art", [tile(0, 0)]), intGrid("Collisions", Array(8).fill(1), ["dirt"])];
  const source = sourceOf(project(layers, { levels: [level("A", layers), level("B", layers)] }));
  const [a, b] = await Promise.all(["A", "B"].map((name) => readLdtkLevel(source, name)));
  expect(a.tilesets.map(({ tileset }, index) => tileset === b.tilesets[index].tileset)).toEqual([true, true]);
});

test("a level's own file is read only when asked for, and its paths start from the project", async () => {
  const layers = [tiles("Art", [tile(16, 0)])];
  const outside = (name) => level(name, [], { layerInstances: null, externalRelPath: `a/${name}.ldtkl` });
  const content = level("A", layers, {
    bgRelPath: "sky.png",
    __bgPos: { topLeftPx: [0, 0], scale: [1, 1], cropRect: [0, 0, 8, 8] },
    fieldInstances: [field("song", "FilePath", "a.ogg")],
  });
  const files = {
    "maps/a.ldtk": project(layers, { levels: [outside("A"), outside("B")] }),
    "maps/a/A.ldtkl": content,
    "maps/sky.png": png(8, 8),
    "maps/tiles.png": png(64, 64),
  };
  const { map, warnings } = await load(files);
  expect(warnings).toEqual([]);
  expect(map.tileLayer("Art").get(1, 0)).toBe(1);
  expect(map.properties.getTyped("song").location).toBe("maps/a.ogg");
  expect(await failure(files, { level: "B" })).toMatchObject({
    code: "not-found",
    path: "levels[1].externalRelPath",
  });
});

test("a level's file, opened alone, points to its project", async () => {
  const error = await failure({ "A.ldtkl": { __header__: {}, ...level("A") } });
  expect(error.reason).toMatch(/Open the \.ldtk file.*"A"/);
});

test("an old project names levels by uid, and lists only the cells that hold a value", async () => {
  const layers = [
    intGrid("Collisions", undefined, [], {
      intGrid: [{ coordId: 5, v: 1 }],
      def: { intGridValues: [{}, { identifier: "mud" }] },
    }),
  ];
  const levels = [
    level("A", [], { iid: undefined, uid: 3 }),
    level("B", layers, { iid: undefined, uid: 7, __neighbours: [{ dir: "w", levelUid: 3 }] }),
  ];
  const { map } = await load({ "a.ldtk": project(layers, { levels }) }, { level: "7" });
  expect(map.tileLayer("Collisions").get(1, 1)).toBe(2);
  expect(map.tilesets[0].tileset.tile(1).className).toBe("mud");
  expect(map.properties.get("ldtk:neighbours")).toEqual([{ dir: "w", iid: "3", identifier: "A" }]);
});
