import { badArgument, checkKeys, quote, TilewrightError } from "../core/errors.ts";
import type { Region } from "../core/geometry.ts";
import { type Layer, LayerBase } from "../core/layer.ts";
import { hashCells } from "../core/layer-link.ts";
import { flattenLayers } from "../core/layer-tree.ts";
import { MapObject } from "../core/map-object.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { checkMap, TileMap } from "../core/tile-map.ts";
import { copyCells, countOutside, isWithin } from "./copy-cells.ts";
import { adoptTilesets } from "./tile-mapping.ts";
import { assignValues, blankLayer, type Translation, valuesOf, withoutStorage } from "./values.ts";

/** How to bring a layer into a map. */
export interface ImportLayerOptions {
  /** Its name there. Default: the one that it has. */
  name?: string | undefined;
  /** Its place among the top-level layers; 0 is the back. Default: in front. */
  index?: number | undefined;
  /** Whether tiles that lie outside a finite map are left out. Default: false, so they are an error. */
  crop?: boolean | undefined;
}

/** How to link a layer. */
export interface LinkLayerOptions extends ImportLayerOptions {
  /** A layer of the map that is to become the link, in place of a new one. It keeps all but its cells. */
  into?: TileLayer | undefined;
}

/**
 * Makes a map that holds a copy of one layer, and the tilesets that it uses. Saved in any format, that is a layer file.
 *
 * @example await saveMap(exportLayer(town.tileLayer("Ground")), "terrain.tmx");
 */
export function exportLayer(layer: Layer): TileMap {
  const source = mapOf(layer);
  const { orientation, tileWidth, tileHeight, width, height, infinite, renderOrder } = source;
  const { staggerAxis, staggerIndex, hexSideLength, skewX, skewY } = source;
  const map = new TileMap({
    orientation,
    tileWidth,
    tileHeight,
    width,
    height,
    infinite,
    renderOrder,
    staggerAxis,
    staggerIndex,
    hexSideLength,
    skewX,
    skewY,
  });
  // It is a part of that map, and so is not saved over the whole.
  Object.assign(map, {
    customTypes: source.customTypes,
    origin: source.origin,
    partial: source.origin !== undefined,
  });
  map.addLayer(copyInto(map, layer, undefined));
  // Marks and empty layers use none, but Tiled and layered JSON both need one.
  if (map.tilesets.length === 0 && source.tilesets[0]) map.addTileset(source.tilesets[0].tileset);
  return map;
}

/**
 * Puts a copy of another map's layer into a map, and returns it. Its tilesets are matched or added, and its gids and
 * object ids are changed to suit.
 *
 * A tileset matches if it is the same file, or cuts the same images in the same way, and then the map's own tile data
 * applies. References among the copied objects follow them, and a reference to an object that stays behind is unset.
 *
 * @example importLayer(night, (await loadMap("terrain.tmx")).tileLayer("Ground"), { index: 0 });
 */
export function importLayer<T extends Layer>(map: TileMap, layer: T, options: ImportLayerOptions = {}): T {
  checkKeys("importLayer", options, ["name", "index", "crop"]);
  checkFit(checkMap(map), layer, options);
  const copy = copyInto(map, layer, map.bounds);
  copy.name = options.name ?? copy.name;
  return map.addLayer(copy, options.index);
}

/**
 * Gives a map a layer that takes its cells from a tile layer of another map's file each time it is loaded, and returns it.
 *
 * @example linkLayer(night, (await loadMap("terrain.tmx")).tileLayer("Ground"), { into: night.tileLayer("Ground") });
 */
export function linkLayer(map: TileMap, source: TileLayer, options: LinkLayerOptions = {}): TileLayer {
  checkKeys("linkLayer", options, ["name", "index", "crop", "into"]);
  const { into, ...placing } = options;
  const { location } = mapOf(source);
  if (source.type !== "tile")
    throw badArgument(
      `Only a tile layer can be linked, and ${quote(source.name)} is not one. Import it as a copy.`,
    );
  if (location === undefined)
    throw badArgument(
      "The source of a link must be in a map that was loaded from a file. Save it, and load it.",
    );
  if (source.map!.tileLayer(source.name) !== source)
    throw badArgument(
      `A link finds its source by name, but more than one layer is named ${quote(source.name)}. Rename it.`,
    );
  if (into && (into.map !== map || into.type !== "tile"))
    throw badArgument("`into` must be a tile layer of the map.");
  if (into && location === map.location && into.name === source.name)
    throw new TilewrightError("cycle", `Layer ${quote(source.name)} can't be linked to itself.`, {
      file: location,
    });
  if (into) checkFit(map, source, { crop: options.crop });
  const layer = into ?? importLayer(map, source, placing);
  layer.marks = source.marks;
  layer.name = options.name ?? layer.name;
  layer.link = { location, layer: source.name };
  takeFromSource(layer, source);
  return layer;
}

/** Makes a linked layer's cells those of its source, within an area if one is given, and notes that they agree. */
export function takeFromSource(layer: TileLayer, source: TileLayer, area?: Region): void {
  const map = layer.map!;
  copyCells(source, layer, adoptTilesets(map, source.map!, [source]), map.bounds, area);
  // In place, since this is no change that a listener or an undo should hear of.
  Object.assign(layer.link!, agreementOf(layer, source));
}

/** The layer of a map that a linked layer names. */
export function findSource(holder: TileMap, { link, name }: TileLayer): TileLayer | undefined {
  const layers = holder.allLayers().filter((layer) => layer.type === "tile");
  return link?.layer === undefined && layers.length === 1
    ? layers[0]
    : layers.find((layer) => layer.name === (link?.layer ?? name));
}

/** Whether a linked layer's cells have been edited since they last agreed with its source. */
export function isLinkEdited(layer: TileLayer): boolean {
  const { link, chunks } = layer;
  return (
    link !== undefined && chunks.revision > (link.revision ?? Infinity) && hashCells(layer) !== link.hash
  );
}

/** What a link notes when its layer agrees with its source. */
export interface Agreement {
  readonly hash: string;
  readonly sourceHash: string;
  readonly revision: number;
}

/** Makes the cells of a source those of its linked layer, where both maps have them. Gives what the link is to note. */
export function giveToSource(layer: TileLayer, source: TileLayer): Agreement {
  const [map, holder] = [layer.map!, source.map!];
  copyCells(layer, source, adoptTilesets(holder, map, [layer]), map.bounds, holder.bounds);
  return agreementOf(layer, source);
}

function agreementOf(layer: TileLayer, source: TileLayer): Agreement {
  return { hash: hashCells(layer), sourceHash: hashCells(source), revision: layer.chunks.revision };
}

function mapOf(layer: Layer): TileMap {
  if (layer instanceof LayerBase && layer.map) return layer.map;
  throw badArgument(
    `A layer that is in a map is needed here, such as map.tileLayer("Ground"), not ${quote(layer)}.`,
  );
}

/** Everything that can fail is checked first, so that a failure changes nothing. */
function checkFit(map: TileMap, layer: Layer, { index = 0, crop }: ImportLayerOptions): void {
  mapOf(layer);
  if (!Number.isInteger(index) || index < 0 || index > map.layers.length)
    throw badArgument(
      `A layer's index here must be from 0 (the back) to ${map.layers.length} (the front), not ${quote(index)}.`,
    );
  for (const each of flattenLayers([layer])) {
    const outside = crop || each.type !== "tile" ? 0 : countOutside(each, map.bounds);
    if (outside === 0) continue;
    const reason = `${outside} tiles of layer ${quote(each.name)} lie outside the map's ${map.width}x${map.height} cells. To leave them out, crop it (crop: true, or --crop).`;
    throw new TilewrightError("lossy", reason, { file: map.location });
  }
}

function copyInto<T extends Layer>(map: TileMap, root: T, area: Region | undefined): T {
  const layers = flattenLayers([root]);
  const gid = adoptTilesets(map, root.map!, layers);
  const objects = layers.flatMap((layer) => (layer.type === "object" ? layer.objects : []));
  const newIds = new Map(objects.map((object) => [object, map.objectIds.reserve()]));
  const byOldId = new Map(Array.from(newIds, ([object, id]) => [object.id, id]));
  // A reference to an object that stays behind would point at a stranger.
  const translation: Translation = { gid, objectId: (id) => byOldId.get(id) ?? (root.map === map ? id : 0) };

  const copy = (layer: Layer): Layer => {
    const values = withoutStorage(valuesOf(layer, translation));
    values.delete("link");
    const result = assignValues(blankLayer(layer.type), values);
    if (layer.type === "group" && result.type === "group")
      for (const child of layer.layers) result.addLayer(copy(child));
    if (layer.type === "tile" && result.type === "tile") {
      copyCells(layer, result, gid, area);
      for (const { col, row, data } of layer.allData())
        if (isWithin(area, col, row)) result.setData(col, row, structuredClone(data));
    }
    if (layer.type === "object" && result.type === "object") {
      for (const object of layer.objects)
        map.objectIds.admitAs(
          result.addObject(assignValues(new MapObject(), valuesOf(object, translation))),
          newIds.get(object)!,
        );
    }
    return result;
  };
  return copy(root) as T;
}
