import { DOMAdapter } from "pixi.js";
import { Cache } from "../cache.ts";
import type { Figure } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import type { GridDevice } from "../grid-pass/grid-device.ts";
import { GridPainter } from "../grid-pass/grid-painter.ts";
import { QuadBatch } from "../quads/quad-batch.ts";
import { GpuSheets } from "../quads/sheets.ts";
import { surfacesLike } from "../surface.ts";
import { PixiDrawer } from "./drawer.ts";
import { PixiGridDrawer } from "./grid-drawer.ts";
import type { Guest } from "./guest.ts";
import { PixiTexture } from "./texture.ts";

/** Every WebGL2 GPU takes textures of this size. The container does not know which renderer will draw it. */
const MAX_TEXTURE_SIDE = 2048;

/** Paints a frame as a list of Pixi meshes, with the user's own objects among them. */
export class PixiPainter extends GridPainter<GridDevice & { drawer: PixiDrawer; grids: PixiGridDrawer }> {
  constructor(state: DrawState, cacheBytes: number) {
    const cache = new Cache(cacheBytes);
    const drawer = new PixiDrawer(state);
    const createSurface = surfacesLike(DOMAdapter.get().createCanvas(1, 1));
    const sheets = new GpuSheets(
      cache,
      createSurface,
      MAX_TEXTURE_SIDE,
      (width, height) =>
        new PixiTexture(createSurface(width, height, true), state.stats, (texture) =>
          drawer.retired.push(texture),
        ),
    );
    const batch = new QuadBatch(drawer, drawer, sheets);
    const grids = new PixiGridDrawer(drawer, sheets, state);
    super({ cache, createSurface, sheets, drawer, target: drawer, batch, grids }, state);
  }

  begin(): void {
    this.device.cache.tick();
    this.device.drawer.begin();
  }

  finish(): void {
    this.device.grids.finish();
    this.device.drawer.finish();
  }

  destroy(): void {
    this.device.cache.clear();
    this.device.grids.destroy();
    this.device.drawer.destroy();
  }

  protected override paintGuest({ guest }: Figure): void {
    this.device.drawer.shown.push((guest as Guest).place(this.state));
  }
}
