import { BookmarkPlus } from "lucide-preact";
import { SaveStampDialog } from "../stamps/save-dialog.tsx";
import { dialog } from "../state/app.ts";
import { onMap } from "./command.ts";

/** Makes a stamp of the selected cells or objects. */
export const saveStamp = onMap(
  {
    name: "Save as a stamp…",
    keys: ["Shift+M"],
    icon: BookmarkPlus,
    whyNot: "Select some cells or objects to make a stamp of.",
  },
  (shown) => (dialog.value = <SaveStampDialog session={shown} />),
  ({ selection, objects }) => selection.value ?? objects.value.length,
);
