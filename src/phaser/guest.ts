import * as Phaser from "phaser";
import { checkFinite } from "../core/errors.ts";
import type { Point } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { Affine } from "../grid/affine.ts";
import {
  type Actor,
  ACTOR_POSITION,
  Figure,
  nextActorOrder,
  standAt,
  toDepth,
} from "../render/depth/figure.ts";
import type { DrawState } from "../render/draw-state.ts";
import type { ShadedGuest } from "../render/shade.ts";
import type { Host } from "./host.ts";
import { tintBy } from "./tint-by.ts";

/** A game object that has a position, such as a sprite, a container or a shape. */
export type PlacedObject = Phaser.GameObjects.GameObject & Point;

/** Where one of your own game objects stands among a map's layers. A camera can follow it. */
export interface PhaserActor {
  /** Where the object shows in the scene. That is its own `x`, unless the map is isometric. */
  readonly x: number;
  /** Where the object shows in the scene. That is its own `y`, unless the map is isometric. */
  readonly y: number;
  /** Its height above the ground. */
  z: number;
  /** The layer, or its name, on top of which it is drawn. Default: the gap for actors, under the first overhead layer. */
  layer: Layer | string | undefined;
  /** Pixels down from where it would stand, for sorting. Give a negative number if its picture goes on below its feet. */
  ysortOffset: number;
  /** Whether it keeps its own colours in the dark, as a flame does. */
  unlit: boolean;
}

/** How to add an actor. */
export type PhaserActorOptions = {
  [K in "z" | "layer" | "ysortOffset" | "unlit"]?: PhaserActor[K] | undefined;
};

/** What a guest needs of the map that it stands in. */
export interface Stage {
  /** In this draw: the camera, and the transform from the map's view to the scene. */
  readonly camera: Phaser.Cameras.Scene2D.Camera;
  readonly viewToScene: Readonly<Affine>;
  groundToScene(x: number, y: number, z: number): Point;
}

const STYLE = { opacity: 1, coloring: undefined, blendMode: "normal", position: ACTOR_POSITION } as const;
const WHITE = 0xffffff;
const bounds = new Phaser.Geom.Rectangle();

/** One of the user's game objects, standing among a map's layers. Its position is a point of the ground. */
export class Guest implements Actor, PhaserActor, ShadedGuest {
  readonly object: PlacedObject & Partial<Phaser.GameObjects.Image>;
  z = 0;
  layer: Layer | string | undefined;
  ysortOffset = 0;
  unlit = false;
  shade = WHITE;
  readonly #stage: Stage;
  readonly #figure = new Figure({ ...STYLE, actor: this });
  /** From its position to where it shows. */
  readonly #shift = { x: 0, y: 0 };
  #hitTest: Phaser.Types.Input.HitAreaCallback | undefined;

  constructor(object: PlacedObject, stage: Stage) {
    this.object = object as Guest["object"];
    this.#stage = stage;
    this.#figure.guest = this;
    this.#figure.order = nextActorOrder();
  }

  get x(): number {
    return this.#stage.groundToScene(this.object.x, this.object.y, this.z).x;
  }

  get y(): number {
    return this.#stage.groundToScene(this.object.x, this.object.y, this.z).y;
  }

  check(): void {
    checkFinite("An actor's x", this.object.x);
    checkFinite("An actor's y", this.object.y);
    checkFinite("An actor's z", this.z);
    checkFinite("An actor's ysortOffset", this.ysortOffset);
  }

  figureIn(state: DrawState): Figure | undefined {
    const { object } = this;
    const { camera, viewToScene } = this.#stage;
    if (!object.willRender(camera)) return undefined;
    this.shade = WHITE;
    const figure = this.#figure;
    const { a, b, c, d, e, f } = viewToScene;
    const shownY = standAt(figure, state, object.x, object.y, this.z);
    // Rounding errors would put a sprite that has not moved on another pixel.
    const shiftX = (this.#shift.x = tidy(a * figure.footX + c * shownY + e - object.x));
    const shiftY = (this.#shift.y = tidy(b * figure.footX + d * shownY + f - object.y));
    if (shiftX !== 0 || shiftY !== 0) this.#shiftInput();

    // Phaser's origin is the centre. On flat ground, what stands is the bottom edge.
    const scale = Math.sqrt(Math.abs(a * d - b * c));
    const isFlat = state.view.axes.b === 0;
    const below = isFlat ? Math.abs(object.displayHeight ?? 0) * (1 - (object.originY ?? 1)) : 0;
    figure.footY += (below + this.ysortOffset) / scale;
    figure.depth = toDepth(figure.footY);

    const sized = measure(object) && b === 0 && c === 0 && a === d && a > 0;
    figure.left = sized ? (bounds.x + shiftX - e) / a : -Infinity;
    figure.top = sized ? (bounds.y + shiftY - f) / a : -Infinity;
    figure.right = sized ? figure.left + bounds.width / a : Infinity;
    figure.bottom = sized ? figure.top + bounds.height / a : Infinity;
    return figure;
  }

  /** Has Phaser draw it where it shows. It is moved only meanwhile, so that its body stays on the ground. */
  draw(host: Host): void {
    const { object } = this;
    const { x, y } = object;
    object.x += this.#shift.x;
    object.y += this.#shift.y;
    const restore = this.shade === WHITE ? undefined : tintBy(object, this.shade);
    try {
      host.drawObject(object);
    } finally {
      restore?.();
      object.x = x;
      object.y = y;
    }
  }

  /** Makes it answer the pointer at its own position again. */
  leave(): void {
    this.#shift.x = this.#shift.y = 0;
  }

  /** Makes it answer the pointer where it shows. */
  #shiftInput(): void {
    const { object } = this;
    const { input } = object;
    if (!input || input.hitAreaCallback === this.#hitTest) return;
    const test = input.hitAreaCallback;
    input.hitAreaCallback = this.#hitTest = (area, x, y, self) => {
      const { rotation = 0, scaleX = 1, scaleY = 1 } = object;
      const own = Phaser.Math.TransformXY(this.#shift.x, this.#shift.y, 0, 0, rotation, scaleX, scaleY);
      return test(area, x - own.x, y - own.y, self);
    };
  }
}

function tidy(shift: number): number {
  return Math.abs(shift) < 1e-6 ? 0 : shift;
}

/** Puts an object's box in `bounds`. Returns false for one that may draw anywhere, as graphics and particles do. */
function measure(object: Guest["object"]): boolean {
  if (!isMeasurable(object)) return false;
  object.getBounds!(bounds);
  return bounds.width > 0 && bounds.height > 0;
}

function isMeasurable(object: Phaser.GameObjects.GameObject): boolean {
  if (object instanceof Phaser.GameObjects.Container) return object.list.every(isMeasurable);
  return "getBounds" in object && !(object instanceof Phaser.GameObjects.Particles.ParticleEmitter);
}
