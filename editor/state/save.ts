import { type MapFormat, saveMap, type TileMap, TilewrightError } from "tilewright";
import { kindsByName } from "tilewright/formats";
import { ABSENT, nameOf } from "../workspace/workspace.ts";
import { isSameMap, sessions } from "./app.ts";
import { MapFiles } from "./map-files.ts";
import { ask, attempt, dismiss, messageOf, notices, tell } from "./messages.ts";
import { refreshListing, replace } from "./open.ts";
import type { Session } from "./session.ts";

/** How a map was written: with all that it has, or without what its format can't hold. */
type Completeness = "whole" | "partly";

interface WriteRequest {
  format?: MapFormat | undefined;
  unlink?: boolean | undefined;
  /** Whether it is no save of the user's, and so is not handed over as a download. */
  quiet?: boolean | undefined;
}

/** Saves a map to its own file, and gives whether it did. */
export async function save(session: Session): Promise<boolean> {
  const outcome = await writeMap(session.map, session.document.files.ref.location, session.document.files);
  if (!outcome) return false;
  // What the file could not hold is still unsaved work.
  if (outcome === "whole") session.document.markSaved();
  // Or a tab that is closed at once would leave a draft of what has been saved.
  await attempt("Saving…", "Its draft can't be cleared.", () => session.document.draft.flush());
  session.document.changedOnDisk.value = new Map();
  tell(
    outcome === "whole"
      ? `Saved ${session.document.title}`
      : `Saved what ${session.document.title} can hold. Save as another format to keep the rest.`,
  );
  return true;
}

/** Saves a map to another file, and goes on in that one if it holds everything. Gives whether it did save. */
export async function saveAs(session: Session, location: string, options: WriteRequest): Promise<boolean> {
  const other = sessions.peek().find(({ document: { files } }) => isSameMap(files.ref, { location }));
  if (other !== session && other?.document.unsaved.peek()) {
    tell(
      `${other.document.title} is open with unsaved edits. Save it first, or choose another name.`,
      "warning",
    );
    return false;
  }
  const outcome = await writeMap(session.map, location, session.document.files, options);
  if (outcome === "whole") {
    const files = new MapFiles(session.document.files.workspace, { location });
    await attempt("Opening…", "It was saved, but can't be opened.", async () =>
      replace(session, await files.load(), files),
    );
  }
  if (outcome) tell(`Saved ${nameOf(location)}`);
  return outcome !== undefined;
}

/** Writes a map and the files that go with it, and asks before anything would be lost. Gives nothing if it did not. */
export async function writeMap(
  map: TileMap,
  location: string,
  files: MapFiles,
  options: WriteRequest = {},
): Promise<Completeness | undefined> {
  const { workspace } = files;
  const { format, unlink, quiet } = options;
  const held = new Set([location, ...map.tilesets.map(({ tileset }) => tileset.location)]);
  // The source of a link is read afresh and merged, so for that the stamp that counts is the one just read.
  const fresh = new MapFiles(workspace, files.ref);
  let declined = false;
  /** The stamps that the user has agreed to overwrite. */
  let agreed = new Map<string, string>();

  const checkWrite = async (file: string): Promise<void> => {
    await workspace.checkWrite(file);
    const known = (held.has(file) ? undefined : fresh.stamps.get(file)) ?? files.stamps.get(file);
    const isNew = file === location && file !== files.ref.location;
    const expected = isNew ? ABSENT : (agreed.get(file) ?? known ?? ABSENT);
    const now = (await workspace.stamps([file]))[0] ?? expected;
    declined = now !== expected && !(await mayOverwrite(file, expected, now));
    if (declined) throw new Error("declined");
    agreed.set(file, now);
  };
  const write = async (file: string, bytes: Uint8Array): Promise<void> => {
    declined = !(await writeFile(files, file, bytes, agreed.get(file)));
    if (declined) throw new Error("declined");
    if (!quiet) workspace.deliver?.(file, bytes);
  };
  const run = (force: boolean): Promise<void> =>
    saveMap(map, location, {
      read: fresh.read,
      checkWrite,
      write,
      format,
      unlink,
      force,
      onWarning: ({ message }) => tell(message, "warning"),
    });

  for (const notice of notices.peek()) if (notice.kind === "error") dismiss(notice);
  return attempt("Saving…", "Not saved, and your work is still here.", async () => {
    try {
      const refusal = await run(false).catch((error: unknown) => {
        if (error instanceof TilewrightError && ["lossy", "conflict"].includes(error.code)) return error;
        throw error;
      });
      if (refusal) {
        if (!(await mayForce(refusal, files))) return undefined;
        if (refusal.code === "conflict") agreed = new Map(fresh.stamps);
        await run(true);
      }
      await refreshListing().catch(() => undefined);
      return refusal?.code === "lossy" ? "partly" : "whole";
    } catch (error) {
      if (declined) return undefined;
      const file = error instanceof TilewrightError && error.code === "unwritable" ? error.file : undefined;
      if (file && !file.startsWith(workspace.root) && held.has(file))
        throw new Error(
          `${messageOf(error)} Edit a folder that holds it too, or under Edit tileset choose Move into the map.`,
          { cause: error },
        );
      throw error;
    }
  });
}

/** Asks whether a save that was refused is to be made all the same. */
async function mayForce({ code, file, message, reason }: TilewrightError, files: MapFiles): Promise<boolean> {
  const text = message.replace(/ Nothing was written\..*$/, "");
  if (code === "conflict") {
    const title = files.stamps.has(file!) ? "Overwrite the changes on disk?" : "Replace the file?";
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
  const { workspace, stamps } = files;
  let stamp = await workspace.write(location, bytes, expected);
  while (stamp === undefined) {
    const now = (await workspace.stamps([location]))[0] ?? ABSENT;
    if (!(await mayOverwrite(location, expected, now))) return false;
    stamp = await workspace.write(location, bytes, now);
  }
  if (stamps.has(location) || !kindsByName(location).includes("map")) stamps.set(location, stamp);
  return true;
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
