import { badArgument, checkFinite, quote } from "../../core/errors.ts";
import { checkPositive } from "../options.ts";
import { resized } from "../paths/resized.ts";
import { TopDownMover } from "./top-down-mover.ts";

/** A mover gives way to no more than so many others at once, so a heap on one spot costs no more than a crowd. */
const MOST_PUSHES = 12;
/** The share of a push that goes sideways, so that two who meet head on pass each other, and a queue fans out. */
const SIDESTEP = 0.3;
/** How deeply a pinned mover is overlapped before it backs out. */
const SQUEEZE = 0.1;
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));

/**
 * Pushes apart the movers that overlap, each taken as the ellipse in its box. Call it once a frame, after they have
 * moved. A push goes through no wall and over no ledge, and leaves `contacts` alone. One that stands gives way to one
 * that walks, and of two that walk the later in the list gives way, so someone always gets through a door.
 *
 * The later mover stops giving way once it has been stuck for a while against one that wants to go another way. Only
 * movers on the same floor push each other, and movers with no room overlap until they have some.
 *
 * @example keepApart(chasers);
 */
export function keepApart(movers: Iterable<TopDownMover>): void {
  if (typeof movers?.[Symbol.iterator] !== "function")
    throw badArgument(`keepApart takes a list of TopDownMovers, not ${quote(movers)}.`);
  const all = new Set(movers);
  let area = 0;
  for (const mover of all) {
    if (!(mover instanceof TopDownMover))
      throw badArgument(`keepApart takes only TopDownMovers, not ${quote(mover)}.`);
    checkFinite("A mover's x", mover.x);
    checkFinite("A mover's y", mover.y);
    const width = checkPositive("A mover's width", mover.width);
    area += Math.max(width, checkPositive("A mover's height", mover.height)) ** 2;
  }
  // With squares of this side, movers of any mix of sizes cover a few each on average.
  const settled = new Settled(all.size, 2 * Math.sqrt(area / all.size));
  const ranks: [TopDownMover[], TopDownMover[], TopDownMover[]] = [[], [], []];
  for (const mover of all) ranks[mover.headway.walking ? (mover.headway.urgent ? 0 : 1) : 2].push(mover);
  for (const rank of ranks) for (const mover of rank) settled.add(mover);
  settled.finish();
  for (const mover of all) mover.headway.advance(mover);
}

/** The movers that have been given their room, hashed by the squares that their boxes cover. */
class Settled {
  readonly #movers: TopDownMover[] = [];
  readonly #side: number;
  /** By bucket: its latest entry. An entry is two numbers: a mover's index, and the entry before. 0 is none. */
  readonly #heads: Int32Array;
  #entries: Int32Array;
  #end = 2;
  /** By mover: the last one that was tried against it. */
  readonly #met: Int32Array;
  /** By mover: the x and y by which later ones push it back. */
  readonly #backs: Float64Array;
  readonly #overlap = new Overlap();

  constructor(count: number, side: number) {
    this.#side = side;
    this.#heads = new Int32Array(2 ** (34 - Math.clz32(count)));
    this.#entries = new Int32Array(8 * count + 2);
    this.#met = new Int32Array(count);
    this.#backs = new Float64Array(2 * count);
  }

  /** Pushes a mover out of those that are settled, and makes it one of them. */
  add(mover: TopDownMover): void {
    this.#giveWay(mover);
    const index = this.#movers.push(mover) - 1;
    const count = this.#cover(mover);
    for (let square = 0; square < count; square++) {
      const bucket = buckets[square]!;
      if (this.#end === this.#entries.length) this.#entries = resized(this.#entries, 2 * this.#end);
      this.#entries[this.#end] = index;
      this.#entries[this.#end + 1] = this.#heads[bucket]!;
      this.#heads[bucket] = this.#end;
      this.#end += 2;
    }
  }

  /** Moves those that were pushed back. */
  finish(): void {
    const backs = this.#backs;
    this.#movers.forEach((mover, index) => shove(mover, backs[2 * index]!, backs[2 * index + 1]!));
  }

  #giveWay(mover: TopDownMover): void {
    const index = this.#movers.length;
    const entries = this.#entries;
    const overlap = this.#overlap;
    let count = 0;
    overlap.x = mover.x;
    overlap.y = mover.y;
    for (let square = this.#cover(mover) - 1; square >= 0; square--) {
      for (let at = this.#heads[buckets[square]!]!; at > 0 && count < MOST_PUSHES; at = entries[at + 1]!) {
        const other = entries[at]!;
        if (this.#met[other] === index) continue;
        this.#met[other] = index;
        if (!overlap.measure(mover, this.#movers[other]!, index)) continue;
        pushers[count++] = other;
        // Nobody pushes back on a walker, since walkers that push each other wedge in a door.
        const { headway } = this.#movers[other]!;
        if (headway.walking && mover.headway.walking) mover.headway.meet(headway);
        const share = headway.walking ? overlap.depth : overlap.depth / 2;
        overlap.x += overlap.awayX * share;
        overlap.y += overlap.awayY * share;
        this.#backs[2 * other]! -= overlap.awayX * (overlap.depth - share);
        this.#backs[2 * other + 1]! -= overlap.awayY * (overlap.depth - share);
      }
    }
    shove(mover, overlap.x - mover.x, overlap.y - mover.y);
    if (!mover.headway.walking) return;

    // One that is pinned, by a wall or among others, backs out the way that it came.
    let deepest = 0;
    overlap.x = mover.x;
    overlap.y = mover.y;
    while (count > 0)
      if (overlap.measure(mover, this.#movers[pushers[--count]!]!, index))
        deepest = Math.max(deepest, overlap.depth - SQUEEZE);
    if (deepest === 0) return;
    const {
      headway: { dx, dy },
      width,
      height,
    } = mover;
    const share = 1 + (deepest * Math.max(width, height)) / Math.sqrt(dx * dx + dy * dy);
    shove(mover, -dx * share, -dy * share);
  }

  /** Lists in `buckets` those of the squares that a mover covers, and returns how many there are. */
  #cover({ x, y, width, height }: TopDownMover): number {
    const side = this.#side;
    const left = Math.floor((x - width / 2) / side);
    const top = Math.floor((y - height / 2) / side);
    const cols = Math.floor((x + width / 2) / side) - left + 1;
    const count = cols * (Math.floor((y + height / 2) / side) - top + 1);
    for (let square = 0; square < count; square++) {
      const hash =
        Math.imul(left + (square % cols), 73856093) ^ Math.imul(top + ((square / cols) | 0), 19349663);
      buckets[square] = hash & (this.#heads.length - 1);
    }
    return count;
  }
}

const buckets: number[] = [];
const pushers: number[] = [];

/** How a mover at `x, y` would overlap another. */
class Overlap {
  x = 0.5;
  y = 0.5;
  /** From 0 where they touch to 1 where they are on one spot. */
  depth = 0.5;
  /** The push that would part them from a depth of 1. */
  awayX = 0.5;
  awayY = 0.5;

  /** Returns whether they overlap. `turn` picks the way for two on one spot. */
  measure(mover: TopDownMover, other: TopDownMover, turn: number): boolean {
    const width = (mover.width + other.width) / 2;
    const height = (mover.height + other.height) / 2;
    const across = (this.x - other.x) / width;
    const down = (this.y - other.y) / height;
    const apart = Math.sqrt(across * across + down * down);
    if (apart >= 1 - 1e-6 || !mover.isLevelWith(other)) return false;
    const x = apart > 0 ? across / apart : Math.cos(turn * GOLDEN_ANGLE);
    const y = apart > 0 ? down / apart : Math.sin(turn * GOLDEN_ANGLE);
    this.depth = 1 - apart;
    this.awayX = (x - SIDESTEP * y) * width;
    this.awayY = (y + SIDESTEP * x) * height;
    return true;
  }
}

function shove(mover: TopDownMover, dx: number, dy: number): void {
  if (dx === 0 && dy === 0) return;
  // More than half its size at once would look like a jump.
  const share = Math.min(1, Math.max(mover.width, mover.height) / 2 / Math.sqrt(dx * dx + dy * dy));
  mover.shove(dx * share, dy * share);
}
