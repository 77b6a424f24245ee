import type { Collision } from "../collision/collision.ts";
import { type Box, emptyBox, TOUCH } from "../collision/convex.ts";
import type { Piece } from "../collision/piece.ts";
import { eyeOf } from "../collision/sight/eye.ts";
import { checkRadius, findVisibleFrom, type SightOptions } from "../collision/sight/find-visible.ts";
import { boxInSight } from "../collision/sight/shape-sight.ts";
import type { Sight } from "../collision/sight/sight.ts";
import type { VisibleCells } from "../collision/sight/visible-cells.ts";
import { COORDINATE_LIMIT } from "../core/chunk-store.ts";
import { checkFinite, checkKeys } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import { hideBehindUnloaded } from "./fog-unloaded.ts";

/**
 * Anything on the ground that clears fog, such as a sprite or a mover. It looks from the centre of its cell, or from where it
 * stands if something opaque is between.
 */
export interface Viewer {
  readonly x: number;
  readonly y: number;
  /** Its height. Without one, every layer counts. */
  readonly z?: number | undefined;
  /** Its own radius, in cells, and its cone. Default: the fog's radius, all round. */
  readonly sight?: (SightOptions & { radius?: number | undefined }) | undefined;
}

const KEYS = ["radius", "direction", "angle"];

/** What one viewer last saw, and from where. */
export class Watcher {
  /** Undefined while it is out of date. */
  cells: VisibleCells | undefined = undefined;
  /** Edits outside this change nothing that it sees. */
  reach: Box = emptyBox();
  readonly #collision: Collision;
  /** Its last point, and the origin of its cell, on the map's own ground. */
  #x = NaN;
  #y = NaN;
  #left = NaN;
  #top = NaN;
  #storey = 0;
  /** What is opaque in its cell, and whether that has cut it off from the centre. */
  #pieces: readonly Piece[] = [];
  #isCutOff = false;
  /** Its own radius, or NaN if it has the fog's. */
  #radius = NaN;
  #direction = NaN;
  #angle = NaN;

  constructor(collision: Collision) {
    this.#collision = collision;
  }

  /** Whether what it holds is still what a viewer sees. */
  isCurrent(viewer: Viewer, sight: Sight): boolean {
    if (!viewer || !this.cells || !this.#hasSameEye(viewer)) return false;
    // A fraction that is read where undefined may be is boxed. So `in` comes first, and there is no `??`.
    if (("z" in viewer ? sight.storeyOf(viewer) : -1) !== this.#storey) return false;
    const own = viewer.sight;
    if (!own) return Number.isNaN(this.#radius) && this.#angle === 2 * Math.PI;
    return (
      ("radius" in own && own.radius !== undefined
        ? own.radius === this.#radius
        : Number.isNaN(this.#radius)) &&
      ("direction" in own && own.direction !== undefined
        ? own.direction === this.#direction
        : this.#direction === 0) &&
      ("angle" in own && own.angle !== undefined ? own.angle === this.#angle : this.#angle === 2 * Math.PI)
    );
  }

  look(viewer: Viewer, defaultRadius: number, sight: Sight): void {
    const { solids } = this.#collision;
    const { place, cells } = solids;
    const x = (checkFinite("A viewer's x", viewer?.x) - place.x) / place.scale;
    const y = (checkFinite("A viewer's y", viewer.y) - place.y) / place.scale;
    const { z, sight: own = {} } = viewer;
    if (z !== undefined) checkFinite("A viewer's z", z);
    checkKeys("A viewer's sight", own, KEYS);
    const { direction, angle } = own;
    const radius = checkRadius("A viewer's sight.radius", own.radius ?? defaultRadius);
    const { col, row } = cells.grid.cellAt(x, y);
    this.reach = boxInSight(solids, col, row, radius);
    this.#x = x;
    this.#y = y;
    this.#left = cells.originX(col, row);
    this.#top = cells.originY(col, row);
    this.#storey = sight.storeyOf(viewer);
    this.#pieces =
      Math.max(Math.abs(col), Math.abs(row)) < COORDINATE_LIMIT ? sight.piecesIn(col, row, this.#storey) : [];
    const eye = this.#pieces.length > 0 ? this.#eyeAt(x, y) : undefined;
    this.#isCutOff = eye !== undefined;
    this.cells = findVisibleFrom(this.#collision, { col, row, z }, eye, radius, { direction, angle });
    hideBehindUnloaded(this.#collision, this.cells, { col, row }, eye, this.reach);
    this.#radius = own.radius ?? NaN;
    this.#direction = direction ?? 0;
    this.#angle = angle ?? 2 * Math.PI;
  }

  #eyeAt(x: number, y: number): Point | undefined {
    const { cell, centre } = this.#collision.solids.cells;
    return eyeOf(this.#pieces, cell, { x: this.#left + centre.x, y: this.#top + centre.y }, { x, y });
  }

  /** To ask the grid for a point's cell makes garbage, so that is left for a point that has moved onto a slanted edge. */
  #hasSameEye(viewer: Viewer): boolean {
    const { place, cells } = this.#collision.solids;
    const x = (viewer.x - place.x) / place.scale;
    const y = (viewer.y - place.y) / place.scale;
    if (x === this.#x && y === this.#y) return true;
    const { right, bottom, planes } = cells.cell;
    const across = x - this.#left;
    const down = y - this.#top;
    if (!(across >= 0 && across < right && down >= 0 && down < bottom)) return false;
    for (let at = 0; at < planes.length; at += 3) {
      if (planes[at]! * across + planes[at + 1]! * down < planes[at + 2]! - TOUCH) continue;
      const { col, row } = cells.grid.cellAt(x, y);
      if (cells.originX(col, row) !== this.#left || cells.originY(col, row) !== this.#top) return false;
    }
    if (this.#isCutOff || (this.#pieces.length > 0 && this.#eyeAt(x, y))) return false;
    this.#x = x;
    this.#y = y;
    return true;
  }
}
