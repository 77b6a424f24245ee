import { badArgument, checkChoice, checkFinite, checkKeys } from "../../core/errors.ts";
import { cellToGround } from "../../grid/ground.ts";
import { findObjects, type GroundObject } from "../../objects/index.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { checkAmount, checkPositive } from "../options.ts";
import { type Agent, AGENT_OPTIONS } from "../paths/agent.ts";
import { blockedNodes, findPath, nodeOf, type PathCell, type PathOptions } from "../paths/find-path.ts";
import type { Footprint } from "../paths/footprint.ts";
import { type NavGrid, navGridOf } from "../paths/nav-grid.ts";
import { isShut } from "../paths/search.ts";
import type { Direction } from "../paths/topology.ts";
import { exitsFrom, isExitShut, type Spot } from "../paths/way-out.ts";
import { crowdOf, type Reservations } from "../reservations.ts";
import { createWalkerEmitter, type WalkerEvents } from "./walker-events.ts";

/** How to make a {@link GridWalker}. With no `z` it starts on the lowest floor of its cell. */
export interface GridWalkerOptions extends PathCell, Agent, Partial<Pick<GridWalker, "speed" | "facing">> {}

/** How to walk to a cell. */
export type WalkOptions = Pick<PathOptions, "diagonal" | "nearest" | "budget">;

const OPTIONS = ["col", "row", "z", "speed", "facing", ...AGENT_OPTIONS];

/** The walker that stands in a cell, or is walking into or out of it. With no `z`, on any floor. */
export function walkerAt(collision: Collision, cell: Readonly<PathCell>): GridWalker | undefined {
  return crowdOf<GridWalker>(checkCollision(collision).solids).holderOf(cell);
}

/**
 * An actor that goes from cell to cell, smoothly, as in a JRPG. No two walkers of one collision ever share a cell. The
 * exception is walkers on floors at least `headroom` apart. If a walker's cell turns solid or loses its floor, `step`
 * and `walkTo` take the walker to an open cell beside it.
 *
 * @example
 * hero.direction = keys.left ? "left" : undefined;
 * hero.update(elapsed);
 * Object.assign(sprite, { x: hero.x, y: hero.y });
 */
export class GridWalker {
  /** Cells a second. Default: 4. */
  speed: number;
  /** The way that it looks. It turns as it tries to go, or you can assign this. Default: `down`, or the nearest to that. */
  facing: Direction;
  /** The way that it keeps walking while this is set, as by a held key. Setting it ends a `walkTo`. */
  direction: Direction | undefined = undefined;
  readonly #collision: Collision;
  readonly #agent: Agent;
  readonly #footprint: Footprint;
  readonly #kind: string;
  readonly #crowd: Reservations<GridWalker>;
  readonly #events = createWalkerEmitter();
  #from!: Spot;
  /** Where it is going, in the midst of a step. */
  #to: Spot | undefined;
  /** How much of that step it has made, and how long the whole is, in cells. */
  #progress = 0;
  #length = 1;
  #next: Direction | undefined;
  #walk: { goal: PathCell; options: WalkOptions; path: PathCell[] } | undefined;
  /** The way in which it was last blocked, so that a held key reports that once. */
  #stuck: Direction | undefined;
  #destroyed = false;

  constructor(collision: Collision, options: GridWalkerOptions) {
    checkKeys("GridWalker", options, OPTIONS);
    this.#collision = checkCollision(collision);
    const { footprint, kind } = navGridOf(collision.solids, options);
    const { stepHeight, headroom, size, costs } = options;
    this.#agent = { stepHeight, headroom, size, costs: costs && { ...costs } };
    this.#footprint = footprint;
    this.#kind = kind;
    this.#crowd = crowdOf(collision.solids);
    this.speed = checkPositive("speed", options.speed ?? 4);
    this.facing = options.facing ?? (this.#grid.topology.names.includes("down") ? "down" : "down-right");
    this.#wayOf(this.facing);
    this.place(options);
  }

  /** The ground point on which it stands: a cell's centre, or between two. For a large walker it is the middle of its cells. */
  get x(): number {
    const {
      map,
      solids: { cells },
    } = this.#collision;
    const { col, row } = this.#to ?? this.#from;
    const origin = this.#between(cells.originX(this.#from.col, this.#from.row), cells.originX(col, row));
    return map.x + (origin + cells.centre.x + this.#footprint.middle.x) * map.scale;
  }

  /** The ground point on which it stands. */
  get y(): number {
    const {
      map,
      solids: { cells },
    } = this.#collision;
    const { col, row } = this.#to ?? this.#from;
    const origin = this.#between(cells.originY(this.#from.col, this.#from.row), cells.originY(col, row));
    return map.y + (origin + cells.centre.y + this.#footprint.middle.y) * map.scale;
  }

  /** Its height. In the midst of a step it is that of the higher floor, so that neither hides its feet. */
  get z(): number {
    const { map } = this.#collision;
    return map.z + Math.max(this.#from.level, this.#to?.level ?? -Infinity) * map.scale;
  }

  /** The cell in which it last arrived. */
  get cell(): PathCell {
    return this.#cellOf(this.#from);
  }

  /** The cell that it faces, whether or not it could go there. */
  get ahead(): PathCell {
    const { topology } = this.#grid;
    const { col, row, level } = this.#from;
    const at = topology.indexOf(col, row, this.#wayOf(this.facing));
    return this.#cellOf(this.#to ?? { col: col + topology.cols[at]!, row: row + topology.rows[at]!, level });
  }

  /** Whether it is between two cells. */
  get moving(): boolean {
    return this.#to !== undefined;
  }

  /** The cells that a `walkTo` has yet to arrive in. */
  get path(): readonly PathCell[] {
    return this.#walk ? [...(this.#to ? [this.#cellOf(this.#to)] : []), ...this.#walk.path] : [];
  }

  /**
   * Calls a listener at each event of a kind. Returns a function that stops that. If a listener throws, its error is
   * reported as uncaught. The other listeners still run, and the walker carries on.
   */
  on<K extends keyof WalkerEvents>(type: K, listener: (value: WalkerEvents[K]) => void): () => void {
    return this.#events.on(type, listener);
  }

  /** Takes one step, now or after the one that it is making. Returns false if it is blocked now. */
  step(direction: Direction): boolean {
    this.#wayOf(direction);
    this.#walk = this.#stuck = undefined;
    if (!this.#to) return this.#setOff(direction);
    this.#next = direction;
    return true;
  }

  /** Walks the cheapest path to a cell, and looks again if that gets blocked. Returns whether there is one. */
  walkTo(goal: Readonly<PathCell>, options: WalkOptions = {}): boolean {
    checkKeys("walkTo", options, ["diagonal", "nearest", "budget"]);
    const path = findPath(this.#collision, this.#cellOf(this.#to ?? this.#from), goal, {
      ...options,
      ...this.#agent,
      blocked: this.#isHeld,
    });
    this.#next = this.#stuck = undefined;
    this.#walk = path
      ? { goal: { col: goal.col, row: goal.row, z: goal.z }, options, path: path.slice(1) }
      : undefined;
    return path !== undefined;
  }

  /** Turns to the side of its cell that is most towards another cell, as to speak to someone. In mid-step it does nothing. */
  face(cell: Readonly<PathCell>): void {
    const { topology } = this.#grid;
    const { map } = this.#collision;
    const { col, row } = this.#from;
    const target = cellToGround(map, checkFinite("col", cell?.col), checkFinite("row", cell?.row));
    if (this.#to || (cell.col === col && cell.row === row)) return;
    const distances = topology.names.slice(0, topology.edges).map((_, way) => {
      const at = topology.indexOf(col, row, way);
      const { x, y } = cellToGround(map, col + topology.cols[at]!, row + topology.rows[at]!);
      return Math.hypot(target.x - x, target.y - y);
    });
    this.facing = topology.names[distances.indexOf(Math.min(...distances))]!;
  }

  /** Stops at the next cell: ends a `walkTo`, and clears `direction`. */
  stop(): void {
    this.#walk = this.#next = this.direction = undefined;
  }

  /** Puts it in a cell at once, with no events. Throws if it can't stand there, or another walker does. */
  place(cell: Readonly<PathCell>): void {
    const grid = this.#grid;
    const node = nodeOf(grid, "A walker's place", cell);
    const spot = { col: cell.col, row: cell.row, level: grid.heights[node]! };
    const where = `cell (${cell.col}, ${cell.row})`;
    if (node < 0)
      throw badArgument(
        `A walker can't stand in ${where}: it is solid, has no floor, or is on no map that is loaded${this.#kind && ", or does not suit its size or costs"}.`,
      );
    if (blockedNodes(grid, this.#isHeld)!(node))
      throw badArgument(`Another walker is in ${where}. Ask walkerAt() first.`);
    this.#release();
    this.#walk = this.#next = this.#stuck = this.#to = undefined;
    this.#from = spot;
    this.#take(spot);
  }

  /** Lets some milliseconds pass. Call it in each frame. Time that is left at the end of a step goes into the next. */
  update(elapsed: number): void {
    let left =
      (checkAmount("elapsed", checkFinite("elapsed", elapsed)) / 1000) * checkAmount("speed", this.speed);
    while (!this.#destroyed && (this.#to ?? this.#chooseStep()) && this.#to) {
      const made = Math.min(left, this.#length - this.#progress);
      this.#progress += made;
      left -= made;
      if (this.#progress < this.#length - 1e-9) return;
      this.#arrive(this.#to);
    }
  }

  /** Frees its cells. It can't be used afterwards. */
  destroy(): void {
    this.#release();
    this.#destroyed = true;
  }

  get #grid(): NavGrid {
    if (this.#destroyed) throw badArgument("This walker has been destroyed.");
    return navGridOf(this.#collision.solids, this.#agent);
  }

  #chooseStep(): boolean {
    const wanted = this.#next ?? this.direction;
    this.#next = undefined;
    if (wanted !== undefined) {
      this.#walk = undefined;
      return this.#setOff(wanted);
    }
    this.#stuck = undefined;
    if (!this.#walk) return false;
    if (this.#followPath()) return true;
    // The map has changed, or someone is in the way.
    const {
      goal,
      options,
      path: [next],
    } = this.#walk;
    if (next && this.walkTo(goal, options) && this.#followPath()) return true;
    this.#walk = undefined;
    if (next) this.#events.emit("blocked", next);
    else this.#events.emit("arrive", this.cell);
    return false;
  }

  #followPath(): boolean {
    const { topology } = this.#grid;
    const { col, row } = this.#from;
    const { path } = this.#walk!;
    const direction = topology.names.find((_, way) => {
      const at = topology.indexOf(col, row, way);
      return path[0]?.col === col + topology.cols[at]! && path[0].row === row + topology.rows[at]!;
    });
    if (!direction || !this.#spotToward(direction)) return false;
    path.shift();
    this.#setOff(direction);
    return true;
  }

  /** Where a step would lead, if it can be made. */
  #spotToward(direction: Direction): Spot | undefined {
    const grid = this.#grid;
    const way = this.#wayOf(direction);
    const { col, row, level } = this.#from;
    const spotOf = (node: number): Spot => ({
      col: grid.colOf(node),
      row: grid.rowOf(node),
      level: grid.heights[node]!,
    });
    const isHeld = blockedNodes(grid, this.#isHeld)!;
    const exits = exitsFrom(grid, this.#from);
    if (exits) {
      const exit = exits.find((each) => each.way === way);
      return exit && !isExitShut(exit, isHeld) ? spotOf(exit.node) : undefined;
    }
    const here = grid.nodeAt(col, row, level);
    const next = grid.step(here, way);
    return next < 0 || isShut(grid, here, way, next, isHeld) ? undefined : spotOf(next);
  }

  #setOff(direction: Direction): boolean {
    const to = this.#spotToward(direction);
    const wasStuck = this.#stuck === direction;
    this.facing = direction;
    this.#stuck = to ? undefined : direction;
    if (!to) {
      if (!wasStuck) this.#events.emit("blocked", this.ahead);
      return false;
    }
    this.#to = to;
    this.#progress = 0;
    this.#length = this.#wayOf(direction) < this.#grid.topology.edges ? 1 : Math.SQRT2;
    this.#take(to);
    this.#events.emit("leave-cell", this.cell);
    return true;
  }

  #arrive(spot: Spot): void {
    const events = this.#events;
    const watches = events.has("enter-area") || events.has("leave-area");
    const [before, after] = [this.#from, spot].map((each) => (watches ? this.#areasAt(each) : [])) as [
      GroundObject[],
      GroundObject[],
    ];
    const isNew = (old: GroundObject[]) => (area: GroundObject) =>
      !old.some(({ source }) => source === area.source);
    this.#release();
    this.#take(spot);
    this.#from = spot;
    this.#to = undefined;
    const cell = this.cell;
    for (const area of before.filter(isNew(after))) events.emit("leave-area", area);
    events.emit("enter-cell", cell);
    for (const area of after.filter(isNew(before))) events.emit("enter-area", area);
  }

  /** The objects that cover its middle at a spot, and are within a step of its floor. */
  #areasAt(spot: Spot): GroundObject[] {
    const { map, solids } = this.#collision;
    const step = this.#agent.stepHeight ?? solids.stepHeight;
    const at = cellToGround(map, spot.col, spot.row);
    at.x += this.#footprint.middle.x * map.scale;
    at.y += this.#footprint.middle.y * map.scale;
    return solids.maps
      .flatMap((each) => findObjects(each, { at }))
      .filter(({ layer }) => Math.abs(layer.elevation - spot.level) <= step);
  }

  #between(from: number, to: number): number {
    return from + ((to - from) * this.#progress) / this.#length;
  }

  #cellOf({ col, row, level }: Spot): PathCell {
    const { map, solids } = this.#collision;
    return solids.hasHeight || level !== 0 ? { col, row, z: map.z + level * map.scale } : { col, row };
  }

  #wayOf(direction: Direction): number {
    const { names } = this.#grid.topology;
    checkChoice("a direction on this map", direction, names);
    return names.indexOf(direction);
  }

  readonly #isHeld = (col: number, row: number, z: number): boolean =>
    this.#crowd.holderOf({ col, row, z }, this) !== undefined;

  #take({ col, row, level }: Spot): void {
    for (const [index, cell] of this.#footprint.cellsAt(col, row).entries())
      this.#crowd.take(cell.col, cell.row, level, this, index === 0 ? this.#kind : undefined);
  }

  #release(): void {
    for (const spot of [this.#from as Spot | undefined, this.#to])
      for (const { col, row } of spot ? this.#footprint.cellsAt(spot.col, spot.row) : [])
        this.#crowd.release(col, row, this);
  }
}
