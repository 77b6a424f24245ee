import type { Point } from "tilewright";

/** What a move of a held pointer asks of the view: the arguments of `Viewport.pan`. */
export type Drag = [from: Point, to: Point, scale: number];

/** The buttons and fingers that are down, by their pointers' ids, and where each is. */
export type HeldPointers = Map<number, Point>;

/** Where an event is, from an element's top left corner. */
export function pointIn(element: Element, { clientX, clientY }: MouseEvent): Point {
  const { left, top } = element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** Notes where a pointer has gone, if it is held. One drags; two pinch about the point between them. */
export function dragTo(held: HeldPointers, id: number, to: Point): Drag | undefined {
  const from = held.get(id);
  if (!from) return undefined;
  held.set(id, to);
  const other = [...held].find(([otherId]) => otherId !== id)?.[1];
  if (!other) return [from, to, 1];
  const middle = (point: Point): Point => ({ x: (point.x + other.x) / 2, y: (point.y + other.y) / 2 });
  const span = (point: Point): number => Math.max(1, Math.hypot(point.x - other.x, point.y - other.y));
  return [middle(from), middle(to), span(to) / span(from)];
}
