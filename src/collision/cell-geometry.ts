import type { Point } from "../core/geometry.ts";
import { FLIP_DIAGONAL, FLIP_HORIZONTAL, FLIP_VERTICAL } from "../core/gid.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, multiply, transformPoint, translate } from "../grid/affine.ts";
import type { Grid } from "../grid/grid.ts";
import { gridOf } from "../grid/grid-of.ts";
import { linearPart } from "../grid/object-shape.ts";
import { type Box, Convex } from "./convex.ts";

/**
 * Where a map's cells lie on its own ground. A cell's origin is `col * stepX + offX(row)`, `row * stepY + offY(col)`,
 * where the offsets are 0 except on staggered maps.
 */
export class CellGeometry {
  readonly grid: Grid;
  readonly stepX: number;
  readonly stepY: number;
  /** For even and odd rows. */
  readonly offX: readonly [number, number];
  /** For even and odd columns. */
  readonly offY: readonly [number, number];
  readonly staggered: boolean;
  /** A cell, from its origin. */
  readonly cell: Convex;
  /** The middle of that. */
  readonly centre: Point;
  /** The shorter side of the box round it. */
  readonly size: number;
  /** From the picture, measured from a cell's anchor, to the ground, measured from its origin. */
  readonly fromAnchor: Affine;
  /** The cells of a finite map, or for a staggered one the box round them. */
  bounds: Box | undefined;
  /** From a cell to a square of -1 to 1 round its picture, in which flips are simple. */
  readonly #toUnit: Affine;

  constructor(map: TileMap) {
    const grid = (this.grid = gridOf(map));
    const corner = (col: number, row: number): Convex => new Convex(grid.outline(col, row));
    const first = corner(0, 0);
    this.staggered = map.orientation === "staggered" || map.orientation === "hexagonal";
    this.stepX = (corner(2, 0).left - first.left) / 2;
    this.stepY = (corner(0, 2).top - first.top) / 2;
    this.offX = [first.left, corner(0, 1).left];
    this.offY = [first.top, corner(1, 0).top];
    this.cell = new Convex(first.points.map(({ x, y }) => ({ x: x - first.left, y: y - first.top })));
    const { right: width, bottom: height } = this.cell;
    this.centre = { x: width / 2, y: height / 2 };
    this.size = Math.min(width, height);
    const toCell = multiply(
      { ...identity(), e: -first.left, f: -first.top },
      invert(grid.projection),
      identity(),
    );
    this.fromAnchor = translate(toCell, grid.anchorX(0, 0), grid.anchorY(0, 0), toCell);

    this.measure(map);
    const isometric = map.orientation === "isometric";
    const scale = { ...identity(), a: 2 / (isometric ? map.tileWidth : width), d: 2 / height };
    const toUnit = multiply(scale, isometric ? linearPart(map) : identity(), scale);
    this.#toUnit = translate(toUnit, -width / 2, -height / 2, toUnit);
  }

  /** Takes in the size of the map. */
  measure({ bounds }: TileMap): void {
    const frame =
      bounds &&
      (this.staggered
        ? this.grid.frame(bounds)
        : { x: 0, y: 0, width: bounds.width * this.cell.right, height: bounds.height * this.cell.bottom });
    this.bounds = frame && {
      left: frame.x,
      top: frame.y,
      right: frame.x + frame.width,
      bottom: frame.y + frame.height,
    };
  }

  originX(col: number, row: number): number {
    return col * this.stepX + this.offX[row & 1]!;
  }

  originY(col: number, row: number): number {
    return row * this.stepY + this.offY[col & 1]!;
  }

  /** Flips what lies in a ground cell as a gid flips the tile's picture. */
  flip(gid: number): Affine {
    const x = gid & FLIP_HORIZONTAL ? -1 : 1;
    const y = gid & FLIP_VERTICAL ? -1 : 1;
    const swaps = gid & FLIP_DIAGONAL && !this.grid.turnsTiles;
    const flip = swaps ? { a: 0, b: y, c: x, d: 0, e: 0, f: 0 } : { a: x, b: 0, c: 0, d: y, e: 0, f: 0 };
    return multiply(invert(this.#toUnit), multiply(flip, this.#toUnit, flip), flip);
  }

  /** Moves the bits of sides as a gid's flips move them. */
  flipSides(gid: number, sides: number): number {
    const flip = { ...this.flip(gid), e: 0, f: 0 };
    let flipped = 0;
    for (let side = 0; side < 4; side++) {
      const { x, y } = transformPoint(flip, [0, 1, 0, -1][side]!, [-1, 0, 1, 0][side]!);
      if (sides & (1 << side)) flipped |= 1 << (Math.abs(y) >= Math.abs(x) ? (y < 0 ? 0 : 2) : x > 0 ? 1 : 3);
    }
    return flipped;
  }
}
