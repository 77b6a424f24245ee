import type Matter from "matter-js";
import type { Block } from "../../collision/blocks.ts";
import { checkCollision, type Collision } from "../../collision/collision.ts";
import type { Box } from "../../collision/convex.ts";
import { Finder } from "../../collision/finder.ts";
import type { MapPlace } from "../../collision/piece.ts";
import { badArgument, quote } from "../../core/errors.ts";
import { BlockSet } from "../block-set.ts";
import { flatShapes, heightsOf } from "../flat-shapes.ts";
import { checkColliderOptions, type FlatColliderOptions } from "../options.ts";
import { placeNear } from "../place-of.ts";
import { type BlockBodies, BodyMaker } from "./bodies.ts";
import { ContactFixer, contactPoint } from "./contacts.ts";

/** How to make colliders for Matter. */
export interface MatterColliderOptions extends FlatColliderOptions {
  /** The category, mask and group of the map's bodies. */
  collisionFilter?: Matter.ICollisionFilter | undefined;
}

/** A map's static bodies in a Matter engine. */
export interface MatterColliders {
  /**
   * Its compound bodies: one for each material in each block of 32x32 cells. Their parts are the merged shapes, and may
   * overlap.
   */
  readonly bodies: readonly Matter.Body[];
  /**
   * Takes in the map's edits and moves. Call it before each `Engine.update`; it costs next to nothing if there are
   * none. It rebuilds only the blocks that edits touch, and wakes the bodies that slept on them.
   */
  sync(): void;
  /** Lets a body fall through the one-way platforms that it is standing on. */
  dropThrough(body: Matter.Body): void;
  /** The layer and the cell or object that a pair touches, or undefined if neither of its bodies is this map's. */
  placeOf(pair: Matter.Pair): MapPlace | undefined;
  /** Takes all that it added out of the engine. */
  destroy(): void;
}

/**
 * Adds a map's solids to a Matter engine as static bodies, in ground pixels.
 *
 * A pair has `isSensor` set while it does not push: in a liquid, in a one-way platform that the body is passing, or
 * against a side that another solid covers. A fast body can pass through a polyline, unless the polyline is one-way.
 *
 * @example
 * const colliders = createMatterColliders(createCollision(map), Matter, engine);
 * colliders.sync();
 * Matter.Engine.update(engine, 1000 / 60);
 */
export function createMatterColliders(
  collision: Collision,
  matter: typeof Matter,
  engine: Matter.Engine,
  options: MatterColliderOptions = {},
): MatterColliders {
  checkCollision(collision);
  if (typeof matter?.Body?.create !== "function")
    throw badArgument(
      `Matter itself comes second, as from import Matter from "matter-js", not ${quote(matter)}.`,
    );
  if (!engine?.world || !engine.pairs)
    throw badArgument(`An engine from Matter.Engine.create() comes third, not ${quote(engine)}.`);
  checkColliderOptions("createMatterColliders", options, ["z", "collisionFilter"]);
  return new MatterColliderSet(collision, matter, engine, { ...options });
}

class MatterColliderSet implements MatterColliders {
  readonly #matter: typeof Matter;
  readonly #engine: Matter.Engine;
  readonly #options: MatterColliderOptions;
  readonly #maker: BodyMaker;
  readonly #finder: Finder;
  readonly #fixer: ContactFixer;
  readonly #set: BlockSet<BlockBodies>;
  /** The parts that have come, gone or moved since sleepers were last woken. */
  readonly #changed: Matter.Body[] = [];
  /** Matter's list of bodies, which it replaces when one comes or goes, and those in it that are not the map's. */
  #seen = { all: [] as Matter.Body[], others: [] as Matter.Body[] };

  constructor(
    { solids, map }: Collision,
    matter: typeof Matter,
    engine: Matter.Engine,
    options: MatterColliderOptions,
  ) {
    this.#matter = matter;
    this.#engine = engine;
    this.#options = options;
    this.#maker = new BodyMaker(matter, engine.world, map, options);
    this.#finder = new Finder(solids);
    this.#fixer = new ContactFixer(this.#finder, this.#maker.shapes);
    const keeper = {
      overlap: true,
      update: (block: Block, old: BlockBodies = new Map()) =>
        this.#maker.update(old, flatShapes(this.#set.blocks, block, options).merged, this.#changed),
      remove: (_block: Block, old: BlockBodies) => this.#maker.update(old, [], this.#changed),
      move: (_all: unknown, x: number, y: number) => this.#move(x, y),
      regions: (within?: readonly Box[]) => solids.regions(within),
    };
    this.#set = new BlockSet(solids, keeper, options);
    this.sync();
    matter.Events.on(engine, "collisionStart", this.#onStart);
    matter.Events.on(engine, "afterUpdate", this.#afterUpdate);
    // First, so that the game's own listeners see each contact as it will be solved.
    const { collisionStart } = (engine as unknown as { events: Record<"collisionStart", unknown[]> }).events;
    collisionStart.unshift(collisionStart.pop());
  }

  get bodies(): Matter.Body[] {
    return [...this.#set.all()].flatMap((block) => Array.from(block.values(), ({ body }) => body));
  }

  sync(): void {
    Object.assign(this.#finder, heightsOf(this.#finder.solids, this.#options));
    this.#set.sync();
    this.#wake();
  }

  dropThrough(body: Matter.Body): void {
    if (!body?.parent) throw badArgument(`dropThrough takes a Matter body, not ${quote(body)}.`);
    this.#fixer.dropping.add(body.parent);
    this.#matter.Sleeping.set(body.parent, false);
  }

  placeOf(pair: Matter.Pair): MapPlace | undefined {
    if (!pair?.collision)
      throw badArgument(`placeOf takes one of the pairs of a collision event, not ${quote(pair)}.`);
    const { shapes } = this.#maker;
    const merged = shapes.get(pair.bodyA) ?? shapes.get(pair.bodyB);
    if (!merged) return undefined;
    const { solids } = this.#finder;
    const { map } = solids;
    const { x, y } = contactPoint(pair.collision);
    const { left, top, right, bottom } = merged.shape;
    const inside = (value: number, low: number, high: number): number =>
      Math.max(low + 0.01, Math.min(high - 0.01, value));
    solids.update();
    return placeNear(
      this.#finder,
      merged.material.flags,
      inside((x - map.x) / map.scale, left, right),
      inside((y - map.y) / map.scale, top, bottom),
    );
  }

  destroy(): void {
    if (!this.#set.destroy()) return;
    this.#wake();
    this.#matter.Events.off(this.#engine, "collisionStart", this.#onStart as () => void);
    this.#matter.Events.off(this.#engine, "afterUpdate", this.#afterUpdate);
  }

  readonly #onStart = ({ pairs }: Matter.IEventCollision<Matter.Engine>): void => {
    for (const pair of pairs) this.#fixer.watch(pair);
  };

  readonly #afterUpdate = (): void => this.#fixer.dropping.clear();

  #move(x: number, y: number): void {
    const { bodies } = this;
    this.#changed.push(...bodies);
    this.#wake();
    for (const body of bodies) this.#matter.Body.translate(body, { x, y });
    this.#changed.push(...bodies);
  }

  /** Wakes whatever touches a part that has changed, and whatever rests on that: Matter would leave a stack in mid-air. */
  #wake(): void {
    const { Composite, Sleeping } = this.#matter;
    const changed = this.#changed.splice(0);
    if (changed.length === 0 || !this.#engine.enableSleeping) return;
    const all = Composite.allBodies(this.#engine.world);
    if (all !== this.#seen.all)
      this.#seen = { all, others: all.filter(({ parts }) => !this.#maker.shapes.has(parts.at(-1)!)) };
    const sleepers = new Set(this.#seen.others.filter((body) => !body.isStatic && body.isSleeping));
    for (const {
      bounds: { min, max },
    } of changed) {
      for (const body of sleepers) {
        const { min: low, max: high } = body.bounds;
        if (low.x > max.x + 2 || high.x < min.x - 2 || low.y > max.y + 2 || high.y < min.y - 2) continue;
        Sleeping.set(body, false);
        sleepers.delete(body);
        changed.push(body);
      }
    }
  }
}
