// Exporting, importing and linking layers.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Layer, TileLayer, TileMap } from "tilewright";
import { exportLayer, importLayer, linkLayer } from "tilewright/edit";
import { isWorldName } from "tilewright/formats";
import { Dialog } from "../controls/dialog.tsx";
import { Check, Row, Select } from "../controls/fields.tsx";
import { listing, sessions, shorten } from "../state/app.ts";
import { putInFront } from "../state/layers.ts";
import { MapFiles } from "../state/map-files.ts";
import { attempt, tell } from "../state/messages.ts";
import { writeMap } from "../state/save.ts";
import type { Session } from "../state/session.ts";
import { folderOf, nameOf } from "../workspace/workspace.ts";
import { type FileName, FileNameField, locationOf } from "./file-name.tsx";

/** Loads another map from its file, and has the session follow the files that it may come to share. */
async function loadOther(
  { document: { files: own } }: Session,
  location: string,
  linking: boolean,
): Promise<TileMap | undefined> {
  const files = new MapFiles(own.workspace, { location });
  const map = await attempt("Opening…", `${nameOf(location)} can't be opened.`, () => files.load());
  for (const [each, stamp] of files.stamps)
    if (each === location ? linking : !own.stamps.has(each)) own.stamps.set(each, stamp);
  return map;
}

export function ExportLayerDialog({ session, layer }: { session: Session; layer: Layer }): JSX.Element {
  const { map, files } = session.document;
  const stem =
    shorten(folderOf(files.ref.location)) +
    (layer.name.replace(/[^\p{L}\p{N} _-]/gu, "_").toLowerCase() || "layer");
  const [name, setName] = useState<FileName>({ stem, format: "tmx" });
  const [linking, setLinking] = useState(false);
  const location = locationOf(name);
  const write = async (): Promise<boolean> => {
    if (!(await writeMap(exportLayer(layer), location!, files, { format: name.format }))) return false;
    tell(`Exported ${location}`);
    const source = linking ? (await loadOther(session, location!, true))?.layers[0] : undefined;
    if (source?.type === "tile")
      session.edit("Link layer", () => linkLayer(map, source, { into: layer as TileLayer }));
    return true;
  };
  return (
    <Dialog
      title={`Export ${layer.name}`}
      action="Export"
      disabled={!location || location === files.ref.location}
      onSubmit={write}
    >
      <FileNameField value={name} onChange={setName} />
      {layer.type === "tile" && (
        <Check label="Link this layer to the new file" value={linking} onChange={setLinking} />
      )}
      <p class="note">
        The file is a map with just this layer. Other maps can import a copy of it, or link to it.
      </p>
    </Dialog>
  );
}

export function ImportLayerDialog({ session, linking }: { session: Session; linking: boolean }): JSX.Element {
  const { map, files } = session.document;
  const { root } = files.workspace;
  const paths = listing.value.map.filter((path) => root + path !== files.ref.location && !isWorldName(path));
  const [path, setPath] = useState(paths.length === 1 ? paths[0]! : "");
  const [layers, setLayers] = useState<Layer[]>([]);
  const [index, setIndex] = useState(0);
  const [replacing, setReplacing] = useState(false);
  const [crop, setCrop] = useState(false);
  useEffect(() => {
    setLayers([]);
    setIndex(0);
    if (path)
      void loadOther(session, root + path, linking).then((other) =>
        setLayers(other?.allLayers().filter(({ type }) => !linking || type === "tile") ?? []),
      );
  }, [path]);

  const [source, selected] = [layers[index], session.layer.value];
  const into = linking && replacing && selected?.type === "tile" ? selected : undefined;
  const bring = (): boolean => {
    if (into)
      return (
        session.edit("Link layer", () => linkLayer(map, source as TileLayer, { into, crop })) !== undefined
      );
    const make = (): Layer =>
      linking ? linkLayer(map, source as TileLayer, { crop }) : importLayer(map, source!, { crop });
    return putInFront(session, linking ? "Link layer" : "Import layer", make) !== undefined;
  };
  const other = source?.map;
  const isLarger =
    other && !map.infinite && (other.infinite || other.width > map.width || other.height > map.height);
  return (
    <Dialog
      title={linking ? "Link a layer" : "Import a layer"}
      action={linking ? "Link" : "Import"}
      disabled={!source}
      onSubmit={bring}
    >
      <Row caption="From">
        <Select
          label="Map to take it from"
          value={path}
          onChange={setPath}
          choices={[["", "Choose a map"], ...paths]}
        />
      </Row>
      {layers.length > 0 && (
        <Row caption="Layer">
          <Select
            label="Layer to take"
            value={index}
            onChange={setIndex}
            choices={layers.map(({ name }, at) => [at, name] as const)}
          />
        </Row>
      )}
      {linking && selected?.type === "tile" && (
        <Check
          label={`In place of the tiles of “${selected.name}”`}
          value={replacing}
          onChange={setReplacing}
        />
      )}
      {isLarger && (
        <Check label="Leave out tiles that lie outside this map" value={crop} onChange={setCrop} />
      )}
      {sessions.value.some(
        (each) => each.document.files.ref.location === root + path && each.document.unsaved.value,
      ) && <p class="note warning">That map has unsaved edits. The layer comes as it was last saved.</p>}
      <p class="note">
        {linking
          ? "Both maps then share its tiles: a change in one shows in the other once it is saved."
          : "It comes as a copy, with the tilesets that it needs."}
      </p>
    </Dialog>
  );
}
