// Each kind of agent has its own grid, and a large agent's is surveyed from that of a one-cell agent. A `FlowField`
// floods a grid backwards, and again when the grid's `version` or a goal's cell changes.

import { gridKey } from "../../core/chunk-store.ts";
import { FOOTING } from "../../grid/footing.ts";
import { type Box, TOUCH, widened } from "../convex.ts";
import { checkStature } from "../options.ts";
import type { Solids } from "../solids.ts";
import { TileSolids } from "../tile-solids.ts";
import { Tracker } from "../tracker.ts";
import { type Agent, checkSize } from "./agent.ts";
import { Footprint } from "./footprint.ts";
import { OwnCosts } from "./own-costs.ts";
import { resized } from "./resized.ts";
import { SizedSurveyor } from "./sized-survey.ts";
import { Surveyor } from "./survey.ts";
import { Topology } from "./topology.ts";

/** 16x16 cells. Each has a page of nodes for its cells' lowest footings, another for the next, and so on. */
interface NavChunk {
  readonly x: number;
  readonly y: number;
  readonly pages: number[];
  /** Whether its footings are all at one height, and nothing bars any way. */
  plain: boolean;
}

/** The agents that a grid is for. */
interface GridPlan {
  readonly stepHeight: number;
  readonly headroom: number;
  readonly size: number;
  readonly costs: OwnCosts | undefined;
  readonly kind: string;
  /** If they cover several cells: the grid of those like them that cover one. */
  readonly small: NavGrid | undefined;
}

/** What keeps something for each node of a grid, and so must hear when nodes go. */
export interface NodeKeeper {
  /** An edit has freed some pages. The steps from the nodes of `rim`, which lie round the edit, may have changed. */
  forget(pages: readonly number[], rim: readonly number[]): void;
  /** Every node is gone. */
  clear(): void;
}

/** In `links`: which of a node's ways have been worked out. Those across corners cost more, and many games need none. */
export const EDGES_KNOWN = 1 << 16;
export const CORNERS_KNOWN = 1 << 17;
/** The most pages that are kept from one search to the next: about 80 MB. */
const MOST_PAGES = 8192;
/** So many pages, about 20 MB, are kept however few chunks an infinite map has. */
const SPARE_PAGES = 2048;
/** Room for so many pages is not worth giving up. */
const FEW_PAGES = 128;

/**
 * The places where one can stand on a map, and the steps between them. Chunks are surveyed as searches reach them, and
 * again after an edit. A node is a number: its page times 256, plus 16 times its row in the chunk, plus its column.
 */
export class NavGrid {
  readonly solids: Solids;
  readonly topology: Topology;
  readonly stepHeight: number;
  readonly footprint: Footprint;
  /** Names its agents' size and costs. It is empty for the usual ones. */
  readonly kind: string;
  /** The least of their own costs, and 1. */
  readonly lowestOwnCost: number;
  /** Rises whenever nodes or steps may have changed. */
  version = 0;
  /** By node: its height, or NaN where there is no such footing. */
  heights = new Float64Array(0);
  costs = new Float64Array(0);
  /** By node: the ways that are open as bits, and 8 bits up those of them that lead to another page than `beside` says. */
  links = new Int32Array(0);
  /** At `9 * page + 3 * (dy + 1) + (dx + 1)`: the page of the same rank in the chunk beside it. */
  beside = new Int32Array(0);
  /** By page: its first column and row. */
  cols = new Int32Array(0);
  rows = new Int32Array(0);
  /** Whether every node so far costs 1. */
  uniform = true;
  /** Whether every node so far is at a height of 0. */
  level = true;
  /** Whether every step so far can be taken back: no cell has two footings, or bars a way. */
  reversible = true;
  /** How many searches are under way, one within another. No node goes until they have ended. */
  searches = 0;
  readonly keepers: NodeKeeper[] = [];
  #barred = new Uint16Array(0);
  #pages: NavChunk[] = [];
  #freePages: number[] = [];
  readonly #chunks = new Map<number, NavChunk>();
  readonly #surveyor: Surveyor | SizedSurveyor;
  readonly #tracker: Tracker;

  constructor(solids: Solids, { stepHeight, headroom, size, costs, kind, small }: GridPlan) {
    this.solids = solids;
    this.stepHeight = stepHeight;
    this.topology = new Topology(solids.map, solids.cells);
    this.footprint = new Footprint(this.topology, solids.cells, size);
    this.kind = kind;
    this.lowestOwnCost = Math.min(1, costs?.lowest ?? 1);
    this.#surveyor = small
      ? new SizedSurveyor(small, this.footprint)
      : new Surveyor(solids, this.topology, stepHeight, headroom, costs);
    this.#tracker = new Tracker(solids);
  }

  /** How many pages are in use. */
  get pageCount(): number {
    return this.#pages.length - this.#freePages.length;
  }

  /** Forgets what edits have made stale. Nodes from before mean nothing afterwards. */
  update(): this {
    if (this.searches > 0) return this;
    const edits = this.#tracker.take();
    if (!edits) this.#clear();
    else if (edits.length > 0) {
      for (const box of edits) this.#forget(box);
      if (this.#freePages.length > FEW_PAGES + 3 * this.pageCount) this.#clear();
    }
    this.trim();
    return this;
  }

  /** Starts afresh if it holds more than the map is worth, as after a far search of blank ground. */
  trim(): void {
    const held = Math.max(this.pageCount, this.#chunks.size / 16);
    if (held <= SPARE_PAGES || this.searches > 0) return;
    const { finite, layers } = this.solids;
    const worth = finite
      ? Infinity
      : layers.reduce(
          (sum, each) => sum + (each instanceof TileSolids ? 4 * each.layer.chunks.sizeCeiling : 0),
          0,
        );
    if (held > Math.min(MOST_PAGES, SPARE_PAGES + worth)) this.#clear();
  }

  colOf(node: number): number {
    return this.cols[node >> 8]! + (node & 15);
  }

  rowOf(node: number): number {
    return this.rows[node >> 8]! + ((node >> 4) & 15);
  }

  /** The pages of a cell's chunk, if that has been surveyed. */
  pagesAt(col: number, row: number): readonly number[] | undefined {
    const chunk = this.#chunks.get(gridKey(col >> 4, row >> 4));
    return chunk?.x === col >> 4 && chunk.y === row >> 4 ? chunk.pages : undefined;
  }

  /** Whether a node is a square inside a plain chunk, so that every step to or from it can be taken back. */
  isPlain(node: number): boolean {
    const inner = ((node & 15) + 1) % 16 > 1 && (((node >> 4) & 15) + 1) % 16 > 1;
    return inner && this.#pages[node >> 8]!.plain && !this.topology.staggered;
  }

  /** A cell's nodes, from the lowest up. */
  nodesAt(col: number, row: number): number[] {
    const cell = ((row & 15) << 4) | (col & 15);
    const pages = this.#chunkAt(col, row)?.pages ?? [];
    return pages.map((page) => (page << 8) | cell).filter((node) => !Number.isNaN(this.heights[node]));
  }

  /** The node on which one at a height in a cell stands, or with no height the lowest; -1 if there is none. */
  nodeAt(col: number, row: number, z: number | undefined): number {
    const nodes = this.nodesAt(col, row);
    return (z === undefined ? nodes[0] : nodes.findLast((node) => this.heights[node]! <= z + FOOTING)) ?? -1;
  }

  /** The node that one step from another leads to, or -1. Across a corner, both ways round it must lead there too. */
  step(node: number, way: number): number {
    const next = this.#reach(node, way);
    if (way < this.topology.edges || next < 0) return next;
    const first = way - 4;
    const second = (way - 3) & 3;
    return this.#reach(this.#reach(node, first), second) === next &&
      this.#reach(this.#reach(node, second), first) === next
      ? next
      : -1;
  }

  /** Whether nothing in a node's cell bars a step into it along a way. */
  admits(node: number, way: number): boolean {
    return (this.#barred[node]! & (1 << this.topology.opposite[way]!)) === 0;
  }

  /** Works out a node's `links`, and returns them. This may replace the arrays. */
  link(node: number, corners: boolean): number {
    const { topology } = this;
    const page = node >> 8;
    const chunk = this.#pages[page]!;
    if (this.isPlain(node)) return (this.links[node] = this.#plainLinks(node) | EDGES_KNOWN | CORNERS_KNOWN);
    const rank = chunk.pages.indexOf(page);
    const ways = corners ? topology.names.length : topology.edges;
    let links = corners ? EDGES_KNOWN | CORNERS_KNOWN : EDGES_KNOWN;
    for (let way = 0; way < ways; way++) {
      if (way >= topology.edges && (~links & ((1 << (way - 4)) | (1 << ((way - 3) & 3)))) !== 0) continue;
      const next = this.step(node, way);
      if (next < 0) continue;
      const { x, y, pages } = this.#pages[next >> 8]!;
      const usual = pages[rank] === next >> 8;
      links |= usual ? 1 << way : 0x101 << way;
      if (usual)
        this.beside[9 * page + 3 * (y - (this.rows[page]! >> 4) + 1) + x - (this.cols[page]! >> 4) + 1] =
          next >> 8;
    }
    return (this.links[node] = links);
  }

  /** The usual case, inside a plain chunk of squares: a way is open if there is a footing there and on both sides. */
  #plainLinks(node: number): number {
    const { cols, rows } = this.topology;
    let open = 0;
    for (let way = 0; way < 8; way++)
      if (!Number.isNaN(this.heights[node + cols[way]! + 16 * rows[way]!])) open |= 1 << way;
    const edges = open & 15;
    return edges | (open & ((edges & ((edges >> 1) | (edges << 3))) << 4));
  }

  /** The highest footing of the neighbouring cell that is within a step, if nothing bars the way. */
  #reach(node: number, way: number): number {
    if (node < 0 || this.#barred[node]! & (0x100 << way)) return -1;
    const { topology } = this;
    const at = topology.indexOf(node, node >> 4, way);
    const across = (node & 15) + topology.cols[at]!;
    const down = ((node >> 4) & 15) + topology.rows[at]!;
    const page = node >> 8;
    const chunk =
      (across | down) & ~15
        ? this.#chunkAt(this.cols[page]! + across, this.rows[page]! + down)
        : this.#pages[page];
    for (let rank = (chunk?.pages.length ?? 0) - 1; rank >= 0; rank--) {
      const next = (chunk!.pages[rank]! << 8) | ((down & 15) << 4) | (across & 15);
      if (Math.abs(this.heights[next]! - this.heights[node]!) <= this.stepHeight + TOUCH)
        return this.admits(next, way) ? next : -1;
    }
    return -1;
  }

  #chunkAt(col: number, row: number): NavChunk | undefined {
    if (!this.solids.hasCell(col, row)) return undefined;
    const key = gridKey(col >> 4, row >> 4);
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      this.#survey((chunk = { x: col >> 4, y: row >> 4, pages: [], plain: true }));
      this.#chunks.set(key, chunk);
    }
    return chunk;
  }

  #survey(chunk: NavChunk): void {
    const { pages } = chunk;
    let level: number | undefined;
    this.#surveyor.enter(chunk.x << 4, chunk.y << 4);
    for (let cell = 0; cell < 256; cell++) {
      const col = (chunk.x << 4) + (cell & 15);
      const row = (chunk.y << 4) + (cell >> 4);
      const count = this.solids.hasCell(col, row) ? this.#surveyor.survey(col, row) : 0;
      for (let rank = 0; rank < count; rank++) {
        const { z, cost, barred } = this.#surveyor.footings[rank]!;
        const node = ((pages[rank] ??= this.#addPage(chunk)) << 8) | cell;
        this.heights[node] = z;
        this.costs[node] = cost;
        this.#barred[node] = barred;
        this.uniform &&= cost === 1;
        this.level &&= z === 0;
        this.reversible &&= barred === 0 && rank === 0;
        chunk.plain &&= barred === 0 && z === (level ??= z);
      }
    }
  }

  #addPage(chunk: NavChunk): number {
    const page = this.#freePages.pop() ?? this.#pages.length;
    this.#pages[page] = chunk;
    if (page === this.cols.length) this.#resize(Math.max(16, 2 * page));
    this.heights.fill(NaN, page << 8, (page + 1) << 8);
    this.links.fill(0, page << 8, (page + 1) << 8);
    this.cols[page] = chunk.x << 4;
    this.rows[page] = chunk.y << 4;
    return page;
  }

  #resize(pages: number): void {
    this.heights = resized(this.heights, pages << 8);
    this.costs = resized(this.costs, pages << 8);
    this.links = resized(this.links, pages << 8);
    this.#barred = resized(this.#barred, pages << 8);
    this.beside = resized(this.beside, pages * 9);
    this.cols = resized(this.cols, pages);
    this.rows = resized(this.rows, pages);
  }

  #clear(): void {
    this.version++;
    this.#chunks.clear();
    this.#pages = [];
    this.#freePages = [];
    this.uniform = this.level = this.reversible = true;
    if (this.cols.length > FEW_PAGES) this.#resize(0);
    for (const keeper of this.keepers) keeper.clear();
  }

  /** Drops the chunks that a box touches, and has those beside them linked again. */
  #forget(box: Box): void {
    const { stepX, stepY, cell, staggered } = this.solids.cells;
    const { size } = this.footprint;
    // A large agent's footing depends on all the cells that it covers, and on those beside them.
    const spread = (staggered ? 2 : 0) + (size > 1 ? size : 0);
    const { left, top, right, bottom } = widened(
      box,
      spread > 0 ? spread * Math.max(cell.right, cell.bottom) : -TOUCH / 2,
    );
    this.version++;
    const [x0, y0, x1, y1] = [left / stepX, top / stepY, right / stepX, bottom / stepY].map((at) =>
      Math.floor(at / 16),
    ) as [number, number, number, number];
    const freed: number[] = [];
    const rim: number[] = [];
    const forget = (chunk: NavChunk | undefined): void => {
      if (!chunk || chunk.x < x0 - 1 || chunk.x > x1 + 1 || chunk.y < y0 - 1 || chunk.y > y1 + 1) return;
      const { x, y, pages } = chunk;
      // An empty chunk goes with its neighbour, or the void round land that is gone would be kept for ever.
      if (pages.length === 0 || (x >= x0 && x <= x1 && y >= y0 && y <= y1)) {
        this.#chunks.delete(gridKey(x, y));
        freed.push(...pages);
        return;
      }
      for (const page of pages) {
        this.links.fill(0, page << 8, (page + 1) << 8);
        for (let down = y < y0 ? 15 : 0; down <= (y > y1 ? 0 : 15); down++)
          for (let across = x < x0 ? 15 : 0; across <= (x > x1 ? 0 : 15); across++)
            rim.push((page << 8) | (down << 4) | across);
      }
    };
    if ((x1 - x0 + 3) * (y1 - y0 + 3) > this.#chunks.size) this.#chunks.forEach(forget);
    else
      for (let y = y0 - 1; y <= y1 + 1; y++)
        for (let x = x0 - 1; x <= x1 + 1; x++) forget(this.#chunks.get(gridKey(x, y)));
    for (const page of freed) this.#freePages.push(page);
    for (const keeper of this.keepers) keeper.forget(freed, rim);
  }
}

const grids = new WeakMap<Solids, Map<string, NavGrid>>();
/** A collision keeps the grids of so many kinds of agent. */
const MOST_GRIDS = 16;

/** The grid for a kind of agent, brought up to date. */
export function navGridOf(solids: Solids, agent: Agent): NavGrid {
  checkStature(agent);
  const { stepHeight = solids.stepHeight, headroom = solids.headroom, size = 1 } = agent;
  const costs = agent.costs === undefined ? undefined : new OwnCosts(agent.costs);
  const kind = checkSize(size) === 1 && !costs ? "" : `${size} ${costs?.key}`;
  let known = grids.get(solids);
  if (!known) grids.set(solids, (known = new Map()));
  // Building a key is a fair share of a short search, so the usual agent needs none.
  const key =
    stepHeight === solids.stepHeight && headroom === solids.headroom
      ? kind
      : `${stepHeight}/${headroom}/${kind}`;
  let grid = known.get(key);
  if (!grid) {
    const small = size > 1 ? navGridOf(solids, { stepHeight, headroom, costs: agent.costs }) : undefined;
    known.set(key, (grid = new NavGrid(solids, { stepHeight, headroom, size, costs, kind, small })));
    if (known.size > MOST_GRIDS) known.delete(known.keys().next().value!);
  }
  return grid.update();
}
