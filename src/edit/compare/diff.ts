import { quote } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { groupOf } from "../../core/layer-lineage.ts";
import type { MapObject } from "../../core/map-object.ts";
import type { Thing } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { checkMap, type TileMap } from "../../core/tile-map.ts";
import type { MapTileset } from "../../core/tileset-list.ts";
import { chunksOfAll, readChunk } from "../copy-cells.ts";
import { same } from "../same.ts";
import { OVERRIDES } from "../instances.ts";
import { differingKeys, nameOf, OVERRIDE, type Translation, type Values, valuesOf } from "../values.ts";
import {
  atKey,
  atLayer,
  atObject,
  CellRuns,
  type MapDifference,
  sentence,
  show,
  type Whereabouts,
  withinStack,
} from "./findings.ts";
import { Numbering } from "./numbering.ts";
import { objectsOf, Pairing, pairLayers, pairObjects, pairTilesets } from "./pairing.ts";
import { referenceValues, tileIdsOf, TilesetValues } from "./tileset-values.ts";
import { anyOf, inSameOrder } from "./versions.ts";

/**
 * Lists how one map differs from another, by tileset, layer, cell, object and property. Tiles are compared by tileset
 * and local id, so neither the format nor the numbering of gids makes a difference.
 *
 * In a sheet, a tile goes by its column and row. Unknown keys, attributes and elements are compared like any other
 * value, and so is whether an object overrides its template.
 *
 * @example for (const { message } of diffMaps(before, after)) console.log(message);
 */
export function diffMaps(before: TileMap, after: TileMap): MapDifference[] {
  return withinStack(checkMap(after).location, () => new Comparison(checkMap(before), after).found);
}

/** The layer that a difference says was added or removed. Its name may not tell it. */
export const wholeLayers = new WeakMap<MapDifference, Layer>();

class Comparison {
  readonly found: MapDifference[] = [];
  readonly #layers: Map<Layer, Layer>;
  readonly #objects: Map<MapObject, MapObject>;
  readonly #old: Translation;
  readonly #new: Translation;

  constructor(before: TileMap, after: TileMap) {
    const tilesets = pairTilesets(before, after);
    const sets = [
      ...before.tilesets.map((base) => ({ base, ours: tilesets.get(base) })),
      ...unpaired(after.tilesets, tilesets).map((ours) => ({ base: undefined, ours })),
    ];
    const plans = sets.map((versions) => ({ versions, tileset: anyOf(versions).tileset }));
    const { renumber } = new Numbering({ base: before, ours: after }, plans, "ours");
    // The two may have been made apart, so that their ids have nothing to do with each other.
    const layers = pairLayers(before, after);
    const { pairs } = new Pairing(
      before.allLayers().filter((layer) => !layers.has(layer)),
      unpaired(after.allLayers(), layers),
    ).all(({ type, name }) => [type, name]);
    this.#layers = new Map([...layers, ...pairs]);
    this.#objects = pairObjects(before, after);
    const ids = new Map(Array.from(this.#objects, ([a, b]) => [a.id, b.id]));
    this.#old = { gid: renumber.base!, objectId: (id) => ids.get(id) ?? id };
    this.#new = { gid: renumber.ours!, objectId: (id) => id };

    this.#compare({}, before, after);
    for (const { base, ours } of sets) this.#compareTilesets(base, ours);
    this.#compareOrder({}, before.layers, after.layers, this.#layers);
    for (const layer of before.allLayers()) this.#compareLayers(layer, this.#layers.get(layer));
    const added = new Set(unpaired(after.allLayers(), this.#layers));
    for (const layer of added) this.#noteLayer("added", layer);
    for (const object of objectsOf(before)) this.#compareObjects(object, this.#objects.get(object));
    for (const object of unpaired(objectsOf(after), this.#objects))
      if (!added.has(object.layer!)) this.#note("added", atObject(object), `added, ${describe(object)}`);
  }

  #compareTilesets(before: MapTileset | undefined, after: MapTileset | undefined): void {
    const where = { tileset: (after ?? before)!.tileset.name };
    if (!before || !after) return this.#note(before ? "removed" : "added", where);
    this.#compareValues(where, referenceValues(before), referenceValues(after));
    if ([before, after].some(({ tileset }) => tileset.ownFile?.state === "missing")) return;
    const [a, b] = [new TilesetValues(before.tileset, after.tileset), new TilesetValues(after.tileset)];
    this.#compareValues(where, a.own, b.own);
    for (const id of tileIdsOf(a, b)) {
      const [first, second] = [a.tile(id), b.tile(id)];
      const tile = id < 0 ? -1 - id : id;
      if (first && second) this.#compareValues({ ...where, tile }, first, second);
      else this.#note(first ? "removed" : "added", { ...where, tile });
    }
  }

  #noteLayer(type: "added" | "removed", layer: Layer): void {
    this.#note(type, atLayer(layer), `${type}, ${contentsOf(layer)}`);
    wholeLayers.set(this.found.at(-1)!, layer);
  }

  #compareLayers(a: Layer, b: Layer | undefined): void {
    if (!b) return this.#noteLayer("removed", a);
    const where = atLayer(b);
    this.#compare(where, a, b);
    const group = groupOf(a);
    if (group ? this.#layers.get(group) !== b.parent : groupOf(b))
      this.#note(
        "changed",
        { ...where, field: "parent" },
        `moved out of ${group ? quote(atLayer(group).layer) : "the top level"}`,
      );
    if (a.type === "group" && b.type === "group") this.#compareOrder(where, a.layers, b.layers, this.#layers);
    if (a.type === "object" && b.type === "object")
      this.#compareOrder(where, a.objects, b.objects, this.#objects);
    if (a.type === "tile" && b.type === "tile") this.#compareCells(where, a, b);
  }

  #compareCells(where: Whereabouts, a: TileLayer, b: TileLayer): void {
    const fresh = (): Record<MapDifference["type"], CellRuns> => ({
      added: new CellRuns(),
      removed: new CellRuns(),
      changed: new CellRuns(),
    });
    const runs = { tiles: fresh(), data: fresh() };
    for (const chunk of chunksOfAll(a, b)) {
      const after = readChunk(b, chunk, this.#new.gid);
      readChunk(a, chunk, this.#old.gid).forEach((gid, index) => {
        if (gid !== after[index])
          runs.tiles[typeOf(gid !== 0, after[index] !== 0)].add(
            chunk.col + (index & 15),
            chunk.row + (index >> 4),
          );
      });
    }
    for (const { col, row } of [
      ...a.allData(),
      ...b.allData().filter((cell) => a.getData(cell.col, cell.row) === undefined),
    ]) {
      const [before, after] = [a.getData(col, row), b.getData(col, row)];
      if (!same(before, after)) runs.data[typeOf(before !== undefined, after !== undefined)].add(col, row);
    }
    for (const field of ["tiles", "data"] as const) {
      for (const type of ["changed", "added", "removed"] as const) {
        const cells = runs[field][type].finish();
        if (cells) this.#note(type, { ...where, field, cells });
      }
    }
  }

  #compareObjects(a: MapObject, b: MapObject | undefined): void {
    const layer = this.#layers.get(a.layer!);
    if (!b) return layer && this.#note("removed", atObject(a), `removed, ${describe(a)}`);
    this.#compare(atObject(b), a, b);
    if (layer !== b.layer)
      this.#note(
        "changed",
        { ...atObject(b), field: "parent" },
        `moved out of ${quote(atLayer(a.layer!).layer)}`,
      );
  }

  #compareOrder<T>(where: Whereabouts, a: readonly T[], b: readonly T[], pairs: ReadonlyMap<T, T>): void {
    if (
      !inSameOrder(
        a.map((item) => pairs.get(item)),
        b,
      )
    )
      this.#note("changed", { ...where, field: "order" }, "what it holds is in another order");
  }

  #compare(where: Whereabouts, a: Thing, b: Thing): void {
    this.#compareValues(where, valuesOf(a, this.#old), valuesOf(b, this.#new));
  }

  #compareValues(where: Whereabouts, a: Values, b: Values): void {
    const keys = differingKeys(a, b);
    for (const key of keys) {
      const isOverride = key.startsWith(OVERRIDE);
      // A new value, or a new template, says it all.
      if (isOverride && ["template", ...OVERRIDES[nameOf(key)]!.fields].some((field) => keys.includes(field)))
        continue;
      const [before, after] = [show(key, a.get(key)), show(key, b.get(key))];
      const type = isOverride ? "changed" : typeOf(a.get(key) !== undefined, b.get(key) !== undefined);
      const words = {
        added: `added, ${after}`,
        removed: `removed, was ${before}`,
        changed: before === after ? `changed within ${after}` : `${before} → ${after}`,
      };
      this.#note(type, atKey(where, key), words[type]);
    }
  }

  #note(type: MapDifference["type"], where: Whereabouts, words: string = type): void {
    this.found.push({ type, ...where, message: sentence(where, words) });
  }
}

function typeOf(was: boolean, is: boolean): MapDifference["type"] {
  return was ? (is ? "changed" : "removed") : "added";
}

function unpaired<T>(items: readonly T[], pairs: ReadonlyMap<T, T>): T[] {
  const paired = new Set(pairs.values());
  return items.filter((item) => !paired.has(item));
}

function contentsOf(layer: Layer): string {
  if (layer.type === "object") return `with ${layer.objects.length} objects`;
  if (layer.type === "tile")
    return `with ${[...layer.chunks.all()].reduce((sum, { count }) => sum + count, 0)} tiles`;
  return layer.type === "group" ? "a group" : "an image";
}

function describe({ name, className, shape, x, y }: MapObject): string {
  return `${className || shape}${name ? ` ${quote(name)}` : ""} at (${x}, ${y})`;
}
