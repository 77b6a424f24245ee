import { identity, invert, multiply, translate } from "../../grid/affine.ts";
import type { Painter } from "../painter.ts";
import type { Shade, Shading } from "../shade.ts";
import type { Context2D } from "../surface.ts";
import type { TargetShade } from "./gpu.ts";
import type { QuadDevice } from "./quad-device.ts";
import type { GpuSheet } from "./sheets.ts";

const shadings = new WeakMap<QuadDevice, Shading>();

/** A painter's way to apply a shade. That of a GPU is made here, so that a page with no light does not carry it. */
export function shadingOf(painter: Painter): Shading {
  if (painter.shading) return painter.shading;
  const { device } = painter as Painter & { device: QuadDevice };
  if (!shadings.has(device)) shadings.set(device, new GpuShading(device));
  return shadings.get(device)!;
}

class GpuShading implements Shading {
  readonly #device: QuadDevice;
  readonly #uploads = new WeakMap<Shade, { sheet: GpuSheet; context: Context2D; version: number }>();
  readonly #matrix = identity();
  readonly #inUse = { fromCanvas: identity(), fromClip: new Float32Array(9) } as {
    -readonly [K in keyof TargetShade]: TargetShade[K];
  };

  constructor(device: QuadDevice) {
    this.#device = device;
  }

  multiply(shade: Shade): void {
    this.#paint(shade, "multiply");
  }

  cover(shade: Shade): void {
    this.#paint(shade, "normal");
  }

  begin(shade: Shade): void {
    const { target } = this.#device;
    const inUse = this.#inUse;
    const { width, height } = (inUse.sheet = this.#sheetOf(shade));
    const matrix = this.#matrix;
    inUse.smooth = shade.smooth;
    matrix.a = width;
    matrix.d = height;
    matrix.b = matrix.c = matrix.e = matrix.f = 0;
    const fromCanvas = invert(multiply(shade.toCanvas, matrix, matrix), inUse.fromCanvas);
    matrix.a = matrix.e = target.width / 2;
    matrix.d = -(matrix.f = target.height / 2);
    matrix.b = matrix.c = 0;
    const { a, b, c, d, e, f } = multiply(fromCanvas, matrix, matrix);
    const { fromClip } = inUse;
    fromClip[0] = a;
    fromClip[1] = b;
    fromClip[3] = c;
    fromClip[4] = d;
    fromClip[6] = e;
    fromClip[7] = f;
    target.shade = inUse;
  }

  end(): void {
    this.#device.target.shade = undefined;
  }

  #paint(shade: Shade, mode: "multiply" | "normal"): void {
    const { target, batch } = this.#device;
    const sheet = this.#sheetOf(shade);
    const { part, toCanvas, smooth } = shade;
    target.setBlend(mode, false, mode === "multiply");
    batch.begin(1, undefined, smooth);
    batch.quads.addRect(sheet, part, translate(toCanvas, part.x, part.y, this.#matrix));
    batch.flush();
  }

  #sheetOf(shade: Shade): GpuSheet {
    const { sheets, cache } = this.#device;
    const { context, version } = shade;
    let upload = this.#uploads.get(shade);
    if (!upload?.sheet.alive || upload.context !== context) {
      if (upload) cache.drop(upload.sheet);
      this.#uploads.set(shade, (upload = { sheet: sheets.fromCanvas(context.canvas), context, version }));
    }
    if (upload.version !== version) upload.sheet.texture.put(context.canvas, 0, 0);
    upload.version = version;
    upload.sheet.usedAt = cache.now;
    return upload.sheet;
  }
}
