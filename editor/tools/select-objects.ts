import { MousePointer2 } from "lucide-preact";
import type { MapObject, Point } from "tilewright";
import { LayerSpace } from "../stage/layer-space.ts";
import { refusalOf } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { type Handle, handlesOf } from "./handles.ts";
import { ObjectFrame, REACH } from "./object-frame.ts";
import { snap, tidy } from "./snap.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";

export const selectObjects: Tool = {
  name: "Select objects",
  key: "S",
  icon: MousePointer2,
  hint: "Click or drag to select; Shift adds. Drag to move, or by a handle to resize and turn. Ctrl switches snapping.",
  on: "object",
  harmless: true,
  start(space, pointer) {
    const { session } = space;
    const handle = handleAt(space, pointer);
    if (handle) return handle.grab(pointer);
    const object = objectAt(session, pointer);
    if (!object) return band(space, pointer);

    session.select(object.layer);
    const selected = session.objects.peek();
    if (!selected.includes(object)) session.objects.value = pointer.shift ? [...selected, object] : [object];
    else if (pointer.shift) session.objects.value = selected.filter((each) => each !== object);
    return carry(new LayerSpace(session, object.layer), object, pointer);
  },
  hover: (_pen, space, pointer) => handleAt(space, pointer)?.cursor ?? "default",
};

/** The handles that show: those of a single object, on a layer that can be edited. */
export function shownHandles(space: LayerSpace): Handle[] {
  const [object, other] = space.session.objects.peek();
  return object?.layer && !other && !refusalOf(object.layer) ? handlesOf(space, object) : [];
}

function handleAt(space: LayerSpace, { x, y }: Point): Handle | undefined {
  const distance = (handle: Point): number => Math.hypot(handle.x - x, handle.y - y);
  return shownHandles(space)
    .filter((handle) => distance(handle) <= REACH)
    .toSorted((a, b) => distance(a) - distance(b))[0];
}

/** Of the objects under a screen position, the smallest, so that a large area hides nothing. */
function objectAt(session: Session, at: Point): MapObject | undefined {
  let found: { object: MapObject; size: number } | undefined;
  for (const layer of session.map.allLayers()) {
    if (layer.type !== "object" || refusalOf(layer)) continue;
    const space = new LayerSpace(session, layer);
    for (const object of layer.objects) {
      const frame = new ObjectFrame(space, object);
      const size = frame.box.width * frame.box.height;
      if (size <= (found?.size ?? Infinity) && frame.covers(at)) found = { object, size };
    }
  }
  return found?.object;
}

function carry(space: LayerSpace, held: MapObject, start: Pointer): Gesture {
  const homes = new Map(space.session.objects.peek().map((object) => [object, { x: object.x, y: object.y }]));
  const [home, grip] = [homes.get(held), space.localAt(start)];
  let moving = false;
  return {
    move(pointer) {
      moving ||= Math.hypot(pointer.x - start.x, pointer.y - start.y) > 3;
      if (!moving || !home) return;
      const { x, y } = space.localAt(pointer);
      const to = snap(space, { x: home.x + x - grip.x, y: home.y + y - grip.y }, pointer.ctrl);
      for (const [object, own] of homes)
        Object.assign(object, { x: tidy(own.x + to.x - home.x), y: tidy(own.y + to.y - home.y) });
    },
  };
}

function band(space: LayerSpace, start: Pointer): Gesture {
  const { session, layer } = space;
  let end: Point = start;
  const overlaps = (corners: readonly Point[], axis: keyof Point): boolean =>
    corners.some((corner) => corner[axis] >= Math.min(start[axis], end[axis])) &&
    corners.some((corner) => corner[axis] <= Math.max(start[axis], end[axis]));
  return {
    move: (pointer) => void (end = pointer),
    finish() {
      const isDragged = Math.hypot(end.x - start.x, end.y - start.y) > 3;
      const candidates = isDragged && layer?.type === "object" && !refusalOf(layer) ? layer.objects : [];
      const inside = candidates.filter((object) => {
        const { corners } = new ObjectFrame(space, object);
        return overlaps(corners, "x") && overlaps(corners, "y");
      });
      session.objects.value = [...new Set([...(start.shift ? session.objects.peek() : []), ...inside])];
    },
    draw: (pen) => pen.region([start, { x: end.x, y: start.y }, end, { x: start.x, y: end.y }]),
  };
}
