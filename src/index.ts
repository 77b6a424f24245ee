import { checkKeys } from "./core/errors.ts";
import type { MapImage } from "./core/image.ts";
import type { SpriteSheet } from "./core/sprite-sheet.ts";
import type { TileMap } from "./core/tile-map.ts";
import type { Tileset } from "./core/tileset.ts";
import { generateWorldOn, type GenerateWorldOptions } from "./io/generate-world.ts";
import { loadImageOn, loadMapOn } from "./io/load.ts";
import { loadSpriteSheetOn, type LoadSpriteSheetOptions } from "./io/load-sprite-sheet.ts";
import { loadTilesetOn, type LoadTilesetOptions } from "./io/load-tileset.ts";
import { loadWorldOn } from "./io/load-world.ts";
import { IMAGE_OPTIONS, MAP_OPTIONS, WORLD_OPTIONS } from "./io/option-names.ts";
import type { LoadImageOptions, LoadOptions, MapSource } from "./io/options.ts";
import type { EncodeOptions, SaveOptions } from "./io/save/options.ts";
import { webPlatform } from "./io/web-platform.ts";
import type { LoadWorldOptions } from "./io/world-options.ts";
import type { World } from "./world/world.ts";

export * from "./common-exports.ts";

/**
 * Loads a map with its tilesets, templates and images. The format is told by content: Tiled's TMX or JSON, LDtk,
 * layered JSON or `.twmap`. A string is a URL in a browser and a path in Node, unless it starts with `{` or `<` and so
 * is a map's text.
 *
 * @example const map = await loadMap("town.tmx");
 */
export async function loadMap(source: MapSource, options: LoadOptions = {}): Promise<TileMap> {
  checkKeys("loadMap", options, MAP_OPTIONS);
  return loadMapOn(webPlatform, source, options);
}

/**
 * Opens a Tiled world or an LDtk project, whose maps then load and unload round a camera.
 *
 * @example
 * const world = await loadWorld("overland.world");
 * await world.update(camera);
 */
export async function loadWorld(source: MapSource, options: LoadWorldOptions = {}): Promise<World> {
  checkKeys("loadWorld", options, WORLD_OPTIONS);
  return loadWorldOn(webPlatform, source, options);
}

/**
 * Makes an endless world, whose pieces come from a function as a camera nears them. A piece that is dropped costs only
 * its edits, and has them again when it comes back.
 *
 * @example
 * const world = generateWorld({ tilesets, layers: ["Ground"], generate: ({ map }) => map.tileLayer("Ground").fill(1) });
 * await world.update(camera);
 */
export function generateWorld(options: GenerateWorldOptions): World {
  return generateWorldOn(webPlatform, options);
}

/**
 * Loads a Tiled tileset, a `.tsx` or `.tsj`, with its images. It takes the same kinds of source as `loadMap`.
 *
 * @example const map = new TileMap({ tilesets: [await loadTileset("village.tsx")] });
 */
export function loadTileset(source: MapSource, options: LoadTilesetOptions = {}): Promise<Tileset> {
  return loadTilesetOn(webPlatform, source, options);
}

/**
 * Saves a map, by default to where it was loaded from. Tilesets and linked layers that have been edited are saved to
 * their own files too. If the format can't hold everything, it says what and writes nothing.
 *
 * @example await saveMap(map, "town.twmap");
 */
export async function saveMap(
  map: TileMap,
  location?: string | URL,
  options: SaveOptions = {},
): Promise<void> {
  const { saveMapOn, webSavePlatform } = await import("./io/save/web-platform.ts");
  return saveMapOn(webSavePlatform, map, location, options);
}

/**
 * Gives the bytes of one file that holds a map, by default a `.twmap`. `loadMap` reads them back.
 *
 * @example await database.put("saves", await encodeMap(map), "slot 1");
 */
export async function encodeMap(map: TileMap, options: EncodeOptions = {}): Promise<Uint8Array> {
  const { encodeMapOn, webSavePlatform } = await import("./io/save/web-platform.ts");
  return encodeMapOn(webSavePlatform, map, options);
}

/**
 * Loads an image for a tileset or an image layer, with no colour conversion.
 *
 * @example const tileset = new Tileset({ image: await loadImage("village.png"), tileWidth: 16 });
 */
export async function loadImage(source: string | URL, options: LoadImageOptions = {}): Promise<MapImage> {
  checkKeys("loadImage", options, IMAGE_OPTIONS);
  return loadImageOn(webPlatform, source, options);
}

/**
 * Loads the JSON that Aseprite or TexturePacker exports, with its images: from a URL or path, or already parsed.
 *
 * - The frames may be a hash or an array. Trimmed and rotated frames show as they were before packing.
 * - `textures` and `related_multi_packs` give one sheet with several images. A missing image is a warning, and its
 *   frames are not drawn.
 * - Aseprite's tags play forward, in reverse, or ping-pong from either end. A tag with a repeat count stops after that
 *   many plays, unless `loop` is true. A tag inside another does not change how the outer one plays.
 * - With neither tags nor `animations`, frames are grouped by name: `walk_1.png` is in `walk`, and `1.png` in
 *   `default`.
 * - A frame lasts for its `duration`, or 100 ms if it has none, unless `play` is given `fps`.
 * - A frame's `pivot` or `anchor`, or the first slice with a pivot, is the sprite's anchor until you assign one.
 * - `meta.scale` is ignored, so set the sprite's `scale`.
 *
 * A sprite shows the first frame until it plays an animation or is given another.
 *
 * @example
 * const hero = new Sprite({ sheet: await loadSpriteSheet("hero.json") });
 * hero.play("walk");
 */
export function loadSpriteSheet(
  source: string | URL | object,
  options: LoadSpriteSheetOptions = {},
): Promise<SpriteSheet> {
  return loadSpriteSheetOn(webPlatform, source, options);
}
