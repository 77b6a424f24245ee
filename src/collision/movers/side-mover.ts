import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import type { Collision } from "../collision.ts";
import { TOUCH } from "../convex.ts";
import { Finder } from "../finder.ts";
import { checkAmount } from "../options.ts";
import { BLOCKING, LADDER, SOLID } from "../part.ts";
import { Piece } from "../piece.ts";
import { MOST_TURNS, Mover, type MoverOptions } from "./mover.ts";

/** How to make a {@link SideMover}. */
export interface SideMoverOptions extends MoverOptions, Partial<Pick<SideMover, "maxSlope" | "stepHeight">> {}

/** What one move does besides. */
export interface SideMoveOptions {
  /** Falls through the one-way platform that it is standing on. */
  dropThrough?: boolean | undefined;
  /**
   * Holds on to a ladder, if it is at one: it then passes one-way platforms, and stops at the ladder's top. The mover
   * is then `climbing` until it lands, and edges into a narrow shaft by itself. The top of a ladder is a one-way
   * platform.
   */
  climb?: boolean | undefined;
}

const OPTIONS = ["x", "y", "width", "height", "maxSlope", "stepHeight"];
const MOVE_OPTIONS = ["dropThrough", "climb"];
const NO_OPTIONS: SideMoveOptions = {};
/** A floor that is this near is being stood on. */
const UNDERFOOT = 0.01;

/**
 * A box for a side view, whose x and y are at its feet. Gravity and speed are yours: give `move` the distance for this frame.
 *
 * @example
 * hero.move(vx * seconds, vy * seconds);
 * if (hero.onGround || hero.onCeiling) vy = 0;
 */
export class SideMover extends Mover {
  /**
   * The steepest slope that it walks on, in radians. It never bounces on such a slope, and slides down steeper ones
   * until it is wedged. Default: 50 degrees.
   */
  maxSlope: number;
  /** The highest ledge that it walks up or down without a jump or a fall. Default: 1. */
  stepHeight: number;
  /** Whether it ended the last move standing on something. */
  onGround = false;
  /** Whether it hit its head in the last move. */
  onCeiling = false;
  /** The side on which a wall stopped the last move: -1 for left, 1 for right, and 0 for none. */
  onWall: -1 | 0 | 1 = 0;
  /** Whether its middle is at a ladder, or it stands on top of one. */
  atLadder = false;
  /** Whether it ended the last move holding a ladder, off the ground. Apply no gravity then. */
  climbing = false;
  readonly #ladders: Finder;
  /** One-way platforms whose tops are above this y are passed. */
  #passAbove = -Infinity;
  #ladderMiddle = 0;
  readonly #wall = new Piece();

  constructor(collision: Collision, options: SideMoverOptions) {
    checkKeys("SideMover", options, OPTIONS);
    super(collision, options, 0.5);
    this.maxSlope = options.maxSlope ?? (50 * Math.PI) / 180;
    this.stepHeight = checkAmount("stepHeight", options.stepHeight ?? 1);
    if (!(this.maxSlope >= 0 && this.maxSlope < 1.55))
      throw badArgument(
        `maxSlope is in radians, from 0 to just under a right angle, not ${quote(this.maxSlope)}.`,
      );
    this.#ladders = new Finder(collision.solids);
  }

  /** Moves as far as it can of a distance. On the ground it keeps its speed across, and follows slopes up and down. */
  move(dx: number, dy: number, options: SideMoveOptions = NO_OPTIONS): void {
    checkKeys("move", options, MOVE_OPTIONS);
    this.begin(dx, dy);
    const { cast } = this;
    const { scale } = cast.solids.map;
    let down = dy / scale;
    this.escape();
    this.onCeiling = false;
    this.onWall = 0;
    this.#passAbove = -Infinity;

    const ladderTop = options.climb ? this.#ladderTop() : undefined;
    if (ladderTop !== undefined) down = Math.max(down, Math.min(0, ladderTop - this.#feet));
    const passes = ladderTop === undefined ? options.dropThrough && this.#standsOnOneWay() : down > 0;
    if (passes) {
      this.#passAbove = this.#feet + (ladderTop === undefined ? UNDERFOOT : down);
      // Far enough to be inside it, and so not to be stopped by it in the next move.
      down = Math.max(down, 2 * UNDERFOOT);
    }
    this.#travel(dx === 0 && ladderTop !== undefined ? this.#toShaft(down) : dx / scale, down);

    this.onGround = (down >= 0 || ladderTop !== undefined || this.onGround) && this.#settle(UNDERFOOT);
    this.atLadder = this.#ladderTop() !== undefined;
    this.climbing = ladderTop !== undefined && this.atLadder && !this.onGround;
    this.end();
  }

  /** @internal */
  protected stops(): boolean {
    return true;
  }

  get #feet(): number {
    return this.cast.y + this.cast.halfHeight;
  }

  /** Walks and flies by turns. `onGround` is left saying which it did last. */
  #travel(dx: number, dy: number): void {
    const { cast } = this;
    const stride = Math.min(cast.solids.cells.size / 4, 2 * cast.halfWidth + 1);
    const startX = cast.x;
    let across = dx;
    let down = dy;
    this.onGround = dy >= 0 && this.#settle(UNDERFOOT);
    for (let turns = 0; turns < MOST_TURNS && Math.abs(across) + Math.abs(down) > 0;) {
      if (this.onGround) {
        const step = this.#strideOn(across, stride);
        if (step === 0) return;
        across = this.#walk(step) ? across - step : 0;
        const drop =
          Math.min(Math.abs(step), stride) * Math.tan(this.maxSlope) +
          this.stepHeight / cast.solids.map.scale;
        this.onGround = this.#settle(drop + UNDERFOOT);
        down = this.onGround ? 0 : Math.max(0, (dy * across) / dx);
        continue;
      }
      turns++;
      if (!this.sweep(across, down, BLOCKING | LADDER, this.#blocks)) return;
      const { normalX, normalY, time } = cast;
      across *= 1 - time;
      down *= 1 - time;
      this.#note();
      if (this.#isFloor()) {
        this.onGround = true;
        // A slide down a steep slope ends at its foot: only what is left of the way across is walked.
        const way = Math.sign(dx);
        across = way * Math.max(0, Math.min(way * dx, way * (startX + dx - cast.x)));
      } else {
        const into = across * normalX + down * normalY;
        // Pushing against a steep slope must not climb it.
        const climbs = normalY < 0 && down - into * normalY < Math.min(0, down);
        across = climbs || normalY === 0 ? 0 : across - into * normalX;
        down = climbs ? down : down - into * normalY;
      }
    }
  }

  /** How far to walk at once: a short way, so as to follow the floor, except on the endless floor outside a map. */
  #strideOn(across: number, stride: number): number {
    const {
      x,
      halfWidth,
      solids: { extent },
    } = this.cast;
    const clear =
      across > 0
        ? x - halfWidth > extent.right
          ? Infinity
          : extent.left - x - halfWidth
        : x + halfWidth < extent.left
          ? Infinity
          : x - halfWidth - extent.right;
    return Math.sign(across) * Math.min(Math.abs(across), Math.max(stride, clear));
  }

  /** Goes across, up any slopes and small steps on the way. Returns false if it was stopped. */
  #walk(distance: number): boolean {
    const { cast } = this;
    let left = distance;
    let rise = 0;
    for (let turns = 0; turns < 8; turns++) {
      if (!this.sweep(left, left * rise, BLOCKING | LADDER, this.#blocks)) return true;
      left *= 1 - cast.time;
      if (this.#isFloor()) rise = -cast.normalX / cast.normalY;
      else if (cast.normalX === 0 && rise !== 0) rise = 0;
      else return this.#stepUp(left);
    }
    return false;
  }

  /** Tries to go on over a low ledge, and otherwise notes the wall. */
  #stepUp(distance: number): boolean {
    const { cast } = this;
    const { x, y, normalX, normalY } = cast;
    this.#wall.copy(cast.hit);
    this.sweep(0, -this.stepHeight / cast.solids.map.scale, BLOCKING, this.#blocks);
    const lifted = y - cast.y;
    if (lifted > 0 && !this.sweep(distance, 0, BLOCKING, this.#blocks) && this.#settle(lifted + UNDERFOOT))
      return true;
    cast.x = x;
    cast.y = y;
    cast.normalX = normalX;
    cast.normalY = normalY;
    cast.hit.copy(this.#wall);
    this.#note();
    this.onWall = distance > 0 ? 1 : -1;
    return false;
  }

  /** Goes down onto a floor, if there is one within a distance. Returns whether there is. */
  #settle(distance: number): boolean {
    const { cast } = this;
    const { y } = cast;
    if (!this.sweep(0, distance, BLOCKING | LADDER, this.#blocks) || !(this.#isFloor() || this.#isWedged())) {
      cast.y = y;
      return false;
    }
    this.touch();
    return true;
  }

  /** Whether something stops it from sliding down the steep slope just met: a floor, a wall or another slope. */
  #isWedged(): boolean {
    const { normalX, normalY } = this.cast;
    const way = Math.sign(normalX) * UNDERFOOT;
    return this.cast.run(-normalY * way, normalX * way, BLOCKING | LADDER, this.#blocks);
  }

  /** How far to go across, towards the ladder's middle, if the edge of its shaft is in the way. */
  #toShaft(down: number): number {
    const { cast } = this;
    const most = Math.abs(down);
    return cast.run(0, down, SOLID) ? Math.max(-most, Math.min(most, this.#ladderMiddle - cast.x)) : 0;
  }

  #standsOnOneWay(): boolean {
    const { cast } = this;
    return cast.run(0, UNDERFOOT, BLOCKING | LADDER, this.#blocks) && !cast.run(0, UNDERFOOT, SOLID);
  }

  #isFloor(): boolean {
    return -this.cast.normalY >= Math.cos(this.maxSlope) - 1e-9;
  }

  #note(): void {
    const { normalX, normalY } = this.cast;
    this.touch();
    if (normalY > Math.abs(normalX) - 1e-9) this.onCeiling = true;
    else if (!this.#isFloor()) this.onWall = normalX < 0 ? 1 : -1;
  }

  /** The y of the top of the ladder that it is at, if any. */
  #ladderTop(): number | undefined {
    const { x, y, halfHeight } = this.cast;
    const ladders = this.#ladders;
    ladders.left = ladders.right = x;
    // Just over its feet, just under them, at its middle and at its head.
    for (let turn = 0; turn < 4; turn++) {
      ladders.top = ladders.bottom =
        turn < 2 ? y + halfHeight + (2 * turn - 1) * UNDERFOOT : y - (turn - 2) * halfHeight;
      const box = ladders.atPoint(LADDER)?.box;
      if (!box) continue;
      this.#ladderMiddle = (box.left + box.right) / 2;
      ladders.endOfRun(LADDER, -1);
      return ladders.result;
    }
    return undefined;
  }

  readonly #blocks = (piece: Piece): boolean => {
    const { cast } = this;
    const { flags, shape } = piece.part;
    if (flags & SOLID) return true;
    if (cast.enterY < 0 && this.#feet + cast.enter * cast.dy <= this.#passAbove + TOUCH) return false;
    if (cast.blocks(piece)) return true;
    // The top of a ladder is a one-way platform.
    const middle = piece.x + (shape.left + shape.right) / 2;
    return (
      (flags & LADDER) !== 0 &&
      cast.enterY === -1 &&
      !this.#ladders.at(middle, piece.y + shape.top - UNDERFOOT).atPoint(LADDER)
    );
  };
}
