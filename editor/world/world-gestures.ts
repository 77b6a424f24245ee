import type { Point } from "tilewright";
import { LayerSpace } from "../stage/layer-space.ts";
import { refusalOf } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { GestureRunner } from "../tools/gesture-runner.ts";
import { ObjectFrame } from "../tools/object-frame.ts";
import { selectObjects } from "../tools/select-objects.ts";
import type { Gesture, Pointer } from "../tools/tool.ts";
import { tool } from "../tools/toolbox.ts";
import { arrange, arranging, rectAt } from "./arrange.ts";
import { mapAt } from "./neighbour-maps.ts";
import type { Neighbour, Surroundings } from "./surroundings.ts";
import { shownPlace } from "./world-files.ts";

/** In CSS pixels: a press that moves no further than this is a click. */
const SLIP = 4;

/**
 * Takes the presses that are meant for the world, and leaves the rest to the tool in hand.
 * A drag that starts on a neighbour still uses the tool. Escape drops a map that is being arranged.
 */
export class WorldGestures extends GestureRunner {
  readonly #session: Session;
  readonly #surroundings: Surroundings;
  #held: { target: Neighbour; from: Pointer } | undefined;

  constructor(session: Session, surroundings: Surroundings) {
    super(session);
    this.#session = session;
    this.#surroundings = surroundings;
  }

  /** A press that is held for the world counts as one, so that it ends when the focus leaves. */
  override get gesture(): Gesture | undefined {
    return this.#held ? {} : super.gesture;
  }

  /** The map that a press would go to or move, if it is not for the tool. */
  targetAt(pointer: Point): Neighbour | undefined {
    if (this.gesture) return this.#held?.target;
    const target = this.#surroundings.at(pointer);
    return arranging.peek() || target?.entry !== shownPlace.peek()?.entry ? target : undefined;
  }

  override press(pointer: Pointer): void {
    if (this.gesture) return;
    const target = pointer.secondary ? undefined : this.targetAt(pointer);
    if (target && (arranging.peek() || !this.#isOnObject(pointer))) this.#held = { target, from: pointer };
    else if (!arranging.peek()) super.press(pointer);
  }

  override move(pointer: Pointer): void {
    if (!this.#held) return super.move(pointer);
    const { target, from } = this.#held;
    const [dx, dy] = [pointer.x - from.x, pointer.y - from.y];
    if (Math.hypot(dx, dy) <= SLIP && !this.#surroundings.dragged) return;
    if (!arranging.peek()) {
      // A selection or a shape may well be started outside the map.
      this.#held = undefined;
      super.press(from);
      return super.move(pointer);
    }
    const { camera, map } = this.#session;
    const { tileWidth, tileHeight } = mapAt(target) ?? map;
    const snap = (value: number, size: number): number =>
      pointer.ctrl ? Math.round(value) : Math.round(value / size) * size;
    const { entry } = target;
    const to = {
      x: snap(entry.x + dx / camera.zoom, tileWidth),
      y: snap(entry.y + dy / camera.zoom, tileHeight),
    };
    this.#surroundings.dragged = { entry, to };
  }

  override release(pointer: Pointer): void {
    if (!this.#held) return super.release(pointer);
    const { target } = this.#held;
    const { entry, file } = target;
    const to = this.#surroundings.dragged?.to;
    this.#held = undefined;
    if (!to) return void (entry !== shownPlace.peek()?.entry && this.#surroundings.enter(target));
    if (to.x === entry.x && to.y === entry.y) return this.#surroundings.drop();
    const change = { map: entry.location, from: entry, to: rectAt(to, mapAt(target)) };
    void arrange(this.#session, file.location, change).then(() => this.#surroundings.drop());
  }

  override cancel(): void {
    if (this.#held) this.#surroundings.drop();
    this.#held = undefined;
    super.cancel();
  }

  /** An object of this map may lie over a neighbour. */
  #isOnObject(at: Point): boolean {
    if (tool.peek() !== selectObjects) return false;
    return this.#session.map.allLayers().some((layer) => {
      const space = new LayerSpace(this.#session, layer);
      return (
        layer.type === "object" &&
        !refusalOf(layer) &&
        layer.objects.some((object) => new ObjectFrame(space, object).covers(at))
      );
    });
  }
}
