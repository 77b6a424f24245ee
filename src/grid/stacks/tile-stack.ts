import { gridKey } from "../../core/chunk-store.ts";
import { TilewrightError } from "../../core/errors.ts";

/** The grid of a map, and the size of the tiles to put on it. */
export interface PlaneLayout {
  /** The side of a cell, in pixels. */
  readonly cell: number;
  /** In cells. */
  readonly width: number;
  readonly height: number;
  /** The side of a tile, in pixels. */
  readonly size: number;
}

/** What the tiles of one tile layer have in common. */
export interface PlaneKind {
  readonly depth: number;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly alpha: number;
}

/** A tile at any pixel. Tiles are drawn in the order of `rank`, and then of `turn`. */
export interface LooseTile {
  readonly x: number;
  readonly y: number;
  readonly alpha: number;
  readonly rank: number;
  readonly turn: number;
}

/** A tile with its plane. Its depth is -1 until the stack has settled. */
export interface Stacked<T extends LooseTile> extends PlaneKind {
  readonly tile: T;
  depth: number;
  isPending: boolean;
}

/** The property in which a tile layer keeps its depth, unless that is 0. */
export const DEPTH = "ldtk:depth";

/** The most tiles whose corners may lie in one square of a tile's size. It keeps the work linear. */
const CROWD = 512;

/** Planes are drawn in this order. Of two neighbours that overlap, the later has the smaller offset, so they can share a depth. */
export function comparePlanes(a: PlaneKind, b: PlaneKind): number {
  return a.depth - b.depth || compareKinds(a, b);
}

/** Equal for tiles that share a tile layer. */
export function planeKey({ depth, offsetX, offsetY, alpha }: PlaneKind): string {
  return `${depth},${offsetX},${offsetY},${alpha}`;
}

/** Whether a plane's tiles are opaque and on their cells. */
export function isPlain({ offsetX, offsetY, alpha }: Omit<PlaneKind, "depth">): boolean {
  return offsetX === 0 && offsetY === 0 && alpha === 1;
}

/**
 * Deals tiles out to planes, so that any two that overlap keep their order. A tile's plane depends only on the tiles
 * under it, so tiles can come and go at little cost, and the result does not depend on the order in which they did.
 */
export class TileStack<T extends LooseTile> {
  readonly #layout: PlaneLayout;
  readonly #buckets = new Map<number, Stacked<T>[]>();
  #pending: Stacked<T>[] = [];

  constructor(layout: PlaneLayout) {
    this.#layout = layout;
  }

  add(tile: T): Stacked<T> {
    const { cell, width, height, size } = this.#layout;
    const [offsetX, offsetY] = [offsetFor(tile.x, cell, width), offsetFor(tile.y, cell, height)];
    const stacked = { tile, offsetX, offsetY, alpha: tile.alpha, depth: -1, isPending: true };
    const key = gridKey(Math.floor(tile.x / size), Math.floor(tile.y / size));
    const bucket = this.#buckets.get(key);
    if (!bucket) this.#buckets.set(key, [stacked]);
    else if (bucket.push(stacked) > CROWD)
      throw new TilewrightError("limit", `Over ${CROWD} tiles lie on one another at (${tile.x}, ${tile.y}).`);
    this.#pending.push(stacked);
    return stacked;
  }

  remove(stacked: Stacked<T>): void {
    const { tile } = stacked;
    const { size } = this.#layout;
    const bucket = this.#buckets.get(gridKey(Math.floor(tile.x / size), Math.floor(tile.y / size)))!;
    bucket.splice(bucket.indexOf(stacked), 1);
    stacked.isPending = false;
    for (const other of this.#overlapping(stacked)) if (compareTiles(stacked, other) < 0) this.#doubt(other);
  }

  /** Gives each tile its depth. Returns those whose depth has changed, with the one that they had. */
  settle(): Map<Stacked<T>, number> {
    const moved = new Map<Stacked<T>, number>();
    while (this.#pending.length > 0) {
      const round = this.#pending.toSorted(compareTiles);
      this.#pending = [];
      for (const stacked of round) {
        if (!stacked.isPending) continue;
        stacked.isPending = false;
        const others = this.#overlapping(stacked);
        let depth = 0;
        for (const other of others)
          if (compareTiles(other, stacked) < 0)
            depth = Math.max(depth, other.depth + (isDrawnAfter(stacked, other) ? 0 : 1));
        if (depth === stacked.depth) continue;
        if (!moved.has(stacked)) moved.set(stacked, stacked.depth);
        stacked.depth = depth;
        for (const other of others) if (compareTiles(stacked, other) < 0) this.#doubt(other);
      }
    }
    return moved;
  }

  #doubt(stacked: Stacked<T>): void {
    if (!stacked.isPending) this.#pending.push(stacked);
    stacked.isPending = true;
  }

  #overlapping(stacked: Stacked<T>): Stacked<T>[] {
    const { x, y } = stacked.tile;
    const { size } = this.#layout;
    const found: Stacked<T>[] = [];
    for (let row = Math.floor((y - size + 1) / size); row * size < y + size; row++)
      for (let col = Math.floor((x - size + 1) / size); col * size < x + size; col++)
        for (const other of this.#buckets.get(gridKey(col, row)) ?? [])
          if (other !== stacked && Math.abs(other.tile.x - x) < size && Math.abs(other.tile.y - y) < size)
            found.push(other);
    return found;
  }
}

function compareTiles({ tile: a }: Stacked<LooseTile>, { tile: b }: Stacked<LooseTile>): number {
  return a.rank - b.rank || a.turn - b.turn;
}

function compareKinds(a: PlaneKind, b: PlaneKind): number {
  return (
    Number(isPlain(b)) - Number(isPlain(a)) ||
    b.offsetY - a.offsetY ||
    b.offsetX - a.offsetX ||
    b.alpha - a.alpha
  );
}

/** Whether one tile would be drawn after another if they had the same depth. A layer is drawn row by row. */
function isDrawnAfter(a: Stacked<LooseTile>, b: Stacked<LooseTile>): boolean {
  return (compareKinds(a, b) || a.tile.y - b.tile.y || a.tile.x - b.tile.x) > 0;
}

/** The offset nearest to 0 that puts a place on one of so many cells. */
function offsetFor(place: number, cell: number, cells: number): number {
  return place - Math.max(0, Math.min(cells - 1, Math.ceil(place / cell - 0.5))) * cell;
}
