import { effect, signal } from "@preact/signals";
import type { Layer } from "tilewright";
import { session } from "../state/app.ts";
import { lineageOf, marksFor } from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { brush, collisionBrush, ellipse, eraser, fill, line, rectangle, terrain } from "./paint.ts";
import { PLACING_TOOLS, placeTile } from "./place-objects.ts";
import { picker, SELECTING_TOOLS } from "./select.ts";
import { selectObjects } from "./select-objects.ts";
import { stampTool } from "./stamp.ts";
import { marksInHand, type Tool } from "./tool.ts";

export const TILE_TOOLS = [
  brush,
  terrain,
  fill,
  rectangle,
  ellipse,
  line,
  eraser,
  picker,
  ...SELECTING_TOOLS,
  collisionBrush,
  stampTool,
];
export const OBJECT_TOOLS = [selectObjects, ...PLACING_TOOLS];

export const tool = signal<Tool>(brush);

/** The tools that paint with the brush's tiles. */
export const PAINTING_TOOLS = [brush, fill, rectangle, ellipse, line];

let lastTileTool = brush;

/** Takes up a tool, and goes to the last layer that it works on. With no object layer, its first use adds one. */
export function chooseTool(chosen: Tool): void {
  const shown = session.peek();
  const keepsMarks = chosen === eraser && (tool.peek() === collisionBrush || marksInHand.peek());
  tool.value = chosen;
  if (chosen.on === "tile") lastTileTool = chosen;
  if (!shown) return;
  const needsLayer = chosen.on !== "marks" && chosen.on !== "map" && shown.layer.peek()?.type !== chosen.on;
  if (needsLayer) goToLayer(shown, chosen.on);
  shown.brush.marks.value = undefined;
  const marks = keepsMarks && marksFor(shown.map, shown.layer.peek());
  marksInHand.value = !!marks && lineageOf(marks).some(({ visible }) => !visible);
}

/** Selects the layer of tiles or of objects that was last selected, if the map has any. */
export function goToLayer(shown: Session, type: Layer["type"]): void {
  const layers = [...shown.recentLayers, ...shown.map.allLayers().toReversed()];
  const layer = layers.find((each) => each.type === type && !("marks" in each && each.marks));
  if (layer) shown.select(layer);
}

/** The tool that a key stands for. As in Tiled, some keys mean one tool on tiles and another on objects. */
export function toolOf(key: string): Tool | undefined {
  const groups = tool.peek().on === "object" ? [OBJECT_TOOLS, TILE_TOOLS] : [TILE_TOOLS, OBJECT_TOOLS];
  return groups.flat().find((each) => each.key === key);
}

/** Takes up the brush, unless the tool in hand already uses the palette's tiles. */
export function paintWithPalette(): void {
  if (![...PAINTING_TOOLS, placeTile].includes(tool.peek()))
    chooseTool(tool.peek().on === "object" ? placeTile : brush);
}

/** Changes the tool to suit each layer that is selected. */
export function followLayers(): void {
  effect(() => {
    const shown = session.value;
    const layer = shown?.layer.value;
    if (!layer || tool.peek().on === "map") return;
    marksInHand.value = false;
    if (layer.type === "object" && tool.peek().on !== "object") tool.value = selectObjects;
    if (
      layer.type === "tile" &&
      tool.peek().on !== "tile" &&
      !(layer.marks && tool.peek() === collisionBrush)
    )
      tool.value = lastTileTool;
  });
}
