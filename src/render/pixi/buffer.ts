import { Buffer, BufferUsage, Geometry } from "pixi.js";
import type { QuadBuffer } from "../quads/gpu.ts";
import { QUAD_WORDS, quadIndices, type QuadList, VERTEX_BYTES } from "../quads/quad-list.ts";
import { QUAD_ATTRIBUTES } from "../quads/quad-shader.ts";
import type { DrawStats } from "../renderer.ts";

const FORMATS = { 4: "float32x4", 2: "uint16x4", 1: "unorm8x4" } as const;

/** The geometry of up to `capacity` quads. */
export class QuadGeometry extends Geometry {
  readonly capacity: number;
  readonly #vertices: Buffer;
  #most = 0;

  constructor(capacity: number) {
    const vertices = new Buffer({
      data: new Uint32Array(capacity * QUAD_WORDS),
      usage: BufferUsage.VERTEX | BufferUsage.COPY_DST,
    });
    super({ indexBuffer: quadIndices(capacity) });
    let offset = 0;
    for (const [name, bytes] of Object.entries(QUAD_ATTRIBUTES)) {
      this.addAttribute(name, { buffer: vertices, format: FORMATS[bytes], stride: VERTEX_BYTES, offset });
      offset += 4 * bytes;
    }
    this.capacity = capacity;
    this.#vertices = vertices;
  }

  fill(words: Uint32Array, first: number, count: number): void {
    const data = this.#vertices.data;
    const before = (this.indexCount / 6) * QUAD_WORDS;
    data.set(words.subarray(first * QUAD_WORDS, (first + count) * QUAD_WORDS));
    // A Pixi that has no indexCount draws every quad, so those left over must have no area.
    data.fill(0, count * QUAD_WORDS, before);
    this.indexCount = count * 6;
    // Before 8.21, Pixi sends only what the last update before a render named, so each names all that any has.
    this.#most = Math.max(this.#most, count);
    this.#vertices.update(this.#most * QUAD_WORDS * 4);
  }

  override destroy(): void {
    // Some versions of Pixi stop listening before they unload, and so would leave its vertex array behind.
    this.unload();
    super.destroy(true);
  }
}

/** Quads as Pixi holds them: a geometry for each span, since a mesh draws the whole of one. */
export class PixiBuffer implements QuadBuffer {
  readonly geometries: QuadGeometry[] = [];
  readonly #stats: DrawStats;
  readonly #retire: (geometry: QuadGeometry) => void;

  /** `retire` gets each geometry that is done with, since a mesh of the last frame may still refer to it. */
  constructor(stats: DrawStats, retire: (geometry: QuadGeometry) => void) {
    this.#stats = stats;
    this.#retire = retire;
  }

  upload({ spans, words }: QuadList): void {
    const { geometries } = this;
    let first = 0;
    spans.forEach(({ count }, index) => {
      const old = geometries[index];
      if (!old || old.capacity < count) {
        if (old) this.#retire(old);
        geometries[index] = new QuadGeometry(old ? Math.ceil(count * 1.5) : count);
      }
      geometries[index]!.fill(words, first, count);
      first += count;
    });
    this.#stats.uploads++;
  }

  delete(): void {
    for (const geometry of this.geometries.splice(0)) this.#retire(geometry);
  }
}
