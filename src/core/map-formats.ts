// Code asks for a trait, such as `hasAuthorsKeys`, and never for a format's name.

import type { MapFormat, ReadOnlyFormat, TileMap } from "./tile-map.ts";

/** What is known of a format that maps are read from. */
export interface FormatTraits {
  /** What a message calls it, at the start of a sentence. */
  readonly name: string;
  /** The extensions, with no dot, that stand for it in the name of a new file. The first is the usual one. */
  readonly extensions: readonly [string, ...string[]];
  /** Whether a map can be saved in it. */
  readonly writable: boolean;
  /** Whether a file may hold several levels, each of which loads as a map. */
  readonly holdsLevels?: true;
  /** @internal Other extensions that its files have, and keep when they are saved back. */
  readonly rareExtensions?: readonly string[];
  /** @internal How its files are printed. */
  readonly syntax: "xml" | "json" | "binary";
  /** @internal Whether Tiled opens it. Then tilesets and templates may have their own files, and a sheet's columns follow its image. */
  readonly isTiled?: true;
  /** @internal Whether it can hold the bytes of an image. */
  readonly embedsImages?: true;
  /** @internal Whether it can hold just a region of a map. */
  readonly holdsRegion?: true;
  /** @internal Whether every key that we don't read is its author's own, even one that has a meaning in Tiled. */
  readonly hasAuthorsKeys?: true;
  /** @internal Whether a map has one tileset and no more. */
  readonly hasOneSheet?: true;
  /** @internal Whether a layer with no name is read as "Layer 1", "Layer 2" and so on. */
  readonly numbersLayers?: true;
}

/** Every format that maps are read from, by the name that `map.format` gives it. */
export const MAP_FORMATS: Readonly<Record<MapFormat | ReadOnlyFormat, FormatTraits>> = {
  tmx: {
    name: "TMX",
    extensions: ["tmx", "xml"],
    writable: true,
    syntax: "xml",
    isTiled: true,
    embedsImages: true,
  },
  tmj: {
    name: "Tiled JSON",
    extensions: ["tmj", "json"],
    rareExtensions: ["js"],
    writable: true,
    syntax: "json",
    isTiled: true,
  },
  layered: {
    name: "Layered JSON",
    extensions: ["json"],
    rareExtensions: ["jsonc"],
    writable: true,
    syntax: "json",
    hasAuthorsKeys: true,
    hasOneSheet: true,
    numbersLayers: true,
  },
  twmap: {
    name: "A .twmap",
    extensions: ["twmap"],
    writable: true,
    syntax: "binary",
    embedsImages: true,
    holdsRegion: true,
  },
  ldtk: {
    name: "An LDtk project",
    extensions: ["ldtk"],
    rareExtensions: ["ldtkl"],
    writable: false,
    syntax: "json",
    holdsLevels: true,
  },
  spritefusion: { name: "Sprite Fusion's JSON", extensions: ["json"], writable: false, syntax: "json" },
};

/** Whether a map can be saved in a format. */
export function isWritable(format: TileMap["format"]): format is MapFormat {
  return format !== undefined && MAP_FORMATS[format].writable;
}

/** The formats that can be written. */
export function writableFormats(): MapFormat[] {
  return (Object.keys(MAP_FORMATS) as TileMap["format"][]).filter(isWritable);
}

/** Every extension that a format's files may have. */
export function extensionsOf({ extensions, rareExtensions = [] }: FormatTraits): string[] {
  return [...extensions, ...rareExtensions];
}

/** The traits of the format that a map was read from. One that was made in code has none. */
export function traitsOf(map: TileMap | undefined): Partial<FormatTraits> {
  return (map?.format && MAP_FORMATS[map.format]) ?? {};
}
