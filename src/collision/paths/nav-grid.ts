import { gridKey } from "../../core/chunk-store.ts";
import { FOOTING } from "../../grid/footing.ts";
import { type Box, TOUCH, widened } from "../convex.ts";
import { checkStature, type Stature } from "../options.ts";
import type { Solids } from "../solids.ts";
import { Tracker } from "../tracker.ts";
import { Surveyor } from "./survey.ts";
import { DIRECTIONS, Topology } from "./topology.ts";

/** 16x16 cells. Each has a page of nodes for its cells' lowest footings, another for the next, and so on. */
interface NavChunk {
  readonly x: number;
  readonly y: number;
  readonly pages: number[];
  surveyed: boolean;
  /** Whether its footings are all at one height, and nothing bars any way. */
  plain: boolean;
}

/** In `links`: which of a node's ways have been worked out. Those across corners cost more, and many games need none. */
export const EDGES_KNOWN = 1 << 16;
export const CORNERS_KNOWN = 1 << 17;
/** Past this many pages, about 80 MB, it starts afresh before the next search. */
const MOST_PAGES = 8192;

/**
 * The places where one can stand on a map, and the steps between them. Chunks are surveyed as searches reach them, and
 * again after an edit. A node is a number: its page times 256, plus 16 times its row in the chunk, plus its column.
 */
export class NavGrid {
  readonly solids: Solids;
  readonly topology: Topology;
  readonly stepHeight: number;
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
  #barred = new Uint16Array(0);
  #pages: NavChunk[] = [];
  readonly #chunks = new Map<number, NavChunk>();
  readonly #surveyor: Surveyor;
  readonly #tracker: Tracker;
  readonly #opposite: readonly number[];

  constructor(solids: Solids, stepHeight: number, headroom: number) {
    this.solids = solids;
    this.stepHeight = stepHeight;
    const { names } = (this.topology = new Topology(solids.map, solids.cells));
    this.#surveyor = new Surveyor(solids, this.topology, stepHeight, headroom);
    this.#tracker = new Tracker(solids);
    this.#opposite = names.map((name) =>
      names.findIndex((other) => DIRECTIONS[other].every((sign, axis) => sign === -DIRECTIONS[name][axis]!)),
    );
  }

  /** Forgets what edits have made stale. Nodes from before mean nothing afterwards. */
  update(): this {
    const edits = this.#tracker.take();
    if (!edits || this.#pages.length > MOST_PAGES) {
      this.#chunks.clear();
      this.#pages = [];
      this.uniform = true;
    } else {
      for (const box of edits) this.#forget(box);
    }
    return this;
  }

  colOf(node: number): number {
    return this.cols[node >> 8]! + (node & 15);
  }

  rowOf(node: number): number {
    return this.rows[node >> 8]! + ((node >> 4) & 15);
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
    return (this.#barred[node]! & (1 << this.#opposite[way]!)) === 0;
  }

  /** Works out a node's `links`, and returns them. This may replace the arrays. */
  link(node: number, corners: boolean): number {
    const { topology } = this;
    const page = node >> 8;
    const chunk = this.#pages[page]!;
    const inner = ((node & 15) + 1) % 16 > 1 && (((node >> 4) & 15) + 1) % 16 > 1;
    if (inner && chunk.plain && !topology.staggered)
      return (this.links[node] = this.#plainLinks(node) | EDGES_KNOWN | CORNERS_KNOWN);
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
    if (!chunk)
      this.#chunks.set(key, (chunk = { x: col >> 4, y: row >> 4, pages: [], surveyed: false, plain: false }));
    if (!chunk.surveyed) this.#survey(chunk);
    return chunk;
  }

  #survey(chunk: NavChunk): void {
    const { pages } = chunk;
    chunk.surveyed = chunk.plain = true;
    let level: number | undefined;
    for (const page of pages) this.heights.fill(NaN, page << 8, (page + 1) << 8);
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
        chunk.plain &&= barred === 0 && z === (level ??= z);
      }
    }
  }

  #addPage(chunk: NavChunk): number {
    const page = this.#pages.push(chunk) - 1;
    if (page === this.cols.length) {
      const pages = Math.max(16, 2 * page);
      this.heights = enlarged(this.heights, pages << 8);
      this.costs = enlarged(this.costs, pages << 8);
      this.links = enlarged(this.links, pages << 8);
      this.#barred = enlarged(this.#barred, pages << 8);
      this.beside = enlarged(this.beside, pages * 9);
      this.cols = enlarged(this.cols, pages);
      this.rows = enlarged(this.rows, pages);
    }
    this.heights.fill(NaN, page << 8, (page + 1) << 8);
    this.links.fill(0, page << 8, (page + 1) << 8);
    this.cols[page] = chunk.x << 4;
    this.rows[page] = chunk.y << 4;
    return page;
  }

  /** Has the chunks that a box touches surveyed again, and those beside them linked again. */
  #forget(box: Box): void {
    const { stepX, stepY, cell, staggered } = this.solids.cells;
    const { left, top, right, bottom } = widened(
      box,
      staggered ? 2 * Math.max(cell.right, cell.bottom) : -TOUCH / 2,
    );
    const [x0, y0, x1, y1] = [left / stepX, top / stepY, right / stepX, bottom / stepY].map((at) =>
      Math.floor(at / 16),
    ) as [number, number, number, number];
    const forget = (chunk: NavChunk | undefined): void => {
      if (!chunk || chunk.x < x0 - 1 || chunk.x > x1 + 1 || chunk.y < y0 - 1 || chunk.y > y1 + 1) return;
      if (chunk.x >= x0 && chunk.x <= x1 && chunk.y >= y0 && chunk.y <= y1) chunk.surveyed = false;
      for (const page of chunk.pages) this.links.fill(0, page << 8, (page + 1) << 8);
    };
    if ((x1 - x0 + 3) * (y1 - y0 + 3) > this.#chunks.size) return this.#chunks.forEach(forget);
    for (let y = y0 - 1; y <= y1 + 1; y++)
      for (let x = x0 - 1; x <= x1 + 1; x++) forget(this.#chunks.get(gridKey(x, y)));
  }
}

/** A longer copy of a typed array. */
export function enlarged<T extends Float64Array | Int32Array | Uint16Array | Uint8Array>(
  array: T,
  length: number,
): T {
  const longer = new (array.constructor as new (length: number) => T)(length);
  longer.set(array);
  return longer;
}

const grids = new WeakMap<Solids, Map<string, NavGrid>>();

/** The grid for those of a stature, brought up to date. */
export function navGridOf(solids: Solids, stature: Stature): NavGrid {
  checkStature(stature);
  const { stepHeight = solids.stepHeight, headroom = solids.headroom } = stature;
  let known = grids.get(solids);
  if (!known || known.size > 8) grids.set(solids, (known = new Map()));
  const key = `${stepHeight} ${headroom}`;
  let grid = known.get(key);
  if (!grid) known.set(key, (grid = new NavGrid(solids, stepHeight, headroom)));
  return grid.update();
}
