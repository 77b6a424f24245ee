import { Cache } from "../cache.ts";
import type { GridDevice } from "../grid-pass/grid-device.ts";
import { QuadBatch } from "../quads/quad-batch.ts";
import { GpuSheets } from "../quads/sheets.ts";
import type { DrawStats } from "../renderer.ts";
import { type CreateSurface, surfacesLike } from "../surface.ts";
import { GlDrawer } from "./drawer.ts";
import { GlGridDrawer } from "./grid-drawer.ts";
import { Target } from "./target.ts";
import { ArtTexture } from "./texture.ts";

/** What the passes share on one context. A lost context takes all of it, and a new one is made. */
export class Device implements GridDevice {
  readonly gl: WebGL2RenderingContext;
  readonly stats: DrawStats;
  readonly cache: Cache;
  readonly createSurface: CreateSurface;
  readonly target: Target;
  readonly sheets: GpuSheets;
  readonly drawer: GlDrawer;
  readonly batch: QuadBatch;
  readonly grids: GlGridDrawer;

  constructor(gl: WebGL2RenderingContext, cacheBytes: number, stats: DrawStats) {
    this.gl = gl;
    this.stats = stats;
    this.cache = new Cache(cacheBytes);
    this.createSurface = surfacesLike(gl.canvas);
    this.target = new Target(gl);
    const maxSide = gl.getParameter(gl.MAX_TEXTURE_SIZE) as number;
    this.sheets = new GpuSheets(
      this.cache,
      this.createSurface,
      maxSide,
      (width, height) => new ArtTexture(gl, width, height, stats, () => this.target.readyUploads()),
    );
    this.drawer = new GlDrawer(gl, this.target, stats);
    this.batch = new QuadBatch(this.target, this.drawer, this.sheets);
    this.grids = new GlGridDrawer(this);
  }

  delete(): void {
    this.cache.clear();
    this.drawer.delete();
    this.grids.delete();
    this.target.delete();
  }
}
