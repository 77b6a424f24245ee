import type { ImageLayer } from "../core/image-layer.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import type { Figure } from "./depth/figure.ts";
import type { OverlayPen } from "./overlay.ts";
import type { SceneEntry } from "./scene.ts";
import type { Shading } from "./shade.ts";
import type { CreateSurface } from "./surface.ts";

/** Tile layers that follow one another and move together, so that a back end can treat them as one. */
export type Run = readonly SceneEntry<TileLayer>[];

/** How a back end gets pixels out. Each call finds the `DrawState` aimed at what is to be painted. Lists must not be kept. */
export interface Painter {
  readonly createSurface: CreateSurface;
  /** One that draws quads has none of its own: see `shadingOf`. */
  readonly shading?: Shading;
  /** Whether a layer may be the `count + 1`th of a run that starts with `first`. */
  canJoin(first: SceneEntry<TileLayer>, next: SceneEntry<TileLayer>, count: number): boolean;
  paintTiles(run: Run): void;
  /** For a run that `isDistant`. It is one layer, or several that are plain. */
  paintOverview(run: Run): void;
  /** Without `tiles`, only text and shapes, since the rest have been painted as figures. */
  paintObjects(entry: SceneEntry<ObjectLayer>, tiles: boolean): void;
  paintImage(entry: SceneEntry<ImageLayer>): void;
  /** `order` starts with their indices, from back to front. */
  paintFigures(figures: readonly Figure[], order: ArrayLike<number>): void;
  paintOverlay(paint: (pen: OverlayPen) => void): void;
  /** Hears that all that is to be lit has been painted. It may be told more than once. */
  endLight?(): void;
}
