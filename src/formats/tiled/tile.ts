import type { AnimationFrame } from "../../core/animation.ts";
import type { MapImage } from "../../core/image.ts";
import type { MapObject } from "../../core/map-object.ts";
import { retain } from "../../core/retained.ts";
import type { Tile } from "../../core/tile.ts";
import type { Tileset } from "../../core/tileset.ts";
import { assignGiven } from "../../core/watched.ts";
import { count, integer, maybe, number, readElsewhere, text, numberOf } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import { IMAGE, readImage } from "./image.ts";
import { readOwnProperties } from "./properties.ts";
import type { TiledReading } from "./reading.ts";

/** The keys of a tile. */
export const TILE = schemaOf({
  type: maybe(text),
  class: maybe(text),
  probability: maybe(number),
  x: maybe(number),
  y: maybe(number),
  width: maybe(number),
  height: maybe(number),
  ...IMAGE.entries,
  ...readElsewhere("id", "animation", "objectgroup", "terrain", "properties", "propertytypes"),
});

/** The keys of the group that holds a tile's collision shapes. */
export const SHAPE_GROUP = schemaOf(readElsewhere("objects", "properties", "propertytypes"));
/** The keys of a frame of an animation. */
export const FRAME = schemaOf({ tileid: integer, duration: count });

/** A tile as a file describes it, with the other files that it needs. */
export interface LoadedTile {
  id: number;
  source: Source;
  image: MapImage | undefined;
  shapes: MapObject[];
}

/** Loads a tile's image, and the templates of its collision shapes. */
export async function loadTile(id: number, source: Source, reading: TiledReading): Promise<LoadedTile> {
  const group = source.at("objectgroup");
  const [image, shapes] = await Promise.all([
    readImage(source),
    group.absent ? [] : import("./objects.ts").then(({ readObjects }) => readObjects(group, reading)),
  ]);
  return { id, source, image, shapes };
}

/** Puts a tile into its tileset. */
export function addTile(
  tileset: Tileset,
  { id, source, image, shapes }: LoadedTile,
  reading: TiledReading,
): void {
  const {
    type,
    class: className = type,
    probability,
    x = 0,
    y = 0,
    width = 0,
    height = 0,
  } = source.parse(TILE);
  const rect = width > 0 && height > 0 ? { x, y, width, height } : undefined;
  const tile = image && !tileset.image ? tileset.addTile(image, { id, rect }) : tileset.record(id);
  if (!tile.imageRect) for (const key of ["x", "y", "width", "height"]) source.at(key).keep();
  tile.retained = source.unread(TILE);
  // A sheet's tile is drawn from the sheet, but an image of its own is kept for writing back.
  if (image && tileset.image) Object.assign(tile, { image });

  const group = source.at("objectgroup");
  if (!group.absent) {
    group.parse(SHAPE_GROUP);
    tile.retained = { ...tile.retained, objectgroup: group.unread(SHAPE_GROUP) };
    // Before Tiled 1.1 the group could have properties. Tiled moves them to the tile.
    readOwnProperties(group, tile.properties, reading.classes);
  }
  readOwnProperties(source, tile.properties, reading.classes, (additions) =>
    additions.readTileAdditions(tile),
  );

  const frames = source
    .at("animation")
    .items()
    .map((item): AnimationFrame => {
      const { tileid, duration } = item.parse(FRAME);
      return retain({ tile: tileid, duration }, item.unread(FRAME));
    });
  if (frames.length === 0) framesFromProperties(tile, frames);
  assignGiven("A tile", tile, {
    className: className || type,
    probability,
    shapes,
    animation: frames.length > 0 ? frames : undefined,
  });
}

/** Before Tiled had animations, maps gave them as properties, in hundredths of a second. Tiled still plays those. */
function framesFromProperties({ properties }: Tile, frames: AnimationFrame[]): void {
  for (;;) {
    const tile = numberOf(properties.get(`animation-frame${frames.length}`));
    const delay = numberOf(properties.get(`animation-delay${frames.length}`));
    if (!(Number.isInteger(tile) && tile >= 0 && Number.isInteger(delay) && delay >= 0)) return;
    frames.push({ tile, duration: delay * 10 });
  }
}
