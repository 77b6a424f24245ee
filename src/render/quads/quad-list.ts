import type { Point, Rect } from "../../core/geometry.ts";
import type { MapImage } from "../../core/image.ts";
import type { TileSource } from "../../core/tileset.ts";
import { type Affine, identity, invert, transformedBox, translate } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import { type Coloring, packColor } from "../coloring.ts";
import { empty } from "../lists.ts";
import { clipToPixels, isAxisAligned, snapBox, TIE_BIAS, toPixel } from "../pixel-snap.ts";
import { ART_SAMPLERS, NEEDS } from "./quad-shader.ts";
import type { GpuSheet, GpuSheets, Slice } from "./sheets.ts";

/** Bytes in a vertex: see the attributes of the quad shader. */
export const VERTEX_BYTES = 36;
/** Words in the four vertices of a quad. */
export const QUAD_WORDS = VERTEX_BYTES;

const VERTEX_WORDS = VERTEX_BYTES / 4;
const WHITE = 0xffffffff | 0;

/** Quads that follow one another and can be drawn in one call. */
export interface QuadSpan {
  readonly sheets: GpuSheet[];
  count: number;
}

/** Quads being gathered for the GPU, in draw order. */
export class QuadList {
  count = 0;
  readonly spans: QuadSpan[] = [];
  /** What the quads need of the shader, as a sum of `NEEDS`. */
  needs = 0;
  /** The index into the shader's `shifts` of the quads added next. */
  shift = 0;
  /** What quads are cut off at. */
  clip = emptyRect();
  /** Whether level edges move to whole pixels. */
  snap = false;
  readonly #sheets: GpuSheets;
  #color = WHITE;
  #flash = 0;
  #tinted = 0;
  /** The last image whose first slice this list used, and that slice. */
  #image: MapImage | undefined;
  #slice: Slice | undefined;
  /** The sheet of the last quad, and its place in that quad's span. */
  #sheet: GpuSheet | undefined;
  #slot = 0;
  #spare: QuadSpan | undefined;
  #floats = new Float32Array(256 * QUAD_WORDS);
  #words = new Uint32Array(this.#floats.buffer);
  readonly #part = identity();
  readonly #toTexel = identity();
  readonly #box = emptyRect();
  readonly #bounds = emptyRect();

  constructor(sheets: GpuSheets) {
    this.#sheets = sheets;
  }

  /** The vertices, and room for more. */
  get words(): Uint32Array {
    return this.#words;
  }

  /** Colours the quads that are added next. */
  setColor(opacity: number, coloring?: Coloring): void {
    const tint = coloring?.tint;
    const alpha = Math.round(opacity * (tint?.[3] ?? 1) * 255);
    this.#color = ((tint ? packColor(tint) : WHITE) & 0xffffff) | (alpha << 24);
    this.#flash = coloring?.flash ? packColor(coloring.flash) : 0;
    this.#tinted = tint ? 0x10000 : 0;
  }

  /** With `recycle`, nobody has kept its spans, so the first is used again and makes no garbage. */
  clear(recycle?: boolean): void {
    this.count = 0;
    if (recycle) this.#spare ??= this.spans[0];
    empty(this.spans);
    this.needs = 0;
    this.#image = this.#slice = this.#sheet = undefined;
  }

  /** Adds a picture: one quad, or one for each slice of its image that it spans. */
  addPicture(source: TileSource, transform: Affine): void {
    const right = source.x + source.width;
    const bottom = source.y + source.height;
    const side = this.#sheets.sliceSide;
    const bounds = this.#bounds;
    const inFirst = right <= side && bottom <= side;
    if (inFirst && source.image !== this.#image) {
      this.#slice = this.#sheets.sliceAt(source.image, 0, 0);
      this.#image = source.image;
    }
    if (this.snap && transform.b === 0 && transform.c === 0 && inFirst)
      return this.#addUpright(source, transform);
    for (let y = source.y; y < bottom; y += bounds.height) {
      bounds.height = Math.min(bottom - y, side - (y % side));
      for (let x = source.x; x < right; x += bounds.width) {
        bounds.width = Math.min(right - x, side - (x % side));
        const part = translate(transform, x - source.x, y - source.y, this.#part);
        if (!this.#cut(part, bounds)) continue;
        const { sheet, shiftX, shiftY } = inFirst ? this.#slice! : this.#sheets.sliceAt(source.image, x, y);
        bounds.x = x + shiftX;
        bounds.y = y + shiftY;
        this.addBox(sheet, bounds, part, this.#box, !isAxisAligned(part));
      }
    }
  }

  /** Adds a rectangle of a sheet. */
  addRect(sheet: GpuSheet, bounds: Rect, transform: Affine): void {
    if (this.#cut(transform, bounds))
      this.addBox(sheet, bounds, transform, this.#box, !isAxisAligned(transform));
  }

  /** Adds an upright box that shows `bounds` of a sheet, placed by `transform`. With `turned`, the rest of it is blank. */
  addBox(sheet: GpuSheet, bounds: Rect, transform: Affine, box: Rect, turned: boolean): void {
    const { a, b, c, d, e, f } = invert(transform, this.#toTexel);
    let at = this.#reserve(sheet, bounds, turned);
    const floats = this.#floats;
    // A call for each corner would not be inlined here, and its numbers would be garbage.
    for (let corner = 0; corner < 4; corner++, at += VERTEX_WORDS) {
      const x = corner & 1 ? box.x + box.width : box.x;
      const y = corner & 2 ? box.y + box.height : box.y;
      floats[at] = x;
      floats[at + 1] = y;
      floats[at + 2] = a * (x - TIE_BIAS) + c * (y - TIE_BIAS) + e + bounds.x;
      floats[at + 3] = b * (x - TIE_BIAS) + d * (y - TIE_BIAS) + f + bounds.y;
    }
  }

  /** Adds a four-sided shape of plain colour, whose corners come in the order of a Z. */
  addShape(corners: readonly [Point, Point, Point, Point]): void {
    const at = this.#reserve(this.#sheets.white(), ONE_TEXEL, false);
    corners.forEach(({ x, y }, corner) => putCorner(this.#floats, at, corner, x, y, 0, 0));
  }

  /** What `addPicture` comes to for nearly every sprite: hard pixels, not turned, from an image's first slice. */
  #addUpright(source: TileSource, { a, d, e, f }: Affine): void {
    const { clip } = this;
    const { width, height } = source;
    const x = e + Math.min(0, a * width);
    const y = f + Math.min(0, d * height);
    const left = Math.max(toPixel(x), clip.x);
    const top = Math.max(toPixel(y), clip.y);
    const right = Math.min(toPixel(x + Math.abs(a * width)), clip.x + clip.width);
    const bottom = Math.min(toPixel(y + Math.abs(d * height)), clip.y + clip.height);
    if (!(left < right && top < bottom)) return;
    const { sheet, shiftX, shiftY } = this.#slice!;
    const bounds = this.#bounds;
    bounds.x = source.x + shiftX;
    bounds.y = source.y + shiftY;
    bounds.width = width;
    bounds.height = height;
    const u0 = (left - TIE_BIAS - e) / a + bounds.x;
    const v0 = (top - TIE_BIAS - f) / d + bounds.y;
    const u1 = (right - TIE_BIAS - e) / a + bounds.x;
    const v1 = (bottom - TIE_BIAS - f) / d + bounds.y;
    const at = this.#reserve(sheet, bounds, false);
    const floats = this.#floats;
    putCorner(floats, at, 0, left, top, u0, v0);
    putCorner(floats, at, 1, right, top, u1, v0);
    putCorner(floats, at, 2, left, bottom, u0, v1);
    putCorner(floats, at, 3, right, bottom, u1, v1);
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

  /** Adds a quad with all but its corners, and returns where its words start. */
  #reserve(sheet: GpuSheet, bounds: Rect, turned: boolean): number {
    const at = this.count++ * QUAD_WORDS;
    if (at === this.#words.length) this.#grow();
    if (sheet !== this.#sheet) this.#use(sheet);
    this.spans[this.spans.length - 1]!.count++;
    if (turned) this.needs |= NEEDS.turned;
    if (this.#tinted !== 0 || this.#flash !== 0) this.needs |= NEEDS.colored;
    const words = this.#words;
    const from = bounds.x | (bounds.y << 16);
    const to = (bounds.x + bounds.width) | ((bounds.y + bounds.height) << 16);
    const color = this.#color;
    const flash = this.#flash;
    const flags = this.shift | (turned ? 0x100 : 0) | this.#tinted | (this.#slot << 24);
    for (let vertex = at; vertex < at + QUAD_WORDS; vertex += VERTEX_WORDS) {
      words[vertex + 4] = from;
      words[vertex + 5] = to;
      words[vertex + 6] = color;
      words[vertex + 7] = flash;
      words[vertex + 8] = flags;
    }
    return at;
  }

  #grow(): void {
    const words = new Uint32Array(this.#words.length * 2);
    words.set(this.#words);
    this.#words = words;
    this.#floats = new Float32Array(words.buffer);
  }

  /** Finds a sheet its slot in the last span, or in a new one. */
  #use(sheet: GpuSheet): void {
    let span = this.spans.at(-1);
    let slot = span ? span.sheets.indexOf(sheet) : -1;
    if (slot < 0) {
      if (!span || span.sheets.length === ART_SAMPLERS.length) {
        this.spans.push((span = this.#spare ?? { sheets: [], count: 0 }));
        this.#spare = undefined;
        empty(span.sheets);
        span.count = 0;
      }
      slot = span.sheets.push(sheet) - 1;
      if (slot > 0)
        this.needs |= slot >= 4 ? NEEDS.eightSheets : slot >= 2 ? NEEDS.fourSheets : NEEDS.twoSheets;
    }
    this.#sheet = sheet;
    this.#slot = slot;
  }
}

function putCorner(
  floats: Float32Array,
  quad: number,
  corner: number,
  x: number,
  y: number,
  u: number,
  v: number,
): void {
  const at = quad + corner * VERTEX_WORDS;
  floats[at] = x;
  floats[at + 1] = y;
  floats[at + 2] = u;
  floats[at + 3] = v;
}

const ONE_TEXEL: Rect = { x: 0, y: 0, width: 1, height: 1 };

/** The indices that draw so many quads. */
export function quadIndices(quads: number): Uint32Array {
  const corners = [0, 1, 2, 2, 1, 3];
  const indices = new Uint32Array(quads * 6);
  for (let i = 0; i < indices.length; i++) indices[i] = Math.floor(i / 6) * 4 + corners[i % 6]!;
  return indices;
}
