import { effect } from "@preact/signals";
import { catchUp, takeIn, type TakeInOptions } from "../project/disk.ts";
import type { FileDocument } from "../project/file-document.ts";
import { findDrafts } from "../project/left-drafts.ts";
import { busy, dialog, drawing, playing, session, workspace } from "./app.ts";
import { attempt, question, withdraw } from "./messages.ts";
import { lookAgain } from "./open.ts";
import type { Session } from "./session.ts";

const POLL_MILLISECONDS = 700;

/**
 * Follows the files of the map that is shown, for as long as the page is open.
 *
 * Undo leaves a change from disk alone. The undo steps are cleared by a change to the map's size or tilesets, and by a
 * new object or layer on disk that has the id of an unsaved one.
 */
export function watchDisk(): void {
  let checking = false;
  const check = async (): Promise<void> => {
    const shown = session.peek();
    if (!shown || checking || document.hidden || !isIdle(shown)) return;
    checking = true;
    // If the command has stopped, the next save says so.
    await catchUp(shown.document, { isIdle: () => isIdle(shown) }).then(
      () => withdraw("connection"),
      () => undefined,
    );
    checking = false;
  };
  setInterval(() => void check(), POLL_MILLISECONDS);
  effect(() => void (session.value && !busy.value && check()));
  addEventListener("focus", () => {
    lookAgain();
    if (workspace.peek()) void findDrafts();
  });
}

/** Takes in what some documents' files hold, as the user has chosen. */
export async function resolve(
  documents: readonly FileDocument[],
  choice: TakeInOptions["choice"],
): Promise<void> {
  await attempt("Opening…", "It can't be loaded again.", async () => {
    for (const each of documents) await takeIn(each, { choice });
    await catchUp(session.peek()!.document);
  });
}

function isIdle(shown: Session): boolean {
  return shown === session.peek() && ![busy, drawing, dialog, question, playing].some((each) => each.peek());
}
