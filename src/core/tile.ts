import type { AnimationFrame } from "./animation.ts";
import { findClass } from "./custom-types.ts";
import type { Rect } from "./geometry.ts";
import type { MapImage } from "./image.ts";
import type { Observers } from "./mutation.ts";
import type { MapObject } from "./map-object.ts";
import { Properties } from "./properties.ts";
import type { Tileset } from "./tileset.ts";
import { Watched, watchFields } from "./watched.ts";

/** What a tileset knows about one of its tiles. Plain tiles of a sheet need none; see {@link Tileset.tile}. */
export class Tile extends Watched {
  /** The tileset that it belongs to. */
  readonly tileset: Tileset;
  /** Its local id, counted from 0. */
  readonly id: number;
  /** Its custom properties. */
  readonly properties: Properties = new Properties(this);
  /** Its class, called `type` in some versions of Tiled. */
  declare className: string;
  /** Its relative chance of being picked when painting terrain. */
  declare probability: number;
  /** Its collision shapes, in the pixels of its picture. Assign a new list to change them. */
  declare shapes: readonly MapObject[];
  /** Its frames, if it is animated; see {@link Tileset.setAnimation}. */
  declare readonly animation: readonly AnimationFrame[] | undefined;
  /** Its own image, in an image collection; see {@link Tileset.addTile}. */
  declare readonly image: MapImage | undefined;
  /** The part of its own image that it shows, if not all. */
  declare readonly imageRect: Readonly<Rect> | undefined;

  static {
    watchFields(this.prototype, {
      className: "",
      probability: 1,
      shapes: [],
      animation: undefined,
      image: undefined,
      imageRect: undefined,
    });
  }

  /** @internal */
  constructor(tileset: Tileset, id: number) {
    super();
    this.tileset = tileset;
    this.id = id;
  }

  /** @internal */
  get observers(): Observers | undefined {
    return this.tileset.observers;
  }

  /** @internal */
  changed(field: string): void {
    this.tileset.changed(field);
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    return [findClass(this.tileset.customTypes, this.className, "tile")?.members];
  }
}
