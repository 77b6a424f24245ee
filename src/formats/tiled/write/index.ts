import { quote } from "../../../core/errors.ts";
import type { ObjectTemplate } from "../../../core/map-object.ts";
import type { FileStyle } from "../../../core/retained.ts";
import type { TileMap } from "../../../core/tile-map.ts";
import type { Tileset } from "../../../core/tileset.ts";
import type { Fields } from "../../source.ts";
import type { WriteContext } from "../../write-context.ts";
import { chunkSizeOf } from "./cells.ts";
import { printTiledJson } from "./json.ts";
import { describeMap } from "./map.ts";
import { describeTemplate } from "./objects.ts";
import { describeTileset } from "./tileset.ts";
import { versionNumber, Writing } from "./writing.ts";
import { toDocument } from "./xml.ts";
import { printXml } from "./xml-printer.ts";

/** Writes a map as TMX or as Tiled's JSON, whichever the style says. */
export function writeTiledMap(map: TileMap, style: FileStyle, context: WriteContext): string {
  const wrap = !style.wrapped ? 0 : map.infinite ? chunkSizeOf(map).width : map.width;
  return print("map", describeMap(map, start(map.retained, style, context)), style, context, wrap);
}

/** Writes a tileset's own file. */
export function writeTiledTileset(tileset: Tileset, style: FileStyle, context: WriteContext): string {
  return print("tileset", describeTileset(tileset, start(tileset.retained, style, context)), style, context);
}

/** Writes a template's file. */
export function writeTiledTemplate(
  template: ObjectTemplate,
  style: FileStyle,
  context: WriteContext,
): string {
  return print("template", describeTemplate(template, start(undefined, style, context)), style, context);
}

function start(retained: Fields | undefined, style: FileStyle, context: WriteContext): Writing {
  const format = versionNumber(retained?.version);
  // Tiled 1.11 and 1.12 still state the format as 1.10.
  const version = format === 110 ? Math.max(format, versionNumber(retained?.tiledversion)) : format;
  return new Writing(context, style.xml ? "xml" : "json", version);
}

function print(name: string, fields: Fields, style: FileStyle, context: WriteContext, wrap = 0): string {
  const text = style.xml
    ? printXml(toDocument(name, fields), (illegal) =>
        context.lose(`the control characters in the text ${quote(illegal)}`),
      )
    : printTiledJson(fields, wrap);
  return style.crlf ? text.replaceAll("\n", "\r\n") : text;
}
