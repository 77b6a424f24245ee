import { FlipHorizontal2, FlipVertical2, Redo2, RotateCcw, RotateCw, Undo2 } from "lucide-preact";
import { Stamp } from "tilewright/edit";
import { LayerSpace } from "../stage/layer-space.ts";
import {
  clipboard,
  copy,
  duplicateObjects,
  hasSelection,
  type FlipOrTurn,
  moved,
  pasteObjects,
  remove,
  selectAll,
  selectNone,
  transform,
} from "../state/selection.ts";
import type { Session } from "../state/session.ts";
import { brush } from "../tools/paint.ts";
import { selectTiles } from "../tools/select.ts";
import { selectObjects } from "../tools/select-objects.ts";
import { snap } from "../tools/snap.ts";
import { chooseTool, tool } from "../tools/toolbox.ts";
import { type CommandLabel, onMap } from "./command.ts";

export const undo = onMap(
  { name: "Undo", keys: ["Ctrl+Z"], icon: Undo2 },
  ({ history }) => history.undo(),
  ({ document: { steps } }) => steps.value.undo,
);
export const redo = onMap(
  { name: "Redo", keys: ["Ctrl+Y", "Ctrl+Shift+Z"], icon: Redo2 },
  ({ history }) => history.redo(),
  ({ document: { steps } }) => steps.value.redo,
);

/** With a selecting tool a flip or turn is for the selection, and otherwise for the brush. */
const isForSelection = (shown: Session): boolean =>
  [selectTiles, selectObjects].includes(tool.value) && hasSelection(shown);

const MOVES: [CommandLabel, FlipOrTurn][] = [
  [{ name: "Flip left to right", keys: ["X"], icon: FlipVertical2 }, "horizontal"],
  [{ name: "Flip top to bottom", keys: ["Y"], icon: FlipHorizontal2 }, "vertical"],
  [{ name: "Turn left", keys: ["Shift+Z"], icon: RotateCcw }, -1],
  [{ name: "Turn right", keys: ["Z"], icon: RotateCw }, 1],
];

export const FLIPS = MOVES.map(([look, move]) =>
  onMap(
    look,
    (shown) =>
      isForSelection(shown)
        ? transform(shown, move)
        : (shown.brush.stamp.value = moved(shown.brush.stamp.peek()!, move)),
    (shown) => isForSelection(shown) || shown.brush.stamp.value,
  ),
);

function cut(shown: Session): void {
  copy(shown);
  remove(shown);
}

/** As in Tiled, pasted tiles become the brush. Objects go under the pointer, or else amid the view. */
function paste(shown: Session): void {
  const content = clipboard.peek()!;
  chooseTool(content instanceof Stamp ? brush : selectObjects);
  if (!(content instanceof Stamp)) {
    const { camera, pointer, layer } = shown;
    const space = new LayerSpace(shown, layer.peek());
    return pasteObjects(shown, content, () =>
      snap(space, space.localAt(pointer ?? { x: camera.width / 2, y: camera.height / 2 }), false),
    );
  }
  shown.selection.value = undefined;
  shown.brush.stamp.value = content;
  shown.brush.tiles.value = [];
}

export const selectNothing = onMap(
  { name: "Select none", keys: ["Ctrl+Shift+A", "Escape"] },
  selectNone,
  hasSelection,
);

export const EDIT_MENU = [
  [undo, redo],
  [
    onMap({ name: "Cut", keys: ["Ctrl+X"] }, cut, hasSelection),
    onMap({ name: "Copy", keys: ["Ctrl+C"] }, copy, hasSelection),
    onMap({ name: "Paste", keys: ["Ctrl+V"] }, paste, () => clipboard.value),
    onMap(
      { name: "Duplicate objects", keys: ["Ctrl+J"] },
      duplicateObjects,
      ({ objects }) => objects.value.length,
    ),
    onMap({ name: "Delete", keys: ["Delete", "Backspace"] }, remove, hasSelection),
  ],
  FLIPS,
  [onMap({ name: "Select all", keys: ["Ctrl+A"] }, selectAll), selectNothing],
];
