import { checkCollision, type Collision } from "../collision/collision.ts";
import type { PathCell } from "../collision/paths/find-path.ts";
import type { Trace } from "../collision/point-probe.ts";
import type { GroundPoint } from "../collision/raycast.ts";
import type { CollisionShape } from "../collision/shapes-in.ts";
import { checkKeys } from "../core/errors.ts";
import type { Point, Rect } from "../core/geometry.ts";
import { identity, invert, multiply, transformPoint } from "../grid/affine.ts";
import { cellToGround } from "../grid/ground.ts";
import { boxThrough, cornersOf, grown } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import type { Overlay, OverlayPen } from "../render/overlay.ts";

/** What a {@link CollisionOverlay} shows. */
export type CollisionOverlayOptions = Partial<Pick<CollisionOverlay, "colliders" | "queries" | "paths">>;

const COLORS: Record<CollisionShape["kind"], string> = {
  solid: "#ff3b30",
  "one-way": "#ffd600",
  liquid: "#2997ff",
  ladder: "#30d158",
};
const [HIT, MISS, PATH] = ["#ff2d92", "#7dffb0", "#ffffff"];
const SIDES = { top: [0, -1], right: [1, 0], bottom: [0, 1], left: [-1, 0] } as const;
/** With more cells than this in view, their shapes would take too long to merge, and be too small to see. */
const MOST_CELLS = 300_000;
const MOST_TRACES = 1000;

/** From the ground to the canvas. */
type Project = (point: GroundPoint) => Point;

/**
 * Shows a map's colliders, the queries made of it, and paths, each at its height.
 *
 * @example renderer.draw(map, camera, { overlays: [new CollisionOverlay(collision)] });
 */
export class CollisionOverlay implements Overlay {
  /** Whether it is drawn at all. */
  visible = true;
  /**
   * The merged shapes: solids in red, one-way ones in yellow, liquids in blue and ladders in green. Default: true. They
   * are shown for up to 300,000 cells in view.
   */
  colliders: boolean;
  /** The points, rays and boxes asked about since it was last drawn, and each mover's box: pink if they hit. Default: true. */
  queries: boolean;
  /** Paths to show, such as `findPath` gives. */
  paths: readonly (readonly PathCell[] | undefined)[];
  readonly #collision: Collision;
  readonly #traces: Trace[] = [];

  constructor(collision: Collision, options: CollisionOverlayOptions = {}) {
    checkKeys("CollisionOverlay", options, ["colliders", "queries", "paths"]);
    this.#collision = checkCollision(collision);
    ({ colliders: this.colliders = true, queries: this.queries = true, paths: this.paths = [] } = options);
    this.#listen();
  }

  /** @internal */
  paint(state: DrawState, pen: OverlayPen): void {
    const collision = this.#collision;
    const { map } = collision;
    if (state.scene.map !== map) return;
    state.aim(undefined);
    const { view, toCanvas, pixelRatio } = state;
    const toView = multiply(
      view.fromGround,
      invert({ ...identity(), a: map.scale, d: map.scale, e: map.x, f: map.y }),
      identity(),
    );
    const project: Project = ({ x, y, z = map.z }) => {
      const flat = transformPoint(toView, x, y);
      return transformPoint(toCanvas, flat.x, flat.y - (view.lift * (z - map.z)) / map.scale);
    };
    if (this.colliders) {
      const { layers, blockHeight } = collision.solids;
      const reach = view.lift * layers.reduce((far, { z }) => Math.max(far, Math.abs(z) + blockHeight), 0);
      for (const shape of this.#shapesIn(boxThrough(invert(toView), grown(state.visible, 0, reach))))
        paintShape(pen, shape, project, view.lift > 0, pixelRatio);
    }
    for (const path of this.paths) {
      const points = (path ?? []).map(({ col, row, z }) => project({ ...cellToGround(map, col, row), z }));
      pen.line(points, "#000000a0", 4 * pixelRatio);
      pen.line(points, PATH, 2 * pixelRatio);
      for (const point of points) paintDot(pen, point, PATH, pixelRatio);
    }
    for (const trace of this.#traces.splice(0)) if (this.queries) paintTrace(pen, trace, project, pixelRatio);
    this.#listen();
  }

  /** Listening costs garbage, so it stops by itself when nobody draws what it has heard. */
  #listen(): void {
    const { probe } = this.#collision;
    const hear = (trace: Trace): void => {
      if (this.#traces.push(trace) >= MOST_TRACES) probe.onTrace = undefined;
    };
    probe.onTrace = this.queries ? hear : undefined;
  }

  #shapesIn(area: Rect): CollisionShape[] {
    const { map, solids } = this.#collision;
    solids.update();
    const { extent, cells } = solids;
    const width = Math.min(area.width / map.scale, extent.right - extent.left);
    const height = Math.min(area.height / map.scale, extent.bottom - extent.top);
    return width * height > MOST_CELLS * cells.stepX * cells.stepY ? [] : this.#collision.shapes(area);
  }
}

function paintShape(
  pen: OverlayPen,
  { kind, points, z, topZ, sides }: CollisionShape,
  project: Project,
  lifts: boolean,
  pixel: number,
): void {
  const color = COLORS[kind];
  const at = (height: number): Point[] =>
    points.map(({ x, y }) => project({ x, y, z: Number.isFinite(height) ? height : undefined }));
  const base = at(z);
  pen.polygon(base, `${color}50`);
  pen.line([...base, base[0]!], color, pixel);
  points.forEach((from, index) => {
    const next = (index + 1) % points.length;
    const [nx, ny] = [points[next]!.y - from.y, from.x - points[next]!.x];
    if (sides.some((side) => SIDES[side][0] * nx + SIDES[side][1] * ny > 0))
      pen.line([base[index]!, base[next]!], color, 3 * pixel);
  });
  if (!lifts || kind !== "solid") return;
  const top = at(topZ);
  pen.line([...top, top[0]!], `${color}90`, pixel);
  if (points.length <= 8)
    base.forEach((corner, index) => pen.line([corner, top[index]!], `${color}90`, pixel));
}

function paintTrace(pen: OverlayPen, { kind, from, to, hit }: Trace, project: Project, pixel: number): void {
  const color = hit ? HIT : MISS;
  if (kind === "box") {
    const corners = cornersOf({ ...from, width: to.x - from.x, height: to.y - from.y }).map((corner) =>
      project({ ...corner, z: from.z }),
    );
    pen.line([...corners, corners[0]!], color, 1.5 * pixel);
    return;
  }
  pen.line([project(from), project(to)], color, 1.5 * pixel);
  paintDot(pen, project(to), color, pixel);
}

function paintDot(pen: OverlayPen, { x, y }: Point, color: string, pixel: number): void {
  pen.polygon(
    cornersOf({ x: x - 2.5 * pixel, y: y - 2.5 * pixel, width: 5 * pixel, height: 5 * pixel }),
    color,
  );
}
