import { badArgument, checkKeys } from "../core/errors.ts";
import { plainName } from "../core/named-property.ts";
import { type Doubt, readRuleValue, type Subject } from "./rule-values.ts";

/**
 * For each meaning, the names of the properties that have it. Names match ignoring case, spaces, `_` and `-`.
 *
 * - True is `true`, `"true"`, `"yes"`, `"on"`, `1` or `"1"`, in any letter case. False is `false`, `"false"`, `"no"`,
 *   `"off"`, `0` or `"0"`.
 * - Empty text, as in `solid=""`, is true. But on a tile it is ignored with a warning, if another tile of the tileset
 *   has the text `"true"` for that name.
 * - An empty default of a class, or an enum with nothing chosen, is ignored.
 * - A slope, cost, friction or restitution is a number of 0 or more, or such a number as text.
 * - Any other value is ignored with a warning.
 */
export interface CollisionRules {
  readonly solid: readonly string[];
  /** Blocks only from above. It wins over `solid`. */
  readonly oneWay: readonly string[];
  /** Each of these four blocks entry through that side. They turn with the tile's flips. */
  readonly blocksTop: readonly string[];
  readonly blocksRight: readonly string[];
  readonly blocksBottom: readonly string[];
  readonly blocksLeft: readonly string[];
  /** The height of a slope at the cell's left edge, in pixels down from the top. */
  readonly slopeLeft: readonly string[];
  /** The same at its right edge. */
  readonly slopeRight: readonly string[];
  readonly liquid: readonly string[];
  readonly ladder: readonly string[];
  /** Stops sight and light. What is solid is opaque, unless it is liquid or this is false. */
  readonly opaque: readonly string[];
  /** What it costs a path to enter, where a plain cell costs 1. Where tiles overlap, the frontmost cost counts. */
  readonly cost: readonly string[];
  /** For a physics engine. */
  readonly friction: readonly string[];
  /** For a physics engine. */
  readonly restitution: readonly string[];
}

/** The rules that apply unless others are given. */
export const DEFAULT_RULES: CollisionRules = {
  solid: ["solid", "collides", "collide", "collision", "collidable", "ge_collide"],
  oneWay: ["oneway", "nez:isOneWayPlatform"],
  blocksTop: ["ge_collide_up"],
  blocksRight: ["ge_collide_right"],
  blocksBottom: ["ge_collide_down"],
  blocksLeft: ["ge_collide_left"],
  slopeLeft: ["nez:slopeTopLeft"],
  slopeRight: ["nez:slopeTopRight"],
  liquid: ["liquid", "water"],
  ladder: ["ladder"],
  opaque: ["opaque"],
  cost: ["cost", "ge_cost"],
  friction: ["friction"],
  restitution: ["restitution"],
};

/** One of the things that a property can say. */
export type Meaning = keyof CollisionRules;

/** What a property is set on. */
export type PropertyHolder = "shape" | "object" | "tile" | "tileset" | "layer";

/** What one property says. */
export interface Statement {
  readonly value: boolean | number;
  /** Its name, as written. */
  readonly property: string;
  readonly on: PropertyHolder;
}

/** What is said of something, by meaning. */
export type Traits = Partial<Record<Meaning, Statement>>;

const NUMBERS = new Set<Meaning>(["slopeLeft", "slopeRight", "cost", "friction", "restitution"]);

/** Reads properties by a table of rules. */
export class RuleBook {
  readonly #meanings = new Map<string, Meaning[]>();
  readonly #onDoubt: (doubt: Doubt) => void;

  constructor(given: Partial<CollisionRules> = {}, onDoubt: (doubt: Doubt) => void = () => {}) {
    this.#onDoubt = onDoubt;
    checkKeys("rules", given, Object.keys(DEFAULT_RULES));
    for (const meaning of Object.keys(DEFAULT_RULES) as Meaning[]) {
      const names: unknown = given[meaning] ?? DEFAULT_RULES[meaning];
      if (!Array.isArray(names) || names.some((name) => typeof name !== "string"))
        throw badArgument(`rules.${meaning} must be a list of property names, such as ["wall"].`);
      for (const name of (names as string[]).map(plainName))
        this.#meanings.set(name, [...(this.#meanings.get(name) ?? []), meaning]);
    }
  }

  /** What something's properties say, over what is said of whatever holds it. The nearest wins, but false wins over all. */
  read(subject: Subject | undefined, on: PropertyHolder, outer: Traits = {}): Traits {
    const traits = { ...outer };
    for (const entry of subject?.properties ?? []) {
      const [property] = entry;
      for (const meaning of this.#meanings.get(plainName(property)) ?? []) {
        const value = readRuleValue(subject!, entry, NUMBERS.has(meaning) ? "amount" : "flag", this.#onDoubt);
        if (value !== undefined && traits[meaning]?.value !== false)
          traits[meaning] = { value, property, on };
      }
    }
    return traits;
  }
}

/** A trait that is a number. */
export function amountOf(statement: Statement | undefined): number | undefined {
  return statement?.value as number | undefined;
}
