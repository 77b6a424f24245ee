import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { badArgument, TilewrightError } from "../core/errors.ts";
import type { Cell, Point, Rect } from "../core/geometry.ts";
import type { MapLayout } from "../core/map-layout.ts";
import { TileMap } from "../core/tile-map.ts";
import { type Affine, invert, transformPoint } from "../grid/affine.ts";
import { viewOf } from "../grid/map-view.ts";
import { boxThrough } from "../grid/rect.ts";
import type { WorldEntry } from "./entry.ts";
import { areaOfMap, gapBetween, groundBoxOf } from "./placing.ts";

/** Pieces count up to this far from the origin, so that a column and a row fit in one number. */
const FARTHEST = 2 ** 25;
/** One view may need this many pieces at once. */
const MOST_PIECES = 16_384;

/** Where the pieces of an endless world lie. A piece's index rises along each row of pieces, and then row by row. */
export class Lattice {
  /** That of each piece. */
  readonly layout: MapLayout;
  /** The first piece's cells in the picture. */
  readonly area: Rect;
  /** The ground that a piece takes. */
  readonly #step: Rect;
  readonly #axes: Affine;

  constructor(layout: MapLayout) {
    const { orientation, staggerAxis, width, height } = (this.layout = layout);
    const [name, strips] = staggerAxis === "x" ? ["pieceWidth", width] : ["pieceHeight", height];
    if ((orientation === "staggered" || orientation === "hexagonal") && strips % 2 !== 0)
      throw badArgument(
        `${name} must be even on this ${orientation} grid, or the pieces would not interlock.`,
      );
    const first = new TileMap(layout);
    this.area = areaOfMap(first);
    this.#step = groundBoxOf(first);
    this.#axes = viewOf(first).axes;
  }

  /** The index of the piece in a column and row of pieces, unless that is too far out for its cells to be numbered. */
  indexOf(x: number, y: number): number | undefined {
    const fits = (at: number, cells: number): boolean =>
      Math.abs(at) < FARTHEST && (Math.abs(at) + 1) * cells <= COORDINATE_LIMIT;
    if (!fits(x, this.layout.width) || !fits(y, this.layout.height)) return undefined;
    return (y + FARTHEST) * 2 * FARTHEST + x + FARTHEST;
  }

  /** The index of the piece that has a cell of the world. */
  indexAt({ col, row }: Cell): number | undefined {
    return this.indexOf(Math.floor(col / this.layout.width), Math.floor(row / this.layout.height));
  }

  /** The index of the piece with a name such as `3,-2`. */
  indexNamed(name: string): number | undefined {
    const [, x, y] = /^(0|-?[1-9]\d*),(0|-?[1-9]\d*)$/.exec(name) ?? [];
    return this.indexOf(Number(x), Number(y));
  }

  /** A piece's column and row among the pieces. */
  placeOf(index: number): Point {
    return { x: (index % (2 * FARTHEST)) - FARTHEST, y: Math.floor(index / (2 * FARTHEST)) - FARTHEST };
  }

  /** Where a piece's origin lies on the ground. */
  originOf({ x, y }: Point): Point {
    return { x: x * this.#step.width, y: y * this.#step.height };
  }

  entryOf(index: number): WorldEntry {
    const place = this.placeOf(index);
    const name = `${place.x},${place.y}`;
    return { name, id: undefined, location: `(piece ${name})`, ...this.#areaOf(place), depth: 0 };
  }

  /** The indices of the pieces within a margin of an area of the picture. */
  near(view: Rect, margin: number): number[] {
    const { area } = this;
    // The moves that bring the first piece within the margin.
    const { x, y, width, height } = boxThrough(invert(this.#axes), {
      x: view.x - margin - area.x - area.width,
      y: view.y - margin - area.y - area.height,
      width: view.width + 2 * margin + area.width,
      height: view.height + 2 * margin + area.height,
    });
    const [left, top] = [Math.floor(x / this.#step.width), Math.floor(y / this.#step.height)];
    const [across, down] = [width / this.#step.width + 1, height / this.#step.height + 1];
    if (!(across * down <= MOST_PIECES))
      throw new TilewrightError(
        "limit",
        `A view and its margin reach over ${MOST_PIECES.toLocaleString("en-US")} pieces. Zoom in, lower the margin, or make the pieces larger.`,
      );
    const indices: number[] = [];
    const views = [view];
    for (let row = 0; row <= down; row++) {
      for (let col = 0; col <= across; col++) {
        const place = { x: left + col, y: top + row };
        const index = this.indexOf(place.x, place.y);
        if (index !== undefined && gapBetween(this.#areaOf(place), views) <= margin) indices.push(index);
      }
    }
    return indices;
  }

  #areaOf(place: Point): Rect {
    const origin = this.originOf(place);
    const { x, y } = transformPoint(this.#axes, origin.x, origin.y);
    return { x: this.area.x + x, y: this.area.y + y, width: this.area.width, height: this.area.height };
  }
}
