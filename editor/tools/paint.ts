// The tools that paint tiles.

import { BrickWall, Circle, Eraser, Mountain, PaintBucket, Paintbrush, Slash, Square } from "lucide-preact";
import { type Cell, type Region, type TileLayer } from "tilewright";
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
import { type LayerSpace, regionBetween } from "../stage/layer-space.ts";
import type { ScreenPen } from "../stage/screen-pen.ts";
import { type Gesture, type Pointer, settings, type Tool } from "./tool.ts";

const NO_TILE = "Pick a tile in the palette first, or add a tileset.";

/** Where the last stroke on each layer ended, for a line with Shift. */
const lastCells = new WeakMap<TileLayer, Cell>();

const tilesOf = ({ layer }: LayerSpace): TileLayer => layer as TileLayer;
const within = ({ session }: LayerSpace): { within: Region | undefined } => ({
  within: session.selection.peek(),
});
/** Marks need no tile. */
const paintOf = (space: LayerSpace): Paint | undefined =>
  tilesOf(space).marks ? 1 : space.session.brush.stamp.peek();

/** The cells that some paint covers when it is held by its middle. */
function footprint(space: LayerSpace, pointer: Pointer, paint: Paint | undefined): Region {
  const { width, height } = paint instanceof Stamp ? paint : { width: 1, height: 1 };
  const { col, row } = space.cellAt(pointer);
  return { col: col - (width >> 1), row: row - (height >> 1), width, height };
}

/** Paints along the pointer's path, with no gaps however fast it moves. */
function stroke(space: LayerSpace, pointer: Pointer, paint: Paint): Gesture {
  const layer = tilesOf(space);
  let last: Cell = (pointer.shift && lastCells.get(layer)) || footprint(space, pointer, paint);
  const reach = (to: Cell): void => {
    drawLine(layer, last, to, paint, within(space));
    lastCells.set(layer, (last = to));
  };
  reach(footprint(space, pointer, paint));
  return {
    move(at) {
      const to = footprint(space, at, paint);
      if (to.col !== last.col || to.row !== last.row) reach(to);
    },
  };
}

const cursor = (pen: ScreenPen, space: LayerSpace, pointer: Pointer): void =>
  pen.outline(space.outlineOf(footprint(space, pointer, 1)));

const stamping: Pick<Tool, "preview" | "hover"> = {
  preview(ghost, space, pointer) {
    const paint = paintOf(space);
    const at = footprint(space, pointer, paint);
    const from = (pointer.shift && lastCells.get(tilesOf(space))) || at;
    if (paint instanceof Stamp) drawLine(ghost, from, at, paint, within(space));
  },
  hover: (pen, space, pointer) => pen.outline(space.outlineOf(footprint(space, pointer, paintOf(space)))),
};

export const brush: Tool = {
  name: "Brush",
  key: "B",
  icon: Paintbrush,
  hint: "Drag to paint. Shift draws a line from the last stroke. Right-click picks tiles from the map.",
  on: "tile",
  start: (space, pointer) => (paintOf(space) ? stroke(space, pointer, paintOf(space)!) : NO_TILE),
  ...stamping,
};

function erased(space: LayerSpace, pointer: Pointer): Region {
  const size = settings.eraserSize.peek();
  const { col, row } = space.cellAt(pointer);
  return { col: col - (size >> 1), row: row - (size >> 1), width: size, height: size };
}

export const eraser: Tool = {
  name: "Eraser",
  key: "E",
  icon: Eraser,
  hint: "Drag to erase.",
  on: "tile",
  start(space, pointer) {
    if (settings.eraserSize.peek() === 1) return stroke(space, pointer, 0);
    return along(space, pointer, (at) => drawRectangle(tilesOf(space), erased(space, at), 0, within(space)));
  },
  hover: (pen, space, pointer) => pen.outline(space.outlineOf(erased(space, pointer))),
};

export const collisionBrush: Tool = {
  name: "Collision brush",
  key: "K",
  icon: BrickWall,
  hint: "Drag to make cells solid, with no tile. Right-click or Ctrl clears them.",
  on: "marks",
  start: (space, pointer) => stroke(space, pointer, pointer.secondary || pointer.ctrl ? 0 : 1),
  hover: cursor,
};

export const fill: Tool = {
  name: "Fill",
  key: "F",
  icon: PaintBucket,
  hint: "Click to fill an area. With Shift, every tile of that kind is replaced.",
  on: "tile",
  start(space, pointer) {
    const [layer, paint, cell] = [tilesOf(space), paintOf(space), space.cellAt(pointer)];
    if (!paint) return NO_TILE;
    const gid = layer.get(cell.col, cell.row);
    // An infinite map has no edge to stop at, so there it is what can be seen.
    const area = {
      within: within(space).within ?? (space.map.infinite && gid === 0 ? space.cellsInView() : undefined),
    };
    if (pointer.shift) replaceTiles(layer, gid, paint, area);
    else floodFill(layer, cell, paint, area);
    return {};
  },
  hover: cursor,
};

export const line: Tool = {
  name: "Line",
  key: "L",
  icon: Slash,
  hint: "Drag to draw a line.",
  on: "tile",
  start(space, pointer, transaction) {
    const paint = paintOf(space);
    if (!paint) return NO_TILE;
    const from = footprint(space, pointer, paint);
    const move = (at: Pointer): void => {
      transaction.reset();
      drawLine(tilesOf(space), from, footprint(space, at, paint), paint, within(space));
    };
    move(pointer);
    return { move };
  },
  ...stamping,
};

function shapeTool(look: Pick<Tool, "name" | "key" | "icon">, draw: typeof drawRectangle): Tool {
  return {
    ...look,
    hint: "Drag from corner to corner. Shift keeps it square.",
    on: "tile",
    start(space, pointer, transaction) {
      const paint = paintOf(space);
      if (!paint) return NO_TILE;
      const from = space.cellAt(pointer);
      let region: Region | undefined;
      const move = (at: Pointer): void => {
        const next = regionBetween(from, space.cellAt(at), at.shift);
        if (JSON.stringify(next) === JSON.stringify(region)) return;
        region = next;
        transaction.reset();
        draw(tilesOf(space), next, paint, { ...within(space), outline: settings.outline.peek() });
      };
      move(pointer);
      return { move, draw: (pen) => pen.region(space.outlineOf(region!), region) };
    },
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
  return paintTerrain(layer, places, terrainOf(space)!, within(space));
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
      : along(space, pointer, (at, last) => dab(tilesOf(space), space, at, last));
  },
  preview(ghost, space, pointer) {
    if (!terrainOf(space) || tilesOf(space).marks) return;
    const { col, row } = space.cellAt(pointer);
    const around = { col: col - 12, row: row - 12, width: 25, height: 25 };
    ghost.write(around, tilesOf(space).read(around));
    const changed = dab(ghost, space, pointer).map(
      (cell) => [cell.col, cell.row, ghost.get(cell.col, cell.row)] as const,
    );
    ghost.fill(0);
    for (const cell of changed) ghost.set(...cell);
  },
};
