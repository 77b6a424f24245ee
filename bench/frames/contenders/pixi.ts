import { WebGLRenderer } from "pixi.js";
import { VIEW } from "../workload.ts";

/** Pixi's renderer, the same for all that draw on it. */
export async function startPixi(canvas: HTMLCanvasElement): Promise<WebGLRenderer> {
  const renderer = new WebGLRenderer();
  await renderer.init({ canvas, ...VIEW, antialias: false });
  return renderer;
}
