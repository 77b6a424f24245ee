import { cpSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { ROOT } from "../support/command.ts";
import { openEditor } from "../support/editor.ts";
import { folderWith } from "../support/folder.ts";

test("a save keeps a typed map's comments, and Sprite Fusion's export is saved under another name", async () => {
  const at = folderWith({});
  cpSync(`${ROOT}test/fixtures`, at(), { recursive: true });
  const read = (name) => readFileSync(at(name), "utf8");
  const [typed, exported] = ["typed.jsonc", "fusion/map.json"].map(read);
  const { editor, page } = await openEditor(at, { place: "typed.jsonc" });
  await editor.ready();
  editor.size = [3, 2];
  await editor.layer("Objects").click();
  await editor.drag([2, 0]);
  await editor.save();
  expect(read("typed.jsonc")).toBe(typed.replace("0, 4, 0,", "0, 4, 1,"));

  for (const name of ["yard.js", "led.json", "map.json"]) {
    await page.getByRole("button", { name }).last().click();
    await page.getByRole("heading", { name }).waitFor();
  }
  await editor.press("Control+s");
  await editor.type("File name", "fusion/level");
  await editor.click("Save");
  await page.getByRole("heading", { name: "level.tmx" }).waitFor();
  expect(read("fusion/map.json")).toBe(exported);
});
