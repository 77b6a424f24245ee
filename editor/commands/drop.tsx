import { AddTilesetDialog } from "../dialogs/add-tileset.tsx";
import { CollectionDialog } from "../dialogs/collection.tsx";
import { NewMapDialog } from "../dialogs/new-map.tsx";
import { busy, dialog, playing, session } from "../state/app.ts";
import { importFiles, token } from "../state/local-files.ts";
import { tell } from "../state/messages.ts";
import { isImageName } from "../workspace/workspace.ts";

/** One picture becomes a tileset, and several a collection. Other files can be opened only by the static site. */
export function takeDrop(event: DragEvent): void {
  event.preventDefault();
  const files = [...(event.dataTransfer?.files ?? [])];
  const shown = session.peek();
  if (files.length === 0 || busy.peek() || dialog.peek()) return;
  if (playing.peek()) return tell("Stop playing to add files.", "warning");
  const arePictures = files.every(({ name }) => isImageName(name));
  const tileset = shown?.brush.tileset.peek();
  const isOnPalette = event.target instanceof Element && event.target.closest(".tilesets");
  const into = isOnPalette && !tileset?.image ? tileset : undefined;
  if (arePictures && shown && (into || files.length > 1))
    dialog.value = <CollectionDialog session={shown} pictures={files} into={into} />;
  else if (arePictures && files.length === 1)
    dialog.value = shown ? (
      <AddTilesetDialog session={shown} dropped={files[0]} />
    ) : (
      <NewMapDialog dropped={files[0]} />
    );
  else if (token === undefined) void importFiles(files);
  else if (arePictures)
    tell("Open or make a map first. Then these pictures become a collection in it.", "warning");
  else
    tell(
      "Drop only pictures, to make a tileset of them. To open a map, put it in the folder that is being edited.",
      "warning",
    );
}
