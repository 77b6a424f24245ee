// `Numbering` gives a tile one gid in all three versions, by its sheet's column and row. `Ground` carries each side's
// places through its resize. Under git, each version is read with the files of its own commit.

import { quote } from "../../core/errors.ts";
import type { Cell } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import { groupOf } from "../../core/layer-lineage.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { groundShift, shiftRowKey } from "../resize.ts";
import { type Values, valuesOf } from "../values.ts";
import { CellView, STILL } from "./cell-view.ts";
import { atLayer } from "./findings.ts";
import { Ground } from "./ground.ts";
import { mergeIds, type MergedIds, objectIdsFrom } from "./merge-ids.ts";
import type { Numbering, TilesetPlan } from "./numbering.ts";
import { byName, identityOf, type Likeness, objectsOf, Pairing, pairLayers, pairObjects } from "./pairing.ts";
import { type Referee, sameValues } from "./referee.ts";
import { findShift, isSameCell } from "./shift.ts";
import { recutTilesets } from "./tile-doubts.ts";
import { anyOf, type Editor, Lineup, mapVersions, otherThan, type Side, type Versions } from "./versions.ts";

/** A layer or object with its versions. */
export type Item = Versions<Layer | MapObject>;

/** A layer with its versions, or undefined for the map itself. */
export type Holder = Versions<Layer> | undefined;

/** Three versions of a map in the same terms: which layer, object, tile and place of one is which of the others. */
export class Alignment {
  readonly maps: Record<Side, TileMap>;
  readonly numbering: Numbering;
  readonly ground: Ground;
  readonly layers: Lineup<Layer>;
  readonly objects: Lineup<MapObject>;
  readonly layerIds: MergedIds<Layer>;
  readonly objectIds: MergedIds<MapObject>;
  readonly #recut: Record<Editor, Set<TilesetPlan>>;
  /** For each side: from the ids of its objects to the merged ones, once those are known. */
  readonly #objectIdOn: Versions<(id: number) => number> = {};

  /** Without `hasBase`, the base is blank: each side made the map by itself. */
  constructor(maps: Record<Side, TileMap>, numbering: Numbering, referee: Referee, hasBase: boolean) {
    const { base, ours, theirs } = maps;
    this.maps = maps;
    this.numbering = numbering;
    const both = <T>(of: (side: Editor) => T): Record<Editor, T> => ({
      ours: of("ours"),
      theirs: of("theirs"),
    });
    const layerPairs = both((side) => pairLayers(base, maps[side]));
    const objectPairs = both((side) => pairObjects(base, maps[side]));
    const views = (side: Editor, shifts?: Record<Side, Cell>): (readonly [CellView, CellView])[] =>
      [...layerPairs[side]]
        .filter(([layer]) => layer.type === "tile")
        .map(([a, b]) => [this.#view(a, "base", shifts?.base), this.#view(b, side, shifts?.[side])]);
    const found = both((side) =>
      hasBase
        ? findShift({ before: base, after: maps[side], layers: views(side), objects: objectPairs[side] })
        : STILL,
    );
    this.ground = new Ground(maps, found, referee, hasBase);
    this.#recut = both((side) => recutTilesets(numbering, side, views(side, this.ground.shifts)));

    // What both sides added is one thing if it is the very same, as by picking one commit, or if names are all there is to go by.
    const twins =
      <T extends Layer | MapObject>(
        haveIds: boolean,
        likeness: Likeness<T>,
        isTwin: (items: Versions<T>) => boolean,
      ) =>
      (a: T[], b: T[]): Map<T, T> => {
        const pairing = new Pairing(a, b);
        if (haveIds && !hasBase) pairing.sole((item) => [item.id, ...identityOf(item)]);
        if (!haveIds || !hasBase) pairing.sole(byName);
        return pairing.round(likeness, (first, second) =>
          first.map((item, index) => [
            item,
            second[index] && isTwin({ ours: item, theirs: second[index] }) ? second[index] : undefined,
          ]),
        ).pairs;
      };
    this.layers = new Lineup(
      this.each((map) => map.allLayers()),
      (side) => layerPairs[side],
      twins<Layer>(
        ours.layerIds.lasting && theirs.layerIds.lasting,
        (layer) => [layer.type, atLayer(layer).layer],
        (layers) => this.agree(layers, "ours", "theirs"),
      ),
    );
    const moves = both((side) => groundShift(maps[side], this.ground.shifts[side]));
    this.objects = new Lineup(
      this.each(objectsOf),
      (side) =>
        !found[side] || isSameCell(found[side], STILL)
          ? objectPairs[side]
          : pairObjects(base, maps[side], groundShift(base, found[side])),
      twins<MapObject>(
        ours.objectIds.lasting && theirs.objectIds.lasting,
        ({ name, className, x, y }, isOurs) => {
          const move = moves[isOurs ? "ours" : "theirs"];
          return [name, className, x + move.x, y + move.y];
        },
        (objects) =>
          this.agree(objects, "ours", "theirs") &&
          this.holderOn(objects, "ours") === this.holderOn(objects, "theirs"),
      ),
    );
    this.layerIds = mergeIds(
      this.layers.all,
      this.each((map) => map.layerIds),
    );
    this.objectIds = mergeIds(
      this.objects.all,
      this.each((map) => map.objectIds),
    );
    this.#objectIdOn = this.each((_map, side) => objectIdsFrom(side, this.objectIds));
  }

  /** The values of each version of something, with the gids, ids and places of the merged map. */
  valuesOf(things: Item | Record<Side, TileMap>): Versions<Values> {
    const versions = mapVersions<Layer | MapObject | TileMap, Values>(things, (thing, side) =>
      valuesOf(thing, {
        gid: this.numbering.renumber[side]!,
        objectId: this.#objectIdOn[side] ?? ((id) => id),
      }),
    );
    if (things === this.maps) return versions;
    this.ground.carry(anyOf(things as Item), versions);
    return mapVersions(versions, (values, side) => {
      const { row } = this.ground.shifts[side];
      return row === 0
        ? values
        : new Map(Array.from(values, ([key, value]) => [shiftRowKey(key, row), value]));
    });
  }

  /** The cells of one version of a tile layer, likewise. */
  cellsOf(layers: Item, side: Side): CellView {
    return this.#view(layers[side] as Layer | undefined, side, this.ground.shifts[side]);
  }

  /** Whether two sides' versions have the same values and cells. What a resize has cut off is no difference. */
  agree(items: Item, a: Side, b: Side): boolean {
    const values = this.valuesOf(items);
    if (!sameValues(values[a]!, values[b]!)) return false;
    const within = a === "base" ? this.ground.cropOf(b) : undefined;
    return !("chunks" in items[a]!) || this.cellsOf(items, a).equals(this.cellsOf(items, b), within);
  }

  /** Why a tile that a side has put somewhere may not be the one that it meant, if it may not. */
  doubtOfTile(gid: number, side: Editor): string | undefined {
    const other = otherThan(side);
    const entry = this.#recut[other].size > 0 ? this.numbering.entryOf(gid) : undefined;
    if (!entry || !this.#recut[other].has(entry)) return undefined;
    return `${other} changed how tileset ${quote(entry.tileset.name)} is cut, and it is not certain which tile ${side} meant`;
  }

  /** What holds a layer or object on one side. */
  holderOn(items: Item, side: Side): Holder {
    const item = items[side]!;
    const holder = "gid" in item ? item.layer : groupOf(item);
    return holder && this.layers.of(holder, side);
  }

  /** What the map, a group or an object layer holds on one side. */
  heldOn(home: Holder, side: Side): Item[] {
    const holder = home ? home[side] : this.maps[side];
    if (holder && "layers" in holder) return holder.layers.map((layer) => this.layers.of(layer, side));
    return holder?.type === "object" ? holder.objects.map((object) => this.objects.of(object, side)) : [];
  }

  each<T>(of: (map: TileMap, side: Side) => T): Record<Side, T> {
    return mapVersions(this.maps, of) as Record<Side, T>;
  }

  #view(layer: Layer | undefined, side: Side, shift?: Cell): CellView {
    return new CellView(layer as TileLayer | undefined, this.numbering.renumber[side]!, shift);
  }
}
