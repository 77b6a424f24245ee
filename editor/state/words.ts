// Pieces of the sentences in which the tools speak.

import type { Layer, MapObject } from "tilewright";

const MOST_LISTED = 4;

/** Such as “1 tile” or “3 tiles”. */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/** Some phrases as one, of which a long list gives only the first few. */
export function listed(phrases: readonly string[]): string {
  const rest = phrases.length - MOST_LISTED;
  const shown = rest > 1 ? [...phrases.slice(0, MOST_LISTED), `${rest.toLocaleString("en")} more`] : phrases;
  return new Intl.ListFormat("en-GB").format(shown);
}

/** What to call a layer. */
export function layerName({ name }: Pick<Layer, "name">): string {
  return name ? `“${name}”` : "the unnamed layer";
}

/** What to call an object. */
export function objectName({ name, className, id }: MapObject): string {
  return name ? `“${name}”` : `${className || "object"} ${id}`;
}
