// A stamp as it is stored. Users keep these, so a change to them needs a new version, and the old one must still be read.

import type { Cell, MapObject, Property, Region } from "tilewright";
import type { Grid } from "../state/scratch.ts";

/** The version that is written. */
export const STAMP_VERSION = 1;

/** Tiles, marks and objects of one or more layers, to put down together. It holds no gid, so it works in any map. */
export interface SavedStamp {
  readonly version: number;
  readonly id: string;
  readonly name: string;
  /** The map that it is from, in which alone its references to other objects mean something. */
  readonly home: string;
  readonly grid: Grid;
  /** Where it lay, which on a staggered map tells the rows that are shifted. */
  readonly region: Region;
  readonly tilesets: readonly TilesetName[];
  /** Every tile that it uses. A `tile` elsewhere is 0, or counts from 1 in this list and has a gid's flips. */
  readonly tiles: readonly TileName[];
  /** Back to front. */
  readonly parts: readonly StampPart[];
  readonly picture?: ImageData;
}

/** What tells a tileset in another map. Paths are from the folder that is open. */
export interface TilesetName {
  readonly name: string;
  readonly file: string | undefined;
  /** Missing for an image collection. */
  readonly sheet:
    | {
        readonly image: string | undefined;
        readonly cut: readonly [tileWidth: number, tileHeight: number, margin: number, spacing: number];
        readonly columns: number;
      }
    | undefined;
}

/** A tile, by its tileset's place in the stamp's list and its local id. One of a collection also names its picture. */
export interface TileName {
  readonly tileset: number;
  readonly id: number;
  readonly image: string | undefined;
}

/** What a stamp has for one layer. */
export type StampPart = CellsPart | ObjectsPart;

/** What finds a part's layer, or makes it in a map that has none. */
export interface PartLayer {
  readonly name: string;
  /** How many layers of this name and kind lay behind it. */
  readonly namesakes: number;
  readonly look: { readonly offsetX: number; readonly offsetY: number; readonly opacity: number };
  readonly properties: SavedProperties;
}

/** Tiles or marks, row by row over the stamp's region. */
export interface CellsPart extends PartLayer {
  readonly kind: "tiles" | "marks";
  readonly cells: Uint32Array;
  readonly data: readonly (Cell & { readonly data: unknown })[];
}

/** Objects. */
export interface ObjectsPart extends PartLayer {
  readonly kind: "objects";
  readonly objects: readonly SavedObject[];
}

/** An object, whose position counts from the centre of the stamp's top left cell. */
export interface SavedObject {
  /** The id that it had, by which the stamp's references name it. */
  readonly id: number;
  readonly fields: Pick<
    MapObject,
    | "name"
    | "className"
    | "shape"
    | "x"
    | "y"
    | "width"
    | "height"
    | "rotation"
    | "opacity"
    | "visible"
    | "points"
    | "text"
  >;
  readonly tile: number;
  /** The cell that it stands in, within the stamp's region. */
  readonly cell: Cell;
  readonly properties: SavedProperties;
  /** Its template, with the properties that it had from that. */
  readonly template: { readonly file: string; readonly properties: SavedProperties } | undefined;
}

/** Properties as plain data. */
export type SavedProperties = readonly (readonly [name: string, property: SavedProperty])[];

/** A property as plain data. */
export type SavedProperty =
  | Exclude<Property, { type: "list" | "class" }>
  | {
      readonly type: "list";
      readonly customType: string | undefined;
      readonly value: readonly SavedProperty[];
    }
  | { readonly type: "class"; readonly customType: string | undefined; readonly value: SavedProperties };

/** Whether a stamp is only the tiles of one layer, and so can be the brush. */
export function isPlain({ version, parts }: SavedStamp): boolean {
  return (
    version === STAMP_VERSION &&
    parts.length === 1 &&
    parts[0]!.kind === "tiles" &&
    parts[0]!.data.length === 0
  );
}
