import {
  badArgument,
  checkChoice,
  checkKeys,
  quote,
  type TilewrightError,
  warnInConsole,
} from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import type { MapObject } from "../core/map-object.ts";
import type { CollisionRules } from "./rules.ts";

/** How high those who walk can step, and how tall they are, in ground pixels. */
export interface Stature {
  /** The most that one can step up or down. Default: half a cell. */
  stepHeight?: number | undefined;
  /**
   * The room that one needs over a floor to stand on it. Default: one cell. So by default a floor one cell up is a
   * bridge, and a lower one is a terrace.
   */
  headroom?: number | undefined;
}

/** How to read a map's collision. Heights are the map's own, and so grow with its `scale`. */
export interface CollisionOptions extends Stature {
  /** Lists of property names to use in place of those in `DEFAULT_RULES`. */
  rules?: Partial<CollisionRules> | undefined;
  /** Only these layers, by name or themselves; a group stands for all that it holds. Default: all, hidden ones too. */
  layers?: readonly (Layer | string)[] | undefined;
  /** Leaves out objects, such as those that you spawn as bodies of your own. It is asked again when one changes. */
  ignore?: ((object: MapObject) => boolean) | undefined;
  /**
   * What lies outside a finite map, or a world's loaded maps: `open`, `solid`, or a map's sides that are solid. By
   * default it is open, except that a `TopDownMover` stays on the map. With `open`, that mover can leave too. Paths and
   * walkers always stay on the map.
   */
  outside?: "open" | "solid" | readonly ("left" | "top" | "right" | "bottom")[] | undefined;
  /** How far a solid tile rises from its layer's elevation. Default: one cell. */
  blockHeight?: number | undefined;
  /**
   * Whether one can stand, at the map's own level, where no tile is a floor. Default: `void` if the map draws its
   * floor, in that a ground layer has a plain tile or every tile layer is raised; otherwise `floor`. That follows the
   * map's edits.
   *
   * A plain tile is one that blocks nothing. Liquids, ladders and tiles with a cost other than 1 count as plain only in
   * a layer where no tile blocks. So a maze of walls, ponds and mud can be walked, but a wall that is dug out of a
   * drawn ground needs a floor tile in its place.
   */
  emptyGround?: "floor" | "void" | undefined;
  /**
   * On an isometric map, reads every tile's collision shapes in the ground cell, and not in its picture. Default:
   * false. Without it, shapes are in the ground cell only if their tileset's grid is isometric, as Tiled shows them.
   */
  shapesInCell?: boolean | undefined;
  /**
   * Hears of a rule's property that is ignored for its value, such as `solid="maybe"`. Default: `console.warn`. It
   * hears once for each property name in a map, with the file and the place.
   */
  onWarning?: ((warning: TilewrightError) => void) | undefined;
}

const KEYS = [
  "rules",
  "layers",
  "ignore",
  "outside",
  "blockHeight",
  "emptyGround",
  "shapesInCell",
  "stepHeight",
  "headroom",
  "onWarning",
];

/** Throws for options that are wrong. */
export function checkOptions(options: CollisionOptions): void {
  checkKeys("createCollision", options, KEYS);
  const { layers, ignore, outside = "open", emptyGround = "void", blockHeight, onWarning } = options;
  if (layers !== undefined && !Array.isArray(layers))
    throw badArgument(`layers must be a list, such as ["Walls"], not ${quote(layers)}.`);
  if (ignore !== undefined && typeof ignore !== "function")
    throw badArgument(`ignore must be a function of an object, not ${quote(ignore)}.`);
  if (onWarning !== undefined && typeof onWarning !== "function")
    throw badArgument(`onWarning must be a function, not ${quote(onWarning)}.`);
  if (Array.isArray(outside))
    for (const side of outside) checkChoice("a side", side as string, ["left", "top", "right", "bottom"]);
  else checkChoice("a choice for outside", outside as string, ["open", "solid"]);
  checkChoice("a choice for emptyGround", emptyGround, ["floor", "void"]);
  if (blockHeight !== undefined) checkPositive("blockHeight", blockHeight);
  checkStature(options);
}

/** Makes a listener that passes on each warning once, though the maps of a world share tilesets, and load again. */
export function warningOnce({
  onWarning = warnInConsole,
}: CollisionOptions): (warning: TilewrightError) => void {
  const said = new Set<string>();
  return (warning) => {
    if (said.has(warning.message)) return;
    said.add(warning.message);
    onWarning(warning);
  };
}

/** Throws for a stature that is wrong. */
export function checkStature({ stepHeight, headroom }: Stature): void {
  if (stepHeight !== undefined) checkAmount("stepHeight", stepHeight);
  if (headroom !== undefined) checkPositive("headroom", headroom);
}

/** Returns the value if it is a finite number above 0, and throws otherwise. */
export function checkPositive(name: string, value: number): number {
  if (Number.isFinite(value) && value > 0) return value;
  throw badArgument(`${name} must be a number above 0, not ${quote(value)}.`);
}

/** Returns the value if it is a number of 0 or more, and throws otherwise. */
export function checkAmount(name: string, value: number): number {
  if (typeof value === "number" && value >= 0) return value;
  throw badArgument(`${name} must be a number of 0 or more, not ${quote(value)}.`);
}
