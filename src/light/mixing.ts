import type { Rgba } from "../core/color.ts";
import { identity } from "../grid/affine.ts";
import { emptyRect } from "../grid/rect.ts";
import type { Shade } from "../render/shade.ts";
import type { Context2D, CreateSurface } from "../render/surface.ts";
import type { FogMasks } from "./fog-masks.ts";
import { FULL } from "./light-sum.ts";

/** What a shade holds. The light times the fog is all of it. The veil is black over unseen cells, and clear elsewhere. */
export type Mixture = "all" | "light" | "fog" | "veil";

/** Turns sums of light into bytes. One that is too bright is dimmed as a whole, so that many orange lights stay orange. */
export function toGlow(sums: Int32Array, glow: Uint8Array): void {
  for (let from = 0, to = 0; from < sums.length; from += 3, to += 4) {
    const red = sums[from]!;
    const green = sums[from + 1]!;
    const blue = sums[from + 2]!;
    const most = Math.max(red, green, blue);
    if (most <= FULL) {
      glow[to] = red >> 8;
      glow[to + 1] = green >> 8;
      glow[to + 2] = blue >> 8;
    } else {
      glow[to] = (red / most) * 255;
      glow[to + 1] = (green / most) * 255;
      glow[to + 2] = (blue / most) * 255;
    }
  }
}

/** Works out the pixels of a shade. Light fills what the ambient leaves dark. */
export function mix(
  mixture: Mixture,
  glow: Uint8Array,
  sources: Int32Array | undefined,
  masks: FogMasks | undefined,
  ambient: Rgba,
  remembered: Rgba,
  pixels: Uint8ClampedArray,
): void {
  const size = pixels.length / 4;
  if (mixture === "veil") {
    const { known } = masks!;
    pixels.fill(0);
    for (let at = 0; at < size; at++) pixels[4 * at + 3] = 255 - known[at]!;
    return;
  }
  for (let channel = 0; channel < 3; channel++) {
    for (let value = 0; value < 256; value++)
      LIT[256 * channel + value] = 255 * ambient[channel]! + value * (1 - ambient[channel]!);
  }
  for (let at = 0; at < size; at++) {
    const from = 4 * (sources ? sources[at]! : at);
    pixels[4 * at] = LIT[glow[from]!]!;
    pixels[4 * at + 1] = LIT[256 + glow[from + 1]!]!;
    pixels[4 * at + 2] = LIT[512 + glow[from + 2]!]!;
  }
  if (!masks) return;
  const { seen, visible } = masks;
  for (let at = 0; at < size; at++) {
    if (visible[at] === 255 && seen[at] === 255 && mixture !== "fog") continue;
    const inSight = visible[at]! / 255;
    const known = seen[at]! / 255;
    for (let channel = 0; channel < 3; channel++) {
      const memory = remembered[channel]! * (1 - inSight);
      const both = 255 * memory + pixels[4 * at + channel]! * inSight;
      const fog = memory + inSight;
      pixels[4 * at + channel] =
        mixture === "all" ? both * known : mixture === "fog" ? 255 * fog * known : fog > 0 ? both / fog : 255;
    }
  }
}

/** For each channel and each value of the glow, what that comes to over the ambient. */
const LIT = new Uint8ClampedArray(3 * 256);

/** A shade on a canvas of its own. */
export class ShadePicture implements Shade {
  context!: Context2D;
  version = -1;
  readonly toCanvas = identity();
  smooth = true;
  readonly part = emptyRect();
  createSurface: CreateSurface | undefined;
  #image!: ImageData;

  /** Its pixels, to be written. They are opaque already. */
  open(width: number, height: number, createSurface: CreateSurface): Uint8ClampedArray {
    if (
      createSurface !== this.createSurface ||
      width !== this.#image.width ||
      height !== this.#image.height
    ) {
      this.createSurface = createSurface;
      this.context = createSurface(width, height, true);
      this.#image = this.context.createImageData(width, height);
      this.#image.data.fill(255);
    }
    return this.#image.data;
  }

  close(version: number): void {
    this.context.putImageData(this.#image, 0, 0);
    this.version = version;
  }

  /** The colour of one of its pixels, or of the nearest, as `0xrrggbb`. */
  colorAt(x: number, y: number): number {
    const { width, height, data } = this.#image;
    const at =
      4 *
      (Math.max(0, Math.min(height - 1, Math.floor(y))) * width +
        Math.max(0, Math.min(width - 1, Math.floor(x))));
    return (data[at]! << 16) | (data[at + 1]! << 8) | data[at + 2]!;
  }
}
