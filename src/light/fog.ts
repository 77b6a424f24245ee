import { checkCollision, type Collision } from "../collision/collision.ts";
import { meet } from "../collision/convex.ts";
import { checkRadius } from "../collision/sight/find-visible.ts";
import { type Sight, sightOf } from "../collision/sight/sight.ts";
import { Tracker } from "../collision/tracker.ts";
import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { badArgument, checkKeys, quote, TilewrightError } from "../core/errors.ts";
import { type Cell, intersectRegions, isCell, type Region } from "../core/geometry.ts";
import { type Cells, regionsOf } from "../render/tints/tint-cells.ts";
import { type Explored, readFog, tooLarge, writeFog } from "./fog-format.ts";
import { MOST_SQUARES, NEXT, SEEN, type Square, Squares, VISIBLE } from "./fog-squares.ts";
import { type Viewer, Watcher } from "./fog-watcher.ts";
import { itemsOf } from "./own-list.ts";

/** What a new {@link Fog} can be given. */
export interface FogOptions {
  /** Who sees. The fog keeps this very array or set, so you can add to it later. Default: a new array. */
  viewers?: Viewer[] | Set<Viewer> | undefined;
  /** How far a viewer sees, in cells, unless it has a radius of its own. Default: 8. */
  radius?: number | undefined;
}

/** What is known of a cell. */
export type FogState = "unseen" | "remembered" | "visible";

const STATES = ["unseen", "remembered", "visible"] as const;
const [FIRST, ACROSS] = [1 - COORDINATE_LIMIT, 2 * COORDINATE_LIMIT - 1];
const ALL_CELLS = { col: FIRST, row: FIRST, width: ACROSS, height: ACROSS };

/**
 * Fog of war: which cells some viewers see, and which they have seen. Each query first follows the viewers and the
 * map's edits. It needs no DOM.
 *
 * A viewer looks again only if the point that it looks from, its height, its `sight` or the map near it has changed.
 *
 * The fog takes memory for each square of 32x32 cells in which something has been seen. `save`, `restore` and
 * `reveal(cells)` allow 65,536 squares. Cells are kept by column and row, so they don't move when a resize shifts the
 * map's tiles.
 *
 * @example if (new Fog(collision, { viewers: [hero], radius: 8 }).isVisible(col, row)) drawMonster();
 */
export class Fog {
  /** What stops sight. */
  readonly collision: Collision;
  /** Who sees. Change the list, or replace it, at any time. */
  viewers: Viewer[] | Set<Viewer>;
  /** @internal It changes exactly when the state of some cell does, as of the last update. */
  revision = 0;
  #radius = 0;
  readonly #sight: Sight;
  readonly #tracker: Tracker;
  /** One for each of `viewers`, by its place in the list. */
  readonly #watchers: Watcher[] = [];
  readonly #spare: Viewer[] = [];
  /** What `restore` has read. It waits for the next update, so that viewers can first go to their saved places. */
  #restored: Explored | undefined;
  #squares = new Squares();
  /** The squares with a visible cell. */
  #lit = new Set<Square>();
  /** Whether every cell counts as seen. */
  #all = false;
  /** The cells of a finite map. */
  #bounds: Readonly<Region> | undefined;

  constructor(collision: Collision, options: FogOptions = {}) {
    this.collision = checkCollision(collision);
    checkKeys("Fog", options, ["viewers", "radius"]);
    this.viewers = options.viewers ?? [];
    this.#listViewers();
    this.radius = options.radius ?? 8;
    this.#sight = sightOf(collision.solids);
    this.#tracker = new Tracker(collision.solids);
  }

  /** How far a viewer sees, in cells, unless it has a radius of its own. */
  get radius(): number {
    return this.#radius;
  }

  set radius(radius: number) {
    if (checkRadius("radius", radius) !== this.#radius) this.#outdate(undefined);
    this.#radius = radius;
  }

  /** Whether some viewer sees a cell now. */
  isVisible(col: number, row: number): boolean;
  /** The same, for a cell given as `{ col, row }`. */
  isVisible(cell: Cell): boolean;
  isVisible(col: number | Cell, row = NaN): boolean {
    return this.#ask(col, row) === 2;
  }

  /** Whether a cell is visible or remembered. */
  isSeen(col: number, row: number): boolean;
  /** The same, for a cell given as `{ col, row }`. */
  isSeen(cell: Cell): boolean;
  isSeen(col: number | Cell, row = NaN): boolean {
    return this.#ask(col, row) > 0;
  }

  /** Whether a cell is visible, remembered or unseen. */
  stateAt(col: number, row: number): FogState;
  /** The same, for a cell given as `{ col, row }`. */
  stateAt(cell: Cell): FogState;
  stateAt(col: number | Cell, row = NaN): FogState {
    return STATES[this.#ask(col, row)]!;
  }

  /** @internal 0 for unseen, 1 for remembered and 2 for visible, as of the last update. */
  levelAt(col: number, row: number): number {
    const bits = this.#squares.at(col >> 5, row >> 5)?.bits;
    const level = bits
      ? ((bits[SEEN + (row & 31)]! >>> col) & 1) + ((bits[VISIBLE + (row & 31)]! >>> col) & 1)
      : 0;
    if (level > 0 || !this.#all) return level;
    const bounds = this.#bounds;
    return Number(!bounds || (col >= 0 && row >= 0 && col < bounds.width && row < bounds.height));
  }

  /** Follows the viewers and the map's edits. Call it in each step in which nothing else asks or draws, as on a server. */
  update(): void {
    const error = this.#follow();
    if (error) throw error;
  }

  /** Makes a cell, a region or any list of cells remembered. With none it is every cell, as for a magic map. */
  reveal(cells?: Cells): void {
    this.update();
    if (cells === undefined) return this.#replace("all");
    const regions = regionsOf(cells)
      .map((region) => intersectRegions(region, this.#bounds ?? ALL_CELLS))
      .filter(({ width, height }) => width > 0 && height > 0);
    if (this.#all) return;
    this.#checkRoom(regions);
    let added = 0;
    for (const { col, row, width, height } of regions) {
      const right = col + width - 1;
      for (let x = col >> 5; x <= right >> 5; x++) {
        const word = (x === col >> 5 ? -1 << col : -1) & (x === right >> 5 ? -1 >>> ~right : -1);
        for (let each = row; each < row + height; each++) {
          const { bits } = this.#squares.make(x, each >> 5);
          added |= word & ~bits[SEEN + (each & 31)]!;
          bits[SEEN + (each & 31)]! |= word;
        }
      }
    }
    if (added !== 0) this.revision++;
  }

  /** Makes every cell unseen, but for those that are visible now. */
  forget(): void {
    this.update();
    this.#replace(new Squares());
  }

  /**
   * The cells that have been seen, as a short text for {@link restore}. The viewers are not in it, and a bad one does
   * not stop it. A 256x256 cave takes about 3 kB when fully explored, and 1.6 kB when half is. Later releases will read
   * this text.
   */
  save(): string {
    this.#follow();
    return writeFog(this.#all ? "all" : this.#squares);
  }

  /**
   * Remembers just what a saved fog had seen. Viewers next look when the fog is asked or drawn, so you can move them before
   * or after this. If the text is damaged, it throws and changes nothing.
   */
  restore(text: string): void {
    this.#restored = readFog(text);
  }

  #listViewers(): readonly Viewer[] {
    return itemsOf(this.viewers, this.#spare, "viewers", "hero");
  }

  /** Updates all that it can. A bad viewer sees nothing, and the first one's error is returned. */
  #follow(): TilewrightError | undefined {
    const viewers = this.#listViewers();
    const watchers = this.#watchers;
    this.#sight.update();
    const edits = this.#tracker.take();
    if (!edits) this.#measure();
    if (edits?.length !== 0) this.#outdate(edits);
    let stale = watchers.length > viewers.length;
    if (stale) watchers.length = viewers.length;
    let failure: TilewrightError | undefined;
    for (let index = 0; index < viewers.length; index++) {
      const watcher = (watchers[index] ??= new Watcher(this.collision));
      if (watcher.isCurrent(viewers[index]!, this.#sight)) continue;
      stale = true;
      watcher.cells = undefined;
      try {
        watcher.look(viewers[index]!, this.#radius, this.#sight);
      } catch (error) {
        if (!(error instanceof TilewrightError)) throw error;
        failure ??= error;
      }
    }
    if (stale) this.#gather();
    if (this.#restored) this.#replace(this.#restored);
    this.#restored = undefined;
    return failure;
  }

  #checkRoom(regions: readonly Region[]): void {
    const added = new Set<string>();
    for (const { col, row, width, height } of regions)
      for (let y = row >> 5; y <= (row + height - 1) >> 5; y++)
        for (let x = col >> 5; x <= (col + width - 1) >> 5; x++)
          if (!this.#squares.at(x, y) && this.#squares.size + added.add(`${x},${y}`).size > MOST_SQUARES)
            throw tooLarge();
  }

  #ask(col: number | Cell, row: number): number {
    if (isCell(col)) return this.#ask(col.col, col.row);
    if (!Number.isInteger(col) || !Number.isInteger(row))
      throw badArgument(
        `A fog is asked of a cell, in whole numbers, not (${quote(col)}, ${quote(row)}). For a point, use groundToCell().`,
      );
    this.update();
    return Math.abs(col) < COORDINATE_LIMIT && Math.abs(row) < COORDINATE_LIMIT ? this.levelAt(col, row) : 0;
  }

  #measure(): void {
    const { world, map } = this.collision;
    const [old, bounds] = [this.#bounds, world ? undefined : map.bounds];
    if (this.#all && (old?.width !== bounds?.width || old?.height !== bounds?.height)) this.revision++;
    this.#bounds = bounds;
  }

  /** Apart from `update`, since its closure would make every call of that allocate. */
  #outdate(edits: ReturnType<Tracker["take"]>): void {
    for (const watcher of this.#watchers)
      if (edits?.some((box) => meet(box, watcher.reach)) ?? true) watcher.cells = undefined;
  }

  /** Makes visible what the watchers see. */
  #gather(): void {
    const lit = new Set<Square>();
    for (const { cells } of this.#watchers) {
      if (!cells) continue;
      for (let x = 0; x < cells.stride; x++) {
        for (let row = cells.firstRow, square: Square | undefined; row <= cells.lastRow; row++) {
          const word = cells.words[cells.indexOf(row) + x]!;
          if (word === 0) continue;
          if (square?.y !== row >> 5) lit.add((square = this.#squares.make(cells.left + x, row >> 5)));
          square.bits[NEXT + (row & 31)]! |= word;
        }
      }
    }
    let changed = 0;
    for (const { bits } of new Set([...this.#lit, ...lit])) {
      for (let row = 0; row < 32; row++) {
        const word = bits[NEXT + row]!;
        changed |= word ^ bits[VISIBLE + row]!;
        bits[SEEN + row]! |= bits[VISIBLE + row] = word;
        bits[NEXT + row] = 0;
      }
    }
    if (changed !== 0) this.revision++;
    this.#lit = lit;
  }

  /** Takes other cells as those that have been seen. What is visible stays so. */
  #replace(explored: Explored): void {
    const all = explored === "all";
    const squares = all ? new Squares() : explored;
    const lit = Array.from(this.#lit, ({ x, y, bits }) => {
      const square = squares.make(x, y);
      for (let row = 0; row < 32; row++)
        square.bits[SEEN + row]! |= square.bits[VISIBLE + row] = bits[VISIBLE + row]!;
      return square;
    });
    const isSame =
      all === this.#all
        ? all || squares.equals(this.#squares)
        : this.#fillsMap(all ? this.#squares : squares);
    if (!isSame) this.revision++;
    this.#squares = squares;
    this.#lit = new Set(lit);
    this.#all = all;
  }

  /** Whether the seen cells of some squares are just those of the map. */
  #fillsMap(squares: Squares): boolean {
    if (!this.#bounds) return false;
    const { width, height } = this.#bounds;
    const isFull = ({ x, y, bits }: Square): boolean => {
      const word = x < 0 || 32 * x >= width ? 0 : (-1 >>> Math.max(0, 32 * x + 32 - width)) | 0;
      return bits
        .subarray(SEEN, SEEN + 32)
        .every((each, row) => each === (y >= 0 && 32 * y + row < height ? word : 0));
    };
    return squares.size === Math.ceil(width / 32) * Math.ceil(height / 32) && squares.list().every(isFull);
  }
}
