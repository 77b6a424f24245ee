// Writing files, with a question before anything would be lost.

import { type MapFormat, saveMap, type TileMap, type Tileset, TilewrightError } from "tilewright";
import { documentOf } from "../project/documents.ts";
import { documentOfTileset } from "../project/shared-tilesets.ts";
import { ABSENT, type StampedFile, type Workspace } from "../workspace/workspace.ts";
import type { MapFiles } from "./map-files.ts";
import { ask, attempt, messageOf, tell } from "./messages.ts";
import { refreshListing } from "./open.ts";
import { inPlainWords } from "./wording.ts";

/** How a map was written: with all that it has, or without what its format can't hold. */
export type Completeness = "whole" | "partly";

/** How to write a map. */
export interface WriteRequest {
  format?: MapFormat | undefined;
  unlink?: boolean | undefined;
  /** Whether it is no save of the user's, and so is not handed over as a download. */
  quiet?: boolean | undefined;
  /** Other maps that go to their own files with it. */
  along?: readonly TileMap[];
  /** Is given each file that is written. */
  written?: Map<string, StampedFile>;
}

export const NOT_SAVED = "Not saved, and your work is still here.";

/** Writes a map and the files that go with it, and asks before anything would be lost. Gives nothing if it did not. */
export async function writeMap(
  map: TileMap,
  location: string,
  files: MapFiles,
  options: WriteRequest = {},
): Promise<Completeness | undefined> {
  const { workspace } = files;
  const { format, unlink, quiet, along = [], written = new Map<string, StampedFile>() } = options;
  const tilesets = [map, ...along].flatMap((each) => each.tilesets.map(({ tileset }) => tileset));
  const fresh = files.afresh();
  let declined = false;
  /** The stamps that the user has agreed to overwrite. */
  let agreed = new Map<string, string>();

  const checkWrite = async (file: string): Promise<void> => {
    await workspace.checkWrite(file);
    // A file that is not open has just been read, by the library's own check.
    const known = (documentOf({ location: file })?.files ?? fresh).stampOf(file);
    const isNew = file === location && file !== files.ref.location;
    const expected = isNew ? ABSENT : (agreed.get(file) ?? known ?? ABSENT);
    const now = (await workspace.stamps([file]))[0] ?? expected;
    declined = now !== expected && !(await mayOverwrite(file, expected, now));
    if (declined) throw new Error("declined");
    agreed.set(file, now);
  };
  const write = async (file: string, bytes: Uint8Array): Promise<void> => {
    const stamp = await writeStamped(workspace, file, bytes, agreed.get(file) ?? ABSENT);
    declined = stamp === undefined;
    if (declined) throw new Error("declined");
    written.set(file, { bytes, stamp: stamp! });
    if (!quiet) workspace.deliver?.(file, bytes);
  };
  const run = (force: boolean): Promise<void> =>
    saveMap(map, location, {
      read: fresh.read,
      checkWrite,
      write,
      format,
      unlink,
      along,
      force,
      onWarning: ({ message }) => tell(inPlainWords(message), "warning"),
    });

  return attempt("Saving…", NOT_SAVED, async () => {
    try {
      const refusal = await run(false).catch((error: unknown) => {
        if (error instanceof TilewrightError && ["lossy", "conflict"].includes(error.code)) return error;
        throw error;
      });
      if (refusal) {
        if (!(await mayForce(refusal, files))) return undefined;
        if (refusal.code === "conflict")
          agreed = new Map(Array.from(fresh.known.keys(), (file) => [file, fresh.stampOf(file)!]));
        await run(true);
      }
      await noteSaved(tilesets, written, refusal?.code !== "lossy");
      await refreshListing().catch(() => undefined);
      return refusal?.code === "lossy" ? "partly" : "whole";
    } catch (error) {
      if (declined) return undefined;
      const file = error instanceof TilewrightError && error.code === "unwritable" ? error.file : undefined;
      if (file && !file.startsWith(workspace.root) && tilesets.some((each) => each.location === file))
        throw new Error(
          `${messageOf(error)} Edit a folder that holds it too, or under Edit tileset choose Move into the map.`,
          { cause: error },
        );
      throw error;
    }
  });
}

/** Tells the documents of some tilesets that their files hold them now. */
async function noteSaved(
  tilesets: readonly Tileset[],
  written: ReadonlyMap<string, StampedFile>,
  isWhole: boolean,
): Promise<void> {
  for (const document of new Set(tilesets.map(documentOfTileset))) {
    const file = document && written.get(document.ref.location);
    if (!file) continue;
    document.files.known.set(document.ref.location, file);
    document.trouble.value = undefined;
    document.rebase(isWhole ? undefined : await document.readAsOf());
    await document.draft.flush();
  }
}

/** Asks whether a save that was refused is to be made all the same. */
async function mayForce({ code, file, message, reason }: TilewrightError, files: MapFiles): Promise<boolean> {
  const text = inPlainWords(message).replace(/ Nothing was written\..*$/, "");
  if (code === "conflict") {
    const title = files.known.has(file!) ? "Overwrite the changes on disk?" : "Replace the file?";
    return (await ask(title, text, ["Cancel", "Overwrite"])) === "Overwrite";
  }
  const advice = reason.includes("linked layer")
    ? "Save as can make linked layers plain copies."
    : "Save as .tmx or .twmap can hold more.";
  return (
    (await ask("Something would be lost", `${text} ${advice}`, ["Cancel", "Save anyway"])) === "Save anyway"
  );
}

/** Writes one file, and asks first if it is not as expected. Gives whether it did. */
export async function writeFile(
  files: MapFiles,
  location: string,
  bytes: Uint8Array,
  expected = ABSENT,
): Promise<boolean> {
  const stamp = await writeStamped(files.workspace, location, bytes, expected);
  if (stamp !== undefined && files.known.has(location)) files.known.set(location, { bytes, stamp });
  return stamp !== undefined;
}

/** The same, giving the file's new stamp. */
async function writeStamped(
  workspace: Workspace,
  location: string,
  bytes: Uint8Array,
  expected: string,
): Promise<string | undefined> {
  let stamp = await workspace.write(location, bytes, expected);
  while (stamp === undefined) {
    const now = (await workspace.stamps([location]))[0] ?? ABSENT;
    if (!(await mayOverwrite(location, expected, now))) return undefined;
    stamp = await workspace.write(location, bytes, now);
  }
  return stamp;
}

async function mayOverwrite(location: string, expected: string, now: string): Promise<boolean> {
  const [title, text] =
    expected === ABSENT
      ? ["Replace the file?", `${location} is there already.`]
      : [
          "Overwrite the changes on disk?",
          `${location} has ${now === ABSENT ? "gone" : "changed"} since it was opened.`,
        ];
  return (await ask(title, text, ["Cancel", "Overwrite"])) === "Overwrite";
}
