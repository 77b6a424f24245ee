// Each is timed from the start of its process to the written file, on 256x256 cells of the base map. The pixels must be
// equal.

import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { createCanvas, ImageData, loadImage } from "@napi-rs/canvas";
import { sheetPixels } from "./frames/sheets.ts";
import { toTiledJson } from "./frames/tiled-json.ts";
import { COLUMNS, makeLayers, WORKLOADS } from "./frames/workload.ts";
import { showSpread, spreadOf, type Suite } from "./suite.ts";

const CLI = fileURLToPath(new URL("../dist/cli/main.js", import.meta.url));
const COMMANDS = {
  "tilewright render": [process.execPath, CLI, "render", "map.tmj", "-o", "ours.png"],
  tmxrasterizer: ["tmxrasterizer", "--no-smoothing", "map.tmj", "tiled.png"],
};

/** `tilewright render` beside Tiled's own `tmxrasterizer`, from starting the process to a PNG of 4096x4096 pixels. */
export const picture: Suite = async ({ rounds }) => {
  const cwd = mkdtempSync(path.join(tmpdir(), "tilewright-bench-"));
  try {
    writeMap(cwd);
    const times = Object.values(COMMANDS).map((): number[] => []);
    for (let round = 0; round < rounds; round++) {
      for (const [index, [command, ...args]] of Object.values(COMMANDS).entries()) {
        const start = performance.now();
        const { status } = spawnSync(command!, args, {
          cwd,
          env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
        });
        if (status === null)
          return { rows: [], table: [["Not measured: Tiled is not on the PATH"]], faults: [] };
        if (status !== 0) throw new Error(`${command} failed.`);
        times[index]!.push(performance.now() - start);
      }
    }
    const rows = Object.keys(COMMANDS).map((command, index) => ({ command, time: spreadOf(times[index]!) }));
    const same = (await pixelsOf(path.join(cwd, "ours.png"))).equals(
      await pixelsOf(path.join(cwd, "tiled.png")),
    );
    return {
      rows,
      table: [
        ["A 4096x4096 PNG", "Milliseconds"],
        ...rows.map(({ command, time }) => [command, showSpread(time)]),
      ],
      faults: same ? [] : ["The two pictures differ."],
      scores: [
        {
          measure: "render, against tmxrasterizer",
          value: rows[1]!.time.median / rows[0]!.time.median,
          atLeast: 1,
        },
      ],
    };
  } finally {
    rmSync(cwd, { recursive: true });
  }
};

function writeMap(folder: string): void {
  const workload = { ...WORKLOADS.base, side: 256 };
  const side = COLUMNS * workload.tileWidth;
  const sheet = createCanvas(side, side);
  const pixels = new Uint8ClampedArray(sheetPixels(workload)[0]!.buffer);
  sheet.getContext("2d").putImageData(new ImageData(pixels, side, side), 0, 0);
  writeFileSync(path.join(folder, "sheet0.png"), sheet.encodeSync("png"));
  writeFileSync(path.join(folder, "map.tmj"), toTiledJson(workload, makeLayers(workload)));
}

async function pixelsOf(file: string): Promise<Buffer> {
  const image = await loadImage(file);
  const context = createCanvas(image.width, image.height).getContext("2d");
  context.drawImage(image, 0, 0);
  return Buffer.from(context.getImageData(0, 0, image.width, image.height).data.buffer);
}
