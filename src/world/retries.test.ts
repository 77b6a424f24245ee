import { loadWorld, saveMap } from "tilewright";
import { EditHistory } from "tilewright/edit";
import { expect, onTestFinished, test, vi } from "vitest";
import { csvLayer, png, readerOf, tmx } from "../../test/support/files.ts";

const OFFLINE = new Error("offline");
const ABSENT = Object.assign(new Error("no such file"), { code: "ENOENT" });
const sheet = (name) =>
  `<tileset name="${name}" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>`;
const use = (name, firstgid = 1) => `<tileset firstgid="${firstgid}" source="${name}.tsx"/>`;
const linked = (source) =>
  csvLayer("1,1,1,1").replace(
    "<data",
    `<properties><property name="tilewright:link" type="file" value="${source}"/></properties><data`,
  );
const FILES = {
  "tiles.png": png(32, 32),
  "grass.tsx": sheet("grass"),
  "lava.tsx": sheet("lava"),
  "first.tmx": tmx(""),
  "plain.tmx": tmx(use("grass") + csvLayer("1,2,3,4")),
  "source.tmx": tmx(use("lava") + csvLayer("4,3,2,1")),
  "linked.tmx": tmx(use("grass") + linked("source.tmx")),
  "chained.tmx": tmx(use("grass") + linked("linked.tmx")),
  "listing.tmx": tmx(use("grass") + use("lava", 5) + linked("source.tmx")),
};
const SOURCE = ["lava 3", "lava 2", "lava 1", "lava 0"];
const COPY = Array(4).fill("grass 0");

/** A world with one map in view, in which reading the file `bad` throws `state.fault`. `play` runs frames for some seconds. */
async function worldWith(name, bad, fault) {
  const state = { fault, now: 0, asked: 0, errors: [], warnings: [] };
  const clock = vi.spyOn(performance, "now").mockImplementation(() => state.now);
  onTestFinished(() => clock.mockRestore());
  const inner = readerOf(FILES);
  const read = async (location) => {
    if (location === bad && ++state.asked && state.fault) throw state.fault;
    return inner(location);
  };
  const maps = [
    { fileName: "first.tmx", x: 5000, width: 32, height: 32 },
    { fileName: name, width: 32, height: 32 },
  ];
  const world = await loadWorld({ maps }, { read, onWarning: ({ reason }) => state.warnings.push(reason) });
  world.on("error", ({ error }) => state.errors.push(error.code));
  const play = async (seconds, x = 0) => {
    for (const end = state.now + 1000 * seconds; state.now < end; state.now += 500)
      await world.update({ x, y: 0, width: 9, height: 9 });
    return world.maps[0];
  };
  return { world, state, play, read };
}
const shown = (map) =>
  Array.from(map.layers[0].read(), (gid) => map.resolve(gid)).map(
    (tile) => `${tile?.tileset.name} ${tile?.id}`,
  );

test.each([
  ["plain.tmx", OFFLINE, 24, "unreadable"],
  ["grass.tsx", OFFLINE, 24, "unreadable"],
  ["plain.tmx", ABSENT, 10, "not-found"],
])("a map is asked for again with growing waits, and one error: %s, %s", async (bad, fault, asked, code) => {
  const { state, play } = await worldWith("plain.tmx", bad, fault);
  expect([await play(600), state.asked, state.errors]).toEqual([undefined, asked, [code]]);
  state.fault = undefined;
  expect(shown(await play(fault === OFFLINE ? 30 : 600))).toContain("grass 3");
});

test("a failure of another kind is news", async () => {
  const { state, play } = await worldWith("plain.tmx", "plain.tmx", OFFLINE);
  for (state.fault of [OFFLINE, ABSENT, OFFLINE, ABSENT]) await play(60);
  expect(state.errors).toEqual(["unreadable", "not-found"]);
});

test.each([
  ["linked.tmx", "source.tmx", OFFLINE, 24],
  ["linked.tmx", "source.tmx", ABSENT, 10],
  ["linked.tmx", "lava.tsx", OFFLINE, 24],
  ["chained.tmx", "source.tmx", OFFLINE, 24],
  ["listing.tmx", "lava.tsx", OFFLINE, 24],
])("%s takes its link's cells once %s arrives: %s", async (name, bad, fault, asked) => {
  const { state, play } = await worldWith(name, bad, fault);
  const map = await play(600);
  expect([shown(map), state.asked]).toEqual([COPY, asked]);
  expect(state.warnings.filter((reason) => reason.includes("its own copy"))).toHaveLength(1);
  state.fault = undefined;
  expect(await play(600)).toBe(map);
  expect([shown(map), state.asked, map.tilesets.length]).toEqual([SOURCE, asked + 1, 2]);
});

test("that is no edit, though a listener hears of it", async () => {
  const { world, state, play } = await worldWith("linked.tmx", "source.tmx", OFFLINE);
  const map = await play(0.5);
  const [history, listener] = [new EditHistory(map), vi.fn()];
  map.onChange(listener);
  state.fault = undefined;
  await play(2);
  expect([history.undo(), shown(map), listener.mock.calls.length > 0]).toEqual([false, SOURCE, true]);
  await play(2, 5000);
  expect(await world.load("linked.tmx")).not.toBe(map);
});

test("an edit made afterwards is saved to the source", async () => {
  const { state, play, read } = await worldWith("chained.tmx", "linked.tmx", OFFLINE);
  const map = await play(0.5);
  state.fault = undefined;
  await play(2);
  map.layers[0].set(0, 0, 0);
  const written = [];
  const write = async (location) => void written.push(location);
  await saveMap(map, undefined, { read, write, force: true, onWarning() {} });
  expect(written).toContain("source.tmx");
});

test("a layer that the game has edited keeps its cells, and the asking stops", async () => {
  const { state, play } = await worldWith("linked.tmx", "source.tmx", OFFLINE);
  const map = await play(0.5);
  map.layers[0].set(0, 0, 2);
  state.fault = undefined;
  await play(60);
  expect([shown(map), state.asked]).toEqual([COPY.with(0, "grass 1"), 1]);
});
