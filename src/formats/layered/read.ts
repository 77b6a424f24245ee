import { toFrames } from "../../core/animation.ts";
import { quote } from "../../core/errors.ts";
import { ID_MASK, isGid } from "../../core/gid.ts";
import { infer, type Properties, type PropertyValue } from "../../core/properties.ts";
import { TileLayer } from "../../core/tile-layer.ts";
import { TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { readCellData } from "../cell-data.ts";
import { isMinusOne } from "../minus-one.ts";
import {
  boolean,
  count,
  maybe,
  number,
  positive,
  readElsewhere,
  text,
  textIfAny,
  toGid,
} from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import { type Fields, isFields, type Source } from "../source.ts";
import { isComments } from "./comments.ts";
import "../common-code.ts";

/** The keys of a map. */
export const MAP = schemaOf({
  tileWidth: positive,
  tileHeight: positive,
  mapWidth: positive,
  mapHeight: positive,
  tilesetSrc: text,
  tilesetName: (value) => (value === undefined ? value : text(value)),
  margin: maybe(count),
  spacing: maybe(count),
  ...readElsewhere("layers", "animations", "properties"),
});

/** The keys of a layer. */
export const LAYER = schemaOf({
  name: textIfAny,
  visible: maybe(boolean),
  opacity: maybe(number),
  marks: maybe(boolean),
  link: maybe(text),
  linkLayer: maybe(text),
  linkHash: maybe(text),
  ...readElsewhere("data", "cellData", "properties"),
});

const FRAME = schemaOf({ tile: positive, duration: number });

/** Reads layered JSON, the simple form that is typed by hand. */
export async function readLayeredMap(source: Source): Promise<TileMap> {
  const { tileWidth, tileHeight, mapWidth, mapHeight, tilesetSrc, tilesetName, margin, spacing } =
    source.parse(MAP);
  if (tilesetSrc === "") throw source.at("tilesetSrc").mismatch("the path of an image");
  const map = new TileMap({ tileWidth, tileHeight, width: mapWidth, height: mapHeight });
  map.layerIds.lasting = false;
  map.retained = keepUnknown(source, MAP);
  readProperties(source, map.properties);

  const layers = source.at("layers");
  if (layers.absent) throw layers.mismatch("a list");
  const cells = layers.items().map((layer) => [layer, readLayer(layer, map)] as const);
  const artHasMinusOne = cells.some(([at, layer]) => !layer.marks && holds(at, -1));
  for (const [at, layer] of cells) {
    // Among marks, -1 is one more value that is not 0, unless the file uses it for its empty cells.
    const minusOne = layer.marks && !artHasMinusOne && holds(at, 0) ? 1 : 0;
    if (!layer.link || !at.at("data").absent) readCells(at, layer, map, minusOne);
  }

  const image = await source.context.image({ source: tilesetSrc }, source.at("tilesetSrc").place);
  const name = tilesetName ?? nameOfSheet(tilesetSrc);
  const tileset = new Tileset({ name, image, tileWidth, tileHeight, margin, spacing });
  if (image.width > 0 && tileset.tileCount === 0) {
    throw source
      .at("tilesetSrc")
      .error("invalid", `The sheet, of ${image.width}x${image.height} pixels, is smaller than one tile.`);
  }
  readAnimations(source.at("animations"), tileset);
  map.addTileset(tileset);
  return map;
}

/** The name that a sheet's tileset has unless the map gives another. */
export function nameOfSheet(path: string): string {
  return path.startsWith("data:") ? "" : path.replace(/^.*[/\\]|\.[^./\\]*$/g, "");
}

function holds(layer: Source, id: number): boolean {
  const data = layer.get("data");
  return Array.isArray(data) && data.includes(id);
}

/** Adds a layer to the map, without its cells. */
function readLayer(source: Source, map: TileMap): TileLayer {
  const { name, visible, opacity, marks, link, linkLayer, linkHash } = source.parse(LAYER);
  source.context.spend("layers", 1, source);
  const layer = new TileLayer(name ?? `Layer ${map.layers.length + 1}`, { visible, opacity });
  layer.retained = keepUnknown(source, LAYER);
  if (layer.opacity < 0 || layer.opacity > 1)
    source.at("opacity").warn("invalid", `Opacity runs from 0 to 1, but this is ${opacity}.`);
  readProperties(source, layer.properties);
  layer.marks = marks ?? layer.role === "collision";
  const cellData = source.at("cellData");
  if (!cellData.absent && !readCellData(cellData.value, layer))
    throw cellData.mismatch('an object such as { "3,4": "chest" }');
  if (link)
    layer.link = {
      location: source.context.locate(link, source.place),
      source: link,
      layer: linkLayer,
      hash: linkHash,
    };
  map.addLayer(layer);
  return layer;
}

function readCells(source: Source, layer: TileLayer, { width, height }: TileMap, minusOne: number): void {
  const { name } = layer;
  const data = source.at("data");
  if (!Array.isArray(data.value)) throw data.mismatch("a list of tile ids");
  const ids: unknown[] = data.value;
  if (ids.length !== width * height) {
    throw data.error(
      "invalid",
      `Layer ${quote(name)} has ${ids.length} cells, but a ${width}x${height} map needs ${width * height}.`,
    );
  }
  source.context.spend("cells", ids.length, data);

  const gids = new Uint32Array(ids.length);
  for (let i = 0; i < gids.length; i++) {
    const id = ids[i];
    const gid = isMinusOne(id) ? minusOne : toGid(id);
    if (gid !== undefined) gids[i] = gid;
    else if (layer.marks && (typeof id === "number" || typeof id === "boolean")) gids[i] = id ? 1 : 0;
    else {
      const cell = `Cell (${i % width}, ${Math.floor(i / width)}) of layer ${quote(name)}`;
      throw data.error("invalid", `${cell} holds ${quote(id)}. Use 0 for empty, and 1 or more for a tile.`);
    }
  }
  layer.write({ col: 0, row: 0, width, height }, gids);
}

/** In a file that is typed by hand, an unknown key is likely a slip. */
function keepUnknown(source: Source, schema: typeof MAP | typeof LAYER): Fields | undefined {
  const unknown = source.unread(schema);
  const idle = Object.keys(unknown ?? {}).filter((key) => !isComments(key, unknown![key]));
  if (idle.length > 0) {
    const known = Object.keys(schema.entries).join(", ");
    source.warn(
      "unsupported",
      `These keys have no effect: ${idle.slice(0, 10).map(quote).join(", ")}. The keys here are: ${known}.`,
    );
  }
  return unknown;
}

/** Tiles are numbered here as they are in `data`, from 1. */
function readAnimations(source: Source, tileset: Tileset): void {
  const localId = (at: Source, tile: number): number => {
    // With the image missing there is no telling, and the animation must still be kept.
    if (tileset.has(tile - 1) || (tileset.tileCount === 0 && isGid(tile - 1) && tile < ID_MASK))
      return tile - 1;
    throw at.error(
      "invalid",
      `There is no such tile to animate. The sheet has tiles 1 to ${tileset.tileCount}.`,
    );
  };
  for (const [key, animation] of source.members()) {
    const tile = localId(animation, Number(key));
    if (!Array.isArray(animation.value) && animation.at("tiles").absent)
      throw animation.at("tiles").mismatch("a list");
    const input = Array.isArray(animation.value)
      ? animation.items().map((item) => {
          const frame = item.parse(FRAME);
          return { tile: localId(item, frame.tile), duration: frame.duration };
        })
      : {
          fps: animation.at("fps").parse(number),
          tiles: animation
            .at("tiles")
            .items()
            .map((item) => localId(item, item.parse(positive))),
        };
    const frames = animation.attempt(() => toFrames(input, (id) => id as number));
    Object.assign(tileset.record(tile), { animation: frames.length > 0 ? frames : undefined });
  }
}

function readProperties(owner: Source, into: Properties): void {
  for (const [name, source] of owner.at("properties").members()) {
    checkNesting(source, 1);
    into.setTyped(
      name,
      source.attempt(() => infer(source.value as PropertyValue)),
    );
  }
}

function checkNesting(source: Source, depth: number): void {
  source.checkDepth(depth, "this property");
  if (Array.isArray(source.value)) for (const item of source.items()) checkNesting(item, depth + 1);
  else if (isFields(source.value)) for (const [, member] of source.members()) checkNesting(member, depth + 1);
}
