import type { Made } from "./collider-spec.ts";
import type { Collider, RapierWorld, RigidBody, Vector } from "./rapier-types.ts";

/** A one-way face in the world: its outward normal, and how far along that it lies. */
export interface Face {
  readonly normal: Vector;
  readonly reach: number;
}

/** In metres: how far under a face a collider may be, and still be standing on it. */
const LANDING_DEPTH = 0.05;
const COMPUTE_IMPULSE = 1;
/** In metres: a point this far off has as its nearest, on any small collider, the one that reaches farthest that way. */
const FAR = 300;

/** How far along each normal, by its key, a collider begins. */
type Feet = Map<string, number>;

/**
 * Decides which bodies one-way colliders hold. Rapier can't be asked anything while it steps, so where the feet of each
 * moving collider are is worked out before.
 */
export class OneWay {
  readonly #world: RapierWorld;
  readonly #made: ReadonlyMap<number, Made>;
  readonly #faceOf: (face: NonNullable<Made["face"]>) => Face;
  /** Every normal that a face has had. */
  readonly #normals = new Map<string, Vector>();
  #feet = new Map<number, Feet>();
  #lastFeet = new Map<number, Feet>();
  /** Pairs of handles: those held in this step and in the last. */
  #held = new Set<string>();
  #lastHeld = new Set<string>();
  /** By the handle of a collider that is dropping through: where its feet were when it began. */
  readonly #dropping = new Map<number, { collider: Collider; from: Feet }>();

  constructor(
    world: RapierWorld,
    made: ReadonlyMap<number, Made>,
    faceOf: (face: NonNullable<Made["face"]>) => Face,
  ) {
    this.#world = world;
    this.#made = made;
    this.#faceOf = faceOf;
  }

  /** Notes a face that now exists. */
  admit(face: NonNullable<Made["face"]>): void {
    this.#normals.set(keyOf(face), this.#faceOf(face).normal);
  }

  /** Readies the next step. */
  prepare(): void {
    if (this.#normals.size === 0) return;
    const bodies: RigidBody[] = [];
    this.#world.forEachRigidBody((body) => body.isDynamic() && bodies.push(body));
    [this.#lastFeet, this.#feet] = [this.#feet, new Map()];
    [this.#lastHeld, this.#held] = [this.#held, new Set()];
    for (const body of bodies) {
      // A sleeper may be woken in mid-step, so its feet are needed too.
      const asleep = body.isSleeping();
      for (const collider of collidersOf(body)) {
        const known = asleep ? this.#lastFeet.get(collider.handle) : undefined;
        this.#feet.set(collider.handle, known?.size === this.#normals.size ? known : this.#feetOf(collider));
      }
    }
    for (const [handle, { collider, from }] of this.#dropping) {
      const now = this.#world.getCollider(handle) && this.#feetOf(collider);
      // It is through once its feet have been clear of where they were for a step.
      const isPast = (feet: Feet | undefined): boolean =>
        [...from].some(([key, at]) => Math.abs((feet?.get(key) ?? at) - at) > 4 * this.#depth);
      if (!now || (isPast(now) && (!this.#lastFeet.has(handle) || isPast(this.#lastFeet.get(handle)))))
        this.#dropping.delete(handle);
    }
  }

  /** Lets a body, or a collider and the rest of its body, through the faces that it is standing on. */
  drop(target: RigidBody | Collider): void {
    const body = "parent" in target ? target.parent() : target;
    body?.wakeUp();
    for (const collider of body ? collidersOf(body) : [target as Collider]) {
      const from = this.#feetOf(collider);
      // Sensors and other colliders that stand on nothing are left alone.
      const stands = [...this.#made.values()].some(
        ({ face }) => face && Math.abs(from.get(keyOf(face))! - this.#faceOf(face).reach) <= 2 * this.#depth,
      );
      if (stands) this.#dropping.set(collider.handle, { collider, from });
    }
  }

  /** Rapier's hook for a pair of colliders. */
  filterContactPair(first: number, second: number): number | null {
    const face = this.#made.get(first)?.face ?? this.#made.get(second)?.face;
    if (!face) return COMPUTE_IMPULSE;
    const other = this.#made.has(first) ? second : first;
    const pair = `${first} ${second}`;
    const [now, before] = [this.#feet, this.#lastFeet].map((all) => all.get(other)?.get(keyOf(face)));
    if (now === undefined) return COMPUTE_IMPULSE;
    const rising = this.#lastHeld.has(pair) && now >= (before ?? now);
    if (
      this.#isDropping(other, face) ||
      !(rising || Math.max(now, before ?? now) >= this.#faceOf(face).reach - this.#depth)
    )
      return null;
    this.#held.add(pair);
    return COMPUTE_IMPULSE;
  }

  /** Which colliders a character's own should be stopped by, from where it is now. */
  filterFor(character: Collider): (collider: Collider) => boolean {
    const feet = this.#feetOf(character);
    return ({ handle }) => {
      const { face, role } = this.#made.get(handle) ?? {};
      if (!face) return role !== "sensor" && role !== "core" && role !== "volume";
      return (
        !this.#isDropping(character.handle, face) &&
        feet.get(keyOf(face))! >= this.#faceOf(face).reach - this.#depth
      );
    };
  }

  get #depth(): number {
    return LANDING_DEPTH * this.#world.lengthUnit;
  }

  #isDropping(handle: number, face: NonNullable<Made["face"]>): boolean {
    const from = this.#dropping.get(handle)?.from.get(keyOf(face));
    return from !== undefined && Math.abs(from - this.#faceOf(face).reach) <= 2 * this.#depth;
  }

  #feetOf(collider: Collider): Feet {
    const feet: Feet = new Map();
    const { x, y, z = 0 } = collider.translation();
    const far = FAR * this.#world.lengthUnit;
    for (const [key, normal] of this.#normals) {
      const point = collider.projectPoint(
        { x: x - normal.x * far, y: y - normal.y * far, z: z - (normal.z ?? 0) * far },
        true,
      )?.point;
      feet.set(key, dot(normal, point ?? { x, y, z }));
    }
    return feet;
  }
}

/** The dot product of two vectors. */
export function dot(a: Vector, b: Vector): number {
  return a.x * b.x + a.y * b.y + (a.z ?? 0) * (b.z ?? 0);
}

function keyOf({ nx, ny }: NonNullable<Made["face"]>): string {
  return `${Math.round(nx * 1e4)} ${Math.round(ny * 1e4)}`;
}

function collidersOf(body: RigidBody): Collider[] {
  return Array.from({ length: body.numColliders() }, (_, index) => body.collider(index));
}
