import { quote } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { editorOfJson, madeBy } from "./editors.ts";
import { kindOfDocument, type ReaderName } from "./kind/by-keys.ts";
import type { Source } from "./source.ts";
import "./common-code.ts";

type Readers = Record<ReaderName, () => Promise<TileMap>>;

/** Reads a parsed map that lacks the usual signs of the usual formats. Throws for any other file, and says what it is. */
export function readUnusualMap(
  source: Source,
  level: string | undefined,
  usual: Pick<Readers, "tiled" | "layered">,
): Promise<TileMap> {
  const readers: Readers = {
    ...usual,
    async ldtk() {
      const map = await (await import("./ldtk/read.ts")).readLdtkLevel(source, level);
      map.layerIds.lasting = map.objectIds.lasting = false;
      return map;
    },
    async spritefusion() {
      const map = await (await import("./sprite-fusion/read.ts")).readSpriteFusionMap(source);
      map.format = "spritefusion";
      return map;
    },
  };
  return readers[readerOf(source)]();
}

function readerOf(source: Source): ReaderName {
  const kind = kindOfDocument(source.value);
  const refuse = (reason: string): Error => source.error("unknown-format", reason);
  if (kind === "tileset" || kind === "template" || kind === "project")
    throw refuse(`This is a Tiled ${kind}, not a map. Open a map that uses it.`);
  if (kind === "world")
    throw source.error("unsupported", "This is a Tiled world. Open one of its maps, or use loadWorld.");
  if (kind) return kind;
  const editor = editorOfJson(source.value);
  if (editor) throw refuse(madeBy(editor));
  const type = source.get("type");
  const found = typeof type === "string" && type !== "map" ? `Its type is ${quote(type)}. ` : "";
  throw refuse(
    `This is not a map. ${found}A Tiled map has "tilewidth" and "layers"; layered JSON has "mapWidth" and "tilesetSrc".`,
  );
}
