import type { Cell } from "../../core/geometry.ts";
import { DistanceField, type Measure, UNREACHED } from "./distance-field.ts";
import { Guide } from "./guide.ts";
import type { NavGrid, NodeKeeper } from "./nav-grid.ts";
import { OpenList } from "./open-list.ts";

/** Where landmarks go, in turn, as shares of the width and height of the ground that they serve. */
const SITES: readonly (readonly [x: number, y: number])[] = [
  [0, 0],
  [1, 0],
  [1, 1],
  [0, 1],
  [0.5, 0],
  [0, 0.5],
  [0.5, 1],
  [1, 0.5],
  [0.25, 0],
  [1, 0.25],
  [0.75, 1],
  [0, 0.75],
  [0.75, 0],
  [1, 0.75],
  [0.25, 1],
  [0, 0.25],
];
/** Steps are free, so all nodes that are joined get one value. */
const ISLANDS: Measure = { edge: 0 };
/** Many fractions of this are whole, so the usual costs lose nothing to rounding. */
const STRAIGHT: Measure = { edge: 3600 };
/** Their ratio falls short of √2 by less than a billionth. */
const DIAGONAL: Measure = { edge: 33_461, corner: 47_321 };
/** The most values in all fields, which is about 20 MB. A large map gets fewer landmarks, and a huge one none. */
const MOST_VALUES = 5 << 20;
/** The least and the most work that is done before one search, in nodes. */
const LEAST_SLICE = 2048;
const MOST_SLICE = 16_384;
/** The first field is begun once searches have wasted this many visits for each node: about what the main ones will cost. */
const PRICE = 8;
/** An edit is mended only if searches waste this many visits for each edit. With less, mending costs more than it saves. */
const EDIT_PRICE = 32_768;
/** A way that the landmarks put at less than this is found sooner without them. */
const SHORT = 24;
/** About how many nodes are looked at to site a landmark. */
const SAMPLES = 4096;

/**
 * The distances from a few far nodes to all others, which make a search's estimates nearly exact.
 *
 * They are built and mended with work that earlier searches have wasted, and never with more. So a map that is seldom
 * searched, or on which searches go straight, never gets any. A field that is not ready is left out of a search.
 */
export class Landmarks implements NodeKeeper {
  /** The first gives each island of joined nodes one number. The rest are the distances from a landmark on each island. */
  #fields: DistanceField[] = [];
  #islandCount = 0;
  /** The work that searches have wasted, less what has been done here. */
  #credit = 0;
  /** By how much that waste is ahead of the price of recent edits. */
  #calm = 0;
  /** How many edits there have been since any work was done. */
  #backlog = 0;
  /** How many fields are older than the last edit, and which of them is the next to be made anew. */
  #stale = 0;
  #oldest = 0;
  #open: OpenList | undefined;
  readonly #grid: NavGrid;
  readonly #measure: Measure;

  constructor(grid: NavGrid, corners: boolean) {
    this.#grid = grid;
    this.#measure = corners ? DIAGONAL : STRAIGHT;
    grid.keepers.push(this);
  }

  forget(pages: readonly number[], rim: readonly number[]): void {
    if (pages.length + rim.length === 0) return;
    this.#calm = Math.max(this.#calm - EDIT_PRICE, -EDIT_PRICE);
    // Fields that are never mended would only make each edit dearer.
    if (this.#fields.length > 0 && ++this.#backlog > 16 + this.#grid.pageCount / 4) this.clear();
    for (const field of this.#fields) field.forget(pages, rim);
    this.#stale = this.#fields.length;
  }

  clear(): void {
    this.#fields = [];
    this.#credit = this.#backlog = this.#stale = this.#oldest = 0;
  }

  /** Hears that a search visited some nodes in vain. */
  earn(visits: number): void {
    // Across corners a field tries all eight ways from a node, where a search skips most of them.
    const work = this.#measure.corner ? visits / 2 : visits;
    this.#calm = Math.min(this.#calm + work, 4 * EDIT_PRICE);
    this.#credit = Math.min(this.#credit + work, PRICE * this.#nodeCount + MOST_SLICE);
  }

  /** Does a slice of the work that has been earned, for the island that a node is on. */
  improve(node: number): void {
    const fields = this.#fields;
    if (this.#calm < 0 || this.#credit < LEAST_SLICE + (fields.length === 0 ? PRICE * this.#nodeCount : 0))
      return;
    this.#backlog = 0;
    const wanted = this.#affordable();
    if (fields.length > wanted) fields.length = wanted;
    const floor = Math.max(0, this.#credit - MOST_SLICE);
    for (let index = 0; index < wanted && this.#credit > floor;) {
      const field = (fields[index] ??= this.#createField(index));
      if (!field.settled) this.#credit -= field.settle((this.#open ??= new OpenList()), this.#credit - floor);
      else if (field.at(node) < UNREACHED) index++;
      else if (index === 0) field.plant(node, this.#islandCount++);
      else {
        const site = this.#siteFor(node, SITES[index - 1]!);
        if (field.at(site) === UNREACHED) field.plant(site, 0);
        // The field reaches the site and not the node, so a wall has split the island since it was numbered.
        else fields[(index = 0)] = this.#createField(0);
      }
    }
    // New walls leave the fields true but weak, which shows as credit that piles up.
    if (this.#stale > 0 && this.#credit > PRICE * this.#nodeCount && fields.length > 0) {
      const index = this.#oldest++ % fields.length;
      fields[index] = this.#createField(index);
      this.#stale--;
    }
  }

  /** Whether it is known that no way joins two nodes. */
  areApart(node: number, other: number): boolean {
    const islands = this.#fields[0];
    return islands !== undefined && islands.settled && islands.at(node) !== islands.at(other);
  }

  /** A guide from a node to any of some others, if a landmark is ready for that. */
  guide(start: number, goals: readonly number[]): Guide | undefined {
    const [goal] = goals;
    const isFar = (field: DistanceField): boolean =>
      Math.abs(field.at(start) - field.at(goal!)) >= SHORT * this.#measure.edge;
    if (goal === undefined || !this.#fields.some(isFar)) return undefined;
    const ends = [start, ...goals];
    const ready = this.#fields.filter(
      (field, index) => index > 0 && field.settled && ends.every((node) => field.at(node) < UNREACHED),
    );
    return ready.length > 0 ? new Guide(ready, this.#measure.edge, start, goals) : undefined;
  }

  get #nodeCount(): number {
    return this.#grid.pageCount << 8;
  }

  #createField(index: number): DistanceField {
    return new DistanceField(this.#grid, index === 0 ? ISLANDS : this.#measure);
  }

  /** How many fields there is room for. */
  #affordable(): number {
    const { solids, links } = this.#grid;
    if (!solids.finite && solids.levelIsFloor) return 0;
    const { left, top, right, bottom } = solids.extent;
    const cells = ((right - left) / solids.cells.stepX) * ((bottom - top) / solids.cells.stepY);
    const count = Math.floor(MOST_VALUES / Math.max(cells, links.length));
    return count >= 2 ? Math.min(count, 1 + SITES.length) : 0;
  }

  /** A node of the same island as another, close to a site on the box round that island. */
  #siteFor(node: number, [x, y]: readonly [number, number]): number {
    const grid = this.#grid;
    const { values: islands } = this.#fields[0]!;
    const sample = [node];
    // An odd stride meets every column and row of the pages.
    for (let each = 0; each < islands.length; each += (islands.length / SAMPLES) | 1)
      if (islands[each] === islands[node]) sample.push(each);
    this.#credit -= sample.length;
    const between = (share: number, all: number[]): number =>
      (1 - share) * Math.min(...all) + share * Math.max(...all);
    const site: Cell = {
      col: between(
        x,
        sample.map((each) => grid.colOf(each)),
      ),
      row: between(
        y,
        sample.map((each) => grid.rowOf(each)),
      ),
    };
    const gaps = sample.map(
      (each) => (grid.colOf(each) - site.col) ** 2 + (grid.rowOf(each) - site.row) ** 2,
    );
    return sample[gaps.indexOf(Math.min(...gaps))]!;
  }
}
