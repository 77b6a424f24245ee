import type { CustomType } from "../core/custom-types.ts";
import { quote } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { isFields, type Source } from "../formats/source.ts";
import { warnOfTextElevations } from "../formats/elevations.ts";
import { warnOfUnknownTiles } from "../formats/unknown-tiles.ts";

/** Tells a map's format by its content, and reads it. Each format's code is loaded when it is first needed. */
export async function readMap(
  source: Source,
  loadTypes: () => Promise<readonly CustomType[]>,
): Promise<TileMap> {
  let map: TileMap;
  if (formatOf(source) === "layered") {
    const { readLayeredMap } = await import("../formats/layered/read.ts");
    map = await readLayeredMap(source);
  } else {
    const [{ readTiledMap }, customTypes] = await Promise.all([
      import("../formats/tiled/read.ts"),
      loadTypes(),
    ]);
    map = await readTiledMap(source, customTypes);
  }
  warnOfUnknownTiles(map, source);
  warnOfTextElevations(map, source);
  return map;
}

function formatOf(source: Source): "tiled" | "layered" {
  const has = (...keys: string[]): boolean => keys.some((key) => source.get(key) !== undefined);
  const type = source.get("type");
  const refuse = (reason: string): Error => source.error("unknown-format", reason);

  if (has("mapWidth", "mapHeight", "tilesetSrc", "tileWidth") && !has("tilesets")) return "layered";
  if (type === "tileset" || type === "template")
    throw refuse(`This is a Tiled ${type}, not a map. Open a map that uses it.`);
  if (type === "map" || has("orientation", "tilesets") || (has("layers") && has("tilewidth"))) return "tiled";
  if (type === "world" || has("maps", "patterns"))
    throw source.error("unsupported", "This is a Tiled world. Open one of its maps.");
  if (has("jsonVersion", "__header__"))
    throw source.error("unsupported", "This is an LDtk project. Export it from LDtk as Tiled maps.");
  const found = isFields(source.value) && typeof type === "string" ? `Its type is ${quote(type)}. ` : "";
  throw refuse(
    `This is not a map. ${found}A Tiled map has "orientation" and "layers"; layered JSON has "mapWidth" and "tilesetSrc".`,
  );
}
