export type { PropertyValues } from "../core/properties.ts";
export type { ObjectClass, ObjectClasses, ObjectOf, TileClasses } from "./classes.ts";
export type { Spawned, SpawnFactory } from "./factory.ts";
export { findObject, findObjects } from "./find-objects.ts";
export { flagNames } from "./flag-names.ts";
export type { GroundObject } from "./ground-object.ts";
export type { ObjectQuery } from "./query.ts";
export type { SpawnReferences } from "./references.ts";
export { createSpawner, type Spawner, type SpawnerOptions, type SpawnResult } from "./spawner.ts";
