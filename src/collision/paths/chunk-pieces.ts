import { TOUCH } from "../convex.ts";
import { Finder } from "../finder.ts";
import { BLOCKING, COSTLY, FLOOR } from "../part.ts";
import type { Piece } from "../piece.ts";
import type { Solids } from "../solids.ts";

/** The pieces that matter to a path in each cell of one chunk. One query for all its cells is quicker than one for each. */
export class ChunkPieces {
  /** By cell: how many pieces reach into its box. */
  readonly counts = new Int32Array(256);
  /** By cell: those pieces, back to front. The lists and the pieces are reused. */
  readonly lists: Piece[][] = Array.from({ length: 256 }, () => []);
  readonly #finder: Finder;
  readonly #kinds: number;

  /** It reads parts of the `also` kinds too. */
  constructor(solids: Solids, also = 0) {
    this.#kinds = BLOCKING | FLOOR | COSTLY | also;
    this.#finder = new Finder(solids);
  }

  /** Reads the chunk that starts at a cell. */
  read(firstCol: number, firstRow: number): void {
    const finder = this.#finder;
    const { cells } = finder.solids;
    const { stepX, stepY, offX, offY } = cells;
    const { right: width, bottom: height } = cells.cell;
    // A cell's box lies within these bounds, measured from `col * stepX, row * stepY`.
    const left = Math.min(...offX) + TOUCH;
    const top = Math.min(...offY) + TOUCH;
    const right = Math.max(...offX) + width - TOUCH;
    const bottom = Math.max(...offY) + height - TOUCH;
    finder.left = firstCol * stepX + left;
    finder.top = firstRow * stepY + top;
    finder.right = (firstCol + 15) * stepX + right;
    finder.bottom = (firstRow + 15) * stepY + bottom;
    const count = finder.find(this.#kinds);
    const { counts, lists } = this;
    counts.fill(0);
    for (let index = 0; index < count; index++) {
      const piece = finder.pieces[index]!;
      const { x, y } = piece;
      const { shape } = piece.part;
      const fromCol = Math.max(firstCol, Math.ceil((x + shape.left - right) / stepX)) | 0;
      const toCol = Math.min(firstCol + 15, Math.floor((x + shape.right - left) / stepX)) | 0;
      const fromRow = Math.max(firstRow, Math.ceil((y + shape.top - bottom) / stepY)) | 0;
      const toRow = Math.min(firstRow + 15, Math.floor((y + shape.bottom - top) / stepY)) | 0;
      for (let row = fromRow; row <= toRow; row++) {
        for (let col = fromCol; col <= toCol; col++) {
          const across = cells.originX(col, row) - x;
          const down = cells.originY(col, row) - y;
          if (shape.left > across + width - TOUCH || shape.right <= across + TOUCH) continue;
          if (shape.top > down + height - TOUCH || shape.bottom <= down + TOUCH) continue;
          const cell = ((row & 15) << 4) | (col & 15);
          lists[cell]![counts[cell]!++] = piece;
        }
      }
    }
  }
}
