import { execFile } from "node:child_process";
import { readFile, rm } from "node:fs/promises";
import { promisify } from "node:util";

const run = (program: string, ...args: string[]): Promise<{ stdout: string }> =>
  promisify(execFile)(program, args, {
    env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
    timeout: 120_000,
  });

/** Whether `tmxrasterizer` is on the PATH. */
export function hasTiled(): Promise<boolean> {
  return run("tmxrasterizer", "--version").then(
    () => true,
    () => false,
  );
}

/** Has Tiled draw a map by way of the file `png`. Undefined if it can't read the map. */
export async function drawWithTiled(map: string, png: string): Promise<Uint8Array | undefined> {
  await rm(png, { force: true });
  return run("tmxrasterizer", "--no-smoothing", map, png)
    .then(() => readFile(png))
    .catch(() => undefined);
}

/** Has Tiled open a map and save it as `target`, a `.tmx` or a `.tmj`. Gives the text that it wrote. */
export async function saveWithTiled(map: string, target: string): Promise<string> {
  await run("tiled", "--export-map", target.endsWith(".tmx") ? "tmx" : "json", map, target);
  return readFile(target, "utf8");
}
