import { EditLog } from "../core/edit-log.ts";
import type { MapObject } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { ObjectGrid } from "../objects/object-grid.ts";
import { type Box, emptyBox, include } from "./convex.ts";
import { OPAQUE, type Part } from "./part.ts";
import type { Findings, LayerPlacing, LayerSolids } from "./piece.ts";

/** A part of an object, with its box on the map's own ground. */
interface Placed extends Box {
  readonly part: Part;
  readonly object: MapObject;
}

/** An object layer's parts, filed by place. Only objects that have changed are read again. */
export class ObjectSolids implements LayerSolids {
  readonly layer: ObjectLayer;
  flags = 0;
  readonly z: number;
  readonly topZ: number;
  lowestCost = 1;
  readonly #placing: LayerPlacing;
  readonly #grid: ObjectGrid<Placed>;
  readonly #extent = emptyBox();
  readonly #log = new EditLog<Box>();

  /** `side` is that of a square of its grid. */
  constructor(layer: ObjectLayer, placing: LayerPlacing, side: number, read: (object: MapObject) => Part[]) {
    const { x, y, z, topZ } = placing;
    this.layer = layer;
    this.z = z;
    this.topZ = topZ;
    this.#placing = placing;
    this.#grid = new ObjectGrid(layer, side, (object) =>
      read(object).map((part) => {
        const { left, top, right, bottom } = part.shape;
        return { part, object, left: left + x, top: top + y, right: right + x, bottom: bottom + y };
      }),
    );
  }

  get idle(): boolean {
    for (const { part } of this.#grid.all) if (part.flags !== OPAQUE) return false;
    return true;
  }

  update(): void {
    this.#grid.update(this.#hear);
  }

  find(into: Findings): void {
    const grid = this.#grid;
    const count = grid.search(into);
    for (let index = 0; index < count; index++) {
      const { part, object, right, bottom } = grid.found[index]!;
      if ((part.flags & into.flags) === 0 || right <= into.left || bottom <= into.top) continue;
      const piece = into.add(part);
      piece.x = this.#placing.x;
      piece.y = this.#placing.y;
      piece.z = this.z;
      piece.topZ = this.topZ;
      piece.layer = this.layer;
      piece.object = object;
    }
  }

  isSolidAt(point: Findings): boolean {
    return this.#grid.mayHold(point) && point.findsSolidIn(this);
  }

  extent(): Box {
    return this.#extent;
  }

  regions(): Box[] {
    return [...this.#grid.all].filter(({ part }) => part.flags !== OPAQUE);
  }

  mark(): number {
    return this.#log.mark();
  }

  editsSince(mark: number): Box[] | undefined {
    return this.#log.since(mark);
  }

  readonly #hear = (placed: Placed): void => {
    this.flags |= placed.part.flags;
    this.lowestCost = Math.min(this.lowestCost, placed.part.cost ?? 1);
    include(this.#extent, placed);
    this.#log.add(placed);
  };
}
