import type { Fog } from "./fog.ts";
import type { Lattice } from "./lattice.ts";

/** How seen and how visible each texel of a picture is, from 0 to 255. */
export class FogMasks {
  /** Whether its cell has been seen, with no soft edge. */
  known = new Uint8Array(0);
  hasUnseen = false;
  seen = new Uint8Array(0);
  visible = new Uint8Array(0);
  #scratch = new Uint8Array(0);

  /** `cells` has the column and row of each texel. `straddles` says that a texel may lie across the edge of a cell. */
  read(
    fog: Fog,
    cells: Int32Array,
    { perCell, width, height }: Lattice,
    soft: boolean,
    straddles: boolean,
  ): void {
    const size = width * height;
    if (size !== this.seen.length) {
      this.known = new Uint8Array(size);
      this.seen = new Uint8Array(size);
      this.visible = new Uint8Array(size);
      this.#scratch = new Uint8Array(size);
    }
    const { known, seen, visible } = this;
    for (let at = 0, col = NaN, row = NaN, level = 0; at < size; at++) {
      if (cells[2 * at] !== col || cells[2 * at + 1] !== row)
        level = fog.levelAt((col = cells[2 * at]!), (row = cells[2 * at + 1]!));
      seen[at] = level > 0 ? 255 : 0;
      visible[at] = level > 1 ? 255 : 0;
    }
    known.set(seen);
    this.hasUnseen = known.includes(0);
    if (!soft) return;
    const radius = Math.floor(perCell * 0.4);
    if (radius > 0) {
      for (const mask of [seen, visible, seen, visible]) {
        blur(mask, this.#scratch, radius, width, 1, height, width);
        blur(this.#scratch, mask, radius, height, width, width, 1);
      }
    }
    // Where a cell has too few texels to spare one, the veil alone hides what filtering spills.
    if (this.hasUnseen && (radius > 0 || straddles)) this.#fadeInwards(width, height, radius);
  }

  /** Ends the fade in the last texel that has been seen, since filtering spreads each one into its neighbours. */
  #fadeInwards(width: number, height: number, radius: number): void {
    const { known, seen } = this;
    // What the blur has left in the last texel before a straight edge.
    const edge = radius > 0 ? (255 * (radius + 1)) / (2 * radius + 1) : 0;
    const gain = 255 / (255 - edge);
    const across = this.#scratch;
    for (let start = 0; start < known.length; start += width)
      for (let at = start, last = start + width - 1; at <= last; at++)
        across[at] = known[Math.max(start, at - 1)]! & known[at]! & known[Math.min(last, at + 1)]!;
    for (let row = 0, at = 0; row < height; row++) {
      const up = row > 0 ? width : 0;
      const down = row < height - 1 ? width : 0;
      for (let col = 0; col < width; col++, at++)
        seen[at] =
          across[at - up]! & across[at]! & across[at + down]!
            ? Math.max(0, (seen[at]! - edge) * gain + 0.5)
            : 0;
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
