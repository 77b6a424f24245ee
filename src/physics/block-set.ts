// A block has 32x32 cells. Its whole cells are bits in 32 words, and are covered with rectangles. Chunks would be too
// small, since every border cuts a shape in two: an edit would be about twice as quick, and each idle step two or three
// times as slow.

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
  /** Boxes that hold all that needs colliders. With `within`, any that reach none of those may be left out. */
  regions(within?: readonly Box[]): Box[];
}

/** Keeps colliders for the blocks that are wanted, and redoes those that edits touch. */
export class BlockSet<T> {
  readonly blocks: BlockGrid;
  readonly #keeper: BlockKeeper<T>;
  readonly #options: ColliderOptions;
  readonly #tracker: Tracker;
  readonly #live = new Map<string, { block: Block; colliders: T }>();
  #place: { x: number; y: number; z: number; scale: number };
  #arrangement: unknown;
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

    const streamed = blocks.solids.arrangement !== this.#arrangement;
    this.#arrangement = blocks.solids.arrangement;
    // A shape's surface depends on its neighbours, so an edit reaches a little way out. A map brings a cell of the outside.
    const touched = everything
      ? undefined
      : edits.map((box) => widened(box, streamed ? cells.size : cells.size / 2));
    const edited = touched && blocks.over(touched);
    // Where a world's map has gone there may be nothing left, and so no block that `over` would give.
    const vacated = touched && streamed ? touched.flatMap((box) => this.#liveAt(box)) : [];
    for (const block of vacated) edited!.set(block.key, block);

    if (near || !edited) {
      const wanted = blocks.over(near ?? this.#keeper.regions());
      // Kept a little farther than they are made, so that a body on the line does not make them come and go.
      const kept = near?.map((box) => widened(box, 8 * cells.size));
      for (const [key, { block }] of this.#live) {
        if (wanted.has(key)) continue;
        if (kept?.some((box) => meet(box, block))) wanted.set(key, block);
        else this.#remove(key);
      }
      for (const [key, block] of wanted)
        if (!this.#live.has(key) || !edited || edited.has(key)) this.#update(block);
      return;
    }
    const wanted = streamed ? blocks.over(this.#keeper.regions([...edited.values()])) : edited;
    for (const [key, block] of edited) {
      if (wanted.has(key)) this.#update(block);
      else this.#remove(key);
    }
  }

  #update(block: Block): void {
    this.#live.set(block.key, {
      block,
      colliders: this.#keeper.update(block, this.#live.get(block.key)?.colliders),
    });
  }

  #remove(key: string): void {
    const old = this.#live.get(key);
    if (old) this.#keeper.remove(old.block, old.colliders);
    this.#live.delete(key);
  }

  /** The blocks with colliders that a box meets. */
  #liveAt(box: Box): Block[] {
    const keys = this.blocks.keysAt(box, this.#live.size) ?? [...this.#live.keys()];
    return keys.flatMap((key) => this.#live.get(key)?.block ?? []).filter((block) => meet(box, block));
  }

  /** Returns false if that has been done already. */
  destroy(): boolean {
    if (this.#destroyed) return false;
    for (const key of this.#live.keys()) this.#remove(key);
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
