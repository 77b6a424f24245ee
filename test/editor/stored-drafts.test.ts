import { readFileSync } from "node:fs";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { dayAndNight, editOnDisk, openEditor, openTab, rowsOf } from "../support/editor.ts";

// Each fixture is what a release stored for `dayAndNight()` after Solid on tile 0, a tile on night's Ground and one on its Own.
const fixture = (name, at) =>
  JSON.parse(readFileSync(new URL(`stored/${name}.json`, import.meta.url), "utf8"), (_key, value) =>
    typeof value === "string" ? value.replace(/^FOLDER\/(.*)/, (_all, file) => at(file)) : value,
  );

const STORES = {
  "whole-draft": async ({ head, pages }) => {
    const wait = (request) =>
      new Promise((done) => request.addEventListener("success", () => done(request.result)));
    const stores = (await wait(indexedDB.open("tilewright"))).transaction(["drafts", "pages"], "readwrite");
    for (const { key, length, gids } of pages)
      stores.objectStore("pages").put(Object.assign(new Uint16Array(length), gids), key);
    const skeleton = Uint8Array.from(atob(head.skeleton), (char) => char.charCodeAt(0));
    stores.objectStore("drafts").put({ ...head, skeleton, stamps: new Map(head.stamps) }, head.id);
    await new Promise((done) => stores.addEventListener("complete", done));
  },
  "patch-drafts": async (drafts) => {
    const opening = indexedDB.open("tilewright project");
    await new Promise((done) => opening.addEventListener("success", done));
    const stores = opening.result.transaction(["heads", "bases", "patches"], "readwrite");
    for (const { head, base, patches } of drafts) {
      const files = base.map(([location, { text, stamp }]) => [
        location,
        { bytes: new TextEncoder().encode(text), stamp },
      ]);
      stores.objectStore("heads").put(head, head.id);
      stores.objectStore("bases").put(new Map(files), head.id);
      patches.forEach((patch, index) => stores.objectStore("patches").put(patch, [head.id, index]));
    }
    await new Promise((done) => stores.addEventListener("complete", done));
  },
};

test.each([
  ["whole-draft", "as they were"],
  ["whole-draft", "changed"],
  ["patch-drafts", "changed"],
])("work that was stored as %s is offered, and restored onto files that are %s", async (name, state) => {
  const { editor, page, context, url, at } = await openEditor(dayAndNight(), { place: "night.tmx" });
  await editor.ready();
  await page.evaluate(STORES[name], fixture(name, at));
  await page.close();
  const isChanged = state === "changed";
  if (isChanged) {
    await editOnDisk(at("day.tmx"), (map) => {
      map.tileLayer("Ground").set(2, 0, 2);
      map.tilesets[0].tileset.tile(0).properties.set("steps", "grass");
    });
    await editOnDisk(at("night.tmx"), (map) => map.tileLayer("Own").set(3, 0, 3));
  }

  const again = await openTab(context, url);
  await again.click("Restore");
  await again.ready();
  await again.save();
  const night = await loadMap(at("night.tmx"));
  const { properties } = night.tilesets[0].tileset.tile(0);
  expect([
    rowsOf(night)[0],
    rowsOf(night, "Own")[0],
    properties.get("solid"),
    properties.get("steps"),
  ]).toEqual(isChanged ? ["1.2.....", ".1.3....", true, "grass"] : ["1.......", ".1......", true, undefined]);
  await again.page.reload();
  await again.ready();
  expect(await again.page.getByRole("dialog").count()).toBe(0);
});
