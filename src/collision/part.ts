import type { Convex } from "./convex.ts";
import { amountOf, type PropertyHolder, type Statement, type Traits } from "./rules.ts";

// What a part is, as bits. The first four block entry through one side only.
export const TOP = 1;
export const RIGHT = 2;
export const BOTTOM = 4;
export const LEFT = 8;
export const SIDES = 15;
export const SOLID = 16;
export const LIQUID = 32;
export const LADDER = 64;
export const FLOOR = 128;
export const COSTLY = 256;
export const OPAQUE = 512;
export const BLOCKING = SOLID | SIDES;

/** Why something is solid. */
export interface SolidReason {
  /** The kind of rule. */
  readonly rule: "property" | "collision-layer" | "shape" | "slope" | "outside";
  /** The name of the property, as written, if one decided. */
  readonly property?: string;
  /** What that property is set on. */
  readonly on?: PropertyHolder;
}

/** A convex piece of a tile or an object, and what it is. */
export interface Part {
  readonly shape: Convex;
  readonly flags: number;
  /** Whether its shape is exactly its cell. */
  readonly fillsCell: boolean;
  readonly reason: SolidReason | undefined;
  readonly cost: number | undefined;
  readonly friction: number | undefined;
  readonly restitution: number | undefined;
}

/** Makes every part, so that all have one hidden class and the loops over them stay quick. */
export function createPart(
  shape: Convex,
  flags: number,
  fillsCell: boolean,
  { reason, cost, friction, restitution }: Partial<Part> = {},
): Part {
  return { shape, flags, fillsCell, reason, cost, friction, restitution };
}

/** The sides, as bits, that something moving against an outward normal comes through. */
export function sidesFacing(nx: number, ny: number): number {
  const tilt = 0.2;
  return (ny < -tilt ? TOP : ny > tilt ? BOTTOM : 0) | (nx < -tilt ? LEFT : nx > tilt ? RIGHT : 0);
}

/** The flags that traits could give anything, whatever else is said of it. */
export function possibleFlags(traits: Traits): number {
  const slope = traits.slopeLeft ?? traits.slopeRight;
  const sides = [
    traits.oneWay,
    traits.blocksTop,
    traits.blocksRight,
    traits.blocksBottom,
    traits.blocksLeft,
  ].some(isTrue);
  return (
    (isTrue(traits.solid) || slope ? SOLID | OPAQUE : 0) |
    (isTrue(traits.opaque) ? OPAQUE : 0) |
    (sides ? SIDES : 0) |
    softFlags(traits) |
    (traits.cost ? COSTLY : 0)
  );
}

/** The flags of traits that block nothing. */
export function softFlags({ liquid, ladder }: Traits): number {
  return (isTrue(liquid) ? LIQUID : 0) | (isTrue(ladder) ? LADDER : 0);
}

/**
 * The parts that traits make of some shapes. `implied` is why they are solid if nothing says otherwise, and `turn`
 * moves sides as the tile is flipped.
 */
export function toParts(
  shapes: readonly Convex[],
  traits: Traits,
  implied: SolidReason | undefined,
  fillsCell: boolean,
  turn: (sides: number) => number,
): Part[] {
  const { solid, oneWay, blocksTop, blocksRight, blocksBottom, blocksLeft } = traits;
  const stated = [blocksTop, blocksRight, blocksBottom, blocksLeft];
  const sides =
    turn(stated.reduce((bits, each, index) => bits | (isTrue(each) ? 1 << index : 0), 0)) |
    (isTrue(oneWay) ? TOP : 0);
  const soft = softFlags(traits);
  const decider = [oneWay, ...stated, solid].find(isTrue);
  // Water or a ladder is not solid just for having a shape, or for being in a collision layer.
  const assumed = solid || (soft !== 0 && implied?.rule !== "slope") ? undefined : implied;
  const reason: SolidReason | undefined = decider
    ? { rule: "property", property: decider.property, on: decider.on }
    : assumed;
  const blocking = sides || (reason ? SOLID : 0);
  const isOpaque = traits.opaque?.value ?? (blocking === SOLID && (soft & LIQUID) === 0);
  const flags = blocking | soft | (isOpaque ? OPAQUE : 0);
  const [friction, restitution] = [traits.friction, traits.restitution].map(amountOf);
  return flags === 0
    ? []
    : shapes.map((shape) => createPart(shape, flags, fillsCell, { reason, friction, restitution }));
}

function isTrue(statement: Statement | undefined): statement is Statement {
  return statement?.value === true;
}
