import { type Box, TOUCH } from "./convex.ts";
import { FLOOR, SOLID } from "./part.ts";
import { Findings, type Piece } from "./piece.ts";
import type { Solids } from "./solids.ts";

/**
 * Searches a map's solids. Set the box and the heights, and call a method. They are fields and not arguments because
 * a fraction that is passed to a function may be boxed, and a query must make no garbage.
 */
export class Finder extends Findings {
  readonly solids: Solids;
  /**
   * Where a method that returns whether it found a number leaves that. It starts as a fraction: with 0, the `queries`
   * benchmark finds garbage in Chromium once whole pixels have been followed by fractions.
   */
  result = 0.5;

  constructor(solids: Solids) {
    super();
    this.solids = solids;
  }

  /** Sets the box. */
  within({ left, top, right, bottom }: Box): this {
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    return this;
  }

  /** Makes the box a point. */
  at(x: number, y: number): this {
    this.left = this.right = x;
    this.top = this.bottom = y;
    return this;
  }

  /** Finds the pieces of some kinds whose boxes overlap this one, back to front, and returns how many there are. */
  find(flags: number): number {
    const { searched: layers, outside } = this.solids;
    this.flags = flags;
    this.count = 0;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index]!;
      if (layer.flags & flags && layer.topZ > this.low && layer.z <= this.high) layer.find(this);
    }
    if ((flags & SOLID) === 0) return this.count;
    for (let index = 0; index < outside.length; index++) {
      const { shape } = outside[index]!;
      if (
        shape.left > this.right ||
        shape.right <= this.left ||
        shape.top > this.bottom ||
        shape.bottom <= this.top
      )
        continue;
      const piece = this.add(outside[index]!);
      piece.x = piece.y = 0;
      piece.z = -Infinity;
      piece.topZ = Infinity;
      piece.layer = piece.object = undefined;
    }
    return this.count;
  }

  /** The same, as a list of its own. The pieces are still reused. */
  list(flags: number): Piece[] {
    const count = this.find(flags);
    return this.pieces.slice(0, count);
  }

  /** The frontmost piece of some kinds that holds the point. */
  atPoint(flags: number): Piece | undefined {
    for (let index = this.find(flags) - 1; index >= 0; index--)
      if (this.pieces[index]!.holdsCorner(this)) return this.pieces[index];
    return undefined;
  }

  /** Whether `atPoint` would find something solid. */
  isSolid(): boolean {
    const { searched: layers, outside } = this.solids;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index]!;
      if (layer.flags & SOLID && layer.topZ > this.low && layer.z <= this.high && layer.isSolidAt(this))
        return true;
    }
    for (let index = 0; index < outside.length; index++) {
      const { left, top, right, bottom } = outside[index]!.shape;
      if (this.left >= left && this.left < right && this.top >= top && this.top < bottom) return true;
    }
    return false;
  }

  /** A piece of some kinds that overlaps the box. */
  overlapping(flags: number): Piece | undefined {
    for (let index = this.find(flags) - 1; index >= 0; index--)
      if (this.pieces[index]!.overlaps(this)) return this.pieces[index];
    return undefined;
  }

  /** Whether there is a floor, or the top of a solid, at the point and no higher than `high`. `result` is the highest. */
  floorAtPoint(): boolean {
    const { high } = this;
    let best = high >= 0 && this.solids.areaAt(this)?.floor ? 0 : -Infinity;
    for (let index = this.find(FLOOR | SOLID) - 1; index >= 0; index--) {
      const piece = this.pieces[index]!;
      const z = piece.part.flags & FLOOR ? piece.z : piece.topZ;
      if (z > best && z <= high && z < Infinity && piece.holdsCorner(this)) best = z;
    }
    this.result = best;
    return best > -Infinity;
  }

  /** Whether the top of a piece of some kinds lies between the point and `result`, down the screen. `result` is the first. */
  firstBelow(flags: number): boolean {
    const { extent, cells } = this.solids;
    const start = this.top;
    const limit = this.result;
    const end = Math.min(limit, Math.max(start, extent.bottom));
    let best = Infinity;
    for (let from = start, stride = 4 * cells.size; from <= end && best > from; stride *= 2) {
      this.top = from - TOUCH;
      this.bottom = from = Math.min(from + stride, end + TOUCH);
      for (let index = this.find(flags) - 1; index >= 0; index--) {
        const piece = this.pieces[index]!;
        piece.findEdge(this, -1);
        if (piece.edge >= start - TOUCH) {
          best = Math.min(best, piece.edge);
        } else if (piece.part.flags & SOLID) {
          piece.findEdge(this, 1);
          if (piece.edge > start) best = start;
        }
      }
      if (from >= end) break;
    }
    this.result = best;
    return best <= limit && best < Infinity;
  }

  /** Moves the point up (-1) or down (1) to the end of the pieces of some kinds that it is in, and leaves that y in `result`. */
  endOfRun(flags: number, way: -1 | 1): void {
    for (let moved = true, y = (this.result = this.top); moved; y = this.result) {
      moved = false;
      this.top = this.bottom = y + way * 1e-4;
      for (let index = this.find(flags) - 1; index >= 0; index--) {
        const piece = this.pieces[index]!;
        if (!piece.holdsCorner(this)) continue;
        piece.findEdge(this, way);
        const { edge } = piece;
        if ((edge - this.result) * way <= 0) continue;
        this.result = edge;
        moved = true;
      }
    }
  }
}
