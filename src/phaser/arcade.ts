// A map collider is Arcade's own `Collider` with its step replaced. It takes each body back to where the step began,
// and sweeps it with a mover. After the step it sweeps whatever later colliders have pushed.

import type Phaser from "phaser";
import type { Collision } from "../collision/collision.ts";
import { TOP } from "../collision/part.ts";
import { badArgument, quote } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import type { World } from "../world/world.ts";
import { bodyOf, checkTarget, gather, realign } from "./arcade-bodies.ts";
import {
  checkCallback,
  checkMapColliderOptions,
  type Collidable,
  type MapCollideCallback,
  type MapColliderOptions,
  type MapColliderTarget,
  type MemberOf,
} from "./arcade-options.ts";
import { BodySweep } from "./arcade-sweep.ts";

export type { MapContact, MapObstacle } from "./arcade-contact.ts";
export type {
  MapCollideCallback,
  MapColliderOptions,
  MapColliderTarget,
  MemberOf,
} from "./arcade-options.ts";

type Body = Phaser.Physics.Arcade.Body;

/** One of Phaser's own colliders, whose other side is a map. */
export interface MapCollider extends Phaser.Physics.Arcade.Collider {
  /** Lets an object fall through the one-way platform that it stands on, in the next step. */
  dropThrough(object: Collidable): void;
}

/**
 * Collides Arcade bodies with a map or a world in every step of a scene's physics, as `physics.add.collider` does with
 * one of Phaser's tile layers. `onCollide` hears of each tile or object that one runs into or stands on.
 *
 * The collider runs in its turn among the scene's others, and ends with the scene. `active`, `destroy()` and
 * `physics.world.removeCollider` work as usual. Members that join a group or a list later collide too.
 *
 * A body's coordinates are the map's ground pixels. One that another body pushes or carries stops at walls too.
 * `setPosition` and `body.reset` are jumps, and a body that finds itself in a solid leaves by the shortest way. A body
 * on a map of a world that is not loaded waits where it is.
 *
 * A body's settings:
 * - `bounce`, `immovable`, size, offset and scale work as with Phaser's tile layers. A circle collides as a square.
 * - With `enable` or `moves` false, or with `checkCollision.none`, the body does not collide.
 * - A side of `checkCollision` that is false passes solids, and the body is then never pushed out of one.
 * - With `directControl`, the body is swept from where it was, so a drag stops at a wall.
 * - Collision categories, `customSeparateX` and `customSeparateY` are not read. Use `filter`.
 * - `onCollide` emits no `tilecollide`, since there is no `Tile`. Use the callback.
 *
 * @example addMapCollider(this, createCollision(map), hero, (hero, { properties }) => properties.spikes && hero.destroy());
 */
export function addMapCollider<Target extends MapColliderTarget, Member = MemberOf<Target>>(
  scene: Phaser.Scene,
  collision: Collision,
  objects: Target,
  onCollide?: MapCollideCallback<Member> | null,
  options: MapColliderOptions<Member> = {},
): MapCollider {
  const world = scene?.physics?.world;
  if (!world)
    throw badArgument(
      'A map collider needs a running scene with Arcade physics. Put physics: { default: "arcade" } in the game\'s config.',
    );
  const settings = options as MapColliderOptions;
  checkTarget(objects);
  checkCallback("callback", onCollide);
  checkMapColliderOptions(settings);
  const sweep = new BodySweep(collision, { ...settings });
  // Phaser's own collider keeps its place in the queue, and all that removes one. Only what it does in a step is ours.
  const collider = world.addCollider(objects as Collidable, [], onCollide as (() => void) | undefined);
  const stepper = new Stepper(collider, sweep, collision.world);
  return Object.assign(collider, {
    update: () => stepper.update(),
    dropThrough: (object: Collidable) => stepper.dropThrough(object),
  });
}

/** In pixels: how far a body may sink between frames by rounding. A container's transform has 32-bit floats. */
const DRIFT = 0.05;

/** What is remembered of a body. */
class Track {
  /** The last step in which it collided. */
  step = -Infinity;
  /** Where that left it. */
  x = 0;
  y = 0;
  bottom = 0;
  /** How far its feet were under its game object's origin. */
  reach = 0;
  /** Its `prev` then, which within a step only a `reset` changes. */
  prevX = 0;
  prevY = 0;
  /** The sides of what stopped it. */
  faces = 0;
  dropping = false;
  /** Its velocity, while it waits for its map to load. */
  held: Point | undefined;
}

/** Does a collider's work. Arcade has already moved each body, so this takes it back, and sweeps it there. */
class Stepper {
  readonly #collider: Phaser.Physics.Arcade.Collider;
  readonly #world: Phaser.Physics.Arcade.World;
  readonly #sweep: BodySweep;
  readonly #maps: World | undefined;
  readonly #tracks = new WeakMap<Body, Track>();
  /** This step's objects, in a list of its own because callbacks change groups. */
  readonly #members: (Collidable | undefined)[] = [];
  #count = 0;
  #step = 0;
  #listening = false;

  constructor(collider: Phaser.Physics.Arcade.Collider, sweep: BodySweep, maps: World | undefined) {
    this.#maps = maps;
    this.#collider = collider;
    this.#world = collider.world;
    this.#sweep = sweep;
  }

  update(): void {
    this.#step++;
    this.#count = gather(this.#collider.object1 as MapColliderTarget, this.#members, 0);
    if (!this.#listening) this.#world.on("worldstep", this.#afterStep);
    this.#listening = true;
    for (let index = 0; index < this.#count && this.#collider.active; index++) {
      const object = this.#members[index]!;
      const body = bodyOf(object);
      if (body && collides(body)) this.#collide(object, body);
    }
  }

  dropThrough(object: Collidable): void {
    const body = bodyOf(object);
    if (!body)
      throw badArgument(
        `dropThrough takes a game object with a dynamic body, or that body, not ${quote(object)}.`,
      );
    this.#trackOf(body).dropping = true;
  }

  #trackOf(body: Body): Track {
    let track = this.#tracks.get(body);
    if (!track) this.#tracks.set(body, (track = new Track()));
    return track;
  }

  #collide(object: Collidable, body: Body): void {
    const sweep = this.#sweep;
    const track = this.#trackOf(body);
    if (track.step === this.#step) return;
    realign(body);
    if (this.#waits(body, track)) return;
    const carriesOn = track.step === this.#step - 1;
    const from =
      body.directControl && carriesOn ? (body as Body & { autoFrame: Point }).autoFrame : body.prev;
    sweep.x = from.x;
    sweep.y = from.y;
    sweep.dx = body.position.x - from.x;
    sweep.dy = body.position.y - from.y;
    sweep.dropping = track.dropping;
    // Feet that a new scale, size or offset has put into a one-way platform go back on it, or the body would fall through.
    const sunk = from.y + body.height - track.bottom;
    const reach = body.height + (body.gameObject ? body.prevFrame.y - (body.transform as Point).y : 0);
    if (carriesOn && track.faces & TOP && sunk > 0 && sunk <= Math.max(0, reach - track.reach) + DRIFT)
      sweep.y -= sunk;
    sweep.run(object, body);
    sweep.rebound(body);
    track.faces = sweep.faces;
    track.reach = reach;
    track.dropping = false;
    track.step = this.#step;
    this.#finish(object, body, track, 0);
  }

  /** Keeps a body still while its part of a world is not loaded, or it would fall through the floor. */
  #waits(body: Body, track: Track): boolean {
    const { prev, position, velocity, halfWidth, halfHeight } = body;
    if (!this.#maps?.isMissingAt(prev.x + halfWidth, prev.y + halfHeight)) {
      track.held = undefined;
      return false;
    }
    velocity.copy((track.held ??= { x: velocity.x, y: velocity.y }));
    position.copy(prev);
    body.updateCenter();
    return true;
  }

  /** Sweeps whatever later colliders have pushed or carried, so that no step ends with a body in a wall. */
  readonly #afterStep = (): void => {
    // Nothing tells a collider that it has been removed, so it stops listening after a step that it had no part in.
    if (this.#count === 0) {
      this.#world.off("worldstep", this.#afterStep);
      this.#listening = false;
    }
    for (let index = 0; index < this.#count; index++) {
      const object = this.#members[index]!;
      const body = bodyOf(object);
      const track = body && this.#tracks.get(body);
      this.#members[index] = undefined;
      if (body && track?.step === this.#step && this.#collider.active && collides(body))
        this.#follow(object, body, track);
    }
    this.#count = 0;
  };

  #follow(object: Collidable, body: Body, track: Track): void {
    const sweep = this.#sweep;
    if (body.prev.x !== track.prevX || body.prev.y !== track.prevY) return;
    sweep.x = track.x;
    sweep.y = track.y;
    sweep.dx = body.position.x - track.x;
    sweep.dy = body.position.y - track.y;
    sweep.dropping = false;
    if (sweep.dx === 0 && sweep.dy === 0) return;
    // It keeps the velocity of the push. That blocks it early in the next step, so that Arcade stops whatever pushes it.
    sweep.run(object, body);
    const known = track.faces;
    track.faces = sweep.faces;
    this.#finish(object, body, track, known);
  }

  /** Calls back, and notes where the body then is. `known` are the sides that the callback has heard of in this step. */
  #finish(object: Collidable, body: Body, track: Track, known: number): void {
    const collider = this.#collider;
    const { prev, position } = body;
    track.prevX = prev.x;
    track.prevY = prev.y;
    if (collider.collideCallback && this.#sweep.faces !== 0) {
      for (const contact of this.#sweep.contacts(known)) {
        // Once a callback has destroyed, disabled or reset the body, the rest of its path never happened.
        if (!collider.active || !body.enable || prev.x !== track.prevX || prev.y !== track.prevY) break;
        (collider.collideCallback as unknown as MapCollideCallback).call(this.#world.scene, object, contact);
      }
    }
    track.x = position.x;
    track.y = position.y;
    track.bottom = position.y + body.height;
  }
}

function collides(body: Body): boolean {
  return body.enable && body.moves && !body.checkCollision.none;
}
