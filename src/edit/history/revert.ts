// The way back from each kind of mutation. It goes through the model and is reported in turn, which is what makes redo.

import { isJson } from "../../core/json.ts";
import type { Region } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { Layer } from "../../core/layer.ts";
import { isAmong } from "../../core/layer-lineage.ts";
import { detachLayer, flattenLayers, insertLayer } from "../../core/layer-tree.ts";
import type { Mutation, Thing } from "../../core/mutation.ts";
import type { Property } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TilesetCut } from "../../core/tileset.ts";
import { countOutside, isWithin } from "../copy-cells.ts";
import { sameJson } from "../patch/patch.ts";
import { opposite } from "../patch/shifts.ts";
import { same } from "../same.ts";
import { sameValue, setUnwatched } from "../values.ts";
import { holdsParked } from "./rewind.ts";

/**
 * Puts one thing back as it was. With `isWary`, something outside the history has changed the map since, so it does
 * that only if the thing is still as it was left. Values count, and not identity, since a patch makes them anew.
 */
export type Revert = (isWary: boolean) => unknown;

/** What a revert returns to be tried once more after the rest: a redone crop comes before its cells are emptied. */
export const LATER: unique symbol = Symbol("later");

/** The mutations of some types. */
export type MutationOf<Type> = Extract<Mutation, { type: Type }>;

/** One that sets a single value. */
export type ValueMutation = MutationOf<"field" | "cell-data" | "memo">;

/** What the value that a mutation sets is now. */
export function valueNow(mutation: ValueMutation): unknown {
  if (mutation.type === "field") return Reflect.get(mutation.thing, mutation.field);
  return mutation.type === "memo"
    ? mutation.memos.get(mutation.key)
    : mutation.thing.getData(mutation.col, mutation.row);
}

/** Takes a value from `after` to what it was before a mutation. */
export function revertValue(mutation: ValueMutation, after: unknown, isWary: boolean): void {
  if (isWary && !(mutation.thing.observers && stillHolds(mutation, after))) return;
  const { before } = mutation;
  if (mutation.type === "cell-data") mutation.thing.putData(mutation.col, mutation.row, before);
  else if (mutation.type === "memo") setMemo(mutation.thing, mutation.memos, mutation.key, before);
  else if (mutation.field in mutation.thing.defaults) Reflect.set(mutation.thing, mutation.field, before);
  else setUnwatched(mutation.thing, mutation.field, before);
}

function stillHolds(mutation: ValueMutation, after: unknown): boolean {
  const now = valueNow(mutation);
  if (Object.is(now, after)) return true;
  if (mutation.type !== "field") return isJson(now) && isJson(after) && sameJson(now, after);
  // A save replaces this record, and it is still of the same file.
  if (mutation.field === "ownFile") return locationOf(now) === locationOf(after);
  return sameValue(mutation.field, now, after);
}

function locationOf(file: unknown): string | undefined {
  return (file as { location: string } | undefined)?.location;
}

type PropertyList = ReadonlyMap<string, Property>;

/** Takes something's properties from one list to an earlier one, key by key, and in the earlier one's order. */
export function revertProperties(
  thing: Thing,
  before: PropertyList,
  after: PropertyList,
  isWary: boolean,
): void {
  if (isWary && !thing.observers) return;
  const { properties } = thing;
  const now = new Map(properties.own());
  const wanted = [...new Set([...before.keys(), ...now.keys()])].flatMap((name) => {
    const isOwn = before.get(name) !== after.get(name) && same(now.get(name), after.get(name));
    const property = (isOwn || !isWary ? before : now).get(name);
    return property ? [[name, property] as const] : [];
  });
  let kept = 0;
  for (const [name, property] of now) {
    if (name === wanted[kept]?.[0] && property === wanted[kept]![1]) kept++;
    else properties.delete(name);
  }
  for (const [name, property] of wanted.slice(kept)) properties.setTyped(name, property);
}

/** The way back from a layer's coming, going or moving. It must be made before that happens. */
export function layerRevert({ thing: layer, before, after }: MutationOf<"layer">): Revert {
  const wasInMap = before?.parent.observers !== undefined;
  const held = wasInMap ? 0 : countHeld(layer);
  return (isWary) => {
    if (isWary) {
      const isAsLeft = after ? layer.map && layer.parent === after.parent : !layer.map;
      const canGo = wasInMap ? before.parent.observers : countHeld(layer) <= held && !holdsParked(layer);
      if (!isAsLeft || !canGo) return;
    }
    if (!before) return detachLayer(layer);
    // Changes that were no step may have shortened a list since, or turned a group inside out.
    const { parent, index } = before;
    if ("parent" in parent && isAmong(parent, [layer])) return;
    insertLayer(parent, layer, Math.min(index, parent.layers.length - Number(layer.parent === parent)));
  };
}

/** How many tiles, data, objects and layers a layer holds. A linked layer's tiles are its source's. */
function countHeld(top: Layer): number {
  let count = 0;
  for (const layer of flattenLayers([top])) {
    count += 1 + (layer.type === "object" ? layer.objectCount : 0);
    if (layer.type !== "tile") continue;
    count += layer.allData().length;
    for (const chunk of layer.link ? [] : layer.chunks.all()) count += chunk.count;
  }
  return count;
}

/** The same for an object. */
export function objectRevert({ thing: object, before, after }: MutationOf<"object">): Revert {
  const wasInMap = before?.parent.map !== undefined;
  return (isWary) => {
    if (isWary) {
      const isAsLeft = after ? after.parent.map && object.layer === after.parent : !object.layer?.map;
      if (!isAsLeft || (wasInMap ? !before.parent.map : holdsParked(object))) return;
    }
    if (!before) return void after!.parent.removeObject(object);
    object.layer?.removeObject(object);
    before.parent.addObject(object, Math.min(before.index, before.parent.objectCount));
  };
}

/** The layers that a keeper has painted. It paints them again after any resize, so their cells are nobody's work. */
export const repainted = new WeakSet<TileLayer>();

/** Gives a map the size that it had, unless that would cut off what others have put there. */
export function revertSize(
  { thing: map, before, after, shift }: MutationOf<"size">,
  isWary: boolean,
): unknown {
  const isCut = (layer: Layer): boolean =>
    layer.type === "tile" &&
    !repainted.has(layer) &&
    countBeyond(layer, before) > countBeyond(layer, unite(before, after));
  if (isWary && (!same(map.bounds, after) || map.allLayers().some(isCut))) return LATER;
  for (const layer of isWary ? map.allLayers() : []) {
    if (layer.type === "tile" && repainted.has(layer))
      layer.forEach((_, col, row) => isWithin(before, col, row) || layer.chunks.set(col, row, 0));
  }
  return map.setSize(before.width, before.height, shift && opposite(shift));
}

function unite(a: Region, b: Region): Region {
  return { ...a, width: Math.max(a.width, b.width), height: Math.max(a.height, b.height) };
}

function countBeyond(layer: TileLayer, bounds: Region): number {
  const data = layer.allData().filter(({ col, row }) => !isWithin(bounds, col, row));
  return data.length + (layer.link ? 0 : countOutside(layer, bounds));
}

/** Cuts a tileset as it was, in each respect that nobody has changed since. */
export function revertCut(
  { thing: tileset, before, after, id, tile }: MutationOf<"cut">,
  isWary: boolean,
): void {
  const { cut } = tileset;
  if (!isWary || cut === after) return tileset.recut(before, id, tile);
  const isAsLeft = (key: keyof TilesetCut): boolean =>
    key === "image" ? sameSheet(cut.image, after.image) : cut[key] === after[key];
  const keys = (Object.keys(cut) as (keyof TilesetCut)[]).filter((key) => before[key] !== after[key]);
  // A sheet's measures and a collection's don't mix.
  if (!cut.image !== !after.image || (!before.image !== !after.image && !keys.every(isAsLeft))) return;
  const taken = Object.fromEntries(keys.filter(isAsLeft).map((key) => [key, before[key]]));
  tileset.recut({ ...cut, ...taken }, id, tile);
}

function sameSheet(a: MapImage | undefined, b: MapImage | undefined): boolean {
  return sameValue("image", a, b) && a?.width === b?.width && a?.height === b?.height;
}

/** Sets what a tool remembers of a layer, in such a way that undo takes it back. */
export function setMemo<T>(layer: TileLayer, memos: Map<string, T>, key: string, after: T | undefined): void {
  layer.observers?.report({ type: "memo", thing: layer, memos, key, before: memos.get(key), after });
  if (after === undefined) memos.delete(key);
  else memos.set(key, after);
}
