import { type AnimationInput, type TileRef, toFrames } from "./animation.ts";
import { type CustomType, findClass } from "./custom-types.ts";
import { badArgument, checkWhole, quote } from "./errors.ts";
import type { Rect } from "./geometry.ts";
import { type ImagePixels, type MapImage, replacementImage } from "./image.ts";
import type { Journal } from "./journal.ts";
import type { MapTilesets } from "./map-tilesets.ts";
import { Properties, type PropertyValues } from "./properties.ts";
import type { OwnFile } from "./retained.ts";
import { nextRevision } from "./revision.ts";
import { Tile } from "./tile.ts";
import type { WangSet } from "./wang.ts";
import { assignGiven, Watched, watchFields } from "./watched.ts";
import { WeakCollection } from "./weak-collection.ts";

/** The point of a tile object that its x and y refer to. `unspecified` leaves it to the map's orientation. */
export type ObjectAlignment = (typeof OBJECT_ALIGNMENTS)[number];

/** Every alignment. After the first, they run in rows of three from the top left. */
export const OBJECT_ALIGNMENTS = [
  "unspecified",
  "topleft",
  "top",
  "topright",
  "left",
  "center",
  "right",
  "bottomleft",
  "bottom",
  "bottomright",
] as const;

/** How to make a {@link Tileset}: with `image` a sheet, and without it an image collection. */
export interface TilesetOptions extends Partial<
  Pick<Tileset, "name" | "className" | "offsetX" | "offsetY" | "objectAlignment" | "renderSize" | "fillMode">
> {
  /** The sheet, already loaded. */
  image?: ImagePixels | MapImage | undefined;
  /** The width of a tile in the sheet, in pixels. */
  tileWidth?: number;
  /** The height of a tile in the sheet, in pixels. Default: `tileWidth`. */
  tileHeight?: number;
  /** Pixels above and left of the first tile. Default: 0. */
  margin?: number;
  /** Pixels between tiles. Default: 0. */
  spacing?: number;
  /** Tiles in a row. Default: as many as fit the image. */
  columns?: number | undefined;
  /** Its custom properties. */
  properties?: PropertyValues;
}

/** Where a tile's picture is: a rectangle of an image. */
export interface TileSource extends Readonly<Rect> {
  readonly image: MapImage;
}

const PICTURE_FIELDS = new Set([
  "image",
  "imageRect",
  "animation",
  "offsetX",
  "offsetY",
  "objectAlignment",
  "renderSize",
  "fillMode",
]);

/**
 * A set of tiles: one sheet cut into a grid, or a collection of images. Any number of maps can share one.
 *
 * @example
 * const tileset = new Tileset({ image: await loadImage("village.png"), tileWidth: 16 });
 * tileset.setAnimation(8, { tiles: [8, 9, 10], fps: 4 });
 */
export class Tileset extends Watched {
  /** Pixels above and left of the sheet's first tile. */
  readonly margin: number;
  /** Pixels between the sheet's tiles. */
  readonly spacing: number;
  /** Its custom properties. */
  readonly properties: Properties;
  /** Its name, as shown in an editor. */
  declare name: string;
  /** Its class. */
  declare className: string;
  /** Pixels to the right that its tiles are drawn. */
  declare offsetX: number;
  /** Pixels down that its tiles are drawn. */
  declare offsetY: number;
  /** The point of a tile object that its x and y refer to. */
  declare objectAlignment: ObjectAlignment;
  /** Whether tiles in a layer are drawn at their own size, or scaled to the map's grid. */
  declare renderSize: "tile" | "grid";
  /** How a tile fills a box of another shape. */
  declare fillMode: "stretch" | "preserve-aspect-fit";
  /** The grid on which its collision shapes and terrain marks are drawn, if it has one of its own. */
  declare grid:
    | { readonly orientation: "orthogonal" | "isometric"; readonly width: number; readonly height: number }
    | undefined;
  /** The ways in which terrain painting may turn its tiles. */
  declare transformations:
    | Readonly<Record<"flipHorizontal" | "flipVertical" | "rotate" | "preferUntransformed", boolean>>
    | undefined;
  /** Its terrains. Assign a new list to change them. */
  declare wangSets: readonly WangSet[];
  /** The path or URL of its own file, if it has one. Assign a `.tsx` or `.tsj`, and `saveMap` writes it there. */
  declare location: string | undefined;
  /** @internal */
  ownFile: OwnFile | undefined;
  /** @internal The ids that its file lists, if they are not in rising order: its author has rearranged the palette. */
  tileOrder: readonly number[] | undefined;
  /** @internal The types of the project that it was read with. */
  customTypes: readonly CustomType[] | undefined;
  /** @internal Rises with any change, where `revision` does only for one to its pictures. */
  dataRevision = 0;
  /** @internal The maps that have listeners and use this tileset. */
  readonly watchers = new Set<(tileset: Tileset, field: string, tile?: Tile) => void>();
  /** @internal The histories of the maps that use it. */
  readonly journals = new Set<Journal>();
  /** @internal The maps in which another tileset may follow it, and must then make room if it grows. */
  readonly users = new WeakCollection<MapTilesets>();

  readonly #tiles = new Map<number, Tile>();
  /** So that tiles cut from one picture share one texture. */
  readonly #wrappers = new WeakMap<object, MapImage>();
  #image: MapImage | undefined;
  #tileWidth: number;
  #tileHeight: number;
  #columns = 0;
  #sheetCount = 0;
  #collectionEnd = 0;

  static {
    watchFields(this.prototype, {
      name: "",
      className: "",
      offsetX: 0,
      offsetY: 0,
      objectAlignment: "unspecified",
      renderSize: "tile",
      fillMode: "stretch",
      grid: undefined,
      transformations: undefined,
      wangSets: [],
      location: undefined,
    });
  }

  constructor(options: TilesetOptions = {}) {
    super();
    const {
      image,
      tileWidth = image ? undefined : 0,
      tileHeight = tileWidth,
      margin = 0,
      spacing = 0,
      columns,
      properties,
      ...fields
    } = options;
    this.#tileWidth = checkWhole("A tileset's tileWidth", tileWidth!, image ? 1 : 0);
    this.#tileHeight = checkWhole("A tileset's tileHeight", tileHeight!, image ? 1 : 0);
    this.margin = checkWhole("A tileset's margin", margin, 0);
    this.spacing = checkWhole("A tileset's spacing", spacing, 0);
    this.properties = new Properties(this, properties);
    assignGiven("A tileset", this, fields);
    if (image) {
      this.#columns = checkWhole("A tileset's columns", columns ?? 0, 0);
      this.setImage(image);
    }
  }

  /** The sheet; undefined for an image collection. */
  get image(): MapImage | undefined {
    return this.#image;
  }

  /** The width of a tile in pixels; in a collection, of the widest. */
  get tileWidth(): number {
    return this.#tileWidth;
  }

  /** The height of a tile in pixels; in a collection, of the tallest. */
  get tileHeight(): number {
    return this.#tileHeight;
  }

  /** Tiles in a row of the sheet; 0 for a collection. */
  get columns(): number {
    return this.#columns;
  }

  /** How many tiles there are. A collection's ids may have gaps. */
  get tileCount(): number {
    return this.#image ? this.#sheetCount : this.#tiles.size;
  }

  /** The tiles that have data of their own, by local id. */
  get tiles(): ReadonlyMap<number, Tile> {
    return this.#tiles;
  }

  /** @internal One more than the highest local id. */
  get idEnd(): number {
    return this.#image ? this.#sheetCount : this.#collectionEnd;
  }

  /**
   * Swaps the sheet. The number of columns stays, so every cell keeps its picture even if the image is wider. If it
   * gains rows, the later tilesets of each map that uses it may get higher gids.
   */
  setImage(image: ImagePixels | MapImage): void {
    this.cutSheet(replacementImage(image, this.#image), this.#columns);
  }

  /** @internal Takes this very image as its sheet, cut into some columns, or with 0 into as many as fit. */
  cutSheet(sheet: MapImage, columns: number): void {
    checkWhole("A sheet's tileWidth", this.#tileWidth, 1);
    // The margin counts once: Tiled lets the last tile touch the far edge.
    const fit = (side: number, tile: number): number =>
      Math.max(0, Math.floor((side - this.margin + this.spacing) / (tile + this.spacing)));
    columns ||= fit(sheet.width, this.#tileWidth);
    const count = columns * fit(sheet.height, this.#tileHeight);
    this.#noteShape();
    this.#makeRoom(count);
    this.#image = sheet;
    this.#columns = columns;
    this.#sheetCount = count;
    this.changed("image");
  }

  /**
   * Adds an image, or the part of it given by `rect`, to a collection. The id follows the last unless given. The later
   * tilesets of each map that uses it may get higher gids.
   */
  addTile(image: ImagePixels | MapImage, options: { id?: number; rect?: Rect | undefined } = {}): Tile {
    if (this.#image)
      throw badArgument(`Tileset ${quote(this.name)} is a sheet. Only a collection takes single images.`);
    const { id = this.#collectionEnd, rect } = options;
    const old = this.#tiles.get(id)?.image;
    const own = (!old && this.#wrappers.get(image)) || replacementImage(image, old);
    this.#wrappers.set(image, own);
    this.#noteShape(checkWhole("A tile's id", id, 0));
    const tile = this.record(id);
    this.#tileWidth = Math.max(this.#tileWidth, (rect ?? own).width);
    this.#tileHeight = Math.max(this.#tileHeight, (rect ?? own).height);
    Object.assign(tile, { imageRect: rect && { ...rect }, image: own });
    return tile;
  }

  /** Whether a local id is one of its tiles. */
  has(id: number): boolean {
    return this.#image ? Number.isInteger(id) && id >= 0 && id < this.#sheetCount : this.#tiles.has(id);
  }

  /** The local id of a tile, such as `{ col: 2, row: 1 }`. Throws if there is no such tile. */
  tileId(tile: TileRef): number {
    const byId = typeof tile === "number";
    const id = byId
      ? tile
      : tile.col >= 0 && tile.col < this.#columns
        ? tile.row * this.#columns + tile.col
        : -1;
    if (this.has(id)) return id;
    const which = byId ? tile : `at column ${tile.col}, row ${tile.row}`;
    const shape = this.#image ? ` in ${this.#columns} columns` : "";
    throw badArgument(
      `Tileset ${quote(this.name)} has no tile ${which}. It has ${this.tileCount}${shape}, counted from 0.`,
    );
  }

  /** A tile's data: its properties, class and shapes. Made on first use. */
  tile(tile: TileRef): Tile {
    return this.record(this.tileId(tile));
  }

  /** Animates a tile wherever it is used, or with `undefined` stops it. */
  setAnimation(tile: TileRef, animation: AnimationInput | undefined): void {
    const frames = animation ? toFrames(animation, (each) => this.tileId(each)) : [];
    Object.assign(this.tile(tile), { animation: frames.length > 0 ? frames : undefined });
  }

  /** The image and rectangle that hold a tile's picture, or undefined if it has none. */
  sourceOf(id: number): TileSource | undefined {
    if (!this.has(id)) return undefined;
    const { tileWidth: width, tileHeight: height, margin, spacing, columns } = this;
    if (this.#image) {
      const x = margin + (id % columns) * (width + spacing);
      const y = margin + Math.floor(id / columns) * (height + spacing);
      return { image: this.#image, x, y, width, height };
    }
    const { image, imageRect } = this.record(id);
    return image && { image, x: 0, y: 0, width: image.width, height: image.height, ...imageRect };
  }

  /** @internal A tile's data with no check of its id: files may describe tiles that a smaller image lacks. */
  record(id: number): Tile {
    let tile = this.#tiles.get(id);
    if (!tile) {
      if (!this.#image) this.#makeRoom(id + 1);
      tile = new Tile(this, id);
      this.#tiles.set(id, tile);
      this.#collectionEnd = Math.max(this.#collectionEnd, id + 1);
    }
    return tile;
  }

  /** @internal */
  get journal(): Journal | undefined {
    if (this.journals.size === 0) return undefined;
    const all = [...this.journals];
    return all.find(({ busy }) => busy) ?? all[0];
  }

  /** @internal */
  changed(field: string, tile?: Tile): void {
    if (field !== "location") this.dataRevision = nextRevision();
    if (PICTURE_FIELDS.has(field)) this.revision = this.dataRevision;
    for (const watcher of this.watchers) watcher(this, field, tile);
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    return [findClass(this.customTypes, this.className, "tileset")?.members];
  }

  #makeRoom(idEnd: number): void {
    if (idEnd > this.idEnd) for (const user of this.users.all()) user.makeRoom(this, idEnd);
  }

  /** Tells the journal how it is cut now, and whether it has a tile. */
  #noteShape(id = -1): void {
    const { journal } = this;
    if (!journal) return;
    const { idEnd } = this;
    const tile = this.#tiles.get(id);
    const sheet = [this.#image, this.#columns, this.#sheetCount] as const;
    const collection = [this.#tileWidth, this.#tileHeight, this.#collectionEnd] as const;
    journal.action(() => {
      this.#noteShape(id);
      this.#makeRoom(idEnd);
      [this.#image, this.#columns, this.#sheetCount] = sheet;
      [this.#tileWidth, this.#tileHeight, this.#collectionEnd] = collection;
      if (tile) this.#tiles.set(id, tile);
      else this.#tiles.delete(id);
      this.changed("image");
    });
  }
}
