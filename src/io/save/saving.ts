import { quote, TilewrightError } from "../../core/errors.ts";
import type { MapImage } from "../../core/image.ts";
import { MAP_FORMATS, traitsOf } from "../../core/map-formats.ts";
import type { FileStyle, KnownFile } from "../../core/retained.ts";
import { latestRevision } from "../../core/revision.ts";
import type { MapFormat, TileMap } from "../../core/tile-map.ts";
import { Tileset } from "../../core/tileset.ts";
import { encodeBase64 } from "../../core/base64.ts";
import { imageTypeOf } from "../../formats/image/type.ts";
import { MAP_PRINTERS } from "../../formats/print-map.ts";
import { crc32 } from "../../formats/tiled/checksums.ts";
import { writeTiledTemplate, writeTiledTileset } from "../../formats/tiled/write/index.ts";
import type { WriteContext } from "../../formats/write-context.ts";
import { loadMapOn } from "../load.ts";
import { resolveReference } from "../../core/location.ts";
import { gatherImageBytes } from "./image-bytes.ts";
import { carryEditsToSources, editedLinks, type LinkEdits } from "./link-edits.ts";
import { checkNotAnInput, guardMapFile } from "./map-file.ts";
import type { EncodeOptions, SaveOptions, SavePlatform } from "./options.ts";
import { type External, externalsOf, type QuietLoader, stateOf } from "./own-files.ts";
import { pathFrom } from "../../core/path-from.ts";
import type { Report } from "./report.ts";
import type { SaveTransaction } from "./transaction.ts";

/** Makes the files of one save, and gathers every loss. It writes nothing. */
export class Saving {
  readonly #platform: SavePlatform;
  readonly #options: SaveOptions & EncodeOptions;
  readonly #report: Report;
  readonly #transaction: SaveTransaction | undefined;
  readonly #images = new Map<MapImage, Uint8Array>();
  readonly #withFiles = new Set<object>();
  readonly #settled: LinkEdits["settled"] = new Map();

  /** The files go to `transaction`. Without one, there can be no file but the map's. */
  constructor(
    platform: SavePlatform,
    options: SaveOptions,
    report: Report,
    transaction: SaveTransaction | undefined,
  ) {
    this.#platform = platform;
    this.#options = options;
    this.#report = report;
    this.#transaction = transaction;
  }

  /** Makes the files of a map, and of the sources of its edited links. Gives the map's own. */
  async add(map: TileMap, location: string, format: MapFormat): Promise<Uint8Array> {
    const { embed, unlink = embed } = this.#options;
    const transaction = this.#transaction;
    if (transaction && location !== map.location)
      await checkNotAnInput(map, location, unlink ?? false, transaction);
    if (!unlink && transaction && location === (map.location ?? location))
      await this.#addSources(map, location);
    else if (!unlink) {
      // A copy that goes elsewhere, such as a saved game, must not change what other maps share.
      for (const { name } of this.#options.region ? [] : editedLinks(map))
        this.#report.wouldLose(
          location,
          `the edits to the linked layer ${quote(name)}, since its source wins at the next load (unlink it, or save the map to its own file, which saves the source)`,
        );
    }
    return this.#addMap(map, location, format, { ...this.#options, unlink });
  }

  /** Makes the files of another map, which goes back where it came from, as it was stored. */
  async addAlong(map: TileMap): Promise<void> {
    await this.#addSources(map, map.location!);
    await this.#addAsItWas(map);
  }

  async #addSources(map: TileMap, location: string): Promise<void> {
    const edits = await carryEditsToSources(map, location, this.#load, this.#report, this.#transaction!);
    for (const [layer, state] of edits.settled) this.#settled.set(layer, state);
    for (const source of edits.sources) await this.#addAsItWas(source);
  }

  async #addAsItWas(map: TileMap): Promise<void> {
    const { read, root, allowNetwork, limits } = this.#options;
    await this.#addMap(map, map.location!, map.format as MapFormat, { read, root, allowNetwork, limits });
  }

  readonly #load: QuietLoader = (source, location) => {
    const { read, root, allowNetwork, limits } = this.#options;
    return loadMapOn(this.#platform, source, {
      read,
      root,
      allowNetwork,
      limits,
      location,
      decodeImages: false,
      onWarning: () => undefined,
    });
  };

  async #addMap(
    map: TileMap,
    location: string,
    format: MapFormat,
    options: SaveOptions,
  ): Promise<Uint8Array> {
    const guard = this.#transaction && (await guardMapFile(map, location, this.#transaction, this.#report));
    for (const [image, bytes] of await gatherImageBytes(map, this.#platform, options))
      this.#images.set(image, bytes);
    const { isTiled, syntax } = MAP_FORMATS[format];
    if (isTiled && !options.embed) await this.#addOwnFiles(map, location);
    if (
      isTiled &&
      !options.read &&
      map.customTypes.length > 0 &&
      this.#platform.findProject &&
      !(await this.#platform.findProject(location, undefined))
    )
      this.#report.warn(
        location,
        "No .tiled-project lies at or above this place, so the map's classes will have no defaults.",
      );

    const context = this.#contextFor(map, location, format, options);
    const own = map.format === format ? map.style : undefined;
    // A game that loads Tiled's JavaScript export depends on the code round the JSON.
    const keepsWrapper = guard && (location === map.location || /\.js$/i.test(location));
    const wrapper = keepsWrapper ? own?.wrapper : undefined;
    const style = { crlf: false, wrapped: true, ...own, xml: syntax === "xml", wrapper };
    const { region } = this.#options;
    const bytes = guarded(location, () => MAP_PRINTERS[format](map, context, { style, region }));
    if (!bytes)
      throw new TilewrightError(
        "unsupported",
        "Layered JSON needs a tileset that is one sheet, and this map has none. Use another format.",
        { file: location },
      );
    const done = (known: KnownFile): void => {
      guard?.done?.(known);
      // In place, since this is no change that a listener or an undo should hear of.
      for (const [layer, state] of this.#settled)
        if (layer.map === map && layer.link) Object.assign(layer.link, state);
    };
    if (guard) this.#transaction.add({ location, bytes, expected: guard.expected, done });
    return bytes;
  }

  async #addOwnFiles(map: TileMap, location: string): Promise<void> {
    const edited: External[] = [];
    for (const item of externalsOf(map)) {
      const state = await stateOf(item, this.#load);
      if (state === "lost")
        this.#report.wouldLose(location, `the edits to ${quote(item.location)}, which could not be read`);
      if (state === "saved" || state === "lost" || (state === "edited" && this.#transaction)) {
        if (state === "edited" && !this.#withFiles.has(item)) edited.push(item);
        this.#withFiles.add(item);
      } else if (!traitsOf(map).holdsLevels) {
        const [kind, fate] =
          item instanceof Tileset
            ? ["tileset", "is stored in the map"]
            : ["template", "is copied into its instances"];
        this.#report.warn(
          location,
          `The ${kind} ${quote(item.location)} ${fate}, since its file is missing or differs, as by an embedded image.`,
        );
      }
    }
    for (const item of edited) {
      const { ownFile } = item;
      const isOwn =
        ownFile?.state === "read" && (await this.#transaction!.isSameFile(item.location, ownFile.location));
      if (isOwn && ownFile.overlaid)
        this.#report.conflict(
          item.location,
          "The tileset is now as a saved game had it, which may be older than this file.",
        );
      const style: FileStyle = (isOwn && ownFile.style) || {
        xml: /x$/i.test(item.location),
        crlf: false,
        wrapped: true,
      };
      const context = this.#contextFor(map, item.location, style.xml ? "tmx" : "tmj", {}, false);
      const bytes = guarded(item.location, () =>
        item instanceof Tileset
          ? writeTiledTileset(item, style, context)
          : writeTiledTemplate(item, style, context),
      )!;
      const saved = { state: "read", style, revision: latestRevision() } as const;
      this.#transaction!.add({
        location: item.location,
        bytes,
        expected: isOwn ? ownFile : "nothing",
        done: (known) => (item.ownFile = { ...known, ...saved }),
      });
    }
  }

  #contextFor(
    map: TileMap,
    file: string,
    format: MapFormat,
    { encoding, unlink = false, embed }: SaveOptions,
    holdsMap = true,
  ): WriteContext {
    const { isTiled = false, embedsImages } = MAP_FORMATS[format];
    const keepRooted = !isTiled || traitsOf(map).isTiled === true;
    const embedsForTiled = isTiled && embedsImages;
    const refer: WriteContext["refer"] = (location, written) => pathFrom(file, location, written, keepRooted);
    const lose = (what: string): void => this.#report.cannotHold(file, format, what);
    return {
      encoding,
      unlink,
      refer,
      lose,
      warn: (reason) => this.#report.warn(file, reason),
      linkHash: (layer) => this.#settled.get(layer)?.hash ?? layer.link?.hash,
      hasFile: (item) => !embed && this.#withFiles.has(item),
      locate(reference, tileset) {
        const base = tileset?.ownFile?.state === "read" ? tileset.ownFile.location : map.location;
        return base === undefined ? undefined : resolveReference(reference, base).at(-1);
      },
      image: (image) => {
        const bytes = this.#images.get(image);
        // Other maps use a tileset's own file, and in Tiled they would all lose their pictures.
        if (bytes && embedsForTiled && !holdsMap && !image.embedded)
          return this.#writeBeside(bytes, file, refer);
        if (bytes && embedsForTiled && (map.format !== format || !image.embedded) && !embed)
          this.#report.warn(
            file,
            "An image has no file, so it is embedded. Tiled 1.8 does not show an embedded sheet.",
          );
        if (bytes) return embedsImages ? bytes : this.#writeBeside(bytes, file, refer);
        // Only a map's own spelling is kept: one that was given in code may be a path of this machine.
        const path =
          image.location === undefined ? image.source : refer(image.location, image.stated && image.source);
        if (embed || path === undefined) lose(`the image ${quote(path ?? "")}, which could not be read`);
        return path;
      },
    };
  }

  /** Stores an image that can't be embedded. Named by its content, the file can replace no other. */
  #writeBeside(bytes: Uint8Array, file: string, refer: WriteContext["refer"]): string {
    const type = imageTypeOf(bytes);
    if (!this.#transaction) return `data:image/${type ?? "svg+xml"};base64,${encodeBase64(bytes)}`;
    const location = `${file.replace(/\.[^./]*$/, "")}.${crc32(bytes).toString(16).padStart(8, "0")}.${type ?? "svg"}`;
    this.#transaction.add({ location, bytes, expected: "nothing" });
    this.#report.warn(
      file,
      `An image has no file and can't be embedded here, so it is written beside this one, as ${quote(refer(location))}.`,
    );
    return refer(location);
  }
}

/** Runs a writer, and gives its bytes. */
function guarded(file: string, write: () => string | Uint8Array | undefined): Uint8Array | undefined {
  try {
    const result = write();
    return typeof result === "string" ? new TextEncoder().encode(result) : result;
  } catch (error) {
    // Text that is longer than a string can be, or values nested deeper than the stack.
    if (!(error instanceof RangeError)) throw error;
    throw new TilewrightError(
      "limit",
      "The map is too large for this format, or its values are nested too deep.",
      { file },
      { cause: error },
    );
  }
}
