import type { DrawState } from "../draw-state.ts";
import { Overview } from "../overview/overview.ts";
import type { OverviewPage } from "../overview/page.ts";
import type { Run } from "../painter.ts";
import type { QuadDevice } from "./quad-device.ts";
import type { GpuSheet } from "./sheets.ts";

/** Draws the overviews of distant runs. */
export class OverviewPass {
  readonly #device: QuadDevice;
  readonly #overview: Overview;
  readonly #uploads = new WeakMap<OverviewPage, { sheet: GpuSheet; version: number }>();

  constructor(device: QuadDevice, state: DrawState) {
    this.#device = device;
    this.#overview = new Overview(state, device.cache, device.createSurface);
  }

  draw(run: Run): void {
    const { batch, target } = this.#device;
    const { opacity, coloring, blendMode } = run[0]!;
    target.setBlend(blendMode, opacity < 1);
    batch.begin(opacity, coloring, true);
    for (const { page, part, transform } of this.#overview.place(run)) {
      batch.quads.addRect(this.#sheetOf(page), part, transform);
      // Together they would need a shader that chooses among textures for every pixel.
      batch.flush();
    }
  }

  #sheetOf(page: OverviewPage): GpuSheet {
    const { sheets, cache } = this.#device;
    const { version, context } = page;
    let upload = this.#uploads.get(page);
    if (!upload?.sheet.alive)
      this.#uploads.set(page, (upload = { sheet: sheets.fromCanvas(context.canvas), version }));
    if (upload.version !== version) upload.sheet.texture.put(context.canvas, 0, 0);
    upload.version = version;
    upload.sheet.usedAt = cache.now;
    return upload.sheet;
  }
}
