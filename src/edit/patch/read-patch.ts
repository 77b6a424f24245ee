// Checks a patch, which may come from anyone.

import * as v from "valibot";
import { COORDINATE_LIMIT } from "../../core/chunk-store.ts";
import { badArgument, type ErrorCode, quote, TilewrightError } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { type Limits, overLimit } from "../../core/limits.ts";
import { MOST_AREA_CELLS } from "./cell-areas.ts";
import {
  type CellArea,
  type CellToken,
  type Delta,
  emptyDelta,
  type ItemDelta,
  type Pair,
  PATCH_VERSION,
  type Slot,
  type TilesetDelta,
  typeOfLayer,
  type ValueChanges,
} from "./patch.ts";
import { MOST_SHIFT } from "./shifts.ts";
import type { ThingKind } from "./value-keys.ts";
import { anyRecord, tileName, tuple, valueSchema, whole } from "./value-schemas.ts";

type Path = readonly unknown[];

const LAYER = /^([togi]-?\d{1,16}(?:#\d{1,9})?)(?::([\w ~-]{0,7}))?$/;
const coordinate = whole(-COORDINATE_LIMIT, COORDINATE_LIMIT - 1);
const distance = whole(-MOST_SHIFT, MOST_SHIFT);
const side = whole(1, MOST_AREA_CELLS);
const index = whole(0, 2 ** 31);
const anyList = v.array(v.unknown(), "a list");
const anyPair = tuple("a value before and a value after", v.unknown(), v.unknown());
const name = v.nullable(v.string("text or null"));
const names = tuple("a name before and a name after", name, name);
const DATA = "a list of the data alone, or an empty one";
const cellData = v.pipe(v.array(v.unknown(), DATA), v.maxLength(1, DATA));
const oneTile = v.union([v.literal(0), tileName], 'a tile such as "village:3,1", or 0');

/** An error at a place in a patch. */
export function patchError(code: ErrorCode, reason: string, path: Path): TilewrightError {
  const steps = path.map((key) =>
    typeof key === "string" && /^[a-z]\w*$/i.test(key) ? `.${key}` : `[${quote(key)}]`,
  );
  return new TilewrightError(code, reason, { path: `patch${steps.join("")}` });
}

/** Checks a patch, and gives it in the form that the rest of the code works on. */
export function readPatch(patch: unknown, limits: Limits): Delta {
  if (typeof patch === "string")
    throw badArgument("A patch is an object, and this is text. Give it to JSON.parse first.");
  const { v: version, ...parts } = v.is(anyRecord, patch) ? patch : { v: undefined };
  if (typeof version !== "number")
    throw patchError(
      "unknown-format",
      v.is(anyRecord, patch)
        ? 'This is not a patch, since it has no version number in "v".'
        : `This is not a patch, which is an object with a version in "v", but ${quote(patch)}.`,
      [],
    );
  if (version !== PATCH_VERSION)
    throw patchError(
      "unsupported",
      `It is of version ${version}, and this Tilewright reads version ${PATCH_VERSION}.`,
      ["v"],
    );
  checkJson(patch, limits);
  return new PatchReader(limits).read(parts);
}

/** Refuses what is not JSON, or is so large or so deep that the rest of the reading might not end well. */
function checkJson(patch: unknown, limits: Limits): void {
  const path: unknown[] = [];
  let bytes = 0;
  const visit = (value: unknown): void => {
    bytes += 2 + (typeof value === "string" ? value.length : 0);
    if (bytes > limits.fileBytes)
      throw patchError("limit", `Its size is ${overLimit(limits, "fileBytes")}`, []);
    if (value === null || typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
      return;
    const isPlain = Array.isArray(value) || Object.prototype.toString.call(value) === "[object Object]";
    if (!isPlain)
      throw patchError("invalid", `A patch is plain JSON, which can't hold ${quote(value)}.`, path);
    // A level of a class is three of JSON.
    if (path.length > 3 * limits.depth + 16)
      throw patchError("limit", `Its depth is ${overLimit(limits, "depth")}`, path.slice(0, 6));
    for (const key of Array.isArray(value) ? value.keys() : Object.keys(value as object)) {
      path.push(key);
      if (typeof key === "string") bytes += key.length;
      visit((value as Record<string, unknown>)[key]);
      path.pop();
    }
  };
  visit(patch);
}

/** Gives the value itself, since valibot's copy would lack a key named `__proto__`. */
function check<T>(schema: v.GenericSchema<unknown, T> | v.GenericSchema<T>, value: unknown, path: Path): T {
  const { issues } = v.safeParse(schema, value, { abortEarly: true });
  if (!issues) return value as T;
  const [{ message, input, path: inner = [] }] = issues;
  const reason = input === undefined ? "This is missing." : `This must be ${message}, not ${quote(input)}.`;
  throw patchError("invalid", reason, [...path, ...inner.map(({ key }) => key)]);
}

function entriesOf(value: unknown, path: Path): [key: string, value: unknown, path: Path][] {
  return Object.entries(check(anyRecord, value, path)).map(([key, each]) => [key, each, [...path, key]]);
}

class PatchReader {
  readonly #delta = emptyDelta();
  readonly #limits: Limits;
  #cells = 0;

  constructor(limits: Limits) {
    this.#limits = limits;
  }

  read(parts: object): Delta {
    const delta = this.#delta;
    for (const [part, content, path] of entriesOf(parts, [])) {
      if (part === "size" || part === "tileSize")
        delta[part] = check(tuple("a width and a height", index, index), content, path) as Delta["size"];
      else if (part === "shift") {
        const [col, row] = check(tuple("columns and rows", distance, distance), content, path) as number[];
        delta.shift = { col: col!, row: row! };
      } else if (part === "map") delta.map = readValues("map", content, path);
      else if (part === "tilesets") delta.tilesets = readTilesets(content, path);
      else if (part === "layers")
        delta.layers = this.#byLayer(content, path, "togi", (item, at, key) => this.#item(item, at, key));
      else if (part === "cells")
        delta.cells = this.#byLayer(content, path, "t", (areas, at) => this.#areas(areas, at));
      else if (part === "data") delta.data = this.#byLayer(content, path, "t", readData);
      else if (part === "objects")
        for (const [key, item, at] of entriesOf(content, path)) {
          if (!/^-?\d{1,16}(?:#\d{1,9})?$/.test(key))
            throw patchError("invalid", "An object is listed by its id.", at);
          delta.objects.set(key, this.#item(item, at));
        }
      else throw patchError("invalid", "A patch has no such part.", path);
    }
    return delta;
  }

  #byLayer<T>(
    content: unknown,
    path: Path,
    types: string,
    read: (value: unknown, path: Path, key: string) => T,
  ): Map<string, T> {
    const found = new Map<string, T>();
    for (const [reference, value, at] of entriesOf(content, path)) {
      const key = this.#layer(reference, at, types);
      if (found.has(key)) throw patchError("invalid", "This layer is listed twice.", at);
      found.set(key, read(value, at, key));
    }
    return found;
  }

  /** Gives the key in a reference to a layer, and notes its label. `types` has a letter for each type that will do. */
  #layer(reference: unknown, path: Path, types: string): string {
    const [, key, label] = (typeof reference === "string" && LAYER.exec(reference)) || [];
    if (!key || !types.includes(key[0]!))
      throw patchError(
        "invalid",
        `This must name a layer, as "${types[0]}3:Name" does, not ${quote(reference)}.`,
        path,
      );
    if (label !== undefined) this.#delta.labels.set(key, label);
    return key;
  }

  /** A layer if it has a key, and otherwise an object. */
  #item(content: unknown, path: Path, layer?: string): ItemDelta {
    const { place, label, ...values } = check(anyRecord, content, path);
    const item: ItemDelta = {
      values: readValues(layer ? `${typeOfLayer(layer)} layer` : "object", values, path),
    };
    if (label !== undefined) item.label = check(names, label, [...path, "label"]) as ItemDelta["label"];
    if (place === undefined) return item;
    const slots = (check(anyPair, place, [...path, "place"]) as unknown[]).map((slot, which): Slot | null => {
      if (slot === null) return null;
      const at = [...path, "place", which];
      const [parent, position, behind] = check(anyList, slot, at);
      const home = layer && parent === "" ? "" : this.#layer(parent, [...at, 0], layer ? "g" : "o");
      const order = check(index, position, [...at, 1]);
      return behind === undefined ? [home, order] : [home, order, this.#layer(behind, [...at, 2], "togi")];
    });
    if (!slots[0] && !slots[1])
      throw patchError("invalid", "It must have a place before or after.", [...path, "place"]);
    return { ...item, place: [slots[0]!, slots[1]!] };
  }

  #areas(content: unknown, path: Path): CellArea[] {
    return check(anyList, content, path).map((entry, position) => {
      const at = [...path, position];
      const items = check(anyList, entry, at);
      if (items.length !== 4 && items.length !== 6)
        throw patchError(
          "invalid",
          "Cells are [col, row, before, after], or [col, row, width, height, before, after].",
          at,
        );
      const [col, row] = [0, 1].map((item) => check(coordinate, items[item], [...at, item])) as [
        number,
        number,
      ];
      const [width, height] = [2, 3].map((item) =>
        items.length === 4 ? 1 : check(side, items[item], [...at, item]),
      ) as [number, number];
      // As for a map's file: a thin strip takes a chunk for every 16 cells.
      this.#cells +=
        Math.max(width, height) > 256 ? Math.max(width, 16) * Math.max(height, 16) : width * height;
      if (this.#cells > this.#limits.cells)
        throw patchError("limit", `The number of cells is ${overLimit(this.#limits, "cells")}`, at);
      if (width * height > MOST_AREA_CELLS || Math.max(col + width, row + height) > COORDINATE_LIMIT)
        throw patchError("invalid", "An area has at most 2^20 cells, all within 2^29 of the origin.", at);
      const [before, after] = [items.length - 2, items.length - 1].map((item) =>
        items.length === 4
          ? [check(oneTile, items[item], [...at, item])]
          : readTokens(items[item], width * height, [...at, item]),
      );
      return { col, row, width, height, tokens: [before!, after!] };
    });
  }
}

function readTokens(content: unknown, cells: number, path: Path): CellToken[] {
  const tokens = Array.isArray(content) ? (content as unknown[]) : check(anyList, content, path);
  let [count, tiles] = [0, 0];
  const isWithin = (value: unknown, min: number, max: number): boolean =>
    Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
  for (const [position, token] of tokens.entries()) {
    if (typeof token === "string") tiles += Number(check(tileName, token, [...path, position]) === token);
    else if (
      Array.isArray(token) &&
      token.length === 2 &&
      isWithin(token[0], 1, count) &&
      isWithin(token[1], 1, cells)
    )
      count += (token[1] as number) - 1;
    else if (token !== null && !isWithin(token, 0, tiles))
      throw patchError(
        "invalid",
        "This must be a tile, the number of an earlier one, null, or a copy of earlier cells.",
        [...path, position],
      );
    count++;
  }
  if (count !== cells)
    throw patchError("invalid", `This list has ${count} cells, but its area has ${cells}.`, path);
  return tokens as CellToken[];
}

function readPair(schema: v.GenericSchema, content: unknown, path: Path): Pair<Json> {
  const pair = check(anyPair, content, path) as Pair<Json>;
  pair.forEach((value, which) => value === null || check(schema, value, [...path, which]));
  return pair;
}

function readValues(kind: ThingKind, content: unknown, path: Path): ValueChanges {
  return new Map(
    entriesOf(content, path).map(([key, pair, at]) => {
      const schema = valueSchema(kind, key);
      if (!schema) throw patchError("invalid", `No ${kind} has such a value.`, at);
      return [key, readPair(schema, pair, at)];
    }),
  );
}

function readData(content: unknown, path: Path): ValueChanges {
  return new Map(
    entriesOf(content, path).map(([cell, pair, at]) => {
      const numbers = cell.split(",").map(Number);
      if (numbers.length !== 2 || numbers.join() !== cell || !numbers.every((each) => v.is(coordinate, each)))
        throw patchError("invalid", 'Data is listed by its cell, as in "3,4".', at);
      return [cell, readPair(cellData, pair, at)];
    }),
  );
}

function readTilesets(content: unknown, path: Path): TilesetDelta[] {
  const taken = new Set<string>();
  return check(anyList, content, path).map((entry, position) => {
    const at = [...path, position];
    const { key: keys, tiles = {}, ...rest } = check(anyRecord, entry, at);
    const key = check(names, keys, [...at, "key"]) as TilesetDelta["key"];
    const sides = key.flatMap((each, which) => (each === null ? [] : `${which}${each}`));
    if (sides.length === 0 || sides.some((each) => taken.has(each) || !/^[\w ~-]{1,8}$/.test(each)))
      throw patchError(
        "invalid",
        "A tileset needs a key of its own before or after, of at most 7 plain characters.",
        [...at, "key"],
      );
    for (const each of sides) taken.add(each);
    const byId = entriesOf(tiles, [...at, "tiles"]).map(([id, values, where]): [string, ValueChanges] => {
      if (!/^(?:0|[1-9]\d{0,8})$/.test(id) || Number(id) >= 2 ** 28)
        throw patchError("invalid", "A tile is listed by its id.", where);
      return [id, readValues("tile", values, where)];
    });
    return { key, values: readValues("tileset", rest, at), tiles: new Map(byId) };
  });
}
