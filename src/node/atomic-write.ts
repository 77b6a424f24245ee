import { randomBytes } from "node:crypto";
import { constants, type Stats } from "node:fs";
import { access, mkdir, open, readFile, rm, stat, writeFile } from "node:fs/promises";
import path from "node:path";
import stubborn from "stubborn-fs";
import { TilewrightError } from "../core/errors.ts";
import { cannotWrite, type FileWrite } from "../io/save/store.ts";
import { resolveOnDisk } from "./find-file.ts";

/** On Windows, a virus scanner or an indexer holds a file for a moment, and meanwhile it can't be renamed. */
const RENAME_MILLISECONDS = 5000;

/** Writes one file as {@link replaceFiles} does, whatever it holds now. */
export async function writeAtomically(location: string, bytes: Uint8Array): Promise<void> {
  await replaceFiles([await planWrite(location, bytes)]);
}

/** Looks at the file that some bytes are to replace. */
export async function planWrite(location: string, bytes: Uint8Array): Promise<FileWrite> {
  try {
    const file = await resolveOnDisk(location);
    return { location, file, bytes, old: await readForWriting(file) };
  } catch (error) {
    throw cannotWrite(location, error);
  }
}

/** What a file holds, if it is there. Throws if it may not be replaced. */
export async function readForWriting(file: string): Promise<Uint8Array | undefined> {
  const info = await statOf(file);
  if (info?.isDirectory()) throw new Error("it is a folder");
  if (!info?.isFile()) return undefined;
  // A rename would pass over that, and so would any write by the superuser.
  const denied = await access(file, constants.W_OK).catch(() => true);
  if (denied || (info.mode & 0o222) === 0)
    throw new Error("it is read-only. If version control has locked it, check it out first");
  return readFile(file);
}

/**
 * Replaces some files, all or none. Each is written beside its place and flushed, and only then are they renamed, in
 * order. So a crash leaves each file either old or new, and any other failure leaves them all old.
 */
export async function replaceFiles(writes: readonly FileWrite[]): Promise<void> {
  const staged = new Map<FileWrite, string | undefined>();
  const done: FileWrite[] = [];
  let current = writes[0]!;
  try {
    for (current of writes) staged.set(current, await stage(current.file, current.bytes));
    for (current of writes) await checkUnchanged(current);
    for (current of writes) {
      await putInPlace(staged.get(current), current.file, current.bytes);
      done.push(current);
    }
  } catch (error) {
    for (const temporary of staged.values()) if (temporary) await rm(temporary, { force: true });
    const left: string[] = [];
    for (const write of done) await takeBack(write).catch(() => left.push(write.location));
    throw cannotWrite(current.location, error, left);
  }
}

/** Gives the temporary file; or none for a pipe or a device, which a rename would replace. */
async function stage(file: string, bytes: Uint8Array): Promise<string | undefined> {
  const old = await statOf(file);
  if (old && !old.isFile()) return undefined;
  const temporary = path.join(path.dirname(file), `.${randomBytes(6).toString("hex")}.tmp`);
  await mkdir(path.dirname(file), { recursive: true });
  const handle = await open(temporary, "wx", old?.mode);
  try {
    // Not every user may give a file away, and not every disk has modes.
    if (old)
      await handle.chown(old.uid, old.gid).catch(() => handle.chown(-1, old.gid).catch(() => undefined));
    if (old) await handle.chmod(old.mode).catch(() => undefined);
    await handle.writeFile(bytes);
    await handle.sync();
  } catch (error) {
    await rm(temporary, { force: true });
    throw error;
  } finally {
    await handle.close();
  }
  return temporary;
}

/** Flushing takes long enough for another program to save meanwhile. */
async function checkUnchanged({ location, file, old }: FileWrite): Promise<void> {
  const now = await readForWriting(file);
  if (now && !(old && Buffer.compare(now, old) === 0))
    throw new TilewrightError("conflict", "The file changed while it was being saved. Nothing was written.", {
      file: location,
    });
}

function putInPlace(temporary: string | undefined, file: string, bytes: Uint8Array): Promise<void> {
  return temporary
    ? stubborn.retry.rename({ timeout: RENAME_MILLISECONDS })(temporary, file)
    : writeFile(file, bytes);
}

async function takeBack({ file, old }: FileWrite): Promise<void> {
  if (old) await putInPlace(await stage(file, old), file, old);
  else if ((await statOf(file))?.isFile()) await rm(file);
}

function statOf(file: string): Promise<Stats | undefined> {
  return stat(file).catch(() => undefined);
}
