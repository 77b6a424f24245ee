// Code that is loaded on demand imports this. In a page with a top-level await, a bundler gives each part of the model
// a file for each set of modules that reach it. Reaching all of it keeps it in one, which is 3 kB smaller, gzipped.

import { findClass } from "./custom-types.ts";
import { isAmong } from "./layer-lineage.ts";
import { overLimit } from "./limits.ts";
import { TileMap } from "./tile-map.ts";
import { Tileset } from "./tileset.ts";

// It does nothing, but a bundler can't tell.
Reflect.has([TileMap, Tileset, findClass, isAmong, overLimit], 0);
