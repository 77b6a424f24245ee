import { TilewrightError } from "../core/errors.ts";
import { type Box, Convex, cornersOfBox, cutAt, meet, toConvex, TOUCH, widened } from "./convex.ts";
import { Finder } from "./finder.ts";
import { BLOCK_CELLS, coverBits, joinBoxes } from "./merge.ts";
import { BOTTOM, LEFT, RIGHT, SIDES, TOP } from "./part.ts";
import type { Piece } from "./piece.ts";
import type { Solids } from "./solids.ts";

/** What shapes must share to be merged. */
export interface Material {
  /** `SOLID`, some of `SIDES`, or `LIQUID`. */
  readonly flags: number;
  readonly z: number;
  readonly topZ: number;
  readonly friction: number | undefined;
  readonly restitution: number | undefined;
}

/** A convex shape on a map's own ground, made of one or more pieces. */
export interface Merged {
  readonly shape: Convex;
  /** The same object for all in a block that are of the same material. */
  readonly material: Material;
}

/** A square of the ground, `BLOCK_CELLS` cells on a side, whose pieces are merged together. */
export interface Block extends Box {
  readonly key: string;
}

/** More blocks than this, which are 2^28 cells, are too many to make colliders for at once. */
const MOST_BLOCKS = 2 ** 18;

/** Cuts a map's ground into blocks, and merges the pieces in each. */
export class BlockGrid {
  readonly solids: Solids;
  readonly #finder: Finder;
  readonly #overlap: boolean;

  /** With `overlap`, merged shapes may overlap, and so are fewer. */
  constructor(solids: Solids, overlap = false) {
    this.#overlap = overlap;
    this.solids = solids;
    this.#finder = new Finder(solids);
  }

  /** The blocks that some boxes overlap, as far as a cell beyond all that the map holds. */
  over(boxes: Iterable<Box>): Map<string, Block> {
    const { cells, extent, outside, map } = this.solids;
    const [width, height] = [cells.stepX * BLOCK_CELLS, cells.stepY * BLOCK_CELLS];
    const limit = widened(extent, outside.length > 0 ? cells.size : 0);
    const blocks = new Map<string, Block>();
    for (const box of boxes) {
      const [left, right] = [
        Math.floor(Math.max(box.left, limit.left) / width),
        Math.ceil(Math.min(box.right, limit.right) / width),
      ];
      const [top, bottom] = [
        Math.floor(Math.max(box.top, limit.top) / height),
        Math.ceil(Math.min(box.bottom, limit.bottom) / height),
      ];
      if (!(left < right && top < bottom)) continue;
      if ((right - left) * (bottom - top) + blocks.size > MOST_BLOCKS)
        throw new TilewrightError(
          "limit",
          "This is over 2^28 cells to make shapes for. Ask for less, as with the option `near`.",
          { file: map.location },
        );
      for (let y = top; y < bottom; y++) {
        for (let x = left; x < right; x++) {
          const key = `${x},${y}`;
          blocks.set(key, {
            key,
            left: x * width,
            top: y * height,
            right: (x + 1) * width,
            bottom: (y + 1) * height,
          });
        }
      }
    }
    return blocks;
  }

  /** The keys of the blocks that a box may meet, wherever it is, or undefined if they are more than `most`. */
  keysAt(box: Box, most: number): string[] | undefined {
    const { stepX, stepY } = this.solids.cells;
    const [width, height] = [stepX * BLOCK_CELLS, stepY * BLOCK_CELLS];
    const [left, top] = [Math.ceil(box.left / width) - 1, Math.ceil(box.top / height) - 1];
    const [across, down] = [
      Math.floor(box.right / width) + 1 - left,
      Math.floor(box.bottom / height) + 1 - top,
    ];
    if (!(across > 0 && down > 0 && across * down <= most)) return undefined;
    return Array.from(
      { length: across * down },
      (_, at) => `${left + (at % across)},${top + Math.floor(at / across)}`,
    );
  }

  /** The pieces of some kinds in and round a block, a cell deep. They last until the next call. */
  piecesAround(block: Box, flags: number, low = -Infinity, high = Infinity): Piece[] {
    const { stepX, stepY } = this.solids.cells;
    return Object.assign(this.#finder.within(widened(block, Math.max(stepX, stepY))), { low, high }).list(
      flags,
    );
  }

  /** Merges a block's share of some pieces: whole cells whose centres are in it, and the rest cut off at its edges. */
  merge(block: Box, pieces: readonly Piece[], materialOf: (piece: Piece) => Material | undefined): Merged[] {
    const { stepX, stepY, staggered } = this.solids.cells;
    const groups: Group[] = [];
    const inner = widened(block, -TOUCH);
    for (const piece of inFixedOrder(pieces)) {
      // One-way cells join only along the side that blocks, or the next row would lose its own.
      const whole = piece.part.fillsCell && !staggered && (piece.part.flags & SIDES) === 0;
      // Plus a half, so that this is where its centre is.
      const col = Math.floor((piece.x - block.left) / stepX + 0.5);
      const row = Math.floor((piece.y - block.top) / stepY + 0.5);
      const material = (whole ? (col | row) >>> 5 === 0 : meet(piece.box, inner)) && materialOf(piece);
      if (!material) continue;
      let group = groups.find((each) => isSameMaterial(each.material, material));
      if (!group) groups.push((group = { material, grids: [], boxes: [], others: new Map() }));
      if (whole) {
        const x = piece.x - col * stepX;
        const y = piece.y - row * stepY;
        let grid = group.grids.find((each) => Math.abs(each.x - x) + Math.abs(each.y - y) < 1e-7);
        if (!grid) group.grids.push((grid = { x, y, rows: new Int32Array(BLOCK_CELLS) }));
        grid.rows[row]! |= 1 << col;
        continue;
      }
      const shape = cutTo(piece, block);
      if (shape?.isBox)
        group.boxes.push({ left: shape.left, top: shape.top, right: shape.right, bottom: shape.bottom });
      else if (shape) group.others.set(JSON.stringify(shape.points), shape);
    }

    return groups.flatMap(({ material, grids, boxes, others }) => {
      const covers = grids.flatMap(({ x, y, rows }) =>
        coverBits(rows, this.#overlap).map(
          ({ left, top, right, bottom }) =>
            new Convex(
              cornersOfBox({
                left: x + left * stepX,
                top: y + top * stepY,
                right: x + right * stepX,
                bottom: y + bottom * stepY,
              }),
            ),
        ),
      );
      return [
        ...covers,
        ...joinBoxes(boxes, !(material.flags & (LEFT | RIGHT)), !(material.flags & (TOP | BOTTOM))),
        ...others.values(),
      ].map((shape) => ({ shape, material }));
    });
  }
}

interface Group {
  readonly material: Material;
  /** Whole cells as bits, for each offset that their layers have. */
  readonly grids: { x: number; y: number; rows: Int32Array }[];
  readonly boxes: Box[];
  readonly others: Map<string, Convex>;
}

/** Objects are found in the order of their last edits, which must not show in the shapes. */
function inFixedOrder(pieces: readonly Piece[]): readonly Piece[] {
  if (!pieces.some((piece) => piece.object)) return pieces;
  const ofObjects = pieces.filter((piece) => piece.object).toSorted((a, b) => a.object!.id - b.object!.id);
  return [...pieces.filter((piece) => !piece.object), ...ofObjects];
}

function isSameMaterial(a: Material, b: Material): boolean {
  return (
    a.flags === b.flags &&
    a.z === b.z &&
    a.topZ === b.topZ &&
    a.friction === b.friction &&
    a.restitution === b.restitution
  );
}

function cutTo({ part, x, y }: Piece, block: Box): Convex | undefined {
  const placed = part.shape.points.map((point) => ({ x: point.x + x, y: point.y + y }));
  return toConvex(new Convex(cornersOfBox(block)).sides.reduce(cutAt, placed));
}

/** A piece's own material, as one of the kinds that are wanted. With `flat`, its height is left out. */
export function materialOfPiece(
  { part: { flags, friction, restitution }, z, topZ }: Piece,
  wanted: number,
  flat: boolean,
): Material | undefined {
  return flags & wanted
    ? { flags: flags & wanted, z: flat ? 0 : z, topZ: flat ? 0 : topZ, friction, restitution }
    : undefined;
}
