// Plain JavaScript with no imports from packages, since it runs before any are installed.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import path from "node:path";

/** Runs a command with its output on standard error, and exits if it fails. */
export function run(command, args, cwd) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = command === "npm" && process.platform === "win32";
  const { status, error } = spawnSync(command, args, { cwd, stdio: ["ignore", 2, 2], shell });
  if (error) throw error;
  if (status !== 0) process.exit(status ?? 1);
}

/** Installs a folder's packages, unless those of its present lock file are there. */
export function install(folder) {
  const stamp = path.join(folder, "node_modules", ".installed");
  const hash = createHash("sha256")
    .update(readFileSync(path.join(folder, "package-lock.json")))
    .digest("hex");
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === hash) return;
  console.error("Installing packages…");
  run(
    "npm",
    [
      "install",
      "--include=dev",
      "--include=optional",
      "--ignore-scripts",
      "--no-save",
      "--no-audit",
      "--no-fund",
    ],
    folder,
  );
  writeFileSync(stamp, hash);
}
