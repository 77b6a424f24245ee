// Importing this gives every scene `load.tilewright`, `load.tilewrightWorld` and `add.tilewright`.

import * as Phaser from "phaser";
import { checkKeys } from "../core/errors.ts";
import type { TileMap } from "../core/tile-map.ts";
import { loadMap, loadWorld } from "../index.ts";
import type { MapLoader, MapLoaderOptions } from "../io/map-loader.ts";
import { MAP_OPTIONS, WORLD_OPTIONS } from "../io/option-names.ts";
import type { LoadOptions, MapSource } from "../io/options.ts";
import type { LoadWorldOptions } from "../io/world-options.ts";
import type { World } from "../world/world.ts";
import { MapFile } from "./map-file.ts";
import { PhaserMap, type PhaserMapOptions } from "./phaser-map.ts";

export {
  addMapCollider,
  type MapCollideCallback,
  type MapCollider,
  type MapColliderOptions,
  type MapColliderTarget,
  type MapContact,
  type MapObstacle,
} from "./arcade.ts";
export type { PhaserActor, PhaserActorOptions } from "./guest.ts";
export type { MapDisplay } from "./map-display.ts";
export type { MapFile } from "./map-file.ts";
export { addMatterColliders, type SceneMatterColliders, type SceneMatterOptions } from "./matter.ts";
export { PhaserMap, type PhaserMapOptions } from "./phaser-map.ts";

declare global {
  namespace Phaser.Loader {
    interface LoaderPlugin {
      /**
       * Loads a map that was imported through Vite.
       * A save of its file shows in the running game. The option `saved` takes a saved game back.
       */
      tilewright(key: string, map: MapLoader, options?: MapLoaderOptions): this;
      /**
       * Loads a map in any format, with its tilesets and images. The options are those of `loadMap`.
       *
       * The loader's path, base URL and prefix apply, and its `progress` rises with each of the map's files. Its
       * headers, credentials, timeout and retries apply to files on the map's own server. On `loaderror`, the file's
       * `error` says why. An asset pack can list `{ "type": "tilewright", "key", "url" }`, with any options beside
       * those.
       *
       * @example this.load.tilewright("cave", "game.ldtk", { level: "Cave" });
       */
      tilewright(key: string, url: MapSource, options?: LoadOptions): this;
      /** Opens a Tiled world or an LDtk project, whose maps then load round the cameras. The options are those of `loadWorld`. */
      tilewrightWorld(key: string, url: MapSource, options?: LoadWorldOptions): this;
    }
  }

  namespace Phaser.GameObjects {
    interface GameObjectFactory {
      /**
       * Shows a map: one of your own, or by its key one that was loaded. A key gives the map as its file
       * has it, whatever an earlier scene did to it.
       *
       * @example const level = this.add.tilewright("cave");
       */
      tilewright(map: string | TileMap, options?: PhaserMapOptions): PhaserMap;
      /** Shows a world. With a key, name its type: `this.add.tilewright<World>("overland")`. */
      tilewright<Shown extends TileMap | World>(
        map: string | Shown,
        options?: PhaserMapOptions,
      ): PhaserMap<Shown>;
    }
  }
}

for (const [type, load, names] of [
  ["tilewright", loadMap, MAP_OPTIONS],
  ["tilewrightWorld", loadWorld, WORLD_OPTIONS],
] as const) {
  Phaser.Loader.FileTypesManager.register(
    type,
    function (
      this: Phaser.Loader.LoaderPlugin,
      first: string | PackEntry,
      second: MapSource,
      third: object = {},
    ) {
      const {
        key,
        url,
        type: _,
        ...options
      } = typeof first === "object" ? first : { ...third, key: first, url: second, type };
      if (typeof url !== "function") checkKeys(`load.${type}`, options, names);
      this.addFile(new MapFile(this, type, key, url, options, load));
      return this;
    },
  );
}

/** A file as an asset pack lists it. */
interface PackEntry extends LoadOptions {
  type: string;
  key: string;
  url: MapSource;
}

Phaser.GameObjects.GameObjectFactory.register(
  "tilewright",
  function (this: Phaser.GameObjects.GameObjectFactory, map: string | TileMap, options?: PhaserMapOptions) {
    return this.existing(new PhaserMap(this.scene, map, options));
  },
);
