import { editorOfJson } from "../editors.ts";
import { type Fields, isFields } from "../source.ts";

/** The reader that a parsed map needs. */
export type ReaderName = "tiled" | "layered" | "ldtk" | "spritefusion";

/** A map's format, or one of Tiled's other files. */
type DocumentKind = ReaderName | "world" | "tileset" | "template" | "project";

/** Whether a file holds one map, a Tiled world or an LDtk project. */
export type WorldKind = "map" | "world" | "ldtk";

const TILED_KEYS = ["orientation", "width", "height", "tilewidth", "tileheight", "tilesets", "layers"];
const LAYERED_KEYS = ["tileWidth", "tileHeight", "mapWidth", "mapHeight"];
const WORLD_KEYS = ["maps", "patterns", "onlyShowAdjacentMaps", "properties"];
const FUSION_KEYS = ["tileSize", "mapWidth", "mapHeight"];

/** The first that holds tells the kind. */
const TESTS: [DocumentKind, (root: Fields) => boolean][] = [
  ["tiled", isTiledMap],
  ["spritefusion", isSpriteFusion],
  ["layered", isLayeredWithoutSheet],
  ["world", isWorld],
  ["ldtk", isLdtk],
  ["project", (root) => countKeys(root, "propertyTypes", "automappingRulesFile", "objectTypesFile") > 0],
  ["tileset", (root) => "tilewidth" in root && countKeys(root, "image", "tiles") > 0 && !("layers" in root)],
];

/**
 * Which of our kinds of file some parsed JSON or XML is. Other programs use the same words, so a common key is never
 * enough; but neither is any one key needed, so that a damaged file still gets its reader's message.
 */
export function kindOfDocument(root: unknown): DocumentKind | undefined {
  if (!isFields(root)) return undefined;
  const { type } = root;
  if (type === "tileset" || type === "template" || type === "world") return type;
  if (countKeys(root, "tilesetSrc")) return "layered";
  if (editorOfJson(root)) return undefined;
  return TESTS.find(([, test]) => test(root))?.[0];
}

/** Whether a file's text has any key that `worldKindOf` looks for. A large map has none, and so is seldom parsed twice. */
export function mayBeWorld(text: string): boolean {
  return /"(?:maps|patterns|world|jsonVersion|__header__)"/.test(text);
}

/** Which kind of world some parsed JSON is. Whatever is neither a Tiled world nor a whole LDtk project counts as a map. */
export function worldKindOf(root: unknown): WorldKind {
  const kind = kindOfDocument(root);
  return kind === "world" || (kind === "ldtk" && (root as Fields).layerInstances === undefined)
    ? kind
    : "map";
}

function isTiledMap(root: Fields): boolean {
  const hasTileSize = countKeys(root, "tilewidth", "tileheight") > 0;
  if (root.type === "map" && (hasTileSize || hasOnly(root, "type", "version", "tiledversion", ...TILED_KEYS)))
    return true;
  if (hasTileSize && countKeys(root, ...TILED_KEYS) >= 5) return true;
  return recordsOf(root.layers).some(({ type }) => type === "tilelayer" || type === "objectgroup");
}

function isSpriteFusion(root: Fields): boolean {
  const layers = recordsOf(root.layers);
  if (countKeys(root, ...FUSION_KEYS) < 2) return false;
  if (layers.length === 0) return "tileSize" in root && hasOnly(root, "layers", ...FUSION_KEYS);
  return layers.some(({ tiles, collider }) => {
    const first: unknown = Array.isArray(tiles) ? tiles[0] : undefined;
    if (first === undefined) return collider !== undefined;
    return isFields(first) && (collider !== undefined || countKeys(first, "id", "x", "y") === 3);
  });
}

function isLayeredWithoutSheet(root: Fields): boolean {
  const layers = recordsOf(root.layers);
  if (countKeys(root, ...LAYERED_KEYS) < 3 || "tilesets" in root) return false;
  if (layers.length === 0) return hasOnly(root, "layers", ...LAYERED_KEYS);
  return layers.some(
    ({ data, link }) => link !== undefined || (Array.isArray(data) && typeof data[0] !== "object"),
  );
}

function isWorld(root: Fields): boolean {
  if (countKeys(root, "maps", "patterns") > 0 && hasOnly(root, ...WORLD_KEYS)) return true;
  return (
    recordsOf(root.maps).some((map) => "fileName" in map) ||
    recordsOf(root.patterns).some((each) => "regexp" in each)
  );
}

function isLdtk(root: Fields): boolean {
  const header = countKeys(root, "jsonVersion", "__header__");
  return "layerInstances" in root || (header > 0 && header + countKeys(root, "defs", "levels", "worlds") > 1);
}

function countKeys(fields: Fields, ...keys: string[]): number {
  return keys.filter((key) => Object.hasOwn(fields, key)).length;
}

function hasOnly(fields: Fields, ...keys: string[]): boolean {
  return Object.keys(fields).every((key) => keys.includes(key));
}

function recordsOf(list: unknown): Fields[] {
  return Array.isArray(list) ? list.filter(isFields) : [];
}
