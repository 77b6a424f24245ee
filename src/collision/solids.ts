import { latestRevision } from "../core/revision.ts";
import type { TileMap } from "../core/tile-map.ts";
import { CellGeometry } from "./cell-geometry.ts";
import type { Box } from "./convex.ts";
import type { CollisionOptions } from "./options.ts";
import type { Part } from "./part.ts";
import type { LayerSolids, Searchable } from "./piece.ts";

/** How far the outside of a map reaches: beyond any cell, and yet exact to far less than a pixel. */
const FAR = 2 ** 40;

/** All the ground that there is. */
export const EVERYWHERE: Readonly<Box> = { left: -FAR, top: -FAR, right: FAR, bottom: FAR };

/** The ground that one map covers. */
export interface Area extends Box {
  /** Whether the map's own level is a floor all over it. */
  readonly floor: boolean;
}

/** Whether an area holds the top-left corner of a box. */
export function holdsCorner(area: Area, { left: x, top: y }: Box): boolean {
  return x >= area.left && x < area.right && y >= area.top && y < area.bottom;
}

/** Gives boxes round what has changed since it was last called, or undefined if all of it may have, as at first. */
export type EditReader = () => readonly Box[] | undefined;

/** The one description of what is solid in a map or a world, on the own ground of `map`: before its position and scale. */
export abstract class Solids {
  /** The map, or the world's grid. */
  readonly map: TileMap;
  readonly cells: CellGeometry;
  readonly blockHeight: number;
  readonly stepHeight: number;
  readonly headroom: number;
  /** The maps that it reads. */
  abstract readonly maps: readonly TileMap[];
  /** Whether it has an end. */
  abstract readonly finite: boolean;
  /** Whether it has an end and the caller left `outside` unsaid, so that a `TopDownMover` stays on its maps. */
  abstract readonly fenced: boolean;
  /** One for each of its maps. The list is replaced when any of them changes. */
  abstract readonly areas: readonly Area[];
  /** Rises when that list is replaced, and costs nothing to read. */
  arrangement = 0;
  /** Whether every area is a floor. */
  levelIsFloor = false;
  /** What is solid outside them. */
  outside: readonly Part[] = [];
  /** One for each layer, back to front. The list is replaced when more has changed than cells and objects. */
  abstract readonly layers: readonly LayerSolids[];
  /** What a search asks: the layers, or in a world the grid of its maps. */
  searched: readonly Searchable[] = [];
  /** Whether anything is above or below the map's own level. */
  hasHeight = false;
  /** The map's position and scale, which are quicker to read here. */
  readonly place = { x: 0, y: 0, z: 0, scale: 0 };
  #revision = -1;

  constructor(map: TileMap, options: CollisionOptions) {
    this.map = map;
    this.cells = new CellGeometry(map);
    this.blockHeight = options.blockHeight ?? map.cellHeight;
    this.stepHeight = options.stepHeight ?? map.cellHeight / 2;
    this.headroom = options.headroom ?? map.cellHeight;
  }

  /** A box round everything but the outside. */
  abstract get extent(): Box;

  /** Boxes that between them hold everything, the near side of the outside included. With `within`, those far from all of these may be left out. */
  abstract regions(within?: readonly Box[]): Box[];

  /** Those of `areas` that may reach a box. */
  abstract areasNear(box: Box): readonly Area[];

  /** Whether a cell is one of a map's. */
  abstract hasCell(col: number, row: number): boolean;

  /** Whether a point is in a cell of one of its maps. */
  abstract covers(x: number, y: number): boolean;

  /** Makes a reader of its edits, which must be called just after an `update`. */
  abstract readEdits(): EditReader;

  protected abstract catchUp(): void;

  /** Takes in whatever has changed. Every query starts with this, which costs one comparison if nothing has. */
  update(): void {
    if (latestRevision() !== this.#revision) this.#takeIn();
  }

  /** The frontmost area that holds the top-left corner of a box. */
  abstract areaAt(point: Box): Area | undefined;

  #takeIn(): void {
    const { x, y, z, scale } = this.map;
    Object.assign(this.place, { x, y, z, scale });
    this.catchUp();
    this.#revision = latestRevision();
  }
}
