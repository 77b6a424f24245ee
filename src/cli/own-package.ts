import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { cp, mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { TilewrightError } from "../core/errors.ts";

/** The folder of the copy of Tilewright that is running: a clone, or an installed package. */
export const PACKAGE_ROOT = fileURLToPath(new URL("../..", import.meta.url));

/** Its `package.json`. */
export const MANIFEST = createRequire(import.meta.url)("../../package.json") as {
  version: string;
  files: string[];
  devDependencies: Record<string, string>;
};

/** This copy of Tilewright as an archive that npm installs. */
export async function packSelf(): Promise<Uint8Array> {
  let copy: string | undefined;
  try {
    // Packed in place, it would run its `prepare` script, which deletes `dist` and needs the sources.
    copy = await mkdtemp(path.join(tmpdir(), "tilewright-"));
    // npm picks among the files of each folder, by the patterns.
    const tops = new Set(MANIFEST.files.map((pattern) => pattern.split("/")[0]!));
    for (const name of [...tops, "README.md", "LICENSE"]) {
      const source = path.join(PACKAGE_ROOT, name);
      if (existsSync(source)) await cp(source, path.join(copy, name), { recursive: true });
    }
    await writeFile(
      path.join(copy, "package.json"),
      JSON.stringify({ ...MANIFEST, scripts: {} }, undefined, 2),
    );
    // Through a shell, since on Windows npm is a batch file.
    await promisify(exec)("npm pack . --pack-destination=. --loglevel=error", { cwd: copy });
    return await readFile(path.join(copy, `tilewright-${MANIFEST.version}.tgz`));
  } catch (cause) {
    const why = (cause as Error).message.trim().replace(/\s+/g, " ");
    const reason = `npm could not pack Tilewright for the game, so nothing was made (${why}).`;
    throw new TilewrightError("unavailable", reason, {}, { cause });
  } finally {
    if (copy) await rm(copy, { recursive: true, force: true });
  }
}
