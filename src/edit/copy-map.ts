import { CHUNK_CELLS } from "../core/chunk-pool.ts";
import { chunkRegion, type DeferredCells, SQUARE_SIZE } from "../core/chunk-store.ts";
import { intersectRegions, uniteRegions } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { LayerParent } from "../core/layer-tree.ts";
import { MapObject } from "../core/map-object.ts";
import { retain, retainedOf } from "../core/retained.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { followCovers } from "../grid/stacks/covers.ts";
import { copyCells } from "./copy-cells.ts";
import { copyTileset } from "./swap-tilesets.ts";
import { assignValues, blankLayer, mapWith, valuesOf } from "./values.ts";

/** For each map, the layers of its copies that may still have cells to read from it. */
const readers = new WeakMap<TileMap, Set<WeakRef<TileLayer>>>();

/**
 * Another map that is the same as one, ids included, and shares only its images. Its cells are copied square by square as
 * they are first needed, so a copy of a large map costs little until it is explored.
 */
export function copyMap(source: TileMap): TileMap {
  const { location, origin, format, style, customTypes, partial } = source;
  const map = Object.assign(mapWith(valuesOf(source)), {
    location,
    origin,
    format,
    style,
    customTypes,
    partial,
  });
  map.ranges.replace(
    source.tilesets.map((entry) => {
      const { location: file, ownFile } = entry.tileset;
      const tileset = Object.assign(copyTileset(entry.tileset), { location: file, ownFile });
      return retain({ ...entry, tileset }, retainedOf(entry));
    }),
  );
  const copyLayers = (parent: LayerParent, layers: readonly Layer[]): void => {
    for (const layer of layers) {
      const copy = assignValues(blankLayer(layer.type), valuesOf(layer));
      map.layerIds.admitAs(copy, layer.id);
      parent.addLayer(copy);
      if (layer.type === "group" && copy.type === "group") copyLayers(copy, layer.layers);
      if (layer.type === "tile" && copy.type === "tile") lendCells(layer, copy);
      if (layer.type !== "object" || copy.type !== "object") continue;
      for (const object of layer.objects) {
        const own = assignValues(new MapObject(), valuesOf(object));
        map.objectIds.admitAs(own, object.id);
        copy.addObject(own);
      }
    }
  };
  copyLayers(map, source.layers);
  for (const ids of ["layerIds", "objectIds"] as const)
    Object.assign(map[ids], { next: source[ids].next, lasting: source[ids].lasting });
  followCovers(map);
  return map;
}

function lendCells(from: TileLayer, to: TileLayer): void {
  for (const { col, row, data } of from.allData()) to.putData(col, row, structuredClone(data));
  // Revisions of the other layer's cells say nothing of this one's.
  if (from.link) to.link = { ...from.link, revision: 0 };
  const { idCeiling, sizeCeiling, extent } = from.chunks;
  if (sizeCeiling === 0) return;
  const used = uniteRegions(
    chunkRegion({ x: extent.left, y: extent.top }),
    chunkRegion({ x: extent.right, y: extent.bottom }),
  );
  // Most squares of a sparse layer are empty.
  if (used.width * used.height > 16 * sizeCeiling * CHUNK_CELLS) return copyCells(from, to, (gid) => gid);
  const parts: DeferredCells[] = [];
  for (let row = used.row & -SQUARE_SIZE; row < used.row + used.height; row += SQUARE_SIZE) {
    for (let col = used.col & -SQUARE_SIZE; col < used.col + used.width; col += SQUARE_SIZE) {
      const region = intersectRegions({ col, row, width: SQUARE_SIZE, height: SQUARE_SIZE }, used);
      parts.push({ region, idCeiling, read: () => from.read(region) });
    }
  }
  to.chunks.defer(parts);
  if (parts.length === 1) to.chunks.all();
  else readersOf(from.map!).add(new WeakRef(to));
}

/** A map's readers take all of their cells just before it first changes. */
function readersOf(map: TileMap): Set<WeakRef<TileLayer>> {
  const known = readers.get(map);
  for (const reader of known ?? []) if (!reader.deref()) known!.delete(reader);
  if (known) return known;
  const layers = new Set<WeakRef<TileLayer>>();
  const stop = map.observe({
    hear() {
      stop();
      readers.delete(map);
      for (const layer of layers) layer.deref()?.chunks.all();
    },
  });
  readers.set(map, layers);
  return layers;
}
