import type { CustomType } from "../core/custom-types.ts";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import { overLimit } from "../core/limits.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { ReadContext } from "../formats/context.ts";
import { parseDocument } from "../formats/document.ts";
import { Source } from "../formats/source.ts";
import { digestOf } from "./digest.ts";
import { Files } from "./files.ts";
import { loadReferencedImage } from "./images.ts";
import { resolveReference, showLocation } from "../core/location.ts";
import type { LoadImageOptions, LoadOptions } from "./options.ts";
import type { Platform } from "./platform.ts";
import { type Shared, shareInLoad } from "./shared.ts";

/** What messages call a map that came from no file. */
const UNNAMED = "(map)";
/** What they call a project that came from none. The paths in it start from the map. */
const PARSED_PROJECT = "(project)";

/** What the package's own callers may add to the options of a load. */
export interface InnerLoadOptions extends LoadOptions {
  /** Tilesets and images to share with other loads. */
  shared?: Shared | undefined;
  /** Whether a tileset or template that can't be read is a warning, and an empty one stands in for it. */
  lenient?: boolean | undefined;
}

/** One load: its files and images, and what the formats may ask of them. */
export class Loading {
  readonly files: Files;
  readonly context: ReadContext;
  readonly options: InnerLoadOptions;
  /** What messages call the first file. */
  readonly file: string;
  /** What the paths in the first file are resolved against. */
  readonly base: string;
  readonly platform: Platform;
  readonly #spent: Record<"cells" | "layers", number>;
  readonly #project: string | undefined;

  /** `named` is where the first file is, if that is known. With `outer`, files and limits are that load's. */
  constructor(
    platform: Platform,
    named: string | URL | undefined,
    options: InnerLoadOptions,
    outer?: Loading,
  ) {
    this.platform = platform;
    this.options = options;
    this.base = locate(platform, named ?? "", options);
    this.file = named === undefined ? UNNAMED : showLocation(this.base);
    this.#project = isLocation(options.project) ? locate(platform, options.project, options) : undefined;
    this.#spent = outer ? outer.#spent : { cells: 0, layers: 0 };
    this.files =
      outer?.files ??
      new Files(platform, options, this.#project === undefined ? [this.base] : [this.base, this.#project]);
    this.context = this.#createContext();
  }

  /** The load of a map that this one needs as an image. It has tilesets of its own, so it waits for none of ours. */
  within(location: string): Loading {
    return new Loading(this.platform, location, { ...this.options, shared: undefined, project: false }, this);
  }

  /** What the paths in a file are resolved against. */
  baseOf(file: string | undefined): string {
    return file === undefined || file === this.file || file === PARSED_PROJECT ? this.base : file;
  }

  /** Has a map remember the file that it was read from, so that a save can tell whether that has changed since. */
  noteOrigin(map: TileMap, file: string, content: Uint8Array | string | object): void {
    if (file !== UNNAMED && (content instanceof Uint8Array || typeof content === "string"))
      map.origin = { location: this.baseOf(file), digest: digestOf(content) };
  }

  /** The types of the Tiled project that goes with the map in a file. */
  async customTypes(file: string): Promise<readonly CustomType[]> {
    const { options, files, context } = this;
    const read = async (from: string | object): Promise<CustomType[]> => {
      const { readProject } = await import("../formats/tiled/object-types.ts");
      if (typeof from !== "string") return readProject(new Source(from, PARSED_PROJECT, context));
      return readProject(await parseDocument((await files.named(from, "project")).bytes, from, context));
    };
    if (options.project) return read(this.#project ?? options.project);
    const search = options.project === undefined && file !== UNNAMED && !options.read;
    const found = search ? await this.platform.findProject?.(this.baseOf(file), options.root) : undefined;
    if (found === undefined) return [];
    // Nobody asked for this file, so a fault in it should not stop the map.
    return read(found).catch((error: unknown) => {
      if (!(error instanceof TilewrightError)) throw error;
      files.warn(new TilewrightError(error.code, `${error.reason} Classes get no defaults.`, error));
      return [];
    });
  }

  #createContext(): ReadContext {
    const { files, options } = this;
    const { limits } = files;
    const { shared = shareInLoad() } = options;
    const documents = new Map<string, Promise<Source>>();
    const spent = this.#spent;

    const context: ReadContext = {
      limits,
      keepColumns: options.keepColumns ?? false,
      lenient: options.lenient ?? false,
      decodesAtOnce: this.platform.decodesAtOnce,
      warn: files.warn,
      share: (key, make, file) =>
        (file && !options.read && this.platform.shareTileset?.(file, make, shared)) || shared.get(key, make),
      locate: (reference, from) => resolveReference(reference, this.baseOf(from.file)).at(-1)!,
      image: (reference, from) => loadReferencedImage(reference, from, this),
      document: async (reference, from, what) => {
        const { location, bytes } = await files.referenced(reference, from, this.baseOf(from.file), what);
        let parsed = documents.get(location);
        if (!parsed) {
          parsed = parseDocument(bytes, showLocation(location), context).then((source) =>
            Object.assign(source, { digest: digestOf(bytes) }),
          );
          documents.set(location, parsed);
        }
        return parsed;
      },
      spend(what, amount, at) {
        spent[what] += amount;
        if (spent[what] <= limits[what]) return;
        throw at.error(
          "limit",
          `The map has ${spent[what].toLocaleString("en-US")} ${what} or more, which is ${overLimit(limits, what)}`,
        );
      },
    };
    return context;
  }
}

/** Whether a value is a path or a URL. */
export function isLocation(value: unknown): value is string | URL {
  return typeof value === "string" || value instanceof URL;
}

/** Makes a caller's location absolute. A caller's own reader gets locations in the caller's own terms. */
export function locate(platform: Platform, location: string | URL, options: LoadImageOptions): string {
  if (options.read) return String(location);
  try {
    return platform.absolute(String(location));
  } catch {
    // A blank page or a blob worker has no folder, which matters only if something must be fetched.
    if (location === "") return "";
    throw badArgument(
      `${quote(String(location))} does not lead anywhere from here. Give a whole URL or path.`,
    );
  }
}
