import type { LoadOptions } from "./options.ts";

/**
 * How to open a world. The options of `loadMap` apply to each of its maps, but `signal` only to the opening. `level`,
 * `layers` and `region` are not allowed. Limits count map by map, and `root` and `allowNetwork` hold for every file
 * that the world names. The maps may be TMX, JSON or `.twmap`.
 *
 * Opening reads the first map, to learn the world's grid, and any map whose size the file leaves out. It fails if the
 * world has no maps, or if none of the first 16 can be read. The first fault is then thrown, and the others are
 * warnings. A world may have 65,536 maps and 256 patterns.
 *
 * In Node, maps share a tileset even if they reach its file through a symbolic link or in other letter case, and a save
 * keeps each map's own spelling. A link in another folder, from which the tileset's path leads to another image, gives
 * a separate tileset.
 */
export interface LoadWorldOptions extends Omit<LoadOptions, "level" | "layers" | "region"> {
  /** In an LDtk project that has several worlds: the name of one. Default: the first. */
  world?: string | undefined;
  /**
   * For a Tiled world with patterns: the names of the files in its folder. In Node, without `read`, the default is to
   * list that. In a browser, over HTTP or with your own `read`, you must give it.
   *
   * A pattern's `regexp` captures two numbers from a file's name, as in Tiled. It runs in linear time on RE2JS, which
   * is loaded only for a world with patterns. So it can't use lookaround, backreferences, atomic groups or possessive
   * quantifiers. A pattern that Tiled would skip, such as one with three groups, is an error.
   */
  files?: readonly string[] | undefined;
  /** How far beyond a view maps are loaded, in pixels of the picture. Default: 256. */
  margin?: number | undefined;
}
