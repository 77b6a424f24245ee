import type { Camera, Point } from "tilewright";
import { dragTo, type HeldPointers, pointIn } from "../navigation/pointers.ts";
import { Viewport, type ZoomRange } from "../navigation/viewport.ts";

/** The whole of a large world shows below the least zoom, so steps go on from there. */
const ZOOMS: ZoomRange = {
  steps: [...Array.from({ length: 24 }, (_, index) => 2 ** (index - 24)), 1, 2, 3, 4, 8, 16, 32, 64],
  least: 1 / 256,
};
const KEY_PAN: Record<string, Point> = {
  ArrowLeft: { x: 64, y: 0 },
  ArrowRight: { x: -64, y: 0 },
  ArrowUp: { x: 0, y: 64 },
  ArrowDown: { x: 0, y: -64 },
};

/** Turns the pointer, the wheel, pinches and keys into pans and zooms. */
export class ViewerInput {
  readonly viewport: Viewport;
  /** Where the pointer is over the stage, if it is. */
  pointer: Point | undefined;
  readonly #camera: Camera;
  readonly #onMove: () => void;

  constructor(stage: HTMLElement, camera: Camera, onMove: () => void) {
    this.viewport = new Viewport(camera, ZOOMS, onMove);
    this.#camera = camera;
    this.#onMove = onMove;
    const held: HeldPointers = new Map();

    stage.addEventListener("pointerdown", (event) => {
      stage.setPointerCapture(event.pointerId);
      held.set(event.pointerId, (this.pointer = pointIn(stage, event)));
      onMove();
    });
    stage.addEventListener("lostpointercapture", (event) => held.delete(event.pointerId));
    stage.addEventListener("pointermove", (event) => {
      const drag = dragTo(held, event.pointerId, (this.pointer = pointIn(stage, event)));
      if (drag) this.viewport.pan(...drag);
      onMove();
    });
    stage.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.pointer = undefined;
      onMove();
    });
    stage.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 32);
        this.viewport.zoomByWheel(pixels, event.ctrlKey, pointIn(stage, event));
      },
      { passive: false },
    );
    addEventListener("keydown", (event) => {
      if (event.target instanceof HTMLSelectElement) return;
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event.key)) event.preventDefault();
    });
  }

  /** Shows the whole map; where it fits at actual size or more, at a whole-number zoom. */
  fit(): void {
    const camera = this.#camera;
    if (!this.viewport.map) return;
    camera.fit(this.viewport.map);
    const scale = camera.zoom * camera.pixelRatio;
    if (scale > 1) camera.zoom = Math.min(8, Math.floor(scale) / camera.pixelRatio);
    this.#onMove();
  }

  #press(key: string): boolean {
    const { viewport } = this;
    const pan = KEY_PAN[key];
    if (pan) viewport.pan({ x: 0, y: 0 }, pan);
    else if (key === "+" || key === "=") viewport.zoomStep(1);
    else if (key === "-") viewport.zoomStep(-1);
    else if (key === "1") viewport.zoomTo(1);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }
}
