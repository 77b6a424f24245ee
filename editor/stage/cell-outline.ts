// Draws a selection of any shape, at a cost that is bounded by the view.

import type { Cell, Point, Region } from "tilewright";
import { around, type CellSet, overlapOf } from "../state/cell-set.ts";
import type { LayerSpace } from "./layer-space.ts";
import type { ScreenPen } from "./screen-pen.ts";

/** With more cells in view, or more edges, a selection is tinted rather than outlined. */
const [MOST_CELLS, MOST_EDGES] = [80_000, 12_000];
const LONGEST_PICTURE = 2048;

/** The sides of the cells of one kind. Where rows or columns are staggered, odd and even ones differ. */
interface Sides {
  readonly corners: readonly Point[];
  /** The step to the cell beyond the side that starts at each corner. */
  readonly beyond: readonly Cell[];
}

/** What was last drawn, since the stage draws again at each move of the pointer. */
let traced: { cells: CellSet; view: string; paths: [area: Path2D, edges: Path2D] | undefined } | undefined;
let tinted: { cells: CellSet; picture: OffscreenCanvas; step: number } | undefined;

/** Draws selected cells where they lie on a layer. */
export function drawCells(pen: ScreenPen, space: LayerSpace, cells: CellSet, isFloating: boolean): void {
  if (cells.isRectangle && !space.isStaggered) {
    const path = new Path2D();
    addPolygon(path, space.outlineOf(cells.bounds), { x: 0, y: 0 });
    return pen.cells(path, path, isFloating);
  }
  const shown = overlapOf(cells.bounds, around(space.gridInView(), 1));
  const view = JSON.stringify([shown, cornersOf(space, shown)]);
  if (traced?.cells !== cells || traced.view !== view)
    traced = { cells, view, paths: trace(space, cells, shown) };
  if (traced.paths) pen.cells(...traced.paths, isFloating);
  else tint(pen, space, cells);
}

function trace(space: LayerSpace, cells: CellSet, shown: Region): [Path2D, Path2D] | undefined {
  if (Math.min(shown.width * shown.height, cells.size) > MOST_CELLS) return undefined;
  const [across, down] = stepsOf(space, shown);
  const kinds = [0, 1, 2, 3].map((kind) =>
    sidesOf(space, { col: shown.col + (kind & 1), row: shown.row + (kind >> 1) }),
  );
  const [area, edges] = [new Path2D(), new Path2D()];
  let count = 0;
  cells.within(shown)?.forEach((col, row) => {
    if (count > MOST_EDGES) return;
    const [right, low] = [col - shown.col, row - shown.row];
    const { corners, beyond } = kinds[(right & 1) + 2 * (low & 1)]!;
    const x = (right & ~1) * across.x + (low & ~1) * down.x;
    const y = (right & ~1) * across.y + (low & ~1) * down.y;
    addPolygon(area, corners, { x, y });
    beyond.forEach((step, side) => {
      if (cells.has(col + step.col, row + step.row)) return;
      const [from, to] = [corners[side]!, corners[(side + 1) % corners.length]!];
      edges.moveTo(from.x + x, from.y + y);
      edges.lineTo(to.x + x, to.y + y);
      count++;
    });
  });
  return count > MOST_EDGES ? undefined : [area, edges];
}

function tint(pen: ScreenPen, space: LayerSpace, cells: CellSet): void {
  const { bounds } = cells;
  if (tinted?.cells !== cells) {
    const step = Math.ceil(Math.max(bounds.width, bounds.height) / LONGEST_PICTURE);
    const image = new ImageData(Math.ceil(bounds.width / step), Math.ceil(bounds.height / step));
    const pixels = new Uint32Array(image.data.buffer);
    const [color] = new Uint32Array(Uint8Array.of(0xf2, 0xc1, 0x4e, 0x90).buffer);
    if (cells.isRectangle) pixels.fill(color!);
    else
      cells.forEachRun((col, row, length) => {
        const first = Math.floor((row - bounds.row) / step) * image.width + (col - bounds.col) / step;
        pixels.fill(color!, Math.floor(first), Math.ceil(first + length / step));
      });
    const picture = new OffscreenCanvas(image.width, image.height);
    picture.getContext("2d")!.putImageData(image, 0, 0);
    tinted = { cells, picture, step };
  }
  const [across, down] = stepsOf(space, bounds);
  const { x, y } = centreOf(cornersOf(space, bounds));
  const matrix = new DOMMatrix([across.x, across.y, down.x, down.y, x, y]);
  pen.picture(tinted.picture, matrix.translate(-0.5, -0.5).scale(tinted.step));
}

function cornersOf(space: LayerSpace, { col, row }: Cell): Point[] {
  return space.outlineOf({ col, row, width: 1, height: 1 });
}

function centreOf(corners: readonly Point[]): Point {
  const mean = (axis: keyof Point): number =>
    corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length;
  return { x: mean("x"), y: mean("y") };
}

/** How far a column and a row lead on the screen. It is measured over two, which evens staggering out. */
function stepsOf(space: LayerSpace, { col, row }: Cell): [across: Point, down: Point] {
  const [own] = cornersOf(space, { col, row });
  const stepTo = (cell: Cell): Point => {
    const [{ x, y }] = cornersOf(space, cell) as [Point];
    return { x: (x - own!.x) / 2, y: (y - own!.y) / 2 };
  };
  return [stepTo({ col: col + 2, row }), stepTo({ col, row: row + 2 })];
}

function sidesOf(space: LayerSpace, cell: Cell): Sides {
  const corners = cornersOf(space, cell);
  const centre = centreOf(corners);
  const beyond = corners.map((from, side) => {
    const to = corners[(side + 1) % corners.length]!;
    const { col, row } = space.cellAt({ x: from.x + to.x - centre.x, y: from.y + to.y - centre.y });
    return { col: col - cell.col, row: row - cell.row };
  });
  return { corners, beyond };
}

/** It comes back to its first corner itself, since `closePath` grows slower with each figure in a path. */
function addPolygon(path: Path2D, corners: readonly Point[], { x, y }: Point): void {
  path.moveTo(corners.at(-1)!.x + x, corners.at(-1)!.y + y);
  for (const corner of corners) path.lineTo(corner.x + x, corner.y + y);
}
