import type { AnimationFrame } from "../../core/animation.ts";
import { quote } from "../../core/errors.ts";
import { traitsOf } from "../../core/map-formats.ts";
import { infer, type Properties, type Property } from "../../core/properties.ts";
import type { Tile } from "../../core/tile.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import type { Watched } from "../../core/watched.ts";
import { cellDataOf } from "../cell-data.ts";
import type { Fields } from "../source.ts";
import type { WriteContext } from "../write-context.ts";
import { isComments } from "./comments.ts";
import { Inline, Owner, printLayered } from "./print.ts";
import { LAYER, MAP, nameOfSheet } from "./read.ts";

/** What Tiled notes of a file, as opposed to what its author made. */
const BOOKKEEPING =
  /^(?:version|tiledversion|compressionlevel|editorsettings|x|y|width|height|startx|starty|encoding|compression|columns|tilecount|objectgroup)$/;

/** Writes a map as layered JSON, with its comments and a line for each row of cells. Undefined if it has no sheet to be drawn from. */
export function writeLayeredMap(map: TileMap, context: WriteContext): string | undefined {
  const entry = map.tilesets.find(
    ({ tileset }) => tileset.image && (tileset.image.width === 0 || asRead(tileset, map).tileCount > 0),
  );
  const tilesetSrc = entry && context.image(entry.tileset.image!);
  if (!entry || typeof tilesetSrc !== "string") return undefined;
  const { tileset, firstgid } = entry;
  const placedByWorld = map.ownPosition?.x === 0 && map.ownPosition.y === 0 ? ["x", "y"] : [];
  loseFields(map, new TileMap({ tileWidth: 1 }), "the map", context, ...placedByWorld);
  if (map.orientation !== "orthogonal") context.lose(`the ${map.orientation} orientation`);
  if (map.renderOrder !== "right-down") context.lose(`the render order ${map.renderOrder}`);
  if (map.infinite) context.lose(`an infinite map (cells beyond ${map.width}x${map.height} go)`);
  for (const other of map.tilesets)
    if (other !== entry) context.lose(`a second tileset, ${quote(other.tileset.name)}, or its tiles`);
  loseTilesetData(tileset, map, context);

  const end = map.tilesets[map.tilesets.indexOf(entry) + 1]?.firstgid ?? 2 ** 28;
  const renumber = (gid: number): number =>
    gid % 2 ** 28 === 0 ? gid : gid % 2 ** 28 >= firstgid && gid % 2 ** 28 < end ? gid - firstgid + 1 : 0;
  const animated = [...tileset.tiles.values()]
    .filter((tile) => tile.animation && fitsSheet(tile, asRead(tileset, map), context))
    .toSorted((a, b) => a.id - b.id);
  const [width, height] = [Math.max(1, map.width), Math.max(1, map.height)];
  const fields = {
    tileWidth: map.tileWidth,
    tileHeight: map.tileHeight,
    mapWidth: width,
    mapHeight: height,
    tilesetSrc,
    tilesetName: tileset.name === nameOfSheet(tilesetSrc) ? undefined : tileset.name,
    margin: tileset.margin || undefined,
    spacing: tileset.spacing || undefined,
    properties: plainProperties(map.properties, "the map", context),
    ...unknownKeys(map, MAP, map, context),
    animations:
      animated.length > 0
        ? Object.fromEntries(animated.map(({ id, animation }) => [id + 1, describeAnimation(animation!)]))
        : undefined,
    layers: map.allLayers().flatMap((layer) => {
      if (layer.type !== "tile") {
        context.lose(`the ${layer.type === "group" ? "group" : `${layer.type} layer`} ${quote(layer.name)}`);
        return [];
      }
      const gids = layer.read({ col: 0, row: 0, width, height });
      return [describeLayer(layer, layer.marks ? gids : gids.map(renumber), width, map, context)];
    }),
  };
  const text = printLayered(new Owner(fields, map.retained));
  return map.format === "layered" && map.style?.crlf ? text.replaceAll("\n", "\r\n") : text;
}

function describeLayer(
  layer: TileLayer,
  gids: Uint32Array,
  width: number,
  map: TileMap,
  context: WriteContext,
): Owner {
  const name = `layer ${quote(layer.name)}`;
  loseFields(layer, new TileLayer(""), name, context, "name", "visible", "opacity", "marks", "link");
  let outside = 0;
  layer.forEach(
    (_gid, col, row) => (outside += Number(col < 0 || row < 0 || col >= map.width || row >= map.height)),
  );
  if (outside > 0) context.lose(`the ${outside} cells of ${name} that lie outside the map`);
  const rows = Array.from({ length: gids.length / width }, (_, row) =>
    gids.subarray(row * width, (row + 1) * width),
  );
  const link = context.unlink ? undefined : layer.link;
  const cellData = cellDataOf(layer, context);
  const fields = {
    name: layer.name,
    visible: layer.visible ? undefined : false,
    opacity: layer.opacity === 1 ? undefined : layer.opacity,
    marks: layer.marks === (layer.role === "collision") ? undefined : layer.marks,
    link: link && context.refer(link.location, link.source),
    linkLayer: link?.layer,
    linkHash: link && context.linkHash(layer),
    properties: plainProperties(layer.properties, name, context),
    ...unknownKeys(layer, LAYER, map, context),
    cellData: cellData && Object.fromEntries(cellData.map(([key, data]) => [key, new Inline(data)])),
    data: rows,
  };
  return new Owner(fields, layer.retained);
}

/** A sheet as the reader will cut it, by the map's tile size. */
function asRead({ image, margin, spacing }: Tileset, { tileWidth, tileHeight }: TileMap): Tileset {
  return new Tileset({ image, tileWidth, tileHeight, margin, spacing });
}

function fitsSheet({ id, animation = [] }: Tile, tileset: Tileset, context: WriteContext): boolean {
  const ids = [id, ...animation.map(({ tile }) => tile)];
  const fits = ids.every((each) => (tileset.tileCount === 0 ? each >= 0 : tileset.has(each)));
  if (!fits) context.lose(`the animation of tile ${id}, which reaches beyond its sheet`);
  return fits;
}

function describeAnimation(frames: readonly AnimationFrame[]): Inline {
  const { duration } = frames[0]!;
  const fps = Number((1000 / duration).toFixed(3));
  const steady =
    frames.every((frame) => frame.duration === duration) && duration > 0 && 1000 / fps === duration;
  return new Inline(
    steady
      ? { tiles: frames.map(({ tile }) => tile + 1), fps }
      : frames.map((frame) => ({ ...frame, tile: frame.tile + 1 })),
  );
}

function loseTilesetData(tileset: Tileset, map: TileMap, context: WriteContext): void {
  const name = `tileset ${quote(tileset.name)}`;
  const { image, tileWidth, tileHeight, margin, spacing } = tileset;
  const plain = new Tileset({ image, tileWidth, tileHeight, margin, spacing });
  loseFields(tileset, plain, name, context, "name", "location");
  if (tileWidth !== map.tileWidth || tileHeight !== map.tileHeight)
    context.lose(`the tile size of ${name}, which is not the map's`);
  if (tileset.columns !== plain.columns)
    context.lose(`the columns of ${name}, which are not those that fit its image`);
  if (image!.transparentColor) context.lose(`the colour key of ${name}`);
  if (!tileset.properties.own().next().done) context.lose(`the properties of ${name}`);
  unknownKeys(tileset, undefined, map, context);
  for (const tile of tileset.tiles.values()) {
    loseFields(tile, plain.record(0), `the tiles of ${name}`, context, "animation");
    unknownKeys(tile, undefined, map, context);
    if (!tile.properties.own().next().done) context.lose(`the properties of the tiles of ${name}`);
  }
}

/** Reports each field that is not at its default, but for those that are written. */
function loseFields(
  thing: Watched,
  blank: Watched,
  name: string,
  context: WriteContext,
  ...written: string[]
): void {
  for (const field of Object.keys(thing.defaults).filter((_, slot) => thing.fields[slot] !== undefined)) {
    const value: unknown = Reflect.get(thing, field);
    const isDefault = Array.isArray(value) ? value.length === 0 : value === Reflect.get(blank, field);
    if (!isDefault && !written.includes(field)) context.lose(`the ${field} of ${name}`);
  }
}

function unknownKeys(
  { retained }: Watched,
  known: { entries: object } | undefined,
  map: TileMap,
  context: WriteContext,
): Fields {
  const entries = Object.entries(retained ?? {}).filter(
    ([key, value]) => !isComments(key, value) && (traitsOf(map).hasAuthorsKeys || !BOOKKEEPING.test(key)),
  );
  const kept = entries.filter(([key]) => {
    const fits = known !== undefined && !Object.hasOwn(known.entries, key);
    if (!fits) context.lose(`the attribute ${quote(key)}`);
    return fits;
  });
  return Object.fromEntries(kept.map(([key, value]) => [key, new Inline(value)]));
}

function plainProperties(properties: Properties, owner: string, context: WriteContext): Inline | undefined {
  const own = [...properties.own()];
  for (const [name, property] of own)
    if (!isPlain(property)) context.lose(`the type of property ${quote(name)} of ${owner}`);
  const values = own
    .map(([name]) => [name, properties.get(name)])
    .filter(([, value]) => typeof value !== "number" || Number.isFinite(value));
  return own.length > 0 ? new Inline(Object.fromEntries(values)) : undefined;
}

/** Whether its value alone tells its type. A number is a number, whether it was an int or a float. */
function isPlain(property: Property): boolean {
  if (property.customType) return false;
  if (property.type === "list") return property.value.every(isPlain);
  if (property.type === "class") return [...property.value].every(([, member]) => isPlain(member));
  return property.type === "float"
    ? Number.isFinite(property.value)
    : infer(property.value).type === property.type;
}
