import { badArgument, checkKeys, quote } from "../../core/errors.ts";
import type { Point } from "../../core/geometry.ts";
import { latestRevision } from "../../core/revision.ts";
import { checkCollision, type Collision } from "../collision.ts";
import { Mover } from "../movers/mover.ts";
import { checkAmount } from "../options.ts";
import { type Agent, AGENT_OPTIONS } from "./agent.ts";
import { FieldGoals, type FieldPlace, locate } from "./field-goals.ts";
import { Flood } from "./flood.ts";
import { Locator } from "./locator.ts";
import { type NavGrid, navGridOf } from "./nav-grid.ts";
import type { Direction } from "./topology.ts";

/** How to make a {@link FlowField}. */
export interface FlowFieldOptions extends Agent {
  /**
   * The most that a way to a goal may cost. A world or an infinite map needs one. Default: no limit. On an infinite
   * map, a range that covers over 400,000 cells is an error.
   */
  range?: number | undefined;
  /** Whether to step across corners too, where both cells beside are open. Default: true. */
  diagonal?: boolean | undefined;
}

/** How far ahead a mover at a wall is aimed, as a share of a step. In the open so near an aim would put a crowd in single file. */
const LOOKAHEAD = 0.5;
const OPTIONS = [...AGENT_OPTIONS, "range", "diagonal"];

/**
 * The cheapest way from everywhere to the nearest of some goals, found by one search that any number of agents then
 * read. It searches again at the first read after the map is edited or a goal changes its cell. Other reads make no
 * garbage.
 *
 * It also searches again after a world loads or unloads a map. Agents gather beside a goal that they can't stand on,
 * such as a tower. A mover that is wider than a cell needs a field whose `size` holds it.
 *
 * @example
 * const field = new FlowField(collision, hero, { range: 40 });
 * const { x, y } = field.directionAt(chaser);
 * chaser.move(x * speed, y * speed);
 */
export class FlowField {
  /**
   * Where it leads. Assign others, or change these or their list. Each read looks at every goal, so keep to a few
   * hundred. A goal may have a `z`.
   */
  goals: FieldPlace | readonly FieldPlace[];
  readonly #grid: NavGrid;
  readonly #diagonal: boolean;
  readonly #range: number;
  readonly #flood: Flood;
  readonly #goals: FieldGoals;
  readonly #agent: Locator;
  readonly #direction = new Heading();
  /** Whether the agent last read has no footing in its own cell, and was given a node beside that. */
  #astray = false;
  #cost = 0.5;
  #revision = -1;
  /** The version of the grid that the flood is of, or -1 if it must be run again. */
  #version = -1;

  constructor(
    collision: Collision,
    goals: FieldPlace | readonly FieldPlace[],
    options: FlowFieldOptions = {},
  ) {
    checkKeys("FlowField", options, OPTIONS);
    const { solids, world } = checkCollision(collision);
    const { range = Infinity, diagonal = true } = options;
    if (checkAmount("range", range) === Infinity && (world || !solids.finite))
      throw badArgument(
        `A flow field ${world ? "in a world" : "on an infinite map"} needs a range, such as { range: 40 }.`,
      );
    if (typeof diagonal !== "boolean")
      throw badArgument(`diagonal must be true or false, not ${quote(diagonal)}.`);
    this.#grid = navGridOf(solids, options);
    this.#range = range;
    this.#diagonal = diagonal;
    this.#flood = new Flood(this.#grid);
    this.#agent = new Locator(this.#grid);
    this.#goals = new FieldGoals(this.#grid);
    this.#goals.follow((this.goals = goals));
  }

  /**
   * The way to go on the ground, as a vector of length 1. It shortens in the last quarter of a cell, so that an agent comes to
   * rest, and is (0, 0) where there is no way. The next call reuses it.
   */
  directionAt(place: FieldPlace): Readonly<Point> {
    const node = this.#nodeAt(place);
    const direction = this.#direction;
    direction.x = direction.y = 0;
    if (node < 0) return direction;
    const { topology, solids, footprint } = this.#grid;
    const { stepX, stepY, offX, offY, centre, size } = solids.cells;
    const agent = this.#agent;
    const way = this.#flood.ways[node]!;
    if (way < 0) {
      const goal = this.#goals.places[~way]!;
      direction.x = goal.x - footprint.middle.x - agent.x;
      direction.y = goal.y - footprint.middle.y - agent.y;
    } else {
      // Heading for a point on the line between the two centres brings an agent into line with a door.
      let col = this.#grid.colOf(node);
      let row = this.#grid.rowOf(node);
      const fromX = col * stepX + offX[row & 1]! + centre.x - agent.x;
      const fromY = row * stepY + offY[col & 1]! + centre.y - agent.y;
      if (!this.#astray) {
        const at = topology.indexOf(col, row, way);
        col += topology.cols[at]!;
        row += topology.rows[at]!;
      }
      const dx = col * stepX + offX[row & 1]! + centre.x - agent.x - fromX;
      const dy = row * stepY + offY[col & 1]! + centre.y - agent.y - fromY;
      const made = this.#astray ? 0 : -(fromX * dx + fromY * dy) / (dx * dx + dy * dy);
      const share =
        way < topology.edges && place instanceof Mover && place.touchCount > 0
          ? Math.min(1, Math.max(0, made) + LOOKAHEAD)
          : 1;
      direction.x = fromX + dx * share;
      direction.y = fromY + dy * share;
    }
    const distance = Math.sqrt(direction.x * direction.x + direction.y * direction.y);
    const length = Math.max(distance, way < 0 ? size / 4 : Number.MIN_VALUE);
    direction.x /= length;
    direction.y /= length;
    return direction;
  }

  /** What the cheapest way to a goal costs, or Infinity if there is none in range. */
  costAt(place: FieldPlace): number {
    const node = this.#nodeAt(place);
    // By way of a field, since a choice between Infinity and a fraction is boxed.
    if (node < 0) this.#cost = Infinity;
    else this.#cost = this.#flood.costs[node]!;
    return this.#cost;
  }

  /** The first step of that way, for a `GridWalker` or a game of turns. It is undefined at the end, or if there is no way. */
  stepAt(place: FieldPlace): Direction | undefined {
    const node = this.#nodeAt(place);
    const way = node < 0 || this.#astray ? -1 : this.#flood.ways[node]!;
    return way < 0 ? undefined : this.#grid.topology.names[way];
  }

  /** The node of an agent, or -1 if it has no way to a goal. */
  #nodeAt(place: FieldPlace): number {
    this.#update();
    const agent = this.#agent;
    const isCell = locate(agent, this.#grid, place);
    if (!isCell) {
      const { middle } = this.#grid.footprint;
      agent.x -= middle.x;
      agent.y -= middle.y;
      agent.findCell();
    }
    let node = agent.nodeIn(agent.col, agent.row);
    this.#astray = node < 0 && !isCell;
    if (this.#astray) node = this.#nodeBeside();
    return this.#flood.has(node) ? node : -1;
  }

  /** A mover can stand in the open part of a blocked cell. This is the node nearest to it. */
  #nodeBeside(): number {
    const { topology, solids } = this.#grid;
    const { stepX, stepY, offX, offY, centre } = solids.cells;
    const agent = this.#agent;
    let best = -1;
    let least = Infinity;
    for (let way = 0; way < topology.names.length; way++) {
      const at = topology.indexOf(agent.col, agent.row, way);
      const col = agent.col + topology.cols[at]!;
      const row = agent.row + topology.rows[at]!;
      const x = col * stepX + offX[row & 1]! + centre.x - agent.x;
      const y = row * stepY + offY[col & 1]! + centre.y - agent.y;
      const node = x * x + y * y < least ? agent.nodeIn(col, row) : -1;
      if (node < 0) continue;
      best = node;
      least = x * x + y * y;
    }
    return best;
  }

  #update(): void {
    const grid = this.#grid;
    if (this.#revision !== latestRevision()) {
      grid.update();
      this.#revision = latestRevision();
    }
    const isCurrent = this.#version === grid.version;
    // A bad goal throws, and may do so after another has been seen to move.
    this.#version = -1;
    if (this.#goals.follow(this.goals) || !isCurrent) {
      grid.update();
      this.#flood.run(this.#goals.springs(), this.#diagonal, this.#range);
      // The search has surveyed the goals' cells, and so named their floors.
      this.#goals.follow(this.goals);
    }
    this.#version = grid.version;
  }
}

/** A class of its own, since plain points elsewhere can make the engine box the fields of all that look like them. */
class Heading implements Point {
  x = 0.5;
  y = 0.5;
}
