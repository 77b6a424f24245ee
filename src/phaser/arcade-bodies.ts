// Phaser's classes are told apart by the marks that Phaser itself reads, so that this needs only its types.

import type Phaser from "phaser";
import { badArgument, quote } from "../core/errors.ts";
import type { Collidable, MapColliderTarget } from "./arcade-options.ts";

type Body = Phaser.Physics.Arcade.Body;

/** `Phaser.Physics.Arcade.DYNAMIC_BODY` and `STATIC_BODY`. */
const DYNAMIC = 0;
const STATIC = 1;

interface Marks {
  readonly isBody?: boolean;
  readonly isParent?: boolean;
  readonly physicsType?: number;
  readonly body?: Marks | null;
  readonly type?: string;
  readonly name?: string;
}

/** An object's dynamic Arcade body, if it has one. A destroyed object has none. */
export function bodyOf(object: Collidable | undefined): Body | undefined {
  const marks = object as Marks | undefined;
  const body = marks?.isBody ? marks : marks?.body;
  return body?.physicsType === DYNAMIC ? (body as Body) : undefined;
}

/** Throws unless a target is made of groups and of objects with dynamic bodies. A group's members may get theirs later. */
export function checkTarget(target: MapColliderTarget): void {
  if (Array.isArray(target)) return (target as Collidable[]).forEach(checkTarget);
  const marks = Object(target) as Marks;
  const { isParent, physicsType, body, type, name } = marks;
  if (isParent ? physicsType !== STATIC : bodyOf(target as Collidable)) return;
  const which = `This ${type ?? "body"}${name ? `, ${quote(name)},` : ""}`;
  if ((body ?? marks).physicsType === STATIC)
    throw badArgument(`${which} is static, so it can't collide with a map. Give it a dynamic body.`);
  throw badArgument(
    "body" in marks
      ? `${which} has no Arcade body. Call this.physics.add.existing(object) first.`
      : `A map collider takes a game object, a body, a group or a list of those, not ${quote(target)}.`,
  );
}

/** Writes a target's present members into a list from an index, and returns the index after the last. */
export function gather(target: MapColliderTarget, into: (Collidable | undefined)[], from: number): number {
  if (!Array.isArray(target) && !(target as Marks | undefined)?.isParent) {
    into[from] = target as Collidable;
    return from + 1;
  }
  const group = target as Phaser.GameObjects.Group;
  // A destroyed group has no children, and throws if it is asked for them.
  const members = Array.isArray(target)
    ? (target as Collidable[])
    : group.children
      ? group.getChildren()
      : [];
  let end = from;
  for (let index = 0; index < members.length; index++) end = gather(members[index]!, into, end);
  return end;
}

/**
 * Puts a body where its game object has it. `body.reset` leaves out the body's offset until the next frame, so after a
 * reset in a callback the rest of the frame would collide in the wrong place.
 */
export function realign({ gameObject, transform, offset, position, prev, prevFrame }: Body): void {
  if (!gameObject) return;
  const { x, y, scaleX, scaleY, displayOriginX, displayOriginY } = transform as Phaser.GameObjects.Sprite;
  const dx = x + scaleX * (offset.x - displayOriginX) - prevFrame.x;
  const dy = y + scaleY * (offset.y - displayOriginY) - prevFrame.y;
  if (dx === 0 && dy === 0) return;
  for (const point of [position, prev, prevFrame]) point.set(point.x + dx, point.y + dy);
}
