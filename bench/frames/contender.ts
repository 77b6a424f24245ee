import type { Edit } from "./workload.ts";

/** An engine with the map loaded. */
export interface Contender {
  gl: WebGLRenderingContext | WebGL2RenderingContext;
  /** Makes the edits, and draws a frame with this point at the centre. */
  frame(x: number, y: number, zoom: number, edits: readonly Edit[]): void;
}

/** Does the start-up that needs no map, and returns the function that loads one from Tiled JSON text. */
export type Start = (
  canvas: HTMLCanvasElement,
  sheet: HTMLCanvasElement,
) => Promise<(json: string) => Promise<Contender>>;

/** Every engine measured, ours first. */
export const CONTENDERS = ["Tilewright", "Phaser layer", "Phaser GPU layer"] as const;

/** The name of an engine. */
export type ContenderName = (typeof CONTENDERS)[number];
