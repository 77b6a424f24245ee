import { deflate, gzip } from "pako";
import { CHUNK_SIZE } from "../../../core/chunk-pool.ts";
import { chunkRegion } from "../../../core/chunk-store.ts";
import { quote } from "../../../core/errors.ts";
import { type Region, uniteRegions } from "../../../core/geometry.ts";
import { traitsOf } from "../../../core/map-formats.ts";
import type { TileLayer } from "../../../core/tile-layer.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import { encodeBase64 } from "../../../core/base64.ts";
import { type Fields, isFields } from "../../source.ts";
import type { CellEncoding } from "../../write-context.ts";
import { numberIn, type Writing } from "./writing.ts";

/** The keys of a tile layer that say where its cells are and how they are stored. */
export const CELL_KEYS = ["x", "y", "width", "height", "startx", "starty", "encoding", "compression"];

/** Describes a tile layer's cells: `box` is where they are, and `data` holds them. A `.twmap` stores them apart. */
export function describeCells(
  layer: TileLayer,
  map: TileMap,
  writing: Writing,
): { box: Fields; data: Fields } {
  const { dialect } = writing;
  const encoding = encodingOf(layer, map, writing);
  const packed = encoding !== "csv" && encoding !== "xml";
  const how = {
    encoding: packed ? "base64" : dialect === "json" ? undefined : writing.inText(encoding, "csv"),
    compression: packed ? writing.inJson(encoding === "base64" ? "" : encoding, "") : undefined,
  };
  if (dialect === "binary") return { box: {}, data: how };

  const level = numberIn(map.retained, "compressionlevel") ?? -1;
  const recutIds = layer.marks ? undefined : writing.recutIds;
  const encode = (region: Region): unknown => {
    const gids = recutIds ? layer.read(region).map((gid) => recutIds.gid(gid)) : layer.read(region);
    return packed ? pack(gids, encoding, level) : gids;
  };
  const zero = writing.inJson(0, 0);
  if (!map.infinite) {
    const region = regionOf(layer, map, writing);
    const box = { x: region.col || zero, y: region.row || zero, width: region.width, height: region.height };
    return { box, data: { ...how, data: encode(region) } };
  }

  const regions = chunksOf(layer, chunkSizeOf(map));
  const chunks = regions.map((region) => ({
    x: region.col,
    y: region.row,
    width: region.width,
    height: region.height,
    data: encode(region),
  }));
  const used = layer.usedRegion() ?? { col: 0, row: 0, width: 0, height: 0 };
  const size =
    dialect === "json"
      ? { width: used.width, height: used.height, startx: used.col, starty: used.row }
      : {
          width: numberIn(layer.retained, "width") ?? map.width,
          height: numberIn(layer.retained, "height") ?? map.height,
        };
  return { box: { x: zero, y: zero, ...size }, data: { ...how, chunks } };
}

/** The size of the chunks in which an infinite map is written. */
export function chunkSizeOf({ retained }: TileMap): { width: number; height: number } {
  const given = isFields(retained?.editorsettings) ? retained.editorsettings.chunksize : undefined;
  const side = (key: string): number => {
    const cells = isFields(given) ? numberIn(given, key) : undefined;
    return cells && Number.isInteger(cells) && cells >= 4 && cells <= 1024 ? cells : CHUNK_SIZE;
  };
  return { width: side("width"), height: side("height") };
}

/** A layer keeps the encoding that it was read with. A new one takes that of the others. */
function encodingOf(
  layer: TileLayer,
  map: TileMap,
  { context, dialect }: Writing,
): CellEncoding | "xml" | "zstd" {
  if (context.encoding) return context.encoding;
  const { encoding, compression } =
    (layer.retained?.encoding ? layer : map.allLayers().find((each) => each.retained?.encoding))?.retained ??
    {};
  if (encoding !== "base64") return encoding === "xml" ? "xml" : "csv";
  if (compression === "zstd" && dialect !== "binary")
    context.warn("Zstandard can be read but not written, so the cells are compressed with zlib.");
  if (compression === "zstd") return dialect === "binary" ? "zstd" : "zlib";
  return compression === "zlib" || compression === "gzip" ? compression : "base64";
}

// pako, unlike other deflaters, gives the very bytes that Tiled's zlib does, so an unchanged layer is no change in git.
function pack(gids: Uint32Array, encoding: string, wanted: number): string {
  const bytes = new Uint8Array(gids.buffer);
  const level = (Number.isInteger(wanted) && wanted >= 0 ? Math.min(9, Math.max(1, wanted)) : -1) as -1;
  return encodeBase64(
    encoding === "base64"
      ? bytes
      : (encoding === "gzip" ? gzip : deflate)(bytes, { level, legacyHash: true }),
  );
}

/** The map's cells, or the layer's own if an old file gave it others, grown to hold every tile. */
function regionOf(layer: TileLayer, map: TileMap, { context }: Writing): Region {
  const [col = 0, row = 0, width = map.width, height = map.height] = ["x", "y", "width", "height"].map(
    (key) => (traitsOf(map).hasAuthorsKeys ? undefined : numberIn(layer.retained, key)),
  );
  const sound =
    [col, row, width, height].every(Number.isInteger) &&
    width >= 0 &&
    height >= 0 &&
    width * height <= 4 * map.width * map.height;
  let region = sound ? { col, row, width, height } : map.bounds!;
  const holds = (other: Region): boolean =>
    other.col >= region.col &&
    other.row >= region.row &&
    other.col + other.width <= region.col + region.width &&
    other.row + other.height <= region.row + region.height;
  for (const chunk of layer.chunks.all()) {
    if (holds(chunkRegion(chunk))) continue;
    for (let index = 0; index < CHUNK_SIZE ** 2; index++) {
      const cell = {
        col: chunk.x * CHUNK_SIZE + (index & 15),
        row: chunk.y * CHUNK_SIZE + (index >> 4),
        width: 1,
        height: 1,
      };
      if (chunk.cells[chunk.offset + index] !== 0 && !holds(cell))
        region = uniteRegions(uniteRegions(region, map.bounds!), cell);
    }
  }
  // Every cell between would be written too, so one stray tile could ask for gigabytes.
  const filled = map.width * map.height + layer.chunks.size * CHUNK_SIZE ** 2;
  if (region.width * region.height <= Math.max(16 * filled, 2 ** 20)) return region;
  context.lose(`the tiles of layer ${quote(layer.name)} that lie far outside the map`);
  return map.bounds!;
}

/** The chunks of a given size that hold tiles, row by row. */
function chunksOf(layer: TileLayer, { width, height }: { width: number; height: number }): Region[] {
  const found = new Map<string, Region>();
  const add = (_gid: number, col: number, row: number): void => {
    const region = {
      col: Math.floor(col / width) * width,
      row: Math.floor(row / height) * height,
      width,
      height,
    };
    found.set(`${region.col},${region.row}`, region);
  };
  if (width !== CHUNK_SIZE || height !== CHUNK_SIZE) layer.forEach(add);
  else for (const { x, y } of layer.chunks.all()) add(0, x * CHUNK_SIZE, y * CHUNK_SIZE);
  return [...found.values()].toSorted((a, b) => a.row - b.row || a.col - b.col);
}
