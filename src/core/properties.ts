import { badArgument, quote } from "./errors.ts";
import type { Observers, Thing } from "./mutation.ts";
import { retain, retainedOf } from "./retained.ts";

/** A property's value as a game reads it. A list is an array, and a class is a record of its members. */
export type PropertyValue = string | number | boolean | PropertyValue[] | { [member: string]: PropertyValue };

/** A value with its Tiled type, and for an enum or a class the name of its custom type. */
export type Property = { readonly customType?: string | undefined } & (
  | { readonly type: "string"; readonly value: string }
  /** A CSS colour (`#rrggbb` or `#rrggbbaa`), or "" if unset. */
  | { readonly type: "color"; readonly value: string }
  /** `value` is the path as written; `location` is where it leads. */
  | { readonly type: "file"; readonly value: string; readonly location?: string | undefined }
  /** An `object` is the id of an object in the same map, or 0 if unset. */
  | { readonly type: "int" | "float" | "object"; readonly value: number }
  | { readonly type: "bool"; readonly value: boolean }
  | { readonly type: "list"; readonly value: readonly Property[] }
  | { readonly type: "class"; readonly value: Properties }
);

/** Properties as given in code: plain values by name. */
export type PropertyValues = Readonly<Record<string, PropertyValue>>;

/** @internal What holds a set of properties. */
export interface PropertyOwner {
  /** Where to look for a name that is not set here, nearest first. */
  propertyDefaults(): readonly (Properties | undefined)[];
  changed?(field: "properties"): void;
  readonly observers?: Observers | undefined;
}

/**
 * The custom properties of a map, layer, tileset, tile or object. Reading falls back to the defaults
 * of its template, tile and class, in that order. Any text is a safe name.
 *
 * This is the live set, which can be changed. `findObjects` and `tilesAt` give a plain, read-only record instead.
 *
 * @example layer.properties.set("speed", 1.5).get("speed"); // 1.5
 */
export class Properties implements Iterable<[string, Property]> {
  /** Exists only for the compiler, which then refuses `{ ...properties }` as a record of values: that would be empty. */
  declare readonly "Call toJSON() for a plain record": undefined;
  readonly #owner: PropertyOwner | undefined;
  #own: Map<string, Property> | undefined;

  /** @internal */
  constructor(owner?: PropertyOwner, values?: PropertyValues) {
    this.#owner = owner;
    if (values === undefined) return;
    for (const [name, value] of Object.entries(values)) (this.#own ??= new Map()).set(name, infer(value));
  }

  /**
   * The value of a property, or its default. Lists and classes come as copies.
   *
   * An enum gives its name or its number, as stored, and `map.customTypes` lists its values. With no project, a class
   * holds only the members that were set. {@link Property} describes the other types.
   */
  get(name: string): PropertyValue | undefined {
    const property = this.getTyped(name);
    return property && plain(property);
  }

  /** A property with its type. */
  getTyped(name: string): Property | undefined {
    const own = this.#own?.get(name);
    if (own) return own;
    for (const defaults of this.#owner?.propertyDefaults() ?? []) {
      const inherited = defaults?.getTyped(name);
      if (inherited) return inherited;
    }
    return undefined;
  }

  /** Whether a property is set, or has a default. */
  has(name: string): boolean {
    return this.getTyped(name) !== undefined;
  }

  /** Sets a property. It keeps the type that it had if the value fits; otherwise the value tells the type. */
  set(name: string, value: PropertyValue): this {
    return this.setTyped(name, retype(value, this.getTyped(name)));
  }

  /** Sets a property with a type of your choice, such as `{ type: "color", value: "#ff8800" }`. */
  setTyped(name: string, property: Property): this {
    const old = this.#own?.get(name);
    // What its file held beside the value outlasts a new value of the same type.
    const isAlike = old?.type === property.type && old.customType === property.customType;
    const kept = isAlike && !retainedOf(property) && retainedOf(old);
    this.#put(name, kept ? retain({ ...property }, kept) : property);
    return this;
  }

  /** Removes a property, so that its default shows again. Returns whether it was set. */
  delete(name: string): boolean {
    if (!this.#own?.has(name)) return false;
    this.#put(name, undefined);
    return true;
  }

  /** @internal A new set with the same defaults, and nothing of its own. */
  emptied(): Properties {
    return new Properties(this.#owner);
  }

  /** The properties that are set here, without the defaults. */
  own(): IterableIterator<[string, Property]> {
    return (this.#own ?? new Map<string, Property>()).entries();
  }

  /** Every property, defaults included. */
  [Symbol.iterator](): IterableIterator<[string, Property]> {
    const inherited = (this.#owner?.propertyDefaults() ?? [])
      .toReversed()
      .flatMap((from) => [...(from ?? [])]);
    return new Map([...inherited, ...this.own()]).entries();
  }

  /** Every value by name, defaults included, as a plain object. */
  toJSON(): Record<string, PropertyValue> {
    // fromEntries defines its keys, so "__proto__" stays an ordinary name.
    return Object.fromEntries([...this].map(([name, property]) => [name, plain(property)]));
  }

  #put(name: string, after: Property | undefined): void {
    const owner = this.#owner;
    owner?.observers?.report({
      type: "property",
      thing: owner as Thing,
      name,
      before: this.#own?.get(name),
      after,
    });
    if (after) (this.#own ??= new Map()).set(name, after);
    else this.#own!.delete(name);
    owner?.changed?.("properties");
  }
}

/** A property's value without its types. */
export function plain(property: Property): PropertyValue {
  if (property.type === "list") return property.value.map(plain);
  return property.type === "class" ? property.value.toJSON() : property.value;
}

/** Gives a value the type of the one that it replaces, where it fits, down through classes and lists. */
function retype(value: PropertyValue, old: Property | undefined): Property {
  if (old && old.value === value) return old;
  const next = infer(value);
  if (next.type === "list" && old?.type === "list") {
    return {
      ...old,
      value: (value as PropertyValue[]).map((item, index) =>
        retype(item, old.value[index] ?? old.value.at(-1)),
      ),
    };
  }
  if (next.type === "class" && old?.type === "class") {
    const members = old.value.emptied();
    for (const [name, member] of Object.entries(value))
      members.setTyped(name, retype(member as PropertyValue, old.value.getTyped(name)));
    return { ...old, value: members };
  }
  const fits =
    old &&
    typeof value !== "object" &&
    typeof old.value === typeof value &&
    (next.type !== "float" || old.type === "float");
  return fits ? ({ ...next, type: old.type, customType: old.customType } as Property) : next;
}

/** Gives a plain value the type that it suggests. As in Tiled, an `int` has 32 bits. */
export function infer(value: PropertyValue): Property {
  if (typeof value === "string") return { type: "string", value };
  if (typeof value === "boolean") return { type: "bool", value };
  if (typeof value === "number") return { type: (value | 0) === value ? "int" : "float", value };
  if (Array.isArray(value)) return { type: "list", value: value.map(infer) };
  if (typeof value === "object" && value !== null)
    return { type: "class", value: new Properties(undefined, value) };
  throw badArgument(`A property holds text, a number, a boolean, a list or a record, not ${quote(value)}.`);
}
