import { type Block, type BlockGrid, materialOfPiece, type Merged } from "../collision/blocks.ts";
import { BLOCKING, LIQUID } from "../collision/part.ts";
import type { Piece } from "../collision/piece.ts";
import type { Solids } from "../collision/solids.ts";
import type { FlatColliderOptions } from "./options.ts";

/** The heights, on the map's own ground, that a flat engine's colliders are taken from. */
export function heightsOf({ map }: Solids, { z }: FlatColliderOptions): { low: number; high: number } {
  return z === undefined
    ? { low: -Infinity, high: Infinity }
    : { low: (z - map.z) / map.scale, high: (z - map.z) / map.scale };
}

/** A block's merged shapes for a flat engine, and the pieces in and round it. */
export function flatShapes(
  blocks: BlockGrid,
  block: Block,
  options: FlatColliderOptions,
): { merged: Merged[]; pieces: Piece[] } {
  const { low, high } = heightsOf(blocks.solids, options);
  const kinds = options.liquids ? [BLOCKING, LIQUID] : [BLOCKING];
  const pieces = blocks.piecesAround(block, options.liquids ? BLOCKING | LIQUID : BLOCKING, low, high);
  return {
    pieces,
    merged: kinds.flatMap((wanted) =>
      blocks.merge(block, pieces, (piece) => materialOfPiece(piece, wanted, true)),
    ),
  };
}
