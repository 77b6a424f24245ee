import { readFileSync } from "node:fs";
import { loadMap } from "tilewright";
import { expect, test } from "vitest";
import { GREEN, RED } from "../support/canvas.ts";
import { ROOT } from "../support/command.ts";
import {
  colorAt,
  eventually,
  mapText,
  newProfile,
  openTab,
  rowsOf,
  SHEET,
  TILESET,
} from "../support/editor.ts";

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

test("two folders of one name are two projects, now and after a reload", async () => {
  const editor = await openSite();
  const { page } = editor;
  const choose = async (game, files = {}) => {
    await page.evaluate(
      async ([name, contents]) => {
        const top = await (await navigator.storage.getDirectory()).getDirectoryHandle(name, { create: true });
        const maps = await top.getDirectoryHandle("maps", { create: true });
        for (const [file, bytes] of Object.entries(contents)) {
          const stream = await (await maps.getFileHandle(file, { create: true })).createWritable();
          await stream.write(Uint8Array.from(bytes));
          await stream.close();
        }
        window.showDirectoryPicker = async () => maps;
      },
      [game, files],
    );
    await editor.click("Open a folder…");
  };
  const topRow = async (game) => {
    const text = await page.evaluate(async (name) => {
      const top = await (await navigator.storage.getDirectory()).getDirectoryHandle(name);
      return (await (await (await top.getDirectoryHandle("maps")).getFileHandle("map.tmx")).getFile()).text();
    }, game);
    return rowsOf(await read(Buffer.from(text)))[0];
  };
  const filesWith = (gid) => ({
    "map.tmx": [...Buffer.from(mapText().replace(">0,0", `>${gid},0`))],
    "tiles.png": [...SHEET],
  });

  await choose("gameA", filesWith(3));
  await editor.ready();
  await editor.drag([1, 0]);
  await choose("gameB", filesWith(2));
  await editor.ready();
  await eventually(() => colorAt(editor, [0, 0])).toBe(GREEN);
  await editor.drag([2, 0]);
  await editor.save();
  expect([await topRow("gameA"), await topRow("gameB")]).toEqual(["3.......", "2.1....."]);

  page.on("dialog", (dialog) => dialog.accept());
  await page.reload();
  await choose("gameA");
  await editor.click("Restore");
  await editor.ready();
  await editor.save();
  expect([await topRow("gameA"), await topRow("gameB")]).toEqual(["31......", "2.1....."]);
});

test("a tileset that lay in another folder downloads with its map", async () => {
  const editor = await openSite();
  const { page } = editor;
  const map = mapText({ tileset: '<tileset firstgid="1" source="../sets/t.tsx"/>' });
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), editor.click("Open files…")]);
  const files = Object.entries({ "map.tmx": map, "t.tsx": TILESET, "tiles.png": SHEET });
  await chooser.setFiles(
    files.map(([name, content]) => ({ name, mimeType: "", buffer: Buffer.from(content) })),
  );
  await editor.ready();
  const downloads = {};
  page.on(
    "download",
    async (each) => (downloads[each.suggestedFilename()] = readFileSync(await each.path(), "utf8")),
  );
  await editor.click("Solid");
  await editor.save();
  await eventually(() => downloads).toEqual({
    "map.tmx": expect.stringContaining('source="../sets/t.tsx"'),
    "t.tsx": expect.stringMatching(/source="tiles.png".*solid/s),
  });
});
