// Rapier treats each convex shape as if it were alone, so a body that slides over a joint meets the next shape's buried
// side, and snags. Only an oriented outline does not do that, but an outline is hollow. So solid material is three colliders:
// - its surface, which is what bodies touch;
// - its shapes a little shrunk, which push out a body that is somehow inside;
// - its shapes as they are, which touch nothing, and are there for the world's point and shape queries.

import type { Block } from "../../collision/blocks.ts";
import type { Collision } from "../../collision/collision.ts";
import { type Box, Convex, cornersOfBox, cutAt, toConvex, TOUCH, widened } from "../../collision/convex.ts";
import { Finder } from "../../collision/finder.ts";
import { checkPositive } from "../../collision/options.ts";
import { badArgument, quote } from "../../core/errors.ts";
import { BlockSet } from "../block-set.ts";
import type { ColliderOptions } from "../options.ts";
import type { ColliderSpec, Made } from "./collider-spec.ts";
import { dot, OneWay } from "./one-way.ts";
import type { Collider, Rapier, RapierWorld, RigidBody, Shape, Vector } from "./rapier-types.ts";

/** What the colliders of Rapier can be given, in two dimensions or three. */
export interface RapierOptions extends ColliderOptions {
  /** Ground pixels in one of Rapier's metres. Default: the height of a cell. */
  pixelsPerMeter?: number | undefined;
  /** The collision groups of the map's colliders, packed as Rapier packs them. */
  collisionGroups?: number | undefined;
}

/** In metres: how far a core lies under the surface. Rapier looks 0.02 ahead, and must not see it from there. */
const CORE_DEPTH = 0.04;
const FILTER_CONTACT_PAIRS = 1;
const NO_SPECS: readonly ColliderSpec[] = [];

/** What the colliders of both Rapiers share. */
export abstract class RapierColliders {
  readonly pixelsPerMeter: number;
  protected readonly rapier: Rapier;
  protected readonly world: RapierWorld;
  protected readonly collision: Collision;
  protected readonly finder: Finder;
  protected readonly set: BlockSet<Map<string, Made>>;
  /** By handle. */
  protected readonly made = new Map<number, Made>();
  readonly hooks = {
    filterContactPair: (first: number, second: number): number | null =>
      this.#oneWay.filterContactPair(first, second),
    filterIntersectionPair: (): boolean => true,
  };
  readonly #oneWay: OneWay;
  readonly #options: RapierOptions;
  readonly #body: RigidBody;
  #endless = new Map<string, Made>();

  constructor(collision: Collision, rapier: Rapier, world: RapierWorld, options: RapierOptions) {
    if (typeof rapier?.ColliderDesc !== "function")
      throw badArgument(`Rapier itself comes second, once its init() is done, not ${quote(rapier)}.`);
    if (typeof world?.createCollider !== "function")
      throw badArgument(`A Rapier world comes third, not ${quote(world)}.`);
    const { solids, map } = collision;
    this.pixelsPerMeter = checkPositive(
      "pixelsPerMeter",
      options.pixelsPerMeter ?? map.cellHeight * map.scale,
    );
    this.rapier = rapier;
    this.world = world;
    this.collision = collision;
    this.finder = new Finder(solids);
    this.#options = options;
    this.#oneWay = new OneWay(world, this.made, ({ nx, ny, x, y }) => {
      const normal = this.toWorld({ x: nx * this.pixelsPerMeter, y: ny * this.pixelsPerMeter });
      return {
        normal,
        reach: dot(normal, this.toWorld({ x: map.x + x * map.scale, y: map.y + y * map.scale })),
      };
    });
    this.#body = world.createRigidBody(rapier.RigidBodyDesc.fixed());
    const keeper = {
      update: (block: Block, old = new Map<string, Made>()) => this.#update(block, old, this.specsOf(block)),
      remove: (block: Block, old: Map<string, Made>) => this.#update(block, old, []),
      move: () => this.#move(),
      regions: (within?: readonly Box[]) => this.regions(within),
    };
    this.set = new BlockSet(solids, keeper, options);
  }

  /** The colliders of a block. */
  protected abstract specsOf(block: Block): ColliderSpec[];

  /** The colliders that are too large for any block, measured from the map's origin. */
  protected endlessSpecs(): readonly ColliderSpec[] {
    return NO_SPECS;
  }

  /** A vector of the world from one of the ground, in pixels. */
  abstract toWorld(point: { x: number; y: number; z?: number | undefined }): Vector;

  protected regions(within?: readonly Box[]): Box[] {
    return this.collision.solids.regions(within);
  }

  /** Makes the first colliders, or leaves the world as it was. */
  protected start(): void {
    try {
      this.#move();
      this.sync();
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  sync(): void {
    this.set.sync();
    const endless = this.endlessSpecs();
    if (endless.length !== this.#endless.size)
      this.#endless = this.#update({ left: 0, top: 0 }, this.#endless, endless);
    this.#oneWay.prepare();
  }

  dropThrough(target: RigidBody | Collider): void {
    if (typeof target?.handle !== "number")
      throw badArgument(`dropThrough takes a rigid body or a collider, not ${quote(target)}.`);
    this.#oneWay.drop(target);
  }

  filterFor(character: Collider): (collider: Collider) => boolean {
    if (typeof character?.projectPoint !== "function")
      throw badArgument(`filterFor takes the character's collider, not ${quote(character)}.`);
    return this.#oneWay.filterFor(character);
  }

  destroy(): void {
    if (!this.set.destroy()) return;
    this.#update({ left: 0, top: 0 }, this.#endless, NO_SPECS);
    this.world.removeRigidBody(this.#body);
  }

  /** Metres for each of the map's own pixels. */
  protected get scale(): number {
    return this.collision.map.scale / this.pixelsPerMeter;
  }

  /** In the map's own pixels. */
  protected get coreDepth(): number {
    return (CORE_DEPTH * this.world.lengthUnit) / this.scale;
  }

  /** A shape's core, if it is thick enough to have one. */
  protected coreOf(shape: Convex): Convex | undefined {
    const { points, sides, isBox } = shape;
    const box = widened(shape, -this.coreDepth);
    if (isBox && Math.min(box.right - box.left, box.bottom - box.top) > TOUCH)
      return new Convex(cornersOfBox(box));
    return toConvex(
      sides.map((side) => ({ ...side, reach: side.reach - this.coreDepth })).reduce(cutAt, [...points]),
    );
  }

  /**
   * Where two colliders, given themselves or by handle, touch; or a point that is given with one. It is undefined unless
   * one of them is the map's.
   */
  protected touchOf(
    first: Collider | number,
    second: Collider | number | Vector,
  ): { own: Made; point: Vector } | undefined {
    const [a, b] = [first, second].map((each) =>
      typeof each === "number" ? this.world.getCollider(each) : each,
    );
    const own = [a, b]
      .map((each) => (each && "handle" in each ? this.made.get(each.handle) : undefined))
      .find(Boolean);
    const other = a && "handle" in a && a.handle === own?.collider.handle ? b : a;
    if (!own || !other) return undefined;
    this.collision.solids.update();
    if (!("handle" in other)) return { own, point: other };
    const centre = other.translation();
    const nearest = own.collider.projectPoint(centre, true)?.point ?? centre;
    // A flat face touches all along, and the point under the middle is the one that a game means.
    const gap = other.projectPoint(nearest, true)?.point ?? nearest;
    const touches =
      Math.hypot(gap.x - nearest.x, gap.y - nearest.y, (gap.z ?? 0) - (nearest.z ?? 0)) <
      0.1 * this.world.lengthUnit;
    return {
      own,
      point: touches
        ? nearest
        : (own.collider.contactCollider(other, this.world.lengthUnit)?.point1 ?? nearest),
    };
  }

  #update(
    block: Pick<Block, "left" | "top">,
    old: Map<string, Made>,
    specs: readonly ColliderSpec[],
  ): Map<string, Made> {
    const { world } = this;
    const { scale } = this.collision.map;
    const corner = this.toWorld({ x: block.left * scale, y: block.top * scale });
    const next = new Map<string, Made>();
    for (const { shape, ...spec } of specs) {
      const known = old.get(spec.key);
      const collider = known?.collider ?? this.#create(spec, shape(), corner);
      if (known && !(known.scale === scale && isSame(known.signature, spec.signature))) {
        // The same collider, so that queries, which see a new one only after a step, never find the floor gone.
        this.#wake(collider);
        collider.setShape(shape());
        collider.setTranslationWrtParent(corner);
      }
      if (spec.face) this.#oneWay.admit(spec.face);
      next.set(spec.key, { ...spec, collider, scale });
      this.made.set(collider.handle, next.get(spec.key)!);
    }
    for (const [key, { collider }] of old) {
      if (next.has(key)) continue;
      this.#wake(collider);
      this.made.delete(collider.handle);
      world.removeCollider(collider, true);
    }
    return next;
  }

  #create({ role, material }: Omit<ColliderSpec, "shape">, shape: Shape, corner: Vector): Collider {
    const { friction, restitution, collisionGroups = 0xffffffff } = this.#options;
    const description = new this.rapier.ColliderDesc(shape);
    description.translation = corner;
    description.friction = material.friction ?? friction ?? description.friction;
    description.restitution = material.restitution ?? restitution ?? 0;
    description.density = 0;
    description.isSensor = role === "sensor";
    description.collisionGroups = (role === "volume" ? collisionGroups & 0xffff0000 : collisionGroups) >>> 0;
    if (role === "one-way") description.activeHooks = FILTER_CONTACT_PAIRS;
    return this.world.createCollider(description, this.#body);
  }

  #wake(collider: Collider): void {
    const others: Collider[] = [];
    this.world.contactPairsWith(collider, (other) => others.push(other));
    for (const other of others) other.parent()?.wakeUp();
  }

  #move(): void {
    for (const { collider } of this.made.values()) this.#wake(collider);
    this.#body.setTranslation(this.toWorld(this.collision.map), true);
    this.world.propagateModifiedBodyPositionsToColliders();
  }
}

function isSame(a: readonly number[], b: readonly number[]): boolean {
  return a.length === b.length && a.every((number, index) => number === b[index]);
}
