import { Cache } from "../cache.ts";
import { type CreateSurface, surfacesLike } from "../surface.ts";
import { QuadBatch } from "./quad-batch.ts";
import { QuadDrawer } from "./quad-drawer.ts";
import { Sheets } from "./sheets.ts";
import { Target } from "./target.ts";

/** What the passes share on one context. A lost context takes all of it, and a new one is made. */
export class Device {
  readonly gl: WebGL2RenderingContext;
  readonly cache: Cache;
  readonly createSurface: CreateSurface;
  readonly target: Target;
  readonly sheets: Sheets;
  readonly drawer: QuadDrawer;
  readonly batch: QuadBatch;

  constructor(gl: WebGL2RenderingContext, cacheBytes: number) {
    this.gl = gl;
    this.cache = new Cache(cacheBytes);
    this.createSurface = surfacesLike(gl.canvas);
    this.target = new Target(gl);
    this.sheets = new Sheets(gl, this.cache, this.createSurface);
    this.drawer = new QuadDrawer(gl, this.target);
    this.batch = new QuadBatch(gl, this.target, this.drawer, this.sheets);
  }

  delete(): void {
    this.cache.clear();
    this.batch.delete();
    this.drawer.delete();
    this.target.delete();
  }
}
