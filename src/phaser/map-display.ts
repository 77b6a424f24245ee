import type * as Phaser from "phaser";
import { badArgument } from "../core/errors.ts";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, transformPoint, translate } from "../grid/affine.ts";
import { viewOf } from "../grid/map-view.ts";
import { placeInView } from "../render/camera.ts";
import { groundOf } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { MapComponents } from "./components.ts";
import type { Drawing } from "./drawing.ts";
import type { Turn } from "./host.ts";

const UNTINTED = 0xffffff;

/** What holds a game object's position and scale. */
export type Place = Pick<TileMap, "x" | "y" | "scale">;

/**
 * A game object that shows some of a map's layers. Its position and scale are the map's own, so collision follows them.
 * Of a world, or a map that another `PhaserMap` shows already, they move only the picture.
 */
export class MapDisplay<Shown extends TileMap | World = TileMap> extends MapComponents {
  /** The map or the world that it shows. An edit shows in the next frame. */
  readonly map: Shown;
  /** A colour such as `0xff8080`, by which each of its layers is multiplied. */
  tint = UNTINTED;
  /** @internal */
  drawing!: Drawing;
  /** @internal The layer that it draws, or undefined for all that no other object does. */
  part: Layer | string | undefined;
  /** @internal The map, or a stand-in. */
  readonly place: Place;
  /** The part of its scale that a map can't have. */
  readonly #stretch = { x: 1, y: 1 };
  readonly #turn = {} as Turn;

  /** @internal */
  constructor(scene: Phaser.Scene, type: string, map: Shown, place: Place) {
    super(scene, type);
    this.map = map;
    this.place = place;
    (this as { initPostPipeline?(): void }).initPostPipeline?.();
    // Phaser 4 would otherwise filter a picture as large as the whole map.
    Object.assign(this, { filtersFocusContext: true });
  }

  /** Where the map's origin is in the scene. */
  override get x(): number {
    const { a, c } = this.#axes;
    return a * this.place.x + c * this.place.y;
  }

  override set x(x: number) {
    if (x !== this.x) Object.assign(this.place, transformPoint(invert(this.#axes), x, this.y));
  }

  /** Where the map's origin is in the scene. */
  override get y(): number {
    const { b, d } = this.#axes;
    return b * this.place.x + d * this.place.y;
  }

  override set y(y: number) {
    if (y !== this.y) Object.assign(this.place, transformPoint(invert(this.#axes), this.x, y));
  }

  /** The map's `scale`. */
  override get scaleX(): number {
    return this.place.scale * this.#stretch.x;
  }

  override set scaleX(scale: number) {
    const { scaleY } = this;
    if (scale > 0) this.place.scale = scale;
    this.#stretch.x = scale / this.place.scale;
    this.scaleY = scaleY;
  }

  /** Where this differs from `scaleX`, only the picture is stretched. */
  override get scaleY(): number {
    return this.place.scale * this.#stretch.y;
  }

  override set scaleY(scale: number) {
    this.#stretch.y = scale / this.place.scale;
  }

  /** Both scales at once. */
  override get scale(): number {
    return (this.scaleX + this.scaleY) / 2;
  }

  override set scale(scale: number) {
    this.scaleX = scale;
    this.scaleY = scale;
  }

  /** @internal Arcade asks this of whatever it is to collide, and would do nothing with a map. */
  get isTilemap(): never {
    throw badArgument(
      "Arcade can't collide or overlap with a Tilewright map itself. Use level.addCollider(objects).",
    );
  }

  /** Multiplies each of its layers by a colour such as `0xff8080`. */
  setTint(color: number = UNTINTED): this {
    this.tint = color;
    return this;
  }

  /** Takes its tint away. */
  clearTint(): this {
    return this.setTint();
  }

  /** @internal Writes into `out` the transform from the map's view to the scene, or to its container if it has one. */
  placeView(out: Affine): Affine {
    const ground = groundOf(this.map);
    const { x, y, scaleX, scaleY, rotation } = this;
    const { scale } = this.place;
    // The view's origin, from the object's own and before its scale.
    out.a = out.d = 1;
    out.b = out.c = out.e = out.f = 0;
    const { e, f } = placeInView(ground, viewOf(ground), out);
    const moves = this.place === ground;
    out.a = Math.cos(rotation) * scaleX;
    out.b = Math.sin(rotation) * scaleX;
    out.c = -Math.sin(rotation) * scaleY;
    out.d = Math.cos(rotation) * scaleY;
    out.e = x;
    out.f = y;
    if (moves) return translate(out, (e - x) / scale, (f - y) / scale, out);
    translate(out, e, f, out);
    out.a *= ground.scale;
    out.b *= ground.scale;
    out.c *= ground.scale;
    out.d *= ground.scale;
    return out;
  }

  /** @internal Phaser 4 passes a drawing context where Phaser 3 passes the camera. */
  renderWebGL(
    renderer: { pipelines?: { preBatch(object: object): void; postBatch(object: object): void } },
    object: this,
    where: Turn["camera"] | Phaser.Renderer.WebGL.DrawingContext,
    parentMatrix: Turn["parentMatrix"] | null,
  ): void {
    // Phaser 4 calls this with no `this`.
    const context = "camera" in where ? where : undefined;
    renderer.pipelines?.preBatch(object);
    object.#draw(context?.camera ?? (where as Turn["camera"]), parentMatrix, context);
    renderer.pipelines?.postBatch(object);
  }

  /** @internal */
  renderCanvas(
    _renderer: unknown,
    _object: this,
    camera: Turn["camera"],
    parentMatrix: Turn["parentMatrix"] | null,
  ): void {
    this.#draw(camera, parentMatrix, undefined);
  }

  get #axes(): Readonly<Affine> {
    const ground = groundOf(this.map);
    return this.place === ground ? viewOf(ground).axes : UNIT;
  }

  #draw(camera: Turn["camera"], parentMatrix: Turn["parentMatrix"] | null, context: Turn["context"]): void {
    const turn = this.#turn;
    turn.camera = camera;
    turn.parentMatrix = parentMatrix ?? undefined;
    turn.context = context;
    camera.addToRenderList(this);
    this.drawing.draw(this, turn);
  }
}

const UNIT = identity();
