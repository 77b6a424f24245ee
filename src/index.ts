import type { MapImage } from "./core/image.ts";
import type { TileMap } from "./core/tile-map.ts";
import { loadImageOn, loadMapOn } from "./io/load.ts";
import { loadWorldOn } from "./io/load-world.ts";
import type { LoadImageOptions, LoadOptions, MapSource } from "./io/options.ts";
import { webPlatform } from "./io/web-platform.ts";
import type { LoadWorldOptions } from "./io/world-options.ts";
import type { World } from "./world/world.ts";

export * from "./common-exports.ts";

/**
 * Loads a map with its tilesets, templates and images. The format is told by content: Tiled's TMX or JSON, or
 * layered JSON. A string is a URL in a browser, and a path in Node.
 *
 * @example const map = await loadMap("town.tmx");
 */
export function loadMap(source: MapSource, options: LoadOptions = {}): Promise<TileMap> {
  return loadMapOn(webPlatform, source, options);
}

/**
 * Opens a Tiled world or an LDtk project, whose maps then load and unload round a camera.
 *
 * @example
 * const world = await loadWorld("overland.world");
 * await world.update(camera);
 */
export function loadWorld(source: MapSource, options: LoadWorldOptions = {}): Promise<World> {
  return loadWorldOn(webPlatform, source, options);
}

/**
 * Loads an image for a tileset or an image layer, with no colour conversion.
 *
 * @example const tileset = new Tileset({ image: await loadImage("village.png"), tileWidth: 16 });
 */
export function loadImage(source: string | URL, options: LoadImageOptions = {}): Promise<MapImage> {
  return loadImageOn(webPlatform, source, options);
}
