import type { TileMap } from "../core/tile-map.ts";
import { isTwmap } from "../formats/binary/signature.ts";
import { parseDocument } from "../formats/document.ts";
import { Source } from "../formats/source.ts";
import { readTiledMap } from "../formats/tiled/read.ts";
import { warnOfUnknownTiles } from "../formats/unknown-tiles.ts";
import type { Loading } from "./loading.ts";
import type { Excerpt } from "./options.ts";
import "../formats/common-code.ts";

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

/** Tells a map's format by its content, and reads it. The code of each format but Tiled's JSON is loaded when it is first needed. */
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
  const tiled = async (): Promise<TileMap> => {
    const map = await readTiledMap(source, await loading.customTypes(file));
    map.format = source.style?.xml ? "tmx" : "tmj";
    if (map.allLayers().some(({ properties }) => properties.has("ldtk:span")))
      (await import("../formats/binary/read.ts")).followCovers(map);
    return map;
  };
  const layered = async (): Promise<TileMap> => {
    const map = await (await import("../formats/layered/read.ts")).readLayeredMap(source);
    map.format = "layered";
    return map;
  };
  // The usual signs of the two usual formats spare a page the code that weighs the rest.
  const map = await (source.get("type") === "map" && source.get("tilewidth")
    ? tiled()
    : source.get("tilesetSrc")
      ? layered()
      : (await import("../formats/read-unusual.ts")).readUnusualMap(source, excerpt.level, {
          tiled,
          layered,
        }));
  map.style = source.style;
  return { map, source };
}
