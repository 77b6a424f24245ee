import type { Box } from "../collision/convex.ts";
import type { Solids } from "../collision/solids.ts";
import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import type { Chunk } from "../core/chunk-store.ts";
import { messageOf, quote, TilewrightError } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import { ID_MASK } from "../core/gid.ts";
import type { MapObject } from "../core/map-object.ts";
import { plainName } from "../core/named-property.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { Properties } from "../core/properties.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { invert, transformPoint } from "../grid/affine.ts";
import { cellToGround, groundToCell } from "../grid/ground.ts";
import { linearPart } from "../grid/object-shape.ts";
import { classOf, placeLayer, readObject } from "../objects/ground-object.ts";
import { ObjectGrid } from "../objects/object-grid.ts";
import { Scene, type SceneEntry } from "../render/scene.ts";
import { Light, type LightOptions } from "./light.ts";
import { lightOfObject, lightOfTile } from "./light-properties.ts";

/** What is known of one layer's lights, for as long as its map's tilesets and its own place stay the same. */
interface LayerLights {
  readonly key: string;
  readonly art: unknown;
  /** Adds the lights that may reach a box of the ground. */
  near(box: Box, out: Light[]): void;
}

/** The lights of a map's or a world's tiles and objects. Hidden layers and objects give none. */
export class MapLights {
  readonly #solids: Solids;
  readonly #unit: Readonly<Point>;
  readonly #warn: (warning: TilewrightError) => void;
  readonly #layers = new WeakMap<object, LayerLights>();
  readonly #tiles = new WeakMap<
    Scene,
    { art: unknown; revision: number; lights: Map<number, LightOptions> }
  >();
  readonly #said = new Set<string>();

  constructor(solids: Solids, unit: Readonly<Point>, warn: (warning: TilewrightError) => void) {
    this.#solids = solids;
    this.#unit = unit;
    this.#warn = warn;
  }

  /** Those that may reach a box of the map's own ground. A light is the same object until it is edited. */
  near({ left, top, right, bottom }: Box, withTiles: boolean): Light[] {
    const { x, y, scale } = this.#solids.place;
    const box = {
      left: x + left * scale,
      top: y + top * scale,
      right: x + right * scale,
      bottom: y + bottom * scale,
    };
    const lights: Light[] = [];
    for (const map of this.#solids.maps) {
      const scene = Scene.of(map);
      for (const entry of scene.entries)
        if (entry.layer.type === "object" || (entry.layer.type === "tile" && withTiles && !entry.layer.marks))
          this.#lightsOf(scene, entry).near(box, lights);
    }
    return lights;
  }

  #lightsOf(scene: Scene, entry: SceneEntry): LayerLights {
    const { map, art, tileDataRevision } = scene;
    const { layer, offsetX, offsetY, elevation } = entry;
    const key = [map.x, map.y, map.z, map.scale, offsetX, offsetY, elevation, tileDataRevision].join();
    let known = this.#layers.get(layer);
    if (known?.key === key && known.art === art) return known;
    const near =
      layer.type === "tile" ? this.#ofTiles(scene, layer, entry) : this.#ofObjects(map, layer as ObjectLayer);
    this.#layers.set(layer, (known = { key, art, near }));
    return known;
  }

  #ofTiles(scene: Scene, layer: TileLayer, { offsetX, offsetY, elevation }: SceneEntry): LayerLights["near"] {
    const { map } = scene;
    const kinds = this.#tileLights(scene);
    if (kinds.size === 0) return () => {};
    const shift = transformPoint(invert(linearPart(map)), offsetX * map.scale, offsetY * map.scale);
    const z = map.z + elevation * map.scale;
    const reach = this.#reachOf([...kinds.values()].reduce((most, { radius }) => Math.max(most, radius!), 0));
    const chunks = new WeakMap<Chunk, { revision: number; lights: Light[] }>();
    const read = ({ x, y, cells, offset }: Chunk): Light[] => {
      const lights: Light[] = [];
      for (let index = 0; index < CHUNK_CELLS; index++) {
        const kind = kinds.get(cells[offset + index]! & ID_MASK);
        const at = kind && cellToGround(map, 16 * x + (index & 15), 16 * y + (index >> 4));
        if (at) lights.push(new Light({ ...kind, x: at.x + shift.x, y: at.y + shift.y, z }));
      }
      return lights;
    };
    return (box, out) => {
      const from = groundToCell(map, box.left - reach - shift.x, box.top - reach - shift.y);
      const to = groundToCell(map, box.right + reach - shift.x, box.bottom + reach - shift.y);
      const region = {
        col: from.col - 1,
        row: from.row - 1,
        width: to.col - from.col + 3,
        height: to.row - from.row + 3,
      };
      layer.chunks.within(region, (chunk) => {
        if (chunks.get(chunk)?.revision !== chunk.revision)
          chunks.set(chunk, { revision: chunk.revision, lights: read(chunk) });
        out.push(...chunks.get(chunk)!.lights);
      });
    };
  }

  #ofObjects(map: TileMap, layer: ObjectLayer): LayerLights["near"] {
    const place = placeLayer(map, layer);
    const grid = new ObjectGrid(layer, this.#reachOf(16), (source: MapObject) => {
      const isLight = plainName(classOf(source)) === "light";
      if (!source.visible || (!isLight && source.gid === 0)) return [];
      const where = `object ${source.id} of layer ${quote(layer.name)}`;
      const kind = this.#read(map, where, source.properties, isLight ? lightOfObject : lightOfTile);
      if (!kind) return [];
      const { bounds, shape, width, height, rotation, z } = readObject(place, source);
      const [x, y] = [bounds.x + bounds.width / 2, bounds.y + bounds.height / 2];
      const drawn = shape === "ellipse" ? Math.max(width, height) / 2 / this.#reachOf(1) : 0;
      const radius = kind.radius ?? (Math.min(drawn, 128) || undefined);
      const light = new Light({
        ...kind,
        x,
        y,
        z,
        radius,
        direction: (kind.direction ?? 0) + (rotation * Math.PI) / 180,
      });
      const reach = this.#reachOf(light.radius);
      return [{ left: x - reach, top: y - reach, right: x + reach, bottom: y + reach, light }];
    });
    return (box, out) => {
      grid.update();
      for (let index = grid.search(box) - 1; index >= 0; index--) out.push(grid.found[index]!.light);
    };
  }

  /** By gid. */
  #tileLights(scene: Scene): Map<number, LightOptions> {
    const { map, art, tileDataRevision: revision } = scene;
    const known = this.#tiles.get(scene);
    if (known?.art === art && known.revision === revision) return known.lights;
    const lights = new Map<number, LightOptions>();
    for (const { tileset, firstgid } of map.tilesets) {
      for (const [id, { properties }] of tileset.tiles) {
        const kind = this.#read(map, `tile ${id} of tileset ${quote(tileset.name)}`, properties, lightOfTile);
        if (kind) lights.set(firstgid + id, kind);
      }
    }
    this.#tiles.set(scene, { art, revision, lights });
    return lights;
  }

  /** A mistake in a map costs that one light, with a warning. */
  #read(
    map: TileMap,
    where: string,
    properties: Properties,
    read: (properties: Properties) => LightOptions | undefined,
  ): LightOptions | undefined {
    try {
      const options = read(properties);
      return options && new Light(options) && options;
    } catch (error) {
      const warning = new TilewrightError(
        "invalid",
        `The light of ${where} is left out. ${messageOf(error)}`,
        { file: map.location },
      );
      if (!this.#said.has(warning.message)) this.#warn(warning);
      this.#said.add(warning.message);
      return undefined;
    }
  }

  /** A number of cells, in pixels of the ground. */
  #reachOf(cells: number): number {
    return cells * Math.max(this.#unit.x, this.#unit.y) * this.#solids.place.scale;
  }
}
