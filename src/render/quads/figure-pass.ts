import type { BlendMode } from "../../core/layer.ts";
import type { TileSource } from "../../core/tileset.ts";
import { identity } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { Coloring } from "../coloring.ts";
import { boxOnCanvas, type Figure } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import type { QuadDevice } from "./quad-device.ts";

/** The numbers noted for a figure: its transform to the canvas, and its opacity. */
const NUMBERS = 7;

/**
 * Draws figures. Their colours go with their vertices, so only a guest or another blend mode breaks the batch.
 * To visit thousands of objects in order of depth is to miss the cache at each, so they are read in their own order, and noted.
 */
export class FigurePass {
  readonly #device: QuadDevice;
  readonly #state: DrawState;
  readonly #paintGuest: (figure: Figure) => void;
  readonly #box = emptyRect();
  readonly #matrix = identity();
  #turns = new Uint32Array(0);
  #numbers = new Float64Array(0);
  /** Undefined for a figure of which the notes don't tell enough: a guest, or one that is cropped or blends otherwise. */
  readonly #sources: (TileSource | undefined)[] = [];
  readonly #colorings: (Coloring | undefined)[] = [];

  constructor(device: QuadDevice, state: DrawState, paintGuest: (figure: Figure) => void) {
    this.#device = device;
    this.#state = state;
    this.#paintGuest = paintGuest;
  }

  draw(figures: readonly Figure[], order: ArrayLike<number>): void {
    const { batch, target } = this.#device;
    order = this.#state.regroup?.(figures, order, this.#state) ?? order;
    const numbers = this.#note(figures, order);
    const matrix = this.#matrix;
    let mode: BlendMode | undefined;
    let faded: boolean | undefined;
    batch.begin(1, undefined, this.#state.smoothing);
    for (let turn = 0; turn < figures.length; turn++) {
      const index = order[turn]!;
      const source = this.#sources[index];
      const odd = source ? undefined : figures[index]!;
      if (odd && !odd.pose) {
        batch.flush();
        this.#paintGuest(odd);
        continue;
      }
      const blendMode = odd ? odd.style.blendMode : "normal";
      // The map's own art is added as Tiled does it, which takes the backdrop. A sprite is simply added.
      const fades = !odd?.style.actor;
      if (blendMode !== mode || fades !== faded) {
        batch.flush();
        target.setBlend((mode = blendMode), (faded = fades));
      }
      const at = turn * NUMBERS;
      matrix.a = numbers[at]!;
      matrix.b = numbers[at + 1]!;
      matrix.c = numbers[at + 2]!;
      matrix.d = numbers[at + 3]!;
      matrix.e = numbers[at + 4]!;
      matrix.f = numbers[at + 5]!;
      batch.quads.setColor(numbers[at + 6]!, this.#colorings[index]);
      if (!odd?.cropped) batch.add(source ?? odd!.pose!.source, matrix);
      else if (boxOnCanvas(odd, this.#state, this.#box)) batch.add(odd.pose!.source, matrix, this.#box);
    }
    batch.flush();
    this.#sources.fill(undefined, 0, figures.length);
  }

  /** Returns the figures' numbers, in the order of drawing. */
  #note(figures: readonly Figure[], order: ArrayLike<number>): Float64Array {
    if (figures.length > this.#turns.length) {
      this.#turns = new Uint32Array(2 * figures.length);
      this.#numbers = new Float64Array(2 * figures.length * NUMBERS);
    }
    const turns = this.#turns;
    for (let turn = 0; turn < figures.length; turn++) turns[order[turn]!] = turn;
    const numbers = this.#numbers;
    const { a: toA, b: toB, c: toC, d: toD, e: toE, f: toF } = this.#state.toCanvas;
    for (let index = 0; index < figures.length; index++) {
      const { pose, place, style, opacity, cropped } = figures[index]!;
      this.#sources[index] = cropped || style.blendMode !== "normal" ? undefined : pose?.source;
      this.#colorings[index] = style.coloring;
      if (!pose) continue;
      // Both products are written out, since to store the first and read it back takes longer than either.
      const a = toA * place.a + toC * place.b;
      const b = toB * place.a + toD * place.b;
      const c = toA * place.c + toC * place.d;
      const d = toB * place.c + toD * place.d;
      const { transform: own } = pose;
      const at = turns[index]! * NUMBERS;
      numbers[at] = a * own.a + c * own.b;
      numbers[at + 1] = b * own.a + d * own.b;
      numbers[at + 2] = a * own.c + c * own.d;
      numbers[at + 3] = b * own.c + d * own.d;
      numbers[at + 4] = a * own.e + c * own.f + (toA * place.e + toC * place.f + toE);
      numbers[at + 5] = b * own.e + d * own.f + (toB * place.e + toD * place.f + toF);
      numbers[at + 6] = style.opacity * opacity;
    }
    return numbers;
  }
}
