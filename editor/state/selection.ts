// What can be done with the selected tiles or objects.

import { signal } from "@preact/signals";
import {
  flipsOf,
  MapObject,
  type ObjectLayer,
  type Point,
  type Region,
  type TileLayer,
  type TileMap,
  withFlips,
} from "tilewright";
import { drawStamp, exportLayer, importLayer, Stamp } from "tilewright/edit";
import { refusalOf } from "./layers.ts";
import { tell } from "./messages.ts";
import type { Session } from "./session.ts";

/** Tiles; or objects, in a map of their own that has the tilesets which they need. */
export const clipboard = signal<Stamp | TileMap>();

/** A flip, or a turn clockwise (1) or back (-1). */
export type FlipOrTurn = "horizontal" | "vertical" | 1 | -1;

export function hasSelection({ objects, selection, layer }: Session): boolean {
  return objects.value.length > 0 || (selection.value !== undefined && layer.value?.type === "tile");
}

export function selectAll(session: Session): void {
  const layer = session.layer.peek();
  if (layer?.type === "object") session.objects.value = [...layer.objects];
  if (layer?.type === "tile") session.selection.value = session.map.bounds ?? layer.usedRegion();
}

export function selectNone(session: Session): void {
  session.objects.value = [];
  session.selection.value = undefined;
}

export function copy(session: Session): void {
  const objects = session.objects.peek();
  clipboard.value =
    objects.length > 0
      ? copyObjects(objects)
      : session.edit("Copy", () => Stamp.copy(...selectedTiles(session)));
}

export function remove(session: Session): void {
  change(session, "Delete", () => {
    const objects = session.objects.peek();
    for (const object of objects) object.layer!.removeObject(object);
    if (objects.length === 0) selectedTiles(session)[0].fill(0, session.selection.peek());
  });
}

/** Adds copies of objects to the selected layer, and selects them. `placeOf` says where the first goes, and the rest keep their distance. */
export function pasteObjects(session: Session, from: TileMap, placeOf: (first: Point) => Point): void {
  const { map } = session;
  change(session, "Paste", () => {
    const carrier = importLayer(map, from.layers[0] as ObjectLayer);
    const layer = session.layer.peek();
    const pasted = [...carrier.objects];
    const { x, y } = pasted[0]!;
    const to = placeOf({ x, y });
    for (const object of pasted)
      Object.assign(object, { x: to.x + (object.x - x), y: to.y + (object.y - y) });
    if (layer?.type === "object") {
      for (const object of pasted) layer.addObject(object);
      map.removeLayer(carrier);
    } else session.select(carrier);
    session.objects.value = pasted;
  });
}

/** Copies the selected objects to a cell away from where they are. */
export function duplicateObjects(session: Session): void {
  const { cellWidth, cellHeight } = session.map;
  pasteObjects(session, copyObjects(session.objects.peek()), ({ x, y }) => ({
    x: x + cellWidth,
    y: y + cellHeight,
  }));
}

export function moved(stamp: Stamp, move: FlipOrTurn): Stamp {
  return typeof move === "number" ? stamp.turned(move) : stamp.flipped(move);
}

/** Flips or turns what is selected, where it lies. */
export function transform(session: Session, move: FlipOrTurn): void {
  change(session, typeof move === "number" ? "Turn" : "Flip", () => {
    const objects = session.objects.peek();
    for (const object of objects) transformObject(object, move);
    if (objects.length > 0) return;
    const [layer, region] = selectedTiles(session);
    const stamp = moved(Stamp.copy(layer, region), move);
    layer.fill(0, region);
    drawStamp(layer, region, stamp);
    session.selection.value = { ...region, width: stamp.width, height: stamp.height };
  });
}

/** Moves the selected objects by pixels of the ground. */
export function nudge(session: Session, dx: number, dy: number): void {
  change(session, "Move", () => {
    for (const object of session.objects.peek())
      Object.assign(object, { x: object.x + dx, y: object.y + dy });
  });
}

function change(session: Session, label: string, work: () => void): void {
  const refusal = session.layer.peek() && refusalOf(session.layer.peek()!);
  if (refusal) tell(refusal, "warning");
  else session.edit(label, work);
}

function selectedTiles({ layer, selection }: Session): [TileLayer, Region] {
  return [layer.peek() as TileLayer, selection.peek()!];
}

function copyObjects(objects: readonly MapObject[]): TileMap {
  const source = objects[0]!.layer!;
  const map = exportLayer(source);
  const layer = map.layers[0] as ObjectLayer;
  const wanted = new Set(objects);
  // The copies come in the order of their originals.
  layer.objects.forEach((each, index) => wanted.has(source.objects[index]!) || layer.removeObject(each));
  return map;
}

function transformObject(object: MapObject, move: FlipOrTurn): void {
  if (typeof move === "number") {
    object.rotation = (object.rotation + 90 * move + 360) % 360;
    return;
  }
  const flips = flipsOf(object.gid);
  if (object.gid) object.gid = withFlips(object.gid, { ...flips, [move]: !flips[move] });
  if (object.points.length === 0) return;
  const axis = move === "horizontal" ? "x" : "y";
  const values = object.points.map((point) => point[axis]);
  const sum = Math.min(...values) + Math.max(...values);
  object.points = object.points.map((point) => ({ ...point, [axis]: sum - point[axis] }));
}
