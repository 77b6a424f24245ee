import type { Mutation, Observer } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { ChunkCopies } from "../chunk-copies.ts";
import {
  layerRevert,
  type MutationOf,
  objectRevert,
  type Revert,
  revertCut,
  revertProperties,
  revertSize,
  LATER,
  revertValue,
  type ValueMutation,
  valueNow,
} from "./revert.ts";

/** The ways back from some changes that nothing came between, oldest first. */
export interface Run {
  readonly reverts: readonly Revert[];
  /** The numbering that the changes left. */
  readonly tilesets: readonly MapTileset[];
  /** The `time` at which they were made. */
  readonly time: number;
  /** Whether they change the list of tilesets, or which tiles one has. */
  readonly changesTilesets: boolean;
  /** Whether they change the map's size, and whether cells may move with that. */
  readonly resize: "still" | "shifting" | undefined;
}

/** Gathers the ways back from mutations, with one for each value and each layer's cells however often they change. */
export class Reverts implements Observer {
  /** What the runs are stamped with. */
  time = 0;
  protected readonly map: TileMap;
  #runs: Run[] = [];
  /** Each gives its way back, or nothing if its value has come back by itself. */
  #pending: (() => Revert | undefined)[] = [];
  #changesTilesets = false;
  #resize: Run["resize"];
  /** The latest of the pending mutations, if it takes an object out. */
  #leaving: { mutation: MutationOf<"object">; count: number } | undefined;
  readonly #values = new Map<object, Set<string>>();
  readonly #cells = new Map<TileLayer, ChunkCopies>();

  constructor(map: TileMap) {
    this.map = map;
  }

  /** Whether it has heard of nothing since the last `take`. */
  get isEmpty(): boolean {
    return this.#runs.length + this.#pending.length === 0;
  }

  hear(mutation: Mutation): void {
    switch (mutation.type) {
      case "cells":
        return (this.#cells.get(mutation.thing) ?? this.#startCells(mutation.thing)).keep(
          mutation.x,
          mutation.y,
        );
      case "property": {
        const { thing } = mutation;
        if (!this.#isFirst(thing.properties, "")) return;
        // The whole list, so that an undo brings back its order too.
        const before = new Map(thing.properties.own());
        return void this.#pending.push(() =>
          revertProperties.bind(undefined, thing, before, new Map(thing.properties.own())),
        );
      }
      case "field":
        return this.#keepValue(mutation, mutation.thing, mutation.field);
      case "cell-data":
        return this.#keepValue(mutation, mutation.thing, `${mutation.col},${mutation.row}`);
      case "memo":
        return this.#keepValue(mutation, mutation.memos, mutation.key);
      case "layer":
        return this.#keep(layerRevert(mutation));
      case "object":
        return this.#keepObject(mutation);
      case "size":
        this.#resize = isStill(mutation) ? (this.#resize ?? "still") : "shifting";
        return this.#keep(revertSize.bind(undefined, mutation));
      case "tilesets":
        this.#changesTilesets = true;
        return this.#keep(() => mutation.thing.ranges.replace(mutation.before));
      case "cut":
        this.#changesTilesets = true;
        return this.#keep(revertCut.bind(undefined, mutation));
    }
  }

  /** The ways back from what has changed since the last call, oldest first. */
  take(): Run[] {
    this.endRun();
    const runs = this.#runs;
    this.#runs = [];
    return runs;
  }

  /** What has been taken back whole leaves nothing to undo. */
  begin(): (isUndone: boolean) => void {
    this.endRun();
    const runs = this.#runs;
    const { length } = runs;
    return (isUndone) => {
      if (!isUndone || runs !== this.#runs) return;
      this.endRun();
      runs.length = length;
    };
  }

  /** Notes how the changes so far have left the map. */
  endRun(): void {
    if (this.#pending.length === 0) return;
    const reverts = this.#pending.map((finish) => finish()).filter((revert) => revert !== undefined);
    if (reverts.length > 0)
      this.#runs.push({
        reverts,
        tilesets: this.map.tilesets,
        time: this.time,
        changesTilesets: this.#changesTilesets,
        resize: this.#resize,
      });
    this.#pending = [];
    this.#changesTilesets = false;
    this.#resize = this.#leaving = undefined;
    this.#values.clear();
    this.#cells.clear();
  }

  #keep(revert: Revert): void {
    this.#pending.push(() => revert);
  }

  /** A move is reported as a going and a coming, of which neither may be taken back without the other. */
  #keepObject(mutation: MutationOf<"object">): void {
    const last = this.#leaving?.count === this.#pending.length ? this.#leaving.mutation : undefined;
    const isMove = last?.thing === mutation.thing && !mutation.before;
    if (isMove) this.#pending.pop();
    this.#keep(objectRevert(isMove ? { ...mutation, before: last.before } : mutation));
    this.#leaving = mutation.after ? undefined : { mutation, count: this.#pending.length };
  }

  #startCells(layer: TileLayer): ChunkCopies {
    const copies = new ChunkCopies(layer.chunks);
    this.#cells.set(layer, copies);
    this.#pending.push(() => whileInMap(layer, copies.toRevert()));
    return copies;
  }

  #keepValue(mutation: ValueMutation, owner: object, key: string): void {
    if (this.#isFirst(owner, key))
      this.#pending.push(() => {
        const after = valueNow(mutation);
        return Object.is(after, mutation.before) ? undefined : revertValue.bind(undefined, mutation, after);
      });
  }

  #isFirst(owner: object, key: string): boolean {
    const keys = this.#values.get(owner) ?? new Set();
    if (keys.has(key)) return false;
    this.#values.set(owner, keys.add(key));
    return true;
  }
}

/** Whether a change of size is known to leave every cell where it is. */
export function isStill({ shift }: MutationOf<"size">): boolean {
  return shift?.col === 0 && shift.row === 0;
}

// Not a closure of the caller's, which would keep the copies of whole chunks.
function whileInMap(layer: TileLayer, revert: (() => void) | undefined): Revert | undefined {
  return revert && ((isWary) => (isWary && !layer.map ? undefined : revert()));
}

/** Takes runs back, the latest change first. */
export function replay(map: TileMap, runs: readonly Run[], isWary = false): void {
  map.ranges.isFrozen = true;
  try {
    const later: Revert[] = [];
    for (const { reverts } of runs.toReversed())
      for (let index = reverts.length - 1; index >= 0; index--)
        if (reverts[index]!(isWary) === LATER) later.push(reverts[index]!);
    for (const revert of later) revert(isWary);
  } finally {
    map.ranges.isFrozen = false;
  }
}
