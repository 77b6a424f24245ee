// Restoring unsaved work, by merging it onto each file as that is now.

import { applyPatch, type MergeConflict } from "tilewright/edit";
import { isSameMap } from "../state/app.ts";
import type { KnownFiles } from "../state/map-files.ts";
import { ask, attempt, tell } from "../state/messages.ts";
import { projectDatabase } from "../workspace/database.ts";
import { type MapRef, nameOf, type Workspace } from "../workspace/workspace.ts";
import { catchUp } from "./disk.ts";
import { documentOf, enrol, mapDocumentOf } from "./documents.ts";
import { partsOf } from "./draft.ts";
import type { FileDocument } from "./file-document.ts";
import { swapImage } from "./images.ts";
import { draftsOf, findDrafts, forget, leftBehind, type LeftDraft } from "./left-drafts.ts";
import { loadDocument, openMap, openSources } from "./opening.ts";
import { pullLinks } from "./links.ts";
import { MapDocument } from "./map-document.ts";
import { askWhoWins, become, hasSameGrid, listConflicts, merge, type Versions } from "./merging.ts";
import { shareTilesets } from "./shared-tilesets.ts";
import { readWholeDraft } from "./whole-drafts.ts";

/** What a draft holds for one document. */
export interface Work extends Omit<Versions, "file"> {
  readonly document: FileDocument;
  /** What of the draft could not be made again, as when a tile's sheet has shrunk. */
  readonly misfits?: readonly MergeConflict[];
}

/** The drafts that have been asked about, or that a map's opening asked about with others. */
const offered = new Set<string>();

/** Opens a map whose file has gone or is broken from the copy that a draft has, if there is one. */
export async function openFromDraft(workspace: Workspace, ref: MapRef): Promise<MapDocument | undefined> {
  await findDrafts();
  const draft = leftBehind.peek().findLast((each) => isSameMap(each.ref, ref));
  return draft && openMap(workspace, ref, await baseOf(draft));
}

/** Offers back the unsaved work on a map and on what is saved with it, if there is any. */
export async function offerDrafts(document: MapDocument): Promise<void> {
  await findDrafts();
  const drafts = draftsOf(document, leftBehind.peek());
  if (drafts.every(({ id }) => offered.has(id))) return;
  for (const { id } of drafts) offered.add(id);
  const choice = await ask("Restore unsaved work?", describe(drafts), ["Restore", "Not now", "Discard"]);
  if (choice === "Discard") await forget(drafts);
  if (choice === "Restore") await restoreAll(document.ref);
}

/** Some drafts, in words. */
export function describe(drafts: readonly LeftDraft[]): string {
  const names = new Set(drafts.map(({ ref }) => nameOf(ref.location)));
  const time = new Date(Math.max(...drafts.map((draft) => draft.time))).toLocaleString();
  return `${new Intl.ListFormat("en").format(names)} ${names.size > 1 ? "have" : "has"} edits from ${time} that were never saved.`;
}

/** Restores the unsaved work on an open map and on what is saved with it. For a map that is a step of undo. */
export async function restoreAll(ref: MapRef): Promise<void> {
  const current = (): MapDocument => mapDocumentOf(ref)!;
  await attempt("Restoring…", "The work can't be restored, and is still kept.", async () => {
    await catchUp(current());
    await findDrafts();
    const tried = new Set<string>();
    // Restored work may bring tilesets and links that have drafts too.
    const next = (): LeftDraft | undefined =>
      draftsOf(current(), leftBehind.peek()).find(({ id }) => !tried.has(id));
    for (let draft = next(); draft; draft = next()) {
      offered.add(draft.id);
      tried.add(draft.id);
      await restore(draft);
    }
    await catchUp(current());
  });
}

async function restore(draft: LeftDraft): Promise<void> {
  const document = documentOf(draft.ref)!;
  const works = draft.whole
    ? await readWholeDraft(draft.whole, document as MapDocument)
    : [await readDraft(draft, document)];
  let isSafe = true;
  for (const work of works) {
    const done = await mergeIn(work, draft);
    isSafe &&= done && !work.misfits?.length;
    if (done && work.misfits?.length)
      tell(
        `Some of the work on ${document.title} no longer fits, so it is still kept: ${listConflicts(work.misfits)}`,
        "error",
      );
  }
  // The old draft goes only once new ones hold the work.
  const restored = documentOf(draft.ref)!;
  for (const each of restored instanceof MapDocument ? restored.family.peek() : [restored])
    isSafe &&= await each.draft.flush();
  if (isSafe) await forget([draft]);
}

/** Gives whether it did. */
async function mergeIn(restored: Work, draft: LeftDraft): Promise<boolean> {
  const { work } = restored;
  let { document } = restored;
  if (!hasSameGrid(document.map, work)) {
    const text = `${document.title} has had its grid changed since, so the work can't be merged with it.`;
    if (
      (await ask("Restore in its place?", text, ["Cancel", "Restore in its place"])) !==
      "Restore in its place"
    )
      return false;
    document = enrol(await loadDocument(document.files.workspace, document.ref, await baseOf(draft)));
  }
  if (document instanceof MapDocument) {
    await openSources(work, document.files.workspace);
    // Its sources may just have been restored.
    pullLinks(document);
  }
  const versions = { ...restored, file: document.map };
  const { map: mine, conflicts } = merge(document, versions);
  const winner =
    conflicts.length > 0
      ? await askWhoWins(
          `${document.title} has changed since, where you had too: ${listConflicts(conflicts)}`,
        )
      : "work";
  if (!winner) return false;
  const map = winner === "work" ? mine : merge(document, versions, winner).map;
  if (document instanceof MapDocument) {
    const owner = document;
    await shareTilesets(Object.assign(map, { format: owner.map.format }), owner.files);
    owner.history.transact("Restore unsaved work", () => become(owner, map));
  } else {
    const file = await document.readAsOf();
    document.receive(() => become(document, map));
    document.rebase(file, true);
  }
  return true;
}

async function readDraft(draft: LeftDraft, document: FileDocument): Promise<Work> {
  const known = await baseOf(draft);
  const [base, work] = [await document.readAsOf(known), await document.readAsOf(known)];
  const misfits = [];
  for (const patch of await (await projectDatabase()).getAll("patches", partsOf(draft.id))) {
    const { conflicts, missingImages } = applyPatch(work, patch);
    misfits.push(...conflicts);
    for (const location of new Set(missingImages.map((image) => image.location))) {
      const image = location && (await document.files.image(location).catch(() => undefined));
      if (image) swapImage(work, image);
    }
  }
  return { document, base, work, misfits };
}

/** The files that a draft was made on. Of a whole map there is only itself, without its tiles. */
async function baseOf({ id, ref, whole }: LeftDraft): Promise<KnownFiles> {
  if (whole)
    return new Map([
      [ref.location, { bytes: whole.skeleton!, stamp: whole.stamps.get(whole.ref.location) ?? "" }],
    ]);
  const known = await (await projectDatabase()).get("bases", id);
  if (!known) throw new Error("Another tab has taken it");
  return known;
}
