import type { Rect } from "../../core/geometry.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, invert, transformedBox, translate } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import { clipToPixels, isAxisAligned, snapBox, TIE_BIAS } from "../pixel-snap.ts";
import type { Sheet, Sheets } from "./sheets.ts";

/** Bytes in a vertex: see the attributes of the quad shader. */
export const VERTEX_BYTES = 32;
const QUAD_WORDS = VERTEX_BYTES;

/** Opaque white, as a vertex's colour: red in the low byte, and alpha in the high one. */
export const WHITE = 0xffffffff;

/** Quads that follow one another and share a sheet. */
export interface Span {
  sheet: Sheet;
  count: number;
}

/** Quads being gathered for the GPU, in draw order. */
export class QuadList {
  count = 0;
  readonly spans: Span[] = [];
  /** Whether any quad is the box round a turned picture. */
  turned = false;
  /** The colour of the quads added next. */
  color = WHITE;
  /** The index into the shader's `shifts` of the quads added next. */
  shift = 0;
  /** What quads are cut off at. */
  readonly clip = emptyRect();
  /** Whether level edges move to whole pixels. */
  snap = false;
  readonly #sheets: Sheets;
  #floats = new Float32Array(256 * QUAD_WORDS);
  #words = new Uint32Array(this.#floats.buffer);
  readonly #part = identity();
  readonly #toTexel = identity();
  readonly #box = emptyRect();
  readonly #bounds = emptyRect();

  constructor(sheets: Sheets) {
    this.#sheets = sheets;
  }

  /** Sends the vertices to the bound array buffer. */
  upload(gl: WebGL2RenderingContext, usage: number): void {
    gl.bufferData(gl.ARRAY_BUFFER, this.#words, usage, 0, this.count * QUAD_WORDS);
  }

  clear(): void {
    this.count = 0;
    this.spans.length = 0;
    this.turned = false;
  }

  /** Adds a picture: one quad, or one for each piece of its image that it spans. */
  addPicture(source: TileSource, transform: Affine): void {
    const right = source.x + source.width;
    const bottom = source.y + source.height;
    const side = this.#sheets.pieceSide;
    const bounds = this.#bounds;
    for (let y = source.y; y < bottom; y += bounds.height) {
      bounds.height = Math.min(bottom - y, side - (y % side));
      for (let x = source.x; x < right; x += bounds.width) {
        bounds.width = Math.min(right - x, side - (x % side));
        const part = translate(transform, x - source.x, y - source.y, this.#part);
        if (!this.#cut(part, bounds)) continue;
        const { sheet, shiftX, shiftY } = this.#sheets.pieceAt(source.image, x, y);
        bounds.x = x + shiftX;
        bounds.y = y + shiftY;
        this.addBox(sheet, bounds, part, this.#box, !isAxisAligned(part));
      }
    }
  }

  /** Adds a rectangle of a sheet. */
  addRect(sheet: Sheet, bounds: Rect, transform: Affine): void {
    if (this.#cut(transform, bounds))
      this.addBox(sheet, bounds, transform, this.#box, !isAxisAligned(transform));
  }

  /** Adds an upright box that shows `bounds` of a sheet, placed by `transform`. With `turned`, the rest of it is blank. */
  addBox(sheet: Sheet, bounds: Rect, transform: Affine, box: Rect, turned: boolean): void {
    const { a, b, c, d, e, f } = invert(transform, this.#toTexel);
    let at = this.#reserve(sheet);
    for (let corner = 0; corner < 4; corner++) {
      const x = corner & 1 ? box.x + box.width : box.x;
      const y = corner & 2 ? box.y + box.height : box.y;
      const u = a * (x - TIE_BIAS) + c * (y - TIE_BIAS) + e + bounds.x;
      const v = b * (x - TIE_BIAS) + d * (y - TIE_BIAS) + f + bounds.y;
      at = this.#vertex(at, x, y, u, v, bounds, turned);
    }
    this.turned ||= turned;
  }

  /** Adds a straight line of plain colour, with square ends. */
  addLine(fromX: number, fromY: number, toX: number, toY: number, width: number): void {
    const length = Math.hypot(toX - fromX, toY - fromY);
    if (length === 0) return;
    const dx = ((toX - fromX) / length) * (width / 2);
    const dy = ((toY - fromY) / length) * (width / 2);
    let at = this.#reserve(this.#sheets.white());
    for (let corner = 0; corner < 4; corner++) {
      const side = corner & 2 ? 1 : -1;
      const x = (corner & 1 ? toX + dx : fromX - dx) - side * dy;
      const y = (corner & 1 ? toY + dy : fromY - dy) + side * dx;
      at = this.#vertex(at, x, y, 0, 0, ONE_TEXEL, false);
    }
  }

  /** Puts the box round a placed picture, cut off at `clip`, in `#box`. Returns whether any of it is left. */
  #cut(transform: Affine, { width, height }: Rect): boolean {
    const { clip } = this;
    const box = transformedBox(transform, width, height, this.#box);
    if (!isAxisAligned(transform)) return clipToPixels(box, clip);
    if (this.snap) return clipToPixels(snapBox(box), clip);
    const x = Math.max(box.x, clip.x);
    const y = Math.max(box.y, clip.y);
    box.width = Math.min(box.x + box.width, clip.x + clip.width) - x;
    box.height = Math.min(box.y + box.height, clip.y + clip.height) - y;
    box.x = x;
    box.y = y;
    return box.width > 0 && box.height > 0;
  }

  #reserve(sheet: Sheet): number {
    const at = this.count++ * QUAD_WORDS;
    if (at === this.#words.length) {
      const words = new Uint32Array(at * 2);
      words.set(this.#words);
      this.#words = words;
      this.#floats = new Float32Array(words.buffer);
    }
    const last = this.spans.at(-1);
    if (last?.sheet === sheet) last.count++;
    else this.spans.push({ sheet, count: 1 });
    return at;
  }

  #vertex(at: number, x: number, y: number, u: number, v: number, bounds: Rect, turned: boolean): number {
    const floats = this.#floats;
    const words = this.#words;
    floats[at] = x;
    floats[at + 1] = y;
    floats[at + 2] = u;
    floats[at + 3] = v;
    words[at + 4] = bounds.x | (bounds.y << 16);
    words[at + 5] = (bounds.x + bounds.width) | ((bounds.y + bounds.height) << 16);
    words[at + 6] = this.color;
    words[at + 7] = this.shift | (turned ? 0x10000 : 0);
    return at + 8;
  }
}

const ONE_TEXEL: Rect = { x: 0, y: 0, width: 1, height: 1 };
