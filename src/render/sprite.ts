import { frameIndexAt, type TileRef } from "../core/animation.ts";
import { badArgument, checkChoice, checkFinite, checkKeys, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { flipsOf } from "../core/gid.ts";
import type { ImagePixels, MapImage } from "../core/image.ts";
import { BLEND_MODES, type BlendMode, type Layer } from "../core/layer.ts";
import { SpriteSheet } from "../core/sprite-sheet.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { Tileset, type TileSource } from "../core/tileset.ts";
import { groupByBlendMode } from "./blend-groups.ts";
import { type Coloring, coloringOf } from "./coloring.ts";
import { ACTOR_POSITION, Figure, nextActorOrder, standAt } from "./depth/figure.ts";
import type { DrawState } from "./draw-state.ts";
import { tileImage } from "./image-source.ts";
import {
  hasEnded,
  isPlaying,
  playAlike,
  type Playback,
  playbackAt,
  type PlayOptions,
  poseOf,
  regionOf,
  type SpriteAnimation,
  type SpritePose,
  toPlayback,
  toSheetPlayback,
} from "./sprite-frames.ts";

/** What a sprite shows: an image or a rectangle of one, a sheet's frame, or a tile, which plays its own animation. A gid sets its flips too. */
export type SpritePicture =
  | { readonly image: ImagePixels | MapImage; readonly rect?: Readonly<Rect> | undefined }
  | { readonly sheet: SpriteSheet; readonly frame?: string | undefined }
  | { readonly tileset: Tileset; readonly tile?: TileRef | undefined }
  | { readonly map: TileMap; readonly gid: number };

const NUMBERS = ["x", "y", "z", "scale", "scaleX", "scaleY", "rotation", "opacity", "flash"] as const;
const FIELDS = [
  ...NUMBERS,
  "anchorX",
  "anchorY",
  "flipX",
  "flipY",
  "tint",
  "flashColor",
  "blendMode",
  "visible",
  "unlit",
  "layer",
] as const;
const OPTIONS = ["image", "rect", "sheet", "frame", "tileset", "tile", "map", "gid", ...FIELDS];

/** How to make a {@link Sprite}. */
export type SpriteOptions = SpritePicture & Partial<Pick<Sprite, (typeof FIELDS)[number]>>;

/** The camera rounds halves one way, so a sprite that it follows must round them the other, or it would shake. */
const NUDGE = 1 / 4096;
/** What rounding leaves of the sine or cosine of a quarter turn. */
const DUST = 1e-12;
const NO_OPTIONS: PlayOptions = {};

/**
 * A light picture that stands among a map's layers. Give it to a renderer in `sprites`, and assign to its fields to move it.
 *
 * Sprites are drawn from back to front, and then from low to high. On a tie, a sprite is in front of the map's own
 * tiles and objects, and a newer sprite is in front of an older one, in whatever order they are listed.
 *
 * The tileset need not be the map's. A sprite reads an image's pixels once, so to change them use a new canvas, or a
 * tileset's `setImage`.
 *
 * On a GPU, everything that is sorted together takes one draw call for each eight textures, whatever its colours.
 * Images of up to 1,024 pixels a side share textures.
 *
 * @example
 * const hero = new Sprite({ tileset, tile: 0, x: 80, y: 64 });
 * hero.play({ tiles: [0, 1, 2, 3], fps: 8 });
 * renderer.draw(map, camera, { sprites: [hero] });
 */
export class Sprite {
  /** The ground point on which it stands. */
  x = 0;
  /** The ground point on which it stands. */
  y = 0;
  /** Its height above the ground. */
  z = 0;
  /**
   * How large it is beside the map's own art.
   * The map's own `scale` enlarges both.
   */
  scale = 1;
  /** Multiplies `scale` along its own width, before it is turned. */
  scaleX = 1;
  /** Multiplies `scale` along its own height, before it is turned. */
  scaleY = 1;
  /**
   * How far its picture is turned about its anchor, in radians clockwise.
   * A sprite is flipped, then scaled, then turned. It is still sorted by the point on which it stands.
   */
  rotation = 0;
  /** Whether it is mirrored left to right, about its anchor. */
  flipX = false;
  /** Whether it is mirrored top to bottom, within its own box. */
  flipY = false;
  /** From 0 to 1. */
  opacity = 1;
  /** A CSS hex colour by which its pixels are multiplied. */
  tint: string | undefined = undefined;
  /** How much of `flashColor` is mixed into it, from 0 (none) to 1 (a flat silhouette). */
  flash = 0;
  /** The CSS hex colour of `flash`. Default: white. */
  flashColor = "#ffffff";
  /**
   * How it combines with what is under it. `add` suits sparks and flames.
   *
   * `add` adds the sprite's colour times its opacity. On a GPU, `add` and `screen` sprites are batched even among
   * others, and a new batch starts only where sprites of different modes overlap. The other modes, apart from `normal`,
   * copy the backdrop for each group of sprites that don't overlap, so use them on a few.
   */
  blendMode: BlendMode = "normal";
  /** Whether it is drawn. */
  visible = true;
  /** Whether it keeps its own colours in the dark, as a flame does. Fog still hides it. */
  unlit = false;
  /** The layer, or its name, on top of which it is drawn. Default: the gap for actors, under the first overhead layer. */
  layer: Layer | string | undefined = undefined;

  #art!: Tileset | TileSource;
  #sheet: SpriteSheet | undefined;
  #tile = 0;
  /** The picture that is drawn, and the pixel of it that the anchor is on. */
  #source: TileSource | undefined;
  #pose: SpritePose | undefined;
  #originX = 0;
  #originY = 0;
  #anchorX = 0.5;
  #anchorY = 1;
  /** Whether each was assigned, and so no longer follows a sheet's pivots. */
  #ownAnchorX = false;
  #ownAnchorY = false;
  /** Its tile's picture, if that has no animation, and the tileset's revision when it was looked up. */
  #still: TileSource | undefined;
  #stillAt = -1;
  #playback: Playback | undefined;
  #drawnAt = -Infinity;
  readonly #style = {
    opacity: 1,
    coloring: undefined as Coloring | undefined,
    blendMode: "normal" as BlendMode,
    position: ACTOR_POSITION,
    actor: this,
  };
  /** What its style was last made from. */
  #tint = this.tint;
  #flash = this.flash;
  #flashColor = this.flashColor;
  #blendMode = this.blendMode;
  readonly #figure = new Figure(this.#style);

  constructor(options: SpriteOptions) {
    this.show(options);
    checkKeys("A sprite", options, OPTIONS);
    for (const field of FIELDS) if (options[field] !== undefined) Reflect.set(this, field, options[field]);
    this.#figure.order = nextActorOrder();
    this.check();
  }

  /**
   * The point of its picture that is at x and y: from 0 at the left to 1 at the right. Default: its frame's pivot, or 0.5.
   * The anchor is rounded to the nearest pixel.
   */
  get anchorX(): number {
    return this.#anchorX;
  }

  set anchorX(value: number) {
    this.#anchorX = checkFinite("A sprite's anchorX", value);
    this.#ownAnchorX = true;
    this.#source = undefined;
  }

  /** From 0 at the top to 1 at the bottom. Default: its frame's pivot, or 1, at the feet. */
  get anchorY(): number {
    return this.#anchorY;
  }

  set anchorY(value: number) {
    this.#anchorY = checkFinite("A sprite's anchorY", value);
    this.#ownAnchorY = true;
    this.#source = undefined;
  }

  /** Whether an animation from {@link play} was still running when it was last drawn. */
  get playing(): boolean {
    return this.#playback !== undefined && !hasEnded(this.#playback, this.#drawnAt);
  }

  /** Shows a picture, and stops any animation. A tile, rectangle or frame alone is taken from what it already shows. */
  show(
    picture:
      | SpritePicture
      | { readonly tile: TileRef }
      | { readonly rect: Readonly<Rect> }
      | { readonly frame: string },
  ): void {
    const given: Partial<{
      image: ImagePixels | MapImage;
      rect: Rect;
      sheet: SpriteSheet;
      frame: string;
      tileset: Tileset;
      tile: TileRef;
      map: TileMap;
      gid: number;
    }> = Object(picture);
    if (given.map) {
      const found = checkMap(given.map).resolve(given.gid!);
      if (!found) throw badArgument(`The map has no tile of gid ${quote(given.gid)} for a sprite to show.`);
      ({ horizontal: this.flipX, vertical: this.flipY } = flipsOf(given.gid!));
      return this.show({ tileset: found.tileset, tile: found.id });
    }
    const old = this.#art as Tileset | TileSource | undefined;
    const tileset = given.tileset ?? (given.tile === undefined ? undefined : old);
    const image = given.image ?? (given.rect && !(old instanceof Tileset) ? old?.image : undefined);
    const sheet = given.sheet ?? (given.frame === undefined ? undefined : this.#sheet);
    if (sheet instanceof SpriteSheet) {
      this.#take((this.#art = sheet.frame(given.frame)));
    } else if (given.sheet) {
      throw badArgument(
        `A sprite's sheet must come from loadSpriteSheet(), but this is ${quote(given.sheet)}.`,
      );
    } else if (image) {
      this.#take((this.#art = regionOf(image, given.rect)));
    } else if (tileset instanceof Tileset) {
      this.#tile = tileset.tileId(given.tile ?? 0);
      this.#art = tileset;
      this.#stillAt = -1;
    } else {
      throw badArgument(
        "A sprite shows { image }, { image, rect }, { sheet, frame }, { tileset, tile } or { map, gid }.",
      );
    }
    this.#sheet = sheet;
    this.#playback = undefined;
  }

  /**
   * Plays an animation, or one of its sheet's by name, from its next draw on. One that ends stays on its last frame.
   * Giving the same one again changes nothing, so this can be called in every frame. To start afresh, call `stop` first.
   */
  play(animation: SpriteAnimation | string, options: PlayOptions = NO_OPTIONS): void {
    const art = this.#art;
    const old = this.#playback;
    if (typeof animation === "string") {
      const named = this.#sheet?.animation(animation);
      if (!named)
        throw badArgument(`Only a sprite that shows a { sheet } can play ${quote(animation)} by name.`);
      if (!(old && isPlaying(old, animation, named, options)))
        this.#playback = toSheetPlayback(animation, named, options);
      return;
    }
    if (this.#sheet && !("rects" in Object(animation)))
      throw badArgument('This sprite shows a sheet, so play one of its animations by name: play("walk").');
    const next = toPlayback(animation, art instanceof Tileset ? art : art.image, options);
    if (!(old && playAlike(old, next))) this.#playback = next;
  }

  /** Stops its animation, and goes back to the picture that it was given. */
  stop(): void {
    this.#playback = undefined;
  }

  /** @internal */
  check(): void {
    const { x, y, z, scale, scaleX, scaleY, rotation, opacity, flash, tint, flashColor, blendMode } = this;
    if (!Number.isFinite(x + y + z + scale + scaleX + scaleY + rotation + opacity + flash))
      for (const field of NUMBERS) checkFinite(`A sprite's ${field}`, this[field]);
    const colored = tint === this.#tint && flash === this.#flash && flashColor === this.#flashColor;
    if (!colored || blendMode !== this.#blendMode) this.#restyle();
  }

  #restyle(): void {
    checkChoice("a blend mode", this.blendMode, BLEND_MODES);
    this.#style.coloring = coloringOf(this);
    this.#style.blendMode = this.#blendMode = this.blendMode;
    this.#tint = this.tint;
    this.#flash = this.flash;
    this.#flashColor = this.flashColor;
  }

  /** @internal */
  figureIn(state: DrawState): Figure | undefined {
    this.#drawnAt = state.time;
    const source = this.#sourceAt(state);
    if (!this.visible || !(this.opacity > 0) || !source?.image.pixels) return undefined;
    if (this.#source !== source) this.#take(source);
    if (this.blendMode !== "normal") state.regroup = groupByBlendMode;
    const figure = this.#figure;
    const { place } = figure;
    const { height, left, top, right, bottom } = this.#pose!;
    const across = this.scale * (this.flipX ? -this.scaleX : this.scaleX);
    const down = this.scale * (this.flipY ? -this.scaleY : this.scaleY);
    if (across * down === 0 || source.width === 0 || source.height === 0) return undefined;
    const nudge = state.smoothing ? 0 : NUDGE;
    const footY = standAt(figure, state, this.x, this.y, this.z);
    const x = this.#originX * across;
    const y = (this.flipY ? height - this.#originY : this.#originY) * down;
    figure.opacity = Math.min(1, this.opacity);
    place.a = across;
    place.b = place.c = 0;
    place.d = down;
    const e = (place.e = figure.footX - x - nudge);
    const f = (place.f = footY - y - nudge);
    if (this.rotation !== 0) return this.#turn(state);
    figure.left = e + across * (across < 0 ? right : left);
    figure.right = e + across * (across < 0 ? left : right);
    figure.top = f + down * (down < 0 ? bottom : top);
    figure.bottom = f + down * (down < 0 ? top : bottom);
    return figure;
  }

  /** Turns its figure, once that is placed upright, about its foot. It is given no numbers, since that would make garbage. */
  #turn({ view, smoothing }: DrawState): Figure {
    const figure = this.#figure;
    const { place } = figure;
    const { left, top, right, bottom } = this.#pose!;
    // One tangent gives both, and is quicker.
    const tan = Math.tan(this.rotation / 2);
    let sin = (2 * tan) / (1 + tan * tan);
    let cos = 1 - tan * sin;
    // A quarter turn must be exact, to keep to whole pixels.
    if (Math.abs(cos * sin) < DUST) {
      cos = Math.round(cos);
      sin = Math.round(sin);
    }
    const nudge = smoothing ? 0 : NUDGE;
    const pivotX = figure.footX - nudge;
    const pivotY = figure.footY - view.lift * figure.z - nudge;
    const { a: across, d: down } = place;
    const x = place.e - pivotX;
    const y = place.f - pivotY;
    const a = (place.a = cos * across);
    const b = (place.b = sin * across);
    const c = (place.c = -sin * down);
    const d = (place.d = cos * down);
    const e = (place.e = pivotX + cos * x - sin * y);
    const f = (place.f = pivotY + sin * x + cos * y);
    const centerX = e + (a * (left + right) + c * (top + bottom)) / 2;
    const centerY = f + (b * (left + right) + d * (top + bottom)) / 2;
    const reachX = (Math.abs(a) * (right - left) + Math.abs(c) * (bottom - top)) / 2;
    const reachY = (Math.abs(b) * (right - left) + Math.abs(d) * (bottom - top)) / 2;
    figure.left = centerX - reachX;
    figure.right = centerX + reachX;
    figure.top = centerY - reachY;
    figure.bottom = centerY + reachY;
    return figure;
  }

  /** Makes a picture the one that is drawn. */
  #take(source: TileSource): void {
    const pose = (this.#figure.pose = this.#pose = poseOf(source));
    if (!this.#ownAnchorX) this.#anchorX = pose.anchorX;
    if (!this.#ownAnchorY) this.#anchorY = pose.anchorY;
    // The anchor is on a whole pixel of the art, so that art and map share one grid.
    this.#originX = Math.round(this.#anchorX * pose.width);
    this.#originY = Math.round(this.#anchorY * pose.height);
    this.#source = source;
  }

  #sourceAt(state: DrawState): TileSource | undefined {
    const art = this.#art;
    const playback = this.#playback;
    if (!(art instanceof Tileset)) return playback ? playback.regions![playbackAt(playback, state)] : art;
    if (playback) return tileImage(art, playbackAt(playback, state));
    if (this.#stillAt === art.revision) return this.#still;
    const frames = art.tiles.get(this.#tile)?.animation;
    if (frames) return tileImage(art, frames[frameIndexAt(frames, state.time)]!.tile);
    this.#stillAt = art.revision;
    return (this.#still = tileImage(art, this.#tile));
  }
}
