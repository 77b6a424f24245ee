import type { Camera, Point, Region } from "tilewright";

const ACCENT = "#f2c14e";
const SHADOW = "#000000a0";

/** Draws cursors, selections and handles over the map, in CSS pixels. */
export class ScreenPen {
  readonly #context: CanvasRenderingContext2D;
  #ratio = 1;

  constructor(canvas: HTMLCanvasElement) {
    this.#context = canvas.getContext("2d")!;
  }

  /** Starts a frame. */
  clear({ canvasWidth: width, canvasHeight: height, pixelRatio }: Camera): void {
    const context = this.#context;
    if (context.canvas.width !== width || context.canvas.height !== height)
      Object.assign(context.canvas, { width, height });
    context.resetTransform();
    context.clearRect(0, 0, width, height);
    context.scale(pixelRatio, pixelRatio);
    context.lineJoin = "round";
    context.font = "11px system-ui, sans-serif";
    this.#ratio = pixelRatio;
  }

  /** A line that shows on any art. */
  outline(points: readonly Point[], closed = true, color = "#ffffff"): void {
    this.#trace(points, closed);
    this.#stroke(SHADOW, 3.5);
    this.#stroke(color, 1.5);
  }

  /** A selected area, with its size in cells if that is given. */
  region(points: readonly Point[], size?: Region): void {
    this.#trace(points, true);
    this.#context.fillStyle = `${ACCENT}24`;
    this.#context.fill();
    this.outline(points, true, ACCENT);
    if (size && size.width * size.height > 1) this.label(`${size.width} × ${size.height}`, points[0]!);
  }

  /** Selected cells of any shape: their area, and its edges. Those of tiles that float are dashed. */
  cells(area: Path2D, edges: Path2D, isFloating: boolean): void {
    const context = this.#context;
    context.save();
    context.fillStyle = `${ACCENT}24`;
    context.fill(area);
    Object.assign(context, { strokeStyle: SHADOW, lineWidth: 3.5, lineCap: "square" }).stroke(edges);
    context.setLineDash(isFloating ? [5, 4] : []);
    Object.assign(context, { strokeStyle: ACCENT, lineWidth: 1.5, lineCap: "butt" }).stroke(edges);
    context.restore();
  }

  /** A picture, each of whose pixels is placed by a matrix. */
  picture(image: CanvasImageSource, { a, b, c, d, e, f }: DOMMatrix): void {
    const context = this.#context;
    context.save();
    context.transform(a, b, c, d, e, f);
    context.imageSmoothingEnabled = Math.hypot(a, b) < 1;
    context.drawImage(image, 0, 0);
    context.restore();
  }

  /** Faint lines, one pixel of the screen thick. */
  hairlines(lines: Iterable<readonly Point[]>): void {
    const context = this.#context;
    const sharp = (value: number): number => (Math.round(value * this.#ratio) + 0.5) / this.#ratio;
    Object.assign(context, { strokeStyle: "#4c535f70", lineWidth: 1 / this.#ratio });
    // One by one, since a single path across the whole view is far slower to draw.
    for (const line of lines) {
      context.beginPath();
      for (const { x, y } of line) context.lineTo(sharp(x), sharp(y));
      context.stroke();
    }
  }

  handle({ x, y }: Point, kind: "resize" | "turn" | "corner" | "new-corner"): void {
    const context = this.#context;
    context.beginPath();
    if (kind === "resize") context.rect(x - 3.5, y - 3.5, 7, 7);
    else context.arc(x, y, { turn: 5, corner: 4, "new-corner": 2.5 }[kind], 0, 2 * Math.PI);
    this.#stroke(SHADOW, 3);
    context.fillStyle = kind === "turn" ? "#6cb6ff" : kind === "corner" ? ACCENT : "#ffffff";
    context.fill();
  }

  /** Words just above a point. */
  label(text: string, { x, y }: Point): void {
    const context = this.#context;
    const shown = text.length > 32 ? `${text.slice(0, 32)}…` : text;
    context.beginPath();
    context.roundRect(x, y - 20, context.measureText(shown).width + 10, 16, 4);
    context.fillStyle = "#14171ddd";
    context.fill();
    context.fillStyle = "#ffffff";
    context.fillText(shown, x + 5, y - 8);
  }

  #trace(points: readonly Point[], closed: boolean): void {
    this.#context.beginPath();
    for (const { x, y } of points) this.#context.lineTo(x, y);
    if (closed) this.#context.closePath();
  }

  #stroke(strokeStyle: string, lineWidth: number): void {
    Object.assign(this.#context, { strokeStyle, lineWidth }).stroke();
  }
}
