import { effect } from "@preact/signals";
import { render } from "preact";
import { App } from "./app.tsx";
import { takeDrop } from "./commands/drop.tsx";
import { listenForShortcuts } from "./commands/keyboard.ts";
import { settleInput } from "./controls/fields.tsx";
import { documents } from "./project/documents.ts";
import { MapDocument } from "./project/map-document.ts";
import { session } from "./state/app.ts";
import { token } from "./state/local-files.ts";
import { attempt } from "./state/messages.ts";
import { enter, followDocuments } from "./state/open.ts";
import { watchDisk } from "./state/watch.ts";
import { followLayers } from "./tools/toolbox.ts";
import { storeWorkspace } from "./workspace/local.ts";
import { connect } from "./workspace/served.ts";

function keepDrafts(): void {
  for (const { draft } of documents.peek()) void draft.flush();
}

addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", takeDrop);
addEventListener("visibilitychange", keepDrafts);
addEventListener("beforeunload", (event) => {
  settleInput();
  keepDrafts();
  if (documents.peek().some((each) => each instanceof MapDocument && each.unsaved.peek()))
    event.preventDefault();
});
effect(() => {
  const shown = session.value;
  document.title = shown
    ? `${shown.document.unsaved.value ? "• " : ""}${shown.document.title} · Tilewright`
    : "Tilewright";
});

render(<App />, document.body);
listenForShortcuts();
followLayers();
followDocuments();
watchDisk();
void attempt("Opening…", "The editor can't start.", async () => {
  const { workspace, first } =
    token === undefined ? { workspace: storeWorkspace(), first: undefined } : await connect(token);
  await enter(workspace, first);
});
