// Matter pushes a body out of each shape by the shortest way, as if that shape were alone. At a joint the shortest way
// may be through a side that is buried in the next shape, and the body snags. One-way shapes have the same need: only
// some of their sides count. So each contact with the map is checked, and given a side that does.

import type Matter from "matter-js";
import type { Merged } from "../../collision/blocks.ts";
import type { ConvexSide } from "../../collision/convex.ts";
import type { Finder } from "../../collision/finder.ts";
import { LIQUID, SIDES, sidesFacing, SOLID } from "../../collision/part.ts";
import type { Point } from "../../core/geometry.ts";

/** In pixels: how deep a body may have been in a one-way shape before this step, and still be landing on it. */
const LANDING_DEPTH = 1;
/** In the map's pixels: how far out of a shape to look for another, and how far round a corner. */
const PROBE = 1e-4;
const ROUND_CORNER = 0.25;
/** In pixels: how far from the end of a side to look, so as to be beside it and not beyond. */
const INSET = 0.02;

/** What is known of one pair from step to step. */
interface WatchedPair {
  readonly part: Matter.Body;
  readonly other: Matter.Body;
  readonly merged: Merged;
  /** True once a one-way shape holds the body, and false once that has dropped through. */
  holds?: boolean;
}

/** Corrects Matter's contacts with a map. */
export class ContactFixer {
  readonly #finder: Finder;
  readonly #shapes: WeakMap<Matter.Body, Merged>;
  /** Bodies that are to pass the one-way shapes that they touch in the next step. */
  readonly dropping = new Set<Matter.Body>();

  constructor(finder: Finder, shapes: WeakMap<Matter.Body, Merged>) {
    this.#finder = finder;
    this.#shapes = shapes;
  }

  /** Corrects a new pair, if it is the map's, now and in every later step. */
  watch(pair: Matter.Pair): void {
    const [part, other] = this.#shapes.has(pair.bodyA) ? [pair.bodyA, pair.bodyB] : [pair.bodyB, pair.bodyA];
    const merged = this.#shapes.get(part);
    if (!merged || merged.material.flags === LIQUID || other.isSensor) return;
    const watched = { part, other, merged };
    let { collision } = pair;
    this.#correct(pair, watched);
    // Matter has no event between finding a contact again and solving it, but it does assign this just then.
    Object.defineProperty(pair, "collision", {
      get: () => collision,
      set: (found: Matter.Collision) => {
        collision = found;
        this.#correct(pair, watched);
      },
    });
  }

  #correct(pair: Matter.Pair, watched: WatchedPair): void {
    const { collision } = pair;
    const { part, other, merged } = watched;
    // Matter's normal points from B to A.
    const sign = collision.bodyA === part ? -1 : 1;
    const side =
      merged.material.flags & SOLID ? this.#solidSide(watched, collision, sign) : this.#oneWaySide(watched);
    pair.isSensor = side === undefined;
    if (!side || side === true) return;
    const { normal, tangent, penetration } = collision;
    const depth = depthAlong(side, part, other);
    Object.assign(collision, { depth });
    Object.assign(normal, { x: side.nx * sign, y: side.ny * sign });
    Object.assign(tangent, { x: -normal.y, y: normal.x });
    Object.assign(penetration, { x: normal.x * depth, y: normal.y * depth });
  }

  /** True if Matter's own way out is open, or else the nearest side that is, if the body came from outside one. */
  #solidSide(
    { part, other, merged: { shape } }: WatchedPair,
    collision: Matter.Collision,
    sign: number,
  ): ConvexSide | true | undefined {
    const at = contactPoint(collision);
    if (this.#isOpen(part, { nx: collision.normal.x * sign, ny: collision.normal.y * sign }, at)) return true;
    const { velocity } = other.parent;
    let best: ConvexSide | undefined;
    for (const side of shape.sides) {
      const depth = depthAlong(side, part, other);
      const wasOutside =
        side.nx * (other.position.x - velocity.x) + side.ny * (other.position.y - velocity.y) >
        reachAlong(side, part);
      if (wasOutside && (!best || depth < depthAlong(best, part, other)) && this.#isOpen(part, side, at))
        best = side;
    }
    // One that is deep in the map has no good way out, and Matter's is better than none.
    return best ?? (this.#isSolid(other.position.x, other.position.y, 0, 0) || undefined);
  }

  #oneWaySide(watched: WatchedPair): ConvexSide | undefined {
    const {
      part,
      other,
      merged: { shape, material },
    } = watched;
    const { velocity } = other.parent;
    const sides = shape.sides.filter(({ nx, ny }) => material.flags & SIDES & sidesFacing(nx, ny));
    const side = sides.toSorted((a, b) => depthAlong(a, part, other) - depthAlong(b, part, other))[0];
    if (!side) return undefined;
    const depth = depthAlong(side, part, other);
    const closing = -(side.nx * velocity.x + side.ny * velocity.y);
    if (this.dropping.has(other.parent)) watched.holds = false;
    // Once it has dropped it stays through, lest it be caught while still near the surface.
    else if (watched.holds !== false && closing >= 0 && depth - closing <= LANDING_DEPTH)
      watched.holds = true;
    return watched.holds ? side : undefined;
  }

  /** Whether there is open ground beyond a part in a direction, next to a contact. */
  #isOpen(part: Matter.Body, way: Pick<ConvexSide, "nx" | "ny">, at: Point): boolean {
    const { nx, ny } = way;
    const reach = reachAlong(way, part);
    const ends = part.vertices
      .filter(({ x, y }) => nx * x + ny * y > reach - 1e-6)
      .map(({ x, y }) => nx * y - ny * x);
    const [first, last] = [Math.min(...ends), Math.max(...ends)];
    const along = Math.max(first + INSET, Math.min(last - INSET, nx * at.y - ny * at.x));
    const isClear = (base: number, aside: number): boolean =>
      !this.#isSolid(
        nx * reach - ny * base,
        ny * reach + nx * base,
        nx * PROBE - ny * aside,
        ny * PROBE + nx * aside,
      );
    // A corner is open only if it stands clear on both sides.
    return last - first > 2 * INSET
      ? isClear(along, 0)
      : isClear(first, -ROUND_CORNER) && isClear(first, ROUND_CORNER);
  }

  /** At a ground point, moved by some of the map's own pixels. */
  #isSolid(x: number, y: number, dx: number, dy: number): boolean {
    const { map } = this.#finder.solids;
    return (
      this.#finder.at((x - map.x) / map.scale + dx, (y - map.y) / map.scale + dy).atPoint(SOLID) !== undefined
    );
  }
}

/** The middle of the points at which two bodies touch. */
export function contactPoint(collision: Matter.Collision): Point {
  const { supports, supportCount } = collision as Matter.Collision & { supportCount: number };
  const [first, last] = [supports[0]!, supports[supportCount - 1]!];
  return { x: (first.x + last.x) / 2, y: (first.y + last.y) / 2 };
}

function reachAlong({ nx, ny }: Pick<ConvexSide, "nx" | "ny">, { vertices }: Matter.Body): number {
  return vertices.reduce((far, { x, y }) => Math.max(far, nx * x + ny * y), -Infinity);
}

/** How far a body must go along a side's normal to leave a part. */
function depthAlong(side: ConvexSide, part: Matter.Body, other: Matter.Body): number {
  return reachAlong(side, part) + reachAlong({ nx: -side.nx, ny: -side.ny }, other);
}
