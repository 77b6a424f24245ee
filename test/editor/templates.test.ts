import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { BLUE } from "../support/canvas.ts";
import { colorAt, mapText, openEditor } from "../support/editor.ts";

const TILESET = `<tileset name="props" tilewidth="16" tileheight="16"><image source="../tiles.png"/></tileset>`;
const COIN = `<template><tileset firstgid="1" source="props.tsx"/>
  <object name="coin" gid="3" width="16" height="16"><properties><property name="worth" type="int" value="5"/></properties></object></template>`;

test("templates are placed, made and detached, and saved maps keep the link", async () => {
  const objects = `<objectgroup id="2" name="Things">
    <object id="1" name="door" type="exit" x="16" y="16" width="32" height="16"><properties>
      <property name="to" type="file" value="cave.tmx"/><property name="key" type="object" value="2"/></properties></object>
    <object id="2" name="key" gid="1" x="96" y="32" width="16" height="16"/></objectgroup></map>`;
  const { editor, page, at, saved } = await openEditor({
    "map.tmx": mapText().replace("</map>", objects),
    "kit/props.tsx": TILESET,
    "kit/coin.tx": COIN,
    "kit/lost.tx": COIN.replace("props.tsx", "lost.tsx"),
  });
  const choose = async (name) => {
    await page.getByRole("option", { name }).click();
    await editor.ready();
  };
  await editor.ready();
  await editor.press("v");
  await editor.drag([4, 4]);
  await page.getByText("Choose a template on the right first.").waitFor();
  await choose("lost.tx");
  await page.getByText(/lost.tx can't be used.*lost.tsx/).waitFor();
  await choose("coin.tx");
  await editor.drag([4, 4]);
  await editor.drag([5, 4]);
  expect(await colorAt(editor, [4.2, 4.2])).toBe(BLUE);
  await editor.click("Detach from the template");

  // Tiled has no template of a tile whose tileset is kept in the map.
  await editor.press("s");
  await editor.drag([6, 1]);
  await editor.click("Save as a template…");
  await editor.click("Save");
  await page.getByText(/Move "tiles" to a .tsx/).waitFor();
  await editor.click("Cancel");
  expect(existsSync(at("key.tx"))).toBe(false);

  await editor.drag([1.4, 1]);
  await editor.click("Save as a template…");
  await editor.type("File name", "kit/coin");
  await page.getByText("kit/coin.tx is there already.").waitFor();
  await editor.type("File name", "kit/door.tj");
  await editor.click("Save");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await editor.press("v");
  await editor.ready();
  await editor.drag([1.5, 3]);
  await saved();
  const text = readFileSync(at("map.tmx"), "utf8");
  expect(text).toContain(`<object id="3" template="kit/coin.tx" x="64" y="80"/>`);
  expect(text).toContain(`<object id="5" template="kit/door.tj" x="16" y="48"/>`);

  writeFileSync(at("kit/coin.tx"), COIN.replace(`"5"`, `"9"`));
  writeFileSync(at("kit/door.tj"), readFileSync(at("kit/door.tj"), "utf8").replace("exit", "gate"));
  const map = await loadMap(at("map.tmx"));
  expect(map.layers[1].objects.map(({ className, properties }) => [className, properties.toJSON()])).toEqual([
    ["gate", { to: "../cave.tmx", key: 2 }],
    ["", {}],
    ["", { worth: 9 }],
    ["", { worth: 5 }],
    ["gate", { to: "../cave.tmx", key: 0 }],
  ]);
});
