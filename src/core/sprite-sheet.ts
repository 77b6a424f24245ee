import { badArgument, quote } from "./errors.ts";
import type { TileSource } from "./tileset.ts";

/** One picture of a sprite sheet: its rectangle in the image, and how that lay before it was packed. */
export interface SheetFrame extends TileSource {
  /** Whether it is stored a quarter turn clockwise. */
  readonly rotated: boolean;
  /** What trimming took off its left and top. */
  readonly trimLeft: number;
  readonly trimTop: number;
  /** Its size before it was trimmed or turned. */
  readonly fullWidth: number;
  readonly fullHeight: number;
  /** Its pivot, as a fraction of that size. */
  readonly anchorX: number | undefined;
  readonly anchorY: number | undefined;
  /** In milliseconds. */
  readonly duration: number;
}

/** The ways in which Aseprite plays a tag. */
export const DIRECTIONS = ["forward", "reverse", "pingpong", "pingpong_reverse"] as const;

/** A named animation: `frames` from `from` to `to`, both included. Many may share one list. */
export interface SheetAnimation {
  readonly frames: readonly SheetFrame[];
  readonly from: number;
  readonly to: number;
  readonly direction: (typeof DIRECTIONS)[number];
  /** How many times it plays, or 0 for no end. Each way of a ping-pong counts as one. */
  readonly repeat: number;
}

/** An atlas may have thousands of names. */
const MOST_LISTED = 40;

/** The named frames and animations that `loadSpriteSheet` has read. Any number of sprites can share one. */
export class SpriteSheet {
  /** The names that a sprite can `show`. */
  readonly frames: readonly string[];
  /** The names that a sprite can `play`. */
  readonly animations: readonly string[];
  readonly #file: string;
  readonly #frames: ReadonlyMap<string, SheetFrame>;
  readonly #animations: ReadonlyMap<string, SheetAnimation>;

  /** @internal */
  constructor(
    file: string,
    frames: ReadonlyMap<string, SheetFrame>,
    animations: ReadonlyMap<string, SheetAnimation>,
  ) {
    this.frames = [...frames.keys()];
    this.animations = [...animations.keys()];
    this.#file = file;
    this.#frames = frames;
    this.#animations = animations;
  }

  /** @internal By default the first. */
  frame(name = this.frames[0]!): SheetFrame {
    return this.#frames.get(name) ?? this.#refuse("frame", name, this.frames);
  }

  /** @internal */
  animation(name: string): SheetAnimation {
    return this.#animations.get(name) ?? this.#refuse("animation", name, this.animations);
  }

  #refuse(what: string, name: string, known: readonly string[]): never {
    const listed = known.slice(0, MOST_LISTED).map(quote).join(", ");
    const more = known.length > MOST_LISTED ? ` and ${known.length - MOST_LISTED} more` : "";
    throw badArgument(`${this.#file} has no ${what} ${quote(name)}. It has: ${listed}${more}.`);
  }
}
