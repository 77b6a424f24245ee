import { inflateSync } from "fflate";
import { ByteReader, ByteWriter } from "../../src/formats/binary/bytes.ts";
import { DICTIONARY } from "../../src/formats/binary/constants.ts";
import { joinBlocks, splitBlocks } from "../../src/formats/binary/table.ts";
import { crc32 } from "../../src/formats/tiled/checksums.ts";
import { mutate, mutateBytes } from "./mutate.ts";
import type { Random } from "./random.ts";

/** Damages a `.twmap`. Mostly it mends the checksums afterwards, or nothing behind them would ever be tried. */
export function mutateTwmap(bytes: Uint8Array, random: Random, names: readonly string[]): Uint8Array {
  const way = random.below(10);
  if (way === 0) return mutateBytes(bytes, random);
  if (way === 1) {
    const header = new ByteReader(bytes);
    const start = header.raw(5);
    const table = mutateBytes(header.raw(header.uint()), random);
    const file = new ByteWriter().raw(start).uint(table.length).raw(table);
    return file.word(crc32(file.bytes)).raw(bytes.subarray(header.at + 4)).bytes;
  }

  const { description, layers, images } = splitBlocks(bytes, "");
  const blocks = [
    description,
    ...layers.flatMap(({ regions, objects }) => objects ?? regions.map(({ block }) => block)),
    ...images,
  ];
  const chosen = way < 6 ? description : random.pick(blocks);
  const change = (block: Uint8Array): Uint8Array => {
    if (block !== chosen) return block;
    const body = new ByteReader(block.subarray(0, -4));
    const plain =
      body.uint() === 0 ? body.raw(body.left) : inflateSync(body.raw(body.left), { dictionary: DICTIONARY });
    const changed =
      random.below(10) === 0
        ? new ByteWriter().raw(mutateBytes(block.subarray(0, -4), random))
        : new ByteWriter().uint(0).raw(mutate(plain, random, names));
    return changed.word(crc32(changed.bytes)).bytes;
  };
  return joinBlocks({
    description: change(description),
    layers: layers.map(({ regions, objects }) => ({
      regions: regions.map(({ region, block }) => ({ region, block: change(block) })),
      objects: objects && change(objects),
    })),
    images: images.map(change),
  });
}
