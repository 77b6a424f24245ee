import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from "../../core/gid.ts";
import type { Tileset } from "../../core/tileset.ts";
import type { WangSet } from "../../core/wang.ts";

/** The terrain at a cell's eight spots, clockwise from its top edge. Spots that a set does not use hold 0. */
export type Marks = readonly number[];

/** The tiles that show one pattern of marks, each as a local id with its flips. */
export interface Pattern {
  readonly marks: Marks;
  readonly tiles: { readonly tile: number; readonly weight: number }[];
}

const SPOTS = { corner: [1, 3, 5, 7], edge: [0, 2, 4, 6], mixed: [0, 1, 2, 3, 4, 5, 6, 7] };
const [H, V, D] = [FLIP_HORIZONTAL, FLIP_VERTICAL, FLIP_DIAGONAL];
/** Stands for no tile at all. */
export const NO_TILE = -1;

const tables = new WeakMap<WangSet, WangTable>();

/** What painting needs to know of a Wang set. */
export class WangTable {
  /** The spots that the set uses. */
  readonly spots: readonly number[];
  readonly patterns = new Map<string, Pattern>();
  /** Whether some of its tiles fade into nothing. */
  readonly fades: boolean;
  /** The terrain of open ground: none if tiles fade into nothing, and else the commonest neighbour. */
  readonly base: number;
  readonly #set: WangSet;
  readonly #revision: number;
  /** For each terrain, those that it shares a tile with. */
  readonly #meets: Set<number>[];
  readonly #distances = new Map<number, number[]>();

  private constructor(tileset: Tileset, set: WangSet) {
    this.#set = set;
    this.#revision = tileset.dataRevision;
    this.spots = SPOTS[set.type];
    this.#meets = Array.from({ length: set.colors.length + 1 }, () => new Set());
    for (const flips of allowedFlips(tileset)) {
      const upright = new Set(tileset.transformations?.preferUntransformed ? this.patterns.keys() : []);
      for (const id of set.tiles.keys()) {
        const marks = this.marksOf(id, flips);
        if (!marks || !tileset.has(id) || upright.has(marks.join())) continue;
        const chance = this.spots.reduce(
          (product, spot) => product * (set.colors[marks[spot]! - 1]?.probability ?? 1),
          1,
        );
        this.#add(marks, (id | flips) >>> 0, chance * (tileset.tiles.get(id)?.probability ?? 1));
      }
    }
    const meetings = this.#meets.map(({ size }) => size);
    this.fades = meetings[0]! > 0;
    this.base = this.fades ? 0 : meetings.indexOf(Math.max(...meetings));
    this.#add(
      SPOTS.mixed.map(() => 0),
      NO_TILE,
      1,
    );
  }

  /** The table of a set, which is kept until its tileset changes. */
  static of(tileset: Tileset, set: WangSet): WangTable {
    let table = tables.get(set);
    if (!table || table.#revision !== tileset.dataRevision)
      tables.set(set, (table = new WangTable(tileset, set)));
    return table;
  }

  /** The marks of a tile as it is flipped, or undefined if it has none. */
  marksOf(id: number, flips: number): Marks | undefined {
    const own = this.#set.tiles.get(id);
    const marks = SPOTS.mixed.map((spot) => {
      // The flips are undone in reverse, to find the spot of the tile that shows here.
      let from = spot;
      if (flips & V) from = (12 - from) % 8;
      if (flips & H) from = (8 - from) % 8;
      if (flips & D) from = (14 - from) % 8;
      const mark = own?.[from] ?? 0;
      return this.spots.includes(spot) && mark <= this.#set.colors.length ? mark : 0;
    });
    return marks.some(Boolean) ? marks : undefined;
  }

  /** For each terrain, how many transitions lie between it and this one; `Infinity` if none leads there. */
  distancesFrom(terrain: number): readonly number[] {
    let distances = this.#distances.get(terrain);
    if (distances) return distances;
    distances = this.#meets.map((_, each) => (each === terrain ? 0 : Infinity));
    const reached = new Set([terrain]);
    for (const from of reached) {
      for (const to of this.#meets[from]!) {
        if (!reached.has(to)) distances[to] = distances[from]! + 1;
        reached.add(to);
      }
    }
    this.#distances.set(terrain, distances);
    return distances;
  }

  /** The pattern with these marks, or else the one that is least unlike them. */
  nearest(marks: Marks): Pattern {
    const exact = this.patterns.get(marks.join());
    if (exact) return exact;
    let [best, least] = [undefined as Pattern | undefined, Infinity];
    for (const pattern of this.patterns.values()) {
      let cost = pattern.tiles[0]!.tile === NO_TILE ? 1e6 : 0;
      for (const spot of this.spots)
        cost += Math.min(256, this.distancesFrom(marks[spot]!)[pattern.marks[spot]!]!);
      if (cost < least) [best, least] = [pattern, cost];
    }
    return best!;
  }

  #add(marks: Marks, tile: number, weight: number): void {
    let pattern = this.patterns.get(marks.join());
    if (!pattern) this.patterns.set(marks.join(), (pattern = { marks, tiles: [] }));
    pattern.tiles.push({ tile, weight });
    if (tile === NO_TILE) return;
    for (const a of this.spots) for (const b of this.spots) this.#meets[marks[a]!]!.add(marks[b]!);
  }
}

/** The flips that a tileset allows, with none first. Turns and either mirror make all eight. */
function allowedFlips({ transformations }: Tileset): number[] {
  const { flipHorizontal, flipVertical, rotate } = transformations ?? {};
  const mirrors = [0, ...(flipHorizontal ? [H] : []), ...(flipVertical ? [V] : [])];
  if (!rotate) return mirrors.length === 3 ? [...mirrors, H | V] : mirrors;
  return [0, D | H, H | V, D | V, ...(mirrors.length > 1 ? [H, V, D, D | H | V] : [])];
}
