import { isDeriving } from "../../core/derived.ts";
import { type Mutation, tilesetOf } from "../../core/mutation.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { repainted } from "./revert.ts";
import { isStill, replay, Reverts, type Run } from "./reverts.ts";
import { rewindNumbering } from "./rewind.ts";

const POSITIONS = new Set(["x", "y", "offsetX", "offsetY"]);

/** The recorder of a map's history, if it has one. */
export function recorderOf({ observers }: TileMap): Recorder | undefined {
  return [...(observers ?? [])].find((observer) => observer instanceof Recorder);
}

/** Tells a map's observers that a transaction opens, and returns what tells them of its end. */
export function announce({ observers }: TileMap): (isUndone: boolean) => void {
  const ends = Array.from(observers ?? [], (observer) => observer.begin?.());
  return (isUndone) => ends.forEach((end) => end?.(isUndone));
}

/**
 * Records those mutations of a map that belong in its history. The others come from **outside**: each ends the run and
 * raises `time`, so a run can tell whether the map has been changed behind its back.
 */
export class Recorder extends Reverts {
  /** Whether the history is at work. Of the maps that share a tileset, the one whose history is made the change. */
  busy = false;
  /** Whether a transaction is open. */
  open = false;
  /** Whether a run may have been outdated since this was last cleared. */
  mayOutdate = false;
  readonly #onNews: () => void;
  #muted = 0;
  /** Whether the history is changing the map itself, in a way that is neither a step nor from outside. */
  #isQuiet = false;
  #wasSeparating = false;
  #hasResized = false;
  /** When tiles were last put in from outside, or anything got a place, the size changed, or cells moved or were cut off. */
  #last = { painted: 0, placed: 0, resized: 0, moved: 0 };

  /** `onNews` is called at the first change after each `take`, and when `mayOutdate` is set. */
  constructor(map: TileMap, onNews: () => void) {
    super(map);
    this.#onNews = onNews;
  }

  override hear(mutation: Mutation): void {
    if (this.#isQuiet) return;
    if (!this.#wants(mutation)) return this.#letPass(mutation);
    if (this.isEmpty) this.#onNews();
    // Apart from the edits round it, or a cell could get another tile and seem to have kept its gid.
    if (this.#wasSeparating !== this.map.ranges.isSeparating) this.endRun();
    this.#wasSeparating = this.map.ranges.isSeparating;
    this.#hasResized ||= mutation.type === "size";
    super.hear(mutation);
  }

  /** A patch that has failed outdates nothing. */
  override begin(): (isUndone: boolean) => void {
    const [end, last] = [super.begin(), { ...this.#last }];
    return (isUndone) => {
      end(isUndone);
      if (isUndone) this.#last = last;
    };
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
    const [end, time] = [announce(this.map), this.time];
    return (isUndone) => end(isUndone && time === this.time);
  }

  /** Whether taking a run back could now land on the wrong cells, or leave what came from outside on them. */
  isOutdated({ time, resize }: Run): boolean {
    const { placed, resized, moved } = this.#last;
    return time < Math.max(moved, resize ? resized : 0, resize === "shifting" ? placed : 0);
  }

  /** Takes runs back, and leaves alone what has come from outside since. If that `isRecorded`, it gives the way forth. */
  takeBack(runs: readonly Run[], isRecorded: boolean): Run[] {
    const { map } = this;
    const forth: Run[][] = [];
    this.run(() => {
      for (const group of groupsOf(runs).toReversed()) {
        const { time, tilesets, changesTilesets } = group[0]!;
        const isWary = time < this.time;
        const hints = { changesTilesets, isPaintedSince: time < this.#last.painted };
        const resume = isWary && this.#quietly(() => rewindNumbering(map, tilesets, hints));
        try {
          if (isRecorded) replay(map, group, isWary);
          else this.#quietly(() => replay(map, group, isWary));
          // The way forth must be as wary as the way back was.
          forth.push(this.take().map((run) => ({ ...run, time })));
        } finally {
          if (resume) this.#quietly(resume);
        }
        // Later runs will not find the map just as they left it.
        if (isWary) this.time++;
      }
    }, true);
    return forth.flat();
  }

  #quietly<T>(change: () => T): T {
    this.#isQuiet = true;
    try {
      return change();
    } finally {
      this.#isQuiet = false;
    }
  }

  #letPass(mutation: Mutation): void {
    this.endRun();
    const [time, last] = [++this.time, this.#last];
    if (this.map.ranges.isSeparating) return;
    if (paints(mutation)) last.painted = time;
    if (places(mutation) && !isDeriving()) last.placed = time;
    if (mutation.type === "cells" && isDeriving()) repainted.add(mutation.thing);
    if (mutation.type === "size") {
      const { before, after } = mutation;
      last.resized = time;
      if (!isStill(mutation) || after.width < before.width || after.height < before.height) last.moved = time;
    }
    if (this.mayOutdate || (last.resized < time && !(this.#hasResized && last.placed === time))) return;
    this.mayOutdate = true;
    this.#onNews();
  }

  #wants({ thing }: Mutation): boolean {
    const { ranges, isBeingRepaired } = this.map;
    if (this.#muted > 0 || isBeingRepaired) return false;
    // Within a step, renumbering is part of that step. By itself it changes no picture, and so is none.
    if (ranges.isSeparating) return this.open || !this.isEmpty;
    const observers = tilesetOf(thing)?.observers;
    if (!observers) return true;
    const all = [...observers].filter((observer) => observer instanceof Recorder);
    return (all.find(({ busy }) => busy) ?? all[0]) === this;
  }
}

/** Gathers the runs that follow each other in one numbering, since going to a numbering takes a pass over the map. */
function groupsOf(runs: readonly Run[]): Run[][] {
  const groups: Run[][] = [];
  for (const run of runs) {
    const last = groups.at(-1);
    if (last?.[0]!.tilesets === run.tilesets && !run.changesTilesets && !last[0].changesTilesets)
      last.push(run);
    else groups.push([run]);
  }
  return groups;
}

/** Whether a mutation may put a tile in the map. */
function paints(mutation: Mutation): boolean {
  if (mutation.type === "field") return mutation.field === "gid";
  return (
    mutation.type === "cells" ||
    (["object", "layer"].includes(mutation.type) && "after" in mutation && !!mutation.after)
  );
}

/** Whether a mutation gives something a place on the ground. A linked layer's cells follow its source. */
function places(mutation: Mutation): boolean {
  if (mutation.type === "cells") return !mutation.thing.link;
  if (mutation.type === "field")
    return (
      POSITIONS.has(mutation.field) &&
      ("gid" in mutation.thing || Reflect.get(mutation.thing, "type") === "image")
    );
  return mutation.type === "cell-data" || paints(mutation);
}
