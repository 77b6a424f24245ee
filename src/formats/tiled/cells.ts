import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { COORDINATE_LIMIT } from "../../core/chunk-store.ts";
import { quote, type TilewrightError } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import { ID_MASK } from "../../core/gid.ts";
import type { MapLayout } from "../../core/map-layout.ts";
import type { TileLayer } from "../../core/tile-layer.ts";
import { isMinusOne, UNSIGNED_MINUS_ONE } from "../minus-one.ts";
import { count, integer, maybe, text, toGid } from "../scalars.ts";
import { schemaOf } from "../schema.ts";
import type { Source } from "../source.ts";
import type { Gids } from "./scan-gids.ts";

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
  const own = source.at("data");
  const chunks = source.at("chunks");
  const isChunked = !chunks.absent && (own.absent || chunks.items().length > 0);
  const parts = isChunked ? chunks.items() : [source];
  const fromText =
    encoding === "base64" || parts.some((part) => typeof part.at("data").value === "string")
      ? await (await import("./text-cells.ts")).textReader(encoding, compression, source, name)
      : undefined;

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
    const gids = fromText?.(stored) ?? fromList(stored);
    layer.write(region, gids);
    // The layer has seen every cell by now, which spares nearly all maps a second pass.
    if (layer.chunks.idCeiling === ID_MASK)
      layer.write(
        region,
        gids.map((gid) => (gid === UNSIGNED_MINUS_ONE ? 0 : gid)),
      );
  };

  if (isChunked) {
    for (const chunk of parts) {
      const box = chunk.parse(CHUNK);
      readStored(chunk.at("data"), { col: x + box.x, row: y + box.y, width: box.width, height: box.height });
    }
  } else if (!own.absent) {
    readStored(own, { col: x + startx, row: y + starty, width, height });
  } else if (!map.infinite && width * height > 0) {
    source.warn("invalid", `${name} has no data, so it is empty.`);
  }
}

function fromList(stored: StoredCells): Gids {
  const { data, region } = stored;
  const size = region.width * region.height;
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
    if (gid === undefined) throw wrongGid(stored, i, quote(list[i]));
    gids[i] = gid;
  }
  return gids;
}

/** The cells of a finite layer, or of one chunk. `name` introduces the layer in a message. */
export interface StoredCells {
  name: string;
  data: Source;
  region: Region;
  /** Tiled takes the cells as empty that a list of elements leaves out. */
  mayEndEarly: boolean;
}

/** The error for more or fewer cells than the size needs. */
export function wrongCount(
  { name, data, region: { width, height } }: StoredCells,
  found: number,
): TilewrightError {
  return data.error(
    "invalid",
    `${name} has ${found} cells, but its size of ${width}x${height} needs ${width * height}.`,
  );
}

/** The error for an entry that is no gid. */
export function wrongGid({ name, data, region }: StoredCells, index: number, entry: string): TilewrightError {
  const cell = `(${region.col + (index % region.width)}, ${region.row + Math.floor(index / region.width)})`;
  return data.error(
    "invalid",
    `${name} holds ${entry} at cell ${cell}, which is not a tile id from 0 to 2^32 - 1.`,
  );
}
