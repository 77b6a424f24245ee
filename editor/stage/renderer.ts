import { type Renderer, TilewrightError } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { createWebGLRenderer } from "tilewright/webgl";

/** A renderer on WebGL2, or on Canvas2D where there is none. */
export function createRenderer(canvas: HTMLCanvasElement): Renderer {
  try {
    return createWebGLRenderer(canvas);
  } catch (error) {
    if (!(error instanceof TilewrightError)) throw error;
    return createCanvasRenderer(canvas);
  }
}
