// These run in pages of their own, since they count on the browser's limit and on what Tilewright holds.

import { expect, test } from "vitest";
import { openProgram } from "./docs/project.ts";

const PROGRAM = `
  import { Camera, TileMap, Tileset } from "tilewright";
  import { createWebGLRenderer } from "tilewright/webgl";

  const sheet = new OffscreenCanvas(16, 16).getContext("2d");
  sheet.fillStyle = "#c86432";
  sheet.fillRect(0, 0, 16, 16);
  const map = TileMap.fromRows([[1]], { tilesets: [new Tileset({ image: sheet.canvas, tileWidth: 16 })] });
  const fresh = () => document.createElement("canvas");
  Object.assign(globalThis, {
    create: createWebGLRenderer,
    fresh,
    draw: (renderer, x = 8, clear = true) => renderer.draw(map, new Camera({ width: 32, height: 16, x: x + 8, y: 8 }), { clear }),
    pause: () => new Promise((resolve) => setTimeout(resolve, 30)),
    isLost: (canvas) => canvas.getContext("webgl2").isContextLost(),
    churn(place = (canvas) => canvas) {
      return Array.from({ length: 18 }, () => place(fresh())).map((canvas) => (createWebGLRenderer(canvas).destroy(), canvas));
    },
    colors(canvas) {
      const gl = canvas.getContext("webgl2");
      const pixels = new Uint8Array(32 * 4);
      gl.readPixels(0, 8, 32, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
      return [4, 20].map((x) => pixels.subarray(x * 4, x * 4 + 4).join());
    },
  });`;
const [TILE, NOTHING] = ["200,100,50,255", "0,0,0,0"];

test("contexts are given back, but never one that is in use or the caller's, and a canvas can be used again", async () => {
  const { page, faults } = await openProgram(PROGRAM);
  const check = async (what, run, expected) => {
    await page.reload();
    await page.waitForFunction(() => document.title === "done");
    expect({ [what]: await page.evaluate(run) }).toEqual({ [what]: expected });
  };

  await check(
    "the caller's, and those in use",
    async () => {
      const [passed, made, shared, adopted, twice] = Array.from({ length: 5 }, fresh);
      create(passed.getContext("webgl2", { depth: false })).destroy();
      made.getContext("webgl2");
      create(made).destroy();
      create(shared, { restoreState: true }).destroy();
      create(adopted).destroy();
      create(adopted.getContext("webgl2")).destroy();
      const [first, second] = [create(twice), create(twice)];
      draw(second);
      draw(first);
      first.destroy();
      first.destroy();
      churn();
      await pause();
      draw(second, -8);
      return [[passed, made, shared, adopted, twice].filter(isLost).length, colors(twice)];
    },
    [0, [NOTHING, TILE]],
  );

  await check(
    "canvases that stay on the page",
    async () => {
      const sibling = fresh();
      sibling.getContext("webgl2");
      const canvases = churn((canvas) => document.body.appendChild(canvas));
      await pause();
      return [isLost(sibling), canvases.map(isLost).indexOf(false)];
    },
    [false, 10],
  );

  await check(
    "many that are destroyed together",
    async () => {
      const canvases = Array.from({ length: 8 }, fresh);
      for (const renderer of canvases.map((canvas) => create(canvas))) renderer.destroy();
      await pause();
      return canvases.filter(isLost).length;
    },
    4,
  );

  await check(
    "a canvas that kept its context draws at once",
    async () => {
      const canvas = fresh();
      create(canvas).destroy();
      await pause();
      draw(create(canvas));
      return colors(canvas);
    },
    [TILE, NOTHING],
  );

  await check(
    "one that gave it back gets the frame that was drawn once",
    async () => {
      const canvas = fresh();
      const found = [];
      for (const waits of [false, true]) {
        create(canvas).destroy();
        create(fresh()).destroy();
        if (waits) await pause();
        found.push(isLost(canvas));
        create(canvas).destroy();
        const renderer = create(canvas);
        draw(renderer);
        draw(renderer, -8, false);
        found.push(
          await new Promise((resolve) =>
            canvas.addEventListener("webglcontextrestored", () => resolve(colors(canvas)), { once: true }),
          ),
        );
        renderer.destroy();
      }
      return found;
    },
    [true, [TILE, TILE], true, [TILE, TILE]],
  );

  await check(
    "a canvas that has another kind of context",
    () => {
      const canvas = fresh();
      canvas.getContext("2d");
      return [canvas, null].map((target) => {
        try {
          return create(target);
        } catch ({ message }) {
          return message;
        }
      });
    },
    [expect.stringContaining("createCanvasRenderer"), expect.stringContaining("takes a canvas")],
  );

  expect(faults.filter((fault) => !fault.includes("loseContext: context lost"))).toEqual([]);
});
