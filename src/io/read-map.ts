import type { TileMap } from "../core/tile-map.ts";
import { isTwmap } from "../formats/binary/signature.ts";
import { parseDocument } from "../formats/document.ts";
import type { Format } from "../formats/identify.ts";
import { Source } from "../formats/source.ts";
import { warnOfUnknownTiles } from "../formats/unknown-tiles.ts";
import type { Loading } from "./loading.ts";
import type { Excerpt } from "./options.ts";

/** Reads a map from a file's bytes or text, or from parsed JSON, and follows its links. */
export async function readMap(
  content: Uint8Array | string | object,
  file: string,
  loading: Loading,
  excerpt: Excerpt,
): Promise<TileMap> {
  const partial =
    excerpt.layers !== undefined || excerpt.region !== undefined ? await import("./excerpt.ts") : undefined;
  partial?.checkExcerpt(excerpt);
  const { map, source } = await decode(content, file, loading, excerpt);
  loading.noteOrigin(map, file, content);
  partial?.keepExcerpt(map, excerpt);
  const linked = map
    .allLayers()
    .filter((layer) => layer.type === "tile")
    .filter((layer) => layer.link);
  for (const layer of linked) layer.link = { ...layer.link!, revision: layer.chunks.revision };
  if (linked.length > 0 && excerpt.links !== false) {
    const { followLinks } = await import("./links.ts");
    await followLinks(map, file, loading, decode, excerpt);
  }
  warnOfUnknownTiles(map, source);
  return map;
}

const importTiled = (): Promise<typeof import("../formats/tiled/read.ts")> =>
  import("../formats/tiled/read.ts");

/** Starts to fetch Tiled's reader for a name or a text that looks as if it will need it, while that is fetched or parsed. */
export function expectFormat(nameOrText: string): void {
  // A failure is met again when the reader is needed.
  if (/\.(?:tm[xj]|twmap)$/i.test(nameOrText.slice(-6)) || nameOrText.includes('"tilesets"'))
    importTiled().catch(() => {});
}

/** Tells a map's format by its content, and reads it. Each format's code is loaded when it is first needed. */
async function decode(
  content: Uint8Array | string | object,
  file: string,
  loading: Loading,
  excerpt: Excerpt,
): Promise<{ map: TileMap; source: Source }> {
  const { context } = loading;
  if (content instanceof Uint8Array && isTwmap(content)) {
    const { readTwmap } = await import("../formats/binary/read.ts");
    const read = await readTwmap(content, file, context, excerpt, await loading.customTypes(file));
    read.map.format = "twmap";
    return read;
  }
  const source =
    content instanceof Uint8Array || typeof content === "string"
      ? await parseDocument(content, file, context)
      : new Source(content, file, context);
  const format = await formatOf(source);
  let map: TileMap;
  if (format === "layered") {
    const { readLayeredMap } = await import("../formats/layered/read.ts");
    map = await readLayeredMap(source);
  } else if (format === "ldtk") {
    const { readLdtkLevel } = await import("../formats/ldtk/read.ts");
    map = await readLdtkLevel(source, excerpt.level);
    map.layerIds.lasting = map.objectIds.lasting = false;
  } else if (format === "spritefusion") {
    const { readSpriteFusionMap } = await import("../formats/sprite-fusion/read.ts");
    map = await readSpriteFusionMap(source);
  } else {
    const [{ readTiledMap }, customTypes] = await Promise.all([importTiled(), loading.customTypes(file)]);
    map = await readTiledMap(source, customTypes);
  }
  map.format = format !== "tiled" ? format : source.style?.xml ? "tmx" : "tmj";
  map.style = source.style;
  return { map, source };
}

/** The usual signs of the two usual formats spare a page the code that weighs the rest. */
async function formatOf(source: Source): Promise<Format> {
  if (source.get("type") === "map" && source.get("tilewidth")) return "tiled";
  if (source.get("tilesetSrc")) return "layered";
  return (await import("../formats/map-format.ts")).mapFormatOf(source);
}
