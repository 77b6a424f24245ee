import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Chunk } from "../../core/chunk-store.ts";
import { intersectRegions, type Region, uniteRegions } from "../../core/geometry.ts";
import type { Cached } from "../cache.ts";
import type { Run } from "../painter.ts";
import { revisionOf } from "../panes.ts";
import { RunEdits } from "../run-edits.ts";
import type { Context2D } from "../surface.ts";
import type { Shade } from "../tints/shade.ts";
import { tintsOf } from "../tints/tints-of.ts";
import { type MeanColors, UNMET } from "./mean-colors.ts";

/** Pixels along the side of a page. */
export const PAGE_SIDE = 256;
/** More edits than this are redrawn as the one box round them all. */
const MAX_APART = 256;

const chunkColors = new Int32Array(CHUNK_CELLS);

/** A picture of a square of a run's cells, in which each pixel is the mean of `2 ** level` cells each way. */
export class OverviewPage implements Cached {
  readonly bytes = PAGE_SIDE * PAGE_SIDE * 4;
  usedAt = 0;
  /** Rises whenever its picture changes. */
  version = 0;
  readonly context: Context2D;
  readonly dispose: () => void;
  readonly #region: Region;
  readonly #level: number;
  readonly #edits = new RunEdits();
  #revision = -1;

  constructor(context: Context2D, region: Region, level: number, dispose: () => void) {
    this.context = context;
    this.#region = region;
    this.#level = level;
    this.dispose = dispose;
  }

  /** Redraws what has been edited. */
  update(run: Run, colors: MeanColors): void {
    if (this.#revision === revisionOf(run)) return;
    this.#revision = revisionOf(run);
    const edited = (this.#edits.take(run)?.flat() ?? [this.#region])
      .map((region) => intersectRegions(region, this.#region))
      .filter(({ width, height }) => width * height > 0);
    for (const region of edited.length > MAX_APART
      ? [edited.reduce((all, each) => uniteRegions(all, each))]
      : edited)
      this.#draw(run, colors, region);
  }

  #draw(run: Run, colors: MeanColors, edited: Region): void {
    const level = this.#level;
    const step = Math.max(CHUNK_SIZE, 2 ** level);
    const col = Math.floor(edited.col / step) * step;
    const row = Math.floor(edited.row / step) * step;
    const width = Math.ceil((edited.col + edited.width) / step) * step - col;
    const height = Math.ceil((edited.row + edited.height) / step) * step - row;
    const image = this.context.createImageData(width >> level, height >> level);
    const sums = new Float32Array(image.data.length);

    run.forEach(({ layer }, lowest) => {
      layer.chunks.within({ col, row, width, height }, ({ x, y }) => {
        for (let under = 0; under < lowest; under++) if (run[under]!.layer.chunks.at(x, y)) return;
        chunkColors.fill(0);
        for (let over = lowest; over < run.length; over++) {
          const chunk = run[over]!.layer.chunks.at(x, y);
          if (chunk) composite(chunk, colors, tintsOf(run[over]!.layer)?.inChunk(x, y));
        }
        addUp(sums, image.width, x * CHUNK_SIZE - col, y * CHUNK_SIZE - row, level);
      });
    });

    const { data } = image;
    const cells = 4 ** level;
    for (let at = 0; at < data.length; at += 4) {
      const alpha = sums[at + 3]!;
      for (let channel = 0; channel < 3; channel++) data[at + channel] = (255 * sums[at + channel]!) / alpha;
      data[at + 3] = alpha / cells;
    }
    this.context.putImageData(image, (col - this.#region.col) >> level, (row - this.#region.row) >> level);
    this.version++;
  }
}

// Every cell in view passes through these two loops, which may be a hundred million.
function composite(
  { cells, offset }: Chunk,
  colors: MeanColors,
  shades: readonly (Shade | undefined)[] | undefined,
): void {
  const { known } = colors;
  for (let cell = 0; cell < CHUNK_CELLS; cell++) {
    const gid = cells[offset + cell]!;
    let color = gid <= 0xffff ? known[gid]! : UNMET;
    if (color === UNMET) color = colors.of(gid);
    color = shades?.[cell]?.apply(color) ?? color;
    // Two channels are faded by each multiplication.
    const under = chunkColors[cell]!;
    const left = 256 - (color >>> 24);
    const redAndBlue = (Math.imul(under & 0xff00ff, left) >>> 8) & 0xff00ff;
    chunkColors[cell] = color + (redAndBlue | (Math.imul((under >>> 8) & 0xff00ff, left) & 0xff00ff00));
  }
}

function addUp(sums: Float32Array, stride: number, col: number, row: number, level: number): void {
  const side = Math.min(CHUNK_SIZE, 1 << level);
  for (let top = 0; top < CHUNK_SIZE; top += side) {
    for (let left = 0; left < CHUNK_SIZE; left += side) {
      let redAndBlue = 0;
      let greenAndAlpha = 0;
      for (let y = top; y < top + side; y++) {
        for (let x = left; x < left + side; x++) {
          const color = chunkColors[y * CHUNK_SIZE + x]!;
          redAndBlue = (redAndBlue + (color & 0xff00ff)) | 0;
          greenAndAlpha = (greenAndAlpha + ((color >>> 8) & 0xff00ff)) | 0;
        }
      }
      const at = (((row + top) >> level) * stride + ((col + left) >> level)) * 4;
      sums[at]! += redAndBlue & 0xffff;
      sums[at + 1]! += greenAndAlpha & 0xffff;
      sums[at + 2]! += redAndBlue >>> 16;
      sums[at + 3]! += greenAndAlpha >>> 16;
    }
  }
}
