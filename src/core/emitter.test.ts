import { createCollision, GridWalker } from "tilewright/collision";
import { expect, onTestFinished, test } from "vitest";
import { level } from "../../test/support/level.ts";
import { worldOf } from "../../test/support/world.ts";
import { Emitter } from "./emitter.ts";

/** The errors that are reported as uncaught during the rest of a test. */
function uncaught() {
  const errors = [];
  process.setUncaughtExceptionCaptureCallback((error) => errors.push(error.message));
  onTestFinished(() => process.setUncaughtExceptionCaptureCallback(null));
  return errors;
}

function fail() {
  throw new Error("from a listener");
}

test("a walker finishes its step and tells the other listeners when one throws", async () => {
  const errors = uncaught();
  const walker = new GridWalker(createCollision(level(["   "])), { col: 0, row: 0, speed: 10 });
  const heard = [];
  walker.on("enter-cell", fail);
  for (const type of ["enter-cell", "arrive"]) walker.on(type, ({ col }) => heard.push(`${type} ${col}`));
  walker.walkTo({ col: 2, row: 0 });
  walker.update(250);
  expect(heard).toEqual(["enter-cell 1", "enter-cell 2", "arrive 2"]);
  await expect.poll(() => errors).toEqual(["from a listener", "from a listener"]);
});

test("a world keeps its map and tells the other listeners when one throws", async () => {
  const errors = uncaught();
  const world = await worldOf([{ x: 0, y: 0, make: () => level([" "]) }], { loaded: false });
  const heard = [];
  world.on("load", fail);
  world.on("load", ({ map }) => heard.push(map));
  const map = await world.load("map 0");
  expect([heard, world.maps]).toEqual([[map], [map]]);
  await expect.poll(() => errors).toEqual(["from a listener"]);
});

test("listeners that are added or removed during an event count from the next one", () => {
  const emitter = new Emitter("a clock", ["tick", "tock"]);
  const heard = [];
  const stopFirst = emitter.on("tick", () => {
    stopFirst();
    stopSecond();
    emitter.on("tick", (count) => heard.push(`third ${count}`));
  });
  const stopSecond = emitter.on("tick", (count) => heard.push(`second ${count}`));
  emitter.emit("tick", 1);
  emitter.emit("tock", 2);
  emitter.emit("tick", 3);
  expect([heard, emitter.has("tick"), emitter.has("tock")]).toEqual([["second 1", "third 3"], true, false]);
});
