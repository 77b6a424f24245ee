import { batch } from "@preact/signals";
import type { Tileset } from "tilewright";
import { catchUp, takeIn } from "../project/disk.ts";
import { documentOf, documents, enrol, mapDocumentOf } from "../project/documents.ts";
import { type FileDocument, titlesOf } from "../project/file-document.ts";
import { pullLinks, sourcesOf } from "../project/links.ts";
import { loadDocument, openSources } from "../project/opening.ts";
import type { MapDocument } from "../project/map-document.ts";
import { askWhoWins } from "../project/merging.ts";
import { documentOfTileset } from "../project/shared-tilesets.ts";
import { type MapRef, nameOf, type StampedFile } from "../workspace/workspace.ts";
import { attempt, tell } from "./messages.ts";
import { carryOn } from "./open.ts";
import type { Session } from "./session.ts";
import { type Completeness, NOT_SAVED, writeMap, type WriteRequest } from "./write.ts";

/**
 * Saves a map to its own file, with all that it shares that has edits, and gives whether it did.
 * It checks every file before it writes any.
 */
export async function save({ document: { ref } }: Session): Promise<boolean> {
  const saved = await attempt("Saving…", NOT_SAVED, async () => {
    if (!(await settle(ref))) return undefined;
    const document = mapDocumentOf(ref)!;
    return writeFamily(document, document.family.peek(), ref.location, {});
  });
  return saved !== undefined;
}

/**
 * Saves a map to another file, and goes on in that one if it holds everything. Gives whether it did save.
 * It also writes the tilesets and link sources that the new file needs.
 */
export async function saveAs(session: Session, location: string, options: WriteRequest): Promise<boolean> {
  const { document } = session;
  const other = documentOf({ location });
  if (other === document && !options.unlink && options.format === document.map.format) return save(session);
  if (other !== document && other?.edited.peek()) {
    tell(`${other.title} is open with unsaved edits. Save it first, or choose another name.`, "warning");
    return false;
  }
  const outcome = await attempt("Saving…", NOT_SAVED, async () => {
    if (!(await settle(document.ref))) return undefined;
    // The new file's links lead to the same sources, which win at each load.
    const sources = options.unlink ? [] : [...sourcesOf(document).values()];
    const family = new Set(sources.flatMap((source) => source.family.peek()));
    family.delete(document);
    return writeFamily(document, [...family], location, options);
  });
  if (outcome === "whole")
    await attempt("Opening…", "It was saved, but can't be opened.", () => goOnIn(session, location));
  return outcome !== undefined;
}

/** Writes a map, and those of some documents that have edits, as one save. */
async function writeFamily(
  document: MapDocument,
  family: readonly FileDocument[],
  location: string,
  options: WriteRequest,
): Promise<Completeness | undefined> {
  const edited = family.filter((each) => each.edited.peek());
  // Another map may be the only one to use an edited tileset.
  const holdsEdits = ({ map }: FileDocument): boolean =>
    map.tilesets.some(({ tileset }) => documentOfTileset(tileset)?.edited.peek() && !uses(document, tileset));
  const maps = family.filter(
    (each) => each.kind === "map" && (each === document || edited.includes(each) || holdsEdits(each)),
  );
  const written = new Map<string, StampedFile>();
  const along = maps.map(({ map }) => map);
  const outcome = await writeMap(document.map, location, document.files, { ...options, along, written });
  if (!outcome) return undefined;

  for (const each of maps) {
    for (const [file, content] of written)
      if (each.files.known.has(file)) each.files.known.set(file, content);
    each.trouble.value = undefined;
    // What the file could not hold is still unsaved work.
    each.rebase(undefined, outcome === "partly");
  }
  // A tileset whose edits come to nothing in its file has not been written.
  const isSavedWhole = outcome === "whole" && maps.includes(document);
  for (const each of edited) if (each.kind === "tileset" && isSavedWhole) each.rebase(undefined, false);
  // A map's only edits may have been to a tileset that is now saved.
  for (const each of documents.peek())
    if (
      each !== document &&
      each.edited.peek() &&
      each.map.tilesets.some(({ tileset }) => written.has(tileset.location!))
    )
      await takeIn(each);
  // Or a tab that is closed at once would leave a draft of what has been saved.
  for (const each of edited) await each.draft.flush();

  const names = new Intl.ListFormat("en").format(Array.from(new Set([location, ...written.keys()]), nameOf));
  tell(
    outcome === "whole"
      ? `Saved ${names}`
      : `Saved what ${names} can hold. Save as another format to keep the rest.`,
  );
  return outcome;
}

/** Goes on in the file that a map has just been saved to. */
async function goOnIn(session: Session, location: string): Promise<void> {
  const { document } = session;
  const { workspace } = document.files;
  const successor = await loadDocument(workspace, { location });
  await openSources(successor.map, workspace);
  pullLinks(successor);
  batch(() => carryOn(session, enrol(successor)));
  if (location === document.ref.location || !document.edited.peek()) return;
  // Its edits are in the new file, but they may have been made for a map that links to the old one.
  const linkers = documents
    .peek()
    .filter((each) => each !== document && [...sourcesOf(each).values()].includes(document));
  if (linkers.length === 0) await takeIn(document, { choice: "discard" }).catch(() => undefined);
  else
    tell(`${document.title} keeps its unsaved edits too, for the links of ${titlesOf(linkers)}.`, "warning");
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
