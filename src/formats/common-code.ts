// Code that is loaded on demand imports this. In a page with a top-level await, a bundler gives each module that a load
// always needs a file for each set of modules that reach it. Reaching them all keeps them in one, which is 4 kB smaller,
// gzipped.

import { findClass } from "../core/custom-types.ts";
import { GroupLayer } from "../core/group-layer.ts";
import { ImageLayer } from "../core/image-layer.ts";
import { isAmong } from "../core/layer-lineage.ts";
import { overLimit } from "../core/limits.ts";
import { resolveReference } from "../core/location.ts";
import { TileMap } from "../core/tile-map.ts";
import { tileUse } from "../core/tile-use.ts";
import { tilesetFiles } from "../core/tileset-file.ts";
import { Tileset } from "../core/tileset.ts";
import { isTwmap } from "./binary/signature.ts";
import { isMinusOne } from "./minus-one.ts";
import { numberOf } from "./scalars.ts";
import { parseWithCells } from "./tiled/quick-json.ts";
import { readTiledMap } from "./tiled/read.ts";

// It does nothing, but a bundler can't tell.
Reflect.has(
  [
    [TileMap, Tileset, GroupLayer, ImageLayer, findClass, isAmong, overLimit, tileUse, tilesetFiles],
    [resolveReference, isTwmap, isMinusOne, numberOf, parseWithCells, readTiledMap],
  ],
  0,
);
