import { badArgument, checkKeys, quote } from "../core/errors.ts";
import type { Tileset } from "../core/tileset.ts";
import { parseDocument } from "../formats/document.ts";
import { Source } from "../formats/source.ts";
import { ownFileOf, startReading } from "../formats/tiled/reading.ts";
import { loadTileset } from "../formats/tiled/tileset.ts";
import { digestOf } from "./digest.ts";
import { fileTooLarge } from "./fetch-bytes.ts";
import { explain, toBytes } from "./files.ts";
import { isLocation, Loading } from "./loading.ts";
import { MAP_OPTIONS } from "./option-names.ts";
import type { LoadOptions, MapSource } from "./options.ts";
import type { Platform } from "./platform.ts";

/** How to load a tileset. Each option means what it does for a map. */
export type LoadTilesetOptions = Omit<LoadOptions, "level" | "layers" | "region" | "links">;

/** `loadTileset`, on a given platform. */
export async function loadTilesetOn(
  platform: Platform,
  source: MapSource,
  options: LoadTilesetOptions,
): Promise<Tileset> {
  const known = MAP_OPTIONS.filter((name) => !["level", "layers", "region", "links"].includes(name));
  checkKeys("loadTileset", options, known);
  const text = typeof source === "string" && /^\s*[{<]/.test(source) ? source : undefined;
  const location = text === undefined && isLocation(source) ? source : undefined;
  const given = location ? undefined : (text ?? toBytes(source));
  if (!location && !given && Object.prototype.toString.call(source) !== "[object Object]")
    throw badArgument(
      `loadTileset takes a URL, a path, a file's bytes or text, or parsed JSON, not ${quote(source)}.`,
    );
  const loading = new Loading(platform, location ?? options.location ?? "(tileset)", options);
  const { files, base, file, context } = loading;

  return files.run(async () => {
    const content = location ? (await files.named(base, "tileset")).bytes : given;
    if (content && content.length > files.limits.fileBytes)
      throw explain(fileTooLarge(files.limits), "Can't read the tileset", { file });
    const document = content
      ? await parseDocument(content, file, context)
      : new Source(source, file, context);
    // Old JSON states no type.
    if (
      (document.get("type") ?? (document.get("tilewidth") && !document.get("layers") && "tileset")) !==
      "tileset"
    )
      throw document.error("unknown-format", "This is not a Tiled tileset. For a map, use loadMap.");
    const tileset = await loadTileset(document, startReading(await loading.customTypes(file)));
    await document.pending;
    if (!location || tileset.location !== undefined) return tileset;
    const ownFile = ownFileOf(Object.assign(document, { digest: digestOf(content!) }));
    return Object.assign(tileset, { location: ownFile.location, ownFile });
  });
}
