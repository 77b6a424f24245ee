// The linter sees the registries empty, and so takes what is built on them for redundant.
/* oxlint-disable typescript/no-redundant-type-constituents, typescript/no-duplicate-type-constituents */

import type { GroundObject } from "./ground-object.ts";

/**
 * The properties of an object of each class. `tilewright types` fills it in, and you may add to it. While it is empty,
 * any class and any property compile.
 *
 * An object with no class, a `Light`, and a class with no members have untyped properties.
 *
 * @example declare module "tilewright" { interface ObjectClasses { Coin: { value: number } } }
 */
export interface ObjectClasses {}

/** The properties of a tile of each class, as {@link ObjectClasses} has those of objects. */
export interface TileClasses {}

/** No class, and the class that lighting reads. A project need not declare them. */
type BuiltInClass = "" | "Light" | "light";

/**
 * Stands for each class that a map uses and its project does not declare. With `string` in its place, a test of
 * `className` would narrow nothing and catch no slip; without it, a `switch` could pass for complete.
 */
type UndeclaredClass = "(any other class)";

/** A class that objects can be asked for by: any text, until {@link ObjectClasses} is filled in. */
export type ObjectClass = [keyof ObjectClasses] extends [never]
  ? string
  : Extract<keyof ObjectClasses, string> | BuiltInClass;

/** An object of a class, with its properties typed. Of several classes, a test of `className` tells which. */
export type ObjectOf<Class = string> = [keyof ObjectClasses] extends [never]
  ? GroundObject
  : EachObject<string extends Class ? ObjectClass | UndeclaredClass : Class>;

type EachObject<Class> = Class extends keyof ObjectClasses
  ? GroundObject<Class, Readonly<ObjectClasses[Class]>>
  : GroundObject<Class>;

/** Something with a `className` and `properties`, as one type for each class of a registry, and one for the rest. */
export type ByClass<Thing extends { readonly properties: unknown }, Registry> = [keyof Registry] extends [
  never,
]
  ? Thing
  : | { [Class in keyof Registry]: Classed<Thing, Class, Registry[Class]> }[keyof Registry]
    | Classed<Thing, Exclude<BuiltInClass, keyof Registry> | UndeclaredClass, Thing["properties"]>;

type Classed<Thing, Class, Values> = Omit<Thing, "className" | "properties"> & {
  readonly className: Class;
  readonly properties: Values;
};

/** The properties of something that may be a tile or an object, by class. */
export type TileOrObjectClasses = {
  [Class in keyof TileClasses | keyof ObjectClasses]:
    EntryOf<TileClasses, Class> | EntryOf<ObjectClasses, Class>;
};

type EntryOf<Registry, Class> = Registry[Class & keyof Registry];

/** Refuses a record whose keys are not all classes. The text is what the compiler's message shows. */
export type OnlyClasses<Keyed> = [keyof ObjectClasses] extends [never]
  ? unknown
  : {
      readonly [Key in keyof Keyed]: `${Key & (string | number)}` extends ObjectClass
        ? unknown
        : "The project has no class of this name.";
    };
