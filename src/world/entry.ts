/** One map of a world, loaded or not. Its rectangle is in pixels of the world's picture, as Tiled and LDtk lay that out. */
export interface WorldEntry {
  /** A Tiled map's path as the world writes it, an LDtk level's identifier, or a generated piece's column and row, such as `3,-2`. */
  readonly name: string;
  /** An LDtk level's iid, by which entities refer to it. */
  readonly id: string | undefined;
  /** The path or URL of its file. For an LDtk level it is the project's. A piece has only a label for messages. */
  readonly location: string;
  readonly x: number;
  readonly y: number;
  readonly width: number;
  readonly height: number;
  /** An LDtk level's `worldDepth`; otherwise 0. */
  readonly depth: number;
}
