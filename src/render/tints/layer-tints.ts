// Renderers reach this through `tintsOf`, so a page that tints nothing loads none of its code. Meshes and figures carry
// tints in their vertices. Canvas2D keeps 16 tinted cutouts of each tile, and paints over the oldest.

import { CHUNK_CELLS, CHUNK_SIZE } from "../../core/chunk-pool.ts";
import { type Chunk, chunkRegion, gridKey } from "../../core/chunk-store.ts";
import { EditLog } from "../../core/edit-log.ts";
import { type Cell, intersectRegions, type Region, uniteRegions } from "../../core/geometry.ts";
import type { Figure, FigureStyle } from "../depth/figure.ts";
import type { SceneEntry } from "../scene.ts";
import type { Shade } from "./shade.ts";

type Shades = (Shade | undefined)[];

/** The shades of the cells of one chunk, of which at least one has one. */
interface TintChunk {
  readonly x: number;
  readonly y: number;
  /** Row by row. Chunks that were filled whole share one list, until one of them changes. */
  shades: Shades;
  shared: boolean;
  count: number;
  version: number;
  /** What `revisionOf` last gave, and for which revision of the cells. */
  joint?: { readonly cells: number; readonly revision: number } | undefined;
}

/** The tints of a layer's cells. They take no revision and make no report, so only renderers notice them. */
export class LayerTints {
  /** Rises with every change. */
  version = 0;
  /** The regions that have changed, each within a chunk. */
  readonly log = new EditLog<Region>();
  readonly #chunks = new Map<number, TintChunk>();
  readonly #styled = new WeakMap<readonly Figure[], { version: number; entry: SceneEntry }>();
  #joints = 0;

  /** Whether any cell has a tint now. */
  get inUse(): boolean {
    return this.#chunks.size > 0;
  }

  at(col: number, row: number): Shade | undefined {
    return this.inChunk(col >> 4, row >> 4)?.[((row & 15) << 4) + (col & 15)];
  }

  /** The shades of a chunk's cells, row by row, if it has any. */
  inChunk(x: number, y: number): Readonly<Shades> | undefined {
    return this.#chunks.get(gridKey(x, y))?.shades;
  }

  /** Gives every cell of a region a shade. */
  fill(region: Region, shade: Shade): void {
    const right = region.col + region.width;
    const bottom = region.row + region.height;
    let whole: Shades | undefined;
    for (let row = region.row; row < bottom; row = (row | 15) + 1) {
      for (let col = region.col; col < right; col = (col | 15) + 1) {
        const chunk = this.#open(col >> 4, row >> 4);
        const part = intersectRegions(region, chunkRegion(chunk));
        if (part.width * part.height < CHUNK_CELLS) {
          this.#write(chunk, part, shade);
          continue;
        }
        chunk.shades = whole ??= NONE.map(() => shade);
        chunk.shared = true;
        chunk.count = CHUNK_CELLS;
        this.#changed(chunk, part);
      }
    }
  }

  clear(region: Region): void {
    for (const chunk of this.#within(region))
      this.#write(chunk, intersectRegions(region, chunkRegion(chunk)), undefined);
  }

  /** Moves the tints with their cells, and drops those that end up outside the map. */
  resize(bounds: Region, shift: Cell = { col: 0, row: 0 }): void {
    const old = [...this.#chunks.values()];
    this.#chunks.clear();
    for (const chunk of old) {
      this.#changed(chunk, chunkRegion(chunk));
      chunk.shades.forEach((shade, index) => {
        const col = chunk.x * CHUNK_SIZE + (index & 15) + shift.col;
        const row = chunk.y * CHUNK_SIZE + (index >> 4) + shift.row;
        if (shade) this.fill(intersectRegions({ col, row, width: 1, height: 1 }, bounds), shade);
      });
    }
  }

  /** Text that differs once the tints of the chunks that overlap a region have changed. */
  stampOf(region: Region): string {
    return this.#within(region)
      .map(({ version }) => version)
      .join(" ");
  }

  /** For a chunk of cells that has tints, a number that changes with either. It is below 0, and so no other chunk's revision. */
  revisionOf({ x, y, revision }: Chunk): number | undefined {
    const chunk = this.#chunks.get(gridKey(x, y));
    if (chunk && chunk.joint?.cells !== revision) chunk.joint = { cells: revision, revision: --this.#joints };
    return chunk?.joint!.revision;
  }

  /** Writes a chunk's tints as the grid shader reads them: to every second word, in rows that start `stride` apart. */
  pack(cells: Chunk | undefined, words: Int32Array, start: number, stride: number): void {
    const shades = cells && this.inChunk(cells.x, cells.y);
    shades?.forEach((shade, index) => {
      words[start + (index >> 4) * stride + (index & 15) * 2] = shade ? ~shade.packed : 0;
    });
  }

  /** Colours the figures of a sorted layer, which stand for `cells`, so that a fade need not make them again. */
  restyle(figures: readonly Figure[], cells: readonly Cell[], style: FigureStyle, entry: SceneEntry): void {
    const last = this.#styled.get(figures);
    if (last?.version === this.version && last.entry === entry) return;
    this.#styled.set(figures, { version: this.version, entry });
    figures.forEach((figure, index) => {
      const shade = this.at(cells[index]!.col, cells[index]!.row);
      figure.opacity = shade?.opacity ?? 1;
      figure.style = shade?.coloring ? { ...style, coloring: shade.within(style.coloring) } : style;
    });
  }

  /** The chunks that overlap a region, at a cost bounded by both its area and their number. */
  #within({ col, row, width, height }: Region): TintChunk[] {
    if (!(width > 0 && height > 0)) return [];
    const left = Math.floor(col / CHUNK_SIZE);
    const top = Math.floor(row / CHUNK_SIZE);
    const across = Math.ceil((col + width) / CHUNK_SIZE) - left;
    const down = Math.ceil((row + height) / CHUNK_SIZE) - top;
    const candidates =
      across * down > this.#chunks.size
        ? [...this.#chunks.values()]
        : Array.from({ length: across * down }, (_, index) =>
            this.#chunks.get(gridKey(left + (index % across), top + Math.floor(index / across))),
          ).filter((chunk) => chunk !== undefined);
    return candidates.filter(({ x, y }) => x >= left && x < left + across && y >= top && y < top + down);
  }

  #open(x: number, y: number): TintChunk {
    let chunk = this.#chunks.get(gridKey(x, y));
    if (!chunk)
      this.#chunks.set(gridKey(x, y), (chunk = { x, y, shades: NONE, shared: true, count: 0, version: 0 }));
    return chunk;
  }

  /** Setting what a cell has already changes nothing, so a game may do that in every frame. */
  #write(chunk: TintChunk, part: Region, shade: Shade | undefined): void {
    let changed = false;
    for (let row = part.row; row < part.row + part.height; row++) {
      for (let col = part.col; col < part.col + part.width; col++) {
        const index = ((row & 15) << 4) + (col & 15);
        const old = chunk.shades[index];
        if (old?.given.tint === shade?.given.tint && old?.given.opacity === shade?.given.opacity) continue;
        if (chunk.shared) chunk.shades = [...chunk.shades];
        chunk.shared = false;
        chunk.shades[index] = shade;
        chunk.count += (shade ? 1 : 0) - (old ? 1 : 0);
        changed = true;
      }
    }
    if (chunk.count === 0) this.#chunks.delete(gridKey(chunk.x, chunk.y));
    if (changed) this.#changed(chunk, part);
  }

  #changed(chunk: TintChunk, part: Region): void {
    chunk.version = ++this.version;
    chunk.joint = undefined;
    const last = this.log.unread;
    if (last && last.col >> 4 === chunk.x && last.row >> 4 === chunk.y)
      Object.assign(last, uniteRegions(last, part));
    else this.log.add(part);
  }
}

const NONE: Shades = /* @__PURE__ */ Array.from({ length: CHUNK_CELLS }, () => undefined);
