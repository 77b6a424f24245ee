import { type Box, TOUCH } from "../convex.ts";
import { BLOCKING, FLOOR, LIQUID, SIDES, sidesFacing, SOLID } from "../part.ts";
import type { Piece } from "../piece.ts";
import type { Solids } from "../solids.ts";
import { ChunkPieces } from "./chunk-pieces.ts";
import type { OwnCosts } from "./own-costs.ts";
import { DIRECTIONS, type Topology } from "./topology.ts";

/** A height at which one can stand in a cell. */
export interface Footing {
  z: number;
  cost: number;
  /** By way, as bits: the neighbours from which it can't be entered, and 8 bits up those that can't be reached from it. */
  barred: number;
}

/** Works out where one can stand in a cell, from the same pieces that every query sees. */
export class Surveyor {
  /** What the last survey found, from the lowest up. They are reused. */
  readonly footings: Footing[] = [];
  readonly #solids: Solids;
  readonly #topology: Topology;
  readonly #stepHeight: number;
  readonly #headroom: number;
  readonly #costs: OwnCosts | undefined;
  readonly #chunk: ChunkPieces;
  readonly #centre: Box = { left: 0, top: 0, right: 0, bottom: 0 };
  /** The middle of the cell, half as wide as it. A solid that reaches in here blocks it. */
  readonly #middle: Box = { left: 0, top: 0, right: 0, bottom: 0 };

  constructor(
    solids: Solids,
    topology: Topology,
    stepHeight: number,
    headroom: number,
    costs: OwnCosts | undefined,
  ) {
    this.#solids = solids;
    this.#topology = topology;
    this.#stepHeight = stepHeight;
    this.#headroom = headroom;
    this.#costs = costs;
    this.#chunk = new ChunkPieces(solids, costs ? LIQUID : 0);
  }

  /** Turns to the chunk that starts at a cell. */
  enter(firstCol: number, firstRow: number): void {
    this.#chunk.read(firstCol, firstRow);
  }

  /** Returns how many footings a cell of that chunk has. */
  survey(col: number, row: number): number {
    const { cells, hasHeight, blockHeight } = this.#solids;
    const x = cells.originX(col, row) + cells.centre.x;
    const y = cells.originY(col, row) + cells.centre.y;
    const cell = ((row & 15) << 4) | (col & 15);
    const pieces = this.#chunk.lists[cell]!;
    const count = this.#chunk.counts[cell]!;
    this.#centre.left = x;
    this.#centre.top = y;
    const levelIsFloor = this.#solids.levelIsFloor || this.#solids.areaAt(this.#centre)?.floor === true;
    const middle = this.#middle;
    // A quarter of a diamond's box would reach its edges.
    const share = cells.staggered ? 0.4 : 0.5;
    middle.left = x - cells.centre.x * share;
    middle.right = x + cells.centre.x * share;
    middle.top = y - cells.centre.y * share;
    middle.bottom = y + cells.centre.y * share;

    // On a flat map nobody can get onto a wall, and a path that is asked to start in one should fail.
    const tops = hasHeight || blockHeight <= this.#stepHeight;
    let found = 0;
    for (let below = -Infinity; ;) {
      let z = levelIsFloor && below < 0 ? 0 : Infinity;
      for (let index = 0; index < count; index++) {
        const piece = pieces[index]!;
        const { flags } = piece.part;
        const height = flags & FLOOR ? piece.z : tops && flags & SOLID ? piece.topZ : Infinity;
        if (height > below && height < z && piece.holdsCorner(this.#centre)) z = height;
      }
      // What an agent passes through bears it, since a map seldom draws a floor under its walls.
      for (let index = 0; this.#costs && index < count; index++) {
        const piece = pieces[index]!;
        if (piece.z > below && piece.z < z && piece.holdsCorner(this.#centre) && this.#costs.passes(piece))
          z = piece.z;
      }
      if (z === Infinity) return found;
      const footing = (this.footings[found] ??= { z: 0, cost: 0, barred: 0 });
      footing.z = below = z;
      if (this.#describe(footing, pieces, count, col, row)) found++;
    }
  }

  /** Fills in a footing whose height is set, and returns whether there is room to stand on it. */
  #describe(footing: Footing, pieces: readonly Piece[], count: number, col: number, row: number): boolean {
    const { z } = footing;
    footing.cost = 1;
    footing.barred = 0;
    for (let index = 0; index < count; index++) {
      const piece = pieces[index]!;
      const { flags, cost, fillsCell } = piece.part;
      if (cost !== undefined && piece.z === z && piece.holdsCorner(this.#centre)) footing.cost = cost;
      if (piece.z >= z + this.#headroom - TOUCH) continue;
      if (flags & FLOOR && piece.z > z && piece.holdsCorner(this.#centre)) return false;
      if (!(flags & BLOCKING) || piece.topZ <= z || this.#costs?.passes(piece)) continue;
      const isOwn =
        !fillsCell &&
        piece.layer?.type === "tile" &&
        piece.firstCol + piece.col === col &&
        piece.firstRow + piece.row === row;
      const central = piece.overlaps(this.#middle);
      if (flags & SOLID && central) return false;
      if (flags & SOLID)
        footing.barred |=
          fillsCell && !this.#solids.cells.cell.isBox ? 0 : this.#waysThrough(piece, col, row) * 0x101;
      else if (central || isOwn) footing.barred |= this.#waysAgainst(flags & SIDES);
    }
    if (!this.#costs) return true;
    footing.cost = this.#costs.at(pieces, count, this.#centre, z) ?? footing.cost;
    return footing.cost < Infinity;
  }

  /** The ways, as bits, that lead out through some sides. */
  #waysAgainst(sides: number): number {
    return this.#topology.names.reduce(
      (bits, name, way) => bits | (sidesFacing(...DIRECTIONS[name]) & sides ? 1 << way : 0),
      0,
    );
  }

  /** The ways, as bits, on which a piece lies between the cell's centre and its neighbour's: a fence along an edge. */
  #waysThrough({ part: { shape }, x, y }: Piece, col: number, row: number): number {
    const { cells } = this.#solids;
    const topology = this.#topology;
    const [fromX, fromY] = [this.#centre.left - x, this.#centre.top - y];
    let bits = 0;
    for (let way = 0; way < topology.names.length; way++) {
      const at = topology.indexOf(col, row, way);
      const [toCol, toRow] = [col + topology.cols[at]!, row + topology.rows[at]!];
      const dx = cells.originX(toCol, toRow) - cells.originX(col, row);
      const dy = cells.originY(toCol, toRow) - cells.originY(col, row);
      let [enter, leave] = [0, 1];
      for (const { nx, ny, reach } of shape.sides) {
        const gap = nx * fromX + ny * fromY - reach;
        const closing = -(nx * dx + ny * dy);
        if (closing > 0) enter = Math.max(enter, gap / closing);
        else if (closing < 0) leave = Math.min(leave, gap / closing);
        else if (gap > 0) leave = -1;
      }
      if (enter < leave) bits |= 1 << way;
    }
    return bits;
  }
}
