import { chmodSync, readFileSync } from "node:fs";
import { loadMap, saveMap, TileLayer, Tileset } from "tilewright";
import {
  copyTileset,
  diffMaps,
  EditHistory,
  linkLayer,
  onPatch,
  pullLink,
  pushLink,
  replaceTileset,
  resizeMap,
  updateMap,
} from "tilewright/edit";
import { expect, test } from "vitest";
import { mapText, rowsOf, SHEET } from "../support/editor.ts";
import { folderWith } from "../support/folder.ts";
import { harbour } from "../support/harbour.ts";

async function dayAndNight() {
  const at = folderWith({ "tiles.png": SHEET, "day.tmx": mapText(), "night.tmx": mapText() });
  const [day, night] = await Promise.all([loadMap(at("day.tmx")), loadMap(at("night.tmx"))]);
  const layer = linkLayer(night, day.tileLayer("Ground"), { into: night.tileLayer("Ground") });
  return { at, day, night, layer };
}

test("a linked layer and its source keep in step, and neither's history hears of the other's edits", async () => {
  const { day, night, layer } = await dayAndNight();
  const histories = [new EditHistory(day), new EditHistory(night)];
  expect(pushLink(layer, day)).toBeUndefined();
  histories[1].transact("Night's", () => layer.set(0, 0, 2));
  expect(pushLink(layer, day)).toBe(0);
  histories[0].transact("Day's", () => day.tileLayer("Ground").set(1, 0, 3));
  expect([pullLink(layer, day), rowsOf(night)[0]]).toEqual([true, "23......"]);
  expect(histories.map(({ undoLabel }) => undoLabel)).toEqual(["Day's", "Night's"]);
  histories[1].undo();
  pushLink(layer, day);
  expect(rowsOf(day)[0]).toBe(".3......");

  day.tileLayer("Ground").set(2, 0, 1);
  layer.set(3, 0, 1);
  expect(() => pushLink(layer, day)).toThrow("both been edited");
  pullLink(layer, day);

  resizeMap(day, { col: 0, row: 0, width: 4, height: 6 });
  layer.set(7, 0, 1);
  expect(pushLink(layer, day)).toBe(1);
  day.tileLayer("Ground").name = "Soil";
  expect(pullLink(layer, day)).toBe(false);
});

test("maps that are saved along with another are all written, or none is", async () => {
  const { at, day, night, layer } = await dayAndNight();
  layer.set(0, 0, 2);
  pushLink(layer, day);
  chmodSync(at("night.tmx"), 0o444);
  await expect(saveMap(night, undefined, { along: [day] })).rejects.toMatchObject({ code: "unwritable" });
  expect(readFileSync(at("day.tmx"), "utf8")).toBe(mapText());
  chmodSync(at("night.tmx"), 0o644);
  await saveMap(night, undefined, { along: [day] });
  expect(rowsOf(await loadMap(at("day.tmx")))[0]).toBe("2.......");
  await saveMap(day);
});

test("a copy of a tileset holds the same, and changes apart", async () => {
  const at = harbour();
  const [map, original] = await Promise.all([loadMap(at("harbour.tmx")), loadMap(at("harbour.tmx"))]);
  const old = map.tilesets.map(({ tileset }) => tileset);
  for (const tileset of old) replaceTileset(map, tileset, copyTileset(tileset));
  await saveMap(map, at("copy.tmx"), { onWarning() {} });
  const differences = diffMaps(original, map).map(({ message }) => message);
  // The template still shows a tile of the tileset's file.
  expect(differences).toEqual([expect.stringContaining("gid: its template's value → a value of its own")]);
  map.tilesets[0].tileset.tile(0).properties.set("mine", 1);
  expect([old[0].tile(0).properties.has("mine"), map.tilesets[0].tileset.location]).toEqual([
    false,
    undefined,
  ]);
});

test("a larger tileset in another's place moves the later ones, with their cells", async () => {
  const { day } = await dayAndNight();
  const [{ tileset }] = day.tilesets;
  const later = copyTileset(tileset);
  day.tileLayer("Ground").set(0, 0, day.addTileset(later) + 1);
  const larger = new Tileset({ image: tileset.image, tileWidth: 8 });
  replaceTileset(day, tileset, larger);
  expect(day.resolve(day.tileLayer("Ground").get(0, 0))).toEqual({ tileset: later, id: 1 });
  expect(day.tilesets.map(({ firstgid }) => firstgid)).toEqual([1, 65]);
});

test("a tileset that two versions share is not made into another of the same picture", async () => {
  const { day, night } = await dayAndNight();
  const shared = Object.assign(copyTileset(day.tilesets[0].tileset), { name: "shared" });
  const own = day.tilesets[0].tileset;
  day.removeTileset(own);
  for (const each of [shared, own]) day.addTileset(each);
  night.addTileset(shared);
  updateMap(day, night);
  expect(day.tilesets.map(({ tileset }) => tileset.name)).toEqual(["tiles", "shared"]);
});

test("a listener with no peers leaves ids as they would be", async () => {
  const { day } = await dayAndNight();
  onPatch(day, () => {}, { peers: false });
  expect(day.addLayer(new TileLayer("More")).id).toBe(2);
});
