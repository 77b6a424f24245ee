import { type AnimationInput, type TileRef, toFrames } from "./animation.ts";
import { type CustomType, findClass } from "./custom-types.ts";
import { badArgument, checkWhole, quote } from "./errors.ts";
import type { Rect } from "./geometry.ts";
import { type ImagePixels, type MapImage, replacementImage } from "./image.ts";
import type { MapTilesets } from "./map-tilesets.ts";
import { Observers } from "./mutation.ts";
import { Properties, type PropertyValues } from "./properties.ts";
import type { OwnFile } from "./retained.ts";
import { nextRevision } from "./revision.ts";
import { Tile } from "./tile.ts";
import type { WangSet } from "./wang.ts";
import { assignGiven, Watched, watchFields } from "./watched.ts";
import { WeakCollection } from "./weak-collection.ts";

/**
 * The point of a tile object that its x and y refer to. `unspecified` leaves it to the map's orientation.
 *
 * That means the bottom-left corner, or on an isometric map the middle of the bottom edge.
 */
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

/** How a tileset's pictures are cut into tiles. */
export interface TilesetCut {
  readonly image: MapImage | undefined;
  readonly tileWidth: number;
  readonly tileHeight: number;
  readonly margin: number;
  readonly spacing: number;
  readonly columns: number;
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
  /** @internal Its own observers, and those of the maps that use it. */
  readonly observers = new Observers();
  /** @internal Replaced by {@link recut}, and never changed. */
  cut: TilesetCut;
  /** @internal The maps in which another tileset may follow it, and must then make room if it grows. */
  readonly users = new WeakCollection<MapTilesets>();

  readonly #tiles = new Map<number, Tile>();
  #sheetCount = 0;
  #collectionEnd = 0;
  /** So that tiles cut from one picture share one texture. */
  readonly #wrappers = new WeakMap<object, MapImage>();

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
    this.cut = {
      image: undefined,
      tileWidth: checkWhole("A tileset's tileWidth", tileWidth!, image ? 1 : 0),
      tileHeight: checkWhole("A tileset's tileHeight", tileHeight!, image ? 1 : 0),
      margin: checkWhole("A tileset's margin", margin, 0),
      spacing: checkWhole("A tileset's spacing", spacing, 0),
      columns: 0,
    };
    this.properties = new Properties(this, properties);
    assignGiven("A tileset", this, fields);
    if (image)
      this.cutSheet(replacementImage(image, undefined), checkWhole("A tileset's columns", columns ?? 0, 0));
  }

  /** The sheet; undefined for an image collection. */
  get image(): MapImage | undefined {
    return this.cut.image;
  }

  /** The width of a tile in pixels; in a collection, of the widest. */
  get tileWidth(): number {
    return this.cut.tileWidth;
  }

  /** The height of a tile in pixels; in a collection, of the tallest. */
  get tileHeight(): number {
    return this.cut.tileHeight;
  }

  /** Pixels above and left of the sheet's first tile. */
  get margin(): number {
    return this.cut.margin;
  }

  /** Pixels between the sheet's tiles. */
  get spacing(): number {
    return this.cut.spacing;
  }

  /** Tiles in a row of the sheet; 0 for a collection. */
  get columns(): number {
    return this.cut.columns;
  }

  /** How many tiles there are. A collection's ids may have gaps. */
  get tileCount(): number {
    return this.cut.image ? this.#sheetCount : this.#tiles.size;
  }

  /** The tiles that have data of their own, by local id. */
  get tiles(): ReadonlyMap<number, Tile> {
    return this.#tiles;
  }

  /** @internal One more than the highest local id. */
  get idEnd(): number {
    return this.cut.image ? this.#sheetCount : this.#collectionEnd;
  }

  /**
   * Swaps the sheet. The number of columns stays, so every cell keeps its picture even if the image is wider. If it
   * gains rows, the later tilesets of each map that uses it may get higher gids.
   */
  setImage(image: ImagePixels | MapImage): void {
    this.cutSheet(replacementImage(image, this.cut.image), this.cut.columns);
  }

  /** @internal Takes this very image as its sheet, cut into some columns, or with 0 into as many as fit. */
  cutSheet(sheet: MapImage, columns: number): void {
    checkWhole("A sheet's tileWidth", this.tileWidth, 1);
    this.recut({ ...this.cut, image: sheet, columns: columns || fit(this.cut, sheet.width, this.tileWidth) });
  }

  /** @internal Takes another cut. With an id, it also takes that tile, or with none drops the one that has the id. */
  recut(cut: TilesetCut, id = -1, tile?: Tile): void {
    const tiles = this.#tiles;
    const count = cut.image ? cut.columns * fit(cut, cut.image.height, cut.tileHeight) : 0;
    this.observers.report({
      type: "cut",
      thing: this,
      before: this.cut,
      after: cut,
      id,
      tile: tiles.get(id),
    });
    let end = Math.max(this.#collectionEnd, tile ? id + 1 : 0);
    if (!tile && tiles.delete(id) && id === end - 1) {
      end = 0;
      if (tiles.has(id - 1)) end = id;
      else for (const other of tiles.keys()) end = Math.max(end, other + 1);
    }
    this.#makeRoom(cut.image ? count : end);
    if (tile) tiles.set(id, tile);
    this.cut = cut;
    this.#sheetCount = count;
    this.#collectionEnd = end;
    this.changed("image");
  }

  /**
   * Adds an image, or the part of it given by `rect`, to a collection. The id follows the last unless given. The later
   * tilesets of each map that uses it may get higher gids.
   */
  addTile(image: ImagePixels | MapImage, options: { id?: number; rect?: Rect | undefined } = {}): Tile {
    if (this.cut.image)
      throw badArgument(`Tileset ${quote(this.name)} is a sheet. Only a collection takes single images.`);
    const { id = this.#collectionEnd, rect } = options;
    const old = this.#tiles.get(id)?.image;
    const own = (!old && this.#wrappers.get(image)) || replacementImage(image, old);
    this.#wrappers.set(image, own);
    const tile = this.#tiles.get(id) ?? new Tile(this, checkWhole("A tile's id", id, 0));
    const tileWidth = Math.max(this.tileWidth, (rect ?? own).width);
    const tileHeight = Math.max(this.tileHeight, (rect ?? own).height);
    this.recut({ ...this.cut, tileWidth, tileHeight }, id, tile);
    Object.assign(tile, { imageRect: rect && { ...rect }, image: own });
    return tile;
  }

  /** Whether a local id is one of its tiles. */
  has(id: number): boolean {
    return this.cut.image ? Number.isInteger(id) && id >= 0 && id < this.#sheetCount : this.#tiles.has(id);
  }

  /** The local id of a tile, such as `{ col: 2, row: 1 }`. Throws if there is no such tile. */
  tileId(tile: TileRef): number {
    const byId = typeof tile === "number";
    const id = byId
      ? tile
      : tile.col >= 0 && tile.col < this.cut.columns
        ? tile.row * this.cut.columns + tile.col
        : -1;
    if (this.has(id)) return id;
    const which = byId ? tile : `at column ${tile.col}, row ${tile.row}`;
    const shape = this.cut.image ? ` in ${this.cut.columns} columns` : "";
    throw badArgument(
      `Tileset ${quote(this.name)} has no tile ${which}. It has ${this.tileCount}${shape}, counted from 0.`,
    );
  }

  /** A tile's data: its properties, class and shapes. Made on first use. */
  tile(tile: TileRef): Tile {
    return this.record(this.tileId(tile));
  }

  /**
   * Animates a tile wherever it is used, or with `undefined` stops it.
   *
   * The frame that shows depends only on the `time` given to `draw`, so every map is in step.
   */
  setAnimation(tile: TileRef, animation: AnimationInput | undefined): void {
    const frames = animation ? toFrames(animation, (each) => this.tileId(each)) : [];
    Object.assign(this.tile(tile), { animation: frames.length > 0 ? frames : undefined });
  }

  /** The image and rectangle that hold a tile's picture, or undefined if it has none. */
  sourceOf(id: number): TileSource | undefined {
    if (!this.has(id)) return undefined;
    const { tileWidth: width, tileHeight: height, margin, spacing, columns } = this;
    if (this.cut.image) {
      const x = margin + (id % columns) * (width + spacing);
      const y = margin + Math.floor(id / columns) * (height + spacing);
      return { image: this.cut.image, x, y, width, height };
    }
    const { image, imageRect } = this.record(id);
    return image && { image, x: 0, y: 0, width: image.width, height: image.height, ...imageRect };
  }

  /** @internal A tile's data with no check of its id: files may describe tiles that a smaller image lacks. */
  record(id: number): Tile {
    let tile = this.#tiles.get(id);
    if (!tile) {
      if (!this.cut.image) this.#makeRoom(id + 1);
      tile = new Tile(this, id);
      this.#tiles.set(id, tile);
      this.#collectionEnd = Math.max(this.#collectionEnd, id + 1);
    }
    return tile;
  }

  /** @internal */
  changed(field: string): void {
    if (field !== "location") this.dataRevision = nextRevision();
    if (PICTURE_FIELDS.has(field)) this.revision = this.dataRevision;
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    return [findClass(this.customTypes, this.className, "tileset")?.members];
  }

  #makeRoom(idEnd: number): void {
    if (idEnd > this.idEnd) for (const user of this.users.all()) user.makeRoom(this, idEnd);
  }
}

/** How many tiles fit along one side of a sheet. The margin counts once: Tiled lets the last tile touch the far edge. */
function fit({ margin, spacing }: TilesetCut, side: number, tile: number): number {
  return Math.max(0, Math.floor((side - margin + spacing) / (tile + spacing)));
}
