import type { MapPlace } from "../../collision/piece.ts";

/** What a map's colliders offer in either Rapier, in terms of that Rapier's own types. */
export interface RapierAdapter<Collider, RigidBody, Vector, Hooks> {
  /** Ground pixels in one of Rapier's metres. */
  readonly pixelsPerMeter: number;
  /**
   * For one-way shapes: give these, with an `EventQueue`, to `world.step`. Rapier calls no hooks without a queue. If
   * you have hooks of your own, call these from them.
   */
  readonly hooks: Hooks;
  /**
   * Takes in the map's edits and moves. Call it just before each `world.step`. It rebuilds only the blocks of 32x32
   * cells that edits touch, and wakes the bodies that slept on them.
   */
  sync(): void;
  /** Lets a body or a character's collider through the one-way shapes that it is against. */
  dropThrough(target: RigidBody | Collider): void;
  /** The predicate for a character controller's `computeColliderMovement`, which makes one-way shapes work. Ask for each move. */
  filterFor(character: Collider): (collider: Collider) => boolean;
  /**
   * The layer and the cell or object at which two colliders touch, or at a point of one, such as a ray's hit. Colliders may
   * be handles, in either order. It is undefined if neither is this map's.
   */
  placeOf(first: Collider | number, second: Collider | number | Vector): MapPlace | undefined;
  /** Takes all that it added out of the world. */
  destroy(): void;
}
