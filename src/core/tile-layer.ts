import { CHUNK_CELLS } from "./chunk-pool.ts";
import { chunkRegion, ChunkStore, COORDINATE_LIMIT } from "./chunk-store.ts";
import { badArgument, checkWhole, quote, TilewrightError } from "./errors.ts";
import { type Cell, intersectRegions, isCell, type Region, uniteRegions } from "./geometry.ts";
import { isGid } from "./gid.ts";
import { LayerBase, type LayerOptions } from "./layer.ts";
import type { LayerLink } from "./layer-link.ts";
import { DEFAULT_LIMITS } from "./limits.ts";
import { watchFields } from "./watched.ts";

/** How to make a {@link TileLayer}. */
export interface TileLayerOptions extends LayerOptions, Partial<Pick<TileLayer, "marks">> {}

/** Every cell that can be addressed. */
export const EVERYWHERE: Readonly<Region> = {
  col: -COORDINATE_LIMIT,
  row: -COORDINATE_LIMIT,
  width: 2 * COORDINATE_LIMIT,
  height: 2 * COORDINATE_LIMIT,
};

/**
 * A grid of tiles. A cell holds a gid: 0 is empty, and the top four bits flip the tile. Empty areas cost nothing.
 *
 * Cells are stored in 16x16 chunks. A cell takes 2 bytes, or 4 once its chunk holds a flipped tile or a gid over
 * 65,535.
 *
 * @example ground.set(3, 4, ground.get(0, 0));
 */
export class TileLayer extends LayerBase {
  /** Tells this kind of layer from the others. */
  readonly type = "tile";
  /**
   * Whether its cells are marks rather than tiles, as in the Collision layer of layered JSON. Marks are never drawn.
   *
   * In layered JSON, it defaults to whether the layer's role is collision. There -1 is a mark, unless the layer has no
   * 0 or a drawn layer has a -1.
   */
  declare marks: boolean;
  /** Where its cells come from, if it is linked; see `linkLayer`. Assign `undefined` to keep them as a plain copy. */
  declare link: LayerLink | undefined;
  /** @internal */
  readonly chunks: ChunkStore = new ChunkStore(this);
  /** @internal What `tintCells` keeps for the renderers. The model only tells it when the cells move. */
  tints: { resize(bounds: Region, shift?: Cell): void } | undefined;
  #data: Map<string, Cell & { data: unknown }> | undefined;

  static {
    watchFields(this.prototype, { marks: false, link: undefined });
  }

  constructor(name: string, options: TileLayerOptions = {}) {
    super(name, options);
  }

  /** The gid in a cell: 0 if it is empty, or outside the map. A fraction counts as the cell that it lies in. */
  get(col: number, row: number): number;
  /** The same, for a cell given as `{ col, row }`. */
  get(cell: Cell): number;
  get(col: number | Cell, row?: number): number {
    if (isCell(col)) return this.get(col.col, col.row);
    if (contains(EVERYWHERE, col, row!)) return this.chunks.get(Math.floor(col), Math.floor(row!));
    if (typeof col !== "number" || typeof row !== "number") this.#checkCell(col, row!);
    return 0;
  }

  /** Puts a gid in a cell; 0 empties it. Throws for a cell outside a finite map. */
  set(col: number, row: number, gid: number): void;
  /** The same, for a cell given as `{ col, row }`. */
  set(cell: Cell, gid: number): void;
  set(col: number | Cell, row: number, gid?: number): void {
    if (isCell(col)) return this.set(col.col, col.row, row);
    this.#checkCell(col, row);
    checkGid(gid);
    this.chunks.set(col, row, gid);
  }

  /** Puts one gid in every cell of a region, or of the whole map. What lies outside a finite map is left out. */
  fill(gid: number, region?: Region): void {
    checkGid(gid);
    const area = intersectRegions(region === undefined ? EVERYWHERE : checkRegion(region), this.#writable);
    if (gid === 0) {
      const zeros = new Uint32Array(16);
      const erase = region ? area : EVERYWHERE;
      this.chunks.within(erase, (chunk) =>
        this.chunks.write(intersectRegions(chunkRegion(chunk), erase), zeros, 0, 0),
      );
    } else if (!region && !this.map?.bounds) {
      throw badArgument(`Layer ${quote(this.name)} has no bounds to fill. Give fill() a region.`);
    } else if (checkArea(area) > 0) {
      this.chunks.write(area, new Uint32Array(area.width).fill(gid), 0, 0);
    }
  }

  /** The gids of a region, row by row. Without a region: of the whole of a finite map, or of {@link usedRegion}. */
  read(region: Region | undefined = this.map?.bounds ?? this.usedRegion()): Uint32Array {
    if (!region) return new Uint32Array(0);
    const gids = new Uint32Array(checkArea(checkRegion(region)));
    this.chunks.read(region, gids);
    return gids;
  }

  /** Writes gids, row by row, over a region. They may be what `read` gave, after a trip through JSON. What lies outside a finite map is left out. */
  write(region: Region, gids: ArrayLike<number>): void {
    const { col, row, width, height } = checkRegion(region);
    // JSON turns what `read` gives into a record, with a key for each index and no length.
    if (gids?.length === undefined) return this.write(region, Object.values(gids ?? []));
    if (gids.length !== width * height) {
      throw badArgument(
        `A region of ${width}x${height} takes ${width * height} gids, but ${gids.length} were given.`,
      );
    }
    if (!(gids instanceof Uint32Array || gids instanceof Uint16Array)) {
      for (let i = 0; i < gids.length; i++) checkGid(gids[i]);
    }
    const area = intersectRegions(region, this.#writable);
    this.chunks.write(area, gids, (area.row - row) * width + area.col - col, width);
  }

  /** Visits every cell that is not empty, chunk by chunk. */
  forEach(visit: (gid: number, col: number, row: number) => void): void {
    for (const chunk of Array.from(this.chunks.all())) {
      for (let i = 0; i < CHUNK_CELLS && chunk.count > 0; i++) {
        const gid = chunk.cells[chunk.offset + i]!;
        if (gid !== 0) visit(gid, (chunk.x << 4) + (i & 15), (chunk.y << 4) + (i >> 4));
      }
    }
  }

  /** The smallest region of whole 16x16 chunks that holds all its tiles, or undefined if it is empty. */
  usedRegion(): Region | undefined {
    let used: Region | undefined;
    for (const chunk of this.chunks.all()) used = uniteRegions(used, chunkRegion(chunk));
    return used;
  }

  /** The data that a cell was given, if any. */
  getData(col: number, row: number): unknown;
  /** The same, for a cell given as `{ col, row }`. */
  getData(cell: Cell): unknown;
  getData(col: number | Cell, row?: number): unknown {
    if (isCell(col)) return this.getData(col.col, col.row);
    return this.#data?.get(`${col},${row}`)?.data;
  }

  /**
   * Gives one cell data of your own, such as a chest's state; `undefined` removes it. The data belongs to the
   * cell, whatever tile is there. Keep to what JSON can hold.
   */
  setData(col: number, row: number, data: unknown): void;
  /** The same, for a cell given as `{ col, row }`. */
  setData(cell: Cell, data: unknown): void;
  setData(col: number | Cell, row: unknown, data?: unknown): void {
    if (isCell(col)) return this.setData(col.col, col.row, row);
    this.#checkCell(col, row as number);
    this.putData(col, row as number, data);
  }

  /** @internal Like `setData`, for a cell that may lie outside the map. */
  putData(col: number, row: number, data: unknown): void {
    const key = `${col},${row}`;
    this.observers?.report({
      type: "cell-data",
      thing: this,
      col,
      row,
      before: this.getData(col, row),
      after: data,
    });
    if (data === undefined) this.#data?.delete(key);
    else (this.#data ??= new Map()).set(key, { col, row, data });
  }

  /** Every cell that has data, with the data. */
  allData(): (Cell & { data: unknown })[] {
    return Array.from(this.#data?.values() ?? [], (entry) => ({ ...entry }));
  }

  get #writable(): Region {
    return this.map?.bounds ?? EVERYWHERE;
  }

  #checkCell(col: number, row: number): void {
    if (!Number.isInteger(col) || !Number.isInteger(row)) {
      throw badArgument(`A cell is a whole column and row, not (${quote(col)}, ${quote(row)}).`);
    }
    const area = this.#writable;
    if (contains(area, col, row)) return;
    const range = `columns ${area.col} to ${area.col + area.width - 1} and rows ${area.row} to ${area.row + area.height - 1}`;
    throw badArgument(`Cell (${col}, ${row}) is outside layer ${quote(this.name)}, which has ${range}.`);
  }
}

function contains(region: Region, col: number, row: number): boolean {
  return (
    col >= region.col &&
    col < region.col + region.width &&
    row >= region.row &&
    row < region.row + region.height
  );
}

/** Throws unless a value can be put in a cell. */
export function checkGid(gid: unknown): asserts gid is number {
  if (isGid(gid)) return;
  throw badArgument(
    `A gid is a whole number from 0 to 2^32 - 1, not ${quote(gid)}. To flip a tile, use withFlips().`,
  );
}

/** Returns the value if it is a region of whole cells, and throws otherwise. */
export function checkRegion(region: Region): Region {
  if (typeof region !== "object" || region === null)
    throw badArgument(`A region is { col, row, width, height }, not ${quote(region)}.`);
  if (!Number.isInteger(region.col) || !Number.isInteger(region.row)) {
    throw badArgument(
      `A region starts at a whole col and row, not (${quote(region.col)}, ${quote(region.row)}).`,
    );
  }
  checkWhole("A region's width", region.width, 0);
  checkWhole("A region's height", region.height, 0);
  return region;
}

/** Returns how many cells a region has, and throws if they are too many to work on at once. */
export function checkArea({ width, height }: Region): number {
  if (width * height <= DEFAULT_LIMITS.cells) return width * height;
  throw new TilewrightError(
    "limit",
    `A region of ${width}x${height} is over 2^28 cells. Work on it in parts.`,
  );
}
