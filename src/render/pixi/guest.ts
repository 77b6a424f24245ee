import { Bounds, Container, Matrix } from "pixi.js";
import { checkFinite } from "../../core/errors.ts";
import type { Layer } from "../../core/layer.ts";
import { type Actor, ACTOR_POSITION, Figure, nextActorOrder, standAt } from "../depth/figure.ts";
import type { DrawState } from "../draw-state.ts";
import { toPixel } from "../pixel-snap.ts";
import type { ShadedGuest } from "../shade.ts";

const STYLE = { opacity: 1, coloring: undefined, blendMode: "normal", position: ACTOR_POSITION } as const;
const bounds = new Bounds();
const matrix = new Matrix();

/** One of the user's own Pixi objects, standing among a map's layers. Its position is a point of the ground. */
export class Guest implements Actor, ShadedGuest {
  readonly object: Container;
  z = 0;
  layer: Layer | string | undefined;
  /** Its parent, whose transform takes the object's position to where that shows. */
  readonly holder = new Container({ label: "Actor" });
  unlit = false;
  shade = 0xffffff;
  readonly #figure = new Figure({ ...STYLE, actor: this });

  constructor(object: Container) {
    this.object = this.holder.addChild(object);
    this.#figure.guest = this;
    this.#figure.order = nextActorOrder();
  }

  get x(): number {
    return this.object.x;
  }

  get y(): number {
    return this.object.y;
  }

  check(): void {
    checkFinite("An actor's x", this.object.x);
    checkFinite("An actor's y", this.object.y);
    checkFinite("An actor's z", this.z);
  }

  figureIn(state: DrawState): Figure | undefined {
    const { object } = this;
    if (!object.visible) return undefined;
    this.shade = 0xffffff;
    const figure = this.#figure;
    const { place } = figure;
    place.f = standAt(figure, state, object.x, object.y, this.z) - object.y;
    place.e = figure.footX - object.x;
    object.updateLocalTransform();
    bounds.copyFrom(object.getLocalBounds()).applyMatrix(object.localTransform);
    // What has no size of its own, such as a particle container, may draw anywhere.
    const sized = bounds.isPositive;
    figure.left = sized ? bounds.minX + place.e : -Infinity;
    figure.top = sized ? bounds.minY + place.f : -Infinity;
    figure.right = sized ? bounds.maxX + place.e : Infinity;
    figure.bottom = sized ? bounds.maxY + place.f : Infinity;
    return figure;
  }

  /** Moves the holder to where the figure is in a state that is aimed at the view. */
  place({ toCanvas: { a, b, c, d, e, f }, smoothing, pixelRatio }: DrawState): Container {
    const { x, y } = this.object;
    const { place } = this.#figure;
    const footX = a * (place.e + x) + c * (place.f + y) + e;
    const footY = b * (place.e + x) + d * (place.f + y) + f;
    // Halves go down, against the camera's rounding, as a sprite's do.
    const left = (smoothing ? footX : -toPixel(-footX)) - a * x - c * y;
    const top = (smoothing ? footY : -toPixel(-footY)) - b * x - d * y;
    this.holder.setFromMatrix(matrix.set(a, b, c, d, left, top).scale(1 / pixelRatio, 1 / pixelRatio));
    this.holder.tint = this.shade;
    return this.holder;
  }
}
