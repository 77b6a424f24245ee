import { ArrowDown, ArrowUp, Copy, Trash2 } from "lucide-preact";
import type { GroupLayer, Layer } from "tilewright";
import type { Command } from "../controls/menu.tsx";
import { ExportLayerDialog, ImportLayerDialog } from "../dialogs/share-layer.tsx";
import { dialog, renaming } from "../state/app.ts";
import {
  addLayer,
  deleteLayer,
  duplicateLayer,
  groupLayer,
  type LayerKind,
  nudgeLayer,
  ungroupLayer,
} from "../state/layers.ts";
import type { Session } from "../state/session.ts";
import { type CommandLabel, onMap } from "./command.ts";

function onLayer(
  look: CommandLabel,
  run: (shown: Session, layer: Layer) => unknown,
  enabled: (layer: Layer) => unknown = () => true,
): Command {
  return onMap(
    look,
    (shown) => run(shown, shown.layer.peek()!),
    (shown) => shown.watch() && shown.layer.value && enabled(shown.layer.value),
  );
}

const KINDS: [LayerKind, string][] = [
  ["tile", "New tile layer"],
  ["object", "New object layer"],
  ["image", "New image layer"],
  ["collision", "New collision layer"],
  ["group", "New group"],
];

export const NEW_LAYERS = KINDS.map(([kind, name]) => onMap({ name }, (shown) => addLayer(shown, kind)));

export const LAYER_BUTTONS = [
  onLayer({ name: "Move layer in front", keys: ["Ctrl+Shift+ArrowUp"], icon: ArrowUp }, (shown, layer) =>
    nudgeLayer(shown, layer, 1),
  ),
  onLayer({ name: "Move layer behind", keys: ["Ctrl+Shift+ArrowDown"], icon: ArrowDown }, (shown, layer) =>
    nudgeLayer(shown, layer, -1),
  ),
  onLayer({ name: "Duplicate layer", keys: ["Ctrl+Shift+D"], icon: Copy }, duplicateLayer),
  onLayer({ name: "Delete layer", icon: Trash2 }, deleteLayer),
];

export const unlinkLayer = onLayer(
  { name: "Unlink layer" },
  (shown, layer) => shown.edit("Unlink layer", () => Object.assign(layer, { link: undefined })),
  (layer) => layer.type === "tile" && layer.link,
);

export const SHARING = [
  onMap(
    { name: "Import a layer…" },
    (shown) => (dialog.value = <ImportLayerDialog session={shown} linking={false} />),
  ),
  onMap({ name: "Link a layer…" }, (shown) => (dialog.value = <ImportLayerDialog session={shown} linking />)),
  onLayer(
    { name: "Export layer…" },
    (shown, layer) => (dialog.value = <ExportLayerDialog session={shown} layer={layer} />),
  ),
  unlinkLayer,
];

function step(shown: Session, layer: Layer, direction: 1 | -1): void {
  const layers = shown.map.allLayers();
  shown.select(layers[layers.indexOf(layer) + direction] ?? layer);
}

export const LAYER_MENU = [
  NEW_LAYERS,
  [
    ...LAYER_BUTTONS,
    onLayer({ name: "Rename layer", keys: ["F2"] }, (_shown, layer) => (renaming.value = layer)),
    onLayer({ name: "Put in a group" }, groupLayer),
    onLayer(
      { name: "Ungroup" },
      (shown, layer) => ungroupLayer(shown, layer as GroupLayer),
      ({ type }) => type === "group",
    ),
  ],
  [
    onLayer({ name: "Show or hide layer", keys: ["Ctrl+H"] }, (shown, layer) =>
      shown.edit("Show or hide", () => (layer.visible = !layer.visible)),
    ),
    onLayer({ name: "Lock or unlock layer", keys: ["Ctrl+L"] }, (shown, layer) =>
      shown.edit("Lock or unlock", () => (layer.locked = !layer.locked)),
    ),
    onLayer({ name: "Select the layer in front", keys: ["PageUp"] }, (shown, layer) => step(shown, layer, 1)),
    onLayer({ name: "Select the layer behind", keys: ["PageDown"] }, (shown, layer) =>
      step(shown, layer, -1),
    ),
  ],
  SHARING,
];
