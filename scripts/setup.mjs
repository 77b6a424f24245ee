// Makes a fresh clone ready to run: installs its packages, and those of any folders given, then builds.

import path from "node:path";
import { fileURLToPath } from "node:url";
import { install, run } from "./install.mjs";

const root = fileURLToPath(new URL("..", import.meta.url));
for (const folder of [".", ...process.argv.slice(2)]) install(path.join(root, folder));
run(process.execPath, ["scripts/build.mjs", "--if-stale"], root);
