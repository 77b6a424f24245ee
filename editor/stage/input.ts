import type { Point } from "tilewright";
import { dragTo, type HeldPointers, pointIn } from "../../navigation/pointers.ts";
import { busy, playing } from "../state/app.ts";
import { nudge } from "../state/selection.ts";
import type { Session } from "../state/session.ts";
import type { GestureRunner } from "../tools/gesture-runner.ts";
import { selectObjects } from "../tools/select-objects.ts";
import type { Pointer } from "../tools/tool.ts";
import { tool } from "../tools/toolbox.ts";
import { LayerSpace } from "./layer-space.ts";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
/** In CSS pixels: the keyboard's cursor pans the view when it comes this near its edge. */
const EDGE = 48;

type Keys = Pick<MouseEvent, "shiftKey" | "ctrlKey" | "metaKey" | "altKey">;

/** Turns the mouse, pen, fingers, wheel and keys on the stage into gestures, pans and zooms. */
export class StageInput {
  /** Where the pointer is over the stage, if it is. The arrow keys move it too. */
  pointer: Pointer | undefined;
  /** Whether a drag pans, or would. */
  panning = false;
  readonly #element: HTMLElement;
  readonly #session: Session;
  readonly #gestures: GestureRunner;
  readonly #onMove: () => void;
  readonly #held: HeldPointers = new Map();
  #spaceHeld = false;
  #enterHeld = false;
  #lastScroll = -Infinity;

  constructor(
    element: HTMLElement,
    session: Session,
    gestures: GestureRunner,
    onMove: () => void,
    signal: AbortSignal,
  ) {
    this.#element = element;
    this.#session = session;
    this.#gestures = gestures;
    this.#onMove = onMove;
    const on = <K extends keyof HTMLElementEventMap>(
      target: EventTarget,
      type: K,
      listener: (event: HTMLElementEventMap[K]) => void,
    ): void => {
      const heard = (event: Event): void => {
        if (!playing.peek()) listener(event as HTMLElementEventMap[K]);
        onMove();
      };
      target.addEventListener(type, heard, { signal, passive: false });
    };
    on(element, "pointerdown", (event) => this.#press(event));
    on(element, "pointermove", (event) => this.#move(event));
    on(element, "pointerup", (event) => this.#release(event));
    on(element, "pointercancel", () => this.#drop());
    on(element, "pointerleave", () => (this.pointer = undefined));
    on(element, "contextmenu", (event) => event.preventDefault());
    on(element, "wheel", (event) => this.#wheel(event));
    on(element, "keydown", (event) => this.#keyDown(event));
    on(window, "keydown", (event) => this.#modifier(event));
    on(window, "keyup", (event) => this.#modifier(event));
    on(element, "blur", () => this.#leave());
    on(window, "blur", () => this.#leave());
  }

  #aim({ x, y }: Point, keys: Keys, secondary = false): Pointer {
    return (this.pointer = {
      x,
      y,
      shift: keys.shiftKey,
      ctrl: keys.ctrlKey || keys.metaKey,
      alt: keys.altKey,
      secondary,
    });
  }

  #press(event: PointerEvent): void {
    if (busy.peek()) return;
    // A finger or a pen gives no focus until it lifts.
    this.#element.focus({ preventScroll: true });
    this.#element.setPointerCapture(event.pointerId);
    const at = pointIn(this.#element, event);
    this.#held.set(event.pointerId, at);
    // A second finger means that the first was not painting.
    if (this.#held.size > 1) this.#gestures.cancel();
    this.panning = this.#held.size > 1 || event.button === 1 || this.#spaceHeld;
    if (!this.panning) this.#gestures.press(this.#aim(at, event, event.button === 2));
  }

  #move(event: PointerEvent): void {
    const to = pointIn(this.#element, event);
    const drag = dragTo(this.#held, event.pointerId, to);
    if (drag && this.panning) this.#session.viewport.pan(...drag);
    else this.#gestures.move(this.#aim(to, event));
  }

  #release(event: PointerEvent): void {
    if (!this.#held.delete(event.pointerId)) return;
    if (!this.panning)
      this.#gestures.release(this.#aim(pointIn(this.#element, event), event, event.button === 2));
    if (this.#held.size === 0) this.panning = this.#spaceHeld;
  }

  #drop(): void {
    this.#held.clear();
    this.#gestures.cancel();
    this.panning = false;
  }

  /** Ends the gesture where it is and keeps it, since the release of its button or key may never be heard. */
  #leave(): void {
    const isPressed = this.#enterHeld || (this.#held.size > 0 && !this.panning);
    this.#held.clear();
    this.#enterHeld = this.#spaceHeld = this.panning = false;
    if (this.#gestures.gesture && isPressed && this.pointer) this.#gestures.release(this.pointer);
    if (this.#gestures.gesture) this.#gestures.finish();
  }

  /** A mouse's wheel zooms. Two fingers on a trackpad pan, and a pinch, which comes with Ctrl, zooms. */
  #wheel(event: WheelEvent): void {
    event.preventDefault();
    const { deltaX, deltaY, deltaMode, timeStamp } = event;
    const at = pointIn(this.#element, event);
    const { viewport } = this.#session;
    const isNotch =
      deltaMode !== 0 || (deltaX === 0 && Math.abs(deltaY) >= 50 && timeStamp - this.#lastScroll > 200);
    if (isNotch && !event.shiftKey) viewport.zoomStep(deltaY < 0 ? 1 : -1, at);
    else if (event.ctrlKey || event.metaKey) viewport.zoomByWheel(deltaY, true, at);
    else {
      this.#lastScroll = timeStamp;
      viewport.pan(event.shiftKey ? { x: deltaX + deltaY, y: 0 } : { x: deltaX, y: deltaY }, { x: 0, y: 0 });
    }
  }

  #modifier(event: KeyboardEvent): void {
    const isDown = event.type === "keydown";
    if (event.key === "Escape" && isDown) this.#gestures.cancel();
    if (event.key === "Enter" && !isDown && this.#enterHeld) {
      this.#enterHeld = false;
      if (this.pointer) this.#gestures.release(this.pointer);
      else this.#leave();
    }
    const isTyping = event.target instanceof Element && event.target.closest("input, textarea, dialog");
    if (event.key === " " && (!isDown || (!isTyping && (this.pointer || event.target === this.#element)))) {
      // Else a button or dropdown that has the focus would be pressed.
      if (isDown || this.#spaceHeld) event.preventDefault();
      this.#spaceHeld = isDown;
      if (this.#held.size === 0) this.panning = isDown;
    }
    if (this.pointer && ["Shift", "Control", "Meta", "Alt"].includes(event.key))
      this.#gestures.move(this.#aim(this.pointer, event));
  }

  /** With no mouse: the arrows move the pointer a cell at a time, and Enter is its button. */
  #keyDown(event: KeyboardEvent): void {
    const session = this.#session;
    const { camera, map, objects } = session;
    const step = ARROWS[event.key];
    if (busy.peek() || event.ctrlKey || event.metaKey || (!step && event.key !== "Enter")) return;
    event.preventDefault();
    if (step && tool.peek() === selectObjects && objects.peek().length > 0 && !this.#gestures.gesture)
      return nudge(
        session,
        step.x * (event.shiftKey ? map.cellWidth : 1),
        step.y * (event.shiftKey ? map.cellHeight : 1),
      );

    const space = this.#gestures.space ?? new LayerSpace(session, undefined);
    const { col, row } = space.cellAt(this.pointer ?? { x: camera.width / 2, y: camera.height / 2 });
    const corners = space.outlineOf({
      col: col + (step?.x ?? 0),
      row: row + (step?.y ?? 0),
      width: 1,
      height: 1,
    });
    // A little off the centre, so that there is one nearest corner.
    const mean = (axis: keyof Point): number =>
      corners.reduce((sum, corner) => sum + corner[axis], 0) / corners.length - 0.25;
    const centre = { x: mean("x"), y: mean("y") };
    const inView = (value: number, side: number): number => Math.max(EDGE, Math.min(side - EDGE, value));
    const at = { x: inView(centre.x, camera.width), y: inView(centre.y, camera.height) };
    session.viewport.pan(centre, at);
    if (step) this.#gestures.move(this.#aim(at, event));
    else if (!event.repeat) {
      this.#enterHeld = true;
      this.#gestures.press(this.#aim(at, event));
    }
    this.#onMove();
  }
}
