import { Dices, FlipHorizontal2, FlipVertical2, Redo2, RotateCcw, RotateCw, Undo2 } from "lucide-preact";
import type { Signal } from "@preact/signals";
import type { Stamp } from "tilewright/edit";
import { LayerSpace } from "../stage/layer-space.ts";
import { turnStamp } from "../stamps/choose.ts";
import { isPlain } from "../stamps/saved-stamp.ts";
import { type FlipOrTurn, moved } from "../state/float.ts";
import { tell } from "../state/messages.ts";
import { ObjectClip } from "../state/object-clip.ts";
import {
  clipboard,
  copy,
  cut,
  duplicateObjects,
  hasSelection,
  invertSelection,
  pasteObjects,
  remove,
  selectAll,
  selectNone,
  transform,
} from "../state/selection.ts";
import type { Session } from "../state/session.ts";
import { brush, collisionBrush } from "../tools/paint.ts";
import { placeTile } from "../tools/place-objects.ts";
import { SELECTING_TOOLS } from "../tools/select.ts";
import { selectObjects } from "../tools/select-objects.ts";
import { snap } from "../tools/snap.ts";
import { stampTool } from "../tools/stamp.ts";
import { settings } from "../tools/tool.ts";
import { chooseTool, goToLayer, tool } from "../tools/toolbox.ts";
import { type CommandLabel, onMap, toggle } from "./command.ts";
import { saveStamp } from "./stamp.tsx";

export const undo = onMap(
  { name: "Undo", keys: ["Ctrl+Z"], icon: Undo2, whyNot: "There is nothing to undo." },
  (shown) => shown.undo(),
  ({ document: { steps } }) => steps.value.undo,
);
export const redo = onMap(
  { name: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], icon: Redo2, whyNot: "There is nothing to redo." },
  (shown) => shown.redo(),
  ({ document: { steps } }) => steps.value.redo,
);

/** With a tool for selecting or for objects, a flip or turn is for the selection, and otherwise for the brush. */
function isForSelection(shown: Session): boolean {
  const used = tool.value;
  return (
    SELECTING_TOOLS.includes(used) ||
    used === selectObjects ||
    (used.on === "object" && used !== placeTile && hasSelection(shown))
  );
}

const brushOf = ({ brush: { marks, stamp } }: Session): Signal<Stamp | undefined> =>
  tool.value === collisionBrush ? marks : stamp;

const MOVES: [CommandLabel, FlipOrTurn][] = [
  [{ name: "Flip left to right", keys: ["X"], icon: FlipVertical2 }, "horizontal"],
  [{ name: "Flip top to bottom", keys: ["Y"], icon: FlipHorizontal2 }, "vertical"],
  [{ name: "Turn left", keys: ["Shift+Z"], icon: RotateCcw }, -1],
  [{ name: "Turn right", keys: ["Z"], icon: RotateCw }, 1],
];

function flip(shown: Session, move: FlipOrTurn): void {
  const saved = tool.peek() === stampTool ? shown.brush.saved.peek() : undefined;
  if (isForSelection(shown)) transform(shown, move);
  else if (saved && !isPlain(saved)) turnStamp(shown, move);
  else brushOf(shown).value = moved(brushOf(shown).peek()!, move);
}

export const FLIPS = MOVES.map(([look, move]) =>
  onMap(
    { ...look, whyNot: "There is nothing to flip or turn. Select something, or pick tiles to paint with." },
    (shown) => flip(shown, move),
    (shown) => (isForSelection(shown) ? hasSelection(shown) : brushOf(shown).value),
  ),
);

/** As in Tiled, pasted tiles become the brush, and marks the collision brush. Objects go under the pointer, or else amid the view. */
function paste(shown: Session): void {
  const content = clipboard.peek()!;
  if (content instanceof ObjectClip) {
    chooseTool(selectObjects);
    const { camera, pointer, layer } = shown;
    const space = new LayerSpace(shown, layer.peek());
    return pasteObjects(shown, content, () =>
      snap(space, space.localAt(pointer ?? { x: camera.width / 2, y: camera.height / 2 }), false),
    );
  }
  shown.selectCells(undefined);
  if (content.marks) {
    chooseTool(collisionBrush);
    shown.brush.marks.value = content.stamp;
    return tell("Click to put the collision marks down. K goes back to single cells.");
  }
  goToLayer(shown, "tile");
  chooseTool(brush);
  settings.random.value = false;
  shown.brush.paste(content.stamp);
}

export const selectNothing = onMap(
  { name: "Select none", keys: ["Ctrl+Shift+A", "Escape"] },
  selectNone,
  ({ selection, objects }) => selection.value ?? objects.value.length,
);

/** Switches between painting the brush as it is and painting its tiles at random. */
export const randomMode = toggle({ name: "Random tiles", keys: ["D"], icon: Dices }, settings.random);

const whyNot = "Nothing is selected on this layer.";

export const EDIT_MENU = [
  [undo, redo],
  [
    onMap({ name: "Cut", keys: ["Ctrl+X"], whyNot }, cut, hasSelection),
    onMap({ name: "Copy", keys: ["Ctrl+C"], whyNot }, copy, hasSelection),
    onMap(
      { name: "Paste", keys: ["Ctrl+V"], whyNot: "There is nothing to paste. Copy something first." },
      paste,
      () => clipboard.value,
    ),
    onMap(
      { name: "Duplicate objects", keys: ["Ctrl+J"], whyNot: "No object is selected." },
      duplicateObjects,
      ({ objects }) => objects.value.length,
    ),
    onMap({ name: "Delete", keys: ["Delete", "Backspace"], whyNot }, remove, hasSelection),
  ],
  [...FLIPS, randomMode, saveStamp],
  [
    onMap({ name: "Select all", keys: ["Ctrl+A"] }, selectAll),
    onMap({ name: "Invert selection", keys: ["Ctrl+I"], whyNot }, invertSelection, hasSelection),
    selectNothing,
  ],
];
