import type { CustomType } from "../../core/custom-types.ts";
import { quote } from "../../core/errors.ts";
import type { IdRegister } from "../../core/id-register.ts";
import { flattenLayers } from "../../core/layer-tree.ts";
import { ORIENTATIONS, RENDER_ORDERS } from "../../core/map-layout.ts";
import { TileMap } from "../../core/tile-map.ts";
import { retain } from "../../core/retained.ts";
import { latestRevision } from "../../core/revision.ts";
import { checkGidEnd } from "../../core/tileset-list.ts";
import { boolean, count, integer, maybe, number, positive, readElsewhere, text } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { PREFIX, type Source } from "../source.ts";
import { readColorInto } from "./color.ts";
import { readLayers } from "./layers.ts";
import { readOwnProperties, withAdditions } from "./properties.ts";
import { reportMissingTilesets, startReading } from "./reading.ts";
import { loadTileset } from "./tileset.ts";

/** The keys of a map. */
export const MAP = schemaOf({
  orientation: maybe(text),
  width: maybe(count),
  height: maybe(count),
  tilewidth: positive,
  tileheight: positive,
  infinite: maybe(boolean),
  hexsidelength: maybe(integer),
  skewx: maybe(number),
  skewy: maybe(number),
  parallaxoriginx: maybe(number),
  parallaxoriginy: maybe(number),
  class: maybe(text),
  nextlayerid: maybe(count),
  nextobjectid: maybe(count),
  ...readElsewhere("type", "renderorder", "staggeraxis", "staggerindex", "backgroundcolor"),
  ...readElsewhere("tilesets", "layers", "properties", "propertytypes"),
});

/** A map's reference to a tileset. Its path is retained, to be written back as it was. */
const REFERENCE = schemaOf(readElsewhere("firstgid"));

/** The latest revision when each map had been read. Whatever has a later one is an edit. */
export const revisionsRead = new WeakMap<TileMap, number>();

/** Reads a Tiled map of any version, from JSON or from XML in the same shape. */
export async function readTiledMap(source: Source, customTypes: readonly CustomType[]): Promise<TileMap> {
  const reading = startReading(customTypes);
  const map = createMap(source);
  map.customTypes = customTypes;
  readOwnProperties(source, map.properties, reading.classes, (additions) => additions.readMapAdditions(map));

  const entries = source.at("tilesets").items();
  const [layers, tilesets] = await Promise.all([
    readLayers(source, map, reading),
    Promise.all(entries.map((entry) => loadTileset(entry, reading))),
  ]);
  const listed = entries.map((entry, index) => {
    const firstgid = entry.at("firstgid").parse(positive);
    entry.attempt(() => checkGidEnd(firstgid + 1));
    return retain(
      { tileset: tilesets[index]!, firstgid },
      entry.get("source") ? entry.unread(REFERENCE) : undefined,
    );
  });
  map.ranges.replace(listed.toSorted((a, b) => a.firstgid - b.firstgid));

  const allLayers = flattenLayers(layers);
  const objects = allLayers.flatMap((layer) => (layer.type === "object" ? layer.objects : []));
  keepIds(map.layerIds, allLayers);
  keepIds(map.objectIds, objects);
  for (const layer of layers) map.addLayer(layer);
  if (tilesets.some(({ properties }) => properties.has(`${PREFIX}ownColumns`)))
    withAdditions(source, (additions) => additions.restoreColumns(map));
  await source.root.pending;
  separateRanges(map, source);
  if (objects.length > 0) await (await import("./objects.ts")).finishTileObjects(map, objects, reading);
  reportMissingTilesets(map);
  revisionsRead.set(map, latestRevision());
  return map;
}

/** In the file, a gid that two tilesets have belongs to the later one, as in Tiled. */
function separateRanges(map: TileMap, source: Source): void {
  const { ranges, tilesets } = map;
  source.attempt(() => ranges.separate());
  const moved = tilesets.findIndex((entry, index) => entry !== map.tilesets[index]);
  if (moved < 0) return;
  ranges.overlapping = tilesets;
  const [grown, next] = [tilesets[moved - 1]!, tilesets[moved]!];
  source.warn(
    "overlap",
    `The gids of tileset ${quote(grown.tileset.name)} run into those of ${quote(next.tileset.name)}, which now starts at ${map.tilesets[moved]!.firstgid}, not ${next.firstgid}. Its tiles are renumbered to suit. Save the map to mend its file.`,
  );
}

function createMap(source: Source): TileMap {
  const fields = source.parse(MAP);
  for (const side of ["width", "height"] as const) {
    if (!fields.infinite && fields[side] === undefined) throw source.at(side).mismatch("a whole number");
  }
  const orientation = ORIENTATIONS.find((known) => known === (fields.orientation ?? "orthogonal"));
  if (!orientation) {
    const reason = `The orientation ${quote(fields.orientation)} is unknown. Use one of: ${ORIENTATIONS.join(", ")}.`;
    throw source.at("orientation").error("unsupported", reason);
  }
  const map = source.attempt(
    () =>
      new TileMap({
        orientation,
        width: fields.width,
        height: fields.height,
        tileWidth: fields.tilewidth,
        tileHeight: fields.tileheight,
        infinite: fields.infinite ?? false,
        renderOrder: source.choice("renderorder", RENDER_ORDERS),
        staggerAxis: source.choice("staggeraxis", ["x", "y"]),
        staggerIndex: source.choice("staggerindex", ["odd", "even"]),
        hexSideLength: Math.max(0, fields.hexsidelength ?? 0),
        skewX: fields.skewx,
        skewY: fields.skewy,
        parallaxOriginX: fields.parallaxoriginx,
        parallaxOriginY: fields.parallaxoriginy,
        className: fields.class,
      }),
  );
  map.layerIds.next = fields.nextlayerid || 1;
  map.objectIds.next = fields.nextobjectid || 1;
  map.layerIds.lasting = fields.nextlayerid !== undefined;
  map.objectIds.lasting = fields.nextobjectid !== undefined;
  readColorInto(source.at("backgroundcolor"), map, "backgroundColor");
  if (fields.hexsidelength! < 0) source.at("hexsidelength").keep();
  map.retained = source.unread(MAP);
  return map;
}

/** Registers the ids that the file gives. Items without one get theirs when they join the map. */
function keepIds<T extends { readonly id: number }>(register: IdRegister<T>, items: readonly T[]): void {
  if (items.length > 0) register.lasting = items.every((item) => item.id !== 0);
  for (const item of items) if (item.id !== 0) register.admitAs(item, item.id);
}
