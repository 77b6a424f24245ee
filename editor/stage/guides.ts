// What is drawn over the map whatever the tool: the grid, selections and names.

import { findObjects, type Point } from "tilewright";
import { isLight, reachOf } from "../light/light-object.ts";
import { ObjectFrame } from "../tools/object-frame.ts";
import { selectObjects, shownHandles } from "../tools/select-objects.ts";
import { tool } from "../tools/toolbox.ts";
import { drawCells } from "./cell-outline.ts";
import type { LayerSpace } from "./layer-space.ts";
import type { ScreenPen } from "./screen-pen.ts";

/** In CSS pixels: with smaller cells, a grid would hide the map. */
const SMALLEST_CELL = 8;
const MOST_OUTLINES = 8000;
const MOST_NAMES = 200;
const REACH_COLOR = "#6cb6ff";

/** Draws the grid of a layer, at its height. */
export function drawGrid(pen: ScreenPen, space: LayerSpace): void {
  const { map, camera } = space;
  const { col, row, width, height } = space.cellsInView();
  if (
    Math.min(map.tileWidth, map.tileHeight) * camera.zoom * map.scale < SMALLEST_CELL ||
    width * height === 0
  )
    return;
  const at = (across: number, down: number): Point =>
    space.toScreen({ x: (col + across) * map.cellWidth, y: (row + down) * map.cellHeight });
  if (!space.isStaggered) {
    pen.hairlines(Array.from({ length: width + 1 }, (_, across) => [at(across, 0), at(across, height)]));
    pen.hairlines(Array.from({ length: height + 1 }, (_, down) => [at(0, down), at(width, down)]));
  } else if (width * height <= MOST_OUTLINES) {
    pen.hairlines(
      Array.from({ length: width * height }, (_, index) => {
        const corners = space.outlineOf({
          col: col + (index % width),
          row: row + Math.floor(index / width),
          width: 1,
          height: 1,
        });
        return [...corners, corners[0]!];
      }),
    );
  }
}

/** Draws the selected tiles or objects, and the names of a layer's objects. */
export function drawSelection(pen: ScreenPen, space: LayerSpace): void {
  const { session, layer } = space;
  const cells = session.selection.peek();
  if (cells && (layer?.type !== "object" || tool.peek().on !== "object"))
    drawCells(pen, space, cells, session.float !== undefined);
  if (layer?.type !== "object") return;

  const shown = findObjects(space.map, { layer, area: groundInView(space) });
  for (const { source, name, className, shape } of shown.length <= MOST_NAMES ? shown : []) {
    const frame = new ObjectFrame(space, source);
    const { x, y } = frame.at(0, 0);
    if (shape === "point") pen.handle({ x, y }, "new-corner");
    else if (shape !== "tile" && shape !== "ellipse")
      pen.outline(frame.corners, shape !== "polyline", "#ffffffb0");
    // A map may have a light at every window, and their labels would hide it.
    if (name || (className && !isLight(source)))
      pen.label(name || className, shape === "point" ? { x: x + 8, y } : { x, y });
  }
  for (const light of session.objects.peek().filter(isLight).slice(0, MOST_NAMES))
    pen.outline(reachOf(space, light), true, REACH_COLOR);
  for (const object of session.objects.peek()) {
    if (object.shape === "point") pen.handle(space.toScreen(object), "corner");
    else pen.outline(new ObjectFrame(space, object).corners, object.shape !== "polyline", "#f2c14e");
  }
  if (tool.peek() === selectObjects)
    for (const handle of shownHandles(space)) pen.handle(handle, handle.kind);
}

function groundInView({ camera, map }: LayerSpace): Point & { width: number; height: number } {
  const corners = [0, camera.width].flatMap((x) =>
    [0, camera.height].map((y) => camera.screenToGround(map, x, y)),
  );
  const [xs, ys] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  const [x, y] = [Math.min(...xs), Math.min(...ys)];
  return { x, y, width: Math.max(...xs) - x, height: Math.max(...ys) - y };
}
