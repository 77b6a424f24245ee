import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { chunkRegion, gridKey } from "../../core/chunk-store.ts";
import { derive, isDeriving } from "../../core/derived.ts";
import { type Region, uniteRegions } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import { flattenLayers } from "../../core/layer-tree.ts";
import type { Mutation, Thing } from "../../core/mutation.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { isCover } from "../../grid/stacks/covers.ts";
import { autoLayersOf } from "./apply-rules.ts";
import type { AutoLayer, Setting } from "./auto-layer.ts";
import { hasRules } from "./read-rules.ts";

/** Notes what changes in one map, and paints what that reaches. */
export class Follower {
  readonly map: TileMap;
  readonly #settingOf: () => Setting;
  /** Undefined when all must be painted afresh. */
  #layers: AutoLayer[] | undefined;
  /** The chunks that have been edited, as they were. */
  readonly #touched = new Map<TileLayer, Map<number, { region: Region; before: Uint32Array }>>();
  #changed: { readonly layer: TileLayer | undefined; readonly region: Region }[] = [];

  constructor(map: TileMap, settingOf: () => Setting) {
    this.map = map;
    this.#settingOf = settingOf;
  }

  /** Says whether a mutation gives it work. */
  hear(mutation: Mutation): boolean {
    if (isDeriving()) return false;
    if (!this.#layers || this.#upsets(mutation, this.#layers)) {
      this.#layers = undefined;
      return true;
    }
    if (mutation.type !== "cells") return false;
    const { thing, x, y } = mutation;
    if (!this.#layers.some(({ source, blocker }) => thing === source || isPartOf(thing, blocker)))
      return false;
    if (!this.#touched.has(thing)) this.#touched.set(thing, new Map());
    const [chunks, region] = [this.#touched.get(thing)!, chunkRegion(mutation)];
    if (!chunks.has(gridKey(x, y))) chunks.set(gridKey(x, y), { region, before: thing.read(region) });
    return true;
  }

  /** The regions of its cells whose values have changed since it was last asked. */
  takeChanges(): Region[] {
    const regions: Region[] = this.#layers
      ? []
      : [this.map.bounds ?? { col: 0, row: 0, width: 0, height: 0 }];
    for (const [layer, chunks] of this.#touched) {
      for (const { region, before } of chunks.values()) {
        const after = layer.read(region);
        let box: Region | undefined;
        for (let i = 0; i < CHUNK_CELLS; i++)
          if (after[i] !== before[i])
            box = uniteRegions(box, {
              col: region.col + (i & 15),
              row: region.row + (i >> 4),
              width: 1,
              height: 1,
            });
        if (!box) continue;
        regions.push(box);
        this.#changed.push({ layer, region: box });
      }
    }
    this.#touched.clear();
    return regions;
  }

  /** Notes that values have changed in a region beyond its map. */
  noteBeyond(region: Region): void {
    this.#changed.push({ layer: undefined, region });
  }

  /** Paints what the changes that were taken or noted can reach. */
  paint(): void {
    const [known, changed] = [this.#layers, this.#changed];
    if (known && changed.length === 0) return;
    // If this fails, the next change starts afresh.
    [this.#layers, this.#changed] = [undefined, []];
    const layers = known ?? autoLayersOf(this.map, this.#settingOf());
    for (const auto of known ?? []) {
      for (const { layer, region } of changed) {
        if (!layer || layer === auto.source) auto.revise(region);
        else if (isPartOf(layer, auto.blocker))
          auto.revise(scaled(region, auto.rules.grid / auto.rules.blocker![1]));
      }
    }
    const writes = layers.map((layer) => layer.plan());
    derive(this.map, () => writes.forEach((write) => write()));
    this.#layers = layers;
  }

  /** Whether a mutation changes the rules or their layers, or writes over what they painted. */
  #upsets(mutation: Mutation, layers: readonly AutoLayer[]): boolean {
    const isArt = (thing: Thing | undefined): boolean => layers.some(({ art }) => isPartOf(thing, art));
    switch (mutation.type) {
      case "size":
        return true;
      case "cells":
        return isArt(mutation.thing) && !isCover(mutation.thing);
      case "property":
        return (
          mutation.name.startsWith("ldtk:") ||
          (mutation.thing === this.map && layers.some(({ rules }) => rules.biomeField === mutation.name))
        );
      case "layer":
        return (
          isArt(mutation.thing) ||
          isArt(mutation.after?.parent) ||
          flattenLayers([mutation.thing]).some(hasRules) ||
          layers.some(({ source, blocker }) => source === mutation.thing || isPartOf(mutation.thing, blocker))
        );
      default:
        return false;
    }
  }
}

function isPartOf(thing: Thing | undefined, layer: Layer | undefined): boolean {
  return !!thing && !!layer && (thing === layer || ("parent" in thing && thing.parent === layer));
}

/** LDtk pairs the cells of a blocker with the rules' by column and row, whatever their sizes. */
function scaled({ col, row, width, height }: Region, by: number): Region {
  return { col: col * by, row: row * by, width: width * by, height: height * by };
}
