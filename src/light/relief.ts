import { FLOOR, OPAQUE } from "../collision/part.ts";
import type { Solids } from "../collision/solids.ts";
import type { Point } from "../core/geometry.ts";
import { invert } from "../grid/affine.ts";
import type { MapView } from "../grid/map-view.ts";
import type { Lattice } from "./lattice.ts";
import { forEachTexel } from "./walls.ts";

/** How far along the ground something seems to move for each pixel that it is raised, in a view. */
export function leanOf({ axes, lift }: MapView): Point {
  const { c, d } = invert(axes);
  return { x: -c * lift, y: -d * lift };
}

/**
 * What each texel of a light's picture shows. The picture lies flat on the ground, so where an isometric view raises a floor
 * or a wall, the texels behind that must show its light and fog, and not their own.
 */
export class Relief {
  /** For each texel of the picture, the texel of light that it shows; undefined if each shows its own. */
  readonly sources: Int32Array | undefined;
  readonly #solids: Solids;
  readonly #picture: Lattice;
  readonly #lean: Point;
  #cells: Int32Array | undefined;

  /** With `byCell`, each texel shows the light at the centre of its cell. Otherwise the two lattices are the same. */
  constructor(solids: Solids, view: MapView, light: Lattice, picture: Lattice, byCell: boolean) {
    this.#solids = solids;
    this.#picture = picture;
    this.#lean = leanOf(view);
    const size = picture.width * picture.height;
    if (view.lift !== 0 && picture.perCell >= 1) {
      this.sources = Int32Array.from({ length: size }, (_, at) => at);
      this.#raise(this.sources);
    }
    if (!byCell) return;
    const { cells } = this;
    const geometry = solids.cells;
    this.sources = new Int32Array(size);
    for (let at = 0; at < size; at++) {
      const col = cells[2 * at]!;
      const row = cells[2 * at + 1]!;
      const x = Math.floor((geometry.originX(col, row) + geometry.centre.x) / light.step.x) - light.left;
      const y = Math.floor((geometry.originY(col, row) + geometry.centre.y) / light.step.y) - light.top;
      this.sources[at] =
        Math.max(0, Math.min(light.height - 1, y)) * light.width + Math.max(0, Math.min(light.width - 1, x));
    }
  }

  /** For each texel of the picture, the column and row of the cell that it shows. */
  get cells(): Int32Array {
    if (this.#cells) return this.#cells;
    const { step, left, top, width, height } = this.#picture;
    const { grid, staggered, stepX, stepY } = this.#solids.cells;
    const cells = (this.#cells = new Int32Array(2 * width * height));
    for (let at = 0; at < width * height; at++) {
      const source = this.sources?.[at] ?? at;
      const x = (left + (source % width) + 0.5) * step.x;
      const y = (top + Math.floor(source / width) + 0.5) * step.y;
      const cell = staggered ? grid.cellAt(x, y) : undefined;
      cells[2 * at] = cell ? cell.col : Math.floor(x / stepX);
      cells[2 * at + 1] = cell ? cell.row : Math.floor(y / stepY);
    }
    return cells;
  }

  /** Draws each raised floor, and each wall from its foot to its top, where it shows. What is higher is nearer the eye. */
  #raise(sources: Int32Array): void {
    const { step, width, height } = this.#picture;
    const heights = new Float32Array(width * height).fill(-Infinity);
    const across = this.#lean.x / step.x;
    const down = this.#lean.y / step.y;
    const stride = 1 / Math.max(Math.abs(across), Math.abs(down));
    const show = (col: number, row: number, z: number): void => {
      const x = col + Math.round(across * z);
      const y = row + Math.round(down * z);
      if (x < 0 || y < 0 || x >= width || y >= height || heights[y * width + x]! >= z) return;
      heights[y * width + x] = z;
      sources[y * width + x] = row * width + col;
    };
    const most = Math.max(width, height) * stride;
    forEachTexel(
      this.#solids,
      this.#picture,
      this.#solids.hasHeight ? OPAQUE | FLOOR : OPAQUE,
      (col, row, piece) => {
        const top = piece.part.flags & OPAQUE ? Math.min(piece.topZ, most) : piece.z;
        for (let z = piece.z; z <= top; z += stride) show(col, row, z);
      },
    );
  }
}
