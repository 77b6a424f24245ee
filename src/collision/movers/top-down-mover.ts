import { checkChoice, checkFinite, checkKeys } from "../../core/errors.ts";
import { FOOTING } from "../../grid/footing.ts";
import type { Collision } from "../collision.ts";
import { TOUCH, widened } from "../convex.ts";
import { Finder } from "../finder.ts";
import { checkStature, type Stature } from "../options.ts";
import { BLOCKING, COSTLY, FLOOR, LIQUID, SOLID } from "../part.ts";
import type { Agent } from "../paths/agent.ts";
import { type Costs, OwnCosts } from "../paths/own-costs.ts";
import type { Piece } from "../piece.ts";
import { Headway } from "./headway.ts";
import { fenceWithin, NO_FENCE, type Standing, standingOf } from "./map-edge.ts";
import type { MoverOptions } from "./mover.ts";
import { SlidingMover } from "./sliding-mover.ts";

/** How to make a {@link TopDownMover}. `stepHeight` and `headroom` default to those of the collision. */
export interface TopDownMoverOptions
  extends MoverOptions, Stature, Partial<Pick<TopDownMover, "z" | "cornerSlip" | "ledges">> {
  /** As for a path: the mover passes through solids that have a cost, and its centre keeps off ground that costs `Infinity`. */
  costs?: Costs | undefined;
}

const OPTIONS = ["x", "y", "z", "width", "height", "stepHeight", "headroom", "cornerSlip", "ledges", "costs"];

/**
 * A box that lies on the ground of a top-down or isometric map, whose x and y are at its centre. It slides along walls,
 * slips round corners, and steps between floors. It stays on a finite map, unless the collision's `outside` is given.
 *
 * The edge of a map, or of a world's loaded maps, is a contact with no `layer`. A mover that you put outside moves
 * freely until it has walked in. One that you put astride the edge is held by its centre, and so is any mover at the
 * jagged edge of a staggered or hexagonal map.
 *
 * @example hero.move(input.x * speed * seconds, input.y * speed * seconds);
 */
export class TopDownMover extends SlidingMover {
  /**
   * The height of the floor that it stands on. Default: the lowest that it has room on. Set it too when you move the
   * mover to another floor.
   */
  z: number;
  /**
   * At a drop of more than a step, whether it stops (the default) or goes down at once. It never walks into a void. It
   * stops when its centre reaches the edge.
   */
  ledges: "stop" | "drop";
  /** @internal */
  readonly headway = new Headway();
  /** @internal Its stature and costs, for a search. */
  readonly agent: Agent;
  readonly #costs: OwnCosts | undefined;
  readonly #stepHeight: number;
  readonly #headroom: number;
  readonly #floors: Finder;
  /** Its height above the map, during a move. */
  #level = 0;
  /** Whether its centre must end this stride in one of the map's cells. */
  #held = false;

  constructor(collision: Collision, options: TopDownMoverOptions) {
    checkKeys("TopDownMover", options, OPTIONS);
    checkStature(options);
    super(collision, options, options.cornerSlip ?? options.width / 3, BLOCKING | FLOOR);
    const { solids, map } = collision;
    this.#stepHeight = options.stepHeight ?? solids.stepHeight;
    this.#headroom = options.headroom ?? solids.headroom;
    const { costs } = options;
    this.#costs = costs === undefined ? undefined : new OwnCosts(costs);
    this.agent = { stepHeight: this.#stepHeight, headroom: this.#headroom, costs: costs && { ...costs } };
    this.#floors = new Finder(solids);
    this.ledges = options.ledges ?? "stop";
    checkChoice("a choice for ledges", this.ledges, ["stop", "drop"]);
    this.z = checkFinite("A mover's z", options.z ?? map.z + this.#lowestFloor() * map.scale);
  }

  /** Moves as far as it can of a distance on the ground. */
  override move(dx: number, dy: number): void {
    this.begin(dx, dy);
    if (!this.keepsContacts) {
      this.headway.dx = dx;
      this.headway.dy = dy;
    }
    const { cast } = this;
    const { map, cells, fenced } = cast.solids;
    this.#level = (checkFinite("A mover's z", this.z) - map.z) / map.scale;
    this.escape(this.#keepsItsStanding);
    const [across, down] = [dx / map.scale, dy / map.scale];
    const length = Math.hypot(across, down);
    // In strides, so that it meets every step and gap. One of no length finds the floor when it has not moved.
    let left = length;
    do {
      const standing = this.#standingAt(cast.x, cast.y);
      // Walls hold a box that is wholly on the map. Astride an edge, or at a jagged one, its centre is held instead.
      const walled = fenced && standing === "on";
      const watched = fenced && (!walled || cells.staggered);
      const stride = Math.min(left, Math.max(cells.size / 4, this.#clearance(watched)));
      const share = length === 0 ? 0 : stride / length;
      cast.fence = walled
        ? fenceWithin(cast.solids, widened(this.boxAt(cast.x, cast.y), stride + 1))
        : NO_FENCE;
      this.#held = watched && standing !== "off";
      if (!this.#stride(across * share, down * share)) break;
      left -= stride;
    } while (left > 0);
    this.z = map.z + this.#level * map.scale;
    this.end(this.z);
  }

  /** @internal Moves it by another's doing, which drops it off no ledge and is no contact of its own. */
  shove(dx: number, dy: number): void {
    const { ledges } = this;
    this.ledges = "stop";
    this.keepsContacts = true;
    try {
      this.move(dx, dy);
    } finally {
      this.ledges = ledges;
      this.keepsContacts = false;
    }
  }

  /** @internal Whether neither of two movers is over the other's head. */
  isLevelWith(other: TopDownMover): boolean {
    const lower = other.z < this.z ? other : this;
    return Math.abs(this.z - other.z) < (lower.#headroom - TOUCH) * this.cast.solids.place.scale;
  }

  /** @internal Another like it, which goes only where it is told. */
  scout(): TopDownMover {
    const { x, y, z, width, height } = this;
    const { stepHeight, headroom, costs } = this.agent;
    return new TopDownMover(this.collision, {
      x,
      y,
      z,
      width,
      height,
      stepHeight,
      headroom,
      costs,
      cornerSlip: 0,
    });
  }

  /** @internal */
  protected override stops(piece: Piece): boolean {
    const { part, z, topZ } = piece;
    return (
      (part.flags & FLOOR ? z : topZ) > this.#level + this.#stepHeight + TOUCH &&
      z < this.#level + this.#headroom - TOUCH &&
      !this.#costs?.passes(piece)
    );
  }

  #standingAt(x: number, y: number): Standing {
    const { solids } = this.cast;
    return solids.fenced ? standingOf(solids, this.boxAt(x, y)) : "on";
  }

  /** Whether it would be no further off the map at a point than it is now. */
  readonly #keepsItsStanding = (x: number, y: number): boolean => {
    const [now, then] = [this.#standingAt(this.cast.x, this.cast.y), this.#standingAt(x, y)];
    return then === "on" || then === now || now === "off";
  };

  /** How far it is from anything that could change its height, or with `edges` from any map. */
  #clearance(edges: boolean): number {
    const { extent, hasHeight, levelIsFloor, blockHeight } = this.cast.solids;
    if (
      !edges &&
      !this.#costs?.shuts &&
      levelIsFloor &&
      !hasHeight &&
      blockHeight > this.#stepHeight &&
      this.#level === 0
    )
      return Infinity;
    const box = this.boxAt(this.cast.x, this.cast.y);
    return Math.max(
      extent.left - box.right,
      box.left - extent.right,
      extent.top - box.bottom,
      box.top - extent.bottom,
    );
  }

  /** Returns whether it got anywhere. */
  #stride(dx: number, dy: number): boolean {
    const { x, y } = this.cast;
    // One that has nothing under it, as when its floor was dug away, may walk until it has.
    const stranded = this.#levelHere() === undefined;
    if (!this.#attempt(dx, dy, stranded)) {
      // At a ledge it goes as far as it can along each axis in turn.
      for (const [across, down] of [
        [dx, 0],
        [0, dy],
      ] as const) {
        if (across + down === 0) continue;
        for (let share = 1; share > 1e-3; share /= 2) {
          if (this.#attempt(across * share, down * share, false) && share === 1) break;
        }
      }
    }
    return Math.abs(this.cast.x - x) + Math.abs(this.cast.y - y) > (Math.abs(dx) + Math.abs(dy)) / 1000;
  }

  /** Slides, and takes the height of where that ends. If there is nowhere to stand there, it goes back and returns false. */
  #attempt(dx: number, dy: number, stranded: boolean): boolean {
    const { cast } = this;
    const { x, y } = cast;
    const before = this.#level;
    this.slide(dx, dy);
    const level = this.#levelHere();
    this.#level = level ?? before;
    const stands =
      level === undefined ? stranded : level === before || this.piecesAt(cast.x, cast.y).length === 0;
    if (stands && (!this.#held || cast.solids.covers(cast.x, cast.y))) return true;
    Object.assign(cast, { x, y });
    this.#level = before;
    return false;
  }

  /** The height at which it would stand here: on the floor under its centre, or on a low solid under any of it. */
  #levelHere(): number | undefined {
    const { cast } = this;
    const floors = this.#floors;
    const highest = (floors.high = this.#level + this.#stepHeight + TOUCH);
    // What lies beyond a finite map is for `outside` to say.
    const isVoid = cast.solids.areaAt(floors.at(cast.x, cast.y))?.floor === false;
    let level = floors.floorAtPoint() ? floors.result : isVoid ? -Infinity : 0;
    if (this.#costs) level = this.#levelByCosts(this.#costs, level);
    const box = this.boxAt(cast.x, cast.y);
    for (const piece of floors.within(box).list(SOLID))
      if (piece.topZ > level && piece.topZ <= highest && piece.overlaps(box)) level = piece.topZ;
    const lowest = this.ledges === "drop" ? -Number.MAX_VALUE : this.#level - this.#stepHeight - TOUCH;
    return level >= lowest && level <= highest ? level : undefined;
  }

  /** The floor at the point of `#floors`, given the one that others have. What it passes through bears it, and shut ground does not. */
  #levelByCosts(costs: OwnCosts, usual: number): number {
    const floors = this.#floors;
    const count = floors.find(BLOCKING | FLOOR | COSTLY | LIQUID);
    let level = usual;
    for (let index = 0; index < count; index++) {
      const piece = floors.pieces[index]!;
      if (piece.z > level && piece.holdsCorner(floors) && costs.passes(piece)) level = piece.z;
    }
    return costs.at(floors.pieces, count, floors, level) === Infinity ? -Infinity : level;
  }

  #lowestFloor(): number {
    const floors = this.#floors;
    floors.solids.update();
    const { map, hasHeight } = floors.solids;
    if (!hasHeight) return 0;
    let lowest: number | undefined;
    floors.at((this.x - map.x) / map.scale, (this.y - map.y) / map.scale);
    for (let above = Infinity; floors.floorAtPoint(); floors.high = (above = floors.result) - FOOTING) {
      const { result } = floors;
      floors.low = floors.high = result + TOUCH;
      if (above - result >= this.#headroom && !floors.atPoint(SOLID)) lowest = result;
      floors.low = -Infinity;
    }
    return lowest ?? 0;
  }
}
