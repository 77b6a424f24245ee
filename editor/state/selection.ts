// What can be done with the selected tiles or objects.

import { signal } from "@preact/signals";
import type { MapObject, ObjectLayer, Point, TileLayer } from "tilewright";
import type { Stamp } from "tilewright/edit";
import { LayerSpace } from "../stage/layer-space.ts";
import { turnObjects } from "../tools/turn-objects.ts";
import { CellSet } from "./cell-set.ts";
import { Float, type FlipOrTurn } from "./float.ts";
import { addLayer, refusalOf } from "./layers.ts";
import { tell } from "./messages.ts";
import { ObjectClip } from "./object-clip.ts";
import { referrersOf } from "./references.ts";
import type { Session } from "./session.ts";
import { counted, layerName } from "./words.ts";

/** Tiles or the marks of a collision layer; or objects. */
export const clipboard = signal<{ stamp: Stamp; marks: boolean } | ObjectClip>();

/** Whether objects are selected, or cells of the selected layer. */
export function hasSelection({ objects, selection, layer }: Session): boolean {
  return objects.value.length > 0 || (selection.value !== undefined && layer.value?.type === "tile");
}

/**
 * Selects every object or cell of the selected layer.
 *
 * On an infinite map, empty cells are selected, as they are filled, as far as the view reaches. Moving, copying or
 * combining selections is limited to an area of 8192 x 8192 cells.
 */
export function selectAll(session: Session): void {
  const layer = session.layer.peek();
  if (layer?.type === "object") session.objects.value = [...layer.objects];
  else if (layer?.type === "tile") session.selectCells(allCells(layer));
  else return tell("Select a tile layer or an object layer first.");
  if (!hasSelection(session)) tell(`There is nothing on ${layerName(layer)} to select.`);
}

/** Selects what is not selected on the selected layer, in place of what is. */
export function invertSelection(session: Session): void {
  const layer = session.layer.peek();
  const selected = new Set(session.objects.peek());
  if (layer?.type === "object") session.objects.value = layer.objects.filter((each) => !selected.has(each));
  if (layer?.type === "tile")
    session.edit("Invert", () =>
      session.selectCells(CellSet.combine(allCells(layer), session.selection.peek(), "subtract")),
    );
}

/** Selects nothing, which puts floating tiles down. */
export function selectNone(session: Session): void {
  session.objects.value = [];
  session.selectCells(undefined);
}

/** Puts the selection on the clipboard, and gives whether there was anything in it. */
export function copy(session: Session, isCut = false): boolean {
  const objects = session.objects.peek();
  const content = session.edit("Copy", () => {
    if (objects.length > 0) return new ObjectClip(session, objects, isCut);
    const float = floatOf(session);
    if (float.hasTiles) return { stamp: float.toStamp(), marks: float.layer.marks };
    tell(nothingTo(isCut ? "cut" : "copy", float.layer), "warning");
    return undefined;
  });
  if (content) clipboard.value = content;
  return content !== undefined;
}

/** Moves the selection to the clipboard. */
export function cut(session: Session): void {
  if (mayChange(session) && copy(session, true)) remove(session, true);
}

/** Deletes the selected objects, or clears the selected cells. Floating tiles leave what was beneath them. */
export function remove(session: Session, isCut = false): void {
  const objects = session.objects.peek();
  if (!mayChange(session)) return;
  const { state } = session.history;
  const float = session.float;
  session.edit(isCut ? "Cut" : "Delete", () => {
    if (objects.length > 0) return removeObjects(objects);
    const [layer, cells] = [session.layer.peek() as TileLayer, session.selection.peek()!];
    if (float) {
      float.takeUp();
      session.selection.value = undefined;
    } else if (cells.isRectangle) layer.fill(0, cells.bounds);
    else cells.forEachRun((col, row, width) => layer.fill(0, { col, row, width, height: 1 }));
  });
  const referrers = referrersOf(session.map, objects);
  if (referrers)
    tell(`${referrers} ${isCut ? "Paste in this map to keep that." : "Undo mends that."}`, "warning");
  if (state === session.history.state && !float) tell(nothingTo("delete", session.layer.peek() as TileLayer));
}

/** Adds objects to the selected layer, and selects them. `placeOf` says where the first goes, and the rest keep their distance. */
export function pasteObjects(session: Session, clip: ObjectClip, placeOf: (first: Point) => Point): void {
  const current = session.layer.peek();
  if (current?.type === "object" && !mayChange(session)) return;
  session.edit("Paste", () => {
    const layer = current?.type === "object" ? current : (addLayer(session, "object") as ObjectLayer);
    const { objects, cleared } = clip.addTo(session, layer);
    const { x, y } = objects[0]!;
    const to = placeOf({ x, y });
    for (const object of objects)
      Object.assign(object, { x: to.x + (object.x - x), y: to.y + (object.y - y) });
    session.objects.value = objects;
    if (cleared > 0)
      tell(`Cleared ${counted(cleared, "reference")} to objects that are not in this map.`, "warning");
  });
}

/** Copies the selected objects to a cell away from where they are. */
export function duplicateObjects(session: Session): void {
  const { cellWidth, cellHeight } = session.map;
  pasteObjects(session, new ObjectClip(session, session.objects.peek()), ({ x, y }) => ({
    x: x + cellWidth,
    y: y + cellHeight,
  }));
}

/** Flips or turns what is selected about its centre. Tiles then float. */
export function transform(session: Session, move: FlipOrTurn): void {
  if (!mayChange(session)) return;
  const [label, objects] = [typeof move === "number" ? "Turn" : "Flip", session.objects.peek()];
  const { state } = session.history;
  session.edit(label, () => {
    if (objects.length > 0) return turnObjects(new LayerSpace(session, objects[0]!.layer), objects, move);
    const float = floatOf(session);
    if (float.isEmpty) return tell(nothingTo(label.toLowerCase(), float.layer), "warning");
    float.takeUp();
    session.hold(float.putMoved(move));
  });
  if (objects.length > 0 && state === session.history.state)
    tell(`That shape is the same ${label === "Turn" ? "turned" : "flipped"}.`);
}

/** Moves the selected objects by pixels of the ground. */
export function nudge(session: Session, dx: number, dy: number): void {
  if (!mayChange(session)) return;
  session.edit("Move", () => {
    for (const object of session.objects.peek())
      Object.assign(object, { x: object.x + dx, y: object.y + dy });
  });
}

/** The selected tiles of the selected layer: those that float, or else as they lie. */
export function floatOf(session: Session): Float {
  return session.float ?? Float.lift(session.layer.peek() as TileLayer, session.selection.peek()!);
}

function mayChange({ layer }: Session): boolean {
  const refusal = layer.peek() && refusalOf(layer.peek()!);
  if (refusal) tell(refusal, "warning");
  return !refusal;
}

function allCells(layer: TileLayer): CellSet | undefined {
  return CellSet.of(layer.map!.bounds ?? layer.usedRegion());
}

function nothingTo(verb: string, layer: TileLayer): string {
  return `There is nothing to ${verb}: the selection is empty on ${layerName(layer)}.`;
}

/** The last first, since a layer finds that one at once. */
function removeObjects(objects: readonly MapObject[]): void {
  for (const object of objects.toReversed()) object.layer!.removeObject(object);
}
