import { type MapObject, type TileMap, type Tileset, withFlips } from "tilewright";

/** Adds a tileset after the others, and after any id that the map holds outside them all. */
export function addTileset(map: TileMap, tileset: Tileset): void {
  let highest = 0;
  visitGids(map, (gid) => (highest = Math.max(highest, withFlips(gid))));
  if (map.addTileset(tileset) > highest) return;
  map.removeTileset(tileset);
  map.addTileset(tileset, highest + 1);
}

/** How many cells and objects show a tileset's tiles. */
export function usesOf(map: TileMap, tileset: Tileset): number {
  let count = 0;
  visitGids(map, (gid) => (count += Number(map.resolve(gid)?.tileset === tileset)));
  return count;
}

/** Takes a tileset out, with every cell and object that shows it. */
export function removeTileset(map: TileMap, tileset: Tileset): void {
  const isOurs = (gid: number): boolean => map.resolve(gid)?.tileset === tileset;
  for (const layer of map.allLayers()) {
    if (layer.type === "object")
      for (const object of layer.objects) if (isOurs(object.gid)) layer.removeObject(object);
    if (layer.type === "tile" && !layer.marks)
      layer.forEach((gid, col, row) => isOurs(gid) && layer.write({ col, row, width: 1, height: 1 }, [0]));
  }
  map.removeTileset(tileset);
}

function visitGids(map: TileMap, visit: (gid: number) => unknown): void {
  for (const layer of map.allLayers()) {
    if (layer.type === "object") layer.objects.forEach(({ gid }: MapObject) => visit(gid));
    if (layer.type === "tile" && !layer.marks) layer.forEach(visit);
  }
}
