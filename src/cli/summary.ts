import type { Rect } from "../core/geometry.ts";
import type { MapImage } from "../core/image.ts";
import type { Layer } from "../core/layer.ts";
import type { MapObject } from "../core/map-object.ts";
import type { PropertyValues } from "../core/properties.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { Tileset } from "../core/tileset.ts";
import type { MapTileset } from "../core/tileset-list.ts";
import { mapFrame } from "../grid/map-frame.ts";
import type { WorldEntry } from "../world/entry.ts";
import type { World } from "../world/world.ts";

/** What `info --json` prints. Scripts rely on it, so fields may be added but not changed. */
export interface MapSummary extends Pick<
  TileMap,
  "orientation" | "infinite" | "width" | "height" | "tileWidth" | "tileHeight"
> {
  file: string | undefined;
  frame: Rect;
  properties: PropertyValues;
  layers: LayerSummary[];
  tilesets: TilesetSummary[];
  objects: ObjectSummary[];
}

/** A layer. Groups come before what they hold, which has a greater `depth`. */
export interface LayerSummary extends Pick<
  Layer,
  "id" | "name" | "type" | "className" | "role" | "visible" | "opacity" | "blendMode" | "ysort"
> {
  depth: number;
  /** Left out if it is 0. */
  elevation: number | undefined;
  /** How many cells are not empty. */
  cells?: number;
  objects?: number;
  image?: string | undefined;
  properties: PropertyValues;
}

/** A tileset. */
export interface TilesetSummary extends Pick<
  Tileset,
  "name" | "tileCount" | "tileWidth" | "tileHeight" | "columns"
> {
  firstgid: number;
  file: string | undefined;
  image: string | undefined;
  animatedTiles: number;
}

/** An object. */
export interface ObjectSummary extends Pick<
  MapObject,
  "id" | "name" | "className" | "shape" | "x" | "y" | "width" | "height"
> {
  layer: string;
  properties: PropertyValues;
}

/** What `info --json` prints of a world. */
export interface WorldSummary extends Pick<World, "name" | "format"> {
  file: string | undefined;
  /** The names of all the worlds of an LDtk project. */
  worlds: string[] | undefined;
  frame: Rect;
  maps: MemberSummary[];
}

/** A map of a world, with how many layers and objects it has. */
export interface MemberSummary extends WorldEntry, Pick<TileMap, "orientation"> {
  layers: number;
  objects: number;
}

/** The facts about a world that `info` gives. It reads the maps one by one. */
export async function summarizeWorld(world: World, worlds: string[]): Promise<WorldSummary> {
  const { name, format, location: file } = world;
  const maps: MemberSummary[] = [];
  for (const entry of world.entries) {
    const map = await world.load(entry);
    const layers = map.allLayers();
    const objects = layers.reduce(
      (sum, layer) => sum + (layer.type === "object" ? layer.objects.length : 0),
      0,
    );
    maps.push({ ...entry, orientation: map.orientation, layers: layers.length, objects });
    world.unload(entry);
  }
  const frame = world.pictureFrame;
  return { file, name, format, worlds: format === "ldtk" ? worlds : undefined, frame, maps };
}

/** The facts about a map that `info` gives. */
export function summarize(map: TileMap): MapSummary {
  const { location: file, orientation, infinite, width, height, tileWidth, tileHeight } = map;
  return {
    file,
    orientation,
    infinite,
    width,
    height,
    tileWidth,
    tileHeight,
    frame: mapFrame(map),
    properties: map.properties.toJSON(),
    layers: summarizeLayers(map.layers, 0),
    tilesets: map.tilesets.map(summarizeTileset),
    objects: map
      .allLayers()
      .flatMap((layer) => (layer.type === "object" ? layer.objects.map(summarizeObject) : [])),
  };
}

function summarizeLayers(layers: readonly Layer[], depth: number): LayerSummary[] {
  return layers.flatMap((layer) => {
    const { id, name, type, className, role, visible, opacity, blendMode } = layer;
    const summary: LayerSummary = {
      id,
      name,
      type,
      depth,
      className,
      role,
      visible,
      opacity,
      blendMode,
      elevation: layer.elevation || undefined,
      ysort: layer.ysort,
      properties: layer.properties.toJSON(),
    };
    if (layer.type === "group") return [summary, ...summarizeLayers(layer.layers, depth + 1)];
    if (layer.type === "tile")
      summary.cells = Array.from(layer.chunks.all()).reduce((sum, chunk) => sum + chunk.count, 0);
    else if (layer.type === "object") summary.objects = layer.objects.length;
    else summary.image = nameOf(layer.image);
    return [summary];
  });
}

function summarizeTileset({ tileset, firstgid }: MapTileset): TilesetSummary {
  const { name, tileCount, tileWidth, tileHeight, columns, location: file } = tileset;
  const animatedTiles = Array.from(tileset.tiles.values()).filter((tile) => tile.animation).length;
  return {
    name,
    firstgid,
    file,
    image: nameOf(tileset.image),
    tileCount,
    tileWidth,
    tileHeight,
    columns,
    animatedTiles,
  };
}

function summarizeObject(object: MapObject): ObjectSummary {
  const { id, name, shape, x, y, width, height } = object;
  const className = object.className || (object.tile?.className ?? "");
  return {
    id,
    name,
    className,
    shape,
    layer: object.layer!.name,
    x,
    y,
    width,
    height,
    properties: object.properties.toJSON(),
  };
}

function nameOf(image: MapImage | undefined): string | undefined {
  return (
    image && (image.source === undefined || image.source.startsWith("data:") ? "(embedded)" : image.source)
  );
}
