import { effect, signal } from "@preact/signals";
import type { Layer } from "tilewright";
import { session } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { brush, collisionBrush, ellipse, eraser, fill, line, rectangle, terrain } from "./paint.ts";
import { PLACING_TOOLS, placeTile } from "./place-objects.ts";
import { picker, selectTiles } from "./select.ts";
import { selectObjects } from "./select-objects.ts";
import type { Tool } from "./tool.ts";

export const TILE_TOOLS = [
  brush,
  terrain,
  fill,
  rectangle,
  ellipse,
  line,
  eraser,
  picker,
  selectTiles,
  collisionBrush,
];
export const OBJECT_TOOLS = [selectObjects, ...PLACING_TOOLS];

export const tool = signal<Tool>(brush);

/** The layers that have been selected in each map, the latest first. */
const recent = new WeakMap<Session, Layer[]>();
let lastTileTool = brush;

/** Takes up a tool, and goes to the last layer that it works on. With no object layer, its first use adds one. */
export function chooseTool(chosen: Tool): void {
  const shown = session.peek();
  tool.value = chosen;
  if (chosen.on === "tile") lastTileTool = chosen;
  if (!shown || chosen.on === "marks" || shown.layer.peek()?.type === chosen.on) return;
  const layers = [...(recent.get(shown) ?? []), ...shown.map.allLayers().toReversed()];
  const layer = layers.find(
    (each) => each.map && each.type === chosen.on && !("marks" in each && each.marks),
  );
  if (layer) shown.select(layer);
}

/** The tool that a key stands for. As in Tiled, some keys mean one tool on tiles and another on objects. */
export function toolOf(key: string): Tool | undefined {
  const groups = tool.peek().on === "object" ? [OBJECT_TOOLS, TILE_TOOLS] : [TILE_TOOLS, OBJECT_TOOLS];
  return groups.flat().find((each) => each.key === key);
}

/** Takes up the brush, unless the tool in hand already uses the palette's tiles. */
export function paintWithPalette(): void {
  if (![brush, fill, rectangle, ellipse, line, placeTile].includes(tool.peek()))
    chooseTool(tool.peek().on === "object" ? placeTile : brush);
}

/** Changes the tool to suit each layer that is selected. */
export function followLayers(): void {
  effect(() => {
    const shown = session.value;
    const layer = shown?.layer.value;
    if (!shown || !layer) return;
    recent.set(shown, [...new Set([layer, ...(recent.get(shown) ?? [])])]);
    if (layer.type === "object" && tool.peek().on !== "object") tool.value = selectObjects;
    if (
      layer.type === "tile" &&
      tool.peek().on !== "tile" &&
      !(layer.marks && tool.peek() === collisionBrush)
    )
      tool.value = lastTileTool;
  });
}
