// `CellAtlas` gives each gid in view a slot. `IdPage` holds the slots of 128x128 cells in a plain RGBA texture, two
// layers to a texel, and the shader fetches one texel of art a layer. A back end supplies only a `GridDrawer`. A map
// with more distinct tiles than the atlas holds falls back to meshes. A tinted layer is drawn alone, with each cell's
// tint in its spare texel.

import { CHUNK_SIZE } from "../../core/chunk-pool.ts";
import type { Point, Rect } from "../../core/geometry.ts";
import { type Affine, identity, translate } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import { empty } from "../lists.ts";
import type { Run } from "../painter.ts";
import { forEachPane, PerRun, revisionOf } from "../panes.ts";
import { isAxisAligned, TIE_BIAS, toPixel } from "../pixel-snap.ts";
import { placeKey } from "../place-key.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import type { ArtTable } from "../tile-art.ts";
import { CellAtlas } from "./cell-atlas.ts";
import type { GridDevice } from "./grid-device.ts";
import { gridVariant } from "./grid-shader.ts";
import { GridStyle } from "./grid-style.ts";
import { IdPage, type IdPages, PAGE_CELLS, PAGE_CHUNKS } from "./id-page.ts";

/** Draws a run of grid-aligned layers in one pass, at a cost set by the pixels on screen and not by the cells. */
export class GridPass {
  /** The pages of the current run that have something to show. */
  protected readonly inView: IdPage[] = [];
  protected chunksInView = 0;
  protected readonly style = new GridStyle();
  /**
   * The view, in whole pixels of the map. The GPU gets positions from its corner, so that 32-bit floats are exact
   * on a map of any size.
   */
  protected readonly view = emptyRect();
  readonly #device: GridDevice;
  readonly #state: DrawState;
  readonly #atlases = new WeakMap<ArtTable, CellAtlas>();
  readonly #pages = new PerRun((): IdPages => new Map());
  /** What `#updatePage` works on. A closure over these would be garbage in every frame. */
  readonly #job: { run: Run; atlas?: CellAtlas | undefined; pages?: IdPages | undefined } = { run: [] };
  readonly #matrix = identity();
  readonly #area = emptyRect();
  readonly #toPage = { x: 0, y: 0 };

  constructor(device: GridDevice, state: DrawState) {
    this.#device = device;
    this.#state = state;
  }

  /** Draws a run, or returns false, having drawn nothing, if the map shows more distinct tiles than an atlas holds. */
  draw(run: Run): boolean {
    const { scene, smoothing, visible, stats } = this.#state;
    const { view } = this;
    this.style.take(run, smoothing);
    this.chunksInView = 0;
    let atlas = this.#atlases.get(scene.art);
    if (!atlas) {
      // The GPU compiles while the first pages are filled.
      if (run[0]!.blendMode === "normal") this.#device.grids.warm?.(gridVariant(scene.map, this.style, 0));
      this.#atlases.set(scene.art, (atlas = new CellAtlas(this.#device, scene.art)));
    }
    if (!atlas.overflowed) this.#updatePages(run, atlas);
    if (!atlas.overflowed && this.inView.length > 0) {
      view.x = Math.floor(visible.x);
      view.y = Math.floor(visible.y);
      view.width = Math.ceil(visible.x + visible.width) - view.x;
      view.height = Math.ceil(visible.y + visible.height) - view.y;
      this.show(run, atlas.paint(this.#state), atlas);
      stats.chunks += this.chunksInView;
    }
    empty(this.inView);
    return !atlas.overflowed;
  }

  /** Puts the pages in view on the target. */
  protected show(run: Run, sheet: GpuSheet, _atlas: CellAtlas): void {
    const { target, grids } = this.#device;
    const { toCanvas, canvas } = this.#state;
    target.setBlend(run[0]!.blendMode, run[0]!.opacity < 1);
    target.captureBackdrop(canvas);
    this.prepare(sheet, toCanvas);
    for (const { ids, x, y } of this.inView) grids.draw(ids!, this.areaOf(x, y), this.toPage(x, y));
  }

  /**
   * The part of a page that is in view, from the corner of `view`. Level edges move to between the canvas's pixels,
   * since a GPU gives a pixel that is centred on one to either side.
   */
  protected areaOf(x: number, y: number): Rect {
    const { scene, toCanvas } = this.#state;
    const { a, b, c, d, e, f } = toCanvas;
    const { view } = this;
    const width = scene.map.tileWidth * PAGE_CELLS;
    const height = scene.map.tileHeight * PAGE_CELLS;
    let left = Math.max(x * width, view.x);
    let top = Math.max(y * height, view.y);
    let right = Math.min((x + 1) * width, view.x + view.width);
    let bottom = Math.min((y + 1) * height, view.y + view.height);
    if (isAxisAligned(toCanvas)) {
      const across = a + b;
      const down = c + d;
      const shiftX = b === 0 ? e : f;
      const shiftY = b === 0 ? f : e;
      left = (toPixel(left * across + shiftX) - shiftX) / across;
      top = (toPixel(top * down + shiftY) - shiftY) / down;
      right = (toPixel(right * across + shiftX) - shiftX) / across;
      bottom = (toPixel(bottom * down + shiftY) - shiftY) / down;
    }
    const area = this.#area;
    area.x = left - view.x;
    area.y = top - view.y;
    area.width = right - left;
    area.height = bottom - top;
    return area;
  }

  /** Readies the shader. `toTarget` leads from the map's pixels. */
  protected prepare(sheet: GpuSheet, toTarget: Affine): void {
    const { target, grids } = this.#device;
    const variant = gridVariant(this.#state.scene.map, this.style, target.shaderBlend);
    grids.prepare(variant, this.style, sheet, translate(toTarget, this.view.x, this.view.y, this.#matrix));
  }

  /** From the corner of `view` to the pixels of a page. */
  protected toPage(x: number, y: number): Point {
    const { scene, fromCanvas } = this.#state;
    const out = this.#toPage;
    out.x = this.view.x - x * PAGE_CELLS * scene.map.tileWidth - (fromCanvas.a + fromCanvas.c) * TIE_BIAS;
    out.y = this.view.y - y * PAGE_CELLS * scene.map.tileHeight - (fromCanvas.b + fromCanvas.d) * TIE_BIAS;
    return out;
  }

  #updatePages(run: Run, atlas: CellAtlas): void {
    const { scene } = this.#state;
    const job = this.#job;
    job.run = run;
    job.atlas = atlas;
    job.pages = this.#pages.get(atlas, run);
    forEachPane(
      this.#state,
      run,
      scene.map.tileWidth * PAGE_CELLS,
      scene.map.tileHeight * PAGE_CELLS,
      this.#updatePage,
    );
    job.atlas = job.pages = undefined;
  }

  readonly #updatePage = (x: number, y: number): void => {
    const { run, atlas, pages } = this.#job;
    const { scene, visible } = this.#state;
    const chunkWidth = scene.map.tileWidth * CHUNK_SIZE;
    const chunkHeight = scene.map.tileHeight * CHUNK_SIZE;
    const page = pages!.get(placeKey(x, y)) ?? IdPage.addTo(pages!, this.#device, x, y, run.length);
    page.usedAt = this.#device.cache.now;
    const left = Math.max(0, Math.floor(visible.x / chunkWidth) - x * PAGE_CHUNKS);
    const top = Math.max(0, Math.floor(visible.y / chunkHeight) - y * PAGE_CHUNKS);
    const right = Math.min(
      PAGE_CHUNKS,
      Math.ceil((visible.x + visible.width) / chunkWidth) - x * PAGE_CHUNKS,
    );
    const bottom = Math.min(
      PAGE_CHUNKS,
      Math.ceil((visible.y + visible.height) / chunkHeight) - y * PAGE_CHUNKS,
    );
    page.update(run, atlas!, revisionOf(run), left, top, right, bottom);
    if (!page.ids) return;
    this.inView.push(page);
    this.chunksInView += (right - left) * (bottom - top);
  };
}
