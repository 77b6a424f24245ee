import * as v from "valibot";
import { quote } from "../../core/errors.ts";
import { ID_MASK } from "../../core/gid.ts";
import { OBJECT_ALIGNMENTS, Tileset } from "../../core/tileset.ts";
import { boolean, count, integer, maybe, number, readElsewhere, text } from "../scalars.ts";
import { isFields, type Source } from "../source.ts";
import { readTilesetAdditions, statedColumnsOf } from "./additions.ts";
import { IMAGE, readImage } from "./image.ts";
import { readOwnProperties, readProperties } from "./properties.ts";
import { followChain, ownFileOf, type Reading } from "./reading.ts";
import { addTile, loadTile } from "./tile.ts";
import { readWangSets } from "./wang.ts";

/** The keys of a tileset. */
export const TILESET = v.object({
  name: maybe(text),
  class: maybe(text),
  tilewidth: maybe(count),
  tileheight: maybe(count),
  margin: maybe(count),
  spacing: maybe(count),
  ...IMAGE.entries,
  ...readElsewhere(
    "type",
    "firstgid",
    "tileoffset",
    "grid",
    "transformations",
    "objectalignment",
    "tilerendersize",
    "fillmode",
  ),
  ...readElsewhere(
    "tiles",
    "terrains",
    "wangsets",
    "properties",
    "propertytypes",
    "tileproperties",
    "tilepropertytypes",
  ),
});

const OFFSET = v.object({ x: maybe(number), y: maybe(number) });
const GRID = v.object({ width: count, height: count });
const TRANSFORMATIONS = v.object({
  hflip: maybe(boolean),
  vflip: maybe(boolean),
  rotate: maybe(boolean),
  preferuntransformed: maybe(boolean),
});

/** Reads the tileset that a map or template holds, or refers to. One file gives one `Tileset`. */
export async function loadTileset(entry: Source, reading: Reading): Promise<Tileset> {
  const path = entry.get("source");
  if (typeof path === "string" && /^(?:qrc)?:\//.test(path)) {
    // Automapping rules use one.
    entry.warn("unsupported", `The tileset ${quote(path)} is built into Tiled, so its tiles are not drawn.`);
    return Object.assign(new Tileset({ name: path }), { location: path });
  }
  const file = (await followChain(entry.at("source"), "tileset", (each) => each.at("source"))).at(-1);
  if (!file) return readTileset(entry, reading);
  let loading = reading.tilesets.get(file);
  if (!loading) {
    const location = file.origin ?? file.file;
    loading = file.context.share(`tileset\n${location}`, async () =>
      Object.assign(await readTileset(file, reading), { location, ownFile: ownFileOf(file) }),
    );
    reading.tilesets.set(file, loading);
  }
  return loading;
}

async function readTileset(source: Source, reading: Reading): Promise<Tileset> {
  const fields = source.parse(TILESET);
  if (source.at("tilewidth").absent && source.at("tiles").absent)
    throw source.at("tilewidth").mismatch("a number");
  const tileSources = listTiles(source.at("tiles"));
  const [image, tiles] = await Promise.all([
    readImage(source),
    Promise.all(Array.from(tileSources, ([id, tile]) => loadTile(id, tile, reading))),
  ]);

  const { tilewidth: tileWidth = 0, tileheight: tileHeight = 0, margin = 0, spacing = 0 } = fields;
  const offset = source.get("tileoffset") ? source.at("tileoffset").parse(OFFSET) : {};
  const statedColumns =
    source.at("columns").parse(maybe(integer)) ||
    Math.floor(((fields.imagewidth ?? 0) - margin + spacing) / (tileWidth + spacing));
  const ownColumns = statedColumnsOf(source);
  const keepColumns = source.context.keepColumns && statedColumns > 0;
  const tileset = source.attempt(
    () =>
      new Tileset({
        name: fields.name,
        className: fields.class,
        image,
        tileWidth,
        tileHeight,
        margin,
        spacing,
        columns: ownColumns ?? (keepColumns ? statedColumns : undefined),
        offsetX: offset.x,
        offsetY: offset.y,
        objectAlignment: source.choice("objectalignment", OBJECT_ALIGNMENTS),
        renderSize: source.choice("tilerendersize", ["tile", "grid"]),
        fillMode: source.choice("fillmode", ["stretch", "preserve-aspect-fit"]),
      }),
  );
  if (tileset.tileCount > ID_MASK + 1)
    throw source.error("limit", `Tileset ${quote(tileset.name)} has over 2^28 tiles, which no gid can name.`);
  if (image?.width && !ownColumns && statedColumns > 0 && statedColumns !== tileset.columns) {
    const change = `Tileset ${quote(tileset.name)} was saved with ${statedColumns} columns, but its image now has ${tileset.columns}`;
    source.warn(
      "image-resized",
      `${change}, so its tiles may have moved. Let Tiled adjust the map, or load it with keepColumns.`,
    );
  }

  tileset.customTypes = reading.customTypes;
  tileset.retained = source.unread(TILESET);
  readEditingAids(source, tileset);
  readOwnProperties(source, tileset.properties, reading.classes);
  for (const tile of tiles) addTile(tileset, tile, reading);
  // Before Tiled 1.2, JSON kept the properties of tiles apart from the tiles.
  for (const [key, list] of source.at("tileproperties").members()) {
    readProperties(
      list,
      tileset.record(tileId(list, key)).properties,
      reading.classes,
      source.at("tilepropertytypes").at(key),
    );
  }
  tileset.wangSets = readWangSets(source, tileSources, reading);
  const ids = [...tileSources.keys()];
  if (ids.some((id, index) => id < ids[index - 1]!)) tileset.tileOrder = ids;
  readTilesetAdditions(tileset);
  return tileset;
}

/** The tiles by id. Before Tiled 1.2, JSON had an object in place of the list. */
function listTiles(tiles: Source): Map<number, Source> {
  if (isFields(tiles.value)) return new Map(tiles.members().map(([key, tile]) => [tileId(tile, key), tile]));
  return new Map(tiles.items().map((tile) => [tileId(tile, tile.at("id").parse(count)), tile]));
}

function tileId(at: Source, written: string | number): number {
  const id = Number(written);
  if (Number.isInteger(id) && id >= 0 && id < ID_MASK) return id;
  throw at.error("invalid", `A tile's id must be a whole number below 2^28, not ${quote(written)}.`);
}

function readEditingAids(source: Source, tileset: Tileset): void {
  const grid = source.at("grid");
  if (!grid.absent) {
    tileset.grid = {
      ...grid.parse(GRID),
      orientation: grid.choice("orientation", ["orthogonal", "isometric"]) ?? "orthogonal",
    };
  }
  const transformations = source.at("transformations");
  if (!transformations.absent) {
    const {
      hflip = false,
      vflip = false,
      rotate = false,
      preferuntransformed = false,
    } = transformations.parse(TRANSFORMATIONS);
    tileset.transformations = {
      flipHorizontal: hflip,
      flipVertical: vflip,
      rotate,
      preferUntransformed: preferuntransformed,
    };
  }
}
