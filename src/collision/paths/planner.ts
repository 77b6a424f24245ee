import { Landmarks } from "./landmarks.ts";
import type { NavGrid } from "./nav-grid.ts";
import type { Nearest } from "./nearest.ts";
import { Neighbours } from "./neighbours.ts";
import { type Quest, Search } from "./search.ts";

/** Landmarks are worked on only before a search that spans this many cells, so that a short one stays quick. */
const FAR = 32;
/** A search may visit this many nodes for each one of its way before any count as wasted. */
const FAIR_VISITS = 3;

/** Finds ways on a grid. It guides its search by landmarks, and stops it once the goal is seen to be out of reach. */
export class Planner {
  readonly search = new Search();
  /** Without steps across corners, and with them. */
  readonly #landmarks: readonly Landmarks[];
  readonly #grid: NavGrid;
  readonly #neighbours: Neighbours;

  constructor(grid: NavGrid, withLandmarks: boolean) {
    this.#grid = grid;
    this.#neighbours = new Neighbours(grid);
    grid.keepers.push({ forget() {}, clear: () => this.search.trim(grid) });
    this.#landmarks = withLandmarks ? [new Landmarks(grid, false), new Landmarks(grid, true)] : [];
  }

  /** The nodes of the cheapest way to the goal, or else to the one that `nearest` keeps. */
  findWay(
    outset: Quest & { goal: NonNullable<Quest["goal"]> },
    nearest: Nearest | undefined,
    guided: boolean,
  ): number[] | undefined {
    const grid = this.#grid;
    const { search } = this;
    const { starts, goal, diagonal } = outset;
    const start = starts[0]!.node;
    const corners = diagonal && grid.topology.edges === 4;
    const landmarks = guided && starts.length === 1 ? this.#landmarks[Number(corners)] : undefined;
    if (grid.topology.distance(grid.colOf(start), grid.rowOf(start), goal.col, goal.row, false) >= FAR)
      landmarks?.improve(start);
    const isJoined = (node: number): boolean => !landmarks?.areApart(start, node);
    const goals = goal.nodes.filter(isJoined);
    if (goals.length === 0 && !nearest) return undefined;

    const quest: Quest = {
      ...outset,
      visit: nearest?.visit,
      guide: landmarks?.guide(start, goals),
      isFutile: () => {
        const wanted = nearest ? nearest.rivals(quest, search.visits / 4) : [];
        return wanted !== undefined && this.#areShutIn([...goals, ...wanted.filter(isJoined)], quest);
      },
    };
    const found = search.run(grid, quest);
    const last = found < 0 ? nearest?.node : found;
    const way = last === undefined ? undefined : search.wayTo(last);
    landmarks?.earn(Math.max(0, search.visits - FAIR_VISITS * (way?.length ?? 0)));
    return way;
  }

  /**
   * Whether a flood backwards from some nodes dries up before it meets the search. It gives up after a small share of the
   * search's own work. Steps across corners join nothing that steps across edges don't.
   */
  #areShutIn(nodes: readonly number[], { blocked }: Quest): boolean {
    const { search } = this;
    const neighbours = this.#neighbours;
    const limit = search.visits / (this.#grid.reversible ? 16 : 32);
    if (nodes.some((node) => search.hasReached(node))) return false;
    const flood = new Set(nodes);
    let flooded = 0;
    for (const node of flood) {
      if (blocked?.(node)) continue;
      if (++flooded > limit) return false;
      for (let index = neighbours.before(node) - 1; index >= 0; index--) {
        if (search.hasReached(neighbours.nodes[index]!)) return false;
        flood.add(neighbours.nodes[index]!);
      }
    }
    return true;
  }
}

/** Only a grid's first planner has landmarks, since they must keep still during its search. */
const planners = new WeakMap<NavGrid, Planner[]>();

/** Lends a grid's planner, or another if `blocked` starts a search of its own in the midst of one. */
export function withPlanner<T>(grid: NavGrid, use: (planner: Planner) => T): T {
  let known = planners.get(grid);
  if (!known) planners.set(grid, (known = []));
  const planner = (known[grid.searches] ??= new Planner(grid, grid.searches === 0));
  grid.searches++;
  try {
    return use(planner);
  } finally {
    grid.searches--;
    grid.trim();
  }
}
