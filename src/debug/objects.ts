import type { MapObject } from "../core/map-object.ts";
import { identity, multiply, transformPoint } from "../grid/affine.ts";
import { groundOutlineOf, groundShapeOf } from "../grid/object-shape.ts";
import { boxAround, grown, overlaps } from "../grid/rect.ts";
import type { DrawState } from "../render/draw-state.ts";
import { LABEL_HEIGHT, paintLabel } from "../render/label.ts";
import type { OverlayPen } from "../render/overlay.ts";

/** In CSS pixels. */
export const FONT_SIZE = 11;
const COLOR = "#ffab00";
/** More names than this could not be read. */
const MAX_LABELS = 200;

/** Outlines the objects in view where they lie on the ground, hidden ones too, in each layer that is drawn. */
export function paintObjects(state: DrawState, pen: OverlayPen): void {
  const { scene, view, canvas, viewToCanvas, pixelRatio: pixel } = state;
  const labels: [text: string, x: number, y: number][] = [];
  for (const entry of scene.entries) {
    if (entry.layer.type !== "object" || !state.request.draws(entry)) continue;
    state.aim(entry);
    const toCanvas = multiply(state.toCanvas, scene.grid.projection, identity());
    const drop = transformPoint({ ...viewToCanvas, e: 0, f: 0 }, 0, view.lift * entry.elevation);

    for (const object of entry.layer.objects) {
      const shape = groundShapeOf(scene.map, object);
      const points = groundOutlineOf(shape).map(({ x, y }) => transformPoint(toCanvas, x, y));
      const { x, y } = transformPoint(toCanvas, object.x, object.y);
      const under = { x: x + drop.x, y: y + drop.y };
      const box = boxAround(points);
      if (!overlaps(grown(boxAround([...points, under]), 4 * pixel), canvas)) continue;
      pen.line(shape.kind === "line" ? points : [...points, ...points.slice(0, 1)], COLOR, 1.5 * pixel);
      pen.line([{ x, y }, under], `${COLOR}99`, pixel);
      pen.polygon(
        [
          { x, y: y - 3 * pixel },
          { x: x + 3 * pixel, y },
          { x, y: y + 3 * pixel },
          { x: x - 3 * pixel, y },
        ],
        COLOR,
      );
      const text = nameOf(object);
      if (text) labels.push([text, box.x, box.y - (FONT_SIZE * LABEL_HEIGHT + 4) * pixel]);
    }
  }
  if (labels.length > MAX_LABELS) return;
  for (const [text, x, y] of labels)
    paintLabel(state, pen, text, Math.max(0, x), Math.max(0, y), { size: FONT_SIZE * pixel });
}

function nameOf({ name, className, tile }: MapObject): string {
  return (name || className || (tile?.className ?? "")).replace(/\s+/g, " ").slice(0, 40);
}
