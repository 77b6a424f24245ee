// Which layer, object or tileset of one version of a map is which of another.

import type { Point } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import { hashCells } from "../../core/layer-link.ts";
import { traitsOf } from "../../core/map-formats.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { atLayer } from "./findings.ts";

/** What two items must share to be paired. An item for which any part is undefined sits that round out. */
export type Likeness<T> = (item: T, isFirst: boolean) => readonly unknown[];

/** The pairs between two lists, found round by round among the items that are left. */
export class Pairing<T> {
  readonly pairs = new Map<T, T>();
  #first: readonly T[];
  #second: readonly T[];

  constructor(first: readonly T[], second: readonly T[]) {
    this.#first = first;
    this.#second = second;
  }

  /** Pairs those that are alike, in order. */
  all(...likenesses: Likeness<T>[]): this {
    for (const likeness of likenesses)
      this.round(likeness, (a, b) => a.map((item, index) => [item, b[index]]));
    return this;
  }

  /** Pairs those that are alike, if both lists have as many of them. Otherwise nobody knows which one went. */
  even(likeness: Likeness<T>): this {
    return this.round(likeness, (a, b) =>
      a.length === b.length ? a.map((item, index) => [item, b[index]]) : [],
    );
  }

  /** Pairs two that are alike, and like no other. */
  sole(likeness: Likeness<T>): this {
    return this.round(likeness, (a, b) => (a.length === 1 && b.length === 1 ? [[a[0]!, b[0]]] : []));
  }

  /** Lets `choose` make pairs within each set of items that are alike. */
  round(likeness: Likeness<T>, choose: (first: T[], second: T[]) => [T, T | undefined][]): this {
    if (this.#first.length === 0 || this.#second.length === 0) return this;
    const [first, second] = [this.#first, this.#second].map((items, index) => {
      const sets = new Map<string, T[]>();
      for (const item of items) {
        const parts = likeness(item, index === 0);
        const key = JSON.stringify(parts);
        if (!parts.includes(undefined) && !sets.get(key)?.push(item)) sets.set(key, [item]);
      }
      return sets;
    });
    for (const [key, items] of first!)
      for (const [item, other] of choose(items, second!.get(key) ?? []))
        if (other) this.pairs.set(item, other);
    const taken = new Set(this.pairs.values());
    this.#first = this.#first.filter((item) => !this.pairs.has(item));
    this.#second = this.#second.filter((item) => !taken.has(item));
    return this;
  }
}

/** Every object of a map, layer by layer. */
export function objectsOf(map: TileMap): MapObject[] {
  return map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
}

/** What tells a layer or object in a file that has no ids: its name, or with none, only what sort of thing it is. */
export function identityOf(item: Layer | MapObject): unknown[] {
  if ("gid" in item) return item.name ? [item.name] : ["", item.className, item.shape];
  // Layered JSON names a nameless layer by its position.
  const isNameless = traitsOf(item.map).numbersLayers && /^Layer \d+$/.test(item.name);
  return [isNameless ? "" : item.name, item.type];
}

/** The same, for one that has a name. */
export function byName(item: Layer | MapObject): unknown[] {
  const [name, ...rest] = identityOf(item);
  return [name || undefined, ...rest];
}

/** Pairs layers by id. Where a file has no ids it goes by name, and among namesakes by group and by cells. */
export function pairLayers(a: TileMap, b: TileMap): Map<Layer, Layer> {
  const [first, second] = [a.allLayers(), b.allLayers()];
  const pairing = new Pairing(first, second);
  if (a.layerIds.lasting && b.layerIds.lasting)
    return pairing.all(
      ({ type, id, name }) => [type, id, name],
      ({ type, id }) => [type, id],
    ).pairs;
  const { pairs } = pairing
    .sole(byName)
    .sole((layer) => [...byName(layer), atLayer(layer).layer])
    .even((layer) => [layer.type, layer.name, contentOf(layer)])
    .round(identityOf, pairByCells)
    .sole(byName);
  const nothingMoved =
    first.length === second.length && [...pairs].every(([one, other]) => one.name === other.name);
  return nothingMoved ? pairing.sole(({ type, name }) => [type, name]).pairs : pairs;
}

function contentOf(layer: Layer): unknown {
  if (layer.type === "tile") return hashCells(layer);
  if (layer.type === "image") return layer.image?.source ?? "";
  return layer.type === "group"
    ? layer.layers.map(({ name }) => name)
    : layer.objects.map(({ name, x, y }) => [name, x, y]);
}

/** Each pair of layers costs a pass over their cells. */
const MOST_NAMESAKES = 16;

/** Pairs tile layers that have most of their tiles in common, and with no third. */
function pairByCells(first: Layer[], second: Layer[]): [Layer, Layer][] {
  if (Math.max(first.length, second.length) > MOST_NAMESAKES) return [];
  const found = first.flatMap((a) =>
    second.filter((b) => resembles(a, b)).map((b): [Layer, Layer] => [a, b]),
  );
  return found.filter(([a, b]) => found.filter(([one, other]) => one === a || other === b).length === 1);
}

function resembles(a: Layer, b: Layer): boolean {
  if (a.type !== "tile" || b.type !== "tile") return false;
  let lead = 0;
  a.forEach((gid, col, row) => (lead += gid === b.get(col, row) ? 1 : -1));
  return lead > 0;
}

/** Pairs objects by id. Where a file has no ids it goes by name, and then by place: all of the first's `moved` alike. */
export function pairObjects(
  a: TileMap,
  b: TileMap,
  moved: Point = { x: 0, y: 0 },
): Map<MapObject, MapObject> {
  const pairing = new Pairing(objectsOf(a), objectsOf(b));
  // Tiled writes six digits.
  const looks: Likeness<MapObject> = (object, isFirst) => [
    ...identityOf(object),
    (object.x + (isFirst ? moved.x : 0)).toPrecision(6),
    (object.y + (isFirst ? moved.y : 0)).toPrecision(6),
  ];
  if (a.objectIds.lasting && b.objectIds.lasting)
    return pairing
      .sole(({ id }) => [id])
      .all(
        (object, isFirst) => [object.id, ...looks(object, isFirst)],
        ({ id }) => [id],
      ).pairs;
  return pairing
    .sole(byName)
    .even((object, isFirst) => [
      ...looks(object, isFirst),
      object.layer!.name,
      object.width,
      object.height,
      object.properties,
    ])
    .sole(looks)
    .sole(byName).pairs;
}

/** Signs that two tilesets are the same one, even if they were added apart. */
export const SAME_TILESET: Likeness<MapTileset>[] = [
  ({ tileset }) => [tileset.location],
  ({ tileset: { location, name, image, tileWidth, tileHeight } }) => [
    location ? undefined : name,
    image?.location ?? image?.source,
    tileWidth,
    tileHeight,
  ],
];

/** Pairs tilesets by their files, or failing that by name or image. */
export function pairTilesets(a: TileMap, b: TileMap): Map<MapTileset, MapTileset> {
  const fileName = ({ tileset }: MapTileset): string | undefined => tileset.location?.split("/").at(-1);
  return new Pairing(a.tilesets, b.tilesets)
    .all(...SAME_TILESET)
    .round(
      ({ tileset }) => [tileset.name],
      // One may have been embedded, or be in a copy of the project. Two files of two names are two tilesets.
      (first, second) =>
        first
          .map((entry, index): [MapTileset, MapTileset | undefined] => [entry, second[index]])
          .filter(
            ([one, other]) => other && new Set([fileName(one), fileName(other)].filter(Boolean)).size < 2,
          ),
    )
    .all(({ tileset }) => {
      const [image = tileset.image] = tileset.image
        ? []
        : Array.from(tileset.tiles.values(), (tile) => tile.image);
      return [tileset.image === undefined, image?.location ?? image?.source];
    })
    .sole(() => [traitsOf(a).hasOneSheet && traitsOf(b).hasOneSheet]).pairs;
}
