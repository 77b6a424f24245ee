import { readFileSync } from "node:fs";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { RED } from "../support/canvas.ts";
import { ROOT } from "../support/command.ts";
import { colorAt, mapText, newProfile, openTab, rowsOf, SHEET } from "../support/editor.ts";

const MAP = mapText().replace("tiles.png", "../art/tiles.png");
const read = (bytes) => loadMap(Uint8Array.from(bytes), { read: async () => SHEET });

/** The built page as plain files, in a folder of a site that has no API. */
async function openSite() {
  const context = await newProfile();
  await context.route("**/*", (route) => {
    const name = new URL(route.request().url()).pathname.replace("/tools/editor/", "") || "index.html";
    return route.fulfill({ path: `${ROOT}dist/editor/${name}` });
  });
  return openTab(context, "http://localhost/tools/editor/");
}

test("the static site opens local files, and saves by download", async () => {
  const editor = await openSite();
  const { page } = editor;
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), editor.click("Open files…")]);
  await chooser.setFiles([
    { name: "map.tmx", mimeType: "text/xml", buffer: Buffer.from(MAP) },
    { name: "tiles.png", mimeType: "image/png", buffer: Buffer.from(SHEET) },
  ]);
  await editor.ready();
  await editor.drag([1, 0], [2, 0]);
  const [download] = await Promise.all([page.waitForEvent("download"), editor.save()]);
  const bytes = readFileSync(await download.path());
  expect([download.suggestedFilename(), rowsOf(await read(bytes))[0]]).toEqual(["map.tmx", ".11....."]);
  expect(String(bytes)).toContain("../art/tiles.png");
  await page.reload();
  await editor.ready();
  expect(await colorAt(editor, [1, 0])).toBe(RED);
});

test("the static site saves in place to a folder that it has been given", async () => {
  const editor = await openSite();
  const { page } = editor;
  // No script can work the browser's own picker, so it gives a real folder of the page's private file system.
  await page.evaluate(
    async (files) => {
      const top = await (await navigator.storage.getDirectory()).getDirectoryHandle("game", { create: true });
      for (const [folder, name, bytes] of files) {
        const handle = await (
          await top.getDirectoryHandle(folder, { create: true })
        ).getFileHandle(name, { create: true });
        const stream = await handle.createWritable();
        await stream.write(Uint8Array.from(bytes));
        await stream.close();
      }
      window.showDirectoryPicker = async () => top;
    },
    [
      ["maps", "map.tmx", [...Buffer.from(MAP)]],
      ["art", "tiles.png", [...SHEET]],
    ],
  );
  await editor.click("Open a folder…");
  await editor.ready();
  await editor.drag([3, 0]);
  await editor.save();
  const bytes = await page.evaluate(async () => {
    const handle = await (
      await (await window.showDirectoryPicker()).getDirectoryHandle("maps")
    ).getFileHandle("map.tmx");
    return [...new Uint8Array(await (await handle.getFile()).arrayBuffer())];
  });
  expect([rowsOf(await read(bytes))[0], await page.getByText(/warning/).count()]).toEqual(["...1....", 0]);
});
