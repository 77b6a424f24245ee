import type { Tile } from "tilewright";
import { DEFAULT_RULES } from "tilewright/collision";

/** A collision rule that a tile can be given with one switch. Its colour is that of the colliders' overlay. */
export interface Trait {
  readonly name: string;
  readonly color: string;
  /** The names of the properties that mean it. The first is the one to write. */
  readonly properties: readonly string[];
}

export const TRAITS: readonly Trait[] = [
  { name: "Solid", color: "#ff3b30", properties: DEFAULT_RULES.solid },
  { name: "One-way", color: "#ffd600", properties: DEFAULT_RULES.oneWay },
  { name: "Liquid", color: "#2997ff", properties: DEFAULT_RULES.liquid },
  { name: "Ladder", color: "#30d158", properties: DEFAULT_RULES.ladder },
];

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** A tile's properties that mean a trait, however they are spelt. */
function namesOn({ properties }: Tile, trait: Trait): string[] {
  return [...properties]
    .map(([name]) => name)
    .filter((name) => trait.properties.some((each) => plain(each) === plain(name)));
}

export function traitOf(tile: Tile | undefined, trait: Trait): boolean {
  if (!tile) return false;
  const own = new Set(Array.from(tile.properties.own(), ([name]) => name));
  const values = namesOn(tile, trait).map((name) => {
    const text = JSON.stringify(tile.properties.get(name)).replaceAll('"', "").trim();
    // A property with no value is true for being there, but a class's empty member says nothing.
    return text === "" && own.has(name) ? "true" : text;
  });
  return (
    values.some((value) => /^(?:true|yes|on|1)$/i.test(value)) &&
    !values.some((value) => /^(?:false|no|off|0)$/i.test(value))
  );
}

export function setTrait(tile: Tile, trait: Trait, on: boolean): void {
  for (const name of namesOn(tile, trait)) tile.properties.delete(name);
  // What is left comes from the tile's class.
  if (traitOf(tile, trait) !== on) tile.properties.set(namesOn(tile, trait)[0] ?? trait.properties[0]!, on);
}
