import { retainedOf } from "../../../core/retained.ts";
import type { Tile } from "../../../core/tile.ts";
import type { Tileset } from "../../../core/tileset.ts";
import type { WangColor, WangSet } from "../../../core/wang.ts";
import type { Fields } from "../../source.ts";
import { wholeDuration } from "../additions.ts";
import { FRAME, SHAPE_GROUP, TILE } from "../tile.ts";
import { GRID, OFFSET, TILESET, TRANSFORMATIONS } from "../tileset.ts";
import { WANG } from "../wang.ts";
import { editorSettingsOf, HEADER_KEYS, versionsOf } from "./header.ts";
import { describeObject } from "./objects.ts";
import { describeProperties } from "./properties.ts";
import { Rounding } from "./rounding.ts";
import { describeSheet } from "./sheet.ts";
import { ifAny, numberIn, partIn, unless, type Writing } from "./writing.ts";

/** Describes a tileset: as part of a map if it is given its `firstgid` there, and otherwise as a file of its own. */
export function describeTileset(tileset: Tileset, outer: Writing, firstgid?: number): Fields {
  const writing = outer.within({ tileset });
  const { image, retained } = tileset;
  const sheet = image && describeSheet(tileset, writing);
  const pictured = writing.image(image);
  const tiles = describeTiles(tileset, writing);
  const rounding = new Rounding(writing);
  // Tiled refuses a size of 0 in JSON, which only a collection with no images has.
  const side = (pixels: number): number => Math.max(writing.dialect === "json" ? 1 : 0, Math.round(pixels));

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
    tilecount: sheet ? sheet.tilecount : writing.dialect === "binary" ? undefined : tileset.tileCount,
    columns: sheet ? sheet.columns : writing.inText(numberIn(retained, "columns") ?? 0, 0),
    backgroundcolor: retained?.backgroundcolor,
    objectalignment: unless(tileset.objectAlignment, "unspecified"),
    tilerendersize: unless(tileset.renderSize, "tile"),
    fillmode: unless(tileset.fillMode, "stretch"),
    editorsettings: editorSettingsOf(retained, writing),
    ...describeParts(tileset, writing, rounding),
    properties: describeProperties(tileset.properties, writing, {
      ...sheet?.additions,
      exact: rounding.exact,
    }),
    ...pictured,
    ...(sheet && "image" in pictured && { imagewidth: sheet.imagewidth, imageheight: sheet.imageheight }),
    // Phaser takes it that a collection has a list.
    tiles: !image && writing.dialect === "json" ? tiles : ifAny(tiles),
    wangsets: ifAny(tileset.wangSets.map((set) => describeWangSet(set, writing))),
  };
  return writing.carry(
    fields,
    retained,
    TILESET,
    ...HEADER_KEYS,
    "tilecount",
    "columns",
    "backgroundcolor",
    "source",
    "tileoffset",
    "grid",
    "transformations",
  );
}

function describeParts(tileset: Tileset, writing: Writing, rounding: Rounding): Fields {
  const { retained, grid, transformations } = tileset;
  const { offsetX: x, offsetY: y } = rounding.whole({ offsetX: tileset.offsetX, offsetY: tileset.offsetY });
  const part = (key: string, known: { entries: object }, fields: Fields | undefined): Fields => ({
    [key]: fields && writing.carry(fields, partIn(retained, key), known),
  });
  return {
    ...part("tileoffset", OFFSET, x || y || retained?.tileoffset ? { x, y } : undefined),
    ...part(
      "grid",
      GRID,
      grid && {
        orientation: grid.orientation,
        ...rounding.whole({ width: grid.width, height: grid.height }),
      },
    ),
    ...part(
      "transformations",
      TRANSFORMATIONS,
      transformations && {
        hflip: transformations.flipHorizontal,
        vflip: transformations.flipVertical,
        rotate: transformations.rotate,
        preferuntransformed: transformations.preferUntransformed,
      },
    ),
  };
}

/** The id that a tile of the tileset being described has in the file. */
function idOf(id: number, { recutIds, tileset }: Writing): number {
  return recutIds?.id(tileset!, id) ?? id;
}

function describeTiles(tileset: Tileset, writing: Writing): Fields[] {
  const listed = new Set(tileset.tileOrder);
  const ids = new Set([...listed, ...[...tileset.tiles.keys()].toSorted((a, b) => a - b)]);
  return [...ids].flatMap((id) => {
    const fields = describeTile(tileset.record(id), writing);
    const hasData = Object.entries(fields).some(([key, value]) => key !== "id" && value !== undefined);
    return hasData || !tileset.image || listed.has(id) ? [fields] : [];
  });
}

function describeTile(tile: Tile, writing: Writing): Fields {
  const { animation, imageRect: rect } = tile;
  const exact = animation?.map(({ duration }) => duration) ?? [];
  const rounding = new Rounding(writing);
  const box = rect && {
    ...rounding.whole({ x: rect.x, y: rect.y }),
    ...rounding.whole({ width: rect.width, height: rect.height }, 1),
  };
  const fields = {
    id: idOf(tile.id, writing),
    ...box,
    ...writing.className(tile.className || undefined),
    probability: unless(tile.probability, 1),
    properties: describeProperties(tile.properties, writing, {
      durations: exact.every((duration) => duration === wholeDuration(duration)) ? undefined : exact.join(),
      exact: rounding.exact,
    }),
    // Before 1.11, Tiled put the size of a tile's image first.
    ...(writing.version < 111 && { imagewidth: undefined, imageheight: undefined }),
    ...(tile.image ? writing.image(tile.image) : sizeOfBlank(writing)),
    objectgroup: describeShapes(tile, writing),
    animation: animation?.map((frame) =>
      writing.carry(
        { tileid: idOf(frame.tile, writing), duration: wholeDuration(frame.duration) },
        retainedOf(frame),
        FRAME,
      ),
    ),
  };
  // A rectangle replaces whatever part of one was kept.
  return { ...writing.carry(fields, tile.retained, TILE, "objectgroup"), ...box };
}

/** Phaser fails on a cell whose tile has no size, such as an LDtk value, which has no picture. */
function sizeOfBlank({ dialect, map, tileset }: Writing): Fields | undefined {
  if (dialect !== "json" || !map || tileset!.image) return undefined;
  return { imagewidth: map.tileWidth, imageheight: map.tileHeight };
}

function describeShapes({ shapes, retained }: Tile, writing: Writing): Fields | undefined {
  const read = retained !== undefined && "objectgroup" in retained;
  if (!read && shapes.length === 0) return undefined;
  const group = partIn(retained, "objectgroup");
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
    tile: writing.inText(idOf(set.tile, writing), -1),
    colors: set.colors.map((color) => describeWangColor(color, writing)),
    wangtiles: [...set.tiles]
      .toSorted(([a], [b]) => a - b)
      .map(([id, wangid]) => ({ tileid: idOf(id, writing), wangid })),
    properties: describeProperties(set.properties, writing),
  };
  return writing.carry(fields, retainedOf(set.properties), WANG);
}

function describeWangColor(color: WangColor, writing: Writing): Fields {
  const fields = {
    name: color.name,
    class: color.className || undefined,
    color: writing.color(color.color),
    tile: writing.inText(idOf(color.tile, writing), -1),
    probability: writing.inText(writing.finite(color.probability, "probability"), 1),
    properties: describeProperties(color.properties, writing),
  };
  return writing.carry(fields, retainedOf(color.properties), WANG);
}
