import type { ObjectLayer } from "../../core/object-layer.ts";
import { MapObject } from "../../core/map-object.ts";
import { objectsOf } from "../compare/pairing.ts";
import type { GidChanges } from "./compare-cells.ts";
import { compareValues } from "./compare-values.ts";
import { FIRST_PEER_ID, objectDirectory } from "./directory.ts";
import { Labeller } from "./object-labels.ts";
import { idOfKey, isShifted, type ItemDelta, type Pair, type Slot } from "./patch.ts";
import { dropStill } from "./places.ts";
import type { Snapshot } from "./snapshot.ts";
import { isCarried } from "./tile-names.ts";

/** Finds how the objects of two snapshots differ, looking only at those that may. */
export class ObjectComparison {
  readonly #snapshots: Pair<Snapshot>;
  /** By key: the object and its slot on each side, if it may have moved. */
  readonly #found = new Map<string, ({ object: MapObject; slot: Slot } | undefined)[]>();

  constructor(snapshots: Pair<Snapshot>) {
    this.#snapshots = snapshots;
  }

  /** Notes the objects of a layer that may have moved: with `isWhole` all, and otherwise those that were reported. */
  addLayer(key: string, layers: Pair<ObjectLayer | undefined>, isWhole: boolean): void {
    const [before] = this.#snapshots;
    if (!isWhole && !before.objects.has(layers[0]!)) return;
    const [first, second] = layers.map((layer, side) =>
      layer ? this.#snapshots[side]!.objectsOf(layer) : { list: [], length: 0 },
    );
    // A list that is still the same one has only been added to.
    let from = !isWhole && first!.list === second!.list ? first!.length : 0;
    let to = from;
    while (from < first!.length || to < second!.length) {
      const old = from < first!.length ? first!.list[from] : undefined;
      if (!isWhole && old === second!.list[to]) [from, to] = [from + 1, to + 1];
      else if (old && (isWhole || before.moved.has(old))) this.#note(0, old, [key, from++]);
      else this.#note(1, second!.list[to]!, [key, to++]);
    }
  }

  /** What has changed about each object. */
  finish({ keys, firstMoved }: GidChanges): Map<string, ItemDelta> {
    const snapshots = this.#snapshots;
    const [before, { map }] = snapshots;
    const pairs = new Map(
      Array.from(this.#found, ([key, [first, second]]) => [key, [first?.object, second?.object]]),
    );
    const touched = [...before.values.keys()].filter((thing) => thing instanceof MapObject);
    // An object that is not listed would follow a shift.
    const listsAll = isShifted(before.shift);
    const renamed =
      listsAll || firstMoved < Infinity ? objectsOf(map).filter(({ gid }) => listsAll || gid !== 0) : [];
    for (const object of [...touched, ...renamed]) {
      const key = objectDirectory(map).keyOf(object);
      if (object.layer?.map === map && !pairs.has(key)) pairs.set(key, [object, object]);
    }

    const items = new Map<string, ItemDelta>();
    const labellers = snapshots.map((snapshot) => new Labeller(snapshot));
    for (const [key, objects] of pairs) {
      const [old, now] = objects.map((object, side) => object && snapshots[side]!.valuesOf(object));
      const values = compareValues(snapshots, "object", [old, now]);
      const [first, second] = [old, now].map((each, side) =>
        snapshots[side]!.names.nameOf((each?.get("gid") as number | undefined) ?? 0),
      );
      if (!isCarried(first!, second!, keys)) values.set("gid", [first || null, second || null]);
      const [from, to] = this.#found.get(key) ?? [];
      const labelOn = (side: 0 | 1): string | null =>
        objects[side] ? labellers[side]!.labelOf(objects[side]) : null;
      items.set(key, {
        place: (from ?? to) && [from?.slot ?? null, to?.slot ?? null],
        // A peer's id is no other object's in any version of the map.
        label: idOfKey(key) < FIRST_PEER_ID ? [labelOn(0), labelOn(1)] : undefined,
        values,
      });
    }
    const all = listsAll ? new Map(items) : items;
    dropStill(items);
    return all;
  }

  #note(side: 0 | 1, object: MapObject, slot: Slot): void {
    const key = objectDirectory(this.#snapshots[side].map).keyOf(object);
    const sides = this.#found.get(key) ?? [];
    sides[side] = { object, slot };
    this.#found.set(key, sides);
  }
}
