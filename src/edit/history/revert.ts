import { isAmong } from "../../core/layer-lineage.ts";
import { detachLayer, insertLayer } from "../../core/layer-tree.ts";
import type { Mutation } from "../../core/mutation.ts";
import type { Properties, Property } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { setUnwatched } from "../values.ts";

/** A mutation that can be taken back from its report alone. Cells and properties need copies. */
export type Reversible = Exclude<Mutation, { type: "cells" | "property" }>;

/**
 * Puts back what a mutation replaced. That goes through the model and is reported in turn, which is what makes redo.
 * Changes that were no step may have shortened a list since, or turned a group inside out.
 */
export function revert(mutation: Reversible): void {
  switch (mutation.type) {
    case "field": {
      const { thing, field, before } = mutation;
      if (field in thing.defaults) Reflect.set(thing, field, before);
      else setUnwatched(thing, field, before);
      return;
    }
    case "cell-data":
      return mutation.thing.putData(mutation.col, mutation.row, mutation.before);
    case "layer": {
      const { thing: layer, before } = mutation;
      if (!before) return detachLayer(layer);
      const { parent, index } = before;
      if ("parent" in parent && isAmong(parent, [layer])) return;
      return insertLayer(
        parent,
        layer,
        Math.min(index, parent.layers.length - Number(layer.parent === parent)),
      );
    }
    case "object": {
      const { thing: object, before, after } = mutation;
      if (!before) return void after!.parent.removeObject(object);
      object.layer?.removeObject(object);
      return void before.parent.addObject(object, Math.min(before.index, before.parent.objectCount));
    }
    case "size":
      return mutation.thing.setSize(mutation.before.width, mutation.before.height);
    case "tilesets":
      return mutation.thing.ranges.replace(mutation.before);
    case "cut":
      return mutation.thing.recut(mutation.before, mutation.id, mutation.tile);
    case "memo":
      return setMemo(mutation.thing, mutation.memos, mutation.key, mutation.before);
  }
}

/** Gives a set of properties these very ones, in their order. */
export function restoreProperties(properties: Properties, own: ReadonlyMap<string, Property>): void {
  const wanted = [...own];
  let kept = 0;
  for (const [name, property] of Array.from(properties.own())) {
    if (name === wanted[kept]?.[0] && property === wanted[kept]![1]) kept++;
    else properties.delete(name);
  }
  for (const [name, property] of wanted.slice(kept)) properties.setTyped(name, property);
}

/** Sets what a tool remembers of a layer, in such a way that undo takes it back. */
export function setMemo<T>(layer: TileLayer, memos: Map<string, T>, key: string, after: T | undefined): void {
  layer.observers?.report({ type: "memo", thing: layer, memos, key, before: memos.get(key), after });
  if (after === undefined) memos.delete(key);
  else memos.set(key, after);
}
