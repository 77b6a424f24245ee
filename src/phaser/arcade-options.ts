import type Phaser from "phaser";
import { badArgument, checkChoice, checkFinite, checkKeys, quote } from "../core/errors.ts";
import type { MapContact, MapObstacle } from "./arcade-contact.ts";

/** One thing that can collide with a map: a game object with a dynamic Arcade body, or such a body. */
export type Collidable = Phaser.GameObjects.GameObject | Phaser.Physics.Arcade.Body;

/** What a map collider takes: a game object, a body, a group, or a list of those. */
export type MapColliderTarget =
  Collidable | Phaser.GameObjects.Group | readonly (Collidable | Phaser.GameObjects.Group)[];

/** What callbacks are given for a target. A group's members count as sprites, unless the callback names another class. */
export type MemberOf<Target> = Target extends readonly (infer Each)[]
  ? MemberOf<Each>
  : Target extends Phaser.GameObjects.Group
    ? Phaser.Types.Physics.Arcade.SpriteWithDynamicBody
    : Target;

/**
 * Hears that an object has met the map.
 * Where two tiles make one face, it hears of the one nearer to the body's middle.
 */
export type MapCollideCallback<Member = Collidable> = (object: Member, contact: MapContact) => void;

/** How bodies collide with a map. */
export interface MapColliderOptions<Member = Collidable> {
  /**
   * In a `side` view a body walks on slopes; in a `top-down` one it slides along them. Default: `side` while gravity pulls it down.
   *
   * In a side view, a body keeps its speed across on a slope, is always `onFloor()` there, and bounces straight up. A
   * ladder's top is a one-way platform. In a top-down view, a body's velocity turns along a slope, it bounces as off a
   * mirror, and ladders block nothing.
   */
  view?: "side" | "top-down";
  /** Only what is at this height collides. A function is asked in every step. Default: every layer, whatever its elevation. */
  z?: number | ((object: Member) => number);
  /**
   * Return false to let an object through a tile. It may be asked several times in a step, and must change nothing.
   * It takes the place of Phaser's process callback.
   */
  filter?: (object: Member, obstacle: MapObstacle) => boolean;
  /**
   * In a side view: the steepest slope that a body walks on, in radians. Default: 50 degrees.
   * A steeper slope is a wall.
   */
  maxSlope?: number;
  /** In a side view: the highest ledge that a body walks over, in pixels. Default: 1. */
  stepHeight?: number;
  /** In a top-down view: how far a body goes sideways by itself to get round a corner, in pixels. Default: 0. */
  cornerSlip?: number;
}

/** Throws for options that are wrong. The movers check their own. */
export function checkMapColliderOptions(options: MapColliderOptions): void {
  if (typeof options === "function")
    throw badArgument("A map collider takes its process callback as an option: { filter }.");
  checkKeys("A map collider", options, ["view", "z", "filter", "maxSlope", "stepHeight", "cornerSlip"]);
  checkChoice("a view", options.view ?? "side", ["side", "top-down"]);
  if (typeof options.z !== "function") checkFinite("A map collider's z", options.z ?? 0);
  checkCallback("filter", options.filter);
}

/** Throws unless a callback is a function, or is left out. */
export function checkCallback(name: string, callback: unknown): void {
  if (callback !== undefined && callback !== null && typeof callback !== "function")
    throw badArgument(`A map collider's ${name} must be a function, not ${quote(callback)}.`);
}
