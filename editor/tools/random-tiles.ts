import type { TileMap } from "tilewright";
import type { Stamp } from "tilewright/edit";

let shuffles = 0;

/** Paint that gives each cell one of a stamp's tiles, as likely as its probability says. */
export class RandomTiles {
  readonly #stamp: Stamp;
  /** A cell keeps its tile until the next shuffle, so a preview is true, and a shape that is dragged does not flicker. */
  readonly #seed = mix(shuffles + 1);

  constructor(stamp: Stamp) {
    this.#stamp = stamp;
  }

  /** Makes those that come after this choose otherwise. */
  static shuffle(): void {
    shuffles++;
  }

  /** Gives the gid for each cell of a map, or undefined if no tile has a chance. */
  chooserFor(map: TileMap): ((col: number, row: number) => number) | undefined {
    const stamp = this.#stamp.in({ map, marks: false });
    const counts = new Map<number, number>();
    for (let row = 0; row < stamp.height; row++)
      for (let col = 0; col < stamp.width; col++)
        counts.set(stamp.get(col, row), (counts.get(stamp.get(col, row)) ?? 0) + 1);
    const [gids, ends]: [number[], number[]] = [[], []];
    let total = 0;
    for (const [gid, count] of counts) {
      const tile = map.resolve(gid);
      const weight = tile ? count * (tile.tileset.tiles.get(tile.id)?.probability ?? 1) : 0;
      if (!(weight > 0)) continue;
      gids.push(gid);
      ends.push((total += weight));
    }
    if (total === 0) return undefined;
    return (col, row) => {
      const drawn = (mix(mix(this.#seed + col) + row) / 2 ** 32) * total;
      let [low, high] = [0, ends.length - 1];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (ends[middle]! <= drawn) low = middle + 1;
        else high = middle;
      }
      return gids[low]!;
    };
  }
}

/** Scatters whole numbers evenly over 32 bits. */
function mix(value: number): number {
  let bits = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
  return (bits ^ (bits >>> 16)) >>> 0;
}
