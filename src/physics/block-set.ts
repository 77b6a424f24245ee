import { type Block, BlockGrid } from "../collision/blocks.ts";
import { type Box, meet, widened } from "../collision/convex.ts";
import type { Solids } from "../collision/solids.ts";
import { Tracker } from "../collision/tracker.ts";
import { badArgument, checkFinite } from "../core/errors.ts";
import type { ColliderOptions } from "./options.ts";

/** How one engine keeps the colliders of a block. */
export interface BlockKeeper<T> {
  /** Whether its shapes may overlap, which makes them fewer. */
  readonly overlap?: boolean;
  /** Brings a block's colliders up to date, or makes them. */
  update(block: Block, old: T | undefined): T;
  remove(block: Block, colliders: T): void;
  /** The map has moved by so much, in ground pixels. */
  move(all: Iterable<T>, dx: number, dy: number, dz: number): void;
  /** Boxes that hold all that needs colliders. */
  regions(): Box[];
}

/** Keeps colliders for the blocks that are wanted, and redoes those that edits touch. */
export class BlockSet<T> {
  readonly blocks: BlockGrid;
  readonly #keeper: BlockKeeper<T>;
  readonly #options: ColliderOptions;
  readonly #tracker: Tracker;
  readonly #live = new Map<string, { block: Block; colliders: T }>();
  #place: { x: number; y: number; z: number; scale: number };
  #areas: unknown;
  #destroyed = false;

  constructor(solids: Solids, keeper: BlockKeeper<T>, options: ColliderOptions) {
    const { x, y, z, scale } = solids.map;
    this.blocks = new BlockGrid(solids, keeper.overlap);
    this.#keeper = keeper;
    this.#options = options;
    this.#tracker = new Tracker(solids);
    this.#place = { x, y, z, scale };
  }

  *all(): Iterable<T> {
    for (const { colliders } of this.#live.values()) yield colliders;
  }

  sync(): void {
    if (this.#destroyed) throw badArgument("These colliders have been destroyed.");
    const { blocks } = this;
    const { cells } = blocks.solids;
    // Before anything is taken in, so that if this throws nothing is lost.
    const near = this.#nearBoxes();
    const rescaled = this.#follow();
    const edits = this.#tracker.take();
    const everything = rescaled || !edits;
    if (!everything && edits.length === 0 && !near) return;

    // A shape's surface depends on its neighbours, so an edit reaches a little way out.
    const touched = everything ? undefined : edits.map((box) => widened(box, cells.size / 2));
    const edited = touched && blocks.over(touched);
    const streamed = blocks.solids.areas !== this.#areas;
    this.#areas = blocks.solids.areas;
    // Where a world's map has gone there may be nothing left, and so no block that `over` would give.
    if (edited && streamed)
      for (const [key, { block }] of this.#live)
        if (touched.some((box) => meet(box, block))) edited.set(key, block);
    const wanted = near
      ? blocks.over(near)
      : edited && !streamed
        ? edited
        : blocks.over(this.#keeper.regions());
    if (near || everything || streamed) {
      // Kept a little farther than they are made, so that a body on the line does not make them come and go.
      const kept = near?.map((box) => widened(box, 8 * cells.size));
      for (const [key, { block, colliders }] of this.#live) {
        if (wanted.has(key)) continue;
        if (kept?.some((box) => meet(box, block))) {
          wanted.set(key, block);
          continue;
        }
        this.#keeper.remove(block, colliders);
        this.#live.delete(key);
      }
    }
    for (const [key, block] of wanted) {
      const old = this.#live.get(key);
      if (!old || !edited || edited.has(key))
        this.#live.set(key, { block, colliders: this.#keeper.update(block, old?.colliders) });
    }
  }

  /** Returns false if that has been done already. */
  destroy(): boolean {
    if (this.#destroyed) return false;
    for (const { block, colliders } of this.#live.values()) this.#keeper.remove(block, colliders);
    this.#live.clear();
    return (this.#destroyed = true);
  }

  /** Moves the colliders with the map. Returns whether its scale has changed, so that they must be made again. */
  #follow(): boolean {
    const { x, y, z, scale } = this.blocks.solids.map;
    const old = this.#place;
    if (x === old.x && y === old.y && z === old.z && scale === old.scale) return false;
    this.#place = { x, y, z, scale };
    this.#keeper.move(this.all(), x - old.x, y - old.y, z - old.z);
    return scale !== old.scale;
  }

  #nearBoxes(): Box[] | undefined {
    const { map, cells } = this.blocks.solids;
    const { near, radius = 32 * cells.size * map.scale } = this.#options;
    const points = near?.();
    if (near && !(Symbol.iterator in Object(points)))
      throw badArgument("near must give a list of points, as () => [hero.position] does.");
    return (
      points &&
      Array.from(points, (point) => {
        const x = (checkFinite("A near point's x", point?.x) - map.x) / map.scale;
        const y = (checkFinite("A near point's y", point.y) - map.y) / map.scale;
        return widened({ left: x, top: y, right: x, bottom: y }, Math.max(1, radius / map.scale));
      })
    );
  }
}
