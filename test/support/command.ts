import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MAIN = `${ROOT}dist/cli/main.js`;

/** Runs the built command to its end. */
export function tilewright(...args) {
  return spawnSync(process.execPath, [MAIN, ...args], { encoding: "utf8", timeout: 30_000 });
}

/** Starts `tilewright view` until the end of the test, and returns the URL that it prints. */
export async function startView(map, ...args) {
  const child = spawn(process.execPath, [MAIN, "view", map, "--no-open", "--port", "0", ...args], {
    stdio: ["ignore", "pipe", "ignore"],
  });
  onTestFinished(() => void child.kill());
  const [line] = await Promise.race([once(child.stdout, "data"), once(child, "exit")]);
  return new URL(String(line).trim());
}
