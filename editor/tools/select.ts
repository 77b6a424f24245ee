// The tools that take tiles from the map.

import { Pipette, SquareDashed } from "lucide-preact";
import {
  type Cell,
  cellToGround,
  groundToCell,
  type Point,
  type Region,
  type TileLayer,
  type TileMap,
} from "tilewright";
import { drawStamp, Stamp, type Transaction } from "tilewright/edit";
import { type LayerSpace, regionBetween } from "../stage/layer-space.ts";
import { refusalOf } from "../state/layers.ts";
import type { Gesture, Pointer, Tool } from "./tool.ts";

/** Drags out a region, and gives it at the end. */
function marquee(
  space: LayerSpace,
  pointer: Pointer,
  use: (region: Region, dragged: boolean) => void,
): Gesture {
  const from = space.cellAt(pointer);
  let region = regionBetween(from, from);
  let dragged = false;
  return {
    move(at) {
      region = regionBetween(from, space.cellAt(at), at.shift);
      dragged ||= Math.hypot(at.x - pointer.x, at.y - pointer.y) > 3;
    },
    finish: () => use(space.clip(region), dragged),
    draw: (pen) => pen.region(space.outlineOf(region), region),
  };
}

export const picker: Tool = {
  name: "Picker",
  key: "I",
  icon: Pipette,
  hint: "Click a tile, or drag over several, to paint with them.",
  on: "tile",
  harmless: true,
  start: (space, pointer) =>
    marquee(space, pointer, (region) => {
      const { session, camera, map } = space;
      const layer = space.layer as TileLayer;
      // A click on an empty cell takes the tile that is seen there.
      const isBare =
        region.width * region.height === 1 && (layer.marks || layer.get(region.col, region.row) === 0);
      const seen = isBare ? camera.pick(map, pointer.x, pointer.y) : undefined;
      if (seen)
        session.brush.take(Stamp.copy(seen.layer, { col: seen.col, row: seen.row, width: 1, height: 1 }));
      else if (!layer.marks && layer.read(region).some(Boolean))
        session.brush.take(Stamp.copy(layer, region));
    }),
  hover: (pen, space, pointer) =>
    pen.outline(space.outlineOf({ ...space.cellAt(pointer), width: 1, height: 1 })),
};

export const selectTiles: Tool = {
  name: "Select and move tiles",
  key: "R",
  icon: SquareDashed,
  hint: "Drag to select. Drag the selection to move its tiles, or with Alt to copy them. Painting keeps within it.",
  on: "tile",
  harmless: true,
  start(space, pointer, transaction) {
    const { selection } = space.session;
    if (holds(selection.peek(), space.cellAt(pointer)))
      return refusalOf(space.layer!) ?? carry(space, pointer, transaction);
    return marquee(space, pointer, (region, dragged) => {
      selection.value = dragged && region.width * region.height > 0 ? region : undefined;
    });
  },
  hover: (_pen, space, pointer) =>
    holds(space.session.selection.peek(), space.cellAt(pointer)) ? "move" : undefined,
};

function holds(region: Region | undefined, { col, row }: Cell): boolean {
  return (
    !!region &&
    col >= region.col &&
    row >= region.row &&
    col < region.col + region.width &&
    row < region.row + region.height
  );
}

function carry(space: LayerSpace, pointer: Pointer, transaction: Transaction): Gesture {
  const layer = space.layer as TileLayer;
  const { selection } = space.session;
  const [start, grip] = [selection.peek()!, space.cellAt(pointer)];
  const stamp = Stamp.copy(layer, start);
  const data = layer.allData().filter((cell) => holds(start, cell));
  return {
    move(at) {
      const { col, row } = space.cellAt(at);
      const region = { ...start, col: start.col + col - grip.col, row: start.row + row - grip.row };
      transaction.reset();
      if (!at.alt) layer.fill(0, start);
      drawStamp(layer, region, stamp);
      if (!at.alt) for (const cell of data) layer.setData(cell.col, cell.row, undefined);
      for (const cell of data) {
        const to = shifted(space.map, cell, start, region);
        if (space.map.infinite || holds(space.map.bounds, to))
          layer.setData(to.col, to.row, structuredClone(cell.data));
      }
      selection.value = region;
    },
  };
}

/** A cell moved as far as one is from another. It goes by the ground, since staggered rows are not all alike. */
function shifted(map: TileMap, cell: Cell, from: Cell, to: Cell): Cell {
  const [own, a, b] = [cell, from, to].map(({ col, row }) => cellToGround(map, col, row)) as [
    Point,
    Point,
    Point,
  ];
  return groundToCell(map, own.x + b.x - a.x, own.y + b.y - a.y);
}
