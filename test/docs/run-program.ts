// Runs programs of the manual. Each function gives what went wrong, or nothing if the program ran to its end.

import { spawnSync } from "node:child_process";
import { COMMAND_ENV } from "../support/command.ts";

/** Far longer than any program needs, so that a busy machine is not taken for a hang. */
const SECONDS = 30;

/** The program must end by itself, so it has to close its servers and sockets. */
export function runInNode(file, cwd, seconds = SECONDS) {
  const { status, signal, stderr, error } = spawnSync(process.execPath, ["--import", "tsx", file], {
    cwd,
    encoding: "utf8",
    env: COMMAND_ENV,
    timeout: seconds * 1000,
    killSignal: "SIGKILL",
  });
  if (error?.code === "ETIMEDOUT") return `no end after ${seconds} s`;
  if (error) throw error;
  return status === 0 && stderr === "" ? undefined : `ended with ${status ?? signal}: ${stderr}`;
}

/** The page must set its title to "done". */
export async function runInBrowser(context, url, seconds = SECONDS) {
  // A page of its own, since a program that never yields keeps its page from going anywhere else.
  const page = await context.newPage();
  let timer;
  // Playwright's own timeouts wait for such a page to answer.
  const failure = new Promise((resolve) => {
    page.once("pageerror", ({ message }) => resolve(message));
    timer = setTimeout(resolve, seconds * 1000, `no end after ${seconds} s`);
  });
  const visit = async () => {
    await page.goto(url, { waitUntil: "commit" });
    await page.waitForFunction(() => document.title === "done", undefined, { timeout: 0 });
  };
  try {
    return await Promise.race([failure, visit()]);
  } finally {
    clearTimeout(timer);
    await page.close();
  }
}
