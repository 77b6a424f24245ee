import { parseColor } from "./color.ts";
import { badArgument, quote } from "./errors.ts";
import { LayerBase, type LayerOptions } from "./layer.ts";
import { MapObject, type MapObjectOptions } from "./map-object.ts";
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
  #objects: MapObject[] = [];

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
    return this.#objects;
  }

  /** Adds an object, or makes one from options, after the rest or at `index`. An object that is in a layer is moved. */
  addObject(input: MapObject | MapObjectOptions, index?: number): MapObject {
    const object = input instanceof MapObject ? input : new MapObject(input);
    if (object !== input && object.text && !(object.width > 0 && object.height > 0)) {
      throw badArgument("A text object needs a width and a height, since its text is cut off at its box.");
    }
    const last = this.#objects.length - (object.layer === this ? 1 : 0);
    if (index !== undefined && !(Number.isInteger(index) && index >= 0 && index <= last))
      throw badArgument(`An object's index here must be from 0 to ${last}, not ${quote(index)}.`);
    // No history has heard of it leaving a layer that is in no map.
    const loose = object.layer?.map ? undefined : object.layer;
    const place = loose?.objects.indexOf(object);
    object.layer?.removeObject(object);
    this.journal?.action(() => (loose ? loose.addObject(object, place) : this.removeObject(object)));
    if ((index ?? last) === last) this.#objects.push(object);
    else this.#objects = this.#objects.toSpliced(index!, 0, object);
    Object.assign(object, { layer: this });
    const { map } = this;
    map?.objectIds.admit(object);
    map?.ranges.welcome(object);
    this.revision = nextRevision();
    map?.changes.emit({ type: "object-added", layer: this, object });
    return object;
  }

  /** Takes an object out, and returns whether it was here. Safe while looping over `objects`. */
  removeObject(object: MapObject): boolean {
    if (!(object instanceof MapObject))
      throw badArgument("removeObject takes a MapObject, such as the source of what findObject gives.");
    if (object.layer !== this) return false;
    const index = this.#objects.indexOf(object);
    this.journal?.action(() => this.addObject(object, index));
    this.#objects = this.#objects.toSpliced(index, 1);
    Object.assign(object, { layer: undefined });
    this.map?.ranges.release(object);
    this.revision = nextRevision();
    this.map?.changes.emit({ type: "object-removed", layer: this, object });
    return true;
  }

  /** @internal */
  objectChanged(object: MapObject, field: string): void {
    this.revision = nextRevision();
    this.map?.changes.emit({ type: "object", layer: this, object, field });
  }

  /** @internal */
  override changed(field: string): void {
    if (field === "drawOrder" || field === "color") this.revision = nextRevision();
    super.changed(field);
  }
}
