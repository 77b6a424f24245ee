import type { Rect } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { MapImage } from "../../core/image.ts";
import type { PropertyValue } from "../../core/properties.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Tileset, type TilesetOptions } from "../../core/tileset.ts";
import { type MapTileset, nextFreeGid } from "../../core/tileset-list.ts";
import type { Source } from "../source.ts";

/** A rectangle of an image that is to be a tile. */
export interface Cut extends Readonly<Rect> {
  /** Tells its image from the project's others. */
  readonly from: string | number;
  readonly image: MapImage | undefined;
  readonly properties?: ReadonlyMap<string, PropertyValue> | undefined;
}

/** The tilesets of one level. Each is made once for all the levels that need the same. */
export class Palette {
  readonly #project: Source;
  readonly #map: TileMap;
  readonly #added = new Map<string, MapTileset>();

  constructor(project: Source, map: TileMap) {
    this.#project = project;
    this.#map = map;
  }

  /** Puts a tileset in the map, unless it is there. The key must hold all that `make` depends on in the project. */
  async add(key: unknown[], at: Source, make: () => Tileset): Promise<MapTileset> {
    const { context, file } = this.#project;
    const name = JSON.stringify(["ldtk", file, key]);
    let entry = this.#added.get(name);
    if (entry) return entry;
    const tileset = await context.share(name, () => Promise.resolve(at.attempt(make)));
    if (nextFreeGid(this.#map.tilesets) + Math.max(1, tileset.idEnd) > ID_MASK)
      throw at.error("limit", "With this tileset, the level has more than 2^28 tile ids.");
    this.#added.set(name, (entry = { tileset, firstgid: this.#map.addTileset(tileset) }));
    return entry;
  }

  /** Makes a collection of pictures that are no tiles of a sheet, and gives the gid of each. */
  async cut(cuts: readonly Cut[], at: Source, options: TilesetOptions): Promise<number[]> {
    if (cuts.length === 0) return [];
    const keys = cuts.map(({ from, x, y, width, height }) => `${x},${y},${width},${height},${from}`);
    const distinct = new Map(keys.map((key, index) => [key, cuts[index]!]));
    const order = [...distinct.keys()].toSorted();
    const { firstgid } = await this.add(["cuts", options, order], at, () => {
      const tileset = new Tileset(options);
      order.forEach((key, id) => {
        const { image, x, y, width, height, properties } = distinct.get(key)!;
        const tile = image
          ? tileset.addTile(image, { id, rect: { x, y, width, height } })
          : tileset.record(id);
        for (const [name, value] of properties ?? []) tile.properties.set(name, value);
      });
      return tileset;
    });
    const gids = new Map(order.map((key, id) => [key, firstgid + id]));
    return keys.map((key) => gids.get(key)!);
  }
}
