import type { TileMap } from "../core/tile-map.ts";
import { groundBoxOf } from "../world/placing.ts";
import type { CellGeometry } from "./cell-geometry.ts";
import { type Box, emptyBox, include } from "./convex.ts";
import { type GroundOrigin, MapSolids } from "./map-solids.ts";
import type { CollisionOptions } from "./options.ts";
import { createPart, type Part, SOLID } from "./part.ts";
import type { Findings } from "./piece.ts";
import type { Area, EditReader } from "./solids.ts";

const AREA_KEYS = ["left", "top", "right", "bottom", "floor"] as const;

/** What is solid in one map of a world, at one position. */
export class MemberSolids {
  readonly solids: MapSolids;
  readonly origin: GroundOrigin;
  /** For an infinite map, the box round its chunks. It is replaced when it changes. */
  area: Area = { ...emptyBox(), floor: false };
  /** A box round all that it holds, or has held. */
  readonly reach = emptyBox();
  flags = 0;
  /** The elevation of its lowest layer, if that is below 0, and otherwise 0. */
  lowest = 0;
  readonly #edits: EditReader;
  readonly #firstCol: number;
  readonly #firstRow: number;
  /** If its cells differ from the world's: its parts again, as ones that fill no cell. */
  readonly #foreign: WeakMap<Part, Part> | undefined;
  /** The revision of its map's layers and cells at which the box of `area` was measured. */
  #measured = -1;

  constructor(map: TileMap, origin: GroundOrigin, grid: CellGeometry, options: CollisionOptions) {
    const solids = (this.solids = new MapSolids(map, options, origin));
    const { cells } = solids;
    this.origin = origin;
    this.#edits = solids.readEdits();
    this.#firstCol = Math.round(origin.x / grid.stepX);
    this.#firstRow = Math.round(origin.y / grid.stepY);
    const alike = JSON.stringify(cells.cell.points) === JSON.stringify(grid.cell.points);
    this.#foreign = alike ? undefined : new WeakMap();
  }

  /** Takes in the edits to its map, and returns boxes round them. */
  update(): readonly Box[] {
    const { solids, area: old } = this;
    solids.update();
    const area = { ...this.#measure(), floor: solids.levelIsFloor };
    if (AREA_KEYS.some((key) => area[key] !== old[key])) this.area = area;
    include(include(this.reach, area), solids.extent);
    this.flags = solids.layers.reduce((flags, layer) => flags | layer.flags, 0);
    this.lowest = solids.layers.reduce((lowest, { z }) => Math.min(lowest, z), 0);
    const edits = this.#edits();
    return edits && this.area === old ? edits : [{ ...this.reach }];
  }

  find(into: Findings): void {
    const { layers } = this.solids;
    const first = into.count;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index]!;
      if (layer.flags & into.flags && layer.topZ > into.low && layer.z <= into.high) layer.find(into);
    }
    for (let index = first; index < into.count; index++) {
      const piece = into.pieces[index]!;
      piece.firstCol = this.#firstCol;
      piece.firstRow = this.#firstRow;
      if (this.#foreign && piece.part.fillsCell) piece.part = loosened(piece.part, this.#foreign);
    }
  }

  isSolidAt(point: Findings): boolean {
    const { layers } = this.solids;
    for (let index = 0; index < layers.length; index++) {
      const layer = layers[index]!;
      if (layer.flags & SOLID && layer.topZ > point.low && layer.z <= point.high && layer.isSolidAt(point))
        return true;
    }
    return false;
  }

  /** Whether a point of the world's ground is in one of its map's cells. */
  covers(x: number, y: number): boolean {
    const { area, origin, solids } = this;
    if (x < area.left || x >= area.right || y < area.top || y >= area.bottom) return false;
    return !solids.cells.staggered || solids.covers(x - origin.x, y - origin.y);
  }

  #measure(): Box {
    const { origin, solids } = this;
    const { map, bounds } = solids;
    if (bounds) return bounds;
    let revision = map.revision;
    for (const layer of map.allLayers())
      if (layer.type === "tile") revision = Math.max(revision, layer.chunks.revision);
    if (revision === this.#measured) return this.area;
    this.#measured = revision;
    const { x, y, width, height } = groundBoxOf(map);
    const [left, top] = [x - map.x + origin.x, y - map.y + origin.y];
    return { left, top, right: left + width, bottom: top + height };
  }
}

function loosened(part: Part, known: WeakMap<Part, Part>): Part {
  let loose = known.get(part);
  if (!loose) known.set(part, (loose = createPart(part.shape, part.flags, false, part)));
  return loose;
}
