import type { Subject } from "./content.ts";

/** The back ends that can be checked. */
export const BACK_ENDS = ["skia", "canvas", "webgl", "pixi", "phaser"] as const;

/** The name of a back end. */
export type BackEndName = (typeof BACK_ENDS)[number];

/** Draws the maps of one folder on one back end. */
export interface PictureSource {
  name: BackEndName;
  description: string;
  /** Returns a PNG file's bytes. */
  draw(map: string, subject: Subject): Promise<Uint8Array>;
}

/** Back ends that are ready to draw. */
export interface OpenBackEnds {
  sources: PictureSource[];
  close(): Promise<void>;
}
