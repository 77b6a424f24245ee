import { TOUCH } from "./convex.ts";
import { Finder } from "./finder.ts";
import { type Part, SIDES, sidesFacing, SOLID } from "./part.ts";
import { Piece } from "./piece.ts";

/** A box that would go no deeper than this into a corner passes it. Less than `TOUCH`, so that it is still outside. */
const GRAZE = TOUCH / 4;
/** In cells: how much of the path is searched at once, where there is something and where there has been nothing. */
const SHORT_STRIDE = 4;
const LONG_STRIDE = 64;

/** Moves a box, or a point, along a straight line until it meets something, however long the line is. */
export class Cast extends Finder {
  /** Where the box's centre starts. */
  x = 0;
  y = 0;
  /** With both at 0 it is a ray. */
  halfWidth = 0;
  halfHeight = 0;
  /** Walls that stop this cast alone, like a solid outside. */
  fence: readonly Part[] = [];
  /** Has the last word on a piece that would be met. */
  heeds: ((piece: Piece) => boolean) | undefined = undefined;
  /** The share of the line that is free. */
  time = 0;
  /** The outward normal of what was met. A ray that starts inside something has none. */
  normalX = 0;
  normalY = 0;
  /** What was met. */
  readonly hit = new Piece();
  /** When the line enters the piece that is being offered to `accept`, and when a ray leaves it. */
  enter = 0;
  leave = 0;
  enterX = 0;
  enterY = 0;
  /** The line. */
  dx = 0;
  dy = 0;
  /** How clearly one side came first. It is 0 at a corner, which so gives way to the face beside it. */
  #margin = 0;
  #bestMargin = 0;
  #outsideAny = false;
  /** When the box has gone `GRAZE` past every side. */
  #deep = 0;
  /** The share of the line, from and to, that is near enough to the extent to be searched. */
  #start = 0;
  #end = 0;

  /** Whether a piece blocks what enters it as just found: a solid does, and a one-way piece through its own sides. */
  readonly blocks = ({ part: { flags } }: Piece): boolean =>
    (flags & SOLID) !== 0 || (flags & SIDES & sidesFacing(this.enterX, this.enterY)) !== 0;

  /** Returns whether anything is met. `accept` may put off `enter`. A box passes out of whatever it starts in. */
  run(dx: number, dy: number, flags: number, accept: (piece: Piece) => boolean = this.blocks): boolean {
    const { x, y, halfWidth, halfHeight } = this;
    const { extent, outside, cells } = this.solids;
    this.dx = dx;
    this.dy = dy;
    this.time = Infinity;
    // Beyond the extent there is only the outside, which a search of any one point would not find.
    if (flags & SOLID) this.#tryWalls(outside, accept);
    this.#tryWalls(this.fence, accept);

    const room = cells.size + Math.max(halfWidth, halfHeight);
    this.#start = 0;
    this.#end = 1;
    this.#clip(x, dx, extent.left - room, extent.right + room);
    this.#clip(y, dy, extent.top - room, extent.bottom + room);
    const end = this.#end;
    const perCell = cells.size / Math.max(Math.abs(dx), Math.abs(dy), Number.MIN_VALUE);
    for (let from = this.#start, stride = SHORT_STRIDE; from <= Math.min(end, this.time);) {
      // The second term keeps a line that is too long for its steps to register from never ending.
      const to = Math.min(end, from + Math.max(stride * perCell, from * 1e-12));
      this.left = x + Math.min(dx * from, dx * to) - halfWidth - TOUCH;
      this.right = x + Math.max(dx * from, dx * to) + halfWidth + TOUCH;
      this.top = y + Math.min(dy * from, dy * to) - halfHeight - TOUCH;
      this.bottom = y + Math.max(dy * from, dy * to) + halfHeight + TOUCH;
      const count = this.find(flags);
      for (let index = count - 1; index >= 0; index--) this.#try(this.pieces[index]!, accept);
      if (to === end) break;
      stride = count === 0 ? Math.min(LONG_STRIDE, stride * 2) : SHORT_STRIDE;
      from = to;
    }
    const met = this.time <= 1;
    if (!met) this.time = 1;
    return met;
  }

  /** Narrows the search to when a moving coordinate is between two others. */
  #clip(at: number, change: number, low: number, high: number): void {
    if (!(low <= high) || (change === 0 && (at < low || at > high))) this.#end = -Infinity;
    else if (change !== 0) {
      this.#start = Math.max(this.#start, ((change > 0 ? low : high) - at) / change);
      this.#end = Math.min(this.#end, ((change > 0 ? high : low) - at) / change);
    }
  }

  #tryWalls(walls: readonly Part[], accept: (piece: Piece) => boolean): void {
    for (let index = 0; index < walls.length; index++) {
      edge.part = walls[index]!;
      this.#try(edge, accept);
    }
  }

  #try(piece: Piece, accept: (piece: Piece) => boolean): void {
    const met = this.halfWidth + this.halfHeight === 0 ? this.#meetRay(piece) : this.#meetBox(piece);
    if (!met || !accept(piece)) return;
    const ahead = (this.time - this.enter) * Math.sqrt(this.dx * this.dx + this.dy * this.dy);
    if (ahead < -GRAZE || this.heeds?.(piece) === false) return;
    const tied = ahead <= GRAZE;
    const isClearer = !tied || this.#margin > this.#bestMargin;
    const isBeside =
      tied && this.halfWidth > 0 && this.enterX === this.normalX && this.enterY === this.normalY;
    if (isBeside ? this.#isMoreCentral(piece) : isClearer) this.hit.copy(piece);
    if (!isClearer) return;
    this.time = Math.min(this.time, this.enter);
    this.normalX = this.enterX;
    this.normalY = this.enterY;
    this.#bestMargin = this.#margin;
  }

  /** Of two pieces that make one face, the box meets the one nearer to its middle: the block over a hero's head. */
  #isMoreCentral(piece: Piece): boolean {
    let lead = 0;
    for (let sign = 1; sign >= -1; sign -= 2) {
      const { x, y, part } = sign > 0 ? this.hit : piece;
      const { left, top, right, bottom } = part.shape;
      const across = this.x + this.dx * this.enter - x;
      const down = this.y + this.dy * this.enter - y;
      lead += sign * (Math.max(0, left - across, across - right) + Math.max(0, top - down, down - bottom));
    }
    return lead > TOUCH;
  }

  #meetRay({ part: { shape }, x, y }: Piece): boolean {
    this.#begin();
    for (const { nx, ny, reach } of shape.sides) {
      const gap = nx * (this.x - x) + ny * (this.y - y) - reach;
      const closing = -(nx * this.dx + ny * this.dy);
      if (closing > 0) this.#enterAt(gap / closing, nx, ny);
      else if (closing < 0) this.leave = Math.min(this.leave, gap / closing);
      // A ray along an edge is in the piece that holds that edge, so it can't slip between two.
      else if (nx < 0 || (nx === 0 && ny < 0) ? gap > 0 : gap >= 0) return false;
    }
    if (this.enter > Math.min(1, this.leave + 1e-12) || this.leave <= 1e-12) return false;
    if (this.enter < -1e-12) this.enterX = this.enterY = 0;
    this.enter = Math.max(0, this.enter);
    return true;
  }

  /** The box meets the polygon when its centre enters the polygon grown by the box, whose sides are those of both. */
  #meetBox({ part: { shape }, x, y }: Piece): boolean {
    const { halfWidth, halfHeight } = this;
    const across = this.x - x;
    const down = this.y - y;
    this.#begin();
    this.#deep = 0;
    const near =
      this.#passes(shape.top - down - halfHeight, 0, -1) &&
      this.#passes(down - halfHeight - shape.bottom, 0, 1) &&
      this.#passes(shape.left - across - halfWidth, -1, 0) &&
      this.#passes(across - halfWidth - shape.right, 1, 0);
    if (!near) return false;
    for (let index = 0; index < shape.sides.length && !shape.isBox; index++) {
      const { nx, ny, reach } = shape.sides[index]!;
      const gap = nx * across + ny * down - Math.abs(nx) * halfWidth - Math.abs(ny) * halfHeight - reach;
      if (nx * ny !== 0 && !this.#passes(gap, nx, ny)) return false;
    }
    this.enter = Math.max(0, this.enter);
    return this.#outsideAny && this.#deep < Math.min(1, this.leave);
  }

  /** Takes in one side. Returns false if the box stays outside it. */
  #passes(gap: number, nx: number, ny: number): boolean {
    const closing = -(nx * this.dx + ny * this.dy);
    if (gap < -TOUCH) {
      if (closing < 0) this.leave = Math.min(this.leave, (gap + GRAZE) / closing);
      return true;
    }
    // Sliding along a slope closes on it by a rounding error, which is no reason to stop.
    if (closing <= 1e-12 * (Math.abs(this.dx) + Math.abs(this.dy))) return false;
    this.#outsideAny = true;
    this.#deep = Math.max(this.#deep, (gap + GRAZE) / closing);
    this.#enterAt(Math.max(0, gap) / closing, nx, ny);
    return true;
  }

  #begin(): void {
    this.enter = -Infinity;
    this.leave = this.#margin = Infinity;
    this.enterX = this.enterY = 0;
    this.#outsideAny = false;
  }

  #enterAt(time: number, nx: number, ny: number): void {
    const length = Math.abs(this.dx) + Math.abs(this.dy);
    const lead = (time - this.enter) * length;
    // At the tip of a slope, its face is what is met.
    if (lead > GRAZE || (lead > -GRAZE && nx * ny !== 0)) {
      this.#margin = Math.max(0, lead);
      this.enterX = nx;
      this.enterY = ny;
    } else {
      this.#margin = Math.min(this.#margin, Math.max(0, -lead));
    }
    this.enter = Math.max(this.enter, time);
  }
}

const edge = Object.assign(new Piece(), { z: -Infinity, topZ: Infinity });
