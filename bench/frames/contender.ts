import type { Edit } from "./workload.ts";

/** An engine with the map loaded. */
export interface Contender {
  /** What it draws with. */
  context: WebGLRenderingContext | WebGL2RenderingContext | CanvasRenderingContext2D;
  /** Makes the edits, and draws a frame with this point at the centre. */
  frame(x: number, y: number, zoom: number, edits: readonly Edit[]): void;
}

/** Does the start-up that needs no map, and returns the function that loads one from Tiled JSON text. */
export type Start = (
  canvas: HTMLCanvasElement,
  sheet: HTMLCanvasElement,
) => Promise<(json: string) => Promise<Contender>>;

/** The engines that are measured together, each list with ours first. */
export const LEAGUES = {
  frames: ["Tilewright", "Phaser layer", "Phaser GPU layer", "melonJS", "@pixi/tilemap", "angry-pixel"],
  pixi: ["Tilewright on Pixi", "@pixi/tilemap"],
  canvas: ["Tilewright on Canvas2D", "Phaser on Canvas2D"],
} as const;

/** The name of an engine. */
export type ContenderName = (typeof LEAGUES)[keyof typeof LEAGUES][number];

/** Reads pixels back from the top left, row by row, which also waits for the frame to finish. */
export function readBack({ context }: Contender, width: number, height: number): Uint32Array {
  if ("getImageData" in context)
    return new Uint32Array(context.getImageData(0, 0, width, height).data.buffer);
  const upward = new Uint32Array(width * height);
  const top = context.drawingBufferHeight - height;
  context.readPixels(
    0,
    top,
    width,
    height,
    context.RGBA,
    context.UNSIGNED_BYTE,
    new Uint8Array(upward.buffer),
  );
  return upward.map(
    (_, index) => upward[(height - 1 - Math.floor(index / width)) * width + (index % width)]!,
  );
}
