import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { isWritable, MAP_FORMATS } from "tilewright/formats";
import { Dialog } from "../controls/dialog.tsx";
import { Check } from "../controls/fields.tsx";
import { shorten } from "../state/app.ts";
import { saveAs } from "../state/save.ts";
import type { Session } from "../state/session.ts";
import { folderOf, nameOf, stemOf } from "../workspace/workspace.ts";
import { type FileName, FileNameField, locationOf } from "./file-name.tsx";

export function SaveAsDialog({ session }: { session: Session }): JSX.Element {
  const {
    map,
    files: { ref },
  } = session.document;
  const [name, setName] = useState<FileName>({
    stem: shorten(folderOf(ref.location)) + (ref.level ? nameOf(ref.level) : stemOf(ref.location)),
    format: isWritable(map.format) ? map.format : "tmx",
  });
  const [unlink, setUnlink] = useState(false);
  const traits = map.format && MAP_FORMATS[map.format];
  const location = locationOf(name);
  return (
    <Dialog
      title="Save as"
      action="Save"
      disabled={!location}
      onSubmit={() => saveAs(session, location!, { format: name.format, unlink })}
    >
      {traits?.holdsLevels && (
        <p class="note">{traits.name} can't be written, so this level goes to a file of its own.</p>
      )}
      <FileNameField value={name} onChange={setName} />
      {map.allLayers().some((layer) => layer.type === "tile" && layer.link) && (
        <Check label="Make its linked layers plain copies" value={unlink} onChange={setUnlink} />
      )}
    </Dialog>
  );
}
