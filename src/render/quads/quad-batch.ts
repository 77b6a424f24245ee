import type { Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, transformedBox } from "../../grid/affine.ts";
import { boxAround, cornersOf, emptyRect, overlaps } from "../../grid/rect.ts";
import type { Coloring } from "../coloring.ts";
import { clipToPixels, snapIfWhole } from "../pixel-snap.ts";
import { plainStyle, type QuadDrawer, type QuadTarget, readsBackdrop } from "./gpu.ts";
import { QuadList } from "./quad-list.ts";
import type { GpuSheets } from "./sheets.ts";

const IDENTITY = identity();
/** Testing a picture against more than this many others would cost more than a draw call. */
const MAX_APART = 128;

/** Quads that are placed anew for each frame, in the target's own pixels, and drawn in as few calls as their order allows. */
export class QuadBatch {
  readonly quads: QuadList;
  readonly style = plainStyle();
  readonly #target: QuadTarget;
  readonly #drawer: QuadDrawer;
  /** The boxes of the waiting pictures, kept only while blending reads the backdrop. */
  readonly #boxes: Rect[] = [];

  constructor(target: QuadTarget, drawer: QuadDrawer, sheets: GpuSheets) {
    this.#target = target;
    this.#drawer = drawer;
    this.quads = new QuadList(sheets);
  }

  /** Starts a batch. The last must have been flushed. */
  begin(opacity: number, coloring: Coloring | undefined, smooth: boolean): void {
    const { style, quads } = this;
    style.opacity = opacity;
    style.coloring = coloring;
    style.smooth = smooth;
    style.repeatX = style.repeatY = false;
    quads.snap = !smooth;
    quads.setColor(1);
    quads.clip.width = this.#target.width;
    quads.clip.height = this.#target.height;
  }

  /** Adds a picture, cut off at `crop`. `transform` leads from its pixels to the target's, and may be changed. */
  add(source: TileSource, transform: Affine, crop?: Rect): void {
    if (this.quads.snap) snapIfWhole(transform);
    if (readsBackdrop(this.#target)) {
      // A picture must blend with those before it, so it can share a copy of the backdrop only if it touches none.
      const box = transformedBox(transform, source.width, source.height, emptyRect());
      if (!clipToPixels(box, this.quads.clip)) return;
      if (this.#boxes.length === MAX_APART || this.#boxes.some((other) => overlaps(box, other))) this.flush();
      this.#boxes.push(box);
    }
    const { quads } = this;
    const { clip } = quads;
    quads.clip = crop ?? clip;
    quads.addPicture(source, transform);
    quads.clip = clip;
  }

  /** Draws what is waiting. */
  flush(): void {
    const { quads, style } = this;
    if (quads.count > 0) {
      this.#target.captureBackdrop(
        this.#boxes.length > 0 ? boxAround(this.#boxes.flatMap(cornersOf)) : quads.clip,
      );
      const buffer = this.#drawer.borrowBuffer();
      buffer.upload(quads);
      this.#drawer.prepare(style, quads.needs, IDENTITY);
      this.#drawer.draw(buffer, quads.spans, 0, 0);
    }
    quads.clear(true);
    this.#boxes.length = 0;
  }
}
