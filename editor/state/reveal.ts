// Taking the user to a part of the map.

import { batch } from "@preact/signals";
import type { Layer, MapObject, Point, Region } from "tilewright";
import { LayerSpace } from "../stage/layer-space.ts";
import { ObjectFrame } from "../tools/object-frame.ts";
import { selectObjects } from "../tools/select-objects.ts";
import { chooseTool } from "../tools/toolbox.ts";
import { inspected } from "./app.ts";
import { CellSet } from "./cell-set.ts";
import type { Session } from "./session.ts";

/** In CSS pixels: what lies nearer than this to the stage's edge counts as out of view. */
const EDGE = 24;

/** Selects some objects of one layer, and brings one of them into view. */
export function revealObjects(session: Session, objects: readonly MapObject[], shown = objects[0]): void {
  if (!shown?.layer) return;
  batch(() => {
    session.select(shown.layer);
    chooseTool(selectObjects);
    session.objects.value = objects;
    inspected.value = "Object";
  });
  bringIntoView(session, new ObjectFrame(new LayerSpace(session, shown.layer), shown).at(0.5, 0.5));
}

/** Selects a layer, and with `cells` selects those and brings them into view. */
export function revealLayer(session: Session, layer: Layer, cells?: Region): void {
  batch(() => {
    session.select(layer);
    session.objects.value = [];
    inspected.value = "Layer";
    if (cells) session.selectCells(CellSet.of(cells));
  });
  if (!cells) return;
  const { camera, viewport, map } = session;
  if (camera.zoom * map.scale * map.tileWidth < 8) viewport.zoomTo(1);
  bringIntoView(session, new LayerSpace(session, layer).outlineOf({ ...cells, width: 1, height: 1 })[0]!);
}

function bringIntoView({ camera: { width, height }, viewport }: Session, at: Point): void {
  if (at.x < EDGE || at.y < EDGE || at.x > width - EDGE || at.y > height - EDGE)
    viewport.pan(at, { x: width / 2, y: height / 2 });
}
