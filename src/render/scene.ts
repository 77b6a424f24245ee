import { badArgument, quote } from "../core/errors.ts";
import type { ImageLayer } from "../core/image-layer.ts";
import type { BlendMode, Layer, LayerRole } from "../core/layer.ts";
import { effectiveRole } from "../core/layer-lineage.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { MapTileset } from "../core/tileset-list.ts";
import type { Grid } from "../grid/grid.ts";
import { gridOf } from "../grid/grid-of.ts";
import { type Coloring, coloringOf } from "./coloring.ts";
import { LayerReach } from "./layer-reach.ts";
import { ArtTable } from "./tile-art.ts";

/** What a layer gets from itself and the groups round it. */
interface LayerLook {
  readonly opacity: number;
  readonly coloring: Coloring | undefined;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly parallaxX: number;
  readonly parallaxY: number;
  /** Whether its parallax also scales it, as in LDtk. */
  readonly scales?: boolean | undefined;
  readonly ysort: boolean | undefined;
}

/** A visible layer, with its groups' settings folded in. */
export interface SceneEntry<L = TileLayer | ObjectLayer | ImageLayer> extends LayerLook {
  readonly layer: L;
  /** Its index among all the map's layers, hidden ones and groups included. */
  readonly position: number;
  readonly role: LayerRole | undefined;
  readonly elevation: number;
  readonly blendMode: BlendMode;
}

/** Whether a layer is drawn as its art is, with no fading or colouring, so that it can be cached as one with others. */
export function isPlain({ opacity, coloring }: SceneEntry): boolean {
  return opacity === 1 && !coloring;
}

/** Whether an entry is of a tile layer. */
export function isTiles(entry: SceneEntry): entry is SceneEntry<TileLayer> {
  return entry.layer.type === "tile";
}

/** The positions that a layer takes: its own, and for a group those of all that it holds. */
export interface Extent {
  readonly first: number;
  last: number;
}

const PLAIN: LayerLook = {
  opacity: 1,
  coloring: undefined,
  offsetX: 0,
  offsetY: 0,
  parallaxX: 1,
  parallaxY: 1,
  ysort: undefined,
};
const scenes = new WeakMap<TileMap, Scene>();

/** What there is to draw of a map, and in which order. Every renderer shares one for each map. */
export class Scene {
  readonly map: TileMap;
  readonly grid: Grid;
  /** Back to front. The list is replaced when any layer changes. */
  entries: readonly SceneEntry[] = [];
  /** The positions of the overhead layers that are not sorted, hidden ones too, so that hiding one moves no actor. */
  overheads: readonly number[] = [];
  /** How many positions there are. */
  layerCount = 0;
  art: ArtTable;
  /** Rises with any change to a tileset, its tiles' properties included. */
  tileDataRevision = 0;
  #extents = new Map<Layer | string, Extent>();
  #reaches = new WeakMap<TileLayer, LayerReach>();
  #mapRevision = 0;
  #tilesets: readonly MapTileset[] | undefined;
  #tilesetRevision = 0;

  private constructor(map: TileMap) {
    this.map = map;
    this.grid = gridOf(map);
    this.art = new ArtTable(map);
  }

  /** The scene of a map, brought up to date. */
  static of(map: TileMap): Scene {
    let scene = scenes.get(map);
    if (scene?.grid !== gridOf(map)) scenes.set(map, (scene = new Scene(map)));
    scene.#update();
    return scene;
  }

  reachOf(layer: TileLayer): LayerReach {
    let reach = this.#reaches.get(layer);
    if (!reach) this.#reaches.set(layer, (reach = new LayerReach(layer, this.art)));
    return reach.update();
  }

  /** The same as `extentOf`, or undefined if it is not in the map. */
  findExtent(layer: Layer | string): Extent | undefined {
    return this.#extents.get(layer);
  }

  /** Where a layer, or the first of a name, lies in the map's order. Throws if it is not in the map. */
  extentOf(layer: Layer | string): Extent {
    const extent = this.#extents.get(layer);
    if (extent) return extent;
    throw badArgument(
      typeof layer === "string"
        ? `The map has no layer named ${quote(layer)}.`
        : `Layer ${quote(layer?.name)} is not in this map.`,
    );
  }

  /** Throws unless a choice of layers is a list whose names, unless `anyNames`, are all in the map. */
  checkLayers(layers: readonly (Layer | string)[] | undefined, anyNames = false): void {
    if (layers === undefined) return;
    if (!Array.isArray(layers))
      throw badArgument(`layers must be a list, such as ["Ground"], not ${quote(layers)}.`);
    for (const layer of layers) if (typeof layer === "string" && !anyNames) this.extentOf(layer);
  }

  #update(): void {
    const { map } = this;
    let revision = 0;
    for (const { tileset } of map.tilesets) {
      revision = Math.max(revision, tileset.revision);
      this.tileDataRevision = Math.max(this.tileDataRevision, tileset.dataRevision);
    }
    if (revision !== this.#tilesetRevision || map.tilesets !== this.#tilesets) {
      this.#tilesetRevision = revision;
      this.#tilesets = map.tilesets;
      this.art = new ArtTable(map);
      this.#reaches = new WeakMap();
    }
    if (map.revision !== this.#mapRevision) {
      this.#mapRevision = map.revision;
      this.#flatten();
    }
  }

  #flatten(): void {
    const entries: SceneEntry[] = [];
    const overheads: number[] = [];
    const extents = new Map<Layer | string, Extent>();
    let count = 0;
    // The gap goes before any groups that open with the overhead layer, so that no range can fall between them.
    let afterLeaf = 0;
    const visit = (layer: Layer, outer: LayerLook): void => {
      const position = count++;
      const extent = { first: position, last: position };
      const look = lookOf(layer, outer);
      const role = effectiveRole(layer);
      extents.set(layer, extent);
      if (!extents.has(layer.name)) extents.set(layer.name, extent);
      if (role === "overhead" && !look.ysort) overheads.push(afterLeaf);
      if (layer.type !== "group") afterLeaf = count;
      if (layer.type === "group") {
        for (const child of layer.layers) visit(child, look);
        extent.last = count - 1;
      } else if (look.opacity > 0 && !(layer.type === "tile" && layer.marks)) {
        entries.push({
          ...look,
          layer,
          position,
          role,
          elevation: layer.elevation,
          blendMode: layer.blendMode,
        });
      }
    };
    for (const layer of this.map.layers) visit(layer, PLAIN);
    this.entries = entries;
    this.layerCount = count;
    this.overheads = overheads;
    this.#extents = extents;
  }
}

function lookOf(layer: Layer, outer: LayerLook): LayerLook {
  return {
    opacity: layer.visible ? outer.opacity * Math.max(0, Math.min(1, layer.opacity)) : 0,
    coloring: coloringOf(layer, outer.coloring),
    offsetX: outer.offsetX + layer.offsetX,
    offsetY: outer.offsetY + layer.offsetY,
    parallaxX: outer.parallaxX * layer.parallaxX,
    parallaxY: outer.parallaxY * layer.parallaxY,
    scales: outer.scales || layer.properties.get("parallaxScaling") === true,
    ysort: layer.ysort ?? outer.ysort,
  };
}
