import { groupBy } from "../../core/group-by.ts";
import { MapObject } from "../../core/map-object.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import { atLayer, atObject } from "../compare/findings.ts";
import { objectsOf } from "../compare/pairing.ts";
import { layerDirectory, objectDirectory } from "./directory.ts";
import { admitNewcomer } from "./newcomers.ts";
import { isIid, ObjectFinder, type Sought } from "./object-labels.ts";
import { idOfKey, isAdded, isRemoved, type ItemDelta, type Pair, type TileName } from "./patch.ts";
import type { Patching, TileLookup } from "./patching.ts";

/** No more objects of one name and place than this are compared with one that is added. */
const MOST_ALIKE = 64;

/** The objects of a patch in one map. They are found first, since any value may refer to one. */
export class ObjectPatching {
  /** The map's objects by the patch's keys. One that the map lacks is not listed. */
  readonly byKey = new Map<string, MapObject>();
  readonly #patching: Patching;
  /** Those that are added. */
  readonly #fresh = new Set<MapObject>();
  /** Those of them that have never been in the map, so that nothing need hear of their values. */
  readonly #made = new Set<MapObject>();
  #byPlace: Map<string, MapObject[]> | undefined;

  constructor(patching: Patching) {
    this.#patching = patching;
    const { map, delta } = patching;
    const directory = objectDirectory(map);
    const clashing: string[] = [];
    const inMap = (key: string): MapObject | undefined => {
      const object = directory.find(key);
      return object?.layer?.map === map ? object : undefined;
    };
    const sought = [...delta.objects].flatMap(([key, item]): Sought[] =>
      isAdded(item) ? [] : [[item, inMap(key)]],
    );
    const found = new ObjectFinder(map, patching.isLive).find(sought, (object) =>
      patching.report(
        atObject(object),
        "it has the id of the patch's object but another name, and is taken to be that one",
      ),
    );
    for (const [key, item] of delta.objects) {
      const known = directory.find(key);
      const present = inMap(key);
      let object: MapObject | undefined;
      if (!isAdded(item)) object = found.get(item);
      // The patch may have been applied before.
      else if (present) object = this.#isAddedAs(present, item) ? present : this.#findRenumbered(key, item);
      if (isAdded(item) && object) patching.repeat(atObject(object));
      else if (isAdded(item)) {
        // One that was in the map before comes back as itself, so that code which holds it goes on working.
        object = known && !known.layer?.map ? known : new MapObject();
        this.#fresh.add(object);
        if (object !== known) this.#made.add(object);
        if (present) clashing.push(key);
        else this.#admit(key, object, false);
      }
      if (object) this.byKey.set(key, object);
      else if (present && !isIid(item.label?.[0] ?? ""))
        patching.report(
          { object: idOfKey(key) },
          `the map's object with this id is not the one that the patch ${isRemoved(item) ? "removes" : "changes"}, so it is left as it is`,
        );
      else if (isRemoved(item)) patching.repeat({ object: idOfKey(key) });
      else
        patching.report({ object: idOfKey(key) }, "the map has no such object, so its changes are left out");
    }
    // Last, so that the new ids are none of the patch's own.
    for (const key of clashing) this.#admit(key, this.byKey.get(key)!, true);
    for (const [key, { id }] of this.byKey)
      if (id !== idOfKey(key)) patching.renumberObject(idOfKey(key), id);
  }

  /** Removes, moves, adds and changes them. */
  apply(tiles: TileLookup): void {
    const patching = this.#patching;
    const leaving: [MapObject, number][] = [];
    const coming: [MapObject, ObjectLayer, number][] = [];
    const changes: [string, MapObject, Map<string, unknown>][] = [];
    for (const [key, object] of this.byKey) {
      const item = patching.delta.objects.get(key)!;
      const [from, to] = item.place ?? [];
      const [oldTile = 0, tile = 0] = ((item.values.get("gid") ?? []) as Pair<TileName | null>).map(
        (name) => name ?? 0,
      );
      const isFresh = this.#fresh.has(object);
      const hasOldTile = isFresh || !item.values.has("gid") || object.gid === tiles.before(oldTile);
      if (patching.exact && from && layerDirectory(patching.map).keyOf(object.layer!) !== from[0])
        patching.report({ ...atObject(object), field: "parent" }, "the map has moved it to another layer");
      if (isRemoved(item)) {
        const isAsKnown = hasOldTile && patching.differing(object, "object", item.values, 0).length === 0;
        if (isAsKnown || patching.clash(atObject(object), "the patch removes it, and the map has changed it"))
          leaving.push([object, from![1]]);
        continue;
      }
      const layer = to && (patching.layers.get(to[0]) as ObjectLayer | undefined);
      if (layer) coming.push([object, layer, to[1]]);
      if (layer && !isFresh) leaving.push([object, from?.[1] ?? to[1]]);
      if (isFresh && !layer) continue;

      const where = (): object => (isFresh ? { ...atLayer(layer!), object: object.id } : atObject(object));
      const values = patching.at(["objects", key], () =>
        isFresh
          ? patching.initial(object, "object", item.values)
          : patching.accepted(object, "object", item.values, where),
      );
      const gid = tiles.after(tile);
      if (!hasOldTile && object.gid === gid) patching.repeat({ ...where(), field: "gid" });
      if (gid === undefined) patching.report({ ...where(), field: "gid" }, `the map has no tile "${tile}"`);
      else if (
        item.values.has("gid") &&
        (hasOldTile || object.gid === gid || patching.clash({ ...where(), field: "gid" }))
      )
        values.set("gid", gid);
      changes.push([key, object, values]);
    }

    // The last first, so that the others stay where they are in their lists.
    for (const [object] of leaving.toSorted((a, b) => b[1] - a[1])) object.layer?.removeObject(object);
    for (const [key, object, values] of changes)
      if (this.#made.has(object)) patching.at(["objects", key], () => patching.assign(object, values));
    for (const [object, layer, index] of coming.toSorted((a, b) => a[2] - b[2]))
      layer.addObject(object, Math.min(index, layer.objectCount - Number(object.layer === layer)));
    for (const [key, object, values] of changes)
      if (!this.#made.has(object)) patching.at(["objects", key], () => patching.assign(object, values));
  }

  #admit(key: string, object: MapObject, isTaken: boolean): void {
    const { map } = this.#patching;
    if (!admitNewcomer(map.objectIds, objectDirectory(map), object, key, isTaken))
      this.#patching.report(
        { object: object.id },
        `the map has another object with the id ${idOfKey(key)}, so this one has a new id`,
      );
  }

  #isAddedAs(object: MapObject, { values }: ItemDelta): boolean {
    const patching = this.#patching;
    const all = new Map(
      [...patching.initial(object, "object", new Map())].map(([key]) => [
        key,
        values.get(key) ?? ([null, null] as const),
      ]),
    );
    // What a reference leads to is not known until all the objects are.
    const compared = [...all, ...values].filter(
      ([key]) => !JSON.stringify(values.get(key) ?? "").includes('"type":"object"'),
    );
    return (
      !object.gid === !values.has("gid") &&
      patching.differing(object, "object", new Map(compared), 1).length === 0
    );
  }

  /** The object that an earlier application of the patch added with a new id, since its own was taken. */
  #findRenumbered(key: string, item: ItemDelta): MapObject | undefined {
    const { map, delta } = this.#patching;
    const directory = objectDirectory(map);
    this.#byPlace ??= groupBy(
      objectsOf(map).filter((object) => !delta.objects.has(directory.keyOf(object))),
      ({ x, y, name }) => [x, y, name].join(),
    );
    const [x, y, name] = ["x", "y", "name"].map(
      (field) => item.values.get(field)?.[1] as string | number | null,
    );
    const alike = this.#byPlace.get([x ?? 0, y ?? 0, name].join()) ?? [];
    const index = alike
      .slice(0, MOST_ALIKE)
      .findIndex((each) => each.id > idOfKey(key) && this.#isAddedAs(each, item));
    const [object] = index < 0 ? [] : alike.splice(index, 1);
    if (object)
      this.#patching.report(
        atObject(object),
        `the map has another object with the id ${idOfKey(key)}, and this one is taken to be the patch's`,
      );
    return object;
  }
}
