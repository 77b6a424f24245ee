import { expect, test } from "vitest";
import { mapText, openEditor } from "../support/editor.ts";

const textsOf = (map) =>
  map
    .allLayers()
    .flatMap((layer) => layer.objects ?? [])
    .map(({ text }) => [text.color ?? "#000000", text.fontSize ?? 16]);

test("new text is white on what is dark, black on what is light, and as large as the tiles need", async () => {
  const large = mapText().replace(
    'tilewidth="16" tileheight="16"',
    'tilewidth="128" tileheight="128" backgroundcolor="#fff8e0"',
  );
  const { editor, page, saved } = await openEditor(
    { "map.tmx": mapText(), "large.tmx": large },
    { place: "map.tmx" },
  );
  await editor.ready();
  for (const [tile, row] of [
    [1, 2],
    [2, 4],
  ]) {
    await editor.pick(4, [tile, 0]);
    await editor.drag([0, row], [7, row]);
  }
  await editor.click("Add text");
  // On no tile, on green and on blue.
  for (const row of [0, 2, 4]) await editor.drag([0.6, row - 0.4]);
  expect(textsOf(await saved())).toEqual([
    ["#ffffff", 16],
    ["#000000", 16],
    ["#ffffff", 16],
  ]);

  await page.locator(".maps").getByText("large.tmx").click();
  await page.getByRole("heading", { name: "large.tmx" }).waitFor();
  await editor.ready();
  await editor.click("Add text");
  await editor.drag([1, 1]);
  expect(textsOf(await saved("large.tmx"))).toEqual([["#000000", 64]]);
});
