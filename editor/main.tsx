import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.tsx";
import { listenForShortcuts } from "./commands/keyboard.ts";
import { AddTilesetDialog } from "./dialogs/add-tileset.tsx";
import { NewMapDialog } from "./dialogs/new-map.tsx";
import { anyUnsaved, busy, dialog, playing, session, sessions } from "./state/app.ts";
import { importFiles, token } from "./state/local-files.ts";
import { attempt, tell } from "./state/messages.ts";
import { enter } from "./state/open.ts";
import { watchDisk } from "./state/watch.ts";
import { followLayers } from "./tools/toolbox.ts";
import { storeWorkspace } from "./workspace/local.ts";
import { connect } from "./workspace/served.ts";
import { isImageName } from "./workspace/workspace.ts";

/** A picture becomes a tileset. Other files can be opened only by the static site. */
function takeDrop(event: DragEvent): void {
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

function keepDrafts(): void {
  for (const { draft } of sessions.peek()) void draft.flush();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", takeDrop);
addEventListener("visibilitychange", keepDrafts);
addEventListener("beforeunload", (event) => {
  keepDrafts();
  if (anyUnsaved.peek()) event.preventDefault();
});
effect(() => {
  const shown = session.value;
  document.title = shown ? `${shown.unsaved.value ? "• " : ""}${shown.title} · Tilewright` : "Tilewright";
});

render(<App />, document.body);
listenForShortcuts();
followLayers();
watchDisk();
void attempt("Opening…", "The editor can't start.", async () => {
  const { workspace, first } =
    token === undefined ? { workspace: storeWorkspace(), first: undefined } : await connect(token);
  await enter(workspace, first);
});
