import { chmodSync, readFileSync, writeFileSync } from "node:fs";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { blocks, BLUE, GREEN, pngOf, RED } from "../support/canvas.ts";
import { colorAt, eventually, mapText, openEditor, openTab, untilKept } from "../support/editor.ts";

const text = (file) => readFileSync(file, "utf8");
const sheet = (name, firstgid) =>
  `<tileset firstgid="${firstgid}" name="${name}" tilewidth="16" tileheight="16"><image source="${name}.png"/></tileset>`;
const grass = (...colors) =>
  pngOf(
    blocks(
      colors.map((color) => Array(4).fill(color)),
      16,
    ),
  );
const FILES = {
  "map.tmx": mapText({ tileset: sheet("grass", 1) + sheet("lava", 5) }).replace(">0,0", ">1,5"),
  "grass.png": grass(GREEN),
  "lava.png": grass(RED),
};

function tilesOf(map) {
  const gids = map.layers.flatMap((layer) => layer.objects?.map(({ gid }) => gid) ?? [...layer.read()]);
  return gids.filter(Boolean).map((gid) => `${map.resolve(gid).tileset.name} ${map.resolve(gid).id}`);
}

test("a sheet gains a row while its map is open: the brush, undo and the file keep their tiles", async () => {
  const { editor, page, at, saved } = await openEditor(FILES);
  await editor.ready();
  await editor.press("i");
  await editor.drag([1, 0]);
  await editor.press("b");
  await editor.drag([0, 0]);
  const height = async () => (await page.locator(".sheet").last().boundingBox()).height;
  writeFileSync(at("grass.png"), grass(BLUE, GREEN));
  await editor.press("Control+z");
  await editor.hover([7, 5]);
  await eventually(() => colorAt(editor, [0, 0])).toBe(BLUE);
  await editor.press("Control+y");
  await editor.drag([2, 0]);
  await editor.menu("Layer", "New object layer");
  await editor.press("t");
  await editor.drag([5, 5]);

  await editor.layer("Ground").click();
  const low = await height();
  await editor.field("Tileset").selectOption({ label: "grass" });
  await eventually(height).toBeGreaterThan(low);
  await editor.press("b");
  await editor.pick(4, [1, 1]);
  await editor.drag([3, 0]);
  expect(tilesOf(await saved())).toEqual(["lava 0", "lava 0", "lava 0", "grass 5", "lava 0"]);
  await editor.press(...Array(5).fill("Control+z"));
  expect(tilesOf(await saved())).toEqual(["grass 0", "lava 0"]);
});

test("a draft keeps its tiles if a sheet has gained a row since", async () => {
  const { editor, page, context, at, url } = await openEditor(FILES);
  await editor.ready();
  await editor.drag([2, 0]);
  await untilKept(page, 3);
  await page.close();
  writeFileSync(at("grass.png"), grass(GREEN, BLUE));
  const again = await openTab(context, url);
  await again.click("Restore");
  await again.ready();
  await again.save();
  expect(tilesOf(await loadMap(at("map.tmx")))).toEqual(["grass 0", "lava 0", "grass 0"]);
});

test("a read-only map, and the question about overwriting, come before any file is written", async () => {
  const set = '<tileset name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/></tileset>';
  const map = mapText({ tileset: '<tileset firstgid="1" source="t.tsx"/>' });
  const { editor, page, at } = await openEditor({ "map.tmx": map, "t.tsx": set });
  await editor.ready();
  await editor.click("Solid");
  chmodSync(at("map.tmx"), 0o444);
  await editor.press("Control+s");
  await page
    .getByRole("alert")
    .getByText(/map\.tmx: Can't write the file: it is read-only/)
    .waitFor();
  expect(text(at("t.tsx"))).toBe(set);

  chmodSync(at("map.tmx"), 0o644);
  writeFileSync(at("map.tmx"), `<<<<<<< ours\n${map}`);
  await page.getByText(/map\.tmx can't be loaded again now/).waitFor();
  await editor.press("Control+s");
  await editor.click("Cancel");
  await editor.ready();
  expect(text(at("t.tsx"))).toBe(set);
  await editor.press("Control+s");
  await editor.click("Overwrite");
  await page.getByText("Saved map.tmx").waitFor();
  expect(text(at("t.tsx"))).toContain("solid");
});

test("Tiled's JavaScript export is listed, and saved within its own code", async () => {
  const json = {
    type: "map",
    orientation: "orthogonal",
    width: 8,
    height: 6,
    tilewidth: 16,
    tileheight: 16,
    tilesets: [{ firstgid: 1, name: "tiles", tilewidth: 16, tileheight: 16, image: "tiles.png" }],
    layers: [{ type: "tilelayer", name: "Ground", width: 8, height: 6, data: Array(48).fill(0) }],
  };
  const before = '(function(name,data){\n TileMaps[name] = data;\n})("map",\n';
  const { editor, at, saved } = await openEditor({
    "map.js": `${before}${JSON.stringify(json)});`,
    "game.js": "run();",
  });
  await editor.ready();
  await editor.drag([2, 0]);
  expect(tilesOf(await saved("map.js"))).toEqual(["tiles 0"]);
  expect([text(at("map.js")).startsWith(`${before}{`), text(at("map.js")).endsWith("});")]).toEqual([
    true,
    true,
  ]);
});
