import { tell } from "../../core/emitter.ts";
import { badArgument, checkKeys, quote, warnInConsole } from "../../core/errors.ts";
import type { Mutation, Observer } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import { patchSince, writeData } from "./between.ts";
import { layerDirectory, objectDirectory } from "./directory.ts";
import { isEmptyPatch, type Patch } from "./patch.ts";
import { Snapshot } from "./snapshot.ts";
import { squashPatches } from "./squash.ts";

/** Hears of a batch of changes. `origin` is what `applyPatch` was given, or undefined for the program's own edits. */
export type PatchListener = (patch: Patch, origin: unknown) => void;

/** How to listen for patches. */
export interface OnPatchOptions {
  /** Whether others edit the same map. With false, as for an autosave, new ids count on from the map's own. Default: true. */
  peers?: boolean | undefined;
}

const feeds = new WeakMap<TileMap, PatchFeed>();

/**
 * Calls a listener with one patch for each batch of changes to a map: once the running code has finished, or once an
 * open transaction has. Returns a function that stops it. From now on the map's new layers and objects count their ids
 * from a random number, so that no other peer picks the same.
 *
 * Those ids are above 16 million. Two peers that add 1,000 objects each clash by a chance of one in a million, and even
 * then nothing is overwritten.
 *
 * Undo and redo make patches like any edit, and a cancelled transaction makes none. A patch from `resizeMap` holds any
 * shift of the top left corner. One changed cell takes at most 100 bytes, and filling an empty layer of a million cells
 * takes about the same. A patch holds no pixels, so it misses a change from one canvas to another of the same size.
 *
 * @example const stop = onPatch(map, (patch) => socket.send(JSON.stringify(patch)));
 */
export function onPatch(map: TileMap, listener: PatchListener, options: OnPatchOptions = {}): () => void {
  checkKeys("onPatch", options, ["peers"]);
  if (typeof listener !== "function")
    throw badArgument(`onPatch takes a map and a function, not ${quote(listener)}.`);
  if (!feeds.has(checkMap(map))) feeds.set(map, new PatchFeed(map));
  for (const directory of [layerDirectory(map), objectDirectory(map)])
    if (options.peers ?? true) directory.share();
  return feeds.get(map)!.add(listener);
}

/**
 * Runs a function once a map's `onPatch` listeners have heard of every change so far, and no transaction is open. With
 * no listener it runs at once. Functions run in the order in which they were given. Take in a peer's patches through it.
 *
 * @example socket.onmessage = ({ data }) => afterBatch(map, () => applyPatch(map, JSON.parse(data), { origin: socket }));
 */
export function afterBatch(map: TileMap, run: () => void): void {
  if (typeof run !== "function")
    throw badArgument(`afterBatch takes a map and a function, not ${quote(run)}.`);
  const feed = feeds.get(checkMap(map));
  if (feed) feed.afterBatch(run);
  else run();
}

/** Ends a map's batch of changes here, as one that came from an origin. */
export function endBatch(map: TileMap, origin?: unknown): void {
  feeds.get(map)?.endBatch(origin);
}

/** Turns the mutations of a map into patches. */
class PatchFeed implements Observer {
  readonly #map: TileMap;
  readonly #stop: () => void;
  /** Wrapped, so that a function that is added twice is two listeners. */
  readonly #listeners = new Set<{ listener: PatchListener }>();
  readonly #queue: (() => void)[] = [];
  /** What is to run between two batches. */
  readonly #waiting: (() => void)[] = [];
  /** A copy of each cell's data as it was last sent. A game may change that in place, and then set it again. */
  readonly #sent = new WeakMap<TileLayer, Map<string, unknown>>();
  /** The parts of this batch that came before a repair, which no snapshot may span. */
  readonly #parts: Patch[] = [];
  #snapshot: Snapshot | undefined;
  #openTransactions = 0;

  constructor(map: TileMap) {
    this.#map = map;
    this.#stop = map.observe(this);
    this.#noteData(undefined);
  }

  add(listener: PatchListener): () => void {
    this.endBatch(undefined);
    const own = { listener };
    this.#listeners.add(own);
    return () => {
      if (!this.#listeners.delete(own) || this.#listeners.size > 0) return;
      this.#snapshot = undefined;
      this.#parts.length = 0;
      this.#stop();
      feeds.delete(this.#map);
    };
  }

  hear(mutation: Mutation): void {
    // Each peer's world repairs its own maps, and each follows its own rules.
    if (this.#map.isBeingRepaired) return this.#endPart();
    if (!this.#snapshot) queueMicrotask(this.#flush);
    (this.#snapshot ??= new Snapshot(this.#map)).hear(mutation);
  }

  begin(): () => void {
    this.#openTransactions++;
    return () => {
      if (--this.#openTransactions === 0) queueMicrotask(this.#flush);
    };
  }

  afterBatch(run: () => void): void {
    this.#waiting.push(run);
    queueMicrotask(this.#flush);
  }

  endBatch(origin: unknown): void {
    this.#endPart();
    const parts = this.#parts.splice(0);
    const patch = parts.length > 1 ? squashPatches(parts) : parts[0];
    if (!patch || isEmptyPatch(patch)) return;
    for (const own of this.#listeners)
      this.#queue.push(() => this.#listeners.has(own) && own.listener(patch, origin));
    queueMicrotask(this.#flush);
  }

  #endPart(): void {
    const snapshot = this.#snapshot;
    if (!snapshot) return;
    this.#snapshot = undefined;
    for (const [layer, cells] of snapshot.data) {
      const sent = this.#sent.get(layer);
      for (const cell of cells.keys()) if (sent?.has(cell)) cells.set(cell, sent.get(cell));
    }
    const patch = patchSince(snapshot, this.#map, warnInConsole);
    this.#noteData(snapshot);
    if (!isEmptyPatch(patch)) this.#parts.push(patch);
  }

  /** Copies the data that a batch touched, and all that of the layers which are new. */
  #noteData(batch: Snapshot | undefined): void {
    for (const layer of this.#map.allLayers()) {
      if (layer.type !== "tile") continue;
      const known = batch?.whole.has(layer) ? undefined : this.#sent.get(layer);
      const cells = known
        ? (batch!.data.get(layer)?.keys() ?? [])
        : layer.allData().map(({ col, row }) => `${col},${row}`);
      const sent = known ?? new Map<string, unknown>();
      for (const cell of cells) {
        const [copy] = (writeData(layer.getData(...(cell.split(",").map(Number) as [number, number]))) ??
          []) as unknown[];
        if (copy === undefined) sent.delete(cell);
        else sent.set(cell, copy);
      }
      this.#sent.set(layer, sent);
    }
    for (const left of batch?.whole ?? [])
      if ("chunks" in left && left.map !== this.#map) this.#sent.delete(left);
  }

  readonly #flush = (): void => {
    if (this.#openTransactions === 0) this.endBatch(undefined);
    for (const deliver of this.#queue.splice(0)) tell(deliver, undefined);
    // Whatever ends this loop early has seen to another flush.
    while (
      this.#waiting.length > 0 &&
      this.#openTransactions + this.#queue.length + this.#parts.length === 0 &&
      !this.#snapshot
    )
      tell(this.#waiting.shift()!, undefined);
  };
}
