import { badArgument, quote } from "../core/errors.ts";
import type { ObjectOf, OnlyClasses } from "./classes.ts";
import type { GroundObject } from "./ground-object.ts";
import { checkRecord } from "./query.ts";
import type { SpawnReferences } from "./references.ts";

/** A factory that does more than create. */
export interface FactorySteps<Entity, Class = string> {
  /**
   * Makes the entity for an object. It may be any value. A promise is not awaited. Objects come in the order of
   * `findObjects`.
   *
   * TypeScript infers the entity that the later steps receive if `create` takes no argument, or if you give the
   * argument's type, as in `create({ x, y }: GroundObject)`. Otherwise the entity is `unknown` there.
   */
  create(object: ObjectOf<Class>): Entity;
  /**
   * Joins an entity to those that its object refers to, once the whole call has made its entities.
   *
   * `references` holds the object's properties, with each one of Tiled's `object` type replaced by its target's entity,
   * inside lists and classes too. References may point forward, in circles, or to what an earlier call spawned on the
   * same map. One that is unset, leads nowhere or leads to an unspawned object is undefined. To reach a target that
   * needs no entity, such as a patrol route, pass the id in `object.properties` to `findObject`.
   *
   * `spawn` links an entity once, and not again if its target is spawned later. `follow` links it again if its
   * references lead elsewhere, or its properties change.
   */
  link?(entity: Entity, references: SpawnReferences, object: ObjectOf<Class>): void;
  /** Brings an entity up to date with an object that has changed, under `follow`. Without this step, it is made anew. */
  update?(entity: Entity, object: ObjectOf<Class>): void;
  /** Disposes of an entity as it is despawned. */
  destroy?(entity: Entity, object: ObjectOf<Class>): void;
}

/** Makes the entities of one class: a function, or a record with `create` and perhaps `link`, `update` and `destroy`. */
export type SpawnFactory<Entity, Class = string> =
  ((object: ObjectOf<Class>) => Entity) | FactorySteps<Entity, Class>;

/**
 * A factory for each of some classes. `Entities` types the arguments of the later steps, but is lost where `create`'s
 * own has no type. `Factories` never is.
 */
export type SpawnFactories<Entities, Factories> = Factories & {
  readonly [Class in keyof Entities]: SpawnFactory<Entities[Class], ClassKey<Class>>;
  // oxlint-disable-next-line typescript/no-redundant-type-constituents -- It is unknown only with no project's types.
} & OnlyClasses<Factories>;

/** An entity, with the object that it was made for. */
export interface Spawned<Entity = unknown, Class = string, Source = GroundObject> {
  /** The object's class. In TypeScript, a test of it narrows the type of `entity`. */
  readonly className: Class;
  /** The object, as it was when it was spawned. */
  readonly object: Source;
  /** What its factory made. */
  readonly entity: Entity;
}

/** A class that is named by digits may be a number as a key. */
type ClassKey<Key> = `${Key & (string | number)}`;

type EntityOf<Factory> = Factory extends (object: never) => infer Entity
  ? Entity
  : Factory extends { create(object: never): infer Entity }
    ? Entity
    : never;

/** What some factories can spawn: one {@link Spawned} for each class. */
export type SpawnedBy<Factories> = {
  // oxlint-disable-next-line typescript/no-unnecessary-type-arguments -- It is the default only with no project's types.
  [Class in keyof Factories]: Spawned<EntityOf<Factories[Class]>, ClassKey<Class>, ObjectOf<ClassKey<Class>>>;
}[keyof Factories];

/** Checks factories, and puts them in a Map, where a class named "constructor" finds nothing on a prototype. */
export function readFactories(factories: object): Map<string, FactorySteps<unknown>> {
  checkRecord("The factories", factories, "{ Coin: (object) => new Coin(object) }");
  const byClass = new Map<string, FactorySteps<unknown>>();
  for (const [className, factory] of Object.entries(factories) as [string, SpawnFactory<unknown>][]) {
    const steps = typeof factory === "function" ? { create: factory } : factory;
    for (const step of ["create", "link", "update", "destroy"] as const) {
      const type = typeof steps?.[step];
      if (type === "function" || (type === "undefined" && step !== "create")) continue;
      throw badArgument(
        `The factory for ${quote(className)} must be a function, or a record whose ${step} is one.`,
      );
    }
    byClass.set(className, steps);
  }
  return byClass;
}
