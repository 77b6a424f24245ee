import type { TileLayer } from "../../core/tile-layer.ts";
import type { DrawState } from "../draw-state.ts";
import type { Run } from "../painter.ts";
import { QuadPainter } from "../quads/quad-painter.ts";
import type { SceneEntry } from "../scene.ts";
import type { Device } from "./device.ts";
import { GridPass, MAX_PASS_LAYERS } from "./grid-pass.ts";

/** Composites grid-aligned layers in one pass, and paints the rest as quads. */
export class WebGLPainter extends QuadPainter {
  readonly device: Device;
  readonly #grids: GridPass;

  constructor(device: Device, state: DrawState) {
    super(device, state);
    this.device = device;
    this.#grids = new GridPass(device, state);
  }

  override canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean {
    if (this.#fitsGrid(first) !== this.#fitsGrid(next)) return false;
    return this.#fitsGrid(first) ? count < MAX_PASS_LAYERS : super.canJoin(first, next, count);
  }

  override paintTiles(run: Run): void {
    if (!(this.#fitsGrid(run[0]!) && this.#grids.draw(run))) super.paintTiles(run);
  }

  delete(): void {
    this.#grids.delete();
    this.device.delete();
  }

  #fitsGrid({ layer }: SceneEntry<TileLayer>): boolean {
    return this.state.scene.reachOf(layer).fitsGrid;
  }
}
