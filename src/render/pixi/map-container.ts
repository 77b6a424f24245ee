// Pixi draws only after `update` has returned, so nothing here is drawn into a texture: it flattens no meshes, keeps no
// picture of a run, and paints its atlas on a canvas. Where WebGL2 issues a draw call, this hands Pixi a mesh from a
// pool.

import { Container, type DestroyOptions, Rectangle, type WebGLRenderer } from "pixi.js";
import { badArgument, quote, TilewrightError } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import type { TileMap } from "../../core/tile-map.ts";
import { groundOf, isWorld } from "../../world/is-world.ts";
import type { World } from "../../world/world.ts";
import { DEFAULT_CACHE_BYTES } from "../cache.ts";
import type { Camera } from "../camera.ts";
import { DrawState } from "../draw-state.ts";
import type { DrawOptions, DrawStats, RendererOptions } from "../renderer.ts";
import { Scene } from "../scene.ts";
import { Traversal } from "../traversal.ts";
import { Guest } from "./guest.ts";
import { PixiPainter } from "./painter.ts";

/** What to show in a frame. Clearing is left to Pixi. */
export type PixiUpdateOptions = Omit<DrawOptions, "clear" | "background">;

/** Where one of your own Pixi objects stands among a map's layers. A camera can follow it. */
export interface PixiActor {
  /** The object's own x, on the ground. */
  readonly x: number;
  /** The object's own y, on the ground. */
  readonly y: number;
  /** Its height above the ground. */
  z: number;
  /** The layer, or its name, on top of which it is drawn. Default: the gap for actors, under the first overhead layer. */
  layer: Layer | string | undefined;
  /** Whether it keeps its own colours in the dark, as a flame does. */
  unlit: boolean;
}

/** How to add an actor. */
export type PixiActorOptions = { [K in "z" | "layer" | "unlit"]?: PixiActor[K] | undefined };

/**
 * A map or a world as a Pixi container of meshes. It shows what a camera sees, with its origin at the top-left corner of the view.
 * Its children are its own affair: add your objects with {@link addActor}.
 *
 * Its position, alpha, tint, mask and filters work as on any container, with alpha and tint applied to each layer by
 * itself. All of Tiled's blend modes work with no set-up. It holds a few meshes for the layers that are drawn in one
 * pass, one for each chunk in view of the others, and one for all that is sorted.
 *
 * To put a container of your own between layers, such as one of particles, make two of these. Update one with `{ part:
 * "below-actors" }` and the other with `{ part: "above-actors" }`.
 *
 * @example
 * const tiles = app.stage.addChild(new MapContainer(map));
 * app.ticker.add(() => tiles.update(camera));
 */
export class MapContainer<Shown extends TileMap | World = TileMap> extends Container {
  /** The map or the world that it shows. It can be swapped for another. */
  map: Shown;
  /** Whether scaled art is blended rather than shown as hard pixels. */
  smoothing: boolean;
  readonly #state = new DrawState();
  readonly #traversal = new Traversal(this.#state);
  readonly #cacheBytes: number;
  readonly #guests = new Map<Container, Guest>();
  #painter: PixiPainter | undefined;

  constructor(map: Shown, { smoothing = false, cacheBytes = DEFAULT_CACHE_BYTES }: RendererOptions = {}) {
    super({ label: "Map", boundsArea: new Rectangle() });
    groundOf(map);
    this.map = map;
    this.smoothing = smoothing;
    this.#cacheBytes = cacheBytes;
    this.onRender = (renderer) => {
      if ((renderer as Partial<WebGLRenderer>).context?.webGLVersion === 2) return;
      throw new TilewrightError(
        "unavailable",
        'A MapContainer needs Pixi to draw with WebGL2. Give app.init() preference: "webgl".',
      );
    };
  }

  /** What the latest update cost. */
  get stats(): Readonly<DrawStats> {
    return this.#state.stats;
  }

  /**
   * Stands one of your own objects among the layers, sorted by depth. Its `x` and `y` are then a point of the ground,
   * so anchor it at its feet. Assign to what this returns to change its height or its layer.
   *
   * An actor that is out of view is left out of the scene until it comes back, so give a particle container inside one
   * a `boundsArea`. Actors stand upright. To draw on isometric ground, add a `Graphics` beside this container, with
   * points from `camera.cellOutline`.
   */
  addActor(object: Container, { z = 0, layer, unlit = false }: PixiActorOptions = {}): PixiActor {
    if (!(object instanceof Container) || object.destroyed)
      throw badArgument(
        `addActor takes a Pixi sprite or container that is not destroyed, not ${quote(object)}. Tilewright's own sprites go to update().`,
      );
    if (layer !== undefined && !isWorld(this.map)) Scene.of(this.map).extentOf(layer);
    if (object.parent !== this.#guests.get(object)?.holder) this.removeActor(object);
    const guest = this.#guests.get(object) ?? new Guest(object);
    this.#guests.set(object, guest);
    return Object.assign(guest, { z, layer, unlit });
  }

  /** Refuses, since the next update would drop the child. Use {@link addActor}. */
  override addChild(): never {
    throw badArgument(
      "A MapContainer's children are replaced by each update. Use addActor(), or add this beside it.",
    );
  }

  /** Takes an actor out, and returns whether it was here. Destroying it, or giving it another parent, does that too. */
  removeActor(object: Container): boolean {
    // Destroying the holder leaves its child whole.
    this.#guests.get(object)?.holder.destroy();
    return this.#guests.delete(object);
  }

  /** Brings it up to date with the map, the camera and the actors. Call it in each frame, before Pixi draws. */
  update(camera: Camera, options: PixiUpdateOptions = {}): void {
    if (this.destroyed) throw badArgument("This MapContainer has been destroyed.");
    const state = this.#state;
    for (const [object, { holder }] of this.#guests) if (object.parent !== holder) this.removeActor(object);
    const all = { ...options, guests: this.#guests.size > 0 ? this.#guests.values() : undefined };
    state.request.take(this.map, all);
    state.look(this.map, camera, this.smoothing);
    state.sharesCanvas = (options.lighting && this.#isOverAnotherMap()) || undefined;
    this.boundsArea.width = camera.width;
    this.boundsArea.height = camera.height;

    const painter = (this.#painter ??= new PixiPainter(state, this.#cacheBytes));
    try {
      painter.begin();
      this.#traversal.paint(this.map, painter);
    } catch (error) {
      // What was half prepared can't be trusted.
      this.#release();
      throw error;
    }
    this.#show(painter.device.drawer.shown);
    painter.finish();
  }

  /** Frees its meshes and textures. Its actors are destroyed too only if `options` says so of its children. */
  override destroy(options?: DestroyOptions): void {
    if (this.destroyed) return;
    const withChildren = typeof options === "object" ? options.children : options;
    for (const [object, { holder }] of this.#guests) {
      const here = object.parent === holder;
      this.removeActor(object);
      if (here && withChildren) object.destroy(options);
    }
    this.#release();
    super.destroy(options);
  }

  #isOverAnotherMap(): boolean {
    for (const sibling of this.parent?.children ?? []) {
      if (sibling === this) break;
      if (sibling instanceof MapContainer && sibling.visible && sibling.map !== this.map) return true;
    }
    return false;
  }

  /** Any change of children makes Pixi rebuild its list of what to draw, so those that stay are left alone. */
  #show(shown: readonly Container[]): void {
    const { children } = this;
    let same = 0;
    while (same < shown.length && shown[same] === children[same]) same++;
    if (same < children.length) this.removeChildren(same);
    for (let index = same; index < shown.length; index++) super.addChild(shown[index]!);
  }

  #release(): void {
    this.#show([]);
    this.#painter?.destroy();
    this.#painter = undefined;
  }
}
