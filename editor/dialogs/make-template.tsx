import type { JSX } from "preact";
import type { MapObject } from "tilewright";
import { Dialog } from "../controls/dialog.tsx";
import type { Session } from "../state/session.ts";
import { makeTemplate } from "../state/templates.ts";
import { NewFileField, useNewFile } from "./new-file.tsx";

/** Saves an object as a template. */
export function MakeTemplateDialog({
  session,
  object,
}: {
  session: Session;
  object: MapObject;
}): JSX.Element {
  const extensions = session.map.format === "tmj" ? ["tj", "tx"] : ["tx", "tj"];
  const file = useNewFile(session, object.name || object.className || "template", extensions);
  return (
    <Dialog
      title="Save as a template"
      action="Save"
      disabled={!file.location}
      onSubmit={() => makeTemplate(session, object, file.location!)}
    >
      <NewFileField file={file} />
      <p class="note">
        The object becomes its first instance. Instances follow the file in all that they don't change.
      </p>
    </Dialog>
  );
}
