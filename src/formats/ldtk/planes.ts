import { gridKey } from "../../core/chunk-store.ts";
import {
  comparePlanes,
  type LooseTile,
  planeKey,
  type PlaneLayout,
  TileStack,
} from "../../grid/stacks/tile-stack.ts";

/** A tile where LDtk draws it. */
export interface FreeTile {
  /** Its top-left corner, in whole pixels. */
  readonly x: number;
  readonly y: number;
  readonly gid: number;
  readonly alpha: number;
}

/** Tiles that fit one tile layer: each has a cell to itself, at a whole number of cells from the offset. */
export interface Plane {
  readonly offsetX: number;
  readonly offsetY: number;
  readonly alpha: number;
  /** Its depth in a `TileStack`, if one dealt it. */
  readonly depth?: number;
  readonly tiles: readonly FreeTile[];
}

/** A plane that is being filled, with the box round its tiles' corners. */
interface OpenPlane {
  readonly index: number;
  readonly tiles: FreeTile[];
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The tiles whose corners lie in one square of a tile's size. */
interface Bucket {
  placed: { readonly x: number; readonly y: number; plane: number }[];
  /** The first plane that is over all the tiles that it has forgotten. */
  floor: number;
}

/** A bucket forgets its tiles at this many, which may cost a plane but keeps the work linear. */
const CROWD = 256;

/**
 * Deals tiles out to planes, back to front, so that any two that overlap keep their order. Each goes to the lowest
 * plane that can take it. `onPlane` is called before each plane is made.
 */
export function dealToPlanes(tiles: readonly FreeTile[], layout: PlaneLayout, onPlane: () => void): Plane[] {
  const { cell, size } = layout;
  const [spanX, spanY] = [(layout.width - 1) * cell, (layout.height - 1) * cell];
  const planes: OpenPlane[] = [];
  const byKind = new Map<string, OpenPlane[]>();
  const buckets = new Map<number, Bucket>();

  for (const tile of tiles) {
    const { x, y, alpha } = tile;
    const [phaseX, phaseY] = [modulo(x, cell), modulo(y, cell)];
    // Plain tiles share no plane with those outside the level, which would move them off their own cells.
    const plain = alpha === 1 && phaseX + phaseY === 0 && x >= 0 && y >= 0 && x <= spanX && y <= spanY;
    const kind = plain ? "" : `${phaseX},${phaseY},${alpha}`;
    let candidates = byKind.get(kind);
    if (!candidates) byKind.set(kind, (candidates = []));

    const lowest = lowestPlane(buckets, tile, size);
    let plane = candidates.find(
      ({ index, left, top, right, bottom }) =>
        index >= lowest && x - left <= spanX && right - x <= spanX && y - top <= spanY && bottom - y <= spanY,
    );
    if (!plane) {
      onPlane();
      plane = { index: planes.length, tiles: [], left: x, top: y, right: x, bottom: y };
      planes.push(plane);
      candidates.push(plane);
    }
    plane.tiles.push(tile);
    plane.left = Math.min(plane.left, x);
    plane.top = Math.min(plane.top, y);
    plane.right = Math.max(plane.right, x);
    plane.bottom = Math.max(plane.bottom, y);
    remember(buckets, tile, size, plane.index);
  }

  return planes.map((plane) => ({
    offsetX: nearestOffset(plane.right - spanX, plane.left, cell),
    offsetY: nearestOffset(plane.bottom - spanY, plane.top, cell),
    alpha: plane.tiles[0]!.alpha,
    tiles: plane.tiles,
  }));
}

/** Deals tiles out as the rules that painted them will, which may take more planes. The lowest plain one is always there. */
export function stackToPlanes(tiles: readonly FreeTile[], layout: PlaneLayout, onPlane: () => void): Plane[] {
  const stack = new TileStack<FreeTile & LooseTile>(layout);
  const all = tiles.map((tile, turn) => stack.add({ ...tile, rank: 0, turn }));
  stack.settle();
  const main = { depth: 0, offsetX: 0, offsetY: 0, alpha: 1, tiles: [] as FreeTile[] };
  const planes = new Map([[planeKey(main), main]]);
  for (const { tile, depth, offsetX, offsetY, alpha } of all) {
    const plane = { depth, offsetX, offsetY, alpha, tiles: [tile] };
    if (!planes.get(planeKey(plane))?.tiles.push(tile)) planes.set(planeKey(plane), plane);
  }
  planes.forEach(onPlane);
  return [...planes.values()].toSorted(comparePlanes);
}

function lowestPlane(buckets: ReadonlyMap<number, Bucket>, { x, y }: FreeTile, size: number): number {
  let lowest = 0;
  for (let row = Math.floor((y - size + 1) / size); row * size < y + size; row++) {
    for (let col = Math.floor((x - size + 1) / size); col * size < x + size; col++) {
      const bucket = buckets.get(gridKey(col, row));
      if (!bucket) continue;
      lowest = Math.max(lowest, bucket.floor);
      for (const other of bucket.placed) {
        if (Math.abs(other.x - x) >= size || Math.abs(other.y - y) >= size) continue;
        // A layer is drawn row by row, so a tile that comes later in that order can share the other's.
        const follows = y > other.y || (y === other.y && x > other.x);
        lowest = Math.max(lowest, other.plane + (follows ? 0 : 1));
      }
    }
  }
  return lowest;
}

function remember(buckets: Map<number, Bucket>, { x, y }: FreeTile, size: number, plane: number): void {
  const key = gridKey(Math.floor(x / size), Math.floor(y / size));
  let bucket = buckets.get(key);
  if (!bucket) buckets.set(key, (bucket = { placed: [], floor: 0 }));
  if (bucket.placed.length >= CROWD) {
    bucket.floor = Math.max(...bucket.placed.map((other) => other.plane)) + 1;
    bucket.placed = [];
  }
  const covered = bucket.placed.find((other) => other.x === x && other.y === y);
  if (covered) covered.plane = plane;
  else bucket.placed.push({ x, y, plane });
}

/** Of the offsets from `least` to `most` in steps of a cell, the nearest to 0, since offsets grow a map's frame. */
function nearestOffset(least: number, most: number, cell: number): number {
  const phase = modulo(most, cell);
  return Math.max(least, Math.min(most, phase > cell / 2 ? phase - cell : phase));
}

function modulo(value: number, divisor: number): number {
  return ((value % divisor) + divisor) % divisor;
}
