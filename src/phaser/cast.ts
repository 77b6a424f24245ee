import * as Phaser from "phaser";
import { badArgument, quote } from "../core/errors.ts";
import { Guest, type PlacedObject, type Stage } from "./guest.ts";

/** A map's actors. They are kept in a Layer that is on no display list, so they are updated, but only the map draws them. */
export class Cast {
  readonly #stage: Stage;
  readonly #holder: Phaser.GameObjects.Layer;
  readonly #guests = new Map<Phaser.GameObjects.GameObject, Guest>();
  #list: Guest[] | undefined;

  /** `isShown` says whether a camera shows the map. Phaser asks that before an actor takes the pointer. */
  constructor(
    scene: Phaser.Scene,
    stage: Stage,
    isShown: (camera: Phaser.Cameras.Scene2D.Camera) => boolean,
  ) {
    this.#stage = stage;
    this.#holder = Object.assign(new Phaser.GameObjects.Layer(scene), { willRender: isShown });
  }

  add(object: PlacedObject): Guest {
    if (object instanceof Phaser.GameObjects.Group)
      throw badArgument("addActor takes no group. Add each of its members.");
    if (!(object instanceof Phaser.GameObjects.GameObject) || !object.scene || typeof object.x !== "number")
      throw badArgument(
        `addActor takes a game object that has a position and is not destroyed, such as a sprite, not ${quote(object)}.`,
      );
    if (object.scene !== this.#holder.scene)
      throw badArgument("An actor must be of the same scene as its map.");
    const guest = this.#guests.get(object) ?? new Guest(object, this.#stage);
    this.#guests.set(object, guest);
    this.#list = undefined;
    object.parentContainer?.remove(object);
    if (object.displayList !== this.#holder) this.#holder.add(object);
    return guest;
  }

  /** Puts an actor back on the scene's own display list, unless it has gone elsewhere. */
  remove(object: Phaser.GameObjects.GameObject): boolean {
    const here = object.displayList === this.#holder;
    this.#guests.get(object)?.leave();
    this.#guests.delete(object);
    this.#list = undefined;
    if (here) object.addToDisplayList();
    return here;
  }

  /** Those that have been neither destroyed nor given another parent, or undefined if there are none. */
  present(): readonly Guest[] | undefined {
    const list = (this.#list ??= [...this.#guests.values()]);
    for (let index = 0; index < list.length; index++) {
      const { object } = list[index]!;
      if (object.displayList !== this.#holder) this.remove(object);
    }
    return this.#list !== list ? this.present() : list.length > 0 ? list : undefined;
  }

  /** With `fromScene` the actors are destroyed, as all else in their scene is. Otherwise they stay in it. */
  destroy(fromScene: boolean): void {
    for (const { object } of this.present() ?? []) {
      if (fromScene) object.destroy(true);
      else this.remove(object);
    }
    // What is left asked never to be destroyed.
    this.#holder.removeAll();
    this.#holder.destroy();
    this.#guests.clear();
    this.#list = undefined;
  }
}
