import { execFile } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { promisify } from "node:util";

const run = (...args: string[]): Promise<{ stdout: string }> =>
  promisify(execFile)("tmxrasterizer", args, {
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
    timeout: 120_000,
  });

/** Whether `tmxrasterizer` is on the PATH. */
export function hasTiled(): Promise<boolean> {
  return run("--version").then(
    () => true,
    () => false,
  );
}

/** Has Tiled draw a map by way of the file `png`. Undefined if it can't read the map. */
export async function drawWithTiled(map: string, png: string): Promise<Uint8Array | undefined> {
  await rm(png, { force: true });
  return run("--no-smoothing", map, png)
    .then(() => readFile(png))
    .catch(() => undefined);
}
