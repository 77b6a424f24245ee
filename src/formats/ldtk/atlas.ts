import type { Point } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { PropertyValue } from "../../core/properties.ts";
import { count, integer, maybe, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { isFields, parseJson, type Source } from "../source.ts";
import { readImage } from "./image.ts";
import { length, size } from "./scalars.ts";

const TILESET = schemaOf({
  uid: integer,
  identifier: text,
  relPath: maybe(text),
  pxWid: maybe(length),
  pxHei: maybe(length),
  tileGridSize: size,
  spacing: maybe(length),
  // Its name before LDtk 0.2.
  tileGridSpacing: maybe(length),
  padding: maybe(length),
});

const TAG = schemaOf({ enumValueId: text });
const DATA = schemaOf({ tileId: count, data: text });

/** A tile's tags and custom data, as properties. */
export interface TileNotes extends Point {
  readonly properties: Map<string, PropertyValue>;
}

/** A tileset as LDtk defines it. */
export interface Atlas {
  readonly source: Source;
  readonly uid: number;
  readonly name: string;
  /** The width and height of a tile. */
  readonly size: number;
  readonly spacing: number;
  readonly padding: number;
  /** By the corner of the tile in the image, as `x,y`. */
  readonly notes: ReadonlyMap<string, TileNotes>;
  /** Where the tile with one of LDtk's ids starts in the image. */
  cornerOf(id: number): [x: number, y: number];
  /** Gives undefined if it names no image, as LDtk's built-in icons don't. */
  image(): Promise<MapImage | undefined>;
}

const atlases = new WeakMap<Source, Atlas>();

/** Reads an entry of `defs.tilesets`, once for each project. */
export function atlasOf(project: Source, source: Source): Atlas {
  let atlas = atlases.get(source);
  if (!atlas) atlases.set(source, (atlas = readAtlas(project, source)));
  return atlas;
}

function readAtlas(project: Source, source: Source): Atlas {
  const {
    uid,
    identifier,
    relPath,
    pxWid,
    pxHei,
    tileGridSize,
    tileGridSpacing = 0,
    spacing = tileGridSpacing,
    padding = 0,
  } = source.parse(TILESET);
  const { imageSide } = project.context.limits;
  if (tileGridSize > imageSide)
    throw source.at("tileGridSize").mismatch(`at most ${imageSide}, the largest side of an image`);
  const step = tileGridSize + spacing;
  // LDtk counts a part of a tile at the edge as a column.
  const columns = Math.max(1, Math.ceil(((pxWid ?? 0) - 2 * padding) / step));
  const notes = new Map<string, TileNotes>();
  const cornerOf: Atlas["cornerOf"] = (id) => [
    padding + (id % columns) * step,
    padding + Math.floor(id / columns) * step,
  ];
  const propertiesOf = (id: number): Map<string, PropertyValue> => {
    const [x, y] = cornerOf(id);
    const tile = notes.get(`${x},${y}`) ?? { x, y, properties: new Map() };
    notes.set(`${x},${y}`, tile);
    return tile.properties;
  };

  for (const tag of source.at("enumTags").items()) {
    const { enumValueId } = tag.parse(TAG);
    for (const id of tag.at("tileIds").items()) propertiesOf(id.parse(count)).set(enumValueId, true);
  }
  for (const entry of source.at("customData").items()) {
    const { tileId, data } = entry.parse(DATA);
    const properties = propertiesOf(tileId);
    const record = parseJson(data);
    for (const [name, value] of isFields(record) ? Object.entries(record) : [])
      if (typeof value === "string" || typeof value === "boolean" || Number.isFinite(value))
        properties.set(name, value as PropertyValue);
    properties.set("ldtk:data", data);
  }

  const image = async (): Promise<MapImage | undefined> =>
    relPath === undefined
      ? undefined
      : readImage(project, source.at("relPath"), relPath, { width: pxWid, height: pxHei });
  return { source, uid, name: identifier, size: tileGridSize, spacing, padding, notes, cornerOf, image };
}
