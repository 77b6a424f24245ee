import { type Mutation, type Observer, tilesetOf } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { ChunkCopies } from "../chunk-copies.ts";
import { restoreProperties, type Reversible, revert } from "./revert.ts";

/** Puts one thing back as it was. */
export type Revert = () => void;

/** The recorder of a map's history, if it has one. */
export function recorderOf({ observers }: TileMap): Recorder | undefined {
  return [...(observers ?? [])].find((observer) => observer instanceof Recorder);
}

/** Gathers the ways back from mutations, with one for each value and each layer's cells however often they change. */
export class Reverts implements Observer {
  #done: Revert[] = [];
  /** Each gives its way back, or nothing if its value has come back by itself. */
  #pending: (() => Revert | undefined)[] = [];
  readonly #values = new Map<object, Set<string>>();
  readonly #cells = new Map<TileLayer, ChunkCopies>();

  /** Whether it has heard of nothing since the last `take`. */
  get isEmpty(): boolean {
    return this.#done.length + this.#pending.length === 0;
  }

  hear(mutation: Mutation): void {
    switch (mutation.type) {
      case "cells":
        return (this.#cells.get(mutation.thing) ?? this.#startCells(mutation.thing)).keep(
          mutation.x,
          mutation.y,
        );
      case "property": {
        const { properties } = mutation.thing;
        if (!this.#isFirst(properties, "")) return;
        // The whole list, so that an undo brings back its order too.
        const own = new Map(properties.own());
        return void this.#pending.push(() => () => restoreProperties(properties, own));
      }
      case "field":
        return this.#keepValue(mutation, mutation.thing, mutation.field, () =>
          Reflect.get(mutation.thing, mutation.field),
        );
      case "cell-data": {
        const { thing, col, row } = mutation;
        return this.#keepValue(mutation, thing, `${col},${row}`, () => thing.getData(col, row));
      }
      case "memo":
        return this.#keepValue(mutation, mutation.memos, mutation.key, () =>
          mutation.memos.get(mutation.key),
        );
      default:
        this.#pending.push(() => () => revert(mutation));
    }
  }

  /** The ways back from what has changed since the last call, oldest first. */
  take(): Revert[] {
    const reverts = this.#finish();
    this.#done = [];
    return reverts;
  }

  /** What has been taken back whole leaves nothing to undo. */
  begin(): (isUndone: boolean) => void {
    const done = this.#finish();
    const { length } = done;
    return (isUndone) => {
      if (isUndone && done === this.#done) this.#finish().length = length;
    };
  }

  #finish(): Revert[] {
    for (const finish of this.#pending) {
      const way = finish();
      if (way) this.#done.push(way);
    }
    this.#pending = [];
    this.#values.clear();
    this.#cells.clear();
    return this.#done;
  }

  #startCells(layer: TileLayer): ChunkCopies {
    const copies = new ChunkCopies(layer.chunks);
    this.#cells.set(layer, copies);
    this.#pending.push(() => copies.toRevert());
    return copies;
  }

  #keepValue(mutation: Reversible, owner: object, key: string, read: () => unknown): void {
    if (this.#isFirst(owner, key))
      this.#pending.push(() =>
        Object.is(read(), mutation.before) ? undefined : revert.bind(undefined, mutation),
      );
  }

  #isFirst(owner: object, key: string): boolean {
    const keys = this.#values.get(owner) ?? new Set();
    if (keys.has(key)) return false;
    this.#values.set(owner, keys.add(key));
    return true;
  }
}

/** Takes changes back, the latest first. */
export function replay(map: TileMap, reverts: readonly Revert[]): void {
  map.ranges.isFrozen = true;
  try {
    for (let index = reverts.length - 1; index >= 0; index--) reverts[index]!();
  } finally {
    map.ranges.isFrozen = false;
  }
}

/** Tells a map's observers that a transaction opens, and returns what tells them of its end. */
export function announce({ observers }: TileMap): (isUndone: boolean) => void {
  const ends = Array.from(observers ?? [], (observer) => observer.begin?.());
  return (isUndone) => ends.forEach((end) => end?.(isUndone));
}

/** Records those mutations of a map that belong in its history. */
export class Recorder extends Reverts {
  /** Whether the history is at work. Of the maps that share a tileset, the one whose history is made the change. */
  busy = false;
  /** Whether a transaction is open. */
  open = false;
  readonly #map: TileMap;
  readonly #onFirst: () => void;
  #muted = 0;
  /** How many mutations it has let pass, other than those of taking changes back. */
  #passed = 0;

  /** `onFirst` is called at the first change after each `take`. */
  constructor(map: TileMap, onFirst: () => void) {
    super();
    this.#map = map;
    this.#onFirst = onFirst;
  }

  override hear(mutation: Mutation): void {
    if (!this.#wants(mutation)) {
      if (!this.#map.ranges.isFrozen) this.#passed++;
      return;
    }
    if (this.isEmpty) this.#onFirst();
    super.hear(mutation);
  }

  /** Runs a function as this map's own work, whose changes are recorded or not. */
  run<T>(change: () => T, isRecorded: boolean): T {
    const { busy } = this;
    // Busy, so that a shared tileset does not take its change to another map's history.
    this.busy = true;
    this.#muted += Number(!isRecorded);
    try {
      return change();
    } finally {
      this.#muted -= Number(!isRecorded);
      this.busy = busy;
    }
  }

  /** Like `announce`. A transaction in which something went unrecorded can't be wholly undone. */
  announce(): (isUndone: boolean) => void {
    const [end, passed] = [announce(this.#map), this.#passed];
    return (isUndone) => end(isUndone && passed === this.#passed);
  }

  #wants({ thing }: Mutation): boolean {
    const { ranges, isBeingRepaired } = this.#map;
    // Within a step, renumbering is part of that step. By itself it changes no picture, and so is none.
    if (ranges.isSeparating) return this.open || !this.isEmpty;
    if (this.#muted > 0 || isBeingRepaired) return false;
    const observers = tilesetOf(thing)?.observers;
    if (!observers) return true;
    const all = [...observers].filter((observer) => observer instanceof Recorder);
    return (all.find(({ busy }) => busy) ?? all[0]) === this;
  }
}
