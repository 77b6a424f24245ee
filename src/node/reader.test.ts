import { symlinkSync } from "node:fs";
import { createServer } from "node:http";
import { pathToFileURL } from "node:url";
import { loadMap } from "tilewright";
import { expect, onTestFinished, test } from "vitest";
import { png, TILESET, tmx } from "../../test/support/files.ts";
import { folderWith } from "../../test/support/folder.ts";

const mapWithImage = (source) => tmx(TILESET.replace("tiles.png", source));
const widthOf = (map) => map.tilesets[0].tileset.image.pixels?.width;

async function serve(files) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    response.writeHead(files[request.url] ? 200 : 404).end(files[request.url]);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  onTestFinished(() => server.close().closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, requests };
}

test("each path resolves against the file that holds it, with backslashes, spaces, # and accents", async () => {
  const at = folderWith({
    "mes cartes/#1/map.TMX": tmx(
      '<tileset firstgid="7" source="..\\..\\jeux é\\t #2.tsx"/><objectgroup><object template="../../parts/50%.tx"/></objectgroup>',
    ),
    "jeux é/t #2.tsx": TILESET.replace("tiles.png", "art\\a&amp;b.png"),
    "jeux é/art/a&b.png": png(32, 32),
    "parts/50%.tx":
      '<template><tileset firstgid="1" source="../jeux é/t #2.tsx"/><object gid="2"/></template>',
  });
  for (const source of [at("mes cartes/#1/map.TMX"), pathToFileURL(at("mes cartes/#1/map.TMX"))]) {
    const map = await loadMap(source);
    expect([widthOf(map), map.tilesets.length, map.layers[0].objects[0].gid]).toEqual([32, 1, 8]);
  }
});

test("a leading slash means the nearest folder at or above the map that has the file", async () => {
  const json = {
    tileWidth: 16,
    tileHeight: 16,
    mapWidth: 1,
    mapHeight: 1,
    tilesetSrc: "/art/v.png",
    layers: [],
  };
  const at = folderWith({
    "site/maps/town/m.json": json,
    "site/art/v.png": png(32, 16),
    "art/v.png": png(48, 16),
  });
  expect(widthOf(await loadMap(at("site/maps/town/m.json")))).toBe(32);
  expect(widthOf(await loadMap(at("site/maps/town/m.json"), { root: at("site") }))).toBe(32);
});

test("a path in other letter case is found, with a warning where the disk minds", async () => {
  const at = folderWith({ "m.tmx": mapWithImage("Art/Tiles.PNG"), "art/tiles.png": png(32, 16) });
  const warnings = [];
  expect(widthOf(await loadMap(at("m.tmx"), { onWarning: ({ code }) => warnings.push(code) }))).toBe(32);
  expect(warnings).toEqual(process.platform === "linux" ? ["path-case"] : []);
});

test("the nearest project gives defaults, and a broken one is only a warning", async () => {
  const project = {
    propertyTypes: [
      { type: "class", name: "Level", useAs: ["map"], members: [{ name: "n", type: "int", value: 3 }] },
    ],
  };
  const map = tmx("", { class: "Level" });
  const at = folderWith({
    "game.tiled-project": project,
    "maps/m.tmx": map,
    "other/m.tmx": map,
    "other/x.tiled-project": "{",
  });
  const warnings = [];
  const valueIn = async (file, options) =>
    (await loadMap(at(file), { onWarning: ({ code }) => warnings.push(code), ...options })).properties.get(
      "n",
    );
  expect([
    await valueIn("maps/m.tmx"),
    await valueIn("maps/m.tmx", { project: false }),
    await valueIn("maps/m.tmx", { root: at("maps") }),
  ]).toEqual([3, undefined, undefined]);
  expect([await valueIn("other/m.tmx"), warnings]).toEqual([undefined, ["syntax"]]);
});

test("root confines what is read, through symbolic links too", async () => {
  const at = folderWith({
    "in/up.tmx": mapWithImage("../secret.png"),
    "in/link.tmx": mapWithImage("link.png"),
    "secret.png": png(16, 16),
  });
  symlinkSync(at("secret.png"), at("in/link.png"));
  for (const file of ["in/up.tmx", "in/link.tmx"]) {
    await expect(loadMap(at(file), { root: at("in") })).rejects.toMatchObject({
      code: "forbidden",
      file: at(file),
      line: 3,
    });
    expect(widthOf(await loadMap(at(file)))).toBe(16);
  }
});

test("a missing file, a folder and a file that is too large are clear errors", async () => {
  const at = folderWith({ "m.tmx": tmx("") });
  await expect(loadMap(at("no.tmx"))).rejects.toThrow(
    `${at("no.tmx")}: Can't read the map: there is no such file.`,
  );
  await expect(loadMap(at())).rejects.toThrow("it is a folder");
  await expect(loadMap(at("m.tmx"), { limits: { fileBytes: 9 } })).rejects.toMatchObject({ code: "limit" });
});

test("a map can't make us fetch a URL unless the caller allows it", async () => {
  const { url, requests } = await serve({ "/a.png": png(32, 16) });
  const at = folderWith({ "m.tmx": mapWithImage(`${url}/a.png`) });
  await expect(loadMap(at("m.tmx"))).rejects.toMatchObject({ code: "forbidden" });
  expect(requests).toEqual([]);
  expect(widthOf(await loadMap(at("m.tmx"), { allowNetwork: true }))).toBe(32);
});

test("a map that the caller names by URL may read its own origin, but no other, and no local file", async () => {
  const other = await serve({ "/a.png": png(32, 16) });
  const local = pathToFileURL(folderWith({ "a.png": png(32, 16) })("a.png")).href;
  const { url } = await serve({
    "/own": mapWithImage("a.png"),
    "/a.png": png(48, 16),
    "/other": mapWithImage(`${other.url}/a.png`),
    "/local": mapWithImage(local),
  });
  expect(widthOf(await loadMap(`${url}/own`))).toBe(48);
  await expect(loadMap(`${url}/other`)).rejects.toMatchObject({ code: "forbidden" });
  await expect(loadMap(`${url}/local`, { allowNetwork: true })).rejects.toMatchObject({ code: "forbidden" });
  await expect(loadMap(`${url}/none`)).rejects.toMatchObject({ code: "not-found" });
  await expect(loadMap(`${url}/own`, { limits: { fileBytes: 9 } })).rejects.toMatchObject({ code: "limit" });
  expect(other.requests).toEqual([]);
});
