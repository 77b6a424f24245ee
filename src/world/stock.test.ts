import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { loadWorld, saveMap } from "tilewright";
import { createCollision } from "tilewright/collision";
import { EditHistory } from "tilewright/edit";
import { expect, onTestFinished, test, vi } from "vitest";
import { blocks, RED } from "../../test/support/canvas.ts";
import { csvLayer, png, readerOf, tmx } from "../../test/support/files.ts";
import { ldtkWorlds } from "../../test/support/world.ts";

setFlagsFromString("--expose-gc");
const gc = runInNewContext("gc");
const aMoment = () => new Promise((resolve) => setTimeout(resolve, 2));
const collect = () => aMoment().then(gc);

const sheet = (image = "tiles.png", size = "") =>
  `<tileset firstgid="1" name="t" tilewidth="16" tileheight="16"><image source="${image}" ${size}/>
  <tile id="0"><objectgroup><object id="1" width="8" height="8"/></objectgroup></tile></tileset>`;
const SHARED = '<tileset firstgid="1" source="t.tsx"/>';
const room = (tileset) => tmx(tileset + csvLayer("1,2,3,4"));
const FILES = { "t.tsx": sheet(), "tiles.png": png(32, 32), "empty.tmx": tmx("") };
const STEP = 5000;

/** Maps in a row, each too far from the next to be loaded with it. `state.fault` is thrown for tiles.png. */
async function row(names, given, state = {}) {
  const files = { ...FILES, ...given };
  const inner = readerOf(files);
  const reads = [];
  const read = async (location) => {
    reads.push(location);
    if (location === "tiles.png" && state.fault) throw state.fault;
    return inner(location);
  };
  const maps = names.map((fileName, index) => ({ fileName, x: STEP * index, width: 32, height: 32 }));
  const world = await loadWorld({ maps }, { read, onWarning() {} });
  const visit = (index) =>
    world.update({ x: STEP * index, y: 0, width: 9, height: 9 }).then(() => world.maps[0]);
  const asked = () => reads.filter((name) => name === "tiles.png").length;
  return { world, files, read, reads, visit, asked };
}
const tilesetOf = (map) => map.tilesets[0].tileset;

const EDITS = [
  [
    "a tile's property",
    (tileset) => tileset.tile(1).properties.set("cost", 3),
    (tileset) => tileset.tile(1).properties.get("cost"),
    3,
  ],
  ["a field", (tileset) => (tileset.offsetX = 4), (tileset) => tileset.offsetX, 4],
  [
    "a list of shapes",
    (tileset) => (tileset.tile(0).shapes = []),
    (tileset) => tileset.tile(0).shapes.length,
    0,
  ],
  [
    "one shape",
    (tileset) => (tileset.tile(0).shapes[0].width = 2),
    (tileset) => tileset.tile(0).shapes[0].width,
    2,
  ],
  [
    "an animation",
    (tileset) => tileset.setAnimation(0, { tiles: [0, 1], fps: 4 }),
    (tileset) => tileset.tile(0).animation?.length,
    2,
  ],
  ["the image", (tileset) => tileset.setImage(blocks([[RED]], 32, 64)), (tileset) => tileset.tileCount, 8],
];

test.each(EDITS)(
  "an edit to %s of a tileset outlasts a walk and a collection",
  async (_, edit, look, value) => {
    const { world, visit } = await row(["own.tmx", "shared.tmx", "empty.tmx", "shared.tmx"], {
      "own.tmx": room(sheet()),
      "shared.tmx": room(SHARED),
    });
    for (const index of [0, 1]) await visit(index).then((map) => void edit(tilesetOf(map)));
    await visit(2);
    await collect();
    const edited = [];
    world.on("load", (event) => edited.push(event.edited));
    for (const index of [0, 3, 1]) expect(look(tilesetOf(await visit(index)))).toBe(value);
    expect(edited).toEqual([true, false, false]);
  },
);

test("so does an edit to an LDtk tileset", async () => {
  const world = await loadWorld("p.ldtk", { read: readerOf({ ...FILES, "p.ldtk": ldtkWorlds() }) });
  await world.load("West").then((map) => void tilesetOf(map).tile(0).properties.set("solid", true));
  await world.update({ x: STEP, y: 0, width: 1, height: 1 });
  await collect();
  expect(
    tilesetOf(await world.load("East"))
      .tile(0)
      .properties.get("solid"),
  ).toBe(true);
});

test.each([
  [
    "a template",
    (map) => map.layers[0].objects[0].template.object.properties.set("hp", 1),
    (map) => map.layers[0].objects[0].properties.get("hp"),
    1,
  ],
  ["a field", (map) => (map.backgroundColor = RED), (map) => map.backgroundColor, RED],
  ["the custom types", (map) => (map.customTypes = [{ type: "enum" }]), (map) => map.customTypes.length, 1],
])("a map is kept for an edit to %s", async (_, edit, look, value) => {
  const { visit } = await row(["m.tmx", "empty.tmx"], {
    "m.tmx": tmx('<objectgroup><object id="1" template="o.tx"/></objectgroup>'),
    "o.tx": '<template><object name="chest"/></template>',
  });
  edit(await visit(0));
  await visit(1);
  expect(look(await visit(0))).toBe(value);
});

test("a shared tileset that the game holds stays the maps' own, until its file changes", async () => {
  const { visit, files } = await row(["m.tmx", "empty.tmx"], { "m.tmx": room(SHARED) });
  const held = tilesetOf(await visit(0));
  await visit(1);
  expect(tilesetOf(await visit(0))).toBe(held);
  await visit(1);
  files["t.tsx"] = sheet().replace('name="t"', 'name="newer"');
  expect(tilesetOf(await visit(0)).name).toBe("newer");
});

test("an edit made to it while no map is near is kept too", async () => {
  const { visit } = await row(["m.tmx", "empty.tmx"], { "m.tmx": room(SHARED) });
  await visit(0).then(async (map) => {
    await visit(1);
    tilesetOf(map).tile(0).shapes[0].x = 5;
  });
  await collect();
  expect(tilesetOf(await visit(0)).tile(0).shapes[0].x).toBe(5);
});

test("the same files are read, whether or not the collector runs", async () => {
  const walk = async (between) => {
    const { visit, reads } = await row(["m.tmx", "m.tmx", "empty.tmx"], { "m.tmx": room(SHARED) });
    for (const index of [0, 1, 2, 0, 2, 1])
      await between()
        .then(() => visit(index))
        .then(() => {});
    return reads;
  };
  const reads = await walk(collect);
  expect(await walk(aMoment)).toEqual(reads);
  expect(reads.filter((name) => name === "tiles.png")).toHaveLength(3);
});

test("a walk with no edits leaves behind no map, tileset or image", async () => {
  const names = Array.from({ length: 30 }, (_, index) => `${index}.tmx`);
  const files = names.flatMap((name) => [
    [name, room(`${SHARED}<tileset firstgid="5" source="${name}.tsx"/>`)],
    [`${name}.tsx`, sheet(`${name}.png`)],
    [`${name}.png`, FILES["tiles.png"]],
  ]);
  const { visit, asked } = await row(names, Object.fromEntries(files));
  const seen = [];
  const note = (map) =>
    seen.push([map, map.tilesets[1].tileset, map.tilesets[1].tileset.image].map((each) => new WeakRef(each)));
  for (const index of names.keys()) await visit(index).then(note);
  await collect();
  expect(seen.map((references) => references.filter((each) => each.deref()).length).join("")).toBe(
    "3".padStart(30, "0"),
  );
  expect(asked()).toBe(1);
});

const OFFLINE = new Error("offline");
const ABSENT = Object.assign(new Error("no such file"), { code: "ENOENT" });

test("a repair is no edit, though collision sees it", async () => {
  const state = { fault: OFFLINE };
  const { world, read } = await row(
    ["m.tmx", "m.tmx"],
    { "m.tmx": room(SHARED).replace("Ground", "Collision") },
    state,
  );
  const map = await world.load(world.entries[0]);
  const [history, listener, collision] = [new EditHistory(map), vi.fn(), createCollision(map)];
  map.onChange(listener);
  collision.solidAt(1, 1);
  state.fault = undefined;
  await world.load(world.entries[1]);
  expect([tilesetOf(map).tileCount, collision.solidAt(1, 1), collision.solidAt(12, 12)]).toEqual([
    4,
    true,
    false,
  ]);

  const written = [];
  // The image is out of reach again, so the tileset can't be compared with its file.
  state.fault = OFFLINE;
  await saveMap(map, undefined, { read, write: async (location) => void written.push(location) });
  expect([history.undo(), listener.mock.calls, written.includes("t.tsx")]).toEqual([false, [], false]);
  await world.update({ x: -STEP, y: 0, width: 1, height: 1 });
  await aMoment();
  expect(await world.load(world.entries[0])).not.toBe(map);
});

test("a repaired sheet is cut as if it had come at once, and keeps the edits made meanwhile", async () => {
  const state = { fault: OFFLINE };
  const files = { "m.tmx": room(SHARED), "t.tsx": sheet("tiles.png", 'width="16" height="64"') };
  const { visit } = await row(["m.tmx", "m.tmx"], files, state);
  tilesetOf(await visit(0))
    .tile(1)
    .properties.set("cost", 3);
  state.fault = undefined;
  const tileset = tilesetOf(await visit(1));
  expect([tileset.columns, tileset.image.width, tileset.tile(1).properties.get("cost")]).toEqual([2, 32, 3]);
});

test.each([
  ["out of reach", OFFLINE, 40, 24],
  ["absent", ABSENT, 6, 10],
])(
  "an image that is %s is asked for by maps and by time, and never in each frame",
  async (_, fault, byMaps, byTime) => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
    onTestFinished(() => clock.mockRestore());
    const files = { "m.tmx": room(SHARED) };
    const walker = await row(Array(40).fill("m.tmx"), files, { fault });
    for (let index = 0; index < 40; index++) await walker.visit(index);
    expect(walker.asked()).toBe(byMaps);

    const state = { fault };
    const { visit, asked } = await row(["m.tmx"], files, state);
    const frame = () => visit(0).then((map) => new Promise((resolve) => setImmediate(resolve, map)));
    for (; now < 600_000; now += 500) await frame();
    expect(asked()).toBe(byTime);
    state.fault = undefined;
    now *= 2;
    await expect.poll(async () => tilesetOf(await frame()).image.pixels).toBeDefined();
  },
);

test("a repair that makes room for a larger sheet keeps every picture, and is still no edit", async () => {
  const state = { fault: OFFLINE };
  const tilesets =
    sheet("tiles.png", 'width="32" height="16"') + sheet("lava.png").replace('firstgid="1"', 'firstgid="3"');
  const { world, visit } = await row(
    ["m.tmx", "m.tmx"],
    { "m.tmx": room(tilesets), "lava.png": png(32, 32) },
    state,
  );
  const map = await visit(0);
  const history = new EditHistory(map);
  state.fault = undefined;
  await world.load(world.entries[1]);
  expect([
    [...map.layers[0].read()].map((gid) => map.resolve(gid).id),
    map.tilesets[1].firstgid,
    history.undo(),
  ]).toEqual([[0, 1, 0, 1], 5, false]);
  await visit(1);
  expect(await visit(0)).not.toBe(map);
});
