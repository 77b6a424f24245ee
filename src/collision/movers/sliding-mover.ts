import type { Collision } from "../collision.ts";
import { TOUCH } from "../convex.ts";
import { checkAmount } from "../options.ts";
import { BLOCKING, FLOOR } from "../part.ts";
import type { Piece } from "../piece.ts";
import { MOST_TURNS, Mover, type MoverOptions } from "./mover.ts";

/** A box, with x and y at its centre, that slides along walls and slips round corners. It knows nothing of floors or of the map's edge. */
export class SlidingMover extends Mover {
  /** How far it goes sideways by itself to get round a corner that it walks straight at. A `TopDownMover`'s default is a third of its width. */
  cornerSlip: number;
  /** The kinds of part that may stop it. */
  readonly #kinds: number;

  /** @internal */
  constructor(collision: Collision, options: MoverOptions, cornerSlip: number, kinds = BLOCKING) {
    super(collision, options, 0);
    this.cornerSlip = checkAmount("cornerSlip", cornerSlip);
    this.#kinds = kinds;
  }

  /** Moves as far as it can of a distance on the ground. */
  move(dx: number, dy: number): void {
    this.begin(dx, dy);
    this.escape();
    const { scale } = this.cast.solids.place;
    this.slide(dx / scale, dy / scale);
    this.end();
  }

  /** @internal */
  protected stops(_piece: Piece): boolean {
    return true;
  }

  /** @internal */
  protected slide(dx: number, dy: number): void {
    const { cast } = this;
    let across = dx;
    let down = dy;
    for (let turns = 0; turns < MOST_TURNS && this.sweep(across, down, this.#kinds, this.#blocks); turns++) {
      const { normalX, normalY, time } = cast;
      const into = (across * normalX + down * normalY) * (1 - time);
      this.touch();
      across = across * (1 - time) - into * normalX;
      down = down * (1 - time) - into * normalY;
      if (this.cornerSlip > 0 && Math.abs(across) + Math.abs(down) < -into / 100) {
        const rest = this.#slip(normalX, normalY, -into);
        across = -normalX * rest;
        down = -normalY * rest;
      }
      // In a corner, sliding along the second wall would lead backwards.
      if (across * dx + down * dy <= TOUCH * TOUCH) return;
    }
  }

  /** Spends some of a distance going round the end of the wall just met head on. Returns what is left once it is round. */
  #slip(normalX: number, normalY: number, distance: number): number {
    const { cast } = this;
    const { x, y } = cast;
    if (normalX * normalY !== 0) return 0;
    const [wall, box] = [cast.hit.box, this.boxAt(x, y)];
    const shifts =
      normalX === 0
        ? [wall.left - box.right, wall.right - box.left]
        : [wall.top - box.bottom, wall.bottom - box.top];
    for (const shift of shifts.toSorted((a, b) => Math.abs(a) - Math.abs(b))) {
      if (Math.abs(shift) > this.cornerSlip / cast.solids.map.scale) break;
      const [sideX, sideY] = normalX === 0 ? [shift, 0] : [0, shift];
      const free =
        !this.sweep(sideX, sideY, this.#kinds, this.#blocks) &&
        !cast.run(-normalX / 10, -normalY / 10, this.#kinds, this.#blocks);
      const share = free ? Math.min(1, distance / Math.abs(shift)) : 0;
      Object.assign(cast, { x: x + sideX * share, y: y + sideY * share });
      if (free) return Math.max(0, distance - Math.abs(shift));
    }
    return 0;
  }

  readonly #blocks = (piece: Piece): boolean =>
    this.stops(piece) && ((piece.part.flags & FLOOR) !== 0 || this.cast.blocks(piece));
}
