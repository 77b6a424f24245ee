import { Link, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { unlinkLayer } from "../commands/layer.tsx";
import { isSameMap, shorten } from "../state/app.ts";
import { forget, leftBehind, restoreInto } from "../state/recovery.ts";
import type { Session } from "../state/session.ts";
import { revert } from "../state/watch.ts";
import { nameOf } from "../workspace/workspace.ts";

export function Banners({ session }: { session: Session }): JSX.Element {
  session.watch();
  const layer = session.layer.value;
  const changed = [...session.document.changedOnDisk.value.keys()];
  return (
    <div class="banners">
      {changed.length > 0 && (
        <div role="alert" class="warning">
          <TriangleAlert size={16} aria-hidden="true" />
          <p>{changed.map(nameOf).join(", ")} changed on disk, and you have unsaved edits.</p>
          <button type="button" onClick={() => (session.document.changedOnDisk.value = new Map())}>
            Keep mine
          </button>
          <button type="button" onClick={() => void revert(session)}>
            Load from disk
          </button>
        </div>
      )}
      {leftBehind.value
        .filter(({ ref }) => isSameMap(ref, session.document.files.ref))
        .map((head) => (
          <div role="status" class="warning">
            <TriangleAlert size={16} aria-hidden="true" />
            <p>
              There is unsaved work from {new Date(head.time).toLocaleString()}. It would take the place of
              what you see.
            </p>
            <button type="button" onClick={() => void restoreInto(session, head)}>
              Restore it
            </button>
            <button type="button" onClick={() => void forget(head)}>
              Discard it
            </button>
          </div>
        ))}
      {layer?.type === "tile" && layer.link && (
        <div role="status">
          <Link size={16} aria-hidden="true" />
          <p>
            This layer is linked. Painting it changes {shorten(layer.link.location)} when you save, and every
            map that links to that.
          </p>
          <button type="button" onClick={() => unlinkLayer.run()}>
            Unlink
          </button>
        </div>
      )}
    </div>
  );
}
