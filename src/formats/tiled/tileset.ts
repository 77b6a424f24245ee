import { quote } from "../../core/errors.ts";
import { ID_MASK } from "../../core/gid.ts";
import { OBJECT_ALIGNMENTS, Tileset } from "../../core/tileset.ts";
import { boolean, count, integer, maybe, number, numberOf, readElsewhere, text } from "../scalars.ts";
import { type Parsed, schemaOf } from "../schema.ts";
import { isFields, PREFIX, type Source } from "../source.ts";
import { IMAGE, readImage } from "./image.ts";
import { readOwnProperties, readProperties } from "./properties.ts";
import { followChain, ownFileOf, type TiledReading } from "./reading.ts";
import { addTile, loadTile } from "./tile.ts";

/** The keys of a tileset. */
export const TILESET = schemaOf({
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

/** The keys of a tileset's offset. */
export const OFFSET = schemaOf({ y: maybe(number), x: maybe(number) });
/** The keys of a tileset's grid. */
export const GRID = schemaOf({ width: number, height: number, ...readElsewhere("orientation") });
/** The keys of a tileset's transformations. */
export const TRANSFORMATIONS = schemaOf({
  hflip: maybe(boolean),
  vflip: maybe(boolean),
  rotate: maybe(boolean),
  preferuntransformed: maybe(boolean),
});

/** Reads the tileset that a map or template holds, or refers to. One file gives one `Tileset`. */
export async function loadTileset(entry: Source, reading: TiledReading): Promise<Tileset> {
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
    loading = file.context.share(
      `tileset\n${location}`,
      async () => Object.assign(await readTileset(file, reading), { location, ownFile: ownFileOf(file) }),
      file,
    );
    reading.tilesets.set(file, loading);
  }
  return loading;
}

async function readTileset(source: Source, reading: TiledReading): Promise<Tileset> {
  const fields = source.parse(TILESET);
  if (source.at("tilewidth").absent && source.at("tiles").absent)
    throw source.at("tilewidth").mismatch("a number");
  const tileSources = listTiles(source.at("tiles"));
  const [image, tiles] = await Promise.all([
    readImage(source),
    Promise.all(Array.from(tileSources, ([id, tile]) => loadTile(id, tile, reading))),
  ]);

  const { tilewidth: tileWidth = 0, tileheight: tileHeight = 0, margin = 0, spacing = 0 } = fields;
  const statedColumns =
    source.at("columns").parse(maybe(integer)) ||
    Math.floor(((fields.imagewidth ?? 0) - margin + spacing) / (tileWidth + spacing));
  const columns = numberOf(additionOf(source, "columns"));
  const ownColumns = Number.isInteger(columns) && columns > 0 ? columns : undefined;
  const keepColumns = (source.context.keepColumns || additionOf(source, "keepColumns")) && statedColumns > 0;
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
  readParts(source, tileset);
  readOwnProperties(source, tileset.properties, reading.classes, (additions) =>
    additions.readTilesetAdditions(tileset),
  );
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
  if (source.get("wangsets") || source.get("terrains"))
    tileset.wangSets = (await import("./wang.ts")).readWangSets(source, tileSources, reading);
  const ids = [...tileSources.keys()];
  if (ids.some((id, index) => id < ids[index - 1]!)) tileset.tileOrder = ids;
  await source.root.pending;
  return tileset;
}

/** The value of an addition that is needed before its tileset can be made, unchecked. */
function additionOf(tileset: Source, name: string): unknown {
  const list = tileset.at("properties");
  const items = Array.isArray(list.value) ? list.items() : [];
  return items.find((item) => item.get("name") === PREFIX + name)?.get("value");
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

/** Reads the offset, grid and transformations. What is unread in each is retained under its key. */
function readParts(source: Source, tileset: Tileset): void {
  const read = <S extends typeof OFFSET | typeof GRID | typeof TRANSFORMATIONS>(
    key: string,
    schema: S,
    use: (fields: Parsed<S>, part: Source) => unknown,
  ): void => {
    const part = source.at(key);
    if (part.absent) return;
    use(part.parse(schema), part);
    const unread = part.unread(schema);
    if (unread) tileset.retained = { ...tileset.retained, [key]: unread };
  };
  read("tileoffset", OFFSET, ({ x, y }) => Object.assign(tileset, { offsetX: x, offsetY: y }));
  read("grid", GRID, ({ width, height }, part) => {
    const orientation = part.choice("orientation", ["orthogonal", "isometric"]) ?? "orthogonal";
    tileset.grid = { width, height, orientation };
  });
  read("transformations", TRANSFORMATIONS, ({ hflip, vflip, rotate, preferuntransformed }) => {
    tileset.transformations = {
      flipHorizontal: !!hflip,
      flipVertical: !!vflip,
      rotate: !!rotate,
      preferUntransformed: !!preferuntransformed,
    };
  });
}
