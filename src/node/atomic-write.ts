import { randomBytes } from "node:crypto";
import { mkdir, open, realpath, rename, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";

/** Writes a file, making its folder if need be, so that a crash leaves either the old contents or the new. */
export async function writeAtomically(file: string, bytes: Uint8Array): Promise<void> {
  const old = await stat(file).catch(() => undefined);
  // Renaming onto a pipe or a device would replace it.
  if (old && !old.isFile()) return writeFile(file, bytes);

  const target = old ? await realpath(file) : file;
  const temporary = path.join(path.dirname(target), `.${randomBytes(6).toString("hex")}.tmp`);
  await mkdir(path.dirname(target), { recursive: true });
  try {
    const handle = await open(temporary, "wx", old?.mode);
    try {
      await handle.writeFile(bytes);
      await handle.sync();
    } finally {
      await handle.close();
    }
    await rename(temporary, target);
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  }
}
