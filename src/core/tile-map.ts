// oxlint-disable typescript/no-unsafe-declaration-merging
import type { TileRef } from "./animation.ts";
import { type CellBlock, type ChunkInput, joinRows, toCellBlock } from "./cell-input.ts";
import { ChangeBatch, type ChangeListener } from "./changes.ts";
import { type CustomType, findClass } from "./custom-types.ts";
import { badArgument, checkWhole, quote } from "./errors.ts";
import type { Cell, Region } from "./geometry.ts";
import { ID_MASK } from "./gid.ts";
import type { GroupLayer } from "./group-layer.ts";
import { IdRegister } from "./id-register.ts";
import type { ImageLayer } from "./image-layer.ts";
import type { Layer } from "./layer.ts";
import { detachLayer, flattenLayers, insertLayer } from "./layer-tree.ts";
import { completeLayout, type MapLayout } from "./map-layout.ts";
import { MapTilesets } from "./map-tilesets.ts";
import type { MapObject } from "./map-object.ts";
import { type Observer, Observers } from "./mutation.ts";
import type { ObjectLayer } from "./object-layer.ts";
import { authoredProjection, type Projection } from "./projection.ts";
import { Properties, type PropertyValues } from "./properties.ts";
import type { FileStyle, KnownFile } from "./retained.ts";
import { nextRevision } from "./revision.ts";
import { TileLayer } from "./tile-layer.ts";
import type { Tileset } from "./tileset.ts";
import { type MapTileset, nextFreeGid, ownerOf, type ResolvedTile } from "./tileset-list.ts";
import { assignGiven, Watched, watchFields } from "./watched.ts";

/**
 * A format that can be written: Tiled's XML or JSON, layered JSON, or the compact binary form.
 *
 * Tiled's formats and `.twmap` refuse only cell data that is not plain JSON, numbers that are not finite, and colours
 * set in code that are not hex. TMX also refuses control characters. Layered JSON holds one sheet and plain tile
 * layers, and only the unknown keys that it came with. A `.twmap` also holds the custom types that its map uses.
 */
export type MapFormat = "tmx" | "tmj" | "layered" | "twmap";

/**
 * A format that is read, but not written.
 *
 * Of Sprite Fusion, only the JSON export is read, not the project file. Its top layer is the last of `map.layers`, a
 * collider layer is drawn and has the property `solid`, and a tile's `id` is its local id in the tileset `spritesheet`.
 */
export type ReadOnlyFormat = "ldtk" | "spritefusion";

type MapField =
  "className" | "backgroundColor" | "parallaxOriginX" | "parallaxOriginY" | "x" | "y" | "z" | "scale";

/** How to make a {@link TileMap}. The tile size defaults to that of the first tileset. */
export interface TileMapOptions extends Partial<MapLayout>, Partial<Pick<TileMap, MapField>> {
  /** Its tilesets. The first starts at gid 1, and each follows on from the one before. */
  tilesets?: readonly Tileset[];
  /** Its custom properties. */
  properties?: PropertyValues;
}

/** How to make a one-layer map from ids. */
export interface MapFromCellsOptions extends Omit<TileMapOptions, "width" | "height"> {
  /** Whether 0 is the first tile, and negative ids are empty. Default: false, so 0 is empty and 1 the first tile. */
  zeroBased?: boolean;
  /** The name of the layer. Default: `Ground`. */
  layerName?: string;
}

// The layout's fields are copied onto the map, so that they are declared and described once.
export interface TileMap extends MapLayout {}

/**
 * A map: a tree of layers, and the tilesets that they use. Every format reads into this one model.
 *
 * @example
 * const map = TileMap.fromRows([[1, 1, 2], [1, 3, 2]], { tilesets: [tileset] });
 * map.tileLayer("Ground").set(0, 0, 4);
 */
export class TileMap extends Watched {
  /** The cells of a finite map; undefined for an infinite one. */
  readonly bounds: Readonly<Region> | undefined;
  /**
   * The projection that shows it as authored; null for an orthogonal or hexagonal map, which needs none.
   *
   * An isometric map's is `isometricProjection(tileWidth, tileHeight)`. A staggered map's only lifts by z.
   * An oblique map's is its skew, and does not lift.
   */
  readonly projection: Projection | null;
  /** The width of a cell on the ground. It is `tileWidth`, the width of the art, except on an isometric map. */
  readonly cellWidth: number;
  /** The height of a cell on the ground. An isometric map's cells are squares of this size. */
  readonly cellHeight: number;
  /** Its top-level layers, back to front. */
  readonly layers: readonly Layer[] = Object.freeze([]);
  /** Its custom properties. */
  readonly properties: Properties;
  /** Its class. */
  declare className: string;
  /** The CSS colour that its author chose to see behind it. Pass it to `draw` as `background`. */
  declare backgroundColor: string | undefined;
  /** With this point of the map's picture at the centre of the view, parallax moves no layer. */
  declare parallaxOriginX: number;
  /** See {@link parallaxOriginX}. */
  declare parallaxOriginY: number;
  /** Where its origin lies on the ground, in pixels. */
  declare x: number;
  /** Where its origin lies on the ground, in pixels. */
  declare y: number;
  /** Its height above the ground. An isometric view lifts it by this many pixels; flat ones ignore it. */
  declare z: number;
  /** How much it is enlarged, about its origin. */
  declare scale: number;
  /** The enums and classes of its Tiled project. */
  customTypes: readonly CustomType[] = [];
  /** The path or URL that it was loaded from. */
  location: string | undefined;
  /** The format that it was loaded from. */
  format: MapFormat | ReadOnlyFormat | undefined;
  /** @internal How its file was laid out. */
  style: FileStyle | undefined;
  /** @internal Where its own file puts it, if a world has put it elsewhere. */
  ownPosition: { readonly x: number; readonly y: number } | undefined;
  /** @internal Where it was read from, and what that file held then. */
  origin: KnownFile | undefined;
  /** @internal The linked layers whose copies, in that file, have paint that their sources lack. */
  paintedCopies: readonly TileLayer[] = [];
  /** @internal Whether only some of its file was loaded. */
  partial = false;
  /** @internal Whether it is being given what its files lacked. That is no edit, though `onChange` hears of it. */
  isBeingRepaired = false;
  /** @internal Hears of each copy that a game plays on in its place, so that a save of its file reaches those too. */
  declare onCopy: ((copy: TileMap) => void) | undefined;
  /** @internal */
  observers: Observers | undefined;
  /** @internal */
  readonly layerIds = new IdRegister<Layer>();
  /** @internal */
  readonly objectIds = new IdRegister<MapObject>();
  /** @internal */
  readonly ranges: MapTilesets = new MapTilesets(this);
  readonly #changes = new ChangeBatch(this);

  static {
    watchFields(this.prototype, {
      className: "",
      backgroundColor: undefined,
      parallaxOriginX: 0,
      parallaxOriginY: 0,
      x: 0,
      y: 0,
      z: 0,
      scale: 1,
    });
  }

  constructor({ tilesets = [], properties, ...options }: TileMapOptions = {}) {
    super();
    this.properties = new Properties(this, properties);
    const first = options.tileWidth === undefined ? tilesets[0] : undefined;
    const { tileWidth = first?.tileWidth, tileHeight = first?.tileHeight } = options;
    const layout = completeLayout({ ...options, tileWidth, tileHeight });
    assignGiven("A map", this, options, layout);
    for (const [field, value] of Object.entries(layout)) {
      Object.defineProperty(this, field, { value, enumerable: true, configurable: true });
    }
    this.bounds = this.infinite ? undefined : { col: 0, row: 0, width: this.width, height: this.height };
    this.projection = authoredProjection(this);
    this.cellWidth = this.orientation === "isometric" ? this.tileHeight : this.tileWidth;
    this.cellHeight = this.tileHeight;
    for (const tileset of tilesets) this.addTileset(tileset);
  }

  /** Makes a one-layer map from a flat array of ids, row by row. Its height follows from `width`. */
  static fromArray(data: ArrayLike<number>, options: MapFromCellsOptions & { width: number }): TileMap {
    const block = toCellBlock(
      { col: 0, row: 0, data, width: checkWhole("width", options.width, 1) },
      options.zeroBased,
    );
    return fromBlocks([block], { ...options, height: block.region.height });
  }

  /** Makes a one-layer map from rows of ids: `rows[row][col]`. */
  static fromRows(rows: readonly ArrayLike<number>[], options: MapFromCellsOptions): TileMap {
    const { data, width } = joinRows(rows);
    return TileMap.fromArray(data, { ...options, width });
  }

  /** Makes an infinite one-layer map from blocks of ids, each at its own cell. */
  static fromChunks(chunks: readonly ChunkInput[], options: MapFromCellsOptions): TileMap {
    const blocks = chunks.map((chunk) => toCellBlock(chunk, options.zeroBased));
    return fromBlocks(blocks, { ...options, infinite: true });
  }

  /**
   * Its tilesets, each with its `firstgid`, in that order.
   *
   * Their gid ranges never overlap. When a tileset grows, later ones move up and their cells and objects are
   * renumbered, as are stamps, undo steps, and layers or objects that are out of the map. A listener hears a `tileset`
   * change of `firstgid`, then those cells and objects. A gid outside every tileset is kept but not drawn.
   */
  get tilesets(): readonly MapTileset[] {
    return this.ranges.list;
  }

  /**
   * Adds a tileset, and returns its `firstgid`: by default 1, or the gid after the last tileset's tiles. If another
   * tileset has the gid that is asked for, it goes after that one. Later ones move up, with their cells and objects.
   */
  addTileset(tileset: Tileset, firstgid: number = nextFreeGid(this.tilesets)): number {
    return this.ranges.add(tileset, firstgid);
  }

  /** Takes a tileset out, and returns whether it was here. Cells keep their gids. */
  removeTileset(tileset: Tileset): boolean {
    const rest = this.tilesets.filter((entry) => entry.tileset !== tileset);
    if (rest.length === this.tilesets.length) return false;
    this.ranges.replace(rest);
    return true;
  }

  /** The gid of a tile, named by local id or as `{ col, row }` in the sheet, of a tileset or of the first one. */
  gid(tile: TileRef, tileset?: Tileset | string): number {
    const entry = this.tilesets.find((each) =>
      [undefined, each.tileset, each.tileset.name].includes(tileset),
    );
    if (entry) return entry.firstgid + entry.tileset.tileId(tile);
    const name = quote(typeof tileset === "object" ? tileset.name : tileset);
    const names = listNames(this.tilesets.map((each) => each.tileset));
    throw badArgument(`The map has no tileset${tileset === undefined ? "" : ` ${name}`}. ${names}`);
  }

  /** The tileset and local id that a gid stands for, or undefined if it is empty or outside every tileset. */
  resolve(gid: number): ResolvedTile | undefined {
    const owner = ownerOf(this.tilesets, gid);
    if (!owner) return undefined;
    const id = (gid & ID_MASK) - owner.firstgid;
    return owner.tileset.has(id) ? { tileset: owner.tileset, id } : undefined;
  }

  /** Puts a layer at the top level, in front of the rest or at `index`. A layer that is elsewhere is moved. */
  addLayer<T extends Layer>(layer: T, index?: number): T {
    insertLayer(this, layer, index);
    return layer;
  }

  /** Moves a layer to another index among its siblings; 0 is the back. */
  moveLayer(layer: Layer | string, index: number): void {
    const found = this.ownLayer(layer);
    insertLayer(found.parent ?? this, found, index);
  }

  /** Takes a layer out, from any depth, and returns it. */
  removeLayer(layer: Layer | string): Layer {
    const found = this.ownLayer(layer);
    detachLayer(found);
    return found;
  }

  /** Every layer at any depth, back to front, each group before what it holds. */
  allLayers(): Layer[] {
    return flattenLayers(this.layers);
  }

  /** The first layer of that name at any depth, or undefined. */
  findLayer(name: string): Layer | undefined {
    return this.allLayers().find((layer) => layer.name === name);
  }

  /** The first tile layer of that name at any depth. Throws if there is none. */
  tileLayer(name: string): TileLayer {
    return this.#named(name, "tile") as TileLayer;
  }

  /** The first object layer of that name at any depth. Throws if there is none. */
  objectLayer(name: string): ObjectLayer {
    return this.#named(name, "object") as ObjectLayer;
  }

  /** The first image layer of that name at any depth. Throws if there is none. */
  imageLayer(name: string): ImageLayer {
    return this.#named(name, "image") as ImageLayer;
  }

  /** The first group of that name at any depth. Throws if there is none. */
  groupLayer(name: string): GroupLayer {
    return this.#named(name, "group") as GroupLayer;
  }

  /**
   * Calls a listener with the changes to this map, its layers, objects and tilesets, in a batch once the running
   * code has finished. Returns a function that stops it. Renderers need no listener.
   *
   * A transaction that is cancelled by then is not in the batch.
   */
  onChange(listener: ChangeListener): () => void {
    // Wrapped, so that a function that is added twice is two listeners.
    const own: ChangeListener = (changes) => listener(changes);
    const changes = this.#changes;
    const stop = this.observe(changes);
    changes.listeners.add(own);
    return () => {
      if (changes.listeners.delete(own) && changes.listeners.size === 0) stop();
    };
  }

  /** @internal Tells an observer of each mutation of the map and its tilesets. Returns a function that stops that. */
  observe(observer: Observer): () => void {
    (this.observers ??= new Observers()).add(observer);
    for (const { tileset } of this.tilesets) tileset.observers.add(observer);
    return () => {
      if (this.observers?.delete(observer) && this.observers.size === 0) this.observers = undefined;
      for (const { tileset } of this.tilesets) tileset.observers.delete(observer);
    };
  }

  /** @internal Gives a finite map another size, and leaves its cells as they are. `shift` says how far they will move. */
  setSize(width: number, height: number, shift?: Cell): void {
    const bounds = { col: 0, row: 0, width, height };
    this.observers?.report({ type: "size", thing: this, before: this.bounds!, after: bounds, shift });
    Object.defineProperties(this, { width: { value: width }, height: { value: height } });
    Object.assign(this, { bounds });
    for (const layer of this.allLayers()) if (layer.type === "tile") layer.tints?.resize(bounds, shift);
    this.layersChanged();
  }

  /** @internal Outdates what was built from the map's structure, or from a layer's fields. */
  layersChanged(): void {
    this.revision = nextRevision();
  }

  /** @internal Gives ids to a layer that has just joined, and to its objects. */
  adopt(layer: Layer): void {
    this.layerIds.admit(layer);
    this.ranges.welcome(layer);
    if (layer.type === "object") for (const object of layer.objects) this.objectIds.admit(object);
  }

  /** @internal */
  changed(): void {
    // Not its own revision, which is that of its layers; but whoever watches the latest one must notice.
    nextRevision();
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    return [findClass(this.customTypes, this.className, "map")?.members];
  }

  /** @internal One of its layers, by name or itself. Throws if it has none such. */
  ownLayer(layer: Layer | string): Layer {
    if (typeof layer === "string") return this.#named(layer);
    if (layer.map !== this) throw badArgument(`Layer ${quote(layer.name)} is not in this map.`);
    return layer;
  }

  #named(name: string, type?: Layer["type"]): Layer {
    const candidates = this.allLayers().filter((layer) => !type || layer.type === type);
    const found = candidates.find((layer) => layer.name === name);
    if (found) return found;
    throw badArgument(
      `The map has no ${type ? `${type} ` : ""}layer named ${quote(name)}. ${listNames(candidates)}`,
    );
  }
}

/** Returns the value if it is a map, and throws otherwise. */
export function checkMap(map: TileMap): TileMap {
  if (map instanceof TileMap) return map;
  throw badArgument(`A map is needed here, not ${quote(map)}.`);
}

function listNames(items: readonly { name: string }[]): string {
  const names = items.slice(0, 20).map(({ name }) => quote(name));
  return names.length > 0 ? `It has: ${names.join(", ")}${items.length > 20 ? ", …" : "."}` : "It has none.";
}

function fromBlocks(
  blocks: readonly CellBlock[],
  { layerName = "Ground", ...options }: MapFromCellsOptions & TileMapOptions,
): TileMap {
  delete options.zeroBased;
  const map = new TileMap(options);
  const layer = map.addLayer(new TileLayer(layerName));
  for (const { region, gids } of blocks) layer.write(region, gids);
  return map;
}
