import { EditLog } from "../core/edit-log.ts";
import type { MapObject } from "../core/map-object.ts";
import type { ObjectLayer } from "../core/object-layer.ts";
import { type Box, BoxGrid } from "./box-grid.ts";

/** Boxes that are read from the objects of a layer. It follows the layer's log, so only what has changed is read again. */
export class ObjectGrid<T extends Box> extends BoxGrid<T> {
  readonly #layer: ObjectLayer;
  readonly #read: (object: MapObject) => T[];
  readonly #known = new Map<MapObject, { revision: number; boxes: T[] }>();
  #revision = -1;
  #mark = -1;

  constructor(layer: ObjectLayer, side: number, read: (object: MapObject) => T[]) {
    super(side);
    this.#layer = layer;
    this.#read = read;
  }

  /** Takes in the edits to its layer. `hear` is given each box that comes or goes. */
  update(hear?: (box: T) => void): void {
    const layer = this.#layer;
    if (layer.revision === this.#revision) return;
    const { revision } = layer;
    const log = (layer.log ??= new EditLog());
    const changed = log.since(this.#mark);
    const mark = log.mark();
    for (const object of changed ?? this.#known.keys()) {
      const known = this.#known.get(object);
      if (!known || (object.layer === layer && object.revision === known.revision)) continue;
      this.#known.delete(object);
      for (const box of known.boxes) {
        this.delete(box);
        hear?.(box);
      }
    }
    for (const object of changed ? inListOrder(layer, changed) : layer.objects) {
      if (this.#known.has(object)) continue;
      const boxes = this.#read(object);
      this.#known.set(object, { revision: object.revision, boxes });
      for (const box of boxes) {
        this.add(box);
        hear?.(box);
      }
    }
    // Last, so that if reading throws, the next call tries again.
    this.#revision = revision;
    this.#mark = mark;
  }
}

/** About how many objects of a list can be passed in the time that it takes to find the index of one. */
const COST_OF_INDEX = 16;

/** Those of some objects that are in a layer, each once, in the order of its list. */
export function inListOrder(layer: ObjectLayer, objects: readonly MapObject[]): MapObject[] {
  const wanted = new Set(objects.filter((object) => object.layer === layer));
  if (wanted.size < 2) return [...wanted];
  if (wanted.size * COST_OF_INDEX > layer.objectCount)
    return layer.objects.filter((object) => wanted.has(object));
  return Array.from(wanted, (object) => ({ object, index: layer.indexOf(object) }))
    .toSorted((a, b) => a.index - b.index)
    .map(({ object }) => object);
}
