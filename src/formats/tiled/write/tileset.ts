import { retainedOf } from "../../../core/retained.ts";
import type { Tile } from "../../../core/tile.ts";
import type { Tileset } from "../../../core/tileset.ts";
import type { WangColor, WangSet } from "../../../core/wang.ts";
import { type Fields, isFields } from "../../source.ts";
import { wholeDuration } from "../additions.ts";
import { SHAPE_GROUP, TILE } from "../tile.ts";
import { TILESET } from "../tileset.ts";
import { WANG } from "../wang.ts";
import { editorSettingsOf, HEADER_KEYS, versionsOf } from "./header.ts";
import { describeObject } from "./objects.ts";
import { describeProperties } from "./properties.ts";
import { ifAny, numberIn, unless, Writing } from "./writing.ts";

/** Describes a tileset: as part of a map if it is given its `firstgid` there, and otherwise as a file of its own. */
export function describeTileset(tileset: Tileset, outer: Writing, firstgid?: number): Fields {
  const writing = new Writing(outer.context, outer.dialect, outer.version, tileset);
  const { image, retained, grid, transformations, offsetX, offsetY } = tileset;
  const binary = writing.dialect === "binary";
  const fit =
    image &&
    Math.max(
      0,
      Math.floor((image.width - tileset.margin + tileset.spacing) / (tileset.tileWidth + tileset.spacing)),
    );
  const recut = fit !== undefined && tileset.columns > 0 && tileset.columns !== fit;
  // These go with the size that is stated for the image.
  const stated = (key: string, actual: number): number | undefined =>
    binary ? undefined : ((image?.stated && !recut ? numberIn(retained, key) : undefined) ?? actual);
  // Tiled refuses a size of 0 in JSON, which only a collection with no images has.
  const side = (pixels: number): number => (writing.dialect === "json" ? Math.max(1, pixels) : pixels);

  const fields: Fields = {
    firstgid,
    type: firstgid === undefined ? writing.inJson("tileset", "tileset") : undefined,
    ...(firstgid === undefined && versionsOf(retained, writing)),
    name: writing.inText(tileset.name, ""),
    class: tileset.className || undefined,
    tilewidth: side(tileset.tileWidth),
    tileheight: side(tileset.tileHeight),
    spacing: writing.inJson(tileset.spacing, 0),
    margin: writing.inJson(tileset.margin, 0),
    tilecount: stated("tilecount", tileset.tileCount),
    columns: image
      ? stated("columns", tileset.columns)
      : writing.inText(numberIn(retained, "columns") ?? 0, 0),
    backgroundcolor: retained?.backgroundcolor,
    objectalignment: unless(tileset.objectAlignment, "unspecified"),
    tilerendersize: unless(tileset.renderSize, "tile"),
    fillmode: unless(tileset.fillMode, "stretch"),
    editorsettings: editorSettingsOf(retained, writing),
    tileoffset: offsetX || offsetY ? { x: offsetX, y: offsetY } : undefined,
    grid: grid && { orientation: grid.orientation, width: grid.width, height: grid.height },
    transformations: transformations && {
      hflip: transformations.flipHorizontal,
      vflip: transformations.flipVertical,
      rotate: transformations.rotate,
      preferuntransformed: transformations.preferUntransformed,
    },
    properties: describeProperties(tileset.properties, writing, {
      columns: recut ? tileset.columns : undefined,
    }),
    ...writing.image(image),
    tiles: ifAny(describeTiles(tileset, writing)),
    wangsets: ifAny(tileset.wangSets.map((set) => describeWangSet(set, writing))),
  };
  if (recut && !binary)
    writing.context.warn(
      `Tileset "${tileset.name}" keeps its ${tileset.columns} columns in a property. Tiled itself cuts its image into ${fit}.`,
    );
  return writing.carry(
    fields,
    retained,
    TILESET,
    ...HEADER_KEYS,
    "tilecount",
    "columns",
    "backgroundcolor",
    "source",
  );
}

function describeTiles(tileset: Tileset, writing: Writing): Fields[] {
  const listed = new Set(tileset.tileOrder);
  const ids = new Set([...listed, ...[...tileset.tiles.keys()].toSorted((a, b) => a - b)]);
  return Array.from(ids, (id) => describeTile(tileset.record(id), writing)).filter(
    ({ id, ...rest }) =>
      !tileset.image || listed.has(id as number) || Object.values(rest).some((value) => value !== undefined),
  );
}

function describeTile(tile: Tile, writing: Writing): Fields {
  const { animation, imageRect: rect } = tile;
  const exact = animation?.map(({ duration }) => duration) ?? [];
  const fields = {
    id: tile.id,
    ...(rect && { x: rect.x, y: rect.y, width: rect.width, height: rect.height }),
    ...writing.className(tile.className || undefined),
    probability: unless(tile.probability, 1),
    properties: describeProperties(tile.properties, writing, {
      durations: exact.every(Number.isInteger) ? undefined : exact.join(),
    }),
    // Before 1.11, Tiled put the size of a tile's image first.
    ...(writing.version < 111 && { imagewidth: undefined, imageheight: undefined }),
    ...writing.image(tile.image),
    objectgroup: describeShapes(tile, writing),
    animation: animation?.map((frame) => ({ tileid: frame.tile, duration: wholeDuration(frame.duration) })),
  };
  return writing.carry(fields, tile.retained, TILE, "objectgroup");
}

function describeShapes({ shapes, retained }: Tile, writing: Writing): Fields | undefined {
  const read = retained !== undefined && "objectgroup" in retained;
  if (!read && shapes.length === 0) return undefined;
  const group = isFields(retained?.objectgroup) ? retained.objectgroup : undefined;
  const fields = {
    type: writing.inJson("objectgroup", "objectgroup"),
    color: group?.color,
    draworder: writing.inJson(group?.draworder ?? (read ? "topdown" : "index"), "topdown"),
    id: numberIn(group, "id") || undefined,
    name: writing.inJson(group?.name ?? "", ""),
    x: writing.inJson(numberIn(group, "x") ?? 0, 0),
    y: writing.inJson(numberIn(group, "y") ?? 0, 0),
    visible: writing.inJson(group?.visible !== false && group?.visible !== "0", true),
    opacity: writing.inJson(numberIn(group, "opacity") ?? 1, 1),
    objects: shapes.map((shape) => describeObject(shape, writing)),
  };
  return writing.carry(fields, group, SHAPE_GROUP, ...Object.keys(fields));
}

function describeWangSet(set: WangSet, writing: Writing): Fields {
  const fields = {
    name: set.name,
    class: set.className || undefined,
    type: set.type,
    tile: writing.inText(set.tile, -1),
    colors: set.colors.map((color) => describeWangColor(color, writing)),
    wangtiles: [...set.tiles].toSorted(([a], [b]) => a - b).map(([tileid, wangid]) => ({ tileid, wangid })),
    properties: describeProperties(set.properties, writing),
  };
  return writing.carry(fields, retainedOf(set), WANG);
}

function describeWangColor(color: WangColor, writing: Writing): Fields {
  const fields = {
    name: color.name,
    class: color.className || undefined,
    color: writing.color(color.color),
    tile: writing.inText(color.tile, -1),
    probability: writing.inText(color.probability, 1),
    properties: describeProperties(color.properties, writing),
  };
  return writing.carry(fields, retainedOf(color), WANG);
}
