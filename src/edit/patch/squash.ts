import { badArgument, quote } from "../../core/errors.ts";
import type { Json } from "../../core/json.ts";
import { DEFAULT_LIMITS } from "../../core/limits.ts";
import {
  type CellArea,
  type Delta,
  emptyDelta,
  isAdded,
  isShifted,
  type ItemDelta,
  type Pair,
  type Patch,
  sameJson,
  type Slot,
  type TileName,
  type TilesetDelta,
  typeOfLayer,
  type ValueChanges,
} from "./patch.ts";
import { carrySlot, dropStill, takenIndexes } from "./places.ts";
import { readPatch } from "./read-patch.ts";
import { addShifts, moveListed } from "./shifts.ts";
import { squashAreas } from "./squash-cells.ts";
import { isCarried, keyChangesOf, keyInName } from "./tile-names.ts";
import { writePatch } from "./write-patch.ts";

/**
 * One patch that does what several do in turn. What a later one takes back is left out, so it grows with what has
 * changed and not with how often.
 *
 * @example progress = squashPatches([progress, patch]);
 */
export function squashPatches(patches: readonly Patch[]): Patch {
  if (!Array.isArray(patches))
    throw badArgument(`squashPatches takes a list of patches, not ${quote(patches)}.`);
  const deltas = patches.map((patch) => readPatch(patch, DEFAULT_LIMITS));
  const shifts = deltas.some(({ shift }) => isShifted(shift)) ? deltas : [];
  const staying = (["layers", "objects"] as const).map(
    (part) => [part, stayingIn(shifts.map((each) => each[part]))] as const,
  );
  const delta = composeAll(deltas);
  delta.tilesets = withoutReturns(delta.tilesets);
  const keys = keyChangesOf(delta.tilesets);
  for (const [layer, areas] of delta.cells) {
    const flat = squashAreas(areas, keys);
    if (flat.length > 0) delta.cells.set(layer, flat);
    else delta.cells.delete(layer);
  }
  for (const [key, { place, values }] of delta.objects) {
    const [before, after] = (values.get("gid") ?? []) as (TileName | null)[];
    if (isCarried(before ?? 0, after ?? 0, keys)) values.delete("gid");
    if (!place && values.size === 0) delta.objects.delete(key);
  }
  // What is not listed follows a shift, so what has come back to where it was must be.
  for (const [part, items] of isShifted(delta.shift) ? staying : [])
    for (const [key, item] of items)
      if (!delta[part].has(key) && (part === "objects" || typeOfLayer(key) === "image"))
        delta[part].set(key, item);
  return writePatch(delta);
}

/** The layers or objects that some deltas list and that are in the map before them all, each with no change. */
function stayingIn(lists: readonly Map<string, ItemDelta>[]): [string, ItemDelta][] {
  const first = new Map(lists.toReversed().flatMap((items) => [...items]));
  return [...first]
    .filter(([, item]) => !isAdded(item))
    .map(([key, { label }]) => [key, { label: label && [label[0], label[0]], values: new Map() }]);
}

/** In halves, since composing costs as much as both hold. */
function composeAll(deltas: readonly Delta[]): Delta {
  if (deltas.length < 2) return deltas[0] ?? emptyDelta();
  const half = deltas.length >> 1;
  return compose(composeAll(deltas.slice(0, half)), composeAll(deltas.slice(half)));
}

/** Areas of cells are only put one after another here. */
function compose(first: Delta, second: Delta): Delta {
  renameTiles(first, 1, second.tilesets);
  renameTiles(second, 0, first.tilesets);
  moveListed(first, second.shift);
  const data = join(first.data, second.data, composeValues);
  for (const [layer, cells] of data) if (cells.size === 0) data.delete(layer);
  return {
    size: first.size ?? second.size,
    tileSize: first.tileSize ?? second.tileSize,
    shift: addShifts(first.shift, second.shift),
    map: composeValues(first.map, second.map),
    tilesets: composeTilesets(first.tilesets, second.tilesets),
    layers: composeItems(first.layers, second.layers),
    objects: composeItems(first.objects, second.objects),
    cells: join(first.cells, second.cells, (a, b) => [...a, ...b]),
    data,
    labels: join(first.labels, second.labels, (label) => label),
  };
}

function join<T>(
  first: Map<string, T>,
  second: Map<string, T>,
  both: (a: T, b: T, key: string) => T,
): Map<string, T> {
  for (const [key, value] of second)
    first.set(key, first.has(key) ? both(first.get(key)!, value, key) : value);
  return first;
}

/** A gid stays until the end, since one name may mean two tiles. */
function composeValues(first: ValueChanges, second: ValueChanges): ValueChanges {
  const values = join(first, second, ends);
  for (const key of second.keys()) if (key !== "gid" && sameJson(...values.get(key)!)) values.delete(key);
  return values;
}

function ends<T>([before]: Pair<T>, [, after]: Pair<T>): Pair<T> {
  return [before, after];
}

function composeItems(first: Map<string, ItemDelta>, second: Map<string, ItemDelta>): Map<string, ItemDelta> {
  const [a, b] = [first, second].map((items) => [takenIndexes(items, 0), takenIndexes(items, 1)] as const);
  const bothMove = [a!, b!].every(([from, to]) => from.size + to.size > 0);
  const bare = (slot: Slot | null): Slot | null => slot && [slot[0], slot[1]];
  if (bothMove) {
    for (const [key, item] of first)
      if (item.place && !second.get(key)?.place)
        item.place = [item.place[0], item.place[1] && carrySlot(item.place[1], b![0], b![1])];
    for (const [key, item] of second)
      if (item.place && !first.get(key)?.place)
        item.place = [item.place[0] && carrySlot(item.place[0], a![1], a![0]), item.place[1]];
  }
  const items = join(first, second, (one, other) => ({
    place: one.place && other.place ? ends(one.place, other.place) : (one.place ?? other.place),
    label: one.label && other.label ? ends(one.label, other.label) : (one.label ?? other.label),
    values: composeValues(one.values, other.values),
  }));
  // The layer that one stood in front of may have moved in the other patch.
  if (bothMove) for (const item of items.values()) item.place &&= [bare(item.place[0]), bare(item.place[1])];
  dropStill(items);
  return items;
}

function composeTilesets(first: readonly TilesetDelta[], second: readonly TilesetDelta[]): TilesetDelta[] {
  const later = new Map(second.map((entry) => [entry.key[0], entry]));
  const joined = new Set<TilesetDelta>();
  const composed = first.map((entry): TilesetDelta => {
    const next = entry.key[1] === null ? undefined : later.get(entry.key[1]);
    if (!next) return entry;
    joined.add(next);
    const tiles = join(entry.tiles, next.tiles, composeValues);
    for (const [id, values] of tiles) if (values.size === 0) tiles.delete(id);
    return { key: ends(entry.key, next.key), values: composeValues(entry.values, next.values), tiles };
  });
  return [...composed, ...second.filter((entry) => !joined.has(entry))].filter(
    ({ key, values, tiles }) => key[0] !== key[1] || (key[0] !== null && values.size + tiles.size > 0),
  );
}

/** Leaves out each tileset that is removed and then added as it was. */
function withoutReturns(tilesets: readonly TilesetDelta[]): TilesetDelta[] {
  const sideOf = (values: ValueChanges, side: number): Json =>
    Object.fromEntries(Array.from(values, ([key, pair]) => [key, pair[side]]));
  const contentOf = ({ values, tiles }: TilesetDelta, side: number): Json => [
    sideOf(values, side),
    Object.fromEntries(Array.from(tiles, ([id, tile]) => [id, sideOf(tile, side)])),
  ];
  const added = new Map(tilesets.filter(({ key }) => key[0] === null).map((entry) => [entry.key[1], entry]));
  const returning = new Set(
    tilesets.flatMap((entry) => {
      const twin = entry.key[1] === null && added.get(entry.key[0]);
      return twin && sameJson(contentOf(entry, 0), contentOf(twin, 1)) ? [entry, twin] : [];
    }),
  );
  return tilesets.filter((entry) => !returning.has(entry));
}

/** Names the tiles on one side of a delta as they are named beyond the delta that lies on that side. */
function renameTiles({ cells, objects }: Delta, side: 0 | 1, beyond: readonly TilesetDelta[]): void {
  if (beyond.length === 0) return;
  const entries = new Map(beyond.map((entry) => [entry.key[1 - side], entry]));
  const rename = <T>(name: T): T => {
    const key = typeof name === "string" ? keyInName(name) : undefined;
    const entry = key === undefined ? undefined : entries.get(key);
    if (!entry || entry.key[side] === null) return name;
    const renamed = entry.key[side] + (name as string).slice(key!.length);
    const mayLack = entry.values.has("image") || [...entry.tiles.values()].some((tile) => tile.has("listed"));
    return (mayLack && !renamed.endsWith("?") ? `${renamed}?` : renamed) as T;
  };
  for (const [layer, areas] of cells)
    cells.set(
      layer,
      areas.map((area) => ({
        ...area,
        tokens: area.tokens.with(side, area.tokens[side].map(rename)) as unknown as CellArea["tokens"],
      })),
    );
  for (const { values } of objects.values()) {
    const gid = values.get("gid");
    if (gid) values.set("gid", side === 0 ? [rename(gid[0]), gid[1]] : [gid[0], rename(gid[1])]);
  }
}
