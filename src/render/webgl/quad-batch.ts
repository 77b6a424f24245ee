import type { Rgba } from "../../core/color.ts";
import type { Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, transformedBox } from "../../grid/affine.ts";
import { boxAround, cornersOf, emptyRect, overlaps } from "../../grid/rect.ts";
import { clipToPixels, snapIfWhole } from "../pixel-snap.ts";
import type { QuadBuffer, QuadDrawer, QuadStyle } from "./quad-drawer.ts";
import { QuadList, WHITE } from "./quad-list.ts";
import type { Sheets } from "./sheets.ts";
import type { Target } from "./target.ts";

const IDENTITY = identity();
/** Testing a picture against more than this many others would cost more than a draw call. */
const MAX_APART = 128;

/** Quads that are placed anew for each frame, in the target's own pixels, and drawn in as few calls as their order allows. */
export class QuadBatch {
  readonly quads: QuadList;
  readonly style: QuadStyle = { opacity: 1, tint: undefined, smooth: false, repeatX: false, repeatY: false };
  readonly #gl: WebGL2RenderingContext;
  readonly #target: Target;
  readonly #drawer: QuadDrawer;
  readonly #buffer: QuadBuffer;
  /** The boxes of the waiting pictures, kept only while blending reads the backdrop. */
  readonly #boxes: Rect[] = [];

  constructor(gl: WebGL2RenderingContext, target: Target, drawer: QuadDrawer, sheets: Sheets) {
    this.#gl = gl;
    this.#target = target;
    this.#drawer = drawer;
    this.#buffer = drawer.createBuffer();
    this.quads = new QuadList(sheets);
  }

  /** Starts a batch. The last must have been flushed. */
  begin(opacity: number, tint: Rgba | undefined, smooth: boolean): void {
    const { style, quads } = this;
    style.opacity = opacity;
    style.tint = tint;
    style.smooth = smooth;
    style.repeatX = style.repeatY = false;
    quads.snap = !smooth;
    quads.color = WHITE;
    quads.clip.width = this.#target.width;
    quads.clip.height = this.#target.height;
  }

  /** Adds a picture. `transform` leads from its pixels to the target's, and may be changed. */
  add(source: TileSource, transform: Affine): void {
    if (this.quads.snap) snapIfWhole(transform);
    if (this.#target.shaderBlend !== 0) {
      // A picture must blend with those before it, so it can share a copy of the backdrop only if it touches none.
      const box = transformedBox(transform, source.width, source.height, emptyRect());
      if (!clipToPixels(box, this.quads.clip)) return;
      if (this.#boxes.length === MAX_APART || this.#boxes.some((other) => overlaps(box, other))) this.flush();
      this.#boxes.push(box);
    }
    this.quads.addPicture(source, transform);
  }

  /** Draws what is waiting. */
  flush(): void {
    const gl = this.#gl;
    const { quads, style } = this;
    if (quads.count > 0) {
      this.#target.captureBackdrop(
        this.#boxes.length > 0 ? boxAround(this.#boxes.flatMap(cornersOf)) : quads.clip,
      );
      gl.bindBuffer(gl.ARRAY_BUFFER, this.#buffer.buffer);
      quads.upload(gl, gl.STREAM_DRAW);
      this.#drawer.draw(
        this.#drawer.prepare(style, quads.turned, IDENTITY),
        this.#buffer,
        quads.spans,
        style.smooth,
      );
    }
    quads.clear();
    this.#boxes.length = 0;
  }

  delete(): void {
    this.#drawer.deleteBuffer(this.#buffer);
  }
}
