import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
const MAIN = `${ROOT}dist/cli/main.js`;

/** The environment of the command. It makes no TLS connection, and reading certificates would double Node's start. */
export const COMMAND_ENV = { ...process.env, NODE_EXTRA_CA_CERTS: undefined };

/** Runs the built command to its end. */
export function tilewright(...args) {
  return spawnSync(process.execPath, [MAIN, ...args], {
    encoding: "utf8",
    env: COMMAND_ENV,
    timeout: 30_000,
  });
}

/** Starts a command that serves a page, until the end of the test. Gives the URL that it prints, and a way to stop it. */
export async function startServer(...args) {
  const child = spawn(process.execPath, [MAIN, ...args, "--no-open"], {
    env: COMMAND_ENV,
    stdio: ["ignore", "pipe", "ignore"],
  });
  const exited = once(child, "exit");
  const stop = async () => {
    child.kill();
    await exited;
  };
  onTestFinished(stop);
  const [line] = await Promise.race([once(child.stdout, "data"), exited]);
  return { url: new URL(String(line).trim()), stop };
}

/** Starts `tilewright view` on any free port, and gives its URL. */
export async function startView(map, ...args) {
  return (await startServer("view", map, "--port", "0", ...args)).url;
}
