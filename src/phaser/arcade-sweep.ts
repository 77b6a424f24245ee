import type Phaser from "phaser";
import type { Collision } from "../collision/collision.ts";
import { Finder } from "../collision/finder.ts";
import type { Touch } from "../collision/movers/mover.ts";
import { SideMover } from "../collision/movers/side-mover.ts";
import { SlidingMover } from "../collision/movers/sliding-mover.ts";
import { BOTTOM, LEFT, RIGHT, SIDES, sidesFacing, SOLID, TOP } from "../collision/part.ts";
import type { Piece } from "../collision/piece.ts";
import { checkFinite } from "../core/errors.ts";
import { contactOf, type MapContact, obstacleOf } from "./arcade-contact.ts";
import type { Collidable, MapColliderOptions } from "./arcade-options.ts";

type Body = Phaser.Physics.Arcade.Body;

/** A body that is scaled to nothing still collides, as a box of this size. */
const SMALLEST = 1e-3;
/** Positions are multiples of one over this. Their sums are then exact, so a sprite at rest is at 64 and not just under it. */
const GRAIN = 2 ** 30;
/** In the map's pixels: how far out of a face to look for a solid that buries it. */
const PROBE = 1e-3;
const DROPPING = { dropThrough: true };

/** Takes one Arcade body at a time along its path with a mover. Set the fields and call `run`; they are no arguments, as those would be boxed. */
export class BodySweep {
  /** Where the body's top-left corner starts. */
  x = 0;
  y = 0;
  /** How far it is to go. */
  dx = 0;
  dy = 0;
  /** Whether it passes the one-way platform that it stands on. */
  dropping = false;
  /** The sides, as bits, of what stopped it: `TOP` is a floor. */
  faces = 0;
  readonly #options: MapColliderOptions;
  readonly #walker: SideMover;
  readonly #slider: SlidingMover;
  readonly #finder: Finder;
  /** The least upward share of a floor's normal. */
  readonly #flatness: number;
  #mover: SideMover | SlidingMover;
  #object: Collidable | undefined;
  /** The sides of tiles that the body's `checkCollision` lets stop it. */
  #checked = SIDES;

  constructor(collision: Collision, options: MapColliderOptions) {
    const { maxSlope, stepHeight, cornerSlip = 0 } = options;
    const box = { x: 0, y: 0, width: 1, height: 1 };
    this.#options = options;
    this.#mover = this.#walker = new SideMover(collision, { ...box, maxSlope, stepHeight });
    this.#slider = new SlidingMover(collision, box, cornerSlip);
    this.#finder = new Finder(collision.solids);
    this.#flatness = Math.cos(this.#walker.maxSlope) - 1e-9;
    for (const mover of [this.#walker, this.#slider]) {
      mover.cast.heeds = this.#heeds;
      // A body that leaves a side unchecked goes into solids on purpose.
      mover.leaves = (piece) => this.#checked === SIDES && this.#passesFilter(piece);
    }
  }

  /** Puts the body at the end of its path, and sets its `blocked`. */
  run(object: Collidable, body: Body): void {
    const { view } = this.#options;
    const { position, checkCollision: check } = body;
    const walks = view ? view === "side" : body.allowGravity && body.world.gravity.y + body.gravity.y > 0;
    const mover = (this.#mover = walks ? this.#walker : this.#slider);
    this.#object = object;
    this.#checked =
      (check.down ? TOP : 0) | (check.up ? BOTTOM : 0) | (check.right ? LEFT : 0) | (check.left ? RIGHT : 0);
    this.#readHeight(object);
    mover.width = Math.max(SMALLEST, body.width);
    mover.height = Math.max(SMALLEST, body.height);
    const anchor = walks ? mover.height : mover.height / 2;
    mover.x = this.x + mover.width / 2;
    mover.y = this.y + anchor;
    mover.move(this.dx, this.dy, this.dropping ? DROPPING : undefined);
    position.x = Math.round((mover.x - mover.width / 2) * GRAIN) / GRAIN;
    position.y = Math.round((mover.y - anchor) * GRAIN) / GRAIN;
    body.updateCenter();
    this.#object = undefined;
    this.#block(body);
  }

  /** Stops or bounces the body at what it has just met, as Arcade's own tiles do. */
  rebound({ velocity, bounce }: Body): void {
    const { faces } = this;
    const { touches, touchCount } = this.#mover;
    if (this.#mover === this.#walker) {
      // Each axis by itself, so that a slope neither slows a walk nor throws the body off its top.
      if (faces & (velocity.x > 0 ? LEFT : RIGHT)) velocity.x = 0 - velocity.x * bounce.x;
      if (faces & (velocity.y > 0 ? TOP : BOTTOM)) velocity.y = 0 - velocity.y * bounce.y;
      return;
    }
    for (let index = 0; index < touchCount; index++) {
      const { normalX, normalY } = touches[index]!;
      const into = Math.min(0, velocity.x * normalX + velocity.y * normalY);
      velocity.x -= into * normalX * (1 + bounce.x);
      velocity.y -= into * normalY * (1 + bounce.y);
    }
  }

  /** What it has just met, leaving out whatever stopped it only through the `known` sides. */
  contacts(known: number): MapContact[] {
    const { touches, touchCount } = this.#mover;
    return touches
      .slice(0, touchCount)
      .filter((touch) => known === 0 || (this.#facesOf(touch) & ~known) !== 0)
      .map(contactOf);
  }

  #block({ blocked }: Body): void {
    const { touches, touchCount } = this.#mover;
    let faces = 0;
    for (let index = 0; index < touchCount; index++) faces |= this.#facesOf(touches[index]!);
    if (this.#mover === this.#walker) {
      // Wedged on a steep slope it stands, and under a sloping ceiling it can meet a wall.
      const { onGround, onWall } = this.#walker;
      faces |= (onGround ? TOP : 0) | (onWall > 0 ? LEFT : onWall < 0 ? RIGHT : 0);
    }
    this.faces = faces;
    if (faces !== 0) blocked.none = false;
    if (faces & TOP) blocked.down = true;
    if (faces & BOTTOM) blocked.up = true;
    if (faces & LEFT) blocked.right = true;
    if (faces & RIGHT) blocked.left = true;
  }

  /** The sides that a surface counts as. To a walker it is a floor, a ceiling or a wall; to others a diagonal is both of its sides that they head for. */
  #facesOf({ normalX, normalY }: Pick<Touch, "normalX" | "normalY">): number {
    if (this.#mover === this.#walker) {
      if (-normalY >= this.#flatness) return TOP;
      return normalY > Math.abs(normalX) - 1e-9 ? BOTTOM : normalX < 0 ? LEFT : RIGHT;
    }
    const { dx, dy } = this;
    const sides = sidesFacing(normalX, normalY);
    return sides & ((dx > 0 ? LEFT : dx < 0 ? RIGHT : 0) | (dy > 0 ? TOP : dy < 0 ? BOTTOM : 0)) || sides;
  }

  #readHeight(object: Collidable): void {
    const { z } = this.#options;
    if (z === undefined) return;
    const { cast } = this.#mover;
    const { map } = cast.solids;
    const level =
      (checkFinite("A map collider's z", typeof z === "function" ? z(object) : z) - map.z) / map.scale;
    cast.low = cast.high = this.#finder.low = this.#finder.high = level;
  }

  #passesFilter(piece: Piece): boolean {
    // As with Phaser's process callbacks, only false lets a body through.
    return (this.#options.filter?.(this.#object!, obstacleOf(piece)) as unknown) !== false;
  }

  readonly #heeds = (piece: Piece): boolean => {
    const { cast } = this.#mover;
    if (this.dropping && this.#mover === this.#slider && cast.enterY < 0 && !(piece.part.flags & SOLID))
      return false;
    if (this.#checked !== SIDES) {
      const faces = this.#facesOf({ normalX: cast.enterX, normalY: cast.enterY });
      if ((faces & this.#checked) === 0 || this.#isBuried(piece)) return false;
    }
    return this.#passesFilter(piece);
  };

  /** Whether the face being entered lies against another solid. Only a body that is inside the map can meet such a face. */
  #isBuried(piece: Piece): boolean {
    const { x, y, dx, dy, enter, enterX, enterY } = this.#mover.cast;
    if (enterX * enterY !== 0) return false;
    const { left, top, right, bottom } = piece.box;
    const beside = (centre: number, normal: number, low: number, high: number): number =>
      normal === 0
        ? Math.max(low + PROBE, Math.min(high - PROBE, centre))
        : normal < 0
          ? low - PROBE
          : high + PROBE;
    return this.#finder
      .at(beside(x + dx * enter, enterX, left, right), beside(y + dy * enter, enterY, top, bottom))
      .list(SOLID)
      .some((other) => other.holdsCorner(this.#finder) && this.#passesFilter(other));
  }
}
