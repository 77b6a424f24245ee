import { CanvasSource, type WebGLRenderer } from "pixi.js";
import type { Rect } from "../../core/geometry.ts";
import type { SheetTexture } from "../quads/sheets.ts";
import type { DrawStats } from "../renderer.ts";
import type { Context2D } from "../surface.ts";

/** Sending a part takes about as long as this many more pixels would. */
const PART_COST = 4096;

/** The texture of a sheet. Pixi uploads it from a canvas, and so can do that again after a lost context. */
export class PixiTexture implements SheetTexture {
  readonly source: CanvasSource;
  /** What it shows. Tell `touch` of any change. */
  readonly context: Context2D;
  readonly #retire: (texture: PixiTexture) => void;
  readonly #stats: DrawStats;
  /** The boxes that have changed, unless all of it is to be sent. */
  #parts: Rect[] | undefined;
  #partsCost = 0;
  #counted = false;
  /** Whether several renderers draw it. */
  #shared = false;
  #renderer: WebGLRenderer | undefined;

  /** `retire` gets it once it is deleted, since a mesh of the last frame may still refer to it. */
  constructor(context: Context2D, stats: DrawStats, retire: (texture: PixiTexture) => void) {
    this.context = context;
    this.#stats = stats;
    this.#retire = retire;
    this.source = new CanvasSource({
      resource: context.canvas,
      resolution: 1,
      scaleMode: "nearest",
      autoGenerateMipmaps: false,
    });
  }

  put(canvas: HTMLCanvasElement, x: number, y: number): void {
    const { width, height } = canvas;
    this.context.clearRect(x, y, width, height);
    this.context.drawImage(canvas, x, y);
    this.touch({ x, y, width, height });
  }

  /** Notes that a box of the canvas has changed. */
  touch(box: Rect): void {
    if (!this.#counted) this.#stats.uploads++;
    this.#counted = true;
    this.#parts?.push(box);
    this.#partsCost += box.width * box.height + PART_COST;
    if (this.#shared || this.#partsCost > this.source.width * this.source.height) this.#parts = undefined;
  }

  /** Readies it for drawing. */
  use(smooth: boolean): void {
    const { source } = this;
    const scaleMode = smooth ? "linear" : "nearest";
    if (source.scaleMode !== scaleMode) {
      source.scaleMode = scaleMode;
      source.style.update();
    }
    this.#counted = false;
    if (!this.#parts) this.#sendWhole();
  }

  /** Sends the parts that have changed. Pixi itself would send the whole canvas for each frame of an animation. */
  sendParts(renderer: WebGLRenderer): void {
    const { gl, texture: textures } = renderer;
    const { source } = this;
    // Another renderer has missed the parts that went to the first.
    if (!this.#shared && renderer !== (this.#renderer ??= renderer)) {
      this.#shared = true;
      this.#sendWhole();
    }
    if (!this.#parts?.length) return;
    // So that binding it makes its unit the active one.
    textures.unbind(source);
    textures.bind(source, 0);
    const premultiplies = gl.getParameter(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL) as boolean;
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    for (const { x, y, width, height } of this.#parts.splice(0))
      gl.texSubImage2D(
        gl.TEXTURE_2D,
        0,
        x,
        y,
        gl.RGBA,
        gl.UNSIGNED_BYTE,
        this.context.getImageData(x, y, width, height),
      );
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, premultiplies);
    this.#partsCost = 0;
  }

  delete(): void {
    this.#retire(this);
  }

  destroy(): void {
    this.source.destroy();
  }

  #sendWhole(): void {
    this.source.update();
    this.#parts = [];
    this.#partsCost = 0;
  }
}
