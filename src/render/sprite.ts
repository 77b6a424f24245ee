import { frameIndexAt, type TileRef } from "../core/animation.ts";
import { badArgument, checkFinite, checkKeys, quote } from "../core/errors.ts";
import type { Rect } from "../core/geometry.ts";
import { flipsOf } from "../core/gid.ts";
import type { ImagePixels, MapImage } from "../core/image.ts";
import type { Layer } from "../core/layer.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import { Tileset, type TileSource } from "../core/tileset.ts";
import { type Coloring, coloringOf } from "./coloring.ts";
import { ACTOR_POSITION, Figure, nextActorOrder, standAt } from "./depth/figure.ts";
import type { DrawState } from "./draw-state.ts";
import { tileImage } from "./image-source.ts";
import {
  hasEnded,
  playAlike,
  type Playback,
  playbackAt,
  poseOf,
  regionOf,
  type SpriteAnimation,
  toPlayback,
} from "./sprite-frames.ts";

/** What a sprite shows: an image or a rectangle of one, or a tile, which plays its tileset's animation. A gid sets its flips too. */
export type SpritePicture =
  | { readonly image: ImagePixels | MapImage; readonly rect?: Readonly<Rect> | undefined }
  | { readonly tileset: Tileset; readonly tile?: TileRef | undefined }
  | { readonly map: TileMap; readonly gid: number };

const NUMBERS = ["x", "y", "z", "anchorX", "anchorY", "scale", "opacity", "flash"] as const;
const FIELDS = [...NUMBERS, "flipX", "flipY", "tint", "flashColor", "visible", "unlit", "layer"] as const;
const OPTIONS = ["image", "rect", "tileset", "tile", "map", "gid", ...FIELDS];

/** How to make a {@link Sprite}. */
export type SpriteOptions = SpritePicture & Partial<Pick<Sprite, (typeof FIELDS)[number]>>;

/** The camera rounds halves one way, so a sprite that it follows must round them the other, or it would shake. */
const NUDGE = 1 / 4096;

/**
 * A light picture that stands among a map's layers. Give it to a renderer in `sprites`, and assign to its fields to move it.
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
  /** The point of its picture that is at x and y: from 0 at the left to 1 at the right. Default: 0.5. */
  anchorX = 0.5;
  /** From 0 at the top to 1 at the bottom. Default: 1, at the feet. */
  anchorY = 1;
  /** How large it is beside the map's own art. */
  scale = 1;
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
  /** Whether it is drawn. */
  visible = true;
  /** Whether it keeps its own colours in the dark, as a flame does. Fog still hides it. */
  unlit = false;
  /** The layer, or its name, on top of which it is drawn. Default: the gap for actors, under the first overhead layer. */
  layer: Layer | string | undefined = undefined;

  #art!: Tileset | TileSource;
  #tile = 0;
  /** Its tile's picture, if that has no animation, and the tileset's revision when it was looked up. */
  #still: TileSource | undefined;
  #stillAt = -1;
  #playback: Playback | undefined;
  #drawnAt = -Infinity;
  readonly #style = {
    opacity: 1,
    coloring: undefined as Coloring | undefined,
    blendMode: "normal" as const,
    position: ACTOR_POSITION,
    actor: this,
  };
  readonly #colored = { tint: this.tint, flash: 0, flashColor: this.flashColor };
  readonly #figure = new Figure(this.#style);

  constructor(options: SpriteOptions) {
    this.show(options);
    checkKeys("A sprite", options, OPTIONS);
    for (const field of FIELDS) if (options[field] !== undefined) Reflect.set(this, field, options[field]);
    this.#figure.order = nextActorOrder();
    this.check();
  }

  /** Whether an animation from {@link play} was still running when it was last drawn. */
  get playing(): boolean {
    return this.#playback !== undefined && !hasEnded(this.#playback, this.#drawnAt);
  }

  /** Shows a picture, and stops any animation. A tile or a rectangle alone is taken from what it already shows. */
  show(picture: SpritePicture | { readonly tile: TileRef } | { readonly rect: Readonly<Rect> }): void {
    const given: Partial<{
      image: ImagePixels | MapImage;
      rect: Rect;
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
    if (image) {
      this.#art = regionOf(image, given.rect);
    } else if (tileset instanceof Tileset) {
      this.#tile = tileset.tileId(given.tile ?? 0);
      this.#art = tileset;
      this.#stillAt = -1;
    } else {
      throw badArgument("A sprite shows { image }, { image, rect }, { tileset, tile } or { map, gid }.");
    }
    this.#playback = undefined;
  }

  /**
   * Plays an animation from its next draw on; one that does not `loop` stays on its last frame. Giving the same
   * one again changes nothing, so this can be called in every frame. To start afresh, call `stop` first.
   */
  play(animation: SpriteAnimation, { loop = true }: { loop?: boolean | undefined } = {}): void {
    const art = this.#art;
    const next = toPlayback(animation, art instanceof Tileset ? art : art.image, loop);
    if (!(this.#playback && playAlike(this.#playback, next))) this.#playback = next;
  }

  /** Stops its animation, and goes back to the picture that it was given. */
  stop(): void {
    this.#playback = undefined;
  }

  /** @internal */
  check(): void {
    const { x, y, z, anchorX, anchorY, scale, opacity, flash, tint, flashColor } = this;
    if (!Number.isFinite(x + y + z + anchorX + anchorY + scale + opacity + flash))
      for (const field of NUMBERS) checkFinite(`A sprite's ${field}`, this[field]);
    const colored = this.#colored;
    if (tint === colored.tint && flash === colored.flash && flashColor === colored.flashColor) return;
    this.#style.coloring = coloringOf(this);
    Object.assign(colored, { tint, flash, flashColor });
  }

  /** @internal */
  figureIn(state: DrawState): Figure | undefined {
    const source = this.#sourceAt((this.#drawnAt = state.time));
    if (!this.visible || !(this.opacity > 0) || this.scale === 0 || !source?.image.pixels) return undefined;
    const figure = this.#figure;
    const { place } = figure;
    const { width, height } = source;
    const { scale, flipX, flipY } = this;
    const footY = standAt(figure, state, this.x, this.y, this.z);
    const nudge = state.smoothing ? 0 : NUDGE;
    // The anchor is on a whole pixel of the art, so that art and map share one grid.
    place.a = flipX ? -scale : scale;
    place.d = flipY ? -scale : scale;
    place.e = figure.footX - Math.round(this.anchorX * width) * place.a - nudge;
    place.f = footY - (Math.round(this.anchorY * height) - (flipY ? height : 0)) * scale - nudge;
    figure.left = place.e + Math.min(0, place.a * width);
    figure.top = place.f + Math.min(0, place.d * height);
    figure.right = figure.left + Math.abs(scale * width);
    figure.bottom = figure.top + Math.abs(scale * height);
    figure.opacity = Math.min(1, this.opacity);
    if (figure.pose?.source !== source) figure.pose = poseOf(source);
    return figure;
  }

  #sourceAt(time: number): TileSource | undefined {
    const art = this.#art;
    const playback = this.#playback;
    if (!(art instanceof Tileset)) return playback ? playback.regions![playbackAt(playback, time)] : art;
    if (playback) return tileImage(art, playbackAt(playback, time));
    if (this.#stillAt === art.revision) return this.#still;
    const frames = art.tiles.get(this.#tile)?.animation;
    if (frames) return tileImage(art, frames[frameIndexAt(frames, time)]!.tile);
    this.#stillAt = art.revision;
    return (this.#still = tileImage(art, this.#tile));
  }
}
