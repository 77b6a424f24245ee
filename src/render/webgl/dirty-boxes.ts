import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Chunk } from "../../core/chunk-store.ts";
import type { Rect, Region } from "../../core/geometry.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import type { ArtTable } from "../tile-art.ts";
import { BOX_CORNERS } from "./grid-drawer.ts";

/** Drawing a box takes about as long as this many more pixels would. */
const BOX_COST = 256;
/** Beyond this share of the canvas, mending a picture and copying it is no quicker than drawing afresh. */
const MOST_MENDED = 0.4;

/** The cells of each chunk that are animated, for as long as its revision and its art stay the same. */
export type AnimatedCells = WeakMap<Chunk, { revision: number; regions: Region[] }>;

/** The parts of a view that must be drawn again, in whole pixels of the map from the view's corner. */
export class DirtyBoxes {
  count = 0;
  /** What `cut` has made. */
  corners = new Float32Array(256 * BOX_CORNERS.length);
  readonly #state: DrawState;
  readonly #view: Rect;
  /** Left, top, right and bottom of each. */
  readonly #edges: number[] = [];
  #budget = 0;

  constructor(state: DrawState, view: Rect) {
    this.#state = state;
    this.#view = view;
  }

  /** Whether they are too many to be worth mending. */
  get excessive(): boolean {
    return this.#budget < 0;
  }

  clear(): void {
    const { width, height } = this.#state.canvas;
    this.count = 0;
    this.#budget = width * height * MOST_MENDED;
  }

  /** Adds the strips that a pan by so many pixels of the canvas has brought into view. */
  addStrips(across: number, down: number): void {
    const { a, d } = this.#state.toCanvas;
    const { width, height } = this.#view;
    // The view reaches up to a pixel of the map past the canvas.
    const wide = Math.ceil(Math.abs(across) / a) + 1;
    const high = Math.ceil(Math.abs(down) / d) + 1;
    if (across !== 0) this.add(across > 0 ? 0 : width - wide, 0, wide, height);
    if (down !== 0) this.add(0, down > 0 ? 0 : height - high, width, high);
  }

  add(x: number, y: number, width: number, height: number): void {
    const view = this.#view;
    const { a, d, e, f } = this.#state.toCanvas;
    // Unless its edges lie between pixels of the canvas, one that they cut may show what is inside.
    const pad = (a % 1 || d % 1 || e % 1 || f % 1) === 0 ? 0 : Math.ceil(1 / Math.min(a, d));
    const left = Math.max(0, x - pad);
    const top = Math.max(0, y - pad);
    const right = Math.min(view.width, x + width + pad);
    const bottom = Math.min(view.height, y + height + pad);
    if (left >= right || top >= bottom) return;
    const at = this.count++ * 4;
    this.#edges[at] = left;
    this.#edges[at + 1] = top;
    this.#edges[at + 2] = right;
    this.#edges[at + 3] = bottom;
    this.#budget -= (right - left) * a * (bottom - top) * d + BOX_COST;
  }

  addCells(regions: readonly Region[]): void {
    const { tileWidth, tileHeight } = this.#state.scene.map;
    for (let index = 0; index < regions.length && !this.excessive; index++) {
      const { col, row, width, height } = regions[index]!;
      this.add(
        col * tileWidth - this.#view.x,
        row * tileHeight - this.#view.y,
        width * tileWidth,
        height * tileHeight,
      );
    }
  }

  /** Adds every animated cell in view. */
  addAnimated(run: Run, known: AnimatedCells): void {
    const { map, art } = this.#state.scene;
    const { x: left, y: top, width, height } = this.#view;
    const chunkWidth = map.tileWidth * CHUNK_SIZE;
    const chunkHeight = map.tileHeight * CHUNK_SIZE;
    for (let y = Math.floor(top / chunkHeight); y * chunkHeight < top + height; y++) {
      for (let x = Math.floor(left / chunkWidth); x * chunkWidth < left + width && !this.excessive; x++) {
        for (let index = 0; index < run.length; index++) {
          const chunk = run[index]!.layer.chunks.at(x, y);
          if (!chunk) continue;
          if (known.get(chunk)?.revision !== chunk.revision)
            known.set(chunk, { revision: chunk.revision, regions: animatedIn(chunk, art) });
          this.addCells(known.get(chunk)!.regions);
        }
      }
    }
  }

  /** Writes the corners of their parts that lie in an area, after `written` others. Returns how many there now are. */
  cut({ x, y, width, height }: Rect, written: number): number {
    const edges = this.#edges;
    const size = BOX_CORNERS.length;
    if ((written + this.count) * size > this.corners.length) {
      const { corners } = this;
      (this.corners = new Float32Array((written + this.count) * size * 2)).set(corners);
    }
    for (let at = 0; at < this.count * 4; at += 4) {
      const left = Math.max(edges[at]!, x);
      const top = Math.max(edges[at + 1]!, y);
      const right = Math.min(edges[at + 2]!, x + width);
      const bottom = Math.min(edges[at + 3]!, y + height);
      if (left >= right || top >= bottom) continue;
      for (let corner = 0; corner < size; corner += 2) {
        this.corners[written * size + corner] = BOX_CORNERS[corner] ? right : left;
        this.corners[written * size + corner + 1] = BOX_CORNERS[corner + 1] ? bottom : top;
      }
      written++;
    }
    return written;
  }
}

/** The stretches of each row of a chunk whose tiles are animated. */
function animatedIn({ cells, offset, x, y }: Chunk, art: ArtTable): Region[] {
  const regions: Region[] = [];
  for (let row = 0; row < CHUNK_SIZE; row++) {
    let stretch: Region | undefined;
    for (let col = 0; col < CHUNK_SIZE; col++) {
      const gid = cells[offset + row * CHUNK_SIZE + col]!;
      if (gid === 0 || !art.inCell(gid)?.animation) stretch = undefined;
      else if (stretch) stretch.width++;
      else
        regions.push(
          (stretch = { col: x * CHUNK_SIZE + col, row: y * CHUNK_SIZE + row, width: 1, height: 1 }),
        );
    }
  }
  return regions;
}
