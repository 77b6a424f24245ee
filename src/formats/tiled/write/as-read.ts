// A value that the model does not hold as its file wrote it is written back as it was, until its field is changed.

import { AS_READ, type Fields, isFields } from "../../source.ts";
import { anyColor } from "../any-color.ts";
import { isNotFinite } from "../objects.ts";
import type { Dialect } from "./writing.ts";

/** By key, what a description has in place of a word that is ignored, if it has anything. */
const WORDS: Fields = {
  renderorder: "right-down",
  staggeraxis: "y",
  staggerindex: "odd",
  mode: "normal",
  draworder: "topdown",
  objectalignment: "unspecified",
  tilerendersize: "tile",
  fillmode: "stretch",
  orientation: "orthogonal",
  type: "mixed",
  halign: "left",
  valign: "top",
};
const NUMBERS = /^(?:x|y|width|height|rotation|hexsidelength|pixelsize)$/;
const COLORS = /^(?:background|tint|transparent)?color$/;
const POINTS = /^poly(?:gon|line)$/;

/** The entries that put the values kept in `retained` back into a description, where their fields are unchanged. */
export function asRead(fields: Fields, retained: [string, unknown][], dialect: Dialect): [string, unknown][] {
  return retained.flatMap(([name, written]): [string, unknown][] => {
    const key = name.slice(AS_READ.length);
    if (!name.startsWith(AS_READ) || !isUnchanged(key, written, fields)) return [];
    if (POINTS.test(key)) return [[key, pointsOf(written, asNumber)]];
    // An attribute can't hold it, so it goes with the unknown keys.
    if (dialect === "xml" && typeof written === "object") return [[name, written]];
    // In TMX, a colour key can't be a name.
    if (dialect === "xml" && key === "transparentcolor" && fields[key]) return [];
    return [[key, NUMBERS.test(key) ? asNumber(written) : written]];
  });
}

function isUnchanged(key: string, written: unknown, fields: Fields): boolean {
  const described = fields[key];
  // A kind of layer that has no colour has no field that could change.
  if (COLORS.test(key))
    return (key === "color" && !(key in fields)) || anyColor(described) === anyColor(written);
  if (NUMBERS.test(key)) return !described;
  if (!POINTS.test(key)) return Object.hasOwn(WORDS, key) && (described ?? WORDS[key]) === WORDS[key];
  const read = pointsOf(written, (value) => (isNotFinite(value) ? 0 : asNumber(value)));
  return read !== undefined && JSON.stringify(read) === JSON.stringify(described);
}

function pointsOf(written: unknown, convert: (value: unknown) => unknown): Fields[] | undefined {
  return Array.isArray(written) && written.every(isFields)
    ? written.map(({ x, y }) => ({ x: convert(x), y: convert(y) }))
    : undefined;
}

/** XML gives every value as text. */
function asNumber(value: unknown): unknown {
  return typeof value === "string" && Number.isFinite(Number(value)) ? Number(value) : value;
}
