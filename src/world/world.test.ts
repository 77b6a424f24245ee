import { Camera, loadWorld } from "tilewright";
import { expect, onTestFinished, test, vi } from "vitest";
import { csvLayer, png, readerOf, TILESET, tmx } from "../../test/support/files.ts";

/** Ten maps in a row, 1000 pixels each. `gate` may hold up or fail the read of a file. */
async function row(options, gate?) {
  const names = Array.from({ length: 10 }, (_, index) => String(index));
  const map = tmx(TILESET + csvLayer("1,1,1,1"), { tilewidth: 500, tileheight: 500 });
  const inner = readerOf({
    "tiles.png": png(16, 16),
    ...Object.fromEntries(names.map((name) => [name, map])),
  });
  const [reads, events, warnings] = [[], [], []];
  const world = await loadWorld(
    { maps: names.map((fileName, index) => ({ fileName, x: 1000 * index, width: 1000, height: 1000 })) },
    {
      margin: 200,
      onWarning: (warning) => warnings.push(warning),
      read: async (location, { signal }) => {
        if (names.includes(location)) reads.push(location);
        await gate?.(location, signal);
        return inner(location);
      },
      ...options,
    },
  );
  for (const type of ["load", "unload"]) world.on(type, ({ entry }) => events.push(`${type} ${entry.name}`));
  const loaded = () => world.maps.map((each) => world.entryOf(each).name).join("");
  return { world, reads, events, warnings, loaded };
}
const at = (x, options) => new Camera({ x, y: 500, width: 200, height: 100, ...options });
const aMoment = () => new Promise((resolve) => setTimeout(resolve, 5));

test("near maps load, the nearest first, and are dropped only twice as far away", async () => {
  const { world, events, reads, loaded } = await row();
  expect(loaded()).toBe("");
  await world.update(at(5100));
  expect([loaded(), reads.slice(1)]).toEqual(["45", ["5", "4"]]);
  for (const x of [5290, 5310, 5290, 5490, 5100]) await world.update(at(x));
  expect(events).toHaveLength(2);
  await world.update(at(5510));
  expect([loaded(), events.at(-1)]).toEqual(["5", "unload 4"]);
});

test("zoom, rotation, rectangles and several views all count", async () => {
  const { world, loaded } = await row({ margin: 0 });
  await world.update(at(5500, { zoom: 0.1 }));
  expect(loaded()).toBe("456");
  await world.update(at(5500, { zoom: 0.12, rotation: Math.PI / 2, height: 20 }), {
    x: 8500,
    y: 0,
    width: 1,
    height: 1,
  });
  expect(loaded()).toBe("58");
  expect(() => world.update({ x: 1 })).toThrow("a camera or a rectangle");
});

test("a load that is no longer wanted is stopped, unless someone asked for it", async () => {
  const held = new Map();
  const { world, loaded, warnings } = await row({}, (name, signal) =>
    "37".includes(name) ? new Promise((open) => held.set(name, { signal, open })) : undefined,
  );
  const [stale, asked] = [world.update(at(3500)), world.load("7")];
  await aMoment();
  await Promise.all([world.update(at(500)), stale]);
  await aMoment();
  expect([held.get("3").signal.aborted, held.get("7").signal.aborted]).toEqual([true, false]);
  for (const { open } of held.values()) open();
  await asked;
  await aMoment();
  expect([loaded(), warnings]).toEqual(["07", []]);
});

test("a failure is reported once, and tried again at once after the camera has been away", async () => {
  const clock = vi.spyOn(performance, "now").mockReturnValue(0);
  onTestFinished(() => clock.mockRestore());
  let broken = true;
  const { world, reads, warnings, loaded } = await row({}, (name) => {
    if (name === "3" && broken) throw new Error("offline");
  });
  for (let frame = 0; frame < 5; frame++) await world.update(at(3900));
  expect([loaded(), reads.filter((name) => name === "3").length]).toEqual(["4", 1]);
  expect(warnings).toMatchObject([{ code: "unreadable", path: "maps[3]" }]);
  const errors = [];
  world.on("error", ({ entry, error }) => errors.push([entry.name, error.reason]));
  for (const x of [8000, 3900, 8000]) await world.update(at(x));
  expect([errors, warnings.length]).toEqual([[["3", expect.stringContaining("offline")]], 1]);
  broken = false;
  await world.update(at(3900));
  expect(loaded()).toBe("34");
});

test.each([
  ["a cell", (map) => map.layers[0].set(0, 0, 0), true],
  ["a property", (map) => map.properties.set("visited", true), true],
  ["its own tileset", (map) => map.tilesets[0].tileset.properties.set("solid", true), true],
  ["nothing", () => {}, false],
])("a map is kept for its edits when it is far away: %s", async (_, edit, kept) => {
  const { world, loaded } = await row();
  const map = await world.load("5");
  edit(map);
  await world.update(at(500));
  await aMoment();
  expect(loaded()).toBe("0");
  const heard = [];
  world.on("load", ({ edited }) => heard.push(edited));
  await world.update(at(5500));
  expect([world.maps[0] === map, heard]).toEqual([kept, [kept]]);
  world.unload("5");
  expect(await world.load("5")).not.toBe(map);
});

test("a warning is given once, however often its map is read", async () => {
  const { world, warnings } = await row({}, (name) => {
    if (name === "tiles.png") throw new Error("offline");
  });
  for (const x of [500, 9000, 500]) await world.update(at(x));
  expect(new Set(warnings.map(({ message }) => message)).size).toBe(warnings.length);
  expect(warnings.length).toBeGreaterThan(0);
});

test("destroy unloads every map, and stops what is under way", async () => {
  const { world, events, loaded } = await row();
  await world.update(at(500));
  const pending = world.load("7");
  world.destroy();
  await expect(pending).rejects.toMatchObject({ name: "AbortError" });
  await aMoment();
  expect([loaded(), events]).toEqual(["", ["load 0", "unload 0"]]);
  expect(() => world.update(at(500))).toThrow("destroyed");
});
