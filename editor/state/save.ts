import { batch } from "@preact/signals";
import type { Tileset } from "tilewright";
import { catchUp, takeIn } from "../project/disk.ts";
import { documentOf, documents, enrol, mapDocumentOf } from "../project/documents.ts";
import { titlesOf } from "../project/file-document.ts";
import { pullLinks } from "../project/links.ts";
import { loadDocument, openSources } from "../project/opening.ts";
import { MapDocument } from "../project/map-document.ts";
import { askWhoWins } from "../project/merging.ts";
import { documentOfTileset } from "../project/shared-tilesets.ts";
import { type MapRef, nameOf, type StampedFile } from "../workspace/workspace.ts";
import { attempt, tell } from "./messages.ts";
import { carryOn } from "./open.ts";
import type { Session } from "./session.ts";
import { NOT_SAVED, writeMap, type WriteRequest } from "./write.ts";

/** Saves a map to its own file, with all that it shares that has edits, and gives whether it did. */
export async function save({ document: { ref } }: Session): Promise<boolean> {
  const saved = await attempt("Saving…", NOT_SAVED, async () => {
    if (!(await settle(ref))) return false;
    const document = mapDocumentOf(ref)!;
    const edited = document.family.peek().filter((each) => each.edited.peek());
    // Another map may be the only one to use an edited tileset.
    const maps = document.family
      .peek()
      .filter((each) => each instanceof MapDocument)
      .filter(
        (each) =>
          each === document ||
          edited.includes(each) ||
          each.map.tilesets.some(
            ({ tileset }) => documentOfTileset(tileset)?.edited.peek() && !uses(document, tileset),
          ),
      );
    const written = new Map<string, StampedFile>();
    const along = maps.map(({ map }) => map);
    const outcome = await writeMap(document.map, ref.location, document.files, { along, written });
    if (!outcome) return false;
    for (const each of maps) {
      for (const [location, file] of written)
        if (each.files.known.has(location)) each.files.known.set(location, file);
      each.trouble.value = undefined;
      // What the file could not hold is still unsaved work.
      each.rebase(undefined, outcome === "partly");
    }
    // A tileset whose edits come to nothing in its file has not been written.
    for (const each of edited)
      if (each.kind === "tileset" && outcome === "whole") each.rebase(undefined, false);
    // A map's only edits may have been to a tileset that is now saved.
    for (const each of documents.peek())
      if (each.edited.peek() && each.map.tilesets.some(({ tileset }) => written.has(tileset.location!)))
        await takeIn(each);
    // Or a tab that is closed at once would leave a draft of what has been saved.
    for (const each of edited) await each.draft.flush();
    const titles = titlesOf([document, ...edited]);
    tell(
      outcome === "whole"
        ? `Saved ${titles}`
        : `Saved what ${titles} can hold. Save as another format to keep the rest.`,
    );
    return true;
  });
  return saved ?? false;
}

/** Saves a map to another file, and goes on in that one if it holds everything. Gives whether it did save. */
export async function saveAs(session: Session, location: string, options: WriteRequest): Promise<boolean> {
  const { document } = session;
  const { workspace } = document.files;
  const other = documentOf({ location });
  if (other === document && !options.unlink && options.format === document.map.format) return save(session);
  if (other !== document && other?.edited.peek()) {
    tell(`${other.title} is open with unsaved edits. Save it first, or choose another name.`, "warning");
    return false;
  }
  if (!(await attempt("Saving…", NOT_SAVED, () => settle(document.ref)))) return false;
  const outcome = await writeMap(session.map, location, document.files, options);
  if (outcome === "whole") {
    await attempt("Opening…", "It was saved, but can't be opened.", async () => {
      const successor = await loadDocument(workspace, { location });
      await openSources(successor.map, workspace);
      pullLinks(successor);
      batch(() => carryOn(session, enrol(successor)));
      // Its edits are in the new file. Maps that link to the old one see that as it was.
      if (other !== document) await takeIn(document, { choice: "discard" }).catch(() => undefined);
    });
  }
  if (outcome) tell(`Saved ${nameOf(location)}`);
  return outcome !== undefined;
}

/** Takes in what has changed on disk before a save, and asks about conflicts. Gives whether the save may go on. */
async function settle(ref: MapRef): Promise<boolean> {
  const current = (): MapDocument => mapDocumentOf(ref)!;
  await current().followers.caughtUp;
  await catchUp(current());
  for (const each of current().family.peek()) {
    const { kind, text } = each.trouble.peek() ?? {};
    if (kind !== "conflict") continue;
    const choice = await askWhoWins(text!);
    if (!choice) return false;
    await takeIn(each, { choice });
  }
  await catchUp(current());
  return true;
}

function uses({ map }: MapDocument, tileset: Tileset): boolean {
  return map.tilesets.some((each) => each.tileset === tileset);
}
