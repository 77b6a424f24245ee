// On a disk, several paths may lead to one tileset file: through a symbolic link, or in other letter case.

/** A tileset, or a template's reference to one. */
interface Located {
  readonly location: string | undefined;
}

/** A tileset's file on disk. */
interface TilesetFile {
  /** What the disk resolves it to. */
  readonly identity: string;
  /** The locations by which it has been reached. */
  readonly spellings: Set<string>;
}

/** The file that each tileset was read from, where the disk was asked. */
export const tilesetFiles = new WeakMap<object, TilesetFile>();

/** The file at a tileset's location, unless that has been changed to one that it was never reached by. */
export function fileOfTileset(tileset: Located): TilesetFile | undefined {
  const file = tilesetFiles.get(tileset);
  return file?.spellings.has(tileset.location!) ? file : undefined;
}

/** Whether two tilesets that have locations are of one file, however each spells its path. */
export function haveSameFile(a: Located, b: Located): boolean {
  const file = fileOfTileset(a);
  return a.location === b.location || (file !== undefined && file.identity === fileOfTileset(b)?.identity);
}
