import { MapDocument } from "../project/map-document.ts";
import { signal } from "@preact/signals";
import { type TileMap, TilewrightError } from "tilewright";
import { updateMap } from "tilewright/edit";
import { database, type DraftHead } from "../workspace/database.ts";
import { isImageName, nameOf } from "../workspace/workspace.ts";
import { isSameMap, workspace } from "./app.ts";
import { deleteDraft, PAGE, pagesOf } from "./draft.ts";
import type { MapFiles } from "./map-files.ts";
import { ask, attempt } from "./messages.ts";
import { Session } from "./session.ts";

/** Unsaved work in this workspace from tabs that have gone, the newest first. */
export const leftBehind = signal<readonly DraftHead[]>([]);

/** Looks for unsaved work, and clears away drafts that hold none. */
export async function findDrafts(): Promise<void> {
  const heads = await database().then(
    (db) => db.getAll("drafts"),
    () => [],
  );
  const locks = await navigator.locks?.query();
  const orphans = heads.filter(({ id }) => !locks?.held?.some(({ name }) => name === id));
  for (const { id, skeleton } of orphans) if (locks && !skeleton) await deleteDraft(id);
  leftBehind.value = orphans
    .filter(({ skeleton, ref }) => skeleton && ref.location.startsWith(workspace.peek()!.root))
    .toSorted((a, b) => b.time - a.time);
}

/** Offers back the unsaved work on a map, if there is any, and gives a session with it. `saved` is the file's map, if it opens. */
export async function offerDraft(files: MapFiles, saved: TileMap | undefined): Promise<Session | undefined> {
  await findDrafts();
  const head = leftBehind.peek().find(({ ref }) => isSameMap(ref, files.ref));
  if (!head) return undefined;
  const changed = [...head.stamps].filter(
    ([location, stamp]) => !isImageName(location) && (files.stamps.get(location) ?? stamp) !== stamp,
  );
  const since =
    changed.length > 0
      ? ` Since then ${changed.map(([location]) => nameOf(location)).join(", ")} changed or went. If you restore and save, those changes go.`
      : "";
  const choice = await ask(
    "Restore unsaved work?",
    `${nameOf(files.ref.location)} has edits from ${new Date(head.time).toLocaleString()} that were never saved.${since}`,
    ["Restore", "Not now", "Discard"],
  );
  const restored =
    choice === "Restore" ? restore(await readDraft(head, files), head, saved, files) : undefined;
  // The old draft goes only once the new one holds the work.
  if (choice === "Discard" || (await restored?.document.draft.flush())) await forget(head);
  return restored;
}

/** Puts unsaved work that was left for later into an open map, as one step that can be undone. */
export async function restoreInto(session: Session, head: DraftHead): Promise<void> {
  await attempt("Restoring…", "The work can't be restored.", async () => {
    const draft = await readDraft(head, session.document.files);
    takeDraft(session, draft, head);
    if (await session.document.draft.flush()) await forget(head);
  });
}

export async function forget({ id }: DraftHead): Promise<void> {
  await deleteDraft(id);
  await findDrafts();
}

function takeDraft(
  { document: { history, map, files } }: Session,
  draft: TileMap,
  { stamps }: DraftHead,
): void {
  history.transact("Restore unsaved work", () => updateMap(map, draft));
  // A draft's copy of a tileset is not older than a file that has not changed since, so a save need not ask.
  for (const { tileset } of map.tilesets) {
    const { ownFile } = tileset;
    if (ownFile && stamps.get(ownFile.location) === files.stamps.get(ownFile.location))
      tileset.ownFile = { ...ownFile, overlaid: false };
  }
}

function restore(draft: TileMap, head: DraftHead, saved: TileMap | undefined, files: MapFiles): Session {
  if (saved) {
    // On top of the file's own map, the work is one step that can be undone, and is saved in the file's own layout.
    const session = new Session(new MapDocument(saved, files));
    try {
      takeDraft(session, draft, head);
      return session;
    } catch (error) {
      session.close();
      session.document.close();
      if (!(error instanceof TilewrightError)) throw error;
    }
  }
  draft.format = saved?.format ?? draft.format;
  const session = new Session(new MapDocument(draft, files));
  session.document.markSaved(false);
  return session;
}

async function readDraft({ id, skeleton }: DraftHead, files: MapFiles): Promise<TileMap> {
  const map = await files.load(skeleton, { links: false, onWarning() {} });
  const layers = new Map(map.allLayers().map((layer) => [layer.id, layer]));
  const pages = (await database()).transaction("pages").store;
  for await (const { key, value } of pages.iterate(pagesOf(id))) {
    const [, layerId, col, row] = key;
    const layer = layers.get(layerId);
    if (layer?.type === "tile") layer.write({ col, row, width: PAGE, height: PAGE }, value);
  }
  // The pages are numbered as the skeleton was stored, and a sheet may have grown since.
  const { overlapping } = map.ranges;
  for (const layer of layers.values())
    if (overlapping && layer.type === "tile") map.ranges.catchUp(layer, overlapping);
  return map;
}
