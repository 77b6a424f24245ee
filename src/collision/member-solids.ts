import type { TileMap } from "../core/tile-map.ts";
import { groundBoxOf } from "../world/placing.ts";
import type { CellGeometry } from "./cell-geometry.ts";
import { type Box, emptyBox, include, TOUCH } from "./convex.ts";
import { MapSolids, type Origin } from "./map-solids.ts";
import type { CollisionOptions } from "./options.ts";
import { createPart, type Part } from "./part.ts";
import type { Findings, Searchable } from "./piece.ts";
import type { Area, EditReader } from "./solids.ts";

/** What is solid in one map of a world, at one position. A search that is nowhere near it passes it by. */
export class MemberSolids implements Searchable {
  readonly solids: MapSolids;
  readonly origin: Origin;
  /** For an infinite map, the box round the chunks that it had when it came. */
  readonly area: Area;
  /** A box round all that it holds, or has held. */
  readonly reach = emptyBox();
  flags = 0;
  readonly z = -Infinity;
  readonly topZ = Infinity;
  readonly #grid: CellGeometry;
  readonly #edits: EditReader;
  readonly #firstCol: number;
  readonly #firstRow: number;
  /** If its cells differ from the world's: its parts again, as ones that fill no cell. */
  readonly #foreign: WeakMap<Part, Part> | undefined;

  constructor(map: TileMap, origin: Origin, grid: CellGeometry, options: CollisionOptions) {
    const solids = (this.solids = new MapSolids(map, options, origin));
    const { cells, bounds, levelIsFloor: floor } = solids;
    const { x, y, width, height } = groundBoxOf(map);
    const [left, top] = [x - map.x + origin.x, y - map.y + origin.y];
    this.origin = origin;
    this.area = { ...(bounds ?? { left, top, right: left + width, bottom: top + height }), floor };
    this.#grid = grid;
    this.#edits = solids.readEdits();
    this.#firstCol = Math.round(origin.x / grid.stepX);
    this.#firstRow = Math.round(origin.y / grid.stepY);
    const alike = JSON.stringify(cells.cell.points) === JSON.stringify(grid.cell.points);
    this.#foreign = alike ? undefined : new WeakMap();
    include(this.reach, this.area);
  }

  /** Takes in the edits to its map, and returns boxes round them. */
  update(): readonly Box[] {
    const { solids } = this;
    solids.update();
    include(this.reach, solids.extent);
    this.flags = solids.sources.reduce((flags, source) => flags | source.flags, 0);
    return this.#edits() ?? [{ ...this.reach }];
  }

  find(into: Findings): void {
    const { reach } = this;
    if (
      reach.left > into.right ||
      reach.right <= into.left ||
      reach.top > into.bottom ||
      reach.bottom <= into.top
    )
      return;
    const { sources } = this.solids;
    const first = into.count;
    for (let index = 0; index < sources.length; index++) {
      const source = sources[index]!;
      if (source.flags & into.flags && source.topZ > into.low && source.z <= into.high) source.find(into);
    }
    for (let index = first; index < into.count; index++) {
      const piece = into.pieces[index]!;
      piece.firstCol = this.#firstCol;
      piece.firstRow = this.#firstRow;
      if (this.#foreign && piece.part.fillsCell) piece.part = loosened(piece.part, this.#foreign);
    }
  }

  /** Whether the centre of a cell of the world's grid is in one of its map's. */
  hasCell(col: number, row: number): boolean {
    const { area, origin, solids } = this;
    const grid = this.#grid;
    const x = grid.originX(col, row) + grid.centre.x + TOUCH;
    const y = grid.originY(col, row) + grid.centre.y;
    if (x < area.left || x >= area.right || y < area.top || y >= area.bottom) return false;
    if (!solids.cells.staggered) return true;
    const own = solids.cells.grid.cellAt(x - origin.x, y - origin.y);
    return solids.hasCell(own.col, own.row);
  }
}

function loosened(part: Part, known: WeakMap<Part, Part>): Part {
  let loose = known.get(part);
  if (!loose) known.set(part, (loose = createPart(part.shape, part.flags, false, part)));
  return loose;
}
