// The tools that take tiles from the map.

import { Blocks, Pipette, SquareDashed, WandSparkles } from "lucide-preact";
import type { Cell, Region, TileLayer } from "tilewright";
import { Stamp, type Transaction } from "tilewright/edit";
import { type LayerSpace, regionBetween } from "../stage/layer-space.ts";
import { CellSet, holds, type SelectionMode } from "../state/cell-set.ts";
import type { Float } from "../state/float.ts";
import { refusalOf } from "../state/layers.ts";
import { shifted } from "../state/scratch.ts";
import { floatOf } from "../state/selection.ts";
import { layerName } from "../state/words.ts";
import { cellsLike, joinedTo } from "./like-cells.ts";
import { type Gesture, type Pointer, settings, type Tool } from "./tool.ts";

const OUTSIDE = "That is outside the map.";
const KEYS = "Shift adds, and Ctrl takes away. Drag the selection to move it, or with Alt to copy it.";

const isDrag = (from: Pointer, to: Pointer): boolean => Math.hypot(to.x - from.x, to.y - from.y) > 3;

/** Drags out a region, and gives it at the end. `use` may say why it does nothing. */
function marquee(
  space: LayerSpace,
  pointer: Pointer,
  use: (region: Region, dragged: boolean) => string | void,
): Gesture {
  const from = space.cellAt(pointer);
  let region = regionBetween(from, from);
  let dragged = false;
  let why: string | undefined;
  return {
    move(at) {
      // Shift that was held from the start adds to the selection.
      region = regionBetween(from, space.cellAt(at), at.shift && !pointer.shift);
      dragged ||= isDrag(pointer, at);
    },
    finish: () => void (why = use(space.clip(region), dragged) ?? undefined),
    draw: (pen) => pen.region(space.outlineOf(region), region),
    whyNothing: () => why,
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
      const size = region.width * region.height;
      if (size === 0) return OUTSIDE;
      // A click on an empty cell takes the tile that is seen there.
      const isBare = size === 1 && (layer.marks || layer.get(region.col, region.row) === 0);
      const seen = isBare ? camera.pick(map, pointer.x, pointer.y) : undefined;
      if (seen)
        return session.brush.take(
          Stamp.copy(seen.layer, { col: seen.col, row: seen.row, width: 1, height: 1 }),
        );
      if (!layer.marks && layer.read(region).some(Boolean))
        return session.brush.take(Stamp.copy(layer, region));
      return `There is no tile to pick there${isBare ? "" : ` on ${layerName(layer)}`}.`;
    }),
  hover: (pen, space, pointer) =>
    pen.outline(space.outlineOf({ ...space.cellAt(pointer), width: 1, height: 1 })),
};

/** As in Tiled. */
function modeOf({ shift, ctrl }: Pointer): SelectionMode {
  return shift && ctrl ? "intersect" : shift ? "add" : ctrl ? "subtract" : settings.selecting.peek();
}

/** Whether a press there takes hold of the selection. */
function grips(space: LayerSpace, pointer: Pointer): boolean {
  const { col, row } = space.cellAt(pointer);
  return modeOf(pointer) === "replace" && space.session.selection.peek()?.has(col, row) === true;
}

/** Changes the selection by some cells, as the keys held at a press say. */
function choose({ session }: LayerSpace, pointer: Pointer, cells: CellSet | undefined): string | undefined {
  const [mode, old] = [modeOf(pointer), session.selection.peek()];
  if (!old && (mode === "subtract" || mode === "intersect")) return "There is no selection to take from.";
  session.selectCells(CellSet.combine(old, cells, mode));
  return undefined;
}

const hover: Tool["hover"] = (_pen, space, pointer) => (grips(space, pointer) ? "move" : undefined);

const selectTiles: Tool = {
  name: "Select and move tiles",
  key: "R",
  icon: SquareDashed,
  hint: `Drag to select. ${KEYS}`,
  on: "tile",
  harmless: true,
  start: (space, pointer, transaction) =>
    grips(space, pointer)
      ? carry(space, pointer, transaction)
      : marquee(space, pointer, (region, dragged) =>
          choose(space, pointer, dragged || modeOf(pointer) !== "replace" ? CellSet.of(region) : undefined),
        ),
  hover,
};

/** A tool that selects some of the cells which hold the same as the one that is clicked. */
function likeTool(
  look: Pick<Tool, "name" | "key" | "icon" | "hint">,
  narrow: (space: LayerSpace, like: CellSet | undefined, cell: Cell) => CellSet | undefined,
): Tool {
  return {
    ...look,
    on: "tile",
    harmless: true,
    start(space, pointer, transaction) {
      const [layer, cell] = [space.layer as TileLayer, space.cellAt(pointer)];
      let why: string | undefined;
      const click = (): void => {
        if (!holds(space.map.bounds, cell.col, cell.row)) return void (why = OUTSIDE);
        const gid = layer.get(cell.col, cell.row);
        // An infinite map has no edge to stop at, so there it is what can be seen.
        const among = space.map.infinite && gid === 0 ? CellSet.of(space.cellsInView()) : undefined;
        why = choose(space, pointer, narrow(space, cellsLike(layer, gid, among), cell));
      };
      const gesture: Gesture = grips(space, pointer)
        ? carry(space, pointer, transaction, click)
        : { finish: click };
      return { ...gesture, whyNothing: () => why ?? gesture.whyNothing?.() };
    },
    hover,
  };
}

const magicWand = likeTool(
  { name: "Magic wand", key: "W", icon: WandSparkles, hint: `Click to select an area of one tile. ${KEYS}` },
  ({ map }, like, cell) => joinedTo(map, like, cell),
);

const selectSame = likeTool(
  {
    name: "Select same tile",
    key: "S",
    icon: Blocks,
    hint: `Click to select every tile of that kind. ${KEYS}`,
  },
  (_space, like) => like,
);

/** The tools that select cells, and move them. */
export const SELECTING_TOOLS = [selectTiles, magicWand, selectSame];

/** Moves the selected tiles, which then float. With no drag it is a click. */
function carry(space: LayerSpace, pointer: Pointer, transaction: Transaction, click?: () => void): Gesture {
  const { session, map } = space;
  const [grip, refusal] = [space.cellAt(pointer), refusalOf(space.layer!)];
  let start: Float | undefined;
  let dragged = false;
  let last = [grip.col, grip.row, false].join();
  return {
    move(at) {
      const cell = space.cellAt(at);
      const isHome = cell.col === grip.col && cell.row === grip.row;
      const next = [cell.col, cell.row, at.alt && !isHome].join();
      dragged ||= !isHome;
      if (next === last || refusal) return;
      last = next;
      start ??= floatOf(session);
      transaction.reset();
      if (isHome) return session.hold(start);
      if (!at.alt) start.takeUp();
      session.hold(start.putAt(shifted(map, start.at, grip, cell)));
    },
    finish() {
      if (!dragged) click?.();
    },
    whyNothing() {
      if (refusal) return dragged ? refusal : undefined;
      return start?.isEmpty
        ? `Only the outline moved: the selection is empty on ${layerName(start.layer)}.`
        : undefined;
    },
  };
}
