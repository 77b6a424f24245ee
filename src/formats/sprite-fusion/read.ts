import { ID_MASK } from "../../core/gid.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { boolean, count, maybe, positive, textIfAny } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { isFields, type Source } from "../source.ts";
import "../common-code.ts";

/** The export does not name its sheet, which always lies beside it under this name. */
const SHEET = "spritesheet.png";

const MAP = schemaOf({ tileSize: positive, mapWidth: count, mapHeight: count });
const LAYER = schemaOf({ name: textIfAny, collider: maybe(boolean) });
const TILE = schemaOf({ id: count, x: count, y: count });

/** Reads Sprite Fusion's JSON export. */
export async function readSpriteFusionMap(source: Source): Promise<TileMap> {
  const { tileSize, mapWidth: width, mapHeight: height } = source.parse(MAP);
  const map = source.attempt(() => new TileMap({ tileWidth: tileSize, width, height }));
  map.layerIds.lasting = false;
  const layers = source.at("layers");
  if (layers.absent) throw layers.mismatch("a list");
  // The file lists the top layer first.
  for (const layer of layers.items().toReversed()) readLayer(layer, map);

  const image = await source.context.image({ source: SHEET }, source.place);
  map.addTileset(new Tileset({ name: "spritesheet", image, tileWidth: tileSize }));
  return map;
}

function readLayer(source: Source, map: TileMap): void {
  const { name, collider } = source.parse(LAYER);
  const tiles = source.at("tiles");
  if (tiles.absent) throw tiles.mismatch("a list");
  source.context.spend("layers", 1, source);
  // As if it were full, since writing it out makes it so.
  source.context.spend("cells", Math.max(16, map.width) * Math.max(16, map.height), source);
  const layer = new TileLayer(name ?? `Layer ${map.layers.length + 1}`);
  if (collider) layer.properties.set("solid", true);

  for (const tile of tiles.items()) {
    const { id, x, y } = tile.parse(TILE);
    if (id >= ID_MASK) throw tile.at("id").mismatch(`less than ${ID_MASK}`);
    if (x >= map.width) throw tile.at("x").mismatch(`less than the map's width of ${map.width}`);
    if (y >= map.height) throw tile.at("y").mismatch(`less than the map's height of ${map.height}`);
    layer.set(x, y, id + 1);
    // They belong to one placed tile, and not to every use of its picture.
    const attributes = tile.get("attributes") ?? {};
    if (!isFields(attributes) || Object.keys(attributes).length > 0) layer.setData(x, y, attributes);
  }
  map.addLayer(layer);
}
