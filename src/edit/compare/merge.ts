import { checkChoice, checkKeys } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { groupOf } from "../../core/layer-lineage.ts";
import { hashCells } from "../../core/layer-link.ts";
import type { LayerParent } from "../../core/layer-tree.ts";
import { MapObject } from "../../core/map-object.ts";
import type { ObjectLayer } from "../../core/object-layer.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import {
  assignValues,
  blankLayer,
  differingKeys,
  mapWith,
  type Thing,
  type Values,
  valuesOf,
} from "../values.ts";
import { atLayer, atObject, type MergeConflict, type Whereabouts } from "./findings.ts";
import { mergeCells, sameCells } from "./merge-cells.ts";
import { mergeIds } from "./merge-ids.ts";
import { TilesetMerge } from "./merge-tilesets.ts";
import { type Likeness, objectsOf, pair, pairLayers, pairObjects } from "./pairing.ts";
import { countReferences } from "./references.ts";
import { Referee } from "./referee.ts";
import { anyOf, decide, Lineup, mapVersions, type Side, type Versions } from "./versions.ts";

/** How to merge. */
export interface MergeOptions {
  /** Whose value the merged map has where they conflict. Default: `ours`. */
  prefer?: "ours" | "theirs" | undefined;
}

/** What a merge comes to. */
export interface MergeResult {
  /** A new map, which is whole even if there are conflicts. It has the location and format of ours. */
  readonly map: TileMap;
  readonly conflicts: MergeConflict[];
}

/**
 * Merges two maps that were both made from a third, cell by cell and object by object. None of the three is changed.
 *
 * @example const { map, conflicts } = mergeMaps(base, ours, theirs);
 */
export function mergeMaps(
  base: TileMap,
  ours: TileMap,
  theirs: TileMap,
  options: MergeOptions = {},
): MergeResult {
  checkKeys("mergeMaps", options, ["prefer"]);
  const { prefer = "ours" } = options;
  checkChoice("a side", prefer, ["ours", "theirs"]);
  const referee = new Referee(prefer);
  const map = new Merge(
    { base: checkMap(base), ours: checkMap(ours), theirs: checkMap(theirs) },
    referee,
  ).build();
  return { map, conflicts: referee.conflicts };
}

/** A layer with its versions, or undefined for the map itself. */
type Holder = Versions<Layer> | undefined;

class Merge {
  readonly #maps: Record<Side, TileMap>;
  readonly #referee: Referee;
  readonly #tilesets: TilesetMerge;
  readonly #layers: Lineup<Layer>;
  readonly #objects: Lineup<MapObject>;
  /** For each side: from the ids of its objects to the merged ones. Empty until they are known. */
  readonly #objectIds = {
    base: new Map<number, number>(),
    ours: new Map<number, number>(),
    theirs: new Map<number, number>(),
  };
  /** What each layer or object that stays will be in. */
  readonly #homes = new Map<Versions<Layer | MapObject>, Holder>();

  constructor(maps: Record<Side, TileMap>, referee: Referee) {
    this.#maps = maps;
    this.#referee = referee;
    this.#tilesets = new TilesetMerge(maps, referee);
    // What both sides added, as by picking the same commit, is there once.
    const twins =
      <T extends Layer | MapObject>(likeness: Likeness<T>, alike: (versions: Versions<T>) => boolean) =>
      (a: T[], b: T[]): Map<T, T> =>
        new Map([...pair(a, b, likeness)].filter(([ours, theirs]) => alike({ ours, theirs })));
    this.#layers = new Lineup(
      this.#each((map) => map.allLayers()),
      (side) => pairLayers(maps.base, maps[side]),
      twins<Layer>(
        (layer) => [layer.type, atLayer(layer).layer],
        (layers) => this.#agree(layers, "ours", "theirs"),
      ),
    );
    this.#objects = new Lineup(
      this.#each(objectsOf),
      (side) => pairObjects(maps.base, maps[side]),
      twins<MapObject>(
        ({ name, className, x, y }) => [name, className, x, y],
        (objects) =>
          this.#agree(objects, "ours", "theirs") &&
          this.#homeOn(objects, "ours") === this.#homeOn(objects, "theirs"),
      ),
    );
  }

  build(): TileMap {
    const { ours } = this.#maps;
    const objectIds = mergeIds(
      this.#objects.all,
      this.#each((map) => map.objectIds),
    );
    const layerIds = mergeIds(
      this.#layers.all,
      this.#each((map) => map.layerIds),
    );
    for (const [objects, id] of objectIds.ids)
      mapVersions(objects, (object, side) => this.#objectIds[side].set(object.id, id));

    const map = mapWith(this.#values({}, this.#maps));
    Object.assign(map, {
      location: ours.location,
      format: ours.format,
      style: ours.style,
      customTypes: ours.customTypes,
    });
    this.#chooseHomes();
    const held = new Map<Holder, Versions<Layer | MapObject>[]>();
    for (const [item, home] of this.#homes) if (!held.get(home)?.push(item)) held.set(home, [item]);
    const contents = <T extends Layer | MapObject>(home: Holder): Versions<T>[] =>
      this.#referee.order(
        home ? atLayer(anyOf(home)) : {},
        held.get(home) ?? [],
        this.#each((_map, side) => this.#heldOn(home, side)),
      ) as Versions<T>[];

    const linked: [TileLayer, Versions<TileLayer>][] = [];
    const fill = (parent: LayerParent, home: Holder): void => {
      for (const layers of contents<Layer>(home)) {
        const where = atLayer(anyOf(layers));
        const layer = assignValues(blankLayer(anyOf(layers).type), this.#values(where, layers));
        map.layerIds.admitAs(layer, layerIds.ids.get(layers)!);
        if (layer.type === "group") fill(layer, layers);
        else if (layer.type === "tile") {
          mergeCells(where, layers as Versions<TileLayer>, layer, {
            renumber: this.#tilesets.numbering.renumber,
            referee: this.#referee,
            bounds: map.bounds,
          });
          if (layer.link) linked.push([layer, layers as Versions<TileLayer>]);
        } else if (layer.type === "object") {
          for (const objects of contents<MapObject>(layers)) {
            const object = assignValues(new MapObject(), this.#values(atObject(anyOf(objects)), objects));
            map.objectIds.admitAs(layer.addObject(object), objectIds.ids.get(objects)!);
          }
        }
        parent.addLayer(layer);
      }
    };
    fill(map, undefined);
    map.layerIds.next = layerIds.next;
    map.objectIds.next = objectIds.next;
    this.#tilesets.addTo(map);
    for (const [layer, layers] of linked) this.#settleLink(layer, layers);
    this.#checkReferences(map, objectIds.ids);
    return map;
  }

  /** A merge of copies that nobody edited is itself no edit. Either way it is not one to be carried to the source. */
  #settleLink(layer: TileLayer, layers: Versions<TileLayer>): void {
    const { renumber } = this.#tilesets.numbering;
    const sides = (["ours", "theirs"] as const).filter((side) => layers[side]);
    const linking = sides.find((side) => layers[side]!.link) ?? "base";
    const painted = sides.some(
      (side) =>
        !layers[side]!.link &&
        layers.base &&
        !sameCells(layers, "base", side, renumber) &&
        !sameCells(layers, linking, side, renumber),
    );
    if (painted)
      this.#referee.clash(
        { ...atLayer(layer), field: "link" },
        "one side linked it and the other painted on it. The paint is in its copy, over which the source wins: unlink it to keep that",
      );
    const clean =
      !painted &&
      sides.map((side) => layers[side]!).every((each) => !each.link || each.link.hash === hashCells(each));
    layer.link = {
      ...layer.link!,
      hash: clean ? hashCells(layer) : layer.link!.hash,
      revision: layer.chunks.revision,
    };
  }

  /** Finds objects that one side removed, and the other has come to refer to. */
  #checkReferences(map: TileMap, ids: ReadonlyMap<Versions<MapObject>, number>): void {
    const removed = this.#objects.all.filter((objects) => objects.base && !this.#homes.has(objects));
    if (removed.length === 0) return;
    const [merged, before] = [countReferences(map), this.#each(countReferences)];
    for (const objects of removed) {
      const old = before[objects.ours ? "theirs" : "ours"].get(objects.base!.id) ?? 0;
      if ((merged.get(ids.get(objects) ?? objects.base!.id) ?? 0) > old)
        this.#referee.clash(atObject(objects.base!), "one side removed it, and the other now refers to it");
    }
  }

  /** Decides which layers and objects stay, and in what. */
  #chooseHomes(): void {
    const referee = this.#referee;
    const homes = this.#homes;
    const stay = <T extends Layer | MapObject>(items: Versions<T>, where: Whereabouts): void => {
      const each = mapVersions(items, (_item, side) => ({ home: this.#homeOn(items, side) }));
      const { base, ours = base, theirs = base } = each;
      const side =
        !ours || !theirs
          ? undefined
          : (decide({ base, ours, theirs }, (a, b) => (a && b ? a.home === b.home : a === b)) ??
            referee.clash({ ...where, field: "parent" }, "both sides moved it"));
      homes.set(items, (side ? { base, ours, theirs }[side]! : anyOf(each)).home);
    };
    const isChanged = (items: Versions<Layer | MapObject>, side: Side): boolean =>
      !this.#agree(items, "base", side) || this.#homeOn(items, "base") !== this.#homeOn(items, side);

    const revived = new Set<Holder>();
    for (const layers of this.#layers.all) {
      const where = atLayer(anyOf(layers));
      const objectsChanged = (side: Side): boolean =>
        anyOf(layers).type === "object" &&
        this.#heldOn(layers, side).some((objects) => !objects.base || isChanged(objects, side));
      if (!referee.keeps(where, layers, (side) => isChanged(layers, side) || objectsChanged(side))) continue;
      stay(layers, where);
      if (layers.base && !(layers.ours && layers.theirs)) revived.add(layers);
    }
    for (const objects of this.#objects.all) {
      const where = atObject(anyOf(objects));
      // An object that went only because its layer did comes back with it.
      const returns =
        (objects.ours ?? objects.theirs) &&
        revived.has(this.#homeOn(objects, objects.base ? "base" : objects.ours ? "ours" : "theirs"));
      if (returns || referee.keeps(where, objects, (side) => isChanged(objects, side))) stay(objects, where);
    }
    // This loop also visits the holders that it adds.
    for (const home of homes.values()) {
      if (!home || homes.has(home)) continue;
      referee.clash(
        atLayer(anyOf(home)),
        "one side removed it, but the other changed what it holds, so it is kept",
      );
      stay(home, atLayer(anyOf(home)));
    }
    for (const layers of this.#layers.all) {
      let home = homes.get(layers);
      for (let steps = this.#layers.all.length; home && home !== layers && steps > 0; steps--)
        home = homes.get(home);
      if (home !== layers) continue;
      referee.clash(
        { ...atLayer(anyOf(layers)), field: "parent" },
        "each side moved a group into the other, so it is at the top level",
      );
      homes.set(layers, undefined);
    }
  }

  #homeOn(items: Versions<Layer | MapObject>, side: Side): Holder {
    const item = items[side]!;
    const holder = item instanceof MapObject ? item.layer : groupOf(item);
    return holder && this.#layers.of(holder, side);
  }

  #heldOn(home: Holder, side: Side): Versions<Layer | MapObject>[] {
    const holder = home ? home[side] : this.#maps[side];
    if (holder && "layers" in holder) return holder.layers.map((layer) => this.#layers.of(layer, side));
    return (
      (holder as ObjectLayer | undefined)?.objects?.map((object) => this.#objects.of(object, side)) ?? []
    );
  }

  /** Whether two sides' versions have the same values and cells. */
  #agree(things: Versions<Layer | MapObject>, a: Side, b: Side): boolean {
    if (differingKeys(this.#valuesOn(things[a]!, a), this.#valuesOn(things[b]!, b)).length > 0) return false;
    return (
      !("chunks" in things[a]!) ||
      sameCells(things as Versions<TileLayer>, a, b, this.#tilesets.numbering.renumber)
    );
  }

  #values(where: Whereabouts, things: Versions<Thing>): Values {
    return this.#referee.values(
      where,
      mapVersions(things, (thing, side) => this.#valuesOn(thing, side)),
    );
  }

  #valuesOn(thing: Thing, side: Side): Values {
    const ids = this.#objectIds[side];
    return valuesOf(thing, {
      gid: this.#tilesets.numbering.renumber[side]!,
      objectId: (id) => ids.get(id) ?? id,
    });
  }

  #each<T>(of: (map: TileMap, side: Side) => T): Record<Side, T> {
    return mapVersions(this.#maps, of) as Record<Side, T>;
  }
}
