import { type LoadOptions, type TileMap, type Tileset, TilewrightError } from "tilewright";
import { patchBetween } from "tilewright/edit";
import type { MapFiles } from "../state/map-files.ts";
import { nameOf } from "../workspace/workspace.ts";
import { FileDocument } from "./file-document.ts";

/** A tileset's file while it is open. Its steps of undo belong to the map in which each was made. */
export class TilesetDocument extends FileDocument {
  readonly kind = "tileset";

  /** `files` are read for one of the maps that use it. */
  constructor(location: string, holder: TileMap, files: MapFiles) {
    super({ location }, holder, files);
    this.draft.restart([]);
    this.draft.onPatch = () => (this.edited.value = !this.draft.isBlank());
  }

  /** It is another once its file has been cut into other tiles. */
  get tileset(): Tileset {
    return this.map.tilesets[0]!.tileset;
  }

  read(files: MapFiles, options?: LoadOptions): Promise<TileMap> {
    return readTileset(this.ref.location, files, options);
  }

  rebase(base: TileMap | undefined): void {
    this.epoch++;
    const { ownFile, customTypes } = base?.tilesets[0]!.tileset ?? this.tileset;
    // With no revision to go by, a save compares it with its file.
    if (base) Object.assign(this.tileset, { customTypes, ownFile: { ...ownFile, revision: 0 } });
    this.draft.restart(base ? [patchBetween(base, this.map)] : []);
    this.edited.value = !this.draft.isBlank();
  }
}

/** Loads a tileset's file, in a map that is made up to hold it. */
export async function readTileset(
  location: string,
  files: MapFiles,
  options?: LoadOptions,
): Promise<TileMap> {
  const tilesets = [{ firstgid: 1, source: `./${nameOf(location)}` }];
  const holder = { type: "map", infinite: true, tilewidth: 1, tileheight: 1, layers: [], tilesets };
  const map = await files.loadAlone(holder, { location: `${location}.tmj`, level: undefined, ...options });
  // No cell uses it here, so an empty one has been put in its place.
  if (map.tilesets[0]!.tileset.ownFile?.state === "missing")
    throw new TilewrightError("not-found", "It is missing or empty.", { file: location });
  return map;
}
