import { type Chunk, chunkRegion, COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { EditLog } from "../core/edit-log.ts";
import type { Region } from "../core/geometry.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { CellGeometry } from "./cell-geometry.ts";
import { CellReader } from "./cell-reader.ts";
import { type Box, emptyBox, TOUCH } from "./convex.ts";
import { FloorWatch } from "./floor-watch.ts";
import { BLOCKING, COSTLY, FLOOR, LADDER, LIQUID, OPAQUE, type Part, possibleFlags, SOLID } from "./part.ts";
import { type Findings, type LayerPlacing, type LayerSolids, Piece } from "./piece.ts";
import { amountOf } from "./rules.ts";
import type { LayerRules, TileReader } from "./tile-reader.ts";

/** How much of a cell a gid's solid parts fill. */
const NONE = 1;
const SOME = 2;
const ALL = 3;
/** The table of fills grows to no more than this, which holds 4,096 tiles in every flip. */
const MOST_FILLS = 2 ** 16;

/** A tile layer's parts, read straight from its cells, so that an edit leaves nothing to redo. */
export class TileSolids implements LayerSolids {
  readonly layer: TileLayer;
  readonly rules: LayerRules;
  readonly flags: number;
  readonly z: number;
  readonly topZ: number;
  readonly lowestCost: number;
  readonly idle: boolean;
  /** Whether it has a plain tile, any other that blocks nothing, and a tile that blocks. */
  readonly #has: Record<"plain" | "soft" | "wall", FloorWatch>;
  readonly #x: number;
  readonly #y: number;
  readonly #cells: CellGeometry;
  readonly #reader: TileReader;
  readonly #gids: CellReader;
  /** From `col * stepX, row * stepY`: the box that holds that cell's parts. */
  readonly #reach: Box;
  /** By gid, with the flips moved to the low bits so that the key is a small integer. */
  readonly #parts = new Map<number, readonly Part[]>();
  /** By the same key, or 0 where that has not been asked. */
  #fills = new Uint8Array(0);
  /** How far inside its cell a point must be for no other cell to matter. Infinity if tiles reach beyond their cells. */
  readonly #margin: number = 0;
  readonly #piece = new Piece();
  /** The cells being searched: left, top, right and bottom, all included. */
  readonly #range = new Int32Array(4);

  constructor(
    layer: TileLayer,
    rules: LayerRules,
    { x, y, z, topZ }: LayerPlacing,
    cells: CellGeometry,
    reader: TileReader,
  ) {
    this.layer = layer;
    this.rules = rules;
    this.flags =
      (rules.marks ? SOLID | OPAQUE : reader.flags) |
      possibleFlags(rules.traits) |
      (rules.collision ? SOLID | OPAQUE : 0) |
      (rules.floor ? FLOOR : 0);
    this.idle = (this.flags & ~OPAQUE) === 0;
    const watch = (test: (flags: number) => boolean): FloorWatch =>
      new FloorWatch(layer.chunks, (gid) =>
        // A cost of 1 is that of a plain tile, and a curtain is as plain as any other.
        test(
          this.partsOf(gid).reduce(
            (all, { flags, cost }) => all | (cost === 1 ? flags & ~COSTLY : flags),
            0,
          ) & ~OPAQUE,
        ),
      );
    this.#has = {
      plain: watch((flags) => flags === FLOOR),
      soft: watch((flags) => (flags & (FLOOR | BLOCKING)) === FLOOR),
      wall: watch((flags) => (flags & BLOCKING) !== 0),
    };
    this.z = z;
    this.topZ = topZ;
    this.lowestCost = Math.min(reader.lowestCost, amountOf(rules.traits.cost) ?? 1);
    this.#x = x;
    this.#y = y;
    this.#cells = cells;
    this.#reader = reader;
    this.#gids = new CellReader(layer.chunks);
    const { left, top, right, bottom } = rules.marks ? cells.cell : reader.reach;
    this.#reach = {
      left: x + left,
      top: y + top,
      right: x + right + Math.max(...cells.offX),
      bottom: y + bottom + Math.max(...cells.offY),
    };
    const { stepX, stepY } = cells;
    const keepsToCells = !cells.staggered && left === 0 && top === 0 && right === stepX && bottom === stepY;
    // Whole numbers are not rounded, so their edges leave no doubt.
    this.#margin = keepsToCells ? ([x, y, stepX, stepY].every(Number.isInteger) ? 0 : TOUCH) : Infinity;
  }

  /** Whether its tiles are a drawn floor. Liquids, ladders and mud among walls are not: that is a maze with a pond in it. */
  get drawsFloor(): boolean {
    const { plain, soft, wall } = this.#has;
    if (!this.rules.floor) return false;
    return plain.found || ((this.flags & (LIQUID | LADDER | COSTLY)) !== 0 && soft.found && !wall.found);
  }

  update(): void {}

  /** The parts of a gid. */
  partsOf(gid: number): readonly Part[] {
    return this.#partsAt((gid << 4) | (gid >>> 28));
  }

  find(into: Findings): void {
    const { stepX, stepY } = this.#cells;
    const { chunks } = this.layer;
    const reach = this.#reach;
    const range = this.#range;
    const limit = COORDINATE_LIMIT - 1;
    range[0] = Math.min(limit, Math.max(-limit, Math.floor((into.left - reach.right) / stepX) + 1));
    range[1] = Math.min(limit, Math.max(-limit, Math.floor((into.top - reach.bottom) / stepY) + 1));
    range[2] = Math.min(limit, Math.max(-limit, Math.floor((into.right - reach.left) / stepX)));
    range[3] = Math.min(limit, Math.max(-limit, Math.floor((into.bottom - reach.top) / stepY)));
    if (range[2] - range[0] > 256 || range[3] - range[1] > 256) return this.#findFar(into);
    for (let y = range[1] >> 4; y <= range[3] >> 4; y++) {
      for (let x = range[0] >> 4; x <= range[2] >> 4; x++) {
        const chunk = chunks.at(x, y);
        if (chunk) this.#findIn(chunk, into);
      }
    }
  }

  isSolidAt(point: Findings): boolean {
    const { stepX, stepY } = this.#cells;
    const col = Math.floor((point.left - this.#x) / stepX) | 0;
    const row = Math.floor((point.top - this.#y) / stepY) | 0;
    const x = this.#x + col * stepX;
    const y = this.#y + row * stepY;
    const isInside =
      point.left - x >= this.#margin &&
      point.left - x < stepX - TOUCH &&
      point.top - y >= this.#margin &&
      point.top - y < stepY - TOUCH;
    if (!isInside) return point.findsSolidIn(this);
    const key = this.#gids.keyAt(col, row);
    const fill = (key >>> 0 < this.#fills.length && this.#fills[key]) || this.#learnFill(key);
    if (fill !== SOME) return fill === ALL;
    this.#piece.x = x;
    this.#piece.y = y;
    return this.#partHolds(key, point);
  }

  #partHolds(key: number, point: Box): boolean {
    const parts = this.#partsAt(key);
    const piece = this.#piece;
    for (let index = 0; index < parts.length; index++) {
      piece.part = parts[index]!;
      if (piece.part.flags & SOLID && piece.holdsCorner(point)) return true;
    }
    return false;
  }

  extent(): Box {
    const { left, top, right, bottom } = this.layer.chunks.extent;
    if (left > right) return emptyBox();
    return this.#boxOf({
      col: left * 16,
      row: top * 16,
      width: (right - left + 1) * 16,
      height: (bottom - top + 1) * 16,
    });
  }

  regions(): Box[] {
    return Array.from(this.layer.chunks.all(), (chunk) => this.#boxOf(chunkRegion(chunk)));
  }

  mark(): number {
    return (this.layer.chunks.log ??= new EditLog()).mark();
  }

  editsSince(mark: number): Box[] | undefined {
    return this.layer.chunks.log?.since(mark)?.map((region) => this.#boxOf(region));
  }

  /** Apart from `find`, since its closure would make every call of that allocate. */
  #findFar(into: Findings): void {
    const [col = 0, row = 0, right = 0, bottom = 0] = this.#range;
    this.layer.chunks.within({ col, row, width: right - col + 1, height: bottom - row + 1 }, (chunk) =>
      this.#findIn(chunk, into),
    );
  }

  // Every query passes through this loop.
  #findIn({ x: chunkX, y: chunkY, cells, offset }: Chunk, into: Findings): void {
    const { stepX, stepY, offX, offY } = this.#cells;
    const range = this.#range;
    const lastCol = Math.min(range[2]!, (chunkX << 4) + 15);
    const lastRow = Math.min(range[3]!, (chunkY << 4) + 15);
    for (let row = Math.max(range[1]!, chunkY << 4); row <= lastRow; row++) {
      for (let col = Math.max(range[0]!, chunkX << 4); col <= lastCol; col++) {
        const gid = cells[offset + ((row & 15) << 4) + (col & 15)]! | 0;
        if (gid === 0) continue;
        const parts = this.#partsAt((gid << 4) | (gid >>> 28));
        for (let index = 0; index < parts.length; index++) {
          const part = parts[index]!;
          if ((part.flags & into.flags) === 0) continue;
          const { shape } = part;
          const x = this.#x + col * stepX + offX[row & 1]!;
          const y = this.#y + row * stepY + offY[col & 1]!;
          if (x + shape.left > into.right || x + shape.right <= into.left) continue;
          if (y + shape.top > into.bottom || y + shape.bottom <= into.top) continue;
          const piece = into.add(part);
          piece.x = x;
          piece.y = y;
          piece.z = this.z;
          piece.topZ = this.topZ;
          piece.layer = this.layer;
          piece.object = undefined;
          piece.col = col;
          piece.row = row;
        }
      }
    }
  }

  #partsAt(key: number): readonly Part[] {
    let parts = this.#parts.get(key);
    if (!parts)
      this.#parts.set(key, (parts = this.#reader.inCell(((key >>> 4) | (key << 28)) >>> 0, this.rules)));
    return parts;
  }

  #learnFill(key: number): number {
    if (key >>> 0 >= MOST_FILLS) return SOME;
    const solid = key === 0 ? [] : this.#partsAt(key).filter(({ flags }) => flags & SOLID);
    if (key >= this.#fills.length) this.#fills = new Uint8Array(Math.min(2 * key + 1, MOST_FILLS));
    return (this.#fills[key] =
      solid.length === 0 ? NONE : solid.some(({ fillsCell }) => fillsCell) ? ALL : SOME);
  }

  /** The box that holds the parts of a region's cells. */
  #boxOf({ col, row, width, height }: Region): Box {
    const { stepX, stepY } = this.#cells;
    const reach = this.#reach;
    return {
      left: col * stepX + reach.left,
      top: row * stepY + reach.top,
      right: (col + width - 1) * stepX + reach.right,
      bottom: (row + height - 1) * stepY + reach.bottom,
    };
  }
}
