import type { Rect } from "../../core/geometry.ts";
import { FLIP_HORIZONTAL, FLIP_VERTICAL, ID_MASK } from "../../core/gid.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";

/** A square tile, by its top-left corner in pixels. */
export interface SquareTile {
  readonly x: number;
  readonly y: number;
  readonly gid: number;
}

/** Whether any of a tile lies in a rectangle. */
export function isInside({ x, y }: Omit<SquareTile, "gid">, size: number, clip: Rect): boolean {
  return x + size > clip.x && y + size > clip.y && x < clip.x + clip.width && y < clip.y + clip.height;
}

/**
 * The gids that show just so much of some tiles as lies in a rectangle. A tile that crosses its edge gives way to a
 * smaller one with the same properties, in the same cell. The map gets tilesets for those that it lacks; none ever grows,
 * since that would renumber the rest.
 */
export function cropTiles(map: TileMap, tiles: readonly SquareTile[], size: number, clip: Rect): number[] {
  const fresh = new Map<string, Tileset>();
  const known = new Map<Tileset, Map<string, [Tileset, number]>>();
  const crops = tiles.map(({ x, y, gid }) => {
    const [left, top] = [Math.max(0, clip.x - x), Math.max(0, clip.y - y)];
    const right = Math.max(0, x + size - clip.x - clip.width);
    const bottom = Math.max(0, y + size - clip.y - clip.height);
    const found = left + top + right + bottom > 0 ? map.resolve(gid) : undefined;
    const source = found?.tileset.sourceOf(found.id);
    if (!found || !source) return undefined;
    const whole = found.tileset;
    const rect = {
      x: source.x + (gid & FLIP_HORIZONTAL ? right : left),
      y: source.y + (gid & FLIP_VERTICAL ? bottom : top),
      width: size - left - right,
      height: size - top - bottom,
    };
    const offsets = { offsetX: whole.offsetX + left, offsetY: whole.offsetY - bottom };
    if (!known.has(whole)) known.set(whole, cropsOf(map, whole));
    const key = keyOf(offsets, rect);
    let crop = known.get(whole)!.get(key);
    if (crop) return crop;

    const group = `${left},${bottom},${whole.name}`;
    const tileset = fresh.get(group) ?? new Tileset({ name: prefixOf(whole), ...offsets });
    fresh.set(group, tileset);
    const tile = tileset.addTile(source.image, { rect });
    for (const [name, property] of whole.tiles.get(found.id)?.properties.own() ?? [])
      tile.properties.setTyped(name, property);
    known.get(whole)!.set(key, (crop = [tileset, tile.id]));
    return crop;
  });
  for (const tileset of fresh.values()) {
    tileset.name += map.tilesets.filter((other) => other.tileset.name.startsWith(tileset.name)).length + 1;
    map.addTileset(tileset);
  }
  return tiles.map(({ gid }, index) => {
    const crop = crops[index];
    return crop ? ((gid & ~ID_MASK) | map.gid(crop[1], crop[0])) >>> 0 : gid;
  });
}

function prefixOf({ name }: Tileset): string {
  return `${name} edges `;
}

function keyOf({ offsetX, offsetY }: Pick<Tileset, "offsetX" | "offsetY">, rect: Rect): string {
  return [offsetX, offsetY, rect.x, rect.y, rect.width, rect.height].join();
}

function cropsOf(map: TileMap, whole: Tileset): Map<string, [Tileset, number]> {
  const crops = new Map<string, [Tileset, number]>();
  for (const { tileset } of map.tilesets) {
    if (!tileset.name.startsWith(prefixOf(whole))) continue;
    for (const id of tileset.tiles.keys()) {
      const source = tileset.sourceOf(id);
      if (source) crops.set(keyOf(tileset, source), [tileset, id]);
    }
  }
  return crops;
}
