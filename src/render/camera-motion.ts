import { badArgument, checkFinite, checkKeys, quote } from "../core/errors.ts";
import type { Point, Rect } from "../core/geometry.ts";
import type { MapView } from "../grid/map-view.ts";

/** How a camera follows a target. */
export interface FollowOptions {
  /** Milliseconds since the last frame. `lag` needs it. */
  elapsed?: number | undefined;
  /** The milliseconds in which the camera closes half of the distance, at any frame rate. Default: 0, so at once. */
  lag?: number | undefined;
  /** A box round the centre, in pixels of the view at zoom 1, within which the target can move and not be followed. */
  deadZone?: { readonly width: number; readonly height: number } | undefined;
}

const OPTIONS = ["elapsed", "lag", "deadZone"];

/** Moves the ground point at the centre of a view towards a target. */
export function follow(
  centre: Point,
  view: MapView,
  target: Readonly<Point>,
  z: number,
  options: FollowOptions,
): void {
  checkKeys("follow", options, OPTIONS);
  const { elapsed, lag = 0, deadZone } = options;
  const x = checkFinite("A target's x", target?.x) - centre.x;
  const y = checkFinite("A target's y", target.y) - centre.y;
  if (!(lag >= 0)) throw badArgument(`lag must be 0 or more milliseconds, not ${quote(lag)}.`);
  const share = lag === 0 ? 1 : 1 - 0.5 ** (Math.max(0, checkFinite("With lag, elapsed", elapsed)) / lag);
  const { a, b, c, d } = view.axes;
  const across = beyond(a * x + c * y, deadZone ? checkFinite("A dead zone's width", deadZone.width) : 0);
  const down = beyond(
    b * x + d * y - view.lift * checkFinite("A target's z", z),
    deadZone ? checkFinite("A dead zone's height", deadZone.height) : 0,
  );
  moveInView(centre, view, across * share, down * share);
}

/** Moves a centre so that a box round it stays within bounds, or is centred on them where they are too small. */
export function keepWithin(centre: Point, view: MapView, bounds: Rect, width: number, height: number): void {
  const { a, b, c, d } = view.axes;
  const across = bounds.x + bounds.width / 2 - a * centre.x - c * centre.y;
  const down = bounds.y + bounds.height / 2 - b * centre.x - d * centre.y;
  if (Number.isNaN(across + down))
    throw badArgument("A camera's bounds are { x, y, width, height }, such as camera.boundsOf(map) gives.");
  moveInView(centre, view, beyond(across, bounds.width - width), beyond(down, bounds.height - height));
}

/** How far a distance reaches out of a span that is centred on 0. */
function beyond(distance: number, span: number): number {
  return Math.sign(distance) * Math.max(0, Math.abs(distance) - Math.max(0, span) / 2);
}

function moveInView(centre: Point, { axes: { a, b, c, d } }: MapView, across: number, down: number): void {
  const area = a * d - b * c;
  centre.x += (d * across - c * down) / area;
  centre.y += (a * down - b * across) / area;
}
