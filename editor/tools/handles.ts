import type { MapObject, Point } from "tilewright";
import type { LayerSpace } from "../stage/layer-space.ts";
import { ObjectFrame } from "./object-frame.ts";
import { snap, tidy } from "./snap.ts";
import type { Gesture, Pointer } from "./tool.ts";

/** Something on a selected object to drag. */
export interface Handle extends Point {
  readonly kind: "resize" | "turn" | "corner" | "new-corner";
  readonly cursor: string;
  grab(pointer: Pointer): Gesture;
}

const SIDES = [
  [0, 0],
  [0.5, 0],
  [1, 0],
  [1, 0.5],
  [1, 1],
  [0.5, 1],
  [0, 1],
  [0, 0.5],
] as const;
const CURSORS = ["ew-resize", "nwse-resize", "ns-resize", "nesw-resize"];
/** In CSS pixels: how far outside a polygon its resize handles lie, clear of its corners; and the turning one outside anything. */
const [MARGIN, STALK] = [12, 28];

/** The handles of an object. */
export function handlesOf(space: LayerSpace, object: MapObject): Handle[] {
  if (object.shape === "point") return [];
  const frame = new ObjectFrame(space, object);
  const centre = frame.at(0.5, 0.5);
  const pushed = ({ x, y }: Point, by: number): Point => {
    const angle =
      Math.hypot(x - centre.x, y - centre.y) < 0.01 ? -Math.PI / 2 : Math.atan2(y - centre.y, x - centre.x);
    return { x: x + by * Math.cos(angle), y: y + by * Math.sin(angle) };
  };
  const [first, opposite] = [frame.at(0, 0), frame.at(1, 1)];
  // On a small object, handles at the sides would leave nothing to drag it by.
  const isRoomy = Math.hypot(first.x - opposite.x, first.y - opposite.y) > 60;
  const resizing = SIDES.filter((_, index) => isRoomy || index % 2 === 0).map(([across, down]): Handle => {
    const at = pushed(frame.at(across, down), object.points.length > 0 ? MARGIN : isRoomy ? 0 : 4);
    const eighths = Math.round(Math.atan2(at.y - centre.y, at.x - centre.x) / (Math.PI / 4));
    return {
      ...at,
      kind: "resize",
      cursor: CURSORS[(eighths + 8) % 4]!,
      grab: (pointer) => resize(space, object, frame, across, down, pointer),
    };
  });
  const turning: Handle = {
    ...pushed(frame.at(0.5, 0), STALK),
    kind: "turn",
    cursor: "grab",
    grab: (pointer) => turn(space, object, centre, pointer),
  };
  return [...cornerHandles(space, object, frame), ...resizing, turning];
}

function cornerHandles(space: LayerSpace, object: MapObject, frame: ObjectFrame): Handle[] {
  const { points } = object;
  const drag = (list: readonly Point[], index: number): Gesture => ({
    move(pointer) {
      const { x, y } = frame.toOwn(space.toScreen(snap(space, space.localAt(pointer), pointer.ctrl)));
      object.points = list.with(index, { x: tidy(x), y: tidy(y) });
    },
  });
  return points.flatMap((point, index) => {
    const corner: Handle = {
      ...frame.toScreen(point),
      kind: "corner",
      cursor: "crosshair",
      grab({ alt }) {
        if (!alt) return drag(points, index);
        if (points.length > (object.shape === "polygon" ? 3 : 2)) object.points = points.toSpliced(index, 1);
        return {};
      },
    };
    const next = points[index + 1] ?? (object.shape === "polygon" ? points[0] : undefined);
    if (!next) return [corner];
    const middle = { x: (point.x + next.x) / 2, y: (point.y + next.y) / 2 };
    const grab = (): Gesture => drag(points.toSpliced(index + 1, 0, middle), index + 1);
    return [corner, { ...frame.toScreen(middle), kind: "new-corner", cursor: "copy", grab }];
  });
}

function resize(
  space: LayerSpace,
  object: MapObject,
  frame: ObjectFrame,
  across: number,
  down: number,
  start: Pointer,
): Gesture {
  const { box } = frame;
  const { points } = object;
  const grip = frame.at(across, down);
  return {
    move(pointer) {
      const held = { x: grip.x + pointer.x - start.x, y: grip.y + pointer.y - start.y };
      const to = frame.toOwn(
        object.rotation % 90 === 0 ? space.toScreen(snap(space, space.localAt(held), pointer.ctrl)) : held,
      );
      const length = (share: number, at: number, from: number, old: number): number =>
        share === 0.5 || (old === 0 && points.length > 0)
          ? old
          : Math.max(1, share === 1 ? at - from : from + old - at);
      let [width, height] = [length(across, to.x, box.x, box.width), length(down, to.y, box.y, box.height)];
      if (pointer.shift && box.width > 0 && box.height > 0) {
        const ratio = Math.max(
          across === 0.5 ? 0 : width / box.width,
          down === 0.5 ? 0 : height / box.height,
        );
        [width, height] = [box.width * ratio, box.height * ratio];
      }
      const [scaleX, scaleY] = [box.width ? width / box.width : 1, box.height ? height / box.height : 1];
      // The side across from the handle stays where it is.
      const fixed = { x: box.x + (1 - across) * box.width, y: box.y + (1 - down) * box.height };
      const { x, y } = space.localAt(
        frame.toScreen({ x: fixed.x * (1 - scaleX), y: fixed.y * (1 - scaleY) }),
      );
      Object.assign(object, { x: tidy(x), y: tidy(y) });
      if (points.length > 0)
        object.points = points.map((point) => ({ x: tidy(point.x * scaleX), y: tidy(point.y * scaleY) }));
      else Object.assign(object, { width: tidy(width), height: tidy(height) });
    },
  };
}

function turn(space: LayerSpace, object: MapObject, centre: Point, start: Pointer): Gesture {
  const { rotation } = object;
  const origin = space.toScreen(object);
  const degreesTo = ({ x, y }: Point): number => (Math.atan2(y - centre.y, x - centre.x) * 180) / Math.PI;
  return {
    move(pointer) {
      const step = pointer.ctrl ? 1 : 15;
      const next = Math.round((rotation + degreesTo(pointer) - degreesTo(start)) / step) * step;
      const about = new DOMMatrix()
        .translate(centre.x, centre.y)
        .rotate(next - rotation)
        .translate(-centre.x, -centre.y);
      const { x, y } = space.localAt(about.transformPoint(origin));
      Object.assign(object, { x: tidy(x), y: tidy(y), rotation: ((next % 360) + 360) % 360 });
    },
  };
}
