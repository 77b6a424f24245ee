import { parseColor, type Rgba } from "../core/color.ts";
import type { ImageLayer } from "../core/image-layer.ts";
import type { Layer } from "../core/layer.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { MapTileset } from "../core/tileset-list.ts";
import type { Grid } from "../grid/grid.ts";
import { gridOf } from "../grid/grid-of.ts";
import { LayerReach } from "./layer-reach.ts";
import { ArtTable } from "./tile-art.ts";

/** What a layer gets from itself and the groups round it. */
interface Look {
  readonly opacity: number;
  /** Undefined if it is opaque white. */
  readonly tint: Rgba | undefined;
  readonly offsetX: number;
  readonly offsetY: number;
  readonly parallaxX: number;
  readonly parallaxY: number;
  readonly collision: boolean;
}

/** A visible layer, with its groups' settings folded in. */
export interface Entry<L = TileLayer | ObjectLayer | ImageLayer> extends Look {
  readonly layer: L;
}

const PLAIN: Look = {
  opacity: 1,
  tint: undefined,
  offsetX: 0,
  offsetY: 0,
  parallaxX: 1,
  parallaxY: 1,
  collision: false,
};
const scenes = new WeakMap<TileMap, Scene>();

/** What there is to draw of a map, and in which order. Every renderer shares one for each map. */
export class Scene {
  readonly map: TileMap;
  readonly grid: Grid;
  /** Back to front. */
  entries: readonly Entry[] = [];
  art: ArtTable;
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
    if (!scene) scenes.set(map, (scene = new Scene(map)));
    scene.#update();
    return scene;
  }

  reachOf(layer: TileLayer): LayerReach {
    let reach = this.#reaches.get(layer);
    if (!reach) this.#reaches.set(layer, (reach = new LayerReach(layer, this.art)));
    return reach.update();
  }

  #update(): void {
    const { map } = this;
    let revision = 0;
    for (const { tileset } of map.tilesets) revision = Math.max(revision, tileset.revision);
    if (revision !== this.#tilesetRevision || map.tilesets !== this.#tilesets) {
      this.#tilesetRevision = revision;
      this.#tilesets = map.tilesets;
      this.art = new ArtTable(map);
      this.#reaches = new WeakMap();
    }
    if (map.revision !== this.#mapRevision) {
      this.#mapRevision = map.revision;
      this.entries = flatten(map.layers, PLAIN);
    }
  }
}

function flatten(layers: readonly Layer[], outer: Look): Entry[] {
  return layers.flatMap((layer): Entry[] => {
    if (!layer.visible || (layer.type === "tile" && layer.marks)) return [];
    const [red, green, blue, alpha] = parseColor(layer.tint ?? "#fff");
    const [outerRed, outerGreen, outerBlue, outerAlpha] = outer.tint ?? [1, 1, 1, 1];
    const look: Look = {
      opacity: outer.opacity * Math.min(1, layer.opacity),
      tint:
        red * green * blue * alpha === 1
          ? outer.tint
          : [red * outerRed, green * outerGreen, blue * outerBlue, alpha * outerAlpha],
      offsetX: outer.offsetX + layer.offsetX,
      offsetY: outer.offsetY + layer.offsetY,
      parallaxX: outer.parallaxX * layer.parallaxX,
      parallaxY: outer.parallaxY * layer.parallaxY,
      collision: outer.collision || layer.role === "collision",
    };
    if (!(look.opacity > 0)) return [];
    return layer.type === "group" ? flatten(layer.layers, look) : [{ ...look, layer }];
  });
}
