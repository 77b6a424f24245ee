import type { Point, Rect } from "../../core/geometry.ts";
import type { Affine } from "../../grid/affine.ts";
import type { QuadDevice } from "../quads/quad-device.ts";
import type { GpuSheet } from "../quads/sheets.ts";
import type { Pose } from "../tile-art.ts";
import type { GridStyle } from "./grid-style.ts";

/** The atlas slots of a page's cells, laid out as the grid shader says. */
export interface IdTexture {
  /** Copies in a row of chunks, `width` cells wide, with four slots of two bytes to a cell. */
  put(bytes: Uint8Array, col: number, row: number, width: number): void;
  delete(): void;
}

/** A box of an atlas, and the picture that it is to show. The pose is measured from the box's bottom-left corner. */
export interface SlotPicture extends Rect {
  readonly pose: Pose | undefined;
  /** Whether it holds an earlier picture. */
  readonly stale: boolean;
}

/** Draws with the grid shader. */
export interface GridDrawer {
  /** Makes a blank texture for a page, with this many groups of four layers. */
  createIds(groups: number): IdTexture;
  /** Replaces what some slots of an atlas show. */
  paintSlots(atlas: GpuSheet, slots: readonly SlotPicture[]): void;
  /** Starts to compile a variant, where the back end can. */
  warm?(variant: number): void;
  /** Readies the shader. `toTarget` leads from the space of the areas to the target. */
  prepare(variant: number, style: GridStyle, atlas: GpuSheet, toTarget: Affine): void;
  /** Draws an area of a page, in pixels of the map. Adding `toPage` to a point of it gives one of the page. */
  draw(ids: IdTexture, area: Rect, toPage: Point): void;
}

/** What the grid pass needs of a back end. */
export interface GridDevice extends QuadDevice {
  readonly grids: GridDrawer;
}
