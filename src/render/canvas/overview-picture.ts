import type { Cache } from "../cache.ts";
import type { DrawState } from "../draw-state.ts";
import { Overview, type PlacedPage } from "../overview/overview.ts";
import type { Run } from "../painter.ts";
import type { CreateSurface } from "../surface.ts";
import { copyColored } from "./cutouts.ts";
import { Scratch } from "./scratch.ts";

/** Joins the overview of a distant run into one picture, as large as the canvas. */
export class OverviewPicture {
  readonly #state: DrawState;
  readonly #overview: Overview;
  readonly #joined: Scratch;
  readonly #colored: Scratch;

  constructor(state: DrawState, cache: Cache, createSurface: CreateSurface) {
    this.#state = state;
    this.#overview = new Overview(state, cache, createSurface);
    this.#joined = new Scratch(createSurface);
    this.#colored = new Scratch(createSurface);
  }

  /** Undefined if the art is from another origin, since a browser draws that but does not let its colours be read. */
  draw(run: Run): HTMLCanvasElement | undefined {
    const { canvas, stats } = this.#state;
    let pages: PlacedPage[];
    try {
      pages = this.#overview.place(run);
    } catch (error) {
      if ((error as Error).name === "SecurityError") return undefined;
      throw error;
    }
    const joined = this.#joined.take(canvas.width, canvas.height);
    // Added up, the soft edges of two pages make a whole pixel.
    joined.globalCompositeOperation = "lighter";
    for (const { page, part, transform } of pages) {
      const { x, y, width, height } = part;
      const { a, b, c, d, e, f } = transform;
      joined.setTransform(a, b, c, d, e, f);
      joined.drawImage(page.context.canvas, x, y, width, height, 0, 0, width, height);
    }
    joined.resetTransform();
    stats.drawCalls += pages.length;
    const { coloring } = run[0]!;
    return coloring
      ? copyColored(this.#colored.take(canvas.width, canvas.height), joined.canvas, canvas, coloring)
      : joined.canvas;
  }
}
