// Collision sees a tile in one cell. Where a layer's grid is coarser than the map's, a hidden cover repeats the tiles
// that matter to it over the rest of their own cells.

import { chunkRegion, gridKey } from "../../core/chunk-store.ts";
import { addDerivedLayer, derive, isDerivedLayer, keep } from "../../core/derived.ts";
import { intersectRegions, type Region } from "../../core/geometry.ts";
import type { GroupLayer } from "../../core/group-layer.ts";
import type { Layer } from "../../core/layer.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import type { TileMap } from "../../core/tile-map.ts";

/** The property of a group that says how many cells its tiles are wide and high. */
export const SPAN = "ldtk:span";

const followed = new WeakSet<TileMap>();

/** Whether a layer is the cover of another. */
export function isCover({ name, visible }: Layer): boolean {
  return !visible && name.endsWith(" cover");
}

/** The tile layers that show a layer: itself, or those of its group. */
export function planesOf(layer: Layer): TileLayer[] {
  const layers = layer.type === "group" ? layer.layers.filter((each) => !isCover(each)) : [layer];
  return layers.filter((each) => each.type === "tile");
}

/** Whether collision has a use for a tile of a group. */
export function needsCover(map: TileMap, { role }: Layer, gid: number): boolean {
  if (role === "ground" || role === "collision") return true;
  const found = map.resolve(gid);
  return !!found?.tileset.tiles.get(found.id)?.properties.own().next().value;
}

/** From now on, a map's covers follow edits to their tiles. It does nothing for a map that can have none. */
export function followCovers(map: TileMap): void {
  if (followed.has(map) || !map.allLayers().some(spanOf)) return;
  followed.add(map);
  const touched = new Map<TileLayer, Map<number, Region>>();
  const regrouped = new Set<GroupLayer>();
  keep(map, {
    hear(mutation) {
      if (mutation.type === "cells") {
        const { thing: plane, x, y } = mutation;
        if (!spanOf(plane.parent) || isCover(plane)) return false;
        const regions = touched.get(plane) ?? new Map<number, Region>();
        touched.set(plane, regions.set(gridKey(x, y), chunkRegion(mutation)));
        return true;
      }
      if (mutation.type !== "layer" || isCover(mutation.thing)) return false;
      for (const place of [mutation.before, mutation.after])
        if (spanOf(place?.parent)) regrouped.add(place!.parent as GroupLayer);
      return regrouped.size > 0;
    },
    settle() {
      if (touched.size + regrouped.size === 0) return;
      const [planes, groups] = [[...touched], [...regrouped]];
      touched.clear();
      regrouped.clear();
      derive(map, () => {
        for (const group of groups) if (group.map === map) coverGroup(group);
        for (const [plane, regions] of planes)
          if (plane.map === map && spanOf(plane.parent)) coverPlane(plane, [...regions.values()]);
      });
    },
  });
}

/** Fills the covers of a map that has just been built, and has them follow from then on. */
export function fillCovers(map: TileMap): void {
  for (const layer of map.allLayers()) if (spanOf(layer)) coverGroup(layer as GroupLayer);
  followCovers(map);
}

/** Fills the cover of one of a group's layers, where the tiles of some regions reach. Without regions: all of it. */
function coverPlane(plane: TileLayer, regions?: readonly Region[]): void {
  const group = plane.parent as GroupLayer;
  const [map, span, name] = [group.map!, spanOf(group), `${plane.name} cover`];
  let cover = group.layers.find((layer): layer is TileLayer => layer.name === name && layer.type === "tile");
  const reached = regions?.map((each) => ({
    ...each,
    width: each.width + span - 1,
    height: each.height + span - 1,
  }));
  for (const region of reached ?? [map.bounds!]) {
    const area = intersectRegions(region, map.bounds!);
    const gids = coverOf(plane, area, span);
    if (!cover && !gids.some(Boolean)) continue;
    if (!cover) {
      cover = new TileLayer(name, { visible: false });
      addDerivedLayer(group, cover, `cover ${plane.id}`);
    }
    cover.write(area, gids);
  }
  if (!cover) return;
  if (cover.offsetX !== plane.offsetX || cover.offsetY !== plane.offsetY)
    Object.assign(cover, { offsetX: plane.offsetX, offsetY: plane.offsetY });
  if (isDerivedLayer(cover) && cover.chunks.size === 0) map.removeLayer(cover);
}

function coverGroup(group: GroupLayer): void {
  const planes = planesOf(group);
  const names = new Set(planes.map(({ name }) => `${name} cover`));
  for (const layer of group.layers)
    if (isCover(layer) && !names.has(layer.name)) group.map!.removeLayer(layer);
  for (const plane of planes) coverPlane(plane);
}

/** Where tiles overlap, the one that is drawn last covers. Two sweeps find it, so the work does not grow with the span. */
function coverOf(plane: TileLayer, area: Region, span: number): Uint32Array {
  const [col, row] = [Math.max(0, area.col - span + 1), Math.max(0, area.row - span + 1)];
  const [left, top] = [area.col - col, area.row - row];
  const [width, height] = [left + area.width, top + area.height];
  const tiles = plane.read({ col, row, width, height });
  const gids = new Uint32Array(area.width * area.height);
  const [above, aboveUntil] = [new Uint32Array(width), new Uint32Array(width)];
  for (let y = 0; y < height; y++) {
    for (let x = 0, gid = 0, until = 0; x < width; x++) {
      const own = tiles[y * width + x]!;
      const isAnchor = own !== 0 && needsCover(plane.map!, plane.parent as GroupLayer, own);
      if (isAnchor) [gid, until] = [own, x + span];
      if (x < until) [above[x], aboveUntil[x]] = [gid, y + span];
      if (x >= left && y >= top && y < aboveUntil[x]! && !isAnchor)
        gids[(y - top) * area.width + x - left] = above[x]!;
    }
  }
  return gids;
}

function spanOf(layer: Layer | TileMap | undefined): number {
  if (!layer || !("type" in layer) || layer.type !== "group" || !layer.map?.bounds) return 0;
  const span = layer.properties.get(SPAN);
  return typeof span === "number" && Number.isInteger(span) && span > 1 && span <= 2 ** 24 ? span : 0;
}
