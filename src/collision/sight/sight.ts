import type { Point } from "../../core/geometry.ts";
import { TOUCH, widened } from "../convex.ts";
import { Finder } from "../finder.ts";
import { OPAQUE } from "../part.ts";
import type { LayerSolids, Piece } from "../piece.ts";
import type { Solids } from "../solids.ts";
import { Tracker } from "../tracker.ts";
import { castAmongShapes, unitOf } from "./shape-sight.ts";
import { castAmongSquares } from "./square-sight.ts";
import { VisibleCells } from "./visible-cells.ts";
import { GAPPED, SHAPED, WallBits } from "./wall-bits.ts";

const sights = new WeakMap<Solids, Sight>();

/** The sight of a map's solids, brought up to date with its edits. */
export function sightOf(solids: Solids): Sight {
  let sight = sights.get(solids);
  if (!sight) sights.set(solids, (sight = new Sight(solids)));
  sight.update();
  return sight;
}

/** Works out what is seen from a cell, and keeps what makes that quick. */
export class Sight {
  readonly #solids: Solids;
  readonly #tracker: Tracker;
  /** By storey. */
  readonly #walls = new Map<number, WallBits>();
  #layers: readonly LayerSolids[] | undefined;
  /** From the lowest up, the heights at which some layer's blocks start or end. What is opaque changes only there. */
  #heights: number[] = [];

  constructor(solids: Solids) {
    this.#solids = solids;
    this.#tracker = new Tracker(solids);
  }

  update(): void {
    const edits = this.#tracker.take();
    if (!edits) this.#walls.clear();
    else if (edits.length > 0)
      for (const walls of this.#walls.values()) for (const box of edits) walls.forget(box);
  }

  /** A number that is the same for all heights from which the same things are opaque. It is -1 with no height, and -2 with a bad one. */
  storeyOf({ z }: { readonly z?: number | undefined }): number {
    if (z === undefined) return -1;
    const { layers, place } = this.#solids;
    if (layers !== this.#layers) this.#measure(layers);
    const level = (z - place.z) / place.scale + TOUCH;
    if (Number.isNaN(level)) return -2;
    let storey = 0;
    while (storey < this.#heights.length && this.#heights[storey]! <= level) storey++;
    return storey;
  }

  /** The cells within a radius that are seen from the centre of one, or from an `eye` that is measured from there. */
  look(col: number, row: number, storey: number, wanted: number, eye?: Point): VisibleCells {
    const solids = this.#solids;
    const radius = wanted > 32 && solids.finite ? Math.min(wanted, this.#farthestFrom(col, row)) : wanted;
    if (!solids.cells.staggered && !eye) {
      let walls = this.#walls.get(storey);
      if (!walls) this.#walls.set(storey, (walls = new WallBits(solids, this.#levelOf(storey))));
      const reach = Math.floor(radius) | 0;
      const states = walls.cover(col, row, reach);
      if ((states & SHAPED) === 0) {
        const found = new VisibleCells(col, row, reach, reach);
        castAmongSquares(walls, col, row, radius, found);
        if (states & GAPPED) keepPresent(found, walls);
        return found;
      }
    }
    return castAmongShapes(this.#finderOn(storey), col, row, radius, eye);
  }

  /** What is opaque within the box round a cell. What only touches it counts too, but not by itself. */
  piecesIn(col: number, row: number, storey: number): Piece[] {
    const { cells } = this.#solids;
    const [x, y, inset] = [cells.originX(col, row), cells.originY(col, row), 0.001];
    const box = {
      left: x + inset,
      top: y + inset,
      right: x + cells.cell.right - inset,
      bottom: y + cells.cell.bottom - inset,
    };
    const finder = this.#finderOn(storey);
    return finder.within(box).list(OPAQUE).length > 0 ? finder.within(widened(box, 0.1)).list(OPAQUE) : [];
  }

  #finderOn(storey: number): Finder {
    const level = this.#levelOf(storey);
    return Object.assign(new Finder(this.#solids), { low: level ?? -Infinity, high: level ?? Infinity });
  }

  #levelOf(storey: number): number | undefined {
    return storey < 0 ? undefined : (this.#heights[storey - 1] ?? -Infinity);
  }

  #measure(layers: readonly LayerSolids[]): void {
    const heights = [...new Set(layers.flatMap(({ z, topZ }) => [z, topZ]))].toSorted((a, b) => a - b);
    if (heights.join() !== this.#heights.join()) this.#walls.clear();
    this.#heights = heights;
    this.#layers = layers;
  }

  /** A radius that takes in all that there is. */
  #farthestFrom(col: number, row: number): number {
    const { cells, extent } = this.#solids;
    const unit = unitOf(this.#solids);
    const [x, y] = [cells.originX(col, row), cells.originY(col, row)];
    const across = Math.max(0, x - extent.left, extent.right - x) / unit.x;
    const down = Math.max(0, y - extent.top, extent.bottom - y) / unit.y;
    return Math.hypot(across, down) + 2;
  }
}

/** Takes out the cells that are on no map. */
function keepPresent(found: VisibleCells, walls: WallBits): void {
  const { words, left, stride } = found;
  const mask = (1 << walls.shift) - 1;
  for (let row = found.firstRow, at = found.indexOf(row); row <= found.lastRow; row++)
    for (let word = left; word < left + stride; word++)
      words[at++]! &= walls.present[walls.rowStart(row) + (word & mask)]!;
}
