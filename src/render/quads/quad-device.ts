import type { Cache } from "../cache.ts";
import type { CreateSurface } from "../surface.ts";
import type { QuadDrawer, QuadTarget } from "./gpu.ts";
import type { QuadBatch } from "./quad-batch.ts";
import type { GpuSheets } from "./sheets.ts";

/** What the passes that draw quads need of a back end. */
export interface QuadDevice {
  readonly cache: Cache;
  readonly createSurface: CreateSurface;
  readonly target: QuadTarget;
  readonly sheets: GpuSheets;
  readonly drawer: QuadDrawer;
  readonly batch: QuadBatch;
}
