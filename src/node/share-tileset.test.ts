import { readFileSync, symlinkSync } from "node:fs";
import { loadMap, loadWorld, saveMap } from "tilewright";
import { expect, test } from "vitest";
import { csvLayer, png, tmx } from "../../test/support/files.ts";
import { folderWith } from "../../test/support/folder.ts";

const quiet = { onWarning() {} };
const use = (source, firstgid = 1) => `<tileset firstgid="${firstgid}" source="${source}"/>`;
const room = (source) => tmx(use(source) + csvLayer("1,2,3,4"));
const text = (file) => readFileSync(file, "utf8");
const tilesetOf = (map) => map.tilesets[0].tileset;
const SPELLINGS = ["ln/grass.tsx", "Grass.tsx", "alias.tsx", "./ln/ln/GRASS.tsx"];

function folder(files) {
  const at = folderWith({
    "grass.png": png(32, 32),
    "grass.tsx": '<tileset name="grass" tilewidth="16" tileheight="16"><image source="grass.png"/></tileset>',
    "a.tmx": room("grass.tsx"),
    "w.world": { maps: ["a.tmx", "b.tmx"].map((fileName) => ({ fileName, width: 32, height: 32 })) },
    "other/grass.png": png(64, 64),
    ...files,
  });
  symlinkSync(".", at("ln"));
  symlinkSync("grass.tsx", at("alias.tsx"));
  symlinkSync("../grass.tsx", at("other/grass.tsx"));
  return at;
}

async function bothMaps(at) {
  const world = await loadWorld(at("w.world"), quiet);
  for (const name of ["a.tmx", "b.tmx"]) await world.load(name);
  return world.maps;
}

test.each(SPELLINGS)("a world has one tileset for %s, and each map keeps its spelling", async (spelling) => {
  const at = folder({ "b.tmx": room(spelling) });
  const maps = await bothMaps(at);
  expect(tilesetOf(maps[1])).toBe(tilesetOf(maps[0]));
  for (const [index, map] of maps.entries()) {
    tilesetOf(map).properties.set(`edit${index}`, true);
    await saveMap(map, undefined, quiet);
    expect(text(at("grass.tsx"))).toContain(`edit${index}`);
    expect(text(map.location)).toContain(use(["grass.tsx", spelling][index]));
  }
  expect(text(at("grass.tsx"))).toContain('source="grass.png"');
});

test("a copy in another folder goes by its own map's spelling, and a .twmap holds the one tileset", async () => {
  const at = folder({ "b.tmx": room("ln/grass.tsx") });
  const [, map] = await bothMaps(at);
  await saveMap(map, at("other/b.tmx"), quiet);
  expect(text(at("other/b.tmx"))).toContain(use("../ln/grass.tsx"));
  await saveMap(map, at("b.twmap"), quiet);
  expect(tilesetOf(await loadMap(at("b.twmap"))).tileCount).toBe(4);
});

test("a link from which the path leads to another image gives another tileset", async () => {
  const maps = await bothMaps(folder({ "b.tmx": room("other/grass.tsx") }));
  expect(maps.map((map) => tilesetOf(map).tileCount)).toEqual([4, 16]);
});

test.each(SPELLINGS)("a map that lists the file again as %s has it once", async (spelling) => {
  const uses = [use("grass.tsx"), use(spelling, 5)];
  const at = folder({ "a.tmx": tmx(uses.join("") + csvLayer("1,2,5,6")) });
  const map = await loadMap(at("a.tmx"), quiet);
  expect(map.tilesets[1].tileset).toBe(tilesetOf(map));
  await saveMap(map, undefined, quiet);
  expect(text(at("a.tmx")).match(/<tileset .*/g)).toEqual(uses);
});

test.each(SPELLINGS)("a template's %s is the map's tileset", async (spelling) => {
  const at = folder({
    "t.tx": `<template>${use(spelling)}<object gid="2" width="16" height="16"/></template>`,
    "a.tmx": tmx(`${use("grass.tsx")}<objectgroup><object id="1" template="t.tx"/></objectgroup>`),
  });
  const map = await loadMap(at("a.tmx"), quiet);
  const [object] = map.layers[0].objects;
  expect([map.tilesets.length, object.gid]).toEqual([1, 2]);
  await saveMap(map, undefined, quiet);
  expect(text(at("a.tmx"))).not.toContain(" gid=");
  object.template.object.name = "edited";
  await saveMap(map, undefined, quiet);
  expect(text(at("t.tx"))).toContain("edited");
  expect(text(at("t.tx"))).toContain(use(spelling));
  await saveMap(map, at("a.twmap"), quiet);
  const packed = await loadMap(at("a.twmap"), quiet);
  expect([packed.tilesets.length, packed.layers[0].objects[0].gid]).toEqual([1, 2]);
});

test.each(SPELLINGS)("so is the %s of a link's source", async (spelling) => {
  const link = '<properties><property name="tilewright:link" type="file" value="b.tmx"/></properties>';
  const at = folder({
    "a.tmx": tmx(use("grass.tsx") + csvLayer("0,0,0,0").replace("<data", `${link}<data`)),
    "b.tmx": room(spelling),
  });
  const map = await loadMap(at("a.tmx"), quiet);
  expect([map.tilesets.length, ...map.layers[0].read()]).toEqual([1, 1, 2, 3, 4]);
  map.layers[0].set(0, 0, 4);
  await saveMap(map, undefined, quiet);
  expect(text(at("b.tmx")).match(/<tileset .*/g)).toEqual([use(spelling)]);
});
