import { clearKey, type Context2D, type CreateSurface } from "../surface.ts";
import type { ArtTable } from "../tile-art.ts";

/** A larger picture is reduced to this many pixels a side before it is averaged. */
const SAMPLE_SIDE = 64;
/** In `MeanColors.known`, a gid that has not been met yet. No premultiplied colour has red but no alpha. */
export const UNMET = 1;

/** The colour that each gid gives its cell from far away: premultiplied, with red in the low byte. */
export class MeanColors {
  /** By gid, for gids of 16 bits, or `UNMET`. It is here for the loop over cells to read directly. */
  readonly known = new Int32Array(0x10000).fill(UNMET, 1);
  readonly #knownWide = new Map<number, number>();
  readonly #art: ArtTable;
  readonly #cellArea: number;
  readonly #sample: Context2D;

  constructor(art: ArtTable, cellArea: number, createSurface: CreateSurface) {
    this.#art = art;
    this.#cellArea = cellArea;
    this.#sample = createSurface(SAMPLE_SIDE, SAMPLE_SIDE, true);
  }

  of(gid: number): number {
    const known = gid <= 0xffff ? this.known[gid]! : (this.#knownWide.get(gid | 0) ?? UNMET);
    if (known !== UNMET) return known;
    const color = this.#measure(gid);
    if (gid <= 0xffff) this.known[gid] = color;
    else this.#knownWide.set(gid | 0, color);
    return color;
  }

  #measure(gid: number): number {
    const pose = this.#art.inCell(gid)?.poses.find(Boolean);
    if (!pose) return 0;
    const { image, x, y, width, height } = pose.source;
    const { a, b, c, d } = pose.transform;
    const across = Math.min(width, SAMPLE_SIDE);
    const down = Math.min(height, SAMPLE_SIDE);
    this.#sample.clearRect(0, 0, across, down);
    // Blended with its neighbours, a colour key would no longer be found.
    this.#sample.imageSmoothingEnabled = !image.transparentColor;
    this.#sample.drawImage(image.pixels as CanvasImageSource, x, y, width, height, 0, 0, across, down);
    clearKey(this.#sample, image);
    const { data } = this.#sample.getImageData(0, 0, across, down);
    const sums = [0, 0, 0, 0];
    for (let at = 0; at < data.length; at++)
      sums[at & 3]! += data[at | 3]! * ((at & 3) === 3 ? 255 : data[at]!);
    // Art that is larger than its cell covers it at most once.
    const pixelsInCell = (this.#cellArea * across * down) / (width * height * Math.abs(a * d - b * c));
    const whole = Math.max(255 * pixelsInCell, sums[3]! / 255);
    return sums.reduce((color, sum, channel) => color | (Math.round(sum / whole) << (8 * channel)), 0);
  }
}
