import type { LoadOptions } from "./options.ts";

/** How to open a world. The options of `loadMap` apply to each of its maps, but `signal` only to the opening. */
export interface LoadWorldOptions extends Omit<LoadOptions, "level" | "layers" | "region"> {
  /** In an LDtk project that has several worlds: the name of one. Default: the first. */
  world?: string | undefined;
  /** For a Tiled world with patterns: the names of the files in its folder. In Node, without `read`, the default is to list that. */
  files?: readonly string[] | undefined;
  /** How far beyond a view maps are loaded, in pixels of the picture. Default: 256. */
  margin?: number | undefined;
}
