import { badArgument, checkFinite, checkKeys, quote } from "../core/errors.ts";
import { type Cell, type CellAtHeight, isCell, type Point, type Rect } from "../core/geometry.ts";
import type { Layer } from "../core/layer.ts";
import type { Projection } from "../core/projection.ts";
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
import { cellToGround, groundOutline, groundToCell } from "../grid/ground.ts";
import { frameIn } from "../grid/map-frame.ts";
import { checkProjection, type MapView, viewOf } from "../grid/map-view.ts";
import { exact } from "../grid/placement.ts";
import { emptyRect } from "../grid/rect.ts";
import { groundOf, isWorld } from "../world/is-world.ts";
import type { World } from "../world/world.ts";
import { follow, type FollowOptions, keepWithin } from "./camera-motion.ts";
import { pickCell, type PickedCell } from "./pick.ts";
import { toPixel } from "./pixel-snap.ts";

type CameraField = "x" | "y" | "zoom" | "rotation" | "pixelRatio" | "pixelPerfect" | "projection" | "bounds";

/** How to make a {@link Camera}. */
export interface CameraOptions extends Pick<Camera, "width" | "height">, Partial<Pick<Camera, CameraField>> {}

/**
 * What part of the ground is seen, and how large. By default it shows each map as authored.
 * Its methods, but for `pick`, take a world in place of a map.
 * Screen positions are in CSS pixels from the top-left corner of the view.
 *
 * A camera starts at (0, 0). Its conversions between the screen and the ground include the map's position and scale,
 * but no layer's offset or parallax.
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
  /**
   * Whether `zoom` is rounded down as it is used, so that each pixel of the map is a whole number of canvas pixels.
   * Below 1, `zoom * pixelRatio` is rounded down to 1/2, 1/3 and so on.
   */
  pixelPerfect: boolean;
  /**
   * How it shows the ground: as each map was `authored` (the default), through a projection, or with null from above.
   *
   * Through a projection that is not the map's own, flat layers and images are stretched with the ground. Stretched art
   * is resampled, so back ends may differ in single pixels. Sprites, tile objects, text and `ysort` tiles stay upright.
   * From above, the tiles of a raised isometric layer are cut off at their cells, so that blocks show only their tops,
   * and its `ysort` tiles shrink to the width of a cell.
   */
  projection: Projection | null | "authored";
  /**
   * A rectangle of the view, such as {@link boundsOf} gives, that it stays within. `x` and `y` are pulled back as it is used.
   * A rectangle that is smaller than the view is centred in it.
   */
  bounds: Rect | undefined;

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
      projection = "authored",
      bounds,
    } = options;
    this.x = x;
    this.y = y;
    this.zoom = zoom;
    this.rotation = rotation;
    this.width = width;
    this.height = height;
    this.pixelRatio = pixelRatio;
    this.pixelPerfect = pixelPerfect;
    this.projection = projection && projection !== "authored" ? checkProjection(projection) : projection;
    this.bounds = bounds;
    // A canvas or a screen's rectangle may stand for the size, and has other keys.
    if (options.constructor === Object) checkKeys("A camera", options, Object.keys(this));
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

  /**
   * The box round a map as this camera projects it, raised layers included, in pixels of the view at zoom 1.
   * Ask again after changing `projection`.
   */
  boundsOf(map: TileMap | World): Rect {
    const view = this.#viewOf(map);
    const { x, y, width, height } = isWorld(map) ? map.frameIn(view) : frameIn(map, view);
    const ground = groundOf(map);
    const { scale } = ground;
    const corner = transformPoint(placeInView(ground, view, identity()), x * scale, y * scale);
    return { ...corner, width: width * scale, height: height * scale };
  }

  /** Moves to the centre of a map's picture, keeping the zoom. */
  centerOn(map: TileMap | World): void {
    const { x, y, width, height } = this.boundsOf(map);
    Object.assign(this, transformPoint(invert(this.#viewOf(map).axes), x + width / 2, y + height / 2));
  }

  /** Moves and zooms so that the whole of a map just fits, with `padding` CSS pixels to spare on each side. */
  fit(map: TileMap | World, padding = 0): void {
    const { width, height } = this.boundsOf(map);
    const turned = transformedBox(this.#turn(1, identity()), width || 1, height || 1, emptyRect());
    const room = (side: number): number => Math.max(1, side - 2 * padding);
    this.zoom = Math.min(room(this.width) / turned.width, room(this.height) / turned.height);
    this.centerOn(map);
  }

  /**
   * Moves towards a target on a map's ground, within `bounds`. Call it once a frame. With no options it jumps there.
   *
   * @example camera.follow(map, hero, { elapsed, lag: 120, deadZone: { width: 48, height: 32 } });
   */
  follow(
    map: TileMap | World,
    target: Readonly<Point> & { readonly z?: number | undefined },
    options: FollowOptions = {},
  ): void {
    const view = this.#viewOf(map);
    follow(this, view, target, target?.z ?? groundOf(map).z, options);
    this.#keepInBounds(view);
  }

  /** The ground point under a screen position, as a map shows it, at height `z`: by default the map's own. */
  screenToGround(map: TileMap | World, x: number, y: number, z?: number): Point {
    const ground = groundOf(map);
    const toLocal = invert(this.#localToScreen(ground, z));
    const local = transformPoint(toLocal, checkFinite("x", x), checkFinite("y", y));
    return { x: ground.x + local.x * ground.scale, y: ground.y + local.y * ground.scale };
  }

  /** The screen position of a ground point, as a map shows it, at height `z`: by default the map's own. */
  groundToScreen(map: TileMap | World, x: number, y: number, z?: number): Point {
    const ground = groundOf(map);
    return transformPoint(
      this.#localToScreen(ground, z),
      (x - ground.x) / ground.scale,
      (y - ground.y) / ground.scale,
    );
  }

  /** The cell under a screen position, by the exact outline of a diamond or hexagon. It may lie outside the map. */
  screenToCell(map: TileMap | World, x: number, y: number, z?: number): Cell {
    const ground = this.screenToGround(map, x, y, z);
    return groundToCell(groundOf(map), ground.x, ground.y);
  }

  /** The screen position of a cell's centre. */
  cellToScreen(map: TileMap | World, col: number, row: number, z?: number): Point;
  /** The same, for a cell given as `{ col, row }`, perhaps with a `z`. */
  cellToScreen(map: TileMap | World, cell: CellAtHeight): Point;
  cellToScreen(map: TileMap | World, col: number | CellAtHeight, row?: number, z?: number): Point {
    if (isCell(col)) return this.cellToScreen(map, col.col, col.row, col.z);
    const { x, y } = cellToGround(groundOf(map), col, row!);
    return this.groundToScreen(map, x, y, z);
  }

  /** The screen positions of a cell's corners, clockwise: for drawing a cursor. */
  cellOutline(map: TileMap | World, col: number, row: number, z?: number): Point[];
  /** The same, for a cell given as `{ col, row }`, perhaps with a `z`. */
  cellOutline(map: TileMap | World, cell: CellAtHeight): Point[];
  cellOutline(map: TileMap | World, col: number | CellAtHeight, row?: number, z?: number): Point[] {
    if (isCell(col)) return this.cellOutline(map, col.col, col.row, col.z);
    return groundOutline(groundOf(map), col, row!).map(({ x, y }) => this.groundToScreen(map, x, y, z));
  }

  /**
   * The topmost cell under a screen position that holds a tile, allowing for each layer's elevation and offset. It
   * looks in the visible tile layers that have no parallax, or just in `layers`, visible or not.
   */
  pick(
    map: TileMap,
    x: number,
    y: number,
    options: { layers?: readonly (Layer | string)[] | undefined } = {},
  ): PickedCell | undefined {
    return pickCell(checkMap(map), (z) => this.screenToGround(map, x, y, z), options.layers);
  }

  /**
   * @internal Writes into `out` the transform from a map's view to canvas pixels, and returns that view. With `snap`,
   * the camera moves by whole pixels, so that hard ones don't shimmer. It is the camera that is rounded, so that maps
   * that touch still do.
   */
  aim(map: TileMap, snap: boolean, out: Affine): MapView {
    const view = this.#viewOf(map);
    const { a, b, c, d } = view.axes;
    this.#keepInBounds(view);
    this.#turn(this.#canvasScale(), out);
    out.e = this.canvasWidth / 2;
    out.f = this.canvasHeight / 2;
    translate(out, -a * this.x - c * this.y, -b * this.x - d * this.y, out);
    if (snap || this.pixelPerfect) {
      out.e = toPixel(out.e);
      out.f = toPixel(out.f);
    }
    this.#turn(this.#canvasScale() * map.scale, placeInView(map, view, out));
    return view;
  }

  #viewOf(map: TileMap | World): MapView {
    this.#check();
    return viewOf(groundOf(map), this.projection);
  }

  #keepInBounds(view: MapView): void {
    if (!this.bounds) return;
    const cos = Math.abs(exact(Math.cos(this.rotation))) / this.#canvasScale();
    const sin = Math.abs(exact(Math.sin(this.rotation))) / this.#canvasScale();
    const { canvasWidth: width, canvasHeight: height } = this;
    keepWithin(this, view, this.bounds, cos * width + sin * height, sin * width + cos * height);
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
  #localToScreen(map: TileMap, z: number | undefined): Affine {
    const out = identity();
    const view = this.aim(map, false, out);
    multiply({ ...identity(), a: 1 / this.pixelRatio, d: 1 / this.pixelRatio }, out, out);
    if (z !== undefined) translate(out, 0, (view.lift * (map.z - checkFinite("z", z))) / map.scale, out);
    return multiply(out, view.fromGround, out);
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

/** @internal Moves a transform's origin from that of the whole ground's view to that of one map's. */
export function placeInView(
  map: TileMap,
  { fromGround: { a, b, c, d, e, f }, lift }: MapView,
  out: Affine,
): Affine {
  const { x, y, z, scale } = map;
  return translate(out, a * x + c * y - e * scale, b * x + d * y - f * scale - lift * z, out);
}

/** Returns the value if it is a camera, and throws otherwise. */
export function checkCamera(camera: Camera): Camera {
  if (camera instanceof Camera) return camera;
  throw badArgument(`A camera is needed here, not ${quote(camera)}.`);
}
