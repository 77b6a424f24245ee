import type { CustomType } from "../core/custom-types.ts";
import { badArgument, quote, TilewrightError } from "../core/errors.ts";
import type { MapImage } from "../core/image.ts";
import { overLimit } from "../core/limits.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { ReadContext } from "../formats/context.ts";
import { parseDocument } from "../formats/document.ts";
import { Source } from "../formats/source.ts";
import { fileTooLarge } from "./fetch-bytes.ts";
import { explain, Files, toBytes } from "./files.ts";
import { decodeImage, Images } from "./images.ts";
import { resolveReference, showLocation } from "./location.ts";
import type { LoadImageOptions, LoadOptions, MapSource } from "./options.ts";
import type { Platform } from "./platform.ts";
import { readMap } from "./read-map.ts";

/** What messages call a map that came from no file. */
const UNNAMED = "(map)";

/** `loadMap`, on a given platform. */
export async function loadMapOn(
  platform: Platform,
  source: MapSource,
  options: LoadOptions,
): Promise<TileMap> {
  if (!source || (typeof source !== "string" && typeof source !== "object") || source instanceof Promise) {
    throw badArgument(`loadMap takes a URL, a path, a file's bytes or parsed JSON, not ${quote(source)}.`);
  }
  if (typeof source === "string" && /^\s*[{<]/.test(source)) {
    throw badArgument(
      "loadMap takes a string as a URL or path. For a map's text, pass new TextEncoder().encode(text).",
    );
  }
  if (source instanceof Blob || source instanceof Response) {
    throw badArgument("loadMap takes no Blob or Response. Pass its bytes: await it.arrayBuffer().");
  }
  const named = isLocation(source) ? source : options.location;
  const base = locate(platform, named ?? "", options);
  const file = named === undefined ? UNNAMED : showLocation(base);
  const project = isLocation(options.project) ? locate(platform, options.project, options) : undefined;
  const files = new Files(platform, options, project === undefined ? [base] : [base, project]);
  const context = createContext(files, new Images(files, platform, options), options, { file, base });

  const loadTypes = async (): Promise<readonly CustomType[]> => {
    const read = async (from: string | object): Promise<CustomType[]> => {
      const { readCustomTypes } = await import("../formats/tiled/project.ts");
      if (typeof from !== "string") return readCustomTypes(new Source(from, "(project)", context));
      return readCustomTypes(await parseDocument((await files.named(from, "project")).bytes, from, context));
    };
    if (options.project) return read(project ?? options.project);
    const search = options.project === undefined && named !== undefined && !options.read;
    const found = search ? await platform.findProject?.(base, options.root) : undefined;
    if (found === undefined) return [];
    // Nobody asked for this file, so a fault in it should not stop the map.
    return read(found).catch((error: unknown) => {
      if (!(error instanceof TilewrightError)) throw error;
      files.warn(new TilewrightError(error.code, `${error.reason} Classes get no defaults.`, error));
      return [];
    });
  };

  return files.run(async () => {
    const bytes = isLocation(source) ? (await files.named(base, "map")).bytes : toBytes(source);
    if (bytes && bytes.length > files.limits.fileBytes)
      throw explain(fileTooLarge(files.limits), "Can't read the map", { file });
    const map = await readMap(
      bytes ? await parseDocument(bytes, file, context) : new Source(source, file, context),
      loadTypes,
    );
    if (named !== undefined) map.location = base;
    return map;
  });
}

/** `loadImage`, on a given platform. */
export async function loadImageOn(
  platform: Platform,
  source: string | URL,
  options: LoadImageOptions,
): Promise<MapImage> {
  const location = locate(platform, source, options);
  const files = new Files(platform, options, [location]);
  return files.run(async () => {
    const { bytes } = await files.named(location, "image");
    const image = await decodeImage(bytes, platform, files.limits).catch((error: unknown) => {
      throw explain(error, "Can't decode the image", { file: showLocation(location) }, "bad-image");
    });
    return { ...image, source: String(source), location };
  });
}

function isLocation(value: unknown): value is string | URL {
  return typeof value === "string" || value instanceof URL;
}

/** A caller's own reader gets locations in the caller's own terms. */
function locate(platform: Platform, location: string | URL, options: LoadImageOptions): string {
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

/** `map.file` is what messages call the map, and `map.base` what its paths are resolved against. */
function createContext(
  files: Files,
  images: Images,
  options: LoadOptions,
  map: { file: string; base: string },
): ReadContext {
  const { limits } = files;
  const documents = new Map<string, Promise<Source>>();
  const spent = { cells: 0, layers: 0 };
  const baseOf = (file: string | undefined): string =>
    file === undefined || file === map.file ? map.base : file;

  const context: ReadContext = {
    limits,
    keepColumns: options.keepColumns ?? false,
    warn: files.warn,
    locate: (reference, from) => resolveReference(reference, baseOf(from.file)).at(-1)!,
    image: (reference, from) => images.load(reference, from, baseOf(from.file)),
    async document(reference, from, what) {
      const { location, bytes } = await files.referenced(reference, from, baseOf(from.file), what);
      let parsed = documents.get(location);
      if (!parsed) documents.set(location, (parsed = parseDocument(bytes, showLocation(location), context)));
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
