import { renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { loadImage } from "tilewright";
import { expect, test } from "vitest";
import { openApp } from "./support/app.ts";
import { blocks, BLUE, GREEN, pngOf, RED } from "./support/canvas.ts";
import { ROOT, startView, tilewright } from "./support/command.ts";
import { csvLayer, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { Picture } from "./support/picture.ts";

async function open(url) {
  const page = await openApp(url.href);
  const stage = await page.locator("#stage").boundingBox();
  const shot = async () => {
    const png = await page.screenshot({ clip: stage });
    return new Picture((await loadImage("shot", { read: async () => png })).pixels);
  };
  const middle = { x: stage.x + stage.width / 2, y: stage.y + stage.height / 2 };
  return {
    page,
    shot,
    middle,
    color: async () => (await shot()).at(stage.width / 2 - 20, stage.height / 2 - 20),
    text: (id) => page.locator(id).textContent(),
  };
}

const eventually = (read) => expect.poll(read, { timeout: 15_000 });
const mapOf = (gid) =>
  tmx(
    `<tileset firstgid="1" source="../sets/t.tsx"/>${csvLayer(`${gid},1,1,1`)}${csvLayer("0,0,0,2").replace("Ground", "&lt;img src=x onerror=alert(1)&gt;")}`,
  );
const FILES = {
  "maps/map.tmx": mapOf(1),
  "sets/t.tsx": '<tileset tilewidth="16" tileheight="16"><image source="t.png"/></tileset>',
  "sets/t.png": pngOf(blocks([[RED, GREEN]], 16)),
  "maps/secret.txt": "secret",
};

test("the town shows on WebGL2, its water moves, and its Collision layer can be shown", async () => {
  const { page, shot, text } = await open(await startView(`${ROOT}examples/town/town.json`));
  await eventually(() => text("#name")).toBe("town.json");
  expect([await text("#backend"), await page.locator("#warnings").isVisible()]).toEqual(["WebGL2", false]);
  await eventually(async () => new Set(new Uint32Array((await shot()).data.buffer)).size).toBeGreaterThan(60);
  const first = await shot();
  await eventually(async () => (await shot()).differences(first)).toBeGreaterThan(100);
  await page.getByLabel("Collision").check();
  await eventually(async () => (await shot()).differences(first)).toBeGreaterThan(100_000);
});

test("it names the cell under the pointer, pans, zooms and switches layers, and names stay text", async () => {
  const { page, middle, color, text } = await open(await startView(folderWith(FILES)("maps/map.tmx")));
  await eventually(color).toBe(RED);
  await page.mouse.move(middle.x + 30, middle.y + 30);
  await eventually(() => text("#cell")).toMatch(
    /^Cell 1, 1\W+<img src=x onerror=alert\(1\)>: 2\W+Ground: 1$/,
  );
  expect(await page.locator("#layers img").count()).toBe(0);

  await page.mouse.down();
  await page.mouse.move(middle.x - 30, middle.y - 30, { steps: 3 });
  await page.mouse.up();
  await eventually(color).toBe(GREEN);
  await page.mouse.wheel(0, 200);
  await eventually(() => text("#zoom-reset")).toBe("536%");
  expect(await text("#cell")).toContain("Cell 1, 1");
  await page.getByLabel("onerror").uncheck();
  await eventually(color).toBe(RED);
  await page.keyboard.press("1");
  await eventually(() => text("#zoom-reset")).toBe("100%");
});

test("two fingers pinch about the point between them, and keys step the zoom", async () => {
  const { page, middle, color, text } = await open(await startView(folderWith(FILES)("maps/map.tmx")));
  await eventually(color).toBe(RED);
  const session = await page.context().newCDPSession(page);
  await session.send("Emulation.setTouchEmulationEnabled", { enabled: true, maxTouchPoints: 2 });
  const touch = (type, ...xs) =>
    session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: xs.map((dx, id) => ({ id, x: middle.x + dx, y: middle.y })),
    });
  await touch("touchStart", -80, 80);
  await touch("touchMove", -90, -10);
  await touch("touchEnd");
  await eventually(() => text("#zoom-reset")).toBe("400%");
  await page.mouse.move(middle.x - 40, middle.y + 10);
  await eventually(() => text("#cell")).toContain("Cell 1, 1");
  await page.mouse.move(middle.x - 60, middle.y + 10);
  await eventually(() => text("#cell")).toContain("Cell 0, 1");
  await page.keyboard.press("-");
  await eventually(() => text("#zoom-reset")).toBe("300%");
  expect(await text("#cell")).toContain("Cell 0, 1");
});

test("it reloads when any of the map's files changes, and keeps the last good map under an error", async () => {
  const at = folderWith(FILES);
  const { page, color, text } = await open(await startView(at("maps/map.tmx")));
  await eventually(color).toBe(RED);
  writeFileSync(at("maps/saving"), mapOf(2));
  renameSync(at("maps/saving"), at("maps/map.tmx"));
  await eventually(color).toBe(GREEN);

  writeFileSync(at("sets/t.tsx"), "<tileset>");
  await eventually(() => text("#message")).toContain("t.tsx:1: Not valid XML");
  expect(await color()).toBe(GREEN);
  writeFileSync(at("sets/t.tsx"), FILES["sets/t.tsx"].replace("t.png", "later.png"));
  await eventually(() => text("#warnings")).toContain("later.png");
  writeFileSync(at("sets/later.png"), pngOf(blocks([[RED, BLUE]], 16)));
  await eventually(color).toBe(BLUE);
  expect([await page.locator("#message").isVisible(), await page.locator("#warnings").isVisible()]).toEqual([
    false,
    false,
  ]);
});

test("the server gives only the map's own files, to its own page, with the token", async () => {
  const at = folderWith(FILES);
  const url = await startView(at("maps/map.tmx"));
  const status = (path, options) =>
    new Promise((resolve, reject) => {
      request({ host: url.hostname, port: url.port, path, ...options }, (response) =>
        resolve(response.resume().statusCode),
      )
        .on("error", reject)
        .end();
    });
  const file = (name, token = url.searchParams.get("token")) =>
    `/api/file?${new URLSearchParams({ location: at(name), token })}`;

  expect(url.hostname).toBe("127.0.0.1");
  expect(await status(file("sets/t.png"))).toBe(200);
  expect(await status(file("maps/secret.txt"))).toBe(404);
  expect(await status("/../../package.json")).toBe(404);
  expect(await status(file("sets/t.png", "0".repeat(32)))).toBe(403);
  expect(await status(file("sets/t.png"), { headers: { host: "example.com" } })).toBe(403);
  expect(await status(file("sets/t.png"), { headers: { origin: "https://example.com" } })).toBe(403);
  expect(await status(file("sets/t.png"), { method: "PUT" })).toBe(405);
  expect(tilewright("view", at("maps/map.tmx"), "--no-open", "--port", url.port)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("is in use"),
  });
  expect(tilewright("view", at("maps/map.tmx"), "--no-open", "--root", at("maps"))).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("outside the root"),
  });
});

test("the debug overlays and the projection can be switched", async () => {
  const { page, shot, text } = await open(await startView(`${ROOT}examples/town/town.json`));
  await eventually(() => text("#name")).toBe("town.json");
  await page.getByLabel("Animate").uncheck();
  expect(await page.locator("#grid").isChecked()).toBe(false);
  for (const change of [
    () => page.locator("#grid").check(),
    () => page.locator("#counters").check(),
    () => page.locator("#projection").selectOption("diamonds"),
  ]) {
    const before = await shot();
    await change();
    await eventually(async () => (await shot()).differences(before)).toBeGreaterThan(1000);
  }
});

test("a dropped folder opens with a choice of its maps, and loose files find each other by name", async () => {
  const at = folderWith({ ...FILES, "maps/other.tmx": mapOf(2), "notes.txt": "notes" });
  const { page, color, text, middle } = await open(await startView(`${ROOT}examples/town/town.json`));
  const session = await page.context().newCDPSession(page);
  const drop = async (...names) => {
    const data = { items: [], files: names.map((name) => at(name)), dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"])
      await session.send("Input.dispatchDragEvent", { type, ...middle, data });
  };
  await eventually(() => text("#name")).toBe("town.json");
  await drop("");
  await eventually(color).toBe(RED);
  expect(await page.getByLabel(/^Map/).locator("option").count()).toBe(2);
  await page.getByLabel(/^Map/).selectOption({ index: 1 });
  await eventually(color).toBe(GREEN);

  await drop("maps/map.tmx");
  await eventually(() => text("#message")).toContain('the tileset "../sets/t.tsx"');
  await drop("notes.txt", "sets/t.png");
  await eventually(() => text("#message")).toBe("There is no map among those files.");
  await page
    .locator("#files-input")
    .setInputFiles(["maps/map.tmx", "sets/t.tsx", "sets/t.png"].map((name) => at(name)));
  await eventually(color).toBe(RED);
});
