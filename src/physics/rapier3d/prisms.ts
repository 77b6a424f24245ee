import {
  type Block,
  type BlockGrid,
  type Merged,
  type Material,
  materialOfPiece,
} from "../../collision/blocks.ts";
import { type Box, Convex, cornersOfBox, meet, TOUCH, widened } from "../../collision/convex.ts";
import { BLOCKING, createPart, FLOOR, LIQUID, SOLID } from "../../collision/part.ts";
import { Piece } from "../../collision/piece.ts";
import type { Solids } from "../../collision/solids.ts";

/** What a block holds in three dimensions. Floors have become solid slabs. */
export interface Prisms {
  readonly merged: readonly Merged[];
  /** The solid pieces in and round the block, each with its real bottom and top. */
  readonly solids: readonly Piece[];
  /** The tops and bottoms of those that no other lies against, merged. */
  readonly tops: readonly Merged[];
  readonly bottoms: readonly Merged[];
}

/** In cells: how thick a floor is that has room under it, and how far the outside rises over the highest block. */
const THIN = 1 / 16;
const OUTSIDE_HEIGHT = 4;

/** Gives a block's pieces their heights, and merges them. */
export function prismsOf(blocks: BlockGrid, block: Block, floors: boolean, liquids: boolean): Prisms {
  const { solids: all } = blocks;
  const found = blocks.piecesAround(block, BLOCKING | (floors ? FLOOR : 0) | (liquids ? LIQUID : 0));
  const level = floors ? levelFloor(all, block) : [];
  const original = [...found, ...level];
  const under = new Stacks(original.filter(({ part }) => part.flags & (SOLID | FLOOR)));
  const elevations = elevationsOf(all);
  const pieces = original.map((piece) => withHeight(piece, all, elevations, under));
  const solids = pieces.filter(({ part }) => part.flags & SOLID);
  const stacks = new Stacks(solids);
  const merge = (from: readonly Piece[], wanted: number): Merged[] =>
    blocks.merge(block, from, (piece): Material | undefined => materialOfPiece(piece, wanted, false));
  const isOpen = (piece: Piece, z: number): boolean =>
    stacks.holding(piece, (other) => other.z < z && z < other.topZ).length === 0;
  return {
    merged: [...merge(pieces, BLOCKING), ...merge(pieces, LIQUID)],
    solids,
    tops: merge(
      solids.filter((piece) => isOpen(piece, piece.topZ + TOUCH)),
      SOLID,
    ),
    bottoms: merge(
      solids.filter((piece) => isOpen(piece, piece.z - TOUCH)),
      SOLID,
    ),
  };
}

/** The floor that is everywhere at the map's own level, in and round a block. */
function levelFloor(solids: Solids, block: Box): Piece[] {
  const { size } = solids.cells;
  return solids.areasNear(widened(block, size)).flatMap((area) => {
    const box = {
      left: Math.max(block.left - size, area.left),
      top: Math.max(block.top - size, area.top),
      right: Math.min(block.right + size, area.right),
      bottom: Math.min(block.bottom + size, area.bottom),
    };
    if (!(area.floor && box.left < box.right && box.top < box.bottom)) return [];
    const part = createPart(new Convex(cornersOfBox(box)), FLOOR, false);
    return [Object.assign(new Piece(), { part, x: 0, y: 0, z: 0, topZ: 0 })];
  });
}

/** The lowest elevation and the highest, of which 0 is always one. */
interface Elevations {
  readonly lowest: number;
  readonly highest: number;
}

const knownElevations = new WeakMap<Solids["layers"], Elevations>();

function elevationsOf({ layers }: Solids): Elevations {
  if (!knownElevations.has(layers))
    knownElevations.set(layers, {
      lowest: layers.reduce((lowest, { z }) => Math.min(lowest, z), 0),
      highest: layers.reduce((highest, { z }) => Math.max(highest, z), 0),
    });
  return knownElevations.get(layers)!;
}

/**
 * A floor becomes a solid that ends at its elevation. It reaches down to whatever is too near below to stand on, so that
 * a step is a step. Over more room than that it is thin, and the lowest floors are a cell thick.
 */
function withHeight(
  piece: Piece,
  { cells, headroom, blockHeight }: Solids,
  { lowest, highest }: Elevations,
  under: Stacks,
): Piece {
  const { part, z } = piece;
  if (!(part.flags & FLOOR) && z > -Infinity) return piece;
  if (z === -Infinity)
    return Object.assign(new Piece(), piece, {
      z: lowest - cells.size,
      topZ: highest + blockHeight + OUTSIDE_HEIGHT * cells.size,
    });
  const tops =
    z === lowest
      ? []
      : under.holding(piece).map((other) => (other.part.flags & FLOOR ? other.z : other.topZ));
  const below = Math.max(...tops.filter((top) => top < z));
  const bottom = z === lowest ? z - cells.size : z - below < headroom - TOUCH ? below : z - THIN * cells.size;
  return Object.assign(new Piece(), piece, {
    part: createPart(part.shape, SOLID, part.fillsCell, part),
    z: bottom,
    topZ: z,
  });
}

/** Whole cells by x and then y, and the other pieces. */
interface Filed {
  readonly byCell: Map<number, Map<number, Piece[]>>;
  readonly others: Piece[];
}

/** Finds what lies above and below a piece. */
class Stacks {
  readonly #pieces: readonly Piece[];
  /** Many blocks never ask, so this waits for the first question. */
  #filed: Filed | undefined;

  constructor(pieces: readonly Piece[]) {
    this.#pieces = pieces;
  }

  /** The pieces whose shapes hold all of one's, of those that are wanted. */
  holding(piece: Piece, isWanted: (other: Piece) => boolean = () => true): Piece[] {
    const { byCell, others } = (this.#filed ??= this.#file());
    const found: Piece[] = [];
    for (const other of byCell.get(piece.x)?.get(piece.y) ?? [])
      if (isWanted(other) && holds(other, piece)) found.push(other);
    for (const other of others) if (isWanted(other) && holds(other, piece)) found.push(other);
    return found;
  }

  #file(): Filed {
    const byCell = new Map<number, Map<number, Piece[]>>();
    const others: Piece[] = [];
    for (const piece of this.#pieces) {
      const { x, y, part } = piece;
      if (!part.fillsCell) others.push(piece);
      else if (!byCell.has(x)) byCell.set(x, new Map([[y, [piece]]]));
      else if (!byCell.get(x)!.get(y)?.push(piece)) byCell.get(x)!.set(y, [piece]);
    }
    return { byCell, others };
  }
}

/** Whether one piece's shape holds all of another's. */
function holds(outer: Piece, inner: Piece): boolean {
  if (!meet(outer.box, inner.box)) return false;
  for (const { nx, ny, reach } of outer.part.shape.sides)
    for (const { x, y } of inner.part.shape.points)
      if (nx * (x + inner.x - outer.x) + ny * (y + inner.y - outer.y) > reach + TOUCH) return false;
  return true;
}
