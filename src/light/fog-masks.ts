import type { Fog } from "./fog.ts";
import type { Lattice } from "./lattice.ts";

/** How seen and how visible each texel of a picture is, from 0 to 255. */
export class FogMasks {
  seen = new Uint8Array(0);
  visible = new Uint8Array(0);
  #scratch = new Uint8Array(0);

  /** `cells` has the column and row of each texel. */
  read(fog: Fog, cells: Int32Array, { perCell, width, height }: Lattice, soft: boolean): void {
    const size = width * height;
    if (size !== this.seen.length) {
      this.seen = new Uint8Array(size);
      this.visible = new Uint8Array(size);
      this.#scratch = new Uint8Array(size);
    }
    const { seen, visible } = this;
    for (let at = 0, col = NaN, row = NaN, level = 0; at < size; at++) {
      if (cells[2 * at] !== col || cells[2 * at + 1] !== row)
        level = fog.levelAt((col = cells[2 * at]!), (row = cells[2 * at + 1]!));
      seen[at] = level > 0 ? 255 : 0;
      visible[at] = level > 1 ? 255 : 0;
    }
    const radius = soft ? Math.floor(perCell * 0.4) : 0;
    if (radius === 0) return;
    for (const mask of [seen, visible, seen, visible]) {
      blur(mask, this.#scratch, radius, width, 1, height, width);
      blur(this.#scratch, mask, radius, height, width, width, 1);
    }
    // The edge fades on the side that has been seen, so that it gives nothing away.
    for (let at = 0; at < size; at++) {
      const known = fog.levelAt(cells[2 * at]!, cells[2 * at + 1]!) > 0;
      seen[at] = known ? Math.min(255, Math.max(0, (seen[at]! - 100) * 2)) : 0;
    }
  }
}

/** Makes each value the mean of those within a radius along its line. */
function blur(
  from: Uint8Array,
  to: Uint8Array,
  radius: number,
  length: number,
  step: number,
  lines: number,
  stride: number,
): void {
  const share = 1 / (2 * radius + 1);
  for (let line = 0, start = 0; line < lines; line++, start += stride) {
    let sum = 0;
    for (let at = -radius; at <= radius; at++)
      sum += from[start + Math.min(length - 1, Math.max(0, at)) * step]!;
    for (let at = 0; at < length; at++) {
      to[start + at * step] = sum * share + 0.5;
      sum +=
        from[start + Math.min(length - 1, at + radius + 1) * step]! -
        from[start + Math.max(0, at - radius) * step]!;
    }
  }
}
