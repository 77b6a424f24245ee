import * as Phaser from "phaser";
import type { TileMap } from "../core/tile-map.ts";
import type { LoadOptions, LoadProgress, MapSource } from "../io/options.ts";
import { webPlatform } from "../io/web-platform.ts";
import type { World } from "../world/world.ts";
import { cacheOf, noteFailure } from "./map-cache.ts";
import { readerLike } from "./xhr-reader.ts";

type Load = (source: MapSource, options: LoadOptions) => Promise<TileMap | World>;

/** A map or a world in Phaser's loader. It stands for every file that the map needs. */
export class MapFile extends Phaser.Loader.File {
  /** Why it failed, for a listener to `loaderror`. */
  error: Error | undefined;
  readonly #load: (options: LoadOptions) => Promise<TileMap | World>;
  readonly #options: LoadOptions;

  /** @internal */
  constructor(
    loader: Phaser.Loader.LoaderPlugin,
    type: string,
    key: string,
    source: MapSource,
    options: LoadOptions,
    load: Load,
  ) {
    const url = typeof source === "string" || source instanceof URL ? String(source) : "";
    super(loader, { type, key, url, cache: cacheOf(loader.scene) });
    this.#options = options;
    if (url === "") {
      this.#load =
        typeof source === "function" ? (source as () => Promise<TileMap>) : (all) => load(source, all);
      return;
    }
    this.src = webPlatform.absolute(Phaser.Loader.GetURL(this, loader.baseURL));
    const read = options.read ?? readerLike(loader, this.src, options.limits);
    this.#load = (all) => load(this.src, { ...all, read });
  }

  /** Phaser's loader calls this when the file's turn comes. */
  override load(): void {
    const { loader } = this;
    const { events } = loader.systems;
    const stop = new AbortController();
    const abort = (): void => stop.abort();
    const { signal: given, onProgress } = this.#options;
    this.state = Phaser.Loader.FILE_LOADING;
    events.once(Phaser.Scenes.Events.SHUTDOWN, abort).once(Phaser.Scenes.Events.DESTROY, abort);

    const finish = (loaded: boolean): void => {
      events.off(Phaser.Scenes.Events.SHUTDOWN, abort).off(Phaser.Scenes.Events.DESTROY, abort);
      if (stop.signal.aborted) return;
      this.state = loaded ? Phaser.Loader.FILE_LOADED : Phaser.Loader.FILE_FAILED;
      // This may run the scene's create, whose errors are its own and no failure of the load.
      queueMicrotask(() => loader.nextFile(this, loaded));
    };
    const start = async (): Promise<TileMap | World> =>
      this.#load({
        ...this.#options,
        signal: given ? AbortSignal.any([given, stop.signal]) : stop.signal,
        onProgress: (progress) => {
          onProgress?.(progress);
          this.#advance(progress);
        },
      });
    start().then(
      (map) => {
        this.data = map;
        finish(true);
      },
      (error: unknown) => {
        this.error = error as Error;
        if (!stop.signal.aborted) noteFailure(this.cache as Phaser.Cache.BaseCache, this.key, error);
        finish(false);
      },
    );
  }

  /** Phaser counts whole files, so a game whose one file is a map would have a bar that stands still. */
  #advance({ loaded, total }: LoadProgress): void {
    const { loader } = this;
    // A world goes on loading maps long after.
    if (this.state !== Phaser.Loader.FILE_LOADING) return;
    // Each file may yet name others, so the last step is left for the end.
    this.percentComplete = Math.max(this.percentComplete, loaded / (total + 1));
    loader.emit(Phaser.Loader.Events.FILE_PROGRESS, this, this.percentComplete);
    const progress =
      1 - (loader.list.size + loader.inflight.size - this.percentComplete) / loader.totalToLoad;
    if (progress > loader.progress) loader.emit(Phaser.Loader.Events.PROGRESS, (loader.progress = progress));
  }
}
