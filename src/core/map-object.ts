import { findClass } from "./custom-types.ts";
import { badArgument, checkChoice, quote } from "./errors.ts";
import type { Point } from "./geometry.ts";
import { isGid } from "./gid.ts";
import type { Observers } from "./mutation.ts";
import type { ObjectLayer } from "./object-layer.ts";
import { Properties, type PropertyValues } from "./properties.ts";
import type { OwnFile } from "./retained.ts";
import { nextRevision } from "./revision.ts";
import type { Tile } from "./tile.ts";
import { assignGiven, Watched, watchFields } from "./watched.ts";

/** The shape of an object. One with a gid is a `tile`, and one with text is a `text`. */
export type ObjectShape = (typeof OBJECT_SHAPES)[number];

/** Every shape. */
export const OBJECT_SHAPES = [
  "rectangle",
  "ellipse",
  "capsule",
  "point",
  "polygon",
  "polyline",
  "text",
  "tile",
] as const;

/** The words of a text object, and how they are set. Text is cut off at the object's size. */
export interface ObjectText {
  readonly text: string;
  /** Default: `sans-serif`. */
  readonly fontFamily?: string | undefined;
  /** In pixels. Default: 16. */
  readonly fontSize?: number | undefined;
  /** A CSS hex colour. Default: black. */
  readonly color?: string | undefined;
  /** Whether lines break at the object's width. Default: false. */
  readonly wrap?: boolean | undefined;
  readonly bold?: boolean | undefined;
  readonly italic?: boolean | undefined;
  readonly underline?: boolean | undefined;
  readonly strikeout?: boolean | undefined;
  /** Default: true. */
  readonly kerning?: boolean | undefined;
  /** Default: `left`. */
  readonly align?: "left" | "center" | "right" | "justify" | undefined;
  /** Default: `top`. */
  readonly verticalAlign?: "top" | "center" | "bottom" | undefined;
}

/** The template that an object was made from. */
export interface ObjectTemplate {
  /** The path or URL of its file. */
  readonly location: string;
  /** The object that it holds. */
  readonly object: MapObject;
  /** @internal The tileset in which the object's gid counts. */
  readonly tileset?:
    { readonly firstgid: number; readonly location: string; readonly source: string } | undefined;
  /** @internal */
  ownFile?: OwnFile | undefined;
}

type ObjectField =
  | "name"
  | "className"
  | "shape"
  | "x"
  | "y"
  | "width"
  | "height"
  | "rotation"
  | "opacity"
  | "visible"
  | "gid"
  | "points"
  | "text";

/** How to make a {@link MapObject}. `shape` follows from `gid`, `text` or `points` (a polygon) unless given. */
export interface MapObjectOptions extends Partial<Pick<MapObject, ObjectField>> {
  /** Its custom properties. */
  properties?: PropertyValues;
}

/** A tile, shape or text placed freely in an object layer; also a collision shape of a tile. */
export class MapObject extends Watched {
  /** Its id, unique in its map; 0 until it joins one. */
  readonly id: number = 0;
  /** The layer that holds it. */
  readonly layer: ObjectLayer | undefined = undefined;
  /** The template that it was made from. The template's values are already filled in. */
  declare readonly template: ObjectTemplate | undefined;
  /** Its custom properties, with defaults from its template, its tile, and its class or else its tile's. */
  readonly properties: Properties;
  /** Its name. */
  declare name: string;
  /** Its own class, or its template's; called `type` in some versions of Tiled. */
  declare className: string;
  /** Its shape. */
  declare shape: ObjectShape;
  /** Ground pixels from the map's origin, before its layer's offset. */
  declare x: number;
  /** Ground pixels from the map's origin, before its layer's offset. */
  declare y: number;
  /** In pixels. A tile object of width 0 is as wide as its tile. */
  declare width: number;
  /** In pixels. A tile object of height 0 is as tall as its tile. */
  declare height: number;
  /** Degrees clockwise about x, y. */
  declare rotation: number;
  /** From 0 to 1. */
  declare opacity: number;
  /** Whether it is drawn. */
  declare visible: boolean;
  /** The tile that it shows, flips included, or 0. */
  declare gid: number;
  /** The corners of a polygon or polyline, from x, y. Assign a new list to change them. */
  declare points: readonly Readonly<Point>[];
  /** The words of a text object. Assign a new value to change them. */
  declare text: ObjectText | undefined;
  /** @internal The keys that an instance of a template set in its file, even if to the template's values. */
  declare overrides: readonly string[] | undefined;

  /** @internal Who observes it, if it is a tile's shape or a template's object and so in no map. */
  declare ownObservers: Observers | undefined;

  /** @internal How many spawned entities stand in for it. It is not drawn while any does. */
  standIns = 0;

  static {
    watchFields(
      this.prototype,
      {
        template: undefined,
        name: "",
        className: "",
        shape: "rectangle",
        x: 0,
        y: 0,
        width: 0,
        height: 0,
        rotation: 0,
        opacity: 1,
        visible: true,
        gid: 0,
        points: [],
        text: undefined,
      },
      {
        shape: (shape) => checkChoice("a shape", shape, OBJECT_SHAPES),
        text(text) {
          if (typeof text?.text !== "string")
            throw badArgument(`An object's text is a record such as { text: "Hi" }, not ${quote(text)}.`);
        },
        gid(gid) {
          if (!isGid(gid))
            throw badArgument(`An object's gid must be from 0 to 2^32 - 1, not ${quote(gid)}.`);
        },
      },
    );
  }

  constructor(options: MapObjectOptions = {}) {
    super();
    const { properties, shape, gid, text, points } = options;
    this.properties = new Properties(this, properties);
    assignGiven("An object", this, options, { properties, shape });
    this.shape = shape ?? (gid ? "tile" : text ? "text" : points ? "polygon" : "rectangle");
  }

  /** The data of the tile that it shows, if the tileset holds any. */
  get tile(): Tile | undefined {
    const found = this.layer?.map?.resolve(this.gid);
    return found?.tileset.tiles.get(found.id);
  }

  /** @internal */
  get observers(): Observers | undefined {
    return this.layer?.observers ?? this.ownObservers;
  }

  /** @internal */
  changed(): void {
    this.revision = nextRevision();
    this.layer?.objectChanged(this);
  }

  /** @internal Counts an entity in or out. That is no edit: renderers see it, but nothing reports or saves it. */
  addStandIns(count: number): void {
    this.standIns += count;
    this.changed();
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    const { tile } = this;
    const className = this.className || (tile?.className ?? "");
    const type = findClass(this.layer?.map?.customTypes, className, "object");
    if (!tile || !(type || this.className))
      return [this.template?.object.properties, tile?.properties, type?.members];
    // As in Tiled, an object has one class: its own replaces its tile's, even if no project defines it.
    const setOnTile = new Properties();
    for (const [name, property] of tile.properties.own()) setOnTile.setTyped(name, property);
    return [this.template?.object.properties, setOnTile, type?.members];
  }
}
