import { extensionsOf, MAP_FORMATS } from "../../core/map-formats.ts";

/** The kinds of file that maps are made of. A `map` may also be a world, or an LDtk project or level. A `project` is Tiled's. */
export type FileKind = "map" | "tileset" | "template" | "image" | "project";

const FORMATS = Object.values(MAP_FORMATS);

const EXTENSIONS: Record<FileKind, readonly string[]> = {
  map: ["world", ...FORMATS.flatMap(extensionsOf)],
  tileset: ["tsx", "tsj", "json", "xml"],
  template: ["tx", "tj", "json", "xml"],
  image: ["png", "jpg", "jpeg", "gif", "webp", "bmp", "svg", "ase", "aseprite"],
  project: ["tiled-project"],
};

/** Other programs' files have these too. */
const AMBIGUOUS = ["json", "jsonc", "js", "xml", "tsx"];

/** What follows the last dot of a name, in lower case. */
export function extensionOf(name: string): string {
  return /\.([\w-]+)$/.exec(name)?.[1]?.toLowerCase() ?? "";
}

/** What a file of this name may be: nothing, one kind, or for `.json` and `.xml` several. */
export function kindsByName(name: string): FileKind[] {
  const extension = extensionOf(name);
  return (Object.keys(EXTENSIONS) as FileKind[]).filter((kind) => EXTENSIONS[kind].includes(extension));
}

/** Whether a name is that of a Tiled world or an LDtk project, which `loadWorld` takes. */
export function isWorldName(name: string): boolean {
  return ["world", MAP_FORMATS.ldtk.extensions[0]].includes(extensionOf(name));
}

/** Whether other kinds of file have this extension too, so that only a look inside tells. */
export function isAmbiguous(name: string): boolean {
  return AMBIGUOUS.includes(extensionOf(name));
}

/** Whether a save may give a file of this kind this name. LDtk's files and projects are only read. */
export function isWritableAs(name: string, kind: FileKind | undefined): boolean {
  if (extensionOf(name) === "world") return kind === "map";
  if (kind === "map")
    return FORMATS.some((format) => format.writable && extensionsOf(format).includes(extensionOf(name)));
  return kind !== undefined && kind !== "project" && kindsByName(name).includes(kind);
}
