import type { Camera, Cell, Layer, Point, Region, TileMap } from "tilewright";
import { overlapOf } from "../state/cell-set.ts";
import { lineageOf } from "../state/layers.ts";
import { isStaggered } from "../state/scratch.ts";
import type { Session } from "../state/session.ts";

/** Between the screen and one layer, allowing for its elevation and its offset. With no layer it is the map's own level. */
export class LayerSpace {
  readonly session: Session;
  readonly map: TileMap;
  readonly camera: Camera;
  readonly layer: Layer | undefined;
  /** Its offset with those of its groups, in pixels of the picture. */
  readonly offset: Point = { x: 0, y: 0 };
  readonly #z: number;

  constructor(session: Session, layer: Layer | undefined, camera = session.camera) {
    this.session = session;
    this.map = session.map;
    this.camera = camera;
    this.layer = layer;
    this.#z = this.map.z + (layer?.elevation ?? 0) * this.map.scale;
    for (const { offsetX, offsetY } of layer ? lineageOf(layer) : []) {
      this.offset.x += offsetX;
      this.offset.y += offsetY;
    }
  }

  get isStaggered(): boolean {
    return isStaggered(this.map);
  }

  cellAt(screen: Point): Cell {
    const { x, y } = this.#shifted(screen, -1);
    return this.camera.screenToCell(this.map, x, y, this.#z);
  }

  groundAt(screen: Point): Point {
    const { x, y } = this.#shifted(screen, -1);
    return this.camera.screenToGround(this.map, x, y, this.#z);
  }

  /** The point under a screen position, as the layer's objects measure it. */
  localAt(screen: Point): Point {
    const { x, y } = this.groundAt(screen);
    return { x: (x - this.map.x) / this.map.scale, y: (y - this.map.y) / this.map.scale };
  }

  toScreen(local: Point): Point {
    const { x, y, scale } = this.map;
    return this.#shifted(
      this.camera.groundToScreen(this.map, x + local.x * scale, y + local.y * scale, this.#z),
      1,
    );
  }

  /** The corners of some cells on the screen. For several staggered ones, those of the box round them. */
  outlineOf({ col, row, width, height }: Region): Point[] {
    const of = (across: number, down: number): Point[] =>
      this.camera
        .cellOutline(this.map, col + across, row + down, this.#z)
        .map((corner) => this.#shifted(corner, 1));
    if (width * height === 1) return of(0, 0);
    const [right, bottom] = [width - 1, height - 1];
    if (!this.isStaggered) return [of(0, 0)[0]!, of(right, 0)[1]!, of(right, bottom)[2]!, of(0, bottom)[3]!];
    const [second, under] = [Math.min(1, right), Math.min(1, bottom)];
    const corners = [
      of(0, 0),
      of(second, under),
      of(right, bottom),
      of(right - second, bottom - under),
    ].flat();
    const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
    const [left, top, far, low] = [Math.min(...xs), Math.min(...ys), Math.max(...xs), Math.max(...ys)];
    return [
      { x: left, y: top },
      { x: far, y: top },
      { x: far, y: low },
      { x: left, y: low },
    ];
  }

  /** A region that holds every cell of the map that is in view. */
  cellsInView(): Region {
    return this.clip(this.gridInView());
  }

  /** The same, with the cells beyond the map's edge. */
  gridInView(): Region {
    const { width, height } = this.camera;
    const cells = [0, width].flatMap((x) => [0, height].map((y) => this.cellAt({ x, y })));
    const [cols, rows] = [cells.map(({ col }) => col), cells.map(({ row }) => row)];
    const from = { col: Math.min(...cols) - 1, row: Math.min(...rows) - 1 };
    return regionBetween(from, { col: Math.max(...cols) + 1, row: Math.max(...rows) + 1 });
  }

  /** The part of a region that lies in the map. */
  clip(region: Region): Region {
    const { bounds } = this.map;
    return bounds ? overlapOf(region, bounds) : region;
  }

  #shifted({ x, y }: Point, sign: number): Point {
    const scale = sign * this.camera.zoom * this.map.scale;
    return { x: x + this.offset.x * scale, y: y + this.offset.y * scale };
  }
}

/** The region with two cells at its corners, or the square that reaches as far. */
export function regionBetween(from: Cell, to: Cell, square = false): Region {
  let [width, height] = [Math.abs(to.col - from.col) + 1, Math.abs(to.row - from.row) + 1];
  if (square) width = height = Math.max(width, height);
  return {
    col: to.col < from.col ? from.col - width + 1 : from.col,
    row: to.row < from.row ? from.row - height + 1 : from.row,
    width,
    height,
  };
}
