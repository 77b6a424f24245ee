import type { ChunkStore } from "../../core/chunk-store.ts";
import type { Journal } from "../../core/journal.ts";
import { ChunkCopies } from "./cell-patch.ts";

/** Puts one thing back as it was. */
export type Revert = () => void;

/** Gathers the ways back from a map's changes, with one for each value and each layer however often they change. */
export class Recorder implements Journal {
  busy = false;
  replaying = false;
  /** Whether a transaction is open. */
  open = false;
  /** While it is above 0, changes go unrecorded. */
  muted = 0;
  readonly #onFirst: () => void;
  /** Each gives its way back, or nothing if its value has come back by itself. */
  #pending: (() => Revert | undefined)[] = [];
  readonly #values = new Map<object, Set<string>>();
  readonly #cells = new Map<ChunkStore, ChunkCopies>();

  /** `onFirst` is called at the first change after each `take`. */
  constructor(onFirst: () => void) {
    this.#onFirst = onFirst;
  }

  value<T>(owner: object, key: string, read: () => T, write: (value: T) => void): void {
    if (this.muted > 0) return;
    let keys = this.#values.get(owner);
    if (!keys) this.#values.set(owner, (keys = new Set()));
    if (keys.has(key)) return;
    keys.add(key);
    const old = read();
    this.#add(() => (Object.is(read(), old) ? undefined : () => write(old)));
  }

  action(revert: Revert): void {
    if (this.muted === 0) this.#add(() => revert);
  }

  chunk(store: ChunkStore, x: number, y: number): void {
    if (this.muted > 0) return;
    let copies = this.#cells.get(store);
    if (!copies) {
      const own = (copies = new ChunkCopies(store));
      this.#cells.set(store, own);
      this.#add(() => own.toRevert());
    }
    copies.keep(x, y);
  }

  renumber(move: () => void): void {
    // The history moves them once the step has been taken back.
    if (this.replaying) return;
    const { muted } = this;
    // Within a step it is part of that step. By itself it changes no picture, and so is none.
    this.muted = Number(!this.open && this.#pending.length === 0);
    try {
      move();
    } finally {
      this.muted = muted;
    }
  }

  /** Takes changes back, the latest first. */
  replay(reverts: readonly Revert[]): void {
    this.replaying = true;
    try {
      for (let index = reverts.length - 1; index >= 0; index--) reverts[index]!();
    } finally {
      this.replaying = false;
    }
  }

  /** The ways back from what has changed since the last call, oldest first. */
  take(): Revert[] {
    const reverts = this.#pending.flatMap((finish) => finish() ?? []);
    this.#pending = [];
    this.#values.clear();
    this.#cells.clear();
    return reverts;
  }

  #add(finish: () => Revert | undefined): void {
    if (this.#pending.push(finish) === 1) this.#onFirst();
  }
}
