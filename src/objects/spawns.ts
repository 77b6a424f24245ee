import { messageOf, quote, TilewrightError } from "../core/errors.ts";
import type { MapObject } from "../core/map-object.ts";
import type { TileMap } from "../core/tile-map.ts";
import { unreported } from "../core/unreported.ts";
import type { FactorySteps } from "./factory.ts";
import type { Match } from "./find-objects.ts";
import { classOf, type GroundObject, readObject } from "./ground-object.ts";
import { resolveReferences } from "./references.ts";

/** An entity that is alive, and what it came from. */
export interface Spawn {
  readonly map: TileMap;
  readonly factory: FactorySteps<unknown>;
  readonly entity: unknown;
  /** As its factory last saw it. */
  object: GroundObject;
  /** Whether its object was hidden for it, and so must be shown again. */
  hidden: boolean;
}

/** The spawns of one map. */
interface Holding {
  readonly all: Set<Spawn>;
  readonly byId: Map<number, Spawn>;
  /** Those whose objects refer to others: the spawn that each id led to when they were linked. */
  readonly links: Map<Spawn, Map<number, Spawn | undefined>>;
}

/** A spawner's entities. It runs the factories' steps, which may call back, so each loop asks again what is alive. */
export class Spawns {
  readonly #factories: ReadonlyMap<string, FactorySteps<unknown>>;
  readonly #hideObjects: boolean;
  /** Oldest first. */
  readonly #byObject = new Map<MapObject, Spawn>();
  readonly #byEntity = new Map<unknown, Set<Spawn>>();
  readonly #byMap = new WeakMap<TileMap, Holding>();
  readonly #creating = new Set<MapObject>();

  constructor(factories: ReadonlyMap<string, FactorySteps<unknown>>, hideObjects: boolean) {
    this.#factories = factories;
    this.#hideObjects = hideObjects;
  }

  of(object: MapObject): Spawn | undefined {
    return this.#byObject.get(object);
  }

  all(): Spawn[] {
    return [...this.#byObject.values()];
  }

  in(map: TileMap): Spawn[] {
    return [...(this.#byMap.get(map)?.all ?? [])];
  }

  /** More than one, if a factory gave the same value for several objects. */
  withEntity(entity: unknown): Spawn[] {
    return [...(this.#byEntity.get(entity) ?? [])];
  }

  /** Whether an object's class has a factory. */
  canMake(object: MapObject): boolean {
    return this.#factories.has(classOf(object));
  }

  /** Creates and links the entities that some objects lack. If a step throws, it leaves none of them. */
  add(found: Iterable<Match>): { made: Spawn[]; unknown: GroundObject[] } {
    // All are read before any factory runs, since a factory may change the map.
    const wanted: [TileMap, GroundObject][] = [];
    const unknown: GroundObject[] = [];
    for (const [place, source] of found) {
      if (this.#byObject.has(source)) continue;
      if (this.canMake(source)) wanted.push([place.map, readObject(place, source)]);
      else if (classOf(source) !== "") unknown.push(readObject(place, source));
    }

    const begun: Spawn[] = [];
    try {
      for (const [map, object] of wanted) {
        if (!this.#byObject.has(object.source) && !this.#creating.has(object.source))
          begun.push(this.#create(map, object));
      }
      for (const spawn of begun) this.link(spawn);
    } catch (error) {
      this.#destroy(begun);
      throw error;
    }

    const made = begun.filter((spawn) => this.#isLive(spawn));
    for (const spawn of this.#hideObjects ? made : []) {
      spawn.hidden = true;
      standIn(spawn.object, 1);
    }
    return { made, unknown };
  }

  /** Gives an entity those that its object refers to. */
  link(spawn: Spawn): void {
    const { map, object, factory, entity } = spawn;
    if (!factory.link || !this.#isLive(spawn)) return;
    const { byId, links } = this.#byMap.get(map)!;
    const targets = new Map<number, Spawn | undefined>();
    const references = resolveReferences(object.source.properties, (id) =>
      id === 0 ? undefined : targets.set(id, byId.get(id)).get(id)?.entity,
    );
    if (targets.size > 0) links.set(spawn, targets);
    else links.delete(spawn);
    run("link", map, object, () => factory.link!(entity, references, object));
  }

  /** Links again those of a map whose references lead to other entities than they did. */
  mendLinks(map: TileMap): void {
    const holding = this.#byMap.get(map);
    for (const [spawn, targets] of holding?.links ?? [])
      if ([...targets].some(([id, target]) => holding!.byId.get(id) !== target)) this.link(spawn);
  }

  /** Tells an entity of its object as it is now. */
  update(spawn: Spawn, object: GroundObject): void {
    if (!this.#isLive(spawn)) return;
    spawn.object = object;
    run("update", spawn.map, object, () => spawn.factory.update?.(spawn.entity, object));
  }

  /** Destroys from last to first, and only then throws the first failure, so that it doesn't leave the rest alive. */
  remove(spawns: readonly Spawn[]): void {
    const [failure] = this.#destroy(spawns);
    if (failure) throw failure;
  }

  #isLive(spawn: Spawn): boolean {
    return this.#byObject.get(spawn.object.source) === spawn;
  }

  #create(map: TileMap, object: GroundObject): Spawn {
    const factory = this.#factories.get(object.className)!;
    this.#creating.add(object.source);
    try {
      const entity = run("create", map, object, () => factory.create(object));
      const spawn = { map, object, factory, entity, hidden: false };
      const holding = this.#byMap.get(map) ?? { all: new Set(), byId: new Map(), links: new Map() };
      holding.all.add(spawn);
      holding.byId.set(object.id, spawn);
      this.#byMap.set(map, holding);
      this.#byObject.set(object.source, spawn);
      this.#byEntity.set(entity, (this.#byEntity.get(entity) ?? new Set<Spawn>()).add(spawn));
      return spawn;
    } finally {
      this.#creating.delete(object.source);
    }
  }

  #destroy(spawns: readonly Spawn[]): unknown[] {
    const failures: unknown[] = [];
    for (const spawn of spawns.toReversed()) {
      if (!this.#isLive(spawn)) continue;
      const { map, object, factory, entity } = spawn;
      const { all, byId, links } = this.#byMap.get(map)!;
      const alike = this.#byEntity.get(entity)!;
      this.#byObject.delete(object.source);
      all.delete(spawn);
      links.delete(spawn);
      if (byId.get(object.id) === spawn) byId.delete(object.id);
      if (alike.delete(spawn) && alike.size === 0) this.#byEntity.delete(entity);
      if (spawn.hidden) standIn(object, -1);
      try {
        run("destroy", map, object, () => factory.destroy?.(entity, object));
      } catch (failure) {
        failures.push(failure);
      }
    }
    return failures;
  }
}

function standIn({ source }: GroundObject, count: number): void {
  source.addStandIns(count);
  unreported.standIns++;
}

/** Runs a step of a factory, and says in its error which object it was for. */
function run<T>(step: string, map: TileMap, object: GroundObject, call: () => T): T {
  try {
    return call();
  } catch (cause) {
    const which = `object ${object.id}${object.name && ` ${quote(object.name)}`} of class ${quote(object.className)}`;
    const reason = `Could not ${step} the entity for ${which}: ${messageOf(cause)}`;
    throw new TilewrightError("invalid", reason, { file: map.location }, { cause });
  }
}
