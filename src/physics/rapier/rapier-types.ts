// What is used of Rapier that is the same in two dimensions and three. Neither package need be installed for the other.

/** A vector of either Rapier. */
export interface Vector {
  x: number;
  y: number;
  z?: number;
}

/** A shape of either Rapier. */
export interface Shape {
  readonly type: number;
}

/** A rigid body of either Rapier. */
export interface RigidBody {
  readonly handle: number;
  wakeUp(): void;
  isDynamic(): boolean;
  isSleeping(): boolean;
  numColliders(): number;
  collider(index: number): Collider;
  setTranslation(to: Vector, wakeUp: boolean): void;
}

/** A collider of either Rapier. */
export interface Collider {
  readonly handle: number;
  parent(): RigidBody | null;
  translation(): Vector;
  setShape(shape: Shape): void;
  setTranslationWrtParent(to: Vector): void;
  projectPoint(point: Vector, solid: boolean): { point: Vector } | null;
  contactCollider(other: Collider, prediction: number): { point1: Vector } | null;
}

/** A collider that is yet to be made. */
export interface ColliderDesc {
  translation: Vector;
  friction: number;
  restitution: number;
  density: number;
  isSensor: boolean;
  collisionGroups: number;
  activeHooks: number;
}

/** A world of either Rapier. */
export interface RapierWorld {
  readonly lengthUnit: number;
  createRigidBody(description: unknown): RigidBody;
  removeRigidBody(body: RigidBody): void;
  createCollider(description: ColliderDesc, parent: RigidBody): Collider;
  removeCollider(collider: Collider, wakeUp: boolean): void;
  getCollider(handle: number): Collider | undefined;
  contactPairsWith(collider: Collider, each: (other: Collider) => void): void;
  forEachRigidBody(each: (body: RigidBody) => void): void;
  propagateModifiedBodyPositionsToColliders(): void;
}

/** The module of either Rapier. */
export interface Rapier {
  readonly ColliderDesc: new (shape: Shape) => ColliderDesc;
  readonly RigidBodyDesc: { fixed(): unknown };
}
