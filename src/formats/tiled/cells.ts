import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { COORDINATE_LIMIT } from "../../core/chunk-store.ts";
import { messageOf, quote, type TilewrightError } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { MapLayout } from "../../core/map-layout.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { decodeBase64 } from "../../core/base64.ts";
import { isMinusOne, UNSIGNED_MINUS_ONE } from "../minus-one.ts";
import { count, integer, maybe, text, toGid } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import type { Decompressor } from "./bounded-output.ts";
import { parseCsv } from "./csv.ts";
import { type Gids, scanGids } from "./scan-gids.ts";

const LAYER = schemaOf({
  x: maybe(integer),
  y: maybe(integer),
  startx: maybe(integer),
  starty: maybe(integer),
  width: maybe(count),
  height: maybe(count),
  encoding: maybe(text),
  compression: maybe(text),
});

const CHUNK = schemaOf({ width: count, height: count, x: integer, y: integer });

/** Reads a tile layer's cells, in any encoding, into a layer that is not in its map yet. */
export async function readCells(source: Source, layer: TileLayer, map: MapLayout): Promise<void> {
  const {
    x = 0,
    y = 0,
    startx = 0,
    starty = 0,
    width = map.width,
    height = map.height,
    encoding,
    compression,
  } = source.parse(LAYER);
  const name = `Layer ${quote(layer.name)}`;
  if (encoding && !["xml", "csv", "base64"].includes(encoding)) {
    throw source.error(
      "unsupported",
      `${name} has the unknown encoding ${quote(encoding)}. Save it as CSV or base64.`,
    );
  }
  const decompress =
    encoding === "base64" && compression ? await loadDecompressor(compression, source, name) : undefined;

  const readStored = (data: Source, region: Region): void => {
    const farthest = Math.max(
      -region.col,
      -region.row,
      region.col + region.width,
      region.row + region.height,
    );
    // A long strip takes whole chunks, however thin it is.
    const least = Math.max(region.width, region.height) > 256 ? CHUNK_SIZE : 0;
    source.context.spend("cells", Math.max(least, region.width) * Math.max(least, region.height), data);
    if (farthest > COORDINATE_LIMIT)
      throw data.error("limit", `${name} has cells more than 2^29 from the origin.`);
    const stored = { name, data, region, mayEndEarly: encoding === "xml" };
    const gids = encoding === "base64" ? fromBase64(stored, decompress) : fromList(stored);
    layer.write(region, gids);
    // The layer has seen every cell by now, which spares nearly all maps a second pass.
    if (layer.chunks.idCeiling === ID_MASK)
      layer.write(
        region,
        gids.map((gid) => (gid === UNSIGNED_MINUS_ONE ? 0 : gid)),
      );
  };

  const data = source.at("data");
  const chunks = source.at("chunks");
  if (!chunks.absent && (data.absent || chunks.items().length > 0)) {
    for (const chunk of chunks.items()) {
      const box = chunk.parse(CHUNK);
      readStored(chunk.at("data"), { col: x + box.x, row: y + box.y, width: box.width, height: box.height });
    }
  } else if (!data.absent) {
    readStored(data, { col: x + startx, row: y + starty, width, height });
  } else if (!map.infinite && width * height > 0) {
    source.warn("invalid", `${name} has no data, so it is empty.`);
  }
}

async function loadDecompressor(compression: string, source: Source, name: string): Promise<Decompressor> {
  if (compression === "zlib" || compression === "gzip") return (await import("./inflate.ts")).inflate;
  if (compression === "zstd") return (await import("./zstd.ts")).unzstd;
  throw source.error(
    "unsupported",
    `${name} has the unknown compression ${quote(compression)}. Save it with zlib, gzip or zstd.`,
  );
}

/** The cells of a finite layer, or of one chunk. `name` introduces the layer in a message. */
interface StoredCells {
  name: string;
  data: Source;
  region: Region;
  /** Tiled takes the cells as empty that a list of elements leaves out. */
  mayEndEarly: boolean;
}

function fromBase64(stored: StoredCells, decompress: Decompressor | undefined): Uint32Array {
  const { name, data, region } = stored;
  const size = region.width * region.height * 4;
  let bytes = decodeBase64(data.parse(text));
  if (!bytes) throw data.error("invalid", `${name} has data that is not valid base64.`);
  try {
    bytes = decompress?.(bytes, size) ?? bytes;
  } catch (error) {
    throw data.error("invalid", `${name} has damaged compressed data: ${messageOf(error)}.`);
  }
  if (bytes.length !== size) throw wrongCount(stored, bytes.length / 4);
  // Cells are little-endian, as is every machine that runs JavaScript games.
  return new Uint32Array(bytes.buffer, bytes.byteOffset, size / 4);
}

function fromList(stored: StoredCells): Gids {
  const { name, data, region } = stored;
  const size = region.width * region.height;
  const refuse = (index: number, entry: string): TilewrightError => {
    const cell = `(${region.col + (index % region.width)}, ${region.row + Math.floor(index / region.width)})`;
    return data.error(
      "invalid",
      `${name} holds ${entry} at cell ${cell}, which is not a tile id from 0 to 2^32 - 1.`,
    );
  };

  if (typeof data.value === "string") {
    const usual = scanGids(data.value);
    if (usual?.length === size) return usual;
    const gids = new Uint32Array(Math.min(size, data.value.length));
    const found = parseCsv(data.value, gids, refuse);
    if (found !== size) throw wrongCount(stored, found);
    return gids;
  }
  if (data.value instanceof Uint16Array || data.value instanceof Uint32Array) {
    if (data.value.length !== size) throw wrongCount(stored, data.value.length);
    return data.value;
  }
  if (!Array.isArray(data.value)) throw data.mismatch("a list of tile ids");
  const list: unknown[] = data.value;
  if (list.length < size && stored.mayEndEarly)
    data.warn("invalid", `${wrongCount(stored, list.length).reason} The rest are empty.`);
  else if (list.length !== size) throw wrongCount(stored, list.length);
  const gids = new Uint32Array(size);
  for (let i = 0; i < list.length; i++) {
    const gid = isMinusOne(list[i]) ? 0 : toGid(list[i]);
    if (gid === undefined) throw refuse(i, quote(list[i]));
    gids[i] = gid;
  }
  return gids;
}

function wrongCount({ name, data, region: { width, height } }: StoredCells, found: number): TilewrightError {
  return data.error(
    "invalid",
    `${name} has ${found} cells, but its size of ${width}x${height} needs ${width * height}.`,
  );
}
