import type { MapObject, Point, Rect } from "tilewright";
import type { LayerSpace } from "../stage/layer-space.ts";

/** How near the pointer must be to a line or a handle, in CSS pixels. */
export const REACH = 7;

const ruler = new OffscreenCanvas(1, 1).getContext("2d")!;

/** Where an object is on the screen, as it was when this was made. Its own space has its position at 0, 0, and is not turned. */
export class ObjectFrame {
  /** Round it, in its own space. */
  readonly box: Rect;
  readonly #object: MapObject;
  readonly #matrix: DOMMatrix;

  constructor(space: LayerSpace, object: MapObject) {
    const { x, y } = object;
    const origin = space.toScreen(object);
    const [across, down] = [space.toScreen({ x: x + 1, y }), space.toScreen({ x, y: y + 1 })];
    const scale = space.camera.zoom * space.map.scale;
    // Tiles and text stand upright in the picture, while other shapes lie on the ground.
    const axes =
      object.gid || object.text
        ? [scale, 0, 0, scale]
        : [across.x - origin.x, across.y - origin.y, down.x - origin.x, down.y - origin.y];
    this.#object = object;
    this.#matrix = new DOMMatrix()
      .translate(origin.x, origin.y)
      .rotate(object.rotation)
      .multiply(new DOMMatrix([...axes, 0, 0]));
    this.box = boxOf(space, object);
  }

  toScreen(own: Point): Point {
    const { x, y } = this.#matrix.transformPoint(own);
    return { x, y };
  }

  toOwn(screen: Point): Point {
    const { x, y } = this.#matrix.inverse().transformPoint({ x: screen.x, y: screen.y });
    return { x, y };
  }

  /** The screen position of a point of its box, from 0, 0 at the top left to 1, 1. */
  at(across: number, down: number): Point {
    const { x, y, width, height } = this.box;
    return this.toScreen({ x: x + across * width, y: y + down * height });
  }

  /** Its corners on the screen: those of a polygon, or else of its box. */
  get corners(): Point[] {
    const { points } = this.#object;
    if (points.length > 0) return points.map((point) => this.toScreen(point));
    return [this.at(0, 0), this.at(1, 0), this.at(1, 1), this.at(0, 1)];
  }

  /** Whether a screen position is on it. */
  covers({ x, y }: Point): boolean {
    const { corners } = this;
    if (this.box.width === 0 && this.box.height === 0)
      return Math.hypot(corners[0]!.x - x, corners[0]!.y - y) < 2 * REACH;
    const path = new Path2D();
    for (const corner of corners) path.lineTo(corner.x, corner.y);
    const isOpen = this.#object.shape === "polyline";
    if (!isOpen) path.closePath();
    ruler.lineWidth = REACH * 1.5;
    return (!isOpen && ruler.isPointInPath(path, x, y)) || ruler.isPointInStroke(path, x, y);
  }
}

function boxOf({ map }: LayerSpace, { gid, points, width, height }: MapObject): Rect {
  if (points.length > 0) {
    const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs), Math.min(...ys)];
    return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
  }
  if (!gid) return { x: 0, y: 0, width, height };
  const { tileset, id = 0 } = map.resolve(gid) ?? {};
  const tile = tileset?.sourceOf(id) ?? { width: map.tileWidth, height: map.tileHeight };
  const stated = tileset?.objectAlignment ?? "unspecified";
  const alignment =
    stated !== "unspecified" ? stated : map.orientation === "isometric" ? "bottom" : "bottomleft";
  const share = (start: string, end: string): number =>
    alignment.includes(start) ? 0 : alignment.includes(end) ? 1 : 0.5;
  const size = { width: width || tile.width, height: height || tile.height };
  return {
    x: ((tileset?.offsetX ?? 0) / tile.width - share("left", "right")) * size.width,
    y: ((tileset?.offsetY ?? 0) / tile.height - share("top", "bottom")) * size.height,
    ...size,
  };
}
