import { parseColor } from "../core/color.ts";
import { badArgument, checkFinite, checkKeys, checkNotMover, quote } from "../core/errors.ts";
import type { Cell, Point, Rect } from "../core/geometry.ts";
import type { ImagePixels, MapImage } from "../core/image.ts";
import { type Affine, identity, translate } from "../grid/affine.ts";
import { groundOutline } from "../grid/ground.ts";
import { cornersOf } from "../grid/rect.ts";
import type { DrawState } from "./draw-state.ts";
import { groundToCanvas } from "./ground-to-canvas.ts";
import { paintLabel } from "./label.ts";
import type { Overlay, OverlayPen } from "./overlay.ts";
import type { ImageStyle, LineStyle, ShapeStyle, TextStyle } from "./pen-styles.ts";
import { boxesOf, strokeOf } from "./pixel-shapes.ts";
import { regionOf } from "./sprite-frames.ts";

/** A shape or a point with a height, by default the map's own. The screen has no heights. */
type Raised<T> = Readonly<T> & { readonly z?: number | undefined };

/** A line of larger text would not fit a texture on a dense screen. */
const MAX_TEXT_SIZE = 256;
const MAX_CIRCLE_SIDES = 512;

/** What the pens of one call draw on. `target` is undefined once that has returned. */
interface Frame {
  readonly state: DrawState;
  target: OverlayPen | undefined;
}

/**
 * Draws in one space: on the ground, or on the screen in CSS pixels. Colours are CSS hex, with or without alpha.
 *
 * A pen works only until the overlay's function returns. Lines and shapes have hard edges, and cover the same pixels on
 * every back end. On the ground, shapes are projected with it, and a point, cell or rectangle may have a height `z`.
 */
export abstract class Pen {
  /** @internal */
  protected readonly frame: Frame;
  readonly #anchor: Point;

  /** @internal `anchor` is the default for text and images. */
  constructor(frame: Frame, anchor: Point) {
    this.frame = frame;
    this.#anchor = anchor;
  }

  /** Draws a line through some points. */
  line(points: readonly Raised<Point>[], style: LineStyle = {}): void {
    checkKeys("A line", style, ["stroke", "lineWidth"]);
    this.#stroke(this.#place(points), style.stroke ?? "#fff", style.lineWidth, false);
  }

  /** Draws a polygon, which may be concave or cross itself. */
  polygon(points: readonly Raised<Point>[], style: ShapeStyle = {}): void {
    checkKeys("A shape", style, ["fill", "stroke", "lineWidth"]);
    const { stroke, fill = stroke === undefined ? "#fff" : undefined, lineWidth } = style;
    const ring = this.#place(points);
    if (fill !== undefined) this.#target.boxes(boxesOf([ring], this.frame.state.canvas), checkColor(fill));
    if (stroke !== undefined) this.#stroke(ring, stroke, lineWidth, true);
  }

  /** Draws a rectangle, given by its top-left corner. */
  rect(rect: Raised<Rect>, style?: ShapeStyle): void {
    const { z } = checkPoint(rect);
    checkNotMover("A pen's rect", rect);
    checkFinite("A rectangle's width", rect.width);
    checkFinite("A rectangle's height", rect.height);
    this.polygon(
      cornersOf(rect).map(({ x, y }) => ({ x, y, z })),
      style,
    );
  }

  /** Draws a circle. On isometric ground it shows as an ellipse. */
  circle(center: Raised<Point>, radius: number, style?: ShapeStyle): void {
    const { x, y, z } = checkPoint(center);
    checkRange("A circle's radius", radius, Infinity);
    const { a, b } = this.axes();
    // Enough to stay within a quarter of a pixel.
    const sides = Math.min(MAX_CIRCLE_SIDES, 8 + 4 * Math.ceil(1.5 * Math.sqrt(radius * Math.hypot(a, b))));
    const points = Array.from({ length: sides }, (_, index) => {
      const angle = (2 * Math.PI * index) / sides;
      return { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle), z };
    });
    this.polygon(points, style);
  }

  /**
   * Writes upright text, whose size does not change with the zoom.
   * Each `\n` starts a new line. The fonts are those of the machine that draws it.
   */
  text(text: string | number, at: Raised<Point>, style: TextStyle = {}): void {
    checkKeys("Text", style, ["color", "background", "size", "font", "anchorX", "anchorY"]);
    if (typeof text !== "string" && typeof text !== "number")
      throw badArgument(`A pen writes a string or a number, not ${quote(text)}.`);
    const { state } = this.frame;
    const { color = "#fff", background = "#0000", size = 12, font } = style;
    const { x, y } = this.toCanvas(checkPoint(at));
    paintLabel(state, this.#target, String(text), x, y, {
      size: checkRange("The size of text", size, MAX_TEXT_SIZE) * state.pixelRatio,
      font,
      color: checkColor(color),
      background: checkColor(background),
      anchorX: checkFinite("anchorX", style.anchorX ?? this.#anchor.x),
      anchorY: checkFinite("anchorY", style.anchorY ?? this.#anchor.y),
    });
  }

  /** Draws an image. On the ground it stands as a sprite does, and grows with the zoom. */
  image(image: ImagePixels | MapImage, at: Raised<Point>, style: ImageStyle = {}): void {
    checkKeys("An image", style, ["rect", "scale", "opacity", "anchorX", "anchorY"]);
    const source = regionOf(image, style.rect);
    const scale = checkRange("An image's scale", style.scale ?? 1, Infinity);
    const opacity = Math.min(1, checkFinite("An image's opacity", style.opacity ?? 1));
    const left = Math.round(checkFinite("anchorX", style.anchorX ?? this.#anchor.x) * source.width);
    const top = Math.round(checkFinite("anchorY", style.anchorY ?? this.#anchor.y) * source.height);
    const { x, y } = this.toCanvas(checkPoint(at));
    const { a, b, c, d } = this.axes();
    const placed = { a: a * scale, b: b * scale, c: c * scale, d: d * scale, e: x, f: y };
    if (source.image.pixels && scale > 0 && opacity > 0)
      this.#target.image(source, translate(placed, -left, -top, placed), opacity, this.frame.state.smoothing);
  }

  /** @internal */
  protected abstract toCanvas(point: Raised<Point>): Point;

  /** @internal How a picture is turned and enlarged on the canvas. */
  protected abstract axes(): Readonly<Affine>;

  get #target(): OverlayPen {
    if (this.frame.target) return this.frame.target;
    throw badArgument(
      "A pen draws only until the overlay's function returns. Don't keep it, or await there.",
    );
  }

  #place(points: readonly Raised<Point>[]): Point[] {
    if (!Array.isArray(points)) throw badArgument(`A pen takes a list of points, not ${quote(points)}.`);
    return points.map((point: Raised<Point>) => this.toCanvas(checkPoint(point)));
  }

  #stroke(points: readonly Point[], color: string, lineWidth = 1, closed: boolean): void {
    const { canvas, pixelRatio } = this.frame.state;
    const width = checkRange("lineWidth", lineWidth, Infinity) * pixelRatio;
    // Anything thinner than a pixel would have gaps.
    const rings = width === 0 ? [] : strokeOf(points, Math.max(1, width), closed);
    this.#target.boxes(boxesOf(rings, canvas), checkColor(color));
  }
}

/** Draws in CSS pixels from the top-left corner of the view, whatever the camera does. */
export class ScreenPen extends Pen {
  /** The width of the view. */
  get width(): number {
    return this.frame.state.canvas.width / this.frame.state.pixelRatio;
  }

  /** The height of the view. */
  get height(): number {
    return this.frame.state.canvas.height / this.frame.state.pixelRatio;
  }

  /** @internal */
  protected toCanvas({ x, y }: Point): Point {
    const { pixelRatio } = this.frame.state;
    return { x: x * pixelRatio, y: y * pixelRatio };
  }

  /** @internal */
  protected axes(): Affine {
    const { pixelRatio } = this.frame.state;
    return { ...identity(), a: pixelRatio, d: pixelRatio };
  }
}

/** Draws on the ground. An overlay's function is given one. */
export class GroundPen extends Pen {
  /** Draws on the screen instead: for a health bar or a HUD. */
  readonly screen: ScreenPen;
  /** The draw's `time`, in milliseconds. */
  readonly time: number;

  /** @internal */
  constructor(frame: Frame) {
    super(frame, { x: 0.5, y: 1 });
    this.screen = new ScreenPen(frame, { x: 0, y: 0 });
    this.time = frame.state.time;
  }

  /** Draws a cell by its exact square, diamond or hexagon. */
  cell(cell: Raised<Cell>, style?: ShapeStyle): void {
    const corners = groundOutline(this.frame.state.scene.map, cell?.col, cell?.row);
    this.polygon(
      corners.map(({ x, y }) => ({ x, y, z: cell.z })),
      style,
    );
  }

  /** Where a ground point shows in this frame, for drawing with `screen`. */
  toScreen(point: Raised<Point>): Point {
    const { x, y } = this.toCanvas(checkPoint(point));
    const { pixelRatio } = this.frame.state;
    return { x: x / pixelRatio, y: y / pixelRatio };
  }

  /** @internal */
  protected toCanvas({ x, y, z }: Raised<Point>): Point {
    return groundToCanvas(this.frame.state, x, y, z);
  }

  /** @internal */
  protected axes(): Affine {
    return this.frame.state.viewToCanvas;
  }
}

/**
 * Makes an overlay of a game's own. `draw` is called once in each draw that lists it among `overlays`.
 *
 * @example
 * const cursor = createOverlay((pen) => pen.cell({ col: 4, row: 9 }, { stroke: "#ffd600" }));
 * renderer.draw(map, camera, { overlays: [cursor] });
 */
export function createOverlay(draw: (pen: GroundPen) => void): Overlay {
  if (typeof draw !== "function")
    throw badArgument(`createOverlay takes a function, such as (pen) => {}, not ${quote(draw)}.`);
  return {
    visible: true,
    paint(state, target, over) {
      if (over === "member") return;
      const frame: Frame = { state, target };
      try {
        draw(new GroundPen(frame));
      } finally {
        frame.target = undefined;
      }
    },
  };
}

function checkPoint<T extends Raised<Point>>(point: T): T {
  checkFinite("A point's x", point?.x);
  checkFinite("A point's y", point.y);
  checkFinite("A point's z", point.z ?? 0);
  return point;
}

function checkColor(color: string): string {
  parseColor(color);
  return color;
}

function checkRange(name: string, value: number, most: number): number {
  if (checkFinite(name, value) >= 0 && value <= most) return value;
  throw badArgument(
    `${name} must be ${most === Infinity ? "0 or more" : `from 0 to ${most}`}, not ${value}.`,
  );
}
