import { Pixels, sheetOf } from "./pixels.ts";

const COLUMNS = 16;

/** A tile sheet that holds each distinct tile once. Tiles count from 1, and 0 is empty. */
export class Sheet {
  /** The frames of each animation, by the number of its first tile. */
  readonly animations = new Map<number, number[]>();
  readonly tiles: Pixels[] = [];
  private readonly numbers = new Map<string, number>();
  private readonly sequences = new Map<number, string>();

  /** Adds a cell's frames and returns the number to put in the map. */
  add(frames: Pixels[]): number {
    const sequence = frames.map((tile) => this.numberOf(tile));
    const [first = 0] = sequence;
    // A map names an animation by its first tile, so that tile can begin only one.
    if ((this.sequences.get(first) ?? sequence.join()) !== sequence.join()) {
      throw new Error(`Tile ${first} begins two different animations`);
    }
    this.sequences.set(first, sequence.join());
    if (new Set(sequence).size > 1) this.animations.set(first, sequence);
    return first;
  }

  toPicture(): Pixels {
    return sheetOf(this.tiles, COLUMNS);
  }

  private numberOf(tile: Pixels): number {
    if (!tile.colors.some(Boolean)) return 0;
    const key = tile.colors.join();
    const number = this.numbers.get(key) ?? this.tiles.push(tile);
    this.numbers.set(key, number);
    return number;
  }
}
