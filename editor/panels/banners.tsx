import { Link, TriangleAlert } from "lucide-preact";
import type { JSX } from "preact";
import { unlinkLayer } from "../commands/layer.tsx";
import { documentOf } from "../project/documents.ts";
import type { FileDocument } from "../project/file-document.ts";
import { draftsOf, forget, inUse, leftBehind } from "../project/left-drafts.ts";
import { describe, restoreAll } from "../project/recovery.ts";
import { shorten } from "../state/app.ts";
import type { Session } from "../state/session.ts";
import { resolve } from "../state/watch.ts";
import { nameOf } from "../workspace/workspace.ts";

const CHOICES = {
  conflict: [
    ["Keep mine", "work"],
    ["Take the file's", "file"],
  ],
  recast: [["Discard my edits", "discard"]],
  unreadable: [],
} as const;

export function Banners({ session }: { session: Session }): JSX.Element {
  session.watch();
  const layer = session.layer.value;
  const { document } = session;
  // A file that does not load stops those that need it, which come after it.
  const broken = document.family.value.filter(({ trouble }) => trouble.value?.kind === "unreadable");
  const troubled = document.family.value.filter((each) => broken.indexOf(each) < 1);
  const drafts = draftsOf(document, leftBehind.value);
  const elsewhere = draftsOf(document, inUse.value).filter(({ id, ref }) => documentOf(ref)?.draft.id !== id);
  return (
    <div class="banners">
      {troubled.map((each) => (
        <TroubleBanner key={each} document={each} />
      ))}
      {drafts.length > 0 && (
        <div role="status" class="warning">
          <TriangleAlert size={16} aria-hidden="true" />
          <p>{describe(drafts)}</p>
          <button type="button" onClick={() => void restoreAll(document.ref)}>
            Restore them
          </button>
          <button type="button" onClick={() => void forget(drafts)}>
            Discard them
          </button>
        </div>
      )}
      {elsewhere.length > 0 && (
        <div role="status">
          <TriangleAlert size={16} aria-hidden="true" />
          <p>
            Another tab has unsaved edits to {nameOf(elsewhere[0]!.ref.location)}. Save them there, or close
            that tab to get them here.
          </p>
        </div>
      )}
      {layer?.type === "tile" && layer.link && (
        <div role="status">
          <Link size={16} aria-hidden="true" />
          <p>
            This layer is linked. Painting it changes {shorten(layer.link.location)}, and every map that links
            to that.
          </p>
          <button type="button" onClick={() => unlinkLayer.run()}>
            Unlink
          </button>
        </div>
      )}
    </div>
  );
}

function TroubleBanner({ document }: { document: FileDocument }): JSX.Element | null {
  const trouble = document.trouble.value;
  if (!trouble) return null;
  return (
    <div role="alert" class="warning">
      <TriangleAlert size={16} aria-hidden="true" />
      <p>{shorten(trouble.text)}</p>
      {CHOICES[trouble.kind].map(([label, choice]) => (
        <button type="button" onClick={() => void resolve([document], choice)}>
          {label}
        </button>
      ))}
    </div>
  );
}
