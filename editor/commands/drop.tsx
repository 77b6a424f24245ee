import { AddTilesetDialog } from "../dialogs/add-tileset.tsx";
import { NewMapDialog } from "../dialogs/new-map.tsx";
import { busy, dialog, playing, session } from "../state/app.ts";
import { importFiles, token } from "../state/local-files.ts";
import { tell } from "../state/messages.ts";
import { isImageName } from "../workspace/workspace.ts";

/** A picture becomes a tileset. Other files can be opened only by the static site. */
export function takeDrop(event: DragEvent): void {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  const shown = session.peek();
  if (files.length === 0 || busy.peek() || dialog.peek() || playing.peek()) return;
  if (files.length === 1 && isImageName(files[0]!.name))
    dialog.value = shown ? (
      <AddTilesetDialog session={shown} dropped={files[0]} />
    ) : (
      <NewMapDialog dropped={files[0]} />
    );
  else if (token === undefined) void importFiles(files);
  else
    tell(
      "Drop one picture to make a tileset of it. To open a map, put it in the folder that is being edited.",
      "warning",
    );
}
