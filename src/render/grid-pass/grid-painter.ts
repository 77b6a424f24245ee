import type { TileLayer } from "../../core/tile-layer.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import { QuadPainter } from "../quads/quad-painter.ts";
import type { SceneEntry } from "../scene.ts";
import { hasTints } from "../tints/tints-of.ts";
import type { GridDevice } from "./grid-device.ts";
import { GridPass } from "./grid-pass.ts";
import { MAX_PASS_LAYERS } from "./grid-style.ts";

/** Composites grid-aligned layers in one pass, and paints the rest as quads. */
export class GridPainter<Device extends GridDevice> extends QuadPainter {
  readonly device: Device;
  readonly #grids: GridPass;

  constructor(device: Device, state: DrawState, grids = new GridPass(device, state)) {
    super(device, state);
    this.device = device;
    this.#grids = grids;
  }

  override canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean {
    if (this.#fitsGrid(first) !== this.#fitsGrid(next)) return false;
    if (!this.#fitsGrid(first)) return super.canJoin(first, next, count);
    return count < MAX_PASS_LAYERS && !hasTints(first) && !hasTints(next);
  }

  override paintTiles(run: Run): void {
    if (!(this.#fitsGrid(run[0]!) && this.#grids.draw(run))) super.paintTiles(run);
  }

  /** `add` caps a sum before it fades it, which only the quad shader does by the cell. */
  #fitsGrid(entry: SceneEntry<TileLayer>): boolean {
    return this.state.scene.reachOf(entry.layer).fitsGrid && !(entry.blendMode === "add" && hasTints(entry));
  }
}
