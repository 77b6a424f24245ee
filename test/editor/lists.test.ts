import { writeFileSync } from "node:fs";
import { expect, test } from "vitest";
import { eventually, mapText, openEditor } from "../support/editor.ts";
import { inProcess } from "../support/in-process.ts";

const withObjects = (text, objects) =>
  text.replace("</map>", `<objectgroup id="9" name="Things">${objects}</objectgroup></map>`);

test("the list of objects finds one of 10,000, selects it and brings it into view", async () => {
  const crowd = Array.from(
    { length: 10_000 },
    (_, index) =>
      `<object id="${index + 10}" name="coin ${index}" x="${-9000 - index}" y="0"><point/></object>`,
  );
  const chest = `<object id="1" name="&lt;b&gt;Chest" type="loot" x="5000" y="3000" width="16" height="16">
    <properties><property name="gold" type="int" value="77"/></properties></object>`;
  const { editor, page, saved } = await openEditor({
    "map.tmx": withObjects(mapText(), chest + crowd.join("")),
  });
  await editor.ready();
  const rows = page.getByRole("listbox", { name: "Objects" }).getByRole("option");
  await editor.press("Control+f");
  await rows.first().waitFor();
  expect(await rows.count()).toBeLessThan(60);

  await page.keyboard.type("GOLD=77 loot");
  await eventually(() => rows.allTextContents()).toEqual(["<b>Chest loot #1Things"]);
  await editor.press("Enter");
  expect(await editor.field("Object name").inputValue()).toBe("<b>Chest");
  const stage = await page.locator(".stage").boundingBox();
  const [x, y] = await editor.point([5000 / 16, 3000 / 16]);
  expect(
    [x - stage.x - stage.width / 2, y - stage.y - stage.height / 2].every((off) => Math.abs(off) < 8),
  ).toBe(true);

  await editor.field("Find an object").fill("nothing like it");
  await page.getByText("No object matches.").waitFor();
  await editor.field("Find an object").fill("coin");
  await editor.press("ArrowDown", "End");
  expect(await editor.field("Object name").inputValue()).toBe("coin 0");
  await editor.press("Shift+ArrowUp", "Shift+ArrowUp");
  await rows.filter({ hasText: "coin 1 #" }).click({ modifiers: ["ControlOrMeta"] });
  await page.getByText("2 objects are selected.").waitFor();
  await editor.press("Delete");
  const names = (await saved()).layers[1].objects.map(({ name }) => name);
  expect([names.length, ...names.slice(0, 3)]).toEqual([9999, "<b>Chest", "coin 1", "coin 3"]);
});

test("the panel of problems lists what check does, leads to each, and follows edits", async () => {
  const tile = `<tile id="2"><properties><property name="solid" value="maybe"/></properties></tile>`;
  const door = `<object id="1" name="door" x="900" y="900" width="16" height="16"><properties>
    <property name="to" type="object" value="44"/><property name="song" type="file" value="song.ogg"/>
    <property name="look" type="file" value="TILES.png"/><property name="fine" type="file" value="tiles.png"/></properties></object>`;
  const text = withObjects(mapText({ more: tile }), door)
    .replace(/(csv">(?:0,){10})0/, "$1999")
    .replace("</map>", `<imagelayer id="5" name="Sky"><image source="sky.png"/></imagelayer></map>`);
  const { editor, page, at } = await openEditor({ "map.tmx": text });
  await editor.ready();
  await editor.press("F8");
  const rows = page.getByRole("list", { name: "Problems" }).getByRole("button");
  const row = (hasText) => rows.filter({ hasText });
  await page.getByText("6 problems in this map").waitFor();
  const reasons = JSON.parse((await inProcess("check", at("map.tmx"), "--json")).stdout).map(({ reason }) =>
    reason.replaceAll(`${at()}/`, ""),
  );
  const listed = await rows.allTextContents();
  expect(listed.slice(1)).toEqual(reasons.slice(1));
  expect([listed[0], reasons[0]]).toEqual(Array(2).fill(expect.stringContaining(`"sky.png"`)));

  await row("sky.png").click();
  expect(await editor.field("Layer name").inputValue()).toBe("Sky");
  await row("solid").click();
  expect(await page.getByRole("dialog").getByLabel("solid", { exact: true }).inputValue()).toBe("maybe");
  await editor.press("Escape");
  await row("object 44").click();
  expect(await editor.field("Object name").inputValue()).toBe("door");

  await row("outside every tileset").click();
  await editor.press("Delete");
  await page.getByText("5 problems in this map").waitFor();
  expect(await row("outside every tileset").count()).toBe(0);
  writeFileSync(at("song.ogg"), "la");
  await editor.click("Check again");
  await page.getByText("4 problems in this map").waitFor();
});
