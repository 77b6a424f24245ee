import { ID_MASK } from "../../core/gid.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { firstgidsIn, type MapTileset, ownerOf, renumbering } from "../../core/tileset-list.ts";

/**
 * A step holds gids, but tilesets may have moved since in no step: a sheet that was swapped untracked, or through
 * another map, has outgrown its range. This gives the map the numbering of the step again, and returns what ends that.
 */
export function rewindNumbering(map: TileMap, then: readonly MapTileset[]): () => void {
  const { ranges, tilesets: now } = map;
  const firstgids = firstgidsIn(now, then);
  if (now.every((entry) => firstgids.get(entry) === entry.firstgid)) return () => ranges.separate();

  const [earlier, present] = [then, now].map((list) => new Set(list.map(({ tileset }) => tileset)));
  const list = then.filter(({ tileset }) => present!.has(tileset));
  const back = renumbering({ tilesets: now }, firstgids);
  // Tiles that were gained since have no gid in that numbering, so what shows one is emptied meanwhile.
  const isNew = (gid: number): boolean =>
    (gid & ID_MASK) !== 0 && ownerOf(list, back(gid))?.tileset !== ownerOf(now, gid)?.tileset;
  const refills: ((renumber: (gid: number) => number) => void)[] = [];
  for (const layer of map.allLayers()) {
    if (layer.type === "tile" && !layer.marks)
      layer.forEach((gid, col, row) => {
        if (!isNew(gid)) return;
        layer.chunks.set(col, row, 0);
        refills.push((renumber) => layer.chunks.get(col, row) || layer.chunks.set(col, row, renumber(gid)));
      });
    for (const object of layer.type === "object" ? layer.objects : []) {
      const { gid } = object;
      if (!isNew(gid)) continue;
      object.gid = 0;
      refills.push((renumber) => (object.gid ||= renumber(gid)));
    }
  }
  ranges.renumber(list);

  return () => {
    ranges.separate();
    for (const { tileset } of now) if (!earlier!.has(tileset)) map.addTileset(tileset);
    const renumber = renumbering({ tilesets: now }, firstgidsIn(now, map.tilesets));
    for (const refill of refills) refill(renumber);
  };
}
