import { ID_MASK } from "../../core/gid.ts";
import type { MapObject, ObjectTemplate } from "../../core/map-object.ts";
import { retain } from "../../core/retained.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { tileUse } from "../../core/tile-use.ts";
import type { Tileset } from "../../core/tileset.ts";
import { tilesetFiles } from "../../core/tileset-file.ts";
import { nextFreeGid } from "../../core/tileset-list.ts";
import { positive } from "../scalars.ts";
import type { TiledReading } from "./reading.ts";
import { loadTileset } from "./tileset.ts";

/** Gives objects the tiles of their templates, and those without a size the size of their tile. */
export async function finishTileObjects(
  map: TileMap,
  objects: readonly MapObject[],
  reading: TiledReading,
): Promise<void> {
  const gids = new Map<ObjectTemplate, number>();
  for (const object of objects) {
    const { template } = object;
    if (object.shape !== "tile") continue;
    if (template && object.gid === 0) {
      if (!gids.has(template)) gids.set(template, await gidOfTemplate(map, template, reading));
      object.gid = gids.get(template)!;
    }
    const tile = map.resolve(object.gid);
    const picture = tile?.tileset.sourceOf(tile.id);
    object.width ||= picture?.width ?? 0;
    object.height ||= picture?.height ?? 0;
  }
}

/** A template's tile as a gid of the map, to which the template's tileset is added if the map lacks it. */
async function gidOfTemplate(map: TileMap, template: ObjectTemplate, reading: TiledReading): Promise<number> {
  const { gid, template: base } = template.object;
  const entry = reading.templateTilesets.get(template);
  if (!entry) return base ? gidOfTemplate(map, base, reading) : 0;
  if (entry.absent) throw entry.mismatch("an object");
  const id = (gid & ID_MASK) - entry.at("firstgid").parse(positive);
  if (id < 0)
    throw entry.error("invalid", `The template's gid ${gid & ID_MASK} is below the firstgid of its tileset.`);

  const tileset = await loadTileset(entry, reading);
  // The template may reach the file by another path than the map does.
  if (template.tileset && tilesetFiles.has(tileset))
    tilesetFiles.set(
      Object.assign(template.tileset, { location: tileset.location }),
      tilesetFiles.get(tileset)!,
    );
  const firstgid =
    map.tilesets.find((each) => each.tileset === tileset)?.firstgid ??
    entry.attempt(() => addForTemplate(map, tileset));
  return ((gid & ~ID_MASK) | (firstgid + id)) >>> 0;
}

/** Adds a tileset that the map's file does not list, and need not list while only templates use it. */
function addForTemplate(map: TileMap, tileset: Tileset): number {
  // Ids outside every tileset must stay so.
  const ends = Array.from(tileUse(map, map.allLayers()), ([entry, end]) => entry.firstgid + end);
  const firstgid = map.addTileset(tileset, Math.max(nextFreeGid(map.tilesets), ...ends));
  retain(map.tilesets.at(-1)!, { fortemplates: true });
  return firstgid;
}
