import { checkCollision, type Collision } from "../collision/collision.ts";
import { type Box, overlap } from "../collision/convex.ts";
import { parseColor } from "../core/color.ts";
import { badArgument, checkKeys, quote, type TilewrightError, warnInConsole } from "../core/errors.ts";
import { type Cell, isCell, type Point } from "../core/geometry.ts";
import { latestRevision } from "../core/revision.ts";
import { identity, invert, multiply, transformedBox, translate } from "../grid/affine.ts";
import { cellToGround } from "../grid/ground.ts";
import { emptyRect } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import type { Painter } from "../render/painter.ts";
import type { DrawLighting } from "../render/shade.ts";
import { Beam, unitOf } from "./beam.ts";
import { Fog } from "./fog.ts";
import { groundBoxOf } from "./ground-box.ts";
import { Light } from "./light.ts";
import { LightPicture, type PictureKind, type Scenery } from "./light-picture.ts";
import { LitPainter } from "./lit-painter.ts";
import { MapLights } from "./map-lights.ts";
import { itemsOf } from "./own-list.ts";
import { Shadows } from "./shadows.ts";

const FIELDS = ["ambient", "lights", "mapLights", "fog", "remembered", "crisp", "enabled"] as const;

/** How to make a {@link Lighting}. */
export type LightingOptions = { [K in (typeof FIELDS)[number]]?: Lighting[K] | undefined } & {
  /** Hears of a light in the map whose properties can't be read. Default: `console.warn`. */
  onWarning?: ((warning: TilewrightError) => void) | undefined;
};

/** Enough for a split screen of four and a minimap. */
const MOST_PICTURES = 6;
/** A texel of light is at least this many CSS pixels across, and there are at most so many along a cell. */
const [TEXEL_PIXELS, MOST_PER_CELL] = [4, 8];
/** An odd number, so that one texel is at the centre of its cell. */
const CRISP_PER_CELL = 3;
const MOST_TEXELS = 2 ** 21;
const REMEMBERED = "#4c5470";

/**
 * The light and fog of a map or a world. Give it to a renderer as `lighting`. It follows edits, and changes nothing in the map.
 *
 * Each field that is an option can change in any frame. For a world, make it from the world's collision. `drawMap` and
 * `renderPng` take it too.
 *
 * A map that is drawn over others lights only what it paints, sprites included, and what lies under its own cells. The
 * background beyond its edge is left as it was. That holds for:
 * - a whole map that is drawn with `clear: false`;
 * - in Pixi, a container that comes after another map's, in the same parent;
 * - in Phaser, each map but the first in a frame, and one with a scroll factor of 0, such as a minimap.
 *
 * Something unlit is still hidden by fog, and by what stands in front of it. In front of something unlit, and in a map
 * that is drawn over others, whatever has a blend mode is not darkened. There, a Pixi or Phaser actor is tinted with
 * one colour, which Phaser's `Graphics` can't take on WebGL.
 *
 * Light is one small picture of the ground, with up to eight pixels along a cell. It is worked out on the CPU and
 * multiplied over the frame, which is all that a frame with no changes costs. Also:
 * - A sprite takes the light of the ground behind each of its pixels, so the head of a tall one may be in shadow.
 * - In an isometric view, raised floors show their own light. A wall is as tall as the collision's `blockHeight`.
 * - On Canvas2D, a pixel that is still translucent once all is drawn comes out darker. Draw on a `background`.
 * - Where a cell is under a quarter of a pixel, tiles give no light.
 *
 * @example
 * const lighting = new Lighting(collision, { ambient: daylight(22), lights: [torch] });
 * renderer.draw(map, camera, { lighting, sprites });
 */
export class Lighting implements DrawLighting {
  /** What says which tiles and objects are opaque. */
  readonly collision: Collision;
  /** The CSS hex colour of the light that is everywhere. Default: white, in which no light shows. */
  ambient = "#ffffff";
  /** Your own array or set of lights. */
  lights: Light[] | Set<Light> = [];
  /**
   * Whether objects of class `Light`, and tiles with a `light` property, shine too.
   *
   * A tile shines both in a tile layer and as an object. A `Light` object's rotation adds to its `direction`, and an
   * ellipse with no `radius` reaches as far as it is drawn. A light whose properties can't be read is left out, with a
   * warning to `onWarning`.
   */
  mapLights = true;
  /**
   * The fog of war, if there is one.
   * Its edges are soft, and reveal nothing unseen. Beyond a map's edge, the fog is that of the nearest cell.
   */
  fog: Fog | undefined = undefined;
  /**
   * The CSS hex colour in which cells show that have been seen, and are out of sight. Default: `#4c5470`, but no brighter than the ambient.
   * No light shines in those cells. Set this to keep them readable in the dark.
   */
  remembered: string | undefined = undefined;
  /** Whether each cell has one colour, with hard edges. */
  crisp = false;
  /** Whether it has any effect on a draw. */
  enabled = true;
  /** @internal The latest used is first. */
  readonly pictures: LightPicture[] = [];
  readonly #unit: Point;
  readonly #ofMap: MapLights;
  readonly #painters = new WeakMap<DrawState, LitPainter>();
  readonly #scenery = {} as Scenery;
  #parsed: Pick<Lighting, "ambient" | "remembered"> | undefined;
  readonly #spare: Light[] = [];
  readonly #kind = {} as PictureKind;
  readonly #toCanvas = identity();
  readonly #matrix = identity();
  readonly #rect = emptyRect();
  readonly #box = { left: 0.5, top: 0.5, right: 0.5, bottom: 0.5 };
  #ground: { revision: number; box: Box } | undefined;
  #shadows: Shadows | undefined;

  constructor(collision: Collision, options: LightingOptions = {}) {
    this.collision = checkCollision(collision);
    checkKeys("A lighting", options, [...FIELDS, "onWarning"]);
    for (const field of FIELDS) if (options[field] !== undefined) Reflect.set(this, field, options[field]);
    this.#unit = unitOf(collision.solids);
    this.#ofMap = new MapLights(collision.solids, this.#unit, options.onWarning ?? warnInConsole);
    this.#check();
  }

  /**
   * How bright the centre of a cell is, from 0 to 1: the strongest of its red, green and blue.
   * It needs no draw, and fog plays no part.
   */
  brightnessAt(col: number, row: number): number;
  /** The same, for a cell given as `{ col, row }`. */
  brightnessAt(cell: Cell): number;
  brightnessAt(col: number | Cell, row = NaN): number {
    if (isCell(col)) return this.brightnessAt(col.col, col.row);
    const { ambient, lights, mapLights } = this.#check();
    const { solids, map } = this.collision;
    const { place } = solids;
    const unit = this.#unit;
    const at = cellToGround(map, col, row);
    const [left, top] = [(at.x - place.x) / place.scale, (at.y - place.y) / place.scale];
    const shadows = (this.#shadows ??= new Shadows(solids, unit));
    const beam = new Beam();
    const sum = [0, 0, 0];
    for (const light of [
      ...lights,
      ...(mapLights?.near({ left, top, right: left, bottom: top }, true) ?? []),
    ]) {
      beam.follow(light, solids, unit);
      const strength = light.visible ? beam.strengthAt(left / unit.x - beam.x, top / unit.y - beam.y) : 0;
      if (strength === 0 || !shadows.reaches(beam, left / unit.x, top / unit.y)) continue;
      for (const channel of [0, 1, 2])
        sum[channel]! += strength * light.intensity * light.rgba[channel]! * light.rgba[3];
    }
    const most = Math.max(1, ...sum);
    return Math.max(
      ...sum.map((value, channel) => ambient[channel]! + (value / most) * (1 - ambient[channel]!)),
    );
  }

  /** @internal */
  over(state: DrawState, painter: Painter): Painter {
    if (!this.enabled) return painter;
    if (state.scene.map !== this.collision.map)
      throw badArgument(
        "This lighting is of another map. Make it from the collision of the map or world that is drawn.",
      );
    const scenery = this.#check();
    scenery.fog?.update();
    const picture = this.#pictureFor(state);
    picture.update(scenery);
    if (picture.isWhite) return painter;
    let lit = this.#painters.get(state);
    if (!lit) this.#painters.set(state, (lit = new LitPainter()));
    return lit.open(painter, state, picture, this.#confines(state));
  }

  /** The map's ground, if the light must keep to that and the view shows more. A map that is drawn in parts is lit by its last. */
  #confines({ sharesCanvas, request }: DrawState): Box | undefined {
    const { clear, from, part, layers } = request.options;
    if (!(sharesCanvas ?? (clear === false && !from && part !== "above-actors" && !layers))) return undefined;
    if (this.#ground?.revision !== latestRevision())
      this.#ground = { revision: latestRevision(), box: groundBoxOf(this.collision) };
    return holds(this.#ground.box, this.#box) ? undefined : this.#ground.box;
  }

  #check(): Scenery {
    const { fog, ambient, remembered } = this;
    const lights = itemsOf(this.lights, this.#spare, "A lighting's lights", "torch");
    const scenery = this.#scenery;
    for (let index = 0; index < lights.length; index++) {
      const light = lights[index];
      if (!(light instanceof Light))
        throw badArgument(`A lighting's lights holds ${quote(light)}, which is not a Light.`);
      light.check();
    }
    if (fog !== undefined && !(fog instanceof Fog && fog.collision.map === this.collision.map))
      throw badArgument("A lighting's fog must be a Fog of the same map.");
    if (!this.#parsed || ambient !== this.#parsed.ambient || remembered !== this.#parsed.remembered) {
      const [light, memory] = [parseColor(ambient), parseColor(remembered ?? REMEMBERED)];
      const dimmed = (channel: number): number => Math.min(light[channel]!, memory[channel]!);
      scenery.ambient = light;
      scenery.remembered = remembered === undefined ? [dimmed(0), dimmed(1), dimmed(2), 1] : memory;
      this.#parsed = { ambient, remembered };
    }
    scenery.lights = lights;
    scenery.fog = fog;
    scenery.mapLights = this.mapLights ? this.#ofMap : undefined;
    this.collision.solids.update();
    return scenery;
  }

  #pictureFor(state: DrawState): LightPicture {
    const { pictures } = this;
    const kind = this.#measure(state);
    const box = this.#box;
    let best = -1;
    for (let index = pictures.length - 1; index >= 0; index--) {
      const { kind: own, box: shown } = pictures[index]!;
      const alike = own.view === kind.view && own.crisp === kind.crisp && own.perCell === kind.perCell;
      if (!alike || own.shownPerCell !== kind.shownPerCell || !overlap(shown!, box)) continue;
      if (best < 0 || holds(shown!, box) || !holds(pictures[best]!.box!, box)) best = index;
    }
    const picture = best < 0 ? new LightPicture(this.collision.solids, this.#unit, kind) : pictures[best]!;
    if (best !== 0) {
      if (best > 0) pictures.splice(best, 1);
      if (pictures.unshift(picture) > MOST_PICTURES) pictures.pop();
    }
    if (!picture.box || !holds(picture.box, box)) picture.cover(box);
    translate(this.#toCanvas, 0, 0, picture.groundToCanvas);
    return picture;
  }

  /** Finds the ground that a draw shows, and how finely to light it. */
  #measure({ viewToCanvas, view, canvas, litArea, pixelRatio }: DrawState): PictureKind {
    const { x, y, width, height } = litArea ?? canvas;
    const unit = this.#unit;
    const { a, b, c, d } = multiply(viewToCanvas, view.fromGround, this.#toCanvas);
    const left = Math.max(0, x);
    const top = Math.max(0, y);
    const fromCanvas = translate(invert(this.#toCanvas, this.#matrix), left, top, this.#matrix);
    const across = Math.max(1, Math.min(canvas.width, x + width) - left);
    const shown = transformedBox(
      fromCanvas,
      across,
      Math.max(1, Math.min(canvas.height, y + height) - top),
      this.#rect,
    );
    const box = this.#box;
    box.right = (box.left = shown.x) + shown.width;
    box.bottom = (box.top = shown.y) + shown.height;

    const cellPixels = Math.sqrt(Math.abs(a * d - b * c) * unit.x * unit.y);
    const most = Math.sqrt((MOST_TEXELS * unit.x * unit.y) / (shown.width * shown.height));
    // On a minimap each cell still has a texel, for as long as it has a pixel.
    const wanted = Math.max(cellPixels / pixelRatio / TEXEL_PIXELS, Math.min(1, cellPixels));
    const perCell = powerOfTwo(Math.min(wanted, MOST_PER_CELL, most));
    const kind = this.#kind;
    kind.view = view;
    kind.crisp = this.crisp && perCell >= 1;
    kind.perCell = kind.crisp && most >= CRISP_PER_CELL ? CRISP_PER_CELL : perCell;
    // Only square cells that lie flat have the shape of a texel.
    const isPlain = !this.collision.solids.cells.staggered && view.lift === 0;
    kind.shownPerCell = !kind.crisp
      ? perCell
      : isPlain
        ? 1
        : powerOfTwo(Math.min(1.5 * Math.min(cellPixels, Math.max(unit.x, unit.y)), most));
    return kind;
  }
}

function powerOfTwo(most: number): number {
  return 2 ** Math.floor(Math.log2(most) + 1e-6);
}

function holds(outer: Box, inner: Box): boolean {
  return (
    outer.left <= inner.left &&
    outer.top <= inner.top &&
    outer.right >= inner.right &&
    outer.bottom >= inner.bottom
  );
}
