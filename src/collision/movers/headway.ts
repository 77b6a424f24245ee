import type { Rect } from "../../core/geometry.ts";

/** A mover is judged each time that it has tried to walk this many times its own size. */
const STRETCH = 4;

/** What `keepApart` remembers of a mover: where it wants to go, and whether it is getting anywhere. */
export class Headway {
  /** The last move that it has tried since `keepApart` saw it. */
  dx = 0;
  dy = 0;
  /** Whether its last stretch of walking left it about where it was. */
  stalled = false;
  /** Whether others give way to it, until the end of this stretch. */
  urgent = false;
  #fromX = NaN;
  #fromY = NaN;
  #walked = 0;

  get walking(): boolean {
    return this.dx * this.dx + this.dy * this.dy > 0;
  }

  /** Gives it the right of way if it is stuck against one that wants to go another way, as when a queue fills a door. */
  meet(other: Headway): void {
    if (!this.stalled || !other.stalled || this.dx * other.dx + this.dy * other.dy > 0) return;
    this.stalled = false;
    this.urgent = true;
    this.#walked = 0;
  }

  /** Ends a frame, at whose end the mover is as given. */
  advance({ x, y, width, height }: Rect): void {
    const size = Math.max(width, height);
    if (this.#walked === 0) {
      this.#fromX = x;
      this.#fromY = y;
    }
    this.#walked += Math.sqrt(this.dx * this.dx + this.dy * this.dy);
    this.dx = this.dy = 0;
    if (this.#walked < STRETCH * size) return;
    this.stalled = Math.hypot(x - this.#fromX, y - this.#fromY) < size;
    this.urgent = false;
    this.#walked = 0;
  }
}
