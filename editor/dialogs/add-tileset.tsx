import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { Tileset } from "tilewright";
import { Dialog } from "../controls/dialog.tsx";
import { Row, Select } from "../controls/fields.tsx";
import { dialog, listing } from "../state/app.ts";
import { attempt } from "../state/messages.ts";
import { refreshListing } from "../state/open.ts";
import type { Session } from "../state/session.ts";
import { addTileset } from "../state/tilesets.ts";
import { nameOf, stemOf } from "../workspace/workspace.ts";
import { CollectionDialog } from "./collection.tsx";
import { type SheetLayout, CutFields, CutPreview } from "./cutting.tsx";
import { bringImage, type ChosenImage } from "../state/pictures.ts";
import { ImageChoice } from "./image-choice.tsx";

/** Adds a tileset from a picture, or from a file that Tiled made. */
export function AddTilesetDialog({ session, dropped }: { session: Session; dropped?: File }): JSX.Element {
  const { map, files } = session.document;
  const { brush } = session;
  const [cut, setCut] = useState<SheetLayout>({
    tileWidth: map.tileWidth,
    tileHeight: map.tileHeight,
    margin: 0,
    spacing: 0,
  });
  const [chosen, setChosen] = useState<ChosenImage>();
  const [file, setFile] = useState("");
  const { root } = files.workspace;
  const others = listing.value.tileset.filter(
    (path) => !map.tilesets.some(({ tileset }) => tileset.location === root + path),
  );

  const make = async (): Promise<Tileset | undefined> => {
    if (file) {
      // A tileset is read as part of a map, so one is made up beside it.
      const user = {
        type: "map",
        infinite: true,
        tilewidth: 1,
        tileheight: 1,
        layers: [],
        tilesets: [{ firstgid: 1, source: `./${nameOf(file)}` }],
      };
      return (await files.load(user, { location: `${root + file}.tmj`, level: undefined })).tilesets[0]!
        .tileset;
    }
    const image = await bringImage(chosen!, files);
    await refreshListing();
    return new Tileset({ name: stemOf(chosen!.path), image, ...cut });
  };
  const add = async (): Promise<boolean> => {
    const tileset = await attempt("Adding the tileset…", "The tileset was not added.", make);
    if (!tileset) return false;
    session.edit("Add tileset", () => {
      addTileset(map, tileset);
      brush.show(tileset);
    });
    return true;
  };

  const collect = (): void => {
    const pictures = chosen
      ? [chosen.bytes ? new File([chosen.bytes as BlobPart], chosen.path) : chosen.path]
      : [];
    dialog.value = <CollectionDialog session={session} pictures={pictures} into={brush.tileset.peek()} />;
  };

  const isReady = file !== "" || (chosen && new Tileset({ image: chosen.image, ...cut }).tileCount > 0);
  return (
    <Dialog title="Add a tileset" action="Add" disabled={!isReady} onSubmit={add}>
      {!file && (
        <ImageChoice
          value={chosen}
          onChange={setChosen}
          dropped={dropped}
          none="Choose one"
          eager={map.tilesets.length === 0}
        />
      )}
      {!file && chosen && <CutFields cut={cut} onChange={setCut} gaps />}
      {!file && chosen && <CutPreview image={chosen.image} cut={cut} />}
      {others.length > 0 && (
        <Row caption="Or a file">
          <Select label="Tileset file" value={file} onChange={setFile} choices={[["", "None"], ...others]} />
        </Row>
      )}
      <Row caption="Or">
        <button type="button" onClick={collect}>
          A collection, with a picture for each tile…
        </button>
      </Row>
    </Dialog>
  );
}
