import { Beam } from "./beam.ts";
import type { Lattice } from "./lattice.ts";
import { type Shadows, turnOf } from "./shadows.ts";

/** Rays for each texel of a light's radius. Fewer give softer shadows. */
const RAYS_A_TEXEL = 5;

/** How much of one light falls on each texel round it, and the colour in which that has been added to a sum. */
export class Stamp {
  readonly beam = new Beam();
  /** Whether its texels must be worked out again. */
  stale = true;
  /** Whether it was cut off at a lattice's edge, and so is of no use on another. */
  clipped = false;
  /** The number of the last update that met its light. */
  metAt = 0;
  /** Its share of the sum: 0 while it is not in that. */
  readonly color = new Int32Array(3);
  #left = 0;
  #top = 0;
  #width = 0;
  #height = 0;
  #values = new Uint8Array(0);

  paint(lattice: Lattice, shadows: Shadows): void {
    const { beam } = this;
    const { perCell } = lattice;
    this.#frame(lattice);
    this.stale = false;
    const values = this.#values;
    const width = this.#width;
    const shaded = shadows.cast(beam, Math.max(32, RAYS_A_TEXEL * beam.radius * perCell));
    const { depths, rays } = shadows;
    const step = 1 / perCell;
    const firstX = (this.#left + 0.5) * step - beam.x;
    for (let row = 0; row < this.#height; row++) {
      const dy = (this.#top + row + 0.5) * step - beam.y;
      for (let col = 0, at = row * width; col < width; col++, at++) {
        const dx = firstX + col * step;
        let strength = beam.strengthAt(dx, dy);
        if (shaded && strength > 0) {
          // Three rays, weighted so that a shadow's edge glides across a texel.
          const turn = (turnOf(dx, dy) * rays) / 8;
          const ray = Math.min(turn | 0, rays - 1);
          const depth = Math.max(Math.abs(dx), Math.abs(dy));
          const past = turn - ray;
          strength *=
            ((depth < depths[ray]! ? 1 - past : 0) +
              (depth < depths[ray + 1]! ? 1 : 0) +
              (depth < depths[ray + 2]! ? past : 0)) /
            2;
        }
        values[at] = strength * 255 + 0.5;
      }
    }
  }

  /** Adds it to the red, green and blue of each texel of a lattice, or with `sign` -1 takes it away. */
  addTo(sums: Int32Array, { left, top, width, height }: Lattice, sign: 1 | -1): void {
    const values = this.#values;
    const red = sign * this.color[0]!;
    const green = sign * this.color[1]!;
    const blue = sign * this.color[2]!;
    if ((red | green | blue) === 0) return;
    const from = Math.max(this.#left, left);
    const count = Math.min(this.#left + this.#width, left + width) - from;
    const bottom = Math.min(this.#top + this.#height, top + height);
    for (let row = Math.max(this.#top, top); row < bottom; row++) {
      let at = (row - this.#top) * this.#width + from - this.#left;
      for (let to = 3 * ((row - top) * width + from - left), end = at + count; at < end; at++, to += 3) {
        const value = values[at]!;
        if (value === 0) continue;
        sums[to]! += value * red;
        sums[to + 1]! += value * green;
        sums[to + 2]! += value * blue;
      }
    }
  }

  /** Chooses its texels: those of its whole circle, unless that is larger than the lattice. */
  #frame({ perCell, left, top, width, height }: Lattice): void {
    const { x, y, radius } = this.beam;
    const side = Math.ceil(2 * radius * perCell) + 1;
    this.clipped = side * side > width * height;
    this.#left = this.clipped ? left : Math.floor((x - radius) * perCell);
    this.#top = this.clipped ? top : Math.floor((y - radius) * perCell);
    this.#width = this.clipped ? width : side;
    this.#height = this.clipped ? height : side;
    // With room to spare, since a flame's radius flickers.
    const size = this.#width * this.#height;
    if (size > this.#values.length)
      this.#values = new Uint8Array(this.#values.length === 0 ? size : Math.ceil(1.5 * size));
  }
}
