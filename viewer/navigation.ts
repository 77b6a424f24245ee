import type { Camera, Point, TileMap, World } from "tilewright";

const MIN_ZOOM = 1 / 256;
const MAX_ZOOM = 64;
const KEY_PAN: Record<string, Point> = {
  ArrowLeft: { x: 64, y: 0 },
  ArrowRight: { x: -64, y: 0 },
  ArrowUp: { x: 0, y: 64 },
  ArrowDown: { x: 0, y: -64 },
};

/** Pans and zooms a camera by pointer, wheel, pinch and keys. */
export class Navigation {
  map: TileMap | World | undefined;
  /** Where the pointer is over the stage, if it is. */
  pointer: Point | undefined;
  readonly #camera: Camera;
  readonly #onMove: () => void;
  readonly #held = new Map<number, Point>();

  constructor(stage: HTMLElement, camera: Camera, onMove: () => void) {
    this.#camera = camera;
    this.#onMove = onMove;
    const pointOf = ({ clientX, clientY }: MouseEvent): Point => {
      const { left, top } = stage.getBoundingClientRect();
      return { x: clientX - left, y: clientY - top };
    };

    stage.addEventListener("pointerdown", (event) => {
      stage.setPointerCapture(event.pointerId);
      this.#held.set(event.pointerId, (this.pointer = pointOf(event)));
      onMove();
    });
    stage.addEventListener("lostpointercapture", (event) => this.#held.delete(event.pointerId));
    stage.addEventListener("pointermove", (event) => this.#drag(event.pointerId, pointOf(event)));
    stage.addEventListener("pointerleave", (event) => {
      if (event.pointerType === "mouse") this.pointer = undefined;
      onMove();
    });
    stage.addEventListener(
      "wheel",
      (event) => {
        event.preventDefault();
        // A trackpad's pinch comes as a wheel with Ctrl held, in smaller steps.
        const pixels = event.deltaY * (event.deltaMode === 0 ? 1 : 32);
        this.zoomTo(camera.zoom * Math.exp(-pixels * (event.ctrlKey ? 0.01 : 0.002)), pointOf(event));
      },
      { passive: false },
    );
    addEventListener("keydown", (event) => {
      if (event.target instanceof HTMLSelectElement) return;
      if (!event.ctrlKey && !event.metaKey && !event.altKey && this.#press(event.key)) event.preventDefault();
    });
  }

  get #centre(): Point {
    return { x: this.#camera.width / 2, y: this.#camera.height / 2 };
  }

  /** Shows the whole map; where it fits at actual size or more, at a whole-number zoom. */
  fit(): void {
    const camera = this.#camera;
    if (!this.map) return;
    camera.fit(this.map);
    const scale = camera.zoom * camera.pixelRatio;
    if (scale > 1) camera.zoom = Math.min(8, Math.floor(scale) / camera.pixelRatio);
    this.#onMove();
  }

  /** Zooms, keeping a screen position still. */
  zoomTo(zoom: number, at: Point = this.#centre): void {
    this.#carry(at, at, Math.max(Math.min(MIN_ZOOM, this.#camera.zoom), Math.min(MAX_ZOOM, zoom)));
  }

  /** Zooms in (1) or out (-1) to the next round figure. */
  step(direction: 1 | -1): void {
    const { zoom } = this.#camera;
    const next = (value: number): number =>
      direction > 0 ? Math.floor(value + 1e-6) + 1 : Math.ceil(value - 1e-6) - 1;
    const byOnes = zoom + direction / 1000 > 1 && zoom + direction / 1000 < 4;
    this.zoomTo(byOnes ? next(zoom) : 2 ** next(Math.log2(zoom)));
  }

  #press(key: string): boolean {
    const pan = KEY_PAN[key];
    if (pan) this.#carry({ x: 0, y: 0 }, pan, this.#camera.zoom);
    else if (key === "+" || key === "=") this.step(1);
    else if (key === "-") this.step(-1);
    else if (key === "1") this.zoomTo(1);
    else if (key === "0") this.fit();
    else return false;
    return true;
  }

  #drag(id: number, to: Point): void {
    const from = this.#held.get(id);
    this.pointer = to;
    if (from) {
      const other = [...this.#held].find(([otherId]) => otherId !== id)?.[1];
      this.#held.set(id, to);
      if (other) {
        const middle = (point: Point): Point => ({ x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
        const span = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
        this.#carry(middle(from), middle(to), this.#camera.zoom);
        this.zoomTo((this.#camera.zoom * span(to)) / span(from), middle(to));
      } else {
        this.#carry(from, to, this.#camera.zoom);
      }
    }
    this.#onMove();
  }

  /** Sets the zoom, and moves the camera so that the ground that was under `from` is under `to`. */
  #carry(from: Point, to: Point, zoom: number): void {
    const camera = this.#camera;
    if (!this.map) return;
    const before = camera.screenToGround(this.map, from.x, from.y);
    camera.zoom = zoom;
    const after = camera.screenToGround(this.map, to.x, to.y);
    camera.x += before.x - after.x;
    camera.y += before.y - after.y;
    this.#onMove();
  }
}
