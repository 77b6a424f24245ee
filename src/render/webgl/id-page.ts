import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Chunk } from "../../core/chunk-store.ts";
import type { Cached } from "../cache.ts";
import type { Run } from "../shot.ts";
import { type CellAtlas, UNMET } from "./cell-atlas.ts";
import type { Device } from "./device.ts";
import { UNIT } from "./program.ts";
import { resetUnpacking } from "./texture.ts";

/** Chunks along the side of a page. */
export const PAGE_CHUNKS = 8;
/** Cells along the side of a page. */
export const PAGE_CELLS = PAGE_CHUNKS * CHUNK_SIZE;

/** One row of a page's chunks, for four layers, on its way to the GPU. */
const staging = new Uint16Array(PAGE_CELLS * CHUNK_SIZE * 4);

/** The atlas slots of a square of cells, for a run of layers, as a texture. Only chunks that come into view are sent. */
export class IdPage implements Cached {
  bytes = 1024;
  usedAt = 0;
  /** Null until some chunk that is not empty has come into view. */
  texture: WebGLTexture | null = null;
  /** Its position, in pages. */
  readonly x: number;
  readonly y: number;
  /** The chunks in view, counted from the page's corner; `right` and `bottom` are one past the last. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  readonly #device: Device;
  readonly #forget: () => void;
  /** By layer, row and column: the revision of each chunk as the texture holds it, or 0 for none. */
  readonly #revisions: Float64Array;
  #checkedAt = -1;

  constructor(device: Device, x: number, y: number, layers: number, forget: () => void) {
    this.#device = device;
    this.x = x;
    this.y = y;
    this.#forget = forget;
    this.#revisions = new Float64Array(layers * PAGE_CHUNKS * PAGE_CHUNKS);
  }

  /** Brings the chunks in view up to date. `revision` is that of the run's latest edit. */
  update(
    run: Run,
    atlas: CellAtlas,
    revision: number,
    left: number,
    top: number,
    right: number,
    bottom: number,
  ): void {
    const known =
      revision === this.#checkedAt &&
      left >= this.left &&
      top >= this.top &&
      right <= this.right &&
      bottom <= this.bottom;
    this.#checkedAt = revision;
    this.left = left;
    this.top = top;
    this.right = right;
    this.bottom = bottom;
    if (known) return;

    for (let first = 0; first < run.length; first += 4) {
      const last = Math.min(run.length, first + 4);
      for (let row = top; row < bottom; row++) {
        let from = right;
        let to = left;
        for (let col = left; col < right; col++) {
          for (let layer = first; layer < last; layer++) {
            const current = this.#chunkAt(run, layer, col, row)?.revision ?? 0;
            const index = (layer * PAGE_CHUNKS + row) * PAGE_CHUNKS + col;
            if (this.#revisions[index] === current) continue;
            this.#revisions[index] = current;
            from = Math.min(from, col);
            to = col + 1;
          }
        }
        if (from < to) this.#send(run, atlas, first, row, from, to);
      }
    }
  }

  dispose(): void {
    this.#device.gl.deleteTexture(this.texture);
    this.#forget();
  }

  #chunkAt(run: Run, layer: number, col: number, row: number): Chunk | undefined {
    return run[layer]!.layer.chunks.at(this.x * PAGE_CHUNKS + col, this.y * PAGE_CHUNKS + row);
  }

  /** Uploads the chunks from column `from` up to `to` of one row, for the four layers that start at `first`. */
  #send(run: Run, atlas: CellAtlas, first: number, row: number, from: number, to: number): void {
    const { gl } = this.#device;
    const width = (to - from) * CHUNK_SIZE;
    staging.fill(0, 0, width * CHUNK_SIZE * 4);
    for (let channel = 0; channel < 4 && first + channel < run.length; channel++) {
      for (let col = from; col < to; col++) {
        const chunk = this.#chunkAt(run, first + channel, col, row);
        if (chunk) stage(chunk, atlas, (col - from) * CHUNK_SIZE * 4 + channel, width * 4);
      }
    }
    gl.activeTexture(gl.TEXTURE0 + UNIT.ids);
    if (this.texture) gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.texture);
    else this.#createTexture(Math.ceil(run.length / 4));
    resetUnpacking(gl);
    this.#device.stats.uploads++;
    gl.texSubImage3D(
      gl.TEXTURE_2D_ARRAY,
      0,
      from * CHUNK_SIZE,
      row * CHUNK_SIZE,
      first / 4,
      width,
      CHUNK_SIZE,
      1,
      gl.RGBA_INTEGER,
      gl.UNSIGNED_SHORT,
      staging,
    );
  }

  #createTexture(depth: number): void {
    const { gl, cache } = this.#device;
    this.texture = gl.createTexture();
    gl.bindTexture(gl.TEXTURE_2D_ARRAY, this.texture);
    gl.texStorage3D(gl.TEXTURE_2D_ARRAY, 1, gl.RGBA16UI, PAGE_CELLS, PAGE_CELLS, depth);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MIN_FILTER, gl.NEAREST);
    gl.texParameteri(gl.TEXTURE_2D_ARRAY, gl.TEXTURE_MAG_FILTER, gl.NEAREST);
    this.bytes += PAGE_CELLS * PAGE_CELLS * 8 * depth;
    cache.keep(this);
  }
}

// Runs for every cell of every chunk that is edited or comes into view.
function stage({ cells, offset }: Chunk, atlas: CellAtlas, start: number, stride: number): void {
  const { known } = atlas;
  for (let y = 0, from = offset; y < CHUNK_SIZE; y++) {
    for (let x = 0, to = start + y * stride; x < CHUNK_SIZE; x++, to += 4) {
      const gid = cells[from++]!;
      const slot = gid <= 0xffff ? known[gid]! : UNMET;
      staging[to] = slot === UNMET ? atlas.slotOf(gid) : slot;
    }
  }
}
