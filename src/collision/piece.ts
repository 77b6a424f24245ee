import type { Cell } from "../core/geometry.ts";
import type { MapObject } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import type { TileLayer } from "../core/tile-layer.ts";
import { type Box, TOUCH } from "./convex.ts";
import { type Part, SOLID } from "./part.ts";

/** What part of a map was met. All are undefined for the outside of a finite map. */
export interface MapPlace {
  readonly layer: TileLayer | ObjectLayer | undefined;
  /** The cell, if it is a tile layer. */
  readonly cell: Cell | undefined;
  /** The object, if it is an object layer. */
  readonly object: MapObject | undefined;
}

/** A part where it lies on a map's own ground. Searches reuse these, so copy what must last. */
export class Piece {
  part!: Part;
  /** The origin of the part's shape. */
  x = 0;
  y = 0;
  /** Its layer's elevation, and the height of its top if it is solid. */
  z = 0;
  topZ = 0;
  edge = 0;
  layer: TileLayer | ObjectLayer | undefined = undefined;
  object: MapObject | undefined = undefined;
  col = 0;
  row = 0;
  /** In a world: the cell of its grid that is cell (0, 0) of the piece's own map. */
  firstCol = 0;
  firstRow = 0;

  /** Makes it the same as another. `Object.assign` would box each fraction. */
  copy(from: Piece): void {
    this.part = from.part;
    this.x = from.x;
    this.y = from.y;
    this.z = from.z;
    this.topZ = from.topZ;
    this.layer = from.layer;
    this.object = from.object;
    this.col = from.col;
    this.row = from.row;
    this.firstCol = from.firstCol;
    this.firstRow = from.firstRow;
  }

  get place(): MapPlace {
    const { layer, object, col, row } = this;
    return { layer, cell: layer?.type === "tile" ? { col, row } : undefined, object };
  }

  get box(): Box {
    const {
      x,
      y,
      part: { shape },
    } = this;
    return { left: x + shape.left, top: y + shape.top, right: x + shape.right, bottom: y + shape.bottom };
  }

  /** Whether it holds the top-left corner of a box. A box, so that a call passes no fraction, which would be garbage. */
  holdsCorner(point: Box): boolean {
    const { shape } = this.part;
    const x = point.left - this.x;
    const y = point.top - this.y;
    if (x < shape.left || x >= shape.right || y < shape.top || y >= shape.bottom) return false;
    const { planes } = shape;
    for (let at = 0; at < planes.length; at += 3) {
      const nx = planes[at]!;
      const ny = planes[at + 1]!;
      const beyond = nx * x + ny * y - planes[at + 2]!;
      if (nx < 0 || (nx === 0 && ny < 0) ? beyond > 1e-9 : beyond >= -1e-9) return false;
    }
    return true;
  }

  /** Whether it shares more than an edge with a box. */
  overlaps(box: Box): boolean {
    const { shape } = this.part;
    const left = box.left - this.x;
    const top = box.top - this.y;
    const right = box.right - this.x;
    const bottom = box.bottom - this.y;
    if (Math.max(left - shape.right, shape.left - right, top - shape.bottom, shape.top - bottom) >= -TOUCH)
      return false;
    if (shape.isBox) return true;
    for (const { nx, ny, reach } of shape.sides) {
      if (nx * (nx > 0 ? left : right) + ny * (ny > 0 ? top : bottom) - reach >= -TOUCH) return false;
    }
    return true;
  }

  /** Finds where the upright line through a box's left edge enters it (`way` -1) or leaves it (1): `edge`, or NaN. */
  findEdge(point: Box, way: -1 | 1): void {
    const { shape } = this.part;
    const across = point.left - this.x;
    const { planes } = shape;
    // Measured the way that is asked for, so that the nearest side wins either way.
    let far = way * (way < 0 ? shape.top : shape.bottom);
    for (let at = 0; at < planes.length; at += 3) {
      const ny = planes[at + 1]! * way;
      if (ny > 0) far = Math.min(far, (planes[at + 2]! - planes[at]! * across) / ny);
    }
    this.edge = this.y + way * far;
    if (across < shape.left || across >= shape.right) this.edge = NaN;
  }
}

/** A box being searched, and the pieces found in it so far. */
export class Findings implements Box {
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** The kinds of part that are wanted. */
  flags = 0;
  /** Only layers whose blocks reach above `low`, and start at or below `high`, are searched. */
  low = -Infinity;
  high = Infinity;
  count = 0;
  readonly pieces: Piece[] = [];

  /** Adds a piece, for the caller to place. */
  add(part: Part): Piece {
    const piece = (this.pieces[this.count++] ??= new Piece());
    piece.part = part;
    return piece;
  }

  /** Whether a solid piece of something holds the point, by a search for all that may. */
  findsSolidIn(searched: Searchable): boolean {
    this.flags = SOLID;
    this.count = 0;
    searched.find(this);
    for (let index = 0; index < this.count; index++) if (this.pieces[index]!.holdsCorner(this)) return true;
    return false;
  }
}

/** Something that holds pieces. */
export interface Searchable {
  /** The kinds of part that it may hold. */
  readonly flags: number;
  readonly z: number;
  readonly topZ: number;
  /** Adds the pieces whose boxes overlap the one being searched. */
  find(into: Findings): void;
  /** Whether a solid piece holds the point that is being searched. It is the commonest question, so it has its own short way. */
  isSolidAt(point: Findings): boolean;
}

/** One layer's share of what is solid. */
export interface LayerSolids extends Searchable {
  readonly layer: TileLayer | ObjectLayer;
  /** The lowest cost that it may state. */
  readonly lowestCost: number;
  /** Whether it can hold nothing but curtains, which only stop sight, as its layer now is. Unlike `flags`, this forgets objects that have gone. */
  readonly idle: boolean;
  /** Takes in the edits to its layer. */
  update(): void;
  /** A box round all of it. */
  extent(): Box;
  /** Boxes that between them hold all of it, though they may leave out curtains. */
  regions(): Box[];
  /** A mark for `editsSince`. */
  mark(): number;
  /** Boxes round what has changed since a mark, or undefined if that is no longer known. */
  editsSince(mark: number): Box[] | undefined;
}

/** Where a layer lies on its map's own ground. */
export interface LayerPlacing {
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly topZ: number;
}
