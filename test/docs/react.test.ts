import { createCanvas, loadImage } from "@napi-rs/canvas";
import { expect, test } from "vitest";
import { programsIn } from "./programs.ts";
import { openProgram } from "./project.ts";

const [[, program]] = programsIn(
  "docs/react.md",
  `import { Activity, createElement } from "react";
import { flushSync } from "react-dom";
import { createCanvasRenderer as create2D } from "tilewright/canvas";
const map = await loading;
const camera = new Camera({ width: 96, height: 64, x: 240, y: 160 });
const holder = document.body.appendChild(document.createElement("div"));
holder.id = "more";
const root = createRoot(holder);
const expected = document.body.appendChild(document.createElement("canvas"));
expected.id = "expected";
// Animations would make two pictures differ.
for (const { tileset } of map.tilesets) for (let tile = 0; tile < tileset.tileCount; tile++) tileset.setAnimation(tile, undefined);
create2D(expected).draw(map, camera);
Object.assign(globalThis, {
  settle: async () => { for (let frame = 0; frame < 2; frame++) await new Promise(requestAnimationFrame); },
  show: (keys, mode = "visible") => flushSync(() => root.render(
    <StrictMode><Activity mode={mode}>{keys.map((key) => <MapView key={key} map={map} camera={camera} />)}</Activity></StrictMode>,
  )),
});
`,
);

const BACK_ENDS = {
  WebGL2: program,
  Canvas2D: program
    .replaceAll("createWebGLRenderer", "createCanvasRenderer")
    .replace("tilewright/webgl", "tilewright/canvas"),
};

/** For each canvas of the test's own views, whether the screen shows the map there. */
async function shown(page) {
  const image = await loadImage(await page.screenshot({ fullPage: true }));
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  const boxes = await page.$$eval("#more canvas, #expected", (all) =>
    all.map((canvas) => canvas.getBoundingClientRect().toJSON()),
  );
  const pictures = boxes.map(({ x, y, width, height }) => context.getImageData(x, y, width, height).data);
  const expected = pictures.pop();
  expect(new Set(expected).size).toBeGreaterThan(20);
  return pictures.map((pixels) => pixels.every((level, at) => Math.abs(level - expected[at]) <= 2));
}

test.for(Object.keys(BACK_ENDS))(
  "the React guide survives StrictMode, many mounts and hiding, on %s",
  async (backEnd) => {
    const { page, faults } = await openProgram(BACK_ENDS[backEnd]);
    const town = page.locator("#root canvas");
    await town.click({ position: { x: 330, y: 210 } });
    expect(await page.textContent("#root p")).toBe("Column 15, row 10");

    const lost = await page.evaluate(async () => {
      // With the town and two views, these fill Chromium's 16. They never draw, so it would take them first.
      const siblings = Array.from({ length: 13 }, () =>
        document.createElement("canvas").getContext("webgl2"),
      );
      for (let key = 0; key < 24; key++) {
        show(["stays", key]);
        if (key % 8 === 0) await settle();
      }
      const count = siblings.filter((gl) => gl.isContextLost()).length;
      for (const gl of siblings) gl.getExtension("WEBGL_lose_context")?.loseContext();
      return count;
    });
    expect(lost).toBe(0);
    await expect.poll(() => shown(page), { timeout: 20_000 }).toEqual([true, true]);

    // More than are kept while hidden, so some have to be restored.
    await page.evaluate(async () => {
      for (const mode of ["visible", "hidden", "visible"]) {
        show([...Array(10).keys()], mode);
        await settle();
      }
    });
    await expect.poll(() => shown(page), { timeout: 20_000 }).toEqual(Array(10).fill(true));
    expect(faults.filter((fault) => !fault.includes("loseContext: context lost"))).toEqual([]);
  },
);
