import {
  type Block,
  type BlockGrid,
  type Merged,
  type Material,
  materialOfPiece,
} from "../../collision/blocks.ts";
import { type Box, Convex, cornersOfBox, meet, TOUCH } from "../../collision/convex.ts";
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
  const pieces = original.map((piece) => withHeight(piece, all, under));
  const solids = pieces.filter(({ part }) => part.flags & SOLID);
  const stacks = new Stacks(solids);
  const merge = (from: readonly Piece[], wanted: number): Merged[] =>
    blocks.merge(block, from, (piece): Material | undefined => materialOfPiece(piece, wanted, false));
  const isOpen = (piece: Piece, z: number): boolean =>
    !stacks.holding(piece).some((other) => other.z < z && z < other.topZ);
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
function levelFloor({ cells: { size }, areas }: Solids, block: Box): Piece[] {
  return areas.flatMap((area) => {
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

/**
 * A floor becomes a solid that ends at its elevation. It reaches down to whatever is too near below to stand on, so that
 * a step is a step. Over more room than that it is thin, and the lowest floors are a cell thick.
 */
function withHeight(piece: Piece, { layers, cells, headroom, blockHeight }: Solids, under: Stacks): Piece {
  const { part, z } = piece;
  if (!(part.flags & FLOOR) && z > -Infinity) return piece;
  const elevations = layers.map((layer) => layer.z);
  const lowest = Math.min(0, ...elevations);
  if (z === -Infinity)
    return Object.assign(new Piece(), piece, {
      z: lowest - cells.size,
      topZ: Math.max(0, ...elevations) + blockHeight + OUTSIDE_HEIGHT * cells.size,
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

/** Finds what lies above and below a piece. */
class Stacks {
  readonly #byCell = new Map<string, Piece[]>();
  readonly #others: Piece[] = [];

  constructor(pieces: readonly Piece[]) {
    for (const piece of pieces) {
      const key = `${piece.x} ${piece.y}`;
      if (!piece.part.fillsCell) this.#others.push(piece);
      else this.#byCell.set(key, [...(this.#byCell.get(key) ?? []), piece]);
    }
  }

  /** The pieces whose shapes hold all of one's. */
  holding(piece: Piece): Piece[] {
    const {
      part: { shape },
      x,
      y,
      box,
    } = piece;
    const holds = (other: Piece): boolean =>
      meet(other.box, box) &&
      other.part.shape.sides.every(({ nx, ny, reach }) =>
        shape.points.every((at) => nx * (at.x + x - other.x) + ny * (at.y + y - other.y) <= reach + TOUCH),
      );
    return [...(this.#byCell.get(`${x} ${y}`) ?? []), ...this.#others].filter(holds);
  }
}
