import type { Layer } from "../core/layer.ts";
import { MapObject } from "../core/map-object.ts";
import { plainName, toFlag } from "../core/named-property.ts";
import type { Property } from "../core/properties.ts";
import { Tile } from "../core/tile.ts";
import type { Tileset } from "../core/tileset.ts";

/** Something whose properties the rules read. */
export type Subject = MapObject | Tile | Tileset | Layer;

/** The kind of value that a rule takes: true or false, or a number of 0 or more. */
export type ValueKind = "flag" | "amount";

/** A property that has a rule's name, and not a value that the rule takes. */
export interface Doubt {
  /** What it is set on; or for a class's default, what has that class. */
  readonly subject: Subject;
  readonly fromClass: boolean;
  readonly name: string;
  readonly property: Property;
  readonly wanted: ValueKind;
  /** Whether it has no value, and counts as true for being there. Otherwise it is ignored. */
  readonly counted: boolean;
}

/** What one of something's properties says to a rule, or undefined if it says nothing. */
export function readRuleValue(
  subject: Subject,
  [name, property]: readonly [string, Property],
  wanted: ValueKind,
  onDoubt: (doubt: Doubt) => void,
): boolean | number | undefined {
  const { type, value, customType } = property;
  // The numbers of references and enums are not amounts, and their 0 and 1 are not false and true.
  const isPlain = typeof value !== "object" && type !== "object" && !(customType && type === "int");
  const said = isPlain ? (wanted === "flag" ? toFlag(value) : toAmount(value)) : undefined;
  if (said !== undefined) return said;
  const owner = ownerOf(subject, property);
  const blank = typeof value === "string" && value.trim() === "";
  // A class's empty member, or an enum or colour with nothing chosen, was never filled in.
  if (blank && (!owner || type !== "string" || customType)) return undefined;
  // Where other tiles spell out true, the empty ones may be those that the author passed over.
  const counted =
    blank && wanted === "flag" && !(owner instanceof Tile && trueNamesOf(owner.tileset).has(plainName(name)));
  onDoubt({ subject: owner ?? subject, fromClass: !owner, name, property, wanted, counted });
  return counted || undefined;
}

/** Old versions of Tiled had only text. */
function toAmount(value: string | number | boolean): number | undefined {
  const amount = typeof value === "boolean" || String(value).trim() === "" ? NaN : Number(value);
  return amount >= 0 && amount < Infinity ? amount : undefined;
}

/** What a property is set on: the subject, or an object's template or tile. Undefined for a class's default. */
function ownerOf(subject: Subject | undefined, property: Property): Subject | undefined {
  if (!subject || Array.from(subject.properties.own()).some(([, own]) => own === property)) return subject;
  return subject instanceof MapObject
    ? (ownerOf(subject.template?.object, property) ?? ownerOf(subject.tile, property))
    : undefined;
}

const trueNames = new WeakMap<Tileset, { revision: number; names: Set<string> }>();

/** The plain names of the text properties that spell out true on some tile of a tileset. */
function trueNamesOf(tileset: Tileset): Set<string> {
  const known = trueNames.get(tileset);
  if (known?.revision === tileset.dataRevision) return known.names;
  const names = new Set<string>();
  for (const { properties } of tileset.tiles.values())
    for (const [name, { type, value }] of properties.own())
      if (type === "string" && toFlag(value)) names.add(plainName(name));
  trueNames.set(tileset, { revision: tileset.dataRevision, names });
  return names;
}
