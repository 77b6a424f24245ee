import { badArgument, checkFinite, quote } from "../core/errors.ts";
import type { Cell, Point } from "../core/geometry.ts";
import { checkMap, type TileMap } from "../core/tile-map.ts";
import {
  type Affine,
  identity,
  invert,
  multiply,
  transformedBox,
  transformPoint,
  translate,
} from "../grid/affine.ts";
import { gridOf } from "../grid/grid-of.ts";
import { cellToGround, groundOutline, groundToCell } from "../grid/ground.ts";
import { mapFrame } from "../grid/map-frame.ts";
import { exact } from "../grid/placement.ts";
import { emptyRect } from "../grid/rect.ts";
import { toPixel } from "./pixel-snap.ts";

/** How to make a {@link Camera}. */
export interface CameraOptions
  extends
    Pick<Camera, "width" | "height">,
    Partial<Pick<Camera, "x" | "y" | "zoom" | "rotation" | "pixelRatio" | "pixelPerfect">> {}

/**
 * What part of the ground is seen, and how large. It shows each map as authored: an isometric one as diamonds.
 * Screen positions are in CSS pixels from the top-left corner of the view.
 *
 * @example const camera = new Camera({ width: 1280, height: 720, x: 640, y: 360, zoom: 2 });
 */
export class Camera {
  /** The ground point at the centre of the view. */
  x: number;
  /** The ground point at the centre of the view. */
  y: number;
  /** CSS pixels for each pixel of the map. */
  zoom: number;
  /** How far the camera is turned clockwise, in radians. The map seems to turn the other way. */
  rotation: number;
  /** The width of the view, in CSS pixels. */
  width: number;
  /** The height of the view, in CSS pixels. */
  height: number;
  /** Canvas pixels for each CSS pixel. Pass `devicePixelRatio` for a sharp picture. Default: 1. */
  pixelRatio: number;
  /** Whether `zoom` is rounded down as it is used, so that each pixel of the map is a whole number of canvas pixels. */
  pixelPerfect: boolean;

  constructor(options: CameraOptions) {
    if (!options) throw badArgument("A camera needs a size: new Camera({ width, height }).");
    const {
      width,
      height,
      x = 0,
      y = 0,
      zoom = 1,
      rotation = 0,
      pixelRatio = 1,
      pixelPerfect = false,
    } = options;
    this.x = x;
    this.y = y;
    this.zoom = zoom;
    this.rotation = rotation;
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
    this.pixelPerfect = pixelPerfect;
    this.#check();
  }

  /** The width that a canvas needs to show the view, in its own pixels. */
  get canvasWidth(): number {
    return Math.round(this.width * this.pixelRatio);
  }

  /** The height that a canvas needs to show the view, in its own pixels. */
  get canvasHeight(): number {
    return Math.round(this.height * this.pixelRatio);
  }

  /** Changes the size of the view, about its centre. */
  resize(width: number, height: number, pixelRatio: number = this.pixelRatio): void {
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
  }

  /** Moves to the centre of a map's picture, keeping the zoom. */
  centerOn(map: TileMap): void {
    const frame = mapFrame(map);
    const lifted = (gridOf(map).lift * map.z) / map.scale;
    const centre = transformPoint(
      invert(gridOf(map).projection),
      frame.x + frame.width / 2,
      frame.y + frame.height / 2 - lifted,
    );
    this.x = map.x + centre.x * map.scale;
    this.y = map.y + centre.y * map.scale;
  }

  /** Moves and zooms so that the whole of a map just fits, with `padding` CSS pixels to spare on each side. */
  fit(map: TileMap, padding = 0): void {
    const frame = mapFrame(map);
    const turned = transformedBox(
      this.#turn(map.scale, identity()),
      frame.width || 1,
      frame.height || 1,
      emptyRect(),
    );
    const room = (side: number): number => Math.max(1, side - 2 * padding);
    this.zoom = Math.min(room(this.width) / turned.width, room(this.height) / turned.height);
    this.centerOn(map);
  }

  /** The ground point under a screen position, as a map shows it. */
  screenToGround(map: TileMap, x: number, y: number): Point {
    const local = transformPoint(invert(this.#localToScreen(map)), checkFinite("x", x), checkFinite("y", y));
    return { x: map.x + local.x * map.scale, y: map.y + local.y * map.scale };
  }

  /** The screen position of a ground point, as a map shows it. */
  groundToScreen(map: TileMap, x: number, y: number): Point {
    return transformPoint(this.#localToScreen(map), (x - map.x) / map.scale, (y - map.y) / map.scale);
  }

  /** The cell under a screen position, by the exact outline of a diamond or hexagon. It may lie outside the map. */
  screenToCell(map: TileMap, x: number, y: number): Cell {
    const ground = this.screenToGround(map, x, y);
    return groundToCell(map, ground.x, ground.y);
  }

  /** The screen position of a cell's centre. */
  cellToScreen(map: TileMap, col: number, row: number): Point {
    const { x, y } = cellToGround(map, col, row);
    return this.groundToScreen(map, x, y);
  }

  /** The screen positions of a cell's corners, clockwise: for drawing a cursor. */
  cellOutline(map: TileMap, col: number, row: number): Point[] {
    return groundOutline(map, col, row).map(({ x, y }) => this.groundToScreen(map, x, y));
  }

  /**
   * @internal Writes into `out` the transform from a map's picture to canvas pixels. With `snap`, the camera moves by
   * whole pixels, so that hard ones don't shimmer. It is the camera that is rounded, so that maps that touch still do.
   */
  viewToCanvas(map: TileMap, snap: boolean, out: Affine): Affine {
    this.#check();
    const { projection, lift } = gridOf(checkMap(map));
    this.#turn(this.#canvasScale(), out);
    out.e = this.canvasWidth / 2;
    out.f = this.canvasHeight / 2;
    translate(
      out,
      -projection.a * this.x - projection.c * this.y,
      -projection.b * this.x - projection.d * this.y,
      out,
    );
    if (snap || this.pixelPerfect) {
      out.e = toPixel(out.e);
      out.f = toPixel(out.f);
    }
    const x = projection.a * map.x + projection.c * map.y - projection.e * map.scale;
    const y = projection.b * map.x + projection.d * map.y - projection.f * map.scale - lift * map.z;
    return this.#turn(this.#canvasScale() * map.scale, translate(out, x, y, out));
  }

  #canvasScale(): number {
    const scale = this.zoom * this.pixelRatio;
    if (!this.pixelPerfect) return scale;
    // The allowance keeps a product such as 2.9999999 at 3.
    return scale >= 1 - 1e-6 ? Math.floor(scale + 1e-6) : 1 / Math.ceil(1 / scale - 1e-6);
  }

  #turn(scale: number, out: Affine): Affine {
    out.a = out.d = scale * exact(Math.cos(this.rotation));
    out.c = scale * exact(Math.sin(this.rotation));
    out.b = -out.c;
    return out;
  }

  /** From the ground as the map measures it, before its own position and scale. */
  #localToScreen(map: TileMap): Affine {
    const out = this.viewToCanvas(map, false, identity());
    multiply({ ...identity(), a: 1 / this.pixelRatio, d: 1 / this.pixelRatio }, out, out);
    return multiply(out, gridOf(map).projection, out);
  }

  #check(): void {
    const { x, y, zoom, rotation, width, height, pixelRatio } = this;
    if (
      Number.isFinite(x + y + zoom + rotation + width + height + pixelRatio) &&
      zoom > 0 &&
      pixelRatio > 0 &&
      width >= 0 &&
      height >= 0
    )
      return;
    const values = Object.entries({ x, y, zoom, rotation, width, height, pixelRatio }).map(
      ([name, value]) => `${name} ${quote(value)}`,
    );
    throw badArgument(
      `A camera needs finite numbers, a zoom and pixelRatio above 0, and a size of 0 or more. It has ${values.join(", ")}.`,
    );
  }
}

/** Returns the value if it is a camera, and throws otherwise. */
export function checkCamera(camera: Camera): Camera {
  if (camera instanceof Camera) return camera;
  throw badArgument(`A camera is needed here, not ${quote(camera)}.`);
}
