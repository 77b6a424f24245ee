import { onPatch, type Patch, patchBetween, squashPatches } from "tilewright/edit";
import { drawing } from "../state/app.ts";
import { messageOf, tell, withdraw } from "../state/messages.ts";
import { type DraftHead, projectDatabase } from "../workspace/database.ts";
import { isImageName } from "../workspace/workspace.ts";
import type { FileDocument } from "./file-document.ts";
import { isEmpty } from "./patches.ts";

const DELAY_MILLISECONDS = 150;
/** More than this are squashed into one, so that a long day's work is soon restored. */
const MOST_PATCHES = 1000;

/**
 * Keeps a document's unsaved edits in the browser's database, from which they outlive the tab. It holds the files that
 * they were made on, and a patch for each, so a stroke writes little whatever the map's size.
 */
export class Draft {
  /** Hears that a patch has been added. */
  onPatch: (() => void) | undefined;
  /** Once it is stored, a lock of this name is held for as long as its document is open. */
  readonly id = `tilewright ${Date.now()} ${Math.random()}`;
  readonly #document: FileDocument;
  /** From the document's base to what it holds now. Undefined if only comparing the two can tell. */
  #patches: Patch[] | undefined;
  /** The list that the database has the start of, and how much of it. */
  #stored: { patches: readonly Patch[]; count: number } | undefined;
  #stopListening: (() => void) | undefined;
  #scheduled = false;
  #writing = Promise.resolve();
  #release: (() => void) | undefined;
  #ended = false;

  constructor(document: FileDocument) {
    this.#document = document;
  }

  /** Starts afresh, from patches that lead from the document's base to what it holds now, if those are known. */
  restart(patches: Patch[] | undefined): void {
    this.#stopListening?.();
    this.#patches = patches;
    this.#stopListening = onPatch(this.#document.map, (patch) => this.#add(patch), { peers: false });
    this.schedule();
  }

  /** Whether the document is known to be the same as its base. */
  isBlank(): boolean {
    return this.#patches !== undefined && isEmpty(squashPatches(this.#patches));
  }

  schedule(): void {
    if (this.#scheduled) return;
    this.#scheduled = true;
    setTimeout(() => {
      this.#scheduled = false;
      if (drawing.peek()) this.schedule();
      else void this.flush();
    }, DELAY_MILLISECONDS);
  }

  /** Brings the database up to date, and gives whether it could. */
  flush(): Promise<boolean> {
    const written = this.#writing.then(() => this.#write());
    this.#writing = written.then(
      () => withdraw(this.id),
      (error: unknown) =>
        tell(
          `This browser can't keep a copy of unsaved work, so save often. ${messageOf(error)}`,
          "error",
          this.id,
        ),
    );
    return written.then(
      () => true,
      () => false,
    );
  }

  async discard(): Promise<void> {
    this.#ended = true;
    this.#stopListening?.();
    await this.flush();
    this.#release?.();
  }

  #add(patch: Patch): void {
    if ((this.#patches?.push(patch) ?? 0) > MOST_PATCHES) this.#patches = [squashPatches(this.#patches!)];
    this.onPatch?.();
    this.schedule();
  }

  async #write(): Promise<void> {
    const document = this.#document;
    const isWanted = (): boolean => !this.#ended && document.edited.peek();
    while (isWanted() && !this.#patches) {
      const { epoch } = document;
      const base = await document.readAsOf();
      if (epoch === document.epoch && isWanted()) this.restart([patchBetween(base, document.map)]);
    }
    if (isWanted()) return this.#store();
    if (this.#stored) await deleteDraft(this.id);
    this.#stored = undefined;
  }

  /** Writes what is new, all or nothing. */
  async #store(): Promise<void> {
    const [id, patches, { ref, files }] = [this.id, this.#patches!, this.#document];
    const { length: count } = patches;
    const from = this.#stored?.patches === patches ? this.#stored.count : undefined;
    if (from === count) return;
    const base =
      from === undefined && new Map([...files.known].filter(([location]) => !isImageName(location)));
    if (!this.#release) {
      const held = new Promise<void>((resolve) => (this.#release = resolve));
      void navigator.locks?.request(id, () => held);
    }
    const transaction = (await projectDatabase()).transaction(["heads", "bases", "patches"], "readwrite");
    const store = transaction.objectStore("patches");
    const head: DraftHead = { id, ref, map: files.ref, time: Date.now() };
    await Promise.all([
      transaction.done,
      transaction.objectStore("heads").put(head, id),
      base && transaction.objectStore("bases").put(base, id),
      base && store.delete(partsOf(id)),
      ...patches.slice(from, count).map((patch, index) => store.put(patch, [id, (from ?? 0) + index])),
    ]);
    this.#stored = { patches, count };
  }
}

/** The keys of all the patches, or pages, of a draft. */
export function partsOf(id: string): IDBKeyRange {
  return IDBKeyRange.bound([id], [id, []]);
}

export async function deleteDraft(id: string): Promise<void> {
  const transaction = (await projectDatabase()).transaction(["heads", "bases", "patches"], "readwrite");
  await Promise.all([
    transaction.done,
    transaction.objectStore("heads").delete(id),
    transaction.objectStore("bases").delete(id),
    transaction.objectStore("patches").delete(partsOf(id)),
  ]);
}
