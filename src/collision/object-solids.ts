import { gridKey } from "../core/chunk-store.ts";
import { EditLog } from "../core/edit-log.ts";
import type { MapObject } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { type Box, emptyBox, include } from "./convex.ts";
import type { Part } from "./part.ts";
import type { Findings, LayerPlacing, LayerSolids } from "./piece.ts";

/** A part of an object, with its box on the map's own ground. */
interface Placed extends Box {
  readonly part: Part;
  readonly object: MapObject;
}

/** A part that spans more squares than this is tested by every search instead. */
const MOST_SQUARES = 256;
const FARTHEST_SQUARE = 2 ** 24;

/** An object layer's parts, filed by the squares of a coarse grid. Only objects that have changed are read again. */
export class ObjectSolids implements LayerSolids {
  readonly layer: ObjectLayer;
  flags = 0;
  readonly z: number;
  readonly topZ: number;
  lowestCost = 1;
  readonly #placing: LayerPlacing;
  readonly #side: number;
  readonly #read: (object: MapObject) => Part[];
  readonly #known = new Map<MapObject, { revision: number; placed: Placed[] }>();
  readonly #squares = new Map<number, Placed[]>();
  readonly #large: Placed[] = [];
  readonly #extent = emptyBox();
  readonly #log = new EditLog<Box>();
  #revision = -1;

  /** `side` is that of a square. */
  constructor(layer: ObjectLayer, placing: LayerPlacing, side: number, read: (object: MapObject) => Part[]) {
    this.layer = layer;
    this.z = placing.z;
    this.topZ = placing.topZ;
    this.#placing = placing;
    this.#side = side;
    this.#read = read;
  }

  get idle(): boolean {
    return this.#squares.size === 0 && this.#large.length === 0;
  }

  update(): void {
    const { layer } = this;
    if (layer.revision === this.#revision) return;
    this.#revision = layer.revision;
    for (const [object, { revision, placed }] of this.#known) {
      if (object.layer === layer && object.revision === revision) continue;
      this.#known.delete(object);
      for (const each of placed) this.#file(each, (list) => list.splice(list.indexOf(each), 1));
    }
    const { x, y } = this.#placing;
    for (const object of layer.objects) {
      if (this.#known.has(object)) continue;
      const placed = this.#read(object).map((part) => {
        const { left, top, right, bottom } = part.shape;
        return { part, object, left: left + x, top: top + y, right: right + x, bottom: bottom + y };
      });
      this.#known.set(object, { revision: object.revision, placed });
      for (const each of placed) {
        this.flags |= each.part.flags;
        this.lowestCost = Math.min(this.lowestCost, each.part.cost ?? 1);
        include(this.#extent, each);
        this.#file(each, (list) => list.push(each));
      }
    }
  }

  find(into: Findings): void {
    const side = this.#side;
    const extent = this.#extent;
    const left = Math.floor(Math.max(into.left, extent.left) / side);
    const top = Math.floor(Math.max(into.top, extent.top) / side);
    const right = Math.floor(Math.min(into.right, extent.right) / side);
    const bottom = Math.floor(Math.min(into.bottom, extent.bottom) / side);
    if (!(left <= right && top <= bottom)) return;
    const far = Math.max(-left, -top, right, bottom) >= FARTHEST_SQUARE;
    if (far || (right - left + 1) * (bottom - top + 1) > this.#squares.size + 16) return this.#findAll(into);
    for (let index = 0; index < this.#large.length; index++) this.#offer(this.#large[index]!, into);
    for (let y = top | 0; y <= bottom; y++) {
      for (let x = left | 0; x <= right; x++) {
        const list = this.#squares.get(gridKey(x, y)) ?? NOTHING;
        for (let index = 0; index < list.length; index++) {
          const each = list[index]!;
          // A part is in several squares, and is offered by the first that is searched.
          if (
            x === Math.max(left, Math.floor(each.left / side)) &&
            y === Math.max(top, Math.floor(each.top / side))
          )
            this.#offer(each, into);
        }
      }
    }
  }

  extent(): Box {
    return this.#extent;
  }

  regions(): Box[] {
    return [...this.#known.values()].flatMap(({ placed }) => placed);
  }

  mark(): number {
    return this.#log.mark();
  }

  editsSince(mark: number): Box[] | undefined {
    return this.#log.since(mark);
  }

  #findAll(into: Findings): void {
    for (const { placed } of this.#known.values()) for (const each of placed) this.#offer(each, into);
  }

  #offer(placed: Placed, into: Findings): void {
    if ((placed.part.flags & into.flags) === 0) return;
    if (
      placed.left > into.right ||
      placed.right <= into.left ||
      placed.top > into.bottom ||
      placed.bottom <= into.top
    )
      return;
    const piece = into.add(placed.part);
    piece.x = this.#placing.x;
    piece.y = this.#placing.y;
    piece.z = this.z;
    piece.topZ = this.topZ;
    piece.layer = this.layer;
    piece.object = placed.object;
  }

  /** Changes each list that a part belongs in. */
  #file(placed: Placed, change: (list: Placed[]) => unknown): void {
    this.#log.add(placed);
    const [left = 0, top = 0, right = 0, bottom = 0] = [
      placed.left,
      placed.top,
      placed.right,
      placed.bottom,
    ].map((edge) => Math.floor(edge / this.#side));
    if (
      (right - left + 1) * (bottom - top + 1) > MOST_SQUARES ||
      Math.max(-left, -top, right, bottom) >= FARTHEST_SQUARE
    ) {
      change(this.#large);
      return;
    }
    for (let y = top; y <= bottom; y++) {
      for (let x = left; x <= right; x++) {
        const list = this.#squares.get(gridKey(x, y)) ?? [];
        change(list);
        if (list.length > 0) this.#squares.set(gridKey(x, y), list);
        else this.#squares.delete(gridKey(x, y));
      }
    }
  }
}

const NOTHING: readonly Placed[] = [];
