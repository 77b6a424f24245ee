// oxlint-disable typescript/no-unsafe-declaration-merging
import * as Phaser from "phaser";
import type { Layer } from "../core/layer.ts";
import type { TileMap } from "../core/tile-map.ts";
import { type Affine, identity, invert, transformPoint, translate } from "../grid/affine.ts";
import { viewOf } from "../grid/map-view.ts";
import { placeInView } from "../render/camera.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import type { Drawing } from "./drawing.ts";
import type { Turn } from "./host.ts";

/** Phaser 3's effects. Phaser 4 gives every game object its filters. */
// oxlint-disable-next-line typescript/no-generated-empty-object-type
type Effects = Pick<
  Phaser.GameObjects.Image,
  Extract<keyof Phaser.GameObjects.Image, "postFX" | `${string}PostPipeline${string}`>
>;

/** @internal */
export const UNTINTED = 0xffffff;

/** What Phaser's own components give a map. */
export interface MapComponents
  extends
    Phaser.GameObjects.Components.AlphaSingle,
    Phaser.GameObjects.Components.BlendMode,
    Phaser.GameObjects.Components.Depth,
    Phaser.GameObjects.Components.Mask,
    Phaser.GameObjects.Components.ScrollFactor,
    Phaser.GameObjects.Components.Transform,
    Phaser.GameObjects.Components.Visible,
    Effects {}
export class MapComponents extends Phaser.GameObjects.GameObject {}

const components = Reflect.get(Phaser.GameObjects, "Components") as Record<string, object | undefined>;
(Reflect.get(Phaser, "Class") as { mixin(to: object, mixins: object[]): void }).mixin(
  MapComponents,
  [
    "AlphaSingle",
    "BlendMode",
    "Depth",
    "Mask",
    "PostPipeline",
    "ScrollFactor",
    "Transform",
    "Visible",
  ].flatMap((name) => components[name] ?? []),
);

/**
 * A game object that shows some of a map's layers. Its position and scale are the map's own, so collision and the map's other
 * objects follow them. A world stays where its file puts it, and only its picture moves.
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
  /** What holds its position and scale: the map, or for a world a stand-in. */
  readonly #place: { x: number; y: number; scale: number };
  /** The part of its scale that a map can't have. */
  readonly #stretch = { x: 1, y: 1 };
  readonly #turn = {} as Turn;

  /** @internal */
  constructor(scene: Phaser.Scene, type: string, map: Shown) {
    super(scene, type);
    this.map = map;
    this.#place = isWorld(map) ? { x: 0, y: 0, scale: 1 } : map;
    (this as { initPostPipeline?(): void }).initPostPipeline?.();
    // Phaser 4 would otherwise filter a picture as large as the whole map.
    Object.assign(this, { filtersFocusContext: true });
  }

  /** Where the map's origin is in the scene. */
  override get x(): number {
    const { a, c } = this.#axes;
    return a * this.#place.x + c * this.#place.y;
  }

  override set x(x: number) {
    if (x !== this.x) Object.assign(this.#place, transformPoint(invert(this.#axes), x, this.y));
  }

  /** Where the map's origin is in the scene. */
  override get y(): number {
    const { b, d } = this.#axes;
    return b * this.#place.x + d * this.#place.y;
  }

  override set y(y: number) {
    if (y !== this.y) Object.assign(this.#place, transformPoint(invert(this.#axes), this.x, y));
  }

  /** The map's `scale`. */
  override get scaleX(): number {
    return this.#place.scale * this.#stretch.x;
  }

  override set scaleX(scale: number) {
    const { scaleY } = this;
    if (scale > 0) this.#place.scale = scale;
    this.#stretch.x = scale / this.#place.scale;
    this.scaleY = scaleY;
  }

  /** Where this differs from `scaleX`, only the picture is stretched. */
  override get scaleY(): number {
    return this.#place.scale * this.#stretch.y;
  }

  override set scaleY(scale: number) {
    this.#stretch.y = scale / this.#place.scale;
  }

  /** Both scales at once. */
  override get scale(): number {
    return (this.scaleX + this.scaleY) / 2;
  }

  override set scale(scale: number) {
    this.scaleX = scale;
    this.scaleY = scale;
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
    const { scale } = this.#place;
    // The view's origin, from the object's own and before its scale.
    out.a = out.d = 1;
    out.b = out.c = out.e = out.f = 0;
    const { e, f } = placeInView(ground, viewOf(ground), out);
    const moves = this.#place === ground;
    out.a = Math.cos(rotation) * scaleX;
    out.b = Math.sin(rotation) * scaleX;
    out.c = -Math.sin(rotation) * scaleY;
    out.d = Math.cos(rotation) * scaleY;
    out.e = x;
    out.f = y;
    return translate(out, moves ? (e - x) / scale : e, moves ? (f - y) / scale : f, out);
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
    return isWorld(this.map) ? UNIT : viewOf(this.map).axes;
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
