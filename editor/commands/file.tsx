import { FilePlus, Save } from "lucide-preact";
import { isWritable } from "tilewright/formats";
import type { Command } from "../controls/menu.tsx";
import { ExportPictureDialog } from "../dialogs/export-picture.tsx";
import { NewMapDialog } from "../dialogs/new-map.tsx";
import { ResizeDialog } from "../dialogs/resize.tsx";
import { SaveAsDialog } from "../dialogs/save-as.tsx";
import { titlesOf } from "../project/file-document.ts";
import { dialog, inspected, workspace } from "../state/app.ts";
import { ask } from "../state/messages.ts";
import { save } from "../state/save.ts";
import type { Session } from "../state/session.ts";
import { resolve } from "../state/watch.ts";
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
    onMap({ name: "Load again from disk", keys: ["Alt+R"] }, loadAgain),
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

/** What a map shares may hold edits that were made for other maps, so it is asked about apart. */
async function loadAgain({ document }: Session): Promise<void> {
  const edited = document.family.peek().filter((each) => each.edited.peek());
  const only = `Only ${document.title}'s`;
  const choices = [
    "Cancel",
    ...(edited.length > 1 && edited.includes(document) ? [only] : []),
    "Discard edits",
  ];
  const text = `The edits to ${titlesOf(edited)} go, and can't be brought back.`;
  const choice = edited.length > 0 ? await ask("Discard unsaved edits?", text, choices) : only;
  if (choice === only) await resolve([document], "discard");
  if (choice === "Discard edits") await resolve([...new Set([...edited, document])], "discard");
}
