// Follows each guide and plays its game. With WRITE_PICTURES=1, it also writes each guide's picture again.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, readdirSync } from "node:fs";
import { createServer } from "node:net";
import { build, preview } from "vite";
import { expect, onTestFinished, test } from "vitest";
import { sharedBrowser } from "../support/browser.ts";
import { ROOT } from "../support/command.ts";
import { followGuide } from "../support/guide.ts";

const FOLDER = `${ROOT}docs/guides`;
const [WIDTH, HEIGHT] = [640, 400];
const { WRITE_PICTURES } = process.env;

/** Builds a guide's game, with some of its names in `seen()`. Gives a function that opens it. */
async function make(name, names, change = (code) => code) {
  const probe = `Object.assign(globalThis, { seen: () => ({ ${names} }) });`;
  const { at } = followGuide(name, (code) => change(code) + (code.startsWith("// src/main") ? probe : ""));
  const tsc = [`${ROOT}node_modules/typescript/bin/tsc`, "-p", at()];
  expect(spawnSync(process.execPath, tsc, { encoding: "utf8" }).stdout).toBe("");
  const config = {
    root: at(),
    logLevel: "silent",
    build: { minify: false },
    preview: { host: "127.0.0.1", port: 0 },
  };
  await build(config);
  const server = await preview(config);
  const context = await (await sharedBrowser()).newContext({ viewport: { width: WIDTH, height: HEIGHT } });
  onTestFinished(() => Promise.all([context.close(), server.close()]));

  async function open() {
    const page = await context.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    const until = async (condition) => {
      await page.waitForFunction(
        `!document.querySelector("#error").hidden || (globalThis.seen && (${condition}))`,
      );
      expect(await page.textContent("#error")).toBe("");
    };
    const drawn = () =>
      page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    await until(true);
    await drawn();
    return {
      page,
      until,
      tap: async (col, row, z) => {
        const { x, y } = await page.evaluate(`seen().camera.cellToScreen(seen().map, ${col}, ${row}, ${z})`);
        await page.mouse.click(x, y);
      },
      picture: async () => {
        await drawn();
        if (WRITE_PICTURES)
          await page.screenshot({ path: `${FOLDER}/${name}.png`, style: "#hint { display: none }" });
        expect(await page.textContent("#error")).toBe("");
      },
    };
  }
  return Object.assign(open, { at });
}

const play = async (name, names) => (await make(name, names))();
const standsIn = (col, row) =>
  `!seen().hero.moving && seen().hero.cell.col === ${col} && seen().hero.cell.row === ${row}`;
const hasFlowers = (col, row) => `seen().map.tileLayer("Details").get(${col}, ${row}) === 163`;
const BED = [13, 14, 15, 16, 18, 19, 20].flatMap((col) => [13, 14].map((row) => [col, row]));

const GUIDES = {
  async rpg() {
    const { page, until, tap, picture } = await play("rpg", "camera, ...place");
    await tap(14, 7);
    await until(standsIn(6, 7));
    await picture();
    await page.keyboard.press("ArrowDown");
    await until(`seen().map.width === 32 && ${standsIn(14, 8)}`);
  },
  async platformer() {
    const { page, until, picture } = await play("platformer", "hero");
    await until("seen().hero.onGround");
    await page.keyboard.down("ArrowRight");
    await until("seen().hero.x > 110");
    await page.keyboard.up("ArrowRight");
    await until("seen().hero.onGround");
    await picture();
    const y = await page.evaluate("seen().hero.y");
    await page.keyboard.down("ArrowUp");
    await until(`seen().hero.y < ${y - 20}`);
  },
  async isometric() {
    const { page, until, tap, picture } = await play("isometric", "camera, map, hero");
    await page.evaluate("seen().hero.place({ col: 10, row: 7 })");
    await picture();
    await tap(9, 3, 32);
    await until(`${standsIn(9, 3)} && seen().hero.z === 32`);
    await picture();
  },
  async phaser() {
    const hero = "game.scene.scenes[0]?.physics?.world?.bodies.values().next().value";
    const { page, until, picture } = await play("phaser", `body: ${hero}`);
    await until("seen().body?.onFloor()");
    await page.keyboard.down("ArrowRight");
    await until("seen().body.x > 150");
    await page.keyboard.up("ArrowRight");
    await until("seen().body.onFloor()");
    await picture();
  },
  async "generated-world"() {
    const open = await make("generated-world", "camera, map: world, hero, isBush");
    const { page, until, tap, picture } = await open();
    await picture();
    const col = await page.evaluate(
      "[...Array(17).keys()].map((at) => at - 8).find((col) => seen().isBush(col, 4))",
    );
    const bush = `((at) => at.map.tileLayer("Bushes").get(at))(seen().map.findCell({ col: ${col}, row: 4 }))`;
    await until(`${bush} === 203`);
    await tap(col, 4);
    await page.reload();
    await until(`${bush} === 0`);
  },
  async light() {
    const { until, tap, picture } = await play("light", "camera, map, hero, fog");
    await until("!seen().fog.isSeen(3, 10)");
    await tap(9, 10);
    await until(`${standsIn(9, 10)} && seen().fog.isSeen(3, 10)`);
    await picture();
  },
  async chasing() {
    const { until, picture } = await play("chasing", "hero, enemies, field");
    await until(
      "seen().enemies.length === 60 && seen().enemies.some((enemy) => seen().field.costAt(enemy) < 4)",
    );
    await picture();
  },
  async "saved-games"() {
    const { page, until, tap, picture } = await play("saved-games", "camera, map, hero");
    for (const cell of BED) await tap(...cell);
    await page.keyboard.press("ArrowDown");
    await until(standsIn(14, 13));
    await page.reload();
    await until(`${standsIn(14, 13)} && ${hasFlowers(15, 13)}`);
    await picture();
    for (const cell of [
      { col: 12, row: 13 },
      { col: 99, row: 99 },
    ]) {
      await page.evaluate((text) => localStorage.setItem("save", text), JSON.stringify({ cell }));
      await page.reload();
      await until(`seen().hero.cell.col !== ${cell.col} || seen().hero.cell.row !== ${cell.row}`);
    }
    await page.evaluate(() => localStorage.setItem("save", "{damaged"));
    await page.reload();
    await until(`${standsIn(14, 12)} && localStorage.getItem("old save") === "{damaged"`);
  },
  async multiplayer() {
    const spare = createServer().listen(0, "127.0.0.1");
    await once(spare, "listening");
    const { port } = spare.address();
    await once(spare.close(), "close");
    const open = await make("multiplayer", "camera, map, socket", (code) => code.replaceAll("8787", port));
    const server = spawn(process.execPath, ["server.js"], {
      cwd: open.at(),
      stdio: ["ignore", "pipe", "inherit"],
    });
    onTestFinished(() => server.kill());
    await once(server.stdout, "data");
    const first = await open();
    await first.until("seen().socket.readyState === 1");
    for (const cell of BED) await first.tap(...cell);
    const second = await open();
    await second.until(hasFlowers(15, 13));
    await second.picture();
    await second.tap(14, 12);
    await first.until(hasFlowers(14, 12));
  },
  team() {
    const { at, printed } = followGuide("team");
    expect(printed).toContain("(13..14, 13) (16..17, 13)");
    if (WRITE_PICTURES) copyFileSync(at("changes.png"), `${FOLDER}/team.png`);
  },
};

test.for(readdirSync(FOLDER).flatMap((file) => /^(.*)\.md$/.exec(file)?.[1] ?? []))(
  "the guide %s works as it is written",
  async (name) => {
    expect.hasAssertions();
    await GUIDES[name]();
  },
);
