import type { Frame } from "./motion.ts";
import type { Workload } from "./workload.ts";

/** An engine with the map loaded. */
export interface Contender {
  /** What it draws with. */
  context: WebGLRenderingContext | WebGL2RenderingContext | CanvasRenderingContext2D;
  frame(frame: Frame): void;
}

/** What an engine starts with. */
export interface Props {
  workload: Workload;
  canvas: HTMLCanvasElement;
  sheets: readonly HTMLCanvasElement[];
}

/** Does the start-up that needs no map, and returns the function that loads one from Tiled JSON text. */
export type Start = (props: Props) => Promise<(json: string) => Promise<Contender>>;

/** Reads pixels back from the top left, row by row, which also waits for the frame to finish. */
export function readBack(
  { context }: Pick<Contender, "context">,
  width: number,
  height: number,
): Uint32Array {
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

/** Whether to draw another frame. An engine that is far too slow to be the best stops after 1.5 s, once it has drawn five. */
export function hasTime(frames: number, milliseconds: number): boolean {
  return frames < 5 || milliseconds < 1500;
}
