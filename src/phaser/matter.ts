import * as Phaser from "phaser";
import type { Collision } from "../collision/collision.ts";
import type { MapPlace } from "../collision/piece.ts";
import { badArgument } from "../core/errors.ts";
import { createMatterColliders } from "../physics/matter/colliders.ts";
import type { FlatColliderOptions } from "../physics/options.ts";

// The types of tilewright/matter name matter-js, which a Phaser game does not have. These say the same in Phaser's.

/** How to add a map to a scene's Matter world. */
export interface SceneMatterOptions extends FlatColliderOptions {
  /** The category, mask and group of the map's bodies. */
  collisionFilter?: Partial<MatterJS.ICollisionFilter> | undefined;
}

/** A map's static bodies in a scene's Matter world. They follow its edits, and go when the scene stops. */
export interface SceneMatterColliders {
  /** Its bodies. Each has the merged shapes of 32x32 cells as its parts. */
  readonly bodies: readonly MatterJS.BodyType[];
  /** Lets a Matter game object, or a body, fall through the one-way platforms that it is standing on. */
  dropThrough(object: Phaser.GameObjects.GameObject | MatterJS.BodyType): void;
  /** The layer and the cell or object that a pair touches, or undefined if neither of its bodies is this map's. */
  placeOf(pair: Phaser.Types.Physics.Matter.MatterCollisionPair): MapPlace | undefined;
  /** Takes all that it added out of the world. */
  destroy(): void;
}

type Given = Parameters<typeof createMatterColliders>;

/**
 * Adds a map's solids to a scene's Matter world, as static bodies.
 * They show in Phaser's debug drawing.
 *
 * @example addMatterColliders(this, createCollision(map));
 */
export function addMatterColliders(
  scene: Phaser.Scene,
  collision: Collision,
  options?: SceneMatterOptions,
): SceneMatterColliders {
  const world = scene?.matter?.world;
  if (!world)
    throw badArgument(
      'Matter colliders need a running scene with Matter physics. Put physics: { default: "matter" } in the game\'s config.',
    );
  // Phaser documents this member, but its types leave it out.
  const { Matter } = Phaser.Physics.Matter as unknown as { Matter: Given[1] };
  const colliders = createMatterColliders(collision, Matter, world.engine as unknown as Given[2], options);
  const sync = (): void => colliders.sync();
  world.on("beforeupdate", sync);
  return {
    get bodies() {
      return colliders.bodies as unknown as MatterJS.BodyType[];
    },
    dropThrough: (object) =>
      colliders.dropThrough(((object as Phaser.GameObjects.GameObject)?.body ?? object) as never),
    placeOf: (pair) => colliders.placeOf(pair as never),
    destroy() {
      world.off("beforeupdate", sync);
      colliders.destroy();
    },
  };
}
