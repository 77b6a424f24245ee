import type { Rule, RuleSet } from "../../core/rule-set.ts";
import { cornerInCell } from "../../grid/stacks/corner.ts";
import { noiseAt, randomAt } from "./random.ts";

/** In a pattern: any value but 0. */
const ANYTHING = 1_000_001;
/** In a pattern, groups of values start here. */
const FIRST_GROUP = 1000;
/** Stands for a cell that has no value, because it is beyond the edge. */
export const OUTSIDE = -1;

/** The values round the cell that is being painted. */
export interface Surroundings {
  readonly values: Int32Array;
  /** The length of a row of `values`. */
  readonly stride: number;
  /** Whether some value in the part of the level round that cell passes a test. */
  isNear(radius: number, test: (value: number) => boolean): boolean;
}

/** Is given each tile that is painted, with its corner in pixels from its cell's. A lower rank is drawn first. */
export type TileSink = (id: number, flips: number, x: number, y: number, alpha: number, rank: number) => void;

interface Prepared {
  readonly rule: Rule;
  readonly radius: number;
  /** For each cell that its pattern asks about, the middle first: its column and row from the middle, and the demand. */
  readonly demands: Int32Array;
  /** Whether an opaque tile of it hides the whole of its cell. */
  readonly isSteady: boolean;
}

/** Runs the rules of a layer on one cell at a time. */
export class Matcher {
  /** How many cells away a pattern looks. */
  readonly radius: number = 0;
  /** How many pixels a tile may reach out of its cell. */
  readonly reach: number = 0;
  /** Whether a rule takes the cells beyond the edge to hold a value, which must then be near. */
  readonly fillsOutside: boolean;
  /** How many rules apply. */
  readonly count: number;
  readonly #set: RuleSet;
  readonly #seed: number;
  readonly #rules: Prepared[];
  readonly #opaque: ReadonlySet<number>;
  readonly #groups: ReadonlyMap<number, number>;

  /** `biomes` is undefined if the level has no field for them. */
  constructor(set: RuleSet, seed: number, biomes: ReadonlySet<unknown> | undefined) {
    this.#set = set;
    this.#seed = seed;
    this.#opaque = new Set(set.opaque);
    this.#groups = new Map(set.valueGroups);
    this.#rules = set.groups
      .filter(({ on, biomes: wanted, needsAll }) =>
        wanted && biomes ? wanted[needsAll ? "every" : "some"]((biome) => biomes.has(biome)) : on,
      )
      .flatMap(({ rules }) => rules.filter(({ choices }) => choices.length > 0).map(prepare));
    this.count = this.#rules.length;
    this.fillsOutside = set.needsValuesNear && this.#rules.some(({ rule }) => rule.outside);
    for (const { rule, radius } of this.#rules) {
      this.radius = Math.max(this.radius, radius);
      const moved =
        farthest(rule.offset ?? []) + farthest([...(rule.scatterX ?? []), ...(rule.scatterY ?? [])]);
      const stamped = farthest(rule.choices.flat().flatMap(([, x, y]) => [x, y]));
      this.reach = Math.max(
        this.reach,
        moved + stamped + Math.abs(set.size - set.grid) + farthest(set.pivot) * set.grid,
      );
    }
  }

  /** Paints the cell whose value is at an index of its surroundings. Its column and row are those that chance goes by. */
  paint(around: Surroundings, index: number, col: number, row: number, sink: TileSink): void {
    const rules = this.#rules;
    for (let order = 0; order < rules.length; order++) {
      const prepared = rules[order]!;
      const { rule } = prepared;
      if (rule.modulo && !isInStep(rule, col, row)) continue;
      let isLast = false;
      for (let flips = 0, allowed = rule.flips ?? 0; flips <= allowed; flips++) {
        if (flips & ~allowed || !this.#fits(prepared, around, index, flips)) continue;
        if (!this.#isLucky(rule, col, row)) break;
        const isOpaque = this.#stamp(rule, col, row, flips, -order, sink);
        if (!rule.goesOn) return;
        isLast ||= isOpaque && prepared.isSteady;
        if (!this.#set.paintsEachFlip) break;
      }
      if (isLast) return;
    }
  }

  #fits({ rule, demands, radius }: Prepared, around: Surroundings, index: number, flips: number): boolean {
    const { values, stride } = around;
    const across = flips & 1 ? -1 : 1;
    const down = flips & 2 ? -stride : stride;
    let assumed: number[] | undefined;
    for (let i = 0; i < demands.length; i += 3) {
      const demand = demands[i + 2]!;
      let value = values[index + demands[i]! * across + demands[i + 1]! * down]!;
      if (value === OUTSIDE) {
        if (rule.outside === undefined) return false;
        value = rule.outside;
        if (demand > 0 && demand !== ANYTHING) (assumed ??= []).push(demand);
      }
      if (this.#is(value, Math.abs(demand)) !== demand > 0) return false;
    }
    if (!assumed || !this.#set.needsValuesNear) return true;
    return assumed.every((demand) => around.isNear(radius, (value) => this.#is(value, demand)));
  }

  #is(value: number, wanted: number): boolean {
    if (wanted < FIRST_GROUP) return value === wanted;
    return wanted === ANYTHING ? value !== 0 : this.#groups.get(value) === wanted - (wanted % FIRST_GROUP);
  }

  #isLucky({ uid, chance, noise }: Rule, col: number, row: number): boolean {
    if (chance !== undefined && randomAt(this.#seed + uid, col, row, 100) >= chance * 100) return false;
    return !noise || noiseAt(this.#seed + noise[0], col * noise[1], row * noise[1], noise[2]) >= 0;
  }

  /** Returns whether any of the tiles is opaque. */
  #stamp(rule: Rule, col: number, row: number, flips: number, rank: number, sink: TileSink): boolean {
    const { uid, choices, offset, scatterX, scatterY, alpha = 1 } = rule;
    const { picksByFlip, grid, size, pivot } = this.#set;
    const seed = this.#seed + uid + (picksByFlip ? flips : 0);
    const scatter = (by: Rule["scatterX"], own: number): number =>
      by ? by[0] + randomAt(own, col, row, by[1] - by[0] + 1 || 1) : 0;
    const movedX = (offset?.[0] ?? 0) + scatter(scatterX, seed);
    const movedY = (offset?.[1] ?? 0) + scatter(scatterY, this.#seed + uid + 1);
    const left = cornerInCell(grid, size, [pivot[0], 0], (flips & 1) !== 0);
    const top = cornerInCell(grid, size, [pivot[1], 0], (flips & 2) !== 0);
    let isOpaque = false;
    for (const [id, x, y] of choices[randomAt(seed, col, row, choices.length)]!) {
      sink(
        id,
        flips,
        left + (flips & 1 ? -1 : 1) * (x + movedX),
        top + (flips & 2 ? -1 : 1) * (y + movedY),
        alpha,
        rank,
      );
      isOpaque ||= this.#opaque.has(id);
    }
    return isOpaque;
  }
}

function prepare(rule: Rule): Prepared {
  const side = Math.sqrt(rule.pattern.length);
  const radius = side >> 1;
  const demands = rule.pattern
    .map((demand, index) => [(index % side) - radius, Math.floor(index / side) - radius, demand] as const)
    .filter(([, , demand]) => demand !== 0)
    .toSorted((a, b) => Math.hypot(a[0], a[1]) - Math.hypot(b[0], b[1]));
  const isSteady = !rule.offset && !rule.scatterX && !rule.scatterY && (rule.alpha ?? 1) === 1;
  return { rule, radius, demands: Int32Array.from(demands.flat()), isSteady };
}

/** A checker moves every other band by one cell, and takes the place of the phase along it. */
function isInStep({ modulo, phase, checker }: Rule, col: number, row: number): boolean {
  const [across, down] = modulo!;
  const x = checker === "Horizontal" ? col + (Math.floor(row / down) & 1) : col - (phase?.[0] ?? 0);
  const y = checker === "Vertical" ? row + (Math.floor(col / across) & 1) : row - (phase?.[1] ?? 0);
  return x % across === 0 && y % down === 0;
}

function farthest(values: readonly number[]): number {
  return values.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
}
