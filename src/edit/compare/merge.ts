import { checkChoice, checkKeys } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import type { LayerParent } from "../../core/layer-tree.ts";
import { completeLayout } from "../../core/map-layout.ts";
import { MapObject, type ObjectTemplate } from "../../core/map-object.ts";
import type { Property } from "../../core/properties.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { checkMap, TileMap } from "../../core/tile-map.ts";
import { inherit } from "../instances.ts";
import { setMapSize } from "../resize.ts";
import { takeOrigin } from "../take-origin.ts";
import { assignValues, blankLayer, mapWith, OVERRIDE, PROPERTY, type Values } from "../values.ts";
import { Alignment, type Holder, type Item } from "./alignment.ts";
import { type MergeConflict, type Whereabouts, withinStack } from "./findings.ts";
import { positionKeysOf } from "./ground.ts";
import { GONE, mergeCells } from "./merge-cells.ts";
import { chooseHomes, whereIs } from "./merge-homes.ts";
import { settleLink } from "./merge-links.ts";
import { mergeTemplates } from "./merge-templates.ts";
import { TilesetMerge } from "./merge-tilesets.ts";
import { reportPassedNames } from "./name-doubts.ts";
import { referencesIn } from "./references.ts";
import { Referee } from "./referee.ts";
import { anyOf, EDITORS, mapVersions, otherThan, type Side, SIDES, type Versions } from "./versions.ts";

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
 * Each edit of either side is in the result, or is listed as a conflict. If the two had no common start, `base` is undefined.
 *
 * A tile is identified by its tileset and local id, or in a sheet by its column and row. A layer or object is
 * identified by its id. In a file with no ids it goes by its name, and among namesakes by what it holds or where it
 * stands.
 *
 * If both sides added things under the same id or `firstgid`, theirs are renumbered, and references and tiles follow.
 * The very same addition is there once. If one side resized the map, the other's cells, objects, images and comments
 * move along, and moves of different edges combine. {@link MergeConflict} lists what can't be merged.
 *
 * @example const { map, conflicts } = mergeMaps(base, ours, theirs);
 */
export function mergeMaps(
  base: TileMap | undefined,
  ours: TileMap,
  theirs: TileMap,
  options: MergeOptions = {},
): MergeResult {
  checkKeys("mergeMaps", options, ["prefer"]);
  const { prefer = "ours" } = options;
  checkChoice("a side", prefer, ["ours", "theirs"]);
  const referee = new Referee(prefer);
  const maps = {
    ours: checkMap(ours),
    theirs: checkMap(theirs),
    base: base === undefined ? new TileMap(completeLayout(ours)) : checkMap(base),
  };
  const map = withinStack(ours.location, () => new Merge(maps, referee, base !== undefined).build());
  return { map, conflicts: referee.conflicts };
}

class Merge {
  readonly #referee: Referee;
  readonly #hasBase: boolean;
  readonly #tilesets: TilesetMerge;
  readonly #templates: Map<string, ObjectTemplate>;
  readonly #alignment: Alignment;
  /** What the map, and each layer that stays, will hold. */
  readonly #held = new Map<Holder, Item[]>();
  /** The objects that go, by the ids that references to them have. */
  readonly #removed = new Map<number, Versions<MapObject>>();
  /** Those of them that one side has come to refer to. */
  readonly #missed = new Set<Item>();
  readonly #instances: MapObject[] = [];
  readonly #linked = new Map<TileLayer, Versions<TileLayer>>();

  constructor(maps: Record<Side, TileMap>, referee: Referee, hasBase: boolean) {
    this.#referee = referee;
    this.#hasBase = hasBase;
    this.#tilesets = new TilesetMerge(maps, referee);
    this.#templates = mergeTemplates(maps, referee);
    this.#alignment = new Alignment(maps, this.#tilesets.numbering, referee, hasBase);
    reportPassedNames(this.#alignment, referee);
    const homes = chooseHomes(this.#alignment, referee);
    for (const [item, home] of homes) if (!this.#held.get(home)?.push(item)) this.#held.set(home, [item]);
    for (const [objects, id] of this.#alignment.objectIds.ids)
      if (!homes.has(objects)) this.#removed.set(id, objects);
  }

  build(): TileMap {
    const alignment = this.#alignment;
    const { maps, ground, layerIds, objectIds } = alignment;
    const versions = alignment.valuesOf(maps);
    mapVersions(versions, (values) =>
      Object.entries(ground.size).map(([key, value]) => values.set(key, value)),
    );
    const map = mapWith(this.#mergeValues({}, this.#hasBase ? versions : { ...versions, base: undefined }));
    const { location, origin, format, style, customTypes } = maps.ours;
    Object.assign(map, {
      location,
      origin,
      format,
      style,
      customTypes,
    });

    this.#fill(map, map, undefined);
    Object.assign(map.layerIds, { next: layerIds.next, lasting: maps.ours.layerIds.lasting });
    Object.assign(map.objectIds, { next: objectIds.next, lasting: maps.ours.objectIds.lasting });
    if (map.bounds && SIDES.some((side) => ground.cropOf(side))) setMapSize(map, map.width, map.height);
    this.#tilesets.addTo(map);
    takeOrigin(map, maps.ours, maps.theirs);
    for (const object of this.#instances) inherit(object);
    for (const [layer, layers] of this.#linked) settleLink(layer, layers, alignment, this.#referee);
    for (const objects of this.#missed)
      this.#referee.clash(whereIs(objects), "one side removed it, and the other now refers to it");
    return map;
  }

  #fill(map: TileMap, parent: LayerParent, home: Holder): void {
    const alignment = this.#alignment;
    for (const layers of this.#contentsOf<Layer>(home)) {
      const layer = assignValues(blankLayer(anyOf(layers).type), this.#valuesOf(layers));
      map.layerIds.admitAs(layer, alignment.layerIds.ids.get(layers)!);
      if (layer.type === "group") this.#fill(map, layer, layers);
      else if (layer.type === "tile") {
        mergeCells(layers, layer, map.bounds, alignment, this.#referee);
        if (layer.link) this.#linked.set(layer, layers as Versions<TileLayer>);
      } else if (layer.type === "object") {
        for (const objects of this.#contentsOf<MapObject>(layers)) {
          const object = assignValues(new MapObject(), this.#valuesOf(objects));
          map.objectIds.admitAs(layer.addObject(object), alignment.objectIds.ids.get(objects)!);
          if (EDITORS.every((side) => !objects[side] || objects[side].template)) this.#instances.push(object);
        }
      }
      parent.addLayer(layer);
    }
  }

  #contentsOf<T extends Layer | MapObject>(home: Holder): Versions<T>[] {
    const lists = this.#alignment.each((_map, side) => this.#alignment.heldOn(home, side));
    return this.#referee.order(home ? whereIs(home) : {}, this.#held.get(home) ?? [], lists) as Versions<T>[];
  }

  /** The merged values of a layer or object. A place or a tile that can't be carried for certain is a conflict. */
  #valuesOf(items: Item): Values {
    const alignment = this.#alignment;
    const where = whereIs(items);
    const versions = alignment.valuesOf(items);
    const merged = this.#mergeValues(where, versions);
    const template = merged.get("template") as ObjectTemplate | undefined;
    if (template) merged.set("template", this.#templates.get(template.location));
    const position = positionKeysOf(anyOf(items)) ?? [];
    const gid = (template && !merged.get(`${OVERRIDE}gid`) ? 0 : (merged.get("gid") ?? 0)) as number;
    for (const side of EDITORS) {
      const isOwn = (key: string): boolean =>
        versions[side] !== undefined &&
        [versions.base, versions[otherThan(side)]].every(
          (values) => values?.get(key) !== versions[side]!.get(key),
        );
      const place = alignment.ground.doubtOfPoints(side);
      // What the other side removed did not move with its resize either.
      const isLeftBehind =
        items.base &&
        items[side] &&
        !items[otherThan(side)] &&
        (position.length > 0 || "chunks" in items.base);
      if (place && (position.some(isOwn) || isLeftBehind))
        this.#referee.clash({ ...where, field: "position" }, place);
      else if ("gid" in anyOf(items) && position.some(isOwn) && alignment.ground.cutsOff(merged, side))
        this.#referee.clash(
          { ...where, field: "position" },
          "placed by one side, and left beyond the map's edge by the other",
        );
      const tile = alignment.doubtOfTile(gid, side);
      if (tile && isOwn("gid")) this.#referee.clash({ ...where, field: "gid" }, tile);
    }
    if (!alignment.numbering.isGone(gid)) return merged;
    this.#referee.clash({ ...where, field: "gid" }, GONE);
    const others = EDITORS.map((side) => (versions[side]?.get("gid") ?? 0) as number);
    const other = others.find((each) => each !== 0 && !alignment.numbering.isGone(each));
    return other ? merged.set("gid", other) : merged.set("gid", 0).set("shape", "rectangle");
  }

  /** Merges values, and finds among them new references to objects that the other side removed. */
  #mergeValues(where: Whereabouts, versions: Versions<Values>): Values {
    const merged = this.#referee.values(where, versions);
    for (const [key, value] of this.#removed.size > 0 ? merged : []) {
      for (const id of key.startsWith(PROPERTY) ? new Set(referencesIn(value as Property)) : []) {
        const objects = this.#removed.get(id);
        const isKnownTo = (side: Side): boolean =>
          referencesIn(versions[side]?.get(key) as Property).includes(id);
        if (objects && !EDITORS.some((side) => !objects[side] && isKnownTo(side))) this.#missed.add(objects);
      }
    }
    return merged;
  }
}
