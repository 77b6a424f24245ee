import { isFields } from "./source.ts";

/** Another program's file, and what its author can do to get one that we read. */
type ForeignFile = readonly [file: string, cure?: string];

const OGMO: ForeignFile = ["an Ogmo Editor file"];
const GAMEMAKER: ForeignFile = ["a GameMaker file"];
const PYXEL: ForeignFile = ["a Pyxel Edit file"];
/** It is no map, but `loadSpriteSheet` reads it. */
export const SPRITE_SHEET: ForeignFile = ["the index of a sprite sheet"];
const TIDE: ForeignFile = ["a tIDE map", "Open it in Tiled and save it as TMX."];

/** By keys that all stand at the root. In XML those are the root's attributes. */
const BY_KEYS: [keys: string[], ForeignFile][] = [
  [["ogmoVersion"], OGMO],
  [["tileswide", "tileshigh"], PYXEL],
  [["canvas", "tileset", "palette"], PYXEL],
  [["tilesetId", "events", "data"], ["an RPG Maker map"]],
  [["tile_size", "map_width", "layers"], ["a Tilesetter map"]],
  [["resourceType", "resourceVersion"], GAMEMAKER],
  [["modelName", "mvc"], GAMEMAKER],
  [
    ["tileSize", "spriteSheets", "layers"],
    ["a Sprite Fusion project", "Export it as JSON, and open the map.json."],
  ],
  [["uniqueIdentifer"], ["a level of LDtk's simplified export", "Open the .ldtk file."]],
  [["frames", "meta"], SPRITE_SHEET],
  [["textures"], SPRITE_SHEET],
];

/** By the name of the root element. */
const BY_ELEMENT = new Map<unknown, ForeignFile>([
  ["Map", TIDE],
  ["room", GAMEMAKER],
]);

/** By how a file starts that is neither XML nor JSON. */
const BY_START: [RegExp, ForeignFile][] = [
  [/^\[gd_(?:scene|resource)\b/, ["a Godot scene or resource"]],
  [/^return\s*\{[^]*\bluaversion\s*=/, ["Tiled's Lua export", "Open the map that it was exported from."]],
  [/^tBIN/, TIDE],
  [/^tile_set: "/, ["a Defold tile map"]],
  [/^%YAML[^]*unity3d/, ["a Unity scene or asset"]],
  [/^\[header\][^]*\btilewidth=/, ["a Flare map", "Open it in Tiled and save it as TMX."]],
];

/** Which other program made a parsed file, if that can be told. */
export function editorOfJson(root: unknown): ForeignFile | undefined {
  if (!isFields(root)) return undefined;
  return (
    BY_KEYS.find(([keys]) => keys.every((key) => Object.hasOwn(root, key)))?.[1] ?? BY_ELEMENT.get(root.type)
  );
}

/** Which other program made a file that starts so, if that can be told. */
export function editorOfText(head: string): ForeignFile | undefined {
  return BY_START.find(([start]) => start.test(head))?.[1];
}

/** Why another program's file is refused. */
export function madeBy(foreign: ForeignFile): string {
  const [file, cure = "It reads Tiled, LDtk, Sprite Fusion and layered JSON maps."] = foreign;
  if (foreign === SPRITE_SHEET) return `This is ${file}, not a map. Load it with loadSpriteSheet().`;
  return `This is ${file}, which Tilewright does not read. ${cure}`;
}
