// Moving a tileset between a map and a file of its own.

import { saveMap, TileMap, type Tileset } from "tilewright";
import { copyTileset, replaceTileset } from "tilewright/edit";
import { MAP_FORMATS } from "tilewright/formats";
import { attempt, tell } from "../state/messages.ts";
import { refreshListing } from "../state/open.ts";
import type { Session } from "../state/session.ts";
import { writeFile } from "../state/write.ts";
import { ABSENT, folderOf, nameOf } from "../workspace/workspace.ts";
import { documentOf } from "./documents.ts";
import { openTileset, usesTilesetFiles } from "./shared-tilesets.ts";

/** Gives a map a copy of a tileset for itself. The file, and the other maps that use it, stay as they are. */
export function moveIntoMap(session: Session, tileset: Tileset): void {
  swap(session, tileset, copyTileset(tileset));
}

/**
 * Writes a tileset to a file that has a free name, at once, and has the map use that.
 * A `.twmap` or layered JSON keeps its tilesets itself.
 */
export async function moveToFile(session: Session, tileset: Tileset): Promise<void> {
  const { map, files } = session.document;
  if (!usesTilesetFiles(map)) {
    const { name } = MAP_FORMATS[map.format!];
    return tell(
      `${name} holds its tilesets itself. To share one, save the map as .tmx or .tmj first.`,
      "warning",
    );
  }
  await attempt("Moving the tileset…", "The tileset was not moved.", async () => {
    const location = await freeLocation(session, tileset.name);
    // The library writes a tileset's file beside a map, so one is made up. It is not written itself.
    const holder = new TileMap({ infinite: true, tileWidth: 1 });
    holder.addTileset(Object.assign(copyTileset(tileset), { location }));
    const made = `${location}.tmx`;
    await saveMap(holder, made, {
      read: files.afresh().read,
      onWarning: ({ message }) => tell(message, "warning"),
      async write(file, bytes) {
        if (file === made) return;
        if (!(await writeFile(files, file, bytes))) throw new Error("it is there already");
        files.workspace.deliver?.(file, bytes);
      },
    });
    swap(session, tileset, (await openTileset(location, files)).tileset);
    await refreshListing();
    tell(`Wrote ${nameOf(location)}`);
  });
}

function swap(session: Session, tileset: Tileset, other: Tileset): void {
  session.edit("Move tileset", () => {
    replaceTileset(session.map, tileset, other);
    session.brush.show(other);
  });
}

async function freeLocation({ document: { files } }: Session, name: string): Promise<string> {
  const stem = folderOf(files.ref.location) + (name.replace(/[^\p{L}\p{N} _-]/gu, "_").trim() || "tiles");
  for (let count = 1; ; count++) {
    const location = `${stem}${count > 1 ? `-${count}` : ""}.tsx`;
    const [stamp] = await files.workspace.stamps([location]);
    if ((stamp ?? ABSENT) === ABSENT && !documentOf({ location })) return location;
  }
}
