import { quote } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { parseDocument } from "../formats/document.ts";
import { warnOfTextElevations } from "../formats/elevations.ts";
import { isFields, Source } from "../formats/source.ts";
import { warnOfUnknownTiles } from "../formats/unknown-tiles.ts";
import type { Loading } from "./loading.ts";
import type { LoadOptions } from "./options.ts";

/** Tells a map's format by its content, and reads it. Each format's code is loaded when it is first needed. */
export async function readMap(
  content: Uint8Array | object,
  file: string,
  loading: Loading,
  part: Pick<LoadOptions, "level">,
): Promise<TileMap> {
  const { context } = loading;
  const source =
    content instanceof Uint8Array
      ? await parseDocument(content, file, context)
      : new Source(content, file, context);
  const format = formatOf(source);
  let map: TileMap;
  if (format === "layered") {
    const { readLayeredMap } = await import("../formats/layered/read.ts");
    map = await readLayeredMap(source);
  } else if (format === "ldtk") {
    const { readLdtkLevel } = await import("../formats/ldtk/read.ts");
    map = await readLdtkLevel(source, part.level);
  } else {
    const [{ readTiledMap }, customTypes] = await Promise.all([
      import("../formats/tiled/read.ts"),
      loading.customTypes(file),
    ]);
    map = await readTiledMap(source, customTypes);
  }
  warnOfUnknownTiles(map, source);
  warnOfTextElevations(map, source);
  return map;
}

function formatOf(source: Source): "tiled" | "layered" | "ldtk" {
  const has = (...keys: string[]): boolean => keys.some((key) => source.get(key) !== undefined);
  const type = source.get("type");
  const refuse = (reason: string): Error => source.error("unknown-format", reason);

  if (has("mapWidth", "mapHeight", "tilesetSrc", "tileWidth") && !has("tilesets")) return "layered";
  if (type === "tileset" || type === "template")
    throw refuse(`This is a Tiled ${type}, not a map. Open a map that uses it.`);
  if (type === "map" || has("orientation", "tilesets") || (has("layers") && has("tilewidth"))) return "tiled";
  if (type === "world" || has("maps", "patterns"))
    throw source.error("unsupported", "This is a Tiled world. Open one of its maps, or use loadWorld.");
  if (has("jsonVersion", "__header__")) return "ldtk";
  const found = isFields(source.value) && typeof type === "string" ? `Its type is ${quote(type)}. ` : "";
  throw refuse(
    `This is not a map. ${found}A Tiled map has "orientation" and "layers"; layered JSON has "mapWidth" and "tilesetSrc".`,
  );
}
