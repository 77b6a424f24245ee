import type { Camera } from "./camera.ts";

/** Gives a canvas the size of a camera's view. Assigning a size clears a canvas, so that is done only when it differs. */
export function fitCanvas(
  canvas: { width: number; height: number },
  { canvasWidth, canvasHeight }: Camera,
): void {
  if (canvas.width !== canvasWidth) canvas.width = canvasWidth;
  if (canvas.height !== canvasHeight) canvas.height = canvasHeight;
}
