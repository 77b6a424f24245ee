import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import { quote } from "../core/errors.ts";
import { ID_MASK } from "../core/gid.ts";
import type { TileMap } from "../core/tile-map.ts";
import { firstgidsIn, ownerOf, renumbering } from "../core/tileset-list.ts";
import type { Source } from "./source.ts";

/** Gives one warning for all the cells and objects of a map whose gids lie outside every tileset. */
export function warnOfUnknownTiles(map: TileMap, source: Source): void {
  const surelyKnown = lastContiguousGid(map);
  let total = 0;
  let first = "";
  const isUnknown = (id: number): boolean => isUnknownTile(map, id);

  for (const layer of map.allLayers()) {
    if (layer.type === "object") {
      for (const { gid, id } of layer.objects) {
        if (gid & ID_MASK && isUnknown(gid) && total++ === 0)
          first = `${idInFile(map, gid)}, on object ${id} of layer ${quote(layer.name)}`;
      }
    } else if (layer.type === "tile" && !layer.marks && layer.chunks.idCeiling > surelyKnown) {
      for (const { x, y, cells, offset } of layer.chunks.all()) {
        for (let i = 0; i < CHUNK_CELLS; i++) {
          const id = cells[offset + i]! & ID_MASK;
          if (id > surelyKnown && isUnknown(id) && total++ === 0) {
            first = `${idInFile(map, id)}, at cell (${x * 16 + (i & 15)}, ${y * 16 + (i >> 4)}) of layer ${quote(layer.name)}`;
          }
        }
      }
    }
  }
  if (total === 0) return;
  const others = total > 1 ? ` So are ${total - 1} more.` : "";
  source.warn(
    "unknown-tile",
    `Tile id ${first}, is outside every tileset.${others} Such ids are kept but not drawn; a tileset may be missing or its image smaller.`,
  );
}

/** Whether a gid lies outside every tileset. A tileset or sheet that is missing has been reported already. */
export function isUnknownTile(map: TileMap, gid: number): boolean {
  const owner = ownerOf(map.tilesets, gid)?.tileset;
  return !map.resolve(gid) && owner?.image?.width !== 0 && owner?.ownFile?.state !== "missing";
}

/** A tile's id as the map's file has it, which is what its author can look for. */
export function idInFile(map: TileMap, gid: number): number {
  return renumbering(map, firstgidsIn(map.tilesets, map.ranges.overlapping ?? []))(gid) & ID_MASK;
}

function lastContiguousGid(map: TileMap): number {
  let end = 1;
  for (const { tileset, firstgid } of map.tilesets) {
    if (firstgid > end) break;
    end = firstgid + (tileset.tileCount === tileset.idEnd ? tileset.idEnd : 0);
  }
  return end - 1;
}
