import { Camera, loadMap } from "tilewright";
import { createWebGLRenderer } from "tilewright/webgl";
import type { Start } from "../contender.ts";
import { VIEW } from "../workload.ts";

/** Tilewright on WebGL2, with every option at its default. */
export const startTilewright: Start = (canvas, sheet) => {
  const renderer = createWebGLRenderer(canvas);
  const camera = new Camera(VIEW);
  return Promise.resolve(async (json) => {
    const map = await loadMap(JSON.parse(json) as object, { images: { "sheet.png": sheet } });
    const layers = map.layers.filter((layer) => layer.type === "tile");
    return {
      gl: canvas.getContext("webgl2")!,
      frame(x, y, zoom, edits) {
        for (const { layer, col, row, gid } of edits) layers[layer]!.set(col, row, gid);
        Object.assign(camera, { x, y, zoom });
        renderer.draw(map, camera);
      },
    };
  });
};
