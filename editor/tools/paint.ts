// The tools that paint tiles.

import { BrickWall, Circle, Eraser, Mountain, PaintBucket, Paintbrush, Slash, Square } from "lucide-preact";
import type { Cell, Region, TileLayer } from "tilewright";
import {
  drawEllipse,
  drawLine,
  drawRectangle,
  floodFill,
  type Paint,
  paintTerrain,
  replaceTiles,
  Stamp,
  type Terrain,
} from "tilewright/edit";
import { LayerSpace, regionBetween } from "../stage/layer-space.ts";
import type { ScreenPen } from "../stage/screen-pen.ts";
import { around, CellSet } from "../state/cell-set.ts";
import { marksFor, refusalOf } from "../state/layers.ts";
import { layerName } from "../state/words.ts";
import { cellsLike, joinedTo } from "./like-cells.ts";
import { type Ink, paintCells, paintWithin, whyOutside } from "./ink.ts";
import { RandomTiles } from "./random-tiles.ts";
import { type Gesture, marksInHand, type Pointer, settings, type Tool } from "./tool.ts";

const NO_TILE = "Pick a tile in the palette first, or add a tileset.";
/** How many cells from a dab the terrain brush may change, with room to spare for staggered rows. */
const TERRAIN_REACH = 16;

/** Where the last stroke on each layer ended, for a line with Shift. */
const lastCells = new WeakMap<TileLayer, Cell>();

const tilesOf = ({ layer }: LayerSpace): TileLayer => layer as TileLayer;
const selectionOf = ({ session }: LayerSpace): CellSet | undefined => session.selection.peek();

/** What the brush paints on a layer, or words that say why it can't. Marks need no tile. */
function inkOf(space: LayerSpace): Ink | string {
  if (tilesOf(space).marks) return 1;
  const stamp = space.session.brush.stamp.peek();
  return stamp && settings.random.peek() ? new RandomTiles(stamp) : (stamp ?? NO_TILE);
}

/** Starts a gesture with the brush's ink, unless there is none. */
function inked(start: (ink: Ink, ...given: Parameters<Tool["start"]>) => Gesture | string): Tool["start"] {
  return (space, pointer, transaction) => {
    const ink = inkOf(space);
    if (typeof ink === "string") return ink;
    if (ink instanceof RandomTiles && !ink.chooserFor(space.map))
      return "Every picked tile has a probability of 0. Pick others, or switch Random tiles off.";
    RandomTiles.shuffle();
    return start(ink, space, pointer, transaction);
  };
}

/** The cells that some ink covers when it is held by its middle. */
function footprint(space: LayerSpace, pointer: Pointer, ink: Ink | string | undefined): Region {
  const { width, height } = ink instanceof Stamp ? ink : { width: 1, height: 1 };
  const { col, row } = space.cellAt(pointer);
  return { col: col - (width >> 1), row: row - (height >> 1), width, height };
}

function paintLine(layer: TileLayer, space: LayerSpace, from: Cell, to: Cell, ink: Ink): void {
  paintWithin(layer, selectionOf(space), ink, (on, paint, options) => drawLine(on, from, to, paint, options));
}

/** Paints along the pointer's path, with no gaps however fast it moves. */
function stroke(space: LayerSpace, pointer: Pointer, ink: Ink): Gesture {
  const layer = tilesOf(space);
  let last: Cell = (pointer.shift && lastCells.get(layer)) || footprint(space, pointer, ink);
  const reach = (to: Cell): void => {
    paintLine(layer, space, last, to, ink);
    lastCells.set(layer, (last = to));
  };
  reach(footprint(space, pointer, ink));
  return {
    move(at) {
      const to = footprint(space, at, ink);
      if (to.col !== last.col || to.row !== last.row) reach(to);
    },
    whyNothing: () => whyOutside(space, pointer) ?? (ink === 0 ? nothingToErase(space, pointer) : undefined),
  };
}

function nothingToErase(space: LayerSpace, { x, y }: Pointer): string {
  const seen = tilesOf(space).marks ? undefined : space.camera.pick(space.map, x, y)?.layer;
  const hint = seen && seen !== space.layer ? ` That tile is on ${layerName(seen)}.` : "";
  return `There is nothing to erase there on ${layerName(space.layer!)}.${hint}`;
}

const cursor = (pen: ScreenPen, space: LayerSpace, pointer: Pointer): void =>
  pen.outline(space.outlineOf(footprint(space, pointer, 1)));

const stamping: Pick<Tool, "preview" | "hover"> = {
  preview(ghost, space, pointer) {
    const ink = inkOf(space);
    const at = footprint(space, pointer, ink);
    const from = (pointer.shift && lastCells.get(tilesOf(space))) || at;
    if (typeof ink === "object") paintLine(ghost, space, from, at, ink);
  },
  hover: (pen, space, pointer) => pen.outline(space.outlineOf(footprint(space, pointer, inkOf(space)))),
};

export const brush: Tool = {
  name: "Brush",
  key: "B",
  icon: Paintbrush,
  hint: "Drag to paint. Shift draws a line from the last stroke. Right-click picks tiles from the map.",
  on: "tile",
  start: inked((ink, space, pointer) => stroke(space, pointer, ink)),
  ...stamping,
};

function erased(space: LayerSpace, pointer: Pointer): Region {
  const size = settings.eraserSize.peek();
  const { col, row } = space.cellAt(pointer);
  return { col: col - (size >> 1), row: row - (size >> 1), width: size, height: size };
}

/** The frontmost layer whose mark shows under the pointer, of those that are not locked. */
function markAt({ session, map, layer: current }: LayerSpace, pointer: Pointer): TileLayer | undefined {
  const inHand = marksInHand.peek() ? marksFor(map, current) : undefined;
  return [...map.allLayers(), current].findLast((layer): layer is TileLayer => {
    if (layer?.type !== "tile" || !layer.marks || refusalOf(layer, layer === inHand)) return false;
    const { col, row } = new LayerSpace(session, layer).cellAt(pointer);
    return layer.get(col, row) !== 0;
  });
}

export const eraser: Tool = {
  name: "Eraser",
  key: "E",
  icon: Eraser,
  hint: "Drag to erase. A stroke that starts on a collision mark erases marks.",
  on: "tile",
  layerAt: markAt,
  start(space, pointer) {
    if (settings.eraserSize.peek() === 1) return stroke(space, pointer, 0);
    const rub = (at: Pointer): void =>
      paintWithin(tilesOf(space), selectionOf(space), 0, (on, paint, options) =>
        drawRectangle(on, erased(space, at), paint, options),
      );
    return {
      ...along(space, pointer, rub),
      whyNothing: () => whyOutside(space, pointer) ?? nothingToErase(space, pointer),
    };
  },
  hover: (pen, space, pointer) => pen.outline(space.outlineOf(erased(space, pointer))),
};

const marksOf = ({ session }: LayerSpace): Paint => session.brush.marks.peek() ?? 1;

export const collisionBrush: Tool = {
  name: "Collision brush",
  key: "K",
  icon: BrickWall,
  hint: "Drag to make cells solid, with no tile. Right-click or Ctrl clears them.",
  on: "marks",
  start: (space, pointer) => stroke(space, pointer, pointer.secondary || pointer.ctrl ? 0 : marksOf(space)),
  hover: (pen, space, pointer) => pen.outline(space.outlineOf(footprint(space, pointer, marksOf(space)))),
};

export const fill: Tool = {
  name: "Fill",
  key: "F",
  icon: PaintBucket,
  hint: "Click to fill an area. With Shift, every tile of that kind is replaced.",
  on: "tile",
  start: inked((ink, space, pointer) => {
    const outside = whyOutside(space, pointer);
    if (outside) return outside;
    const [layer, cell, selection] = [tilesOf(space), space.cellAt(pointer), selectionOf(space)];
    const gid = layer.get(cell.col, cell.row);
    // An infinite map has no edge to stop at, so there it is what can be seen.
    const within = selection?.bounds ?? (space.map.infinite && gid === 0 ? space.cellsInView() : undefined);
    if (ink instanceof RandomTiles || selection?.isRectangle === false) {
      const like = cellsLike(layer, gid, selection ?? CellSet.of(within));
      paintCells(layer, pointer.shift ? like : joinedTo(space.map, like, cell), ink);
    } else if (pointer.shift) replaceTiles(layer, gid, ink, { within });
    else floodFill(layer, cell, ink, { within });
    return { whyNothing: () => `That area of ${layerName(layer)} is filled with this already.` };
  }),
  hover: cursor,
};

export const line: Tool = {
  name: "Line",
  key: "L",
  icon: Slash,
  hint: "Drag to draw a line.",
  on: "tile",
  start: inked((ink, space, pointer, transaction) => {
    const from = footprint(space, pointer, ink);
    const move = (at: Pointer): void => {
      transaction.reset();
      paintLine(tilesOf(space), space, from, footprint(space, at, ink), ink);
    };
    move(pointer);
    return { move, whyNothing: () => whyOutside(space, pointer) };
  }),
  ...stamping,
};

function shapeTool(look: Pick<Tool, "name" | "key" | "icon">, draw: typeof drawRectangle): Tool {
  return {
    ...look,
    hint: "Drag from corner to corner. Shift keeps it square.",
    on: "tile",
    start: inked((ink, space, pointer, transaction) => {
      const from = space.cellAt(pointer);
      let region: Region | undefined;
      const move = (at: Pointer): void => {
        const next = regionBetween(from, space.cellAt(at), at.shift);
        if (JSON.stringify(next) === JSON.stringify(region)) return;
        region = next;
        transaction.reset();
        paintWithin(tilesOf(space), selectionOf(space), ink, (on, paint, options) =>
          draw(on, next, paint, { ...options, outline: settings.outline.peek() }),
        );
      };
      move(pointer);
      return {
        move,
        draw: (pen) => pen.region(space.outlineOf(region!), region),
        whyNothing: () => whyOutside(space, pointer),
      };
    }),
    hover: cursor,
  };
}

export const rectangle = shapeTool({ name: "Rectangle", key: "P", icon: Square }, drawRectangle);
export const ellipse = shapeTool({ name: "Ellipse", key: "Shift+P", icon: Circle }, drawEllipse);

/** Visits points along the pointer's path, less than half a cell apart. */
function along(
  { map, camera }: LayerSpace,
  pointer: Pointer,
  visit: (at: Pointer, last: Pointer) => void,
): Gesture {
  const spacing = Math.max(1, (Math.min(map.tileWidth, map.tileHeight) * camera.zoom * map.scale) / 3);
  let last = pointer;
  visit(pointer, pointer);
  return {
    move(to) {
      for (let left = Math.ceil(Math.hypot(to.x - last.x, to.y - last.y) / spacing); left > 0; left--) {
        const at = { ...to, x: last.x + (to.x - last.x) / left, y: last.y + (to.y - last.y) / left };
        visit(at, last);
        last = at;
      }
    },
  };
}

function terrainOf({ session }: LayerSpace): Terrain | undefined {
  const choice = session.brush.terrain.peek();
  const set = choice?.tileset.wangSets[choice.set];
  return set && { set, color: set.colors[choice.color - 1] ?? null };
}

/** Paints at the pointer. From the last dab it goes along one axis and then the other, since few sets have tiles for corners that only touch. */
function dab(layer: TileLayer, space: LayerSpace, at: Pointer, last: Pointer = at): Cell[] {
  const places =
    settings.wholeCells.peek() === at.ctrl
      ? [{ ...space.groundAt(at), y: space.groundAt(last).y }, space.groundAt(at)]
      : [{ ...space.cellAt(at), row: space.cellAt(space.isStaggered ? at : last).row }, space.cellAt(at)];
  const selection = selectionOf(space);
  const paint = (): Cell[] => paintTerrain(layer, places, terrainOf(space)!, { within: selection?.bounds });
  if (!selection || selection.isRectangle) return paint();
  const near = around(space.cellAt(at), TERRAIN_REACH);
  const before = Stamp.copy(layer, near);
  return paint().filter(({ col, row }) => {
    if (!selection.has(col, row)) layer.set(col, row, before.get(col - near.col, row - near.row));
    return selection.has(col, row);
  });
}

export const terrain: Tool = {
  name: "Terrain brush",
  key: "T",
  icon: Mountain,
  hint: "Drag to paint corners and edges; the tiles are chosen to fit. Ctrl paints whole cells.",
  on: "tile",
  start(space, pointer) {
    if (!terrainOf(space))
      return "There is no terrain yet. Choose Edit tileset, and mark some tiles under Terrain.";
    return tilesOf(space).marks
      ? "Terrain can't go on a collision layer."
      : {
          ...along(space, pointer, (at, last) => dab(tilesOf(space), space, at, last)),
          whyNothing: () => whyOutside(space, pointer),
        };
  },
  preview(ghost, space, pointer) {
    if (!terrainOf(space) || tilesOf(space).marks) return;
    const near = around(space.cellAt(pointer), TERRAIN_REACH);
    ghost.write(near, tilesOf(space).read(near));
    const changed = dab(ghost, space, pointer).map(
      (cell) => [cell.col, cell.row, ghost.get(cell.col, cell.row)] as const,
    );
    ghost.fill(0);
    for (const cell of changed) ghost.set(...cell);
  },
};
