import { badArgument, checkKeys, checkNotMover, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { Cast } from "./cast.ts";
import { TOUCH } from "./convex.ts";
import { MapSolids } from "./map-solids.ts";
import { checkOptions, type CollisionOptions, warningOnce } from "./options.ts";
import { BLOCKING, OPAQUE, type SolidReason, SOLID } from "./part.ts";
import type { MapPlace } from "./piece.ts";
import { PointProbe } from "./point-probe.ts";
import { castRay, type GroundPoint, type RayHit } from "./raycast.ts";
import { type CollisionShape, shapesIn } from "./shapes-in.ts";
import type { Solids } from "./solids.ts";
import { type TileAt, tilesAtPoint } from "./tiles-at.ts";
import { WorldSolids } from "./world-solids.ts";

/** The liquid at a point of a side view. */
export interface Liquid {
  /** The y of its surface, straight above the point. */
  surface: number;
  /** How far the point is under that. */
  depth: number;
  /** The y at which it ends, straight below the point. */
  bottom: number;
}

/**
 * Reads what is solid in a map or a world. It follows the map's edits, position and scale by itself, and a world's maps
 * as they come and go. It needs no DOM.
 *
 * A layer's offset moves its colliders, and its parallax does not. Shapes may be concave or cross themselves. An
 * ellipse has 48 sides, and a polyline is a wall one pixel thick under the line. Points and text never collide. The
 * marks of layered JSON are full cells.
 *
 * A tile's collision shapes flip and turn with it, in a tile layer or on a tile object. A rectangle, ellipse or polygon
 * with no area is ignored, so a slip of the mouse leaves a solid tile solid. Such a shape is a thin wall only on a tile
 * that has no other shape and to which no rule applies.
 *
 * In a world:
 * - Shapes are merged across borders. Loading or unloading a map rebuilds only the physics colliders that it touches.
 *   All are checked again if it changes the world's lowest elevation, or whether the world has raised layers.
 * - Space that no loaded map covers is the outside, which paths never enter. An infinite map covers the box round its
 *   chunks.
 * - A map whose cells differ in size from those of `world.grid`, or lie off that grid, is sampled on the grid.
 * - `layers` names layers in every map, and `emptyGround` is decided for each map. Default heights come from the first
 *   map's cells.
 * - Every map must keep a `scale` of 1, and `outside` takes no list of sides.
 *
 * @example createCollision(map).solidAt(hero.x, hero.y);
 */
export function createCollision(map: TileMap | World, options: CollisionOptions = {}): Collision {
  checkOptions(options);
  const settings = { ...options, onWarning: warningOnce(options) };
  if (isWorld(map)) return new Collision(new WorldSolids(map, settings), map);
  checkMap(map);
  for (const layer of options.layers ?? []) {
    if (typeof layer === "string" ? !map.findLayer(layer) : layer?.map !== map)
      throw badArgument(
        `The map has no layer ${quote(typeof layer === "string" ? layer : layer?.name)} to collide with.`,
      );
  }
  return new Collision(new MapSolids(map, settings));
}

/**
 * Queries of a map, in ground pixels. Where `z` is left out, height is ignored and every layer counts. A cell includes
 * its left and top edges. `solidAt`, `ladderAt`, `floorBelow` and `floorAt` make no garbage.
 */
export class Collision {
  /** The map that it reads. For a world it is `world.grid`, whose cells are those of paths and walkers. */
  readonly map: TileMap;
  /** @internal */
  readonly solids: Solids;
  /** @internal */
  readonly world: World | undefined;
  /** @internal It also holds the listener of whichever overlay wants to hear of queries. */
  readonly probe: PointProbe;
  readonly #cast: Cast;

  /** @internal */
  constructor(solids: Solids, world?: World) {
    this.world = world;
    this.map = solids.map;
    this.solids = solids;
    this.probe = new PointProbe(solids);
    this.#cast = new Cast(solids);
  }

  /** Whether a point is in something solid. A one-way platform is not. */
  solidAt(x: number, y: number, z?: number): boolean {
    return this.probe.aim(x, y, z).ask("solid");
  }

  /** What makes a point solid and by which rule, or undefined if it is not. */
  whySolid(x: number, y: number, z?: number): (MapPlace & SolidReason) | undefined {
    const piece = this.solidAt(x, y, z) ? this.probe.atPoint(SOLID) : undefined;
    return piece && { ...piece.place, ...piece.part.reason! };
  }

  /** Whether a point is on a ladder. */
  ladderAt(x: number, y: number, z?: number): boolean {
    return this.probe.aim(x, y, z).ask("ladder");
  }

  /** The liquid at a point, or undefined. Give it `out` to fill in, and it makes no garbage. */
  liquidAt(x: number, y: number, z?: number, out?: Liquid): Liquid | undefined {
    const { probe } = this;
    if (!probe.aim(x, y, z).ask("liquid")) return undefined;
    const liquid = out ?? { surface: 0, depth: 0, bottom: 0 };
    liquid.surface = probe.answer;
    liquid.depth = y - probe.answer;
    liquid.bottom = probe.end;
    return liquid;
  }

  /**
   * In a side view: the y of the first floor at or below a point, slopes and one-way platforms included, or Infinity
   * if there is none within `maxDistance`. Inside a solid it is the point's own y.
   */
  floorBelow(x: number, y: number, maxDistance = Infinity): number {
    const { probe } = this;
    probe.distance = maxDistance;
    if (!probe.aim(x, y, undefined).ask("floor-below")) probe.answer = Infinity;
    return probe.answer;
  }

  /**
   * Among raised layers: the z of the highest floor or top of a solid at or below `z`, or -Infinity if there is none. A
   * floor up to half a pixel above `z` counts too.
   */
  floorAt(x: number, y: number, z?: number): number {
    const { probe } = this;
    if (!probe.aim(x, y, z).ask("floor")) probe.answer = -Infinity;
    return probe.answer;
  }

  /** The tiles whose cells hold a point, front to back, whether or not they collide. */
  tilesAt(x: number, y: number, z?: number): TileAt[] {
    this.probe.aim(x, y, z).ask("place");
    return tilesAtPoint(this.probe);
  }

  /** Whether a box shares more than an edge with something solid. */
  overlaps(box: Readonly<Rect>, z?: number): boolean {
    const finder = this.probe.aim(box?.x, box?.y, z);
    finder.ask("place");
    checkNotMover("overlaps", box);
    const { x, y, width, height } = box;
    if (!(width >= 0 && height >= 0))
      throw badArgument(
        `A box needs a width and a height of 0 or more, not ${quote(width)} and ${quote(height)}.`,
      );
    // A box with no width could hide in the seam between two tiles.
    finder.right += Math.max(width / this.map.scale, 3 * TOUCH);
    finder.bottom += Math.max(height / this.map.scale, 3 * TOUCH);
    const hit = finder.overlapping(SOLID) !== undefined;
    this.probe.onTrace?.({ kind: "box", from: { x, y, z }, to: { x: x + width, y: y + height, z }, hit });
    return hit;
  }

  /**
   * The first thing on the line between two points, or undefined. A one-way platform stops it only from its blocking
   * side, and with `oneWay: false` never. If the points have a `z`, floors stop it too, and it can pass over blocks. A
   * ray that starts inside a solid hits at distance 0, with a normal of 0.
   */
  raycast(
    from: GroundPoint,
    to: GroundPoint,
    options: { oneWay?: boolean | undefined } = {},
  ): RayHit | undefined {
    if (typeof from !== "object")
      throw badArgument(`A ray runs between two points, each { x, y }, not from ${quote(from)}.`);
    checkKeys("raycast", options, RAY_OPTIONS);
    return this.#firstHit(from, to, (options.oneWay ?? true) ? BLOCKING : SOLID);
  }

  #firstHit(from: GroundPoint, to: GroundPoint, kinds: number): RayHit | undefined {
    this.solids.update();
    const hit = castRay(this.#cast, from, to, kinds);
    this.probe.onTrace?.({
      kind: "line",
      from: { x: from.x, y: from.y, z: from.z },
      to: hit ?? { x: to.x, y: to.y, z: to.z },
      hit: hit !== undefined,
    });
    return hit;
  }

  /**
   * Whether nothing opaque lies between two points. If they have a `z`, the line can pass over blocks, and floors stop
   * it. One-way platforms are not opaque, and nor is the outside of a map, even with `outside: "solid"`.
   */
  lineOfSight(from: GroundPoint, to: GroundPoint): boolean {
    const hit = this.#firstHit(from, to, OPAQUE);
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
}

const RAY_OPTIONS = ["oneWay"];

/** Returns the value if it is a collision, and throws otherwise. */
export function checkCollision(collision: Collision): Collision {
  if (collision instanceof Collision) return collision;
  throw badArgument(
    `What createCollision(map) returns is needed here, not ${"layers" in Object(collision) ? "a map" : quote(collision)}.`,
  );
}
