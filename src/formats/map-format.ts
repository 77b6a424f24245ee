import { quote } from "../core/errors.ts";
import { editorOfJson, madeBy } from "./editors.ts";
import { type Format, identify } from "./identify.ts";
import type { Source } from "./source.ts";

/** The format of a parsed map. Throws for any other file, and says what it is. */
export function mapFormatOf(source: Source): Format {
  const kind = identify(source.value);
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
