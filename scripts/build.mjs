// Builds dist/: the library with tsc, the viewer and editor with Vite, and the templates.
// With --if-stale, only when a source is newer.

import { chmodSync, existsSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { ART, buildTemplates } from "./build-templates.mjs";
import { run } from "./install.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
const stamp = path.join(root, "dist", ".built");

function isStale() {
  if (!existsSync(stamp)) return true;
  const inFolders = ["src", "viewer", "editor", "navigation", "templates"].flatMap((folder) =>
    readdirSync(path.join(root, folder), { recursive: true }).map((file) => path.join(folder, file)),
  );
  const built = statSync(stamp).mtimeMs;
  return [...inFolders, ...Object.values(ART), "package-lock.json", "tsconfig.json"].some(
    (file) => statSync(path.join(root, file)).mtimeMs > built,
  );
}

function runTool(packageName, bin, args) {
  const require = createRequire(import.meta.url);
  const manifest = require.resolve(`${packageName}/package.json`);
  run(process.execPath, [path.join(path.dirname(manifest), require(manifest).bin[bin]), ...args], root);
}

if (!process.argv.includes("--if-stale") || isStale()) {
  console.error("Building…");
  rmSync(path.join(root, "dist"), { recursive: true, force: true });
  runTool("typescript", "tsc", ["--project", "tsconfig.build.json"]);
  for (const page of ["viewer", "editor"]) runTool("vite", "vite", ["build", page]);
  await buildTemplates(root);
  chmodSync(path.join(root, "dist", "cli", "main.js"), 0o755);
  writeFileSync(stamp, "");
}
