import Matter from "matter-js";
import type { Point, Rect } from "tilewright";
import type { Collision } from "tilewright/collision";
import type { MatterColliders } from "tilewright/matter";
import { heldAxes, isDown } from "../common/keys.ts";

const [WIDTH, HEIGHT] = [10, 20];
/** In pixels a step. */
const [RUN, JUMP, SWIM, FALL] = [1.5, 5, 1, 6];
/** For this many steps after running off an edge, a jump still counts. */
const GRACE = 5;

/** The hero's body, and how the keys move it. */
export class Hero {
  readonly body: Matter.Body;
  /** -1 for left, and 1 for right. */
  facing = 1;
  #sinceFloor = 0;
  readonly #collision: Collision;
  readonly #colliders: MatterColliders;

  constructor({ x, y }: Point, collision: Collision, colliders: MatterColliders) {
    this.#collision = collision;
    this.#colliders = colliders;
    this.body = Matter.Bodies.rectangle(x, y - HEIGHT / 2, WIDTH, HEIGHT, {
      friction: 0,
      frictionAir: 0,
      chamfer: { radius: 3 },
    });
    Matter.Body.setInertia(this.body, Infinity);
  }

  get feet(): Point {
    return { x: this.body.position.x, y: this.body.position.y + HEIGHT / 2 };
  }

  /** A little less than the body, so that it does not reach into the floor or a wall. */
  get box(): Rect {
    const { x, y } = this.body.position;
    return { x: x - WIDTH / 2 + 1, y: y - HEIGHT / 2 + 1, width: WIDTH - 2, height: HEIGHT - 2 };
  }

  get inAir(): boolean {
    return this.#sinceFloor > GRACE;
  }

  /** Puts its feet at a point, at rest. */
  moveTo({ x, y }: Point): void {
    Matter.Body.setPosition(this.body, { x, y: y - HEIGHT / 2 });
    Matter.Body.setVelocity(this.body, { x: 0, y: 0 });
  }

  /** Sets its speed for the next step of the engine. */
  steer({ gravity }: Matter.Engine): void {
    const { body, feet } = this;
    const held = heldAxes();
    const water = this.#collision.liquidAt(feet.x, feet.y - HEIGHT / 3);
    const floor = Math.min(
      ...[-4, 4].map((across) => this.#collision.floorBelow(feet.x + across, feet.y - 3, 6)),
    );
    let fall = Math.min(body.velocity.y, FALL);
    this.#sinceFloor = floor < Infinity && fall > -RUN ? 0 : this.#sinceFloor + 1;
    this.facing = held.x || this.facing;

    const leaps = isDown("Space") && (water ? water.depth < 6 : !this.inAir);
    if (leaps) [fall, this.#sinceFloor] = [-JUMP, Infinity];
    else if (water) fall = SWIM * (isDown("Space") ? -1 : held.y || 0.3);
    else if (held.y > 0) this.#colliders.dropThrough(body);
    // With no friction it would slide down slopes, and it floats in water.
    const rests =
      !leaps && held.x === 0 && held.y === 0 && Math.abs(floor - feet.y) < 1.5 && this.#sinceFloor === 0;
    if (rests && !water) fall = 0;
    if (rests || water) body.force.y = -body.mass * gravity.y * gravity.scale;
    Matter.Body.setVelocity(body, { x: held.x * (water ? SWIM : RUN), y: fall });
  }
}
