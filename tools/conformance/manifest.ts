import type { Rect } from "tilewright";

/** A layer as the manifest lists it: depth first, a group before what it holds. */
export interface ManifestLayer {
  name: string;
  type: "tilelayer" | "objectgroup" | "imagelayer" | "group";
  nonEmptyCells?: number;
  /** For a finite map: of the gids as little-endian uint32, row by row. */
  sha256?: string;
  /** For an infinite map: of (int32 x, int32 y, uint32 gid) for each cell that is not empty, by y and then x. */
  cellsSha256?: string;
  objects?: number;
}

/** One entry of `manifest.json`. Paths are relative to its folder. */
export interface ManifestEntry {
  map: string;
  format: string;
  layers?: ManifestLayer[];
  objects?: number;
  /** A world's maps, where Tiled puts them. */
  maps?: { file: string; x: number; y: number }[];
  frame?: Rect | null;
  /** Tiled's picture of the map. */
  reference?: string | null;
  referenceNote?: "all layers" | "object layers hidden" | "parse-only";
  /** Tiled's picture with, of the objects, only tile objects. */
  spritesReference?: string | null;
  /** Why an exact match may be out of reach. */
  caveats?: string[];
  spritesCaveats?: string[];
}
