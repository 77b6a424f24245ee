import { FilePlus, Save } from "lucide-preact";
import { isWritable } from "tilewright/formats";
import type { Command } from "../controls/menu.tsx";
import { ExportPictureDialog } from "../dialogs/export-picture.tsx";
import { NewMapDialog } from "../dialogs/new-map.tsx";
import { ResizeDialog } from "../dialogs/resize.tsx";
import { SaveAsDialog } from "../dialogs/save-as.tsx";
import { dialog, inspected, workspace } from "../state/app.ts";
import { ask } from "../state/messages.ts";
import { save } from "../state/save.ts";
import { revert } from "../state/watch.ts";
import { onMap } from "./command.ts";

export const newMap: Command = {
  name: "New map…",
  keys: ["Alt+N"],
  icon: FilePlus,
  enabled: () => workspace.value !== undefined,
  run: () => (dialog.value = <NewMapDialog />),
};

const saveMapAs = onMap(
  { name: "Save as…", keys: ["Ctrl+Shift+S"] },
  (shown) => (dialog.value = <SaveAsDialog session={shown} />),
);

export const saveMap = onMap({ name: "Save", keys: ["Ctrl+S"], icon: Save }, (shown) =>
  shown.map.format && !isWritable(shown.map.format) ? saveMapAs.run() : save(shown),
);

export const FILE_MENU = [
  [newMap],
  [
    saveMap,
    saveMapAs,
    onMap(
      { name: "Export as PNG…", keys: ["Ctrl+E"] },
      (shown) => (dialog.value = <ExportPictureDialog session={shown} />),
    ),
    onMap({ name: "Load again from disk", keys: ["Alt+R"] }, async (shown) => {
      const choices = ["Cancel", "Discard edits"] as const;
      if (
        !shown.document.unsaved.peek() ||
        (await ask(
          "Discard unsaved edits?",
          `${shown.document.title} goes back to what its file holds.`,
          choices,
        )) === choices[1]
      )
        await revert(shown);
    }),
  ],
  [
    onMap(
      { name: "Resize map…" },
      (shown) => (dialog.value = <ResizeDialog session={shown} />),
      ({ map }) => !map.infinite,
    ),
    onMap({ name: "Map properties" }, () => (inspected.value = "Map")),
  ],
];
