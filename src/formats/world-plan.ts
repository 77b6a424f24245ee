/** One map of a world, as the world's file lists it. */
export interface PlannedMap {
  /** An LDtk level's identifier, or a map's path as the world writes it. */
  readonly name: string;
  /** An LDtk level's iid, or in old projects its uid. It names the level to `readLdtkLevel`, whatever its world. */
  readonly id?: string | undefined;
  /** The top-left corner of its picture in the world, in pixels. */
  readonly x: number;
  readonly y: number;
  /** In pixels; 0 if the file does not say. */
  readonly width: number;
  readonly height: number;
  /** An LDtk level's `worldDepth`: levels of different depths may overlap. Otherwise 0. */
  readonly depth: number;
}

/** Where the maps of one world lie. */
export interface WorldPlan {
  readonly name: string;
  readonly maps: readonly PlannedMap[];
}
