import { badArgument, quote } from "../core/errors.ts";

/**
 * The names that are set in a property of one of Tiled's flags enums, in the enum's order. It may be stored as a number
 * or as text. One that is unset has none, and a flag that the enum no longer has is left out.
 *
 * @param names The enum's values: from the `enums` that `tilewright types` writes, or from `map.customTypes`.
 * @example flagNames(door.properties.locks, enums.Lock); // ["Red", "Blue"]
 */
export function flagNames<const Name extends string>(
  value: string | number | undefined,
  names: readonly Name[],
): Name[] {
  if (typeof names?.filter !== "function")
    throw badArgument(`flagNames takes the list of an enum's values, not ${quote(names)}.`);
  if (value === undefined) return [];
  if (typeof value === "string") {
    const chosen = new Set(value.split(",").filter(Boolean));
    return names.filter((name) => chosen.has(name));
  }
  if (!Number.isInteger(value)) throw badArgument(`Flags are a whole number or text, not ${quote(value)}.`);
  // With its 32nd flag set, Tiled's int is negative.
  const bits = BigInt(value < 0 ? value >>> 0 : value);
  return names.filter((_, index) => ((bits >> BigInt(index)) & 1n) === 1n);
}
