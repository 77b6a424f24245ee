// Pages have 256x256 pixels, at the level that is nearest to a pixel of the canvas. They are worked out on the CPU, so
// all back ends share them, and are mended from each layer's log of edits.

import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { intersectRegions, type Rect, type Region, uniteRegions } from "../../core/geometry.ts";
import { type Affine, identity, multiply } from "../../grid/affine.ts";
import type { Cache } from "../cache.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import { PerRun } from "../panes.ts";
import type { Scene } from "../scene.ts";
import type { CreateSurface } from "../surface.ts";
import type { ArtTable } from "../tile-art.ts";
import { MeanColors } from "./mean-colors.ts";
import { OverviewPage, PAGE_SIDE } from "./page.ts";

/** At this level one page is as wide as the coordinates go. */
const MAX_LEVEL = 21;
/** Only an extreme skew needs more. */
const MAX_PAGES = 512;

/** A part of a page that is to be drawn, smoothed. `transform` leads from that part's pixels to the canvas's. */
export interface PlacedPage {
  page: OverviewPage;
  part: Rect;
  transform: Affine;
}

/**
 * Shows runs whose cells are too small to make out, as pictures of their mean colours with about a pixel for each of the
 * canvas's. The cost of a frame is then that of its pixels, and nothing shimmers.
 *
 * Animations keep still, and sorted and raised tile layers lie under the actors. A layer whose art is over four times
 * the size at which this begins is still drawn tile by tile. The first frame at each halving of the zoom reads every
 * cell in view.
 */
export class Overview {
  readonly #state: DrawState;
  readonly #cache: Cache;
  readonly #createSurface: CreateSurface;
  readonly #colors = new WeakMap<ArtTable, MeanColors>();
  readonly #pages = new PerRun(() => new Map<string, OverviewPage>());

  constructor(state: DrawState, cache: Cache, createSurface: CreateSurface) {
    this.#state = state;
    this.#cache = cache;
    this.#createSurface = createSurface;
  }

  /** The pages in view of the run that the state is aimed at, brought up to date. */
  place(run: Run): PlacedPage[] {
    const { scene, toCanvas, visible, stats } = this.#state;
    const toPicture = latticeOf(scene);
    const cellToCanvas = multiply(toCanvas, toPicture, identity());
    let colors = this.#colors.get(scene.art);
    if (!colors)
      this.#colors.set(
        scene.art,
        (colors = new MeanColors(scene.art, areaOf(toPicture), this.#createSurface)),
      );

    const used = intersectRegions(usedBy(run), scene.map.bounds ?? usedBy(run));
    const shown = intersectRegions(used, scene.grid.cellsAnchoredIn(visible));
    if (!(shown.width * shown.height > 0)) return [];
    let level = Math.max(0, Math.min(MAX_LEVEL, Math.round(-Math.log2(areaOf(cellToCanvas)) / 2)));
    while ((shown.width / (PAGE_SIDE << level) + 1) * (shown.height / (PAGE_SIDE << level) + 1) > MAX_PAGES)
      level++;
    const [step, side] = [1 << level, PAGE_SIDE << level];

    const placed: PlacedPage[] = [];
    for (let row = Math.floor(shown.row / side) * side; row < shown.row + shown.height; row += side) {
      for (let col = Math.floor(shown.col / side) * side; col < shown.col + shown.width; col += side) {
        const region = { col, row, width: side, height: side };
        const page = this.#pageOf(run, colors, region, level);
        // Cutting it off at the map's edge keeps that from fading into a seam beside the next map.
        const filled = intersectRegions(region, used);
        const x = (filled.col - col) >> level;
        const y = (filled.row - row) >> level;
        const width = Math.ceil((filled.col + filled.width - col) / step) - x;
        const height = Math.ceil((filled.row + filled.height - row) / step) - y;
        const toCells = { a: step, b: 0, c: 0, d: step, e: col + x * step, f: row + y * step };
        placed.push({
          page,
          part: { x, y, width, height },
          transform: multiply(cellToCanvas, toCells, toCells),
        });
      }
    }
    stats.chunks += placed.length;
    return placed;
  }

  #pageOf(run: Run, colors: MeanColors, region: Region, level: number): OverviewPage {
    const pages = this.#pages.get(this.#state.scene.art, run);
    const key = `${level} ${region.col} ${region.row}`;
    let page = pages.get(key);
    if (!page) {
      page = new OverviewPage(this.#createSurface(PAGE_SIDE, PAGE_SIDE, true), region, level, () =>
        pages.delete(key),
      );
      // Drawn first, so that one that fails is not kept half made.
      page.update(run, colors);
      pages.set(key, page);
    }
    page.update(run, colors);
    this.#cache.keep(page);
    return page;
  }
}

/** From columns and rows to the picture, with the zigzag of a staggered map evened out. */
function latticeOf({ grid, map }: Scene): Affine {
  const axis = (anchor: (col: number, row: number) => number): [number, number, number] => {
    const perCol = (anchor(2, 0) - anchor(0, 0)) / 2;
    const perRow = (anchor(0, 2) - anchor(0, 0)) / 2;
    return [perCol, perRow, (anchor(0, 0) + anchor(1, 1)) / 2 - perCol - perRow];
  };
  const [a, c, e] = axis((col, row) => grid.anchorX(col, row) + map.tileWidth / 2);
  const [b, d, f] = axis((col, row) => grid.anchorY(col, row) - map.tileHeight / 2);
  return { a, b, c, d, e, f };
}

function areaOf({ a, b, c, d }: Affine): number {
  return Math.abs(a * d - b * c);
}

function usedBy(run: Run): Region {
  return run
    .map(({ layer }) => layer.chunks.extent)
    .map(({ left, top, right, bottom }) => ({
      col: left * CHUNK_SIZE,
      row: top * CHUNK_SIZE,
      width: (right - left + 1) * CHUNK_SIZE,
      height: (bottom - top + 1) * CHUNK_SIZE,
    }))
    .reduce((all, each) => uniteRegions(all, each));
}
