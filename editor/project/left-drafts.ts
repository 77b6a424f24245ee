// Finding the unsaved work of tabs that have gone.

import { signal } from "@preact/signals";
import { isSameMap, workspace } from "../state/app.ts";
import { type DraftHead, fileDatabase, projectDatabase, type WholeDraftHead } from "../workspace/database.ts";
import { deleteDraft } from "./draft.ts";
import type { MapDocument } from "./map-document.ts";
import { deleteWholeDraft } from "./whole-drafts.ts";

/** Unsaved work on one file. `whole` is there if the first release kept it. */
export interface LeftDraft extends DraftHead {
  readonly whole?: WholeDraftHead;
}

/** Unsaved work in this workspace from tabs that have gone, the oldest first. */
export const leftBehind = signal<readonly LeftDraft[]>([]);
/** The drafts of every tab that is open, this one too. */
export const inUse = signal<readonly DraftHead[]>([]);

/** Looks for unsaved work, and clears away drafts that hold none. */
export async function findDrafts(): Promise<void> {
  const { root, plainRoot = root } = workspace.peek()!;
  const read = async (): Promise<LeftDraft[]> => {
    const wholes = await (await fileDatabase()).getAll("drafts");
    const heads = await (await projectDatabase()).getAll("heads");
    const ours = wholes.filter(({ ref }) => ref.location.startsWith(plainRoot));
    return [
      ...heads.filter(({ map }) => map.location.startsWith(root)),
      ...ours.map((whole) => {
        const ref = { ...whole.ref, location: root + whole.ref.location.slice(plainRoot.length) };
        return { id: whole.id, time: whole.time, ref, map: ref, whole };
      }),
    ];
  };
  const drafts = await read().catch(() => []);
  const locks = await navigator.locks?.query();
  const isHeld = ({ id }: LeftDraft): boolean => locks?.held?.some(({ name }) => name === id) ?? false;
  const isBlank = ({ whole }: LeftDraft): boolean => whole !== undefined && !whole.skeleton;
  for (const draft of drafts) if (locks && isBlank(draft) && !isHeld(draft)) await deleteWholeDraft(draft.id);
  const withWork = drafts.filter((draft) => !isBlank(draft)).toSorted((a, b) => a.time - b.time);
  leftBehind.value = withWork.filter((draft) => !isHeld(draft));
  inUse.value = withWork.filter(isHeld);
}

/** Those of some drafts that are of a map, or of what is saved with it, in the order to restore them. */
export function draftsOf<T extends DraftHead>({ family }: MapDocument, drafts: readonly T[]): T[] {
  return family.value.flatMap((each) => drafts.filter(({ ref }) => isSameMap(ref, each.ref)));
}

export async function forget(drafts: readonly LeftDraft[]): Promise<void> {
  for (const { id, whole } of drafts) await (whole ? deleteWholeDraft : deleteDraft)(id);
  await findDrafts();
}
