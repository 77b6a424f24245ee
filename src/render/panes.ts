// Back ends cache tile layers in panes: rectangles of the picture, about a chunk in size, each holding every tile
// that touches it, cut off at its edge. Unlike chunks of cells, panes never overlap, so tiles that do keep Tiled's
// order across their borders, on every orientation.

import { chunkRegion } from "../core/chunk-store.ts";
import type { Rect } from "../core/geometry.ts";
import { overlaps } from "../grid/rect.ts";
import type { DrawState } from "./draw-state.ts";
import type { Run } from "./painter.ts";
import { placeKey } from "./place-key.ts";
import type { Scene } from "./scene.ts";
import { tintsOf } from "./tints/tints-of.ts";
import { areaOfCells, cellsTouching } from "./visible-tiles.ts";

type Visit = (x: number, y: number) => void;

/**
 * Visits, by column and row, the panes of a given size that may show something of a run. Returns false, having
 * visited none, if extreme offsets or skews spread its tiles over more than `limit` panes.
 */
export function forEachPane(
  state: DrawState,
  run: Run,
  width: number,
  height: number,
  visit: Visit,
  limit = Infinity,
): boolean {
  const { visible } = state;
  let chunks = 0;
  for (let index = 0; index < run.length; index++) chunks += run[index]!.layer.chunks.sizeCeiling;
  const inView = (visible.width / width + 1) * (visible.height / height + 1);
  const nearOrigin = Math.abs(visible.x) + Math.abs(visible.y) < 2 ** 50;
  // Zoomed far out, most of the view is empty, and it is quicker to start from the chunks.
  if (inView > 64 + 2 * chunks || !nearOrigin) return coverChunks(state, run, width, height, visit, limit);
  cover(visible, visible, width, height, visit);
  return true;
}

function cover(rect: Rect, visible: Rect, width: number, height: number, visit: Visit): void {
  const right = Math.min(rect.x + rect.width, visible.x + visible.width) / width;
  const bottom = Math.min(rect.y + rect.height, visible.y + visible.height) / height;
  for (let y = Math.floor(Math.max(rect.y, visible.y) / height); y < bottom; y++) {
    for (let x = Math.floor(Math.max(rect.x, visible.x) / width); x < right; x++) visit(x, y);
  }
}

function coverChunks(
  { scene, visible }: DrawState,
  run: Run,
  width: number,
  height: number,
  visit: Visit,
  limit: number,
): boolean {
  const rects = run
    .flatMap(({ layer }) =>
      Array.from(layer.chunks.all(), (chunk) => areaOfCells(scene, layer, chunkRegion(chunk))),
    )
    .filter((rect) => overlaps(rect, visible));
  const count = (rect: Rect): number =>
    (Math.min(rect.width, visible.width) / width + 1) * (Math.min(rect.height, visible.height) / height + 1);
  if (rects.reduce((sum, rect) => sum + count(rect), 0) > limit) return false;

  const seen = new Set<number | string>();
  for (const rect of rects) {
    cover(rect, visible, width, height, (x, y) => {
      const key = placeKey(x, y);
      if (!seen.has(key)) visit(x, y);
      seen.add(key);
    });
  }
  return true;
}

/** A number that rises whenever a layer of a run is edited, or its cells are tinted. */
export function revisionOf(run: Run): number {
  let revision = 0;
  for (const { layer } of run) revision += layer.chunks.revision + (tintsOf(layer)?.version ?? 0);
  return revision;
}

/** Tells whether the cells under a pane have been edited or tinted. */
export class PaneStamp {
  #checked = -1;
  #stamp = "";

  /** Whether they have changed since this was last asked; true the first time. */
  changed(scene: Scene, run: Run, rect: Rect): boolean {
    const revision = revisionOf(run);
    if (revision === this.#checked) return false;
    this.#checked = revision;
    // An edit raises the latest revision, unless it empties a chunk, which lowers their number. A larger
    // tile elsewhere can widen the area, and so hide that.
    const old = this.#stamp;
    this.#stamp = "";
    for (const { layer } of run) {
      let latest = 0;
      let chunks = 0;
      const region = cellsTouching(scene, layer, rect);
      layer.chunks.within(region, (chunk) => {
        latest = Math.max(latest, chunk.revision);
        chunks++;
      });
      this.#stamp += [
        latest,
        chunks,
        region.width * region.height,
        tintsOf(layer)?.stampOf(region),
        "",
      ].join();
    }
    return this.#stamp !== old;
  }
}

/** Holds something for each distinct run of layers, for as long as its layers and their art live. */
export class PerRun<T> {
  readonly #create: () => T;
  readonly #root = new WeakMap<object, Branch<T>>();

  constructor(create: () => T) {
    this.#create = create;
  }

  /** `owner` is the art table, or something made from it. */
  get(owner: object, run: Run): T {
    let branch = step(this.#root, owner);
    for (const { layer } of run) branch = step(branch.next, layer);
    return (branch.value ??= this.#create());
  }
}

interface Branch<T> {
  readonly next: WeakMap<object, Branch<T>>;
  value?: T;
}

function step<T>(from: WeakMap<object, Branch<T>>, key: object): Branch<T> {
  let branch = from.get(key);
  if (!branch) from.set(key, (branch = { next: new WeakMap() }));
  return branch;
}
