import type { Comment } from "../loose-json.ts";
import { numberOf } from "../scalars.ts";
import { type Fields, isFields } from "../source.ts";

// A comment is retained with its map or layer, under a key such as `comment beside data/3`. So it follows its layer
// through edits, drafts and other formats, and merges as any other key does.

const KEY = /^comment (above|beside|inside)(?: (.*))?$/s;

/** Adds a file's comments to the map or layer that holds each. A comment among cells goes with its row. */
export function attachComments(root: Fields, comments: readonly Comment[]): Fields {
  const width = Math.max(1, numberOf(root.mapWidth));
  for (const { text, path, side } of comments) {
    const layer: unknown =
      path[0] === "layers" && Array.isArray(root.layers) && root.layers[path[1] as number];
    const [owner, steps] = isFields(layer) ? [layer, path.slice(2)] : [root, [...path]];
    if (owner !== root && steps[0] === "data" && typeof steps[1] === "number")
      steps[1] = Math.floor(steps[1] / width);
    const key = `comment ${side}${steps.length > 0 ? ` ${steps.join("/")}` : ""}`;
    if (Array.isArray(owner[key])) owner[key].push(text);
    else owner[key] = [text];
  }
  return root;
}

/** Whether a retained key holds comments, and nothing that would be read as more than that. */
export function isComments(key: string, value: unknown): value is string[] {
  return KEY.test(key) && Array.isArray(value) && value.every(isComment);
}

function isComment(text: unknown): boolean {
  if (typeof text !== "string") return false;
  return text.startsWith("/*")
    ? text.length > 3 && text.indexOf("*/", 2) === text.length - 2
    : /^\/\/[^\r\n]*$/.test(text);
}

/** The comments of a map or layer that are still to be printed. A path is as in a key, and "" is the owner itself. */
export class Comments {
  readonly #left = new Map<string, string[]>();
  readonly #holders = new Set<string>();

  constructor(retained: Fields | undefined) {
    for (const [key, value] of Object.entries(retained ?? {})) {
      if (!isComments(key, value)) continue;
      const [, side, path = ""] = KEY.exec(key)!;
      this.#left.set(`${side} ${path}`, value);
      if (side === "inside") this.#holders.add(path);
      for (const { index } of path.slice(0, 1000).matchAll(/\//g)) this.#holders.add(path.slice(0, index));
    }
  }

  /** Whether there are any between the brackets of a value. */
  within(path: string): boolean {
    return this.#holders.has(path);
  }

  /** Those of one place. */
  take(side: Comment["side"], path: string): string[] {
    const key = `${side} ${path}`;
    const found = this.#left.get(key) ?? [];
    this.#left.delete(key);
    return found;
  }

  /** Those that are left, since their values are no longer written. */
  takeRest(): string[] {
    const rest = [...this.#left.values()].flat();
    this.#left.clear();
    return rest;
  }
}
