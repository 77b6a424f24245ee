import { checkKeys } from "../core/errors.ts";
import type { DrawState } from "../render/draw-state.ts";
import { paintLabel } from "../render/label.ts";
import type { Overlaid, Overlay, OverlayPen } from "../render/overlay.ts";
import { paintChunks, paintGrid } from "./cells.ts";
import { FONT_SIZE, paintObjects } from "./objects.ts";

/** What a {@link DebugOverlay} shows. If any is true it shows just those, and otherwise all that are not false. */
export type DebugOverlayOptions = Partial<Pick<DebugOverlay, "grid" | "chunks" | "objects" | "counters">>;

/**
 * Shows how a map is made and what drawing it costs, on any back end. Its fields can be switched at any time.
 *
 * @example renderer.draw(map, camera, { overlays: [new DebugOverlay({ grid: true })] });
 */
export class DebugOverlay implements Overlay {
  /** Whether it is drawn at all. */
  visible = true;
  /**
   * The outline of each cell, on the map's own level. It is left out when cells are too small to tell apart.
   * That is when they are under 4 pixels.
   */
  grid: boolean;
  /**
   * The outline of each 16x16 chunk that holds tiles, at its layer's elevation.
   * Each height has its own colour.
   */
  chunks: boolean;
  /**
   * The outline and the name or class of each object, at its height, with a line down to the map's level.
   * Names are left out when more than 200 objects are in view.
   */
  objects: boolean;
  /** The draw calls, chunks and uploads of the draw that it is part of. */
  counters: boolean;

  constructor(options: DebugOverlayOptions = {}) {
    checkKeys("DebugOverlay", options, ["grid", "chunks", "objects", "counters"]);
    const all = !Object.values(options).includes(true);
    ({
      grid: this.grid = all,
      chunks: this.chunks = all,
      objects: this.objects = all,
      counters: this.counters = all,
    } = options);
  }

  /** @internal */
  paint(state: DrawState, pen: OverlayPen, over: Overlaid): void {
    const { drawCalls, chunks, uploads } = state.stats;
    const { pixelRatio } = state;
    if (this.grid && over !== "world") paintGrid(state, pen);
    if (this.chunks) paintChunks(state, pen);
    if (this.objects) paintObjects(state, pen);
    if (!this.counters || over === "member") return;
    const text = `draw calls ${drawCalls}\nchunks ${chunks}\nuploads ${uploads}`;
    paintLabel(state, pen, text, 4 * pixelRatio, 4 * pixelRatio, { size: FONT_SIZE * pixelRatio });
  }
}
