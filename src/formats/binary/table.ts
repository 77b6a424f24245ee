import { COORDINATE_LIMIT } from "../../core/chunk-store.ts";
import { TilewrightError } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import { crc32 } from "../tiled/checksums.ts";
import { ByteReader, ByteWriter, Damage } from "./bytes.ts";
import { REGION_SIDE, VERSION } from "./constants.ts";
import { MAGIC } from "./signature.ts";

/** What a file stores for one layer: a tile layer's regions, or else a block of objects, or nothing. */
export interface StoredLayer {
  readonly regions: readonly { readonly region: Region; readonly block: Uint8Array }[];
  readonly objects: Uint8Array | undefined;
}

/** A file, cut into its blocks, which are still packed. */
export interface PackedBlocks {
  readonly description: Uint8Array;
  /** In the order of `allLayers`. */
  readonly layers: readonly StoredLayer[];
  readonly images: readonly Uint8Array[];
}

/** Joins blocks into a file, behind the header and the table. */
export function joinBlocks({ description, layers, images }: PackedBlocks): Uint8Array {
  const blocksOf = ({ regions, objects }: StoredLayer): Uint8Array[] =>
    objects ? [objects] : regions.map(({ block }) => block);
  const table = new ByteWriter().uint(description.length).uint(layers.length);
  for (const layer of layers) {
    table.uint(blocksOf(layer).reduce((sum, block) => sum + block.length, 0)).uint(layer.regions.length);
    for (const { region, block } of layer.regions)
      table.int(region.col).int(region.row).uint(region.width).uint(region.height).uint(block.length);
  }
  table.uint(images.length);
  for (const image of images) table.uint(image.length);

  const file = new ByteWriter().raw(MAGIC).uint(VERSION).uint(table.bytes.length).raw(table.bytes);
  file.word(crc32(file.bytes));
  for (const block of [description, ...layers.flatMap(blocksOf), ...images]) file.raw(block);
  return file.bytes.slice();
}

/** Cuts a file into its blocks, checking its version, its table and its length. */
export function splitBlocks(bytes: Uint8Array, name: string): PackedBlocks {
  const refuse = (cause: string): TilewrightError =>
    new TilewrightError("invalid", `The file ${cause}. Get a fresh copy.`, { file: name });
  const file = new ByteReader(bytes);
  let table: ByteReader;
  try {
    file.raw(MAGIC.length);
    checkVersion(file.uint(), name);
    table = new ByteReader(file.raw(file.uint()));
    const sum = crc32(bytes.subarray(0, file.at));
    if (file.word() !== sum) throw refuse("is damaged: the checksum of its table is wrong");
  } catch (error) {
    throw error instanceof Damage
      ? refuse(`is cut short or damaged: its ${bytes.length} bytes end within its table`)
      : error;
  }

  let end = file.at;
  const take = (size: number): Uint8Array => bytes.subarray(end, (end += size));
  let blocks: PackedBlocks;
  try {
    blocks = {
      description: take(table.uint()),
      layers: Array.from({ length: table.count() }, () => {
        const [start, size] = [end, table.uint()];
        const regions = Array.from({ length: table.count() }, () => ({
          region: readRegion(table),
          block: take(table.uint()),
        }));
        const objects = regions.length === 0 && size > 0 ? take(size) : undefined;
        if (end !== start + size) throw new Damage("a layer's regions don't add up to its size");
        return { regions, objects };
      }),
      images: Array.from({ length: table.count() }, () => take(table.uint())),
    };
  } catch (error) {
    throw error instanceof Damage ? refuse(`has a damaged table: ${error.message}`) : error;
  }
  if (end > bytes.length) throw refuse(`is cut short: it has ${bytes.length} of its ${end} bytes`);
  if (end < bytes.length)
    throw refuse(`is damaged: it has ${bytes.length} bytes, and should end after ${end}`);
  return blocks;
}

function checkVersion(version: number, file: string): void {
  if (version === VERSION) return;
  if (version === 0)
    throw new TilewrightError("invalid", "The file is damaged: its version is 0. Get a fresh copy.", {
      file,
    });
  const reason = `This is a .twmap of version ${version}, and this Tilewright reads up to version ${VERSION}. Update Tilewright.`;
  throw new TilewrightError("unsupported", reason, { file });
}

function readRegion(table: ByteReader): Region {
  const region = { col: table.int(), row: table.int(), width: table.uint(), height: table.uint() };
  const fits = (start: number, side: number): boolean =>
    side >= 1 && side <= REGION_SIDE && start >= -COORDINATE_LIMIT && start + side <= COORDINATE_LIMIT;
  if (fits(region.col, region.width) && fits(region.row, region.height)) return region;
  throw new Damage("a region is out of range");
}
