// Deflating is left to pako, which alone gives zlib's bytes. Inflating is left to fflate, which is smaller.

import { deflateRaw } from "pako";
import { quote } from "../../core/errors.ts";
import type { Region } from "../../core/geometry.ts";
import type { Layer } from "../../core/layer.ts";
import type { ObjectTemplate } from "../../core/map-object.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { tileUse } from "../../core/tile-use.ts";
import { Tileset } from "../../core/tileset.ts";
import type { Fields } from "../source.ts";
import { crc32 } from "../tiled/checksums.ts";
import { describeMap } from "../tiled/write/map.ts";
import { describeTemplate } from "../tiled/write/objects.ts";
import { describeTileset } from "../tiled/write/tileset.ts";
import { ifAny, Writing } from "../tiled/write/writing.ts";
import type { WriteContext } from "../write-context.ts";
import { ByteWriter } from "./bytes.ts";
import { DICTIONARY, MISSING } from "./constants.ts";
import { toRow } from "./object-rows.ts";
import { joinBlocks, type StoredLayer } from "./table.ts";
import { usedTypes } from "./used-types.ts";
import { encodeRegion, regionsOf } from "./write-regions.ts";

/** Writes a map as a `.twmap`, with all its tiles or those of an area. */
export function writeTwmap(map: TileMap, outer: WriteContext, area?: Region): Uint8Array {
  const held = new Map<string, Tileset | ObjectTemplate>();
  const images = new Map<Uint8Array, number>();
  const isNeeded = (item: Tileset | ObjectTemplate): boolean =>
    !(item instanceof Tileset) ||
    [...tileUse(map, map.allLayers()).keys()].some(({ tileset }) => tileset === item);
  const context: WriteContext = {
    ...outer,
    hasFile(item) {
      const path = outer.refer(item.location!);
      if (item.ownFile?.state === "missing" && isNeeded(item))
        outer.lose(`${quote(path)}, which could not be read`);
      if (!held.has(path)) held.set(path, item);
      return held.get(path) === item;
    },
    // One spelling for each file, since the path is also its key.
    refer: (location, written) =>
      held.has(outer.refer(location)) ? outer.refer(location) : outer.refer(location, written),
    image(image) {
      const stored = outer.image(image);
      if (!(stored instanceof Uint8Array)) return stored;
      if (!images.has(stored)) images.set(stored, images.size);
      return `twmap:${images.get(stored)}`;
    },
  };
  const writing = new Writing(context, "binary", 110);
  const described = describeMap(map, writing);
  const files: [string, Fields][] = [];
  // Describing one may add another: a template's own template, or that of a tile's shape.
  for (const [path, item] of held)
    files.push([
      path,
      { ...describeFile(item, writing), [MISSING]: item.ownFile?.state === "missing" || undefined },
    ]);
  const types = usedTypes(map, [described, files], writing);
  const layers = storeLayers(map.layers, described, map, area);
  const description = {
    map: described,
    files: files.length > 0 ? Object.fromEntries(files) : undefined,
    types: ifAny(types),
  };
  return joinBlocks({
    description: packJson(description),
    layers,
    images: Array.from(images.keys(), (bytes) => pack(bytes)),
  });
}

/** Describes a tileset or template as a `.twmap` holds it. */
export function describeFile(item: Tileset | ObjectTemplate, writing: Writing): Fields {
  return item instanceof Tileset ? describeTileset(item, writing) : describeTemplate(item, writing);
}

/** Packs what is in each layer, and takes the objects out of the description. */
function storeLayers(layers: readonly Layer[], parent: Fields, map: TileMap, area?: Region): StoredLayer[] {
  return layers.flatMap((layer, index) => {
    const fields = (parent.layers as Fields[])[index]!;
    const objects =
      layer.type === "object" && layer.objects.length > 0
        ? packJson((fields.objects as Fields[]).map(toRow))
        : undefined;
    delete fields.objects;
    const regions =
      layer.type !== "tile"
        ? []
        : regionsOf(layer, area).map((region) => {
            const ways = encodeRegion(layer.read(region), region.width, layer.marks ? [] : map.tilesets).map(
              (bytes) => pack(bytes),
            );
            return {
              region,
              block: ways.reduce((best, block) => (block.length < best.length ? block : best)),
            };
          });
    return [
      { regions, objects },
      ...(layer.type === "group" ? storeLayers(layer.layers, fields, map, area) : []),
    ];
  });
}

function packJson(value: unknown): Uint8Array {
  return pack(new TextEncoder().encode(JSON.stringify(value)), DICTIONARY);
}

/** Makes a block: deflated if that is smaller, and with a checksum. */
function pack(bytes: Uint8Array, dictionary?: Uint8Array): Uint8Array {
  const deflated = deflateRaw(bytes, { level: 9, legacyHash: true, ...(dictionary && { dictionary }) });
  const block =
    deflated.length + 2 < bytes.length
      ? new ByteWriter().uint(bytes.length).raw(deflated)
      : new ByteWriter().uint(0).raw(bytes);
  return block.word(crc32(block.bytes)).bytes;
}
