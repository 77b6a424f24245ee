// Exporting, importing and linking layers.

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";
import type { Layer, TileLayer, TileMap } from "tilewright";
import { exportLayer, importLayer, linkLayer } from "tilewright/edit";
import { isWorldName } from "tilewright/formats";
import { Dialog } from "../controls/dialog.tsx";
import { Check, Row, Select } from "../controls/fields.tsx";
import { catchUp } from "../project/disk.ts";
import { documentOf } from "../project/documents.ts";
import { openMap, openSources } from "../project/opening.ts";
import { listing, shorten } from "../state/app.ts";
import { putInFront } from "../state/layers.ts";
import { attempt, tell } from "../state/messages.ts";
import { writeMap } from "../state/write.ts";
import type { Session } from "../state/session.ts";
import { folderOf, nameOf } from "../workspace/workspace.ts";
import { type FileName, FileNameField, locationOf } from "./file-name.tsx";

/** Opens another map, with any unsaved edits that it has. */
function loadOther({ document: { files } }: Session, location: string): Promise<TileMap | undefined> {
  return attempt("Opening…", `${nameOf(location)} can't be opened.`, async () => {
    const other = await openMap(files.workspace, { location });
    await openSources(other.map, files.workspace);
    await catchUp(other);
    return documentOf({ location })!.map;
  });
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
    const source = linking ? (await loadOther(session, location!))?.layers[0] : undefined;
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
      {location === files.ref.location && <p class="note warning">That is this map's own file.</p>}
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
      void loadOther(session, root + path).then((other) =>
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
      <p class="note">
        {linking
          ? "Both maps then share its tiles: a change in one shows in the other."
          : "It comes as a copy, with the tilesets that it needs."}
      </p>
    </Dialog>
  );
}
