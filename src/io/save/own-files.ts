// Tilesets and templates that have files of their own.

import { TilewrightError } from "../../core/errors.ts";
import type { MapObject, ObjectTemplate } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { describeFile } from "../../formats/binary/write.ts";
import { Writing } from "../../formats/tiled/write/writing.ts";
import type { WriteContext } from "../../formats/write-context.ts";
import { isBuiltIn } from "../../core/location.ts";

/** A tileset or template with a location. */
export type External = (Tileset | ObjectTemplate) & { location: string };

/** Loads a map, with no pictures and no warnings. */
export type QuietLoader = (source: string | object, location: string) => Promise<TileMap>;

/** Every tileset and template of a map that has a location. */
export function externalsOf(map: TileMap): External[] {
  const tilesets = map.tilesets.map(({ tileset }) => tileset);
  const found = new Set<Tileset | ObjectTemplate>(tilesets);
  const objects = map.allLayers().flatMap((layer) => (layer.type === "object" ? layer.objects : []));
  for (const object of [...objects, ...tilesets.flatMap(shapesOf)])
    for (let { template } = object; template; template = template.object.template) found.add(template);
  return [...found].filter((item): item is External => item.location !== undefined);
}

/** Whether its file holds it as it is, should be written, or is not there to refer to; `lost` if a stand-in was edited. */
export async function stateOf(
  item: External,
  load: QuietLoader,
): Promise<"saved" | "edited" | "absent" | "lost"> {
  const { ownFile, location } = item;
  if (isBuiltIn(location) && !ownFile) return "saved";
  if (ownFile?.location !== location) return /\.ts[xj]$/i.test(location) ? "edited" : "absent";
  // A `.twmap` may name any path, so nothing is ever written to one that it names.
  if (ownFile.state === "held") return (await matchesItsFile(item, load)) ? "saved" : "absent";
  const revisions =
    item instanceof Tileset
      ? [item.dataRevision, ...shapesOf(item).map((shape) => shape.revision)]
      : [item.object.revision];
  if (revisions.every((revision) => revision <= ownFile.revision)) return "saved";
  if (ownFile.state === "missing") return "lost";
  // An edit may have been undone.
  return (await matchesItsFile(item, load)) ? "saved" : "edited";
}

function shapesOf(tileset: Tileset): MapObject[] {
  return [...tileset.tiles.values()].flatMap((tile) => tile.shapes);
}

const NOT_COMPARED = { version: undefined, tiledversion: undefined, editorsettings: undefined };

const AS_IT_IS: WriteContext = {
  encoding: undefined,
  unlink: false,
  linkHash: () => undefined,
  refer: (location) => location,
  locate: (reference) => reference,
  image: (image) => image.location ?? image.embedded,
  hasFile: () => true,
  lose() {},
  warn() {},
};

async function matchesItsFile(item: External, load: QuietLoader): Promise<boolean> {
  const path = `./${item.location.split("/").at(-1)!}`;
  const user =
    item instanceof Tileset
      ? { tilesets: [{ firstgid: 1, source: path }] }
      : { layers: [{ type: "objectgroup", objects: [{ template: path }] }] };
  try {
    const map = await load(
      { type: "map", infinite: true, tilewidth: 1, tileheight: 1, ...user },
      item.location,
    );
    const read = externalsOf(map).find((each) => each instanceof Tileset === item instanceof Tileset)!;
    const [ours, theirs] = [item, read].map((each) =>
      JSON.stringify({ ...describeFile(each, new Writing(AS_IT_IS, "binary", 110)), ...NOT_COMPARED }),
    );
    return ours === theirs;
  } catch (error) {
    if (error instanceof TilewrightError) return false;
    throw error;
  }
}
