// The package's root under the "node" export condition: the same names as index.ts, reading from disk.

import { checkKeys } from "../core/errors.ts";
import type * as web from "../index.ts";
import { generateWorldOn } from "../io/generate-world.ts";
import { loadImageOn, loadMapOn } from "../io/load.ts";
import { loadSpriteSheetOn } from "../io/load-sprite-sheet.ts";
import { loadTilesetOn } from "../io/load-tileset.ts";
import { loadWorldOn } from "../io/load-world.ts";
import { IMAGE_OPTIONS, MAP_OPTIONS, WORLD_OPTIONS } from "../io/option-names.ts";
import { nodePlatform } from "./platform.ts";

export * from "../common-exports.ts";

/** Loads a map from a path or URL; see the function of the same name in `index.ts`. */
export const loadMap: typeof web.loadMap = async (source, options = {}) => {
  checkKeys("loadMap", options, MAP_OPTIONS);
  return loadMapOn(nodePlatform, source, options);
};

/** Opens a Tiled world or an LDtk project from a path or URL. */
export const loadWorld: typeof web.loadWorld = async (source, options = {}) => {
  checkKeys("loadWorld", options, WORLD_OPTIONS);
  return loadWorldOn(nodePlatform, source, options);
};

/** Makes an endless world from a function. */
export const generateWorld: typeof web.generateWorld = (options) => generateWorldOn(nodePlatform, options);

/** Loads a Tiled tileset from a path or URL. */
export const loadTileset: typeof web.loadTileset = (source, options = {}) =>
  loadTilesetOn(nodePlatform, source, options);

/** Saves a map to disk, atomically. */
export const saveMap: typeof web.saveMap = async (map, location, options = {}) => {
  const { nodeSavePlatform, saveMapOn } = await import("./save-platform.ts");
  return saveMapOn(nodeSavePlatform, map, location, options);
};

/** Gives the bytes of one file that holds a map. */
export const encodeMap: typeof web.encodeMap = async (map, options = {}) => {
  const { encodeMapOn, nodeSavePlatform } = await import("./save-platform.ts");
  return encodeMapOn(nodeSavePlatform, map, options);
};

/** Loads an image from a path or URL. */
export const loadImage: typeof web.loadImage = async (source, options = {}) => {
  checkKeys("loadImage", options, IMAGE_OPTIONS);
  return loadImageOn(nodePlatform, source, options);
};

/** Loads a sprite sheet from a path or URL. */
export const loadSpriteSheet: typeof web.loadSpriteSheet = (source, options = {}) =>
  loadSpriteSheetOn(nodePlatform, source, options);
