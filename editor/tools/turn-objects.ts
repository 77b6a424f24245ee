import { flipsOf, type MapObject, type Point, withFlips } from "tilewright";
import type { LayerSpace } from "../stage/layer-space.ts";
import { type FlipOrTurn, movedPoint } from "../state/float.ts";
import { ObjectFrame } from "./object-frame.ts";
import { tidy } from "./snap.ts";

/** Flips or turns some objects of a layer as they are seen, about a screen position or else the centre of them all. */
export function turnObjects(
  space: LayerSpace,
  objects: readonly MapObject[],
  move: FlipOrTurn,
  pivot?: Point,
): void {
  const frames = objects.map((object) => new ObjectFrame(space, object));
  const middle =
    pivot ??
    middleOf(frames.flatMap((frame) => [frame.at(0, 0), frame.at(1, 0), frame.at(1, 1), frame.at(0, 1)]));
  const carry = (point: Point): Point => {
    const { x, y } = movedPoint({ x: point.x - middle.x, y: point.y - middle.y }, move);
    return { x: middle.x + x, y: middle.y + y };
  };
  for (const [index, object] of objects.entries()) {
    const centre = carry(frames[index]!.at(0.5, 0.5));
    if (typeof move !== "number") mirror(space, object, move);
    else if (object.shape !== "point") object.rotation = tidy((object.rotation + 90 * move + 360) % 360);
    const [origin, now] = [space.toScreen(object), new ObjectFrame(space, object).at(0.5, 0.5)];
    const to = space.localAt({ x: origin.x + centre.x - now.x, y: origin.y + centre.y - now.y });
    // An object that stays where it is keeps every digit of its position.
    if (Math.hypot(to.x - object.x, to.y - object.y) > 1e-4)
      Object.assign(object, { x: tidy(to.x), y: tidy(to.y) });
  }
}

function mirror({ map }: LayerSpace, object: MapObject, axis: "horizontal" | "vertical"): void {
  const { gid, points, rotation, width, height, text } = object;
  const flips = flipsOf(gid);
  // A diamond's mirror image has its two axes swapped.
  const swaps = map.orientation === "isometric" && !gid && !text;
  if (rotation !== 0) object.rotation = tidy((360 - rotation) % 360);
  if (gid) object.gid = withFlips(gid, { ...flips, [axis]: !flips[axis] });
  if (swaps) Object.assign(object, { width: height, height: width });
  if (points.length === 0) return;
  const [sign, middle] = [axis === "horizontal" ? 1 : -1, middleOf(points)];
  object.points = points.map((point) => {
    const [x, y] = [point.x - middle.x, point.y - middle.y];
    const [across, down] = swaps ? [sign * y, sign * x] : [-sign * x, sign * y];
    return { x: tidy(middle.x + across), y: tidy(middle.y + down) };
  });
}

function middleOf(points: readonly Point[]): Point {
  const along = (axis: keyof Point): number =>
    (points.reduce((least, point) => Math.min(least, point[axis]), Infinity) +
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) /
    2;
  return { x: along("x"), y: along("y") };
}
