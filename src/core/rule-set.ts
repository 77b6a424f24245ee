// LDtk's rules as the model keeps them: JSON in a property of the layer that they paint, so every format carries them.

/** The property that holds a layer's {@link RuleSet}. */
export const RULES = "ldtk:rules";
/** The property that holds the seed of a layer's rules. */
export const SEED = "ldtk:seed";

/** Across, and down. */
export type Pair = readonly [x: number, y: number];

/** A tile of a rule: its id in the sheet, or `~id` among the parts, and its place in pixels from the cell. */
export type RuleTile = readonly [id: number, x: number, y: number];

/** One rule. A key that is left out has no effect. */
export interface Rule {
  readonly uid: number;
  /** A square, row by row. 0 is any value, `v` asks for a value, and `-v` forbids it. From 1,000 up it names a group of values. */
  readonly pattern: readonly number[];
  /** What it may paint. One choice is picked for each cell. */
  readonly choices: readonly (readonly RuleTile[])[];
  /** Whether later rules may paint the same cell. */
  readonly goesOn?: boolean | undefined;
  /** 1 to try it mirrored left to right, 2 top to bottom, 3 for both. */
  readonly flips?: number | undefined;
  readonly chance?: number | undefined;
  readonly alpha?: number | undefined;
  /** The value of cells beyond the edge. Without one, a pattern that asks about such a cell fails. */
  readonly outside?: number | undefined;
  readonly modulo?: Pair | undefined;
  readonly phase?: Pair | undefined;
  readonly checker?: "Horizontal" | "Vertical" | undefined;
  readonly offset?: Pair | undefined;
  /** The least and the most that is added to `offset` at random. */
  readonly scatterX?: Pair | undefined;
  readonly scatterY?: Pair | undefined;
  readonly noise?: readonly [seed: number, scale: number, octaves: number] | undefined;
}

/** Rules that are switched on and off together. */
export interface RuleGroup {
  readonly name: string;
  /** Whether it applies, unless biomes decide that. */
  readonly on: boolean;
  /** The level must have one of these biomes, or with `needsAll` each. */
  readonly biomes?: readonly string[] | undefined;
  readonly needsAll?: boolean | undefined;
  readonly rules: readonly Rule[];
}

/** The rules of one layer, first to last, and what they need to know of their level. */
export interface RuleSet {
  /** The name of the layer of values. */
  readonly source: string;
  /** The side of the rules' cells, and of a tile, in pixels. */
  readonly grid: number;
  readonly size: number;
  /** The point of a cell at which a tile of another size is held. */
  readonly pivot: Pair;
  /** The names of the tilesets. */
  readonly sheet: string;
  readonly parts: string;
  /** The layer's own offset, how much of that comes from resizing the level, and how far the map overhangs the level. */
  readonly offset: Pair;
  readonly shift: Pair;
  readonly overhang: Pair;
  /** The ids of the rules' tiles that hide all that is under them. */
  readonly opaque: readonly number[];
  /** The group of each value that has one, as patterns name it. */
  readonly valueGroups: readonly (readonly [value: number, group: number])[];
  /** Whether a mirrored match picks its tile apart from a plain one, as it does since LDtk 1.3.4. */
  readonly picksByFlip: boolean;
  /** Whether a rule that lets others go on paints each of its mirrored matches, and not only the first, as it does since LDtk 1.3. */
  readonly paintsEachFlip: boolean;
  /** Whether a rule is skipped where a value that it asks for is nowhere near, even if the edge stands for it. So since LDtk 1.5. */
  readonly needsValuesNear: boolean;
  /** The map's property that names its biomes. */
  readonly biomeField?: string | undefined;
  /** A layer whose tiles keep the rules off their cells, and the side of its cells. */
  readonly blocker?: readonly [name: string, grid: number] | undefined;
  readonly groups: readonly RuleGroup[];
}

/** The text of a {@link RULES} property. Each rule has a line, so that a change to one is one line of a diff. */
export function printRules(rules: RuleSet): string {
  return JSON.stringify(rules).replaceAll('{"uid":', '\n{"uid":');
}
