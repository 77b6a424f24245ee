// A label tells an object from another that has come to have its id. docs/patch-format.md specifies it.

import { ID_MASK } from "../../core/gid.ts";
import { groupBy } from "../../core/group-by.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Property } from "../../core/properties.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { ownerOf } from "../../core/tileset-list.ts";
import { objectsOf } from "../compare/pairing.ts";
import { PROPERTY } from "../values.ts";
import { isRemoved, type ItemDelta } from "./patch.ts";
import { Snapshot } from "./snapshot.ts";
import { shortName } from "./tile-names.ts";

const IID = "ldtk:iid";
/** Ends the label of an object whose name no other had. */
const UNIQUE = "!";

/** Gives the labels that objects have in a snapshot. */
export class Labeller {
  readonly #snapshot: Snapshot;
  #byName: Map<string, MapObject[]> | undefined;

  constructor(snapshot: Snapshot) {
    this.#snapshot = snapshot;
  }

  /** The label that a patch holds. Where ids follow from the order, it has the object's place. */
  labelOf(object: MapObject): string {
    const snapshot = this.#snapshot;
    if (snapshot.map.objectIds.lasting || this.#iidOf(object) !== undefined) return this.plain(object);
    const name = snapshot.fieldOf(object, "name");
    if (name === "") return this.placed(object);
    this.#byName ??= groupBy([...new Set([...objectsOf(snapshot.map), ...snapshot.moved])], (each) =>
      snapshot.fieldOf(each, "name"),
    );
    return this.placed(object) + (this.#byName.get(name)?.length === 1 ? UNIQUE : "");
  }

  /** LDtk's own id, or the name and class. */
  plain(object: MapObject, className: string = this.#snapshot.fieldOf(object, "className")): string {
    const iid = this.#iidOf(object);
    if (iid !== undefined) return shortName(iid, 1) + shortName(iid, 2).slice(-4);
    const hash = shortName(JSON.stringify([this.#snapshot.fieldOf(object, "name"), className]));
    return className ? `${hash}:${shortName(className)}` : hash;
  }

  /** The name, the class, which may be its tile's, and the place. */
  placed(object: MapObject): string {
    const snapshot = this.#snapshot;
    const [x, y] = (["x", "y"] as const).map((axis) => Math.round(snapshot.fieldOf(object, axis)));
    const gid = snapshot.fieldOf(object, "gid") & ID_MASK;
    const owner = gid === 0 ? undefined : ownerOf(snapshot.names.list, gid);
    const ofTile =
      owner && (snapshot.tileOf(owner.tileset, gid - owner.firstgid)?.get("className") as string);
    return `${this.plain(object, snapshot.fieldOf(object, "className") || (ofTile ?? ""))}@${x},${y}`;
  }

  #iidOf(object: MapObject): string | undefined {
    const kept = this.#snapshot.values.get(object);
    const property = kept ? kept.get(PROPERTY + IID) : new Map(object.properties.own()).get(IID);
    const iid = (property as Property | undefined)?.value;
    return typeof iid === "string" ? iid : undefined;
  }
}

/** An object that a patch changes or removes, and the one that has its id in the map. */
export type Sought = readonly [item: ItemDelta, byId: MapObject | undefined];

/** Finds the objects that a patch knew in a map where they may have other ids. No object is found twice. */
export class ObjectFinder {
  readonly #map: TileMap;
  readonly #isLive: boolean;
  readonly #taken = new Set<MapObject>();
  readonly #indexes = new Map<Spelling, Map<string, MapObject[]>>();
  #labeller: Labeller | undefined;

  /** `isLive` says that the patch was made on this very version of the map, where others may have moved things since. */
  constructor(map: TileMap, isLive: boolean) {
    this.#map = map;
    this.#isLive = isLive;
  }

  /** `onRenamed` hears of each object that is taken by its id alone. */
  find(sought: readonly Sought[], onRenamed: (object: MapObject) => void): Map<ItemDelta, MapObject> {
    const found = new Map<ItemDelta, MapObject>();
    // The surest signs come first, for all objects, so that a weaker one takes nobody else's.
    const pass = (pick: (label: string, ...sought: Sought) => MapObject | undefined, side: 0 | 1): void => {
      for (const [item, byId] of sought) {
        const label = item.label?.[side];
        const object = found.has(item)
          ? undefined
          : item.label?.[0]
            ? label && pick(label, item, byId)
            : byId;
        if (!object || this.#taken.has(object)) continue;
        this.#taken.add(object);
        found.set(item, object);
      }
    };
    const sameId = (label: string, _: ItemDelta, byId: MapObject | undefined): MapObject | undefined =>
      byId && this.#fits(byId, label) ? byId : undefined;
    const otherId = (label: string): MapObject | undefined => this.#search(label);
    pass(sameId, 0);
    pass(otherId, 0);
    // The patch may have been applied before.
    pass(sameId, 1);
    pass((label) => (label.endsWith(UNIQUE) ? this.#only("unplaced", unplaced(label)) : undefined), 0);
    pass((label, item, byId) => {
      if (!byId || !this.#goesById(label) || this.#taken.has(byId)) return undefined;
      const own = classIn(this.#spell("plain", byId));
      if (!item.label!.some((each) => each !== null && classIn(each) === own)) return undefined;
      // Of one that is removed, any change is reported.
      if (!isRemoved(item)) onRenamed(byId);
      return byId;
    }, 0);
    return found;
  }

  #goesById(label: string): boolean {
    return this.#map.objectIds.lasting && !isPlaced(label) && !isIid(label);
  }

  #fits(object: MapObject, label: string): boolean {
    if (!isPlaced(label)) return this.#spell("plain", object) === label;
    if (this.#isLive) return this.#spell("unplaced", object) === unplaced(label);
    return this.#spell("placed", object) === label.replace(UNIQUE, "");
  }

  #search(label: string): MapObject | undefined {
    if (!isPlaced(label)) return this.#goesById(label) ? undefined : this.#only("plain", label);
    // A peer's object that has gone is not its twin in the same place.
    if (this.#isLive) return undefined;
    const alike = this.#index("placed").get(label.replace(UNIQUE, "")) ?? [];
    while (this.#taken.has(alike.at(-1)!)) alike.pop();
    return alike.at(-1);
  }

  #only(spelling: Spelling, label: string): MapObject | undefined {
    const alike = this.#index(spelling).get(label);
    return alike?.length === 1 ? alike[0] : undefined;
  }

  /** Each list has the last object first. */
  #index(spelling: Spelling): Map<string, MapObject[]> {
    if (!this.#indexes.has(spelling))
      this.#indexes.set(
        spelling,
        groupBy(objectsOf(this.#map).toReversed(), (object) => this.#spell(spelling, object)),
      );
    return this.#indexes.get(spelling)!;
  }

  #spell(spelling: Spelling, object: MapObject): string {
    const labeller = (this.#labeller ??= new Labeller(new Snapshot(this.#map)));
    if (spelling === "plain") return labeller.plain(object);
    return spelling === "placed" ? labeller.placed(object) : unplaced(labeller.placed(object));
  }
}

type Spelling = "plain" | "placed" | "unplaced";

function isPlaced(label: string): boolean {
  return label.includes("@");
}

function unplaced(label: string): string {
  return label.split("@", 1)[0]!;
}

/** Whether a label is an LDtk entity's, which no other object can have. */
export function isIid(label: string): boolean {
  return label.split(":", 1)[0]!.length > 7;
}

function classIn(label: string): string | undefined {
  return label.split(":", 2)[1];
}
