// Cells that are stored as text. Tiled's usual JSON has none, so a page that loads only that lacks this code.

import { decodeBase64 } from "../../core/base64.ts";
import { messageOf, quote } from "../../core/errors.ts";
import "../common-code.ts";
import { text } from "../scalars.ts";
import type { Source } from "../source.ts";
import type { Decompressor } from "./bounded-output.ts";
import { type StoredCells, wrongCount, wrongGid } from "./cells.ts";
import { parseCsv } from "./csv.ts";
import { type Gids, scanGids } from "./scan-gids.ts";

/** Makes what reads a layer's base64 or CSV. That gives undefined for cells that are a list. */
export async function textReader(
  encoding: string | undefined,
  compression: string | undefined,
  source: Source,
  name: string,
): Promise<(stored: StoredCells) => Gids | undefined> {
  if (encoding !== "base64") return fromCsv;
  const decompress = compression ? await loadDecompressor(compression, source, name) : undefined;
  return (stored) => fromBase64(stored, decompress);
}

async function loadDecompressor(compression: string, source: Source, name: string): Promise<Decompressor> {
  if (compression === "zlib" || compression === "gzip") return (await import("./inflate.ts")).inflate;
  if (compression === "zstd") return (await import("./zstd.ts")).unzstd;
  throw source.error(
    "unsupported",
    `${name} has the unknown compression ${quote(compression)}. Save it with zlib, gzip or zstd.`,
  );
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

function fromCsv(stored: StoredCells): Gids | undefined {
  const { value } = stored.data;
  if (typeof value !== "string") return undefined;
  const size = stored.region.width * stored.region.height;
  const usual = scanGids(value);
  if (usual?.length === size) return usual;
  const gids = new Uint32Array(Math.min(size, value.length));
  const found = parseCsv(value, gids, (index, entry) => wrongGid(stored, index, entry));
  if (found !== size) throw wrongCount(stored, found);
  return gids;
}
