import { badArgument, messageOf, quote, TilewrightError } from "../core/errors.ts";
import { MapObject } from "../core/map-object.ts";
import { TileMap } from "../core/tile-map.ts";
import { unreported } from "../core/unreported.ts";
import {
  type FactorySteps,
  readFactories,
  type Spawned,
  type SpawnedBy,
  type SpawnFactory,
} from "./factory.ts";
import { matches } from "./find-objects.ts";
import { classOf, type GroundObject, readObject } from "./ground-object.ts";
import type { ObjectQuery } from "./query.ts";
import { resolveReferences } from "./references.ts";

/** How to make a {@link Spawner}. */
export interface SpawnerOptions {
  /** Whether objects are left undrawn while they are spawned. The map, and so any save of it, is unchanged. Default: false. */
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
   * what this call made is destroyed.
   */
  spawn(map: TileMap, query?: ObjectQuery): SpawnResult<Made>;
  /** The entity that was made for an object, or undefined if it is not spawned. */
  entityOf(object: GroundObject | MapObject): Made["entity"] | undefined;
  /** Destroys the entity of an object, or those of a whole map, newest first. Returns whether there were any. */
  despawn(target: GroundObject | MapObject | TileMap): boolean;
  /** Despawns everything, newest first. The spawner can be used again. */
  destroy(): void;
}

/**
 * Makes a spawner from a factory for each class. The factory for "" gets the objects that have no class.
 *
 * @example
 * const spawner = createSpawner({ Coin: ({ x, y }) => new Coin(x, y) });
 * const { spawned, unknown } = spawner.spawn(map);
 */
export function createSpawner<Entities, Factories>(
  // Entities types the arguments of link and destroy, but is lost where create's own has no type. Factories never is.
  factories: Factories & { readonly [Class in keyof Entities]: SpawnFactory<Entities[Class]> },
  options: SpawnerOptions = {},
): Spawner<SpawnedBy<Factories>> {
  return new ObjectSpawner(readFactories(factories), options) as Spawner<SpawnedBy<Factories>>;
}

interface Spawn {
  readonly map: TileMap;
  readonly object: GroundObject;
  readonly factory: FactorySteps<unknown>;
  readonly entity: unknown;
  /** Whether the spawner hid the object, and so must show it again. */
  hidden: boolean;
}

// Factories may call back into the spawner, so each loop asks again whether its object is spawned.
class ObjectSpawner implements Spawner {
  readonly #factories: ReadonlyMap<string, FactorySteps<unknown>>;
  readonly #hideObjects: boolean;
  /** Oldest first. */
  readonly #spawns = new Map<MapObject, Spawn>();
  readonly #byId = new WeakMap<TileMap, Map<number, Spawn>>();
  readonly #byMap = new WeakMap<TileMap, Set<Spawn>>();
  readonly #creating = new Set<MapObject>();

  constructor(
    factories: ReadonlyMap<string, FactorySteps<unknown>>,
    { hideObjects = false }: SpawnerOptions,
  ) {
    this.#factories = factories;
    this.#hideObjects = hideObjects;
  }

  spawn(map: TileMap, query: ObjectQuery = {}): SpawnResult {
    // All are read before any factory runs, since a factory may change the map.
    const wanted: GroundObject[] = [];
    const unknown: GroundObject[] = [];
    for (const [place, source] of matches(map, query)) {
      if (this.#spawns.has(source)) continue;
      const className = classOf(source);
      if (this.#factories.has(className)) wanted.push(readObject(place, source));
      else if (className !== "") unknown.push(readObject(place, source));
    }

    const made: Spawn[] = [];
    try {
      for (const object of wanted) {
        if (!this.#spawns.has(object.source) && !this.#creating.has(object.source))
          made.push(this.#create(map, object));
      }
      for (const spawn of made) if (this.#isLive(spawn)) this.#link(spawn);
    } catch (error) {
      this.#remove(made);
      throw error;
    }

    const live = made.filter((spawn) => this.#isLive(spawn));
    for (const spawn of this.#hideObjects ? live : []) {
      spawn.hidden = true;
      standIn(spawn.object, 1);
    }
    const spawned = live.map(({ object, entity }) => ({ className: object.className, object, entity }));
    return { spawned, unknown };
  }

  entityOf(object: GroundObject | MapObject): unknown {
    return this.#spawns.get(sourceOf(object, "entityOf takes an object of a map"))?.entity;
  }

  despawn(target: GroundObject | MapObject | TileMap): boolean {
    const spawns =
      target instanceof TileMap
        ? [...(this.#byMap.get(target) ?? [])]
        : [this.#spawns.get(sourceOf(target, "despawn takes a map, or an object of one")) ?? []].flat();
    const [failure] = this.#remove(spawns);
    if (failure) throw failure;
    return spawns.length > 0;
  }

  destroy(): void {
    const [failure] = this.#remove([...this.#spawns.values()]);
    if (failure) throw failure;
  }

  #isLive(spawn: Spawn): boolean {
    return this.#spawns.get(spawn.object.source) === spawn;
  }

  #create(map: TileMap, object: GroundObject): Spawn {
    const factory = this.#factories.get(object.className)!;
    this.#creating.add(object.source);
    try {
      const spawn = { map, object, factory, entity: factory.create(object), hidden: false };
      this.#spawns.set(object.source, spawn);
      this.#byMap.set(map, (this.#byMap.get(map) ?? new Set<Spawn>()).add(spawn));
      this.#byId.set(map, (this.#byId.get(map) ?? new Map<number, Spawn>()).set(object.id, spawn));
      return spawn;
    } catch (cause) {
      throw factoryError("create", map, object, cause);
    } finally {
      this.#creating.delete(object.source);
    }
  }

  #link({ map, object, factory, entity }: Spawn): void {
    if (!factory.link) return;
    const entityOf = (id: number): unknown => (id === 0 ? undefined : this.#byId.get(map)?.get(id)?.entity);
    try {
      factory.link(entity, resolveReferences(object.source.properties, entityOf), object);
    } catch (cause) {
      throw factoryError("link", map, object, cause);
    }
  }

  /** Destroys from last to first. Returns the failures, so that one of them doesn't leave the rest alive. */
  #remove(spawns: readonly Spawn[]): TilewrightError[] {
    const failures: TilewrightError[] = [];
    for (const spawn of spawns.toReversed()) {
      if (!this.#isLive(spawn)) continue;
      const { map, object, factory, entity } = spawn;
      this.#spawns.delete(object.source);
      this.#byMap.get(map)!.delete(spawn);
      const byId = this.#byId.get(map);
      if (byId?.get(object.id) === spawn) byId.delete(object.id);
      if (spawn.hidden) standIn(object, -1);
      try {
        factory.destroy?.(entity, object);
      } catch (cause) {
        failures.push(factoryError("destroy", map, object, cause));
      }
    }
    return failures;
  }
}

function standIn({ source }: GroundObject, count: number): void {
  source.addStandIns(count);
  unreported.standIns++;
}

function sourceOf(object: GroundObject | MapObject, usage: string): MapObject {
  const source = object instanceof MapObject ? object : object?.source;
  if (source instanceof MapObject) return source;
  const given = quote(object) === "an object" ? "an entity" : quote(object);
  throw badArgument(`${usage}, as given to a factory or by findObjects, not ${given}.`);
}

function factoryError(step: string, map: TileMap, object: GroundObject, cause: unknown): TilewrightError {
  const which = `object ${object.id}${object.name && ` ${quote(object.name)}`} of class ${quote(object.className)}`;
  const reason = `Could not ${step} the entity for ${which}: ${messageOf(cause)}`;
  return new TilewrightError("invalid", reason, { file: map.location }, { cause });
}
