import { loadImage, Sprite, Tileset } from "tilewright";
import type { Direction } from "tilewright/collision";

/** The rows of a person in a sheet, each a walk of four frames. */
const FACINGS: Direction[] = ["down", "left", "right", "up"];

/** Loads a sheet of people. */
export async function loadPeople(url: string): Promise<Tileset> {
  return new Tileset({ image: await loadImage(url), tileWidth: 16, tileHeight: 24 });
}

/** The sprite of one of the people in a sheet. */
export class Person extends Sprite {
  readonly #first: number;

  /** `feet` is how many pixels down its picture it stands. */
  constructor(tileset: Tileset, index: number, feet: number) {
    super({ tileset, anchorY: feet / 24 });
    this.#first = index * FACINGS.length * 4;
  }

  pose(facing: Direction, moving: boolean): void {
    const first = this.#first + FACINGS.indexOf(facing) * 4;
    if (moving) this.play({ tiles: [first + 1, first + 2, first + 3, first], fps: 10 });
    else this.show({ tile: first });
  }
}
