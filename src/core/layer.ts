import { parseColor } from "./color.ts";
import { findClass } from "./custom-types.ts";
import { badArgument, checkChoice, checkFinite, quote } from "./errors.ts";
import type { GroupLayer } from "./group-layer.ts";
import type { ImageLayer } from "./image-layer.ts";
import type { Observers } from "./mutation.ts";
import { namedFlag, namedNumber, plainName, spellingOf } from "./named-property.ts";
import type { ObjectLayer } from "./object-layer.ts";
import { Properties, type PropertyValues } from "./properties.ts";
import type { TileLayer } from "./tile-layer.ts";
import type { TileMap } from "./tile-map.ts";
import { assignGiven, Watched, watchFields } from "./watched.ts";

/** Any layer. Tell the kinds apart by `type`. */
export type Layer = TileLayer | ObjectLayer | ImageLayer | GroupLayer;

/** Tiled's blend modes. */
export const BLEND_MODES = [
  "normal",
  "add",
  "multiply",
  "screen",
  "overlay",
  "darken",
  "lighten",
  "color-dodge",
  "color-burn",
  "hard-light",
  "soft-light",
  "difference",
  "exclusion",
] as const;

/** How a layer's pixels combine with those under it. */
export type BlendMode = (typeof BLEND_MODES)[number];

/** What a layer is for in a game. */
export type LayerRole = "ground" | "objects" | "overhead" | "collision";

const ROLES = new Map<string, LayerRole>([
  ["ground", "ground"],
  ["objects", "objects"],
  ["overhead", "overhead"],
  ["aboveplayer", "overhead"],
  ["collision", "collision"],
  ["collisions", "collision"],
]);

type LayerField =
  | "className"
  | "visible"
  | "locked"
  | "opacity"
  | "tint"
  | "offsetX"
  | "offsetY"
  | "parallaxX"
  | "parallaxY"
  | "blendMode"
  | "flash"
  | "flashColor"
  | "elevation"
  | "ysort";

/** What any new layer can be given. */
export interface LayerOptions extends Partial<Pick<LayerBase, LayerField>> {
  /** Its custom properties. */
  properties?: PropertyValues;
}

/** What every kind of layer has. Assign to a field, and the next frame shows it. */
export abstract class LayerBase extends Watched {
  /** Its custom properties. */
  readonly properties: Properties;
  /** Its name, which need not be unique. */
  declare name: string;
  /** Its class. */
  declare className: string;
  /** Whether it is drawn. A hidden group hides all that is in it. */
  declare visible: boolean;
  /** Whether an editor should refuse to change it. Code still can. */
  declare locked: boolean;
  /** From 0 to 1; multiplied by that of each group round it. */
  declare opacity: number;
  /** A CSS hex colour by which its pixels are multiplied, as by that of each group round it. */
  declare tint: string | undefined;
  /** Pixels to the right that it is drawn; added to that of each group round it. */
  declare offsetX: number;
  /** Pixels down that it is drawn; added to that of each group round it. */
  declare offsetY: number;
  /** How fast it scrolls sideways: 1 with the map, 0 not at all. Multiplied by that of each group round it. */
  declare parallaxX: number;
  /** How fast it scrolls up and down. */
  declare parallaxY: number;
  /** How it combines with what is under it. As in Tiled, a group does not pass its mode down. */
  declare blendMode: BlendMode;
  /** How much of `flashColor` is mixed into its art, from 0 (none) to 1 (a flat silhouette). A group passes it down. */
  declare flash: number;
  /** The CSS hex colour of `flash`. Default: white. */
  declare flashColor: string;
  /** Its id, unique in its map; 0 until it joins one. */
  readonly id: number = 0;
  /** The map or group that holds it. */
  readonly parent: TileMap | GroupLayer | undefined = undefined;

  static {
    watchFields<LayerBase>(
      this.prototype,
      {
        name: "",
        className: "",
        visible: true,
        locked: false,
        opacity: 1,
        tint: undefined,
        offsetX: 0,
        offsetY: 0,
        parallaxX: 1,
        parallaxY: 1,
        blendMode: "normal",
        flash: 0,
        flashColor: "#ffffff",
      },
      {
        tint: (tint) => parseColor(tint!),
        flashColor: parseColor,
        blendMode: (mode) => checkChoice("a blend mode", mode, BLEND_MODES),
      },
    );
  }

  /** @internal */
  constructor(name: string, { properties, ...fields }: LayerOptions) {
    super();
    this.properties = new Properties(this, properties);
    assignGiven("A layer", this, { ...fields, name });
  }

  /** The map that it is in, through any groups. */
  get map(): TileMap | undefined {
    const { parent } = this;
    return parent && "parent" in parent ? parent.map : parent;
  }

  /**
   * What it is for: from a `role` property, else from its name, ignoring case, spaces, `_` and `-`.
   *
   * `Above Player` counts as `overhead`, and `Collisions` as `collision`. The layers in an overhead or collision group
   * are treated as having that role.
   */
  get role(): LayerRole | undefined {
    const role = this.properties.get("role");
    const word = typeof role === "string" && role !== "" ? role : this.name;
    return ROLES.get(plainName(word));
  }

  /**
   * Its height above the map, in ground pixels, kept in its `elevation` property. See {@link elevationOf}.
   *
   * A raised tile layer is a floor among the actors:
   * - An actor at its height, or up to half a pixel lower, is drawn on it.
   * - A lower actor is drawn over the tiles that it stands in front of, and is hidden by the rest.
   * - A tile that is wholly over an actor's head hides it. A wall behind the actor stays behind it, even in the same
   *   layer. How far a tile's sides hang is read from its pixels.
   * - An actor that is too tall for the tile over it is hidden by the layer's tiles that hang no lower than that one.
   *   So is any actor under a tile in a flat view.
   * - A sprite whose `layer` is the floor lies flat under the actors, as do the tiles of an unsorted object layer.
   *
   * The order of the layers matters too, from back to front:
   * - Pit (-16), Ground: Ground is a floor too, while an actor is below it.
   * - Ground, Bridge (32), Flowers: Flowers is a floor at 0, and so is hidden by the bridge.
   * - Ground, Overhead, Upstairs (64), Overhead: two storeys. Actors at 64 or more are drawn upstairs, and Upstairs
   *   hides all the others, even those in front of it.
   *
   * Overhead layers and image layers are lifted, but are not floors. An actor as high as the top of a block in a
   * `ysort` layer is drawn on that block. Each picture is drawn whole, so where three cover one another in a ring, a
   * few pixels of one are wrong. That takes an actor that cuts into a tile, or several at the edge of one floor.
   */
  get elevation(): number {
    return namedNumber(this.properties, "elevation") ?? 0;
  }

  set elevation(elevation: number) {
    checkFinite("elevation", elevation);
    this.properties.set(spellingOf(this.properties, "elevation") ?? "elevation", elevation);
  }

  /**
   * Whether what it holds is sorted by depth with the actors, kept in its `ysort` property. Undefined if not stated.
   *
   * Sorted layers are drawn with the actors, and so over the flat layers below the first overhead one, hidden or not.
   * Their text and shapes come just after. Nothing is sorted unless the map has a `ysort` layer or the draw is given
   * `sprites`. An object layer is also sorted with the sprites that are placed on it.
   *
   * A tile object stands on the middle of its bottom edge. On an isometric map it stands on the middle of its base, up
   * to half a cell back.
   *
   * A group passes it down. The property names `ysort`, `ysortOffset` and `elevation` match in any case, and with `_`
   * or `-` in them.
   */
  get ysort(): boolean | undefined {
    return namedFlag(this.properties, "ysort");
  }

  set ysort(ysort: boolean | undefined) {
    const name = spellingOf(this.properties, "ysort") ?? "ysort";
    if (ysort === undefined) this.properties.delete(name);
    else this.properties.set(name, ysort);
  }

  /** @internal */
  get observers(): Observers | undefined {
    return this.map?.observers;
  }

  /** @internal */
  changed(_field: string): void {
    this.map?.layersChanged();
  }

  /** @internal */
  propertyDefaults(): (Properties | undefined)[] {
    return [findClass(this.map?.customTypes, this.className, "layer")?.members];
  }
}

/**
 * A layer's height above its map, in ground pixels: its `elevation` property if that is a finite number or
 * spells one, and otherwise 0. A group passes down no elevation.
 * `tilewright check` lists an `elevation` that is not a number.
 */
export function elevationOf(layer: Layer): number {
  if (layer instanceof LayerBase) return layer.elevation;
  throw badArgument(`elevationOf takes a layer, such as map.tileLayer("Bridge"), not ${quote(layer)}.`);
}
