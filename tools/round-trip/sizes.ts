import { readFile } from "node:fs/promises";
import { deflateSync, gzipSync } from "node:zlib";
import { deflate } from "pako";
import { encodeMap, type TileMap } from "tilewright";
import { splitBlocks } from "../../src/formats/binary/table.ts";

/** In bytes: a map's `.twmap` and the tile data in it, and the same in Tiled's own forms. */
export interface Sizes {
  tiles: number;
  zlib: number;
  file: number;
  gzipped: number;
}

/** Measures a map that was loaded from a TMX file. */
export async function measure(map: TileMap): Promise<Sizes> {
  const bytes = await encodeMap(map);
  const { description, layers, images } = splitBlocks(bytes, "");
  const others = [description, ...images, ...layers.flatMap(({ objects }) => objects ?? [])];
  // Tiled packs an infinite map chunk by chunk, which is larger; and the better of two builds of zlib counts.
  const zlib = map.allLayers().map((layer) => {
    if (layer.type !== "tile") return 0;
    const gids = new Uint8Array(layer.read().buffer);
    return Math.min(deflateSync(gids).length, deflate(gids, { legacyHash: true }).length);
  });
  const files = new Set([map.location!, ...map.tilesets.flatMap(({ tileset }) => tileset.location ?? [])]);
  const text = Buffer.concat(await Promise.all(Array.from(files, (file) => readFile(file))));
  return {
    // The header, the table and the checksums count as tile data.
    tiles: bytes.length - others.reduce((sum, block) => sum + block.length, 0),
    zlib: zlib.reduce((sum, size) => sum + size, 0),
    file: bytes.length,
    gzipped: gzipSync(text, { level: 9 }).length,
  };
}
