import { renameSync, writeFileSync } from "node:fs";
import { request } from "node:http";
import { loadImage } from "tilewright";
import { expect, test } from "vitest";
import { intGrid, level, project, tile } from "./fixtures/ldtk/build.ts";
import { openApp } from "./support/app.ts";
import { blocks, BLUE, GREEN, pngOf, RED, YELLOW } from "./support/canvas.ts";
import { ROOT, startView, tilewright } from "./support/command.ts";
import { csvLayer, tmx } from "./support/files.ts";
import { folderWith } from "./support/folder.ts";
import { Picture } from "./support/picture.ts";
import { ldtkWorlds } from "./support/world.ts";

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
    /** Which of the four test colours are on the stage. */
    shown: async () => {
      const colors = (await shot()).colors();
      return [RED, GREEN, BLUE, YELLOW].filter((color) => colors.includes(color));
    },
    warnings: async () => (await page.locator("#warnings li").allTextContents()).toSorted(),
    drop: async (...files) => {
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files, dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"])
        await session.send("Input.dispatchDragEvent", { type, ...middle, data });
    },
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
  expect(await status(file("sets/t.png", "0".repeat(32)))).toBe(401);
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
  const { page, color, text, drop } = await open(await startView(`${ROOT}examples/town/town.json`));
  await eventually(() => text("#name")).toBe("town.json");
  await drop(at());
  await eventually(color).toBe(RED);
  expect(await page.getByLabel(/^Map/).locator("option").count()).toBe(2);
  await page.getByLabel(/^Map/).selectOption({ index: 1 });
  await eventually(color).toBe(GREEN);

  await drop(at("maps/map.tmx"));
  await eventually(() => text("#message")).toContain('the tileset "../sets/t.tsx"');
  await drop(at("notes.txt"), at("sets/t.png"));
  await eventually(() => text("#message")).toBe("There is no map among those files.");
  await drop(at("sets/t.tsx"));
  await eventually(color).toBe(RED);
  await drop(at("maps/other.tmx"), at("sets"));
  await eventually(color).toBe(GREEN);
  await page
    .locator("#files-input")
    .setInputFiles(["maps/map.tmx", "sets/t.tsx", "sets/t.png"].map((name) => at(name)));
  await eventually(color).toBe(RED);
});

const square = (color) => pngOf(blocks([[color]], 16));
const sheetOf = (image, firstgid = 1) =>
  `<tileset firstgid="${firstgid}" tilewidth="16" tileheight="16"><image source="${image}" width="16" height="16"/></tileset>`;
const room = (image) => tmx(sheetOf(image) + csvLayer("1,1,1,1"));
const worldOf = (...names) => ({
  maps: names.map((fileName, index) => ({ fileName, x: index * 32, y: 0, width: 32, height: 32 })),
});
const saying = (...patterns) => patterns.map((pattern) => expect.stringMatching(pattern));

test("a world names each broken map and missing image, and later drops supply them", async () => {
  const at = folderWith({
    "game/w.world": worldOf("a.tmx", "b.tmx", "cut.tmx", "rooms/gone.tmx"),
    "game/a.tmx": room("red/t.png"),
    "game/b.tmx": room("green/t.png"),
    "game/cut.tmx": "<map",
    "game/red/t.png": square(RED),
    "old/t.png": square(YELLOW),
    "green/t.png": square(GREEN),
    "rooms/gone.tmx": room("blue.png"),
    "rooms/blue.png": "no picture",
    "mended/blue.png": square(BLUE),
    "mended/cut.tmx": room("red/t.png"),
  });
  const { page, text, shown, shot, warnings, drop } = await open(await startView(at("game/w.world")));
  const faults = saying(
    /^b\.tmx.*image "green\/t\.png"/,
    /^cut\.tmx is not shown.*XML/,
    /^rooms\/gone\.tmx is not shown/,
  );
  await eventually(warnings).toEqual(faults);

  await drop(at("game"));
  await eventually(() => text("#warnings")).toContain("not among the files");
  await eventually(warnings).toEqual(
    saying(/^cut\.tmx is not shown/, /^game\/b\.tmx.*game\/green\/t\.png/, /^rooms\/gone\.tmx is not shown/),
  );
  await eventually(shown).toEqual([RED]);
  const gapLabels = async () => (await shot()).colors().includes("#e5645a");
  await eventually(gapLabels).toBe(true);
  await page.keyboard.press("-");
  await eventually(() => text("#zoom-reset")).toBe("400%");

  await drop(at("old"));
  await eventually(() => text("#message")).toMatch(
    /^old\/t\.png is from another folder.*game\/green\/t\.png/,
  );
  await drop(at("green"));
  await eventually(shown).toEqual([RED, GREEN]);
  await drop(at("rooms"));
  await eventually(warnings).toEqual(saying(/^cut\.tmx is not shown/, /decode the image "blue\.png"/));
  await page.locator("#files-input").setInputFiles([at("mended/blue.png"), at("mended/cut.tmx")]);
  await eventually(shown).toEqual([RED, GREEN, BLUE]);
  await eventually(warnings).toEqual([]);
  expect([await text("#name"), await text("#zoom-reset"), await gapLabels()]).toEqual([
    "w.world",
    "400%",
    false,
  ]);

  await drop(at("game/w.world"));
  await eventually(() => text("#message")).toMatch(
    /"a\.tmx".*\n.*"b\.tmx".*\n.*"cut\.tmx".*\n.*"rooms\/gone\.tmx"/,
  );
  await drop(at("game/a.tmx"), at("game/red"));
  await eventually(() => page.locator("#message").isVisible()).toBe(false);
  await eventually(shown).toEqual([RED]);
  expect(await text("#name")).toBe("w.world");
});

test("a loose image never stands for two files, and another map starts afresh", async () => {
  const at = folderWith({
    "two.tmx": tmx(sheetOf("a/t.png") + sheetOf("b/t.png", 2) + csvLayer("1,2,1,2")),
    "own.tmx": tmx(sheetOf("../b/t.png") + csvLayer("1,1,1,1") + sheetOf("t.png", 2) + csvLayer("0,0,0,2")),
    "other.tmx": room("t.png"),
    "a/t.png": square(RED),
    "b/t.png": square(GREEN),
    "c/t.png": square(BLUE),
  });
  const { page, text, shown, warnings, drop } = await open(await startView(at("two.tmx")));
  await eventually(shown).toEqual([RED, GREEN]);
  await drop(at("two.tmx"), at("a/t.png"));
  await eventually(warnings).toEqual(saying(/"a\/t\.png".*several folders/, /"b\/t\.png".*several folders/));
  await eventually(shown).toEqual([]);
  await drop(at("a"));
  await eventually(shown).toEqual([RED]);
  await eventually(warnings).toEqual(saying(/"b\/t\.png"/));

  await page.getByLabel("Ground").uncheck();
  await drop(at("other.tmx"), at("c/t.png"));
  await eventually(shown).toEqual([BLUE]);
  expect([await text("#name"), await page.getByLabel("Ground").isChecked()]).toEqual(["other.tmx", true]);

  await drop(at("own.tmx"), at("a/t.png"));
  await eventually(warnings).toEqual(saying(/"\.\.\/b\/t\.png"/));
  await drop(at("b/t.png"));
  await eventually(shown).toEqual([RED, GREEN]);
});

test("each world of a project is offered, whether it is served or dropped", async () => {
  const json = ldtkWorlds();
  const [cave] = json.worlds[1].levels;
  json.defs.tilesets.push({ ...json.defs.tilesets[0], uid: 5, relPath: "cave.png" });
  Object.assign(cave.layerInstances[0], { __tilesetDefUid: 5 });
  json.worlds[1].levels.push({
    ...cave,
    identifier: "Pit",
    iid: "pit",
    worldX: 32,
    layerInstances: null,
    externalRelPath: "p/Pit.ldtkl",
  });
  const at = folderWith({
    "game/p.ldtk": json,
    "game/tiles.png": square(RED),
    "game/cave.png": square(GREEN),
    "Pit.ldtkl": cave,
  });
  const { page, text, shown, warnings, drop } = await open(await startView(at("game/p.ldtk")));
  const world = page.getByLabel(/^\s*World/);
  for (const next of [() => drop(at("game")), () => drop(at("Pit.ldtkl"))]) {
    await eventually(shown).toEqual([RED]);
    expect([await world.locator("option").allTextContents(), await warnings()]).toEqual([
      ["Over", "Under"],
      [],
    ]);
    await world.selectOption("Under");
    await eventually(shown).toEqual([GREEN]);
    await eventually(warnings).toEqual(saying(/^Pit is not shown.*p\/Pit\.ldtkl/));
    await next();
  }
  await eventually(warnings).toEqual([]);
  expect([await world.inputValue(), await text("#facts")]).toEqual(["Under", "world of 2 levels"]);
});

test("IntGrid values show in their colours, where LDtk shows them", async () => {
  const values = (name, cell, color, fields) =>
    intGrid(name, Array(8).fill(0).with(cell, 1), [], {
      def: { intGridValues: [{ value: 1, identifier: "stone", color }] },
      ...fields,
    });
  const layers = [
    values("Plain", 5, GREEN.toUpperCase()),
    values("Hidden", 1, BLUE, { visible: false }),
    values("Ruled", 2, YELLOW, { __tilesetDefUid: 1, autoLayerTiles: [tile(48, 0)] }),
    values("Odd", 4, "no colour"),
  ];
  const levels = [level("One", layers), level("Two", layers, { worldX: 500 })];
  const at = folderWith({ "p.ldtk": project(layers, { levels }), "tiles.png": pngOf(blocks([[RED]], 64)) });
  const { page, middle, text, shown, shot } = await open(await startView(at("p.ldtk")));
  await eventually(shown).toEqual([RED, GREEN]);
  await page.getByLabel("Hidden").check();
  await page.getByLabel("Plain").uncheck();
  await page.getByLabel(/^Ruledvalues/).check();
  await eventually(shown).toEqual([RED, BLUE, YELLOW]);

  await page.goto((await startView(at("p.ldtk"), "--level", "Two")).href);
  await eventually(shown).toEqual([RED, GREEN]);
  const picture = await shot();
  const cell = (col) => picture.at(picture.width / 2 + (col - 1.5) * 128, picture.height / 2 + 64);
  expect([cell(0), cell(1)]).toEqual(["#808080", GREEN]);
  await page.mouse.move(middle.x - 64, middle.y + 64);
  await eventually(() => text("#cell")).toMatch(/^Cell 1, 1\W+Plain: 1 \(stone\)$/);
});
