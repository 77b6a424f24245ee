import { spawnSync } from "node:child_process";
import { COMMAND_ENV, ROOT } from "./command.ts";

/** With none of the user's own settings. */
const ENV = {
  ...Object.fromEntries(Object.entries(COMMAND_ENV).filter(([key]) => !key.startsWith("GIT_"))),
  GIT_CONFIG_GLOBAL: "/dev/null",
  GIT_CONFIG_NOSYSTEM: "1",
};

/** Git, and the built command, in a folder. */
export function gitIn(cwd, env = {}) {
  const run = (program, args) => spawnSync(program, args, { cwd, encoding: "utf8", env: { ...ENV, ...env } });
  const git = (...args) => run("git", ["-c", "user.name=A", "-c", "user.email=a@example.com", ...args]);
  const commit = () => [git("add", "-A"), git("commit", "-m", "Change")];
  const setUp = (main = `${ROOT}dist/cli/main.js`) => run(process.execPath, [main, "setup-git"]);
  return { git, commit, setUp };
}
