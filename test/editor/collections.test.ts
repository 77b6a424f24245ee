import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { blocks, BLUE, GREEN, MAGENTA, pngOf, RED, YELLOW } from "../support/canvas.ts";
import { colorAt, mapText, openEditor } from "../support/editor.ts";

const picture = (color, side = 16) => pngOf(blocks([[color]], side));

function drop(page, selector, files) {
  const listed = Object.entries(files).map(([name, bytes]) => [name, [...bytes]]);
  return page.locator(selector).evaluate((element, all) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of all) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    element.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, listed);
}

test("dropped pictures make a collection, and add to it, and replace no other picture", async () => {
  const { editor, page, at, saved } = await openEditor({
    "map.tmx": mapText(),
    "rock.png": picture(RED),
    "Bush.png": picture(RED),
    "art/tree.png": picture(GREEN, 32),
  });
  await editor.ready();
  await drop(page, ".stage", {
    "rock.png": picture(YELLOW),
    "bush.png": picture(BLUE),
    "tree.png": picture(GREEN, 32),
    "torn.png": new Uint8Array([1, 2, 3]),
  });
  await page.getByText(/torn.png is left out/).waitFor();
  await editor.type("Collection name", "Props");
  await editor.click("Add");
  await page.getByRole("dialog").waitFor({ state: "detached" });
  await editor.pick(5, [1, 0]);
  await editor.drag([1, 1]);
  await editor.hover([6, 4]);
  expect(await colorAt(editor, [1, 1])).toBe(YELLOW);

  await drop(page, ".tilesets", { "rock.png": picture(YELLOW) });
  await page.getByRole("button", { name: "Leave out rock.png" }).waitFor();
  await drop(page, "dialog", { "rock.png": picture(MAGENTA) });
  await page.getByRole("button", { name: "Leave out rock.png" }).nth(1).waitFor();
  await editor.click("Add");
  await page.getByText("“Props” has 1 of the pictures already.").waitFor();
  await editor.drag([2, 1]);

  const map = await saved();
  const { tileset } = map.tilesets[1];
  expect([tileset.name, ...Array.from(tileset.tiles.values(), ({ image }) => image.source)]).toEqual([
    "Props",
    "bush-2.png",
    "rock-2.png",
    "art/tree.png",
    "rock-3.png",
  ]);
  expect([1, 2].map((col) => map.resolve(map.layers[0].get(col, 1)).id)).toEqual([1, 3]);
  for (const [name, color] of Object.entries({ "rock.png": RED, "Bush.png": RED, "rock-3.png": MAGENTA }))
    expect(new Uint8Array(readFileSync(at(name)))).toEqual(picture(color));
  expect(readdirSync(at())).toHaveLength(8);

  await editor.press("Control+z", "Control+z");
  expect((await saved()).tilesets[1].tileset.tileCount).toBe(3);
});
