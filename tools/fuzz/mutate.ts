import { wrapperOf } from "../../src/formats/tiled/script.ts";
import type { Random } from "./random.ts";

const NUMBERS = [
  0,
  -1,
  1,
  2,
  0.5,
  15,
  16,
  17,
  255,
  256,
  65535,
  65536,
  1e5,
  1e7,
  2 ** 28,
  2 ** 29,
  2 ** 31 - 1,
  2 ** 31,
  2 ** 32,
  -(2 ** 31),
  1e15,
  1e308,
  -1e308,
  1e-320,
];
const WORDS = [
  "",
  " ",
  "__proto__",
  "constructor",
  "NaN",
  "true",
  "..",
  "/",
  "a\0b",
  "\ud800",
  "#12",
  "class",
  "list",
  "file",
  "zstd",
  "gzip",
  "base64",
  "xml",
  "group",
  "hexagonal",
  "twmap:0",
  "(a+)+$",
];

/** Damages a file in a few places. Most changes keep its syntax, since those reach furthest into a reader. */
export function mutate(bytes: Uint8Array, random: Random, names: readonly string[]): Uint8Array {
  const whole = new TextDecoder().decode(bytes);
  // A script's map is damaged inside its wrapper.
  const [before, after] = (whole.startsWith("(") && wrapperOf(whole)) || ["", ""];
  const text = whole.slice(before.length, whole.length - after.length);
  const kind = text.charAt(0);
  if (random.below(8) === 0 || !"{[<".includes(kind)) return mutateBytes(bytes, random);
  const words = [...WORDS, ...names];
  let result = text;
  try {
    for (let times = 1 + random.below(3); times > 0; times--)
      result = (kind === "<" ? mutateXml : mutateJson)(result, random, words);
  } catch {
    return mutateBytes(bytes, random);
  }
  return new TextEncoder().encode(before + result + after);
}

/** Flips, replaces, cuts and repeats bytes. */
export function mutateBytes(bytes: Uint8Array, random: Random): Uint8Array {
  const list = Array.from(bytes);
  for (let times = 1 + random.below(3); times > 0; times--) {
    const at = random.below(list.length);
    const span = 1 + random.below(random.pick([2, 16, 400]));
    random.pick([
      () => (list[at]! ^= 1 << random.below(8)),
      () => (list[at] = random.pick([0, 1, 127, 128, 255, random.below(256)])),
      () => list.splice(at, 1, 255, 255, 255, random.below(128)),
      () => list.splice(at, span),
      () => list.splice(random.below(list.length), 0, ...list.slice(at, at + span)),
      () => (list.length = random.below(4) === 0 ? at : list.length),
    ])();
  }
  return Uint8Array.from(list);
}

function mutateJson(text: string, random: Random, words: readonly string[]): string {
  const root = JSON.parse(text) as Record<string, unknown>;
  const slots: [Record<string, unknown>, string][] = [];
  const gather = (holder: Record<string, unknown>): void => {
    // A long list of cells would otherwise take nearly every change.
    for (const key of Object.keys(holder).slice(0, Array.isArray(holder) ? 6 : undefined)) {
      slots.push([holder, key]);
      if (typeof holder[key] === "object" && holder[key] !== null)
        gather(holder[key] as Record<string, unknown>);
    }
  };
  gather(root);
  const [holder, key] = random.pick(slots);
  const [otherHolder, otherKey] = random.pick(slots);
  const other: unknown = structuredClone(otherHolder[otherKey]);
  random.pick([
    () => (holder[key] = typeof holder[key] === "string" ? random.pick(words) : random.pick(NUMBERS)),
    () => (holder[key] = typeof holder[key] === "string" ? random.pick(words) : random.pick(NUMBERS)),
    () => (holder[key] = random.pick<unknown>([null, true, [], {}, [null], [[]], "1", 1, { toString: 1 }])),
    () => (holder[key] = other),
    () => (holder[otherKey] = other),
    () => (Array.isArray(holder) ? holder.splice(Number(key), 1) : delete holder[key]),
    () => Array.isArray(holder) && holder.push(holder[Number(key)]),
  ])();
  return JSON.stringify(root);
}

function mutateXml(text: string, random: Random, words: readonly string[]): string {
  const any = (pattern: RegExp): RegExpExecArray => random.pick([...text.matchAll(pattern)]);
  const replace = (match: RegExpExecArray, by: string): string =>
    text.slice(0, match.index) + by + text.slice(match.index + match[0].length);
  const attribute = any(/ ([\w-]+)="([^"]*)"/g);
  const element = any(/<(\w+)[^<>]*\/>|<(\w+)[^<>]*>(?=([^]*?<\/\2>))/g);
  const whole = element[0] + (element[3] ?? "");
  const value =
    Number.isNaN(Number(attribute[2])) || random.below(6) === 0 ? random.pick(words) : random.pick(NUMBERS);
  return random.pick([
    () => replace(attribute, ` ${attribute[1]}="${value}"`),
    () => replace(attribute, ` ${attribute[1]}="${value}"`),
    () => replace(attribute, ""),
    () => replace(any(/(?=\/?>)/g), random.below(2) ? attribute[0] : ` ${random.pick(KEYS)}="${value}"`),
    () => text.slice(0, element.index) + text.slice(element.index + whole.length),
    () => replace(any(/>/g), `>${whole}`),
  ])();
}

/** Keys that only JSON has, which an attribute of the same name may be taken for. */
const KEYS = [
  "layers",
  "objects",
  "properties",
  "tiles",
  "data",
  "chunks",
  "image",
  "text",
  "members",
  "editorsettings",
  "unknownElements",
  "imageAttributes",
  "tilewright-json",
];
