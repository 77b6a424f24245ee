import { badArgument, checkFinite, checkKeys, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { Cast } from "./cast.ts";
import { TOUCH } from "./convex.ts";
import { Finder, FOOTING } from "./finder.ts";
import { checkOptions, type CollisionOptions } from "./options.ts";
import { LADDER, LIQUID, type Reason, SOLID, TOP } from "./part.ts";
import type { MapPlace } from "./piece.ts";
import { castRay, type GroundPoint, type RayHit } from "./raycast.ts";
import { type CollisionShape, shapesIn } from "./shapes-in.ts";
import { Solids } from "./solids.ts";
import { type TileAt, tilesAtPoint } from "./tiles-at.ts";

/** The liquid at a point of a side view. */
export interface Liquid {
  /** The y of its surface, straight above the point. */
  surface: number;
  /** How far the point is under that. */
  depth: number;
  /** The y at which it ends, straight below the point. */
  bottom: number;
}

/** @internal A query, for an overlay to show: a point, a line or a box, by two corners. */
export interface Trace {
  readonly kind: "point" | "line" | "box";
  readonly from: GroundPoint;
  readonly to: GroundPoint;
  readonly hit: boolean;
}

/**
 * Reads what is solid in a map. It follows the map's edits, position and scale by itself, and needs no DOM.
 *
 * @example createCollision(map).solidAt(hero.x, hero.y);
 */
export function createCollision(map: TileMap, options: CollisionOptions = {}): Collision {
  checkOptions(options);
  return new Collision(new Solids(checkMap(map), options));
}

/** Queries of a map, in ground pixels. Where `z` is left out, height is ignored and every layer counts. */
export class Collision {
  /** The map that it reads. */
  readonly map: TileMap;
  /** @internal */
  readonly solids: Solids;
  /** @internal The latest queries, while an overlay wants them. */
  traces: Trace[] | undefined = undefined;
  readonly #finder: Finder;
  readonly #cast: Cast;

  /** @internal */
  constructor(solids: Solids) {
    this.map = solids.map;
    this.solids = solids;
    this.#finder = new Finder(solids);
    this.#cast = new Cast(solids);
  }

  /** Whether a point is in something solid. A one-way platform is not. */
  solidAt(x: number, y: number, z?: number): boolean {
    const hit = this.#aim(x, y, z).atPoint(SOLID) !== undefined;
    if (this.traces) this.trace({ kind: "point", from: { x, y, z }, to: { x, y, z }, hit });
    return hit;
  }

  /** What makes a point solid and by which rule, or undefined if it is not. */
  whySolid(x: number, y: number, z?: number): (MapPlace & Reason) | undefined {
    const piece = this.#aim(x, y, z).atPoint(SOLID);
    return piece && { ...piece.place, ...piece.part.reason! };
  }

  /** Whether a point is on a ladder. */
  ladderAt(x: number, y: number, z?: number): boolean {
    return this.#aim(x, y, z).atPoint(LADDER) !== undefined;
  }

  /** The liquid at a point, or undefined. Give it `out` to fill in, and it makes no garbage. */
  liquidAt(x: number, y: number, z?: number, out?: Liquid): Liquid | undefined {
    const finder = this.#aim(x, y, z);
    if (!finder.atPoint(LIQUID)) return undefined;
    const { map } = this;
    const start = finder.top;
    const liquid = out ?? { surface: 0, depth: 0, bottom: 0 };
    finder.endOfRun(LIQUID, -1);
    liquid.surface = map.y + finder.result * map.scale;
    liquid.depth = y - liquid.surface;
    finder.top = start;
    finder.endOfRun(LIQUID, 1);
    liquid.bottom = map.y + finder.result * map.scale;
    return liquid;
  }

  /**
   * In a side view: the y of the first floor at or below a point, slopes and one-way platforms included, or undefined
   * if there is none within `maxDistance`. Inside a solid it is the point's own y.
   */
  floorBelow(x: number, y: number, maxDistance = Infinity): number | undefined {
    if (!(maxDistance >= 0)) throw badArgument(`maxDistance must be 0 or more, not ${quote(maxDistance)}.`);
    const finder = this.#aim(x, y, undefined);
    const { map } = this;
    finder.result = finder.top + maxDistance / map.scale;
    const floor = finder.firstBelow(SOLID | TOP) ? map.y + finder.result * map.scale : undefined;
    if (this.traces)
      this.trace({
        kind: "line",
        from: { x, y },
        to: { x, y: floor ?? y + Math.min(maxDistance, 1e4) },
        hit: floor !== undefined,
      });
    return floor;
  }

  /** Among raised layers: the z of the highest floor or top of a solid at or below `z`, or undefined if there is none. */
  floorAt(x: number, y: number, z?: number): number | undefined {
    const finder = this.#aim(x, y, z);
    finder.low = -Infinity;
    finder.high += FOOTING;
    return finder.floorAtPoint() ? this.map.z + finder.result * this.map.scale : undefined;
  }

  /** The tiles whose cells hold a point, front to back, whether or not they collide. */
  tilesAt(x: number, y: number, z?: number): TileAt[] {
    return tilesAtPoint(this.#aim(x, y, z));
  }

  /** Whether a box shares more than an edge with something solid. */
  overlaps(box: Readonly<Rect>, z?: number): boolean {
    const finder = this.#aim(box?.x, box?.y, z);
    const { x, y, width, height } = box;
    if (!(width >= 0 && height >= 0))
      throw badArgument(
        `A box needs a width and a height of 0 or more, not ${quote(width)} and ${quote(height)}.`,
      );
    // A box with no width could hide in the seam between two tiles.
    finder.right += Math.max(width / this.map.scale, 3 * TOUCH);
    finder.bottom += Math.max(height / this.map.scale, 3 * TOUCH);
    const hit = finder.overlapping(SOLID) !== undefined;
    if (this.traces)
      this.trace({ kind: "box", from: { x, y, z }, to: { x: x + width, y: y + height, z }, hit });
    return hit;
  }

  /**
   * The first thing on the line between two points, or undefined. A one-way platform stops it only from its blocking
   * side, and with `oneWay: false` never. If the points have a `z`, floors stop it too, and it can pass over blocks.
   */
  raycast(
    from: GroundPoint,
    to: GroundPoint,
    options: { oneWay?: boolean | undefined } = {},
  ): RayHit | undefined {
    checkKeys("raycast", options, RAY_OPTIONS);
    this.solids.update();
    const hit = castRay(this.#cast, from, to, options.oneWay ?? true);
    if (this.traces)
      this.trace({
        kind: "line",
        from: { x: from.x, y: from.y, z: from.z },
        to: hit ?? { x: to.x, y: to.y, z: to.z },
        hit: hit !== undefined,
      });
    return hit;
  }

  /** Whether nothing solid lies between two points. One-way platforms don't block sight. */
  lineOfSight(from: GroundPoint, to: GroundPoint): boolean {
    const hit = this.raycast(from, to, { oneWay: false });
    return (
      !hit ||
      (hit.distance > 0 &&
        Math.hypot(hit.x - to.x, hit.y - to.y, (hit.z ?? 0) - (to.z ?? hit.z ?? 0)) < TOUCH)
    );
  }

  /** The merged convex shapes that reach into an area, or all of them: for a physics engine that has no adapter. */
  shapes(area?: Readonly<Rect>): CollisionShape[] {
    return shapesIn(this.solids, area);
  }

  /** @internal */
  trace(trace: Trace): void {
    if (this.traces && this.traces.length < MOST_TRACES) this.traces.push(trace);
  }

  #aim(x: number, y: number, z: number | undefined): Finder {
    if (!Number.isFinite(x) || !Number.isFinite(y) || !(z === undefined || Number.isFinite(z)))
      refuse(x, y, z);
    this.solids.update();
    const finder = this.#finder;
    const { map } = this;
    const { scale } = map;
    finder.left = finder.right = (x - map.x) / scale;
    finder.top = finder.bottom = (y - map.y) / scale;
    finder.low = z === undefined ? -Infinity : (z - map.z) / scale;
    finder.high = z === undefined ? Infinity : finder.low;
    return finder;
  }
}

const RAY_OPTIONS = ["oneWay"];
const MOST_TRACES = 1000;

function refuse(x: number, y: number, z: number | undefined): void {
  checkFinite("x", x);
  checkFinite("y", y);
  checkFinite("z", z);
}

/** Returns the value if it is a collision, and throws otherwise. */
export function checkCollision(collision: Collision): Collision {
  if (collision instanceof Collision) return collision;
  throw badArgument(`What createCollision(map) returns is needed here, not ${quote(collision)}.`);
}
