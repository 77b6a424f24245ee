import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { chunkRegion } from "../../core/chunk-store.ts";
import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import { type Cell, intersectRegions, type Region } from "../../core/geometry.ts";
import { checkGid, checkRegion, EVERYWHERE, type TileLayer } from "../../core/tile-layer.ts";
import { isWithin } from "../copy-cells.ts";
import { axesOf } from "./axes.ts";
import { type CellMask, clipMask } from "./cell-mask.ts";
import { checkTileLayer, Stamp } from "./stamp.ts";

/** What to paint with: a gid, of which 0 erases; or a stamp, whose empty cells leave what is there. */
export type Paint = number | Stamp;

/**
 * What every way of painting takes. What lies outside a finite map is always left out. Lines, fills and stamps follow
 * the real neighbours of staggered and hexagonal cells, but regions are always columns and rows.
 */
export interface PaintOptions {
  /** Only the cells of this region, such as a selection, are changed. */
  within?: Readonly<Region> | undefined;
}

/** The cells of a layer that may be painted. It checks the arguments that every way of painting has. */
export function paintableArea(
  name: string,
  layer: TileLayer,
  options: PaintOptions,
  ...more: string[]
): Region {
  checkKeys(name, options, ["within", ...more]);
  const bounds = checkTileLayer(layer).map?.bounds ?? EVERYWHERE;
  return options.within ? intersectRegions(checkRegion(options.within), bounds) : bounds;
}

/** Returns the value if it is a cell, and throws otherwise. */
export function checkCell<T extends Cell>(cell: T): T {
  if (Number.isInteger(cell?.col) && Number.isInteger(cell.row)) return cell;
  const found = typeof cell === "object" && cell ? `(${quote(cell.col)}, ${quote(cell.row)})` : quote(cell);
  throw badArgument(`A cell is { col, row }, both whole, not ${found}.`);
}

const CHUNK = new Uint32Array(CHUNK_CELLS);

/** Puts paint on an area of a layer. */
export class CellWriter {
  readonly #layer: TileLayer;
  readonly #area: Region;
  readonly #paint: Paint;
  #row = new Uint32Array(0);

  constructor(layer: TileLayer, area: Region, paint: Paint) {
    if (!(paint instanceof Stamp)) checkGid(paint);
    this.#layer = layer;
    this.#area = area;
    this.#paint = paint instanceof Stamp ? paint.in(layer) : paint;
  }

  /** Paints every cell of a region. A stamp repeats, with a corner at `origin`. */
  cover(region: Region, origin: Cell): void {
    const part = intersectRegions(region, this.#area);
    const { col, width, height } = part;
    const { chunks } = this.#layer;
    const paint = this.#paint;
    if (width === 0 || height === 0) return;
    if (this.#row.length < width) this.#row = new Uint32Array(width);
    const gids = this.#row;
    if (typeof paint === "number") return chunks.write(part, gids.fill(paint, 0, width), 0, 0);

    for (let row = part.row; row < part.row + height; row++) {
      const line = { col, row, width, height: 1 };
      chunks.read(line, gids.fill(0, 0, width));
      for (let index = 0; index < width; index++)
        gids[index] = repeated(paint, col + index - origin.col, row - origin.row) || gids[index]!;
      chunks.write(line, gids, 0, 0);
    }
  }

  /** Paints some cells of a chunk, and returns how many. A stamp repeats from cell 0, 0, so that fills that meet line up. */
  coverSome(x: number, y: number, mask: CellMask): number {
    if (!clipMask(mask, x, y, this.#area).some(Boolean)) return 0;
    const paint = this.#paint;
    const isStamp = typeof paint !== "number";
    const { gids: pattern, width, height } = isStamp ? paint : { gids: [paint], width: 1, height: 1 };
    const region = chunkRegion({ x, y });
    const { chunks } = this.#layer;
    // The inside of a large fill, which is most of it.
    if (pattern.length === 1 && (pattern[0] !== 0 || !isStamp) && mask.every((bits) => bits === 0xffff)) {
      chunks.write(region, CHUNK.fill(pattern[0]!, 0, CHUNK_SIZE), 0, 0);
      return CHUNK_CELLS;
    }
    const gids = CHUNK.fill(0);
    chunks.read(region, gids);
    let count = 0;
    for (let row = 0; row < CHUNK_SIZE; row++) {
      const start = wrap(region.row + row, height) * width;
      let across = wrap(region.col, width);
      for (let bits = mask[row]!, index = row << 4; bits !== 0; bits >>>= 1, index++) {
        const gid = pattern[start + across]!;
        if (++across === width) across = 0;
        if ((bits & 1) === 0) continue;
        if (gid !== 0 || !isStamp) gids[index] = gid;
        count++;
      }
    }
    chunks.write(region, gids, 0, CHUNK_SIZE);
    return count;
  }

  /** Paints one cell, or puts the whole stamp down with its top left there. */
  place(at: Cell, overwrite = false): void {
    const paint = this.#paint;
    const set = ({ col, row }: Cell, gid: number): void => {
      if (isWithin(this.#area, col, row)) this.#layer.chunks.set(col, row, gid);
    };
    if (typeof paint === "number") return set(at, paint);

    const { region, width, gids } = paint;
    const axes = axesOf(this.#layer.map);
    const [[toU, toV], [fromU, fromV]] = [axes.toAxial(at), paint.axes.toAxial(region)];
    gids.forEach((gid, index) => {
      if (gid === 0 && !overwrite) return;
      const [across, down] = [index % width, Math.floor(index / width)];
      if (!axes.staggered || !paint.axes.staggered)
        return set({ col: at.col + across, row: at.row + down }, gid);
      const [u, v] = paint.axes.toAxial({ col: region.col + across, row: region.row + down });
      set(axes.toCell(u + toU - fromU, v + toV - fromV), gid);
    });
  }
}

/** The gid of a stamp that repeats without end. */
function repeated({ gids, width, height }: Stamp, col: number, row: number): number {
  return gids[wrap(row, height) * width + wrap(col, width)]!;
}

function wrap(index: number, length: number): number {
  return ((index % length) + length) % length;
}
