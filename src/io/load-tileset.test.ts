import { readFileSync } from "node:fs";
import { loadMap, loadTileset } from "tilewright";
import { expect, test } from "vitest";
import { ROOT } from "../../test/support/command.ts";
import { png, readerOf, tmx } from "../../test/support/files.ts";

test("a tileset loads from its file as it does for a map", async () => {
  const location = `${ROOT}test/fixtures/harbour/tiles.tsx`;
  const holder = await loadMap(tmx(`<tileset firstgid="1" source="./tiles.tsx"/>`), {
    location: `${location}.tmx`,
  });
  const facts = ({ name, location: file, tileCount, wangSets, image, ownFile }) => [
    name,
    file,
    tileCount,
    wangSets.map((set) => set.tiles),
    image.width,
    ownFile.location,
  ];
  const tileset = await loadTileset(location);
  expect(facts(tileset)).toEqual(facts(holder.tilesets[0].tileset));
  expect(await tileset.ownFile.digest).toEqual(await holder.tilesets[0].tileset.ownFile.digest);
  expect((await loadTileset(readFileSync(location), { location })).tileCount).toBe(tileset.tileCount);
});

test("JSON is taken too, and what is no tileset is refused", async () => {
  const json = { name: "t", tilewidth: 16, tileheight: 16, image: "t.png" };
  const read = readerOf({ "t.tsj": json, "t.png": png(64, 32), "map.tmx": tmx("") });
  for (const source of ["t.tsj", json]) expect((await loadTileset(source, { read })).tileCount).toBe(8);
  await expect(loadTileset("map.tmx", { read })).rejects.toThrow("not a Tiled tileset");
  await expect(loadTileset("none.tsx", { read })).rejects.toMatchObject({ code: "not-found" });
  await expect(loadTileset(undefined)).rejects.toThrow("loadTileset takes");
});
