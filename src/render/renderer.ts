import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import type { World } from "../world/world.ts";
import type { Camera } from "./camera.ts";
import type { Overlay } from "./overlay.ts";
import type { DrawLighting } from "./shade.ts";
import type { Sprite } from "./sprite.ts";

/** What to draw of a map. */
export interface ContentOptions {
  /** The moment of the animations to show, in milliseconds. Default: `performance.now()`. */
  time?: number | undefined;
  /**
   * Only these layers, by name or themselves; a group stands for all that it holds. They keep the map's order.
   * Hidden layers stay hidden.
   */
  layers?: readonly (Layer | string)[] | undefined;
  /** The first layer of a range to draw. Default: the backmost. */
  from?: Layer | string | undefined;
  /**
   * The last layer of a range to draw. Default: the frontmost.
   *
   * A range includes the layers that it names. Sprites and y-sorted tiles are drawn with the layer just below them, so
   * give the same `sprites` to each range and each is drawn once. Nothing can be drawn between a sorted layer and the
   * actors.
   */
  to?: Layer | string | undefined;
  /** Only what lies on one side of the gap for actors, so that you can draw your own there. `sprites` are below it. */
  part?: "below-actors" | "above-actors" | undefined;
  /** Sprites to draw among the layers, sorted by depth. */
  sprites?: Iterable<Sprite> | undefined;
  /** Light and fog, from `tilewright/light`. It darkens all that is on the canvas so far, so give it to the last of several draws. */
  lighting?: DrawLighting | undefined;
  /** What to draw over it all, such as a `DebugOverlay`. */
  overlays?: readonly Overlay[] | undefined;
  /** Whether to outline the objects that are neither tiles nor text. Default: false. */
  shapes?: boolean | undefined;
  /** Whether to leave out layers whose role is `collision`. Default: false, as in Tiled. */
  hideCollision?: boolean | undefined;
  /** In a world: whether each map's rectangle is first filled with its own `backgroundColor`. Default: false. */
  mapBackgrounds?: boolean | undefined;
}

/** How to draw one frame. */
export interface DrawOptions extends ContentOptions {
  /** Whether to clear the canvas first. Default: true. */
  clear?: boolean | undefined;
  /** The CSS hex colour to clear to, such as `map.backgroundColor`. Default: transparent. */
  background?: string | undefined;
  /**
   * With false, every layer scrolls with the map. Default: true.
   * Parallax moves no layer while the map's parallax origin is at the centre of the view.
   */
  parallax?: boolean | undefined;
}

/** How to make a renderer. */
export interface RendererOptions {
  /**
   * Whether scaled art is blended rather than shown as hard pixels. Default: false.
   * On Canvas2D a map's outer edge is blended too, so a faint line may show where two maps touch.
   */
  smoothing?: boolean | undefined;
  /**
   * How many bytes it may keep of what it has prepared for drawing. Default: 128 MiB.
   *
   * Whatever has gone unused for 20 seconds or more is dropped too. WebGL2 keeps what its last 16 draws have used, even
   * if that is over the limit.
   */
  cacheBytes?: number | undefined;
}

/** What one draw cost, not counting its overlays. */
export interface DrawStats {
  /** Draw calls on a GPU, meshes on Pixi, and pictures drawn on Canvas2D. */
  drawCalls: number;
  /**
   * Cached pieces of tile layers that were drawn, each about a chunk in size.
   * It is 0 in `renderPng`, which caches nothing.
   */
  chunks: number;
  /** Buffers and textures sent to the GPU, or on Canvas2D pictures drawn into the cache. */
  uploads: number;
}

/**
 * What every back end offers. One renderer can draw any number of maps.
 *
 * The WebGL2 and Canvas2D renderers also work in a worker, on an `OffscreenCanvas`. There, a relative URL starts from
 * the worker's script.
 */
export interface Renderer {
  /** Whether scaled art is blended rather than shown as hard pixels. It can change between frames. */
  smoothing: boolean;
  /** What the latest draw cost. */
  readonly stats: Readonly<DrawStats>;
  /** Draws what a camera sees of a map, or of a world's loaded maps. */
  draw(map: TileMap | World, camera: Camera, options?: DrawOptions): void;
  /** Frees all that it holds. It cannot draw afterwards. */
  destroy(): void;
}
