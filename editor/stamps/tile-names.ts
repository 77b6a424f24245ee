// Between the gids of a map and the names that a stamp has for tiles.

import { type TileMap, type Tileset, TilewrightError } from "tilewright";
import { ID_COUNT } from "../state/scratch.ts";
import { listed } from "../state/words.ts";
import { pathIn } from "./saved-properties.ts";
import type { SavedStamp, TileName, TilesetName } from "./saved-stamp.ts";

/** Gathers the tiles of a stamp that is being made. */
export class TileNamer {
  readonly tilesets: TilesetName[] = [];
  readonly tiles: TileName[] = [];
  readonly #map: TileMap;
  readonly #root: string;
  readonly #sets = new Map<Tileset, number>();
  readonly #numbers = new Map<number, number>([[0, 0]]);

  constructor(map: TileMap, root: string) {
    this.#map = map;
    this.#root = root;
  }

  /** What the stamp stores for a gid. */
  numberOf(gid: number): number {
    const plain = gid % ID_COUNT;
    if (!this.#numbers.has(plain)) {
      const tile = this.#map.resolve(gid);
      if (!tile)
        throw new TilewrightError(
          "lossy",
          `Tile ${plain} is in none of the map's tilesets, so a stamp can't name it.`,
        );
      const { tileset, id } = tile;
      if (!this.#sets.has(tileset))
        this.#sets.set(tileset, this.tilesets.push(nameOf(tileset, this.#root)) - 1);
      const image = pathIn(this.#root, tileset.tiles.get(id)?.image?.location);
      this.#numbers.set(plain, this.tiles.push({ tileset: this.#sets.get(tileset)!, id, image }));
    }
    return gid - plain + this.#numbers.get(plain)!;
  }
}

/** Gives a map's gid for each tile that a stamp stores; or a sentence that says what the map lacks. */
export function gidsFor(stamp: SavedStamp, map: TileMap, root: string): ((tile: number) => number) | string {
  const own = map.tilesets.map((entry) => ({ ...entry, named: nameOf(entry.tileset, root) }));
  const matches = stamp.tilesets.map((wanted, index) => {
    const tiles = stamp.tiles.filter(({ tileset }) => tileset === index);
    const alike = own.filter(({ named, tileset }) => {
      if (named.file !== undefined && wanted.file !== undefined) return named.file === wanted.file;
      // One that is kept in a map is known by its pictures.
      if (!wanted.sheet)
        return tiles.some(
          ({ id, image }) => image && image === pathIn(root, tileset.tiles.get(id)?.image?.location),
        );
      return named.sheet?.image === wanted.sheet.image && named.sheet?.cut.join() === wanted.sheet.cut.join();
    });
    return (
      alike.find(({ named }) => named.file && named.file === wanted.file) ??
      alike.find(({ named }) => named.name === wanted.name) ??
      alike[0]
    );
  });
  const absent = stamp.tilesets.filter((_, index) => !matches[index]);
  if (absent.length > 0) {
    const [noun, them] = absent.length > 1 ? ["tilesets", "them"] : ["tileset", "it"];
    return `“${stamp.name}” needs the ${noun} ${listed(absent.map(describe))}, which this map lacks. Add ${them} to the map first.`;
  }

  const lost: string[] = [];
  const gids = stamp.tiles.map(({ tileset: index, id, image }) => {
    const [{ tileset, firstgid, named }, { sheet, file, name }] = [matches[index]!, stamp.tilesets[index]!];
    // In a sheet that has become wider or narrower, a tile is still where it was.
    const [col, row] = sheet ? [id % sheet.columns, Math.floor(id / sheet.columns)] : [id, 0];
    const now = sheet ? row * tileset.columns + col : id;
    const isThere = sheet
      ? col < tileset.columns && named.sheet?.cut.slice(0, 2).join() === sheet.cut.slice(0, 2).join()
      : (file !== undefined && file === named.file) ||
        image === pathIn(root, tileset.tiles.get(id)?.image?.location);
    if (!isThere || !tileset.has(now)) lost.push(`tile ${id} of “${name}”`);
    return firstgid + now;
  });
  if (lost.length > 0) return `“${stamp.name}” needs ${listed(lost)}, which the tileset no longer has.`;
  return (tile) => (tile === 0 ? 0 : tile - (tile % ID_COUNT) + gids[(tile % ID_COUNT) - 1]!);
}

function nameOf(tileset: Tileset, root: string): TilesetName {
  const { name, location, image, tileWidth, tileHeight, margin, spacing, columns } = tileset;
  const cut = [tileWidth, tileHeight, margin, spacing] as const;
  return {
    name,
    file: pathIn(root, location),
    sheet: image && { image: pathIn(root, image.location), cut, columns: Math.max(1, columns) },
  };
}

function describe({ name, file, sheet }: TilesetName): string {
  const source = file ?? (sheet?.image && `${sheet.image} in tiles of ${sheet.cut[0]} × ${sheet.cut[1]}`);
  return source ? `“${name}” (${source.replace(/^\.\//, "")})` : `“${name}”`;
}
