import { badArgument, checkChoice, quote } from "../core/errors.ts";
import { isAmong } from "../core/layer-lineage.ts";
import type { TileMap } from "../core/tile-map.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import type { Actor } from "./depth/figure.ts";
import { empty } from "./lists.ts";
import type { DrawOptions } from "./renderer.ts";
import { Scene, type SceneEntry } from "./scene.ts";

/** The options of a draw in which a back end has actors of its own beside the sprites. */
interface RequestOptions extends DrawOptions {
  guests?: Iterable<Actor> | undefined;
}

/** The options of a draw that is given none, so that it makes no garbage. */
export const NO_OPTIONS: RequestOptions = {};
const PARTS = ["below-actors", "above-actors"];

/** What one draw is asked to show, checked. A renderer reuses one, to make no garbage. */
export class DrawRequest {
  options = NO_OPTIONS;
  /** The sprites and the guests. */
  readonly actors: Actor[] = [];
  /** The positions of the layers on which they are placed. In a world it is empty. */
  readonly hosts: number[] = [];
  /** The height of the lowest of them that is on no layer. */
  #lowest = Infinity;

  /** Takes in a draw's options. It throws for what would go wrong in mid-frame, so that the canvas is left as it was. */
  take(map: TileMap | World, options: RequestOptions): void {
    const { time = 0, layers, from, to, part, sprites, guests, overlays } = options;
    if (!Number.isFinite(time))
      throw badArgument(`time must be a number of milliseconds, not ${quote(time)}.`);
    const scene = Scene.of(groundOf(map));
    // Which layers a world has depends on which maps are loaded, so names can't be checked.
    const world = isWorld(map);
    scene.checkLayers(layers, world);
    if (world && (from ?? to) !== undefined)
      throw badArgument("A world has no one list of layers for `from` and `to`. Use `layers` or `part`.");
    const first = from === undefined ? 0 : scene.extentOf(from).first;
    if (to !== undefined && scene.extentOf(to).last < first)
      throw badArgument("A range of layers runs from the back to the front, but here `to` is behind `from`.");
    if (part !== undefined) checkChoice("a part", part, PARTS);
    if (overlays && !overlays.every?.((overlay) => typeof overlay?.paint === "function"))
      throw badArgument("overlays must be a list, such as [new DebugOverlay()].");
    if (options.lighting && !options.lighting.over) throw badArgument("lighting must be a Lighting.");
    this.options = options;
    empty(this.actors);
    empty(this.hosts);
    this.#lowest = Infinity;
    if (sprites) this.#admit(world ? undefined : scene, sprites);
    if (guests) this.#admit(world ? undefined : scene, guests);
  }

  /** The lowest actor's height above a map, in the map's pixels. It stops at 0, since handing on Infinity would make garbage. */
  lowestOn(map: TileMap): number {
    return Math.min(0, (this.#lowest - map.z) / map.scale);
  }

  /** Whether a layer passes `layers` and `hideCollision`. */
  draws({ layer, role }: SceneEntry): boolean {
    const { layers, hideCollision } = this.options;
    return !(hideCollision && role === "collision") && (!layers || isAmong(layer, layers));
  }

  /** Lets go of the caller's options and actors. */
  release(): void {
    this.options = NO_OPTIONS;
    empty(this.actors);
  }

  #admit(scene: Scene | undefined, actors: Iterable<Actor>): void {
    if (!(Symbol.iterator in Object(actors)))
      throw badArgument("sprites must be a list or a set, such as [hero].");
    // In a loop that is long but seldom entered, an iterator makes garbage at each step.
    const list: readonly Actor[] = Array.isArray(actors) ? actors : [...actors];
    for (let index = 0; index < list.length; index++) {
      const actor = list[index]!;
      if (typeof actor?.figureIn !== "function")
        throw badArgument(
          `sprites holds ${quote(actor)}, which is not a Sprite of Tilewright's. For one of Pixi's, use addActor().`,
        );
      actor.check();
      const host = actor.layer === undefined ? undefined : scene?.extentOf(actor.layer).last;
      if (host !== undefined && !this.hosts.includes(host)) this.hosts.push(host);
      if (actor.layer === undefined && actor.z < this.#lowest) this.#lowest = actor.z;
      this.actors.push(actor);
    }
  }
}
