// The picture is a texture that wraps round. A run whose draws can seldom be mended, as in a zoom or a split screen, is
// drawn directly.

import { CHUNK_CELLS } from "../../core/chunk-pool.ts";
import { identity, translate } from "../../grid/affine.ts";
import { emptyRect } from "../../grid/rect.ts";
import type { DrawState } from "../draw-state.ts";
import type { CellAtlas } from "../grid-pass/cell-atlas.ts";
import type { IdTexture } from "../grid-pass/grid-device.ts";
import { GridPass } from "../grid-pass/grid-pass.ts";
import { GridStyle } from "../grid-pass/grid-style.ts";
import { PAGE_CELLS } from "../grid-pass/id-page.ts";
import type { Run } from "../painter.ts";
import { PerRun, revisionOf } from "../panes.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import { RunEdits } from "../run-edits.ts";
import type { Device } from "./device.ts";
import { type AnimatedCells, DirtyBoxes } from "./dirty-boxes.ts";

/** A draw that could be mended earns 1, and one that could not loses 2, within this of 0. */
const MOST_CREDIT = 4;

/** A run as it was last drawn. */
class Reel {
  /** Its picture. The canvas lies on it at an offset and wraps round its edges, so a pan moves no pixels. */
  sheet: GpuSheet | undefined;
  /** Whether the last draw went through the sheet. */
  filled = false;
  /** The sheet is used while this is above 0, so a single picture, a zoom or a split screen never pays for it. */
  credit = 0;
  readonly toCanvas = identity();
  readonly canvas = emptyRect();
  readonly offset = { x: 0, y: 0 };
  readonly style = new GridStyle();
  readonly edits = new RunEdits();
  readonly animated: AnimatedCells = new WeakMap();
  revision = -1;
  turns = 0;
}

/** A grid pass that keeps each run's picture, and draws only what has scrolled in, been edited or is animated. */
export class ScrollingPass extends GridPass {
  readonly #device: Device;
  readonly #state: DrawState;
  readonly #reels = new PerRun(() => new Reel());
  readonly #dirty: DirtyBoxes;
  readonly #matrix = identity();
  /** For each page that the view touches, in rows, how many boxes there are up to its last. */
  readonly #ends: number[] = [];
  /** What `#mend` works on. A closure over these would be garbage in every frame. */
  #reel: Reel | undefined;
  #atlasSheet: GpuSheet | undefined;

  constructor(device: Device, state: DrawState) {
    super(device, state);
    this.#device = device;
    this.#state = state;
    this.#dirty = new DirtyBoxes(state, this.view);
  }

  protected override show(run: Run, sheet: GpuSheet, atlas: CellAtlas): void {
    if (!this.#isWorthKeeping(run)) return super.show(run, sheet, atlas);
    const { target, grids } = this.#device;
    const { view } = this;
    const reel = this.#reels.get(atlas, run);
    const mendable = this.#findChanges(reel, run, atlas);
    const kept = reel.sheet;
    const whole = !(mendable && reel.filled && kept?.alive);
    reel.credit = Math.max(-MOST_CREDIT, Math.min(MOST_CREDIT, reel.credit + (mendable ? 1 : -2)));
    reel.filled = reel.credit > 0 && this.#findSheet(reel);
    if (!reel.filled) return super.show(run, sheet, atlas);

    if (whole || reel.sheet !== kept) {
      this.#dirty.clear();
      this.#dirty.add(0, 0, view.width, view.height);
    }
    const { offset } = reel;
    const { width, height } = reel.sheet!;
    offset.x = ((offset.x % width) + width) % width;
    offset.y = ((offset.y % height) + height) % height;
    if (this.#dirty.count > 0) {
      this.#reel = reel;
      this.#atlasSheet = sheet;
      target.intoSheet(reel.sheet!, this.#mend);
      this.#reel = this.#atlasSheet = undefined;
    }
    target.setBlend("normal", false);
    grids.copy(reel.sheet!, offset);
  }

  /** Whether copying a canvasful would take less than drawing the pages in view. */
  #isWorthKeeping(run: Run): boolean {
    const { toCanvas, scene, canvas } = this.#state;
    const { a, b, c, d } = toCanvas;
    if (b !== 0 || c !== 0 || a <= 0 || d <= 0 || run.length === 1 || this.#device.target.shade) return false;
    const chunkArea = scene.map.tileWidth * a * scene.map.tileHeight * d * CHUNK_CELLS;
    // Cells under a pixel across put too many pages in view to go through.
    return (
      chunkArea >= CHUNK_CELLS &&
      this.chunksInView * chunkArea * run.length >= 2 * canvas.width * canvas.height
    );
  }

  /** Notes how a run is drawn now. Returns whether `#dirty` holds all that differs from last time, and is little. */
  #findChanges(reel: Reel, run: Run, { turns }: CellAtlas): boolean {
    const { toCanvas, canvas, smoothing } = this.#state;
    const { toCanvas: last } = reel;
    const { a, d, e, f } = toCanvas;
    const dirty = this.#dirty;
    const across = Math.round(e - last.e);
    const down = Math.round(f - last.f);
    let mendable =
      a === last.a &&
      d === last.d &&
      Math.abs(e - last.e - across) + Math.abs(f - last.f - down) < 1e-5 &&
      canvas.width === reel.canvas.width &&
      canvas.height === reel.canvas.height &&
      this.style.equals(reel.style);
    if (mendable) {
      // By whole pixels, so that a creep too slow to notice adds up.
      last.e += across;
      last.f += down;
      reel.offset.x -= across;
      reel.offset.y -= down;
    } else {
      translate(toCanvas, 0, 0, last);
      reel.canvas.width = canvas.width;
      reel.canvas.height = canvas.height;
      reel.style.take(run, smoothing);
    }

    dirty.clear();
    dirty.addStrips(across, down);
    if (reel.revision !== revisionOf(run)) {
      const edits = reel.edits.take(run);
      mendable &&= edits !== undefined;
      for (const regions of edits ?? []) dirty.addCells(regions);
    }
    if (mendable && reel.turns !== turns) dirty.addAnimated(run, reel.animated);
    reel.revision = revisionOf(run);
    reel.turns = turns;
    return mendable && !dirty.excessive;
  }

  /** Gives a reel a sheet of the right size, and says whether there was room for one. */
  #findSheet(reel: Reel): boolean {
    const { cache, sheets } = this.#device;
    const { canvas, scale } = this.#state;
    // Boxes stick out of the canvas by up to a pixel of the map, and must not wrap round into it.
    const margin = Math.ceil((scale + 1) / 16) * 16;
    const width = canvas.width + margin;
    const height = canvas.height + margin;
    if (!reel.sheet?.alive || reel.sheet.width !== width || reel.sheet.height !== height) {
      if (reel.sheet) cache.drop(reel.sheet);
      if (Math.max(width, height) > sheets.sliceSide || !cache.makeRoom(width * height * 4)) return false;
      reel.sheet = sheets.create(width, height);
    }
    reel.sheet.usedAt = cache.now;
    return true;
  }

  /** Draws the dirty boxes into the sheet, once for each way in which the canvas wraps round it. */
  readonly #mend = (): void => {
    const { grids, target } = this.#device;
    const { scene, toCanvas, canvas } = this.#state;
    const { view } = this;
    const { offset } = this.#reel!;
    const width = scene.map.tileWidth * PAGE_CELLS;
    const height = scene.map.tileHeight * PAGE_CELLS;
    // As integers, which are handed on with no garbage.
    const left = Math.floor(view.x / width) | 0;
    const top = Math.floor(view.y / height) | 0;
    const columns = (Math.ceil((view.x + view.width) / width) | 0) - left;
    const pages = columns * ((Math.ceil((view.y + view.height) / height) | 0) - top);
    const ends = this.#ends;
    for (let page = 0; page < pages; page++) {
      const area = this.areaOf(left + (page % columns), top + Math.floor(page / columns));
      ends[page] = this.#dirty.cut(area, page > 0 ? ends[page - 1]! : 0);
    }
    grids.sendBoxes(this.#dirty.corners, ends[pages - 1]!);

    for (let y = offset.y; y > -canvas.height; y -= target.height) {
      for (let x = offset.x; x > -canvas.width; x -= target.width) {
        const toSheet = translate(toCanvas, 0, 0, this.#matrix);
        toSheet.e += x;
        toSheet.f += y;
        this.prepare(this.#atlasSheet!, toSheet);
        for (let page = 0, first = 0; page < pages; first = ends[page++]!) {
          const pageX = left + (page % columns);
          const pageY = top + Math.floor(page / columns);
          if (ends[page]! > first)
            grids.drawBoxes(this.#idsAt(pageX, pageY), this.toPage(pageX, pageY), first, ends[page]! - first);
        }
      }
    }
  };

  /** Where there is no page, what the sheet held before must still be wiped. */
  #idsAt(x: number, y: number): IdTexture {
    for (let index = 0; index < this.inView.length; index++) {
      const page = this.inView[index]!;
      if (page.x === x && page.y === y) return page.ids!;
    }
    return this.#device.grids.blankIds();
  }
}
