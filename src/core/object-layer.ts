import { parseColor } from "./color.ts";
import type { EditLog } from "./edit-log.ts";
import { badArgument, quote } from "./errors.ts";
import { LayerBase, type LayerOptions } from "./layer.ts";
import { MapObject, type MapObjectOptions } from "./map-object.ts";
import { OrderedSet } from "./ordered-set.ts";
import { nextRevision } from "./revision.ts";
import { watchFields } from "./watched.ts";

/** How to make an {@link ObjectLayer}. */
export interface ObjectLayerOptions extends LayerOptions, Partial<Pick<ObjectLayer, "drawOrder" | "color">> {}

/** A layer of freely placed tiles, shapes and text. */
export class ObjectLayer extends LayerBase {
  /** Tells this kind of layer from the others. */
  readonly type = "object";
  /** Whether objects are drawn from the smallest y to the largest, or in the order of the list. */
  declare drawOrder: "topdown" | "index";
  /** The CSS hex colour in which its shapes are outlined. */
  declare color: string | undefined;
  /** @internal The objects that have come, gone or changed, once someone has given it a log to keep. */
  declare log: EditLog<MapObject> | undefined;
  readonly #objects = new OrderedSet<MapObject>();

  static {
    watchFields(
      this.prototype,
      { drawOrder: "topdown", color: undefined },
      { color: (color) => parseColor(color!) },
    );
  }

  constructor(name: string, options: ObjectLayerOptions = {}) {
    super(name, options);
  }

  /** Its objects, in the order in which they were added. */
  get objects(): readonly MapObject[] {
    return this.#objects.list;
  }

  /** Adds an object, or makes one from options, after the rest or at `index`. An object that is in a layer is moved. */
  addObject(input: MapObject | MapObjectOptions, index?: number): MapObject {
    const object = input instanceof MapObject ? input : new MapObject(input);
    if (object !== input && object.text && !(object.width > 0 && object.height > 0)) {
      throw badArgument("A text object needs a width and a height, since its text is cut off at its box.");
    }
    const last = this.objectCount - (object.layer === this ? 1 : 0);
    if (index !== undefined && !(Number.isInteger(index) && index >= 0 && index <= last))
      throw badArgument(`An object's index here must be from 0 to ${last}, not ${quote(index)}.`);
    // No observer has heard of it leaving a layer that is in no map.
    const loose = object.layer?.map ? undefined : object.layer;
    const before = loose && { parent: loose, index: loose.indexOf(object) };
    object.layer?.removeObject(object);
    this.observers?.report({
      type: "object",
      thing: object,
      before,
      after: { parent: this, index: index ?? last },
    });
    this.#objects.insert(object, index ?? last);
    Object.assign(object, { layer: this });
    const { map } = this;
    map?.objectIds.admit(object);
    map?.ranges.welcome(object);
    this.objectChanged(object);
    return object;
  }

  /** Takes an object out, and returns whether it was here. Safe while looping over `objects`. */
  removeObject(object: MapObject): boolean {
    if (!(object instanceof MapObject))
      throw badArgument("removeObject takes a MapObject, such as the source of what findObject gives.");
    if (object.layer !== this) return false;
    this.observers?.report({
      type: "object",
      thing: object,
      before: { parent: this, index: this.indexOf(object) },
      after: undefined,
    });
    this.#objects.delete(object);
    Object.assign(object, { layer: undefined });
    this.map?.ranges.release(object);
    this.objectChanged(object);
    return true;
  }

  /** @internal How many objects it has. Unlike `objects`, this never has to make the list. */
  get objectCount(): number {
    return this.#objects.size;
  }

  /** @internal Where one of its objects stands in `objects`. */
  indexOf(object: MapObject): number {
    return this.#objects.indexOf(object);
  }

  /** @internal Notes that an object has come, gone or changed. */
  objectChanged(object: MapObject): void {
    this.revision = nextRevision();
    if (this.log?.unread !== object) this.log?.add(object);
  }

  /** @internal */
  override changed(field: string): void {
    if (field === "drawOrder" || field === "color") this.revision = nextRevision();
    super.changed(field);
  }
}
