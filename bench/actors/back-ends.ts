import { Container, WebGLRenderer } from "pixi.js";
import type { Renderer, RendererOptions, TileMap } from "tilewright";
import { createCanvasRenderer } from "tilewright/canvas";
import { MapContainer } from "tilewright/pixi";
import { createWebGLRenderer } from "tilewright/webgl";
import { VIEW } from "../frames/workload.ts";

/** One canvas, on which renderers come and go. */
export interface Host {
  create(map: TileMap, options?: RendererOptions): Pick<Renderer, "draw" | "stats" | "destroy">;
  /** Waits for what has been drawn. */
  finish(): void;
}

/** The back ends that run in a browser. */
export type BackEnd = "WebGL2" | "Pixi" | "Canvas2D";

/** Starts a back end on a new canvas. */
export async function openHost(backEnd: BackEnd): Promise<Host> {
  const canvas = document.body.appendChild(Object.assign(document.createElement("canvas"), VIEW));
  if (backEnd === "Canvas2D") {
    return {
      create: (_map, options) => createCanvasRenderer(canvas, options),
      finish: () => canvas.getContext("2d")!.getImageData(0, 0, 1, 1),
    };
  }
  const finish = (): void => {
    const gl = canvas.getContext("webgl2")!;
    gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
  };
  if (backEnd === "WebGL2")
    return { create: (_map, options) => createWebGLRenderer(canvas, options), finish };

  const pixi = new WebGLRenderer();
  const stage = new Container();
  await pixi.init({ canvas, ...VIEW });
  const create: Host["create"] = (map, options) => {
    const tiles = stage.addChild(new MapContainer(map, options));
    return {
      stats: tiles.stats,
      draw(_map, camera, drawOptions) {
        tiles.update(camera, drawOptions);
        pixi.render(stage);
      },
      destroy: () => tiles.destroy(),
    };
  };
  return { create, finish };
}
