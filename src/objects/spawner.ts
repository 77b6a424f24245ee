import { badArgument, quote } from "../core/errors.ts";
import { MapObject } from "../core/map-object.ts";
import { TileMap } from "../core/tile-map.ts";
import { isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import {
  type FactorySteps,
  readFactories,
  type Spawned,
  type SpawnedBy,
  type SpawnFactories,
} from "./factory.ts";
import { matches } from "./find-objects.ts";
import { follow } from "./follow.ts";
import type { GroundObject } from "./ground-object.ts";
import { mapsToSearch, type ObjectQuery } from "./query.ts";
import { type Spawn, Spawns } from "./spawns.ts";

/** How to make a {@link Spawner}. */
export interface SpawnerOptions {
  /**
   * Whether objects are left undrawn while they are spawned. The map, and so any save of it, is unchanged. Default:
   * false.
   *
   * To draw a tile object yourself, make `new Sprite({ map, gid, x, y, z })` from its own fields, with `anchorX: 0`
   * unless the map is isometric.
   */
  hideObjects?: boolean | undefined;
}

/** What one call of {@link Spawner.spawn} did. */
export interface SpawnResult<Made extends Spawned = Spawned> {
  /** What it made, in the order of the objects. */
  readonly spawned: Made[];
  /** The objects that have a class, but no factory. */
  readonly unknown: GroundObject[];
}

/** Turns objects into a game's entities, and remembers which is which. See {@link createSpawner}. */
export interface Spawner<Made extends Spawned = Spawned> {
  /**
   * Makes an entity for each object that matches the query and has none yet, and then links them. If a factory throws,
   * what this call made is destroyed. Of a world it takes the loaded maps, and their entities go when they unload.
   *
   * If `create` or `link` throws, the error is a `TilewrightError` with the code `invalid`. It names the object, and
   * has the original as its `cause`.
   */
  spawn(map: TileMap | World, query?: ObjectQuery): SpawnResult<Made>;
  /**
   * Spawns, and goes on doing so: an object that is added, changed or removed reaches its entity, and so does a map
   * that a world loads or unloads. Returns a function that stops that and leaves the entities.
   *
   * Changes are taken in once the running code has finished. An object that no longer matches the query is despawned,
   * and one with a new class gets a new entity. What your game has despawned stays so, until you call `spawn` or its
   * map loads again.
   */
  follow(map: TileMap | World, query?: ObjectQuery): () => void;
  /** The entity that was made for an object, or undefined if it is not spawned. */
  entityOf(object: GroundObject | MapObject): Made["entity"] | undefined;
  /** The object that an entity was made for, or undefined if it is not spawned. */
  objectOf(entity: Made["entity"]): GroundObject | undefined;
  /**
   * Destroys an entity, given itself or its object. Given a map or a world, it destroys all of theirs, newest first,
   * and follows them no more. Returns whether there were any. If a factory's `destroy` throws, the other entities are
   * still destroyed, and then the first failure is thrown as by `spawn`.
   */
  despawn(target: Made["entity"] | GroundObject | MapObject | TileMap | World): boolean;
  /** Despawns everything, newest first, and follows nothing more. The spawner can be used again. */
  destroy(): void;
}

/**
 * Makes a spawner from a factory for each class. The factory for "" gets the objects that have no class. Without that
 * factory, such objects are skipped. One spawner can serve many maps. An entity may be any value, even the id 0.
 *
 * @example
 * const spawner = createSpawner({ Coin: ({ x, y }) => new Coin(x, y) });
 * const { spawned, unknown } = spawner.spawn(map);
 */
export function createSpawner<Entities, Factories>(
  factories: SpawnFactories<Entities, Factories>,
  options: SpawnerOptions = {},
): Spawner<SpawnedBy<Factories>> {
  return new ObjectSpawner(readFactories(factories), options) as Spawner<SpawnedBy<Factories>>;
}

class ObjectSpawner implements Spawner {
  readonly #spawns: Spawns;
  /** What stops each listener that it has on a map or a world. */
  readonly #stops = new Map<() => void, TileMap | World>();
  readonly #worlds = new Set<World>();

  constructor(
    factories: ReadonlyMap<string, FactorySteps<unknown>>,
    { hideObjects = false }: SpawnerOptions,
  ) {
    this.#spawns = new Spawns(factories, hideObjects);
  }

  spawn(map: TileMap | World, query: ObjectQuery = {}): SpawnResult {
    const maps = mapsToSearch(map, query);
    this.#despawnOnUnload(map);
    const { made, unknown } = this.#spawns.add(matches(maps, query));
    const spawned = made.map(({ object, entity }) => ({ className: object.className, object, entity }));
    return { spawned, unknown };
  }

  follow(map: TileMap | World, query: ObjectQuery = {}): () => void {
    this.spawn(map, query);
    const stop = follow(this.#spawns, map, query);
    this.#stops.set(stop, map);
    return () => {
      if (this.#stops.delete(stop)) stop();
    };
  }

  entityOf(object: GroundObject | MapObject): unknown {
    const source = sourceOf(object);
    if (source) return this.#spawns.of(source)?.entity;
    const given = quote(object) === "an object" ? "an entity" : quote(object);
    throw badArgument(
      `entityOf takes an object of a map, as given to a factory or by findObjects, not ${given}.`,
    );
  }

  objectOf(entity: unknown): GroundObject | undefined {
    return this.#spawns.withEntity(entity)[0]?.object;
  }

  despawn(target: unknown): boolean {
    // Not taken for the entity of every factory that returns nothing: more likely, a search found nothing.
    if (target === undefined || target === null)
      throw badArgument(`despawn takes an entity, an object, a map or a world, not ${quote(target)}.`);
    for (const [stop, map] of this.#stops) if (map === target && this.#stops.delete(stop)) stop();
    this.#worlds.delete(target as World);
    const spawns = this.#spawnsOf(target as TileMap | World);
    this.#spawns.remove(spawns);
    return spawns.length > 0;
  }

  destroy(): void {
    for (const stop of this.#stops.keys()) stop();
    this.#stops.clear();
    this.#worlds.clear();
    this.#spawns.remove(this.#spawns.all());
  }

  #spawnsOf(target: TileMap | World): Spawn[] {
    const spawns = this.#spawns;
    const own = spawns.withEntity(target);
    if (own.length > 0) return own;
    if (target instanceof TileMap) return spawns.in(target);
    if (isWorld(target)) return spawns.all().filter(({ map }) => target.entryOf(map));
    const source = sourceOf(target);
    return [(source && spawns.of(source)) ?? []].flat();
  }

  #despawnOnUnload(world: TileMap | World): void {
    if (!isWorld(world) || this.#worlds.has(world)) return;
    this.#worlds.add(world);
    this.#stops.set(
      world.on("unload", ({ map }) => this.despawn(map)),
      world,
    );
  }
}

/** The map's own object, given that or its snapshot. */
function sourceOf(object: unknown): MapObject | undefined {
  if (object instanceof MapObject) return object;
  const source = (object as Partial<GroundObject> | undefined)?.source;
  return source instanceof MapObject ? source : undefined;
}
