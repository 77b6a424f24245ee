import { Cache } from "../cache.ts";
import { QuadBatch } from "../quads/quad-batch.ts";
import type { QuadDevice } from "../quads/quad-device.ts";
import { GpuSheets } from "../quads/sheets.ts";
import type { DrawStats } from "../renderer.ts";
import { type CreateSurface, surfacesLike } from "../surface.ts";
import { GlDrawer } from "./drawer.ts";
import { Target } from "./target.ts";
import { ArtTexture } from "./texture.ts";

/** What the passes share on one context. A lost context takes all of it, and a new one is made. */
export class Device implements QuadDevice {
  readonly gl: WebGL2RenderingContext;
  readonly stats: DrawStats;
  readonly cache: Cache;
  readonly createSurface: CreateSurface;
  readonly target: Target;
  readonly sheets: GpuSheets;
  readonly drawer: GlDrawer;
  readonly batch: QuadBatch;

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
  }

  delete(): void {
    this.cache.clear();
    this.drawer.delete();
    this.target.delete();
  }
}
