import type { Rect } from "../../core/geometry.ts";
import type { BlendMode, Layer } from "../../core/layer.ts";
import { identity, transformedBox, translate } from "../../grid/affine.ts";
import type { Coloring } from "../coloring.ts";
import type { DrawState } from "../draw-state.ts";
import { clipToPixels, snapBox } from "../pixel-snap.ts";
import type { Art, Pose } from "../tile-art.ts";

/** What figures share with their layer, or take from their sprite. */
export interface FigureStyle {
  readonly opacity: number;
  readonly coloring: Coloring | undefined;
  readonly blendMode: BlendMode;
  /** Its layer's position in the map's order, which breaks ties. */
  readonly position: number;
  /** The layer or the actor that it is the style of. */
  readonly layer?: Layer;
  readonly actor?: { readonly unlit: boolean };
}

/** The layer of a tile. */
export interface TileCover {
  /** The `hang` of its tile over a point of the view, before any lift, or less than 0 if there is none. */
  hangAt(x: number, y: number): number;
}

/** Ties in depth go to actors, over what is part of the map. */
export const ACTOR_POSITION = 2 ** 30;

let actors = 0;

/** The `order` of a new actor: on a tie, the younger is in front, however the list of them is shuffled. */
export function nextActorOrder(): number {
  return actors++;
}

/** One picture that is sorted by depth: a sprite, a tile object, or a tile. Positions are in the map's view. */
export class Figure {
  /** The x at which it stands. */
  footX = 0;
  /** The y at which it stands, before any lift. */
  footY = 0;
  /** What it is sorted by: `footY`, but for a floor tile the y of its far edge. */
  depth = 0;
  /** Its height above the map, in the map's own pixels. */
  z = 0;
  /** For a tile, the height from which others are on top of it. */
  crest = Infinity;
  /** A tile's `Outline`, about the cell that it stands on. With no finite `rise`, its box is all that is known. */
  rise = Infinity;
  hang = 0;
  /** Breaks ties among figures of one layer, and among actors. */
  order = 0;
  /** The box round it. */
  left = 0;
  top = 0;
  right = 0;
  bottom = 0;
  /** Whether it is cut off at that box. */
  cropped = false;
  /** From its pose's placed pixels to the view. */
  readonly place = identity();
  /** All its frames, if it is part of the map. */
  art: Art | undefined = undefined;
  /** What it shows in this frame. */
  pose: Pose | undefined = undefined;
  /** Multiplies that of its style. */
  opacity = 1;
  style: FigureStyle;
  /** Its layer, if it is a tile of one. */
  tiles: TileCover | undefined = undefined;
  /** Whether it is a tile that lies flat. */
  floor = false;
  /** Something of a back end's own, to be drawn here in place of a pose. */
  guest: unknown = undefined;

  constructor(style: FigureStyle) {
    this.style = style;
  }
}

/** @internal Whatever stands among the layers but is not part of the map. */
export interface Actor {
  readonly layer?: Layer | string | undefined;
  readonly z: number;
  /** Throws if it can't be drawn. */
  check(): void;
  /** Its figure for this frame, or undefined if it is hidden. */
  figureIn(state: DrawState): Figure | undefined;
}

/** Depths are rounded, so that rounding errors can't make two things that move in step swap places. */
export function toDepth(y: number): number {
  return Math.round(y * 64) / 64;
}

/** Stands a figure at a ground point, and returns the y of the view at which its foot shows. */
export function standAt(
  figure: Figure,
  { scene: { map }, view }: DrawState,
  x: number,
  y: number,
  z: number,
): number {
  const { a, b, c, d, e, f } = view.fromGround;
  const localX = (x - map.x) / map.scale;
  const localY = (y - map.y) / map.scale;
  figure.footX = a * localX + c * localY + e;
  figure.footY = b * localX + d * localY + f;
  figure.depth = toDepth(figure.footY);
  figure.z = (z - map.z) / map.scale;
  return figure.footY - view.lift * figure.z;
}

/** Sorts a figure as a decal: over the floor that it lies on, and under whoever stands on it. */
export function layFlat(figure: Figure, lift: number): void {
  figure.depth = toDepth(Math.max(figure.top + lift * figure.z, -Number.MAX_SAFE_INTEGER));
}

/** Writes into `out` the whole pixels of the canvas that a figure's box covers. Returns whether there are any. */
export function boxOnCanvas(
  { left, top, right, bottom }: Figure,
  { toCanvas, canvas }: DrawState,
  out: Rect,
): boolean {
  transformedBox(translate(toCanvas, left, top, matrix), right - left, bottom - top, out);
  return clipToPixels(snapBox(out), canvas);
}

const matrix = identity();
