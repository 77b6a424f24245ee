import { parseColor } from "./color.ts";
import { badArgument } from "./errors.ts";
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

  /** Adds an object, or makes one from options. An object that is in another layer is moved. */
  addObject(input: MapObject | MapObjectOptions): MapObject {
    const object = input instanceof MapObject ? input : new MapObject(input);
    if (object !== input && object.text && !(object.width > 0 && object.height > 0)) {
      throw badArgument("A text object needs a width and a height, since its text is cut off at its box.");
    }
    object.layer?.removeObject(object);
    this.#objects.push(object);
    Object.assign(object, { layer: this });
    const { map } = this;
    map?.objectIds.admit(object);
    this.revision = nextRevision();
    map?.changes.emit({ type: "object-added", layer: this, object });
    return object;
  }

  /** Takes an object out, and returns whether it was here. Safe while looping over `objects`. */
  removeObject(object: MapObject): boolean {
    if (object.layer !== this) return false;
    this.#objects = this.#objects.filter((each) => each !== object);
    Object.assign(object, { layer: undefined });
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
