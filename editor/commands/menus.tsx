import { Keyboard } from "lucide-preact";
import type { Command } from "../controls/menu.tsx";
import { ShortcutsDialog } from "../dialogs/shortcuts.tsx";
import { dialog } from "../state/app.ts";
import { EDIT_MENU } from "./edit.ts";
import { FILE_MENU } from "./file.tsx";
import { LAYER_MENU } from "./layer.tsx";
import { VIEW_MENU } from "./view.ts";

export const MENUS: Record<string, readonly (readonly Command[])[]> = {
  File: FILE_MENU,
  Edit: EDIT_MENU,
  Layer: LAYER_MENU,
  View: VIEW_MENU,
};

export const shortcuts: Command = {
  name: "Shortcuts",
  keys: ["?", "F1"],
  icon: Keyboard,
  run: () => (dialog.value = <ShortcutsDialog menus={MENUS} />),
};
